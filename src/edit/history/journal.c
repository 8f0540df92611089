#include "edit/history/journal.h"

#include "edit/history/ids.h"
#include "geometry/build.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/objects.h"

#include <string.h>

/* Not from sizeof, so that a history is as deep on every platform. */
enum { BYTES_PER_ENTRY = 400, BYTES_PER_COMPLEXITY = 512 };

static keymap_key key_of(shove_id original) { return (keymap_key){original, 0}; }

journal_entry *journal_find(const edit_journal *journal, shove_id original) {
    const uint64_t *place = original ? keymap_find(&journal->index, key_of(original)) : NULL;
    return place ? &journal->entries.items[*place] : NULL;
}

row_set attribute_rows(const char *const *names) {
    row_set rows = {0};
    for (; *names; names++)
        rows_add(&rows, row_index(shove_field_find(SHOVE_KIND_OBJECT, *names)));
    return rows;
}

static void translate_ids(const shove_world *world, shove_kind kind, any_def *def,
                          shove_id (*translate)(const shove_world *world, shove_id id)) {
    const row_set ids = id_rows(kind);
    for (row_cursor at = rows_in(field_table_of(kind), ids.words); rows_next(&at);)
        *id_in(at.row, def) = translate(world, *id_in(at.row, def));
}

void entry_describe(const shove_world *world, const journal_entry *it, any_def *def) {
    settings_unpack(id_kind(it->original), &it->image, def);
    translate_ids(world, id_kind(it->original), def, shove_current_id);
}

/* Fills the descriptor, and the members of `state` that lie outside its image. */
static void look_at(const shove_world *world, shove_id id, any_def *def, journal_entry *state) {
    if (id_kind(id) == SHOVE_KIND_OBJECT) {
        const object *it = object_of(world, id);
        object_describe(world, it, &def->object);
        if (is_rider(it))
            state->poses[0] = (shove_pose){SETTING(it, dvec3, position), SETTING(it, dquat, rotation)};
        else
            def->object.attached_to = SHOVE_NO_ID; /* it means nothing */
    } else if (id_kind(id) == SHOVE_KIND_JOINT) {
        const joint *it = joint_at(world, id_slot(id));
        settings_unpack(SHOVE_KIND_JOINT, &it->settings, def);
        def->joint.name = it->entry.name;
        memcpy(state->poses, it->frames, sizeof state->poses);
        state->length = it->start_length;
    } else {
        memcpy(def, record_def(world, id), field_table_of(id_kind(id))->def_size);
    }
    translate_ids(world, id_kind(id), def, shove_original_id);
}

bool journal_reserve(shove_world *world, edit_journal *journal, size_t count) {
    if (ARRAY_RESERVE(world->allocator, journal->entries, journal->entries.count + count))
        return keymap_make_room(world, &journal->index, count);
    fail_for_memory(world);
    return false;
}

/* There is room for it. */
static journal_entry *append(shove_world *world, edit_journal *journal, const journal_entry *it) {
    *keymap_add(world->allocator, &journal->index, key_of(it->original)) = journal->entries.count;
    journal->entries.items[journal->entries.count] = *it;
    return &journal->entries.items[journal->entries.count++];
}

void journal_note_made(shove_world *world, edit_journal *journal, shove_id id) {
    shove_id original = shove_original_id(world, id);
    if (!journal_find(journal, original))
        append(world, journal, &(journal_entry){original, ENTRY_MADE});
}

/* The address lasts until the next thing is noted. */
static journal_entry *note_one(shove_world *world, edit_journal *journal, shove_id id) {
    journal_entry fresh = {shove_original_id(world, id), ENTRY_ALTERED}, *known = journal_find(journal, fresh.original);
    if (known || !journal_reserve(world, journal, 1))
        return known;
    any_def def;
    world->visits += 1;
    look_at(world, id, &def, &fresh);
    if (settings_pack(&world->texts, id_kind(id), &def, &fresh.image))
        return append(world, journal, &fresh);
    fail_for_memory(world);
    return NULL;
}

static shove_id to_original(void *world, shove_id id) { return shove_original_id(world, id); }

