/* STL files, as text or binary. */
#ifndef SHOVE_FORMATS_MESH_STL_H
#define SHOVE_FORMATS_MESH_STL_H

#include "formats/files/text.h"
#include "formats/mesh/mesh.h"

enum { STL_TITLE_SIZE = 80, STL_HEADER_SIZE = 84, STL_FACET_SIZE = 50 };

/* Each triangle has vertices of its own, as in the file. Normals and colours are passed over. It needs the C locale,
 * and leaves the mesh empty when it fails. */
bool stl_read_file(const char *path, file_mesh *mesh, format_error *error);

#endif
