/* A world's guns. Between steps the back end knows nothing of them: what holds an object is set up before each step
 * and taken down after it. */
#ifndef SHOVE_SYSTEMS_GUN_GUN_H
#define SHOVE_SYSTEMS_GUN_GUN_H

#include "systems/gun/group.h"
#include "systems/owners/rights/principal.h"

#define FINEST_SNAP 1e-6 /* m and rad */

/* The members that `shove_gun_def` has too mean the same. */
typedef struct gun {
    shove_id holder, tool;
    bool aimed;
    shove_pose frame;
    shove_gun_mode mode;
    double grid, angle;

    shove_id held;
    const shove_shape *shape; /* held: what the object had when it was grabbed, by which a cut is known */
    const char *owner;        /* a stored text */
    dvec3 grip;
    shove_pose offset;
    ARRAY(shove_gun_member) members;
    uint64_t step; /* the serial of the undo step that began with the grab; 0 if none */

    bool pulling, stopping; /* within a step: it has a constraint; its members are stopped */
    shove_constraint pull;
} gun;

typedef struct gun_state {
    ARRAY(gun) guns;
    keymap by_holder;
    uint32_t holding;    /* how many hold something */
    const void *physics; /* within a step: the back end's state */
    keymap carriers;     /* these are scratch */
    object_group group, support;
    id_array sleepers;
} gun_state;

DECLARE_SYSTEM(GUN);

static inline gun_state *guns_of(const shove_world *world) { return SYSTEM_STATE(world, GUN); }

/* The gun of an object that has never used one. */
static inline gun gun_unused(shove_id holder) { return (gun){holder, .frame = POSE_IDENTITY, .offset = POSE_IDENTITY}; }
/* Whether a gun can hold an object of this mobility. */
static inline bool is_holdable(shove_mobility mobility) {
    return handler_of(mobility)->motion == SHOVE_MOTION_DYNAMIC && mobility != SHOVE_CHARACTER;
}

/* The address lasts until a gun is added or an object is removed. Opening gives null when out of memory. */
gun *gun_find(const gun_state *all, shove_id holder);
gun *gun_open(shove_world *world, gun_state *all, shove_id holder);

shove_pose gun_frame(const shove_world *world, const gun *self);
/* The tool, if it is still in the holder's hand. */
shove_id gun_tool(const shove_world *world, const gun *self);
/* Null if it holds nothing, or if what it held has been cut, or has stopped being a body that it can hold. */
object *gun_held(const shove_world *world, const gun *self);
/* Where the grip is wanted, snapped. */
shove_pose gun_target(const shove_world *world, const gun *self);
/* Where the grip is. The gun holds something. */
shove_pose gun_grip(const shove_world *world, const gun *self);

/* Whether it holds the object, or places it as one of a group. */
bool gun_has_hold_of(const gun *self, shove_id id);
void gun_take_hold(shove_world *world, gun_state *all, gun *self, shove_id held, const char *owner);
void gun_let_go(shove_world *world, gun_state *all, gun *self);

/* Has every gun let go that holds or places this object. */
void guns_let_go_of(shove_world *world, gun_state *all, shove_id id);
/* Has every gun let go that no longer has a right or a way to hold on. */
void guns_review(shove_world *world, gun_state *all);

shove_status guns_before_step(shove_world *world);
shove_status guns_after_step(shove_world *world);
/* Takes down all that was set up for a step. */
void guns_tear_down(shove_world *world, gun_state *all);
void guns_forget(shove_world *world, shove_id removed);
void guns_visit(shove_world *world, shove_archive *file);
void guns_release(shove_world *world);

/* Refuses if a gun other than this holds any of `all->group`. */
shove_status guns_check_unheld(shove_world *world, const gun_state *all, const gun *self);
/* Gathers into `all->group` what is jointed to the object, and refuses unless the owner may move all of it bodily and
 * no other gun has any of it. */
shove_status placing_gather(const principal *who, gun_state *all, const gun *self, shove_id id);
/* Makes the gathered group the gun's members, as they stand to this grip. False when out of memory. */
bool placing_take_members(shove_world *world, const gun_state *all, gun *self, shove_pose grip);
/* Puts the members at the target, unless the rules keep them where they are. It lets go if it can hold on no more. */
shove_status placing_move(shove_world *world, gun_state *all, gun *self);

/* How a carried object can slow down: within `lag` seconds over a small distance, and else at `acceleration`. */
typedef struct brakes {
    double lag, acceleration;
} brakes;

/* The fastest that it may go with this far left. Half of the acceleration is kept in hand. */
static inline double stopping_speed(brakes with, double distance) {
    return fmin(distance / with.lag, sqrt(with.acceleration * distance));
}

/* The wanted velocity, less as much as would slam the object into something that cannot give way. */
dvec3 ease_for_walls(shove_world *world, const object_group *group, const object *it, dvec3 wanted, brakes with);

/* Adds the constraint that pulls for one step. `strength` is in N. */
shove_status carrying_pull(shove_world *world, gun_state *all, gun *self, double strength);

/* Whether moving `all->group` could lift the gun's own player, where the world does not allow that. If so, `foot` is
 * where the player is. Out of memory counts as yes. */
bool would_surf(shove_world *world, gun_state *all, const gun *self, dvec3 *foot);

#endif
