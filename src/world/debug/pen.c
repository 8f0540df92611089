#include "world/debug/pen.h"

#include "base/math/trig.h"

void pen_line(const pen *self, dvec3 from, dvec3 to, uint32_t color) {
    if (self->def.line)
        self->def.line(self->def.context, from, to, color);
}

void pen_point(const pen *self, dvec3 at, uint32_t color) {
    if (self->def.point)
        self->def.point(self->def.context, at, color);
}

void pen_box(const pen *self, shove_pose pose, dvec3 min, dvec3 max, uint32_t color) {
    dvec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = pose_point(pose, (dvec3){i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z});
    for (int i = 0; i < 8; i++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(i & bit))
                pen_line(self, corners[i], corners[i | bit], color);
}

void pen_circle(const pen *self, shove_pose pose, double radius, uint32_t color) {
    enum { SIDES = 16 };
    dvec3 last = pose_point(pose, (dvec3){0, radius, 0});
    for (int i = 1; i <= SIDES; i++) {
        double angle = 2 * PI * i / SIDES;
        dvec3 next = pose_point(pose, (dvec3){0, radius * trig_cos(angle), radius * trig_sin(angle)});
        pen_line(self, last, next, color);
        last = next;
    }
}

bool pen_reaches(const pen *self, dvec3 center, double radius) {
    return !is_set(self->def.reach) || dvec3_length(dvec3_sub(center, self->def.center)) <= self->def.reach + radius;
}

bool pen_reaches_body(const pen *self, const object *it, shove_pose *frame) {
    if (!has_body(it))
        return false;
    aabb bounds = shape_bounds(it->collider);
    *frame = blended_frame(self->world, it, self->def.blend);
    return pen_reaches(self, pose_point(*frame, dvec3_from(aabb_center(bounds))), vec3_length(aabb_half(bounds)));
}
