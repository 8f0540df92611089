/* Putting things back as a journal found them. Every check comes before the first change. */
#include "edit/blueprints/copying.h"
#include "edit/history/reversal.h"
#include "edit/state.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#include "systems/attachment/attachment.h"
#include "world/systems.h"
#include <string.h>

typedef shove_status (*change_work)(const reversal *job, const change *it, shove_id id);

/* Stops at the first failure. */
static shove_status for_each(const reversal *job, remedy wanted, shove_kind kind, change_work work) {
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < job->journal->changes.count && !status; i++) {
        const change *it = &job->journal->changes.items[i];
        if (job->plan[i] == wanted && id_kind(it->original) == kind)
            status = work(job, it, shove_current_id(job->world, it->original));
    }
    return status;
}

/* Notes all that is about to change, and makes room for all that is to come back. */
static bool prepare(const reversal *job) {
    shove_world *world = job->world;
    const edit *journal = job->journal;
    for (uint32_t i = 0; job->inverse && i < journal->changes.count; i++) {
        const change *it = &journal->changes.items[i];
        shove_id id = shove_current_id(world, it->original);
        if (job->plan[i] != TAKE_AWAY && job->plan[i] != RESTORE)
            continue;
        if (!edit_note(world, job->inverse, id, job->plan[i] == TAKE_AWAY ? NOTE_GOING : NOTE_FITTINGS))
            return false;
        change *noted = edit_find(job->inverse, it->original);
        noted->rows = rows_union(noted->rows, it->rows);
    }
    return lineage_reserve(world, &construction_of(world)->undo, journal->changes.count) &&
           (!job->inverse || edit_reserve(world, job->inverse, journal->changes.count));
}

static shove_status take_away(const reversal *job, const change *it, shove_id id) {
    (void)it;
    return shove_exists(job->world, id) ? shove_remove(job->world, id) : SHOVE_OK;
}

static void adopt(const reversal *job, const change *it, shove_id id) {
    lineage_add(job->world, &construction_of(job->world)->undo, it->original, id);
    if (job->inverse)
        edit_note_made(job->world, job->inverse, id);
}

/* It rides on nothing until all have come back. */
static shove_status bring_object_back(const reversal *job, const change *it, shove_id id) {
    shove_object_def def;
    char name[SHOVE_MAX_TEXT + 1];
    reversal_object(job, it, id, &def);
    def.name = free_name(job->world, SHOVE_KIND_OBJECT, def.name, name);
    def.attached_to = SHOVE_NO_ID;
    id = shove_spawn(job->world, &def);
    if (!id)
        return job->world->status;
    adopt(job, it, id);
    return SHOVE_OK;
}

static shove_id to_current(void *world, shove_id original) { return shove_current_id(world, original); }

static shove_status give_mail(const reversal *job, const change *it, shove_id id) {
    shove_status status = copy_mail(job->world, id, it->mail, shove_set_mailbox, to_current, job->world);
    return status ? status
                  : copy_mail(job->world, id, it->script_state, shove_set_script_state, to_current, job->world);
}

static shove_status seat_again(const reversal *job, const change *it, shove_id id) {
    any_def image;
    change_describe(job->world, it, &image);
    if (image.object.mobility != SHOVE_ATTACHED || object_of(job->world, id)->mobility != SHOVE_ATTACHED)
        return SHOVE_OK;
    if (image.object.attached_to && !shove_exists(job->world, image.object.attached_to))
        return SHOVE_OK; /* it has no mobility to go back to, and stays where it was in the world */
    return object_seat(job->world, id, image.object.attached_to, it->poses[0]);
}

static shove_status restore_object(const reversal *job, const change *it, shove_id id) {
    shove_world *world = job->world;
    shove_object_def def;
    object *now = object_of(world, id);
    bool placed = reversal_object(job, it, id, &def);
    shove_pose seat = {SETTING(now, dvec3, position), SETTING(now, dquat, rotation)};
    if (placed || it->shape_left)
        guns_let_go_of(world, guns_of(world), id);
    if (rows_meet(it->rows, ATTRIBUTE_ROWS("name")) && !shove_find(world, SHOVE_KIND_OBJECT, def.name) &&
        record_rename(world, id, def.name) != SHOVE_OK)
        return world->status;
    const shove_value detaches_as = shove_choice(def.detaches_as);
    bool other_script = def.script_source != SETTING(now, stored_text, script_source);
    if (object_configure(world, now, &def) != SHOVE_OK)
        return world->status;
    if (other_script)
        SYSTEMS_CALL(world, script_changed, id);
    if (def.mobility != SHOVE_ATTACHED)
        return SHOVE_OK;
    /* Not what it was just now. Attaching has stored that, so this needs no memory. */
    settings_put(&world->texts, &now->settings, shove_field_find(SHOVE_KIND_OBJECT, "detaches_as"), &detaches_as);
    return placed ? seat_again(job, it, id) : object_seat(world, id, def.attached_to, seat);
}

