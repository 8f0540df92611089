/* Members' forces, gravities and dampings act at their own centres, so they turn the composite too. */
#include "physics/native/assembly/forces.h"

#include "physics/native/assembly/composite.h"
#include "physics/native/assembly/members.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/inertia.h"
#include "physics/native/bodies/roles.h"

static void add_note(member *noted, dvec3 force, dvec3 torque) {
    noted->force = stored_forces(dvec3_add(dvec3_from(noted->force), force));
    noted->torque = stored_forces(dvec3_add(dvec3_from(noted->torque), torque));
}

/* What the member has been given for this step alone. An impulse counts as a force that lasts the step. */
static void start_note(native *self, uint32_t id) {
    member *noted = &self->members.items[id];
    const body *it = &self->bodies.items[id];
    noted->force = vec3_sub(self->masses.items[id].force, it->steady_force);
    noted->torque = vec3_sub(self->masses.items[id].torque, it->steady_torque);
    add_note(noted, dvec3_scale(dvec3_from(noted->impulse), 1 / self->seconds),
             dvec3_scale(dvec3_from(noted->angular_impulse), 1 / self->seconds));
    noted->impulse = noted->angular_impulse = (vec3){0, 0, 0};
}

/* The welds must take away whatever momentum a member has beyond the assembly's motion. That is in the frame `axes`,
 * as is the member's mass. */
static void note_own_motion(native *self, uint32_t id, const placed_mass *placed, const linear_map *axes,
                            spatial shared) {
    const body *it = &self->bodies.items[id];
    dvec3 velocity = dvec3_add(DVEC3(shared.linear), dvec3_cross(DVEC3(shared.angular), placed->center));
    dvec3 spin = dvec3_sub(linear_apply_transposed(axes, dvec3_from(it->kept_spin)), DVEC3(shared.angular));
    velocity = dvec3_sub(dvec3_from(it->kept_velocity), linear_apply(axes, velocity));
    add_note(&self->members.items[id], dvec3_scale(velocity, placed->mass / self->seconds),
             dvec3_scale(linear_apply(axes, linear_apply(&placed->inertia, spin)), 1 / self->seconds));
}

static spatial local_velocity(const native *self, const assembly *it, const linear_map *axes) {
    vec3 velocity, spin;
    body_velocities(self, it->composite, &velocity, &spin);
    return spatial_of(linear_apply_transposed(axes, dvec3_from(velocity)),
                      linear_apply_transposed(axes, dvec3_from(spin)));
}

/* A member that has not been given a velocity keeps the one that it had, in case its welds break in this step. */
static void merge_velocities(native *self, assembly *it, const linear_map *axes) {
    FOR_EACH_MEMBER (id, self, it)
        member_make_current(self, id);
    composite_take_momentum(self, it);
    spatial shared = local_velocity(self, it, axes);
    FOR_EACH_MEMBER (id, self, it) {
        placed_mass placed = member_mass(self, id);
        note_own_motion(self, id, &placed, axes, shared);
    }
}

/* c t, made larger so that an implicit step decays by exp(-c t), as a lone body's velocity does. */
static double damping_of(const native *self, float damping) {
    double x = lesser((double)damping * self->seconds, MOST_DAMPING);
    return x * (1 + x * (0.5 + x / 6));
}

/* Backward Euler, with each member's c m at its centre r. For k = sum of c m, d = sum of c m r, and R their inertia:
 *     (M + k) v' + w' x d = M v,    (I + R) w' + d x v' = I w. */
