#include "edit/state.h"
#include "systems/owners/accounts.h"

#include <string.h>

#define MOST_BYTES ((size_t)64 << 20) /* that the steps of one stack keep alive, though the latest always stays */
#define IDLE_SECONDS 600.0

enum { TO_CURRENT = 1, TO_ORIGINAL = 2 };

static shove_id follow(const shove_world *world, shove_id id, uint64_t way) {
    const construction *state = construction_of(world);
    const uint64_t *other = id ? keymap_find(&state->undo.lineage, (keymap_key){id, way}) : NULL;
    return other ? *other : id;
}

shove_id shove_original_id(const shove_world *world, shove_id id) { return follow(world, id, TO_ORIGINAL); }
shove_id shove_current_id(const shove_world *world, shove_id original) { return follow(world, original, TO_CURRENT); }

bool lineage_reserve(shove_world *world, chronicle *all, size_t count) {
    return keymap_make_room(world, &all->lineage, 2 * count);
}

void lineage_add(shove_world *world, chronicle *all, shove_id original, shove_id current) {
    *keymap_add(world->allocator, &all->lineage, (keymap_key){original, TO_CURRENT}) = current;
    *keymap_add(world->allocator, &all->lineage, (keymap_key){current, TO_ORIGINAL}) = original;
}

void lineage_forget(chronicle *all, shove_id current) {
    const uint64_t *found = keymap_find(&all->lineage, (keymap_key){current, TO_ORIGINAL});
    if (!found)
        return;
    keymap_remove(&all->lineage, (keymap_key){*found, TO_CURRENT});
    keymap_remove(&all->lineage, (keymap_key){current, TO_ORIGINAL});
}

static undo_step *top_of(const step_stack *stack) {
    return stack->steps.count ? &stack->steps.items[stack->steps.count - 1] : NULL;
}

static void drop_top(shove_world *world, step_stack *stack) {
    stack->bytes -= top_of(stack)->journal.bytes;
    edit_release(world, &top_of(stack)->journal);
    stack->steps.count--;
}

static void empty(shove_world *world, step_stack *stack) {
    while (stack->steps.count)
        drop_top(world, stack);
}

static void trim(shove_world *world, step_stack *stack) {
    while (stack->steps.count > SHOVE_UNDO_DEPTH || (stack->steps.count > 1 && stack->bytes > MOST_BYTES)) {
        stack->bytes -= stack->steps.items->journal.bytes;
        edit_release(world, &stack->steps.items->journal);
        memmove(stack->steps.items, stack->steps.items + 1, --stack->steps.count * sizeof *stack->steps.items);
    }
}

static bool make_room(shove_world *world, step_stack *stack) {
    if (ARRAY_RESERVE(world->allocator, stack->steps, (size_t)stack->steps.count + 1))
        return true;
    fail_for_memory(world);
    return false;
}

/* There is room for it. The journal becomes the stack's. */
static uint64_t push(shove_world *world, chronicle *all, step_stack *stack, edit *journal) {
    stack->steps.items[stack->steps.count++] = (undo_step){*journal, ++all->serial};
    stack->bytes += journal->bytes;
    *journal = (edit){0};
    trim(world, stack);
    return all->serial;
}

static bool same_hand(authorship a, authorship b) { return a.author == b.author && a.scripted == b.scripted; }

static history *find(const chronicle *all, authorship whose) {
    for (uint32_t i = 0; i < all->histories.count; i++)
        if (same_hand(all->histories.items[i].whose, whose) && all->histories.items[i].whose.subject == whose.subject)
            return &all->histories.items[i];
    return NULL;
}

static bool may_ask_for(authorship asker, authorship whose) {
    if (asker.subject != asker.author)
        return whose.subject == asker.subject;
    return whose.author == asker.author && (asker.scripted || !whose.scripted);
}

static history *latest(const chronicle *all, authorship whose, bool (*matches)(authorship, authorship),
                       time_direction way) {
    history *best = NULL;
    for (uint32_t i = 0; i < all->histories.count; i++) {
        history *it = &all->histories.items[i];
        const undo_step *top = top_of(&it->stacks[way]);
        if (top && matches(whose, it->whose) && (!best || top->serial > top_of(&best->stacks[way])->serial))
            best = it;
    }
    return best;
}

uint64_t history_last_serial(const chronicle *all, authorship whose) {
    const history *last = latest(all, whose, same_hand, BACKWARDS);
    return last ? top_of(&last->stacks[BACKWARDS])->serial : 0;
}