static shove_status restore_fields(const reversal *job, const change *it, shove_id id) {
    any_def image;
    change_describe(job->world, it, &image);
    shove_status status = SHOVE_OK;
    for (row_cursor at = rows_in(field_table_of(id_kind(id)), it->rows.words); !status && rows_next(&at);) {
        const shove_field *field = &at.row->field;
        const char *rights = field->flags & SHOVE_FIELD_OWNER ? job->owner : NULL;
        if (!job->owner || strcmp(field->name, "paid_by") != 0) /* the owner's own call says who pays */
            status = shove_set_as(job->world, rights, id, field->name, shove_field_read(field, &image));
    }
    return status;
}

static shove_status bring_joint_back(const reversal *job, const change *it, shove_id id) {
    any_def image;
    char name[SHOVE_MAX_TEXT + 1];
    change_describe(job->world, it, &image);
    image.joint.name = free_name(job->world, SHOVE_KIND_JOINT, image.joint.name, name);
    image.joint.frame_a = it->poses[0];
    image.joint.frame_b = it->poses[1];
    image.joint.length = it->length;
    double cost = 0;
    if (shove_check_joining(job->world, job->owner, &image.joint, &cost) != SHOVE_OK ||
        joint_add(job->world, &image.joint, &id) != SHOVE_OK)
        return job->world->status;
    shove_owner_pay(job->world, job->owner, cost);
    adopt(job, it, id);
    return SHOVE_OK;
}

/* A cut may have passed the joint to a piece that is about to go. */
static shove_status refit_joint(const reversal *job, const change *it, shove_id id) {
    shove_world *world = job->world;
    joint *now = joint_at(world, id_slot(id));
    any_def image;
    change_describe(world, it, &image);
    const shove_id ends[2] = {image.joint.a, image.joint.b};
    for (int end = 0; it->reframed && end < 2; end++)
        if (now->ends[end] != id_slot(ends[end]) &&
            joint_move_end(world, now, end, ends[end] ? object_of(world, ends[end]) : NULL) != SHOVE_OK)
            return world->status;
    if (it->reframed)
        joint_reframe(world, now, it->poses, it->length);
    if (restore_fields(job, it, id) != SHOVE_OK)
        return world->status;
    return it->reframed ? pay_for_refitting(world, job->owner, now, 1) : SHOVE_OK;
}

/* Things go before others come back, so that their names are free. A joint that is to stay, but that a piece takes
 * with it, is then brought back too. */
static shove_status restore_joint(const reversal *job, const change *it, shove_id id) {
    if (shove_exists(job->world, id))
        return refit_joint(job, it, id);
    return reversal_has_ends(job, it) ? bring_joint_back(job, it, id) : SHOVE_OK;
}

static shove_status carry_out(const reversal *job) {
    static const struct {
        remedy plan;
        shove_kind kind;
        change_work work;
    } PASSES[] = {
        {TAKE_AWAY, SHOVE_KIND_JOINT, take_away},           {TAKE_AWAY, SHOVE_KIND_OBJECT, take_away},
        {BRING_BACK, SHOVE_KIND_OBJECT, bring_object_back}, {RESTORE, SHOVE_KIND_OBJECT, restore_object},
        {BRING_BACK, SHOVE_KIND_OBJECT, seat_again},        {RESTORE, SHOVE_KIND_JOINT, restore_joint},
        {BRING_BACK, SHOVE_KIND_JOINT, bring_joint_back},   {BRING_BACK, SHOVE_KIND_OBJECT, give_mail},
        {RESTORE, SHOVE_KIND_ROOM, restore_fields},         {RESTORE, SHOVE_KIND_PATH, restore_fields},
        {RESTORE, SHOVE_KIND_WORLD, restore_fields},
    };
    shove_status status = SHOVE_OK;
    for (size_t i = 0; i < sizeof PASSES / sizeof *PASSES && !status; i++)
        status = for_each(job, PASSES[i].plan, PASSES[i].kind, PASSES[i].work);
    return status;
}

