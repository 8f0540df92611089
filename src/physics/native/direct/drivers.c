#include "physics/native/direct/drivers.h"

#include "physics/native/direct/motion.h"
#include "physics/native/direct/rows/contacts.h"

static bool has_drivers(const direct_system *system) {
    for (uint32_t i = system->body_count; i < system->all_bodies; i++)
        if (system->bodies[i].driven)
            return true;
    return false;
}

/* J: what they gave through joints. Sets the greatest speed, in m/s, at which one would carry a part of the system. */
static double driving_work(const direct_system *system, double *speed) {
    double work = 0;
    for (const constraint *it = system->constraints; it < system->constraints + system->joint_count; it++) {
        int end = it->ends[1]->driven;
        if (!it->ends[end]->driven)
            continue;
        spatial velocity = velocity_at_arm(it->ends[end]->velocity, &it->arms[end]);
        for (const row *pulled = it->rows; pulled < it->rows + it->row_count; pulled++)
            work += (end ? -1 : 1) * pulled->impulse * spatial_dot(pulled->direction, velocity);
        *speed = greater(*speed, dvec3_length(DVEC3(velocity.linear)) +
                                     dvec3_length(DVEC3(velocity.angular)) * (system->extent + 2 * it->lever));
    }
    return work;
}

/* N s */
static double push_of(const constraint *contact) {
    double push = 0;
    for (const row *point = contact->rows; point < friction_rows(contact); point++)
        push += greater(point->impulse, 0);
    return push;
}

static double all_pushes(const direct_system *system) {
    double push = 0;
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        push += push_of(&system->constraints[i]);
    return push;
}

/* They may work against JAM_MARGIN times its weight. Beyond that, a velocity update must neither take the energy that
 * DRIVER_LEVERAGE allows in all, nor speed the system up past it. */
bool drivers_jam(const direct_system *system) {
    if (!system->joint_count || system->joint_count == system->constraint_count || !has_drivers(system))
        return false;
    double speed = 0, work = driving_work(system, &speed);
    double most_speed = DRIVER_LEVERAGE * greater(speed, HARD_IMPACT_SPEED);
    double most = 0.5 * system->mass * most_speed * most_speed;
    double excess = work - JAM_MARGIN * system->plan->load * system->substep * speed;
    if (excess <= 0 || JAM_MARGIN * all_pushes(system) * speed <= work)
        return false;
    return excess > most || motion_kinetic_energy(system, false) > greater(most, motion_kinetic_energy(system, true));
}

/* The way in which the ground and walls push the system; zero if they do not. */
static dvec3 ground_normal(const direct_system *system) {
    dvec3 sum = {0, 0, 0};
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++) {
        const constraint *it = &system->constraints[i];
        int sign = is_free_body(system, it->ends[1]) - is_free_body(system, it->ends[0]);
        if (!it->ends[0]->driven && !it->ends[1]->driven)
            sum = dvec3_add_scaled(sum, it->contact->normal, sign * push_of(it));
    }
    return dvec3_unit_or(sum, (dvec3){0, 0, 0});
}

void drivers_stall(direct_system *system, bool wholly) {
    dvec3 normal = ground_normal(system);
    for (system_body *it = system->bodies + system->body_count; it < system->bodies + system->all_bodies; it++) {
        if (!it->driven)
            continue;
        dvec3 velocity = DVEC3(it->velocity.linear);
        velocity = dvec3_add_scaled(velocity, normal, -lesser(dvec3_dot(velocity, normal), 0));
        it->velocity = it->trend = wholly ? SPATIAL_ZERO : spatial_of(velocity, DVEC3(it->velocity.angular));
    }
}
