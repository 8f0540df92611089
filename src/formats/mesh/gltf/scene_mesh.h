/* A glTF scene as one mesh. */
#ifndef SHOVE_FORMATS_MESH_GLTF_SCENE_MESH_H
#define SHOVE_FORMATS_MESH_GLTF_SCENE_MESH_H

#include "formats/files/text.h"
#include "formats/mesh/mesh.h"

/* Every triangle that the scene draws, where it stands. It needs the C locale, and leaves the mesh empty when it fails.
 */
bool gltf_read_mesh(const char *path, file_mesh *mesh, format_error *error);

#endif
