#include "systems/owners/rights/changes.h"

#include "systems/owners/effort.h"
#include "systems/owners/rights/batch.h"
#include "systems/owners/rights/caps.h"
#include "systems/owners/rights/placing.h"
#include "world/objects/mobility.h"
#include "world/objects/objects.h"

/* m. A centre of mass that moves by less has stayed where it was. */
#define SAME_PLACE 1e-9

void limit_platform(const principal *who, double reach, dvec3 *velocity, dvec3 *spin) {
    double most = account_has_power(who->world, who->account) ? who->limits.max_platform_speed : 0;
    double speed = dvec3_length(*velocity) + dvec3_length(*spin) * reach;
    if (speed > most) {
        *velocity = dvec3_scale(*velocity, most / speed);
        *spin = dvec3_scale(*spin, most / speed);
    }
}

static double effort_in(const draft *it) {
    const shove_body_def *body = &it->plan.body;
    if (!handler_of(it->def.mobility)->has_body || body->motion != SHOVE_MOTION_DYNAMIC)
        return 0;
    dvec3 spin = without_locked(it->def.angular_velocity, body->locked >> 3);
    return body->mass * dvec3_length(without_locked(it->def.velocity, body->locked)) +
           effort_of_spinning(body, dquat_unrotate(it->frame.rotation, spin));
}

/* A body keeps its momentum unless it is put elsewhere or turns solid: it could fall for ever and then be aimed. */
static double effort_kept(const draft *before, const draft *after) {
    bool stays = before && before->def.sensor <= after->def.sensor &&
                 dvec3_length(dvec3_sub(draft_center(before), draft_center(after))) <= SAME_PLACE;
    return stays ? effort_in(before) : 0;
}

/* Cuts the motion that the object would start with to what the owner may give it, and gives the cost of that. */
static double limit_motion(const principal *who, const draft *before, draft *after) {
    shove_object_def *def = &after->def;
    double reach = reach_from(after->plan.body.shape, after->plan.body.center_of_mass);
    if (!before || !same_vector(before->def.surface_velocity, def->surface_velocity))
        def->surface_velocity = no_longer_than(def->surface_velocity, who->limits.max_platform_speed);
    if (def->mobility == SHOVE_SCRIPTED) {
        def->paid_by = who->name;
        limit_platform(who, reach, &def->velocity, &def->angular_velocity);
    }
    if (before && !def->owner && !same_vector(draft_center(before), draft_center(after)))
        def->paid_by = who->name; /* so that a shared object counts among its mover's rams */
    double kept = effort_kept(before, after);
    if (effort_in(after) <= kept)
        return 0;
    def->velocity = no_longer_than(def->velocity, who->limits.max_speed);
    def->angular_velocity = no_longer_than(def->angular_velocity, who->limits.max_speed / reach);
    double effort = effort_in(after), affordable = kept + account_energy(who->world, who->account);
    if (effort > affordable) {
        def->velocity = dvec3_scale(def->velocity, affordable / effort);
        def->angular_velocity = dvec3_scale(def->angular_velocity, affordable / effort);
    }
    return fmax(effort - kept, 0);
}

/* A joint that is pulled apart closes again with whatever force it takes. */
static shove_status check_joints(const principal *who, const object *it, const draft *before, const draft *after) {
    bool upright = handler_of(before->def.mobility)->upright && handler_of(after->def.mobility)->upright;
    shove_pose was = {before->def.position, upright ? after->def.rotation : before->def.rotation};
    if (!is_jointed(it) || (same_pose(was, (shove_pose){after->def.position, after->def.rotation}) &&
                            same_vector(before->def.scale, after->def.scale) &&
                            has_body_as(before->def.mobility) == has_body_as(after->def.mobility)))
        return SHOVE_OK;
    return FORBID(who, "it has joints, which moving it, scaling it or taking its body away would tear");
}

static shove_status permit_draft(const principal *who, const object *it, const draft *before, draft *after) {
    shove_world *world = who->world;
    bool leaves_seat = it && is_person(it); /* nobody can be kept in one */
    if (!leaves_seat && (check_caps(who, it, before, after) || (it && check_joints(who, it, before, after)) ||
                         check_place(who, it, before, after, it != NULL) || charge_splitting(who, after)))
        return world->status;
    account_pay(world, who->account, limit_motion(who, before, after));
    return who->batch ? batch_add(world, who->batch, it, who->account, after) : SHOVE_OK;
}

shove_status permit_object(const principal *who, const object *it, shove_object_def *def) {
    if (!who->account)
        return SHOVE_OK;
    draft before, after;
    if (it && draft_of_object(who->world, it, &before) != SHOVE_OK)
        return who->world->status;
    shove_status status = draft_make(who->world, def, &after);
    if (status == SHOVE_OK) {
        status = permit_draft(who, it, it ? &before : NULL, &after);
        *def = after.def;
        draft_release(&after);
    }
    if (it)
        draft_release(&before);
    return status;
}

shove_status object_configure_for(const principal *who, object *it, shove_object_def *def) {
    return permit_object(who, it, def) ? who->world->status : object_configure(who->world, it, def);
}
