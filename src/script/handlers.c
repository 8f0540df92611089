#include "script/handlers.h"

#include "script/api/api.h"
#include "script/limits/audit.h"
#include "script/limits/heap.h"
#include "script/limits/meter.h"
#include "script/vm.h"

#include <string.h>

enum { START_WORK = 500 };

static const char CHUNK_KEY; /* in a script's globals: keeps its compiled source among the VM's chunks */

/* A script may use what its owner has left, and an even share in any case: so a greedy one harms no other. */
static int64_t work_for(const script *it, bool starting) {
    const script_vm *home = it->vm;
    int64_t own = (it->id == SHOVE_THE_WORLD ? home->pool : home->cap) - it->work;
    int64_t left = home->pool - home->work, share = home->share - it->work;
    int64_t common = left > share ? left : share;
    return starting || own < common ? own : common;
}

static inline void begin_call(script *it, bool starting) {
    engine *scripts = it->vm->engine;
    call_state *call = &scripts->call;
    if (it->period != scripts->period) {
        it->period = scripts->period;
        it->work = 0;
    }
    if (!scripts->watch.started)
        meter_start_watch(scripts);
    it->holds++;
    call->script = it;
    call->work_given = work_for(it, starting);
    call->work_left = call->work_given - QUANTUM;
    call->guards = 0;
    meter_arm(scripts, it->vm->lua);
}

static bool has_line_number(const char *message) {
    const char *colon = strchr(message, ':');
    return colon && colon - message <= LUA_IDSIZE && colon[1] >= '1' && colon[1] <= '9' &&
           colon[1 + strspn(colon + 1, "0123456789")] == ':';
}

/* The error, if there was one, is on the stack. The first overrun of a period is not held against the owner. */
static void fail_call(script *it, int64_t work) {
    call_state *call = &it->vm->engine->call;
    lua_State *L = it->vm->lua;
    if (call->work_left < 0 && !it->vm->refunded) {
        it->vm->refunded = true;
        it->vm->work -= work;
    }
    if (call->halted)
        script_stop(it, call->where[0] ? call->where : "script", call->reason);
    else if (lua_type(L, -1) == LUA_TSTRING)
        script_stop(it, has_line_number(lua_tostring(L, -1)) ? "" : call->where, lua_tostring(L, -1));
    else {
        snprintf(call->reason, sizeof call->reason, "an error that is a %s value", luaL_typename(L, -1));
        script_stop(it, call->where, call->reason);
    }
    call->halted = false;
}

static void tidy_after_call(script *it) {
    engine *scripts = it->vm->engine;
    if (scripts->call.has_cursors) {
        lua_pushboolean(it->vm->lua, false);
        lua_rawseti(it->vm->lua, LUA_REGISTRYINDEX, it->vm->items[ITEM_CURSORS]);
        scripts->call.has_cursors = false;
    }
    reset_temporaries(it->vm->lua);
    if (it->retired)
        script_drop_globals(it);
}

/* Pushes the script's globals, and what they have under the handler's name. */
static inline bool push_handler(const script *it, handler which) {
    lua_State *L = it->vm->lua;
    lua_rawgeti(L, LUA_REGISTRYINDEX, it->globals);
    lua_pushvalue(L, (int)which);
    return lua_rawget(L, -2) != LUA_TNIL;
}

bool script_has_handler(const script *it, handler which) {
    bool found = push_handler(it, which);
    lua_pop(it->vm->lua, 2);
    return found;
}

static void note_hints(script *it) {
    push_handler(it, ON_STEP);
    it->hints[0] = lua_topointer(it->vm->lua, -2);
    it->hints[1] = lua_topointer(it->vm->lua, -1);
    lua_pop(it->vm->lua, 2);
}

static void add_stepper(script *it) {
    engine *scripts = it->vm->engine;
    if (it->retired || it->stepping || !script_has_handler(it, ON_STEP))
        return;
    if (!ARRAY_PUSH(&scripts->allocator, scripts->steppers, it)) {
        script_stop(it, "", "out of memory");
        return;
    }
    it->holds++;
    it->stepping = scripts->steppers_changed = true;
    note_hints(it);
}

static inline void end_call(script *it, int status) {
    script_vm *home = it->vm;
    engine *scripts = home->engine;
    call_state *call = &scripts->call;
    call->thread = home->lua;
    meter_watch(scripts, false);
    if (home->over_size && status == LUA_OK)
        audit_memory(home, home->lua);
    int64_t work = call->work_given - (call->work_left > 0 ? call->work_left : 0);
    scripts->watch.credit += meter_rate(home) * (double)(work - scripts->watch.work);
    scripts->watch.work = 0;
    home->work += work;
    if (call->work_left < 0)
        call_abort_for_work(scripts);
    it->work += work;
    if (status != LUA_OK || call->halted)
        fail_call(it, work);
    call->where[0] = '\0';
    call->script = NULL;
    lua_settop(home->lua, STACK_BASE);
    if (it->retired || call->has_cursors || call->has_anchors || scripts->shapes.count ||
        scripts->site != scripts->world || scripts->draft)
        tidy_after_call(it);
    if (!it->stepping)
        add_stepper(it);
    script_let_go(it);
}