bool history_reserve(shove_world *world, chronicle *all, authorship whose) {
    history *it = find(all, whose);
    if (it) {
        it->last_used = world->seconds;
        return make_room(world, &it->stacks[BACKWARDS]);
    }
    if (!ARRAY_PUSH(world->allocator, all->histories, ((history){whose, .last_used = world->seconds}))) {
        fail_for_memory(world);
        return false;
    }
    text_hold(whose.author);
    text_hold(whose.subject);
    return make_room(world, &all->histories.items[all->histories.count - 1].stacks[BACKWARDS]);
}

/* A step that has grown as large as a whole stack may, or that finds no memory, takes no more. */
static bool merge_into(shove_world *world, step_stack *stack, edit *journal) {
    edit *last = &top_of(stack)->journal;
    size_t before = last->bytes;
    if (before > MOST_BYTES || !edit_merge(world, last, journal))
        return false;
    stack->bytes += last->bytes - before;
    trim(world, stack);
    return true;
}

uint64_t history_record(shove_world *world, chronicle *all, authorship whose, edit *journal, bool merge) {
    for (uint32_t i = 0; i < all->histories.count; i++) {
        history *it = &all->histories.items[i];
        if (same_hand(it->whose, whose) && (!whose.scripted || it->whose.subject == whose.subject))
            empty(world, &it->stacks[FORWARDS]);
    }
    history *last = merge ? latest(all, whose, same_hand, BACKWARDS) : NULL;
    if (last && merge_into(world, &last->stacks[BACKWARDS], journal))
        return top_of(&last->stacks[BACKWARDS])->serial;
    return push(world, all, &find(all, whose)->stacks[BACKWARDS], journal);
}

shove_status history_travel(shove_world *world, chronicle *all, authorship asker, time_direction way,
                            id_array *revived) {
    shove_status status = SHOVE_NOT_FOUND;
    while (status == SHOVE_NOT_FOUND) { /* past the steps of which others have left nothing */
        history *it = latest(all, asker, may_ask_for, way);
        if (!it)
            return world_fail(world, SHOVE_NOT_FOUND, "there is nothing to %s", way == BACKWARDS ? "undo" : "redo");
        step_stack *from = &it->stacks[way], *to = &it->stacks[way == BACKWARDS ? FORWARDS : BACKWARDS];
        edit inverse = {0};
        it->last_used = world->seconds;
        if (!make_room(world, to))
            return SHOVE_OUT_OF_MEMORY;
        status = edit_revert(world, &top_of(from)->journal, asker.author, &inverse, revived);
        if (status == SHOVE_OK)
            push(world, all, to, &inverse);
        if (status != SHOVE_FORBIDDEN && status != SHOVE_OUT_OF_MEMORY)
            drop_top(world, from);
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

static void forget_histories(shove_world *world, chronicle *all) {
    for (uint32_t i = 0; i < all->histories.count; i++)
        forget(world, &all->histories.items[i]);
    ARRAY_RELEASE(world->allocator, all->histories);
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

static void forget_those(shove_world *world, chronicle *all,
                         bool (*chosen)(const shove_world *, const history *, const char *), const char *owner) {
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

void history_forget_owner(shove_world *world, const char *owner) {
    forget_those(world, &construction_of(world)->undo, concerns, owner);
}

void history_sweep(shove_world *world, chronicle *all) { forget_those(world, all, is_abandoned, NULL); }

void chronicle_release(shove_world *world, chronicle *all) {
    forget_histories(world, all);
    keymap_release(world->allocator, &all->lineage);
}

void shove_forget_history(shove_world *world) { forget_histories(world, &construction_of(world)->undo); }

static size_t count_steps(const shove_world *world, const char *owner, time_direction way) {
    const construction *state = construction_of(world);
    bool named = owner && *owner;
    const char *author = named ? text_find(&world->texts, owner) : NULL;
    size_t count = 0;
    for (uint32_t i = 0; (author || !named) && i < state->undo.histories.count; i++)
        if (may_ask_for((authorship){author, author}, state->undo.histories.items[i].whose))
            count += state->undo.histories.items[i].stacks[way].steps.count;
    return count;
}

size_t shove_undo_count(const shove_world *world, const char *owner) { return count_steps(world, owner, BACKWARDS); }
size_t shove_redo_count(const shove_world *world, const char *owner) { return count_steps(world, owner, FORWARDS); }
