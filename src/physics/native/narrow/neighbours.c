#include "physics/native/narrow/neighbours.h"

#include <stddef.h>

#include "base/math/quad.h"
#include "collide/seams/seams.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/broad/part_tree.h"
#include "physics/native/narrow/response.h"
#include "physics/native/work.h"

typedef struct neighbourhood {
    const native *self;
    uint32_t part, other, body; /* two proxies, and the first one's body */
    seam_probe *probe;
    transform frame; /* the part's, from its body's centre: in the body's axes, or in the world's */
} neighbourhood;

static transform frame_in_body(const native *self, uint32_t proxy_id) {
    return (transform){self->geometries.items[proxy_id].position, self->geometries.items[proxy_id].turn};
}

static transform frame_in_world(const neighbourhood *near, uint32_t proxy_id) {
    return part_frame_from(near->self, proxy_id, pose_center(&near->self->poses.items[near->body]));
}

/* What lets the other part through carries no surface on. */
static bool offer(const neighbourhood *near, uint32_t proxy_id, transform frame) {
    shove_pair_response response = pair_response(near->self, proxy_id, near->other);
    return response == SHOVE_PAIR_IGNORE || response == SHOVE_PAIR_NOTIFY ||
           seam_probe_offer(near->probe, near->self->parts.items[proxy_id].shape,
                            transform_relative(near->frame, frame));
}

static bool offer_fixed(void *context, uint32_t proxy_id) {
    const neighbourhood *near = context;
    const native *self = near->self;
    return proxy_id == near->part || proxy_id == near->other ||
           self->nodes.items[proxy_body(self, proxy_id)] != NODE_FIXED || is_tree_box(self, proxy_id) ||
           offer(near, proxy_id, frame_in_world(near, proxy_id));
}

