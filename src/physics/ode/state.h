/* The ODE back end's records.
 *
 * These records hold the state between steps. ODE has a body only for what is awake, and its joints are made anew for
 * each step. So a sleeping body costs nothing, and a failure inside ODE cannot damage the state. */
#ifndef SHOVE_ODE_STATE_H
#define SHOVE_ODE_STATE_H

#include "base/math/affine.h"
#include "collide/broad/broad.h"
#include "collide/kernels.h"
#include "geometry/shape.h"
#include "physics/backend.h"
#include "physics/ode/links.h"

#include <ode/ode.h>

#ifndef dDOUBLE
#error "The ODE back end needs ODE in double precision. Configure with -DSHOVE_ODE=OFF to leave it out."
#endif

#define ERROR_REDUCTION 0.2  /* the share of an overlap or a joint's gap that a step removes: ODE's default */
#define SURFACE_LAYER 0.001  /* m of overlap that thick parts' contacts keep, so that they do not come and go */
#define THIN_CORE 0.026f     /* m: a part with a smaller core falls over a tenth of it in a step from rest */
#define FLAT_SHARE 0.1f      /* of half its diagonal: the core of a flat part */
#define CONTACT_MARGIN 0.01f /* m at which some parts begin to have contacts */
#define MESH_THICKNESS 0.004 /* m: a mesh may have walls far thinner than its mean */
#define NO_VECTOR ((dvec3){0, 0, 0})

/* The path along which a body is leaving another. */
typedef struct ode_escape {
    uint64_t step;   /* the last in which it had one */
    shove_body from; /* SHOVE_NO_BODY for all that is static */
    dvec3 direction;
    bool on_sheet; /* it ends by leaving a triangle, whose plane holds `exit` */
    dvec3 exit;
    bool pushed; /* along it, in place of its contacts */
} ode_escape;

/* What each contact reads comes first. */
typedef struct ode_body {
    shove_body_state state;
    dvec3 center;   /* of mass, in the world */
    dBodyID handle; /* ODE's body, from the first step that it is awake for */
    edge_list joints;
    uint32_t island; /* its parent in this step's union-find forest */
    bool awake, stopped;
    bool constrained;               /* by a contact or a joint, in this step */
    bool pressed;                   /* deep into something that does not yield, in this step */
    bool lifted;                    /* by a sweep, so that its path must be swept again */
    bool carried;                   /* along by something that moves, likewise */
    bool passing;                   /* near a sensor, in this step */
    bool redefined, placed, pushed; /* what ODE's body has not been told: its mass, pose, velocity */
    uint32_t clamped;               /* for how many steps in a row a sweep has changed its motion */
    uint64_t clamped_in;            /* the last of them */
    uint32_t sunk;                  /* its deepest touch in this step, if that is past SUNK_SHARE */
    uint32_t place_in_awake;
    uint32_t first_part; /* for a free slot, the next free one */
    shove_body_def def;  /* without its surfaces */

    shove_pose previous; /* valid if `moved_in` is the last step */
    uint64_t moved_in;
    dvec3 travel;             /* of its centre of mass, in the last step */
    dvec3 turn, gain;         /* in that step: the axis times the angle, and the change of velocity */
    dvec3 force, torque;      /* for the next step only */
    double idle, island_idle; /* s near `idle_pose`; for an island's root, the least among its bodies */
    shove_pose idle_pose;
    ode_escape escape;
    uint64_t search_work; /* work for its sweeps and escapes that has yet to be charged */
    double reach;         /* m from its centre of mass to its farthest point, at most */
    double thinnest;      /* m: the least core among its parts */
} ode_body;

typedef struct ode_part {
    const shape_part *shape;
    shove_surface surface;
    shove_pose frame; /* in the world */
    aabb box;         /* during the sweeps, a fast part's holds its whole path */
    aabb first_box;   /* where the step began */
    shove_body body;
    uint32_t index; /* within the body's shape */
    uint32_t next;  /* of the same body, or the next free one; 0 ends both */
    uint32_t entry; /* in its tree */
    edge_list touches;
    dGeomID geom; /* made when a step first needs it */
    bool geom_placed, in_space;
    bool among_static; /* it is near more than one static part, in this step */
} ode_part;

/* Two parts that overlap, or did a moment ago. Parts that block each other have one for each distinct normal. */
typedef struct ode_touch {
    uint32_t parts[2]; /* the lower id first; for a free slot, [0] is the next free one */
    uint32_t patch;
    shove_pair_response response; /* SHOVE_PAIR_NOTIFY for sensors too */
    uint64_t seen_in, checked_in; /* steps */
    uint32_t missed;              /* steps in a row */
    bool fresh;                   /* it has had no event yet */
    uint32_t first_contact;       /* in the step that it was seen in; the rest follow */
    dvec3 point, normal;          /* the normal points from the first part to the second */
    double separation, impulse;
} ode_touch;

typedef struct ode_contact {
    dvec3 point, normal; /* as in its touch */
    double depth;        /* negative across a gap */
    uint32_t touch;
    double sense; /* turns the force on the first body of ODE's joint into the force on the second part */
} ode_contact;

/* What follows from a joint's definition. */
typedef struct joint_needs {
    uint32_t most_joints;  /* of ODE's, in one step */
    bool anchors_coincide; /* the two anchors stay together */
    bool angular;          /* it has a rule for an angle */
    bool drives;           /* it has a running motor */
} joint_needs;

