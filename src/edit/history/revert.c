#include "edit/history/revert.h"

#include "edit/history/checks.h"
#include "edit/history/ids.h"
#include "edit/restoring.h"
#include "systems/gun/gun.h"
#include "systems/owners/rights/joining.h"
#include "world/fields/access.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"
#include "world/systems.h"

#include <string.h>

typedef shove_status (*entry_work)(const reversal *job, const journal_entry *it, shove_id id);

/* Stops at the first failure. */
static shove_status for_each(const reversal *job, revert_action wanted, shove_kind kind, entry_work work) {
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < job->journal->entries.count && !status; i++) {
        const journal_entry *it = &job->journal->entries.items[i];
        if (job->plan[i] == wanted && id_kind(it->original) == kind)
            status = work(job, it, shove_current_id(job->world, it->original));
    }
    return status;
}

/* Notes all that is about to change, and makes room for all that is to come back. */
static bool prepare(const reversal *job) {
    shove_world *world = job->world;
    const edit_journal *journal = job->journal;
    for (uint32_t i = 0; job->inverse && i < journal->entries.count; i++) {
        const journal_entry *it = &journal->entries.items[i];
        shove_id id = shove_current_id(world, it->original);
        if (job->plan[i] != REVERT_REMOVE && job->plan[i] != REVERT_RESTORE)
            continue;
        if (!journal_note(world, job->inverse, id, job->plan[i] == REVERT_REMOVE ? NOTE_REMOVING : NOTE_LINKS))
            return false;
        journal_entry *noted = journal_find(job->inverse, it->original);
        noted->rows = rows_union(noted->rows, it->rows);
    }
    return revived_reserve(world, journal->entries.count) &&
           (!job->inverse || journal_reserve(world, job->inverse, journal->entries.count));
}

static shove_status remove_thing(const reversal *job, const journal_entry *it, shove_id id) {
    (void)it;
    return shove_exists(job->world, id) ? shove_remove(job->world, id) : SHOVE_OK;
}

static void adopt(const reversal *job, const journal_entry *it, shove_id id) {
    revived_add(job->world, it->original, id);
    if (job->inverse)
        journal_note_made(job->world, job->inverse, id);
}

/* It rides on nothing until all have come back. */
static shove_status recreate_object(const reversal *job, const journal_entry *it, shove_id id) {
    shove_object_def def;
    char name[SHOVE_MAX_TEXT + 1];
    reversal_object(job, it, id, &def);
    def.name = free_name(job->world, SHOVE_KIND_OBJECT, def.name, name);
    def.attached_to = SHOVE_NO_ID;
    if (object_spawn(job->world, &def, &id) != SHOVE_OK)
        return job->world->status;
    adopt(job, it, id);
    return SHOVE_OK;
}

static shove_id to_current(void *world, shove_id original) { return shove_current_id(world, original); }

static shove_status give_mail(const reversal *job, const journal_entry *it, shove_id id) {
    shove_status status = copy_mail(job->world, id, it->mail, shove_set_mailbox, to_current, job->world);
    return status ? status
                  : copy_mail(job->world, id, it->script_state, shove_set_script_state, to_current, job->world);
}

static shove_status mount_again(const reversal *job, const journal_entry *it, shove_id id) {
    any_def image;
    entry_describe(job->world, it, &image);
    if (!handler_of(image.object.mobility)->rides || !is_rider(object_of(job->world, id)))
        return SHOVE_OK;
    if (image.object.attached_to && !shove_exists(job->world, image.object.attached_to))
        return SHOVE_OK; /* it has no mobility to go back to, and stays where it was in the world */
    return object_mount(job->world, id, image.object.attached_to, it->poses[0]);
}

static shove_status restore_object(const reversal *job, const journal_entry *it, shove_id id) {
    shove_world *world = job->world;
    shove_object_def def;
    object *now = object_of(world, id);
    bool placed = reversal_object(job, it, id, &def);
    shove_pose on_carrier = {SETTING(now, dvec3, position), SETTING(now, dquat, rotation)};
    if (placed || it->new_shape)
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
    if (!is_rider(now))
        return SHOVE_OK;
    /* Not what it was just now. Attaching has stored that, so this needs no memory. */
    settings_put(&world->texts, &now->settings, shove_field_find(SHOVE_KIND_OBJECT, "detaches_as"), &detaches_as);
    return placed ? mount_again(job, it, id) : object_mount(world, id, def.attached_to, on_carrier);
}

