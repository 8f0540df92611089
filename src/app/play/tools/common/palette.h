/* The shapes that the build menu offers. */
#ifndef SHOVE_APP_PLAY_TOOLS_COMMON_PALETTE_H
#define SHOVE_APP_PLAY_TOOLS_COMMON_PALETTE_H

#include "shove/shapes.h"

typedef struct palette_item {
    const char *name;
    shove_shape_type type;
    shove_vec3 size; /* of its bounds */
    double density, restitution;
    shove_vec3 color;
} palette_item;

/* It ends with a null name. */
extern const palette_item PALETTE[];

#endif
