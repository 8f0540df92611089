/* The overlay of joints. */
#include "world/debug/overlays.h"

/* From orange to red as the joint nears its breaking load. */
static uint32_t strain_color(const shove_world *world, const joint *it, const shove_joint_def *def) {
    if (it->constraint == NO_CONSTRAINT)
        return INK_GREY;
    dvec3 force, torque;
    world->backend->constraint_load(world->physics, it->constraint, &force, &torque);
    double strain = fmax(is_set(def->break_force) ? dvec3_length(force) / fmax(def->break_force, 1e-9) : 0,
                         is_set(def->break_torque) ? dvec3_length(torque) / fmax(def->break_torque, 1e-9) : 0);
    return strain > 0.8 ? INK_RED : strain > 0.5 ? INK_ORANGE : INK_CYAN;
}

static void draw_axis(const pen *self, shove_pose frame, dvec3 axis, double from, double to, uint32_t color) {
    pen_line(self, pose_point(frame, dvec3_scale(axis, from)), pose_point(frame, dvec3_scale(axis, to)), color);
}

static void draw_freedom(const pen *self, const shove_joint_def *def, const shove_pose frames[2], uint32_t color) {
    const double size = 0.2;
    const dvec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    bool limited = is_set(def->limits.low);
    double low = limited ? def->limits.low : -2 * size, high = limited ? def->limits.high : 2 * size;
    if (def->type == SHOVE_HINGE || def->type == SHOVE_WHEEL) {
        draw_axis(self, frames[1], x, -2 * size, 2 * size, color);
        draw_axis(self, frames[1], y, 0, size, color);
        pen_circle(self, frames[1], size, color);
    }
    if (def->type == SHOVE_SLIDER || def->type == SHOVE_WHEEL)
        draw_axis(self, frames[0], def->type == SHOVE_SLIDER ? x : y, low, high, color);
    if (def->type == SHOVE_WELD)
        pen_box(self, frames[1], (dvec3){-size / 3, -size / 3, -size / 3}, (dvec3){size / 3, size / 3, size / 3},
                color);
    if (def->type == SHOVE_BALL || def->type == SHOVE_GENERIC) {
        draw_axis(self, frames[1], x, -size, size, color);
        draw_axis(self, frames[1], y, -size, size, color);
        draw_axis(self, frames[1], z, -size, size, color);
    }
}

bool draw_joints(const pen *self) {
    const shove_world *world = self->world;
    FOR_EACH_SLOT (&world->joints, slot) {
        const joint *it = joint_at(world, slot);
        shove_pose frames[2] = {blended_joint_frame(world, it, 0, self->def.blend),
                                blended_joint_frame(world, it, 1, self->def.blend)};
        dvec3 a = frames[0].position, b = frames[1].position;
        if (!pen_reaches(self, a, dvec3_length(dvec3_sub(a, b))))
            continue;
        shove_joint_def def;
        settings_unpack(SHOVE_KIND_JOINT, &it->settings, &def);
        uint32_t color = strain_color(world, it, &def);
        for (int end = 0; end < 2; end++) {
            if (it->ends[end])
                pen_line(self, blended_pose(world, object_at(world, it->ends[end]), self->def.blend).position,
                         frames[end].position, INK_GREY);
            pen_point(self, frames[end].position, color);
        }
        pen_line(self, a, b, color);
        draw_freedom(self, &def, frames, color);
    }
    return true;
}
