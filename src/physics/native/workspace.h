#ifndef SHOVE_NATIVE_WORKSPACE_H
#define SHOVE_NATIVE_WORKSPACE_H

#include "base/memory.h"
#include "physics/native/iterative/state.h"
#include "physics/native/plan/state.h"

typedef ARRAY(unsigned char) byte_array;
typedef ARRAY(uint64_t) work_array;

/* One worker's scratch. The byte arrays hold wide structs, which only the kernels know. */
typedef struct workspace {
    _Alignas(CACHE_LINE) index_array triangles;
    contact_points points;
    index_array bodies; /* in slot order, padded to whole blocks */
    ARRAY(slot_use) uses;
    schedule layout;
    group scheduled; /* the last group, if its schedule may serve again; else empty */
    ARRAY(link_ends) scheduled_links;
    entry_array unsorted, entries;
    index_array leaves, run_ends;
    ARRAY(region) regions;
    ARRAY(batch_span) spans[2];
    ARRAY(solver_stage) stages;
    work_array work; /* by account: what this worker's collisions cost */
    line_array systems, inner;
    byte_array states, inertias, blocks, joint_batches, rows, contact_batches;
} workspace;

/* clang-format off */
#define FOR_EACH_WORKSPACE_ARRAY(X) \
    X(triangles) X(points) X(work) X(systems) X(inner) X(bodies) X(uses) X(unsorted) X(entries) X(spans[0]) \
    X(spans[1]) X(stages) X(leaves) X(run_ends) X(regions) X(scheduled_links) X(states) X(inertias) X(blocks) \
    X(joint_batches) X(rows) X(contact_batches)
/* clang-format on */

#endif