static spatial damped_velocity(const native *self, const assembly *it, spatial velocity) {
    placed_mass whole = member_mass_at(self, it->composite, (shove_pose){.rotation.w = 1});
    linear_map turning = whole.inertia;
    double moving = whole.mass;
    dvec3 moment = {0, 0, 0};
    FOR_EACH_MEMBER (id, self, it) {
        placed_mass placed = member_mass(self, id);
        double drag = damping_of(self, self->masses.items[id].linear_damping) * placed.mass;
        moving += drag;
        moment = dvec3_add_scaled(moment, placed.center, drag);
        add_point_inertia(&turning, drag, placed.center);
        add_scaled_map(&turning, &placed.inertia, damping_of(self, self->masses.items[id].angular_damping));
    }
    add_point_inertia(&turning, -1 / moving, moment);
    dvec3 slowed = dvec3_scale(DVEC3(velocity.linear), whole.mass / moving);
    linear_map inverse = linear_inverse(&turning);
    dvec3 spin = linear_apply(
        &inverse, dvec3_sub(linear_apply(&whole.inertia, DVEC3(velocity.angular)), dvec3_cross(moment, slowed)));
    return spatial_of(dvec3_add_scaled(slowed, dvec3_cross(spin, moment), -1 / moving), spin);
}

static void damp(native *self, const assembly *it, const linear_map *axes) {
    spatial velocity = damped_velocity(self, it, local_velocity(self, it, axes));
    float velocity_change = self->efforts.items[it->composite].velocity_change;
    body_store_velocity(self, it->composite, linear_apply(axes, DVEC3(velocity.linear)),
                        linear_apply(axes, DVEC3(velocity.angular)));
    self->efforts.items[it->composite].velocity_change = velocity_change;
    FOR_EACH_MEMBER (id, self, it) {
        placed_mass placed = member_mass(self, id);
        dvec3 own = dvec3_add(DVEC3(velocity.linear), dvec3_cross(DVEC3(velocity.angular), placed.center));
        dvec3 momentum = linear_apply(axes, linear_apply(&placed.inertia, DVEC3(velocity.angular)));
        add_note(&self->members.items[id],
                 dvec3_scale(linear_apply(axes, own),
                             -damping_of(self, self->masses.items[id].linear_damping) * placed.mass / self->seconds),
                 dvec3_scale(momentum, -damping_of(self, self->masses.items[id].angular_damping) / self->seconds));
    }
}

static float ratio_of(const assembly *it, vec3 force, vec3 torque) {
    return (float)(it->force_gain * dvec3_length(dvec3_from(force)) +
                   it->torque_gain * dvec3_length(dvec3_from(torque)));
}

/* The levers are those of the middle of the step, so that a balloon on a stick swings without gaining energy. Returns
 * whether any member has damping. */
static bool sum_forces(native *self, assembly *it) {
    const body_pose *pose = &self->poses.items[it->composite];
    body_mass *whole = &self->masses.items[it->composite];
    vec3 turned = vec3_scale(pose->spin, 0.25f * self->seconds);
    linear_map axes = linear_from_rotation(dquat_from(quat_mul((quat){turned.x, turned.y, turned.z, 1}, pose->turn)));
    spatial all = SPATIAL_ZERO, steady = SPATIAL_ZERO;
    bool damped = it->uneven = false;
    it->base_ratio = 0;
    FOR_EACH_MEMBER (id, self, it) {
        const body *own = &self->bodies.items[id];
        const body_mass *mass = &self->masses.items[id];
        dvec3 center = pose_point(member_local_pose(self, id), dvec3_from(mass->center));
        dvec3 lever = linear_apply(&axes, dvec3_sub(center, dvec3_from(whole->center)));
        triple arm = TRIPLE(lever);
        vec3 weight =
            vec3_scale(self->gravity, (mass->gravity_scale - whole->gravity_scale) * self->efforts.items[id].mass);
        vec3 lasting = vec3_add(own->steady_force, weight);
        all = spatial_add(
            all,
            impulse_from_arm(spatial_of(dvec3_from(vec3_add(mass->force, weight)), dvec3_from(mass->torque)), &arm));
        steady = spatial_add(steady,
                             impulse_from_arm(spatial_of(dvec3_from(lasting), dvec3_from(own->steady_torque)), &arm));
        it->base_ratio = minf(it->base_ratio + ratio_of(it, lasting, own->steady_torque), 1);
        damped |= mass->linear_damping > 0 || mass->angular_damping > 0;
        it->uneven |= damped || mass->gravity_scale != whole->gravity_scale || !vec3_is_zero(own->steady_force);
    }
    whole->force = stored_forces(DVEC3(all.linear));
    whole->torque = stored_forces(DVEC3(all.angular));
    self->bodies.items[it->composite].steady_force = stored_forces(DVEC3(steady.linear));
    self->bodies.items[it->composite].steady_torque = stored_forces(DVEC3(steady.angular));
    body_list_forced(self, it->composite);
    return damped;
}

