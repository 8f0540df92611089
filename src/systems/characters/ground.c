#include "systems/characters/ground.h"

#include "systems/crush/crush.h"
#include "world/interactions.h"

/* As shares of the character's radius. */
#define RESTING 0.01 /* a gap that counts as none */
#define MARGIN 0.05  /* how far past an edge, or above a step, a ray goes */

#define DOWN ((dvec3){0, -1, 0})

static bool can_support(void *context, uint64_t tag, const shove_surface *surface) {
    const walker *who = context;
    return id_slot(tag) != slot_of(who->it) && !surface->sensor &&
           class_is_blocked(who->world, who->it->class_index, surface->class_index) &&
           !crush_lets_through(who->world, tag, id_of(who->world, who->it));
}

static bool ray(const walker *who, dvec3 from, dvec3 direction, double reach, shove_body_hit *hit) {
    shove_body_filter filter = {can_support, (void *)who};
    return who->world->backend->cast_ray(who->world->physics, from, direction, reach, filter, hit);
}

static bool floor_below(const walker *who, dvec3 from, double reach, shove_body_hit *hit) {
    return ray(who, from, DOWN, reach, hit) && hit->distance > 0 && hit->normal.y >= who->self->least_up;
}

static ground_contact on_plane(const walker *who, const shove_body_hit *hit) {
    double distance = dvec3_dot(dvec3_sub(who->heel, hit->point), hit->normal);
    return (ground_contact){object_at(who->world, id_slot(hit->tag)),
                            dvec3_add_scaled(who->heel, hit->normal, -distance), hit->normal,
                            distance - who->self->radius};
}

/* Against a level edge through `point`; `outward` is level, and points from the edge to the character. */
static ground_contact on_edge(const walker *who, uint64_t tag, dvec3 point, dvec3 outward) {
    dvec3 offset = dvec3_sub(who->heel, point);
    offset = dvec3_add_scaled((dvec3){0, fmax(offset.y, 0), 0}, outward, dvec3_dot(offset, outward));
    return (ground_contact){object_at(who->world, id_slot(tag)), dvec3_sub(who->heel, offset),
                            dvec3_unit_or(offset, DVEC3_UP), dvec3_length(offset) - who->self->radius};
}

/* What the probe hit may be a slope, or the edge of something flatter. `below` is the floor straight down, or null. */
static ground_contact classify_hit(const walker *who, const shove_body_hit *hit, const shove_body_hit *below) {
    const character *self = who->self;
    double margin = MARGIN * self->radius;
    dvec3 outward = dvec3_unit_or(level_part(hit->normal), DVEC3_ZERO);
    dvec3 above_tread = dvec3_add_scaled(dvec3_add_scaled(hit->point, outward, -margin), DVEC3_UP, 3 * margin);
    shove_body_hit tread;
    bool has_tread = floor_below(who, above_tread, 6 * margin, &tread);
    if (has_tread && dvec3_dot(tread.normal, hit->normal) > 0.999)
        return on_plane(who, hit);
    ground_contact edge = on_edge(who, hit->tag, hit->point, outward);
    edge.ledge = !below || hit->point.y - below->point.y > self->step_height + margin;
    bool holds = edge.normal.y >= self->least_up || (has_tread && !edge.ledge);
    return holds && (has_tread || hit->normal.y >= self->least_up) ? edge : (ground_contact){0};
}

ground_contact find_ground(const walker *who, double reach) {
    const character *self = who->self;
    shove_body_hit below, hit;
    bool has_below = floor_below(who, who->heel, self->radius / self->least_up + self->step_height, &below);
    ground_contact straight = has_below ? on_plane(who, &below) : (ground_contact){0};
    if (has_below && straight.gap < RESTING * self->radius && straight.gap > -RESTING / 2 * self->radius)
        return straight;
    shove_pose from = {who->heel, DQUAT_IDENTITY};
    shove_body_filter filter = {can_support, (void *)who};
    ground_contact found = {0};
    if (who->world->backend->cast_shape(who->world->physics, self->probe, &from, DOWN,
                                        reach + 5 * PROBE_SKIN * self->radius, filter, &hit) &&
        hit.normal.y > 0)
        found = classify_hit(who, &hit, has_below ? &below : NULL);
    if (found.ground && found.gap <= (found.ledge ? MARGIN * self->radius : reach))
        return found;
    return has_below && straight.gap <= reach ? straight : (ground_contact){0};
}

