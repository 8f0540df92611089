/* A sweep along the part's travel tells whether it really hits what a contact stands for. */
#include "physics/ode/contacts/ghost_contacts.h"

#include "physics/ode/continuous/clamping.h"
#include "physics/ode/continuous/impact.h"

#define LEAST_DEPTH 0.0005 /* m in a step: a lesser overshoot may be the solver's tremor, and is worth no search */
#define SAME_SIDE 0.7      /* a cosine: normals more than 45 degrees apart belong to different faces */

/* The first moment at which a straight travel is `depth` into the obstacle. The normal is in the world. */
static impact try_travel(const ode_part *part, const ode_part *obstacle, dvec3 travel, double depth) {
    shove_pose start = pose_relative(obstacle->frame, part->frame);
    impact_query query = {obstacle->shape,
                          part->shape,
                          {linear_from_rotation(start.rotation), start.position},
                          .travel = dquat_unrotate(obstacle->frame.rotation, travel),
                          .thickness = thickness_of(part->shape),
                          .skin = depth / 2,
                          .landing = true,
                          .strict = true};
    impact found = ode_find_impact(&query);
    found.normal = dquat_rotate(obstacle->frame.rotation, found.normal);
    return found;
}

/* m: how far the travel of b takes it past the contact's plane, or further past. */
static double overshoot_of(const ode_contact *point, dvec3 travel) {
    return lesser(point->depth, 0) - dvec3_dot(point->normal, travel);
}

/* Where a contact is true, the part really gets as deep as it overshoots. One that skims gets no deeper than it rides
 * in its own tile. If it hits another face, a contact across a gap can wait, as the sweep guards the step. */
uint32_t ode_drop_ghost_contacts(ode_backend *self, const ode_part *a, const ode_part *b, ode_contact *points,
                                 uint32_t count) {
    const ode_body *body_a = body_of(self, a), *body_b = body_of(self, b);
    bool b_moves = is_free(body_b) && (!is_free(body_a) || body_b->reach <= body_a->reach);
    const ode_part *part = b_moves ? b : a, *obstacle = b_moves ? a : b;
    ode_body *body = body_of(self, part);
    shove_motion motion = body_of(self, obstacle)->def.motion;
    bool at_seams = motion == SHOVE_MOTION_STATIC ? part->among_static : motion != SHOVE_MOTION_DYNAMIC;
    if (!at_seams && margin_of(a->shape) == 0 && margin_of(b->shape) == 0)
        return count;
    dvec3 velocity = dvec3_sub(point_velocity(body_b, body->center), point_velocity(body_a, body->center));
    dvec3 travel = dvec3_scale(velocity, self->seconds);
    double skin = skin_of(part->shape), worst = 0;
    for (uint32_t i = 0; i < count; i++)
        worst = at_seams || points[i].depth < 0 ? greater(worst, overshoot_of(&points[i], travel)) : worst;
    double depth = between(worst / 2, lesser(skin, LEAST_DEPTH), skin * DEEP_SHARE / SKIN_SHARE);
    if (worst <= depth)
        return count;
    impact found = try_travel(part, obstacle, b_moves ? travel : reversed(travel), depth);
    body->search_work += found.work;
    dvec3 struck = b_moves ? found.normal : reversed(found.normal);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool missed = points[i].depth < 0 ? found.share == 1 || dvec3_dot(points[i].normal, struck) < SAME_SIDE
                                          : found.share == 1 && at_seams;
        if (!missed || found.unsure || overshoot_of(&points[i], travel) <= depth)
            points[kept++] = points[i];
    }
    return kept;
}
