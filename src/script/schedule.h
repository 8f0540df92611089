/* When scripts run, and in which order: the level's first, and then the objects' by slot, which a save keeps. */
#ifndef SHOVE_SCRIPT_SCHEDULE_H
#define SHOVE_SCRIPT_SCHEDULE_H

#include "script/engine.h"

/* The script or the letters of an object or the world need looking at. */
void schedule_alert(engine *scripts, shove_id id);

void schedule_load(engine *scripts);
void schedule_before_step(engine *scripts);
void schedule_after_step(engine *scripts);
void schedule_input(engine *scripts, shove_id receiver, shove_id player, const char *action, shove_value value);
/* Ends every script and VM, and does not touch the world. */
void schedule_clear(engine *scripts);

#endif
