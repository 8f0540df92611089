/* Bodies, their parts, and the lists that hang on them. */
#ifndef SHOVE_NATIVE_BODIES_STATE_H
#define SHOVE_NATIVE_BODIES_STATE_H

#include "base/memory.h"
#include "geometry/shape.h"
#include "physics/backend.h"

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
    float radius;          /* m */
    float thinness;        /* 1/m: over half of its shape's least extent; 0 for a composite */
    float load;            /* N: its weight and the force on it */
    float speed;           /* m/s: of its fastest point */
    float velocity_change; /* m/s: how much that was changed from outside since the last step */
    float still_time;      /* s */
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
 * forks, each of which is stored with one of the parts. A branch is a proxy times 2, plus 1 for the fork that is stored
 * with it. */
typedef struct tree_node {
    aabb boxes[2];        /* the part's, and the fork's */
    uint32_t branches[2]; /* the fork's; a TREE_BOX has the root as its first */
    float thinnest;       /* of a TREE_BOX: the least thickness of any part */
    bool wanted;          /* something has come near the part lately */
} tree_node;

/* Joints and parked pairs hang in a list on each of their two bodies. An edge is an item's index times 2, plus the
 * end. */
typedef struct edge {
    uint32_t body, previous, next;
} edge;

typedef ARRAY(edge) edge_array;

static inline bool node_is_awake(uint32_t node) { return node >= NODE_FIRST_AWAKE; }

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
