#include "formats/level/asset_files.h"

#include <stdlib.h>
#include <string.h>

#include "formats/files/number.h"
#include "formats/json/packed.h"
#include "formats/level/blueprint.h"
#include "formats/level/read/mesh_file.h"
#include "formats/level/write/writer.h"
#include "world/errors.h"

enum { MOST_FILES = 4096 };

/* Keeps the first error. */
static void keep_first_error(void *error, shove_severity severity, const char *text) {
    if (severity == SHOVE_ERROR && !((format_error *)error)->text[0])
        format_fail(error, "%s", text);
}

/* `start` says where the blueprint's JSON is from. */
static json_t *self_contained(level_reader start) {
    shove_blueprint *blueprint = blueprint_build(&start);
    json_t *json = blueprint ? blueprint_json(blueprint) : NULL;
    if (blueprint && !json)
        log_error(&start.log, NULL, "out of memory");
    shove_blueprint_destroy(blueprint);
    return json;
}

static json_t *read_blueprint_file(level_assets *assets, const char *path, diagnostics log, bool confined) {
    format_error error;
    json_t *given = json_read_file(path, &error);
    if (!given) {
        log_error(&log, NULL, "%s", error.text);
        return NULL;
    }
    json_t *json =
        self_contained((level_reader){log, .level = given, .assets = assets, .base = path, .confined = confined});
    json_decref(given);
    return json;
}

static json_t *read_named_blueprint(level_reader *reader, const char *name, json_t *given) {
    const location where = {NULL, "blueprints", NO_INDEX, name};
    shove_value file = shove_none();
    if (!read_record(reader, &where, &BLUEPRINT_RECORD, given, NULL) ||
        !read_member(reader, &where, &BLUEPRINT_RECORD, given, "file", &file))
        return NULL;
    char label[1024];
    snprintf(label, sizeof label, "%.800s: blueprints %s", reader->log.file, quote(name).text);
    diagnostics log = {label, reader->log.on_message, reader->log.context};
    if (file.type == SHOVE_TYPE_NONE)
        return self_contained((level_reader){log, .level = given, .outer = reader->level, .assets = reader->assets,
                                             .base = reader->base});
    format_error error = {"goes with nothing else"};
    bool alone = json_object_size(given) == 1 + (size_t)(json_object_get(given, COMMENT_MEMBER) != NULL);
    char *path = alone ? assets_resolve(reader->assets, reader->base, file.text, true, &error) : NULL;
    if (!path)
        log_error(&reader->log, &where, "\"file\" %s: %s", quote(file.text).text, error.text);
    log.file = path;
    json_t *json = path ? read_blueprint_file(reader->assets, path, log, false) : NULL;
    free(path);
    return json;
}

/* A save's own JSON is kept as it is, since one more trip through a world could round it differently. */
static bool is_self_contained(json_t *given) {
    shove_blueprint *blueprint = blueprint_build(&(level_reader){.log = {""}, .level = given});
    shove_blueprint_destroy(blueprint);
    return blueprint != NULL;
}

bool assets_read(level_reader *reader) {
    level_assets *assets = reader->assets;
    json_t *table = json_object_get(reader->level, "blueprints"), *files = json_object_get(reader->level, "files");
    for (void *at = json_object_iter(table); at; at = json_object_iter_next(table, at)) {
        const char *name = json_object_iter_key(at);
        json_t *given = json_object_iter_value(at);
        json_t *json = reader->is_saved && is_self_contained(given) ? json_incref(given)
                                                                    : read_named_blueprint(reader, name, given);
        if (!json)
            return false;
        if (json_object_set_new(assets->blueprints, name, json) != 0)
            return log_error(&reader->log, NULL, "out of memory");
    }
    return !files || json_object_update(assets->files, files) == 0 || log_error(&reader->log, NULL, "out of memory");
}

static json_t *read_mesh(const char *path, const char *name, format_error *error) {
    file_mesh mesh = {0};
    format_error why;
    if (!mesh_read_file(path, &mesh, &why)) {
        format_fail(error, "%s: %s", name, why.text);
        return NULL;
    }
    json_t *json = json_pack("{so so}", "vertices", points_json(mesh.vertices.items, mesh.vertices.count), "triangles",
                             triangles_json(mesh.triangles.items, mesh.triangles.count / 3));
    file_mesh_release(&mesh);
    return json;
}