static void begin_free(native *self, assembly *it) {
    linear_map axes = linear_from_rotation(dquat_from(self->poses.items[it->composite].turn));
    bool runs = node_is_awake(self->nodes.items[it->composite]);
    if (it->has_current && runs)
        merge_velocities(self, it, &axes);
    if (sum_forces(self, it) && runs)
        damp(self, it, &axes);
    if (it->perturbed && runs)
        body_changed(self, it->composite);
}

static void begin_grounded(native *self, assembly *it) {
    const linear_map world = LINEAR_IDENTITY;
    it->base_ratio = 1;
    FOR_EACH_MEMBER (id, self, it) {
        placed_mass placed = member_mass_at(self, id, body_frame(self, id));
        note_own_motion(self, id, &placed, &world, SPATIAL_ZERO);
    }
}

static void begin_assembly(native *self, assembly *it) {
    if (!it->first_member || it->loaded_step == self->step)
        return;
    it->loaded_step = self->step;
    FOR_EACH_MEMBER (id, self, it)
        start_note(self, id);
    (it->composite ? begin_free : begin_grounded)(self, it);
    it->step_ratio = 0;
    for (uint32_t id = assembly_is_fragile(it) ? it->first_member : 0; id; id = self->member_edges.items[id].next)
        it->step_ratio += ratio_of(it, self->members.items[id].force, self->members.items[id].torque);
}

void assemblies_begin_step(native *self) {
    for (uint32_t i = 0; i < self->perturbed.count; i++)
        begin_assembly(self, &self->assemblies.items[self->perturbed.items[i]]);
    for (uint32_t i = 0; self->assemblies.count && i < self->awake.count; i++)
        if (assembly_of(self, self->awake.items[i])->uneven)
            begin_assembly(self, assembly_of(self, self->awake.items[i]));
}

/* The root's tag is there already, as the composite's. */
static bool list_moved(native *self, assembly *it) {
    if (!ARRAY_RESERVE(self->allocator, self->moved, (size_t)self->moved.count + it->member_count))
        return false;
    for (uint32_t id = self->member_edges.items[it->first_member].next; id; id = self->member_edges.items[id].next)
        self->moved.items[self->moved.count++] = self->bodies.items[id].tag;
    return true;
}

/* The members of an assembly that is stopped keep their own state until it runs. */
static void end_perturbed(native *self, assembly *it) {
    it->perturbed = false;
    if (it->stopped_count && it->composite)
        return;
    it->has_current = false;
    FOR_EACH_MEMBER (id, self, it) {
        self->members.items[id].current = false;
        self->bodies.items[id].kept_velocity = self->bodies.items[id].kept_spin = (vec3){0, 0, 0};
    }
}

bool assemblies_end_step(native *self) {
    while (self->perturbed.count)
        end_perturbed(self, &self->assemblies.items[self->perturbed.items[--self->perturbed.count]]);
    for (uint32_t i = 0; self->assemblies.count && i < self->plan.bodies.count; i++)
        if (self->bodies.items[self->plan.bodies.items[i]].assembly &&
            !list_moved(self, assembly_of(self, self->plan.bodies.items[i])))
            return false;
    return true;
}
