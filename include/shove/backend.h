/* The interface between a world and its physics system.
 *
 * A back end owns poses, velocities, force accumulation, integration, collision and queries. The world checks every
 * value before it arrives here: numbers are finite and in range, rotations have unit length, and handles are live.
 * Calls on one back end come from one thread at a time. Units are those of types.h. */
#ifndef SHOVE_BACKEND_H
#define SHOVE_BACKEND_H

#include "shove/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t shove_body;       /* the back end's handle for a body */
typedef uint32_t shove_constraint; /* the back end's handle for a joint */
#define SHOVE_NO_BODY UINT32_MAX   /* at a joint's end: the world itself */

typedef enum shove_motion {
    SHOVE_MOTION_STATIC,    /* never moves by itself */
    SHOVE_MOTION_KINEMATIC, /* moves at its velocity, whatever is in the way */
    SHOVE_MOTION_DYNAMIC,   /* moves by forces and contacts */
} shove_motion;

/* What one part of a body's shape is made of. */
typedef struct shove_surface {
    double friction, restitution;
    shove_combine friction_combine, restitution_combine;
    uint32_t class_index; /* passed to `respond` and to query filters */
    bool sensor;          /* never blocks; reports parts that are not sensors, unless both bodies are static */
} shove_surface;

/* Everything about a body that simulation does not change. */
typedef struct shove_body_def {
    uint64_t tag;                  /* the world's name for the body, returned in events and hits */
    const shove_shape *shape;      /* already scaled; the world keeps it alive while a body has it */
    const shove_surface *surfaces; /* one for each part of the shape; copied */
    shove_motion motion;
    double mass;
    shove_vec3 center_of_mass;              /* in the body's frame */
    double inertia[3][3];                   /* about the centre of mass, in the body's frame; positive definite */
    uint32_t locked;                        /* SHOVE_LOCK_ bits */
    double linear_damping, angular_damping; /* 1/s: speed decays as exp(-damping t) */
    double gravity_scale;
    double max_speed;            /* 0: none beyond the back end's own */
    shove_vec3 surface_velocity; /* in the body's frame: friction drags others as if the surface moved so */
    shove_vec3 force, torque;    /* in world axes, at the centre of mass, on every step */
    bool never_sleeps;
    uint32_t account; /* a small number, to which its work is charged; 0: its work is not counted */
} shove_body_def;

typedef struct shove_body_state {
    shove_pose pose;                       /* of the body's origin */
    shove_vec3 velocity, angular_velocity; /* of the centre of mass, in world axes */
} shove_body_state;

/* One of a joint's six coordinates. All zero leaves it free. */
typedef struct shove_axis_def {
    bool limited; /* kept between low and high; equal values lock it */
    double low, high;
    double motor_speed, motor_force;   /* a motor with a force (N or N m) above 0 drives towards the speed */
    double stiffness, damping, target; /* a spring: N/m and N s/m, or N m/rad and N m s/rad */
    double spring_force;               /* the most that the spring gives; 0: no limit */
    double spring_speed;               /* the speed that the spring's damping pulls towards */
} shove_axis_def;

/* What a joint's three angular coordinates mean. */
typedef enum shove_angles {
    /* [0] is b's twist about its X axis. [1] and [2] are the Y and Z parts of the swing that takes a's X axis to b's.
     */
    SHOVE_ANGLES_TWIST_SWING,
    /* [0] is b's spin about its X axis, the axle. [1] is steering about a's Y axis. [2] is the axle's tilt out of a's
     * XZ plane. */
    SHOVE_ANGLES_WHEEL,
} shove_angles;

/* Every kind of joint is two frames and the rules for frame b as seen from frame a. A hinge turns about X. */
typedef struct shove_constraint_def {
    uint64_t tag;
    shove_body a, b;             /* different, and either may be SHOVE_NO_BODY */
    shove_pose frame_a, frame_b; /* relative to each body's origin, or to the world */
    shove_axis_def linear[3];    /* b's origin along a's axes */
    shove_axis_def angular[3];   /* each from -pi to pi, unless it is wound */
    shove_angles angles;
    bool radial; /* linear[0] is the distance between the origins, and linear[1] and linear[2] are free */
    bool coned;  /* the X axes stay within `cone` of each other */
    double cone;
    bool collide;                     /* whether a and b still collide */
    double break_force, break_torque; /* 0: never breaks */
    /* A joint is wound if a limit or the spring's target of angular[0] is beyond pi. That angle then goes on past a
     * half turn, and is the one within a half turn of `winding`. */
    double winding;
    bool weld; /* all six are locked at 0 for good, so a and b may be simulated as one body */
} shove_constraint_def;

