#include "script/schedule.h"

#include "base/math/arithmetic.h"
#include "script/api/api.h"
#include "script/handlers.h"
#include "script/vm.h"
#include "systems/owners/accounts.h"
#include "systems/rooms/rooms.h"

#include <stdlib.h>

/* Scripts that answer each other's mail, or spawn more scripts, go on later after this many rounds. */
enum { ROUNDS = 8 };

static bool is_frozen(const shove_world *world, uint32_t owner) {
    return owner && account_at(world, owner)->def.frozen;
}

static inline bool may_run(const script *it) {
    script_vm *home = it->vm;
    if (home->period != home->engine->period)
        vm_begin_period(home);
    return !home->stalled && !is_frozen(home->engine->world, home->account);
}

void schedule_alert(engine *scripts, shove_id id) {
    shove_world *world = scripts->world;
    script *it = script_at(scripts, id);
    bool has_source = script_source_of(world, id) != NULL;
    mailbox *box = has_source ? mailbox_open(world, id) : NULL;
    if (it && (!box || box->generation != it->generation || account_at_place(world, place_of(id)) != it->vm->account))
        script_retire(it);
    if (box && !box->started && !(scripts->busy && scripts->period_kind == PERIOD_LOAD))
        box->waiting = true;
    bool is_last = scripts->alerts.count && scripts->alerts.items[scripts->alerts.count - 1] == place_of(id);
    if (has_source && !is_last && !ARRAY_PUSH(&scripts->allocator, scripts->alerts, place_of(id)))
        scripts->alerts_lost = true;
}

static void find_all_scripts(engine *scripts) {
    const shove_world *world = scripts->world;
    scripts->alerts.count = 0;
    scripts->alerts_lost = !ARRAY_PUSH(&scripts->allocator, scripts->alerts, 0);
    FOR_EACH_SLOT (&world->objects, slot)
        if (script_source_of(world, id_at_place(world, slot)) &&
            !ARRAY_PUSH(&scripts->allocator, scripts->alerts, slot))
            scripts->alerts_lost = true;
}

static bool has_to_begin(const engine *scripts, shove_id id) {
    const mailbox *box = mailbox_find(scripts->world, id);
    return !script_at(scripts, id) && script_source_of(scripts->world, id) && !(box && box->stopped);
}

static bool has_letters(const engine *scripts, shove_id id) {
    const mailbox *box = script_at(scripts, id) ? mailbox_find(scripts->world, id) : NULL;
    return box && box->letters.count;
}

static int compare_places(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Keeps the alerts that still matter, and lists in order those that are `wanted` now. What a round does thus follows
 * from the world's state alone, and not from how the alerts came about. */
static void choose_due(engine *scripts, bool (*wanted)(const engine *, shove_id)) {
    index_array *alerts = &scripts->alerts;
    scripts->due.count = 0;
    if (!alerts->count || !ARRAY_RESERVE(&scripts->allocator, scripts->due, alerts->count))
        return;
    qsort(alerts->items, alerts->count, sizeof *alerts->items, compare_places);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < alerts->count; i++) {
        uint32_t place = alerts->items[i];
        shove_id id = id_at_place(scripts->world, place);
        if ((kept && alerts->items[kept - 1] == place) || !(has_to_begin(scripts, id) || has_letters(scripts, id)))
            continue;
        alerts->items[kept++] = place;
        if (wanted(scripts, id) && !is_frozen(scripts->world, account_at_place(scripts->world, place)))
            scripts->due.items[scripts->due.count++] = place;
    }
    alerts->count = kept;
}

static bool begin_scripts(engine *scripts) {
    bool any = false;
    choose_due(scripts, has_to_begin);
    for (uint32_t i = 0; i < scripts->due.count; i++) {
        shove_id id = id_at_place(scripts->world, scripts->due.items[i]);
        const mailbox *box = mailbox_find(scripts->world, id);
        if (has_to_begin(scripts, id) && !(scripts->period_kind == PERIOD_LOAD && box && box->waiting))
            any |= script_begin(scripts, id, account_at_place(scripts->world, place_of(id)));
    }
    return any;
}

static int push_letter(lua_State *L, const void *context) {
    const shove_mail *letter = context;
    for (uint32_t i = 0; i < letter->count; i++)
        push_mail(L, &letter->items[i]);
    return (int)letter->count;
}

static bool deliver_letters(engine *scripts) {
    bool any = false;
    choose_due(scripts, has_letters);
    for (uint32_t i = 0; i < scripts->due.count; i++) {
        shove_id id = id_at_place(scripts->world, scripts->due.items[i]);
        if (!has_letters(scripts, id) || !may_run(script_at(scripts, id)))
            continue;
        script *it = script_at(scripts, id);
        shove_mail letters = mailbox_take_letters(scripts->world, mailbox_find(scripts->world, id));
        it->holds++;
        for (uint32_t k = 0; k < letters.count && !it->retired; k++)
            script_call(it, ON_MAIL, push_letter, &letters.items[k]);
        script_let_go(it);
        mail_drop(scripts->world, &letters);
        any = true;
    }
    return any;
}

