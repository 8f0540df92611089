/* Where to cut a component. A notch is an edge that keeps it from being convex: a solid's valley or pinch, or a sheet's
 * fold or rim. A plane through notches ends them exactly (Chazelle, 1981), and one that leaves small hulls does well
 * where the notches are many and slight. Planes are scored by both. */
#include "geometry/pieces/splitter.h"

/* Planes are drawn through this many notches, and the best of those are tried on about SAMPLED_FRAGMENTS. */
enum { SEED_NOTCHES = 8, NOTCH_TRIALS = 4, OTHER_TRIALS = 5, SAMPLED_FRAGMENTS = 64 };
/* What halving a component evenly is worth, against ending all its notches or losing all its volume. */
static const double evenness_score = 0.2;

typedef struct notch {
    dvec3 ends[2];
    dvec3 normal;  /* of its face */
    dvec3 between; /* the normal of the plane that halves its angle */
    double weight; /* its length, times its sharpness, times the depth of its face; negative for a ridge */
} notch;

typedef struct candidate {
    cut_plane plane;
    double share; /* of the notches' weight that lies in it */
    component halves[2];
} candidate;

typedef struct cut_search {
    splitter *split;
    const component *it;
    ARRAY(notch) notches;
    double weight;      /* of them all */
    linear_map bending; /* how the surface curves: positive along a direction in which it is hollow */
    uint32_t count;
    candidate candidates[NOTCH_TRIALS + OTHER_TRIALS];
} cut_search;

static notch notch_at(const cut_search *self, const fragment *face, uint32_t corner) {
    const splitter *split = self->split;
    dvec3 span = fragment_span(face, corner), out = fragment_outward(split, face, corner);
    notch it = {{face->corners[corner], dvec3_add(face->corners[corner], span)}, split->normals[face->face], out, 0};
    uint32_t twin = split->draft.faces[face->face].twins[face->sides[corner]];
    double sharpness = self->it->solid && twin == SIDE_ALONE ? 0 : 1;
    if (twin < SIDE_CROWDED) {
        uint32_t apex = split->draft.faces[twin / 3].vertices[(twin + 2) % 3];
        dvec3 away = dvec3_sub(dvec3_from(split->draft.vertices[apex]), it.ends[0]);
        double rise = dvec3_dot(away, it.normal);
        away = dvec3_unit_or(dvec3_add_scaled(dvec3_scale(out, dvec3_dot(away, out)), it.normal, rise), out);
        it.between = dvec3_unit_or(dvec3_add(out, away), it.normal);
        sharpness = (self->it->solid && rise < 0 ? -1 : 1) * dvec3_length(dvec3_sub(out, away));
    }
    it.weight = fabs(sharpness) > 1e-3 ? dvec3_length(span) * sharpness * face->depth : 0;
    return it;
}

static bool list_notches(cut_search *self) {
    const component *it = self->it;
    for (const fragment *face = it->fragments.items; face < ARRAY_END(it->fragments); face++)
        for (uint32_t i = 0; i < face->count && face->depth > self->split->flat; i++) {
            notch found = face->sides[i] == NO_SIDE ? (notch){.weight = 0} : notch_at(self, face, i);
            self->weight += greater(found.weight, 0);
            linear_add_outer(&self->bending, found.between, found.weight);
            if (found.weight > 0 && !ARRAY_PUSH(self->split->allocator, self->notches, found))
                return false;
        }
    self->split->work += 20 * (uint64_t)it->fragments.count;
    return true;
}

/* How far the hull reaches along the plane's normal, from the plane: backward, then forward. */
static void find_extent(const splitter *split, cut_plane plane, double extent[2]) {
    extent[0] = 1e300;
    extent[1] = -1e300;
    for (uint32_t i = 0; i < 3 * split->plane_count; i++) {
        double height = height_over_cut(plane, split->points.items[split->hull.faces[i / 3].points[i % 3]]);
        extent[0] = lesser(extent[0], height);
        extent[1] = greater(extent[1], height);
    }
}

