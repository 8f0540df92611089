/* Joints for an owner. A limit acts with whatever force it takes, so it may hold a joint but not move it. Winding a
 * spring is paid for at once, and a motor's work in each step. */
#include "systems/owners/motors.h"
#include "systems/owners/rights/gate.h"
#include "world/fields/access.h"
#include "world/joints/joints.h"

#include <string.h>

/* m or rad beyond its limits: a new joint, which may be the copy of a loaded one, and a joint whose limits change. */
#define NEW_JOINT_SLACK 0.01
#define LIMIT_SLACK 0.001
/* The share of the motor budget that steering gets when an owner turns a wheel whose steering is rigid. */
#define STEERING_SHARE 0.1

typedef struct strain {
    double excess; /* m or rad: how far the worst coordinate is beyond its limits */
    double energy; /* J in the springs */
    bool runs_by_spring;
} strain;

static strain strain_of(const shove_world *world, const joint *it, const shove_joint_def *def) {
    shove_constraint_def rules = joint_rules(it, def);
    coordinate now[COORDINATES];
    joint_coordinates(world, it, &rules, now);
    double swing = sqrt(now[4].value * now[4].value + now[5].value * now[5].value);
    strain found = {rules.coned ? fmax(swing - rules.cone, 0) : 0};
    for (int i = 0; i < COORDINATES; i++) {
        const shove_axis_def *rule = axis_rule(&rules, i);
        double stretch = now[i].value - rule->target;
        if (rule->limited)
            found.excess = fmax(found.excess, fmax(rule->low - now[i].value, now[i].value - rule->high));
        if (!is_steering(&rules, i))
            found.energy += rule->stiffness * stretch * stretch / 2;
        found.runs_by_spring |= rule->spring_speed != 0;
    }
    return found;
}

/* Refuses the joint as `def` describes it, or gives what it costs. */
static shove_status price(const actor *who, const joint *it, const shove_joint_def *def, strain allowed, double *cost) {
    shove_world *world = who->world;
    strain wanted = strain_of(world, it, def);
    if (wanted.excess > allowed.excess)
        return FORBID(who, "it would stand %g beyond its limits; move it with a motor or a spring", wanted.excess);
    if (wanted.runs_by_spring)
        return FORBID(who, "only the level may give a spring a speed, or change a joint that has one; use a motor");
    uint64_t force = motor_force_of(joint_rules(it, def));
    bool pays = joint_payer(it) == who->account; /* never for a joint that is only planned */
    uint64_t paid = pays ? paid_motor_of(world, it)->force : 0,
             others = account_at(world, who->account)->motor_force - paid;
    bool new_force = !pays || force > paid;
    if (force && new_force && (double)(others + force) > who->limits.motor_force)
        return FORBID(
            who, "the running motors of \"%.100s\" would give %.0f together, and may give %g (\"budgets.motor_force\")",
            who->name, (double)(others + force), who->limits.motor_force);
    *cost = fmax(wanted.energy - allowed.energy, 0) / who->limits.work_per_energy;
    if (*cost > account_energy(world, who->account))
        return FORBID(who, "winding its spring costs %g N s, which the tank of \"%.100s\" does not have", *cost,
                      who->name);
    return SHOVE_OK;
}

static double limit_speed(const actor *who, double speed) {
    return fmax(fmin(speed, who->limits.max_speed), -who->limits.max_speed);
}

static shove_status put(shove_world *world, joint *it, const char *name, shove_value value) {
    return joint_set(world, it, shove_field_find(SHOVE_KIND_JOINT, name), &value);
}

