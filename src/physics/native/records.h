/* The records that the native back end's kernels read and write. A body's frame here is centred on its centre of
 * mass. */
#ifndef SHOVE_NATIVE_RECORDS_H
#define SHOVE_NATIVE_RECORDS_H

#include "collide/patch.h"
#include "physics/backend.h"
#include "physics/native/constants.h"

/* The centre of mass is high + low, so the difference of two nearby centres is exact wherever they are. */
#define BODY_POSE_FIELDS(number, bits, vector, rotation) \
    vector high, low; \
    rotation turn; \
    vector velocity, spin;
RECORD(body_pose, BODY_POSE_FIELDS);

/* `products` are the inertia tensor's yz, xz and xy. `center` is measured from the body's origin, and `radius` from the
 * centre to the body's furthest point. Only a dynamic body has an inverse mass. */
#define BODY_MASS_FIELDS(number, bits, vector, rotation) \
    vector moments, products; \
    number inverse_mass, gravity_scale, linear_damping, angular_damping, max_speed, radius; \
    vector center, force, torque; \
    bits locked, unused[2];
RECORD(body_mass, BODY_MASS_FIELDS);

/* What a step made of a body. `shift` moves its origin, `travel` its centre, and `center` is the centre from the origin
 * in world axes. `speed` bounds the speed of any of its points. `pushed` is above 0 if overlap recovery moved it.
 * It turned through `angle`, and `held` is above 0 if it has a constraint. */
#define BODY_RESULT_FIELDS(number, bits, vector, rotation) \
    vector shift, travel, center; \
    rotation turn; \
    vector velocity, spin; \
    number speed, pushed, angle, held, unused;
RECORD(body_result, BODY_RESULT_FIELDS);

/* One part of a body. It lies within `reach` + `radius` of `middle`, and `thickness` is its core's radius. */
#define PART_GEOMETRY_FIELDS(number, bits, vector, rotation) \
    vector position; \
    rotation turn; \
    vector middle; \
    number reach; \
    vector half; \
    number radius, thickness;
RECORD(part_geometry, PART_GEOMETRY_FIELDS);

/* Two parts whose boxes overlap. When they were last collided, the smaller one's middle was at `mark_a` in body a's
 * frame and `mark_b` in b's, and b was turned by `turn` from a. The result stands until they have moved by `slack`;
 * `lever` converts an angle to a distance. A negative slack asks for a collision even in a step that is retried. */
#define PAIR_FIELDS(number, bits, vector, rotation) \
    bits proxy_a, proxy_b, manifold, state; \
    vector mark_a, mark_b; \
    rotation turn; \
    number lever, slack;
RECORD(pair, PAIR_FIELDS);

enum { MESH_MANIFOLDS = 4, SIZE_BURIED = 8 };

/* Bits of a pair's state. The lowest say which of its manifolds, which lie in a row, have points. */
enum {
    PAIR_MANIFOLDS = (1 << MESH_MANIFOLDS) - 1,
    PAIR_TOUCHED_BIT = 4, /* it has carried an impulse since its manifolds were last empty */
    PAIR_TOUCHED = 1 << PAIR_TOUCHED_BIT,
    PAIR_SENSES_BIT = 5, /* the parts pass through each other, with events */
    PAIR_SENSES = 1 << PAIR_SENSES_BIT,
    PAIR_INSIDE = 1 << 6,
    PAIR_CONVEYS = 1 << 7, /* a body has a surface velocity */
    PAIR_PARTED_BIT = 8,   /* the boxes no longer overlap, so it ends with this step */
    PAIR_PARTED = 1 << PAIR_PARTED_BIT,
    PAIR_TREE = 1 << 9,     /* one of its proxies is a TREE_BOX; to the narrow phase it senses, and has touched */
    PAIR_CRUMBLES_BIT = 10, /* it is not collided while its parts move against each other */
    PAIR_CRUMBLES = 1 << PAIR_CRUMBLES_BIT,
    PAIR_ROCKS_BIT = 11, /* a body may rock on its contact: see narrow/wide/rocking.h */
    PAIR_ROCKS = 1 << PAIR_ROCKS_BIT,
    PAIR_TOOTHED_BIT = 12, /* both bodies have many parts, which may mesh as they turn */
    PAIR_TOOTHED = 1 << PAIR_TOOTHED_BIT,
    PAIR_ROUTE_SHIFT = 13,
};

/* A contact patch, kept in the bodies' frames so that it stays good while they move a little. Point i is x[i] along
 * `tangent` and y[i] along normal x tangent from the patch's centre. That centre is `arm_a` on a, and on b it is
 * `arm_b` less `radius_b` along the normal: so a capsule's contact stays under its axis as it rolls. `drift` is b's
 * surface velocity less a's, in world axes. */
