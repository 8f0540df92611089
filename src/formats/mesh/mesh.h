/* The files that a mesh or a hull may name: OBJ, STL, glTF and GLB. */
#ifndef SHOVE_FORMATS_MESH_MESH_H
#define SHOVE_FORMATS_MESH_MESH_H

#include "formats/mesh/obj.h"

/* The extension, in any letter case, tells the format. It needs the C locale, and leaves the mesh empty when it fails.
 */
bool mesh_read_file(const char *path, obj_mesh *mesh, format_error *error);

#endif
