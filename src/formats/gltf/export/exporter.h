/* From a world to a glTF scene. For the files of the exporter alone. */
#ifndef SHOVE_FORMATS_GLTF_EXPORT_EXPORTER_H
#define SHOVE_FORMATS_GLTF_EXPORT_EXPORTER_H

#include "base/keymap.h"
#include "formats/gltf/builder.h"
#include "formats/mesh/gltf/placement.h"
#include "shove/shove.h"

/* The first nodes are the world's objects, in order. */
typedef struct gltf_export {
    gltf_job job;
    shove_world *world;
    int sides;
    json_t *level; /* the world as a level would give it; what glTF cannot say is taken from here */
    json_t *root;
    json_t *known;   /* what has been written, by a description of its source */
    json_t *filters; /* from a class to its collision filter */
    json_t *losses;  /* its keys name what only `extras` holds */
    keymap object_nodes;
    FILE *binary; /* the buffer, in memory */
    double last_friction;
} gltf_export;

static inline json_t *export_list(gltf_export *out, const char *name) {
    return gltf_list_in(&out->job, out->root, name);
}

/* export.c. A list in one of the root's extensions, and the node's own physics. */
json_t *export_extension_list(gltf_export *out, const char *extension, const char *name);
json_t *export_physics(gltf_export *out, json_t *node);
/* A new node below `parent`, or at the top of the scene if that is null. Returns its index. */
uint32_t export_node(gltf_export *out, json_t *parent, shove_pose pose, dvec3 scale);
json_t *export_node_at(gltf_export *out, uint32_t index);
/* The index of an entry of the list that equals `entry`, which is added if need be. It takes the reference. */
json_t *export_shared(gltf_export *out, json_t *list, json_t *entry);
void export_loss(gltf_export *out, const char *what);
/* A level's member becomes a name, unless it is not text that glTF can hold. It is then taken out of `rest`. */
void export_name(gltf_export *out, json_t *node, json_t *rest);

/* objects.c */
void export_object(gltf_export *out, shove_id id, json_t *node, const json_t *attributes);

/* shapes.c. `surface` has what the shape takes from its object; its pose and its shape are not read. */
typedef enum shape_use { SHAPE_COLLIDES = 1, SHAPE_IS_DRAWN = 2 } shape_use;
void export_shape(gltf_export *out, json_t *node, const shove_shape *shape, shove_part_def surface, unsigned uses);

/* meshes.c. The index of a mesh that shows a shape that is no compound. The colour is optional. */
json_t *export_mesh(gltf_export *out, const shove_shape *shape, dvec3 color);

/* surfaces.c. The first leaves in the level's "interactions" only what filters cannot say. */
void export_filters(gltf_export *out);
/* Puts those of the friction, the restitution and their modes that are given, as a level has them. */
void export_own_material(gltf_job *job, json_t *record, const shove_part_def *surface);
json_t *export_material(gltf_export *out, const shove_part_def *surface);

/* joints.c */
void export_joint(gltf_export *out, shove_id id, const json_t *fields);

/* A body may fall or fly past the range that a level can give. It is written at the edge, so that the scene opens. */
dvec3 export_within(dvec3 v, double most);

#endif
