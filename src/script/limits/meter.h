/* Counts a script's work, and halts it in a way that it cannot catch. A unit of work is one Lua instruction. */
#ifndef SHOVE_SCRIPT_LIMITS_METER_H
#define SHOVE_SCRIPT_LIMITS_METER_H

#include "base/platform/sanitizer.h"
#include "script/limits/abort.h"

#include <time.h>

/* Instructions are paid for in advance, this many at a time. */
enum { QUANTUM = 100 };
/* The bytes that a unit of work pays for making, and for reading. */
enum { BYTES_MADE = 4, BYTES_READ = 16 };

/* Raises a Lua error that starts with the script's line. */
__attribute__((format(printf, 2, 3))) _Noreturn void script_fail(lua_State *L, const char *format, ...);
_Noreturn void meter_halt(lua_State *L);

static inline void spend(lua_State *L, int64_t work) {
    call_state *call = &engine_of(L)->call;
    if ((call->work_left -= work) < 0 || call->halted)
        meter_halt(L);
}
/* For an amount that a script chose, which may be of any size. */
static inline void spend_much(lua_State *L, double work) { spend(L, work < 1 ? 0 : (int64_t)fmin(work, 1e17)); }

/* Starts the count on a thread that is about to run. Its first quantum must be paid for. */
void meter_arm(engine *scripts, lua_State *L);

/* A cheap clock that moves every few milliseconds. */
static inline long meter_tick(void) {
    struct timespec now = {0};
#ifdef CLOCK_MONOTONIC_COARSE
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return now.tv_nsec;
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_nsec >> 21;
#endif
}

/* The seconds that a unit of the VM's work may take. */
static inline double meter_rate(const script_vm *it) {
#ifdef UNDER_SANITIZER
    return it->account ? 1e-6 : 5e-6;
#else
    return it->account ? 5e-8 : 5e-7;
#endif
}

/* Lua can be made to work long inside one instruction: with keys that all collide, long strings to compare, or many
 * values to pass. No hook sees that, so the processor's time is sampled, and what counted work does not explain is held
 * against the running script's VM. `excused` is for time that the world took, which was paid for in work. */
void meter_sample(engine *scripts, bool excused);
static inline void meter_watch(engine *scripts, bool excused) {
    if (meter_tick() != scripts->watch.tick)
        meter_sample(scripts, excused);
}
void meter_start_watch(engine *scripts);
/* Brings `stalled` up to date. */
void meter_repay(script_vm *it);

#endif
