/* Seeded values. */
#ifndef SHOVE_TESTS_EDIT_CHANCE_H
#define SHOVE_TESTS_EDIT_CHANCE_H

#include "world/scene.h"

static inline double uniform(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(*seed >> 11) / 9007199254740992.0;
}

static inline shove_vec3 any_vector(uint64_t *seed, double most) {
    double x = uniform(seed, -most, most), y = uniform(seed, -most, most), z = uniform(seed, -most, most);
    return (shove_vec3){x, y, z};
}

static inline const shove_field *any_field(uint64_t *seed, shove_kind kind) {
    size_t count = 0;
    while (shove_field_at(kind, count))
        count++;
    return shove_field_at(kind, (size_t)uniform(seed, 0, (double)count));
}

/* Of any size in the field's range, with small and huge ones equally likely. */
static inline double any_number(uint64_t *seed, const shove_field *field) {
    double size = pow(10, uniform(seed, -2, uniform(seed, 0, 1) < 0.7 ? 1 : 15));
    return fmax(fmin(uniform(seed, 0, 1) < 0.7 ? size : -size, field->max), field->min);
}

static inline shove_value any_value(shove_world *world, uint64_t *seed, const shove_field *field) {
    double x = any_number(seed, field), y = any_number(seed, field), z = any_number(seed, field);
    switch (field->type) {
    case SHOVE_TYPE_BOOLEAN:
        return shove_boolean(uniform(seed, 0, 1) < 0.3);
    case SHOVE_TYPE_NUMBER:
        return shove_number(x);
    case SHOVE_TYPE_ROTATION:
        return (shove_value){SHOVE_TYPE_ROTATION, .rotation = turn_about(0.6, 0, 0.8, 9 * x)};
    case SHOVE_TYPE_CHOICE:
        return shove_choice(uniform(seed, 0, 1) < 0.5 ? SHOVE_RIGID : (int)uniform(seed, 0, SHOVE_SCENERY + 1));
    case SHOVE_TYPE_SHAPE:
        return shove_shape_value(shove_box(world, uniform(seed, 0.1, 3), 1, 0.2));
    case SHOVE_TYPE_RANGE:
        return shove_interval(fmin(x, y), fmax(x, y));
    case SHOVE_TYPE_TEXT:
        return shove_text("x = 1");
    default:
        return shove_vector(x, y, z);
    }
}

#endif
