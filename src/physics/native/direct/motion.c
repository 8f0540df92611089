#include "physics/native/direct/motion.h"

#include "physics/native/bodies/inertia.h"

spatial motion_mean_velocity(dvec3 travel, quat turn, double seconds) {
    /* The angle is 2 asin(s), which is 2 s (1 + s^2 / 6) for the small turns that matter here. */
    dvec3 sines = {turn.x, turn.y, turn.z};
    dvec3 angle = dvec3_scale(sines, (turn.w < 0 ? -2 : 2) * (1 + squared_length(sines) / 6));
    return spatial_scale(spatial_of(travel, angle), 1.0 / seconds);
}

static spatial last_mean_velocity(const native *self, uint32_t id, spatial present) {
    const body *source = &self->bodies.items[id];
    if (!source->moved_in_step || source->moved_in_step + 1 != self->step)
        return present;
    const body_pose *pose = &self->poses.items[id];
    dvec3 arm = dvec3_from(quat_rotate(source->previous_turn, self->masses.items[id].center));
    return motion_mean_velocity(dvec3_sub(pose_center(pose), dvec3_add(source->previous_origin, arm)),
                                quat_mul(pose->turn, quat_conjugate(source->previous_turn)), self->seconds);
}

/* A driven body keeps its velocities through the world's step. */
body_pose motion_start_pose(const native *self, const system_plan *plan, uint32_t id) {
    uint32_t node = self->nodes.items[id];
    body_pose pose = self->poses.items[id];
    if (!plan->inner || node < NODE_DRIVEN)
        return pose;
    if (node_is_awake(node))
        return plan->inner->bodies[self->plan.places.items[node - NODE_FIRST_AWAKE]].pose;
    double time = plan->inner->elapsed;
    pose_set_center(&pose, dvec3_add_scaled(pose_center(&pose), dvec3_from(pose.velocity), time));
    double half = 0.5 * time * dvec3_length(dvec3_from(pose.spin));
    dvec3 sines = dvec3_scale(dvec3_unit_or(dvec3_from(pose.spin), (dvec3){0, 0, 0}), trig_sin(half));
    pose.turn = quat_from(dquat_mul((dquat){sines.x, sines.y, sines.z, trig_cos(half)}, dquat_from(pose.turn)));
    return pose;
}

static void load_placement(const direct_system *system, system_body *it, uint32_t id) {
    const native *self = system->self;
    const body_pose start = motion_start_pose(self, system->plan, id), *pose = &start;
    it->id = id;
    it->start = it->now.center = dvec3_sub(pose_center(pose), system->origin);
    it->now.turn = dquat_unit(dquat_from(pose->turn));
    it->now.axes = linear_from_rotation(it->now.turn);
    it->next = it->now;
    it->before = it->trend = it->velocity = spatial_of(dvec3_from(pose->velocity), dvec3_from(pose->spin));
    it->radius = self->masses.items[id].radius;
    it->turned = it->pivoted = it->added = it->wanted = (dvec3){0, 0, 0};
    it->tumbles = it->stiffened = it->unfeeling = it->driven = false;
    it->held = it->degree = it->joints = 0;
}

/* exp(-x), for x = c t with the damping c. It is 1 over the series of exp(x), which is never negative. */
static double damping_factor(double x) { return x > 0 ? 1 / (1 + x * (1 + x * (0.5 + x / 6))) : 1; }

static void load_mass(const direct_system *system, system_body *it) {
    const native *self = system->self;
    const body_mass *mass = &self->masses.items[it->id];
    vec3 d = mass->moments, o = mass->products;
    dvec3 ones = {1, 1, 1};
    it->mass = self->efforts.items[it->id].mass;
    it->inertia = inertia_tensor(mass);
    it->inverse_inertia = linear_inverse(&it->inertia);
    it->freedom = spatial_of(without_locked(ones, mass->locked), without_locked(ones, mass->locked >> 3));
    it->tumbles = !(mass->locked & SHOVE_LOCK_TURN) && (d.x != d.y || d.x != d.z || o.x != 0 || o.y != 0 || o.z != 0);
    it->force = dvec3_add_scaled(dvec3_from(mass->force), dvec3_from(self->gravity), mass->gravity_scale * it->mass);
    it->torque = dvec3_from(mass->torque);
    it->coupling = SPATIAL_ZERO;
    double seconds = system->striking ? 0 : system->seconds;
    it->velocity.linear *= damping_factor(mass->linear_damping * seconds);
    it->velocity.angular *= damping_factor(mass->angular_damping * seconds);
}

