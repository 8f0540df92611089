#include "physics/native/broad/parts.h"

#include "physics/native/bodies/roles.h"
#include "physics/native/broad/part_tree.h"
#include "physics/native/narrow/parking.h"

/* One part's box is the kernel's, with a single lane. */
#define LANES 1
#include "physics/native/broad/wide/part_boxes.h"

#include <string.h>

bool parts_reserve(native *self, size_t extra) {
    bool trees = extra > LEAST_TREE_PARTS;
    if (extra && !trees && extra <= self->broad.free_ids.count)
        return true;
    extra += extra / LEAST_TREE_PARTS;
    size_t count = self->broad.proxies.count + extra;
    return count <= INT32_MAX && broad_reserve(&self->broad, (uint32_t)extra) &&
           ARRAY_RESERVE(self->allocator, self->geometries, count) &&
           ARRAY_RESERVE(self->allocator, self->parts, count) && (!trees || tree_nodes_reserve(self, count));
}

static float part_reach(const shape_part *part) {
    if (part->kind == PART_CAPSULE)
        return part->half.y;
    if (part->kind != PART_HULL)
        return vec3_length(aabb_half(part->bounds));
    float squared = 0;
    for (uint32_t i = 0; i < part->hull->vertex_count; i++) {
        vec3 offset = vec3_sub(column_at(part->hull->vertices, i), aabb_center(part->bounds));
        squared = maxf(squared, vec3_dot(offset, offset));
    }
    return sqrtf(squared);
}

/* `frame` is the part's, from the body's centre. */
static void set_geometry(part_geometry *geometry, const shape_part *part, transform frame) {
    vec3 middle = aabb_center(part->bounds);
    geometry->position = frame.position;
    geometry->turn = frame.rotation;
    geometry->middle = vec3_is_zero(middle) ? frame.position : transform_point(frame, middle);
    geometry->reach = part_reach(part);
    geometry->half = part->kind == PART_CAPSULE ? part->half : aabb_half(part->bounds);
    geometry->radius = part->radius;
    geometry->thickness = part->core_radius;
}

static float body_extra_travel(const native *self, uint32_t id) {
    const body_mass *mass = &self->masses.items[id];
    return extra_travel_of(self, wv_splat(mass->force), splat(mass->inverse_mass))[0];
}

typedef struct placed_part {
    wide_geometry part;
    wide_pose pose;
} placed_part;

static placed_part place_part(const part_geometry *part, const body_pose *pose) {
    placed_part placed;
    memcpy(&placed.part, part, sizeof *part);
    memcpy(&placed.pose, pose, sizeof *pose);
    return placed;
}

static aabb plain_box(wide_bounds box) { return (aabb){wv_lane(&box.min, 0), wv_lane(&box.max, 0)}; }

static aabb first_box(const native *self, const part_geometry *part, const body_pose *pose) {
    placed_part placed = place_part(part, pose);
    return plain_box(needed_box(self, &placed.part, &placed.pose, splat(0)));
}

static aabb fitted_box(const native *self, uint32_t proxy_id, const body_pose *pose, aabb old, float extra_travel) {
    placed_part placed = place_part(&self->geometries.items[proxy_id], pose);
    wide_bounds box = {wv_splat(old.min), wv_splat(old.max)};
    fit_box(self, &placed.part, &placed.pose, splat(extra_travel), &box);
    return plain_box(box);
}

static transform own_frame(const native *self, uint32_t id, const shape_part *part) {
    return (transform){vec3_sub(part->frame.position, self->masses.items[id].center), part->frame.rotation};
}

void parts_set_geometries(native *self, uint32_t owner) {
    uint32_t holder = solver_body(self, owner);
    for (uint32_t id = first_part(self, owner); id; id = self->parts.items[id].sibling) {
        const shape_part *shape = self->parts.items[id].shape;
        transform frame = own_frame(self, owner, shape);
        if (holder != owner) {
            shove_pose local = member_local_pose(self, owner);
            frame = transform_from(
                pose_mul(local, (shove_pose){dvec3_from(shape->frame.position), dquat_from(shape->frame.rotation)}),
                dvec3_from(self->masses.items[holder].center));
        }
        set_geometry(&self->geometries.items[id], shape, frame);
        self->broad.proxies.items[id].body = holder;
    }
}

/* The geometry of the newest awake body, if that is one part and the same as this body's. Bodies mostly come so. */
static const part_geometry *twin_geometry(const native *self, uint32_t id) {
    uint32_t twin = self->awake.count ? self->awake.items[self->awake.count - 1] : 0;
    uint32_t proxy_id = self->bodies.items[twin].first_proxy;
    bool same = proxy_id && twin != id && self->bodies.items[twin].shape == self->bodies.items[id].shape &&
                !self->parts.items[proxy_id].sibling &&
                vec3_is_zero(vec3_sub(self->masses.items[twin].center, self->masses.items[id].center));
    return same ? &self->geometries.items[proxy_id] : NULL;
}

static void show(native *self, uint32_t proxy_id) {
    uint32_t id = proxy_body(self, proxy_id);
    float extra_travel = body_extra_travel(self, id);
    broad_show(&self->broad, proxy_id, fitted_box(self, proxy_id, &self->poses.items[id], AABB_EMPTY, extra_travel),
               extra_travel);
}

