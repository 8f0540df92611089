/* All that a world holds. Records refer to each other by slot, where 0 means none. */
#ifndef SHOVE_WORLD_STATE_H
#define SHOVE_WORLD_STATE_H

#include "base/math/dvec.h"
#include "world/extensions.h"
#include "world/fields/settings.h"
#include "world/fields/values.h"
#include "world/store/registry.h"

#define NO_CONSTRAINT UINT32_MAX
#define DQUAT_IDENTITY ((dquat){0, 0, 0, 1})
#define POSE_IDENTITY ((shove_pose){{0, 0, 0}, {0, 0, 0, 1}})
#define DVEC3_ZERO ((dvec3){0, 0, 0})
#define DVEC3_UP ((dvec3){0, 1, 0})

/* The back end has a body's pose and velocities. The settings have the rest of the pose: the rotation of an upright
 * object's looks, the whole pose of scenery, and an attached object's pose relative to its carrier. */
typedef struct object {
    entry entry;
    settings settings;
    const shove_shape *collider; /* null without a body */
    void *driver;                /* the state that its mobility keeps, if any */
    dvec3 center;                /* of mass, in the body's frame */
    double mass;
    double tank_time; /* when its tank was as full as its `energy` setting says */
    float least_moment;
    shove_body body;
    uint32_t class_index;
    uint32_t joints[2]; /* those of which it is a, and b */
    uint32_t riders;    /* objects attached to it, and characters whose legs push on it */
    uint32_t carrier;   /* whose rider it is */
    uint32_t room;      /* while rooms are tracked and it can move */
    uint32_t group_next, group_mark;
    uint32_t account; /* of its owner; 0 for the level */
    list_link as_rider, in_room, on_duty, as_watched, as_forced;
    uint8_t mobility, motion;
    uint8_t former_mobility; /* before it was attached */
    bool room_stopped;
    bool stopped; /* by its room, or for its owner */
    bool compound, part_classes;
    bool has_tank; /* false only while it is being spawned */
} object;

typedef struct joint {
    entry entry;
    settings settings;
    uint32_t ends[2]; /* objects */
    list_link at_end[2], as_motor;
    shove_pose frames[2]; /* relative to each end's body */
    double start_length, winding;
    uint64_t motor_force;        /* that its payer's account counts for it */
    shove_constraint constraint; /* NO_CONSTRAINT while an end has no body */
} joint;

typedef struct path {
    entry entry;
    shove_path_def def; /* its keys are ours, and if one has a rotation then all have */
    bool turns;
    uint32_t followers;
} path;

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
    ARRAY(room_node) tree;
    index_array by_age; /* the rooms in the order of their making; a leaf's `room` indexes this */
    index_array running, wanted;
    bool tree_stale;
    bool tree_ahead; /* it is stale, but has been rebuilt for a reader */
    bool tracking;   /* objects know their rooms, and some may be stopped */
    uint64_t mark;   /* of the last search for the rooms that should run */
} room_state;

/* A path or scripted object that is squeezing another. */
typedef struct crush {
    shove_id mover, victim;
    shove_constraint passage; /* lets the mover through, or NO_CONSTRAINT */
    uint64_t seen;            /* the last step in which they were found squeezing */
} crush;

enum { METER_COUNT = SHOVE_METER_SOLID_WORK + 1 };

/* One owner. Only `def` is state; the rest follows from it and from what the owner has. */
typedef struct owner_account {
    shove_owner_def def;  /* its name is a stored text */
    shove_budgets limits; /* in effect */
    uint32_t objects, joints;
    uint64_t complexity, source_bytes;
    uint64_t motor_force; /* each motor's is rounded up, so that the sum does not depend on their order */
    size_t script_memory;
    double charged[METER_COUNT], last_charged[METER_COUNT];
    uint64_t bill; /* scratch: what its machines cost in this step */
    double share;  /* scratch: the fraction of that which is covered */
    bool busy;     /* it is listed in `busy` */
    bool rota_changed;
    bool unused;          /* the last sweep found it so, and nothing has touched it since */
    uint32_t next_closed; /* while it is closed, and has no name */
} owner_account;

