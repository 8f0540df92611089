/* A solid's surface. Each face loses what its neighbours cover, which leaves convex patches. Their sides are sorted by
 * the exact line that each lies in, and every side takes in all the ends on its line: so there are no T-junctions. */
#include "geometry/solid/boundary.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/union_find.h"
#include "geometry/mesh/corners.h"

#include <stdlib.h>
#include <string.h>

/* Numbers equal runs of words alike, in the order in which they first come. */
typedef struct word_table {
    uint32_t width, count, *slots, mask;
    int64_t *words;
} word_table;

typedef struct patch_side {
    int64_t point[3];
    line_key line;
} patch_side;

typedef struct patch {
    uint32_t first, end; /* of the sides */
    uint32_t cell, face;
} patch;

/* One end of a side, on its line. */
typedef struct side_end {
    int64_t along;
    uint32_t line, point;
    uint32_t end; /* twice the side, and 1 more for its head */
} side_end;

typedef struct tracer {
    csg_context *csg;
    const cell_set *source;
    ARRAY(patch_side) sides;
    ARRAY(patch) patches;
    polytope_list bare, rest;
    index_array neighbours, outline;
    word_table points;
    uint32_t *stops;   /* the points of every line, in order */
    uint32_t *places;  /* each end's, among the stops */
    uint32_t *welds;   /* each point's: another that stands in for it, or itself */
    uint32_t *numbers; /* each point's in the result, from 1 */
    solid_boundary result;
} tracer;

static word_table table_make(csg_context *csg, uint32_t width, uint32_t most) {
    uint32_t size = 16;
    while (size < 2 * most)
        size *= 2;
    return (word_table){width, 0, CSG_ARRAY(csg, uint32_t, size), size - 1,
                        csg_allocate(csg, (size_t)width * (most + 1) * sizeof(int64_t))};
}

static uint32_t table_number(word_table *table, const void *key) {
    int64_t *words = memcpy(table->words + (size_t)table->count * table->width, key, table->width * sizeof *words);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < table->width; i++)
        hash = hash_word(hash, (uint64_t)words[i]);
    uint32_t slot = (uint32_t)(hash >> 32) & table->mask;
    for (; table->slots[slot]; slot = (slot + 1) & table->mask)
        if (!memcmp(table->words + (size_t)(table->slots[slot] - 1) * table->width, words,
                    table->width * sizeof *words))
            return table->slots[slot] - 1;
    table->slots[slot] = ++table->count;
    return table->count - 1;
}

static void add_patch(tracer *self, const polytope *form, const plane *surface, uint32_t cell, uint32_t face) {
    int own = polytope_find_face(form, surface);
    patch added = {self->sides.count, 0, cell, face};
    for (uint32_t i = form->starts[own], before = form->starts[own + 1] - 1u; i < form->starts[own + 1]; before = i++) {
        const plane *side = &form->faces[form->corners[i].across].plane;
        patch_side made = {.line = plane_line_key(surface, side)};
        plane_corner_key(surface, side, &form->faces[form->corners[before].across].plane, made.point);
        CSG_PUSH(self->csg, self->sides, made);
    }
    added.end = self->sides.count;
    CSG_PUSH(self->csg, self->patches, added);
    csg_spend(self->csg, 100 * (uint64_t)(added.end - added.first));
}

/* Leaves in `bare` the parts of the cell whose face in this plane the neighbour does not cover. */
static void cover(tracer *self, const plane *surface, const polytope *neighbour) {
    plane opposite = plane_opposite(surface);
    int facing = polytope_find_face(neighbour, &opposite);
    if (facing < 0)
        return;
    uint32_t kept = 0;
    self->rest.count = 0;
    for (uint32_t i = 0; i < self->bare.count && csg_spend(self->csg, 2); i++) {
        polytope *part = self->bare.items[i];
        if (aabb_overlaps(part->bounds, neighbour->bounds) &&
            polytope_faces_overlap(part, (uint32_t)polytope_find_face(part, surface), neighbour, (uint32_t)facing))
            polytope_discard(self->csg, polytope_trace(self->csg, part, neighbour, (uint32_t)facing, &self->rest));
        else
            self->bare.items[kept++] = part;
    }
    self->bare.count = kept;
    for (uint32_t i = 0; i < self->rest.count; i++)
        if (polytope_find_face(self->rest.items[i], surface) >= 0)
            CSG_PUSH(self->csg, self->bare, self->rest.items[i]);
        else
            polytope_discard(self->csg, self->rest.items[i]);
}

