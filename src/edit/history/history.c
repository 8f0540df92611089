#include "edit/history/history.h"

#include "edit/history/plan.h"
#include "edit/history/revert.h"

#include <string.h>

#define MOST_BYTES ((size_t)64 << 20) /* that the steps of one stack keep alive, though the latest always stays */
#define IDLE_SECONDS 600.0

static undo_step *top_of(const step_stack *stack) {
    return stack->steps.count ? &stack->steps.items[stack->steps.count - 1] : NULL;
}

static void drop_top(shove_world *world, step_stack *stack) {
    stack->bytes -= top_of(stack)->journal.bytes;
    journal_release(world, &top_of(stack)->journal);
    stack->steps.count--;
}

static void empty(shove_world *world, step_stack *stack) {
    while (stack->steps.count)
        drop_top(world, stack);
}

static void trim(shove_world *world, step_stack *stack) {
    while (stack->steps.count > SHOVE_UNDO_DEPTH || (stack->steps.count > 1 && stack->bytes > MOST_BYTES)) {
        stack->bytes -= stack->steps.items->journal.bytes;
        journal_release(world, &stack->steps.items->journal);
        memmove(stack->steps.items, stack->steps.items + 1, --stack->steps.count * sizeof *stack->steps.items);
    }
}

static bool make_room(shove_world *world, undo_step_array *steps) {
    if (ARRAY_RESERVE(world->allocator, *steps, (size_t)steps->count + 1))
        return true;
    fail_for_memory(world);
    return false;
}

/* There is room for it. The journal becomes the stack's. */
static uint64_t push(shove_world *world, step_stack *stack, edit_journal *journal) {
    edit_state *all = edit_state_of(world);
    stack->steps.items[stack->steps.count++] = (undo_step){*journal, ++all->serial};
    stack->bytes += journal->bytes;
    *journal = (edit_journal){0};
    trim(world, stack);
    return all->serial;
}

static bool same_author(authorship a, authorship b) { return a.author == b.author && a.scripted == b.scripted; }

static history *find(const edit_state *all, authorship whose) {
    for (uint32_t i = 0; i < all->histories.count; i++)
        if (same_author(all->histories.items[i].whose, whose) && all->histories.items[i].whose.subject == whose.subject)
            return &all->histories.items[i];
    return NULL;
}

static bool may_ask_for(authorship asker, authorship whose) {
    if (asker.subject != asker.author)
        return whose.subject == asker.subject;
    return whose.author == asker.author && (asker.scripted || !whose.scripted);
}

typedef bool authorship_test(authorship asker, authorship whose);

typedef struct found_step {
    history *in;
    const undo_step *step; /* null if there is none */
} found_step;

/* Of the steps whose serials are below `bound`. Serials rise towards the top of a stack. */
static found_step latest(const edit_state *all, authorship asker, authorship_test *matches, time_direction way,
                         uint64_t bound) {
    found_step best = {0};
    for (uint32_t i = 0; i < all->histories.count; i++) {
        history *it = &all->histories.items[i];
        const undo_step_array *steps = &it->stacks[way].steps;
        uint32_t count = matches(asker, it->whose) ? steps->count : 0;
        while (count && steps->items[count - 1].serial >= bound)
            count--;
        if (count && (!best.step || steps->items[count - 1].serial > best.step->serial))
            best = (found_step){it, &steps->items[count - 1]};
    }
    return best;
}

uint64_t history_last_serial(const shove_world *world, authorship whose) {
    const undo_step *last = latest(edit_state_of(world), whose, same_author, BACKWARDS, UINT64_MAX).step;
    return last ? last->serial : 0;
}

bool history_reserve(shove_world *world, authorship whose) {
    edit_state *all = edit_state_of(world);
    history *it = find(all, whose);
    if (it || ARRAY_RESERVE(world->allocator, all->histories, (size_t)all->histories.count + 1))
        return make_room(world, it ? &it->stacks[BACKWARDS].steps : &all->spare_steps);
    fail_for_memory(world);
    return false;
}

/* There is room for it. */
static history *find_or_start(edit_state *all, authorship whose) {
    history *it = find(all, whose);
    if (it)
        return it;
    it = &all->histories.items[all->histories.count++];
    *it = (history){whose, .stacks[BACKWARDS].steps = all->spare_steps};
    all->spare_steps = (undo_step_array){0};
    text_hold(whose.author);
    text_hold(whose.subject);
    return it;
}

/* A step that has grown as large as a whole stack may, or that finds no memory, takes no more. */
static bool merge_into(shove_world *world, step_stack *stack, edit_journal *journal) {
    edit_journal *last = &top_of(stack)->journal;
    size_t before = last->bytes;
    if (before > MOST_BYTES || !journal_merge(world, last, journal))
        return false;
    stack->bytes += last->bytes - before;
    trim(world, stack);
    return true;
}

