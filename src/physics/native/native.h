/* The native back end's state. */
#ifndef SHOVE_NATIVE_NATIVE_H
#define SHOVE_NATIVE_NATIVE_H

#include "base/ledger.h"
#include "collide/kernels.h"
#include "physics/backend.h"
#include "physics/native/assembly/state.h"
#include "physics/native/constants.h"
#include "physics/native/overlap/state.h"
#include "physics/native/plan_state.h"
#include "physics/native/records.h"

#include <stdatomic.h>

/* Body 0 is a static one without parts, and 0 ends every list of bodies, proxies or edges. */
typedef struct body {
    _Alignas(CACHE_LINE) uint64_t tag;
    dvec3 origin;
    dvec3 previous_origin;
    quat previous_turn;
    uint64_t moved_in_step; /* the previous pose counts only if this is the last step */
    shove_motion motion;
    uint32_t first_proxy;               /* heads two lists of parts: by `next` and by `sibling` */
    uint32_t first_parked, first_joint; /* edges */
    uint32_t joint_count;
    uint32_t driven_index;
    uint32_t account;
    uint32_t first_contact; /* an edge of the contact index */
    uint8_t role;
    bool live, asleep, stopped, never_sleeps;
    bool disturbed, forced; /* whether it is in those lists */
    /* A step seldom reads the rest. */
    const shove_shape *shape;
    vec3 steady_force, steady_torque, surface_velocity;
    vec3 kept_velocity, kept_spin; /* while it is stopped, or a member */
    uint32_t assembly;
} body;

/* What a body is to the solver. A running dynamic body's node is NODE_FIRST_AWAKE plus its place in the awake list. */
enum { NODE_FIXED, NODE_ASLEEP, NODE_DRIVEN, NODE_FIRST_AWAKE };

/* What planning a step needs of each awake body. Any thread may write it, so it has a cache line of its own. */
typedef struct body_effort {
    _Alignas(CACHE_LINE) float mass;
    float radius;     /* m */
    float thinness;   /* 1/m: over half of its shape's least extent; 0 for a composite */
    float load;       /* N: its weight and the force on it */
    float pace;       /* m/s: of its fastest point */
    float jolt;       /* m/s: how much that was changed from outside since the last step */
    float still_time; /* s */
    bool many_parts;
} body_effort;

/* A part's proxy names the body that the solver moves, which is its composite if it has one. */
typedef struct body_part {
    const shape_part *shape;
    uint64_t tag;
    shove_surface surface;
    uint32_t index;   /* within its owner's shape, or TREE_BOX */
    uint32_t next;    /* of that body's proxies that are in the broad phase */
    uint32_t owner;   /* the body whose shape it is of */
    uint32_t sibling; /* of its owner's parts */
} body_part;

/* A moving body of many parts has a tree of them, and its first proxy is a box round them all. */
#define TREE_BOX UINT32_MAX

/* By proxy, up to the highest that has been in a tree. Boxes are in the body's frame. A tree of n parts has n - 1
 * forks, each of which lodges with one of the parts. A branch is a proxy times 2, plus 1 for the fork that it lodges.
 */
typedef struct tree_node {
    aabb boxes[2];        /* the part's, and the fork's */
    uint32_t branches[2]; /* the fork's; a TREE_BOX has the root as its first */
    float thinnest;       /* of a TREE_BOX: the least thickness of any part */
    bool wanted;          /* something has come near the part lately */
} tree_node;

/* Joints and parked pairs hang in a list on each of their two bodies. An edge is an item's index times 2, plus the end.
 */
typedef struct edge {
    uint32_t body, previous, next;
} edge;

typedef ARRAY(edge) edge_array;

typedef struct joint_axis {
    float low, high, motor_speed, motor_force, stiffness, damping, target, spring_force, spring_speed;
    bool limited;
} joint_axis;

typedef struct joint {
    uint64_t tag;
    vec3 origin_a, origin_b; /* the anchors, from the bodies' origins */
    quat turns[2];           /* of its frames, in the bodies' */
    quat frames[2];          /* in the frames of the bodies that the solver moves */
    float twist, winding;    /* rad, of a wound joint: where it stands, and where the world was last told */
    uint64_t load_step;      /* of a fused weld: its forces are those of the step before this */
    float gains[2][2];       /* at each end, as its assembly has for any point: for forces and torques. 0 until known */
    vec3 references[2][2];   /* and the force and torque that it gave that assembly at the last search, in its frame */
    float cone, break_force, break_torque;
    shove_angles angles;
    bool radial, coned, collide, live;
    bool weld, fused;   /* it may make its bodies one; and it has */
    bool spent;         /* it has broken, and what it still passes is what it passed before that */
    bool owns_body[2];  /* a hidden static body stands for the world, near enough for single precision */
    joint_axis axes[6]; /* linear, then angular */
    float row_forces[JOINT_MOST_ROWS];
} joint;

