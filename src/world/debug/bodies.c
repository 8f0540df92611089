/* The overlays that show each body by itself. */
#include "world/debug/overlays.h"
#include "world/objects/pose.h"

/* The logarithm to base 2, with straight lines between the powers. */
static double doublings(double ratio) {
    int exponent = 0;
    double fraction = frexp(ratio, &exponent);
    return exponent + 2 * fraction - 2;
}

static void draw_contact(const pen *self, const object *it, const shove_body_contact *contact) {
    bool presses = contact->impulse > 0;
    pen_point(self, contact->point, presses ? INK_RED : INK_GREY);
    if (!presses)
        return;
    /* A quarter of the body's size where it carries its own weight on Earth, and as much again for each doubling. */
    double weights = contact->impulse / (it->mass * 9.81 * step_seconds(self->world));
    double length = 0.25 * vec3_length(aabb_half(shape_bounds(it->collider))) * (0.3 + doublings(1 + weights));
    pen_line(self, contact->point, dvec3_add_scaled(contact->point, contact->normal, length), INK_YELLOW);
}

bool draw_contacts(const pen *self) {
    shove_world *world = self->world;
    FOR_EACH_SLOT (&world->objects, slot) {
        const object *it = object_at(world, slot);
        shove_pose frame;
        if (it->motion != SHOVE_MOTION_DYNAMIC || !pen_reaches_body(self, it, &frame))
            continue;
        if (!object_contacts(world, it, 0))
            return false;
        for (uint32_t i = 0; i < world->contacts.count; i++) {
            const shove_body_contact *contact = &world->contacts.items[i];
            const object *other = registry_find(&world->objects, contact->other);
            bool other_draws_it =
                other && other < it && other->motion == SHOVE_MOTION_DYNAMIC && pen_reaches_body(self, other, &frame);
            if (!other_draws_it)
                draw_contact(self, it, contact);
        }
    }
    return true;
}

bool draw_sleep(const pen *self) {
    shove_world *world = self->world;
    FOR_EACH_SLOT (&world->objects, slot) {
        const object *it = object_at(world, slot);
        shove_pose frame;
        if (it->mobility == SHOVE_ANCHORED || !pen_reaches_body(self, it, &frame))
            continue;
        uint32_t color = it->motion == SHOVE_MOTION_STATIC                     ? INK_CYAN
                         : it->stopped                                         ? INK_GREY
                         : world->backend->is_asleep(world->physics, it->body) ? INK_BLUE
                                                                               : INK_GREEN;
        aabb bounds = shape_bounds(it->collider);
        pen_box(self, frame, dvec3_from(bounds.min), dvec3_from(bounds.max), color);
    }
    return true;
}
