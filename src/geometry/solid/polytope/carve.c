/* Subtracts each cutter by splitting off what lies outside each of its faces in turn. */
#include "geometry/solid/polytope/carve.h"

#include "geometry/solid/cell_set.h"

/* A face of the cutter that crosses what is being cut. */
typedef struct cutting_face {
    solid_face face;
    double score;
} cutting_face;

typedef struct cutting_faces {
    uint32_t count;
    cutting_face items[POLYTOPE_MAX_FACES];
} cutting_faces;

static solid_color color_of(const polytope *cutter, uint32_t face) {
    return cutter->faces[face].color ? cutter->faces[face].color : cutter->matter.color;
}

/* False if a face of either keeps them apart. */
static bool find_cuts(csg_context *csg, const polytope *form, const polytope *cutter, bool paints,
                      cutting_faces *found) {
    found->count = 0;
    for (uint32_t face = 0; face < cutter->face_count; face++) {
        const plane *cut = &cutter->faces[face].plane;
        csg->work += 1 + form->vertex_count / 4;
        if (!polytope_reaches(form, cut, -1))
            return false;
        if (polytope_reaches(form, cut, 1))
            found->items[found->count++] = (cutting_face){{*cut, paints ? color_of(cutter, face) : 0}, 1e300};
    }
    return csg_spend(csg, form->face_count * cutter->vertex_count / 8) &&
           (found->count < 2 || !polytope_separates(form, cutter));
}

static polytope *clip_by_all(csg_context *csg, polytope *form, const cutting_faces *cuts) {
    polytope *core = form;
    for (uint32_t i = 0; core && i < cuts->count; i++) {
        polytope *inside = NULL;
        polytope_split(csg, core, &cuts->items[i].face, &inside, NULL);
        if (core != form && core != inside)
            polytope_discard(csg, core);
        core = inside;
    }
    return core;
}

polytope *polytope_common(csg_context *csg, polytope *form, const polytope *cutter) {
    cutting_faces cuts;
    return find_cuts(csg, form, cutter, false, &cuts) ? clip_by_all(csg, form, &cuts) : NULL;
}

/* A plane that does not bound the core would only cut up what stays. */
static void drop_needless_cuts(cutting_faces *cuts, const polytope *core) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cuts->count; i++)
        if (polytope_find_face(core, &cuts->items[i].face.plane) >= 0)
            cuts->items[kept++] = cuts->items[i];
    cuts->count = kept;
}

/* A measure of how much lies outside the plane. */
static double outside_measure(const polytope *form, const plane *cut) {
    double sum = 0;
    for (uint32_t i = 0; i < form->vertex_count; i++)
        sum += greater(plane_height(cut, form->vertices[i].at), 0);
    return sum / dvec3_length(plane_direction(cut));
}

/* The largest part goes first, which keeps the later ones small and so out of the way of later cuts. Scores shrink as
 * the form does, so only the best need be measured again. */
static solid_face take_best_cut(csg_context *csg, cutting_faces *cuts, const polytope *form) {
    uint32_t best = 0;
    for (uint32_t measured = UINT32_MAX; cuts->count > 1; measured = best) {
        for (uint32_t i = 0; i < cuts->count; i++)
            best = cuts->items[i].score > cuts->items[best].score ? i : best;
        if (best == measured)
            break;
        cuts->items[best].score = outside_measure(form, &cuts->items[best].face.plane);
        csg->work += 1 + (form->vertex_count + cuts->count) / 8;
    }
    solid_face face = cuts->items[best].face;
    cuts->items[best] = cuts->items[--cuts->count];
    return face;
}

static void put_aside(carving *self, polytope *part, uint32_t next_cutter) {
    self->divided.count = 0;
    polytope_divide(self->csg, part, POLYTOPE_CROWDED, &self->divided);
    for (uint32_t i = 0; i < self->divided.count; i++)
        CSG_PUSH(self->csg, self->pending, (remainder_part){self->divided.items[i], next_cutter});
}

static void peel(carving *self, polytope *form, cutting_faces *cuts, uint32_t next_cutter) {
    for (polytope *rest = form; rest && cuts->count;) {
        solid_face face = take_best_cut(self->csg, cuts, rest);
        polytope *inside = NULL, *outside = NULL;
        polytope_split(self->csg, rest, &face, cuts->count ? &inside : NULL, &outside);
        if (outside)
            put_aside(self, outside, next_cutter);
        if (rest != form && rest != inside && rest != outside)
            polytope_discard(self->csg, rest);
        rest = inside;
    }
}

static void note_bared_faces(carving *self, const polytope *core, const polytope *cutter) {
    for (uint32_t face = 0; face < core->face_count; face++) {
        int same = polytope_find_face(cutter, &core->faces[face].plane);
        if (same < 0 || color_of(cutter, (uint32_t)same) == core->faces[face].color)
            continue;
        CSG_PUSH(self->csg, self->bared, (bared_face){core, face, color_of(cutter, (uint32_t)same)});
    }
}

/* Takes the cutter out of a part, which is used up. False, with nothing done, if they share no volume. */
static bool cut_remainder(carving *self, remainder_part part, const polytope *cutter) {
    cutting_faces cuts;
    if (!find_cuts(self->csg, part.form, cutter, self->paints, &cuts))
        return false;
    polytope *core = clip_by_all(self->csg, part.form, &cuts);
    if (!core)
        return false;
    drop_needless_cuts(&cuts, core);
    peel(self, part.form, &cuts, part.next_cutter + 1);
    if (core != part.form)
        polytope_discard(self->csg, part.form);
    uint32_t bared = self->bared.count;
    if (self->paints && !self->inside)
        note_bared_faces(self, core, cutter);
    if (self->inside)
        CSG_PUSH(self->csg, *self->inside, core);
    else if (self->bared.count == bared)
        polytope_discard(self->csg, core);
    return true;
}

/* Whether any of the cutters that are left cut it. */
static bool meet_cutters(carving *self, remainder_part part, const index_array *chosen) {
    for (; part.next_cutter < chosen->count && csg_ok(self->csg); part.next_cutter++) {
        const polytope *cutter = self->cutters[chosen->items[part.next_cutter]];
        self->csg->work += part.next_cutter % 4 == 0;
        if (aabb_overlaps(part.form->bounds, cutter->bounds) && cut_remainder(self, part, cutter))
            return true;
    }
    return false;
}

carved carve(carving *self, polytope *form, const index_array *chosen) {
    csg_context *csg = self->csg;
    uint32_t first_inside = self->inside ? self->inside->count : 0, kept = 0;
    self->pending.count = 0;
    if (!meet_cutters(self, (remainder_part){form, 0}, chosen))
        return CARVED_NONE;
    while (self->pending.count && csg_spend(csg, 1)) {
        remainder_part part = self->pending.items[--self->pending.count];
        if (meet_cutters(self, part, chosen))
            continue;
        kept++;
        if (self->outside)
            CSG_PUSH(csg, *self->outside, part.form);
        else
            polytope_discard(csg, part.form);
        if ((self->outside ? self->outside->count : 0) + (self->inside ? self->inside->count : 0) > 4 * SOLID_MAX_CELLS)
            CSG_FAIL(csg, "the result would have more than %d cells", SOLID_MAX_CELLS);
    }
    while (!kept && self->inside && self->inside->count > first_inside)
        polytope_discard(csg, self->inside->items[--self->inside->count]);
    return kept ? CARVED_SOME : CARVED_ALL;
}
