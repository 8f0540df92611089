/* Owners: their rights, budgets and costs.
 *
 * An owner is a name. Null or "" is the level, which may do anything and pays for nothing. Each `_as` call is its plain
 * namesake, done for an owner: scripts and commands are held to the same rules. What the owner may not
 * do is refused with SHOVE_FORBIDDEN and changes and costs nothing. Motion is paid for from the owner's push tank, and
 * what the tank or a speed cap cannot cover is cut off, which is not an error. docs/owners.md has the rules.
 *
 * world.h has the rules for units, errors and threads. */
#ifndef SHOVE_OWNERS_H
#define SHOVE_OWNERS_H

#include "shove/fields.h"
#include "shove/objects.h"
#include "shove/push.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of an object, joint or room; null for the level. A character with no `owner` is owned by its own name. The text lasts
 * as long as the thing has that owner. */
const char *shove_owner_of(const shove_world *world, shove_id id);

/* Whether the owner may change or hold the thing: its own, a `shared` object, or a joint whose objects it may all edit.
 * A frozen owner may edit nothing. */
bool shove_may_edit(const shove_world *world, const char *owner, shove_id id);
/* The same as a status, with the reason in `shove_error`. */
shove_status shove_check_edit(shove_world *world, const char *owner, shove_id id);

/* Writes a field that has SHOVE_FIELD_OWNER, of an object, joint or room. */
shove_status shove_set_as(shove_world *world, const char *owner, shove_id id, const char *field, shove_value value);
/* Moves an object. It is refused if the object is jointed, or would be put into a stranger. */
shove_status shove_set_pose_as(shove_world *world, const char *owner, shove_id id, shove_pose pose);

/* The object is the owner's, and its tank starts empty, whatever `energy` says. It may have a name; any other field
 * that only the level may write must be at its default. */
shove_id shove_spawn_as(shove_world *world, const char *owner, const shove_object_def *def);
/* The joint is the owner's. Each end is the world, or an object that the owner may edit. */
shove_id shove_join_as(shove_world *world, const char *owner, const shove_joint_def *def);
/* Removes what the owner may edit, its own joint, or another player's joint on its object. */
shove_status shove_remove_as(shove_world *world, const char *owner, shove_id id);

/* In N, for the next step. `point` is in the world; null for the centre of mass. */
shove_status shove_add_force_as(shove_world *world, const char *owner, shove_id id, shove_vec3 force,
                                const shove_vec3 *point);
/* In N s, at once, with `point` as above. */
shove_status shove_add_impulse_as(shove_world *world, const char *owner, shove_id id, shove_vec3 impulse,
                                  const shove_vec3 *point);
/* In N m, for the next step. */
shove_status shove_add_torque_as(shove_world *world, const char *owner, shove_id id, shove_vec3 torque);
/* In N m s, at once. */
shove_status shove_add_angular_impulse_as(shove_world *world, const char *owner, shove_id id,
                                          shove_vec3 angular_impulse);

/* The pusher must be the owner's own: sharing an object does not share its tank. */
const shove_push_result *shove_push_as(shove_world *world, const char *owner, const shove_push_def *def);

/* The owner must be able to edit both. */
shove_status shove_attach_as(shove_world *world, const char *owner, shove_id rider, shove_id carrier);
/* The owner must be able to edit the rider, or own the carrier. */
shove_status shove_detach_as(shove_world *world, const char *owner, shove_id rider);

/* The next four are for tools that make a change in several parts, with the level's calls. */

/* Whether the owner has room for this many more objects and joints, and may spawn the objects now. */
shove_status shove_check_room_for(shove_world *world, const char *owner, size_t objects, size_t joints);
/* Whether it may make the object `id`, or a new one for SHOVE_NO_ID, stand as `def` describes. It covers size, mass,
 * complexity and being put into a stranger, and not rights, counts or motion. Each neighbour that it finds is charged
 * as physics work. */
shove_status shove_check_placing(shove_world *world, const char *owner, shove_id id, const shove_object_def *def);
/* Whether the owner may have this joint where its objects now are: its limits, anchors and motors, and not rights or
 * counts. `cost` gets the N s that winding its springs takes, which the tank has. */
shove_status shove_check_joining(shove_world *world, const char *owner, const shove_joint_def *def, double *cost);
/* Takes up to `cost` N s from the owner's tank, and gives the fraction that was covered: always 1 for the level, and
 * under the classic rules. 0 on failure, as for a negative cost. */
double shove_owner_pay(shove_world *world, const char *owner, double cost);

/* What is counted against a budget as it is used. An allowance grows back after each step, and may be overdrawn. */
typedef enum shove_meter {
    SHOVE_METER_SPAWNS,
    SHOVE_METER_SCRIPT_WORK,
    SHOVE_METER_PHYSICS_WORK,
    SHOVE_METER_SOLID_WORK,
} shove_meter;

