/* Why and where the running script is to stop. It goes on until the next check of its work. */
#ifndef SHOVE_SCRIPT_LIMITS_ABORT_H
#define SHOVE_SCRIPT_LIMITS_ABORT_H

#include "script/engine.h"

/* Only the first reason is kept. */
__attribute__((format(printf, 2, 3))) void call_abort(engine *scripts, const char *format, ...);
void call_abort_for_work(engine *scripts);
/* Notes the line that the running script is at, unless one is noted. */
void call_locate(engine *scripts, lua_State *L);

#endif