static bool keep_mail(shove_world *world, const shove_mail *mail, shove_mail **copy) {
    if (*copy || (mail && !mail->count))
        return true;
    *copy = mail ? shove_mail_copy(world->allocator, mail) : NULL;
    if (*copy)
        shove_mail_translate(*copy, to_original, world);
    else
        fail_for_memory(world);
    return *copy != NULL;
}

static bool note_links(shove_world *world, edit_journal *journal, const object *it) {
    for (const joint *each = joint_after(world, it, NULL); each; each = joint_after(world, it, each))
        if (!note_one(world, journal, id_of_joint(world, each)))
            return false;
    for (uint32_t slot = it->riders; slot; slot = object_at(world, slot)->as_rider.next)
        if (!is_person(object_at(world, slot)) && !note_one(world, journal, registry_id(&world->objects, slot)))
            return false;
    return true;
}

/* A group is put back whole, or its joints would be torn. */
static bool note_group(shove_world *world, edit_journal *journal, shove_id id) {
    row_set motion = MOTION_ROWS;
    const journal_entry *known = journal_find(journal, shove_original_id(world, id));
    if (known && !rows_any(rows_without(motion, known->rows)))
        return true;
    object_group group = {0};
    bool whole = group_gather(world, &group, id, 0);
    for (uint32_t i = 0; whole && i < group.ids.count; i++) {
        journal_entry *member = note_one(world, journal, group.ids.items[i]);
        if (member)
            member->rows = rows_union(member->rows, motion);
        whole = member && note_links(world, journal, object_of(world, group.ids.items[i]));
    }
    group_release(world, &group);
    return whole;
}

static bool note_ends(shove_world *world, edit_journal *journal, const joint *it) {
    for (int end = 0; end < 2; end++) {
        const object *at_end = it->ends[end] ? object_at(world, it->ends[end]) : NULL;
        if (at_end && is_loose(at_end) && !note_group(world, journal, id_of(world, at_end)))
            return false;
    }
    return true;
}

bool journal_note(shove_world *world, edit_journal *journal, shove_id id, note_depth depth) {
    journal_entry *it = note_one(world, journal, id);
    if (!it || depth == NOTE_ITSELF)
        return it != NULL;
    if (id_kind(id) != SHOVE_KIND_OBJECT)
        return id_kind(id) != SHOVE_KIND_JOINT || depth < NOTE_MOVING ||
               note_ends(world, journal, joint_at(world, id_slot(id)));
    if (depth == NOTE_REMOVING && it->kind != ENTRY_MADE &&
        !(keep_mail(world, shove_mailbox(world, id), &it->mail) &&
          keep_mail(world, shove_script_state(world, id), &it->script_state)))
        return false;
    return depth >= NOTE_MOVING ? note_group(world, journal, id) : note_links(world, journal, object_of(world, id));
}

