/* The carry mode: a constraint between the grabbed point and the world, whose springs and motors have a limit.
 *
 * The point is pulled by a critically damped spring. The spring's far end is put not at the target but as far towards
 * it as gives a speed from which the gun can still stop in time, so a long move neither overshoots nor stores energy.
 */
#include "systems/gun/gun.h"
#include "world/objects/motion.h"

#define FULL_SAG 0.1       /* m by which a load as heavy as the strength hangs below the target */
#define TOP_SPEED 20.0     /* m/s */
#define TETHERED_SPEED 1.5 /* m/s: what is tied down is not snatched taut */
#define TOP_SPIN 15.0      /* rad/s */
#define TAUTEST 0.025      /* the square of the rad by which a link may shake in a step */
#define QUICKEST 2.0       /* steps in which a small error is mended */
/* Each axis has its own limit, and these shares keep the whole within the strength. */
#define SHARE_ALONG 0.96
#define SHARE_ACROSS 0.197

/* What hangs from the grip. */
typedef struct load {
    double mass;
    dvec3 weight;
    double reach;           /* m: how far its matter lies from the grip, as a root mean square */
    double least_mass_size; /* kg m: the least product of a mass and a size among its objects */
} load;

static load measure_load(const shove_world *world, const id_array *objects, dvec3 grip) {
    load all = {.least_mass_size = INFINITY};
    double moment = 0;
    for (uint32_t i = 0; i < objects->count; i++) {
        const object *it = object_of(world, objects->items[i]);
        dvec3 arm = dvec3_sub(pose_point(object_frame(world, it), it->center), grip);
        all.mass += it->mass;
        all.weight = dvec3_add_scaled(all.weight, world->def.gravity, it->mass * SETTING(it, double, gravity_scale));
        all.least_mass_size = fmin(all.least_mass_size, it->mass * object_radius(it));
        moment += it->mass * (dvec3_dot(arm, arm) + object_radius(it) * object_radius(it) / 3);
    }
    all.reach = sqrt(moment / all.mass);
    return all;
}

static dvec3 approach(dvec3 gap, brakes with, double top) {
    return dvec3_scale(dvec3_unit_or(gap, DVEC3_ZERO), fmin(stopping_speed(with, dvec3_length(gap)), top));
}

/* The strongest axis lies along the force that is needed, in which the weight comes first. */
static dquat axes_for(dvec3 weight, dvec3 pull, double strength) {
    dvec3 lift = dvec3_scale(weight, -1), way = dvec3_unit_or(pull, DVEC3_ZERO);
    double along = dvec3_dot(lift, way), spare = strength * strength - dvec3_dot(lift, lift);
    double most = spare > 0 ? sqrt(along * along + spare) - along : strength;
    dvec3 x = dvec3_unit_or(dvec3_add_scaled(lift, way, fmin(dvec3_length(pull), most)), DVEC3_UP);
    dvec3 z = dvec3_unit_or(dvec3_cross(x, fabs(x.x) < 0.7 ? (dvec3){1, 0, 0} : DVEC3_UP), DVEC3_UP);
    return rotation_from_axes(x, dvec3_cross(z, x), z);
}

static double top_speed(const shove_world *world, const object_group *group, const gun *self) {
    double top = group->tie ? TETHERED_SPEED : TOP_SPEED;
    return self->owner ? fmin(top, shove_owner_budgets(world, self->owner)->max_speed) : top;
}

/* A link of mass m and size r under the tension T shakes sideways at about sqrt(T / (m r)) rad/s. What is tied down is
 * pulled no tauter than a step can follow. */
static double most_force(const shove_world *world, const object_group *group, const load *held, double strength) {
    double tension = TAUTEST * held->least_mass_size * world->def.step_rate * world->def.step_rate;
    return group->tie ? fmin(strength, 1.5 * dvec3_length(held->weight) + tension) : strength;
}

static void set_motors(shove_axis_def axes[3], dvec3 speed, double most) {
    axes[0] = (shove_axis_def){.motor_speed = speed.x, .motor_force = most};
    axes[1] = (shove_axis_def){.motor_speed = speed.y, .motor_force = most};
    axes[2] = (shove_axis_def){.motor_speed = speed.z, .motor_force = most};
}

