/* A body's role in an assembly, and the loops over what the solver moves as one. */
#ifndef SHOVE_NATIVE_BODIES_ROLES_H
#define SHOVE_NATIVE_BODIES_ROLES_H

#include "physics/native/state.h"

static inline assembly *assembly_of(const native *self, uint32_t id) {
    return &self->assemblies.items[self->bodies.items[id].assembly];
}

static inline bool is_member(const body *it) { return it->role > ROLE_COMPOSITE; }

static inline bool body_is_anchored(const body *it) {
    return it->motion == SHOVE_MOTION_STATIC || it->role == ROLE_GROUNDED;
}

static inline bool follows_composite(const native *self, uint32_t id) {
    return self->bodies.items[id].role == ROLE_MOVING && !self->members.items[id].current;
}

/* The body that the solver moves for it. */
static inline uint32_t solver_body(const native *self, uint32_t id) {
    return self->bodies.items[id].role == ROLE_MOVING ? assembly_of(self, id)->composite : id;
}

static inline bool is_fragile(const native *self, uint32_t id) {
    return self->fragile_assemblies && assembly_is_fragile(assembly_of(self, id));
}

static inline shove_pose member_local_pose(const native *self, uint32_t id) {
    return (shove_pose){self->members.items[id].offset, dquat_from(self->members.items[id].turn)};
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

#endif