static double share_in(const cut_search *self, cut_plane plane) {
    double sum = 0;
    for (const notch *it = self->notches.items; it < ARRAY_END(self->notches); it++)
        if (fabs(height_over_cut(plane, it->ends[0])) <= self->split->flat &&
            fabs(height_over_cut(plane, it->ends[1])) <= self->split->flat)
            sum += it->weight;
    self->split->work += self->notches.count / 2 + self->split->plane_count;
    return sum > 0 ? sum / self->weight : 0;
}

static bool peels(const cut_search *self, cut_plane plane) {
    const component *it = self->it;
    for (const fragment *face = it->fragments.items; !it->solid && face < ARRAY_END(it->fragments); face++) {
        uint32_t within = 0;
        while (within < face->count && fabs(height_over_cut(plane, face->corners[within])) <= self->split->flat)
            within++;
        if (within == face->count)
            return true;
    }
    return false;
}

/* Keeps the `most` planes with the greatest shares, of those that part the component. */
static void offer(cut_search *self, dvec3 normal, dvec3 point, uint32_t most) {
    const splitter *split = self->split;
    cut_plane plane = {normal, dvec3_dot(normal, point)};
    for (const candidate *it = self->candidates; it < self->candidates + self->count; it++)
        if (fabs(dvec3_dot(normal, it->plane.normal)) > 0.9999 &&
            fabs(height_over_cut(it->plane, point)) <= split->flat)
            return;
    double extent[2], least = 2 * split->flat + (self->it->solid ? 0 : split->thickness);
    find_extent(split, plane, extent);
    /* What lies in a cut goes below it, so a flat part may be peeled off a sheet. */
    if (!self->it->solid && -extent[0] > extent[1])
        plane = (cut_plane){reversed(normal), -plane.offset};
    if (greater(-extent[0], extent[1]) < least || (lesser(-extent[0], extent[1]) < least && !peels(self, plane)))
        return;
    candidate offered = {plane, share_in(self, plane)};
    uint32_t place = self->count < most ? self->count++ : most;
    for (; place > 0 && self->candidates[place - 1].share < offered.share; place--)
        if (place < most)
            self->candidates[place] = self->candidates[place - 1];
    if (place < most)
        self->candidates[place] = offered;
}

static dvec3 axis_at(int axis) { return (dvec3){axis == 0, axis == 1, axis == 2}; }

/* The seeds lie evenly through the notches' weight. */
static void offer_notches(cut_search *self) {
    double passed = 0;
    int seeds = 0;
    for (const notch *it = self->notches.items; it < ARRAY_END(self->notches); it++) {
        passed += it->weight;
        if (passed * SEED_NOTCHES < (seeds + 0.5) * self->weight)
            continue;
        seeds = (int)(passed * SEED_NOTCHES / self->weight + 0.5);
        offer(self, it->between, it->ends[0], NOTCH_TRIALS);
        offer(self, it->normal, it->ends[0], NOTCH_TRIALS);
        for (int axis = 0; axis < 3; axis++)
            if (fabs(dvec3_dot(axis_at(axis), dvec3_sub(it->ends[1], it->ends[0]))) <= self->split->flat)
                offer(self, axis_at(axis), it->ends[0], NOTCH_TRIALS);
    }
}

/* A smooth hollow has no notch to speak of. Its depth grows with its curvature times the square of its width, so the
 * plane through its middle is turned across the direction in which that product is greatest. */
static void offer_hollow(cut_search *self) {
    const notch *first = self->notches.items, *end = ARRAY_END(self->notches);
    dvec3 middle = {0, 0, 0}, best = middle;
    linear_map spread = {{0, 0, 0}};
    for (const notch *it = first; it < end; it++)
        middle = dvec3_add_scaled(middle, blend(it->ends[0], it->ends[1], 0.5), it->weight / self->weight);
    for (const notch *it = first; it < end; it++)
        linear_add_outer(&spread, dvec3_sub(blend(it->ends[0], it->ends[1], 0.5), middle), it->weight);
    double most = 0;
    for (const notch *it = first; it < end; it++) {
        double depth = dvec3_dot(it->between, linear_apply(&self->bending, it->between)) *
                       dvec3_dot(it->between, linear_apply(&spread, it->between));
        best = depth > most ? it->between : best;
        most = greater(depth, most);
    }
    if (most > 0)
        offer(self, best, middle, NOTCH_TRIALS + OTHER_TRIALS);
}

