#include "physics/native/bodies/bodies.h"

#include <string.h>

#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"

bool bodies_reserve(native *self, size_t count) {
    const shove_allocator *allocator = self->allocator;
    return ARRAY_RESERVE(allocator, self->bodies, count) && ARRAY_RESERVE(allocator, self->poses, count) &&
           ARRAY_RESERVE(allocator, self->masses, count) && ARRAY_RESERVE(allocator, self->efforts, count) &&
           ARRAY_RESERVE(allocator, self->nodes, count) && ARRAY_RESERVE(allocator, self->slots, count) &&
           ARRAY_RESERVE(allocator, self->free_bodies, count) && ARRAY_RESERVE(allocator, self->awake, count) &&
           ARRAY_RESERVE(allocator, self->driven, count) && ARRAY_RESERVE(allocator, self->disturbed, count) &&
           ARRAY_RESERVE(allocator, self->forced, count) && ARRAY_RESERVE(allocator, self->memories, count);
}

void body_place(native *self, uint32_t id, dvec3 origin, quat turn) {
    body_pose *pose = &self->poses.items[id];
    vec3 arm = self->masses.items[id].center;
    dvec3 center = vec3_is_zero(arm) ? origin : dvec3_add(origin, dvec3_from(quat_rotate(turn, arm)));
    self->bodies.items[id].origin = origin;
    pose->turn = turn;
    pose_set_center(pose, center);
}

/* For more than a line or so at once, GCC would choose a string instruction, which is slow to start. */
static inline __attribute__((always_inline)) void clear(void *record, size_t size) {
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += CACHE_LINE)
        memset((char *)record + at, 0, size - at < CACHE_LINE ? size - at : CACHE_LINE);
}

bool body_add_blank(native *self, uint32_t *id) {
    if (self->free_bodies.count) {
        *id = self->free_bodies.items[--self->free_bodies.count];
    } else if (bodies_reserve(self, (size_t)self->bodies.count + 1)) {
        *id = self->bodies.count++;
        self->bodies.items[*id].disturbed = self->bodies.items[*id].forced = false;
    } else {
        return false;
    }
    /* The lists that named the slot's last body still do. */
    body *added = &self->bodies.items[*id];
    bool disturbed = added->disturbed, forced = added->forced;
    clear(added, sizeof *added);
    added->live = true;
    added->disturbed = disturbed;
    added->forced = forced;
    self->poses.items[*id] = (body_pose){.turn = QUAT_IDENTITY};
    clear(&self->masses.items[*id], sizeof(body_mass));
    self->efforts.items[*id] = (body_effort){.mass = 0};
    self->memories.items[*id] = (island_memory){.tier = 0};
    self->nodes.items[*id] = NODE_FIXED;
    return true;
}

bool body_add_bare(native *self, shove_pose pose, uint32_t *id) {
    if (!body_add_blank(self, id))
        return false;
    body_place(self, *id, pose.position, quat_from(pose.rotation));
    return true;
}

/* Estimates the least moment as the determinant over the sum of the principal minors, which is close when it is
 * small. */
void body_set_inertia(body_mass *mass, const double tensor[3][3]) {
    double xx = tensor[0][0], yy = tensor[1][1], zz = tensor[2][2], yz = tensor[1][2], xz = tensor[0][2],
           xy = tensor[0][1];
    double added = 0, least = LEAST_MOMENT_SHARE * (xx + yy + zz);
    if (!is_zero((dvec3){yz, xz, xy}) || !(xx > 4 * least && yy > 4 * least && zz > 4 * least)) {
        double minors = yy * zz - yz * yz + xx * zz - xz * xz + xx * yy - xy * xy;
        double determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
        double lacking = least - (minors > 0 ? determinant / minors : 0);
        added = lacking > 0 ? lacking : 0;
    }
    mass->moments = vec3_from((dvec3){xx + added, yy + added, zz + added});
    mass->products = vec3_from((dvec3){yz, xz, xy});
}

/* A plate or a bowl is as thin as its wall, however far its rim stands up. */
static float half_thickness(const shove_shape *shape) {
    const shape_part *first = shape_parts(shape);
    vec3 half = aabb_half(shape_bounds(shape));
    float narrowest = minf(half.x, minf(half.y, half.z));
    if (shape_part_count(shape) == 1 && first->kind == PART_MESH && first->core_radius < narrowest)
        return MESH_WALL_SHARE * first->core_radius;
    return maxf(narrowest, first->core_radius);
}

void body_apply_def(native *self, uint32_t id, const shove_body_def *def) {
    body *changed = &self->bodies.items[id];
    body_mass *mass = &self->masses.items[id];
    bool dynamic = def->motion == SHOVE_MOTION_DYNAMIC;
    changed->tag = def->tag;
    changed->shape = def->shape;
    changed->motion = def->motion;
    changed->surface_velocity = vec3_from(def->surface_velocity);
    changed->never_sleeps = def->never_sleeps;
    changed->account = def->account;
    if (def->account && def->account >= self->accounts)
        self->accounts = def->account + 1;

    body_set_inertia(mass, def->inertia);
    mass->inverse_mass = dynamic ? (float)(1 / def->mass) : 0;
    mass->gravity_scale = dynamic ? (float)def->gravity_scale : 0;
    mass->linear_damping = dynamic ? (float)def->linear_damping : 0;
    mass->angular_damping = dynamic ? (float)def->angular_damping : 0;
    mass->max_speed = dynamic ? (float)def->max_speed : 0;
    mass->locked = dynamic ? def->locked : 0;
    mass->center = vec3_from(def->center_of_mass);
    aabb bounds = shape_bounds(def->shape);
    mass->radius = vec3_length(vec3_add(vec3_abs(vec3_sub(aabb_center(bounds), mass->center)), aabb_half(bounds)));
    self->efforts.items[id].mass = (float)def->mass;
    self->efforts.items[id].radius = mass->radius;
    self->efforts.items[id].thinness = 1 / half_thickness(def->shape);
}

