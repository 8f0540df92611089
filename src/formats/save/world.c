/* A world as a whole: its settings, its objects and joints, and what they share. */
#include <string.h>

#include "formats/json/packed.h"
#include "formats/level/read/assets.h"
#include "formats/level/write/writer.h"
#include "world/state.h"

/* Equal texts of one world have equal addresses. */
static keymap_key script_key(const shove_object_def *def) {
    return (keymap_key){word_from_pointer(def->script_source), word_from_pointer(def->script_file)};
}

static json_t *describe_script(level_writer *writer, const void *def) {
    shove_object_def script = SHOVE_OBJECT(.script_file = ((const shove_object_def *)def)->script_file,
                                           .script_source = ((const shove_object_def *)def)->script_source);
    json_t *record = record_json(writer, &OBJECT_RECORD, &script),
           *json = json_incref(json_object_get(record, "script"));
    json_decref(record);
    return json;
}

static bool note_index(level_writer *writer, shove_id id, uint64_t index) {
    uint64_t *slot = keymap_add(&writer->allocator, &writer->indices, (keymap_key){id});
    if (slot)
        *slot = index;
    return slot != NULL;
}

static bool count_script(level_writer *writer, const shove_object_def *def) {
    uint64_t *uses = def->script_source ? keymap_add(&writer->allocator, &writer->scripts.uses, script_key(def)) : NULL;
    if (uses)
        ++*uses;
    return uses || !def->script_source;
}

/* Finds each thing's place in its list, and what is used more than once. */
static bool survey(level_writer *writer) {
    shove_world *world = writer->world;
    uint64_t index = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id)) {
        shove_object_def def = SHOVE_OBJECT();
        if (shove_describe(world, id, &def) != SHOVE_OK || !note_index(writer, id, index++) ||
            !count_shape(writer, def.shape) || !count_shape(writer, def.looks) || !count_script(writer, &def))
            return false;
    }
    index = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id; id = shove_next(world, id))
        if (!note_index(writer, id, index++))
            return false;
    return true;
}

static void put_mail(level_writer *writer, json_t *record, const char *name, const shove_mail *map) {
    writer->failed |= !map;
    if (map && map->count)
        put_member(writer, record, name, mail_json(writer, map));
}

static void put_mailboxes(level_writer *writer, json_t *record, shove_id id) {
    put_mail(writer, record, "mail", shove_mailbox(writer->world, id));
    put_mail(writer, record, "script_state", shove_script_state(writer->world, id));
}

static json_t *object_json(level_writer *writer, shove_id id) {
    shove_object_def def = SHOVE_OBJECT();
    writer->failed |= shove_describe(writer->world, id, &def) != SHOVE_OK;
    shove_object_def rest = def;
    if (def.script_source)
        rest.script_file = rest.script_source = NULL;
    json_t *record = record_json(writer, &OBJECT_RECORD, &rest);
    if (def.script_source)
        put_member(writer, record, "script",
                   shared_json(writer, &writer->scripts, script_key(&def), "script", describe_script, &def));
    put_mailboxes(writer, record, id);
    return record;
}

static void write_table(document *out, const char *name, json_t *table) {
    if (json_object_size(table))
        document_member(out, name, json_incref(table));
}

static void write_things(level_writer *writer, document *out) {
    shove_world *world = writer->world;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        document_item(out, "objects", object_json(writer, id));
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id; id = shove_next(world, id)) {
        shove_joint_def def = SHOVE_JOINT();
        writer->failed |= shove_describe_joint(world, id, &def) != SHOVE_OK;
        document_item(out, "joints", record_json(writer, &JOINT_RECORD, &def));
    }
    write_paths(writer, out);
    write_table(out, "shapes", writer->shapes.json);
    write_table(out, "scripts", writer->scripts.json);
}

static json_t *settings_json(level_writer *writer) {
    const shove_world *world = writer->world;
    json_t *record = record_json(writer, &WORLD_RECORD, &world->def);
    if (world->backend != shove_native_backend())
        put_member(writer, record, "backend", json_string(world->backend->name));
    put_mailboxes(writer, record, SHOVE_THE_WORLD);
    return record;
}

static void gather_from(level_assets *assets, json_t *json, size_t *searches) {
    const char *source = json_string_value(json_object_get(json, "source"));
    if (source)
        assets_gather(assets, source, searches);
    for (size_t i = 0; i < json_array_size(json); i++)
        gather_from(assets, json_array_get(json, i), searches);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        gather_from(assets, json_object_iter_value(at), searches);
}

/* A file that is gathered joins the end of "files", so that its own scripts are searched in turn. */
static void write_assets(const level_writer *writer, document *out) {
    level_assets *assets = assets_of(writer->world);
    size_t searches = 0;
    if (!assets)
        return;
    if (writer->world->def.script_source)
        assets_gather(assets, writer->world->def.script_source, &searches);
    const keymap *scripts = &writer->scripts.uses;
    for (uint32_t i = 0; i < scripts->capacity; i++)
        if (scripts->slots[i].key.a)
            assets_gather(assets, pointer_from_word(scripts->slots[i].key.a), &searches);
    gather_from(assets, assets->blueprints, &searches);
    gather_from(assets, assets->files, &searches);
    write_table(out, "blueprints", assets->blueprints);
    write_table(out, "files", assets->files);
}

static bool finish(level_writer *writer, document *out) {
    writer_release(writer);
    document_settle(out);
    return !writer->failed && !out->failed;
}

bool write_fragment(document *out, shove_world *world) {
    level_writer writer = {world};
    writer.failed = !survey(&writer);
    document_member(out, "shove", json_real(SHOVE_LEVEL_VERSION));
    write_things(&writer, out);
    return finish(&writer, out);
}

bool write_world(document *out, shove_world *world) {
    level_writer writer = {world};
    writer.failed = !survey(&writer);
    document_member(out, "shove", json_real(SHOVE_LEVEL_VERSION));
    document_member(out, "clock",
                    json_pack("{sf sf}", "step", (double)shove_step_count(world), "time", shove_seconds(world)));
    document_member(out, "world", settings_json(&writer));
    write_things(&writer, out);
    write_rooms(&writer, out);
    write_interactions(&writer, out);
    write_owners(&writer, out);
    write_guns(&writer, out);
    write_assets(&writer, out);
    return finish(&writer, out);
}

json_t *level_describe(shove_world *world) {
    document out = document_begin(NULL, "");
    return document_keep(&out, write_world(&out, world));
}