static bool same_bytes(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static row_set rows_apart(shove_kind kind, const any_def *a, const any_def *b) {
    const field_table *table = field_table_of(kind);
    row_set rows = {0};
    for (size_t i = 0; i < table->count; i++) {
        const field_row *row = &table->rows[i];
        if (!(row->field.flags & (SHOVE_FIELD_READ_ONLY | SHOVE_FIELD_FIXED)) &&
            !same_bytes((const char *)a + row->offset, (const char *)b + row->offset, field_size(&row->field)))
            rows_add(&rows, i);
    }
    return rows;
}

static void compare(const shove_world *world, journal_entry *it, shove_id id) {
    any_def before, after;
    journal_entry now = {0};
    settings_unpack(id_kind(id), &it->image, &before);
    look_at(world, id, &after, &now);
    row_set rows = rows_apart(id_kind(id), &before, &after);
    bool same_poses = same_bytes(it->poses, now.poses, sizeof now.poses);
    if (id_kind(id) == SHOVE_KIND_JOINT)
        it->frames_changed |= !same_poses || it->length != now.length || before.joint.a != after.joint.a ||
                              before.joint.b != after.joint.b;
    if (id_kind(id) == SHOVE_KIND_OBJECT) {
        if (before.object.attached_to && before.object.attached_to == after.object.attached_to && same_poses)
            rows = rows_without(rows, MOTION_ROWS); /* it has only been carried */
        rows = rows_without(rows, ATTRIBUTE_ROWS("energy"));
        if (before.object.shape != after.object.shape && after.object.shape && !it->new_shape)
            it->new_shape = shape_retain(after.object.shape);
    }
    it->rows = rows_union(it->rows, rows);
}

static size_t bytes_held(const journal_entry *it) {
    size_t bytes = BYTES_PER_ENTRY;
    if (id_kind(it->original) != SHOVE_KIND_OBJECT || it->kind == ENTRY_MADE)
        return bytes;
    shove_object_def def;
    settings_unpack(SHOVE_KIND_OBJECT, &it->image, &def);
    if (def.shape && (it->kind == ENTRY_REMOVED || it->new_shape))
        bytes += BYTES_PER_COMPLEXITY * (size_t)shape_complexity(def.shape);
    return bytes + (def.script_source ? strlen(def.script_source) : 0) + (it->mail ? shove_mail_size(it->mail) : 0) +
           (it->script_state ? shove_mail_size(it->script_state) : 0);
}

static void drop_mail(shove_world *world, journal_entry *it) {
    shove_mail_release(world->allocator, it->mail);
    shove_mail_release(world->allocator, it->script_state);
    it->mail = it->script_state = NULL;
}

bool journal_close(shove_world *world, edit_journal *journal) {
    bool changed = false;
    journal->bytes = 0;
    for (uint32_t i = 0; i < journal->entries.count; i++) {
        journal_entry *it = &journal->entries.items[i];
        shove_id id = shove_current_id(world, it->original);
        if (it->kind == ENTRY_ALTERED && !shove_exists(world, id)) {
            it->kind = ENTRY_REMOVED;
        } else if (it->kind == ENTRY_ALTERED) {
            compare(world, it, id);
            drop_mail(world, it);
        }
        changed |= it->kind != ENTRY_ALTERED || rows_any(it->rows) || it->frames_changed;
        it->bytes = bytes_held(it);
        journal->bytes += it->bytes;
    }
    return changed;
}

static void entry_release(shove_world *world, journal_entry *it) {
    settings_release(&world->texts, id_kind(it->original), &it->image);
    shape_release(it->new_shape);
    drop_mail(world, it);
}

/* The earlier image stays. */
static void absorb(journal_entry *earlier, journal_entry *later) {
    const journal_entry swapped = *earlier;
    earlier->rows = rows_union(earlier->rows, later->rows);
    earlier->frames_changed |= later->frames_changed;
    if (earlier->kind != ENTRY_ALTERED)
        return;
    if (later->new_shape) {
        earlier->new_shape = later->new_shape;
        later->new_shape = swapped.new_shape;
    }
    if (later->kind == ENTRY_REMOVED) {
        earlier->kind = ENTRY_REMOVED;
        earlier->mail = later->mail;
        earlier->script_state = later->script_state;
        later->mail = later->script_state = NULL;
    }
}

bool journal_merge(shove_world *world, edit_journal *earlier, edit_journal *later) {
    if (!journal_reserve(world, earlier, later->entries.count))
        return false;
    for (uint32_t i = 0; i < later->entries.count; i++) {
        journal_entry *it = &later->entries.items[i], *known = journal_find(earlier, it->original);
        if (known) {
            absorb(known, it);
            entry_release(world, it);
            earlier->bytes -= known->bytes;
            known->bytes = bytes_held(known);
        }
        earlier->bytes += known ? known->bytes : append(world, earlier, it)->bytes;
    }
    later->entries.count = 0;
    journal_release(world, later);
    return true;
}

void journal_release(shove_world *world, edit_journal *journal) {
    for (uint32_t i = 0; i < journal->entries.count; i++)
        entry_release(world, &journal->entries.items[i]);
    ARRAY_RELEASE(world->allocator, journal->entries);
    keymap_release(world->allocator, &journal->index);
    *journal = (edit_journal){0};
}
