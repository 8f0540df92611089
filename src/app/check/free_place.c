#include "app/check/free_place.h"

#include "base/hash.h"
#include "base/math/dvec.h"
#include "geometry/shape.h"

/* A little under what the check allows, so that rounding the new position cannot bring the fault back. */
#define FREE_TOLERANCE (0.9 * OVERLAP_TOLERANCE)
#define FARTHEST 64 /* times the size */

enum { MOST_PUSHES = 16, SCATTERED_DIRECTIONS = 32 };

typedef struct search {
    overlap_query *query;
    dvec3 center;      /* of the first probe */
    double size;       /* of the largest */
    dvec3 exit_normal; /* from the anchored object that it starts deepest inside; else zero */
    dvec3 best;
    double best_distance;
    bool found, failed;
    bool walled_in; /* so it may pass through walls */
} search;

static void measure(search *self) {
    for (uint32_t i = 0; i < self->query->probes.count; i++) {
        const probe *each = &self->query->probes.items[i];
        aabb bounds = shape_bounds(each->shape);
        dvec3 low = dvec3_from(bounds.min), high = dvec3_from(bounds.max);
        self->size = fmax(self->size, dvec3_length(dvec3_sub(high, low)));
        if (i == 0)
            self->center = pose_point(each->pose, dvec3_scale(dvec3_add(low, high), 0.5));
    }
}

static bool is_free(search *self, dvec3 offset) {
    self->failed = self->failed || !overlap_query_run(self->query, offset, FREE_TOLERANCE);
    return !self->failed && self->query->hits.count == 0;
}

static void find_way_out(search *self) {
    const overlap_query *query = self->query;
    double deepest = 0;
    if (is_free(self, (dvec3){0}))
        return;
    for (uint32_t i = 0; i < query->hits.count; i++) {
        const shove_hit *hit = &query->hits.items[i];
        if (query->level->objects.items[checker_index(query->level, hit->object)].mobility == SHOVE_ANCHORED &&
            hit->distance > deepest) {
            deepest = hit->distance;
            self->exit_normal = hit->normal;
        }
    }
}

/* How far the centre can go before it meets a wall or a floor. One that it starts inside it may leave, but not cross.
 */
static double clearance(const search *self, dvec3 direction, double reach) {
    if (self->walled_in)
        return reach;
    shove_filter walls =
        SHOVE_FILTER(.class_name = self->query->probes.items[0].class_name, .mobilities = 1u << SHOVE_ANCHORED);
    shove_hit hit = {0};
    shove_cast_ray(self->query->level->world, self->center, direction, reach, &walls, &hit);
    if (hit.object && hit.distance <= OVERLAP_TOLERANCE)
        return dvec3_dot(direction, self->exit_normal) < -1e-3 ? 0 : reach;
    return hit.object ? hit.distance : reach;
}

static void accept(search *self, dvec3 offset) {
    self->best = offset;
    self->best_distance = dvec3_length(offset);
    self->found = true;
}

static dvec3 deepest_push(const overlap_query *query) {
    const shove_hit *deepest = &query->hits.items[0];
    for (uint32_t i = 1; i < query->hits.count; i++)
        if (query->hits.items[i].distance > deepest->distance)
            deepest = &query->hits.items[i];
    return dvec3_scale(deepest->normal, deepest->distance);
}

static void try_pushing(search *self) {
    dvec3 offset = {0};
    for (int push = 0; !is_free(self, offset); push++) {
        if (push == MOST_PUSHES || self->failed)
            return;
        offset = dvec3_add(offset, deepest_push(self->query));
    }
    double distance = dvec3_length(offset);
    if (distance == 0 || clearance(self, offset, distance) == distance)
        accept(self, offset);
}

/* Strides out to the first free place that beats the best, then closes in on where it begins. */
static void try_direction(search *self, dvec3 direction) {
    double reach = self->best_distance - 4 * OVERLAP_TOLERANCE, blocked = 0, open = 0;
    if (reach <= 0)
        return;
    reach = clearance(self, direction, reach);
    do {
        if (open == reach || self->failed)
            return;
        blocked = open;
        open = fmin(reach, open + fmax(self->size, open) / 8);
    } while (!is_free(self, dvec3_scale(direction, open)));
    while (open - blocked > OVERLAP_TOLERANCE / 16) {
        double middle = (open + blocked) / 2;
        *(is_free(self, dvec3_scale(direction, middle)) ? &open : &blocked) = middle;
    }
    bool clears = is_free(self, dvec3_scale(direction, open + FREE_TOLERANCE));
    accept(self, dvec3_scale(direction, clears ? open + FREE_TOLERANCE : open));
}

/* Straight up comes first and downwards last, since the earlier of two equal moves wins. */
static void try_axes_and_diagonals(search *self) {
    const double across[] = {0, 1, -1}, upwards[] = {1, 0, -1};
    for (int i = 0; i < 27; i++) {
        dvec3 direction = {across[i % 3], upwards[i / 9], across[i / 3 % 3]};
        if (dvec3_length(direction) > 0)
            try_direction(self, dvec3_unit_or(direction, direction));
    }
}

/* Each object gets its own directions, so that a crowd spreads into a ball and not along a few rays. */
static void try_scattered(search *self) {
    uint64_t bits = self->query->probes.items[0].object;
    for (int i = 0; i < SCATTERED_DIRECTIONS; i++) {
        bits = hash_word(hash_word(bits, 1), 2);
        dvec3 direction = {(double)(bits & 1023) - 511.5, (double)(bits >> 10 & 1023) - 511.5,
                           (double)(bits >> 20 & 1023) - 511.5};
        try_direction(self, dvec3_unit_or(direction, direction));
    }
}

static void try_all(search *self) {
    try_pushing(self);
    try_axes_and_diagonals(self);
    if (self->best_distance > self->size)
        try_scattered(self);
}

search_result find_free_place(overlap_query *query, shove_vec3 *offset) {
    search self = {query};
    measure(&self);
    find_way_out(&self);
    self.best_distance = FARTHEST * self.size;
    try_all(&self);
    self.walled_in = !self.found;
    if (self.walled_in)
        try_all(&self);
    *offset = self.best;
    return self.failed ? SEARCH_FAILED : self.found ? PLACE_FOUND : PLACE_NOT_FOUND;
}
