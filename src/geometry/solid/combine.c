/* The three operations. Only the cells that the second operand really cuts into are touched. */
#include "geometry/solid/combine.h"

#include "geometry/solid/builder.h"
#include "geometry/solid/polytope/box_index.h"
#include "geometry/solid/polytope/carve.h"

typedef struct operation {
    csg_context *csg;
    solid_builder made;
    index_array near; /* the old cells within reach of b */
    polytope_list b;
    bool changed;
} operation;

static void drop_cell(operation *self, uint32_t cell) {
    self->made.merged_into.items[cell] = NODE_GONE;
    self->changed = true;
}

/* The polytope, cut so that the bared part of its face has the bared colour; or false if none of it is bared. */
static bool repaint(operation *self, polytope *form, const bared_face *bared) {
    plane opposite = plane_opposite(&bared->removed->faces[bared->face].plane);
    int face = form && aabb_overlaps(form->bounds, bared->removed->bounds) ? polytope_find_face(form, &opposite) : -1;
    if (face < 0 || form->faces[face].color == bared->color ||
        !polytope_faces_overlap(form, (uint32_t)face, bared->removed, bared->face))
        return false;
    polytope *part = polytope_trace(self->csg, form, bared->removed, bared->face, &self->made.fresh);
    part = part && part->borrowed ? polytope_copy(self->csg, part) : part;
    if (part) {
        part->faces[polytope_find_face(part, &opposite)].color = bared->color;
        CSG_PUSH(self->csg, self->made.fresh, part);
    }
    return true;
}

static void paint_bared_face(operation *self, const bared_face *bared) {
    polytope_list *fresh = &self->made.fresh;
    for (uint32_t i = 0, count = fresh->count; i < count; i++)
        if (repaint(self, fresh->items[i], bared))
            fresh->items[i] = NULL;
    for (uint32_t i = 0; i < self->near.count; i++) {
        uint32_t cell = self->near.items[i];
        if (self->made.merged_into.items[cell] == cell && repaint(self, node_form(&self->made, cell), bared))
            drop_cell(self, cell);
    }
    csg_spend(self->csg, fresh->count + self->near.count);
}

/* Subtracts, or keeps what is inside. */
static void cut(operation *self, bool keep_inside) {
    csg_context *csg = self->csg;
    carving carver = {csg, self->b.items, .paints = true};
    *(keep_inside ? &carver.inside : &carver.outside) = &self->made.fresh;
    box_index index = box_index_make(csg, self->b.items, self->b.count);
    index_array chosen = {0};
    for (uint32_t cell = 0, next = 0; cell < self->made.old->cell_count && csg_ok(csg); cell++) {
        carved taken = CARVED_NONE;
        if (next < self->near.count && self->near.items[next] == cell) {
            next++;
            box_index_find(csg, &index, self->made.old->boxes[cell], UINT32_MAX, &chosen);
            taken = carve(&carver, node_form(&self->made, cell), &chosen);
        }
        if (taken != (keep_inside ? CARVED_ALL : CARVED_NONE))
            drop_cell(self, cell);
    }
    for (uint32_t i = 0; i < carver.bared.count && csg_ok(csg); i++)
        paint_bared_face(self, &carver.bared.items[i]);
}

/* Adds what each of b's polytopes has beyond the old cells and those before it. */
static void add(operation *self) {
    csg_context *csg = self->csg;
    polytope_list all = {0};
    for (uint32_t i = 0; i < self->near.count + self->b.count; i++)
        CSG_PUSH(csg, all,
                 i < self->near.count ? node_form(&self->made, self->near.items[i])
                                      : self->b.items[i - self->near.count]);
    carving carver = {csg, all.items, .outside = &self->made.fresh};
    box_index index = box_index_make(csg, all.items, all.count);
    index_array chosen = {0};
    for (uint32_t i = self->near.count; i < all.count && csg_ok(csg); i++) {
        box_index_find(csg, &index, all.items[i]->bounds, i, &chosen);
        if (carve(&carver, all.items[i], &chosen) == CARVED_NONE)
            CSG_PUSH(csg, self->made.fresh, all.items[i]);
    }
    self->changed = self->made.fresh.count > 0;
}

