/* What the gun's commands share. */
#ifndef SHOVE_EDIT_COMMANDS_GUN_H
#define SHOVE_EDIT_COMMANDS_GUN_H

#include "edit/act.h"

/* The actor's gun, which must hold something; else null, with the refusal recorded. If the grab is still the last undo
 * step, the act becomes part of it. */
gun *holding_gun(act *now);

#endif
