/* All that a world holds. Records refer to each other by slot, where 0 means none. */
#ifndef SHOVE_WORLD_STATE_H
#define SHOVE_WORLD_STATE_H

#include "base/image.h"
#include "base/math/dvec.h"
#include "world/fields/descriptors.h"
#include "world/fields/settings.h"
#include "world/store/registry.h"
#include "world/system.h"

#define NO_CONSTRAINT UINT32_MAX
#define DQUAT_IDENTITY ((dquat){0, 0, 0, 1})
#define POSE_IDENTITY ((shove_pose){{0, 0, 0}, {0, 0, 0, 1}})
#define DVEC3_ZERO ((dvec3){0, 0, 0})
#define DVEC3_UP ((dvec3){0, 1, 0})

/* The back end has a body's pose and velocities. The settings have the rest of the pose: the rotation of an upright
 * object's looks, and the whole pose of an object with no body, relative to its carrier if it has one. The systems'
 * bytes follow the struct. */
typedef struct object {
    entry entry;
    settings settings;
    const shove_shape *collider; /* null without a body */
    void *controller;            /* the state that its mobility keeps, if any */
    dvec3 center;                /* of mass, in the body's frame */
    double mass;
    float least_moment;
    shove_body body;
    uint32_t class_index;
    uint32_t joints[2]; /* those of which it is a, and b */
    uint32_t riders;    /* the objects that it carries: those with no body, and those that stand on it */
    uint32_t carrier;   /* whose rider it is */
    uint32_t account;   /* what its costs are charged to; 0 for the level */
    list_link as_rider, as_active;
    uint8_t mobility, motion;
    bool stopped; /* by a system */
    bool compound, part_classes;
    bool spawned; /* false only while it is being made */
} object;

typedef struct joint {
    entry entry;
    settings settings;
    uint32_t ends[2]; /* objects */
    list_link at_end[2];
    shove_pose frames[2]; /* relative to each end's body */
    double start_length, winding;
    shove_constraint constraint; /* NO_CONSTRAINT while an end has no body */
} joint;

typedef struct event_state {
    ARRAY(shove_event) list;
    ARRAY(const char *) names; /* of the joints that broke */
    keymap touches;            /* within a step: each pair's place in the list */
    keymap overlaps;           /* for each pair that has entered: its overlapping parts, and its order */
    bool recount;              /* a new back end is about to report all the overlaps again */
} event_state;

enum { MAX_WARNINGS = 256 };

struct shove_world {
    shove_world_def def;
    const shove_allocator *allocator;
    const shove_backend *backend;
    void *physics; /* the back end's own state */
    uint64_t steps;
    double seconds;    /* of simulated time */
    double spare_time; /* what `shove_advance` has left over, in steps */

    text_store texts;
    registry objects, joints;
    keymap shapes;        /* every shape of this world, with the references that its user holds */
    keymap shared_shapes; /* primitives and scaled shapes, by what they are made from */
    bool closing;

    const char **class_names; /* by number less one; null for a number that is free */
    uint32_t class_count, class_capacity;
    uint32_t classes_in_use; /* this many of the first numbers are known not to be free */
    keymap responses;

    uint32_t active_kinematic, active_dynamic; /* the objects whose mobilities have work to do in a step */
    event_state events;
    void *system_states; /* one block */
    /* A running count of the objects and joints that edits have gone through, each about a microsecond's work. */
    uint64_t visits;

    ARRAY(shove_surface) surfaces; /* these four are scratch */
    ARRAY(double) densities;
    ARRAY(shove_body_contact) contacts;
    ARRAY(shove_hit) hits;

    double mobility_seconds, event_seconds; /* spent in the last step */
    ARRAY(shove_stage_time) stages;
    shove_profile profile;

    ARRAY(const char *) warnings;
    shove_status status;
    char error[512];
};

/* What a world keeps when a snapshot is restored. It lies after the world's own struct, which is replaced. */
typedef struct lasting_state {
    memory_tracker memory;
    struct shove_snapshot *snapshots;
    uint64_t shape_serial; /* the last that was given out */
    bool stepping;
    system_row first; /* it has no system, and starts each chain */
} lasting_state;

typedef struct whole_world {
    shove_world world;
    lasting_state lasting;
    system_row rows[]; /* those of the table */
} whole_world;

static inline lasting_state *world_lasting(const shove_world *world) { return &((whole_world *)world)->lasting; }

/* A system's state in the world, in an object and in a joint. `name` is as in DECLARE_SYSTEM. */
#define SYSTEM_ROW(world, name) (&((whole_world *)(world))->rows[name##_ROW])
#define SYSTEM_STATE(world, name) (SYSTEM_ROW(world, name)->state)
#define OBJECT_STATE(world, it, name) ((void *)((char *)(it) + SYSTEM_ROW(world, name)->object_offset))
#define JOINT_STATE(world, it, name) ((void *)((char *)(it) + SYSTEM_ROW(world, name)->joint_offset))

static inline object *object_at(const shove_world *world, uint32_t slot) { return registry_at(&world->objects, slot); }
static inline joint *joint_at(const shove_world *world, uint32_t slot) { return registry_at(&world->joints, slot); }
static inline uint32_t slot_of(const object *it) { return it->entry.slot; }
static inline shove_id id_of(const shove_world *world, const object *it) {
    return registry_id(&world->objects, slot_of(it));
}
static inline shove_id id_of_joint(const shove_world *world, const joint *it) {
    return registry_id(&world->joints, it->entry.slot);
}
/* The id is of a living object. */
static inline object *object_of(const shove_world *world, shove_id id) { return object_at(world, id_slot(id)); }

static inline bool has_body(const object *it) { return it->body != SHOVE_NO_BODY; }
static inline bool is_simulated(const object *it) { return it->motion == SHOVE_MOTION_DYNAMIC && !it->stopped; }
/* Only such a body can be stopped. */
static inline bool can_move(const object *it) { return has_body(it) && it->motion != SHOVE_MOTION_STATIC; }
static inline bool is_jointed(const object *it) { return it->joints[0] || it->joints[1]; }
static inline double step_seconds(const shove_world *world) { return 1 / world->def.step_rate; }

/* What nothing names any more is freed at the end of every so many steps. That changes nothing that is simulated. */
static inline bool is_time_to_collect(const shove_world *world) { return world->steps % 1024 == 0; }

typedef const char *stored_text;
typedef const shove_shape *held_shape;

/* An attribute that is kept in the object's settings. */
#define SETTING(it, type, member) \
    (*(const type *)settings_peek(SHOVE_KIND_OBJECT, &(it)->settings, offsetof(shove_object_def, member)))

#endif
