/* The native back end's state. */
#ifndef SHOVE_NATIVE_STATE_H
#define SHOVE_NATIVE_STATE_H

#include <stdatomic.h>

#include "collide/broad/broad.h"
#include "physics/backend.h"
#include "physics/native/assembly/state.h"
#include "physics/native/bodies/state.h"
#include "physics/native/joints/state.h"
#include "physics/native/narrow/state.h"
#include "physics/native/overlap/state.h"
#include "physics/native/workspace.h"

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

    /* By body. Every list of bodies has the capacity for all of them. */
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

    /* The lists have the capacity for all members, or for all assemblies. */
    ARRAY(member) members;
    edge_array member_edges; /* beside them; each names its assembly */
    index_array unsettled;   /* bodies from which to regroup */
    ARRAY(assembly) assemblies;
    index_array free_assemblies, perturbed;
    uint32_t fragile_assemblies;
    assembly_scratch welding;

    /* A step visits the active pairs, which have the capacity for the parked ones too. Pairs are parked while both ends
     * rest. */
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

static inline uint32_t proxy_body(const native *self, uint32_t id) { return self->broad.proxies.items[id].body; }
static inline bool is_tree_box(const native *self, uint32_t id) { return self->parts.items[id].index == TREE_BOX; }

static inline bool is_heightfield(const native *self, uint32_t proxy_id) {
    const mesh *surface = self->parts.items[proxy_id].shape->mesh;
    return surface && surface->solid_below;
}

/* The first of the body's own parts; the rest are its siblings. Not for a composite. */
static inline uint32_t first_part(const native *self, uint32_t id) {
    uint32_t first = self->bodies.items[id].first_proxy;
    return is_tree_box(self, first) ? self->parts.items[first].sibling : first;
}

static inline const body *owner_of(const native *self, uint32_t proxy_id) {
    return &self->bodies.items[self->parts.items[proxy_id].owner];
}

/* By its owner's motion, which an assembly does not change. */
static inline bool part_is_dynamic(const native *self, uint32_t proxy_id) {
    return owner_of(self, proxy_id)->motion == SHOVE_MOTION_DYNAMIC;
}

static inline uint32_t joint_body(const native *self, uint32_t id, uint32_t end) {
    return self->joint_edges.items[2 * id + end].body;
}

static inline system_plan *group_system(const native *self, const group *solved, uint32_t index) {
    return &self->plan.systems.items[self->plan.group_systems.items[solved->first_system + index]];
}

#endif
