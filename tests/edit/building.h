/* Short ways to give commands, on every back end. */
#ifndef SHOVE_TESTS_EDIT_BUILDING_H
#define SHOVE_TESTS_EDIT_BUILDING_H

#include "base/math/rotation.h"
#include "physics/conformance/suite.h"
#include "support/fingerprint.h"

static inline const shove_outcome *applied(shove_world *world, const shove_command *command, const char *file,
                                           int line) {
    const shove_outcome *outcome = shove_apply(world, command);
    if (!outcome)
        fail_msg("%s:%d: %s", file, line, shove_error(world));
    return outcome;
}

/* A refusal gives its reason, and leaves all as it was. */
static inline void refused(shove_world *world, const shove_command *command, const char *words, const char *file,
                           int line) {
    fingerprint before = fingerprint_of(world);
    if (shove_apply(world, command))
        fail_msg("%s:%d: it was not refused", file, line);
    check_has(shove_error(world), words, file, line);
    const char *part = fingerprint_difference(fingerprint_expected(world, command, before), fingerprint_of(world));
    if (part)
        fail_msg("%s:%d: the refusal changed %s", file, line, part);
}

#define COMMAND(what, ...) (&SHOVE_COMMAND(.type = SHOVE_DO_##what, __VA_ARGS__))
#define DO(world, ...) applied(world, COMMAND(__VA_ARGS__), __FILE__, __LINE__)
#define REFUSED(world, words, ...) refused(world, COMMAND(__VA_ARGS__), words, __FILE__, __LINE__)
#define UNDO(world, who) DO(world, UNDO, .owner = (who))
#define REDO(world, who) DO(world, REDO, .owner = (who))

/* The rotation whose -Z points from one place to another. */
static inline shove_quat looking(shove_vec3 from, shove_vec3 to) {
    shove_vec3 z = dvec3_unit_or(dvec3_sub(from, to), (shove_vec3){0, 0, 1});
    shove_vec3 x = dvec3_unit_or(dvec3_cross((shove_vec3){0, 1, 0}, z), (shove_vec3){1, 0, 0});
    return rotation_from_axes(x, dvec3_cross(z, x), z);
}

static inline shove_id grab_at(shove_world *world, const char *owner, shove_id holder, shove_vec3 from, shove_vec3 to,
                               shove_gun_mode mode) {
    DO(world, AIM, .owner = owner, .actor = holder, .position = from, .rotation = looking(from, to));
    return DO(world, GRAB, .owner = owner, .actor = holder, .mode = mode)->ids[0];
}

/* The level grabs what is at this point, with a tool 3 m away that looks along -Z. */
static inline shove_id grab_from_front(shove_world *world, shove_id holder, shove_vec3 point, shove_gun_mode mode) {
    return grab_at(world, NULL, holder, (shove_vec3){point.x, point.y, point.z + 3}, point, mode);
}

/* Something to hold a gun that is in nothing's way. */
static inline shove_id ghost(shove_world *world) { return SPAWN(world, .mobility = SHOVE_SCENERY); }

static inline double angle_between(shove_quat a, shove_quat b) {
    return dvec3_length(turn_between(dquat_unit(a), dquat_unit(b)));
}

typedef struct dice {
    uint64_t state;
} dice;

static inline double roll(dice *with, double low, double high) {
    with->state = with->state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(with->state >> 11) / 9007199254740992.0;
}

static inline size_t roll_below(dice *with, size_t count) { return (size_t)roll(with, 0, (double)count); }

static inline shove_vec3 roll_vector(dice *with, double most) {
    double x = roll(with, -most, most), y = roll(with, -most, most);
    return (shove_vec3){x, y, roll(with, -most, most)};
}

static inline shove_quat roll_rotation(dice *with) { return turn_from_vector(roll_vector(with, 1.8)); }

#endif
