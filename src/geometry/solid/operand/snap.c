/* Known planes are kept in buckets by their normals, so that a search tries few. */
#include "geometry/solid/operand/snap.h"

/* Planes are filed by the magnitude of one component of their normals. A bucket is wider than the largest angle. */
enum { BUCKETS = 1024 };
static const double most_angle = 2e-4;
static const dvec3 filing_axis = {0.3204, 0.5597, 0.7642};

snapper snap_start(csg_context *csg, aabb region, double metre) {
    snapper self = {csg, dvec3_from(aabb_center(region)), vec3_length(aabb_half(region))};
    self.tolerance = 1e-5 * metre + 5e-7 * (self.radius + dvec3_length(self.anchor));
    self.buckets = CSG_ARRAY(csg, uint32_t, BUCKETS + 2);
    return self;
}

static uint32_t bucket_of(dvec3 unit) { return 1 + (uint32_t)(fabs(dvec3_dot(unit, filing_axis)) * (BUCKETS - 1)); }

static void remember(snapper *self, const plane *known) {
    double length = dvec3_length(plane_direction(known));
    dvec3 unit = dvec3_scale(plane_direction(known), 1 / length);
    uint32_t *bucket = &self->buckets[bucket_of(unit)];
    plane opposite = plane_opposite(known);
    for (uint32_t i = *bucket; i; i = self->planes.items[i - 1].next, self->csg->work++)
        if (plane_equal(&self->planes.items[i - 1].plane, known) ||
            plane_equal(&self->planes.items[i - 1].plane, &opposite))
            return;
    known_plane added = {*known, unit, plane_height(known, self->anchor) / length, *bucket};
    if (ARRAY_PUSH(&self->csg->scratch, self->planes, added))
        *bucket = self->planes.count;
}

void snap_offer(snapper *self, const plane *known) {
    if (self->buckets && csg_spend(self->csg, 2))
        remember(self, known);
    self->given_count = self->planes.count;
}

/* The nearest of the planes offered wins, and then the first to be rounded: so a plane always becomes the same one. */
plane snap_plane(snapper *self, dvec3 direction, dvec3 point) {
    dvec3 unit = dvec3_unit_or(dvec3_scale(direction, 1 / largest_magnitude(direction)), (dvec3){0, 1, 0});
    double height = dvec3_dot(unit, dvec3_sub(self->anchor, point)), best_rank = 1e300;
    plane best = plane_through(unit, dvec3_add_scaled(self->anchor, unit, -height));
    if (!self->buckets || !csg_spend(self->csg, 10))
        return best;
    for (uint32_t bucket = bucket_of(unit) - 1, last = bucket + 2; bucket <= last; bucket++)
        for (uint32_t i = self->buckets[bucket]; i; i = self->planes.items[i - 1].next, self->csg->work++) {
            const known_plane *known = &self->planes.items[i - 1];
            double sign = dvec3_dot(unit, known->unit) < 0 ? -1 : 1;
            double angle = dvec3_length(dvec3_add_scaled(unit, known->unit, -sign));
            double gap = fabs(height - sign * known->height) + angle * self->radius;
            double rank = i <= self->given_count ? gap : self->tolerance + i;
            if (angle < most_angle && gap < self->tolerance && rank < best_rank) {
                best_rank = rank;
                best = sign > 0 ? known->plane : plane_opposite(&known->plane);
            }
        }
    if (best_rank == 1e300)
        remember(self, &best);
    return best;
}
