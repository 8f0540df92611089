/* Assemblies: dynamic bodies that welds make into one.
 *
 * A member keeps its number, mass, parts and joints. In a free assembly the solver moves a hidden body, the composite,
 * and a member's pose is worked out from that when it is asked for. An assembly that is welded to something static is
 * grounded: it has no composite, and its members stand still by themselves.
 *
 * Between steps a change only marks the assembly as dirty, and touches the one member. The next step regroups. */
#ifndef SHOVE_NATIVE_ASSEMBLY_STATE_H
#define SHOVE_NATIVE_ASSEMBLY_STATE_H

#include "physics/native/sparse/matrix.h"

typedef enum body_role {
    ROLE_LONE,
    ROLE_COMPOSITE,
    ROLE_MOVING,
    ROLE_GROUNDED,
    ROLE_LOOSE, /* a member that has been changed, and has its own pose and proxies until it is regrouped */
    ROLE_COUNT
} body_role;

/* By body, up to the highest that has had a weld. A member's own velocities are its body's kept ones. */
typedef struct member {
    dvec3 offset; /* of its origin, in the composite's frame */
    quat turn;
    vec3 impulse, angular_impulse; /* that its composite has taken for it since the last step */
    vec3 force, torque;            /* in the assembly's `loaded_step`: all that was for that step alone */
    double displacement[6];        /* where the last search for its welds' loads ended */
    /* The last impact that broke welds in its assembly: when, which way, and a number that all its pieces share. */
    uint64_t impact_step;
    vec3 impact_direction;
    uint32_t family;
    uint32_t mark;  /* scratch: 0 between searches */
    bool current;   /* its own pose and velocities count, and not the composite's */
    bool placed;    /* its pose has been set, so what is welded to it will follow */
    bool unsettled; /* in that list */
} member;

/* Assembly 0 stands for none. */
typedef struct assembly {
    uint32_t first_member; /* an edge; the first is the root, whose frame the composite has */
    uint32_t member_count, stopped_count, composite;
    uint64_t loaded_step;
    /* No weld's load is more of its strength than `base_ratio`, plus `force_gain` for each further newton on a member
     * and `torque_gain` for each newton metre. The gains are 0 unless a weld can break. */
    float base_ratio, force_gain, torque_gain;
    float step_ratio; /* what the members' forces add to that in `loaded_step` */
    /* A free one is also safe while its joints' loads have changed by less than `margin` since its last search, with
     * all else that loads it, if those joints are all still there. */
    float margin;
    uint32_t references;             /* how many they were */
    uint32_t met_references;         /* scratch: and are */
    float joint_ratio, change_ratio; /* scratch: what they add, and what their change does */
    float link_ratio;                /* scratch: and what contacts and joints add */
    uint32_t payer;                  /* scratch: the account that a search for its loads is charged to */
    uint32_t successor;              /* scratch: 1 more than the component that has its largest piece */
    bool dirty;
    bool perturbed;   /* in that list: a member has had a force, an impulse or a velocity */
    bool has_current; /* some member may be */
    bool uneven;      /* its members have steady forces or damping, or differ in their gravity */
    bool candidate;   /* in that list */
} assembly;

static inline bool assembly_is_fragile(const assembly *it) { return it->force_gain > 0 || it->torque_gain > 0; }

/* Members that fused welds connect: a run of the regrouping's order. */
typedef struct component {
    uint32_t first, count;
    bool grounded;
} component;

/* The welds of one assembly as springs, for finding their loads. Loads and displacements are about the one origin, and
 * node 0 is the ground. */
typedef struct weld_node {
    spatial load, displacement, residual, direction, product;
    dvec3 center;
    double strike; /* N: from the contacts that are hard impacts */
    /* On a bearing area: its push in N, where that acts, and the moment that is left, as the way to which it tips. */
    double push;
    dvec3 foot, lean;
    uint32_t body, parent_spring, set, neighbour;
} weld_node;

typedef struct weld_spring {
    spatial load; /* on b, about the anchor */
    triple anchor;
    double stiffness, turning_stiffness;
    double ratio; /* of its load to its strength */
    uint32_t a, b, joint;
    uint32_t clusters[2]; /* scratch */
    bool broken;
} weld_spring;

/* Nodes that the preconditioner moves as one. The first clusters are the nodes themselves. */
typedef struct weld_cluster {
    spatial sum;
    dvec3 center;
    linear_map turning; /* its stiffness about the centre, and then the inverse */
    double stiffness;
    uint32_t parent;
} weld_cluster;

/* A point of contact on a member, in the graph's frame. */
typedef struct pressure_point {
    dvec3 point, normal; /* the normal points into the member */
    dvec3 force, torque;
    double gap, share, base;    /* `base` is the share that would leave its node's welds unloaded */
    uint32_t node, other, rank; /* `other` is the solver's body, or 0 for all that is static */
    bool strikes, touches;
} pressure_point;

typedef struct weld_graph {
    ARRAY(weld_node) nodes;
    ARRAY(weld_spring) springs;
    ARRAY(weld_cluster) clusters;
    ARRAY(pressure_point) points;
    index_array order, adjacent, starts; /* nodes, parents first; and each node's springs */
    /* The last clusters, from `first_coarse` on, are solved for exactly. That is kept for the assembly `prepared`. */
    ordering orders;
    ARRAY(block6) blocks;
    ARRAY(spatial) vectors;
    block_matrix coarse;
    uint32_t first_coarse, prepared;
    shove_pose frame;
    linear_map mean_axes; /* the frame's, while the loads acted */
    dvec3 impact;         /* in world axes: the relative velocity of the hardest impact */
    double hardest;       /* N: its push */
    bool grounded, has_loops;
} weld_graph;

typedef struct assembly_scratch {
    index_array order, queue, candidates;
    index_array braking; /* the joints that have broken in this step */
    ARRAY(component) components;
    weld_graph graph;
} assembly_scratch;

/* clang-format off */
#define FOR_EACH_ASSEMBLY_SCRATCH(X) \
    X(order) X(queue) X(candidates) X(braking) X(components) X(graph.nodes) X(graph.springs) X(graph.clusters) \
    X(graph.order) X(graph.adjacent) X(graph.starts) X(graph.points) X(graph.blocks) X(graph.vectors) \
    X(graph.orders.vertices) X(graph.orders.edges) X(graph.orders.ready) X(graph.orders.columns) \
    X(graph.orders.neighbours)
/* clang-format on */

#endif