/* The deepest fragment's plane, which parts what is not connected, and three that halve the component along its own
 * axes. */
static void offer_others(cut_search *self) {
    const splitter *split = self->split;
    const fragment *deepest = self->it->fragments.items;
    for (uint32_t i = 1; i < self->it->fragments.count; i++)
        deepest = self->it->fragments.items[i].depth > deepest->depth ? &self->it->fragments.items[i] : deepest;
    if (deepest)
        offer(self, split->normals[deepest->face], deepest->corners[0], NOTCH_TRIALS + OTHER_TRIALS);
    uint32_t far[4];
    const dvec3 *points = split->points.items;
    quickhull_find_extremes(points, NULL, split->points.count, far);
    dvec3 axes[3] = {dvec3_unit_or(dvec3_sub(points[far[1]], points[far[0]]), axis_at(0))};
    axes[2] = dvec3_unit_or(area_vector(points[far[0]], points[far[1]], points[far[2]]), any_perpendicular(axes[0]));
    axes[1] = dvec3_cross(axes[2], axes[0]);
    for (int i = 0; i < 3; i++) {
        double extent[2];
        find_extent(split, (cut_plane){axes[i], 0}, extent);
        offer(self, axes[i], dvec3_scale(axes[i], (extent[0] + extent[1]) / 2), NOTCH_TRIALS + OTHER_TRIALS);
    }
}

static bool is_sampled(const component *it) { return it->fragments.count > SAMPLED_FRAGMENTS; }

/* The notches of a coarsened mesh are noise, and so are the hulls of a sample of it. */
static void offer_all(cut_search *self) {
    bool noisy = self->split->coarsened && is_sampled(self->it);
    if (!noisy)
        offer_notches(self);
    offer_hollow(self);
    if (!noisy || !self->count)
        offer_others(self);
}

/* A sample of the fragments has no inside, so it gets no buried corners. */
static bool make_halves(splitter *split, const component *it, candidate *tried) {
    uint32_t stride = is_sampled(it) ? 1 + it->fragments.count / SAMPLED_FRAGMENTS : 1;
    return component_divide(split, it, tried->plane, stride, tried->halves) &&
           (stride > 1 || component_bury_corners(split, it, tried->plane, tried->halves));
}

/* In m^3. `whole` is the volume of the component's hull. */
static bool find_score(splitter *split, const candidate *tried, double whole, double *score) {
    double volumes[2];
    for (int side = 0; side < 2; side++) {
        if (!component_gather(split, &tried->halves[side]) || !splitter_find_hull(split))
            return false;
        volumes[side] = splitter_volume(split);
    }
    *score = tried->share * whole - volumes[0] - volumes[1] + 2 * evenness_score * lesser(volumes[0], volumes[1]);
    return true;
}

bool component_choose_cut(splitter *self, const component *it, cut_plane *cut) {
    cut_search search = {.split = self, .it = it};
    bool ok = list_notches(&search);
    if (ok && self->plane_count)
        offer_all(&search);
    double whole = splitter_volume(self), best = -1e300, score = 0;
    for (uint32_t i = 0; ok && i < search.count; i++)
        ok = make_halves(self, it, &search.candidates[i]);
    *cut = (cut_plane){{0, 0, 0}, 0};
    for (candidate *tried = search.candidates; tried < search.candidates + search.count; tried++) {
        ok = ok && find_score(self, tried, whole, &score);
        *cut = score > best ? tried->plane : *cut;
        best = greater(score, best);
        component_release(self, &tried->halves[0]);
        component_release(self, &tried->halves[1]);
    }
    ARRAY_RELEASE(self->allocator, search.notches);
    return ok;
}
