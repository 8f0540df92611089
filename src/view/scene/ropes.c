#include "view/scene/ropes.h"

#include "base/math/trig.h"
#include "shove/joints.h"
#include "view/appearance.h"

typedef struct cord {
    scene *scene;
    render_mesh *tube;
    material material;
    float thickness;
    vec3 from, span;
} cord;

static void add_tube(const cord *self, vec3 from, vec3 to) {
    vec3 span = vec3_sub(to, from), along = vec3_unit_or(span, (vec3){0, 1, 0});
    vec3 across = vec3_scale(vec3_perpendicular(along), self->thickness);
    mat3 axes = {across, vec3_add_scaled(span, along, self->thickness / 2), vec3_cross(across, along)};
    scene_add(self->scene, self->tube, &axes, vec3_add_scaled(from, span, 0.5f), &self->material);
}

/* A parabola of about the rope's length. */
static void add_rope(const cord *self, float length, vec3 down) {
    float gap = vec3_length(self->span), slack = maxf(length - gap, 0);
    float sag = sqrtf(slack * (3 * gap / 8 + slack / 4));
    int segments = sag > self->thickness ? 16 : 1;
    vec3 last = self->from;
    for (int i = 1; i <= segments; i++) {
        float t = (float)i / (float)segments;
        vec3 next = vec3_add_scaled(vec3_add_scaled(self->from, self->span, t), down, 4 * sag * t * (1 - t));
        add_tube(self, last, next);
        last = next;
    }
}

static void add_coil(const cord *self) {
    enum { TURNS = 8, SEGMENTS = 8 * TURNS };
    vec3 along = vec3_unit_or(self->span, (vec3){0, 1, 0}), x = vec3_perpendicular(along), y = vec3_cross(along, x);
    vec3 last = self->from;
    for (int i = 1; i <= SEGMENTS; i++) {
        float t = (float)i / SEGMENTS, angle = (float)(2 * PI * TURNS) * t,
              radius = i < SEGMENTS ? 3 * self->thickness : 0;
        vec3 next = vec3_add_scaled(self->from, self->span, t);
        next = vec3_add_scaled(vec3_add_scaled(next, x, radius * cosf(angle)), y, radius * sinf(angle));
        add_tube(self, last, next);
        last = next;
    }
}

/* In proportion to the smaller of the things that it joins. */
static float thickness_of(shove_world *world, const shove_joint_def *def) {
    const shove_id ends[] = {def->a, def->b};
    float size = 1;
    for (int i = 0; i < 2; i++) {
        aabb bounds;
        if (ends[i] && read_bounds(world, shove_collider(world, ends[i], NULL), &bounds))
            size = minf(size, vec3_length(aabb_half(bounds)));
    }
    return 0.06f * size;
}

/* Where to draw an anchor that is now at `frame`. It moves with its object, if it has one. */
static dvec3 drawn_anchor(shove_world *world, shove_id object, shove_pose frame, double blend) {
    shove_appearance it;
    if (shove_object_appearance(world, object, blend, &it) != SHOVE_OK)
        return frame.position;
    return pose_point(it.pose, pose_relative(shove_object_pose(world, object), frame).position);
}

void gather_ropes(scene *self, shove_world *world) {
    vec3 down = vec3_unit_or(vec3_from(self->gravity), (vec3){0, 0, 0});
    shove_joint_def def = SHOVE_JOINT();
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id && !self->failed; id = shove_next(world, id)) {
        if (shove_describe_joint(world, id, &def) != SHOVE_OK || def.type != SHOVE_DISTANCE)
            continue;
        bool coil = def.spring.stiffness > 0,
             rope = !coil && def.limits.low != SHOVE_UNSET && def.limits.low < def.limits.high;
        shove_pose on_a, on_b;
        shove_joint_frames(world, id, &on_a, &on_b);
        dvec3 from = drawn_anchor(world, def.a, on_a, self->blend), to = drawn_anchor(world, def.b, on_b, self->blend);
        cord line = {self,
                     model_cache_unit_mesh(&self->cache, SHOVE_CYLINDER),
                     {.color = rgba_of_hex(rope ? 0x8a6a45 : 0x596069), .layers = OPAQUE_LAYERS},
                     thickness_of(world, &def),
                     from_eye(&self->frustum, from),
                     vec3_from(dvec3_sub(to, from))};
        if (!line.tube)
            self->failed = true;
        else if (coil)
            add_coil(&line);
        else
            add_rope(&line, rope ? (float)def.limits.high : 0, down);
    }
}
