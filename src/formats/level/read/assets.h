/* What a loaded world keeps of its level: the folder, the blueprints, and the files that its scripts use. */
#ifndef SHOVE_FORMATS_LEVEL_READ_ASSETS_H
#define SHOVE_FORMATS_LEVEL_READ_ASSETS_H

#include "formats/files/heap.h"
#include "formats/json/json.h"
#include "shove/formats.h"
#include "world/extensions.h"

typedef struct built_blueprint {
    const json_t *json;
    shove_blueprint *blueprint;
} built_blueprint;

/* A shape that was made from a file. It is not held, so it may be gone. */
typedef struct file_shape {
    const json_t *json;
    shove_shape_type type;
    const shove_shape *shape;
    uint64_t serial;
} file_shape;

/* Each piece of JSON needs no other file, and is what a save carries. */
typedef struct level_assets {
    char *folder;       /* absolute, ending with a slash; null if it cannot be found */
    json_t *blueprints; /* by name */
    json_t *files; /* by name: a blueprint, a script, a mesh's "vertices" and "triangles", or another of these names */
    json_t *unpacked; /* by name: the bytes of a script that a save has in base 64 */
    json_t *refusals; /* by name: why a file that is there could not be used */
    json_t *paths;    /* as keys: every file that was read */
    ARRAY(built_blueprint) built;
    ARRAY(file_shape) shapes;
    system_row row;
} level_assets;

/* Null when out of memory. */
level_assets *assets_create(const char *file);
void assets_destroy(level_assets *assets);
/* They become the world's. */
void assets_install(level_assets *assets, shove_world *world);
/* Null for a world that was not loaded. */
level_assets *assets_of(shove_world *world);

/* As `file_resolve`, and notes the path. With no assets, no file may be read. */
char *assets_resolve(level_assets *assets, const char *from, const char *name, bool confined, format_error *error);

#endif