void script_step(script *it, lua_Integer step) {
    lua_State *L = it->vm->lua;
    if (!push_handler(it, ON_STEP)) {
        lua_pop(L, 2);
        it->vm->engine->steppers_changed = true;
        return;
    }
    lua_pushinteger(L, step);
    begin_call(it, false);
    end_call(it, lua_pcall(L, 1, 0, STACK_ERROR_HANDLER));
}

typedef struct handler_call {
    argument_pusher push_arguments;
    const void *context;
} handler_call;

static int run_handler(lua_State *L) {
    const handler_call *job = lua_touserdata(L, 1);
    lua_call(L, job->push_arguments ? job->push_arguments(L, job->context) : 0, 0);
    return 0;
}

static void call_handler(script *it, handler which, handler_call job, bool starting) {
    lua_State *L = it->vm->lua;
    lua_pushcfunction(L, run_handler);
    lua_pushlightuserdata(L, &job);
    if (!push_handler(it, which)) {
        lua_settop(L, STACK_BASE);
        return;
    }
    lua_remove(L, -2);
    begin_call(it, starting);
    end_call(it, lua_pcall(L, 2, 0, STACK_ERROR_HANDLER));
}

void script_call(script *it, handler which, argument_pusher push_arguments, const void *context) {
    call_handler(it, which, (handler_call){push_arguments, context}, false);
}

/* The price is the same whether or not another script has had it compiled. */
static void push_chunk(lua_State *L, script *it) {
    engine *scripts = engine_of(L);
    const char *source = script_source_of(scripts->world, it->id), *file = script_file_of(scripts->world, it->id);
    size_t size = strlen(source);
    spend(L, START_WORK + (int64_t)size / 2);
    it->has_big_values |= size > BIG_BLOCK; /* its constants may be another script's blocks */
    int64_t work_left = scripts->call.work_left;
    uint64_t key[] = {text_header_of(source)->hash, word_from_pointer(source), file ? text_header_of(file)->hash : 0};
    push_item(L, ITEM_CHUNKS);
    lua_pushlstring(L, (const char *)key, sizeof key);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    scripts->call.work_left += (int64_t)size; /* for its long strings */
    bool compiled = vm_compile(L, file, source, size, true);
    scripts->call.work_left = work_left;
    spend(L, 0);
    if (!compiled)
        lua_error(L);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
}

static int run_chunk(lua_State *L) {
    script *it = engine_of(L)->call.script;
    lua_createtable(L, 0, 4);
    push_item(L, META_GLOBALS);
    lua_setmetatable(L, 1);
    if (it->id != SHOVE_THE_WORLD) {
        push_handle(L, it->id);
        lua_setfield(L, 1, "self");
    }
    lua_pushvalue(L, 1);
    it->globals = luaL_ref(L, LUA_REGISTRYINDEX);
    push_chunk(L, it);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, 1, &CHUNK_KEY);
    lua_pushvalue(L, 1);
    meter_arm(engine_of(L), L);
    lua_call(L, 1, 0);
    return 0;
}

static script *make_script(script_vm *home, shove_id id, uint32_t generation) {
    engine *scripts = home->engine;
    while (scripts->places.count <= place_of(id))
        if (!ARRAY_PUSH(&scripts->allocator, scripts->places, NULL))
            return NULL;
    script *it = memory_allocate(&scripts->allocator, 1, sizeof *it);
    if (it) {
        *it = (script){home, id, .globals = LUA_NOREF, .holds = 1, .generation = generation};
        home->scripts++;
    }
    return scripts->places.items[place_of(id)] = it;
}

/* A chunk that runs afresh draws the random numbers that it drew the first time, and then the stream goes on. */
static void run_start(script *it, mailbox *box) {
    engine *scripts = it->vm->engine;
    bool resuming = box->started, own_budget = !resuming || scripts->period_kind != PERIOD_LOAD;
    uint64_t random = box->random;
    box->started = true;
    box->waiting = false;
    box->random = resuming ? 0 : random;
    scripts->call.read_only = resuming;
    scripts->call.refused = false;
    lua_pushcfunction(it->vm->lua, run_chunk);
    begin_call(it, own_budget);
    end_call(it, lua_pcall(it->vm->lua, 0, 0, STACK_ERROR_HANDLER));
    scripts->call.read_only = false;
    if (!it->retired)
        call_handler(it, resuming ? ON_RESUME : ON_START, (handler_call){0}, own_budget);
    if (resuming && (box = mailbox_find(scripts->world, it->id)) && box->generation == it->generation)
        box->random = random;
}

bool script_begin(engine *scripts, shove_id id, uint32_t owner) {
    mailbox *box = mailbox_open(scripts->world, id);
    script_vm *home = box ? vm_open(scripts, owner) : NULL;
    if (!home)
        return false;
    if (home->period != scripts->period)
        vm_begin_period(home);
    bool must_wait =
        home->stalled || (home->work > home->pool && !(box->started && scripts->period_kind == PERIOD_LOAD));
    script *it = must_wait ? NULL : make_script(home, id, box->generation);
    if (!it) {
        box->waiting = !box->started;
        return false;
    }
    it->holds++;
    run_start(it, box);
    script_let_go(it);
    return true;
}
