/* The back end's part of a save's `resume` section.
 *
 * A world that is loaded has the same bodies and joints as the one that was saved, but under other numbers and with no
 * history. Reading builds the state afresh under the saved numbers. Shapes, masses, surfaces and what is joined to what
 * come from the loaded world; only numbers and orders come from the file, and each is checked. */
#ifndef SHOVE_NATIVE_CACHES_CACHES_H
#define SHOVE_NATIVE_CACHES_CACHES_H

#include "base/archive.h"
#include "physics/native/native.h"

/* What a file may hold, in m, in N or N m, and for all else. The solver stores no greater force. */
#define MOST_LENGTH 1e12f
#define MOST_STORED_FORCE 2e18f
#define MOST_AMOUNT 1e30f

/* In an edge's `previous`, while reading: it knows its body, and waits to be put in that body's list. */
#define EDGE_LOOSE UINT32_MAX

/* In a place's `home`, while reading. */
enum { PROXY_UNPLACED = HOME_HIDDEN + 1, PROXY_FREE, PROXY_RETIRED };

typedef struct transfer {
    archive *file;
    native *self;
    const native *loaded; /* null when writing */
    /* Reading only. The first gives the saved number of each loaded body, and the second of each listed constraint. */
    uint32_t *bodies, *constraints;
    uint32_t loose_edges;
} transfer;

shove_status native_transfer_caches(void *backend, shove_archive *file, const shove_handles *handles);

/* In this order. Each gives `archive_ok`. */
bool transfer_counts(transfer *work);
bool transfer_body(transfer *work, uint32_t handle);
bool transfer_joints(transfer *work, const shove_handles *handles);
bool transfer_assemblies(transfer *work);
bool transfer_body_states(transfer *work);
bool transfer_trees(transfer *work);
bool transfer_broad_phase(transfer *work);
bool transfer_pairs(transfer *work);

/* While reading, once the broad phase is read. */
bool proxy_was_retired(const native *self, uint32_t id);
bool transfer_turn(archive *file, quat *turn);
/* The order of one body's list. */
bool transfer_edges(transfer *work, edge *edges, size_t edge_count, uint32_t id, uint32_t *first);

#endif
