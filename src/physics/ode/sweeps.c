#include "physics/ode/sweeps.h"

#include "collide/query.h"
#include "physics/ode/escapes.h"
#include "physics/ode/impact.h"
#include "physics/ode/motion.h"
#include "physics/ode/narrow.h"
#include "physics/ode/parts.h"
#include "physics/ode/touches.h"

#define SKIN 0.005 /* m: how deep a thick part is held, well past SURFACE_LAYER so that ODE finds the contact */

#define ROUND_THICKNESS 0.03 /* m: a round solid that is deeper in a mesh may come to rest on a face beneath */
enum { MOST_HOLDS = 3, MOST_LIFTS = 2 }; /* in steps running; in one step */

static dvec3 first_center(const ode_body *body) { return dvec3_sub(body->center, body->travel); }

static double motion_of(const ode_body *body) {
    return dvec3_length(body->travel) + body->reach * dvec3_length(body->turn);
}

/* How far a turn about the centre of mass moves the part's surface, at most. A capsule turns as its segment does. */
static double swing_of(const ode_part *part, const ode_body *body, dvec3 turn) {
    const shape_part *shape = part->shape;
    dvec3 middle = dvec3_sub(dvec3_add(dvec3_from(shape->frame.position),
                                       dvec3_from(quat_rotate(shape->frame.rotation, aabb_center(shape->bounds)))),
                             body->def.center_of_mass);
    double arm = dvec3_length(middle) + vec3_length(vec3_sub(aabb_half(shape->bounds), vec3_splat(shape->radius)));
    return arm * lesser(dvec3_length(turn), 2);
}

/* A body's motion as seen from an obstacle. The turn of a loose obstacle that is the smaller carries nothing. */
typedef struct passage {
    dvec3 travel, turn;
} passage;

static passage passage_past(const ode_body *body, const ode_body *obstacle) {
    if (!obstacle->awake)
        return (passage){body->travel, body->turn};
    if (is_zero(obstacle->turn) || (is_free(obstacle) && obstacle->reach < body->reach))
        return (passage){dvec3_sub(body->travel, obstacle->travel), body->turn};
    dvec3 end = dquat_unrotate(ode_turn(obstacle->turn), dvec3_sub(body->center, obstacle->center));
    return (passage){dvec3_sub(end, dvec3_sub(first_center(body), first_center(obstacle))),
                     dvec3_sub(body->turn, obstacle->turn)};
}

/* The last defence, for a part that is sunk or being crushed: its core may leave the obstacle, but not enter it. */
static void guard_core(ode_backend *self, const ode_part *part, const ode_part *other) {
    ode_body *body = body_of(self, part), *obstacle = body_of(self, other);
    passage past = passage_past(body, obstacle);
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
    bool way_out = is_escaping(self, body, other) && dvec3_dot(normal, body->escape.direction) < 0.5;
    if (excess <= 0 || way_out || (is_heightfield(other->shape) && hit.normal.y < 0))
        return;
    ode_take_back(body, dvec3_scale(normal, -excess), NO_VECTOR);
    double closing = dvec3_dot(dvec3_sub(point_velocity(obstacle, from), body->state.velocity), normal);
    ode_nudge(body, dvec3_scale(normal, greater(closing, 0)));
}

/* The depth that takes a part's core through the obstacle is both cores, or its own alone in a mesh. Holding costs
 * time, which would blunt a collision and pull on joints, so only a plain landing is not given more of that depth. */
static double thickness_for(const ode_body *body, const ode_part *part, const ode_part *other, bool plain) {
    double core = thickness_of(part->shape), beneath = other->shape->core_radius;
    if (other->shape->mesh && part->shape->round && !body->joints.count)
        return lesser(core, ROUND_THICKNESS);
    if (plain || other->shape->mesh || part->shape->mesh)
        return core;
    return core + (body->joints.count ? beneath : lesser(beneath, core));
}

