/* A round solid's profile, its bounds, and its moments by Gauss-Legendre quadrature over slices. */
#include "geometry/round.h"

#include "base/math/trig.h"

static round_solid unstretched(const shape_def *def) {
    double half = def->kind == SHAPE_SPHERE ? 0 : def->height / 2;
    double top = def->kind == SHAPE_CONE ? 0 : def->tapered ? def->radius_top : def->radius;
    round_solid solid = {.balls = def->kind == SHAPE_SPHERE || def->kind == SHAPE_CAPSULE,
                         .y = {-half, half},
                         .radius = {def->radius, top}};
    if (solid.balls && fabs(top - def->radius) >= 2 * half) {
        int larger = top > def->radius; /* it swallows the other ball */
        solid.y[!larger] = solid.y[larger];
        solid.radius[!larger] = solid.radius[larger];
    }
    return solid;
}

static void find_side(round_solid *solid) {
    double height = solid->y[1] - solid->y[0], narrowing = solid->radius[0] - solid->radius[1];
    double slant = solid->balls ? height : sqrt(height * height + narrowing * narrowing);
    solid->side_rise = slant > 0 ? between(narrowing / slant, -1, 1) : 0;
    solid->side_out = solid->balls ? sqrt(1 - solid->side_rise * solid->side_rise) : height / slant;
}

round_solid round_from_def(const shape_def *def, const linear_map *stretch) {
    round_solid solid = unstretched(def);
    bool upright = stretch->y.x == 0 && stretch->z.x == 0 && stretch->z.y == 0;
    solid.stretched = !upright || stretch->x.x != stretch->z.z || (solid.balls && stretch->x.x != stretch->y.y);
    for (int end = 0; end < 2 && !solid.stretched; end++) {
        solid.y[end] *= stretch->y.y;
        solid.radius[end] *= stretch->x.x;
    }
    solid.stretch = solid.stretched ? *stretch : LINEAR_IDENTITY;
    solid.unstretch = linear_inverse(&solid.stretch);
    find_side(&solid);
    return solid;
}

/* A slice whose squared radius is a + b u + c u^2, for u = y - base from `low` to `high`. The integrands have degree 4
 * at most, so three Gauss points are exact. */
typedef struct slice {
    double base, low, high, a, b, c;
} slice;

static void add_slice(moment_sum *sum, slice s) {
    const double offsets[3] = {-sqrt(0.6), 0, sqrt(0.6)}, weights[3] = {5.0 / 9, 8.0 / 9, 5.0 / 9};
    double half = (s.high - s.low) / 2;
    for (int i = 0; i < 3; i++) {
        double u = s.low + half * (1 + offsets[i]), y = s.base + u;
        double squared = s.a + (s.b + s.c * u) * u, volume = PI * squared * half * weights[i];
        sum->volume += volume;
        sum->first.y += volume * y;
        sum->second.y.y += volume * y * y;
        sum->second.x.x += volume * squared / 4;
    }
    sum->second.z.z = sum->second.x.x;
}

moments round_moments(const round_solid *solid) {
    moment_sum sum = {.volume = 0};
    double y[2] = {solid->y[0], solid->y[1]}, r[2] = {solid->radius[0], solid->radius[1]};
    if (solid->balls) {
        add_slice(&sum, (slice){y[0], -r[0], r[0] * solid->side_rise, r[0] * r[0], 0, -1});
        add_slice(&sum, (slice){y[1], r[1] * solid->side_rise, r[1], r[1] * r[1], 0, -1});
        for (int end = 0; end < 2; end++) {
            y[end] += r[end] * solid->side_rise;
            r[end] *= solid->side_out;
        }
    }
    if (y[1] > y[0]) {
        double slope = (r[1] - r[0]) / (y[1] - y[0]);
        add_slice(&sum, (slice){y[0], 0, y[1] - y[0], r[0] * r[0], 2 * r[0] * slope, slope * slope});
    }
    if (solid->radius[0] == solid->radius[1] && solid->y[0] == -solid->y[1])
        sum.first.y = 0;
    return moment_sum_total(&sum);
}

static double largest_column_sum(const linear_map *m) {
    double x = fabs(m->x.x) + fabs(m->x.y) + fabs(m->x.z), y = fabs(m->y.x) + fabs(m->y.y) + fabs(m->y.z);
    return greater(greater(x, y), fabs(m->z.x) + fabs(m->z.y) + fabs(m->z.z));
}

static vec3 extremes(const round_solid *solid, double sign) {
    return vec3_from((dvec3){round_support(solid, (dvec3){sign, 0, 0}, 0).x,
                             round_support(solid, (dvec3){0, sign, 0}, 0).y,
                             round_support(solid, (dvec3){0, 0, sign}, 0).z});
}

void round_measure(const round_solid *solid, shape_part *part) {
    double y = between(round_moments(solid).center.y, solid->y[0], solid->y[1]);
    double room = solid->radius[0] * (solid->balls ? 1 : solid->side_out) - (y - solid->y[0]) * solid->side_rise;
    if (!solid->balls)
        room = lesser(room, lesser(y - solid->y[0], solid->y[1] - y));
    /* No length grows by more than the geometric mean of a matrix's largest column sum and largest row sum. */
    linear_map rows = linear_transposed(&solid->unstretch);
    part->core_radius = (float)(room / sqrt(largest_column_sum(&solid->unstretch) * largest_column_sum(&rows)));
    part->core = vec3_from(dvec3_scale(solid->stretch.y, y));
    part->bounds = (aabb){extremes(solid, -1), extremes(solid, 1)};
}