void motion_load_bodies(direct_system *system) {
    const native *self = system->self;
    const uint32_t *ids = &self->plan.system_bodies.items[system->plan->first_body];
    const inner_step *inner = system->plan->inner;
    system->origin = pose_center(&self->poses.items[ids[0]]);
    system->all_bodies = system->body_count;
    system->mass = 0;
    for (uint32_t i = 0; i < system->body_count; i++) {
        system_body *it = &system->bodies[i];
        load_placement(system, it, ids[i]);
        if (system->joint_count)
            it->trend =
                inner && inner->elapsed > 0 ? inner->bodies[i].trend : last_mean_velocity(self, ids[i], it->velocity);
        load_mass(system, it);
        system->mass += it->mass;
        system->extent = greater(system->extent, dvec3_length(it->start));
    }
    system->pushed_mass = system->mass;
}

/* To a body that it pushes one way, a body is a copy that nothing can stop. */
static system_body *end_for(direct_system *system, uint32_t id, bool unfelt) {
    uint32_t node = system->self->nodes.items[id];
    if (node_is_awake(node)) {
        system_body *own = &system->bodies[system->self->plan.places.items[node - NODE_FIRST_AWAKE]];
        own->held = 1;
        if (!unfelt)
            return own;
        system->pushed_mass -= own->unfeeling ? 0 : own->mass;
        own->unfeeling = true;
    }
    system_body *last = &system->bodies[system->all_bodies - 1];
    if (last->id == id && !is_free_body(system, last))
        return last;
    system->all_bodies++;
    load_placement(system, ++last, id);
    last->driven = node >= NODE_DRIVEN;
    return last;
}

void motion_attach(direct_system *system, constraint *it, const link_ends *ends) {
    system_body *a = end_for(system, ends->a, ends->size == 1), *b = end_for(system, ends->b, ends->size == 2);
    *it = (constraint){.ends = {a, b}, .item = ends->item, .rows = &system->rows[system->row_count]};
    const system_body *first = a < b ? a : b, *second = a < b ? b : a;
    if (is_free_body(system, second))
        it->block =
            matrix_block(&system->matrix, (uint32_t)(first - system->bodies), (uint32_t)(second - system->bodies));
    else
        second = first;
    it->mass = lesser(first->mass, second->mass);
    it->size = lesser(first->radius, second->radius);
    it->lever = greater(greater(first->radius, second->radius), LEAST_LEVER_SHARE * system->extent);
}

static void turn_inertia(system_body *it) {
    linear_map own = it->inertia;
    own.x.x += it->added.x;
    own.y.y += it->added.y;
    own.z.z += it->added.z;
    it->world_inertia = rotated_inertia(&own, &it->now.axes);
}

/* Both are in the body's frame. */
static dvec3 steady_spin(const system_body *it, dvec3 spin) {
    dvec3 trend = linear_apply_transposed(&it->now.axes, DVEC3(it->trend.angular));
    return (dvec3){steady_part(spin.x, trend.x), steady_part(spin.y, trend.y), steady_part(spin.z, trend.z)};
}

/* The added inertia A resists only the spin's departure from a steady one, s, so its impulse is -A (spin - s). The
 * solver takes A (spin - before) with the inertia, and the rest is here. */
static void set_external(const direct_system *system, system_body *it) {
    if (system->kind == SOLVE_POSITIONS)
        return;
    double seconds = force_seconds(system);
    dvec3 linear = dvec3_scale(it->force, seconds), angular = dvec3_scale(it->torque, seconds);
    if (system->coupled) {
        dvec3 spin = linear_apply_transposed(&it->now.axes, DVEC3(it->coupling.angular));
        linear = dvec3_add_scaled(linear, DVEC3(it->coupling.linear), it->mass);
        angular = dvec3_add(angular, linear_apply(&it->now.axes, linear_apply(&it->inertia, spin)));
    }
    if (it->stiffened) {
        dvec3 spin = linear_apply_transposed(&it->now.axes, DVEC3(it->before.angular));
        angular = dvec3_add(angular,
                            linear_apply(&it->now.axes, dvec3_mul(it->added, dvec3_sub(steady_spin(it, spin), spin))));
    }
    it->external = spatial_of(linear, angular);
}