static vec3 unlocked(vec3 v, uint32_t locks) {
    return (vec3){locks & 1 ? 0 : v.x, locks & 2 ? 0 : v.y, locks & 4 ? 0 : v.z};
}

static dvec3 limited(dvec3 v, double limit) {
    double length = dvec3_length(v);
    return length > limit ? dvec3_scale(v, limit / length) : v;
}

void body_write_velocity(native *self, uint32_t id, dvec3 velocity, dvec3 spin) {
    body *changed = &self->bodies.items[id];
    body_pose *pose = &self->poses.items[id];
    uint32_t locks = changed->motion == SHOVE_MOTION_STATIC ? UINT32_MAX : self->masses.items[id].locked;
    bool kept = changed->stopped || is_member(changed);
    if (!kept)
        self->efforts.items[id].velocity_change +=
            vec3_length(vec3_sub(vec3_from(velocity), pose->velocity)) +
            vec3_length(vec3_sub(vec3_from(spin), pose->spin)) * self->masses.items[id].radius;
    *(kept ? &changed->kept_velocity : &pose->velocity) = unlocked(vec3_from(velocity), locks);
    *(kept ? &changed->kept_spin : &pose->spin) = unlocked(vec3_from(spin), locks >> 3);
}

void body_store_velocity(native *self, uint32_t id, dvec3 velocity, dvec3 spin) {
    body_write_velocity(self, id, limited(velocity, MOST_SPEED), limited(spin, MOST_SPIN));
}

void body_halt(native *self, uint32_t id) {
    uint32_t node = self->nodes.items[id];
    if (node_is_awake(node)) {
        uint32_t last = self->awake.items[--self->awake.count];
        self->awake.items[node - NODE_FIRST_AWAKE] = last;
        self->nodes.items[last] = node;
    } else if (node == NODE_DRIVEN) {
        uint32_t last = self->driven.items[--self->driven.count], index = self->bodies.items[id].driven_index;
        self->driven.items[index] = last;
        self->bodies.items[last].driven_index = index;
    }
    self->nodes.items[id] = NODE_FIXED;
}

void body_free(native *self, uint32_t id) {
    body_halt(self, id);
    self->bodies.items[id].live = false;
    self->free_bodies.items[self->free_bodies.count++] = id;
}

void body_list_forced(native *self, uint32_t id) {
    if (!self->bodies.items[id].forced)
        self->forced.items[self->forced.count++] = id;
    self->bodies.items[id].forced = true;
}

void bodies_clear_forces(native *self) {
    while (self->forced.count) {
        uint32_t id = self->forced.items[--self->forced.count];
        self->bodies.items[id].forced = false;
        self->masses.items[id].force = self->bodies.items[id].steady_force;
        self->masses.items[id].torque = self->bodies.items[id].steady_torque;
    }
}

/* By Cramer's rule. */
dvec3 spin_from_impulse(const body_mass *mass, quat turn, dvec3 impulse) {
    static const vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vec3 d = mass->moments, o = mass->products;
    mat3 inertia = {{d.x, o.z, o.y}, {o.z, d.y, o.x}, {o.y, o.x, d.z}};
    uint32_t locks = mass->locked >> 3;
    dvec3 columns[3], wanted = without_locked(impulse, locks);
    for (int i = 0; i < 3; i++) {
        vec3 column = quat_rotate(turn, mat3_apply(&inertia, quat_unrotate(turn, units[i])));
        columns[i] = dvec3_from(locks >> i & 1 ? units[i] : unlocked(column, locks));
    }
    dvec3 yz = dvec3_cross(columns[1], columns[2]), zx = dvec3_cross(columns[2], columns[0]),
          xy = dvec3_cross(columns[0], columns[1]);
    double determinant = dvec3_dot(columns[0], yz);
    dvec3 scaled = {dvec3_dot(wanted, yz), dvec3_dot(wanted, zx), dvec3_dot(wanted, xy)};
    return dvec3_scale(scaled, determinant > 0 ? 1 / determinant : 0);
}

void body_apply_impulse(native *self, uint32_t id, dvec3 impulse, dvec3 angular_impulse) {
    const body_mass *mass = &self->masses.items[id];
    vec3 velocity, spin;
    body_velocities(self, id, &velocity, &spin);
    body_store_velocity(
        self, id, dvec3_add_scaled(dvec3_from(velocity), impulse, mass->inverse_mass),
        dvec3_add(dvec3_from(spin), spin_from_impulse(mass, self->poses.items[id].turn, angular_impulse)));
}
