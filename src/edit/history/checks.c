#include "edit/history/checks.h"

#include "systems/attachment/attachment.h"
#include "systems/owners/rights/batch.h"
#include "systems/owners/rights/joining.h"
#include "systems/owners/rights/placing.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#include <string.h>

#define UNMOVED 1e-3 /* m, and rad */

static bool is_elsewhere(const shove_world *world, const object *it, const shove_object_def *def) {
    shove_pose pose = object_state(world, it).pose;
    return dvec3_length(dvec3_sub(pose.position, def->position)) > UNMOVED ||
           dvec3_length(turn_between(pose.rotation, def->rotation)) > UNMOVED;
}

static shove_status too_changed(const reversal *job, shove_id id, const char *how) {
    const char *name = shove_name(job->world, id);
    return world_fail(job->world, SHOVE_INVALID, "the step is lost: %s%.100s%s has since been %s", name ? "\"" : "",
                      name ? name : "an object", name ? "\"" : "", how);
}

/* To undo a cut without the object that was cut would make matter, and to move part of a group would tear it. */
static shove_status check_still_fits(const reversal *job, const journal_entry *it, revert_action plan) {
    shove_world *world = job->world;
    shove_id id = shove_current_id(world, it->original);
    const object *now = registry_find(&world->objects, id);
    if (it->kind != ENTRY_ALTERED || id_kind(id) != SHOVE_KIND_OBJECT)
        return SHOVE_OK;
    if (it->new_shape && plan != REVERT_RESTORE)
        return too_changed(job, id, now ? "taken over" : "removed");
    if (it->new_shape && SETTING(now, held_shape, shape) != it->new_shape)
        return too_changed(job, id, "given another shape");
    shove_object_def def;
    if (plan != REVERT_RESTORE || !is_jointed(now) || !reversal_object(job, it, id, &def) ||
        !is_elsewhere(world, now, &def))
        return SHOVE_OK;
    if (handler_of(def.mobility)->rides) /* its joints will rest */
        return SHOVE_OK;
    for (const joint *each = joint_after(world, now, NULL); each; each = joint_after(world, now, each)) {
        shove_id partner = registry_id(&world->objects, each->ends[each->ends[0] == id_slot(id)]);
        const journal_entry *theirs = journal_find(job->journal, shove_original_id(world, partner));
        if (!journal_find(job->journal, shove_original_id(world, id_of_joint(world, each))))
            return too_changed(job, id, "jointed to something else");
        if (theirs && rows_any(theirs->rows) && planned_for(job, partner) == REVERT_SKIP)
            return too_changed(job, partner, "taken over");
    }
    return SHOVE_OK;
}

/* What a reversal adds to one owner's holdings; each may be below 0. */
typedef struct holdings {
    double objects, joints, complexity, mail;
} holdings;

static double complexity_of(const shove_object_def *def) {
    return (double)complexity_of_shapes(def->shape, def->looks);
}

static bool is_owned_by(const char *name, const char *owner) { return name && strcmp(name, owner) == 0; }

static shove_status check_object(const reversal *job, const journal_entry *it, revert_action plan, holdings *own) {
    shove_world *world = job->world;
    shove_id id = shove_current_id(world, it->original);
    shove_object_def def;
    if (plan != REVERT_RECREATE && is_owned_by(shove_owner_of(world, id), job->who->name)) {
        object_describe(world, object_of(world, id), &def);
        own->objects--;
        own->complexity -= complexity_of(&def);
    }
    if (plan == REVERT_REMOVE)
        return SHOVE_OK;
    reversal_object(job, it, id, &def);
    if (is_owned_by(def.owner, job->who->name)) {
        own->objects++;
        own->complexity += complexity_of(&def);
        own->mail += it->mail ? (double)shove_mail_size(it->mail) : 0;
    } else if (plan == REVERT_RECREATE && def.owner) {
        principal holder;
        if (principal_open(world, def.owner, &holder) || check_room_for(&holder, 1, 0))
            return world->status;
    }
    if (plan == REVERT_RESTORE && rows_equal(it->rows, ATTRIBUTE_ROWS("color")))
        return SHOVE_OK;
    def.attached_to = shove_exists(world, def.attached_to) ? def.attached_to : SHOVE_NO_ID;
    principal who = *job->who;
    who.revives = returns_as_it_was(job, it);
    return check_placing(&who, plan == REVERT_RESTORE ? id : SHOVE_NO_ID, &def);
}

