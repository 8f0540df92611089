#include "formats/level/blueprint.h"

#include "formats/level/write/writer.h"

static bool is_fragment(level_reader *reader) {
    if (!read_record(reader, NULL, &BLUEPRINT_RECORD, reader->level, NULL))
        return false;
    return !json_object_get(reader->level, "file") ||
           log_error(&reader->log, NULL, "\"file\" belongs in a level's \"blueprints\", not in a blueprint");
}

shove_blueprint *blueprint_build(level_reader *reader) {
    reader->is_saved = true;
    bool needs_no_version = reader->outer && !json_object_get(reader->level, "shove");
    bool done = (needs_no_version || check_version(reader, reader->level)) && is_fragment(reader) &&
                create_world(reader, &SHOVE_LOAD(.world = &SHOVE_WORLD(.threads = 1))) && read_lists(reader);
    reader_release(reader, false);
    shove_blueprint *blueprint = done ? shove_blueprint_adopt(reader->world) : NULL;
    if (done)
        world_accepted(reader, NULL, blueprint);
    if (!blueprint)
        shove_world_destroy(reader->world);
    return blueprint;
}

json_t *blueprint_json(const shove_blueprint *blueprint) {
    json_stream out = json_stream_begin(NULL, "");
    return json_stream_take(&out, write_fragment(&out, shove_blueprint_contents(blueprint)));
}
