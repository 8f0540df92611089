/* A level's version and settings, and the empty world that they make. */
#include <string.h>

#include "formats/level/read/reader.h"

bool check_version(level_reader *reader, const json_t *level) {
    const json_t *version = json_object_get(level, "shove");
    if (!version)
        return log_error(&reader->log, NULL, "is not a Shove level, which starts with {\"shove\": %d, ...",
                         SHOVE_LEVEL_VERSION);
    if (json_number_value(version) > SHOVE_LEVEL_VERSION)
        return log_error(&reader->log, NULL, "has format version %s, and this version of Shove reads up to %d",
                         describe_json(version).text, SHOVE_LEVEL_VERSION);
    return json_number_value(version) == SHOVE_LEVEL_VERSION ||
           log_error(&reader->log, NULL, "\"shove\" is the format's version and must be %d, not %s",
                     SHOVE_LEVEL_VERSION, describe_json(version).text);
}

const shove_backend *find_backend(level_reader *reader, const location *where, const shove_load_def *load,
                                  const char *name) {
    for (size_t i = 0; i < load->backend_count; i++)
        if (strcmp(load->backends[i]->name, name) == 0)
            return load->backends[i];
    if (strcmp(shove_native_backend()->name, name) == 0)
        return shove_native_backend();
    if (strcmp(name, "ode") == 0)
        log_error(&reader->log, where, "the back end \"ode\" is not in this build, which was made without ODE");
    else
        log_error(&reader->log, where, "there is no back end %s%s", quote(name).text,
                  choice_hint(name, BACKEND_NAMES).text);
    return NULL;
}

static bool read_world(level_reader *reader, json_t *json, const shove_load_def *load, shove_world_def *def) {
    const location where = {NULL, "world", NO_INDEX};
    shove_value named = shove_none();
    if (json && !(read_record(reader, &where, &WORLD_RECORD, json, def) &&
                  read_member(reader, &where, &WORLD_RECORD, json, "backend", &named) &&
                  read_script_file(reader, &where, json, &def->script_source)))
        return false;
    if (load->backend)
        def->backend = find_backend(reader, NULL, load, load->backend);
    else if (named.type != SHOVE_TYPE_NONE)
        def->backend = find_backend(reader, &where, load, named.text);
    return reader->log.errors == 0;
}

static void forward_error(void *log, shove_severity severity, const char *text) {
    if (severity == SHOVE_ERROR)
        log_error(log, NULL, "%s", text);
}

static shove_world *new_world(level_reader *reader, shove_world_def def) {
    shove_world *world = shove_world_create(&def);
    if (world)
        return world;
    /* Only a world's `on_message` is told why it was refused, and the reader cannot be that of a world that outlives
     * it. */
    def.on_message = forward_error;
    def.context = &reader->log;
    shove_world_destroy(shove_world_create(&def));
    if (reader->log.errors == 0)
        log_error(&reader->log, NULL, "out of memory");
    return NULL;
}

/* A save leaves out what is at its default, and so takes nothing from the host that a level could give. */
static void reset_settings(shove_world_def *def) {
    for (field_cursor at = {&WORLD_RECORD}; next_field(&at) && !at.member;)
        if (!(at.field->flags & SHOVE_FIELD_READ_ONLY))
            shove_field_write(at.field, def, shove_field_default(at.field), NULL, 0);
    def->backend = NULL;
}

bool create_world(level_reader *reader, const shove_load_def *load) {
    shove_world_def def = load->world ? *load->world : SHOVE_WORLD();
    if (reader->is_saved)
        reset_settings(&def);
    if (read_world(reader, json_object_get(reader->level, "world"), load, &def))
        reader->world = new_world(reader, def);
    return reader->world != NULL;
}
