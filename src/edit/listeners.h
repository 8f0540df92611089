/* Those who hear of commands and of players' input. */
#ifndef SHOVE_EDIT_LISTENERS_H
#define SHOVE_EDIT_LISTENERS_H

#include "shove/construction.h"

/* Says nothing of a command that a listener gives. */
void listeners_hear_command(shove_world *world, const shove_command *command);
/* False if listeners have passed input on to each other too many times over. */
bool listeners_hear_input(shove_world *world, shove_id receiver, shove_id player, const char *action,
                          shove_value value);

#endif
