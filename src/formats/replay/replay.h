/* A replay is lines of JSON, each an object that is known by its first member. docs/saves.md lists them. */
#ifndef SHOVE_FORMATS_REPLAY_REPLAY_H
#define SHOVE_FORMATS_REPLAY_REPLAY_H

#include "formats/level/read/reader.h"

#define REPLAY_MEMBER "shove_replay"

enum { REPLAY_VERSION = 1 };

bool starts_as_replay(const char *text);

/* Leaves out the blueprint. False when out of memory. `*json` is null for a command whose parts no world accepts. */
bool command_json(shove_world *world, const shove_command *command, json_t **json);

typedef struct read_command {
    shove_command command;
    shove_object_def object;
    shove_joint_def joint;
} read_command;

/* All but its blueprint and its back end. The result points into the JSON and the reader. */
bool command_read(level_reader *reader, json_t *json, read_command *result);

#endif
