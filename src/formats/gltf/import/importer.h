/* From a glTF scene to a level. For the files of the importer alone. */
#ifndef SHOVE_FORMATS_GLTF_IMPORT_IMPORTER_H
#define SHOVE_FORMATS_GLTF_IMPORT_IMPORTER_H

#include "formats/gltf/builder.h"
#include "formats/mesh/gltf/document.h"

typedef enum node_kind {
    NODE_PLAIN,    /* the node is no object of its own */
    NODE_BODY,     /* it has "motion" */
    NODE_EXPORTED, /* it has none, but Shove wrote it as an object, with its parts below it */
    NODE_STATIC,   /* a collider or a trigger in the static world */
    NODE_SCENERY,  /* only a mesh */
} node_kind;

/* What becomes of a node. Each object is made from one node, its root, and from those that belong to it. */
typedef struct node_role {
    node_kind kind;
    uint32_t object_root; /* a node, maybe this one; or GLTF_NONE */
    placement within;     /* in the object's frame, before the object's scale */
    /* The rest is for roots. */
    placement frame; /* plain */
    json_t *parts, *looks;
    json_t *object; /* in the level's list; null if it came to nothing */
    uint32_t object_index;
    shove_id proxy; /* its body in `mass_world` */
} node_role;

typedef struct gltf_import {
    gltf_document doc;
    gltf_record root, physics, shapes; /* the last two are the root's extensions */
    json_t *level;
    ARRAY(node_role) roles; /* by node */
    json_t *known;          /* shapes and copies that have been made, by a description of their source */
    json_t *surfaces;       /* by physics material: its attributes */
    json_t *classes;        /* by collision filter */
    json_t *joint_names;
    shove_world *mass_world; /* made when a drive needs to know the masses of bodies */
    bool has_mass_world;
} gltf_import;

static inline json_t *import_list(gltf_import *scene, const char *name) {
    return gltf_list_in(&scene->doc.job, scene->level, name);
}

/* shapes.c. A new part for a collider's or a trigger's "geometry"; null if it comes to nothing. */
json_t *import_geometry(gltf_import *scene, uint32_t node, const gltf_record *geometry);
/* A new part, which takes the shape's reference. The placement may shear, but it may not mirror or flatten. */
json_t *import_part(gltf_job *job, json_t *shape, const placement *where);
void import_placement(gltf_job *job, json_t *record, const placement *plain);

/* meshes.c. The same for geometry that names a "node" or a "mesh". */
json_t *import_mesh_geometry(gltf_import *scene, uint32_t node, const gltf_record *geometry);
/* Adds a part to the list for each colour of the node's mesh. */
void import_looks(gltf_import *scene, uint32_t node, json_t *parts);
/* Whether Shove wrote the node's mesh, to show a shape. */
bool import_is_generated_mesh(gltf_import *scene, uint32_t node);
/* A new colour for the node's mesh, if all of it has the same one; else null. */
json_t *import_color(gltf_import *scene, uint32_t node);

/* surfaces.c. The first two fill the importer's tables, and the level's interactions. */
bool import_materials(gltf_import *scene);
bool import_filters(gltf_import *scene);
void import_surface(gltf_import *scene, const gltf_record *collider, json_t *part);

/* objects.c. Makes the root's object from the parts that it has been given, and adds it to the level. */
void import_object(gltf_import *scene, uint32_t node, json_t *name);

/* motion.c */
void import_motion(gltf_import *scene, const gltf_record *motion, const node_role *role, bool has_colliders);
/* An object's inverse effective mass along `axis` at `point`; or, with a null point, its inverse moment of inertia
 * about `axis`. Both are given in the world's frame. */
double import_inverse_mass(gltf_import *scene, uint32_t object_root, dvec3 axis, const dvec3 *point);

/* joints.c */
void import_joint(gltf_import *scene, uint32_t node, const gltf_record *record);

#endif
