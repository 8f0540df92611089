/* What is kept about each shape: the forms that draw it, and where they go. Every box is the one unit box stretched,
 * and so are wedges, spheres, cones and straight cylinders. Nothing here calls OpenGL. */
#ifndef SHOVE_VIEW_MODELS_H
#define SHOVE_VIEW_MODELS_H

#include "base/keymap.h"
#include "base/math/affine.h"
#include "view/forms.h"

typedef struct piece {
    form *form;
    affine_map map; /* from the form to the whole shape */
    rgba color;     /* alpha 0: the object's */
    bool sensor;
} piece;

typedef struct model {
    ARRAY(piece) pieces;
    uint64_t seen;
} model;

typedef struct model_store {
    keymap models, forms; /* by shapes' serial numbers; the unit forms are under their types */
    uint64_t frame;       /* whoever uses a model or a form copies this to its `seen` */
} model_store;

/* Both are null when out of memory. A null shape gives the capsule of a character that has none. */
model *model_of(model_store *self, shove_world *world, const shove_shape *shape);
form *unit_form(model_store *self, shove_shape_type type);

/* Frees what has not been seen since that frame. `dropping` may be null. */
void models_sweep(model_store *self, uint64_t since, void (*dropping)(form *it));
void models_release(model_store *self, void (*dropping)(form *it));

#endif