static impact find_impact(const ode_body *body, const ode_part *part, const ode_part *other, passage past,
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
 * recurs at every step, so holding would slow a spinning body down; it is lifted by as much instead. So is a body that
 * holding has not helped. */
static void hinder(ode_backend *self, ode_body *body, passage past, const impact_query *query, impact found,
                   bool may_lift) {
    if (body->hindered_in != self->step)
        body->hindered = body->hindered_in + 1 == self->step ? body->hindered + 1 : 1;
    body->hindered_in = self->step;
    double curve = query->swing * lesser(dvec3_length(past.turn), 2) / 2, lost = 1 - found.share;
    if (may_lift && (dvec3_length(found.lift) < curve + query->skin || body->hindered > MOST_HOLDS)) {
        ode_take_back(body, reversed(found.lift), NO_VECTOR);
        body->lifted = true;
        return;
    }
    ode_take_back(body, dvec3_scale(past.travel, lost), dvec3_scale(past.turn, lost));
    if (!body->held) /* it has not fallen for the whole step */
        ode_nudge(body, dvec3_scale(body->gain, -lost));
    body->gain = dvec3_scale(body->gain, found.share);
}

/* A plain landing is held at the surface, which spares it the hop with which ODE ends an overlap. */
static void hold_at(ode_backend *self, uint32_t id, uint32_t other_id, bool may_lift) {
    const ode_part *part = &self->parts.items[id], *other = &self->parts.items[other_id];
    ode_body *body = body_of(self, part), *obstacle = body_of(self, other);
    bool plain = !is_free(obstacle) && (!body->joints.count || body->def.locked) &&
                 pair_restitution(&part->surface, &other->surface) == 0;
    passage past = passage_past(body, obstacle);
    impact_query query = {.swing = swing_of(part, body, past.turn),
                          .thickness = thickness_for(body, part, other, plain)};
    uint32_t touch_id = ode_find_touch(self, id, other_id, 0);
    const ode_touch *touch = touch_id ? &self->touches.items[touch_id] : NULL;
    double depth = touch && touch->seen_in == self->step ? greater(-touch->separation, 0) : 0;
    query.skin = lesser(SKIN, SKIN_SHARE * thickness_of(part->shape));
    query.landing = plain && !touch;
    if (depth + dvec3_length(past.travel) + query.swing <=
        (query.landing ? 2 * query.skin : DEEP_SHARE * query.thickness))
        return;
    bool sunk =
        depth > SUNK_SHARE * query.thickness || is_escaping(self, body, other) || is_escaping(self, obstacle, part);
    impact found = sunk ? (impact){1, .unsure = true} : find_impact(body, part, other, past, &query);
    body->searching += found.work;
    body->carried |= found.share < 1 && obstacle->awake;
    if (found.share < 1)
        hinder(self, body, past, &query, found, may_lift && touch);
    if (found.unsure && !is_free(obstacle))
        guard_core(self, part, other);
}

/* A part that ends the step inside is noted here too, a step before ODE would see it. */
static void cross(ode_backend *self, uint32_t id, uint32_t other_id) {
    const ode_part *part = &self->parts.items[id], *other = &self->parts.items[other_id];
    if (ode_runs_into(part, other, passage_past(body_of(self, part), body_of(self, other)).travel))
        ode_note_touch(self, id < other_id ? id : other_id, id < other_id ? other_id : id, 0, SHOVE_PAIR_NOTIFY);
}

typedef enum sweep_stage { PAST_RESTING, PAST_AWAKE, PAST_RESTING_AGAIN, PAST_SENSORS } sweep_stage;

static bool may_hold(const ode_body *body, const ode_body *obstacle) {
    return is_free(body) && !(body->joints.count && is_free(obstacle));
}

/* Holding a body back carries it along with the other, so of two that could be held, the faster is. */
static void meet(ode_backend *self, uint32_t id, uint32_t other_id, sweep_stage stage, bool may_lift) {
    const ode_part *part = &self->parts.items[id], *other = &self->parts.items[other_id];
    ode_body *body = body_of(self, part), *obstacle = body_of(self, other);
    shove_pair_response response = ode_response(self, part, other);
    if (response == SHOVE_PAIR_NOTIFY) {
        body->passing = true;
        if (stage == PAST_SENSORS)
            cross(self, id, other_id);
    } else if (response != SHOVE_PAIR_IGNORE && stage != PAST_SENSORS) {
        bool yields = may_hold(body, obstacle) && response != SHOVE_PAIR_A_MOVES_B;
        bool other_yields = may_hold(obstacle, body) && response != SHOVE_PAIR_B_MOVES_A;
        if (yields &&
            !(other_yields && squared_length(obstacle->state.velocity) > squared_length(body->state.velocity)))
            hold_at(self, id, other_id, may_lift);
        else if (other_yields)
            hold_at(self, other_id, id, may_lift);
    }
}

static aabb box_of_way(const ode_part *part, const ode_body *body, double swing) {
    return aabb_grow(aabb_sweep(part->first_box, vec3_from(body->travel)), (float)swing);
}

/* `thinnest` is the least core among the free bodies, which nothing must leap over. */
static void sweep_body(ode_backend *self, const ode_body *body, sweep_stage stage, double thinnest, bool may_lift) {
    FOR_EACH_PART(id, self, body) {
        const ode_part *part = &self->parts.items[id];
        double swing = swing_of(part, body, body->turn), motion = dvec3_length(body->travel) + swing;
        double core = part->shape->core_radius;
        bool loose = is_free(body) && (!body->joints.count || body->def.locked);
        bool leaps = is_free(body) ? motion > core + thinnest && !body->joints.count
                                   : motion > thinnest + (part->shape->mesh ? 0 : core);
        bool meets_resting = stage != PAST_AWAKE && (loose || body->pressed || motion > DEEP_SHARE * core);
        bool meets_awake = (stage == PAST_AWAKE || stage == PAST_SENSORS) && leaps;
        aabb box = box_of_way(part, body, swing);
        self->nearby.count = 0;
        if (meets_resting)
            ode_find_parts(self, TREE_RESTING, box);
        if (meets_awake)
            ode_find_parts(self, TREE_AWAKE, box);
        for (uint32_t i = 0; i < self->nearby.count; i++)
            meet(self, id, self->nearby.items[i], stage, may_lift);
    }
}

/* Two fast parts may meet where neither began. Returns the least thickness among the free bodies. */
static double widen_boxes(ode_backend *self) {
    double thinnest = 1e300;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const ode_body *body = &self->bodies.items[self->awake.items[i]];
        thinnest = is_free(body) ? lesser(thinnest, body->thinnest) : thinnest;
    }
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const ode_body *body = &self->bodies.items[self->awake.items[i]];
        if (motion_of(body) <= thinnest)
            continue;
        FOR_EACH_PART(id, self, body) {
            ode_part *part = &self->parts.items[id];
            part->box = box_of_way(part, body, swing_of(part, body, body->turn));
        }
        self->awake_tree_stale = true;
    }
    return thinnest;
}

static bool is_due(const ode_body *body, sweep_stage stage, double thinnest) {
    if (stage == PAST_AWAKE)
        return motion_of(body) > thinnest;
    if (stage == PAST_RESTING_AGAIN)
        return body->carried;
    if (stage == PAST_SENSORS)
        return body->passing;
    return body->pressed || motion_of(body) > 2 * lesser(SKIN, SKIN_SHARE * body->thinnest);
}

/* What rests comes first, since it settles how far the rest can give way, and has the last word. */
void ode_sweep(ode_backend *self) {
    double thinnest = widen_boxes(self);
    for (sweep_stage stage = PAST_RESTING; stage <= PAST_SENSORS; stage++)
        for (uint32_t i = 0; i < self->awake.count; i++) {
            ode_body *body = &self->bodies.items[self->awake.items[i]];
            bool due = is_due(body, stage, thinnest);
            for (int lifts = 0; due; lifts++) {
                body->lifted = false;
                sweep_body(self, body, stage, thinnest, lifts < MOST_LIFTS);
                due = body->lifted;
            }
        }
}
