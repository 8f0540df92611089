/* Collides each pair, and groups its points into touches by their normals. */
#include "physics/ode/contacts/contacts.h"

#include "physics/ode/bodies/sleep.h"
#include "physics/ode/contacts/filter.h"
#include "physics/ode/contacts/ghost_contacts.h"
#include "physics/ode/contacts/narrow.h"
#include "physics/ode/contacts/touches.h"
#include "physics/ode/continuous/impact.h"

#define SAME_NORMAL 0.95 /* a cosine */

/* Gives the points that share the first one's normal a touch, and returns how many others it moved to the front. */
static uint32_t add_patch(ode_backend *self, uint32_t id, ode_contact *points, uint32_t count) {
    ode_touch *touch = &self->touches.items[id];
    uint32_t left = 0;
    dvec3 sum = NO_VECTOR;
    touch->normal = points[0].normal;
    touch->separation = -points[0].depth;
    touch->first_contact = self->contacts.count;
    for (uint32_t i = 0; i < count; i++) {
        if (i && dvec3_dot(points[i].normal, touch->normal) < SAME_NORMAL) {
            points[left++] = points[i];
            continue;
        }
        points[i].touch = id;
        self->contacts.items[self->contacts.count++] = points[i];
        touch->separation = lesser(touch->separation, -points[i].depth);
        sum = dvec3_add(sum, points[i].point);
    }
    touch->point = dvec3_scale(sum, 1.0 / (count - left));
    return left;
}

static void note_depth(ode_backend *self, const ode_part *part, const ode_body *in, uint32_t touch) {
    ode_body *body = body_of(self, part);
    double depth = -self->touches.items[touch].separation, thickness = thickness_of(part->shape);
    body->pressed |= !is_free(in) && depth > SKIN_SHARE * thickness;
    if (depth > SUNK_SHARE * thickness && (!body->sunk || -depth < self->touches.items[body->sunk].separation))
        body->sunk = touch;
}

static void collide_pair(ode_backend *self, proxy_pair pair) {
    ode_part *a = &self->parts.items[pair.a], *b = &self->parts.items[pair.b];
    ode_body *body_a = body_of(self, a), *body_b = body_of(self, b);
    shove_pair_response response = ode_response(self, a, b);
    if (response == SHOVE_PAIR_NOTIFY && ode_parts_overlap(self, a, b))
        ode_note_touch(self, pair.a, pair.b, 0, response);
    if (response == SHOVE_PAIR_NOTIFY || response == SHOVE_PAIR_IGNORE ||
        !(yields(body_a, response, SHOVE_PAIR_A_MOVES_B) || yields(body_b, response, SHOVE_PAIR_B_MOVES_A)))
        return;
    ode_contact points[MOST_POINTS];
    uint32_t count = ode_collide(self, a, b, points);
    if (!count || !(count = ode_drop_ghost_contacts(self, a, b, points, count)))
        return;
    self->out_of_memory |= !ARRAY_RESERVE(self->allocator, self->contacts, (size_t)self->contacts.count + count);
    for (uint32_t patch_index = 0; count && !self->out_of_memory; patch_index++) {
        uint32_t id = ode_note_touch(self, pair.a, pair.b, patch_index, response);
        count = id ? add_patch(self, id, points, count) : 0;
        if (id) {
            note_depth(self, a, body_b, id);
            note_depth(self, b, body_a, id);
        }
    }
    ode_join_islands(self, body_a, body_b);
}

void ode_collide_pairs(ode_backend *self) {
    for (; self->next_pair < self->pairs.count && !self->out_of_memory; self->next_pair++) {
        collide_pair(self, self->pairs.items[self->next_pair]);
        self->pair_asserted = false;
    }
}
