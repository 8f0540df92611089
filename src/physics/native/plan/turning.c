#include "physics/native/plan/turning.h"

#include "geometry/round.h"
#include "physics/native/narrow/contacts.h"

static bool are_like_sizes(const native *self, uint32_t a, uint32_t b) {
    float radius_a = self->masses.items[proxy_body(self, a)].radius,
          radius_b = self->masses.items[proxy_body(self, b)].radius;
    return maxf(radius_a, radius_b) < LINK_SIZES * minf(radius_a, radius_b);
}

/* A mesh that is far larger and does not move is the ground. */
static bool is_tooth(const native *self, uint32_t proxy_id, uint32_t other) {
    uint32_t id = proxy_body(self, proxy_id);
    return self->efforts.items[id].many_parts ||
           (self->parts.items[proxy_id].shape->mesh &&
            (self->masses.items[id].inverse_mass > 0 || are_like_sizes(self, proxy_id, other)));
}

bool parts_are_toothed(const native *self, uint32_t a, uint32_t b) {
    return is_tooth(self, a, b) && is_tooth(self, b, a);
}

bool contact_hooks(const native *self, uint32_t a, uint32_t b, uint32_t item) {
    const body_pose *from = &self->poses.items[a], *to = &self->poses.items[b];
    vec3 normal = quat_rotate(from->turn, self->manifolds.items[item].shape.normal);
    vec3 apart = vec3_from(dvec3_sub(pose_center(to), pose_center(from)));
    return vec3_dot(normal, apart) < -HOOKING * vec3_length(apart);
}

static bool is_mounted(const native *self, uint32_t id) {
    return self->bodies.items[id].first_joint || self->nodes.items[id] == NODE_DRIVEN;
}

bool pair_engages(const native *self, const pair *near) {
    if (!(near->state & PAIR_TOOTHED))
        return false;
    uint32_t a = proxy_body(self, near->proxy_a), b = proxy_body(self, near->proxy_b);
    bool engages = is_mounted(self, a) || is_mounted(self, b);
    for (uint32_t place = 0; !engages && place < MESH_MANIFOLDS; place++)
        engages = (near->state >> place & 1) && contact_hooks(self, a, b, near->manifold + place);
    return engages;
}

static bool turns_fast(const native *self, uint32_t proxy_id) {
    return vec3_length(self->poses.items[proxy_body(self, proxy_id)].spin) * self->seconds > FAST_TURN;
}

uint32_t whole_steps(float steps) { return (uint32_t)ceilf(minf(steps, MOST_INNER_STEPS)); }

/* The axis, in the body's frame, about which the part looks the same however it is turned; or zero. */
static vec3 round_axis(const shape_part *shape, const part_geometry *part, vec3 spin) {
    return part->reach == 0 ? vec3_unit_or(spin, vec3_splat(0)) : quat_rotate(part->turn, part_axle(shape));
}

/* A point at r from an axis that it turns about by x leaves its tangent by r x^2 / 2. That is `swing` for the part's
 * middle; a turn about its own round axis moves none of the rest of it. */
typedef struct part_error {
    float swing, tumble, size, thickness; /* m */
} part_error;

static part_error error_of(const native *self, uint32_t proxy_id) {
    const body_pose *pose = &self->poses.items[proxy_body(self, proxy_id)];
    const part_geometry *part = &self->geometries.items[proxy_id];
    const shape_part *shape = self->parts.items[proxy_id].shape;
    vec3 turn = quat_unrotate(pose->turn, vec3_scale(pose->spin, self->seconds)), axis = round_axis(shape, part, turn);
    vec3 tilt = vec3_add_scaled(turn, axis, -vec3_dot(turn, axis));
    return (part_error){0.5f * vec3_length(vec3_cross(turn, vec3_cross(turn, part->middle))),
                        0.5f * vec3_dot(tilt, tilt) * part->reach, part->reach + part->radius,
                        shape->mesh ? minf(MESH_TOOTH_SHARE * part->reach, part->thickness) : part->thickness};
}

