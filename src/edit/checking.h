/* Whether a command is well formed, before it is known whether it can be done. */
#ifndef SHOVE_EDIT_CHECKING_H
#define SHOVE_EDIT_CHECKING_H

#include "world/errors.h"

/* A command of this release, which points to its own copy of any descriptor and to nothing that its type does not
 * read. */
typedef struct checked_command {
    shove_command command;
    union {
        shove_object_def object;
        shove_joint_def joint;
    };
} checked_command;

shove_status command_check(shove_world *world, const shove_command *given, checked_command *checked);

#endif