shove_status set_joint_field(const actor *who, joint *it, const shove_field *field, shove_value value) {
    shove_world *world = who->world;
    shove_joint_def def;
    settings_unpack(SHOVE_KIND_JOINT, &it->settings, &def);
    strain allowed = strain_of(world, it, &def);
    allowed.excess = fmax(allowed.excess, LIMIT_SLACK);
    if (strstr(field->name, "motor.speed"))
        value.number = limit_speed(who, value.number);
    field_store(field, (char *)&def + row_of(field)->offset, &value);
    bool powers_steering =
        def.type == SHOVE_WHEEL && !is_set(def.steering_torque) && strcmp(field->name, "steering") == 0;
    if (powers_steering)
        def.steering_torque = who->limits.motor_force * STEERING_SHARE;
    double cost = 0;
    if (joint_check(world, &def) || price(who, it, &def, allowed, &cost))
        return world->status;
    if ((joint_payer(it) != who->account && put(world, it, "paid_by", shove_text(who->name))) ||
        (powers_steering && put(world, it, "steering_torque", shove_number(def.steering_torque))) ||
        joint_set(world, it, field, &value))
        return world->status;
    account_pay(world, who->account, cost);
    return SHOVE_OK;
}

static shove_status check_end(const actor *who, const char *end, shove_id id) {
    const object *it = registry_find(&who->world->objects, id);
    if (it && !may_edit_object(who->account, it))
        return FORBID(who, "\"%s\" must be an object of \"%.100s\", or a shared one", end, who->name);
    if (it && !has_body(it))
        return FORBID(who, "\"%s\" must be an object that has a body", end);
    return SHOVE_OK;
}

static shove_status check_levers(const actor *who, const joint *it) {
    for (int end = 0; end < 2; end++)
        if (it->ends[end] && dvec3_length(it->frames[end].position) > who->limits.max_size)
            return FORBID(who, "\"anchor\" must be within %g m of each object (\"budgets.max_size\")",
                          who->limits.max_size);
    return SHOVE_OK;
}

static void limit_speeds(const actor *who, shove_joint_def *def) {
    def->motor.speed = limit_speed(who, def->motor.speed);
    for (int i = 0; i < 3; i++) {
        def->linear[i].motor.speed = limit_speed(who, def->linear[i].motor.speed);
        def->angular[i].motor.speed = limit_speed(who, def->angular[i].motor.speed);
    }
}

static shove_status price_new(const actor *who, const shove_joint_def *def, double *cost) {
    joint planned;
    if (joint_plan(who->world, def, &planned) || check_levers(who, &planned))
        return who->world->status;
    return price(who, &planned, def, (strain){NEW_JOINT_SLACK}, cost);
}

static shove_status join_as(shove_world *world, const char *owner, const shove_joint_def *given, shove_id *id) {
    actor who;
    shove_joint_def def;
    if (!def_import(SHOVE_KIND_JOINT, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (actor_start(world, owner, &who) != SHOVE_OK)
        return world->status;
    def.paid_by = NULL;
    if (account_find(world, def.owner) == who.account)
        def.owner = NULL;
    if (check_fields(&who, SHOVE_KIND_JOINT, &def, "collide") || check_end(&who, "a", def.a) ||
        check_end(&who, "b", def.b) || check_room_for(&who, 0, 1))
        return world->status;
    def.owner = def.paid_by = who.name;
    limit_speeds(&who, &def);
    double cost = 0;
    if (price_new(&who, &def, &cost) || joint_add(world, &def, id))
        return world->status;
    account_pay(world, who.account, cost);
    return SHOVE_OK;
}

shove_id shove_join_as(shove_world *world, const char *owner, const shove_joint_def *def) {
    if (is_level(owner))
        return shove_join(world, def);
    shove_id id = SHOVE_NO_ID;
    world_finish(world, join_as(world, owner, def, &id));
    return id;
}

shove_status shove_check_joining(shove_world *world, const char *owner, const shove_joint_def *def, double *cost) {
    actor who;
    shove_joint_def checked;
    *cost = 0;
    if (is_level(owner))
        return SHOVE_OK;
    if (!def_import(SHOVE_KIND_JOINT, &checked, def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    return world_finish(world, actor_start(world, owner, &who) ? world->status : price_new(&who, &checked, cost));
}
