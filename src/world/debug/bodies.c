/* The overlays that show each body by itself. */
#include "systems/tanks/tanks.h"
#include "world/debug/pen.h"
#include "world/objects/motion.h"

typedef const char *stored_text;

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
    for (uint32_t slot = world->objects.first; slot; slot = slot_after(&world->objects, slot)) {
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
    for (uint32_t slot = world->objects.first; slot; slot = slot_after(&world->objects, slot)) {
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

/* An upright gauge, whose filled part goes from green to red as it empties. */
static void draw_gauge(const pen *self, dvec3 foot, double fill) {
    const double height = 0.6, half = 0.04;
    shove_pose pose = {foot, DQUAT_IDENTITY};
    pen_box(self, pose, (dvec3){-2 * half, 0, -2 * half}, (dvec3){2 * half, height, 2 * half}, INK_WHITE);
    uint32_t color = fill > 0.5 ? INK_GREEN : fill > 0.2 ? INK_ORANGE : INK_RED;
    pen_box(self, pose, (dvec3){-half, 0, -half}, (dvec3){half, height * fill, half}, color);
}

bool draw_tanks(const pen *self) {
    shove_world *world = self->world;
    for (uint32_t slot = world->objects.first; slot; slot = slot_after(&world->objects, slot)) {
        const object *it = object_at(world, slot);
        shove_pose frame;
        if (!pen_reaches_body(self, it, &frame))
            continue;
        double fill = tank_fill(world, it);
        if (fill >= 1 && it->mobility != SHOVE_CHARACTER && !SETTING(it, stored_text, owner))
            continue;
        aabb bounds = aabb_transform(shape_bounds(it->collider), transform_from(frame, frame.position));
        vec3 middle = aabb_center(bounds);
        draw_gauge(self, dvec3_add(frame.position, (dvec3){middle.x, bounds.max.y + 0.15, middle.z}), fill);
    }
    return true;
}