void motion_stiffen(const direct_system *system, system_body *it) {
    it->added = it->wanted;
    it->stiffened = !is_zero(it->added);
    turn_inertia(it);
    set_external(system, it);
}

void motion_begin_solve(direct_system *system) {
    for (uint32_t i = 0; i < system->all_bodies; i++)
        system->bodies[i].before = system->bodies[i].velocity;
    for (uint32_t i = 0; i < system->body_count; i++)
        motion_stiffen(system, &system->bodies[i]);
    system->factored = false;
}

double motion_kinetic_energy(const direct_system *system, bool before) {
    double twice = 0;
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        const spatial *velocity = before ? &it->before : &it->velocity;
        dvec3 spin = linear_apply_transposed(&it->now.axes, DVEC3(velocity->angular));
        twice += it->mass * squared_length(DVEC3(velocity->linear)) + dvec3_dot(spin, linear_apply(&it->inertia, spin));
    }
    return 0.5 * twice;
}

double motion_stiffness_work(const direct_system *system) {
    double work = 0;
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        if (!it->stiffened)
            continue;
        dvec3 before = linear_apply_transposed(&it->now.axes, DVEC3(it->before.angular));
        dvec3 after = linear_apply_transposed(&it->now.axes, DVEC3(it->velocity.angular));
        work +=
            0.5 * dvec3_dot(dvec3_mul(it->added, dvec3_sub(steady_spin(it, before), after)), dvec3_add(before, after));
    }
    return work;
}

double motion_response(const direct_system *system, const constraint *it, spatial direction) {
    double response = 0;
    for (int end = 0; end < 2; end++) {
        const system_body *moved = it->ends[end];
        if (!is_free_body(system, moved))
            continue;
        spatial impulse = spatial_mul(impulse_from_arm(direction, &it->arms[end]), moved->freedom);
        dvec3 moment = linear_apply_transposed(&moved->now.axes, DVEC3(impulse.angular));
        response += squared_length(DVEC3(impulse.linear)) / moved->mass +
                    dvec3_dot(moment, linear_apply(&moved->inverse_inertia, moment));
    }
    return response;
}

/* tan(x) / x from x squared, by a Pade approximant: within 1e-6 up to x = 0.3, and 1% at x = 1.2, where it stops. */
static double tan_ratio(double squared) {
    squared = lesser(squared, 1.44);
    return (15 - squared) / (15 - 6 * squared);
}

/* Euler's equations by the implicit midpoint rule, in the body's frame: w = start - t/2 I^-1 (w x I w). Each round
 * gains a factor of about the angle turned, or more for a body that is nearly round. The spin at the end is
 * 2 w - start. It is scaled to the energy of the start, which the rounds leave a little off. */
static dvec3 midpoint_spin(const system_body *it, dvec3 start, double half, dvec3 *end) {
    dvec3 w = start, momentum = linear_apply(&it->inertia, start);
    double energy = dvec3_dot(start, momentum);
    for (int round = 0; round < TUMBLE_ROUNDS; round++) {
        dvec3 last = w;
        w = dvec3_add_scaled(start, linear_apply(&it->inverse_inertia, dvec3_cross(w, momentum)), -half);
        double change = squared_length(dvec3_sub(w, start));
        if (!(change < squared_length(start)))
            return *end = start; /* it turns too far in a sub-step to be followed, and keeps its axis */
        if (squared_length(dvec3_sub(w, last)) <=
            TUMBLE_TOLERANCE * TUMBLE_TOLERANCE * change + 1e-20 * squared_length(start))
            break;
        momentum = linear_apply(&it->inertia, w);
    }
    *end = dvec3_sub(dvec3_scale(w, 2), start);
    *end = dvec3_scale(*end, sqrt(energy / dvec3_dot(*end, linear_apply(&it->inertia, *end))));
    return w;
}

/* The turn is by the quaternion (t/2 w, 1). With t/2 = tan(angle / 2) / |w| that is the angle |w| h. */
static void predict(system_body *it, double seconds, bool tumbles) {
    dvec3 spin = DVEC3(it->velocity.angular), end = spin;
    double squared = squared_length(spin), half = 0.5 * seconds * tan_ratio(0.25 * seconds * seconds * squared);
    it->next.center = dvec3_add_scaled(it->now.center, DVEC3(it->velocity.linear), seconds);
    tumbles &= it->tumbles && squared > 1e-12;
    if (tumbles)
        spin = linear_apply(&it->now.axes, midpoint_spin(it, linear_apply_transposed(&it->now.axes, spin), half, &end));
    it->next.turn = dquat_unit(dquat_mul((dquat){half * spin.x, half * spin.y, half * spin.z, 1}, it->now.turn));
    it->next.axes = linear_from_rotation(it->next.turn);
    it->next_spin = tumbles ? linear_apply(&it->next.axes, end) : end;
}