/* What was placed since the last step is in the active tree until the narrow phase ends. */
static void search_world(neighbourhood *near) {
    const native *self = near->self;
    const broad_phase *broad = &self->broad;
    near->frame = frame_in_world(near, near->part);
    vec3 point = vec3_add(self->poses.items[near->body].high, transform_point(near->frame, near->probe->point));
    aabb box = aabb_around(point, vec3_splat(near->probe->tolerance));
    for (int home = self->disturbed.count ? HOME_ACTIVE : HOME_RECENT; home < HOME_COUNT; home++)
        if (!broad->kernels->overlap_tree(&broad->trees[home], box, offer_fixed, near))
            return;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree */
static bool search_branch(const neighbourhood *near, uint32_t branch, aabb box) {
    const native *self = near->self;
    if (!aabb_overlaps(*branch_box(self, branch), box))
        return true;
    if (branch % 2 == 0)
        return branch / 2 == near->part || offer(near, branch / 2, frame_in_body(self, branch / 2));
    const uint32_t *branches = self->tree_nodes.items[branch / 2].branches;
    return search_branch(near, branches[0], box) && search_branch(near, branches[1], box);
}

static void search_body(neighbourhood *near) {
    const native *self = near->self;
    near->frame = frame_in_body(self, near->part);
    vec3 point = transform_point(near->frame, near->probe->point);
    float tolerance = near->probe->tolerance;
    uint32_t first = self->bodies.items[near->body].first_proxy;
    if (is_tree_box(self, first)) {
        search_branch(near, self->tree_nodes.items[first].branches[0], aabb_around(point, vec3_splat(tolerance)));
        return;
    }
    for (uint32_t id = first; id; id = self->parts.items[id].next) {
        const part_geometry *geometry = &self->geometries.items[id];
        vec3 apart = vec3_sub(point, geometry->middle);
        float reach = geometry->reach + tolerance;
        if (id != near->part && vec3_dot(apart, apart) < reach * reach && !offer(near, id, frame_in_body(self, id)))
            return;
    }
}

/* A tree's parts that the other part can reach are exposed, so the world's search finds them too. */
static void search(void *context, seam_probe *probe) {
    neighbourhood *near = context;
    near->probe = probe;
    if (near->self->nodes.items[near->body] == NODE_FIXED)
        search_world(near);
    else
        search_body(near);
}

static seam_pair open_pair(const native *self, const pair *owner, const pair_path *path, bool of_b,
                           neighbourhood *near) {
    near->self = self;
    near->part = of_b ? owner->proxy_b : owner->proxy_a;
    near->other = of_b ? owner->proxy_a : owner->proxy_b;
    near->body = proxy_body(self, near->part);
    return (seam_pair){.a = self->parts.items[owner->proxy_a].shape,
                       .b = self->parts.items[owner->proxy_b].shape,
                       .pose = path->pose,
                       .behind = path->behind,
                       .ahead = path->ahead,
                       .of_b = of_b,
                       .search = search,
                       .context = near};
}

bool pair_mend_patch(native *self, const pair *owner, const pair_path *path, uint32_t worker, patch *found) {
    bool changed = false;
    for (int end = 0; end < 2 && found->count; end++) {
        if (!may_have_seams(self, end ? owner->proxy_b : owner->proxy_a))
            continue;
        neighbourhood near;
        seam_pair seams = open_pair(self, owner, path, end, &near);
        changed |= seams_mend_patch(&seams, found);
        if (self->accounts)
            work_note_mesh(self, owner, seams.work, worker);
    }
    return changed;
}

/* Whether the hull stands over one of the triangle's rims, and all the contacts are just under that. */
static bool skims(const mesh_pair *input, const mesh_triangle *triangle, const contact_point *run, uint32_t count) {
    vec3 core = transform_point(input->pose, input->convex->core);
    for (int side = 0; side < 3; side++) {
        if (!is_rim(triangle, side))
            continue;
        vec3 tail = triangle->corners[side], span = vec3_sub(triangle->corners[(side + 1) % 3], tail);
        vec3 out = vec3_unit_or(vec3_cross(span, triangle->normal), triangle->normal);
        float depth = SEAM_SKIM * SEAM_WIDTH * GRAZE_WIDTH + fabsf(vec3_dot(out, input->travel));
        bool skimming = vec3_dot(out, vec3_sub(core, tail)) > 0;
        for (uint32_t i = 0; skimming && i < count; i++)
            skimming = vec3_dot(out, vec3_sub(run[i].point, tail)) > -depth;
        if (skimming)
            return true;
    }
    return false;
}

/* What a contact's normal is known to come from. An edge's may be that of a face of the hull. */
typedef enum normal_source { FROM_EDGE, FROM_FACE, FROM_ANY } normal_source;

/* A kernel gives a contact with a triangle's face that triangle's own normal. It is true unless the face is a tile's
 * buried side, which only a hull can touch. */
static normal_source source_of(const mesh_pair *input, const index_array *triangles, const contact_point *run,
                               uint32_t count) {
    normal_source source = FROM_EDGE;
    for (uint32_t i = 0; i < triangles->count; i++) {
        const mesh_triangle *triangle = &input->surface->triangles[triangles->items[i]];
        if (!vec3_equal(vec3_abs(triangle->normal), vec3_abs(run->normal)))
            continue;
        if (!input->convex->hull)
            return FROM_FACE;
        if (skims(input, triangle, run, count))
            return FROM_ANY;
        source = FROM_FACE;
    }
    return source;
}

/* The fourth word that is loaded is a triangle's number, which is left out. */
static bool has_rim(const mesh *surface, const index_array *triangles) {
    quad_mask sharp = {0};
    for (uint32_t i = 0; i < triangles->count; i++) {
        const char *triangle = (const char *)&surface->triangles[triangles->items[i]];
        sharp |= quad_abs(quad_load(triangle + offsetof(mesh_triangle, bends))) >= RIM_BEND;
    }
    return quad_bits(sharp) & 7;
}

/* `triangles` are those that a kernel took, or null. */
static void mend_points(native *self, const pair *owner, const mesh_pair *input, uint32_t worker, bool of_b,
                        const index_array *triangles) {
    contact_points *points = &self->workspaces[worker].points;
    neighbourhood near;
    /* A pair that rocks may have been collided in the middle of the step. */
    pair_path path = {input->pose, vec3_scale(input->travel, owner->state & PAIR_ROCKS ? -0.5f : 0), input->travel};
    seam_pair seams = open_pair(self, owner, &path, of_b, &near);
    for (uint32_t first = 0, end = 0; first < points->count; first = end) {
        end = seams_run_end(points, first);
        normal_source source = triangles ? source_of(input, triangles, &points->items[first], end - first) : FROM_ANY;
        if (source != FROM_FACE)
            seams_mend_points(&seams, &points->items[first], end - first, source == FROM_EDGE);
    }
    seams_remove_dropped(points);
    if (self->accounts)
        work_note_mesh(self, owner, seams.work, worker);
}

/* A level's mesh has no inside from which to judge the seams of what moves on it. */
void pair_mend_points(native *self, const pair *owner, const mesh_pair *input, uint32_t worker) {
    const workspace *space = &self->workspaces[worker];
    if (!space->points.count)
        return;
    if (pair_route(owner) == ROUTE_MESH) {
        if (has_rim(input->surface, &space->triangles))
            mend_points(self, owner, input, worker, false, &space->triangles);
        return;
    }
    bool fixed_b = self->nodes.items[proxy_body(self, owner->proxy_b)] == NODE_FIXED;
    if (may_have_seams(self, owner->proxy_a) && !fixed_b)
        mend_points(self, owner, input, worker, false, NULL);
    if (may_have_seams(self, owner->proxy_b) && self->nodes.items[proxy_body(self, owner->proxy_a)] != NODE_FIXED)
        mend_points(self, owner, input, worker, true, NULL);
}