/* The old cells that a fresh one may touch: those beside a dropped one, and those that b may have been added to. */
static index_array find_neighbours(const operation *self, bool added) {
    const cell_set *old = self->made.old;
    const uint32_t *merged_into = self->made.merged_into.items;
    index_array found = {0};
    if (added)
        return self->near;
    bool *beside = CSG_ARRAY(self->csg, bool, old->cell_count);
    for (uint32_t cell = 0; beside && cell < old->cell_count; cell++)
        for (uint32_t i = old->link_starts[cell]; merged_into[cell] == NODE_GONE && i < old->link_starts[cell + 1]; i++)
            beside[old->links[i]] = true;
    for (uint32_t cell = 0; beside && cell < old->cell_count; cell++)
        if (beside[cell] && merged_into[cell] == cell)
            CSG_PUSH(self->csg, found, cell);
    return found;
}

static bool is_smaller(aabb a, aabb b) { return vec3_length(aabb_half(a)) < vec3_length(aabb_half(b)); }

static void convert_operand(operation *self, const solid_operand *b, bool whole, double metre) {
    csg_context *csg = self->csg;
    const cell_set *old = self->made.old;
    aabb bounds = bounds_mapped(shape_bounds(b->shape), &b->map);
    vec3 far = aabb_reach(bounds);
    if (whole && !(largest_magnitude(dvec3_from(far)) <= 1.001 * SHAPE_MAX_SIZE)) {
        CSG_FAIL(csg, "the result would reach more than %g m from its origin", SHAPE_MAX_SIZE);
        return;
    }
    snapper snap = snap_start(csg, whole || is_smaller(bounds, old->bounds) ? bounds : old->bounds, metre);
    float slack = 4 * (float)snap.tolerance;
    aabb reach = aabb_grow(bounds, 0.02f * vec3_length(aabb_half(bounds)) + slack); /* round shapes get corners */
    for (uint32_t cell = 0; cell < old->cell_count; cell++)
        if (aabb_overlaps(reach, old->boxes[cell]))
            CSG_PUSH(csg, self->near, cell);
    for (uint32_t i = 0; i < self->near.count; i++) {
        const polytope *form = old->cells[self->near.items[i]]->form;
        for (uint32_t face = 0; face < form->face_count; face++)
            snap_offer(&snap, &form->faces[face].plane);
    }
    aabb window = aabb_grow(old->bounds, 0.01f * vec3_length(aabb_half(old->bounds)) + slack);
    self->b = operand_polytopes(
        &snap, b, whole ? reach : (aabb){vec3_max(window.min, reach.min), vec3_min(window.max, reach.max)});
}

static void operate(csg_context *csg, const cell_set *a, const solid_task *task, solid_result *result) {
    operation self = {csg, builder_start(csg, a)};
    bool unite = task->operation == SOLID_UNITE;
    if (csg_ok(csg))
        convert_operand(&self, &task->b, unite, task->metre);
    if (csg_ok(csg) && unite)
        add(&self);
    else if (csg_ok(csg))
        cut(&self, task->operation == SOLID_INTERSECT);
    result->unchanged = !self.changed;
    if (!csg_ok(csg) || !self.changed)
        return;
    builder_add_nodes(&self.made);
    index_array neighbours = find_neighbours(&self, unite);
    builder_link(&self.made, &neighbours);
    builder_merge(&self.made);
    builder_finish(&self.made, task->separate, task->recentre, &result->pieces);
}

shove_status solid_combine(const shove_allocator *allocator, const solid_task *task, solid_result *result,
                           shape_error *error) {
    csg_context csg;
    csg_open(&csg, allocator, task->work_limit, error);
    *result = (solid_result){.unchanged = false};
    solid_result converted = {.unchanged = false};
    const cell_set *a = shape_describe(task->a.shape)->solid;
    if (operand_check(&csg, &task->b, "the second shape") && !a && operand_check(&csg, &task->a, "the first shape")) {
        operate(&csg, NULL, &(solid_task){SOLID_UNITE, .b = task->a, .metre = task->metre}, &converted);
        a = converted.pieces.count ? converted.pieces.items[0].solid : NULL;
        if (!a)
            CSG_FAIL(&csg, "the first shape has no matter: it is all sensors, or thinner than %g m", SHAPE_MIN_SIZE);
    }
    if (csg_ok(&csg))
        operate(&csg, a, task, result);
    solid_result_release(allocator, &converted);
    if (!csg_ok(&csg))
        solid_result_release(allocator, result);
    result->work = csg.work;
    return csg_close(&csg);
}

void solid_result_release(const shove_allocator *allocator, solid_result *result) {
    solid_pieces_release(allocator, &result->pieces);
}
