#include "systems/owners/rights/joining.h"

#include "systems/owners/motors.h"
#include "systems/owners/rights/batch.h"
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
    uint64_t motor_force;
} strain;

static joint_draft draft_from(const shove_world *world, const joint *it, shove_joint_def def) {
    def.frame_a = it->frames[0];
    def.frame_b = it->frames[1];
    def.length = it->start_length;
    def.winding = it->winding;
    return (joint_draft){def, {joint_end_frame(world, it, 0), joint_end_frame(world, it, 1)}};
}

joint_draft joint_draft_of(const principal *who, const joint *it) {
    shove_joint_def def;
    joint_describe(it, &def);
    joint_draft planned = draft_from(who->world, it, def);
    planned.paid_force = joint_payer(it) == who->account ? paid_motor_of(who->world, it)->force : 0;
    return planned;
}

/* A joint with the same coordinates, whose frames are both fixed in the world. */
static joint stand_in_for(const joint_draft *planned) {
    const shove_joint_def *def = &planned->def;
    return (joint){.frames = {pose_mul(planned->ends[0], def->frame_a), pose_mul(planned->ends[1], def->frame_b)},
                   .start_length = number_or(def->length, 0),
                   .winding = def->winding};
}

static strain strain_of(const shove_world *world, const joint_draft *planned) {
    joint stand_in = stand_in_for(planned);
    shove_constraint_def rules = joint_rules(&stand_in, &planned->def);
    coordinate now[COORDINATES];
    joint_coordinates(world, &stand_in, &rules, now);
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
    found.motor_force = motor_force_of(rules);
    return found;
}

/* Refuses the drafted joint, or gives what it costs. */
static shove_status price(const principal *who, const joint_draft *planned, strain wanted, strain allowed,
                          double *cost) {
    shove_world *world = who->world;
    if (wanted.excess > allowed.excess)
        return FORBID(who, "it would stand %g beyond its limits; move it with a motor or a spring", wanted.excess);
    if (wanted.runs_by_spring)
        return FORBID(who, "only the level may give a spring a speed, or change a joint that has one; use a motor");
    double total = (double)(account_at(world, who->account)->motor_force + wanted.motor_force) -
                   (double)planned->paid_force + (who->batch ? who->batch->motor_force : 0);
    if (wanted.motor_force > planned->paid_force && total > who->limits.motor_force)
        return FORBID(
            who, "the running motors of \"%.100s\" would give %.0f together, and may give %g (\"budgets.motor_force\")",
            who->name, total, who->limits.motor_force);
    *cost = fmax(wanted.energy - allowed.energy, 0) / who->limits.work_per_energy;
    if (*cost > account_energy(world, who->account))
        return FORBID(who, "winding its spring costs %g N s, which the tank of \"%.100s\" does not have", *cost,
                      who->name);
    return SHOVE_OK;
}

/* Takes this share of the cost, and counts the joint's motors in the batch, if there is one. */
static shove_status permit(const principal *who, joint_draft *planned, strain allowed, double share) {
    strain wanted = strain_of(who->world, planned);
    double cost = 0;
    if (price(who, planned, wanted, allowed, &cost) != SHOVE_OK)
        return who->world->status;
    account_pay(who->world, who->account, share * cost);
    if (who->batch) {
        who->batch->motor_force += (double)wanted.motor_force - (double)planned->paid_force;
        planned->paid_force = wanted.motor_force;
    }
    return SHOVE_OK;
}

static double limit_speed(const principal *who, double speed) {
    return fmax(fmin(speed, who->limits.max_speed), -who->limits.max_speed);
}

static shove_status put(shove_world *world, joint *it, const char *name, shove_value value) {
    return joint_set(world, it, shove_field_find(SHOVE_KIND_JOINT, name), &value);
}

static shove_value limit_value(const principal *who, const shove_field *field, shove_value value) {
    if (strstr(field->name, "motor.speed"))
        value.number = limit_speed(who, value.number);
    return value;
}

static bool powers_steering(const shove_joint_def *def, const shove_field *field) {
    return def->type == SHOVE_WHEEL && !is_set(def->steering_torque) && strcmp(field->name, "steering") == 0;
}

shove_status permit_joint_field(const principal *who, joint_draft *planned, const shove_field *field,
                                shove_value value) {
    shove_joint_def *def = &planned->def;
    if (!who->account) {
        field_store(field, (char *)def + row_of(field)->offset, &value);
        return joint_check(who->world, def);
    }
    strain allowed = strain_of(who->world, planned);
    allowed.excess = fmax(allowed.excess, LIMIT_SLACK);
    value = limit_value(who, field, value);
    field_store(field, (char *)def + row_of(field)->offset, &value);
    if (powers_steering(def, field))
        def->steering_torque = who->limits.motor_force * STEERING_SHARE;
    return joint_check(who->world, def) ? who->world->status : permit(who, planned, allowed, 1);
}

