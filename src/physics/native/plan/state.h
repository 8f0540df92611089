/* What planning a step works out: links, islands, systems and groups. */
#ifndef SHOVE_NATIVE_PLAN_STATE_H
#define SHOVE_NATIVE_PLAN_STATE_H

#include "base/memory.h"
#include "physics/native/records.h"
#include "physics/native/sparse/order.h"

enum { JOINTS, CONTACTS };
enum { NO_SYSTEM = INT32_MAX, NO_GROUP = INT32_MAX };

/* A constraint between two bodies, in this step. `item` is a manifold or a joint. */
typedef struct link {
    uint32_t a, b, item;
    link_load load;
    bool restless;         /* it keeps its bodies awake */
    uint8_t unfelt;        /* 1 if a does not feel it, 2 if b does not, else 0 */
    bool holds, demanding; /* a joint that has more than motors; and one that the iterative solver would hold badly */
} link;

typedef ARRAY(link) link_array;

static inline uint8_t unfelt_by(const manifold_surface *surface) {
    return (uint8_t)((surface->feels_a == 0) + 2 * (surface->feels_b == 0));
}

/* `size` is the link's, for the iterative solver. In a system it is the link's `unfelt`, and on trial its kind. */
typedef struct link_ends {
    uint32_t a, b, item, size;
} link_ends;

/* A system is a whole island, or one machine in it. */
typedef enum system_scope { SCOPE_ISLAND, SCOPE_MACHINE, SCOPE_COUNT } system_scope;

/* What a body remembers of its island in the last step. */
typedef struct island_memory {
    float sag, gap, bend;
    uint8_t tier;                     /* TIER_COUNT if the island was one system */
    bool tracked;                     /* it followed a track in inner steps */
    bool heaped;                      /* it was too large for inner steps, or bounced without them */
    bool stored;                      /* while a step is retried: its results stand */
    uint8_t retry_steps[SCOPE_COUNT]; /* since it was in a system that was too dense */
} island_memory;

/* Sums over the links of an island that the iterative solver has. */
typedef struct island_load {
    uint32_t constraints, joints;
    uint32_t supports, unloaded; /* constraints with something immovable, and those that carried nothing */
    float strain, force, worst_joint, worst_contact;
    float impact, impact_speed; /* the most mass times speed squared, and speed, of a new contact */
} island_load;

typedef struct island {
    uint32_t first_body, bodies, pieces; /* a piece is a machine, or a body without joints */
    uint32_t tier, last_tier, group;
    uint32_t repeats; /* contacts between two bodies beyond their first; counted only if some body has many parts */
    island_load carried;
    float load, speed_sum, radii, remembered_sag, remembered_gap; /* sums over its bodies */
    float heaviest_load, least_mass, least_speed, most_speed, still_time, thinness;
    float sag, gap;                           /* m/s^2: the stresses that make it sag, and its worst joint gape */
    uint32_t most_products;                   /* for each body and constraint, if it wants to be one system; else 0 */
    uint32_t system;                          /* which that would be */
    uint32_t systems, direct_links, substeps; /* of the systems that it has got */
    uint32_t inner_steps;                     /* that it wants; 1 if it wants them only between impacts */
    float tumbling;                           /* rad in a step: of its fastest anisotropic body, if that is fast */
    float bend;                               /* rad: how far something immovable is about to turn a body's path */
    bool heaped;                              /* it is too large for inner steps */
    bool meshes, powered;  /* its inner steps are for teeth or links; a motor or a driven body keeps it going */
    float mesh_impact;     /* m/s: the hardest impact from a driven mesh */
    bool glides;           /* one of those bends is as slight as a track's next facet gives */
    bool tracked;          /* it takes inner steps for that */
    bool twisted;          /* a torque acts on such a body */
    bool bounces;          /* some impact will */
    bool stacked;          /* an elastic body leans on one of like mass */
    bool timed;            /* its inner steps end at impacts */
    bool supported;        /* something immovable has a link to it */
    bool holds, demanding; /* as in some link */
    bool many_parts;       /* as in some body */
    bool unstoppable;      /* a driven body pushes it, or one that does not feel the push */
    double worst_ratio;    /* of a load to a strength, if something in it has broken; else 0 */
    bool overloaded;       /* no tier that it affords will do, and the direct solver would */
    bool trial;            /* something in it may break, so it is solved before it is moved */
    bool stored;           /* it has been, and nothing broke */
} island;

typedef struct direct_system direct_system;
typedef struct inner_step inner_step;

/* Bodies that the direct solver takes together. Its bodies and links are runs of the plan's arrays. */
typedef struct system_plan {
    uint32_t island;
    uint32_t first_body, body_count;    /* 0 bodies if it was given up */
    uint32_t first_link, link_count[2]; /* joints, then contacts */
    pattern factor;
    uint32_t supports, waiting, substeps;
    uint32_t most_products; /* for each body and link */
    float load;             /* N */
    uint64_t work;          /* the products, blocks and constraints that its step has gone through */
    uint32_t inner_steps;   /* 0 if it keeps its contacts through the step; else the least, and then how many it took */
    uint32_t first_pair, pair_count; /* that its inner steps collide */
    inner_step *inner;               /* the one in progress */
    direct_system *state;
} system_plan;

/* Where a body's inner steps turned it most sharply. */
typedef struct waypoint {
    float share; /* of the step */
    vec3 detour; /* m: from where a straight path would have had its centre by then */
} waypoint;

typedef enum group_kind { GROUP_ITERATIVE, GROUP_DIRECT, GROUP_STORED } group_kind;

/* Islands that are solved together. Their bodies, systems, joints and contacts are runs of the plan's arrays. */
typedef struct group {
    group_kind kind;
    uint32_t tier;
    bool trial;
    uint32_t first_body, body_count, first_system, system_count, first_link[2], link_count[2];
} group;

static inline bool group_stores_results(const group *solved) {
    return solved->kind != GROUP_ITERATIVE || solved->trial || solved->system_count;
}

typedef struct step_plan {
    link_array joint_links;
    /* For each awake body. While islands are being joined, the first has its parent. A machine is named by its first
     * body, and a place is in the order of a system. */
    index_array island_of, machine_of, system_of, places;
    ARRAY(island) islands;
    ARRAY(group) groups;
    index_array bodies, sleepers, group_systems, lone_groups;
    ARRAY(link_ends) links, system_links, tried_links;
    ARRAY(system_plan) systems;
    index_array system_bodies, inner_pairs, rebounding;
    ARRAY(waypoint) waypoints; /* beside `system_bodies`, for systems with inner steps */
    ordering orders;
    uint32_t contact_count;
    bool may_break;
} step_plan;

/* clang-format off */
#define FOR_EACH_PLAN_ARRAY(X) \
    X(joint_links) X(island_of) X(machine_of) X(system_of) X(places) X(islands) X(groups) X(bodies) X(sleepers) \
    X(group_systems) X(lone_groups) X(links) X(system_links) X(tried_links) X(systems) X(system_bodies) \
    X(inner_pairs) X(rebounding) X(waypoints) \
    X(orders.vertices) X(orders.edges) X(orders.ready) X(orders.columns) X(orders.neighbours)
/* clang-format on */

#endif
