/* Cuts the components until they are near enough to convex, and then joins those that are so together. */
#include "geometry/pieces/splitter.h"

/* As shares of the mesh's longest side: how far a hull may stray, and the thickness of a slab. A thin mesh is held
 * closer, by a share of its thickness. */
static const double stray_share = 0.0025, thin_share = 0.1, slab_share = 0.004;
/* m: both stop growing with the mesh here, where they would begin to be seen. */
static const double most_stray = 0.004;

/* After CLOSE_CUTS, a hull may stray ROUGH times as far. The work is in units of about 10 ns. */
enum {
    CLOSE_CUTS = 96,
    ROUGH = 3,
    MOST_CUTS = 512,
    LEAST_WORK = 2000000,
    WORK_FOR_EACH_FACE = 20000,
    MOST_WORK = 40000000
};

static bool has_work_left(const splitter *self) {
    return self->work < MOST_WORK && self->work < LEAST_WORK + (uint64_t)WORK_FOR_EACH_FACE * self->draft.face_count;
}

static bool cut_component(splitter *self, uint32_t index) {
    if (!ARRAY_RESERVE(self->allocator, self->components, self->components.count + 1))
        return false;
    component *it = &self->components.items[index], halves[2] = {{.solid = false}, {.solid = false}};
    cut_plane cut;
    if (!component_gather(self, it) || !splitter_find_hull(self) || !component_choose_cut(self, it, &cut))
        return false;
    it->concavity = 0;
    if (is_zero(cut.normal))
        return true;
    bool ok = component_gather(self, it) && splitter_find_hull(self) && component_divide(self, it, cut, 1, halves) &&
              component_bury_corners(self, it, cut, halves) && component_measure(self, &halves[0]) &&
              component_measure(self, &halves[1]);
    component_release(self, it);
    *it = halves[0];
    self->components.items[self->components.count++] = halves[1];
    return ok;
}

static bool cut_components(splitter *self) {
    for (uint32_t i = 0; i < self->components.count; i++)
        if (!component_measure(self, &self->components.items[i]))
            return false;
    for (uint32_t cuts = 0; cuts < MOST_CUTS && has_work_left(self) && self->components.count; cuts++) {
        uint32_t worst = 0;
        for (uint32_t i = 1; i < self->components.count; i++)
            worst = self->components.items[i].concavity > self->components.items[worst].concavity ? i : worst;
        if (self->components.items[worst].concavity <= self->tolerance * (cuts < CLOSE_CUTS ? 1 : ROUGH))
            break;
        if (!cut_component(self, worst))
            return false;
    }
    return true;
}

static bool append_component(const splitter *self, component *to, const component *from) {
    for (uint32_t i = 0; i < from->fragments.count; i++)
        if (!ARRAY_PUSH(self->allocator, to->fragments, from->fragments.items[i]))
            return false;
    for (uint32_t i = 0; i < from->buried.count; i++)
        if (!ARRAY_PUSH(self->allocator, to->buried, from->buried.items[i]))
            return false;
    return true;
}

/* Empties `other` into `it` if the two make a good hull together, and fill it. */
static bool try_merge(splitter *self, component *it, component *other) {
    if (it->shell != other->shell || !aabb_overlaps(aabb_grow(it->bounds, (float)self->flat), other->bounds))
        return true;
    component before = *it;
    double volume = it->volume + other->volume;
    if (!append_component(self, it, other) || !component_gather(self, it) || !splitter_find_hull(self))
        return false;
    bool fills = splitter_volume(self) - volume < splitter_area(self) * self->flat / 4;
    if (fills && !component_measure(self, it))
        return false;
    if (fills && it->concavity <= self->tolerance) {
        it->volume = volume;
        component_release(self, other);
        other->bounds = AABB_EMPTY;
        return true;
    }
    it->volume = before.volume;
    it->fragments.count = before.fragments.count;
    it->buried.count = before.buried.count;
    it->bounds = before.bounds;
    return true;
}

/* A cut runs right through a component, and also parts what needed no parting. */
static bool merge_components(splitter *self) {
    component *components = self->components.items;
    for (uint32_t i = 0; i < self->components.count; i++)
        for (uint32_t k = 0; k < i && has_work_left(self); k++)
            if (!try_merge(self, &components[i], &components[k]))
                return false;
    return true;
}

splitter *splitter_run(const shove_allocator *allocator, const shape_part *whole) {
    splitter *self = memory_allocate(allocator, 1, sizeof *self);
    if (!self)
        return NULL;
    double side = 2 * largest_magnitude(dvec3_from(aabb_half(whole->bounds)));
    self->allocator = allocator;
    self->whole = whole;
    self->draft = (mesh_draft){.allocator = allocator, .tolerance = 4e-6 * side};
    self->tolerance = lesser(stray_share * side, most_stray);
    if (whole->mesh->closed)
        self->tolerance = lesser(self->tolerance, thin_share * whole->core_radius);
    self->tolerance = greater(self->tolerance, 16 * self->draft.tolerance);
    self->flat = self->tolerance / 4;
    self->thickness = greater(lesser(slab_share * side, most_stray), greater(self->tolerance, SHAPE_MIN_SIZE));
    self->step = (side + 4 * self->thickness) / QUICKHULL_GRID;
    if (splitter_find_shells(self) && cut_components(self) && merge_components(self))
        return self;
    splitter_release(self);
    return NULL;
}

void splitter_release(splitter *self) {
    const shove_allocator *allocator = self->allocator;
    for (uint32_t i = 0; i < self->components.count; i++)
        component_release(self, &self->components.items[i]);
    ARRAY_RELEASE(allocator, self->components);
    ARRAY_RELEASE(allocator, self->points);
    ARRAY_RELEASE(allocator, self->grid);
    ARRAY_RELEASE(allocator, self->links);
    memory_release(allocator, self->normals);
    mesh_draft_release(&self->draft);
    memory_release(allocator, self);
}
