/* What the parts of the owners' gate share. None of these is called for the level. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_GATE_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_GATE_H

#include "systems/characters/character.h"
#include "systems/owners/accounts.h"
#include "world/objects/body.h"

/* An owner at work. The limits are a copy, as accounts move when one is opened. */
typedef struct actor {
    shove_world *world;
    uint32_t account;
    const char *name;
    shove_budgets limits;
} actor;

static inline bool is_level(const char *owner) { return !owner || !*owner; }
#define FORBID(who, ...) world_fail((who)->world, SHOVE_FORBIDDEN, __VA_ARGS__)

/* Each of these records its refusal. The first refuses a frozen owner. */
shove_status actor_start(shove_world *world, const char *owner, actor *who);
shove_status check_edit(const actor *who, shove_id id);
/* Both, for an object; null when refused. */
object *object_to_edit(shove_world *world, const char *owner, shove_id id, actor *who);
shove_status check_field(const actor *who, const shove_field *field);
/* Each of a new thing's fields is at its default, is one that owners may write or that is fixed, or is `excepted`. */
shove_status check_fields(const actor *who, shove_kind kind, const void *def, const char *excepted);
shove_status check_room_for(const actor *who, size_t objects, size_t joints);
bool may_edit_object(uint32_t account, const object *it);

/* An object as it is, or as it would be. */
typedef struct draft {
    shove_object_def def;
    body_plan plan;
    shove_pose frame; /* of its body */
} draft;

/* On success the caller ends it with `draft_release`. */
shove_status draft_make(shove_world *world, const shove_object_def *def, draft *made);
void draft_release(draft *made);
/* It has a body, and is not a sensor. */
bool draft_is_solid(const draft *it);
static inline dvec3 draft_center(const draft *it) { return pose_point(it->frame, it->plan.body.center_of_mass); }
/* How far the shape may reach from this point in its frame. */
double reach_from(const shove_shape *shape, dvec3 point);

/* Refuses what is beyond a cap, and further beyond it than `before`, which is null for a new object. */
shove_status check_caps(const actor *who, const object *it, const draft *before, const draft *after);
/* For a script of the owner's that takes the place of one of `replaced` bytes. */
shove_status check_source(const actor *who, size_t replaced, const char *source);
/* Refuses to put a solid where it would shove or cage a stranger, or make too much work. `it` and `before` are null for
 * a new object. With `strict`, what nothing can move may not be put into the owner's own bodies either. */
shove_status check_place(const actor *who, const object *it, const draft *before, const draft *after, bool strict);
/* Charges for splitting the meshes of a dynamic body that is the first with its shape, or refuses an owner in debt. */
shove_status charge_splitting(const actor *who, const draft *after);

/* Gives `it`, or a new object for null, these attributes as far as the owner may and can pay, or changes nothing. */
shove_status change_object(const actor *who, object *it, shove_object_def *def, shove_id *made);
/* Cuts the velocities of a scripted object to what the owner may give it. */
void limit_platform(const actor *who, double reach, dvec3 *velocity, dvec3 *spin);
/* One of the velocities is null. */
shove_status launch_object(const actor *who, object *it, const dvec3 *velocity, const dvec3 *spin);
shove_status set_joint_field(const actor *who, joint *it, const shove_field *field, shove_value value);

#endif
