#include "script/limits/meter.h"

#include "script/limits/audit.h"

#include <stdarg.h>

enum {
    FINE_QUANTUM = 10,  /* how often the clock is read for a script with big values; it pays by whole quanta still */
    PARDON_STEPS = 600, /* how seldom a VM is let off one long sample, or the time of a script that is stopped */
};
static const double FREE_SECONDS = 0.005;    /* of hidden time in each step */
static const double SECONDS_PER_BYTE = 2e-9; /* the most that collecting a heap takes in one go */

static void on_count(lua_State *L, lua_Debug *unused) {
    (void)unused;
    engine *scripts = engine_of(L);
    bool fine = lua_gethookcount(L) == FINE_QUANTUM;
    bool whole = !fine || ++scripts->call.fine_ticks % (QUANTUM / FINE_QUANTUM) == 0;
    meter_watch(scripts, false);
    if (vm_of(L)->over_size)
        audit_memory(vm_of(L), L);
    spend(L, whole ? QUANTUM : 0);
    if (!fine && scripts->call.script->has_big_values)
        meter_arm(scripts, L);
}

/* With a count of 1, whatever Lua code runs as the stack unwinds is halted at once. */
void meter_halt(lua_State *L) {
    engine *scripts = engine_of(L);
    call_abort_for_work(scripts);
    call_locate(scripts, L);
    lua_sethook(L, on_count, LUA_MASKCOUNT, 1);
    lua_settop(L, lua_gettop(L) - !lua_checkstack(L, 1));
    lua_pushboolean(L, false);
    lua_error(L);
    __builtin_unreachable();
}

void meter_arm(engine *scripts, lua_State *L) {
    scripts->call.thread = L;
    scripts->call.fine_ticks = 0;
    lua_sethook(L, on_count, LUA_MASKCOUNT, scripts->call.script->has_big_values ? FINE_QUANTUM : QUANTUM);
}

void script_fail(lua_State *L, const char *format, ...) {
    char message[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    spend(L, QUANTUM);
    lua_Debug frame;
    int level = 1;
    while (level < 8 && lua_getstack(L, level, &frame) && lua_getinfo(L, "l", &frame) && frame.currentline < 0)
        level++;
    luaL_checkstack(L, 2, NULL);
    luaL_where(L, level);
    push_string(L, message);
    lua_concat(L, 2);
    lua_error(L);
    __builtin_unreachable();
}

static double processor_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void meter_start_watch(engine *scripts) { scripts->watch = (stopwatch){true, meter_tick(), processor_seconds()}; }

static double hidden_limit(const script_vm *it) {
    double limit = it->engine->def.hidden_seconds + SECONDS_PER_BYTE * (double)it->bytes;
    return it->engine->period_kind == PERIOD_LOAD ? 10 * limit : limit;
}

void meter_repay(script_vm *it) {
    uint64_t step = it->engine->world->steps;
    it->hidden_seconds = fmax(it->hidden_seconds - FREE_SECONDS * (double)(step - it->debt_step), 0);
    it->debt_step = step;
    it->stalled = it->hidden_seconds > 3 * hidden_limit(it);
}

void meter_sample(engine *scripts, bool excused) {
    script_vm *it = scripts->call.script->vm;
    stopwatch before = scripts->watch;
    meter_start_watch(scripts);
    scripts->watch.work = scripts->call.work_given - scripts->call.work_left;
    double explained = before.credit + meter_rate(it) * (double)(scripts->watch.work - before.work);
    double hidden = scripts->watch.seconds - before.seconds - explained;
    if (excused || !(scripts->def.hidden_seconds > 0))
        return;
    if (hidden > hidden_limit(it) / 2 && scripts->world->steps >= it->doubt_step) {
        it->doubt_step = scripts->world->steps + PARDON_STEPS; /* the machine itself may have paused */
        hidden = hidden_limit(it) / 2;
    }
    it->hidden_seconds = fmax(it->hidden_seconds + hidden, 0);
    if (hidden <= 0 || it->hidden_seconds <= hidden_limit(it))
        return;
    if (!scripts->call.halted && scripts->world->steps >= it->pardon_step) {
        it->pardon_step = scripts->world->steps + PARDON_STEPS;
        it->hidden_seconds = 0;
    }
    call_abort(scripts, "over its budget of time: its instructions take far too long");
    meter_repay(it);
}