static void find_patches(tracer *self, uint32_t cell) {
    const cell_set *source = self->source;
    polytope *form = source->cells[cell]->form;
    self->neighbours.count = 0;
    for (uint32_t i = source->link_starts[cell]; i < source->link_starts[cell + 1]; i++)
        CSG_PUSH(self->csg, self->neighbours, source->links[i]);
    sort_indices(self->neighbours.items, self->neighbours.count);
    for (uint32_t face = 0; face < form->face_count && csg_spend(self->csg, self->neighbours.count); face++) {
        const plane *surface = &form->faces[face].plane;
        self->bare.count = 0;
        CSG_PUSH(self->csg, self->bare, form);
        for (uint32_t i = 0; i < self->neighbours.count && self->bare.count; i++)
            cover(self, surface, source->cells[self->neighbours.items[i]]->form);
        for (uint32_t i = 0; i < self->bare.count; i++) {
            add_patch(self, self->bare.items[i], surface, cell, face);
            polytope_discard(self->csg, self->bare.items[i]);
        }
    }
}

static int compare_ends(const void *a, const void *b) {
    const side_end *first = a, *second = b;
    if (first->line != second->line)
        return first->line < second->line ? -1 : 1;
    if (first->along != second->along)
        return first->along < second->along ? -1 : 1;
    return (first->point > second->point) - (first->point < second->point);
}

static dvec3 point_at(const tracer *self, uint32_t point) {
    const int64_t *key = self->points.words + 3 * (size_t)point;
    return (dvec3){(double)key[0] / PLANE_KEYS_PER_METRE, (double)key[1] / PLANE_KEYS_PER_METRE,
                   (double)key[2] / PLANE_KEYS_PER_METRE};
}

/* Points that floats could hardly tell apart, as at the tip of a cone, become one. */
static void weld_if_close(const tracer *self, uint32_t a, uint32_t b) {
    a = find_root(self->welds, a);
    b = find_root(self->welds, b);
    dvec3 p = point_at(self, a);
    if (largest_magnitude(dvec3_sub(p, point_at(self, b))) < 1e-6 + 2.5e-7 * largest_magnitude(p))
        self->welds[a > b ? a : b] = a > b ? b : a;
}

static bool find_stops(tracer *self) {
    uint32_t count = self->sides.count;
    word_table lines = table_make(self->csg, sizeof(line_key) / sizeof(int64_t), count);
    self->points = table_make(self->csg, 3, count);
    side_end *ends = CSG_ARRAY(self->csg, side_end, 2 * (size_t)count);
    self->stops = CSG_ARRAY(self->csg, uint32_t, 6 * (size_t)count);
    if (!csg_ok(self->csg) || !ends || !self->stops || !lines.slots || !self->points.slots)
        return false;
    self->places = self->stops + 2 * (size_t)count;
    self->welds = self->places + 2 * (size_t)count;
    self->numbers = self->welds + count;
    for (const patch *it = self->patches.items; it < ARRAY_END(self->patches); it++)
        for (uint32_t side = it->first; side < it->end; side++) {
            const line_key *line = &self->sides.items[side].line;
            uint32_t number = table_number(&lines, line);
            for (uint32_t head = 0; head < 2; head++) {
                const int64_t *point = self->sides.items[side + head < it->end ? side + head : it->first].point;
                ends[2 * side + head] =
                    (side_end){point[line->axis], number, table_number(&self->points, point), 2 * side + head};
            }
        }
    qsort(ends, 2 * (size_t)count, sizeof *ends, compare_ends);
    for (uint32_t point = 0; point < self->points.count; point++)
        self->welds[point] = point;
    for (uint32_t i = 0, stop = 0; i < 2 * count; i++) {
        if (i > 0 && compare_ends(&ends[i - 1], &ends[i]) != 0) {
            stop++;
            if (ends[i - 1].line == ends[i].line)
                weld_if_close(self, ends[i - 1].point, ends[i].point);
        }
        self->stops[stop] = ends[i].point;
        self->places[ends[i].end] = stop;
    }
    return true;
}

static void extend_outline(tracer *self, uint32_t point) {
    index_array *outline = &self->outline;
    if (outline->count >= 2 && outline->items[outline->count - 2] == point) /* a spike, where welding closed a gap */
        outline->count--;
    else if (!outline->count || outline->items[outline->count - 1] != point)
        CSG_PUSH(self->csg, *outline, point);
}

