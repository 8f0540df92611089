/* The three operations. Only the cells that the second operand really bites into are touched. */
#include "geometry/solid/assembly.h"
#include "geometry/solid/box_index.h"
#include "geometry/solid/carve.h"
#include "geometry/solid/operand/operand.h"

typedef struct operation {
    workshop *shop;
    assembly made;
    index_array near; /* the old cells within reach of b */
    polytope_list b;
    bool changed;
} operation;

static void drop_cell(operation *self, uint32_t cell) {
    self->made.fates.items[cell] = NODE_GONE;
    self->changed = true;
}

/* The polytope, cut so that the bared part of its face has the bared colour; or false if none of it is bared. */
static bool repaint(operation *self, polytope *form, const bared_face *bared) {
    plane opposite = plane_opposite(&bared->removed->faces[bared->face].plane);
    int face = form && aabb_overlaps(form->bounds, bared->removed->bounds) ? polytope_find_face(form, &opposite) : -1;
    if (face < 0 || form->faces[face].color == bared->color ||
        !polytope_faces_overlap(form, (uint32_t)face, bared->removed, bared->face))
        return false;
    polytope *part = polytope_trace(self->shop, form, bared->removed, bared->face, &self->made.fresh);
    part = part && part->lent ? polytope_copy(self->shop, part) : part;
    if (part) {
        part->faces[polytope_find_face(part, &opposite)].color = bared->color;
        SHOP_PUSH(self->shop, self->made.fresh, part);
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
        if (self->made.fates.items[cell] == cell && repaint(self, node_form(&self->made, cell), bared))
            drop_cell(self, cell);
    }
    shop_spend(self->shop, fresh->count + self->near.count);
}

/* Subtracts, or keeps what is inside. */
static void cut(operation *self, bool keep_inside) {
    workshop *shop = self->shop;
    carving knife = {shop, self->b.items, .paints = true};
    *(keep_inside ? &knife.inside : &knife.outside) = &self->made.fresh;
    box_index index = box_index_make(shop, self->b.items, self->b.count);
    index_array chosen = {0};
    for (uint32_t cell = 0, next = 0; cell < self->made.old->cell_count && shop_ok(shop); cell++) {
        carved taken = CARVED_NONE;
        if (next < self->near.count && self->near.items[next] == cell) {
            next++;
            box_index_find(shop, &index, self->made.old->boxes[cell], UINT32_MAX, &chosen);
            taken = carve(&knife, node_form(&self->made, cell), &chosen);
        }
        if (taken != (keep_inside ? CARVED_ALL : CARVED_NONE))
            drop_cell(self, cell);
    }
    for (uint32_t i = 0; i < knife.bared.count && shop_ok(shop); i++)
        paint_bared_face(self, &knife.bared.items[i]);
}

/* Adds what each of b's polytopes has beyond the old cells and those before it. */
static void add(operation *self) {
    workshop *shop = self->shop;
    polytope_list all = {0};
    for (uint32_t i = 0; i < self->near.count + self->b.count; i++)
        SHOP_PUSH(shop, all,
                  i < self->near.count ? node_form(&self->made, self->near.items[i])
                                       : self->b.items[i - self->near.count]);
    carving knife = {shop, all.items, .outside = &self->made.fresh};
    box_index index = box_index_make(shop, all.items, all.count);
    index_array chosen = {0};
    for (uint32_t i = self->near.count; i < all.count && shop_ok(shop); i++) {
        box_index_find(shop, &index, all.items[i]->bounds, i, &chosen);
        if (carve(&knife, all.items[i], &chosen) == CARVED_NONE)
            SHOP_PUSH(shop, self->made.fresh, all.items[i]);
    }
    self->changed = self->made.fresh.count > 0;
}