#define MANIFOLD_SHAPE_FIELDS(number, bits, vector, rotation) \
    vector normal, tangent, arm_a; /* in a's frame */ \
    vector normal_b, arm_b;        /* in b's frame */ \
    number radius_b, count, x[PATCH_POINTS], y[PATCH_POINTS], gaps[PATCH_POINTS]; \
    vector drift;
RECORD(manifold_shape, MANIFOLD_SHAPE_FIELDS);

/* What the last sub-step carried, in N and N m. `friction` is along each tangent, then about the normal. `impulse` is
 * the whole step's, in N s. */
#define MANIFOLD_FORCES_FIELDS(number, bits, vector, rotation) \
    number normal[PATCH_POINTS]; \
    vector friction; \
    number impulse;
RECORD(manifold_forces, MANIFOLD_FORCES_FIELDS);

/* How hard a constraint works. `strain` is the sum of force squared over effective mass: divided by the solver's
 * angular frequency squared, it is twice the elastic energy. `impact` is the speed, m/s, at which a new contact
 * closes. */
typedef struct link_load {
    float strain, force, impact;
    float size; /* the sort of a joint; points of a contact, and SIZE_BURIED more if it is a deep overlap */
} link_load;

/* `feels` is 0 for a body that pushes one way, else 1. The last four fields are a link_load. */
#define MANIFOLD_SURFACE_FIELDS(number, bits, vector, rotation) \
    number friction, restitution, feels_a, feels_b, strain, force, impact, size;
RECORD(manifold_surface, MANIFOLD_SURFACE_FIELDS);

typedef struct manifold {
    manifold_shape shape;
    manifold_forces forces;
    manifold_surface surface;
} manifold;

/* Each of a joint's six axes may have these rows, in slots of their own; then comes the cone. */
typedef enum row_kind { ROW_MOTOR, ROW_SPRING, ROW_LOW, ROW_HIGH, ROWS_PER_AXIS } row_kind;
enum { CONE_SLOT = 6 * ROWS_PER_AXIS, JOINT_MOST_ROWS };

/* Bits of a joint's traits. The lowest say which slots have rows. A point joint's anchors must coincide, and it has no
 * linear rows. A wound one counts the turns of its twist, since a limit or its spring lies beyond half a turn. */
enum {
    JOINT_SLOTS = (1 << JOINT_MOST_ROWS) - 1,
    JOINT_POINT_BIT = JOINT_MOST_ROWS,
    JOINT_RADIAL_BIT,
    JOINT_WHEEL_BIT,
    JOINT_WOUND_BIT
};

/* Each anchor is in its body's frame. */
#define JOINT_ANCHORS_FIELDS(number, bits, vector, rotation) \
    vector anchor_a, anchor_b; \
    bits traits, unused;
RECORD(joint_anchors, JOINT_ANCHORS_FIELDS);

/* In world axes, on b. `point_force` is the last sub-step's force; `force` and `torque` are means over the step.
 * `strain` and `load` are a link_load's `strain` and `force`. Each `tension` is the force times that body's lever.
 * `stretch` is for the point constraint's spring: its length times its angular frequency squared. */
#define JOINT_FORCES_FIELDS(number, bits, vector, rotation) \
    vector point_force, force, torque; \
    number strain, load, tension_a, tension_b, stretch, unused[2];
RECORD(joint_forces, JOINT_FORCES_FIELDS);

typedef struct joint_core {
    _Alignas(CACHE_LINE) joint_anchors anchors;
    joint_forces forces;
} joint_core;

/* A constraint's place in the solver. A `store` is the slot, or negative if the body's velocity is not ours to
 * change. */
#define SCHEDULE_ENTRY_FIELDS(number, bits, vector, rotation) \
    bits slot_a, slot_b, store_a, store_b, body_a, body_b, item, bin;
RECORD(schedule_entry, SCHEDULE_ENTRY_FIELDS);

static inline bool vec3_is_zero(vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) == 0; }

static inline dvec3 pose_center(const body_pose *pose) {
    return dvec3_add(dvec3_from(pose->high), dvec3_from(pose->low));
}

/* GCC 12's vectoriser takes a narrowing and a widening to cancel out, so the rounded value goes through memory. */
static inline float split_coordinate(double value, float *low) {
    volatile float high = (float)value;
    *low = (float)(value - high);
    return high;
}

static inline void pose_set_center(body_pose *pose, dvec3 center) {
    pose->high = (vec3){split_coordinate(center.x, &pose->low.x), split_coordinate(center.y, &pose->low.y),
                        split_coordinate(center.z, &pose->low.z)};
}

static inline float stored_force(double force) {
    return fabs(force) > LEAST_FORCE ? (float)between(force, -MOST_FORCE, MOST_FORCE) : 0;
}

static inline vec3 stored_forces(dvec3 force) {
    return (vec3){stored_force(force.x), stored_force(force.y), stored_force(force.z)};
}

#endif
