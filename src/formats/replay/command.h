/* Commands as JSON and back. */
#ifndef SHOVE_FORMATS_REPLAY_COMMAND_H
#define SHOVE_FORMATS_REPLAY_COMMAND_H

#include "formats/level/read/reader.h"

/* A command as a listener hears it: checked, and without the value, object, joint or back end that its type does not
 * read. The blueprint is left out. Null when out of memory. */
json_t *command_json(shove_world *world, const shove_command *command);

typedef struct read_command {
    shove_command command;
    shove_object_def object;
    shove_joint_def joint;
} read_command;

/* All but its blueprint and its back end. The result points into the JSON and the reader. */
bool command_read(level_reader *reader, json_t *json, read_command *result);

#endif
