/* A closed mesh as polytopes, by binary space partitioning. Space is split until no triangle crosses a region, and a
 * region is kept if the mesh winds round its middle. The triangles only suggest the planes, so their rounding cannot
 * make the result inconsistent. */
#include "geometry/mesh/inside.h"
#include "geometry/mesh/tree.h"
#include "geometry/solid/operand/converter.h"

enum { FRAGMENT_CORNERS = 8, TRIED_FACES = 6, MOST_SAMPLES = 128 };

/* What is left of a triangle within a region. */
typedef struct fragment {
    dvec3 corners[FRAGMENT_CORNERS];
    uint32_t count, triangle;
} fragment;

typedef struct region {
    polytope *form;
    fragment *fragments;
    uint32_t count;
} region;

typedef struct partition {
    const converter *part;
    csg_context *csg;
    const shove_shape *leaf;
    const mesh *surface;
    linear_map unmap;
    double flat; /* m: a corner this near to a plane is in it */
    ARRAY(region) pending;
} partition;

typedef struct divider {
    dvec3 unit, point;
    uint32_t fragment; /* whose plane it is, or UINT32_MAX */
} divider;

static fragment whole_triangle(const partition *self, uint32_t triangle) {
    const shape_def *def = shape_describe(self->leaf);
    const uint32_t *corners = &def->triangles[3 * (size_t)self->surface->triangles[triangle].source];
    fragment whole = {.count = 3, .triangle = triangle};
    for (int i = 0; i < 3; i++)
        whole.corners[i] = affine_apply(&self->part->map, def->points[corners[i]]);
    return whole;
}

/* Bit 0: it reaches inside. Bit 1: outside. */
static unsigned reach_of(const partition *self, const fragment *piece, const divider *cut, double *heights) {
    unsigned reach = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        heights[i] = dvec3_dot(cut->unit, dvec3_sub(piece->corners[i], cut->point));
        heights[i] = fabs(heights[i]) > self->flat ? heights[i] : 0;
        reach |= (heights[i] < 0) | (unsigned)(heights[i] > 0) << 1;
    }
    return reach;
}

/* One with no room for another corner stays whole, which only costs splits. */
static fragment clip_fragment(const fragment *piece, const double *heights, double side) {
    fragment part = {.triangle = piece->triangle};
    for (uint32_t i = 0, before = piece->count - 1; i < piece->count; before = i++) {
        bool crosses = heights[before] * heights[i] < 0, kept = side * heights[i] >= 0;
        if (part.count + crosses + kept > FRAGMENT_CORNERS)
            return *piece;
        if (crosses)
            part.corners[part.count++] =
                blend(piece->corners[before], piece->corners[i], heights[before] / (heights[before] - heights[i]));
        if (kept)
            part.corners[part.count++] = piece->corners[i];
    }
    return part;
}

/* About how many fragments the larger side gets, with a penalty for each that is cut. */
static double cost_of(const partition *self, const region *room, const divider *cut) {
    double counts[4] = {0}, heights[FRAGMENT_CORNERS];
    uint32_t stride = 1 + room->count / MOST_SAMPLES;
    for (uint32_t i = 0; i < room->count; i += stride)
        counts[reach_of(self, &room->fragments[i], cut, heights)] += stride;
    self->csg->work += 2 * room->count / stride;
    return greater(counts[1], counts[2]) + 2 * counts[3];
}

static divider along_fragment(const partition *self, const region *room, uint32_t index) {
    fragment whole = whole_triangle(self, room->fragments[index].triangle);
    dvec3 area = area_vector(whole.corners[0], whole.corners[1], whole.corners[2]);
    return (divider){dvec3_unit_or(area, (dvec3){0, 1, 0}), whole.corners[0], index};
}

/* A plane across an axis makes a cell that no face needs, so it must do much better than a face's. */
static divider choose_divider(const partition *self, const region *room) {
    divider best = along_fragment(self, room, 0);
    double least = 1e300;
    for (uint32_t i = 0; i < room->count; i += 1 + room->count / TRIED_FACES) {
        divider tried = along_fragment(self, room, i);
        double cost = cost_of(self, room, &tried);
        best = cost < least ? tried : best;
        least = lesser(cost, least);
    }
    dvec3 mean = {0, 0, 0};
    for (uint32_t i = 0; i < room->count; i++)
        mean = dvec3_add_scaled(mean, room->fragments[i].corners[i % 3], 1.0 / room->count);
    for (int axis = 0; axis < 3 && room->count > 16; axis++) {
        divider tried = {{axis == 0, axis == 1, axis == 2}, mean, UINT32_MAX};
        double cost = cost_of(self, room, &tried) + 8;
        best = cost < least ? tried : best;
        least = lesser(cost, least);
    }
    return best;
}

