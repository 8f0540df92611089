/* Where nodes stand. A chain of them can shear, mirror or flatten, which a level's parts cannot. */
#ifndef SHOVE_FORMATS_MESH_GLTF_PLACEMENT_H
#define SHOVE_FORMATS_MESH_GLTF_PLACEMENT_H

#include "base/math/affine.h"

typedef struct placement {
    affine_map map;
    bool plain; /* the map is `scale`, then `rotation`: they are kept as given, so that numbers survive a round trip */
    dquat rotation; /* if it is not plain, the nearest one, with X reversed to undo a mirror */
    dvec3 scale;
} placement;

#define PLACEMENT_IDENTITY ((placement){{LINEAR_IDENTITY, {0, 0, 0}}, true, {0, 0, 0, 1}, {1, 1, 1}})

placement placement_from_parts(dvec3 position, dquat rotation, dvec3 scale);
/* `fallback` is the rotation of a map that flattens. */
placement placement_from_map(affine_map map, dquat fallback);
placement placement_mul(const placement *outer, const placement *inner);
/* As if the node's own scale had no signs, and no other node mirrored it. */
placement placement_unsigned(const placement *where, dvec3 own_scale);

bool placement_flattens(const placement *where);
bool placement_is_identity(const placement *where);

static inline bool is_identity_rotation(dquat q) { return q.x == 0 && q.y == 0 && q.z == 0; }
static inline bool is_unit_scale(dvec3 s) { return s.x == 1 && s.y == 1 && s.z == 1; }
static inline bool is_uniform_scale(dvec3 s) { return s.x == s.y && s.y == s.z; }

affine_map affine_inverse(const affine_map *map);
/* The rotation whose X is along `x`, and whose Y is as near to `y` as that allows. */
dquat rotation_towards(dvec3 x, dvec3 y);

/* A symmetric matrix as R diag(values) R^T. */
typedef struct principal_axes {
    dquat rotation;
    dvec3 values;
} principal_axes;

principal_axes principal_axes_of(const linear_map *symmetric);
linear_map principal_axes_matrix(principal_axes axes);

#endif