/* A name that another thing has since taken is not put back. */
static shove_status restore_fields(const reversal *job, const journal_entry *it, shove_id id) {
    shove_world *world = job->world;
    const principal level = {world};
    any_def image;
    entry_describe(world, it, &image);
    shove_status status = SHOVE_OK;
    for (row_cursor at = rows_in(FIELD_TABLES[id_kind(id)], it->rows.words); !status && rows_next(&at);) {
        const shove_field *field = &at.row->field;
        const principal *writer = restorer_of(job, field, &level);
        shove_value value = shove_field_read(field, &image);
        if (!writer || (at.row->effect == EFFECT_NAME && shove_find(world, id_kind(id), value.text)))
            continue;
        bool is_owners_joint = writer->account && id_kind(id) == SHOVE_KIND_JOINT;
        status = is_owners_joint ? joint_set_for(writer, joint_at(world, id_slot(id)), field, value)
                                 : field_write(world, id, field, value);
    }
    return status;
}

static shove_status recreate_joint(const reversal *job, const journal_entry *it, shove_id id) {
    shove_joint_def def;
    char name[SHOVE_MAX_TEXT + 1];
    reversal_joint(job, it, &def);
    def.name = free_name(job->world, SHOVE_KIND_JOINT, def.name, name);
    if (joint_add(job->world, &def, &id) != SHOVE_OK)
        return job->world->status;
    adopt(job, it, id);
    return SHOVE_OK;
}

/* A cut may have passed the joint to a piece that is about to go. */
static shove_status refit_joint(const reversal *job, const journal_entry *it, shove_id id) {
    shove_world *world = job->world;
    joint *now = joint_at(world, id_slot(id));
    any_def image;
    entry_describe(world, it, &image);
    const shove_id ends[2] = {image.joint.a, image.joint.b};
    for (int end = 0; it->frames_changed && end < 2; end++)
        if (now->ends[end] != id_slot(ends[end]) &&
            joint_move_end(world, now, end, ends[end] ? object_of(world, ends[end]) : NULL) != SHOVE_OK)
            return world->status;
    if (it->frames_changed)
        joint_reframe(world, now, it->poses, it->length);
    return restore_fields(job, it, id);
}

/* Things go before others come back, so that their names are free. A joint that is to stay, but that a piece takes
 * with it, is then brought back too. */
static shove_status restore_joint(const reversal *job, const journal_entry *it, shove_id id) {
    if (shove_exists(job->world, id))
        return refit_joint(job, it, id);
    return reversal_has_ends(job, it) ? recreate_joint(job, it, id) : SHOVE_OK;
}

static shove_status carry_out(const reversal *job) {
    static const struct {
        revert_action plan;
        shove_kind kind;
        entry_work work;
    } PASSES[] = {
        {REVERT_REMOVE, SHOVE_KIND_JOINT, remove_thing},       {REVERT_REMOVE, SHOVE_KIND_OBJECT, remove_thing},
        {REVERT_RECREATE, SHOVE_KIND_OBJECT, recreate_object}, {REVERT_RESTORE, SHOVE_KIND_OBJECT, restore_object},
        {REVERT_RECREATE, SHOVE_KIND_OBJECT, mount_again},     {REVERT_RESTORE, SHOVE_KIND_JOINT, restore_joint},
        {REVERT_RECREATE, SHOVE_KIND_JOINT, recreate_joint},   {REVERT_RECREATE, SHOVE_KIND_OBJECT, give_mail},
        {REVERT_RESTORE, SHOVE_KIND_ROOM, restore_fields},     {REVERT_RESTORE, SHOVE_KIND_PATH, restore_fields},
        {REVERT_RESTORE, SHOVE_KIND_WORLD, restore_fields},
    };
    shove_status status = SHOVE_OK;
    for (size_t i = 0; i < sizeof PASSES / sizeof *PASSES && !status; i++)
        status = for_each(job, PASSES[i].plan, PASSES[i].kind, PASSES[i].work);
    return status;
}

/* Or a throw, undone and done again, would batter for nothing. What the tank cannot cover is cut off. */
static shove_status pay_for_motion(const reversal *job, const journal_entry *it, shove_id id) {
    object *now = object_of(job->world, id);
    if (!has_body(now) || now->motion != SHOVE_MOTION_DYNAMIC ||
        (it->kind == ENTRY_ALTERED && !rows_meet(it->rows, ATTRIBUTE_ROWS("velocity", "angular_velocity"))))
        return SHOVE_OK;
    shove_body_state state = object_state(job->world, now);
    double speed = dvec3_length(state.velocity) + dvec3_length(state.angular_velocity) * object_radius(now);
    double covered = speed > 0 ? account_pay(job->world, job->who->account, now->mass * speed) : 1;
    dvec3 velocity = dvec3_scale(state.velocity, covered), spin = dvec3_scale(state.angular_velocity, covered);
    return covered < 1 ? object_launch(job->world, now, &velocity, &spin) : SHOVE_OK;
}

