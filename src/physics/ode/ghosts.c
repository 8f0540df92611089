#include "physics/ode/ghosts.h"

#include "physics/ode/holds.h"
#include "physics/ode/impact.h"

#define SAME_SIDE 0.7 /* a cosine: normals more than 45 degrees apart belong to different faces */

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

/* A contact is in doubt if the travel goes a skin's depth past its plane. A true one then shows as an impact. If that is
 * on another face, a contact across a gap can wait, as the sweep guards the step. */
uint32_t ode_drop_ghosts(ode_backend *self, const ode_part *a, const ode_part *b, ode_contact *points, uint32_t count) {
    const ode_body *body_a = body_of(self, a), *body_b = body_of(self, b);
    bool b_moves = is_free(body_b) && (!is_free(body_a) || body_b->reach <= body_a->reach);
    const ode_part *part = b_moves ? b : a, *obstacle = b_moves ? a : b;
    ode_body *body = body_of(self, part);
    shove_motion motion = body_of(self, obstacle)->def.motion;
    bool at_seams = motion == SHOVE_MOTION_STATIC ? part->among_static : motion != SHOVE_MOTION_DYNAMIC;
    if (!is_free(body) || !(at_seams || margin_of(a->shape) > 0 || margin_of(b->shape) > 0))
        return count;
    dvec3 velocity = dvec3_sub(body->state.velocity, point_velocity(body_of(self, obstacle), body->center));
    dvec3 travel = dvec3_scale(velocity, self->seconds);
    double skin = skin_of(part->shape);
    impact found = {.share = -1};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 normal = b_moves ? points[i].normal : reversed(points[i].normal);
        bool across_gap = points[i].depth < 0;
        bool ghost = (at_seams || across_gap) && lesser(points[i].depth, 0) - dvec3_dot(normal, travel) > skin;
        if (ghost && found.share < 0) {
            found = try_travel(part, obstacle, travel, skin);
            body->searching += found.work;
        }
        ghost &= !found.unsure && (found.share == 1 || (across_gap && dvec3_dot(normal, found.normal) < SAME_SIDE));
        if (!ghost)
            points[kept++] = points[i];
    }
    return kept;
}