/* What the owner may use now, in the unit of the meter's budget. Infinite for the level, and 0 for an owner who is
 * frozen or overdrawn. */
double shove_owner_allowance(const shove_world *world, const char *owner, shove_meter meter);
/* Takes an amount of at least 0 from that allowance, even if that overdraws it. */
shove_status shove_owner_charge(shove_world *world, const char *owner, shove_meter meter, double amount);
/* Records how many bytes the owner's scripts and mail now hold, for `shove_owner_costs`. Whoever holds them keeps them
 * within `script_memory`. */
shove_status shove_owner_note_memory(shove_world *world, const char *owner, size_t bytes);

/* The owner's budgets in effect, with none left out. Null for the level. They last until the world next changes. */
const shove_budgets *shove_owner_budgets(const shove_world *world, const char *owner);

/* All that the world keeps about one owner. SHOVE_KIND_OWNER's table has these fields. */
typedef struct shove_owner_def {
    const char *name;
    shove_budgets budgets; /* each optional: the world's */
    bool frozen;           /* its objects hold still, its scripts wait, and it may do nothing. Characters walk on */
    double energy;         /* how full its tank is; below 0 while it is in debt */
    double spawns_used, script_work_used, physics_work_used, solid_work_used; /* of each allowance */
    bool paused;   /* its objects hold still until its physics work is paid off */
    double shifts; /* its objects run by turns, in this many groups */
} shove_owner_def;

#define SHOVE_OWNER(...) \
    ((shove_owner_def){.budgets.objects = SHOVE_UNSET, \
                       .budgets.joints = SHOVE_UNSET, \
                       .budgets.spawn_rate = SHOVE_UNSET, \
                       .budgets.spawn_burst = SHOVE_UNSET, \
                       .budgets.script_work = SHOVE_UNSET, \
                       .budgets.script_memory = SHOVE_UNSET, \
                       .budgets.physics_work = SHOVE_UNSET, \
                       .budgets.solid_work = SHOVE_UNSET, \
                       .budgets.shape_complexity = SHOVE_UNSET, \
                       .budgets.total_complexity = SHOVE_UNSET, \
                       .budgets.compound_parts = SHOVE_UNSET, \
                       .budgets.max_mass = SHOVE_UNSET, \
                       .budgets.max_size = SHOVE_UNSET, \
                       .budgets.max_speed = SHOVE_UNSET, \
                       .budgets.max_walk_speed = SHOVE_UNSET, \
                       .budgets.max_platform_speed = SHOVE_UNSET, \
                       .budgets.motor_force = SHOVE_UNSET, \
                       .budgets.work_per_energy = SHOVE_UNSET, \
                       .budgets.ram_speed = SHOVE_UNSET, \
                       .budgets.ram_momentum = SHOVE_UNSET, \
                       .energy = 1, \
                       .shifts = 1, \
                       __VA_ARGS__})
size_t shove_owner_def_init(shove_owner_def *def, size_t size); /* the macro's defaults */

/* How many owners the world knows. One that nothing names, and whose state is the default, is in time forgotten. */
size_t shove_owner_count(const shove_world *world);
/* Their names, in a repeatable order. Each lasts until the next step. Null past the last. */
const char *shove_owner_name(const shove_world *world, size_t index);

/* Fills an initialised descriptor, exactly. An owner that the world has not heard of has the defaults. This and the
 * next three refuse the level. */
shove_status shove_owner_describe(shove_world *world, const char *owner, shove_owner_def *def);
/* Gives the owner `def->name` all of this state. To change one budget, describe the owner first. */
shove_status shove_owner_configure(shove_world *world, const shove_owner_def *def);

/* Sets `frozen`, and nothing else of the owner's state. */
shove_status shove_owner_freeze(shove_world *world, const char *owner, bool frozen);
/* Removes all its objects and joints, except characters, and stops every force and motor that it pays for. It empties
 * its undo history. Its tank and allowances stay as they are. */
shove_status shove_owner_clear(shove_world *world, const char *owner);

typedef struct shove_costs {
    size_t objects, joints;
    size_t complexity;    /* of all its objects' shapes */
    size_t script_memory; /* bytes */
    double motor_force;   /* of its running motors together */
    double spawns, script_work, physics_work,
        solid_work; /* from the end of one step's physics to the end of the last's */
    double energy;  /* how full its tank is, from 0 to 1 */
    bool frozen;
    bool throttled; /* some of its objects hold still, for using too much physics work */
} shove_costs;

/* What the owner has, and what it used in the last step. It lasts until the next call. Null for the level. */
const shove_costs *shove_owner_costs(shove_world *world, const char *owner);

#ifdef __cplusplus
}
#endif

#endif