static void finish(const reversal *job, id_array *revived) {
    for (uint32_t i = 0; i < job->journal->entries.count; i++) {
        shove_id original = job->journal->entries.items[i].original;
        if (job->plan[i] == REVERT_RECREATE && id_kind(original) == SHOVE_KIND_OBJECT)
            revived->items[revived->count++] = shove_current_id(job->world, original);
    }
    if (!job->who->account)
        return;
    account_charge(job->world, job->who->account, SHOVE_METER_SPAWNS, revived->count);
    for_each(job, REVERT_RECREATE, SHOVE_KIND_OBJECT, pay_for_motion);
    for_each(job, REVERT_RESTORE, SHOVE_KIND_OBJECT, pay_for_motion);
}

static reversal reversal_of(const principal *who, const edit_journal *journal, edit_journal *inverse) {
    shove_world *world = who->world;
    return (reversal){world,
                      journal,
                      who,
                      inverse,
                      memory_allocate(world->allocator, journal->entries.count, 1),
                      rows_union(MOTION_ROWS, ATTRIBUTE_ROWS("mobility", "attached_to", "detaches_as"))};
}

static shove_status revert(const reversal *job, id_array *revived) {
    shove_world *world = job->world;
    if (!job->plan || !ARRAY_RESERVE(world->allocator, *revived, job->journal->entries.count))
        return fail_for_memory(world);
    world->visits += job->journal->entries.count;
    if (!reversal_plan(job))
        return world_fail(world, SHOVE_NOT_FOUND, "nothing is left of the step");
    if (reversal_check(job) != SHOVE_OK) /* what is not found now, such as a path, is not to be waited for */
        return world->status = world->status == SHOVE_NOT_FOUND ? SHOVE_INVALID : world->status;
    if (!prepare(job)) {
        journal_release(world, job->inverse);
        return SHOVE_OUT_OF_MEMORY;
    }
    if (carry_out(job) != SHOVE_OK) {
        journal_roll_back(world, job->inverse);
        return world->status;
    }
    finish(job, revived);
    journal_close(world, job->inverse);
    return SHOVE_OK;
}

shove_status journal_revert(const principal *who, const edit_journal *journal, edit_journal *inverse,
                            id_array *revived) {
    reversal job = reversal_of(who, journal, inverse);
    shove_status status = revert(&job, revived);
    memory_release(who->world->allocator, job.plan);
    return status;
}

/* Last first, and each slot as it was, so that later ids do not show the attempt. This needs no memory. */
static void unmake(shove_world *world, const edit_journal *journal) {
    for (uint32_t i = journal->entries.count; i--;) {
        const journal_entry *it = &journal->entries.items[i];
        shove_id id = shove_current_id(world, it->original);
        if (it->kind != ENTRY_MADE || !shove_exists(world, id) || shove_remove(world, id) != SHOVE_OK)
            continue;
        entry *slot = registry_at(id_kind(id) == SHOVE_KIND_JOINT ? &world->joints : &world->objects, id_slot(id));
        slot->generation -= 2;
    }
}

void journal_roll_back(shove_world *world, edit_journal *journal) {
    if (journal->entries.count) {
        char error[sizeof world->error];
        shove_status status = world->status;
        memcpy(error, world->error, sizeof error);
        unmake(world, journal);
        for (uint32_t i = 0; i < journal->entries.count; i++)
            journal->entries.items[i].rows = (row_set){0}; /* only what really differs */
        journal_close(world, journal);
        const principal level = {world};
        reversal job = reversal_of(&level, journal, NULL);
        bool starved = !job.plan || (reversal_plan(&job) && (!prepare(&job) || carry_out(&job) == SHOVE_OUT_OF_MEMORY));
        memory_release(world->allocator, job.plan);
        world_fail(world, starved ? SHOVE_OUT_OF_MEMORY : status, "%s%s", error,
                   starved ? "; there was no memory to take the command back, so part of it may stand" : "");
    }
    journal_release(world, journal);
}
