/* A frame made ready for the card: all that is in sight, sorted into as few draws as its forms allow. Nothing here
 * calls OpenGL. */
#ifndef SHOVE_VIEW_SCENE_H
#define SHOVE_VIEW_SCENE_H

#include "view/lens.h"
#include "view/models.h"

/* As the shaders read it. */
typedef struct instance {
    float rows[3][4]; /* from the form to places about the eye */
    rgba color, glow;
} instance;

typedef enum layer {
    LAYER_SOLID,
    LAYER_SENSORS,
    LAYER_GHOSTS,
    LAYER_SHADOW, /* one for each cascade */
    LAYER_COUNT = LAYER_SHADOW + CASCADES,
} layer;

/* One piece of one object. */
typedef struct item {
    instance instance;
    form *form;
    vec3 center;
    float radius;
    uint8_t layers; /* a bit for each that it is in */
    uint8_t marks;
    uint8_t details[2]; /* which of its form's meshes the camera sees, and the sun */
} item;

/* One draw call. */
typedef struct batch {
    form_mesh *mesh;
    pattern marks;
    uint32_t first, count; /* instances */
} batch;

/* A line, as the shaders read it. */
typedef struct stroke {
    vec3 from;
    float width; /* pixels */
    vec3 to;
    float glows;
    rgba color;
} stroke;

/* A zeroed scene is empty. */
typedef struct scene {
    model_store store;
    lens lens;
    int width, height;       /* of what is drawn, after the quality's scale */
    float nearest, farthest; /* of what is in sight */
    double lowest;           /* the bottom of what cannot move; infinite if there is none */
    double lowest_top;       /* the lowest of the tops of those things */
    double blend;            /* the frame's, from 0 to 1 */
    dvec3 gravity;
    bool failed; /* memory ran out */
    uint32_t objects_seen;
    ARRAY(item) items;
    ARRAY(instance) instances;
    ARRAY(batch) batches[LAYER_COUNT];
    ARRAY(stroke) strokes[2]; /* those that things hide, and those that show through */
} scene;

/* False when out of memory. */
bool scene_prepare(scene *self, shove_world *world, const view_frame *frame);
void scene_release(scene *self, void (*dropping)(form *it));

/* The stages of `scene_prepare`. Each notes a failure in `failed`. */
void gather_objects(scene *self, shove_world *world, const view_frame *frame);
void gather_ropes(scene *self, shove_world *world);
void gather_strokes(scene *self, shove_world *world, const view_frame *frame);

/* Adds a form that `map` takes to its place about the eye. `look` gives the colours, the marks and the layers that it
 * may be in. Returns whether the camera sees it. */
bool scene_add(scene *self, form *shape, const mat3 *axes, vec3 origin, const item *look);

enum { SHADOW_LAYERS = ((1 << CASCADES) - 1) << LAYER_SHADOW, OPAQUE_LAYERS = 1 << LAYER_SOLID | SHADOW_LAYERS };

static inline rgba rgba_of(view_color color) {
    return rgba_from((dvec3){color.red, color.green, color.blue}, color.alpha);
}

static inline rgba rgba_of_hex(uint32_t color) {
    return (rgba){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
}

#endif