static void run_pending(engine *scripts) {
    if (scripts->alerts_lost)
        find_all_scripts(scripts);
    for (int round = 0; round < ROUNDS && scripts->alerts.count; round++) {
        bool began = begin_scripts(scripts);
        if (!deliver_letters(scripts) && !began)
            return;
    }
}

/* What a script is refused is its own affair, and no error of the host's. */
static void pass_warnings(void *context, shove_severity severity, const char *text) {
    const engine *scripts = context;
    if (severity != SHOVE_ERROR && scripts->host_on_message)
        scripts->host_on_message(scripts->host_context, severity, text);
}

/* Lua reads, writes and compares text as the thread's locale says. */
static void enter(engine *scripts) {
    shove_world_def *def = &scripts->world->def;
    scripts->busy = true;
    scripts->watch.started = false;
    scripts->stack_base = (uintptr_t)__builtin_frame_address(0);
    scripts->host_locale = uselocale(scripts->locale);
    scripts->host_on_message = def->on_message;
    scripts->host_context = def->context;
    def->on_message = pass_warnings;
    def->context = scripts;
}

static void leave(engine *scripts) {
    scripts->world->def.on_message = scripts->host_on_message;
    scripts->world->def.context = scripts->host_context;
    uselocale(scripts->host_locale);
    scripts->busy = false;
}

static void begin_period(engine *scripts, period_kind kind) {
    scripts->period++;
    scripts->period_kind = kind;
    scripts->in_step = kind == PERIOD_STEP;
    tombstones_forget(scripts);
}

/* Letters wait for the first step, as they would have in a world that was never saved. */
void schedule_load(engine *scripts) {
    fenv_t host = arithmetic_reset();
    begin_period(scripts, PERIOD_LOAD);
    enter(scripts);
    find_all_scripts(scripts);
    for (int round = 0; round < ROUNDS && begin_scripts(scripts); round++)
        continue;
    leave(scripts);
    for (uint32_t i = 0, count = scripts->alerts.count; i < count; i++)
        if (has_to_begin(scripts, id_at_place(scripts->world, scripts->alerts.items[i])))
            schedule_alert(scripts, id_at_place(scripts->world, scripts->alerts.items[i]));
    for (uint32_t number = 0; number < scripts->vms.count; number++)
        if (scripts->vms.items[number])
            scripts->vms.items[number]->hidden_seconds = 0;
    arithmetic_restore(&host);
}

static int compare_scripts(const void *a, const void *b) {
    uint32_t first = place_of((*(script *const *)a)->id), second = place_of((*(script *const *)b)->id);
    return (first > second) - (first < second);
}

static void review_steppers(engine *scripts) {
    uint32_t kept = 0;
    bool sorted = true;
    for (uint32_t i = 0; i < scripts->steppers.count; i++) {
        script *it = scripts->steppers.items[i];
        if (it->retired || !script_has_handler(it, ON_STEP)) {
            it->stepping = false;
            script_let_go(it);
            continue;
        }
        sorted = sorted && (!kept || compare_scripts(&scripts->steppers.items[kept - 1], &it) < 0);
        scripts->steppers.items[kept++] = it;
    }
    if (!sorted)
        qsort(scripts->steppers.items, kept, sizeof *scripts->steppers.items, compare_scripts);
    scripts->steppers.count = kept;
    scripts->steppers_changed = false;
}

static bool is_in_stopped_room(const shove_world *world, const script *it) {
    return rooms_of(world)->tracking && it->id != SHOVE_THE_WORLD && object_at(world, id_slot(it->id))->stopped;
}

enum { AHEAD = 4 };

/* A small handler spends most of its time waiting for memory. A table's entries are usually made just after it. */
PREFETCHER prefetch_scripts(script *const *next) {
    __builtin_prefetch(next[2 * AHEAD]);
    for (uintptr_t offset = 0; offset < 4 * CACHE_LINE; offset += CACHE_LINE)
        __builtin_prefetch(pointer_from_word(word_from_pointer(next[AHEAD]->hints[0]) + offset));
    for (uintptr_t offset = 0; offset < 2 * CACHE_LINE; offset += CACHE_LINE)
        __builtin_prefetch(pointer_from_word(word_from_pointer(next[AHEAD]->hints[1]) + offset));
}