/* What each step needs of every joint, kept apart so that the loop over them stays in the cache. */
typedef struct joint_summary {
    uint32_t ends[2];           /* the bodies that the solver moves */
    float tension_a, tension_b; /* copied from its forces while it is linked */
    uint32_t traits;
    bool listed;    /* in the active list */
    bool restless;  /* a motor runs */
    bool holds;     /* it has more than motors */
    bool demanding; /* the iterative solver would hold it badly */
    bool breakable;
    bool open;   /* a weld that will fuse once its frames meet */
    bool broken; /* or removed */
} joint_summary;

typedef ARRAY(shove_body_event) event_array;

/* A run of active pairs, and what one worker found in it. All lists are of pairs, in ascending order. */
enum { PAIRS_PER_CHUNK = 256 };
typedef struct pair_chunk {
    _Alignas(CACHE_LINE) uint32_t first, count;
    link_array links;
    event_array events;
    uint32_t leaving_count, waking_count, watched_count, swift_count;
    bool bounces;                         /* an elastic or toothed contact is about to be struck */
    uint8_t leaving[PAIRS_PER_CHUNK];     /* the boxes have parted, or both rest */
    uint8_t waking[2 * PAIRS_PER_CHUNK];  /* something active touches a sleeper, or has left it */
    uint8_t watched[PAIRS_PER_CHUNK];     /* may have an event */
    uint8_t swift[PAIRS_PER_CHUNK];       /* a part turns too far for one step */
    uint8_t inner_steps[PAIRS_PER_CHUNK]; /* beside those: how many it needs */
} pair_chunk;

typedef struct batch_span {
    uint32_t first_seat, count, first_row;
} batch_span;

/* A run of batches that share no dynamic body, unless it is `serial`. */
typedef struct solver_stage {
    uint32_t first_batch, count;
    bool joints, serial;
    bool pinned; /* which kind of joints */
} solver_stage;

/* A run of stages, the joints' first. */
typedef struct region {
    uint32_t first_stage, joint_stages, stage_count;
    uint32_t first_body;
} region;

typedef ARRAY(seat) seat_array;

typedef ARRAY(unsigned char) byte_array;

typedef ARRAY(uint64_t) work_array;

typedef struct slot_use {
    uint64_t colors; /* taken in the run that `stamp` names */
    uint32_t stamp;
    uint32_t held; /* 1 for each contact, and 2 for each joint */
    float tension; /* N m: each joint's force times its lever, summed */
} slot_use;

typedef struct schedule {
    uint32_t own_blocks, blocks; /* of bodies; those after its own hold copies of the driven bodies that it touches */
    uint32_t rows;
    uint32_t depth; /* how often the group is halved into regions */
} schedule;

/* One worker's scratch. The byte arrays hold wide structs, which only the kernels know. */
typedef struct workspace {
    _Alignas(CACHE_LINE) index_array triangles;
    contact_points points;
    index_array bodies; /* in slot order, padded to whole blocks */
    ARRAY(slot_use) uses;
    schedule layout;
    group scheduled; /* the last group, if its schedule may serve again; else empty */
    ARRAY(link_ends) scheduled_links;
    seat_array unsorted, seats;
    index_array leaves, run_ends;
    ARRAY(region) regions;
    ARRAY(batch_span) spans[2];
    ARRAY(solver_stage) stages;
    work_array work; /* by account: what this worker's collisions cost */
    line_array systems, inner;
    byte_array states, inertias, blocks, joint_batches, rows, contact_batches;
} workspace;

#define FOR_EACH_WORKSPACE_ARRAY(X) \
    X(triangles) \
    X(points) \
    X(work) \
    X(systems) \
    X(inner) \
    X(bodies) \
    X(uses) \
    X(unsorted) \
    X(seats) \
    X(spans[0]) \
    X(spans[1]) \
    X(stages) \
    X(leaves) \
    X(run_ends) \
    X(regions) X(scheduled_links) X(states) X(inertias) X(blocks) X(joint_batches) X(rows) X(contact_batches)

typedef enum step_stage { STAGE_BROAD, STAGE_NARROW, STAGE_PLAN, STAGE_SOLVE, STAGE_EVENTS, STAGE_COUNT } step_stage;

typedef struct native native;
typedef struct weld_search weld_search;

typedef struct native_kernels native_kernels;

