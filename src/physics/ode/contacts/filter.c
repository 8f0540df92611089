/* Sensors and joints are looked at here, and the parts' classes by the world. */
#include "physics/ode/contacts/filter.h"

/* Whether a joint keeps the two bodies from colliding. */
static bool joint_forbids(const ode_backend *self, shove_body a, shove_body b) {
    if (!self->joints.count)
        return false;
    bool from_a = self->bodies.items[a].joints.count <= self->bodies.items[b].joints.count;
    FOR_EACH_LINK(link, self->joint_links, self->bodies.items[from_a ? a : b].joints) {
        const shove_constraint_def *def = &self->joints.items[link / 2].def;
        if ((link % 2 ? def->a : def->b) == (from_a ? b : a) && !def->collide)
            return true;
    }
    return false;
}

shove_pair_response ode_response(const ode_backend *self, const ode_part *a, const ode_part *b) {
    if (a->body == b->body || (a->surface.sensor && b->surface.sensor) || joint_forbids(self, a->body, b->body))
        return SHOVE_PAIR_IGNORE;
    shove_pair_response response =
        self->def.respond ? self->def.respond(self->def.context, a->surface.class_index, b->surface.class_index)
                          : SHOVE_PAIR_COLLIDE;
    return response != SHOVE_PAIR_IGNORE && (a->surface.sensor || b->surface.sensor) ? SHOVE_PAIR_NOTIFY : response;
}
