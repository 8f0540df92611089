#include "systems/owners/step.h"

#include "geometry/shape.h"
#include "systems/owners/accounts.h"
#include "systems/owners/bills.h"
#include "systems/owners/effort.h"
#include "systems/owners/guards/impacts.h"
#include "systems/owners/guards/rams.h"
#include "systems/owners/guards/throttle.h"
#include "systems/owners/motors.h"
#include "world/joints/joints.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"

/* The physics work of pricing a force, a torque for each part, and a motor. */
enum { FORCE_WORK = 10, TORQUE_WORK = 60, MOTOR_WORK = 80 };

static void settle_bills(shove_world *world, bool in_advance) {
    for (uint32_t i = 0; i < owners_of(world)->busy.count; i++) {
        uint32_t number = owners_of(world)->busy.items[i];
        owner_account *it = account_at(world, number);
        double cost = bill_take(it);
        if (in_advance)
            it->share = account_pay(world, number, cost);
        else
            account_overdraw(world, number, cost);
    }
}

/* A force stops at the speed that its payer may launch things to. */
static dvec3 force_on(const shove_world *world, const object *it) {
    dvec3 force = SETTING(it, dvec3, force), velocity = object_state(world, it).velocity;
    double most = top_speed_of(world, &account_at(world, payer_of(it))->limits, it, velocity);
    double gain = step_seconds(world) / it->mass;
    dvec3 after = dvec3_add_scaled(velocity, force, gain);
    return dvec3_length(after) <= most ? force
                                       : dvec3_scale(dvec3_sub(no_longer_than(after, most), velocity), 1 / gain);
}

typedef struct thrust {
    dvec3 force, torque;
    double cost; /* N s in this step */
} thrust;

static thrust thrust_scaled(thrust whole, double share) {
    return (thrust){dvec3_scale(whole.force, share), dvec3_scale(whole.torque, share), whole.cost * share};
}

static shove_status thrust_of(shove_world *world, const object *it, thrust *wanted) {
    double spin = 0;
    *wanted = (thrust){force_on(world, it), takes_spin(it) ? SETTING(it, dvec3, torque) : DVEC3_ZERO};
    shove_status status = object_spin_effort(world, it, wanted->torque, &spin);
    wanted->cost = (dvec3_length(wanted->force) + spin) * step_seconds(world);
    if (wanted->cost > LARGEST_ITEM)
        *wanted = thrust_scaled(*wanted, LARGEST_ITEM / wanted->cost);
    return status;
}

static shove_status bill_force(shove_world *world, const object *it) {
    thrust wanted;
    shove_status status = thrust_of(world, it, &wanted);
    bill_add(world, payer_of(it), wanted.cost,
             FORCE_WORK + (is_zero(wanted.torque) ? 0 : TORQUE_WORK * shape_part_count(it->collider)));
    return status;
}

static shove_status apply_force(shove_world *world, object *it) {
    double share = account_at(world, payer_of(it))->share;
    thrust wanted;
    if (share == 0)
        return SHOVE_OK;
    if (thrust_of(world, it, &wanted) != SHOVE_OK)
        return world->status;
    thrust paid = thrust_scaled(wanted, share);
    world->backend->add_force(world->physics, it->body, paid.force, paid.torque);
    object_note_disturbed(it);
    return SHOVE_OK;
}

/* When an owner cannot pay for all its forces, each gets the same share. */
static shove_status apply_forces(shove_world *world) {
    shove_status status = SHOVE_OK;
    for (uint32_t slot = owners_of(world)->forced; slot && !status;
         slot = forced_link(world, object_at(world, slot))->next)
        if (!object_at(world, slot)->stopped)
            status = bill_force(world, object_at(world, slot));
    settle_bills(world, true);
    for (uint32_t slot = owners_of(world)->forced; slot && !status;
         slot = forced_link(world, object_at(world, slot))->next)
        if (!object_at(world, slot)->stopped)
            status = apply_force(world, object_at(world, slot));
    return status;
}

/* Power is cut for one step at a time, so that there is nothing about it to save. */
static void set_power_of_debtors(shove_world *world, bool powered) {
    for (uint32_t slot = owners_of(world)->motors; slot; slot = paid_motor_of(world, joint_at(world, slot))->link.next)
        if (!account_has_power(world, joint_payer(joint_at(world, slot))))
            joint_set_power(world, joint_at(world, slot), powered);
}

static void halt_platforms_of_debtors(shove_world *world) {
    for (uint32_t slot = world->active_kinematic, next = 0; slot; slot = next) {
        object *it = object_at(world, slot);
        next = it->as_active.next;
        if (it->mobility == SHOVE_SCRIPTED && !account_has_power(world, payer_of(it)))
            object_launch(world, it, &DVEC3_ZERO, &DVEC3_ZERO);
    }
}