/* Or a throw, undone and done again, would batter for nothing. What the tank cannot cover is cut off. */
static shove_status pay_for_motion(const reversal *job, const change *it, shove_id id) {
    object *now = object_of(job->world, id);
    if (!has_body(now) || now->motion != SHOVE_MOTION_DYNAMIC ||
        (it->kind == CHANGE_ALTERED && !rows_meet(it->rows, ATTRIBUTE_ROWS("velocity", "angular_velocity"))))
        return SHOVE_OK;
    shove_body_state state = object_state(job->world, now);
    double speed = dvec3_length(state.velocity) + dvec3_length(state.angular_velocity) * object_radius(now);
    double covered = speed > 0 ? shove_owner_pay(job->world, job->owner, now->mass * speed) : 1;
    dvec3 velocity = dvec3_scale(state.velocity, covered), spin = dvec3_scale(state.angular_velocity, covered);
    return covered < 1 ? object_launch(job->world, now, &velocity, &spin) : SHOVE_OK;
}

static void finish(const reversal *job, id_array *revived) {
    for (uint32_t i = 0; i < job->journal->changes.count; i++) {
        shove_id original = job->journal->changes.items[i].original;
        if (job->plan[i] == BRING_BACK && id_kind(original) == SHOVE_KIND_OBJECT)
            revived->items[revived->count++] = shove_current_id(job->world, original);
    }
    if (!job->owner)
        return;
    shove_owner_charge(job->world, job->owner, SHOVE_METER_SPAWNS, revived->count);
    for_each(job, BRING_BACK, SHOVE_KIND_OBJECT, pay_for_motion);
    for_each(job, RESTORE, SHOVE_KIND_OBJECT, pay_for_motion);
}

static reversal reversal_of(shove_world *world, const edit *journal, const char *owner, edit *inverse) {
    return (reversal){world,
                      journal,
                      owner,
                      inverse,
                      memory_allocate(world->allocator, journal->changes.count, 1),
                      rows_union(MOTION_ROWS, ATTRIBUTE_ROWS("mobility", "attached_to", "detaches_as"))};
}

static shove_status revert(const reversal *job, id_array *revived) {
    shove_world *world = job->world;
    if (!job->plan || !ARRAY_RESERVE(world->allocator, *revived, job->journal->changes.count))
        return fail_for_memory(world);
    world->visits += job->journal->changes.count;
    if (!reversal_plan(job))
        return world_fail(world, SHOVE_NOT_FOUND, "nothing is left of the step");
    if (reversal_check(job) != SHOVE_OK)
        return world->status;
    if (!prepare(job)) {
        edit_release(world, job->inverse);
        return SHOVE_OUT_OF_MEMORY;
    }
    if (carry_out(job) != SHOVE_OK) {
        edit_abandon(world, job->inverse);
        return world->status = world->status == SHOVE_NOT_FOUND ? SHOVE_INVALID : world->status;
    }
    finish(job, revived);
    edit_settle(world, job->inverse);
    return SHOVE_OK;
}

shove_status edit_revert(shove_world *world, const edit *journal, const char *owner, edit *inverse, id_array *revived) {
    reversal job = reversal_of(world, journal, owner, inverse);
    shove_status status = revert(&job, revived);
    memory_release(world->allocator, job.plan);
    return status;
}

/* Last first, and each slot as it was, so that later ids do not show the attempt. This needs no memory. */
static void unmake(shove_world *world, const edit *journal) {
    for (uint32_t i = journal->changes.count; i--;) {
        const change *it = &journal->changes.items[i];
        shove_id id = shove_current_id(world, it->original);
        if (it->kind != CHANGE_MADE || !shove_exists(world, id) || shove_remove(world, id) != SHOVE_OK)
            continue;
        entry *slot = registry_at(id_kind(id) == SHOVE_KIND_JOINT ? &world->joints : &world->objects, id_slot(id));
        slot->generation -= 2;
    }
}

void edit_abandon(shove_world *world, edit *journal) {
    if (journal->changes.count) {
        char error[sizeof world->error];
        shove_status status = world->status;
        memcpy(error, world->error, sizeof error);
        unmake(world, journal);
        for (uint32_t i = 0; i < journal->changes.count; i++)
            journal->changes.items[i].rows = (row_set){0}; /* only what really differs */
        edit_settle(world, journal);
        reversal job = reversal_of(world, journal, NULL, NULL);
        bool starved = !job.plan || (reversal_plan(&job) && (!prepare(&job) || carry_out(&job) == SHOVE_OUT_OF_MEMORY));
        memory_release(world->allocator, job.plan);
        world_fail(world, starved ? SHOVE_OUT_OF_MEMORY : status, "%s%s", error,
                   starved ? "; there was no memory to take the command back, so part of it may stand" : "");
    }
    edit_release(world, journal);
}
