/* Applying commands. */
#ifndef SHOVE_EDIT_COMMANDS_H
#define SHOVE_EDIT_COMMANDS_H

#include "shove/construction.h"

typedef enum command_source {
    FROM_HOST,
    FROM_SCRIPT, /* its steps are kept apart from those of its owner's own hand */
    FROM_TOOL,   /* the script of a tool in a player's hand: its steps are the player's */
} command_source;

/* `shove_apply`, which is FROM_HOST. Listeners hear no other source. */
const shove_outcome *command_apply(shove_world *world, const shove_command *command, command_source source);

#endif
