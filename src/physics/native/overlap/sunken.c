/* A body whose centre is under a heightfield may touch nothing, and would fall for ever. If it was placed there, or the
 * heightfield was placed over it, it is raised in each step in which it falls. It counts as placed for as long as it
 * rises, so nothing else need be remembered.
 *
 * One that came there by itself, as by falling past the edge, is left. So is one that has a roof or a floor, as in a
 * cave, or hangs from something, or does not fall. */
#include "collide/query.h"
#include "geometry/affine.h"
#include "physics/native/assembly/members.h"
#include "physics/native/bodies.h"
#include "physics/native/overlap/overlap.h"
#include "physics/native/pairs.h"

/* In depths under the surface: a floor this far down is where the body belongs. It is the weight of a way down. */
#define FLOOR_DEPTHS 4.0f
/* m. A heightfield is looked for this far up: the largest size of a shape. */
#define DEEPEST_SUNKEN 1e5f
/* A machine of more bodies than this is taken to hang from something. */
enum { MOST_JOINTED = 64 };

bool heightfield_was_placed(const native *self) {
    for (uint32_t i = 0; i < self->disturbed.count; i++) {
        const body *placed = &self->bodies.items[self->disturbed.items[i]];
        for (uint32_t part = placed->live ? placed->first_proxy : 0; part; part = self->parts.items[part].next)
            if (is_heightfield(self, part))
                return true;
    }
    return false;
}

/* A ray from a body, at all that is immovable and would stop it. */
typedef struct sounding {
    const native *self;
    uint32_t part; /* one of the body's */
    dvec3 from;
    box_cast cast;
    bool only_heightfields;
    bool hit, underside; /* the second, if the nearest hit was under a heightfield */
} sounding;

static bool sound_part(void *context, uint32_t id) {
    sounding *ray = context;
    const native *self = ray->self;
    if ((ray->only_heightfields && !is_heightfield(self, id)) || is_tree_box(self, id) ||
        self->nodes.items[proxy_body(self, id)] != NODE_FIXED)
        return true;
    transform frame = part_frame_from(self, id, ray->from);
    part_hit hit;
    if (!part_cast_ray(self->parts.items[id].shape, untransform_point(frame, vec3_splat(0)),
                       quat_unrotate(frame.rotation, ray->cast.direction), ray->cast.reach, &hit))
        return true;
    shove_pair_response response = pair_response(self, id, ray->part);
    if (response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_A_MOVES_B) {
        ray->cast.reach = hit.distance;
        ray->hit = true;
        ray->underside = is_heightfield(self, id) && hit.normal.y < 0;
    }
    return true;
}

static sounding sound(sounding ray, vec3 direction, float reach) {
    vec3 from = vec3_from(ray.from);
    ray.cast = (box_cast){from, direction, vec3_splat(2.4e-7f * vec3_length(from)), reach};
    broad_cast_resting(&ray.self->broad, &ray.cast, sound_part, &ray);
    return ray;
}

static uint32_t solid_part(const native *self, uint32_t id) {
    FOR_EACH_OWNER (owner, self, id)
        for (uint32_t part = first_part(self, owner); part; part = self->parts.items[part].sibling)
            if (!self->parts.items[part].surface.sensor)
                return part;
    return 0;
}

static bool is_listed(const uint32_t *ids, uint32_t count, uint32_t id) {
    for (uint32_t i = 0; i < count; i++)
        if (ids[i] == id)
            return true;
    return false;
}

/* Whether joints lead from it to something immovable. */
static bool hangs(const native *self, uint32_t id) {
    uint32_t machine[MOST_JOINTED] = {id}, count = 1;
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_OWNER (owner, self, machine[i])
            FOR_EACH_JOINT_EDGE (at, self, owner) {
                uint32_t next = self->joint_summaries.items[at / 2].ends[at % 2 == 0];
                if (self->joints.items[at / 2].fused || is_listed(machine, count, next))
                    continue;
                if (!node_is_awake(self->nodes.items[next]) || count == MOST_JOINTED)
                    return true;
                machine[count++] = next;
            }
    return false;
}

static bool is_sunken(const native *self, uint32_t id, vec3 up) {
    sounding ray = {self, solid_part(self, id), pose_center(&self->poses.items[id]), .only_heightfields = true};
    if (!ray.part || !sound(ray, up, DEEPEST_SUNKEN).underside)
        return false;
    ray.only_heightfields = false;
    sounding above = sound(ray, up, DEEPEST_SUNKEN);
    return above.underside &&
           !sound(ray, vec3_neg(up), FLOOR_DEPTHS * above.cast.reach + self->masses.items[id].radius).hit &&
           !hangs(self, id);
}

bool sunken_find(native *self, bool all) {
    vec3 up = vec3_unit_or(vec3_neg(self->gravity), vec3_splat(0));
    self->overlaps.sunken.count = 0;
    for (uint32_t i = 0; (all || self->newcomers) && vec3_dot(up, up) > 0 && i < self->awake.count; i++) {
        uint32_t id = self->awake.items[i];
        if ((!all && self->bodies.items[id].moved_in_step) || !is_sunken(self, id, up))
            continue;
        self->efforts.items[id].still_time = 0; /* it may have been about to sleep */
        if (!ARRAY_PUSH(self->allocator, self->overlaps.sunken,
                        (sunken_body){id, -vec3_dot(self->poses.items[id].velocity, up)}))
            return false;
    }
    self->newcomers = false;
    return true;
}

/* It rises at RECOVERY_SPEED from where it began the step, and keeps no speed from that. */
static void raise_body(native *self, sunken_body it, vec3 up) {
    body *raised = &self->bodies.items[it.body];
    body_pose *pose = &self->poses.items[it.body];
    const body_mass *mass = &self->masses.items[it.body];
    float fall = -vec3_dot(pose->velocity, up);
    float free_fall = mass->gravity_scale * vec3_length(self->gravity) * self->seconds;
    dvec3 way = dvec3_unit_or(without_locked(dvec3_from(up), mass->locked), (dvec3){0, 0, 0});
    double risen = dvec3_dot(dvec3_sub(raised->origin, raised->previous_origin), way);
    double rise = RECOVERY_SPEED * self->seconds;
    if (free_fall > 0 && fall - minf(it.fall, 0) > 0.5f * free_fall) {
        body_place(self, it.body, dvec3_add_scaled(raised->origin, way, greater(rise - risen, 0)), pose->turn);
        body_store_velocity(self, it.body, dvec3_add_scaled(dvec3_from(pose->velocity), way, maxf(fall, 0)),
                            dvec3_from(pose->spin));
    } else if (risen <= 0) {
        return;
    }
    raised->moved_in_step = 0;
    body_changed(self, it.body);
}

void sunken_raise(native *self) {
    for (uint32_t i = 0; i < self->overlaps.sunken.count; i++) {
        sunken_body it = self->overlaps.sunken.items[i];
        if (node_is_awake(self->nodes.items[it.body]) && self->bodies.items[it.body].moved_in_step == self->step)
            raise_body(self, it, vec3_unit_or(vec3_neg(self->gravity), vec3_splat(0)));
    }
}
