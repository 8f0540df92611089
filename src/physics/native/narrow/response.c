#include "physics/native/narrow/response.h"

#include "physics/native/bodies/roles.h"
#include "physics/native/joints/joints.h"

/* A grounded member counts as moved by what is driven, which may break its welds. */
static bool is_moved_by(const body *it, const body *other) {
    return it->motion == SHOVE_MOTION_DYNAMIC && (it->role != ROLE_GROUNDED || other->motion == SHOVE_MOTION_KINEMATIC);
}

shove_pair_response pair_response(const native *self, uint32_t a, uint32_t b) {
    const body_part *part_a = &self->parts.items[a], *part_b = &self->parts.items[b];
    const body *body_a = owner_of(self, a), *body_b = owner_of(self, b);
    if ((body_a->motion == SHOVE_MOTION_STATIC && body_b->motion == SHOVE_MOTION_STATIC) ||
        (is_member(body_a) && is_member(body_b) && body_a->assembly == body_b->assembly) ||
        (part_a->surface.sensor && part_b->surface.sensor) || joints_forbid_contact(self, part_a->owner, part_b->owner))
        return SHOVE_PAIR_IGNORE;
    shove_pair_response response = SHOVE_PAIR_COLLIDE;
    if (self->def.respond)
        response = self->def.respond(self->def.context, part_a->surface.class_index, part_b->surface.class_index);
    if (response == SHOVE_PAIR_IGNORE)
        return response;
    if (response == SHOVE_PAIR_NOTIFY || part_a->surface.sensor || part_b->surface.sensor)
        return SHOVE_PAIR_NOTIFY;
    bool moves_a = is_moved_by(body_a, body_b) && response != SHOVE_PAIR_A_MOVES_B;
    bool moves_b = is_moved_by(body_b, body_a) && response != SHOVE_PAIR_B_MOVES_A;
    return moves_a || moves_b ? response : SHOVE_PAIR_IGNORE;
}