/* A link of mass m and radius r that carries the force F swings at sqrt(F / m r). */
static float link_steps(const native *self, const pair *near, float thickness) {
    if (!(near->state & PAIR_MANIFOLDS) || !are_like_sizes(self, near->proxy_a, near->proxy_b))
        return 0;
    float force = 0, response = 0;
    for (uint32_t place = 0; place < MESH_MANIFOLDS; place++)
        force += near->state >> place & 1 ? self->manifolds.items[near->manifold + place].surface.force : 0;
    for (int end = 0; end < 2; end++) {
        const body_mass *mass = &self->masses.items[proxy_body(self, end ? near->proxy_b : near->proxy_a)];
        response = maxf(response, mass->inverse_mass / mass->radius);
    }
    return self->seconds * maxf(vec3_length(pair_velocity(self, near)) / (2 * thickness),
                                sqrtf(force * response) / (float)SPRING_PHASE);
}

/* The errors fall with the square of the number of steps. */
uint32_t pair_inner_steps(const native *self, const pair *near) {
    bool engages = pair_engages(self, near);
    if (!engages && !turns_fast(self, near->proxy_a) && !turns_fast(self, near->proxy_b))
        return 0;
    part_error ends[2] = {error_of(self, near->proxy_a), error_of(self, near->proxy_b)};
    float turn = 0, teeth = 0;
    for (int i = 0; i < 2; i++) {
        const part_error *it = &ends[i];
        bool is_mesh = self->parts.items[i ? near->proxy_b : near->proxy_a].shape->mesh;
        turn = maxf(turn, sqrtf(2 * (it->swing + it->tumble) / it->size));
        teeth += it->swing + (is_mesh ? it->tumble : 0);
    }
    float thickness = minf(ends[0].thickness, ends[1].thickness);
    teeth = engages ? maxf(sqrtf(teeth / (TOOTH_ERROR * thickness)), link_steps(self, near, thickness)) : 0;
    return whole_steps(maxf(turn > FAST_TURN ? turn / INNER_TURN : 0, teeth > 2 ? teeth : 0));
}

/* A body that follows a track turns with its path. One that turns much faster is tumbling. */
float path_bend(const native *self, uint32_t id, vec3 normal) {
    vec3 velocity = self->poses.items[id].velocity;
    float speed = vec3_length(velocity), closing = -vec3_dot(velocity, normal);
    if (speed < TRACK_SPEED || closing < LEAST_BEND * speed || closing > MOST_BEND * speed)
        return 0;
    float bend = closing / speed, most_turn = 2 * bend + INNER_BEND;
    part_error own = error_of(self, self->bodies.items[id].first_proxy);
    return 2 * own.tumble <= most_turn * most_turn * own.size ? bend : 0;
}

/* A chord lies half of the bend behind the heading at its end. Gravity's part of that is no track's. */
float last_path_bend(const native *self, uint32_t id) {
    const body *it = &self->bodies.items[id];
    const body_pose *pose = &self->poses.items[id];
    const body_mass *mass = &self->masses.items[id];
    float squared = vec3_dot(pose->velocity, pose->velocity);
    if (!it->moved_in_step || it->moved_in_step + 1 != self->step || squared < TRACK_SPEED * TRACK_SPEED)
        return 0;
    dvec3 before = dvec3_add(it->previous_origin, dvec3_from(quat_rotate(it->previous_turn, mass->center)));
    vec3 chord = vec3_scale(vec3_from(dvec3_sub(pose_center(pose), before)), 1 / self->seconds);
    float bend = vec3_length(vec3_cross(chord, pose->velocity));
    chord = vec3_add_scaled(chord, self->gravity, 0.5f * self->seconds * mass->gravity_scale);
    return minf(2 * minf(bend, vec3_length(vec3_cross(chord, pose->velocity))) / squared, MOST_BEND);
}

float tumbling_turn(const native *self, uint32_t id) {
    const body_mass *mass = &self->masses.items[id];
    vec3 d = mass->moments, off = vec3_abs(mass->products);
    bool anisotropic = fabsf(d.x - d.y) + fabsf(d.x - d.z) + off.x + off.y + off.z > ISOTROPY_TOLERANCE * d.x;
    return anisotropic && !(mass->locked & SHOVE_LOCK_TURN) ? vec3_length(self->poses.items[id].spin) * self->seconds
                                                            : 0;
}