typedef struct owner_state {
    ARRAY(owner_account)
    accounts;           /* numbered from 1. An account outlasts its objects, or removing them would refill it */
    index_array by_age; /* those that are open */
    uint32_t first_closed;
    index_array busy;  /* the accounts that a step has to visit; it has room for all */
    uint32_t forced;   /* objects whose force or torque an owner pays for */
    uint32_t motors;   /* joints whose running motors an owner pays for */
    uint32_t borrowed; /* how many of the level's objects have a payer */
    shove_costs costs;
} owner_state;

typedef struct event_state {
    ARRAY(shove_event) list;
    ARRAY(const char *) names; /* of the joints that broke */
    keymap touches;            /* within a step: each pair's place in the list */
    keymap overlaps;           /* for each pair that has entered: its overlapping parts, and its order */
    bool recount;              /* a new back end is about to report all the overlaps again */
} event_state;

enum { WORLD_STAGES = 3, MAX_WARNINGS = 256 };

struct shove_world {
    shove_world_def def;
    const shove_allocator *allocator;
    const shove_backend *backend;
    void *physics; /* the back end's own state */
    uint64_t steps;
    double seconds;    /* of simulated time */
    double spare_time; /* what `shove_advance` has left over, in steps */

    text_store texts;
    registry objects, joints, paths, rooms;
    keymap shapes;        /* every shape of this world, with the references that its user holds */
    keymap shared_shapes; /* primitives and scaled shapes, by what they are made from */
    bool closing;

    const char **class_names; /* by number less one; null for a number that is free */
    uint32_t class_count, class_capacity;
    uint32_t classes_in_use; /* this many of the first numbers are known not to be free */
    keymap responses;

    uint32_t movers, walkers; /* path and scripted objects, and characters, that are neither frozen nor stopped */
    uint32_t watched;
    uint32_t immovable_count; /* bodies that forces do not move, along one axis at least */
    uint32_t group_mark;
    room_state room_state;
    ARRAY(crush) crushes;
    keymap crush_index;
    event_state events;

    owner_state owners;
    shove_push_result last_push;

    extension extensions[EXTENSION_COUNT];

    ARRAY(shove_surface) surfaces; /* these four are scratch */
    ARRAY(double) densities;
    ARRAY(shove_body_contact) contacts;
    ARRAY(shove_hit) hits;

    double stage_seconds[WORLD_STAGES];
    ARRAY(shove_stage_time) stages;
    shove_profile profile;

    ARRAY(const char *) warnings;
    shove_status status;
    char error[512];
};

static inline object *object_at(const shove_world *world, uint32_t slot) {
    return (object *)world->objects.records + slot;
}
static inline uint32_t slot_of(const shove_world *world, const object *it) {
    return (uint32_t)(it - (const object *)world->objects.records);
}
static inline shove_id id_of(const shove_world *world, const object *it) {
    return registry_id(&world->objects, slot_of(world, it));
}
static inline joint *joint_at(const shove_world *world, uint32_t slot) { return (joint *)world->joints.records + slot; }
static inline room *room_at(const shove_world *world, uint32_t slot) { return (room *)world->rooms.records + slot; }

static inline bool has_body(const object *it) { return it->body != SHOVE_NO_BODY; }
static inline bool is_pushable(const object *it) { return it->motion == SHOVE_MOTION_DYNAMIC && !it->stopped; }
/* A character, on foot or seated. */
static inline bool is_person(const object *it) {
    return it->mobility == SHOVE_CHARACTER ||
           (it->mobility == SHOVE_ATTACHED && it->former_mobility == SHOVE_CHARACTER);
}
static inline bool is_jointed(const object *it) { return it->joints[0] || it->joints[1]; }
static inline double step_seconds(const shove_world *world) { return 1 / world->def.step_rate; }

typedef const char *stored_text;
typedef const shove_shape *held_shape;

/* An attribute that is kept in the object's settings. */
#define SETTING(it, type, member) \
    (*(const type *)settings_peek(SHOVE_KIND_OBJECT, &(it)->settings, offsetof(shove_object_def, member)))

#endif
