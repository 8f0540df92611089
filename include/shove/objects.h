/* Objects: making them, reading them and acting on them. `shove_get` and `shove_set` reach every attribute.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_OBJECTS_H
#define SHOVE_OBJECTS_H

#include "shove/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What moves an object. */
typedef enum shove_mobility {
    SHOVE_RIGID,     /* forces and contacts */
    SHOVE_ARCADE,    /* forces and contacts, as a box on the world's axes that never tumbles */
    SHOVE_CHARACTER, /* its controller; an upright capsule */
    SHOVE_ON_PATH,   /* keyframes */
    SHOVE_SCRIPTED,  /* its own velocities, whatever is in the way */
    SHOVE_ATTACHED,  /* it rides on another object, and has no body */
    SHOVE_ANCHORED,  /* nothing */
    SHOVE_SCENERY,   /* nothing, and it has no body; "none" in a level */
} shove_mobility;

typedef enum shove_character_mode { SHOVE_MODE_GROUND, SHOVE_MODE_AIR, SHOVE_MODE_FLY } shove_character_mode;

/* The attribute table (fields.h) gives each field's unit, range and meaning. Text is copied. */
typedef struct shove_object_def {
    const char *name, *class_name, *owner;
    shove_vec3 color; /* optional */
    bool shared, watched;
    shove_mobility mobility;
    const shove_shape *shape;
    shove_vec3 position; /* of the origin */
    shove_quat rotation;
    shove_vec3 scale;
    shove_vec3 velocity, angular_velocity; /* of the centre of mass, in world axes */
    double density;
    double mass;               /* optional */
    double inertia[3][3];      /* optional */
    shove_vec3 center_of_mass; /* optional */
    uint32_t locked;           /* SHOVE_LOCK_ bits */
    double friction, restitution;
    shove_combine friction_combine, restitution_combine;
    double linear_damping, angular_damping, gravity_scale;
    shove_vec3 surface_velocity;
    shove_vec3 force, torque;
    bool sensor, frozen;
    double energy;

    double max_speed; /* arcade; optional */
    double air_drag;

    shove_vec3 walk; /* character */
    double jump;
    bool flying, admin;
    double step_height, max_slope, strength;

    const char *path;
    double path_time;
    shove_id attached_to;
    shove_mobility detaches_as;

    const shove_shape *looks;
    const char *script_file, *script_source;
    const char *paid_by;
} shove_object_def;

#define SHOVE_OBJECT(...) \
    ((shove_object_def){.color = {SHOVE_UNSET, 0, 0}, \
                        .rotation = {0, 0, 0, 1}, \
                        .scale = {1, 1, 1}, \
                        .density = 1000, \
                        .mass = SHOVE_UNSET, \
                        .inertia = {{SHOVE_UNSET, 0, 0}, {0, 0, 0}, {0, 0, 0}}, \
                        .center_of_mass = {SHOVE_UNSET, 0, 0}, \
                        .friction = 0.6, \
                        .gravity_scale = 1, \
                        .energy = 1, \
                        .max_speed = SHOVE_UNSET, \
                        .step_height = 0.3, \
                        .max_slope = 0.8, \
                        .strength = 800, \
                        .detaches_as = SHOVE_ATTACHED, \
                        __VA_ARGS__})
size_t shove_object_def_init(shove_object_def *def, size_t size); /* the macro's defaults */

/* Makes an object. SHOVE_NO_ID on failure, as for a field out of its range, a taken name or another world's shape. */
shove_id shove_spawn(shove_world *world, const shove_object_def *def);
/* Fills an initialised descriptor so that it would spawn the object as it now stands. Its texts and shapes last until
 * the object changes. */
shove_status shove_describe(shove_world *world, shove_id id, shove_object_def *def);

/* For an id that names no object, the next eight give zeros or the identity, and set the error. */

shove_pose shove_object_pose(shove_world *world, shove_id id);      /* of its origin */
shove_vec3 shove_position(shove_world *world, shove_id id);         /* m, of its origin */
shove_quat shove_rotation(shove_world *world, shove_id id);         /* a unit quaternion */
shove_vec3 shove_velocity(shove_world *world, shove_id id);         /* m/s, of its centre of mass */
shove_vec3 shove_angular_velocity(shove_world *world, shove_id id); /* rad/s */
double shove_mass(shove_world *world, shove_id id);                 /* kg */
bool shove_is_asleep(shove_world *world, shove_id id);              /* false if anchored, frozen or stopped */
/* For drawing: between the last two steps' poses, by the time that `shove_advance` has left over. */
shove_pose shove_interpolated_pose(shove_world *world, shove_id id);

/* The shape that the object collides as, with scale applied, and its pose: an arcade object's box, a character's
 * capsule. Null when it has no body. The shape lasts until the object changes, and can be used in queries. */
const shove_shape *shove_collider(shove_world *world, shove_id id, shove_pose *pose);

/* Puts the object's origin there at once, whatever is in the way. A body keeps its velocities. It is refused where the
 * object's path gives the pose. */
shove_status shove_set_pose(shove_world *world, shove_id id, shove_pose pose);
/* In m/s, up to SHOVE_MAX_SPEED. Locked axes stay still. It does nothing unless forces move the object or it is
 * scripted. */
shove_status shove_set_velocity(shove_world *world, shove_id id, shove_vec3 velocity);
/* The same in rad/s, up to SHOVE_MAX_SPIN. */
shove_status shove_set_angular_velocity(shove_world *world, shove_id id, shove_vec3 angular_velocity);
/* Wakes a sleeping object, with all that touches it or is jointed to it. Changes do that by themselves. */
shove_status shove_wake(shove_world *world, shove_id id);

/* The next six are in world axes, and act at the centre of mass unless a point in the world is given. A force or torque
 * lasts for the next step; an impulse acts at once. They wake the object, and do nothing to one that forces do not
 * move. SHOVE_INVALID beyond SHOVE_MAX_FORCE, or if too large for the object's mass: see docs/api.md. */

shove_status shove_add_force(shove_world *world, shove_id id, shove_vec3 force);                          /* N */
shove_status shove_add_force_at(shove_world *world, shove_id id, shove_vec3 force, shove_vec3 point);     /* N */
shove_status shove_add_torque(shove_world *world, shove_id id, shove_vec3 torque);                        /* N m */
shove_status shove_add_impulse(shove_world *world, shove_id id, shove_vec3 impulse);                      /* N s */
shove_status shove_add_impulse_at(shove_world *world, shove_id id, shove_vec3 impulse, shove_vec3 point); /* N s */
shove_status shove_add_angular_impulse(shove_world *world, shove_id id, shove_vec3 angular_impulse);      /* N m s */

/* Makes `rider` an attached object on `carrier`, where it now stands. A ring of riders is refused. */
shove_status shove_attach(shove_world *world, shove_id rider, shove_id carrier);
/* Gives the rider back the mobility that it had, and the velocity of its place on the carrier. It does nothing to an
 * object that is not attached. */
shove_status shove_detach(shove_world *world, shove_id rider);
/* The first object attached to a carrier, or SHOVE_NO_ID. A seated character's `detaches_as` is SHOVE_CHARACTER. */
shove_id shove_first_rider(const shove_world *world, shove_id carrier);
/* The next on the same carrier; SHOVE_NO_ID after the last. */
shove_id shove_next_rider(const shove_world *world, shove_id rider);

#ifdef __cplusplus
}
#endif

#endif
