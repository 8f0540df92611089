/* One object's running script: finding it, ending it and freeing it. */
#ifndef SHOVE_SCRIPT_INSTANCE_H
#define SHOVE_SCRIPT_INSTANCE_H

#include "script/engine.h"
#include "systems/mail/boxes.h"

/* Null when none runs there. */
static inline script *script_at(const engine *scripts, shove_id id) {
    script *it = id && place_of(id) < scripts->places.count ? scripts->places.items[place_of(id)] : NULL;
    return it && it->id == id ? it : NULL;
}

/* Ends a script that failed, for good. */
void script_stop(script *it, const char *where, const char *reason);
/* Takes it from its place. If it is running, it finishes that call. */
void script_retire(script *it);
void script_let_go(script *it);
void script_free_if_unheld(script *it);
/* Lets its globals be collected. A script that is retired while it runs keeps them until that call ends. */
void script_drop_globals(script *it);

#endif
