/* What each mobility does to an object. Every hook may be null. */
#ifndef SHOVE_WORLD_OBJECTS_MOBILITY_H
#define SHOVE_WORLD_OBJECTS_MOBILITY_H

#include "world/errors.h"

typedef struct mobility_handler {
    bool has_body;
    shove_motion motion;
    bool upright;       /* the body never turns, and `rotation` is kept for the looks */
    size_t driver_size; /* of the zeroed state that `object.driver` points to */

    /* Refuses a description that the mobility cannot follow, and moves it to where the mobility puts it. */
    shove_status (*prepare)(shove_world *world, const object *it, shove_object_def *def);
    /* What the object collides as, in place of its scaled shape, which may be null. Gives one reference. */
    shove_shape *(*collider)(shove_world *world, const shove_object_def *def, const shove_shape *scaled);
    void (*adjust)(const shove_object_def *def, shove_body_def *body, shove_surface *surfaces);

    /* `start` follows every change to an object that has this mobility, and `end` comes before one. */
    void (*start)(shove_world *world, object *it, const shove_object_def *def);
    void (*end)(shove_world *world, object *it);
} mobility_handler;

extern const mobility_handler *const MOBILITY_HANDLERS[];

static inline const mobility_handler *handler_of(shove_mobility mobility) { return MOBILITY_HANDLERS[mobility]; }
static inline bool has_body_as(shove_mobility mobility) { return handler_of(mobility)->has_body; }

extern const mobility_handler ARCADE_HANDLER, CHARACTER_HANDLER, PATH_HANDLER, ATTACHED_HANDLER;

/* Puts the object on the list that each step goes through for its mobility, or takes it off, as it now needs. */
void duty_update(shove_world *world, object *it);
void duty_leave(shove_world *world, object *it);

/* Makes the object a rider of the one in this slot, or of none. */
void rider_move(shove_world *world, object *it, uint32_t carrier);

#endif
