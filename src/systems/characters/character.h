/* A character is a frictionless capsule that cannot turn. Its legs are a constraint whose motors push on its ground
 * with finite force, so it shares the solver with everything else. */
#ifndef SHOVE_SYSTEMS_CHARACTERS_CHARACTER_H
#define SHOVE_SYSTEMS_CHARACTERS_CHARACTER_H

#include "world/errors.h"

/* What the legs do for one step, in world axes. */
typedef struct leg_drive {
    uint32_t ground;     /* the object that feels the push; 0 for the world */
    dvec3 foot;          /* from the character's origin */
    dvec3 along, normal; /* the motors' X and Y */
    dvec3 velocity;      /* that the motors aim for, relative to `ground` */
    dvec3 force;         /* the most along X, Y and Z */
} leg_drive;

/* What its own attachments' pushes have come to within one step. */
typedef struct step_thrust {
    uint64_t step;
    double fastest; /* its greatest speed before any of them */
    dvec3 excess;   /* the velocity that the cap has cut off */
} step_thrust;

typedef struct character {
    dvec3 walk;
    double jump, step_height, strength, gravity_scale;
    double least_up; /* the cosine of the steepest slope */
    double radius;
    dvec3 heel;         /* the centre of its lower cap, from its origin */
    shove_shape *probe; /* a ball a little thinner than it; made when first needed */
    bool flying, forced;

    shove_character_mode mode;
    bool orders_changed;   /* its orders have changed */
    bool pushed;           /* by the caller, since the last step */
    bool thrown;           /* by anything, since it left the ground */
    bool climbing, diving; /* it is on its way up a step, or down to the ground */
    bool standing;         /* at `spot`, in its ground's frame */
    dvec3 spot;
    shove_id ground;
    double floor;          /* the height of what it last stood on */
    dvec3 normal, carried; /* its ground's, and that ground's velocity */
    dvec3 pace;            /* its speed over that ground, along its level heading */

    double slide; /* the speed left from pushes, which its legs do not fight */
    step_thrust thrust;
    double start_speed; /* as the back end's step begins; it lasts only for that step */

    bool has_legs;
    shove_constraint legs;
    leg_drive drive;
} character;

/* A character, on foot or seated. */
static inline bool is_person(const object *it) {
    return it->mobility == SHOVE_CHARACTER ||
           (it->mobility == SHOVE_ATTACHED && SETTING(it, shove_mobility, detaches_as) == SHOVE_CHARACTER);
}

/* Reads the attributes that only the controller uses. */
void character_read_orders(object *it);
void character_note_pushed(object *it);
/* A push has changed its velocity by this much. */
void character_note_shoved(object *it, dvec3 change);
void character_note_placed(object *it);

/* Makes the legs' constraint do this, and leaves it alone if it all but does, so that the character can sleep. */
shove_status character_set_legs(shove_world *world, object *it, const leg_drive *wanted);
void character_lift_legs(shove_world *world, object *it);

#endif
