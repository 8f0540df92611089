/* The schedule of a group of the iterative solver. */
#ifndef SHOVE_NATIVE_ITERATIVE_STATE_H
#define SHOVE_NATIVE_ITERATIVE_STATE_H

#include "base/memory.h"
#include "physics/native/records.h"

/* A solver's slots: one fixed body, a gap (caches fetch lines in pairs), and then the group's bodies. */
enum { FIXED_SLOT = 0, FIRST_BODY_SLOT = 2 };

typedef struct batch_span {
    uint32_t first_entry, count, first_row;
} batch_span;

/* A run of batches that share no dynamic body, unless it is `serial`. */
typedef struct solver_stage {
    uint32_t first_batch, count;
    bool joints, serial;
    bool point; /* which kind of joints */
} solver_stage;

/* A run of stages, the joints' first. */
typedef struct region {
    uint32_t first_stage, joint_stages, stage_count;
    uint32_t first_body;
} region;

typedef ARRAY(schedule_entry) entry_array;

typedef struct slot_use {
    uint64_t colors; /* taken in the run that `stamp` names */
    uint32_t stamp;
    uint32_t held; /* 1 for each contact, and 2 for each joint */
    float tension; /* N m: each joint's force times its lever, summed */
} slot_use;

typedef struct schedule {
    uint32_t own_blocks, blocks; /* of bodies; those after its own hold copies of the driven bodies that it touches */
    uint32_t rows;
    uint32_t depth; /* how often the group is halved into regions */
} schedule;

#endif
