/* The six coordinates of a joint, as glTF names them and as Shove constrains them. */
#ifndef SHOVE_FORMATS_GLTF_AXES_H
#define SHOVE_FORMATS_GLTF_AXES_H

#include "shove/joints.h"

enum { LINEAR, ANGULAR };

static const char *const MOTION_TYPE_NAMES[] = {"linear", "angular", NULL};
static const char *const AXES_KEYS[] = {"linearAxes", "angularAxes"};

static inline bool axis_is_sprung(const shove_axis_def *axis) { return axis->stiffness > 0 || axis->damping > 0; }
static inline bool axis_is_free(const shove_axis_def *axis) { return !axis->limited && !axis_is_sprung(axis); }
static inline bool axis_is_held(const shove_axis_def *axis) {
    return axis->limited && axis->low == 0 && axis->high == 0;
}

#endif