/* Whether there is room above the obstacle, and ground on it no more than a step above `floor`. The second try, further
 * in, finds the top of a bevelled step. */
static bool is_step(const walker *who, const shove_body_contact *contact, dvec3 outward, double floor) {
    const character *self = who->self;
    double margin = MARGIN * self->radius;
    double to_contact = dvec3_dot(dvec3_sub(who->heel, contact->point), outward);
    dvec3 eye = {who->heel.x, floor + self->step_height + margin, who->heel.z}, inward = dvec3_scale(outward, -1);
    const double depths[] = {to_contact + margin, to_contact + 0.7 * self->radius};
    shove_body_hit hit;
    double clear = ray(who, eye, inward, depths[1], &hit) ? hit.distance : depths[1];
    for (int i = 0; i < 2 && depths[i] <= clear; i++)
        if (floor_below(who, dvec3_add_scaled(eye, inward, depths[i]), self->step_height, &hit))
            return hit.point.y > contact->point.y - 2 * margin;
    return false;
}

static bool is_against(const walker *who, const shove_body_contact *contact) {
    double gap = dvec3_dot(dvec3_sub(who->heel, contact->point), contact->normal) - who->self->radius;
    return contact->impulse > 0 ||
           (gap < MARGIN * who->self->radius && contact->separation < MARGIN * who->self->radius);
}

surroundings read_contacts(const walker *who, ground_contact *under) {
    const character *self = who->self;
    shove_world *world = who->world;
    const dvec3 walk = level_part(self->walk), heading = dvec3_unit_or(walk, DVEC3_ZERO);
    bool can_step = under->ground || self->climbing;
    double floor = under->ground && !(self->climbing && under->point.y < self->floor) ? under->point.y : self->floor;
    dvec3 borne = DVEC3_ZERO;
    surroundings around = {.wish = walk};
    ground_contact step = {0};
    object *side = NULL;
    for (uint32_t i = 0; i < world->contacts.count; i++) {
        const shove_body_contact *contact = &world->contacts.items[i];
        object *other = registry_find(&world->objects, contact->other);
        if (!other || !has_body(other) || !is_against(who, contact) ||
            (can_step && contact->point.y < floor + MARGIN * self->radius))
            continue;
        around.jostled |= other->motion != SHOVE_MOTION_STATIC && contact->impulse > 0;
        around.slipping |= contact->normal.y > 0.1;
        borne = dvec3_add_scaled(borne, contact->normal, contact->impulse);
        side = contact->normal.y > 0 && contact->impulse > 0 ? other : side;
        if (fabs(contact->normal.y) >= self->least_up)
            continue;
        dvec3 outward = dvec3_unit_or(level_part(contact->normal), DVEC3_ZERO);
        if (can_step && contact->normal.y > -0.1 && dvec3_dot(heading, outward) < -0.1 &&
            is_step(who, contact, outward, floor))
            step = on_edge(who, contact->other, contact->point, outward);
        else if (!is_simulated(other))
            around.wish = dvec3_add_scaled(around.wish, outward, -fmin(dvec3_dot(around.wish, outward), 0));
    }
    if (dvec3_dot(around.wish, walk) <= 0)
        around.wish = DVEC3_ZERO;
    dvec3 bearing = dvec3_unit_or(borne, DVEC3_UP);
    if (!under->ground && side && bearing.y >= self->least_up &&
        borne.y > -0.5 * weight_of(who).y * step_seconds(world))
        *under = (ground_contact){side, dvec3_add_scaled(who->heel, bearing, -self->radius), bearing, .ledge = true};
    if (step.ground && step.gap < 2 * MARGIN * self->radius) {
        step.step_up = true;
        step.point.y = floor;
        *under = step;
    }
    return around;
}