typedef enum shove_pair_response {
    SHOVE_PAIR_COLLIDE,
    SHOVE_PAIR_NOTIFY, /* pass through, with enter and leave events */
    SHOVE_PAIR_IGNORE,
    SHOVE_PAIR_A_MOVES_B, /* and a feels nothing */
    SHOVE_PAIR_B_MOVES_A,
} shove_pair_response;

typedef enum shove_body_event_kind {
    SHOVE_BODY_TOUCH, /* two parts began to touch */
    SHOVE_BODY_ENTER, /* two parts that pass through each other began to overlap */
    SHOVE_BODY_LEAVE, /* follows each enter, also when a body is removed or redefined */
    SHOVE_BODY_BREAK, /* the joint with tag `a` broke: it holds nothing from now on, and the world removes it */
    SHOVE_BODY_WIND,  /* the wound joint with tag `a` is over 1 rad from its `winding`, which is now this event's */
} shove_body_event_kind;

/* Events are between parts; the world merges those of one pair of objects. A body that is redefined while it overlaps
 * may leave and enter in one step. A body that crosses a sensor within a step enters in that step and leaves in the
 * next. */
typedef struct shove_body_event {
    shove_body_event_kind kind;
    uint64_t a, b; /* tags; where one part is a sensor, it is a's */
    uint32_t part_a, part_b;
    shove_vec3 point, normal; /* touch only; the normal points from a to b */
    double impulse;           /* touch only: N s along the normal, over the whole step */
    double winding;           /* wind only: rad */
} shove_body_event;

/* A patch where two bodies touched, or all but touched, in the last step. */
typedef struct shove_body_contact {
    uint64_t other; /* tag */
    uint32_t part, other_part;
    shove_vec3 point, normal; /* the normal points from the other body to this one */
    double separation;        /* m; negative when they overlap */
    double impulse;           /* N s along the normal, over the whole step */
} shove_body_contact;

typedef struct shove_body_hit {
    uint64_t tag;
    uint32_t part;
    double distance;          /* casts: how far it travelled, 0 if it began inside. Overlaps: the depth */
    shove_vec3 point, normal; /* on the body that was hit, and pointing out of it */
} shove_body_hit;

/* Which parts a query sees. A null `accept` sees every part that is not a sensor. */
typedef struct shove_body_filter {
    bool (*accept)(void *context, uint64_t tag, const shove_surface *surface);
    void *context;
} shove_body_filter;

typedef struct shove_backend_def {
    shove_allocator allocator;
    shove_job_system jobs;
    int threads; /* 0: one for each core */
    shove_simd simd;
    bool sleep;
    /* The interaction table. It may be called from any thread during a step. Null: everything collides. */
    shove_pair_response (*respond)(void *context, uint32_t class_a, uint32_t class_b);
    /* Names something that the back end can only approximate or must leave out. May be null. */
    void (*warn)(void *context, const char *message);
    void *context;
} shove_backend_def;

typedef struct shove_stage_time {
    const char *name;
    double seconds;
} shove_stage_time;

/* A group of touching or jointed bodies that got more than the usual work. */
typedef struct shove_island_effort {
    uint64_t tag; /* of one of its bodies */
    uint32_t bodies, constraints, substeps;
    uint32_t direct; /* how many of its constraints were solved directly */
} shove_island_effort;

/* About the last step. The arrays belong to the back end and last until its next step. */
typedef struct shove_backend_report {
    int threads;
    shove_simd simd;
    uint32_t awake_bodies, contacts, islands;
    const shove_stage_time *stages;
    size_t stage_count;
    const shove_island_effort *efforts;
    size_t effort_count;
    const shove_body_event *events; /* in a repeatable order */
    size_t event_count;
    const uint64_t *moved; /* tags of the bodies that the step simulated */
    size_t moved_count;
    /* By account: the step's work, counted so that it repeats, in units of about 10 ns of one core. Two bodies that
     * both run share the cost of what is between them. Accounts from `work_count` on did none. */
    const uint64_t *work;
    size_t work_count;
    double shared_seconds; /* spent in loops that several threads share */
} shove_backend_report;

/* Bytes on their way into a save, or out of one. */
typedef struct shove_archive shove_archive;
/* Whether the bytes come out of a save. An archive lasts for one call of `transfer_caches`. */
bool shove_archive_is_reading(const shove_archive *archive);
/* Writes the bytes, or fills them in. False, and zeroes when reading, once anything has gone wrong. */
bool shove_archive_bytes(shove_archive *archive, void *bytes, size_t size);

/* Where the world keeps the handle of each body and constraint, in an order that a save keeps. */
typedef struct shove_handles {
    shove_body *const *bodies;
    size_t body_count;
    shove_constraint *const *constraints;
    size_t constraint_count;
} shove_handles;