/* The fragment that gave the plane is always used up, and so is any that lies in it. */
static void add_region(partition *self, const region *room, const divider *cut, polytope *form, unsigned side) {
    ARRAY(fragment) fragments = {0};
    for (uint32_t i = 0; form && i < room->count; i++) {
        double heights[FRAGMENT_CORNERS];
        unsigned reach = i == cut->fragment ? 0 : reach_of(self, &room->fragments[i], cut, heights);
        if (reach & side)
            CSG_PUSH(self->csg, fragments,
                     reach == side ? room->fragments[i]
                                   : clip_fragment(&room->fragments[i], heights, side == 1 ? -1 : 1));
    }
    if (form)
        CSG_PUSH(self->csg, self->pending, (region){form, fragments.items, fragments.count});
}

static void split_region(partition *self, const region *room, divider cut) {
    solid_face face = {snap_plane(self->part->snap, cut.unit, cut.point)};
    polytope *inside = NULL, *outside = NULL;
    polytope_split(self->csg, room->form, &face, &inside, &outside);
    if (!(inside && outside) && cut.fragment == UINT32_MAX) { /* only a face's plane is sure to make progress */
        split_region(self, room, along_fragment(self, room, 0));
        return;
    }
    add_region(self, room, &cut, inside, 1);
    add_region(self, room, &cut, outside, 2);
    if (inside && outside)
        polytope_discard(self->csg, room->form);
}

static bool is_inside(const partition *self, const polytope *form) {
    dvec3 middle = {0, 0, 0};
    for (uint32_t i = 0; i < form->vertex_count; i++)
        middle = dvec3_add_scaled(middle, form->vertices[i].at, 1.0 / form->vertex_count);
    dvec3 from = linear_apply(&self->unmap, dvec3_sub(middle, self->part->map.origin));
    uint64_t leaves = 0;
    bool inside = mesh_encloses(self->surface, from, &leaves);
    self->csg->work += 20 * leaves;
    return inside;
}

static region first_region(const partition *self) {
    region room = {convert_bounds(self->part, shape_bounds(self->leaf))};
    ARRAY(fragment) fragments = {0};
    for (uint32_t i = 0; room.form && i < self->surface->triangle_count && csg_spend(self->csg, 5); i++) {
        fragment whole = whole_triangle(self, i);
        mesh_triangle bare = {{vec3_from(whole.corners[0]), vec3_from(whole.corners[1]), vec3_from(whole.corners[2])}};
        if (aabb_overlaps(mesh_triangle_bounds(&bare), room.form->bounds))
            CSG_PUSH(self->csg, fragments, whole);
        if (fragments.count > 2 * SOLID_MAX_CELLS)
            CSG_FAIL(self->csg, "a mesh in a solid operation may have at most %d triangles", 2 * SOLID_MAX_CELLS);
    }
    room.fragments = fragments.items;
    room.count = fragments.count;
    return room;
}

void convert_mesh(const converter *part, const shove_shape *leaf) {
    csg_context *csg = part->csg;
    partition self = {part, csg, leaf, shape_parts(leaf)->mesh, linear_inverse(&part->map.axes), part->snap->tolerance};
    region whole = first_region(&self);
    if (whole.form)
        CSG_PUSH(csg, self.pending, whole);
    while (self.pending.count && csg_ok(csg)) {
        region room = self.pending.items[--self.pending.count];
        csg_spend(csg, 10 + 8 * (uint64_t)room.count);
        if (room.count)
            split_region(&self, &room, choose_divider(&self, &room));
        else if (is_inside(&self, room.form))
            polytope_divide(csg, room.form, POLYTOPE_CROWDED, part->made);
        else
            polytope_discard(csg, room.form);
        csg_free(csg, room.fragments);
        if (part->made->count > 2 * SOLID_MAX_CELLS)
            CSG_FAIL(csg, "the mesh comes to more than %d cells", SOLID_MAX_CELLS);
    }
}
