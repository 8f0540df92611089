#include "formats/mesh/gltf/scene_mesh.h"

#include <string.h>

#include "formats/mesh/gltf/document.h"

typedef struct first_error {
    format_error *error;
    size_t path_length;
} first_error;

static void keep_error(void *context, shove_severity severity, const char *text) {
    const first_error *kept = context;
    if (severity == SHOVE_ERROR)
        format_fail(kept->error, "%s", text + strnlen(text, kept->path_length + strlen(": ")));
}

bool gltf_read_mesh(const char *path, file_mesh *mesh, format_error *error) {
    *mesh = (file_mesh){0};
    diagnostics log = {path, keep_error, &(first_error){error, strlen(path)}};
    gltf_document doc;
    bool done = gltf_open(&doc, &log);
    for (uint32_t i = 0; done && i < doc.nodes.count; i++)
        done = !doc.nodes.items[i].in_scene || gltf_append_node(&doc, i, &doc.nodes.items[i].world.map, mesh);
    done = done && (mesh->triangles.count || format_fail(error, "has no triangles in its scene"));
    gltf_close(&doc);
    if (!done)
        file_mesh_release(mesh);
    return done;
}
