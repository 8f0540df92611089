#include "edit/history/plan.h"

#include "world/objects/objects.h"

#include <string.h>

static revert_action choose(const reversal *job, const journal_entry *it) {
    shove_id id = shove_current_id(job->world, it->original);
    if (!shove_exists(job->world, id))
        return it->kind == ENTRY_REMOVED ? REVERT_RECREATE : REVERT_SKIP;
    if (it->kind == ENTRY_REMOVED || !shove_may_edit(job->world, job->who->name, id))
        return REVERT_SKIP;
    return it->kind == ENTRY_MADE                     ? REVERT_REMOVE
           : rows_any(it->rows) || it->frames_changed ? REVERT_RESTORE
                                                      : REVERT_SKIP;
}

revert_action planned_for(const reversal *job, shove_id id) {
    const journal_entry *it = journal_find(job->journal, shove_original_id(job->world, id));
    return !it ? REVERT_SKIP : job->plan ? job->plan[it - job->journal->entries.items] : choose(job, it);
}

/* Whether the object will be there, and be the owner's to build on. */
static bool will_serve(const reversal *job, shove_id id) {
    revert_action plan = planned_for(job, id);
    return plan == REVERT_RECREATE ||
           (plan != REVERT_REMOVE && shove_exists(job->world, id) && shove_may_edit(job->world, job->who->name, id));
}

bool reversal_has_ends(const reversal *job, const journal_entry *it) {
    any_def def;
    entry_describe(job->world, it, &def);
    return (!def.joint.a || will_serve(job, def.joint.a)) && (!def.joint.b || will_serve(job, def.joint.b));
}

/* A joint is neither made again nor refitted without both of its objects. */
static revert_action decide(const reversal *job, const journal_entry *it) {
    revert_action action = choose(job, it);
    bool needs_ends = id_kind(it->original) == SHOVE_KIND_JOINT && action != REVERT_REMOVE &&
                      (action == REVERT_RECREATE || it->frames_changed);
    return needs_ends && !reversal_has_ends(job, it) ? REVERT_SKIP : action;
}

bool reversal_plan(const reversal *job) {
    const reversal unplanned = {job->world, job->journal, job->who};
    bool any = false;
    for (uint32_t i = 0; i < job->journal->entries.count; i++) {
        job->plan[i] = (uint8_t)decide(&unplanned, &job->journal->entries.items[i]);
        any |= job->plan[i] != REVERT_SKIP;
    }
    return any;
}

bool anything_to_revert(const principal *who, const edit_journal *journal) {
    const reversal unplanned = {who->world, journal, who};
    for (uint32_t i = 0; i < journal->entries.count; i++)
        if (decide(&unplanned, &journal->entries.items[i]) != REVERT_SKIP)
            return true;
    return false;
}

static void overlay(const row_set *rows, const any_def *from, any_def *onto) {
    for (row_cursor at = rows_in(field_table_of(SHOVE_KIND_OBJECT), rows->words); rows_next(&at);)
        memcpy((char *)onto + at.row->offset, (const char *)from + at.row->offset, field_size(&at.row->field));
}

static bool lacks_carrier(const reversal *job, const shove_object_def *was) {
    return was->attached_to && !will_serve(job, was->attached_to);
}

bool returns_as_it_was(const reversal *job, const journal_entry *it) {
    if (it->kind != ENTRY_REMOVED)
        return false;
    any_def image;
    entry_describe(job->world, it, &image);
    return !lacks_carrier(job, &image.object);
}

bool reversal_object(const reversal *job, const journal_entry *it, shove_id id, shove_object_def *def) {
    any_def image, now;
    entry_describe(job->world, it, &image);
    bool lost_carrier = lacks_carrier(job, &image.object);
    if (lost_carrier) {
        image.object.attached_to = SHOVE_NO_ID;
        image.object.mobility = image.object.detaches_as;
    }
    *def = image.object;
    if (it->kind == ENTRY_REMOVED)
        return true;
    object_describe(job->world, object_of(job->world, id), &now.object);
    row_set rows = it->rows;
    if (rows_meet(rows, job->placement) &&
        (lost_carrier || handler_of(image.object.mobility)->rides || handler_of(now.object.mobility)->rides))
        rows = lost_carrier ? rows_without(rows, job->placement) : rows_union(rows, job->placement);
    const char *payer = now.object.paid_by;
    overlay(&rows, &image, &now);
    *def = now.object;
    bool forced = !is_zero(def->force) || !is_zero(def->torque);
    if (job->who->name && !def->paid_by && forced && (payer || rows_meet(rows, ATTRIBUTE_ROWS("force", "torque"))))
        def->paid_by = job->who->name; /* or a player could have a force that nobody pays for */
    return rows_meet(rows, ATTRIBUTE_ROWS("position", "rotation"));
}

void reversal_joint(const reversal *job, const journal_entry *it, shove_joint_def *def) {
    any_def image;
    entry_describe(job->world, it, &image);
    *def = image.joint;
    def->frame_a = it->poses[0];
    def->frame_b = it->poses[1];
    def->length = it->length;
}

const principal *restorer_of(const reversal *job, const shove_field *field, const principal *level) {
    if (job->who->account && strcmp(field->name, "paid_by") == 0) /* the owner's own write says who pays */
        return NULL;
    return field->flags & SHOVE_FIELD_OWNER ? job->who : level;
}