void schedule_before_step(engine *scripts) {
    shove_world *world = scripts->world;
    begin_period(scripts, PERIOD_STEP);
    scripts->step_period = scripts->period;
    enter(scripts);
    run_pending(scripts);
    if (scripts->steppers_changed)
        review_steppers(scripts);
    if (scripts->steppers.count)
        rooms_refresh(world);
    for (uint32_t i = 0, count = scripts->steppers.count; i < count; i++) {
        script *it = scripts->steppers.items[i];
        if (i + 2 * AHEAD < count)
            prefetch_scripts(scripts->steppers.items + i);
        if (!it->retired && may_run(it) && !is_in_stopped_room(world, it))
            script_step(it, (lua_Integer)world->steps + 1);
    }
    run_pending(scripts);
    leave(scripts);
}

static void tell(engine *scripts, shove_id id, const shove_event *event) {
    static const handler HANDLERS[] = {[SHOVE_TOUCH] = ON_TOUCH,
                                       [SHOVE_ENTER] = ON_ENTER,
                                       [SHOVE_LEAVE] = ON_LEAVE,
                                       [SHOVE_BREAK] = ON_BREAK,
                                       [SHOVE_CRUSH] = ON_CRUSH};
    script *it = script_at(scripts, id);
    if (!it || !may_run(it))
        return;
    scripts->call.event = event;
    script_call(it, HANDLERS[event->kind], push_event, event);
    scripts->call.event = NULL;
}

/* Work is reported, and not taken from a saved allowance: a script's own caches may make it differ after a load. */
static void report_costs(engine *scripts) {
    for (uint32_t number = 1; number < scripts->vms.count; number++) {
        script_vm *it = scripts->vms.items[number];
        if (!it)
            continue;
        const char *owner = account_name(scripts->world, number);
        account_at(scripts->world, number)->last_charged[SHOVE_METER_SCRIPT_WORK] =
            it->period == scripts->period ? (double)it->work : 0;
        size_t bytes = it->scripts ? it->bytes : 0;
        if (bytes != it->noted_bytes || it->period == scripts->period)
            shove_owner_note_memory(scripts->world, owner, bytes + shove_owner_mail_size(scripts->world, owner));
        it->noted_bytes = bytes;
    }
}

/* An owner who has had no script for a while gives back its Lua state. Its debts are paid by then. */
static void close_idle_vms(engine *scripts) {
    enum { IDLE_PERIODS = 1000 };
    for (uint32_t number = 0; number < scripts->vms.count && !scripts->steppers_changed; number++) {
        script_vm *it = scripts->vms.items[number];
        if (it && !it->scripts && scripts->period - it->period > IDLE_PERIODS)
            vm_close(it);
    }
}

void schedule_after_step(engine *scripts) {
    const shove_world *world = scripts->world;
    uint32_t first = world->events.list.count;
    while (scripts->places.count && first && world->events.list.items[first - 1].step == world->steps)
        first--;
    enter(scripts);
    for (uint32_t i = first; i < world->events.list.count; i++) {
        shove_event event = world->events.list.items[i];
        tell(scripts, event.a, &event);
        tell(scripts, event.b, &event);
        if (event.kind == SHOVE_BREAK)
            tell(scripts, SHOVE_THE_WORLD, &event);
    }
    run_pending(scripts);
    report_costs(scripts);
    leave(scripts);
    scripts->in_step = false;
    close_idle_vms(scripts);
}

typedef struct input {
    shove_id player;
    const char *action;
    shove_value value;
} input;

static int push_input(lua_State *L, const void *context) {
    const input *given = context;
    push_handle(L, given->player);
    push_string(L, given->action);
    push_value(L, NULL, given->value);
    return 3;
}

void schedule_input(engine *scripts, shove_id receiver, shove_id player, const char *action, shove_value value) {
    if (scripts->busy)
        return;
    fenv_t host = arithmetic_reset();
    begin_period(scripts, PERIOD_INPUT);
    enter(scripts);
    if (has_to_begin(scripts, receiver) &&
        !is_frozen(scripts->world, account_at_place(scripts->world, place_of(receiver))))
        script_begin(scripts, receiver, account_at_place(scripts->world, place_of(receiver)));
    script *it = script_at(scripts, receiver);
    if (it && may_run(it))
        script_call(it, ON_INPUT, push_input, &(input){player, action, value});
    leave(scripts);
    arithmetic_restore(&host);
}

void schedule_clear(engine *scripts) {
    for (uint32_t place = 0; place < scripts->places.count; place++)
        if (scripts->places.items[place])
            script_retire(scripts->places.items[place]);
    review_steppers(scripts);
    for (uint32_t number = 0; number < scripts->vms.count; number++)
        if (scripts->vms.items[number])
            vm_close(scripts->vms.items[number]);
    tombstones_forget(scripts);
    scripts->alerts.count = 0;
}
