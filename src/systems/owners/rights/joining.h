/* Joints for an owner. A limit acts with whatever force it takes, so it may hold a joint but not move it. Winding a
 * spring is paid for at once, and a motor's work in each step. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_JOINING_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_JOINING_H

#include "systems/owners/rights/principal.h"

/* A joint as it is, or as it would be. Its objects need not exist yet. */
typedef struct joint_draft {
    shove_joint_def def; /* as `joint_describe` gives it */
    shove_pose ends[2];  /* what its frames are measured from */
    uint64_t paid_force; /* what its motors already count for in the owner's account and batch */
} joint_draft;

joint_draft joint_draft_of(const principal *who, const joint *it);

typedef enum joint_end_state { END_USABLE, END_FORBIDDEN, END_BODILESS } joint_end_state;

/* Makes a new joint the owner's, if its fields allow that. `count` is how many new joints it needs room for. Each field
 * is already in its range. The second is for objects that exist, and does `permit_joint` too. */
shove_status claim_joint(const principal *who, shove_joint_def *def, const joint_end_state ends[2], size_t count);
shove_status permit_join(const principal *who, shove_joint_def *def);

/* For a joint that is to be made as it is drafted: its anchors, limits, motors and springs. */
shove_status permit_joint(const principal *who, const joint_draft *planned);
/* The same for one whose frames are to change, which pays this share of what winding its springs costs. */
shove_status permit_refitting(const principal *who, joint_draft planned, double share);
/* As `shove_check_joining`, for an owner and a descriptor whose fields are in range. */
shove_status check_joining(const principal *who, const shove_joint_def *def, double *cost);

/* The first makes the change in the draft, and the second then in the joint. The value has passed `check_write`. */
shove_status permit_joint_field(const principal *who, joint_draft *planned, const shove_field *field,
                                shove_value value);
shove_status joint_set_for(const principal *who, joint *it, const shove_field *field, shove_value value);

#endif
