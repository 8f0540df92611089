/* Distance joints, drawn as what they act like: a rope, a spring or a rod. */
#include "base/math/trig.h"
#include "geometry/shape.h"
#include "view/scene.h"
#include "world/debug/pen.h"

typedef struct cord {
    scene *scene;
    form *tube;
    item look;
    float thickness;
    vec3 from, span;
} cord;

static void add_tube(const cord *self, vec3 from, vec3 to) {
    vec3 span = vec3_sub(to, from), along = vec3_unit_or(span, (vec3){0, 1, 0});
    vec3 across = vec3_scale(vec3_perpendicular(along), self->thickness);
    mat3 axes = {across, vec3_add_scaled(span, along, self->thickness / 2), vec3_cross(across, along)};
    scene_add(self->scene, self->tube, &axes, vec3_add_scaled(from, span, 0.5f), &self->look);
}

/* A parabola of about the rope's length. */
static void add_rope(const cord *self, float length, vec3 down) {
    float gap = vec3_length(self->span), slack = maxf(length - gap, 0);
    float sag = sqrtf(slack * (3 * gap / 8 + slack / 4));
    int pieces = sag > self->thickness ? 16 : 1;
    vec3 last = self->from;
    for (int i = 1; i <= pieces; i++) {
        float t = (float)i / (float)pieces;
        vec3 next = vec3_add_scaled(vec3_add_scaled(self->from, self->span, t), down, 4 * sag * t * (1 - t));
        add_tube(self, last, next);
        last = next;
    }
}

static void add_coil(const cord *self) {
    enum { TURNS = 8, PIECES = 8 * TURNS };
    vec3 along = vec3_unit_or(self->span, (vec3){0, 1, 0}), x = vec3_perpendicular(along), y = vec3_cross(along, x);
    vec3 last = self->from;
    for (int i = 1; i <= PIECES; i++) {
        float t = (float)i / PIECES, angle = (float)(2 * PI * TURNS) * t, radius = i < PIECES ? 3 * self->thickness : 0;
        vec3 next = vec3_add_scaled(self->from, self->span, t);
        next = vec3_add_scaled(vec3_add_scaled(next, x, radius * cosf(angle)), y, radius * sinf(angle));
        add_tube(self, last, next);
        last = next;
    }
}

/* In proportion to the smaller of the things that it joins. */
static float thickness_of(const shove_world *world, const joint *it) {
    float size = 1;
    for (int end = 0; end < 2; end++) {
        const shove_shape *collider = it->ends[end] ? object_at(world, it->ends[end])->collider : NULL;
        if (collider)
            size = minf(size, vec3_length(aabb_half(shape_bounds(collider))));
    }
    return 0.06f * size;
}

void gather_ropes(scene *self, const shove_world *world, double blend) {
    vec3 down = vec3_unit_or(vec3_from(world->def.gravity), (vec3){0, 0, 0});
    for (uint32_t slot = world->joints.first; slot && !self->failed; slot = slot_after(&world->joints, slot)) {
        const joint *it = joint_at(world, slot);
        const shove_joint_type *type = settings_peek(SHOVE_KIND_JOINT, &it->settings, offsetof(shove_joint_def, type));
        if (*type != SHOVE_DISTANCE)
            continue;
        shove_joint_def def;
        settings_unpack(SHOVE_KIND_JOINT, &it->settings, &def);
        bool coil = def.spring.stiffness > 0,
             rope = !coil && is_set(def.limits.low) && def.limits.low < def.limits.high;
        dvec3 from = blended_joint_frame(world, it, 0, blend).position;
        cord line = {self,
                     unit_form(&self->store, SHOVE_CYLINDER),
                     {.instance.color = rgba_of_hex(rope ? 0x8a6a45 : 0x596069), .layers = OPAQUE_LAYERS},
                     thickness_of(world, it),
                     lens_place(&self->lens, from),
                     vec3_from(dvec3_sub(blended_joint_frame(world, it, 1, blend).position, from))};
        if (!line.tube)
            self->failed = true;
        else if (coil)
            add_coil(&line);
        else
            add_rope(&line, rope ? (float)def.limits.high : 0, down);
    }
}
