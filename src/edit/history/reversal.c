#include "edit/history/reversal.h"

#include "edit/blueprints/copying.h"
#include "systems/owners/accounts.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#include <string.h>

#define UNMOVED 1e-3 /* m, and rad */

static remedy planned_for(const reversal *job, shove_id id) {
    const change *it = edit_find(job->journal, shove_original_id(job->world, id));
    return it ? job->plan[it - job->journal->changes.items] : PASS_OVER;
}

/* Whether the object will be there, and be the owner's to build on. */
static bool will_serve(const reversal *job, shove_id id) {
    remedy plan = planned_for(job, id);
    return plan == BRING_BACK ||
           (plan != TAKE_AWAY && shove_exists(job->world, id) && shove_may_edit(job->world, job->owner, id));
}

static remedy choose(const reversal *job, const change *it) {
    shove_id id = shove_current_id(job->world, it->original);
    if (!shove_exists(job->world, id))
        return it->kind == CHANGE_REMOVED ? BRING_BACK : PASS_OVER;
    if (it->kind == CHANGE_REMOVED || !shove_may_edit(job->world, job->owner, id))
        return PASS_OVER;
    return it->kind == CHANGE_MADE ? TAKE_AWAY : rows_any(it->rows) || it->reframed ? RESTORE : PASS_OVER;
}

bool reversal_has_ends(const reversal *job, const change *it) {
    any_def def;
    change_describe(job->world, it, &def);
    return (!def.joint.a || will_serve(job, def.joint.a)) && (!def.joint.b || will_serve(job, def.joint.b));
}

bool reversal_plan(const reversal *job) {
    const edit *journal = job->journal;
    bool any = false;
    for (uint32_t i = 0; i < journal->changes.count; i++)
        job->plan[i] = (uint8_t)choose(job, &journal->changes.items[i]);
    for (uint32_t i = 0; i < journal->changes.count; i++) {
        const change *it = &journal->changes.items[i];
        if (id_kind(it->original) == SHOVE_KIND_JOINT && (job->plan[i] == BRING_BACK || it->reframed) &&
            job->plan[i] != TAKE_AWAY && !reversal_has_ends(job, it))
            job->plan[i] = PASS_OVER;
        any |= job->plan[i] != PASS_OVER;
    }
    return any;
}

static void overlay(const row_set *rows, const any_def *from, any_def *onto) {
    for (row_cursor at = rows_in(field_table_of(SHOVE_KIND_OBJECT), rows->words); rows_next(&at);)
        memcpy((char *)onto + at.row->offset, (const char *)from + at.row->offset, field_size(&at.row->field));
}

bool reversal_object(const reversal *job, const change *it, shove_id id, shove_object_def *def) {
    any_def image, now;
    change_describe(job->world, it, &image);
    bool lost_carrier = image.object.attached_to && !will_serve(job, image.object.attached_to);
    if (lost_carrier) {
        image.object.attached_to = SHOVE_NO_ID;
        image.object.mobility = image.object.detaches_as;
    }
    *def = image.object;
    if (it->kind == CHANGE_REMOVED)
        return true;
    object_describe(job->world, object_of(job->world, id), &now.object);
    row_set rows = it->rows;
    if (rows_meet(rows, job->seating) &&
        (lost_carrier || image.object.mobility == SHOVE_ATTACHED || now.object.mobility == SHOVE_ATTACHED))
        rows = lost_carrier ? rows_without(rows, job->seating) : rows_union(rows, job->seating);
    const char *payer = now.object.paid_by;
    overlay(&rows, &image, &now);
    *def = now.object;
    bool forced = !is_zero(def->force) || !is_zero(def->torque);
    if (job->owner && !def->paid_by && forced && (payer || rows_meet(rows, ATTRIBUTE_ROWS("force", "torque"))))
        def->paid_by = job->owner; /* or a player could have a force that nobody pays for */
    return rows_meet(rows, ATTRIBUTE_ROWS("position", "rotation"));
}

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
static shove_status check_still_fits(const reversal *job, const change *it, remedy plan) {
    shove_world *world = job->world;
    shove_id id = shove_current_id(world, it->original);
    const object *now = registry_find(&world->objects, id);
    if (it->kind != CHANGE_ALTERED || id_kind(id) != SHOVE_KIND_OBJECT)
        return SHOVE_OK;
    if (it->shape_left && plan != RESTORE)
        return too_changed(job, id, now ? "taken over" : "removed");
    if (it->shape_left && SETTING(now, held_shape, shape) != it->shape_left)
        return too_changed(job, id, "given another shape");
    shove_object_def def;
    if (plan != RESTORE || !is_jointed(now) || !reversal_object(job, it, id, &def) || !is_elsewhere(world, now, &def))
        return SHOVE_OK;
    if (def.mobility == SHOVE_ATTACHED) /* its joints will rest */
        return SHOVE_OK;
    for (const joint *each = joint_after(world, now, NULL); each; each = joint_after(world, now, each)) {
        shove_id partner = registry_id(&world->objects, each->ends[each->ends[0] == id_slot(id)]);
        const change *theirs = edit_find(job->journal, shove_original_id(world, partner));
        if (!edit_find(job->journal, shove_original_id(world, id_of_joint(world, each))))
            return too_changed(job, id, "jointed to something else");
        if (theirs && rows_any(theirs->rows) && planned_for(job, partner) == PASS_OVER)
            return too_changed(job, partner, "taken over");
    }
    return SHOVE_OK;
}

