/* An impact travels through touching bodies as one impact after another, which is why only the last ball of a cradle
 * leaves. So each round takes only those elastic contacts that are closing, and lets the others pass (after Smith and
 * others, "Reflections on Simultaneous Impact", 2012). Joints and dead contacts hold in every round.
 *
 * A light body that is squeezed between two others would rattle, and lose a share of the impact each time (inelastic
 * collapse). In truth it is a spring between them, so such an impact is solved at once. */
#include "physics/native/direct/impacts.h"

#include "physics/native/direct/rows/contacts.h"
#include "physics/native/direct/rows/rows.h"
#include "physics/native/direct/velocities.h"

/* Newton's law of restitution can give energy where several contacts bounce at once, so the bounce gets no more than
 * the constraints took. */
void system_bounce(direct_system *system) {
    bool bounces = false;
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        bounces |= contact_bounces(&system->constraints[i]);
    if (!bounces)
        return;
    system_solve_for(system, SOLVE_BOUNCE, (force_span){0, 0});
    if (!(fabs(system_passive_work(system)) < INFINITY)) {
        system_undo_solve(system);
        return;
    }
    double share = system_share_for_work(system, greater(-system->gain, 0));
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        it->velocity = spatial_add_scaled(it->before, spatial_sub(it->velocity, it->before), share);
    system_keep_impulses(system, share);
}

/* m/s: of its fastest point that takes part in the round. */
static double impact_speed_of(const constraint *it) {
    double fastest = 0;
    for (uint32_t i = 0; i < it->row_count - FRICTION_ROWS; i++)
        fastest = it->contact->struck >> i & 1 ? greater(fastest, it->contact->approach[i]) : fastest;
    return fastest;
}

/* Chooses the contact's points for a round, and returns the time until its impact. `at_once`, all that touch. */
static double choose_points(const direct_system *system, const constraint *it, bool at_once) {
    contact_part *part = it->contact;
    double restitution = system->self->manifolds.items[it->item].surface.restitution, wait = INFINITY;
    spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
    part->struck = 0;
    for (uint32_t i = 0; i < it->row_count - FRICTION_ROWS; i++) {
        const row *point = &it->rows[i];
        double approach = part->approach[i] = -spatial_dot(point->direction, velocity);
        bool touches = row_is_closed(it, point) || point->error <= approach * system->plan->inner->shortest;
        part->struck |= (unsigned)touches << i;
        if (approach > part->least_impact)
            wait = lesser(wait, touches ? 0 : point->error / approach);
    }
    part->restitution = wait == 0 ? restitution : 0;
    if (restitution > 0 && impact_speed_of(it) <= SLOWEST_BOUNCE && !at_once)
        part->struck = 0;
    return wait;
}

/* False if it had no solution, as in a jam. */
static bool solve_round(direct_system *system) {
    system_solve_for(system, SOLVE_IMPACT, (force_span){0, 0});
    system->gain = system_passive_work(system);
    if (!(system->gain < 0)) {
        system_undo_solve(system);
        return false;
    }
    system_keep_impulses(system, 1);
    system_bounce(system);
    return true;
}

/* Whether the impact, which began at the speed `first`, has run into something immovable or has come back faster. */
static bool is_squeezed(const direct_system *system, const constraint *it, double first) {
    double speed = impact_speed_of(it), earlier = it->contact->hardest;
    if (earlier > 0)
        return speed > RETURNED_IMPACT * greater(earlier, first);
    return speed > GROUNDED_IMPACT * first && !(is_free_body(system, it->ends[0]) && is_free_body(system, it->ends[1]));
}

static double choose_round(const direct_system *system, bool at_once) {
    double wait = INFINITY;
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        wait = lesser(wait, choose_points(system, &system->constraints[i], at_once));
    return wait;
}

bool system_pass_impacts(direct_system *system, double *wait) {
    double first = 0;
    for (bool struck = false;; struck = true) {
        double next = choose_round(system, false);
        *wait = struck ? 0 : next;
        if (next > 0)
            return true;
        for (uint32_t i = system->joint_count; i < system->constraint_count; i++) {
            const constraint *it = &system->constraints[i];
            if (struck && it->contact->restitution > 0 && is_squeezed(system, it, first))
                return false;
            it->contact->hardest = greater(it->contact->hardest, impact_speed_of(it));
            first = struck ? first : greater(first, it->contact->hardest);
        }
        if (system->plan->work > IMPACT_WORK)
            return false;
        if (!solve_round(system)) {
            *wait = struck ? 0 : INFINITY;
            return true;
        }
    }
}

double system_strike_at_once(direct_system *system) {
    choose_round(system, true);
    return solve_round(system) ? 0 : INFINITY;
}