static json_t *read_script(const char *path, const char *name, format_error *error) {
    file_text text;
    format_error why;
    if (!script_read_text(path, &text, &why)) {
        format_fail(error, "%s: %s", name, why.text);
        return NULL;
    }
    json_t *json = json_pack("{so}", "source", text_json(text.bytes, text.length));
    free(text.bytes);
    return json;
}

/* The file's path from the level's folder, without "./" or doubled slashes. It is written over the path. */
static const char *plain_name(const level_assets *assets, char *path) {
    char *name = path + strlen(assets->folder), *out = name;
    for (const char *in = name; *in;) {
        size_t length = strcspn(in, "/"), whole = length + (in[length] == '/');
        if (length > 1 || (length == 1 && *in != '.')) {
            memmove(out, in, whole);
            out += whole;
        }
        in += whole;
    }
    *out = '\0';
    return name;
}

/* A file is read once, also if it is refused. */
static void read_file(level_assets *assets, const char *path, const char *name, format_error *error) {
    const char *reason = json_string_value(json_object_get(assets->refusals, name));
    if (reason || json_object_get(assets->files, name)) {
        format_fail(error, "%s", reason ? reason : "");
        return;
    }
    json_t *json = file_has_extension(path, ".json")
                       ? read_blueprint_file(assets, path, (diagnostics){name, keep_first_error, error}, true)
                   : file_has_extension(path, ".lua") ? read_script(path, name, error)
                                                      : read_mesh(path, name, error);
    if (json && json_object_set_new(assets->files, name, json) != 0)
        format_fail(error, "out of memory");
    else if (!json && !strstr(error->text, "out of memory")) /* which is no fault of the file's */
        json_object_set_new_nocheck(assets->refusals, name, json_string_nocheck(error->text));
}

static json_t *known_file(const level_assets *assets, const char *name) {
    json_t *json = json_object_get(assets->files, name);
    return json_is_string(json) ? json_object_get(assets->files, json_string_value(json)) : json;
}

static json_t *find_file(level_assets *assets, const char *name, format_error *error) {
    if (!assets) {
        format_fail(error, "%s cannot be read, since the world did not come from a file", quote(name).text);
        return NULL;
    }
    if (known_file(assets, name))
        return known_file(assets, name);
    format_error why = {"is one more than the limit of 4,096 files"};
    bool room = json_object_size(assets->files) + json_object_size(assets->refusals) < MOST_FILES;
    char *path = room ? assets_resolve(assets, assets->folder, name, true, &why) : NULL;
    if (!path) {
        format_fail(error, "%s %s", quote(name).text, why.text);
        return NULL;
    }
    const char *plain = plain_name(assets, path);
    read_file(assets, path, plain, error);
    json_t *json = known_file(assets, plain);
    if (json && strcmp(plain, name) != 0)
        json_object_set_new(assets->files, name, json_string(plain));
    free(path);
    return json;
}

