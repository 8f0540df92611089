/* A contact knows only its own two parts, and the shortest path out of one may lead into the next, or through a floor.
 * So the contacts between two bodies are judged together, and are replaced by one push unless they lead along the path
 * out. */
#include "physics/ode/overlap/depenetration.h"

#include "collide/escape.h"
#include "physics/ode/bodies/sleep.h"
#include "physics/ode/contacts/filter.h"
#include "physics/ode/contacts/touches.h"
#include "physics/ode/continuous/impact.h"
#include "physics/ode/overlap/ground.h"
#include "physics/ode/overlap/paths.h"

/* The touch at a part's link, if it has contacts in this step with `from`. */
static ode_touch *touch_with(const ode_backend *self, uint32_t link, shove_body from) {
    ode_touch *touch = &self->touches.items[link / 2];
    bool counts = touch->seen_in == self->step && touch->response != SHOVE_PAIR_NOTIFY;
    return counts && obstacle_of(self, &self->parts.items[touch->parts[1 - link % 2]]) == from ? touch : NULL;
}

/* Contacts that lead along the path are kept, since they turn the body as a real blow or load does. */
static bool contacts_lead(const ode_backend *self, const ode_body *body, shove_body from, const found_path *path) {
    bool leads = false;
    FOR_EACH_PART(id, self, body) {
        FOR_EACH_LINK(link, self->touch_links, self->parts.items[id].touches) {
            const ode_touch *touch = touch_with(self, link, from);
            double along = touch ? dvec3_dot(touch->normal, path->direction) * (link % 2 ? 1 : -1) : 0;
            if (along < ESCAPE_OPPOSING && touch->separation + along * path->distance < 0)
                return false;
            leads |= along > ESCAPE_LEADING && -2 * touch->separation > path->distance;
        }
    }
    return leads;
}

/* A contact with no touch is taken out later. */
static void drop_contacts(ode_backend *self, const ode_body *body, shove_body from) {
    FOR_EACH_PART(id, self, body) {
        FOR_EACH_LINK(link, self->touch_links, self->parts.items[id].touches) {
            const ode_touch *touch = touch_with(self, link, from);
            uint32_t i = touch ? touch->first_contact : self->contacts.count;
            for (; i < self->contacts.count && self->contacts.items[i].touch == link / 2; i++)
                self->contacts.items[i].touch = 0;
        }
    }
}

/* At the body's centre, and with its spin stopped, so that it moves straight. Its path then stays the same, and only
 * gets shorter. */
static void push(ode_backend *self, ode_body *body, const found_path *path) {
    bool second = path->part > path->other_part;
    uint32_t a = second ? path->other_part : path->part, b = second ? path->part : path->other_part;
    uint32_t id = ode_note_touch(self, a, b, 0, ode_response(self, &self->parts.items[a], &self->parts.items[b]));
    self->out_of_memory |= !ARRAY_RESERVE(self->allocator, self->contacts, (size_t)self->contacts.count + 1);
    if (self->out_of_memory)
        return;
    ode_touch *touch = &self->touches.items[id];
    touch->point = body->center;
    touch->normal = second ? path->direction : reversed(path->direction);
    touch->separation = -path->distance;
    touch->first_contact = self->contacts.count;
    self->contacts.items[self->contacts.count++] = (ode_contact){body->center, touch->normal, path->distance, id};
    body->state.angular_velocity = NO_VECTOR;
    body->pushed = true;
    ode_join_islands(self, body, body_of(self, &self->parts.items[path->other_part]));
}

static bool is_convex(const ode_backend *self, const ode_body *body) {
    const ode_part *first = &self->parts.items[body->first_part];
    return !first->next && !first->shape->mesh;
}

/* Two convex bodies' own contact is their path out. Of two that could move, the lighter does. */
static bool needs_path(const ode_backend *self, const ode_body *body, shove_body from) {
    const ode_body *other = body_at_end(self, from);
    if (!other)
        return true;
    if (!other->first_part || !other->def.shape || (is_convex(self, body) && is_convex(self, other)))
        return false;
    return !is_free(other) || body->def.mass < other->def.mass || (body->def.mass == other->def.mass && body > other);
}

/* Returns whether the body has a path out of `from`. */
static bool resolve(ode_backend *self, ode_body *body, shove_body from, dvec3 hint, double least) {
    if (!needs_path(self, body, from))
        return false;
    found_path path = ode_find_path(self, body, from, hint);
    if (path.distance <= least)
        return false;
    body->escape = (ode_escape){self->step,    from,      path.direction,
                                path.on_sheet, path.exit, !contacts_lead(self, body, from, &path)};
    if (body->escape.pushed) {
        drop_contacts(self, body, from);
        push(self, body, &path);
    }
    return true;
}

/* A body that has just been placed may have parts that are wholly beyond a surface, with no contact. */
static void depenetrate(ode_backend *self, ode_body *body) {
    double least = SUNK_SHARE * body->thinnest;
    if (body->escape.step && body->escape.step + 1 == self->step &&
        resolve(self, body, body->escape.from, NO_VECTOR, 0))
        return;
    if (body->sunk) {
        const ode_touch *touch = &self->touches.items[body->sunk];
        const ode_part *a = &self->parts.items[touch->parts[0]], *b = &self->parts.items[touch->parts[1]];
        const ode_part *own = body_of(self, a) == body ? a : b, *other = own == a ? b : a;
        bool alone = is_convex(self, body) && !own->among_static && !other->shape->mesh &&
                     obstacle_of(self, other) == SHOVE_NO_BODY &&
                     dvec3_dot(touch->normal, up_in(self)) * (own == a ? -1 : 1) > ESCAPE_OPPOSING;
        if (!alone && resolve(self, body, obstacle_of(self, other), touch->normal, least))
            return;
    }
    bool placed = !body->moved_in || (self->heightfields && self->ground_placed_after + 1 == self->step);
    double depth = 0;
    if (placed && (!is_convex(self, body) || body->pressed || ode_buried_under(self, body, &depth)))
        resolve(self, body, SHOVE_NO_BODY, NO_VECTOR, least);
}

void ode_depenetrate(ode_backend *self) {
    uint32_t before = self->contacts.count, kept = 0;
    for (uint32_t i = 0; i < self->awake.count && !self->out_of_memory; i++)
        if (is_free(&self->bodies.items[self->awake.items[i]]))
            depenetrate(self, &self->bodies.items[self->awake.items[i]]);
    if (self->contacts.count == before && !self->out_of_memory)
        return;
    for (uint32_t i = 0; i < self->contacts.count; i++)
        if (self->contacts.items[i].touch)
            self->contacts.items[kept++] = self->contacts.items[i];
    self->contacts.count = kept;
}
