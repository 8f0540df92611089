#include "formats/level/read/mesh_file.h"

#include "formats/files/file.h"
#include "formats/mesh/gltf/scene_mesh.h"
#include "formats/mesh/obj.h"
#include "formats/mesh/stl.h"

bool mesh_read_file(const char *path, file_mesh *mesh, format_error *error) {
    *mesh = (file_mesh){0};
    if (file_has_extension(path, ".obj"))
        return obj_read_file(path, mesh, error);
    if (file_has_extension(path, ".stl"))
        return stl_read_file(path, mesh, error);
    if (file_has_extension(path, ".gltf") || file_has_extension(path, ".glb"))
        return gltf_read_mesh(path, mesh, error);
    return format_fail(error, "is not a mesh file: its name must end with \".obj\", \".stl\", \".gltf\" or \".glb\"");
}
