/* A loaded level beside its JSON, indexed for the checks. Objects and joints are known by their indices in the file. */
#ifndef SHOVE_APP_CHECK_CHECKER_H
#define SHOVE_APP_CHECK_CHECKER_H

#include "formats/level/read/reader.h"

/* Metres. A shallower overlap is resting contact, as rounded coordinates give it. */
#define OVERLAP_TOLERANCE 0.001

#define NO_OBJECT UINT32_MAX

typedef struct checked_object {
    shove_id id;
    shove_mobility mobility;
    bool dynamic; /* contacts move it */
} checked_object;

typedef struct checked_joint {
    shove_id id;
    uint32_t a, b; /* NO_OBJECT: the world */
} checked_joint;

/* The same key for two objects in either order. */
static inline keymap_key pair_key(uint32_t a, uint32_t b) {
    return (keymap_key){1, a > b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a};
}

typedef struct checker {
    json_t *level;
    shove_world *world;
    diagnostics *log;
    ARRAY(checked_object) objects;
    ARRAY(checked_joint) joints;
    keymap object_indices; /* by id */
    keymap ignored_pairs;  /* by pair_key: objects that a joint lets pass through each other */
} checker;

/* False, after a message, if the level was refused. Close it either way. */
bool checker_open(checker *self, json_t *level, diagnostics *log, const shove_load_def *load);
void checker_close(checker *self);

/* NO_OBJECT for an id that is not an object's. */
uint32_t checker_index(const checker *self, shove_id object);
/* SHOVE_TYPE_NONE where the field is unset. */
shove_value checker_get(const checker *self, shove_id id, const char *field);
json_t *checker_entry(const checker *self, const char *list, size_t index);
/* `objects[12] "gate"`. */
phrase checker_name(const checker *self, uint32_t object);
/* Reports it, and is always false. */
bool checker_out_of_memory(const checker *self);

/* The checks report faults as errors. Those that return false could not finish. */
bool check_overlaps(checker *self);
void check_ranges(checker *self);
bool check_rooms(checker *self);
bool check_unused_settings(checker *self);
void check_joint_limits(checker *self);
/* It steps the world, so it comes last. */
bool check_joint_strengths(checker *self);

/* Moves overlapping objects to free places, in the world and in the JSON, and prints each move. */
bool fix_overlaps(checker *self, FILE *out);

#endif
