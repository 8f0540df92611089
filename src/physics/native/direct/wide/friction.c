/* Coulomb friction in a system. Its impulse f has three parts, the last being the twist over its lever, and |f| is at
 * most the limit: the friction coefficient times the points' impulses in the round before.
 *
 * A contact that sticks holds all three rows, with a slope in proportion to its limit. One that slides at s has
 * f = -limit s / |s|. Across the slip that is a viscosity of limit / |s|, which all three rows get. Along it, the
 * fourth row takes back as much of that as makes the line a chord. */
#include "physics/native/direct/wide/friction.h"

#include "physics/native/direct/rows/contacts.h"

/* It stops at what keeps the slopes within the penalties' range, which would still halt the system from MOST_SPEED. */
static double limit_of(const direct_system *system, const constraint *it) {
    double push = 0;
    for (const row *point = it->rows; point < friction_rows(it); point++)
        push += point->impulse;
    double limit = lesser(it->contact->friction * push, system->mass * MOST_CONTACT_PENALTY * STICKING_SPEED);
    return system->kind != SOLVE_POSITIONS && limit > LEAST_FORCE ? limit : 0;
}

static dvec3 slip_of(const constraint *it) {
    const row *rows = friction_rows(it);
    return (dvec3){rows[0].speed - rows[0].target, rows[1].speed - rows[1].target, rows[2].speed};
}

static dvec3 impulse_of(const constraint *it) {
    const row *rows = friction_rows(it);
    dvec3 sum = {rows[0].impulse, rows[1].impulse, rows[2].impulse};
    return it->contact->slides ? dvec3_add_scaled(sum, it->contact->slip_direction, rows[3].impulse) : sum;
}

static void set_rows(constraint *it, dvec3 offsets, double slip) {
    row *rows = friction_rows(it);
    it->contact->slides = false;
    rows[0].offset = offsets.x;
    rows[1].offset = offsets.y;
    rows[2].offset = offsets.z;
    rows[0].slope = rows[1].slope = rows[2].slope = it->contact->limit / greater(slip, STICKING_SPEED);
    rows[3].offset = rows[3].slope = 0;
}

static void stick(constraint *it, dvec3 impulse) {
    double size = dvec3_length(impulse), limit = it->contact->limit;
    set_rows(it, dvec3_scale(impulse, size > limit ? limit / size : 1), 0);
}

/* `share` is how much of the limit the line has at no slip. */
static void slide(constraint *it, dvec3 direction, double slip, double share) {
    contact_part *part = it->contact;
    row *rows = friction_rows(it), *along = &rows[3];
    set_rows(it, (dvec3){0, 0, 0}, slip);
    part->slides = true;
    part->slip_direction = direction;
    along->direction = spatial_add_scaled(
        spatial_add_scaled(spatial_scale(rows[0].direction, direction.x), rows[1].direction, direction.y),
        rows[2].direction, direction.z);
    along->speed = direction.x * rows[0].speed + direction.y * rows[1].speed + direction.z * rows[2].speed;
    along->target = direction.x * rows[0].target + direction.y * rows[1].target;
    along->offset = share * part->limit;
    along->slope = -share * rows[0].slope;
}

/* Gives friction's rows their place and speeds, and returns this impulse, which is about the patch's centre, in
 * them. */
static dvec3 recenter(const direct_system *system, constraint *it, dvec3 impulse) {
    const contact_part *part = it->contact;
    contact_rows_center_friction(system, it);
    spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
    for (row *measured = friction_rows(it); measured < friction_rows(it) + 3; measured++)
        measured->speed = spatial_dot(measured->direction, velocity);
    double twist = impulse.z - part->pressure_center[0] * impulse.y + part->pressure_center[1] * impulse.x;
    return (dvec3){impulse.x, impulse.y, part->twist_lever > 0 ? twist / part->twist_lever : 0};
}

/* With nothing else to go by, it sticks if its limit could stop the lighter body's slip. */
static void stick_or_slide(constraint *it, dvec3 impulse) {
    dvec3 slip = slip_of(it);
    double speed = dvec3_length(slip);
    if (it->contact->limit == 0 || speed * it->mass <= it->contact->limit)
        stick(it, impulse);
    else
        slide(it, dvec3_scale(slip, -1 / speed), speed, 1);
}

void WIDE(friction_guess)(const direct_system *system, constraint *it) {
    dvec3 impulse = recenter(system, it, dvec3_scale(it->contact->friction_force, force_seconds(system)));
    it->contact->limit = limit_of(system, it);
    stick_or_slide(it, impulse);
}

/* How far the impulse is from what the model asks at this slip. */
static double misfit(const constraint *it, double limit) {
    dvec3 impulse = impulse_of(it), slip = slip_of(it);
    double speed = dvec3_length(slip);
    if (speed <= STICKING_SPEED)
        return it->contact->slides ? fabs(dvec3_length(impulse) - limit) : dvec3_length(impulse) - limit;
    return dvec3_length(dvec3_add_scaled(impulse, slip, limit / speed));
}

bool WIDE(friction_is_met)(const direct_system *system, const constraint *it, double leniency) {
    double limit = limit_of(system, it);
    return misfit(it, limit) <= leniency * (FRICTION_TOLERANCE * limit + it->mass * PENALTY_SPEED);
}

void WIDE(friction_revise)(const direct_system *system, constraint *it, double share) {
    contact_part *part = it->contact;
    double last = part->limit, limit = last + share * (limit_of(system, it) - last);
    dvec3 impulse = recenter(system, it, contact_friction_impulse(it)), slip = slip_of(it);
    double size = dvec3_length(impulse), speed = dvec3_length(slip);
    part->limit = limit;
    if (limit == 0 || last == 0) {
        stick_or_slide(it, impulse);
    } else if (speed > STICKING_SPEED) {
        dvec3 direction = dvec3_scale(slip, -1 / speed);
        double along = dvec3_dot(impulse, direction) / greater(size, part->slides ? last : limit);
        slide(it, direction, speed, along);
    } else if (size > limit * (1 - FRICTION_TOLERANCE) && dvec3_dot(impulse, slip) < 0) {
        slide(it, dvec3_scale(impulse, 1 / size), speed, 1);
    } else {
        stick(it, impulse);
    }
}
