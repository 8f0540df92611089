#include "formats/level/read/assets.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "shove/shove.h"

level_assets *assets_create(const char *file) {
    level_assets *assets = malloc(sizeof *assets);
    if (!assets)
        return NULL;
    char *folder = file_folder(file);
    bool out_of_memory = !folder && errno == ENOMEM;
    *assets = (level_assets){folder, json_object(), json_object(), json_object(), json_object(), json_object()};
    if (!out_of_memory && assets->blueprints && assets->files && assets->unpacked && assets->refusals &&
        json_object_set_new_nocheck(assets->paths, file, json_true()) == 0)
        return assets;
    assets_destroy(assets);
    return NULL;
}

void assets_destroy(level_assets *assets) {
    if (!assets)
        return;
    for (uint32_t i = 0; i < assets->built.count; i++)
        shove_blueprint_destroy(assets->built.items[i].blueprint);
    ARRAY_RELEASE(&C_HEAP, assets->built);
    ARRAY_RELEASE(&C_HEAP, assets->shapes);
    json_decref(assets->blueprints);
    json_decref(assets->files);
    json_decref(assets->unpacked);
    json_decref(assets->refusals);
    json_decref(assets->paths);
    free(assets->folder);
    free(assets);
}

static void release(shove_world *world) { assets_destroy(assets_of(world)); }

static const system_def ASSETS = {.on.release = release};

void assets_install(level_assets *assets, shove_world *world) {
    extension_attach(world, &assets->row, &ASSETS, assets);
}

level_assets *assets_of(shove_world *world) { return extension_state(world, &ASSETS); }

char *assets_resolve(level_assets *assets, const char *from, const char *name, bool confined, format_error *error) {
    if (!assets || (confined && !assets->folder)) {
        format_fail(error, "cannot be read: no file may be named here");
        return NULL;
    }
    char *file = confined ? file_resolve_within(assets->folder, from, name, error) : file_resolve(from, name, error);
    if (file)
        json_object_set_new_nocheck(assets->paths, file, json_true());
    return file;
}

static const char *key_at(json_t *table, size_t index) {
    void *at = json_object_iter(table);
    for (; at && index; index--)
        at = json_object_iter_next(table, at);
    return at ? json_object_iter_key(at) : NULL;
}

const char *shove_level_blueprint_name(shove_world *world, size_t index) {
    return assets_of(world) ? key_at(assets_of(world)->blueprints, index) : NULL;
}

const char *shove_level_file(shove_world *world, size_t index) {
    return assets_of(world) ? key_at(assets_of(world)->paths, index) : NULL;
}
