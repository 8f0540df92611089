#include "formats/save/world.h"

#include "formats/level/asset_files.h"
#include "formats/level/write/writer.h"
#include "world/state.h"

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
static void write_assets(const level_writer *writer, json_stream *out) {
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

bool write_world(json_stream *out, shove_world *world) {
    level_writer writer = writer_begin(world, out);
    json_stream_member(out, "clock",
                       json_pack("{sf sf}", "step", (double)shove_step_count(world), "time", shove_seconds(world)));
    json_stream_member(out, "world", settings_json(&writer));
    write_contents(&writer, out);
    write_rooms(&writer, out);
    write_interactions(&writer, out);
    write_owners(&writer, out);
    write_guns(&writer, out);
    write_assets(&writer, out);
    return writer_finish(&writer, out);
}

json_t *level_describe(shove_world *world) {
    json_stream out = json_stream_begin(NULL, "");
    return json_stream_take(&out, write_world(&out, world));
}
