/* What a world keeps when a snapshot is restored. It lies beside the world's own struct, which is replaced. */
#ifndef SHOVE_WORLD_LASTING_H
#define SHOVE_WORLD_LASTING_H

#include "base/ledger.h"
#include "world/objects/moulds.h"

typedef struct lasting_state {
    ledger memory;
    struct shove_snapshot *snapshots;
    uint64_t shape_serial; /* the last that was given out */
    bool stepping;
    mould moulds[MOULD_COUNT];
} lasting_state;

typedef struct whole_world {
    shove_world world;
    lasting_state lasting;
} whole_world;

static inline lasting_state *world_lasting(shove_world *world) { return &((whole_world *)world)->lasting; }

#endif
