#include "physics/native/bodies.h"

#include "physics/native/assembly/members.h"
#include "physics/native/joints.h"

#include <string.h>

static bool same_vector(vec3 a, vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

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
    dvec3 center = same_vector(arm, (vec3){0, 0, 0}) ? origin : dvec3_add(origin, dvec3_from(quat_rotate(turn, arm)));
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

/* All but its pose is set. False when out of memory. */
static bool add_blank(native *self, uint32_t *id) {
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
    if (!add_blank(self, id))
        return false;
    body_place(self, *id, pose.position, quat_from(pose.rotation));
    return true;
}

/* Estimates the least moment as the determinant over the sum of the principal minors, which is close when it is small.
 */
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

static void apply_forces(native *self, uint32_t id, const shove_body_def *def) {
    body *changed = &self->bodies.items[id];
    body_mass *mass = &self->masses.items[id];
    mass->force = vec3_add(vec3_sub(mass->force, changed->steady_force), vec3_from(def->force));
    mass->torque = vec3_add(vec3_sub(mass->torque, changed->steady_torque), vec3_from(def->torque));
    changed->steady_force = vec3_from(def->force);
    changed->steady_torque = vec3_from(def->torque);
}

/* A plate or a bowl is as thin as its wall, however far its rim stands up. The wall's pieces may taper, and push to the
 * wrong side from half as deep as a slab would, so it counts as half as thick. */
static float half_thickness(const shove_shape *shape) {
    const shape_part *first = shape_parts(shape);
    vec3 half = aabb_half(shape_bounds(shape));
    float narrowest = minf(half.x, minf(half.y, half.z));
    if (shape_part_count(shape) == 1 && first->kind == PART_MESH && first->core_radius < narrowest)
        return first->core_radius / 4;
    return maxf(narrowest, first->core_radius);
}

/* All but its forces. */
static void apply_def(native *self, uint32_t id, const shove_body_def *def) {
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

static void store_velocity(native *self, uint32_t id, dvec3 velocity, dvec3 spin) {
    body *changed = &self->bodies.items[id];
    body_pose *pose = &self->poses.items[id];
    uint32_t locks = changed->motion == SHOVE_MOTION_STATIC ? UINT32_MAX : self->masses.items[id].locked;
    bool kept = changed->stopped || is_member(changed);
    if (!kept)
        self->efforts.items[id].jolt +=
            vec3_length(vec3_sub(vec3_from(velocity), pose->velocity)) +
            vec3_length(vec3_sub(vec3_from(spin), pose->spin)) * self->masses.items[id].radius;
    *(kept ? &changed->kept_velocity : &pose->velocity) = unlocked(vec3_from(velocity), locks);
    *(kept ? &changed->kept_spin : &pose->spin) = unlocked(vec3_from(spin), locks >> 3);
}

void body_store_velocity(native *self, uint32_t id, dvec3 velocity, dvec3 spin) {
    store_velocity(self, id, limited(velocity, MOST_SPEED), limited(spin, MOST_SPIN));
}

static bool both_zero(dvec3 a, dvec3 b) {
    return (fabs(a.x) + fabs(b.x)) + (fabs(a.y) + fabs(b.y)) + (fabs(a.z) + fabs(b.z)) == 0;
}

shove_status native_add_body(void *backend, const shove_body_def *def, const shove_body_state *state, shove_body *id) {
    native *self = backend;
    if (!parts_reserve(self, shape_part_count(def->shape)) || !add_blank(self, id))
        return SHOVE_OUT_OF_MEMORY;
    bool forced = !both_zero(def->force, def->torque);
    apply_def(self, *id, def);
    if (forced)
        apply_forces(self, *id, def);
    body_place(self, *id, state->pose.position, quat_from(state->pose.rotation));
    if (!both_zero(state->velocity, state->angular_velocity))
        store_velocity(self, *id, state->velocity, state->angular_velocity);
    parts_add(self, *id, def->surfaces);
    /* All that `body_changed` would do, since it has no pairs and no joints, and its boxes lack only a force's lunge.
     */
    self->efforts.items[*id].load = body_load(self, *id);
    body_enlist(self, *id);
    if (forced)
        parts_activate(self, *id);
    return SHOVE_OK;
}

static bool same_surface(const shove_surface *a, const shove_surface *b) {
    return a->friction == b->friction && a->restitution == b->restitution &&
           a->friction_combine == b->friction_combine && a->restitution_combine == b->restitution_combine &&
           a->class_index == b->class_index && a->sensor == b->sensor;
}

/* Whether everything that was decided when the body's pairs were made still holds. */
static bool keeps_pairs(const native *self, uint32_t id, const shove_body_def *def) {
    const body *old = &self->bodies.items[id];
    vec3 zero = {0, 0, 0};
    if (old->shape != def->shape || old->motion != def->motion || old->tag != def->tag ||
        !same_vector(self->masses.items[id].center, vec3_from(def->center_of_mass)) ||
        same_vector(old->surface_velocity, zero) != same_vector(vec3_from(def->surface_velocity), zero))
        return false;
    for (uint32_t proxy_id = first_part(self, id); proxy_id; proxy_id = self->parts.items[proxy_id].sibling)
        if (!same_surface(&self->parts.items[proxy_id].surface, &def->surfaces[self->parts.items[proxy_id].index]))
            return false;
    return true;
}

/* Whether all that an assembly takes from the body when it is regrouped still holds. */
static bool keeps_mass(const native *self, uint32_t id, const shove_body_def *def) {
    const body *old = &self->bodies.items[id];
    const body_mass *mass = &self->masses.items[id];
    body_mass wanted;
    body_set_inertia(&wanted, def->inertia);
    return def->motion != SHOVE_MOTION_DYNAMIC ||
           (self->efforts.items[id].mass == (float)def->mass && same_vector(mass->moments, wanted.moments) &&
            same_vector(mass->products, wanted.products) && mass->locked == def->locked &&
            mass->max_speed == (float)def->max_speed && mass->gravity_scale == (float)def->gravity_scale &&
            old->never_sleeps == def->never_sleeps && old->account == def->account);
}

shove_status native_redefine_body(void *backend, shove_body id, const shove_body_def *def) {
    native *self = backend;
    bool renew = !keeps_pairs(self, id, def), regroup = renew || !keeps_mass(self, id, def);
    if (renew && !parts_reserve(self, shape_part_count(def->shape)))
        return SHOVE_OUT_OF_MEMORY;
    if (regroup) {
        member_loosen(self, id);
        welds_review(self, id, false);
    }
    shove_body_state state;
    native_get_state(self, id, &state);
    apply_def(self, id, def);
    apply_forces(self, id, def);
    store_velocity(self, id, state.velocity, state.angular_velocity);
    if (renew) {
        parts_remove(self, id);
        body_place(self, id, state.pose.position, self->poses.items[id].turn);
        parts_add(self, id, def->surfaces);
    }
    if (regroup)
        joints_seat_all(self, id);
    assembly_stir(self, self->bodies.items[id].assembly);
    body_changed(self, id);
    return SHOVE_OK;
}

void body_free(native *self, uint32_t id) {
    body_halt(self, id);
    self->bodies.items[id].live = false;
    self->free_bodies.items[self->free_bodies.count++] = id;
}

void native_remove_body(void *backend, shove_body id) {
    member_remove(backend, id);
    parts_remove(backend, id);
    body_free(backend, id);
}

void native_get_state(const void *backend, shove_body id, shove_body_state *state) {
    shove_pose pose = body_frame(backend, id);
    vec3 velocity, spin, zero = {0, 0, 0};
    body_velocities(backend, id, &velocity, &spin);
    /* Adding zero turns -0 into 0: the sign of a zero is the one bit that may differ between vector widths. */
    dquat turn = {pose.rotation.x + 0.0, pose.rotation.y + 0.0, pose.rotation.z + 0.0, pose.rotation.w + 0.0};
    state->pose = (shove_pose){dvec3_add(pose.position, dvec3_from(zero)), turn};
    state->velocity = dvec3_from(vec3_add(velocity, zero));
    state->angular_velocity = dvec3_from(vec3_add(spin, zero));
}

shove_pose native_previous_pose(const void *backend, shove_body id) { return body_previous_frame(backend, id); }

void native_set_pose(void *backend, shove_body id, const shove_pose *pose) {
    native *self = backend;
    member_loosen(self, id);
    welds_review(self, id, true);
    self->bodies.items[id].moved_in_step = 0;
    body_place(self, id, pose->position, quat_from(pose->rotation));
    body_changed(self, id);
}

void native_set_velocity(void *backend, shove_body id, shove_vec3 velocity, shove_vec3 spin) {
    native *self = backend;
    member_make_current(self, id);
    store_velocity(self, id, velocity, spin);
    assembly_stir(self, self->bodies.items[id].assembly);
    body_changed(self, id);
}

void body_list_forced(native *self, uint32_t id) {
    if (!self->bodies.items[id].forced)
        self->forced.items[self->forced.count++] = id;
    self->bodies.items[id].forced = true;
}

void native_add_force(void *backend, shove_body id, shove_vec3 force, shove_vec3 torque) {
    native *self = backend;
    const body *pushed = &self->bodies.items[id];
    if (pushed->motion != SHOVE_MOTION_DYNAMIC || pushed->stopped)
        return;
    body_mass *mass = &self->masses.items[id];
    mass->force = vec3_add(mass->force, vec3_from(force));
    mass->torque = vec3_add(mass->torque, vec3_from(torque));
    body_list_forced(self, id);
    assembly_stir(self, pushed->assembly);
    body_changed(self, id);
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

static void give_impulse(native *self, uint32_t id, dvec3 impulse, dvec3 angular_impulse) {
    const body_mass *mass = &self->masses.items[id];
    vec3 velocity, spin;
    body_velocities(self, id, &velocity, &spin);
    body_store_velocity(
        self, id, dvec3_add_scaled(dvec3_from(velocity), impulse, mass->inverse_mass),
        dvec3_add(dvec3_from(spin), spin_from_impulse(mass, self->poses.items[id].turn, angular_impulse)));
}

/* A composite takes it at once, unless its welds may not pass it on, or its members' velocities are not its own. */
void native_add_impulse(void *backend, shove_body id, shove_vec3 impulse, shove_vec3 angular_impulse) {
    native *self = backend;
    const body *pushed = &self->bodies.items[id];
    if (pushed->motion != SHOVE_MOTION_DYNAMIC)
        return;
    const assembly *whole = pushed->role == ROLE_MOVING ? assembly_of(self, id) : NULL;
    if (whole && !whole->dirty && !whole->has_current && !assembly_is_fragile(whole)) {
        member *noted = &self->members.items[id];
        dvec3 center = pose_point(body_frame(self, id), dvec3_from(self->masses.items[id].center));
        dvec3 arm = dvec3_sub(center, pose_center(&self->poses.items[whole->composite]));
        give_impulse(self, whole->composite, impulse, dvec3_add(angular_impulse, dvec3_cross(arm, impulse)));
        noted->impulse = stored_forces(dvec3_add(dvec3_from(noted->impulse), impulse));
        noted->angular_impulse = stored_forces(dvec3_add(dvec3_from(noted->angular_impulse), angular_impulse));
    } else {
        member_make_current(self, id);
        give_impulse(self, id, impulse, angular_impulse);
    }
    assembly_stir(self, pushed->assembly);
    body_changed(self, id);
}