/* What a reversal adds to one owner's holdings; each may be below 0. */
typedef struct tally {
    double objects, joints, complexity, mail;
} tally;

static double complexity_of(const shove_object_def *def) {
    return (double)complexity_of_shapes(def->shape, def->looks);
}

static bool is_owned_by(const char *name, const char *owner) { return name && strcmp(name, owner) == 0; }

static shove_status check_object(const reversal *job, const change *it, remedy plan, tally *own) {
    shove_world *world = job->world;
    shove_id id = shove_current_id(world, it->original);
    shove_object_def def;
    if (plan != BRING_BACK && is_owned_by(shove_owner_of(world, id), job->owner)) {
        object_describe(world, object_of(world, id), &def);
        own->objects--;
        own->complexity -= complexity_of(&def);
    }
    if (plan == TAKE_AWAY)
        return SHOVE_OK;
    reversal_object(job, it, id, &def);
    if (is_owned_by(def.owner, job->owner)) {
        own->objects++;
        own->complexity += complexity_of(&def);
        own->mail += it->mail ? (double)shove_mail_size(it->mail) : 0;
    } else if (plan == BRING_BACK && def.owner && shove_check_room_for(world, def.owner, 1, 0) != SHOVE_OK) {
        return world->status;
    }
    if (plan == RESTORE && rows_equal(it->rows, ATTRIBUTE_ROWS("color")))
        return SHOVE_OK;
    def.attached_to = shove_exists(world, def.attached_to) ? def.attached_to : SHOVE_NO_ID;
    return shove_check_placing(world, job->owner, plan == RESTORE ? id : SHOVE_NO_ID, &def);
}

static shove_status check_budgets(const reversal *job) {
    shove_world *world = job->world;
    tally own = {0};
    for (uint32_t i = 0; i < job->journal->changes.count; i++) {
        const change *it = &job->journal->changes.items[i];
        if (id_kind(it->original) == SHOVE_KIND_JOINT)
            own.joints += (job->plan[i] == BRING_BACK) - (job->plan[i] == TAKE_AWAY);
        else if (id_kind(it->original) == SHOVE_KIND_OBJECT && job->plan[i] != PASS_OVER &&
                 check_object(job, it, job->plan[i], &own) != SHOVE_OK)
            return world->status;
    }
    const shove_costs *costs = own.complexity > 0 ? shove_owner_costs(world, job->owner) : NULL;
    double most = shove_owner_budgets(world, job->owner)->total_complexity;
    if (costs && (double)costs->complexity + own.complexity > most)
        return world_fail(world, SHOVE_FORBIDDEN, "\"%.100s\" may have shapes of complexity %g in all", job->owner,
                          most);
    if (check_mail_room(world, job->owner, (size_t)own.mail) != SHOVE_OK)
        return world->status;
    return shove_check_room_for(world, job->owner, (size_t)fmax(own.objects, 0), (size_t)fmax(own.joints, 0));
}

shove_status reversal_check(const reversal *job) {
    for (uint32_t i = 0; i < job->journal->changes.count; i++)
        if (check_still_fits(job, &job->journal->changes.items[i], job->plan[i]) != SHOVE_OK)
            return SHOVE_INVALID;
    return job->owner ? check_budgets(job) : SHOVE_OK;
}
