/* Sets of objects, and the groups that joints and attachments make of them. */
#ifndef SHOVE_SYSTEMS_GUN_GROUP_H
#define SHOVE_SYSTEMS_GUN_GROUP_H

#include "edit/history/keeping.h"

typedef ARRAY(shove_id) id_array;

/* A zeroed one is empty. */
typedef struct assembly {
    id_array ids; /* in the order in which they were found */
    keymap index; /* each one's place among them */
    shove_id tie; /* a joint from one of them to the world or to an object that was left out; else SHOVE_NO_ID */
} assembly;

/* Anchored objects, path objects and characters are always left out, unless the search starts from one. */
enum {
    GATHER_RIDERS = 1, /* follow attachments too */
    GATHER_WELDS = 2,  /* follow only welds */
    GATHER_FREE = 4,   /* leave out all that forces do not move */
};

/* Each is false when out of memory, and records that. Gathering starts afresh. */
bool assembly_gather(shove_world *world, assembly *group, shove_id start, uint32_t how);
bool assembly_add(shove_world *world, assembly *group, shove_id id);

/* UINT32_MAX if it is not there. */
uint32_t assembly_place_of(const assembly *group, shove_id id);
static inline bool assembly_has(const assembly *group, shove_id id) {
    return assembly_place_of(group, id) != UINT32_MAX;
}

void assembly_clear(assembly *group);
void assembly_release(shove_world *world, assembly *group);

/* The id is of a living object. */
static inline object *object_of(const shove_world *world, shove_id id) { return object_at(world, id_slot(id)); }
static inline shove_id id_of_joint(const shove_world *world, const joint *it) {
    return registry_id(&world->joints, registry_slot(&world->joints, it));
}

/* How far its collider reaches from its origin. */
double object_radius(const object *it);

#endif
