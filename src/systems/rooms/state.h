/* What the world and its objects keep about rooms. */
#ifndef SHOVE_SYSTEMS_ROOMS_STATE_H
#define SHOVE_SYSTEMS_ROOMS_STATE_H

#include "world/errors.h"

DECLARE_SYSTEM(ROOMS);

typedef struct room {
    entry entry;
    shove_room_def def; /* its texts and neighbours are ours */
    uint32_t members;
    uint64_t mark; /* of the last search for the rooms that should run */
    bool running;
    bool overlapped; /* by a room made earlier */
} room;

typedef struct room_node {
    dvec3 min, max;
    uint32_t room; /* leaves only */
    uint32_t skip; /* the next node that is not below this one */
} room_node;

typedef struct room_state {
    registry records;
    uint32_t watched; /* a list of objects */
    uint32_t group_mark;
    ARRAY(room_node) tree;
    index_array by_age; /* the rooms in the order of their making; a leaf's `room` indexes this */
    index_array running, wanted;
    bool tree_stale;
    bool tree_ahead; /* it is stale, but has been rebuilt for a reader */
    bool tracking;   /* objects know their rooms, and some may be stopped */
    uint64_t mark;   /* of the last search for the rooms that should run */
} room_state;

typedef struct occupant {
    uint32_t room; /* while rooms are tracked and it can move */
    uint32_t group_next, group_mark;
    list_link in_room, as_watched;
    bool stopped;
} occupant;

static inline room_state *rooms_of(const shove_world *world) { return SYSTEM_STATE(world, ROOMS); }
static inline registry *room_records(const shove_world *world) { return &rooms_of(world)->records; }
static inline room *room_at(const shove_world *world, uint32_t slot) { return registry_at(room_records(world), slot); }
static inline occupant *occupant_of(const shove_world *world, const object *it) {
    return OBJECT_STATE(world, it, ROOMS);
}
/* Where one of an occupant's links lies in an object's record. */
#define OCCUPANT_LINK(world, link) (SYSTEM_ROW(world, ROOMS)->object_offset + offsetof(occupant, link))

#endif
