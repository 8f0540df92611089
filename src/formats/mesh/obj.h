/* Wavefront OBJ files: the vertices and faces of all their groups, as one mesh. */
#ifndef SHOVE_FORMATS_MESH_OBJ_H
#define SHOVE_FORMATS_MESH_OBJ_H

#include "formats/files/text.h"
#include "formats/mesh/mesh.h"

/* Each needs the C locale, and leaves the mesh empty when it fails. A file may have vertices and no faces. */
bool obj_read_file(const char *path, file_mesh *mesh, format_error *error);
bool obj_read_text(const char *text, file_mesh *mesh, format_error *error);

#endif