/* Whatever changes a body or a joint wakes it, and all that touches it or is jointed to it. */
typedef struct shove_backend {
    const char *name;

    shove_status (*create)(const shove_backend_def *def, void **self);
    void (*destroy)(void *self);
    void (*set_sleep)(void *self, bool allowed);
    shove_status (*step)(void *self, double seconds, shove_vec3 gravity);
    void (*report)(const void *self, shove_backend_report *report);
    /* Folds everything that the simulation changes into `seed`. */
    uint64_t (*hash)(const void *self, uint64_t seed);

    shove_status (*add_body)(void *self, const shove_body_def *def, const shove_body_state *state, shove_body *body);
    /* Keeps the origin's pose and the velocities. Cheap while the shape, surfaces, motion and centre of mass stay. */
    shove_status (*redefine_body)(void *self, shove_body body, const shove_body_def *def);
    void (*remove_body)(void *self, shove_body body); /* its joints are removed first */
    void (*get_state)(const void *self, shove_body body, shove_body_state *state);
    /* The pose before the last step; the present pose if the body did not move in it, or was placed since. */
    shove_pose (*previous_pose)(const void *self, shove_body body);
    void (*set_pose)(void *self, shove_body body, const shove_pose *pose);
    void (*set_velocity)(void *self, shove_body body, shove_vec3 velocity, shove_vec3 angular_velocity);
    /* Both in world axes, at the centre of mass. A force lasts for the next step; an impulse acts at once. */
    void (*add_force)(void *self, shove_body body, shove_vec3 force, shove_vec3 torque);
    void (*add_impulse)(void *self, shove_body body, shove_vec3 impulse, shove_vec3 angular_impulse);
    bool (*is_asleep)(const void *self, shove_body body);
    void (*wake)(void *self, shove_body body);
    /* A stopped body keeps its exact state, costs nothing, and is immovable to the bodies that still run. */
    void (*set_stopped)(void *self, shove_body body, bool stopped);
    /* `respond` may now answer differently for this body's classes. */
    shove_status (*refilter)(void *self, shove_body body);
    /* Writes up to `capacity` contacts and returns how many there are. The first call after a step may index all the
     * awake contacts; later calls cost only what they return. */
    size_t (*contacts)(void *self, shove_body body, shove_body_contact *contacts, size_t capacity);

    shove_status (*add_constraint)(void *self, const shove_constraint_def *def, shove_constraint *constraint);
    /* The bodies, `collide` and `weld` stay the same. Cheap enough for every step. */
    void (*redefine_constraint)(void *self, shove_constraint constraint, const shove_constraint_def *def);
    void (*remove_constraint)(void *self, shove_constraint constraint);
    /* What the joint applied to b, in world axes and about frame b's origin, as a mean over the last step. */
    void (*constraint_load)(const void *self, shove_constraint constraint, shove_vec3 *force, shove_vec3 *torque);

    /* Casts find the nearest hit within `reach` along a unit direction. A shape cast passes over a part that it starts
     * in contact with and moves away from. */
    bool (*cast_ray)(void *self, shove_vec3 from, shove_vec3 direction, double reach, shove_body_filter filter,
                     shove_body_hit *hit);
    bool (*cast_shape)(void *self, const shove_shape *shape, const shove_pose *from, shove_vec3 direction, double reach,
                       shove_body_filter filter, shove_body_hit *hit);
    /* Calls `found` for each part that the shape overlaps, until it returns false. */
    void (*overlap)(void *self, const shove_shape *shape, const shove_pose *pose, shove_body_filter filter,
                    bool (*found)(void *context, const shove_body_hit *hit), void *context);
    /* May be null. Does now what the next step would do for newly added bodies, so that it does not stall. */
    shove_status (*prepare)(void *self);

    /* May both be null; a snapshot then holds only poses and velocities. `save` copies the whole state if it fits in
     * `capacity`, and returns its size. `restore` takes such a copy back, from any instance in this world; the shapes
     * are where they were. It changes nothing if it fails. */
    size_t (*save)(void *self, void *buffer, size_t capacity);
    shove_status (*restore)(void *self, const void *buffer);
    /* May be null; a save then continues only approximately. Writes or reads what a world that is built again from its
     * description lacks. Reading may change the handles; it must check all that it reads, and change nothing if it
     * fails. */
    shove_status (*transfer_caches)(void *self, shove_archive *archive, const shove_handles *handles);
} shove_backend;

/* Shove's own physics system. Never null. */
const shove_backend *shove_native_backend(void);

#ifdef __cplusplus
}
#endif

#endif
