/* Each touch is an edge in a graph of parts, and gives an event when it begins or ends. */
#include "physics/ode/contacts/touches.h"

/* ODE finds contacts only where parts overlap, so a resting one may be missing for a few steps. */
enum { MOST_MISSED_STEPS = 6 };

uint32_t ode_find_touch(const ode_backend *self, uint32_t a, uint32_t b, uint32_t patch_index) {
    bool from_a = self->parts.items[a].touches.count <= self->parts.items[b].touches.count;
    FOR_EACH_LINK(link, self->touch_links, self->parts.items[from_a ? a : b].touches) {
        const ode_touch *touch = &self->touches.items[link / 2];
        if (touch->parts[1 - link % 2] == (from_a ? b : a) && touch->patch == patch_index)
            return link / 2;
    }
    return 0;
}

static uint32_t take_touch(ode_backend *self) {
    uint32_t id = self->free_touch;
    if (id) {
        self->free_touch = self->touches.items[id].parts[0];
        return id;
    }
    id = self->touches.count ? self->touches.count : 1;
    bool grown = ARRAY_RESERVE(self->allocator, self->touch_links, 2 * (size_t)id + 2) &&
                 ARRAY_RESIZE(self->allocator, self->touches, (size_t)id + 1);
    return grown ? id : 0;
}

bool ode_reserve_events(ode_backend *self, size_t extra) {
    return ARRAY_RESERVE(self->allocator, self->events,
                         (size_t)self->events.count + self->touches.count + self->passing_count + extra);
}

uint32_t ode_note_touch(ode_backend *self, uint32_t a, uint32_t b, uint32_t patch_index, shove_pair_response response) {
    uint32_t id = ode_find_touch(self, a, b, patch_index);
    bool passing = response == SHOVE_PAIR_NOTIFY;
    if (id && (self->touches.items[id].response == SHOVE_PAIR_NOTIFY) != passing) {
        ode_end_touch(self, id);
        id = 0;
    }
    if (!id) {
        if (!ode_reserve_events(self, self->joints.count + 3) || !(id = take_touch(self))) {
            self->out_of_memory = true;
            return 0;
        }
        self->touches.items[id] = (ode_touch){.parts = {a, b}, .patch = patch_index, .fresh = patch_index == 0};
        link_add(&self->touch_links, &self->parts.items[a].touches, 2 * id);
        link_add(&self->touch_links, &self->parts.items[b].touches, 2 * id + 1);
        self->passing_count += passing;
    }
    ode_touch *touch = &self->touches.items[id];
    touch->response = response;
    touch->seen_in = self->step;
    touch->missed = 0;
    touch->impulse = 0;
    return id;
}

static void announce(ode_backend *self, const ode_touch *touch, shove_body_event_kind kind) {
    bool swapped = self->parts.items[touch->parts[1]].surface.sensor;
    const ode_part *a = &self->parts.items[touch->parts[swapped]], *b = &self->parts.items[touch->parts[!swapped]];
    self->events.items[self->events.count++] = (shove_body_event){kind,
                                                                  body_of(self, a)->def.tag,
                                                                  body_of(self, b)->def.tag,
                                                                  a->index,
                                                                  b->index,
                                                                  touch->point,
                                                                  touch->normal,
                                                                  touch->impulse};
}

void ode_end_touch(ode_backend *self, uint32_t id) {
    ode_touch *touch = &self->touches.items[id];
    if (touch->response == SHOVE_PAIR_NOTIFY) {
        self->passing_count--;
        if (!touch->fresh)
            announce(self, touch, SHOVE_BODY_LEAVE);
    }
    for (uint32_t end = 0; end < 2; end++)
        link_remove(&self->touch_links, &self->parts.items[touch->parts[end]].touches, 2 * id + end);
    touch->parts[0] = self->free_touch;
    self->free_touch = id;
}

static void review(ode_backend *self, uint32_t id, const ode_body *body) {
    ode_touch *touch = &self->touches.items[id];
    bool passing = touch->response == SHOVE_PAIR_NOTIFY;
    if (touch->seen_in == self->step) {
        bool met = passing || touch->separation <= SURFACE_LAYER || touch->impulse > 0;
        if (touch->fresh && met)
            announce(self, touch, passing ? SHOVE_BODY_ENTER : SHOVE_BODY_TOUCH);
        touch->fresh &= !met;
    } else if (touch->checked_in != self->step && (passing || is_free(body) || is_moving(body))) {
        touch->checked_in = self->step; /* a platform at rest keeps its touches with what sleeps on it */
        if (passing || ++touch->missed > MOST_MISSED_STEPS)
            ode_end_touch(self, id);
    }
}

void ode_review_touches(ode_backend *self) {
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const ode_body *body = &self->bodies.items[self->awake.items[i]];
        FOR_EACH_PART(id, self, body) {
            /* A link that is removed keeps its `next`. */
            FOR_EACH_LINK(link, self->touch_links, self->parts.items[id].touches) { review(self, link / 2, body); }
        }
    }
}

size_t ode_contacts(void *backend, shove_body id, shove_body_contact *contacts, size_t capacity) {
    const ode_backend *self = backend;
    size_t count = 0;
    FOR_EACH_PART(part, self, &self->bodies.items[id]) {
        FOR_EACH_LINK(link, self->touch_links, self->parts.items[part].touches) {
            const ode_touch *touch = &self->touches.items[link / 2];
            const ode_part *other = &self->parts.items[touch->parts[1 - link % 2]];
            if (touch->response == SHOVE_PAIR_NOTIFY || touch->missed || count++ >= capacity)
                continue;
            contacts[count - 1] = (shove_body_contact){body_of(self, other)->def.tag,
                                                       self->parts.items[part].index,
                                                       other->index,
                                                       touch->point,
                                                       link % 2 ? touch->normal : reversed(touch->normal),
                                                       touch->separation,
                                                       touch->impulse};
        }
    }
    return count;
}
