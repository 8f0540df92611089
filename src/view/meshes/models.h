/* A cache with a model for each shape: the meshes that draw it, and where they go. Every box is the one unit box
 * stretched, and so are wedges, spheres, cones and straight cylinders. Nothing here calls OpenGL. */
#ifndef SHOVE_VIEW_MESHES_MODELS_H
#define SHOVE_VIEW_MESHES_MODELS_H

#include "base/keymap.h"
#include "base/math/affine.h"
#include "shove/shapes.h"
#include "view/meshes/mesh.h"

typedef struct model_part {
    render_mesh *mesh;
    affine_map map; /* from the mesh to the whole shape */
    rgba color;     /* alpha 0: the object's */
    bool sensor;
} model_part;

typedef struct model {
    ARRAY(model_part) parts;
    uint64_t last_used;
} model;

typedef struct model_cache {
    keymap models, meshes; /* by shapes' serial numbers; the unit meshes are under their types */
    uint64_t frame;        /* whoever uses a model or a mesh copies this to its `last_used` */
} model_cache;

/* Both are null when out of memory. A null shape gives the capsule of a character that has none. */
model *model_cache_get(model_cache *self, shove_world *world, const shove_shape *shape);
render_mesh *model_cache_unit_mesh(model_cache *self, shove_shape_type type);

/* Frees what has not been used since that frame. `unload` may be null. */
void model_cache_evict(model_cache *self, uint64_t since, void (*unload)(render_mesh *it));
void model_cache_release(model_cache *self, void (*unload)(render_mesh *it));

#endif
