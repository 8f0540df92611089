#include "formats/gltf/import/joint_rules.h"

#include "base/math/trig.h"

static const char *const MODE_NAMES[] = {"force", "acceleration", NULL};
/* Exporters write the largest float for "no bound", so what is beyond a level's range is brought within it. */
static const double REACH[] = {SHOVE_MAX_POSITION, PI}, TOP_SPEED[] = {SHOVE_MAX_SPEED, SHOVE_MAX_SPIN};

/* Springs on one coordinate add up to one spring. */
static void add_spring(shove_axis_def *axis, shove_axis_def spring) {
    if (!axis_is_sprung(&spring))
        return;
    double stiffness = axis->stiffness + spring.stiffness, damping = axis->damping + spring.damping;
    if (spring.stiffness > 0)
        axis->target += (spring.target - axis->target) * (spring.stiffness / stiffness);
    if (spring.damping > 0)
        axis->spring_speed += (spring.spring_speed - axis->spring_speed) * (spring.damping / damping);
    bool unlimited = spring.spring_force == 0 || (axis_is_sprung(axis) && axis->spring_force == 0);
    double most = axis->spring_force + spring.spring_force;
    axis->spring_force = unlimited || most >= SHOVE_MAX_FORCE ? 0 : most;
    axis->stiffness = lesser(stiffness, SHOVE_MAX_FORCE);
    axis->damping = lesser(damping, SHOVE_MAX_FORCE);
}

static void bound(const gltf_record *limit, shove_axis_def *axis, double low, double high) {
    if (gltf_has(limit, "stiffness") && low == high) {
        add_spring(axis, (shove_axis_def){.stiffness = gltf_amount(limit, "stiffness", 0),
                                          .damping = gltf_amount(limit, "damping", 0),
                                          .target = low});
        return;
    }
    axis->low = axis->limited ? greater(axis->low, low) : low;
    axis->high = axis->limited ? lesser(axis->high, high) : high;
    axis->limited = true;
    if (axis->low > axis->high)
        gltf_refuse(limit, "leaves no room within the limits before it");
}

static void approximate(const gltf_record *limit, const char *how) {
    gltf_warn(&limit->doc->job, gltf_location(limit), "%s", how);
}

/* Over two or three axes, a limit bounds a distance or an angle, which has no sign. */
static void bound_together(const gltf_record *limit, int motion_type, unsigned axes, double low, double high,
                           gltf_joint_rules *rules) {
    int remaining = axes == 7 ? -1 : axes == 6 ? 0 : axes == 5 ? 1 : 2;
    if (motion_type == LINEAR && remaining < 0 && high > 0) {
        bound(limit, &rules->radial, low, high);
        return;
    }
    if (low > 0)
        approximate(limit, "its \"min\" is not carried over: only a distance over all three axes can have one");
    if (high >= REACH[motion_type])
        return;
    bool is_cone = motion_type == ANGULAR && remaining >= 0 && (rules->cone_axis < 0 || rules->cone_axis == remaining);
    if (high > 0 && is_cone) {
        rules->cone = rules->cone_axis < 0 ? high : lesser(rules->cone, high);
        rules->cone_axis = remaining;
        return;
    }
    if (high > 0)
        approximate(limit, "its \"max\" bounds each axis by itself, not all of them together");
    for (int i = 0; i < 3; i++)
        if (axes >> i & 1)
            bound(limit, &rules->axes[motion_type][i], -high, high);
}

/* A bit for each. */
static unsigned read_axes(const gltf_record *limit, int motion_type) {
    unsigned axes = 0;
    uint32_t count = gltf_count(limit, AXES_KEYS[motion_type]);
    if (count > 3)
        return gltf_refuse(limit, "\"%s\" must have from 1 to 3 axes", AXES_KEYS[motion_type]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t axis = gltf_index_at(limit, AXES_KEYS[motion_type], i, 3);
        axes |= axis < 3 ? 1u << axis : 0;
    }
    return axes;
}