uint64_t history_record(shove_world *world, authorship whose, edit_journal *journal, bool merge) {
    edit_state *all = edit_state_of(world);
    history *own = find_or_start(all, whose);
    own->last_used = world->seconds;
    for (uint32_t i = 0; i < all->histories.count; i++) {
        history *it = &all->histories.items[i];
        if (same_author(it->whose, whose) && (!whose.scripted || it->whose.subject == whose.subject))
            empty(world, &it->stacks[FORWARDS]);
    }
    history *last = merge ? latest(all, whose, same_author, BACKWARDS, UINT64_MAX).in : NULL;
    if (last && merge_into(world, &last->stacks[BACKWARDS], journal))
        return top_of(&last->stacks[BACKWARDS])->serial;
    return push(world, &own->stacks[BACKWARDS], journal);
}

static void drop_steps_from(shove_world *world, authorship asker, time_direction way, uint64_t serial) {
    const edit_state *all = edit_state_of(world);
    for (uint32_t i = 0; i < all->histories.count; i++) {
        step_stack *stack = &all->histories.items[i].stacks[way];
        while (may_ask_for(asker, all->histories.items[i].whose) && top_of(stack) && top_of(stack)->serial >= serial)
            drop_top(world, stack);
    }
}

shove_status history_revert(const principal *who, authorship asker, time_direction way, id_array *revived) {
    shove_world *world = who->world;
    shove_status status = SHOVE_NOT_FOUND;
    for (uint64_t serial = UINT64_MAX;
         status == SHOVE_NOT_FOUND;) { /* past the steps of which others have left nothing */
        found_step found = latest(edit_state_of(world), asker, may_ask_for, way, serial);
        if (!found.step)
            return world_fail(world, SHOVE_NOT_FOUND, "there is nothing to %s", way == BACKWARDS ? "undo" : "redo");
        step_stack *to = &found.in->stacks[way == BACKWARDS ? FORWARDS : BACKWARDS];
        edit_journal inverse = {0};
        if (!make_room(world, &to->steps))
            return SHOVE_OUT_OF_MEMORY;
        serial = found.step->serial;
        status = journal_revert(who, &found.step->journal, &inverse, revived);
        if (status == SHOVE_OK) {
            found.in->last_used = world->seconds;
            push(world, to, &inverse);
        }
        if (status == SHOVE_OK || status == SHOVE_INVALID)
            drop_steps_from(world, asker, way, serial);
    }
    return status;
}

static void forget(shove_world *world, history *it) {
    for (int way = BACKWARDS; way <= FORWARDS; way++) {
        empty(world, &it->stacks[way]);
        ARRAY_RELEASE(world->allocator, it->stacks[way].steps);
    }
    text_drop(&world->texts, it->whose.author);
    text_drop(&world->texts, it->whose.subject);
}

void shove_forget_history(shove_world *world) {
    edit_state *all = edit_state_of(world);
    for (uint32_t i = 0; i < all->histories.count; i++)
        forget(world, &all->histories.items[i]);
    ARRAY_RELEASE(world->allocator, all->histories);
    ARRAY_RELEASE(world->allocator, all->spare_steps);
}

static bool concerns(const shove_world *world, const history *it, const char *owner) {
    (void)world;
    return it->whose.author == owner || it->whose.subject == owner;
}

static bool is_abandoned(const shove_world *world, const history *it, const char *owner) {
    (void)owner;
    uint32_t number = account_of_stored(it->whose.subject);
    bool has_things = number && (account_at(world, number)->objects || account_at(world, number)->joints);
    return it->whose.subject && !has_things && world->seconds - it->last_used > IDLE_SECONDS;
}

static void forget_those(shove_world *world, bool (*chosen)(const shove_world *, const history *, const char *),
                         const char *owner) {
    edit_state *all = edit_state_of(world);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->histories.count; i++) {
        history *it = &all->histories.items[i];
        if (chosen(world, it, owner))
            forget(world, it);
        else
            all->histories.items[kept++] = *it;
    }
    all->histories.count = kept;
}

void history_forget_owner(shove_world *world, const char *owner) { forget_those(world, concerns, owner); }

void history_collect(shove_world *world) { forget_those(world, is_abandoned, NULL); }

/* The latest steps that the next undo would pass over. An earlier one may regain its things as the later are undone. */
static size_t count_empty_steps(const shove_world *world, const char *author, time_direction way) {
    const principal who = {(shove_world *)world, .name = author};
    size_t count = 0;
    for (uint64_t serial = UINT64_MAX;; count++) {
        const undo_step *step =
            latest(edit_state_of(world), (authorship){author, author}, may_ask_for, way, serial).step;
        if (!step || anything_to_revert(&who, &step->journal))
            return count;
        serial = step->serial;
    }
}

static size_t count_steps(const shove_world *world, const char *owner, time_direction way) {
    const edit_state *all = edit_state_of(world);
    bool named = !is_level(owner);
    const char *author = named ? text_find(&world->texts, owner) : NULL;
    size_t count = 0;
    for (uint32_t i = 0; (author || !named) && i < all->histories.count; i++)
        if (may_ask_for((authorship){author, author}, all->histories.items[i].whose))
            count += all->histories.items[i].stacks[way].steps.count;
    return count ? count - count_empty_steps(world, author, way) : 0;
}

size_t shove_undo_count(const shove_world *world, const char *owner) { return count_steps(world, owner, BACKWARDS); }
size_t shove_redo_count(const shove_world *world, const char *owner) { return count_steps(world, owner, FORWARDS); }
