/* Joints that start broken, or that hold nothing. */
#include <math.h>

#include "app/check/checker.h"
#include "base/math/dvec.h"
#include "world/joints/degrees.h"

#define LIMIT_TOLERANCE 0.001 /* m or rad */
/* Long enough for a joint to take up its load, and too short for much to fall on it. */
enum { TRIAL_STEPS = 3 };

/* Every coordinate starts at 0, but for a distance joint's length. */
static double starting_coordinate(const checker *self, shove_id joint, int type) {
    shove_pose a, b;
    if (type != SHOVE_DISTANCE || shove_joint_frames(self->world, joint, &a, &b) != SHOVE_OK)
        return 0;
    return dvec3_length(dvec3_sub(b.position, a.position));
}

static void check_limits(checker *self, const location *where, shove_id joint) {
    int type = checker_get(self, joint, "type").choice;
    double start = starting_coordinate(self, joint, type);
    for (field_cursor at = {&JOINT_RECORD}; next_field(&at);) {
        if (at.field->type != SHOVE_TYPE_RANGE || !field_is_used(at.format, at.field, type))
            continue;
        shove_value limits = checker_get(self, joint, at.field->name);
        if (limits.type == SHOVE_TYPE_RANGE &&
            fmax(limits.range.low - start, start - limits.range.high) > LIMIT_TOLERANCE)
            log_error(self->log, where, "starts at %s%.6g, outside its \"%s\" of %g to %g",
                      type == SHOVE_DISTANCE ? "a length of " : "", start, at.field->name, limits.range.low,
                      limits.range.high);
    }
}

static bool has_body(const checker *self, uint32_t object) {
    shove_pose pose;
    return object == NO_OBJECT || shove_collider(self->world, self->objects.items[object].id, &pose);
}

/* A frozen object counts, since it may be thawed. */
static bool is_dynamic(const checker *self, uint32_t object) {
    return object != NO_OBJECT && mobility_is_dynamic(self->objects.items[object].mobility);
}

static void check_angles(checker *self, const location *where, shove_id id) {
    shove_joint_def def = SHOVE_JOINT();
    const char *name = shove_describe_joint(self->world, id, &def) == SHOVE_OK ? field_in_degrees(&def) : NULL;
    if (name)
        log_warning(self->log, where, DEGREES_WARNING, name);
}

void check_joint_limits(checker *self) {
    for (uint32_t i = 0; i < self->joints.count; i++) {
        checked_joint joint = self->joints.items[i];
        location where = level_location(self->level, "joints", i);
        check_limits(self, &where, joint.id);
        check_angles(self, &where, joint.id);
        if (!has_body(self, joint.a) || !has_body(self, joint.b))
            log_warning(self->log, &where, "has no effect, because %s has no body",
                        checker_name(self, has_body(self, joint.a) ? joint.b : joint.a).text);
        else if (!is_dynamic(self, joint.a) && !is_dynamic(self, joint.b))
            log_warning(self->log, &where, "has no effect, because forces move neither of its ends");
    }
}

static bool any_joint_can_break(const checker *self) {
    for (uint32_t i = 0; i < self->joints.count; i++)
        if (checker_get(self, self->joints.items[i].id, "break_force").type != SHOVE_TYPE_NONE ||
            checker_get(self, self->joints.items[i].id, "break_torque").type != SHOVE_TYPE_NONE)
            return true;
    return false;
}

bool check_joint_strengths(checker *self) {
    if (!any_joint_can_break(self))
        return true;
    for (uint32_t i = 0; i < self->objects.count; i++) /* so that every room runs */
        if (checker_get(self, self->objects.items[i].id, "watched").boolean)
            shove_set(self->world, self->objects.items[i].id, "watched", shove_boolean(false));
    for (int step = 0; step < TRIAL_STEPS; step++)
        if (shove_step(self->world) != SHOVE_OK)
            return log_error(self->log, NULL, "%s", shove_error(self->world));
    for (uint32_t i = 0; i < self->joints.count; i++) {
        location where = level_location(self->level, "joints", i);
        if (!shove_exists(self->world, self->joints.items[i].id))
            log_error(self->log, &where,
                      "breaks under its load within the first %d steps; raise \"break_force\" or \"break_torque\"",
                      TRIAL_STEPS);
    }
    return true;
}