/* The old cells that a fresh one may touch: those beside a dropped one, and those that b may have been added to. */
static index_array find_neighbours(const operation *self, bool added) {
    const cell_set *old = self->made.old;
    const uint32_t *fates = self->made.fates.items;
    index_array found = {0};
    if (added)
        return self->near;
    bool *beside = SHOP_ARRAY(self->shop, bool, old->cell_count);
    for (uint32_t cell = 0; beside && cell < old->cell_count; cell++)
        for (uint32_t i = old->link_starts[cell]; fates[cell] == NODE_GONE && i < old->link_starts[cell + 1]; i++)
            beside[old->links[i]] = true;
    for (uint32_t cell = 0; beside && cell < old->cell_count; cell++)
        if (beside[cell] && fates[cell] == cell)
            SHOP_PUSH(self->shop, found, cell);
    return found;
}

static bool is_smaller(aabb a, aabb b) { return vec3_length(aabb_half(a)) < vec3_length(aabb_half(b)); }

static void bring_in(operation *self, const solid_operand *b, bool whole, double metre) {
    workshop *shop = self->shop;
    const cell_set *old = self->made.old;
    aabb bounds = bounds_mapped(shape_bounds(b->shape), &b->map);
    vec3 far = vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max));
    if (whole && !(largest_magnitude(dvec3_from(far)) <= 1.001 * SHAPE_MAX_SIZE)) {
        SHOP_REFUSE(shop, "the result would reach more than %g m from its origin", SHAPE_MAX_SIZE);
        return;
    }
    snapper snap = snap_start(shop, whole || is_smaller(bounds, old->bounds) ? bounds : old->bounds, metre);
    float slack = 4 * (float)snap.tolerance;
    aabb reach = aabb_grow(bounds, 0.02f * vec3_length(aabb_half(bounds)) + slack); /* round shapes get corners */
    for (uint32_t cell = 0; cell < old->cell_count; cell++)
        if (aabb_overlaps(reach, old->boxes[cell]))
            SHOP_PUSH(shop, self->near, cell);
    for (uint32_t i = 0; i < self->near.count; i++) {
        const polytope *form = old->cells[self->near.items[i]]->form;
        for (uint32_t face = 0; face < form->face_count; face++)
            snap_offer(&snap, &form->faces[face].plane);
    }
    aabb window = aabb_grow(old->bounds, 0.01f * vec3_length(aabb_half(old->bounds)) + slack);
    self->b = operand_polytopes(
        &snap, b, whole ? reach : (aabb){vec3_max(window.min, reach.min), vec3_min(window.max, reach.max)});
}

static void operate(workshop *shop, const cell_set *a, const solid_task *task, solid_result *result) {
    operation self = {shop, assembly_start(shop, a)};
    bool unite = task->operation == SOLID_UNITE;
    if (shop_ok(shop))
        bring_in(&self, &task->b, unite, task->metre);
    if (shop_ok(shop) && unite)
        add(&self);
    else if (shop_ok(shop))
        cut(&self, task->operation == SOLID_INTERSECT);
    result->unchanged = !self.changed;
    if (!shop_ok(shop) || !self.changed)
        return;
    assembly_enrol(&self.made);
    index_array neighbours = find_neighbours(&self, unite);
    assembly_link(&self.made, &neighbours);
    assembly_merge(&self.made);
    assembly_finish(&self.made, task->separate, task->recentre, result);
}

shove_status solid_combine(const shove_allocator *allocator, const solid_task *task, solid_result *result,
                           shape_error *error) {
    workshop shop;
    shop_open(&shop, allocator, task->work_limit, error);
    *result = (solid_result){.unchanged = false};
    solid_result converted = {.unchanged = false};
    const cell_set *a = shape_describe(task->a.shape)->solid;
    if (operand_check(&shop, &task->b, "the second shape") && !a && operand_check(&shop, &task->a, "the first shape")) {
        operate(&shop, NULL, &(solid_task){SOLID_UNITE, .b = task->a, .metre = task->metre}, &converted);
        a = converted.pieces.count ? converted.pieces.items[0].solid : NULL;
        if (!a)
            SHOP_REFUSE(&shop, "the first shape has no matter: it is all sensors, or thinner than %g m",
                        SHAPE_MIN_SIZE);
    }
    if (shop_ok(&shop))
        operate(&shop, a, task, result);
    solid_result_release(allocator, &converted);
    if (!shop_ok(&shop))
        solid_result_release(allocator, result);
    result->work = shop.work;
    return shop_close(&shop);
}