shove_status owners_before_physics(shove_world *world) {
    if (!owners_of(world)->accounts.count)
        return SHOVE_OK;
    shove_status status = owners_of(world)->forced ? apply_forces(world) : SHOVE_OK;
    if (status == SHOVE_OK) {
        set_power_of_debtors(world, false);
        halt_platforms_of_debtors(world);
    }
    return status;
}

/* Lifting costs its work, so that a lift can carry a load. Any other shove costs its whole impulse. */
static void bill_shove(shove_world *world, uint32_t payer, dvec3 impulse, dvec3 velocity) {
    double speed = dvec3_dot(velocity, dvec3_unit_or(impulse, DVEC3_ZERO));
    if (impulse.y > 0)
        impulse.y *= fmin(speed / account_at(world, payer)->limits.work_per_energy, 1);
    bill_add(world, payer, speed > 0 ? dvec3_length(impulse) : 0, 1);
}

/* What it drags through a joint. Turning costs the impulse at an arm of 1 m, or the work if that is more. */
static void bill_tow(shove_world *world, const object *it, const shove_body_state *state, const joint *link) {
    int end = link->ends[1] == slot_of(it);
    double seconds = end ? -step_seconds(world) : step_seconds(world);
    dvec3 force, torque, anchor = pose_point(state->pose, link->frames[end].position);
    world->backend->constraint_load(world->physics, link->constraint, &force, &torque);
    bill_shove(world, payer_of(it), dvec3_scale(force, seconds), velocity_at(it, state, anchor));
    double spin = dvec3_length(state->angular_velocity);
    double turning = dvec3_dot(torque, dvec3_unit_or(state->angular_velocity, DVEC3_ZERO)) * seconds;
    double rate = fmax(1, spin / account_at(world, payer_of(it))->limits.work_per_energy);
    bill_add(world, payer_of(it), fmax(turning, 0) * rate, MOTOR_WORK);
}

static bool bill_platform(shove_world *world, const object *it) {
    if (!object_contacts(world, it, 0))
        return false;
    shove_body_state state = object_state(world, it);
    for (uint32_t i = 0; i < world->contacts.count; i++) {
        const shove_body_contact *contact = &world->contacts.items[i];
        bill_shove(world, payer_of(it), dvec3_scale(contact->normal, -contact->impulse),
                   velocity_at(it, &state, contact->point));
    }
    for (const joint *link = joint_after(world, it, NULL); link; link = joint_after(world, it, link))
        if (link->constraint != NO_CONSTRAINT)
            bill_tow(world, it, &state, link);
    return true;
}

static bool bill_machines(shove_world *world) {
    for (uint32_t slot = owners_of(world)->motors; slot;
         slot = paid_motor_of(world, joint_at(world, slot))->link.next) {
        const joint *it = joint_at(world, slot);
        uint32_t payer = joint_payer(it);
        double work = account_has_power(world, payer) ? joint_motor_work(world, it) : 0;
        bill_add(world, payer, work / account_at(world, payer)->limits.work_per_energy, MOTOR_WORK);
    }
    for (uint32_t slot = world->active_kinematic; slot; slot = object_at(world, slot)->as_active.next) {
        const object *it = object_at(world, slot);
        if (it->mobility == SHOVE_SCRIPTED && payer_of(it) && !bill_platform(world, it))
            return false;
    }
    return true;
}

/* Whether any owner's body ran. */
static bool any_work(const shove_backend_report *report) {
    for (size_t number = 1; number < report->work_count; number++)
        if (report->work[number])
            return true;
    return false;
}

shove_status owners_after_physics(shove_world *world, const shove_backend_report *report) {
    if (!owners_of(world)->accounts.count)
        return SHOVE_OK;
    bool guards = world->def.push.rules == SHOVE_PUSH_FAIR && (any_work(report) || owners_of(world)->borrowed);
    bool billed = bill_machines(world) && (!guards || impacts_limit(world, report));
    set_power_of_debtors(world, true);
    for (uint32_t number = 1; number < report->work_count && number <= owners_of(world)->accounts.count; number++)
        account_charge(world, number, SHOVE_METER_PHYSICS_WORK, (double)report->work[number]);
    accounts_refill(world);
    settle_bills(world, false);
    throttle_review(world);
    if (guards)
        rams_govern(world, report);
    accounts_rest(world);
    return billed ? SHOVE_OK : fail_for_memory(world);
}
