/* Sets of objects, and the groups that joints and attachments make of them. */
#ifndef SHOVE_SYSTEMS_GUN_GROUP_H
#define SHOVE_SYSTEMS_GUN_GROUP_H

#include "systems/characters/character.h"
#include "world/objects/mobility.h"

typedef ARRAY(shove_id) id_array;

/* A zeroed one is empty. */
typedef struct object_group {
    id_array ids; /* in the order in which they were found */
    keymap index; /* each one's place among them */
    shove_id tie; /* a joint from one of them to the world or to an object that was left out; else SHOVE_NO_ID */
} object_group;

static inline bool is_rider(const object *it) { return handler_of(it->mobility)->rides; }
/* Whether it can be taken along: it is no character, is not anchored, and follows no path. */
bool is_loose(const object *it);

/* What is not loose is always left out, unless the search starts from it. */
enum {
    GATHER_RIDERS = 1, /* follow attachments too */
    GATHER_WELDS = 2,  /* follow only welds */
    GATHER_FREE = 4,   /* leave out all that forces do not move */
};

/* Each is false when out of memory, and records that. Gathering starts afresh. */
bool group_gather(shove_world *world, object_group *group, shove_id start, uint32_t how);
bool group_add(shove_world *world, object_group *group, shove_id id);

/* UINT32_MAX if it is not there. */
uint32_t group_place_of(const object_group *group, shove_id id);
static inline bool group_has(const object_group *group, shove_id id) { return group_place_of(group, id) != UINT32_MAX; }

void group_clear(object_group *group);
void group_release(shove_world *world, object_group *group);

/* How far its collider reaches from its origin. */
double object_radius(const object *it);

#endif
