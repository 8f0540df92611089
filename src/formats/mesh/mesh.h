/* The triangles that a mesh file holds, in any of its formats. */
#ifndef SHOVE_FORMATS_MESH_MESH_H
#define SHOVE_FORMATS_MESH_MESH_H

#include "formats/files/heap.h"

enum { OBJ_FILE_LIMIT_MIB = 1024, OBJ_MAX_ITEMS = 1 << 24 /* vertices, and triangles */ };

typedef struct obj_mesh {
    ARRAY(shove_vec3) vertices;
    index_array triangles; /* three indices each */
} obj_mesh;

static inline void obj_release(obj_mesh *mesh) {
    ARRAY_RELEASE(&C_HEAP, mesh->vertices);
    ARRAY_RELEASE(&C_HEAP, mesh->triangles);
}

#endif