void part_expose(native *self, uint32_t proxy_id) {
    uint32_t box = self->bodies.items[proxy_body(self, proxy_id)].first_proxy;
    show(self, proxy_id);
    if (proxy_rests(&self->broad.proxies.items[box]))
        broad_rest(&self->broad, proxy_id);
    self->parts.items[proxy_id].next = self->parts.items[box].next;
    self->parts.items[box].next = proxy_id;
}

static bool needs_tree(const native *self, uint32_t id) {
    const body *it = &self->bodies.items[id];
    size_t count = 0;
    FOR_EACH_OWNER (owner, self, id)
        count += shape_part_count(self->bodies.items[owner].shape);
    return count > LEAST_TREE_PARTS && it->motion != SHOVE_MOTION_STATIC && it->role <= ROLE_COMPOSITE;
}

/* Under a tree, a part stays exposed if it may have pairs. Returns whether it is. */
static bool keep_exposed(native *self, uint32_t proxy_id) {
    bool exposed = !broad_is_hidden(&self->broad, proxy_id) && broad_was_paired(&self->broad, proxy_id);
    if (!exposed)
        broad_hide(&self->broad, proxy_id);
    return self->tree_nodes.items[proxy_id].wanted = exposed;
}

void parts_lay_out(native *self, uint32_t id) {
    bool has_tree = needs_tree(self, id);
    uint32_t chain = 0, *link_to = &chain;
    FOR_EACH_OWNER (owner, self, id) {
        parts_set_geometries(self, owner);
        for (uint32_t part = first_part(self, owner); part; part = self->parts.items[part].sibling) {
            if (has_tree && !keep_exposed(self, part))
                continue;
            if (broad_is_hidden(&self->broad, part))
                show(self, part);
            *link_to = part;
            link_to = &self->parts.items[part].next;
        }
    }
    *link_to = 0;
    body *holder = &self->bodies.items[id];
    uint32_t box = has_tree ? broad_add_hidden(&self->broad, id) : 0;
    if (has_tree)
        self->parts.items[box] = (body_part){.index = TREE_BOX, .next = chain, .sibling = holder->first_proxy};
    holder->first_proxy = has_tree ? box : chain;
    if (has_tree) {
        tree_build(self, id);
        show(self, box);
    }
}

void parts_add(native *self, uint32_t id, const shove_surface *surfaces) {
    body *owner = &self->bodies.items[id];
    const part_geometry *twin = twin_geometry(self, id);
    bool many = shape_part_count(owner->shape) > LEAST_TREE_PARTS;
    self->efforts.items[id].many_parts = shape_part_count(owner->shape) > 1;
    for (uint32_t i = shape_part_count(owner->shape); i-- > 0;) {
        const shape_part *shape = &shape_parts(owner->shape)[i];
        part_geometry geometry;
        if (!twin)
            set_geometry(&geometry, shape, own_frame(self, id, shape));
        const part_geometry *made = twin ? twin : &geometry;
        uint32_t proxy_id = many ? broad_add_hidden(&self->broad, id)
                                 : broad_add(&self->broad, first_box(self, made, &self->poses.items[id]), id);
        self->geometries.items[proxy_id] = *made;
        self->parts.items[proxy_id] =
            (body_part){shape, owner->tag, surfaces[i], i, owner->first_proxy, id, owner->first_proxy};
        owner->first_proxy = proxy_id;
    }
    if (many)
        parts_lay_out(self, id);
}

void parts_drop_tree(native *self, uint32_t id) {
    uint32_t *first = &self->bodies.items[id].first_proxy;
    if (!is_tree_box(self, *first))
        return;
    broad_remove(&self->broad, *first);
    *first = self->parts.items[*first].sibling;
}

void parts_remove(native *self, uint32_t id) {
    pairs_unpark(self, id);
    for (uint32_t part = self->bodies.items[id].first_proxy; part; part = self->parts.items[part].sibling)
        broad_remove(&self->broad, part);
    self->bodies.items[id].first_proxy = 0;
}

void parts_replace(native *self, uint32_t id) {
    pairs_unpark(self, id);
    parts_drop_tree(self, id);
    for (uint32_t *link_to = &self->bodies.items[id].first_proxy; *link_to;
         link_to = &self->parts.items[*link_to].sibling) {
        uint32_t old = *link_to;
        broad_remove(&self->broad, old);
        *link_to = broad_add_hidden(&self->broad, id);
        self->parts.items[*link_to] = self->parts.items[old];
    }
}

void parts_activate(native *self, uint32_t id) {
    float extra_travel = body_extra_travel(self, id);
    for (uint32_t proxy_id = self->bodies.items[id].first_proxy; proxy_id;
         proxy_id = self->parts.items[proxy_id].next) {
        aabb old = proxy_box(&self->broad.proxies.items[proxy_id]);
        broad_move(&self->broad, proxy_id, fitted_box(self, proxy_id, &self->poses.items[id], old, extra_travel),
                   extra_travel);
    }
}

void parts_wake(native *self, uint32_t id) {
    float extra_travel = body_extra_travel(self, id);
    for (uint32_t proxy_id = self->bodies.items[id].first_proxy; proxy_id; proxy_id = self->parts.items[proxy_id].next)
        broad_move(&self->broad, proxy_id, proxy_box(&self->broad.proxies.items[proxy_id]), extra_travel);
}

void parts_rest(native *self, uint32_t id) {
    for (uint32_t proxy_id = self->bodies.items[id].first_proxy; proxy_id; proxy_id = self->parts.items[proxy_id].next)
        broad_rest(&self->broad, proxy_id);
}
