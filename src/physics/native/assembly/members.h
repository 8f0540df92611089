/* Members between steps: reading them, and noting changes to them. */
#ifndef SHOVE_NATIVE_ASSEMBLY_MEMBERS_H
#define SHOVE_NATIVE_ASSEMBLY_MEMBERS_H

#include "physics/native/native.h"

static inline assembly *assembly_of(const native *self, uint32_t id) {
    return &self->assemblies.items[self->bodies.items[id].assembly];
}

static inline bool is_member(const body *it) { return it->role > ROLE_COMPOSITE; }

/* The body that the solver moves for it. */
static inline uint32_t solver_body(const native *self, uint32_t id) {
    return self->bodies.items[id].role == ROLE_MOVING ? assembly_of(self, id)->composite : id;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared */
#define FOR_EACH_MEMBER(id, self, whole) \
    for (uint32_t id = (whole)->first_member; id; id = (self)->member_edges.items[id].next)

/* The bodies whose parts and joints a body has in the solver: its members if it is a composite, else itself. */
#define FOR_EACH_OWNER(owner, self, id) \
    for (uint32_t owner = (self)->bodies.items[id].role == ROLE_COMPOSITE ? assembly_of(self, id)->first_member \
                                                                          : (id); \
         owner; owner = owner == (id) ? 0 : (self)->member_edges.items[owner].next)

#define FOR_EACH_JOINT_EDGE(at, self, id) \
    for (uint32_t at = (self)->bodies.items[id].first_joint; at; at = (self)->joint_edges.items[at].next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A lock on moving is at the body's own centre. It holds for a whole assembly only if no turn could move the centres
 * differently along that axis. A body with any other lock keeps its welds as joints. */
bool body_can_fuse(const native *self, uint32_t id);
/* Whether a weld between the two fuses once its frames meet. */
bool weld_can_fuse(const native *self, uint32_t a, uint32_t b);
/* Whether its frames are near enough for that. */
bool weld_is_closed(const native *self, uint32_t id);

static inline shove_pose member_local_pose(const native *self, uint32_t id) {
    return (shove_pose){self->members.items[id].offset, dquat_from(self->members.items[id].turn)};
}

/* The pose of any body's origin: now, and before the last step if it moved in that. */
shove_pose body_frame(const native *self, uint32_t id);
shove_pose body_previous_frame(const native *self, uint32_t id);
/* One of a joint's frames, in the world. */
shove_pose joint_frame(const native *self, uint32_t id, uint32_t end);
/* The velocity of any body's centre, and its spin. */
void body_velocities(const native *self, uint32_t id, vec3 *velocity, vec3 *spin);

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
void assembly_stir(native *self, uint32_t index);

#endif
