#include "edit/history/plan.h"

#include "world/objects/objects.h"

#include <string.h>

revert_action planned_for(const reversal *job, shove_id id) {
    const journal_entry *it = journal_find(job->journal, shove_original_id(job->world, id));
    return it ? job->plan[it - job->journal->entries.items] : REVERT_SKIP;
}

/* Whether the object will be there, and be the owner's to build on. */
static bool will_serve(const reversal *job, shove_id id) {
    revert_action plan = planned_for(job, id);
    return plan == REVERT_RECREATE ||
           (plan != REVERT_REMOVE && shove_exists(job->world, id) && shove_may_edit(job->world, job->who->name, id));
}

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

bool reversal_has_ends(const reversal *job, const journal_entry *it) {
    any_def def;
    entry_describe(job->world, it, &def);
    return (!def.joint.a || will_serve(job, def.joint.a)) && (!def.joint.b || will_serve(job, def.joint.b));
}

bool reversal_plan(const reversal *job) {
    const edit_journal *journal = job->journal;
    bool any = false;
    for (uint32_t i = 0; i < journal->entries.count; i++)
        job->plan[i] = (uint8_t)choose(job, &journal->entries.items[i]);
    for (uint32_t i = 0; i < journal->entries.count; i++) {
        const journal_entry *it = &journal->entries.items[i];
        if (id_kind(it->original) == SHOVE_KIND_JOINT && (job->plan[i] == REVERT_RECREATE || it->frames_changed) &&
            job->plan[i] != REVERT_REMOVE && !reversal_has_ends(job, it))
            job->plan[i] = REVERT_SKIP;
        any |= job->plan[i] != REVERT_SKIP;
    }
    return any;
}

static void overlay(const row_set *rows, const any_def *from, any_def *onto) {
    for (row_cursor at = rows_in(field_table_of(SHOVE_KIND_OBJECT), rows->words); rows_next(&at);)
        memcpy((char *)onto + at.row->offset, (const char *)from + at.row->offset, field_size(&at.row->field));
}

bool reversal_object(const reversal *job, const journal_entry *it, shove_id id, shove_object_def *def) {
    any_def image, now;
    entry_describe(job->world, it, &image);
    bool lost_carrier = image.object.attached_to && !will_serve(job, image.object.attached_to);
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
