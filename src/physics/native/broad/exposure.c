/* A TREE_BOX makes pairs like any proxy. For each, the tree is searched for the parts that the other thing may reach in
 * this step, and those are exposed: they join the broad phase, and make ordinary pairs there. */
#include "physics/native/broad/exposure.h"

#include "base/math/affine.h"
#include "geometry/mesh/tree.h"
#include "physics/native/broad/part_tree.h"
#include "physics/native/broad/parts.h"
#include "physics/native/narrow/response.h"
#include "physics/native/work.h"

/* One of the two things, in its own frame: a tree in its body's, or a part in the part's. */
typedef struct side {
    mat3 axes;         /* the other's, in this frame */
    mat3 spread;       /* their absolute values */
    vec3 origin;       /* the other's */
    vec3 travel, turn; /* of the other against this in a step, at this frame's origin */
    aabb box;          /* of a lone part */
    const mesh *surface;
    bool is_tree;
} side;

typedef struct approach {
    native *self;
    side sides[2];
    float margin;     /* m */
    float turn_angle; /* rad: how far either turns, which bends the other's path */
    uint32_t tests;
    bool exposed;
} approach;

/* All that the other's box may cover in this step, in this side's frame. A turn about one of the frame's axes moves
 * nothing along that axis, so a wheel does not reach the blocks beside it. */
static aabb reach_of(const approach *work, const side *seen, const aabb *other) {
    vec3 middle = vec3_add(seen->origin, mat3_apply(&seen->axes, aabb_center(*other))), half = aabb_half(*other);
    vec3 travel = vec3_add(seen->travel, vec3_cross(seen->turn, middle)), size = mat3_apply(&seen->spread, half);
    vec3 turn = vec3_abs(seen->turn);
    vec3 tilts = vec3_min((vec3){turn.y + turn.z, turn.x + turn.z, turn.x + turn.y}, vec3_splat(2));
    float margin = work->margin + minf(work->turn_angle, 2) * vec3_length(travel);
    size = vec3_add(vec3_add_scaled(size, tilts, vec3_length(half)), vec3_splat(margin));
    return aabb_sweep(aabb_around(middle, size), travel);
}

/* A heightfield is solid below, so what has sunk under it is still near. */
static bool meets_mesh(const mesh *surface, aabb box) {
    mesh_walk walk;
    box.max.y = surface->solid_below ? HUGE_FLOAT : box.max.y;
    mesh_walk_start(&walk, surface, box);
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++)
            if (aabb_overlaps(mesh_triangle_bounds(&surface->triangles[i]), box))
                return true;
    return false;
}

static bool may_meet(approach *work, const aabb *boxes[2]) {
    work->tests++;
    for (int i = 0; i < 2; i++) {
        const side *seen = &work->sides[i];
        aabb reach = reach_of(work, seen, boxes[!i]);
        if (!aabb_overlaps(*boxes[i], reach) || (seen->surface && !meets_mesh(seen->surface, reach)))
            return false;
    }
    return true;
}

static void want(approach *work, uint32_t a, uint32_t b) {
    native *self = work->self;
    bool known = self->tree_nodes.items[a].wanted && (!work->sides[1].is_tree || self->tree_nodes.items[b].wanted);
    if (known || pair_response(self, a, b) == SHOVE_PAIR_IGNORE)
        return;
    for (int i = 0; i < 2 && work->sides[i].is_tree; i++) {
        uint32_t part = i ? b : a;
        self->tree_nodes.items[part].wanted = true;
        if (broad_is_hidden(&self->broad, part)) {
            part_expose(self, part);
            work->exposed = true;
        }
    }
}

static float girth(const aabb *box) { return vec3_dot(aabb_half(*box), vec3_splat(1)); }

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the two trees */
static void descend(approach *work, uint32_t a, uint32_t b) {
    const native *self = work->self;
    const aabb *boxes[2] = {branch_box(self, a), work->sides[1].is_tree ? branch_box(self, b) : &work->sides[1].box};
    if (!may_meet(work, boxes))
        return;
    bool splits_b = b % 2 && (a % 2 == 0 || girth(boxes[1]) > girth(boxes[0]));
    if (!splits_b && a % 2 == 0) {
        want(work, a / 2, b / 2);
        return;
    }
    const uint32_t *branches = self->tree_nodes.items[(splits_b ? b : a) / 2].branches;
    for (int i = 0; i < 2; i++)
        descend(work, splits_b ? a : branches[i], splits_b ? branches[i] : b);
}

/* A frame, measured from a nearby origin, and the velocity of its origin. */
typedef struct moving_frame {
    transform frame;
    vec3 velocity, spin;
} moving_frame;

