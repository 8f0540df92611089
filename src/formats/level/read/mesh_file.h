/* The files that a mesh or a hull may name: OBJ, STL, glTF and GLB. */
#ifndef SHOVE_FORMATS_LEVEL_READ_MESH_FILE_H
#define SHOVE_FORMATS_LEVEL_READ_MESH_FILE_H

#include "formats/files/text.h"
#include "formats/mesh/mesh.h"

/* The extension, in any letter case, tells the format. It needs the C locale, and leaves the mesh empty when it fails.
 */
bool mesh_read_file(const char *path, file_mesh *mesh, format_error *error);

#endif
