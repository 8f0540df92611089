/* What a shape's parts are made of. */
#ifndef SHOVE_WORLD_SHAPES_MATERIALS_H
#define SHOVE_WORLD_SHAPES_MATERIALS_H

#include "base/math/dvec.h"

/* What a part has in place of its object's attributes. */
typedef struct part_material {
    double density, friction, restitution; /* optional */
    shove_combine friction_combine, restitution_combine;
    uint32_t class_index; /* 0: the object's */
    bool sensor;
    dvec3 color; /* optional */
} part_material;

#endif
