/* Noting changes to members between steps. */
#ifndef SHOVE_NATIVE_ASSEMBLY_MEMBERS_H
#define SHOVE_NATIVE_ASSEMBLY_MEMBERS_H

#include "physics/native/state.h"

/* Gives this many bodies a member's record. False when out of memory. */
bool members_reserve(native *self, size_t count);
/* Writes a moving member's pose and velocities to its own records, where they may then be changed. */
void member_make_current(native *self, uint32_t id);
/* The next step regroups the body, its assembly, and all that is welded to them. */
void member_unsettle(native *self, uint32_t id);
/* Call before a body's pose, mass or parts change. If it is a member, it is unsettled and takes its proxies back. */
void member_loosen(native *self, uint32_t id);
/* Call after a body's pose, mass or motion has changed, in case it has welds. */
void welds_review(native *self, uint32_t id, bool placed);
/* Call before a body is removed. */
void member_remove(native *self, uint32_t id);
/* Also removes its composite. Its members must be given another place. */
void assembly_free(native *self, uint32_t index);
/* The next step takes in the members' forces and velocities. Does nothing for assembly 0. */
void assembly_perturb(native *self, uint32_t index);
/* The ground has nothing to regroup, and may have much else welded to it. */
void joint_unsettle_ends(native *self, uint32_t id);

#endif
