/* A script's life: its start, the calls of its handlers, and its end. */
#ifndef SHOVE_SCRIPT_LIVES_H
#define SHOVE_SCRIPT_LIVES_H

#include "script/engine.h"
#include "systems/mail/boxes.h"

/* Null when none runs there. */
static inline script *script_at(const engine *scripts, shove_id id) {
    script *it = id && place_of(id) < scripts->places.count ? scripts->places.items[place_of(id)] : NULL;
    return it && it->id == id ? it : NULL;
}

/* Runs the chunk of a living object's or the world's script, and then `on_start` or `on_resume`. False if it has to
 * wait, for its owner's budget or for memory. */
bool script_begin(engine *scripts, shove_id id, uint32_t owner);

/* Pushes a handler's arguments and gives their number. It runs in protected mode. */
typedef int (*argument_giver)(lua_State *L, const void *context);

bool script_has_handler(const script *it, handler which);
/* Each does nothing if the script has no such handler. Unless the caller holds the script, it may be gone after. */
void script_call(script *it, handler which, argument_giver give, const void *context);
void script_step(script *it, lua_Integer step);

/* Ends a script that failed, for good. */
void script_stop(script *it, const char *where, const char *reason);
/* Takes it from its place. If it is running, it finishes that call. */
void script_retire(script *it);
void script_let_go(script *it);
void script_free_if_unheld(script *it);

#endif