static moving_frame frame_of(const native *self, uint32_t proxy_id, dvec3 origin) {
    const body_pose *pose = &self->poses.items[proxy_body(self, proxy_id)];
    const part_geometry *part = &self->geometries.items[proxy_id];
    vec3 arm = is_tree_box(self, proxy_id) ? vec3_splat(0) : quat_rotate(pose->turn, part->position);
    return (moving_frame){
        {vec3_add(vec3_from(dvec3_sub(pose_center(pose), origin)), arm), quat_mul(pose->turn, part->turn)},
        vec3_add(pose->velocity, vec3_cross(pose->spin, arm)),
        pose->spin};
}

static void set_side(const native *self, side *it, uint32_t proxy_id, const moving_frame *own,
                     const moving_frame *other) {
    transform relative = transform_relative(own->frame, other->frame);
    vec3 apart = vec3_sub(own->frame.position, other->frame.position);
    vec3 velocity = vec3_sub(vec3_add(other->velocity, vec3_cross(other->spin, apart)), own->velocity);
    it->axes = mat3_from_quat(relative.rotation);
    it->spread = (mat3){vec3_abs(it->axes.x), vec3_abs(it->axes.y), vec3_abs(it->axes.z)};
    it->origin = relative.position;
    it->travel = quat_unrotate(own->frame.rotation, vec3_scale(velocity, self->seconds));
    it->turn = quat_unrotate(own->frame.rotation, vec3_scale(vec3_sub(other->spin, own->spin), self->seconds));
    it->is_tree = is_tree_box(self, proxy_id);
    it->box = self->parts.items[proxy_id].shape->bounds;
    it->surface = self->parts.items[proxy_id].shape->mesh;
}

/* `a` is a TREE_BOX. */
static bool search_pair(native *self, const pair *near, uint32_t a, uint32_t b) {
    const proxy *proxies = self->broad.proxies.items;
    dvec3 origin = pose_center(&self->poses.items[proxies[a].body]);
    moving_frame frame_a = frame_of(self, a, origin), frame_b = frame_of(self, b, origin);
    float thickness = self->geometries.items[a].thickness;
    approach work = {self,
                     .margin = clampf(MARGIN_SHARE * thickness, MARGIN_LEAST, MARGIN_MOST) +
                               maxf(proxies[a].extra_travel, 0) + maxf(proxies[b].extra_travel, 0) +
                               1e-6f * vec3_length(frame_b.frame.position),
                     .turn_angle = maxf(vec3_length(frame_a.spin), vec3_length(frame_b.spin)) * self->seconds};
    set_side(self, &work.sides[0], a, &frame_a, &frame_b);
    set_side(self, &work.sides[1], b, &frame_b, &frame_a);
    descend(&work, self->tree_nodes.items[a].branches[0],
            work.sides[1].is_tree ? self->tree_nodes.items[b].branches[0] : 2 * b);
    work_note_search(self, near, work.tests);
    return work.exposed;
}

bool trees_expose(native *self, uint32_t first) {
    bool exposed = false;
    for (uint32_t i = first; self->tree_nodes.count && i < self->pairs.count; i++) {
        const pair *near = &self->pairs.items[i];
        if ((near->state & (PAIR_TREE | PAIR_PARTED)) != PAIR_TREE)
            continue;
        uint32_t a = near->proxy_a, b = near->proxy_b;
        if (aabb_overlaps(proxy_box(&self->broad.proxies.items[a]), proxy_box(&self->broad.proxies.items[b])))
            exposed |= is_tree_box(self, a) ? search_pair(self, near, a, b) : search_pair(self, near, b, a);
    }
    return exposed;
}

static void hide_unwanted(native *self, uint32_t id) {
    uint32_t box = self->bodies.items[id].first_proxy;
    for (uint32_t *link_to = &self->parts.items[box].next; is_tree_box(self, box) && *link_to;) {
        uint32_t part = *link_to;
        if (self->tree_nodes.items[part].wanted) {
            link_to = &self->parts.items[part].next;
        } else {
            broad_hide(&self->broad, part);
            *link_to = self->parts.items[part].next;
        }
        self->tree_nodes.items[part].wanted = false;
    }
}

void trees_hide_unwanted(native *self) {
    if (!self->tree_nodes.count || self->step % HIDING_STEPS)
        return;
    for (uint32_t i = 0; i < self->awake.count; i++)
        hide_unwanted(self, self->awake.items[i]);
    for (uint32_t i = 0; i < self->driven.count; i++)
        hide_unwanted(self, self->driven.items[i]);
}
