/* The triangles that stand for one shape that is not a compound. Nothing here calls OpenGL. */
#ifndef SHOVE_VIEW_MESHES_MESH_H
#define SHOVE_VIEW_MESHES_MESH_H

#include "base/math/dvec.h"
#include "view/heap.h"

/* The procedural texture of a surface. shaders/surface.glsl has the same numbers. */
typedef enum surface_pattern {
    PATTERN_PLAIN,
    PATTERN_BEVEL,     /* a box's edges */
    PATTERN_BALL,      /* eighths */
    PATTERN_WHEEL,     /* quarters */
    PATTERN_CHARACTER, /* a character's visor */
    PATTERN_GROUND,    /* the world's grid */
    PATTERN_COUNT,
} surface_pattern;

typedef struct rgba {
    uint8_t red, green, blue, alpha;
} rgba;

typedef struct vertex {
    vec3 position, normal;
    rgba color; /* alpha 0: the object's */
} vertex;

/* One level of detail. */
typedef struct mesh_lod {
    ARRAY(vertex) vertices; /* these two are emptied once the GPU has them */
    index_array indices;
    uint32_t triangle_count;
    bool two_sided;
    unsigned array, buffers[2];            /* OpenGL's names, or 0 */
    uint32_t batch_numbers[PATTERN_COUNT]; /* scratch for sorting instances, counted from 1; 0 between uses */
} mesh_lod;

enum { MOST_LODS = 3 };

typedef struct render_mesh {
    mesh_lod lods[MOST_LODS]; /* the finest first */
    int lod_count;
    aabb bounds;
    surface_pattern pattern;
    uint64_t last_used; /* the number of a frame */
} render_mesh;

static inline uint8_t channel_from(double share) { return (uint8_t)(fmin(fmax(share, 0), 1) * 255 + 0.5); }
static inline rgba rgba_from(dvec3 color, double alpha) {
    return (rgba){channel_from(color.x), channel_from(color.y), channel_from(color.z), channel_from(alpha)};
}

/* Sets `bounds` from the finest level of detail. */
void render_mesh_fit_bounds(render_mesh *self);
/* Frees what is not on the GPU. */
void render_mesh_release(render_mesh *self);

#endif
