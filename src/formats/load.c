#include "formats/load.h"

#include <stdlib.h>
#include <string.h>

#include "base/descriptor.h"
#include "formats/files/file.h"
#include "formats/files/number.h"
#include "formats/gltf/import/import.h"
#include "formats/level/blueprint.h"
#include "formats/level/level.h"
#include "formats/replay/replay.h"

static bool is_mesh_name(const char *path) {
    return file_has_extension(path, ".obj") || file_has_extension(path, ".stl");
}

/* Null with no error is a glTF scene. What a file holds counts for more than what it is called. */
static json_t *parse_unless_gltf(const char *path, file_text *text, format_error *error) {
    bool named_gltf = file_has_extension(path, ".gltf") || file_has_extension(path, ".glb");
    if (strncmp(text->bytes, "glTF", 4) == 0)
        return NULL;
    bool is_text = file_decode_text(text, error);
    if (named_gltf && !(is_text && strstr(text->bytes, "\"shove\""))) {
        *error = (format_error){""};
        return NULL;
    }
    if (is_text && starts_as_replay(text->bytes)) {
        format_fail(error, "is a replay, not a level; play it with `shove run --replay`");
        return NULL;
    }
    json_t *level = is_text ? json_read_text(text, error) : NULL;
    if (!level && is_mesh_name(path))
        format_fail(error, "is a mesh, not a level; a level names it as {\"type\": \"mesh\", \"file\": ...}");
    if (!level || json_object_get(level, "shove") || !(named_gltf || json_object_get(level, "asset")))
        return level;
    json_decref(level);
    return NULL;
}

json_t *level_parse(diagnostics *log) {
    format_error error = {""};
    file_text text;
    json_t *level = NULL;
    if (file_read_bytes(log->file, JSON_FILE_LIMIT_MIB, &text, &error))
        level = parse_unless_gltf(log->file, &text, &error);
    free(text.bytes);
    if (!level && !error.text[0])
        return gltf_read_level(log);
    if (!level)
        log_error(log, NULL, "%s", error.text);
    return level;
}

size_t shove_load_def_init(shove_load_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_LOAD(), sizeof *def);
}

typedef struct loading {
    shove_load_def def;
    diagnostics log;
    c_locale locale;
} loading;

static bool begin_loading(loading *call, const char *path, const shove_load_def *def) {
    call->def = def ? *def : SHOVE_LOAD();
    call->log = (diagnostics){path ? path : "", call->def.on_message, call->def.context};
    return c_locale_begin(&call->locale) || log_error(&call->log, NULL, "out of memory");
}

shove_world *shove_load_level(const char *path, const shove_load_def *def) {
    loading call;
    if (!begin_loading(&call, path, def))
        return NULL;
    json_t *level = level_parse(&call.log);
    shove_world *world = level ? level_take(level, call.log.file, &call.def) : NULL;
    c_locale_end(&call.locale);
    return world;
}

static shove_blueprint *load_blueprint(diagnostics log) {
    format_error error = {"out of memory"};
    level_assets *assets = assets_create(log.file);
    json_t *json = assets ? json_read_file(log.file, &error) : NULL;
    shove_blueprint *blueprint = NULL;
    if (json)
        blueprint = blueprint_build(&(level_reader){log, .level = json, .assets = assets, .base = log.file});
    else
        log_error(&log, NULL, "%s", error.text);
    json_decref(json);
    assets_destroy(assets);
    return blueprint;
}

shove_blueprint *shove_load_blueprint(const char *path, const shove_load_def *def) {
    loading call;
    if (!begin_loading(&call, path, def))
        return NULL;
    shove_blueprint *blueprint = load_blueprint(call.log);
    c_locale_end(&call.locale);
    return blueprint;
}
