/* A loaded level beside its JSON, indexed for the checks. Objects and joints are known by their places in the file. */
#ifndef SHOVE_APP_CHECK_SURVEY_H
#define SHOVE_APP_CHECK_SURVEY_H

#include "formats/level/read/reader.h"

/* Metres. A shallower overlap is resting contact, as rounded coordinates give it. */
#define OVERLAP_TOLERANCE 0.001

#define NO_OBJECT UINT32_MAX

typedef struct surveyed_object {
    shove_id id;
    shove_mobility mobility;
    bool loose; /* contacts move it */
} surveyed_object;

typedef struct surveyed_joint {
    shove_id id;
    uint32_t a, b; /* NO_OBJECT: the world */
} surveyed_joint;

/* The same key for two objects in either order. */
static inline keymap_key pair_key(uint32_t a, uint32_t b) {
    return (keymap_key){1, a > b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a};
}

typedef struct survey {
    json_t *level;
    shove_world *world;
    messages *log;
    ARRAY(surveyed_object) objects;
    ARRAY(surveyed_joint) joints;
    keymap object_indices; /* by id */
    keymap passing_pairs;  /* by pair_key: objects that a joint lets pass through each other */
} survey;

/* False, after a message, if the level was refused. Close it either way. */
bool survey_open(survey *self, json_t *level, messages *log, const shove_load_def *load);
void survey_close(survey *self);

/* NO_OBJECT for an id that is not an object's. */
uint32_t survey_index(const survey *self, shove_id object);
/* SHOVE_TYPE_NONE where the field is unset. */
shove_value survey_get(const survey *self, shove_id id, const char *field);
json_t *survey_entry(const survey *self, const char *list, size_t index);
/* `objects[12] "gate"`. */
advice survey_name(const survey *self, uint32_t object);
/* Reports it, and is always false. */
bool survey_out_of_memory(const survey *self);

/* The checks report faults as errors. Those that return false could not finish. */
bool check_overlaps(survey *self);
void check_ranges(survey *self);
bool check_rooms(survey *self);
bool check_idle_settings(survey *self);
void check_joint_limits(survey *self);
/* It steps the world, so it comes last. */
bool check_joint_strengths(survey *self);

/* Moves overlapping objects to free places, in the world and in the JSON, and prints each move. */
bool fix_overlaps(survey *self, FILE *out);

#endif
