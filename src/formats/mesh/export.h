/* A world's triangles as OBJ or binary STL. Both need the C locale, and report their own errors. */
#ifndef SHOVE_FORMATS_MESH_EXPORT_H
#define SHOVE_FORMATS_MESH_EXPORT_H

#include "formats/diagnostics/message.h"
#include "shove/gltf.h"

enum { MOST_EXPORTED_TRIANGLES = 1 << 26 };

bool obj_write_world(FILE *out, shove_world *world, const shove_export_def *def, diagnostics *log);
bool stl_write_world(FILE *out, shove_world *world, const shove_export_def *def, diagnostics *log);

#endif
