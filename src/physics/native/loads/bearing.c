/* Where a rigid body lies on many points, only the total force and moment are determined, and a solver may have put all
 * of it on a corner. So a bearing area is given the pressure that it would have on even springs (Winkler's): linear
 * over the points that it presses on, with friction in proportion. */
#include "physics/native/loads/bearing.h"

#include "physics/native/bodies/inertia.h"

/* Sets the shares of the points that have one to their base + a + b u + c v, with their sum 1 and their centre the
 * bearing area's. Returns whether none is negative; those that would be get none. Points in a line leave one slope
 * free, which is taken as 0. */
static bool fit_shares(const bearing_area *it) {
    linear_map moments = {.x.x = 0};
    dvec3 lacking = {1, 0, 0};
    for (const pressure_point *point = it->first; point < it->end; point++) {
        dvec3 place = place_in(it, point);
        linear_map outer = {place, dvec3_scale(place, place.y), dvec3_scale(place, place.z)};
        add_scaled_map(&moments, &outer, point->share > 0);
        lacking = dvec3_add_scaled(lacking, place, point->share > 0 ? -point->base : 0);
    }
    double slack = PRESSURE_REGULARIZATION * (moments.y.y + moments.z.z) + 1e-20;
    moments.y.y += slack;
    moments.z.z += slack;
    linear_map inverse = linear_inverse(&moments);
    dvec3 plane = linear_apply(&inverse, lacking);
    bool presses = true;
    for (pressure_point *point = it->first; point < it->end; point++) {
        double share = point->share > 0 ? point->base + dvec3_dot(plane, place_in(it, point)) : 0;
        presses &= share > -PRESSURE_ROUNDING;
        point->share = greater(share, 0);
    }
    return presses;
}

/* Points in a line cannot balance a centre that is off it. */
static bool is_balanced(const bearing_area *it) {
    dvec3 sum = {0, 0, 0};
    double size = 0;
    for (const pressure_point *point = it->first; point < it->end; point++) {
        dvec3 place = place_in(it, point);
        sum = dvec3_add_scaled(sum, place, point->share);
        size = greater(size, fabs(place.y) + fabs(place.z));
    }
    return fabs(sum.x - 1) <= BALANCE_TOLERANCE && fabs(sum.y) + fabs(sum.z) <= BALANCE_TOLERANCE * size;
}

bool bearing_fit(const bearing_area *it) {
    for (pressure_point *point = it->first; point < it->end; point++)
        point->share = point->touches;
    for (int round = 0; round < BEARING_ROUNDS; round++)
        if (fit_shares(it))
            return is_balanced(it);
    return false;
}
