/* The one interface to a physics system, and the rules that all systems share. */
#ifndef SHOVE_PHYSICS_BACKEND_H
#define SHOVE_PHYSICS_BACKEND_H

#include "base/math/trig.h"
#include "shove/backend.h"

/* rad: how far a wound joint may be from its `winding` before the world is told. */
#define WINDING_SLACK 1.0

static inline bool is_wound(const shove_axis_def *twist) {
    return (twist->limited && (twist->low < -PI || twist->high > PI)) || fabs(twist->target) > PI;
}

static inline double combine_values(shove_combine mode, double a, double b) {
    switch (mode) {
    case SHOVE_COMBINE_ZERO:
        return 0;
    case SHOVE_COMBINE_AVERAGE:
    case SHOVE_COMBINE_STRONG_AVERAGE:
        return 0.5 * (a + b);
    case SHOVE_COMBINE_MINIMUM:
    case SHOVE_COMBINE_STRONG_MINIMUM:
        return a < b ? a : b;
    case SHOVE_COMBINE_MULTIPLY:
        return a * b;
    case SHOVE_COMBINE_MAXIMUM:
        return a > b ? a : b;
    default:
        return sqrt(a * b);
    }
}

static inline double pair_friction(const shove_surface *a, const shove_surface *b) {
    shove_combine mode = a->friction_combine > b->friction_combine ? a->friction_combine : b->friction_combine;
    return combine_values(mode, a->friction, b->friction);
}

static inline double pair_restitution(const shove_surface *a, const shove_surface *b) {
    shove_combine mode =
        a->restitution_combine > b->restitution_combine ? a->restitution_combine : b->restitution_combine;
    return combine_values(mode == SHOVE_COMBINE_DEFAULT ? SHOVE_COMBINE_MAXIMUM : mode, a->restitution, b->restitution);
}

static inline bool filter_accepts(shove_body_filter filter, uint64_t tag, const shove_surface *surface) {
    return filter.accept ? filter.accept(filter.context, tag, surface) : !surface->sensor;
}

#endif