static shove_status check_budgets(const reversal *job) {
    shove_world *world = job->world;
    holdings own = {0};
    for (uint32_t i = 0; i < job->journal->entries.count; i++) {
        const journal_entry *it = &job->journal->entries.items[i];
        if (id_kind(it->original) == SHOVE_KIND_JOINT)
            own.joints += (job->plan[i] == REVERT_RECREATE) - (job->plan[i] == REVERT_REMOVE);
        else if (id_kind(it->original) == SHOVE_KIND_OBJECT && job->plan[i] != REVERT_SKIP &&
                 check_object(job, it, job->plan[i], &own) != SHOVE_OK)
            return world->status;
    }
    double most = job->who->limits.total_complexity;
    if (own.complexity > 0 && (double)account_at(world, job->who->account)->complexity + own.complexity > most)
        return world_fail(world, SHOVE_FORBIDDEN, "\"%.100s\" may have shapes of complexity %g in all", job->who->name,
                          most);
    if (check_mail_room(job->who, (size_t)own.mail) != SHOVE_OK)
        return world->status;
    return check_room_for(job->who, (size_t)fmax(own.objects, 0), (size_t)fmax(own.joints, 0));
}

/* Objects are restored in the journal's order, and then those that were made again are mounted. */
static uint32_t turn_of(const reversal *job, const journal_entry *it) {
    uint32_t index = (uint32_t)(it - job->journal->entries.items);
    revert_action action = job->plan[index];
    return action == REVERT_RESTORE    ? index
           : action == REVERT_RECREATE ? job->journal->entries.count + index
                                       : UINT32_MAX;
}

/* What the object rides on once the objects before this turn have had theirs. */
static shove_id carrier_before(const reversal *job, shove_id id, uint32_t turn) {
    const journal_entry *it = journal_find(job->journal, shove_original_id(job->world, id));
    if (it && turn_of(job, it) < turn) {
        shove_object_def def;
        reversal_object(job, it, id, &def);
        return handler_of(def.mobility)->rides ? def.attached_to : SHOVE_NO_ID;
    }
    const object *now = planned_for(job, id) == REVERT_REMOVE ? NULL : registry_find(&job->world->objects, id);
    return now && is_rider(now) ? registry_id(&job->world->objects, now->carrier) : SHOVE_NO_ID;
}

/* What the world itself would refuse, such as a path that has gone. */
static shove_status check_makeable(const reversal *job, const journal_entry *it) {
    shove_world *world = job->world;
    shove_id id = shove_current_id(world, it->original);
    shove_object_def def;
    reversal_object(job, it, id, &def);
    shove_id carrier = handler_of(def.mobility)->rides ? def.attached_to : SHOVE_NO_ID;
    for (int depth = 0; carrier; carrier = carrier_before(job, carrier, turn_of(job, it)), depth++)
        if (carrier == id || depth == MAX_CARRIERS)
            return too_changed(job, id, "stacked in another way");
    def.attached_to = SHOVE_NO_ID;
    return object_check(world, registry_find(&world->objects, id), &def);
}

/* What a joint's frame on the object will be measured from. */
static shove_pose planned_frame(const reversal *job, shove_id id) {
    revert_action action = planned_for(job, id);
    if (action != REVERT_RESTORE && action != REVERT_RECREATE)
        return shove_exists(job->world, id) ? object_frame(job->world, object_of(job->world, id)) : POSE_IDENTITY;
    shove_object_def def;
    reversal_object(job, journal_find(job->journal, shove_original_id(job->world, id)), id, &def);
    return frame_of_def(&def);
}

static void plan_ends(const reversal *job, joint_draft *planned) {
    planned->ends[0] = planned_frame(job, planned->def.a);
    planned->ends[1] = planned_frame(job, planned->def.b);
}

