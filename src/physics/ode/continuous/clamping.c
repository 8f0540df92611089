/* Chooses how deep a pair may go, finds the time of impact, and undoes the motion after it. */
#include "physics/ode/continuous/clamping.h"

#include "collide/queries/query.h"
#include "physics/ode/bodies/motion.h"
#include "physics/ode/contacts/touches.h"
#include "physics/ode/continuous/impact.h"
#include "physics/ode/overlap/depenetration.h"

#define ROUND_THICKNESS 0.03 /* m: a round solid that is deeper in a mesh may come to rest on a face beneath */
enum { MOST_CLAMPS = 3 };    /* in steps running */

static dvec3 first_center(const ode_body *body) { return dvec3_sub(body->center, body->travel); }

double ode_turn_arc(const ode_part *part, const ode_body *body, dvec3 turn) {
    const shape_part *shape = part->shape;
    dvec3 middle = dvec3_sub(dvec3_add(dvec3_from(shape->frame.position),
                                       dvec3_from(quat_rotate(shape->frame.rotation, aabb_center(shape->bounds)))),
                             body->def.center_of_mass);
    double arm = dvec3_length(middle) + vec3_length(vec3_sub(aabb_half(shape->bounds), vec3_splat(shape->radius)));
    return arm * lesser(dvec3_length(turn), 2);
}

/* A body's motion as seen from an obstacle. The turn of a loose obstacle that is the smaller carries nothing. */
typedef struct relative_motion {
    dvec3 travel, turn;
} relative_motion;

static relative_motion motion_past(const ode_body *body, const ode_body *obstacle) {
    if (!obstacle->awake)
        return (relative_motion){body->travel, body->turn};
    if (is_zero(obstacle->turn) || (is_free(obstacle) && obstacle->reach < body->reach))
        return (relative_motion){dvec3_sub(body->travel, obstacle->travel), body->turn};
    dvec3 end = dquat_unrotate(ode_turn(obstacle->turn), dvec3_sub(body->center, obstacle->center));
    return (relative_motion){dvec3_sub(end, dvec3_sub(first_center(body), first_center(obstacle))),
                             dvec3_sub(body->turn, obstacle->turn)};
}

dvec3 ode_travel_past(const ode_body *body, const ode_body *obstacle) { return motion_past(body, obstacle).travel; }

/* The last defence, for a part that is sunk or being crushed: its core may leave the obstacle, but not enter it. */
static void guard_core(ode_backend *self, const ode_part *part, const ode_part *other) {
    ode_body *body = body_of(self, part), *obstacle = body_of(self, other);
    relative_motion past = motion_past(body, obstacle);
    dvec3 from = pose_point(part->frame, dvec3_from(part->shape->core)), arm = dvec3_sub(from, first_center(body));
    dvec3 travel = dvec3_add(past.travel, dvec3_sub(dquat_rotate(ode_turn(past.turn), arm), arm));
    double standoff = SKIN_SHARE * part->shape->core_radius;
    dvec3 direction = dvec3_unit_or(travel, (dvec3){1, 0, 0});
    dquat frame = other->frame.rotation;
    part_hit hit;
    if (!part_cast_ray(other->shape, vec3_from(dquat_unrotate(frame, dvec3_sub(from, other->frame.position))),
                       vec3_from(dquat_unrotate(frame, direction)), (float)(dvec3_length(travel) + standoff), &hit) ||
        hit.distance <= 0)
        return;
    dvec3 normal = dquat_rotate(frame, dvec3_from(hit.normal));
    double height = -hit.distance * dvec3_dot(direction, normal);
    double excess = -dvec3_dot(travel, normal) - greater(height - standoff, 0);
    bool escaping = has_escape(self, body, other) && dvec3_dot(normal, body->escape.direction) < 0.5;
    if (excess <= 0 || escaping || (is_heightfield(other->shape) && hit.normal.y < 0))
        return;
    ode_undo_motion(body, dvec3_scale(normal, -excess), NO_VECTOR);
    double closing = dvec3_dot(dvec3_sub(point_velocity(obstacle, from), body->state.velocity), normal);
    ode_add_velocity(body, dvec3_scale(normal, greater(closing, 0)));
}

