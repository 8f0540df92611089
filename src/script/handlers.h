/* Starting a script, and calling its handlers. */
#ifndef SHOVE_SCRIPT_HANDLERS_H
#define SHOVE_SCRIPT_HANDLERS_H

#include "script/instance.h"

/* Runs the chunk of a living object's or the world's script, and then `on_start` or `on_resume`. False if it has to
 * wait, for its owner's budget or for memory. */
bool script_begin(engine *scripts, shove_id id, uint32_t owner);

/* Pushes a handler's arguments and gives their number. It runs in protected mode. */
typedef int (*argument_pusher)(lua_State *L, const void *context);

bool script_has_handler(const script *it, handler which);
/* Each does nothing if the script has no such handler. Unless the caller holds the script, it may be gone after. */
void script_call(script *it, handler which, argument_pusher push_arguments, const void *context);
void script_step(script *it, lua_Integer step);

#endif