static bool is_asset_name(const char *name) {
    const char *const extensions[] = {".json", ".lua", ".obj", ".stl", ".gltf", ".glb"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (file_has_extension(name, extensions[i]))
            return true;
    return false;
}

void assets_gather(level_assets *assets, const char *source, size_t *searches) {
    for (const char *at = strpbrk(source, "\"'"); at; at = strpbrk(at + 1, "\"'")) {
        char name[SHOVE_MAX_TEXT + 1];
        size_t length = strcspn(at + 1, *at == '"' ? "\"\n" : "'\n");
        if (length >= sizeof name || at[length + 1] != *at)
            continue;
        snprintf(name, sizeof name, "%.*s", (int)length, at + 1);
        if (!is_asset_name(name) || known_file(assets, name) || *searches >= MOST_FILES)
            continue;
        ++*searches;
        find_file(assets, name, &(format_error){""});
    }
}

static const shove_blueprint *find_blueprint(level_assets *assets, const char *name, format_error *error) {
    json_t *json = assets ? json_object_get(assets->blueprints, name) : NULL;
    if (!json && !file_has_extension(name, ".json")) {
        format_fail(error, "the level has no blueprint %s, and a blueprint's file ends with \".json\"",
                    quote(name).text);
        return NULL;
    }
    json = json ? json : find_file(assets, name, error);
    for (uint32_t i = 0; json && i < assets->built.count; i++)
        if (assets->built.items[i].json == json)
            return assets->built.items[i].blueprint;
    shove_blueprint *blueprint =
        json ? blueprint_build(&(level_reader){{name, keep_first_error, error}, .level = json}) : NULL;
    if (!blueprint || ARRAY_PUSH(&C_HEAP, assets->built, (built_blueprint){json, blueprint}))
        return blueprint;
    shove_blueprint_destroy(blueprint);
    return NULL;
}

static const shove_shape *make_shape(shove_world *world, shove_shape_type type, const json_t *mesh, diagnostics log) {
    json_t *points = json_object_get(mesh, "vertices"), *triangles = json_object_get(mesh, "triangles");
    if (!points || !triangles) {
        log_error(&log, NULL, "is not a mesh file");
        return NULL;
    }
    json_t *json = type == SHOVE_HULL
                       ? json_pack("{ss sO}", "type", "hull", "points", points)
                       : json_pack("{ss sO sO}", "type", "mesh", "vertices", points, "triangles", triangles);
    level_reader reader = {log, world};
    const shove_shape *shape = json ? read_shape(&reader, NULL, json) : NULL;
    reader_release(&reader, false);
    json_decref(json);
    return shape;
}

static const shove_shape *find_shape(shove_world *world, shove_shape_type type, const char *name, format_error *error) {
    level_assets *assets = assets_of(world);
    const json_t *mesh = find_file(assets, name, error);
    if (!mesh)
        return NULL;
    uint32_t i = 0;
    while (i < assets->shapes.count && (assets->shapes.items[i].json != mesh || assets->shapes.items[i].type != type))
        i++;
    if (i == assets->shapes.count && !ARRAY_PUSH(&C_HEAP, assets->shapes, (file_shape){mesh, type}))
        return NULL;
    file_shape *known = &assets->shapes.items[i];
    if (known->shape && shove_shape_serial(world, known->shape) == known->serial)
        return shove_shape_retain(world, known->shape) == SHOVE_OK ? known->shape : NULL;
    known->shape = make_shape(world, type, mesh, (diagnostics){name, keep_first_error, error});
    known->serial = shove_shape_serial(world, known->shape);
    return known->shape;
}

/* Text that is not UTF-8 is unpacked once. */
static const char *find_script(level_assets *assets, const char *name, format_error *error) {
    const json_t *json = file_has_extension(name, ".lua") ? find_file(assets, name, error) : NULL;
    const json_t *source = json_object_get(json, "source");
    if (!source && !error->text[0])
        format_fail(error, "%s is not a script's file, which ends with \".lua\"", quote(name).text);
    if (!source || json_is_string(source))
        return json_string_value(source);
    file_text bytes = {0};
    if (!json_object_get(assets->unpacked, name) && unpack_bytes(packed_text(source), &bytes))
        json_object_set_new(assets->unpacked, name, json_string_nocheck(bytes.bytes));
    free(bytes.bytes);
    return json_string_value(json_object_get(assets->unpacked, name));
}

/* Ends a public call with this as the world's error. Empty text means out of memory. */
static void fail_call(shove_world *world, const char *why) {
    world_finish(world, *why ? world_fail(world, SHOVE_INVALID, "%s", why) : fail_for_memory(world));
}

const char *shove_level_script(shove_world *world, const char *file) {
    format_error error = {""};
    const char *source = find_script(assets_of(world), file ? file : "", &error);
    if (!source)
        fail_call(world, error.text);
    return source;
}

const shove_blueprint *shove_level_blueprint(shove_world *world, const char *name) {
    format_error error = {""};
    const shove_blueprint *blueprint = NULL;
    c_locale locale;
    if (c_locale_begin(&locale)) {
        blueprint = find_blueprint(assets_of(world), name ? name : "", &error);
        c_locale_end(&locale);
    }
    if (!blueprint)
        fail_call(world, error.text);
    return blueprint;
}

const shove_shape *shove_level_shape(shove_world *world, shove_shape_type type, const char *file) {
    format_error error = {""};
    const shove_shape *shape = NULL;
    c_locale locale;
    if (type != SHOVE_HULL && type != SHOVE_MESH) {
        format_fail(&error, "only a hull or a mesh comes from a file");
    } else if (c_locale_begin(&locale)) {
        shape = find_shape(world, type, file ? file : "", &error);
        c_locale_end(&locale);
    }
    if (!shape)
        fail_call(world, error.text);
    return shape;
}