/* The depth that takes a part's core through the obstacle is both cores, or its own alone in a mesh. Clamping costs
 * time, which would blunt a collision and pull on joints, so only a plain landing is not given more of that depth. */
static double thickness_for(const ode_body *body, const ode_part *part, const ode_part *other, bool plain) {
    double core = thickness_of(part->shape), beneath = other->shape->core_radius;
    if (other->shape->mesh && part->shape->round && !body->joints.count)
        return lesser(core, ROUND_THICKNESS);
    if (plain || other->shape->mesh || part->shape->mesh)
        return core;
    return core + (body->joints.count ? beneath : lesser(beneath, core));
}

static impact find_impact(const ode_body *body, const ode_part *part, const ode_part *other, relative_motion past,
                          impact_query *query) {
    dquat frame = other->frame.rotation;
    shove_pose start = pose_relative(other->frame, part->frame);
    query->obstacle = other->shape;
    query->part = part->shape;
    query->start = (affine_map){linear_from_rotation(start.rotation), start.position};
    query->center = dquat_unrotate(frame, dvec3_sub(first_center(body), other->frame.position));
    query->travel = dquat_unrotate(frame, past.travel);
    query->turn = dquat_unrotate(frame, past.turn);
    impact found = ode_find_impact(query);
    found.lift = dquat_rotate(frame, found.lift);
    return found;
}

/* A contact stops a point that goes straight, but one on a turning body curves away by up to swing * angle / 2. That
 * recurs at every step, so clamping would slow a spinning body down; it is lifted by as much instead. So is a body that
 * clamping has not helped. */
static void clamp_or_lift(ode_backend *self, ode_body *body, relative_motion past, const impact_query *query,
                          impact found, bool may_lift) {
    if (body->clamped_in != self->step)
        body->clamped = body->clamped_in + 1 == self->step ? body->clamped + 1 : 1;
    body->clamped_in = self->step;
    double curve = query->arc * lesser(dvec3_length(past.turn), 2) / 2, lost = 1 - found.share;
    if (may_lift && (dvec3_length(found.lift) < curve + query->skin || body->clamped > MOST_CLAMPS)) {
        ode_undo_motion(body, reversed(found.lift), NO_VECTOR);
        body->lifted = true;
        return;
    }
    ode_undo_motion(body, dvec3_scale(past.travel, lost), dvec3_scale(past.turn, lost));
    if (!body->constrained) /* it has not fallen for the whole step */
        ode_add_velocity(body, dvec3_scale(body->gain, -lost));
    body->gain = dvec3_scale(body->gain, found.share);
}

/* A plain landing is stopped at the surface, which spares it the hop with which ODE ends an overlap. */
void ode_clamp_motion(ode_backend *self, uint32_t id, uint32_t other_id, bool may_lift) {
    const ode_part *part = &self->parts.items[id], *other = &self->parts.items[other_id];
    ode_body *body = body_of(self, part), *obstacle = body_of(self, other);
    bool plain = !is_free(obstacle) && (!body->joints.count || body->def.locked) &&
                 pair_restitution(&part->surface, &other->surface) == 0;
    relative_motion past = motion_past(body, obstacle);
    impact_query query = {.arc = ode_turn_arc(part, body, past.turn),
                          .thickness = thickness_for(body, part, other, plain)};
    uint32_t touch_id = ode_find_touch(self, id, other_id, 0);
    const ode_touch *touch = touch_id ? &self->touches.items[touch_id] : NULL;
    double depth = touch && touch->seen_in == self->step ? greater(-touch->separation, 0) : 0;
    query.skin = skin_of(part->shape);
    query.landing = plain && !touch;
    if (depth + dvec3_length(past.travel) + query.arc <=
        (query.landing ? 2 * query.skin : DEEP_SHARE * query.thickness))
        return;
    bool sunk =
        depth > SUNK_SHARE * query.thickness || is_escaping(self, body, other) || is_escaping(self, obstacle, part);
    impact found = sunk ? (impact){1, .unsure = true} : find_impact(body, part, other, past, &query);
    body->search_work += found.work;
    body->carried |= found.share < 1 && obstacle->awake;
    if (found.share < 1)
        clamp_or_lift(self, body, past, &query, found, may_lift && touch);
    if (found.unsure && !is_free(obstacle))
        guard_core(self, part, other);
}
