/* A blow travels through touching bodies as one impact after another, which is why only the last ball of a cradle
 * leaves. So each round takes only those elastic contacts that are closing, and lets the others pass (after Smith and
 * others, "Reflections on Simultaneous Impact", 2012). Joints and dead contacts hold in every round. */
#include "physics/native/direct/impacts.h"

#include "physics/native/direct/contact_rows.h"
#include "physics/native/direct/kick.h"
#include "physics/native/direct/rows.h"

/* Newton's law of restitution can give energy where several contacts bounce at once, so the bounce gets no more than
 * the constraints took. Its work goes with the square of its size. */
void system_bounce(direct_system *system) {
    bool bounces = false;
    for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
        bounces |= contact_bounces(&system->constraints[i]);
    if (!bounces)
        return;
    system_solve_for(system, SOLVE_BOUNCE, (kick_time){0, 0});
    double work = system_passive_work(system), lost = greater(-system->gain, 0),
           share = work > lost ? sqrt(lost / work) : 1;
    if (!(fabs(work) < INFINITY)) {
        system_undo_kick(system);
        return;
    }
    for (system_body *it = system->bodies; it < system->bodies + system->body_count; it++)
        it->velocity = spatial_add_scaled(it->before, spatial_sub(it->velocity, it->before), share);
    system_keep_impulses(system, share);
}

/* Chooses the contact's points for a round, and returns the time until its impact. In the `last`, all that touch. */
static double choose_points(const direct_system *system, const constraint *it, bool last) {
    contact_part *part = it->contact;
    double restitution = system->self->manifolds.items[it->item].surface.restitution, wait = INFINITY, fastest = 0;
    spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
    part->struck = 0;
    for (uint32_t i = 0; i < it->row_count - FRICTION_ROWS; i++) {
        const row *point = &it->rows[i];
        double approach = part->approach[i] = -spatial_dot(point->direction, velocity);
        bool touches = row_is_closed(it, point) || point->error <= approach * system->plan->inner->shortest;
        part->struck |= (unsigned)touches << i;
        fastest = touches ? greater(fastest, approach) : fastest;
        if (approach > part->least_impact)
            wait = lesser(wait, touches ? 0 : point->error / approach);
    }
    part->restitution = wait == 0 ? restitution : 0;
    if (restitution > 0 && fastest <= SLOWEST_BOUNCE && !last)
        part->struck = 0;
    return wait;
}

/* False if it had no solution, as in a jam. */
static bool solve_round(direct_system *system) {
    system_solve_for(system, SOLVE_IMPACT, (kick_time){0, 0});
    system->gain = system_passive_work(system);
    if (!(system->gain < 0)) {
        system_undo_kick(system);
        return false;
    }
    system_keep_impulses(system, 1);
    system_bounce(system);
    return true;
}

double system_pass_impacts(direct_system *system) {
    inner_step *inner = system->plan->inner;
    bool struck = false;
    while (inner->rounds) {
        double wait = INFINITY;
        for (uint32_t i = system->joint_count; i < system->constraint_count; i++)
            wait = lesser(wait, choose_points(system, &system->constraints[i], inner->rounds == 1));
        if (wait > 0)
            return struck ? 0 : wait;
        inner->rounds--;
        if (!solve_round(system))
            break;
        struck = true;
    }
    return struck ? 0 : INFINITY;
}
