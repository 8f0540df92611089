/* Forms: the triangles that stand for one shape that is not a compound. Nothing here calls OpenGL. */
#ifndef SHOVE_VIEW_FORMS_H
#define SHOVE_VIEW_FORMS_H

#include "base/math/dvec.h"
#include "base/memory.h"
#include "shove/shapes.h"

/* The view's memory is the C library's, and so outside every snapshot. */
#define HEAP (&(const shove_allocator){0})

/* How a surface is marked. shaders/surface.glsl has the same numbers. */
typedef enum pattern {
    PATTERN_PLAIN,
    PATTERN_BEVEL,  /* a box's edges */
    PATTERN_BALL,   /* eighths */
    PATTERN_WHEEL,  /* quarters */
    PATTERN_FIGURE, /* a character's visor */
    PATTERN_GROUND, /* the world's grid */
    PATTERN_COUNT,
} pattern;

typedef struct rgba {
    uint8_t red, green, blue, alpha;
} rgba;

typedef struct vertex {
    vec3 position, normal;
    rgba color; /* alpha 0: the object's */
} vertex;

typedef struct form_mesh {
    ARRAY(vertex) vertices; /* these two are emptied once the card has them */
    index_array indices;
    uint32_t triangle_count;
    bool two_sided;
    unsigned array, buffers[2];      /* OpenGL's names, or 0 */
    uint32_t tallies[PATTERN_COUNT]; /* scratch for sorting instances; 0 between uses */
} form_mesh;

enum { FORM_DETAILS = 3 };

typedef struct form {
    form_mesh details[FORM_DETAILS]; /* the finest first */
    int detail_count;
    aabb bounds;
    pattern marks;
    uint64_t seen; /* the last frame that used it */
} form;

static inline uint8_t channel_from(double share) { return (uint8_t)(fmin(fmax(share, 0), 1) * 255 + 0.5); }
static inline rgba rgba_from(dvec3 color, double alpha) {
    return (rgba){channel_from(color.x), channel_from(color.y), channel_from(color.z), channel_from(alpha)};
}

/* Each fills a zeroed form, and is false when out of memory. */
bool form_of_primitive(form *self, const shove_shape_def *def);
bool form_of_surface(form *self, shove_world *world, const shove_shape *shape);
/* Frees what is not on the card. */
void form_release(form *self);

#endif