static void read_limit(const gltf_record *limit, bool mirrored, gltf_joint_rules *rules) {
    unsigned linear = read_axes(limit, LINEAR), angular = read_axes(limit, ANGULAR), axes = linear | angular;
    int motion_type = linear ? LINEAR : ANGULAR;
    double low = gltf_number(limit, "min", -INFINITY), high = gltf_number(limit, "max", INFINITY);
    if (!linear == !angular || low > high) {
        gltf_refuse(limit, "%s",
                    low > high ? "\"min\" must not be above \"max\""
                               : "must have either \"linearAxes\" or \"angularAxes\"");
        return;
    }
    bool is_single = (axes & (axes - 1)) == 0;
    double least = is_single ? -REACH[motion_type] : 0;
    low = between(low, least, REACH[motion_type]);
    high = between(high, least, REACH[motion_type]);
    if (gltf_has(limit, "stiffness") && low < high && gltf_amount(limit, "stiffness", 0) == 0)
        return;
    if (low <= least + 1e-6 && high >= REACH[motion_type] - 1e-6)
        return;
    if (gltf_has(limit, "stiffness") && low < high)
        approximate(limit, "its \"stiffness\" is not carried over: a range is rigid at its ends");
    bool reverses = mirrored && motion_type == LINEAR;
    if (is_single)
        bound(limit, &rules->axes[motion_type][axes / 2], reverses ? -high : low, reverses ? -low : high);
    else
        bound_together(limit, motion_type, axes, low, high, rules);
}

static void read_drive(const gltf_record *drive, mass_query masses, bool mirrored, gltf_joint_rules *rules) {
    if (!gltf_require(drive, "type") || !gltf_require(drive, "mode") || !gltf_require(drive, "axis"))
        return;
    int motion_type = gltf_choice(drive, "type", MOTION_TYPE_NAMES), mode = gltf_choice(drive, "mode", MODE_NAMES);
    uint32_t axis = gltf_whole(drive, "axis", 0);
    if (axis > 2)
        gltf_refuse(drive, "\"axis\" must be 0, 1 or 2, not %u", axis);
    double most = gltf_amount(drive, "maxForce", SHOVE_MAX_FORCE);
    if (motion_type < 0 || axis > 2 || most == 0 || drive->doc->job.failed)
        return;
    double mass = mode == 1 ? masses.effective_mass(masses.context, motion_type, (int)axis) : 1,
           sign = mirrored && motion_type == LINEAR ? -1 : 1;
    double target = gltf_number(drive, "positionTarget", 0), speed = gltf_number(drive, "velocityTarget", 0);
    if (fabs(target) > REACH[motion_type] + 1e-6 || fabs(speed) > TOP_SPEED[motion_type])
        gltf_warn(&drive->doc->job, gltf_location(drive), "its targets are kept within %g and %g a second",
                  REACH[motion_type], TOP_SPEED[motion_type]);
    add_spring(&rules->axes[motion_type][axis],
               (shove_axis_def){.stiffness = mass * gltf_amount(drive, "stiffness", 0),
                                .damping = mass * gltf_amount(drive, "damping", 0),
                                .target = sign * between(target, -REACH[motion_type], REACH[motion_type]),
                                .spring_speed = sign * between(speed, -TOP_SPEED[motion_type], TOP_SPEED[motion_type]),
                                .spring_force = most});
}

bool gltf_read_joint_rules(const gltf_record *definition, mass_query masses, bool mirrored, gltf_joint_rules *rules) {
    gltf_document *doc = definition->doc;
    *rules = (gltf_joint_rules){.cone_axis = -1};
    for (uint32_t i = 0; i < gltf_count(definition, "limits") && !doc->job.failed; i++) {
        gltf_record limit = gltf_item(definition, "limits", i);
        read_limit(&limit, mirrored, rules);
    }
    for (uint32_t i = 0; i < gltf_count(definition, "drives") && !doc->job.failed; i++) {
        gltf_record drive = gltf_item(definition, "drives", i);
        read_drive(&drive, masses, mirrored, rules);
    }
    return !doc->job.failed;
}