typedef struct ode_joint {
    dvec3 force, torque;
    joint_needs needs;
    bool broken;
    uint32_t next_free;
    shove_constraint_def def;
} ode_joint;

/* A joint in this step, as ODE's joints with consecutive feedback records. */
typedef struct joint_run {
    shove_constraint joint;
    uint32_t first, count;
    bool on_b;   /* the feedback is for b, and not a */
    dvec3 lever; /* from that body's centre of mass to b's anchor */
    double winding;
} joint_run;

enum { TREE_RESTING, TREE_AWAKE, TREE_COUNT };
enum { STAGE_PAIRS, STAGE_CONTACTS, STAGE_CONSTRAINTS, STAGE_SOLVE, STAGE_FINISH, STAGE_COUNT };

typedef struct ode_backend {
    shove_backend_def def;
    const shove_allocator *allocator;
    const collide_kernels *kernels;

    dWorldID world;
    dThreadingImplementationID threading;
    dSpaceID space; /* the awake parts */
    dJointGroupID step_joints;
    unsigned long seed;  /* of the order in which ODE's solver takes its rows */
    int depth;           /* of ode_enter calls */
    bool failed;         /* ODE stopped half-way through a call: its objects cannot be used, or freed */
    const char *warning; /* a warning that waits for the end of the step */

    ARRAY(ode_body) bodies;
    ARRAY(ode_part) parts;
    ARRAY(ode_touch) touches;
    ARRAY(ode_joint) joints;
    link_array touch_links, joint_links;
    uint32_t free_body, free_part, free_touch, free_joint;
    index_array awake;
    uint32_t passing_count; /* touches that still owe a leave event */
    uint32_t free_part_count;
    uint32_t heightfields;        /* parts */
    uint64_t ground_placed_after; /* the last step after which one was placed */

    tree trees[TREE_COUNT];
    bool awake_tree_stale;
    ARRAY(tree_item) sorting;
    index_array nearby; /* with room for every part */

    uint64_t step;
    double seconds;
    dvec3 gravity;
    bool out_of_memory;
    ARRAY(proxy_pair) pairs;
    uint32_t next_pair, pairs_before_body;
    bool pair_asserted; /* ODE asserted on the next pair */
    ARRAY(ode_contact) contacts;
    ARRAY(joint_run) runs;
    ARRAY(dJointFeedback) feedback; /* the contacts', then the joints' */
    index_array triangles;
    contact_points points;

    ARRAY(shove_body_event) events; /* the last step's, then those for the next */
    uint32_t reported_events;
    ARRAY(uint64_t) moved;
    ARRAY(uint64_t) work; /* by account */
    uint32_t islands;
    shove_stage_time stages[STAGE_COUNT];
} ode_backend;

static inline dvec3 from_ode(const dReal *v) { return (dvec3){v[0], v[1], v[2]}; }

static inline void to_ode(dReal *out, dvec3 v) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

/* `part` as seen from `frame`. */
static inline transform seen_from(shove_pose frame, shove_pose part) {
    return transform_from(pose_relative(frame, part), NO_VECTOR);
}

static inline ode_body *body_of(const ode_backend *self, const ode_part *part) {
    return &self->bodies.items[part->body];
}

static inline bool is_heightfield(const shape_part *shape) { return shape->mesh && shape->mesh->solid_below; }

static inline bool is_thin(const shape_part *shape) { return shape->core_radius < THIN_CORE; }

/* How deep a part can be in a surface and still show which side it came from. A mesh's core is its mean thickness. */
static inline double thickness_of(const shape_part *shape) {
    return shape->mesh ? lesser(shape->core_radius / 2, MESH_THICKNESS) : shape->core_radius;
}

/* The gap across which a part has contacts. With none, a flat hull or disc would rock from rim to rim. */
static inline float margin_of(const shape_part *shape) {
    bool flat = shape->kind > PART_BOX && shape->core_radius < FLAT_SHARE * vec3_length(aabb_half(shape->bounds));
    return shape->mesh || flat || is_thin(shape) ? CONTACT_MARGIN : 0;
}

/* Null for the world. */
static inline ode_body *body_at_end(const ode_backend *self, shove_body id) {
    return id == SHOVE_NO_BODY ? NULL : &self->bodies.items[id];
}

/* Whether forces move it in this step. */
static inline bool is_free(const ode_body *body) { return body->awake && body->def.motion == SHOVE_MOTION_DYNAMIC; }

static inline bool is_sleeper(const ode_body *body) {
    return !body->awake && !body->stopped && body->def.motion != SHOVE_MOTION_STATIC;
}

static inline bool is_moving(const ode_body *body) {
    return body->awake && !(is_zero(body->state.velocity) && is_zero(body->state.angular_velocity));
}

static inline dvec3 point_velocity(const ode_body *body, dvec3 point) {
    dvec3 turning = dvec3_cross(body->state.angular_velocity, dvec3_sub(point, body->center));
    return body->awake ? dvec3_add(body->state.velocity, turning) : NO_VECTOR;
}

#define FOR_EACH_PART(id, self, body) for (uint32_t id = (body)->first_part; (id); (id) = (self)->parts.items[id].next)

#endif
