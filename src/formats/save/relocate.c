#include "formats/save/relocate.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "formats/files/system.h"
#include "formats/json/packed.h"
#include "formats/save/world.h"
#include "shove/fields.h"

/* The relative path, from malloc, from one absolute folder to another; or the goal's own, on another drive. */
static char *relative_path(const char *start, const char *goal) {
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == goal[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    size_t size = 3 * strlen(start) + strlen(goal) + 1, used = 0;
    char *path = malloc(size);
    if (!path)
        return NULL;
    for (const char *slash = strchr(start + shared, '/'); shared && slash; slash = strchr(slash + 1, '/'))
        used += (size_t)snprintf(path + used, size - used, "../");
    snprintf(path + used, size - used, "%s", goal + shared);
    return path;
}

static bool prefix_users(json_t *users, const char *prefix);

static bool prefix_shape(json_t *shape, const char *prefix) {
    const char *name = json_string_value(json_object_get(shape, "file"));
    if (name && !system_is_absolute(name) &&
        json_object_set_new(shape, "file", json_sprintf("%s%s", prefix, name)) != 0)
        return false;
    return prefix_users(json_object_get(shape, "parts"), prefix);
}

/* `users` is a list of objects or of parts. */
static bool prefix_users(json_t *users, const char *prefix) {
    for (size_t i = 0; i < json_array_size(users); i++)
        if (!prefix_shape(json_object_get(json_array_get(users, i), "shape"), prefix) ||
            !prefix_shape(json_object_get(json_array_get(users, i), "looks"), prefix))
            return false;
    return true;
}

static bool prefix_files(json_t *level, const char *prefix) {
    json_t *shapes = json_object_get(level, "shapes");
    for (void *at = json_object_iter(shapes); at; at = json_object_iter_next(shapes, at))
        if (!prefix_shape(json_object_iter_value(at), prefix))
            return false;
    return prefix_users(json_object_get(level, "objects"), prefix);
}

static bool embed_script(const json_t *level, const json_t *record, shove_world *world, shove_id id) {
    json_t *script = json_object_get(record, "script");
    if (json_is_string(script))
        script = json_object_get(json_object_get(level, "scripts"), json_string_value(script));
    shove_value source;
    if (!script || json_object_get(script, "source") || shove_get(world, id, "script.source", &source) != SHOVE_OK)
        return true;
    const char *text = source.type == SHOVE_TYPE_TEXT ? source.text : "";
    return json_object_set_new(script, "source", text_json(text, strlen(text))) == 0;
}

static bool embed_files(json_t *level, shove_world *world) {
    json_t *whole = level_describe(world), *blueprints = json_object_get(whole, "blueprints");
    json_t *files = json_object_get(whole, "files");
    bool done = whole && (!blueprints || json_object_set(level, "blueprints", blueprints) == 0) &&
                (!files || json_object_set(level, "files", files) == 0) &&
                embed_script(level, json_object_get(level, "world"), world, SHOVE_THE_WORLD);
    json_decref(whole);
    size_t index = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id && done; id = shove_next(world, id))
        done = embed_script(level, json_array_get(json_object_get(level, "objects"), index++), world, id);
    return done;
}

bool level_relocate(json_t *level, shove_world *world, const char *from, const char *to, format_error *error) {
    char *old_folder = file_folder(from);
    char *new_folder = old_folder ? file_folder(to) : NULL;
    char *prefix = new_folder ? relative_path(new_folder, old_folder) : NULL;
    bool done = prefix != NULL;
    if (!done)
        format_fail(error, "cannot be written: %s", strerror(errno));
    else if (!prefix_files(level, prefix))
        done = format_fail(error, "cannot name the level's meshes: the way to their folder is not UTF-8");
    else if (*prefix && !embed_files(level, world))
        done = format_fail(error, "out of memory");
    free(prefix);
    free(new_folder);
    free(old_folder);
    return done;
}
