/* Worlds for other programs: glTF 2.0 and GLB with their physics, and the bare triangles as OBJ or STL. This is part of
 * libshove_formats. To read a glTF scene, use `shove_load_level` (formats.h).
 *
 * world.h has the rules for units and threads. Errors go to `on_message`, and not to `shove_error`. */
#ifndef SHOVE_GLTF_H
#define SHOVE_GLTF_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shove_export_def {
    int sides; /* of a circle, from 4 to 1024 */
    /* These three are for OBJ and STL. */
    shove_id object; /* only this one, about its own origin; SHOVE_NO_ID: all of them, where they stand */
    double scale;    /* the file's units to a metre: 1000 for a printer that wants millimetres */
    bool colliders;  /* each object's `shape`, even where it has `looks` */
    /* Hears why the file could not be written, and warnings that name what its format has no place for. The text may
     * quote names, so escape it for where it goes. May be null. */
    void (*on_message)(void *context, shove_severity severity, const char *text);
    void *context;
} shove_export_def;

#define SHOVE_EXPORT(...) ((shove_export_def){.sides = 32, .scale = 1, __VA_ARGS__})
size_t shove_export_def_init(shove_export_def *def, size_t size); /* the macro's defaults */

/* The path's extension chooses the format: ".gltf", ".glb", ".obj" or ".stl", in any letter case. The file needs no
 * other, and is replaced whole or not at all. False on failure. Call it between steps; the world does not change. A
 * null descriptor means the defaults. */
bool shove_export(shove_world *world, const char *path, const shove_export_def *def);

#ifdef __cplusplus
}
#endif

#endif