shove_status joint_set_for(const principal *who, joint *it, const shove_field *field, shove_value value) {
    shove_world *world = who->world;
    if (!who->account)
        return joint_set(world, it, field, &value);
    shove_joint_def def;
    joint_describe(it, &def);
    if ((joint_payer(it) != who->account && put(world, it, "paid_by", shove_text(who->name))) ||
        (powers_steering(&def, field) &&
         put(world, it, "steering_torque", shove_number(who->limits.motor_force * STEERING_SHARE))))
        return world->status;
    value = limit_value(who, field, value);
    return joint_set(world, it, field, &value);
}

static shove_status check_levers(const principal *who, const shove_joint_def *def) {
    double most = who->limits.max_size;
    if ((def->a && dvec3_length(def->frame_a.position) > most) ||
        (def->b && dvec3_length(def->frame_b.position) > most))
        return FORBID(who, "\"anchor\" must be within %g m of each object (\"budgets.max_size\")", most);
    return SHOVE_OK;
}

static shove_status permit_whole(const principal *who, joint_draft planned, double share) {
    if (!who->account)
        return SHOVE_OK;
    return check_levers(who, &planned.def) ? who->world->status
                                           : permit(who, &planned, (strain){NEW_JOINT_SLACK}, share);
}

shove_status permit_joint(const principal *who, const joint_draft *planned) { return permit_whole(who, *planned, 1); }

/* Its motors are in the budget already. */
shove_status permit_refitting(const principal *who, joint_draft planned, double share) {
    shove_joint_def *def = &planned.def;
    def->motor = (shove_motor){0};
    for (int i = 0; i < 3; i++)
        def->linear[i].motor = def->angular[i].motor = def->motor;
    def->steering_torque = SHOVE_UNSET;
    planned.paid_force = 0;
    return permit_whole(who, planned, share);
}

static void limit_speeds(const principal *who, shove_joint_def *def) {
    def->motor.speed = limit_speed(who, def->motor.speed);
    for (int i = 0; i < 3; i++) {
        def->linear[i].motor.speed = limit_speed(who, def->linear[i].motor.speed);
        def->angular[i].motor.speed = limit_speed(who, def->angular[i].motor.speed);
    }
}

static shove_status check_end(const principal *who, const char *end, joint_end_state state) {
    if (state == END_FORBIDDEN)
        return FORBID(who, "\"%s\" must be an object of \"%.100s\", or a shared one", end, who->name);
    return state == END_BODILESS ? FORBID(who, "\"%s\" must be an object that has a body", end) : SHOVE_OK;
}

shove_status claim_joint(const principal *who, shove_joint_def *def, const joint_end_state ends[2], size_t count) {
    if (!who->account)
        return SHOVE_OK;
    def->paid_by = NULL;
    if (account_find(who->world, def->owner) == who->account)
        def->owner = NULL;
    if (check_fields(who, SHOVE_KIND_JOINT, def, "collide") || check_end(who, "a", ends[0]) ||
        check_end(who, "b", ends[1]) || check_room_for(who, 0, count))
        return who->world->status;
    def->owner = def->paid_by = who->name;
    limit_speeds(who, def);
    return SHOVE_OK;
}

static joint_end_state state_of_end(const principal *who, shove_id id) {
    const object *it = registry_find(&who->world->objects, id);
    return !it                                  ? END_USABLE
           : !may_edit_object(who->account, it) ? END_FORBIDDEN
           : has_body(it)                       ? END_USABLE
                                                : END_BODILESS;
}

shove_status permit_join(const principal *who, shove_joint_def *def) {
    if (!who->account)
        return SHOVE_OK;
    const joint_end_state ends[2] = {state_of_end(who, def->a), state_of_end(who, def->b)};
    joint planned;
    if (claim_joint(who, def, ends, 1) || joint_plan(who->world, def, &planned))
        return who->world->status;
    return permit_whole(who, draft_from(who->world, &planned, *def), 1);
}

shove_status check_joining(const principal *who, const shove_joint_def *def, double *cost) {
    joint record;
    if (check_not_frozen(who) || joint_plan(who->world, def, &record))
        return who->world->status;
    joint_draft planned = draft_from(who->world, &record, *def);
    if (check_levers(who, &planned.def) != SHOVE_OK)
        return who->world->status;
    return price(who, &planned, strain_of(who->world, &planned), (strain){NEW_JOINT_SLACK}, cost);
}