struct native {
    shove_backend_def def;
    const shove_allocator *allocator;
    const native_kernels *kernels;
    jobs *pool;
    workspace *workspaces; /* one for each worker, and then one for the groups that they share */
    float seconds;         /* of the step in progress, or of the last */
    vec3 gravity;
    uint64_t step;
    uint32_t break_rounds;      /* trials so far in this step */
    bool retrying;              /* something has broken in this step, which is being planned again */
    bool escaping;              /* false only if the last step gave no pair SLACK_ESCAPING */
    bool newcomers;             /* false only if no body has been placed or woken since the last narrow phase */
    _Atomic bool out_of_memory; /* reported by this step or, between steps, by the next */

    /* By body. Every list of bodies has room for all of them. */
    ARRAY(body) bodies;
    ARRAY(body_pose) poses;
    ARRAY(body_mass) masses;
    ARRAY(body_effort) efforts;
    ARRAY(island_memory) memories;
    ARRAY(body_result) results; /* scratch: of the bodies that are solved before they are moved */
    index_array nodes;
    index_array free_bodies;
    index_array awake;     /* running dynamic bodies */
    index_array slots;     /* beside them: the place of each in its group's solver */
    index_array driven;    /* running kinematic bodies with a velocity */
    index_array disturbed; /* bodies that do not run, but whose proxies are active for one step */
    index_array forced;    /* bodies with a force for this step only */

    /* By proxy. */
    broad_phase broad;
    ARRAY(part_geometry) geometries;
    ARRAY(body_part) parts;
    ARRAY(tree_node) tree_nodes;

    /* The lists have room for all members, or for all assemblies. */
    ARRAY(member) members;
    edge_array member_edges; /* beside them; each names its assembly */
    index_array unsettled;   /* bodies from which to regroup */
    ARRAY(assembly) assemblies;
    index_array free_assemblies, stirred;
    uint32_t fragile_assemblies;
    assembly_scratch welding;

    /* A step visits the active pairs, which have room for the parked ones too. Pairs are parked while both ends rest.
     */
    ARRAY(pair) pairs;
    ARRAY(pair) parked;
    edge_array parked_edges;
    index_array free_parked;
    ARRAY(manifold) manifolds; /* the first are one for each worker, to take the writes of idle lanes */
    uint32_t idle_manifolds;
    index_array free_manifolds[2]; /* single ones, and rows for meshes */
    ARRAY(pair) spare_pairs;
    index_array pair_places;
    uint32_t pairs_out_of_order, ordered_for_sort;
    ARRAY(pair_chunk) chunks;
    uint32_t chunk_count;

    /* By joint. Joint 0 is unused. */
    ARRAY(joint) joints;
    ARRAY(joint_core) joint_cores;
    ARRAY(joint_summary) joint_summaries;
    edge_array joint_edges;
    index_array free_joints, active_joints;

    overlap_scratch overlaps;
    step_plan plan;
    size_t busiest; /* the most awake bodies and pairs since the scratch was trimmed */
    uint32_t quiet_steps;

    /* The active pairs with contacts, listed by body on demand. */
    edge_array contact_edges;
    index_array contact_pairs;
    uint32_t indexed_pairs;

    uint32_t accounts; /* one more than the highest so far; 0 while no work is counted */
    work_array work;

    event_array events;
    ARRAY(uint64_t) moved;
    ARRAY(shove_island_effort) island_efforts;
    shove_stage_time stage_times[STAGE_COUNT];
    double shared_seconds;
};

static inline bool node_is_awake(uint32_t node) { return node >= NODE_FIRST_AWAKE; }
static inline uint32_t pair_route(const pair *self) { return self->state >> PAIR_ROUTE_SHIFT; }
static inline uint32_t proxy_body(const native *self, uint32_t id) { return self->broad.proxies.items[id].body; }
static inline bool is_tree_box(const native *self, uint32_t id) { return self->parts.items[id].index == TREE_BOX; }
static inline uint32_t joint_body(const native *self, uint32_t id, uint32_t end) {
    return self->joint_edges.items[2 * id + end].body;
}
static inline system_plan *group_system(const native *self, const group *solved, uint32_t index) {
    return &self->plan.systems.items[self->plan.group_systems.items[solved->first_system + index]];
}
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

/* Beside the convex routes: a mesh that is not dynamic against a capsule, box or hull; and every other pair with a
 * mesh. */
enum { ROUTE_MESH = CONVEX_ROUTE_COUNT, ROUTE_MESH_GENERAL, ROUTE_COUNT };

static inline void edge_attach(edge *edges, uint32_t *first, uint32_t id, uint32_t to_body) {
    edges[id] = (edge){to_body, 0, *first};
    edges[*first].previous = id;
    *first = id;
}

static inline void edge_detach(edge *edges, uint32_t *first, uint32_t id) {
    *(edges[id].previous ? &edges[edges[id].previous].next : first) = edges[id].next;
    edges[edges[id].next].previous = edges[id].previous;
}

#endif
