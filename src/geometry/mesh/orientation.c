/* Which side of a closed mesh is inside. The faces fall into sheets, connected through sides that two faces share. */
#include "geometry/mesh/draft.h"

typedef struct sheet {
    uint32_t first, end; /* in the list of faces */
    bool whole;          /* closed by itself */
    double volume;       /* signed */
    aabb bounds;
} sheet;

typedef struct solid_finder {
    mesh_draft *draft;
    dvec3 middle;
    uint32_t *listed, listed_count;
    bool *seen;
    ARRAY(sheet) sheets;
} solid_finder;

static void flip_sheet(solid_finder *self, sheet *piece) {
    for (uint32_t i = piece->first; i < piece->end; i++) {
        draft_face *face = &self->draft->faces[self->listed[i]];
        face->flipped = !face->flipped;
    }
    piece->volume = -piece->volume;
}

/* Gathers a sheet, and winds all its faces as the first one is wound. */
static sheet gather_sheet(solid_finder *self, uint32_t seed) {
    draft_face *faces = self->draft->faces;
    sheet piece = {.first = self->listed_count, .whole = true, .bounds = AABB_EMPTY};
    self->seen[seed] = true;
    self->listed[self->listed_count++] = seed;
    for (uint32_t i = piece.first; i < self->listed_count; i++) {
        const draft_face *face = &faces[self->listed[i]];
        for (int side = 0; side < 3; side++) {
            vec3 vertex = self->draft->vertices[face->vertices[side]];
            piece.bounds = aabb_union(piece.bounds, (aabb){vertex, vertex});
            uint32_t twin = face->twins[side];
            piece.whole = piece.whole && twin < SIDE_CROWDED;
            if (twin >= SIDE_CROWDED || self->seen[twin / 3])
                continue;
            self->seen[twin / 3] = true;
            faces[twin / 3].flipped = face->flipped != (faces[twin / 3].vertices[twin % 3] == face->vertices[side]);
            self->listed[self->listed_count++] = twin / 3;
        }
    }
    piece.end = self->listed_count;
    return piece;
}

static double face_weight(const sheet *piece, const draft_face *face) {
    if (face->two_sided && !piece->whole)
        return 0;
    return face->flipped ? -1 : 1;
}

/* Finds the sheet's volume, wound as most of its faces were given. */
static void measure_sheet(solid_finder *self, sheet *piece) {
    uint32_t flipped = 0;
    for (uint32_t i = piece->first; i < piece->end; i++) {
        const draft_face *face = &self->draft->faces[self->listed[i]];
        dvec3 c[3];
        draft_corners(self->draft, face, c);
        double cone = dvec3_dot(area_vector(c[0], c[1], c[2]), dvec3_sub(c[0], self->middle)) / 6;
        piece->volume += face_weight(piece, face) * cone;
        flipped += face->flipped;
    }
    if (2 * flipped > piece->end - piece->first)
        flip_sheet(self, piece);
}

/* Whether the largest sheet winds round a point of this one, by the crossings of a slanted ray. */
static bool lies_within(const solid_finder *self, const sheet *piece, const sheet *outer) {
    const dvec3 ray = {0.5377, 0.7193, 0.4399};
    dvec3 c[3];
    draft_corners(self->draft, &self->draft->faces[self->listed[piece->first]], c);
    dvec3 from = blend(blend(c[0], c[1], 0.43), c[2], 0.31);
    bool inside = false;
    for (uint32_t i = outer->first; i < outer->end; i++) {
        draft_corners(self->draft, &self->draft->faces[self->listed[i]], c);
        double facing = dvec3_dot(area_vector(c[0], c[1], c[2]), dvec3_sub(c[0], from));
        bool crossed = true;
        for (int k = 0; k < 3 && crossed; k++)
            crossed = dvec3_dot(area_vector(from, c[k], c[(k + 1) % 3]), ray) * facing > 0;
        inside = inside != crossed;
    }
    return inside;
}

/* The largest sheet faces outward. A whole sheet that is wound against it is a cavity if it lies within it. Beyond a
 * budget of ray tests, bounds alone decide that. */
static void orient_sheets(solid_finder *self) {
    const sheet *largest = &self->sheets.items[0];
    double total = 0;
    for (uint32_t i = 0; i < self->sheets.count; i++) {
        total += self->sheets.items[i].volume;
        if (fabs(self->sheets.items[i].volume) > fabs(largest->volume))
            largest = &self->sheets.items[i];
    }
    bool inside_out = (largest->whole ? largest->volume : total) < 0;
    int ray_budget = largest->whole ? 16 : 0;
    for (uint32_t i = 0; i < self->sheets.count; i++) {
        sheet *piece = &self->sheets.items[i];
        if (inside_out)
            flip_sheet(self, piece);
        if (!piece->whole || piece->volume >= 0)
            continue;
        if (!aabb_contains(largest->bounds, piece->bounds) || (ray_budget-- > 0 && !lies_within(self, piece, largest)))
            flip_sheet(self, piece);
    }
}

static moments integrate(const solid_finder *self) {
    moment_sum sum = {.origin = self->middle};
    dvec3 area_sum = {0, 0, 0}; /* a closed surface's area vectors cancel */
    double area = 0;
    for (uint32_t s = 0; s < self->sheets.count; s++) {
        const sheet *piece = &self->sheets.items[s];
        for (uint32_t i = piece->first; i < piece->end; i++) {
            const draft_face *face = &self->draft->faces[self->listed[i]];
            dvec3 c[3];
            draft_corners(self->draft, face, c);
            moment_sum_add_cone(&sum, c, face_weight(piece, face));
            area_sum = dvec3_add_scaled(area_sum, area_vector(c[0], c[1], c[2]), face_weight(piece, face));
            area += dvec3_length(area_vector(c[0], c[1], c[2]));
        }
    }
    moments solid = moment_sum_total(&sum);
    const linear_map *s = &solid.spread;
    bool definite = s->x.x > 0 && s->x.x * s->y.y > s->x.y * s->y.x && linear_determinant(s) > 0;
    bool sound = definite && dvec3_length(area_sum) < 1e-4 * area && solid.volume > area * self->draft->tolerance / 8;
    return sound ? solid : (moments){.volume = 0};
}

bool draft_measure_solid(mesh_draft *draft, dvec3 middle, moments *solid) {
    solid_finder self = {.draft = draft,
                         .middle = middle,
                         .listed = memory_allocate(draft->allocator, draft->face_count, sizeof(uint32_t)),
                         .seen = memory_allocate(draft->allocator, draft->face_count, sizeof(bool))};
    bool ok = self.listed && self.seen;
    for (uint32_t face = 0; ok && face < draft->face_count; face++) {
        if (self.seen[face])
            continue;
        sheet piece = gather_sheet(&self, face);
        measure_sheet(&self, &piece);
        ok = ARRAY_PUSH(draft->allocator, self.sheets, piece);
    }
    if (ok && self.sheets.count > 0) {
        orient_sheets(&self);
        *solid = integrate(&self);
    }
    ARRAY_RELEASE(draft->allocator, self.sheets);
    memory_release(draft->allocator, self.seen);
    memory_release(draft->allocator, self.listed);
    return ok;
}
