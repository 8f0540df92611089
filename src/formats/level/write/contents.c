/* A world's objects and joints, and what they share. */
#include "formats/level/write/writer.h"
#include "shove/formats.h"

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

static bool count_script(level_writer *writer, const shove_object_def *def) {
    uint64_t *uses = def->script_source ? keymap_add(&C_HEAP, &writer->scripts.uses, script_key(def)) : NULL;
    if (uses)
        ++*uses;
    return uses || !def->script_source;
}

/* Finds each thing's index in its list, and what is used more than once. */
static bool index_contents(level_writer *writer) {
    shove_world *world = writer->world;
    uint64_t index = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id)) {
        shove_object_def def = SHOVE_OBJECT();
        if (shove_describe(world, id, &def) != SHOVE_OK || !heap_map_put(&writer->indices, (keymap_key){id}, index++) ||
            !count_shape(writer, def.shape) || !count_shape(writer, def.looks) || !count_script(writer, &def))
            return false;
    }
    index = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id; id = shove_next(world, id))
        if (!heap_map_put(&writer->indices, (keymap_key){id}, index++))
            return false;
    return true;
}

static void put_mail(level_writer *writer, json_t *record, const char *name, const shove_mail *map) {
    writer->failed |= !map;
    if (map && map->count)
        put_member(writer, record, name, mail_json(writer, map));
}

void put_mailboxes(level_writer *writer, json_t *record, shove_id id) {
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

void write_table(json_stream *out, const char *name, json_t *table) {
    if (json_object_size(table))
        json_stream_member(out, name, json_incref(table));
}

void write_contents(level_writer *writer, json_stream *out) {
    shove_world *world = writer->world;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        json_stream_item(out, "objects", object_json(writer, id));
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id; id = shove_next(world, id)) {
        shove_joint_def def = SHOVE_JOINT();
        writer->failed |= shove_describe_joint(world, id, &def) != SHOVE_OK;
        json_stream_item(out, "joints", record_json(writer, &JOINT_RECORD, &def));
    }
    write_paths(writer, out);
    write_table(out, "shapes", writer->shapes.json);
    write_table(out, "scripts", writer->scripts.json);
}

level_writer writer_begin(shove_world *world, json_stream *out) {
    level_writer writer = {world};
    writer.failed = !index_contents(&writer);
    json_stream_member(out, "shove", json_real(SHOVE_LEVEL_VERSION));
    return writer;
}

bool writer_finish(level_writer *writer, json_stream *out) {
    writer_release(writer);
    json_stream_close_list(out);
    return !writer->failed && !out->failed;
}

bool write_fragment(json_stream *out, shove_world *world) {
    level_writer writer = writer_begin(world, out);
    write_contents(&writer, out);
    return writer_finish(&writer, out);
}
