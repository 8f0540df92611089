/* The triangles that a mesh file holds, in any of its formats. */
#ifndef SHOVE_FORMATS_MESH_MESH_H
#define SHOVE_FORMATS_MESH_MESH_H

#include "formats/files/heap.h"

enum { MESH_FILE_LIMIT_MIB = 1024, MESH_FILE_MAX_ITEMS = 1 << 24 /* vertices, and triangles */ };

typedef struct file_mesh {
    ARRAY(shove_vec3) vertices;
    index_array triangles; /* three indices each */
} file_mesh;

static inline void file_mesh_release(file_mesh *mesh) {
    ARRAY_RELEASE(&C_HEAP, mesh->vertices);
    ARRAY_RELEASE(&C_HEAP, mesh->triangles);
}

#endif
