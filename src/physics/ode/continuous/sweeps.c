/* Chooses the pairs to sweep, in stages: against what rests, what moves, and sensors. */
#include "physics/ode/continuous/sweeps.h"

#include "physics/ode/bodies/parts.h"
#include "physics/ode/contacts/filter.h"
#include "physics/ode/contacts/narrow.h"
#include "physics/ode/contacts/touches.h"
#include "physics/ode/continuous/clamping.h"
#include "physics/ode/continuous/impact.h"

enum { MOST_LIFTS = 2 }; /* of one body, in one stage */

static double motion_of(const ode_body *body) {
    return dvec3_length(body->travel) + body->reach * dvec3_length(body->turn);
}

/* A part that ends the step inside is noted here too, a step before ODE would see it. */
static void cross(ode_backend *self, uint32_t id, uint32_t other_id) {
    const ode_part *part = &self->parts.items[id], *other = &self->parts.items[other_id];
    if (ode_runs_into(part, other, ode_travel_past(body_of(self, part), body_of(self, other))))
        ode_note_touch(self, id < other_id ? id : other_id, id < other_id ? other_id : id, 0, SHOVE_PAIR_NOTIFY);
}

typedef enum sweep_stage { PAST_RESTING, PAST_AWAKE, PAST_RESTING_AGAIN, PAST_SENSORS } sweep_stage;

static bool may_clamp(const ode_body *body, const ode_body *obstacle) {
    return is_free(body) && !(body->joints.count && is_free(obstacle));
}

/* Clamping a body's motion carries it along with the other, so of two that could be clamped, the faster is. */
static void sweep_pair(ode_backend *self, uint32_t id, uint32_t other_id, sweep_stage stage, bool may_lift) {
    const ode_part *part = &self->parts.items[id], *other = &self->parts.items[other_id];
    ode_body *body = body_of(self, part), *obstacle = body_of(self, other);
    shove_pair_response response = ode_response(self, part, other);
    if (response == SHOVE_PAIR_NOTIFY) {
        body->passing = true;
        if (stage == PAST_SENSORS)
            cross(self, id, other_id);
    } else if (response != SHOVE_PAIR_IGNORE && stage != PAST_SENSORS) {
        bool yields = may_clamp(body, obstacle) && response != SHOVE_PAIR_A_MOVES_B;
        bool other_yields = may_clamp(obstacle, body) && response != SHOVE_PAIR_B_MOVES_A;
        if (yields &&
            !(other_yields && squared_length(obstacle->state.velocity) > squared_length(body->state.velocity)))
            ode_clamp_motion(self, id, other_id, may_lift);
        else if (other_yields)
            ode_clamp_motion(self, other_id, id, may_lift);
    }
}

static aabb swept_box(const ode_part *part, const ode_body *body, double arc) {
    return aabb_grow(aabb_sweep(part->first_box, vec3_from(body->travel)), (float)arc);
}

/* Of the awake bodies. */
typedef struct survey {
    double thinnest; /* m: the least core among the free ones, which nothing must leap over */
    bool some_driven;
} survey;

/* A driven body gives way no more than a resting one, so what may be crushed against it meets it in the same stages. */
static void sweep_body(ode_backend *self, const ode_body *body, sweep_stage stage, survey all, bool may_lift) {
    FOR_EACH_PART(id, self, body) {
        const ode_part *part = &self->parts.items[id];
        double arc = ode_turn_arc(part, body, body->turn), motion = dvec3_length(body->travel) + arc;
        double core = part->shape->core_radius;
        bool loose = is_free(body) && (!body->joints.count || body->def.locked);
        bool leaps = is_free(body) ? motion > core + all.thinnest && !body->joints.count
                                   : motion > all.thinnest + (part->shape->mesh ? 0 : core);
        bool meets_resting = stage != PAST_AWAKE && (loose || body->pressed || motion > DEEP_SHARE * core);
        bool meets_awake = (stage == PAST_AWAKE || stage == PAST_SENSORS) && leaps;
        bool meets_driven = meets_resting && all.some_driven && is_free(body) &&
                            (body->pressed || body->carried || is_thin(part->shape));
        aabb box = swept_box(part, body, arc);
        self->nearby.count = 0;
        if (meets_resting)
            ode_find_parts(self, TREE_RESTING, box);
        if (meets_awake || meets_driven)
            ode_find_parts(self, TREE_AWAKE, box);
        for (uint32_t i = 0; i < self->nearby.count; i++)
            if (meets_awake || !is_free(body_of(self, &self->parts.items[self->nearby.items[i]])))
                sweep_pair(self, id, self->nearby.items[i], stage, may_lift);
    }
}

static survey survey_awake(const ode_backend *self) {
    survey all = {1e300};
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const ode_body *body = &self->bodies.items[self->awake.items[i]];
        all.thinnest = is_free(body) ? lesser(all.thinnest, body->thinnest) : all.thinnest;
        all.some_driven |= !is_free(body);
    }
    return all;
}

/* Two fast parts may meet where neither began. */
static void widen_boxes(ode_backend *self, double thinnest) {
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const ode_body *body = &self->bodies.items[self->awake.items[i]];
        if (motion_of(body) <= thinnest)
            continue;
        FOR_EACH_PART(id, self, body) {
            ode_part *part = &self->parts.items[id];
            part->box = swept_box(part, body, ode_turn_arc(part, body, body->turn));
        }
        self->awake_tree_stale = true;
    }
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
    survey all = survey_awake(self);
    widen_boxes(self, all.thinnest);
    for (sweep_stage stage = PAST_RESTING; stage <= PAST_SENSORS; stage++)
        for (uint32_t i = 0; i < self->awake.count; i++) {
            ode_body *body = &self->bodies.items[self->awake.items[i]];
            bool due = is_due(body, stage, all.thinnest);
            for (int lifts = 0; due; lifts++) {
                body->lifted = false;
                sweep_body(self, body, stage, all, lifts < MOST_LIFTS);
                due = body->lifted;
            }
        }
}
