/* What each mobility does to an object. Every hook may be null. */
#ifndef SHOVE_WORLD_OBJECTS_MOBILITY_H
#define SHOVE_WORLD_OBJECTS_MOBILITY_H

#include "world/errors.h"

typedef struct mobility_handler {
    bool has_body;
    shove_motion motion;
    bool upright;           /* the body never turns, and `rotation` is kept for the looks */
    bool rides;             /* it has no body, and its pose is kept relative to the object that it is `attached_to` */
    bool own_shape;         /* its collider can do without a shape */
    double usual_mass;      /* kg, unless it is given a mass or a density; 0 if the shape always gives it */
    size_t controller_size; /* of the zeroed state that `object.controller` points to */

    /* Refuses a description that the mobility cannot follow, and moves it to where the mobility puts it. */
    shove_status (*prepare)(shove_world *world, const object *it, shove_object_def *def);
    /* What the object collides as, in place of its scaled shape, which may be null. Gives one reference. */
    shove_shape *(*collider)(shove_world *world, const shove_object_def *def, const shove_shape *scaled);
    void (*adjust)(const shove_object_def *def, shove_body_def *body, shove_surface *surfaces);

    /* `start` follows every change to an object that has this mobility, and `end` comes before one. */
    void (*start)(shove_world *world, object *it, const shove_object_def *def);
    void (*end)(shove_world *world, object *it);
    void (*quit)(shove_world *world, object *it); /* after `end`, if it is to have another mobility or to go */

    /* For a body that a caller puts somewhere, and for one that a caller gives a force or a velocity. */
    shove_status (*check_place)(shove_world *world, const object *it, bool moves);
    void (*placed)(object *it);
    void (*disturbed)(object *it);

    /* Its part in a step, for each object that is active: the kinematic ones first, so that the dynamic ones know how
     * their ground is about to move. `after_physics` may remove the object. */
    bool (*is_active)(const shove_world *world, const object *it); /* null: never */
    shove_status (*before_physics)(shove_world *world, object *it);
    shove_status (*after_physics)(shove_world *world, object *it);
} mobility_handler;

/* The plain mobilities are the world's own. `systems/table.c` lists them with the rest. */
extern const mobility_handler RIGID_HANDLER, SCRIPTED_HANDLER, ANCHORED_HANDLER, SCENERY_HANDLER;
extern const mobility_handler *const MOBILITY_HANDLERS[];

static inline const mobility_handler *handler_of(shove_mobility mobility) { return MOBILITY_HANDLERS[mobility]; }
static inline bool has_body_as(shove_mobility mobility) { return handler_of(mobility)->has_body; }

static inline void object_note_disturbed(object *it) {
    if (handler_of(it->mobility)->disturbed)
        handler_of(it->mobility)->disturbed(it);
}

/* Puts the object on its list of the active, or takes it off, as it now needs. */
void object_review_activity(shove_world *world, object *it);
void object_deactivate(shove_world *world, object *it);
uint32_t *active_list_of(shove_world *world, const object *it);

/* Stops its body if any system `stops` it, and else lets it run. A stopped body keeps its exact state. */
void object_review_stop(shove_world *world, object *it);

/* Makes the object a rider of the one in this slot, or of none. */
void rider_move(shove_world *world, object *it, uint32_t carrier);

#endif
