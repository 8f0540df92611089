/* A frame made ready for the GPU: all that is in sight, in as few batches as its meshes allow. Nothing in this folder
 * calls OpenGL. */
#ifndef SHOVE_VIEW_SCENE_SCENE_H
#define SHOVE_VIEW_SCENE_SCENE_H

#include "view/frame.h"
#include "view/meshes/models.h"
#include "view/scene/shadows.h"

/* As the shaders read it. */
typedef struct instance {
    float rows[3][4]; /* from the mesh to positions measured from the eye */
    rgba color, glow;
} instance;

typedef enum layer {
    LAYER_OPAQUE,
    LAYER_SENSORS,
    LAYER_GHOSTS,
    LAYER_SHADOW, /* one for each cascade */
    LAYER_COUNT = LAYER_SHADOW + CASCADES,
} layer;

enum { SHADOW_LAYERS = ((1 << CASCADES) - 1) << LAYER_SHADOW, OPAQUE_LAYERS = 1 << LAYER_OPAQUE | SHADOW_LAYERS };

typedef struct material {
    rgba color, glow;
    uint8_t layers; /* a bit for each that it may be in */
    surface_pattern pattern;
} material;

/* One part of one object. */
typedef struct draw_item {
    instance instance;
    render_mesh *mesh;
    vec3 center;
    float radius;
    uint8_t layers; /* a bit for each that it is in */
    uint8_t pattern;
    uint8_t lods[2]; /* which of its mesh's levels of detail the camera sees, and the sun */
} draw_item;

/* One draw call. */
typedef struct batch {
    mesh_lod *lod;
    surface_pattern pattern;
    uint32_t first, count; /* instances */
} batch;

/* A line, as the shaders read it. */
typedef struct line_instance {
    vec3 from;
    float width; /* pixels */
    vec3 to;
    float glows;
    rgba color;
} line_instance;

/* A zeroed scene is empty. */
typedef struct scene {
    model_cache cache;
    frustum frustum;
    shadow_cascades shadows;
    int width, height;       /* of what is drawn, after the quality's scale */
    float nearest, farthest; /* of what is in sight */
    double lowest;           /* the bottom of what cannot move; infinite if there is none */
    double lowest_top;       /* the lowest of the tops of those things */
    double blend;            /* the frame's, from 0 to 1 */
    dvec3 gravity;
    bool failed; /* memory ran out */
    uint32_t visible_objects;
    ARRAY(draw_item) items;
    ARRAY(instance) instances;
    ARRAY(batch) batches[LAYER_COUNT];
    ARRAY(line_instance) lines[2]; /* those that things hide, and those that show through */
} scene;

/* Adds an instance of a mesh, with its origin measured from the eye. Returns whether the camera sees it. */
bool scene_add(scene *self, render_mesh *mesh, const mat3 *axes, vec3 origin, const material *surface);
/* `unload` is called for each mesh, and may be null. */
void scene_release(scene *self, void (*unload)(render_mesh *it));

/* The half extents, in the world's axes, of a box whose own axes are these. */
static inline vec3 world_extents(const mat3 *axes, vec3 half) {
    return mat3_apply(&(mat3){vec3_abs(axes->x), vec3_abs(axes->y), vec3_abs(axes->z)}, half);
}

static inline rgba rgba_of(view_color color) {
    return rgba_from((dvec3){color.red, color.green, color.blue}, color.alpha);
}

static inline rgba rgba_of_hex(uint32_t color) {
    return (rgba){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
}

#endif
