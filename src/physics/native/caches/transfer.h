/* What the sections share. Each section's function writes or reads it, and returns `archive_ok`. */
#ifndef SHOVE_NATIVE_CACHES_TRANSFER_H
#define SHOVE_NATIVE_CACHES_TRANSFER_H

#include "base/archive.h"
#include "physics/native/state.h"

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

bool transfer_turn(archive *file, quat *turn);
/* The order of one body's list. */
bool transfer_edges(transfer *work, edge *edges, size_t edge_count, uint32_t id, uint32_t *first);

#endif