static shove_status check_new_joint(const reversal *job, const journal_entry *it) {
    const principal *who = job->who;
    shove_joint_def def;
    joint_draft planned = {0};
    reversal_joint(job, it, &def);
    if (!def_import(SHOVE_KIND_JOINT, &planned.def, &def, world_refusal(job->world)))
        return fail_as_worded(job->world);
    plan_ends(job, &planned);
    double motor_force = who->batch->motor_force;
    shove_status status = permit_joint(who, &planned);
    if (def.paid_by != who->name) /* its motors will be another's again */
        who->batch->motor_force = motor_force;
    return status;
}

static shove_status check_restored_joint(const reversal *job, const journal_entry *it, const joint *now) {
    shove_world *world = job->world;
    const principal level = {world};
    shove_joint_def was;
    reversal_joint(job, it, &was);
    joint_draft planned = joint_draft_of(job->who, now);
    if (it->frames_changed) {
        planned.def.a = was.a, planned.def.frame_a = was.frame_a;
        planned.def.b = was.b, planned.def.frame_b = was.frame_b;
        planned.def.length = was.length;
    }
    plan_ends(job, &planned);
    for (row_cursor at = rows_in(field_table_of(SHOVE_KIND_JOINT), it->rows.words); rows_next(&at);) {
        const shove_field *field = &at.row->field;
        const principal *writer = restorer_of(job, field, &level);
        if (writer && permit_joint_field(writer, &planned, field, shove_field_read(field, &was)) != SHOVE_OK)
            return world_fail_about(world, id_of_joint(world, now), world->status);
    }
    return it->frames_changed ? permit_refitting(job->who, planned, 1) : SHOVE_OK;
}

/* A joint that is to stay goes with an object that is removed, such as the piece of a cut, and is then made again. */
static shove_status check_joint(const reversal *job, const journal_entry *it, revert_action action) {
    const registry *objects = &job->world->objects;
    const joint *now = registry_find(&job->world->joints, shove_current_id(job->world, it->original));
    if (action == REVERT_RESTORE && planned_for(job, registry_id(objects, now->ends[0])) != REVERT_REMOVE &&
        planned_for(job, registry_id(objects, now->ends[1])) != REVERT_REMOVE)
        return check_restored_joint(job, it, now);
    if (now)
        job->who->batch->motor_force -= (double)joint_draft_of(job->who, now).paid_force;
    return action != REVERT_REMOVE && reversal_has_ends(job, it) ? check_new_joint(job, it) : SHOVE_OK;
}

/* In the order in which they are reverted, so that motors which go leave room for those that come back. */
static shove_status check_things(const reversal *job) {
    static const revert_action ORDER[] = {REVERT_REMOVE, REVERT_RESTORE, REVERT_RECREATE};
    shove_status status = SHOVE_OK;
    for (size_t pass = 0; pass < sizeof ORDER / sizeof *ORDER; pass++) {
        for (uint32_t i = 0; i < job->journal->entries.count && !status; i++) {
            const journal_entry *it = &job->journal->entries.items[i];
            if (job->plan[i] == ORDER[pass] && id_kind(it->original) == SHOVE_KIND_JOINT)
                status = check_joint(job, it, ORDER[pass]);
            else if (job->plan[i] == ORDER[pass] && id_kind(it->original) == SHOVE_KIND_OBJECT &&
                     ORDER[pass] != REVERT_REMOVE)
                status = check_makeable(job, it);
        }
    }
    return status;
}

shove_status reversal_check(const reversal *job) {
    for (uint32_t i = 0; i < job->journal->entries.count; i++)
        if (check_still_fits(job, &job->journal->entries.items[i], job->plan[i]) != SHOVE_OK)
            return SHOVE_INVALID;
    if (job->who->account && check_budgets(job) != SHOVE_OK)
        return job->world->status;
    batch permitted = {0}; /* it counts only motors, and so holds no memory */
    principal who = *job->who;
    reversal trial = *job;
    who.batch = &permitted;
    trial.who = &who;
    return check_things(&trial);
}