static void trace_outline(tracer *self, const patch *it) {
    index_array *outline = &self->outline;
    outline->count = 0;
    for (uint32_t side = it->first; side < it->end; side++)
        for (uint32_t stop = self->places[2 * side], last = self->places[2 * side + 1]; stop != last;
             stop = stop < last ? stop + 1 : stop - 1)
            extend_outline(self, find_root(self->welds, self->stops[stop]));
    if (outline->count > 1 && outline->items[outline->count - 1] == outline->items[0])
        outline->count--;
}

static uint32_t number_point(tracer *self, uint32_t point) {
    if (!self->numbers[point]) {
        CSG_PUSH(self->csg, self->result.points, point_at(self, point));
        self->numbers[point] = self->result.points.count;
    }
    return self->numbers[point] - 1;
}

static void add_triangle(tracer *self, const patch *it, uint32_t a, uint32_t b, uint32_t c) {
    if (a != b && b != c && c != a)
        CSG_PUSH(self->csg, self->result.triangles, (boundary_triangle){{a, b, c}, it->cell, it->face});
}

/* Makes the key of a triangle's corners. Returns 1 if ascending order is its own way round, else -1. */
static int key_of(const boundary_triangle *triangle, int64_t key[3]) {
    uint32_t sorted[3];
    bool turned_over = sort_corners(triangle->corners, sorted);
    for (int i = 0; i < 3; i++)
        key[i] = sorted[i];
    return turned_over ? -1 : 1;
}

/* Where welding has closed a crack, triangles lie back to back. Such pairs go, and the rest get their final points. */
static void cancel_opposed_triangles(tracer *self) {
    boundary_triangle *triangles = self->result.triangles.items;
    uint32_t count = self->result.triangles.count, kept = 0;
    word_table seen = table_make(self->csg, 3, count);
    int *surplus = CSG_ARRAY(self->csg, int, count);
    if (!csg_ok(self->csg) || !surplus || !seen.slots)
        return;
    int64_t sorted[3];
    for (uint32_t i = 0; i < count; i++) {
        int turn = key_of(&triangles[i], sorted);
        surplus[table_number(&seen, sorted)] += turn;
    }
    for (uint32_t i = 0; i < count; i++) {
        int turn = key_of(&triangles[i], sorted), *left = &surplus[table_number(&seen, sorted)];
        if (*left * turn <= 0)
            continue;
        *left -= turn;
        triangles[kept] = triangles[i];
        for (int k = 0; k < 3; k++)
            triangles[kept].corners[k] = number_point(self, triangles[kept].corners[k]);
        kept++;
    }
    self->result.triangles.count = kept;
}

/* How far the corner stands out from the line between its neighbours. */
static double prominence(dvec3 before, dvec3 at, dvec3 after) {
    return dvec3_length(area_vector(before, at, after)) / (dvec3_length(dvec3_sub(after, before)) + 1e-300);
}

/* Clips ears. One is passed over if it is flat, or if it would leave a flat corner on its new side; after a whole round
 * of those, any will do. */
static void triangulate(tracer *self, const patch *it) {
    uint32_t *points = self->outline.items, count = self->outline.count;
    for (uint32_t i = 0, passed = 0; count >= 3 && csg_spend(self->csg, 10 + count / 16); i = (i + 1) % count) {
        dvec3 p[5];
        for (uint32_t k = 0; k < 5; k++)
            p[k] = point_at(self, points[(i + count + k - 2) % count]);
        const double flat = 1e-9;
        bool good = count == 3 || (prominence(p[1], p[2], p[3]) > flat && prominence(p[1], p[4], p[3]) > flat &&
                                   prominence(p[1], p[0], p[3]) > flat);
        if (!good && ++passed <= count)
            continue;
        add_triangle(self, it, points[(i + count - 1) % count], points[i], points[(i + 1) % count]);
        memmove(points + i, points + i + 1, (--count - i) * sizeof *points);
        passed = good ? 0 : passed;
    }
}

solid_boundary solid_find_boundary(csg_context *csg, const cell_set *source) {
    tracer self = {csg, source};
    for (uint32_t cell = 0; cell < source->cell_count && csg_ok(csg); cell++)
        find_patches(&self, cell);
    if (!csg_ok(csg) || !find_stops(&self))
        return self.result;
    for (uint32_t i = 0; i < self.patches.count && csg_ok(csg); i++) {
        trace_outline(&self, &self.patches.items[i]);
        triangulate(&self, &self.patches.items[i]);
    }
    cancel_opposed_triangles(&self);
    return self.result;
}