/* What the gun asks of the held object in this step. */
typedef struct course {
    dvec3 point;          /* of the object, in the world, at which it pulls */
    dvec3 velocity, spin; /* of that point, and about it */
    double lag;           /* s */
} course;

/* A light load is pulled at its centre of mass, where pulling and turning do not fight each other in the solver. A
 * heavy one is pulled at the grip, so that it can be lifted by one end. Either way it is the grip that goes to the
 * target. */
static course set_course(shove_world *world, const object_group *group, const gun *self, const load *held,
                         double strength) {
    const object *it = object_of(world, self->held);
    shove_pose grip = gun_grip(world, self), target = gun_target(world, self);
    double lag = fmax(QUICKEST * step_seconds(world), 2 * sqrt(held->mass * FULL_SAG / strength));
    double weight = dvec3_length(held->weight), top = top_speed(world, group, self);
    brakes with = {lag, fmax(strength - weight, 0.25 * strength) / held->mass};
    course wanted = {grip.position, approach(dvec3_sub(target.position, grip.position), with, top), .lag = lag};
    if (!handler_of(it->mobility)->upright)
        wanted.spin = approach(turn_between(grip.rotation, target.rotation),
                               (brakes){lag, with.acceleration / held->reach}, fmin(TOP_SPIN, top / held->reach));
    if (weight < 0.5 * strength && !group->tie) {
        wanted.point = pose_point(object_frame(world, it), it->center);
        wanted.velocity = dvec3_add(wanted.velocity, dvec3_cross(wanted.spin, dvec3_sub(wanted.point, grip.position)));
    }
    wanted.velocity = ease_for_walls(world, group, it, wanted.velocity, with);
    return wanted;
}

static shove_constraint_def constraint_for(shove_world *world, const object_group *group, const gun *self,
                                           double strength) {
    const object *it = object_of(world, self->held);
    load held = measure_load(world, &group->ids, gun_grip(world, self).position);
    course wanted = set_course(world, group, self, &held, strength);
    shove_body_state state;
    world->backend->get_state(world->physics, it->body, &state);
    double stiffness = strength / FULL_SAG, damping = stiffness * wanted.lag;
    strength = most_force(world, group, &held, strength);
    dvec3 pull = dvec3_scale(dvec3_sub(wanted.velocity, velocity_at(it, &state, wanted.point)), damping);
    dquat axes = axes_for(held.weight, dvec3_add(pull, held.weight), SHARE_ALONG * strength);
    shove_constraint_def def = {.a = SHOVE_NO_BODY,
                                .b = it->body,
                                .frame_a = {dvec3_add_scaled(wanted.point, wanted.velocity, wanted.lag), axes},
                                .frame_b = pose_relative(state.pose, (shove_pose){wanted.point, axes}),
                                .collide = true};
    for (int i = 0; i < 3; i++)
        def.linear[i] = (shove_axis_def){
            .stiffness = stiffness, .damping = damping, .spring_force = (i ? SHARE_ACROSS : SHARE_ALONG) * strength};
    if (!handler_of(it->mobility)->upright) /* it turns things with its strength on a lever of their own size */
        set_motors(def.angular, dquat_unrotate(axes, wanted.spin), strength * held.reach / sqrt(3));
    return def;
}

shove_status carrying_pull(shove_world *world, gun_state *all, gun *self, double strength) {
    dvec3 foot;
    if (!group_gather(world, &all->group, self->held, GATHER_FREE))
        return SHOVE_OUT_OF_MEMORY;
    if (!(strength > 0) || would_surf(world, all, self, &foot))
        return SHOVE_OK;
    shove_constraint_def def = constraint_for(world, &all->group, self, strength);
    shove_status status = world->backend->add_constraint(world->physics, &def, &self->pull);
    self->pulling = status == SHOVE_OK;
    return fail_if_backend_did(world, status, "let a gun carry");
}
