/* Awake parts are in one tree and resting parts in another. Each is sorted again once it is untidy. */
#include "physics/ode/bodies/parts.h"

#include "base/sort.h"
#include "physics/ode/bodies/geoms.h"
#include "physics/ode/contacts/touches.h"

/* A tree's holes and unsorted entries may reach this, and an eighth of its entries, before it is rebuilt. */
enum { TREE_SLACK = 64 };

bool ode_reserve_parts(ode_backend *self, uint32_t extra) {
    size_t count = (size_t)self->parts.count + 1 + (extra > self->free_part_count ? extra - self->free_part_count : 0);
    return ARRAY_RESERVE(self->allocator, self->parts, count) && ARRAY_RESERVE(self->allocator, self->sorting, count) &&
           ARRAY_RESERVE(self->allocator, self->nearby, count) &&
           tree_reserve(&self->trees[TREE_RESTING], self->allocator, 2 * count + TREE_SLACK) &&
           tree_reserve(&self->trees[TREE_AWAKE], self->allocator, 2 * count + TREE_SLACK);
}

aabb ode_world_box(aabb bounds, shove_pose pose) {
    aabb box = aabb_transform(bounds, transform_from(pose, NO_VECTOR));
    vec3 far = aabb_reach(box);
    return aabb_grow(box, 4e-7f * (far.x + far.y + far.z));
}

static void rebuild(ode_backend *self, tree *index) {
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < index->ids.count; entry++) {
        uint32_t id = index->ids.items[entry];
        if (!id)
            continue;
        vec3 center = aabb_center(self->parts.items[id].box);
        self->sorting.items[count++] = (tree_item){{center.x, center.y, center.z}, id};
    }
    tree_sort(self->sorting.items, count);
    tree_clear(index);
    for (uint32_t i = 0; i < count; i++) {
        ode_part *part = &self->parts.items[self->sorting.items[i].id];
        part->entry = tree_append(index, self->sorting.items[i].id, part->box);
    }
    index->sorted = count;
}

const tree *ode_tree(ode_backend *self, int which) {
    tree *index = &self->trees[which];
    bool stale = which == TREE_AWAKE && self->awake_tree_stale;
    if (stale || index->holes + (index->ids.count - index->sorted) > TREE_SLACK + index->ids.count / 8)
        rebuild(self, index);
    self->awake_tree_stale &= !stale;
    return index;
}

static tree *tree_for(ode_backend *self, bool awake) { return &self->trees[awake ? TREE_AWAKE : TREE_RESTING]; }

static void file_part(ode_backend *self, tree *index, uint32_t id) {
    if (index->holes >= self->parts.count) /* its room is twice the parts */
        rebuild(self, index);
    self->parts.items[id].entry = tree_append(index, id, self->parts.items[id].box);
}

static void place_part(ode_part *part, shove_pose pose) {
    const shape_part *shape = part->shape;
    shove_pose offset = {dvec3_from(shape->frame.position), dquat_from(shape->frame.rotation)};
    if (offset.rotation.x != 0 || offset.rotation.y != 0 || offset.rotation.z != 0)
        offset.rotation = dquat_unit(offset.rotation);
    part->frame = pose_mul(pose, offset);
    part->box = aabb_grow(ode_world_box(aabb_grow(shape->bounds, -shape->radius), part->frame),
                          shape->radius + margin_of(shape));
    part->first_box = part->box;
    part->geom_placed = false;
}

static uint32_t take_part(ode_backend *self) {
    uint32_t id = self->free_part;
    if (!id) {
        self->parts.count += self->parts.count ? 1 : 2;
        return self->parts.count - 1;
    }
    self->free_part = self->parts.items[id].next;
    self->free_part_count--;
    return id;
}

void ode_add_parts(ode_backend *self, shove_body id, const shove_surface *surfaces) {
    ode_body *body = &self->bodies.items[id];
    uint32_t *tail = &body->first_part;
    for (uint32_t i = 0; i < shape_part_count(body->def.shape); i++) {
        *tail = take_part(self);
        ode_part *part = &self->parts.items[*tail];
        *part = (ode_part){.shape = &shape_parts(body->def.shape)[i], .surface = surfaces[i], .body = id, .index = i};
        place_part(part, body->state.pose);
        file_part(self, tree_for(self, body->awake), *tail);
        self->heightfields += is_heightfield(part->shape);
        self->ground_placed_after = is_heightfield(part->shape) ? self->step : self->ground_placed_after;
        tail = &part->next;
    }
}

void ode_remove_parts(ode_backend *self, ode_body *body) {
    while (body->first_part) {
        uint32_t id = body->first_part;
        ode_part *part = &self->parts.items[id];
        while (part->touches.first)
            ode_end_touch(self, part->touches.first / 2);
        self->heightfields -= is_heightfield(part->shape);
        ode_destroy_geom(self, part);
        tree_remove(tree_for(self, body->awake), part->entry);
        body->first_part = part->next;
        part->next = self->free_part;
        self->free_part = id;
        self->free_part_count++;
    }
}

void ode_place_parts(ode_backend *self, ode_body *body) {
    FOR_EACH_PART(id, self, body) {
        ode_part *part = &self->parts.items[id];
        place_part(part, body->state.pose);
        if (!body->awake) {
            self->ground_placed_after = is_heightfield(part->shape) ? self->step : self->ground_placed_after;
            tree_remove(tree_for(self, false), part->entry);
            file_part(self, tree_for(self, false), id);
        } else if (!self->awake_tree_stale) {
            tree_set_box(tree_for(self, true), part->entry, part->box);
        }
    }
}

void ode_refile_parts(ode_backend *self, ode_body *body) {
    FOR_EACH_PART(id, self, body) {
        tree_remove(tree_for(self, !body->awake), self->parts.items[id].entry);
        file_part(self, tree_for(self, body->awake), id);
    }
}

static bool note_part(void *context, uint32_t id) {
    index_array *found = context;
    found->items[found->count++] = id;
    return true;
}

/* Sorted, because the tree's order depends on when queries made it rebuild. */
void ode_find_parts(ode_backend *self, int which, aabb box) {
    const tree *index = ode_tree(self, which);
    uint32_t from = self->nearby.count;
    if (!index->ids.count)
        return;
    self->kernels->overlap_tree(index, box, note_part, &self->nearby);
    sort_indices(self->nearby.items + from, self->nearby.count - from);
}
