/* Asking what an object would collide with, were it a little to one side. */
#ifndef SHOVE_APP_CHECK_PROBE_H
#define SHOVE_APP_CHECK_PROBE_H

#include "app/check/checker.h"

/* Those parts of an object that block and share a class. */
typedef struct probe {
    uint32_t object;
    const shove_shape *shape;
    shove_pose pose;
    const char *class_name;
    bool made; /* the shape was made for the probe */
} probe;

/* It starts as `{checker}`. Each function that returns false has reported why. */
typedef struct overlap_query {
    checker *level;
    const bool *hidden; /* for each object, whether to look through it; may be null */
    ARRAY(probe) probes;
    ARRAY(shove_hit) hits;
} overlap_query;

bool overlap_query_add(overlap_query *self, uint32_t object);
/* Sets `hits` to the overlaps of all the probes, moved by the offset, that are deeper than the tolerance. */
bool overlap_query_run(overlap_query *self, shove_vec3 offset, double tolerance);
/* Drops the probes. */
void overlap_query_clear(overlap_query *self);
void overlap_query_release(overlap_query *self);

#endif