/* Taking out errors takes no time, so nothing else moves meanwhile. */
static uint32_t moving_count(const direct_system *system) {
    return system->kind == SOLVE_POSITIONS ? system->body_count : system->all_bodies;
}

void motion_predict(direct_system *system, double seconds) {
    for (uint32_t i = 0; i < moving_count(system); i++)
        if (i < system->body_count || system->bodies[i].driven)
            predict(&system->bodies[i], seconds, system->kind != SOLVE_POSITIONS);
}

void motion_accept(direct_system *system) {
    for (uint32_t i = 0; i < moving_count(system); i++)
        system->bodies[i].now = system->bodies[i].next;
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        it->turned = dvec3_add_scaled(it->turned, DVEC3(it->velocity.angular), system->substep);
        it->velocity.angular = TRIPLE(it->next_spin);
    }
    system->parity ^= 1;
}

static vec3 finite_vector(dvec3 v) { return dvec3_length(v) < MOST_FORCE ? vec3_from(v) : (vec3){0, 0, 0}; }

void motion_store_velocities(const direct_system *system) {
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        system->self->results.items[it->id] = (body_result){.velocity = finite_vector(DVEC3(it->velocity.linear)),
                                                            .spin = finite_vector(DVEC3(it->velocity.angular)),
                                                            .held = (float)it->held};
}

/* Adds the body's inertia about `center`, where it stands at `at`, and returns its stored angular momentum there. */
static dvec3 add_moments(const direct_system *system, const system_body *it, const placement *at, dvec3 center,
                         linear_map *sum) {
    const body_result *result = &system->self->results.items[it->id];
    dvec3 arm = dvec3_sub(at->center, center);
    linear_map own = rotated_inertia(&it->inertia, &at->axes);
    add_scaled_map(sum, &own, 1);
    add_point_inertia(sum, it->mass, arm);
    return dvec3_add_scaled(linear_apply(&own, dvec3_from(result->spin)),
                            dvec3_cross(arm, dvec3_from(result->velocity)), it->mass);
}

void motion_keep_angular_momentum(const direct_system *system, double error) {
    const system_body *first = system->bodies, *end = first + system->body_count;
    dvec3 center = {0, 0, 0}, before = center, after = center;
    bool near = false;
    for (const system_body *it = first; it < end; it++) {
        if (system->all_bodies > system->body_count || system->self->masses.items[it->id].locked)
            return;
        center = dvec3_add_scaled(center, it->next.center, it->mass / system->mass);
        near |= error < it->radius;
    }
    linear_map unused = {.x.x = 0}, inertia = unused;
    for (const system_body *it = first; it < end; it++) {
        before = dvec3_add(before, add_moments(system, it, &it->now, center, &unused));
        after = dvec3_add(after, add_moments(system, it, &it->next, center, &inertia));
    }
    linear_map inverse = linear_inverse(&inertia);
    dvec3 change = linear_apply(&inverse, dvec3_sub(before, after));
    bool slows = dvec3_dot(change, dvec3_add(before, after)) < 0;
    for (const system_body *it = first; (slows || near) && it < end; it++) {
        body_result *result = &system->self->results.items[it->id];
        result->spin = finite_vector(dvec3_add(dvec3_from(result->spin), change));
        result->velocity = finite_vector(
            dvec3_add(dvec3_from(result->velocity), dvec3_cross(change, dvec3_sub(it->next.center, center))));
    }
}

void motion_store_poses(const direct_system *system) {
    for (const system_body *it = system->bodies; it < system->bodies + system->body_count; it++) {
        body_result *result = &system->self->results.items[it->id];
        result->travel = finite_vector(dvec3_sub(it->now.center, it->start));
        result->turn =
            is_zero(it->turned) ? motion_start_pose(system->self, system->plan, it->id).turn : quat_from(it->now.turn);
        result->angle = (float)lesser(dvec3_length(it->turned), 2);
        result->pushed = system->kind == SOLVE_POSITIONS ? (float)sqrt(spatial_dot(it->velocity, it->velocity)) : 0;
    }
}
