/* Round shapes as polytopes. Their faces are set in a little from the tangents, so that the volume is the true one. */
#include "geometry/round.h"
#include "base/math/trig.h"
#include "geometry/solid/operand/converter.h"

enum { CIRCLE_SIDES = 32 };

/* A ball's faces lie in rings 18 degrees apart, from the equator to a pole: 130 in all. Neighbouring rings are turned
 * by half a step. */
static const int ring_sides[] = {20, 20, 16, 12, 6, 1};
enum { RINGS = sizeof ring_sides / sizeof *ring_sides };
static const double ball_inset = 0.99202941; /* the cube root of the unit ball's volume over that of the tangents */

static dvec3 ring_normal(double turns, double out, double rise) {
    return (dvec3){out * trig_sin(2 * PI * turns), rise, out * trig_cos(2 * PI * turns)};
}

static polytope *clip_discs(const converter *self, polytope *form, const round_solid *solid) {
    double half_step = PI / CIRCLE_SIDES, inset = sqrt(half_step * trig_cos(half_step) / trig_sin(half_step));
    double height = solid->y[1] - solid->y[0], narrowing = inset * (solid->radius[0] - solid->radius[1]);
    form = convert_face(self, form, (dvec3){0, -1, 0}, (dvec3){0, solid->y[0], 0}, 0);
    if (solid->radius[1] > 0)
        form = convert_face(self, form, (dvec3){0, 1, 0}, (dvec3){0, solid->y[1], 0}, 0);
    for (int i = 0; i < CIRCLE_SIDES; i++) {
        double turns = (double)i / CIRCLE_SIDES;
        form = convert_face(self, form, ring_normal(turns, height, narrowing),
                            ring_normal(turns, inset * solid->radius[0], solid->y[0]), 0);
    }
    return form;
}

static polytope *clip_ring(const converter *self, polytope *form, const round_solid *solid, int ring, double out,
                           double rise) {
    for (int i = 0; i < ring_sides[ring]; i++) {
        dvec3 normal = ring_normal((i + 0.5 * (ring % 2)) / ring_sides[ring], out, rise);
        form = convert_face(self, form, normal, round_support(solid, normal, 0), 0);
    }
    return form;
}

static polytope *clip_balls(const converter *self, polytope *form, round_solid solid) {
    solid.radius[0] *= ball_inset;
    solid.radius[1] *= ball_inset;
    for (int ring = 1 - RINGS; ring < RINGS; ring++) {
        double latitude = PI / 2 * ring / (RINGS - 1);
        form = clip_ring(self, form, &solid, ring < 0 ? -ring : ring, trig_cos(latitude), trig_sin(latitude));
    }
    return solid.side_rise != 0 ? clip_ring(self, form, &solid, 0, solid.side_out, solid.side_rise) : form;
}

polytope *convert_round(const converter *self, const shove_shape *leaf) {
    round_solid solid = round_from_def(shape_describe(leaf), &LINEAR_IDENTITY);
    polytope *form = convert_bounds(self, shape_bounds(leaf));
    return !form ? NULL : solid.balls ? clip_balls(self, form, solid) : clip_discs(self, form, &solid);
}
