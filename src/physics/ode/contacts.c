#include "physics/ode/contacts.h"

#include "physics/ode/activity.h"
#include "physics/ode/escapes.h"
#include "physics/ode/geoms.h"
#include "physics/ode/ghosts.h"
#include "physics/ode/impact.h"
#include "physics/ode/motion.h"
#include "physics/ode/narrow.h"
#include "physics/ode/parts.h"
#include "physics/ode/touches.h"

/* Nothing bounces below what gravity adds along the normal in this time (s), or below this speed (m/s). */
#define LEAST_BOUNCE_TIME 0.1
#define LEAST_BOUNCE_SPEED 0.1
#define MOST_PARTING_SPEED 1.0 /* m/s: ODE leaves bodies with the speed at which it pushed them apart */
#define THIN_PUSH_SHARE 0.3    /* of a core: the most overlap by which two thin parts are pushed apart */
#define LEAST_SLIP 0.01        /* m/s */
#define SAME_NORMAL 0.95       /* a cosine */

static void add_pair(ode_backend *self, uint32_t a, uint32_t b) {
    self->out_of_memory |= !ARRAY_PUSH(self->allocator, self->pairs, (proxy_pair){a < b ? a : b, a < b ? b : a});
}

/* A body that is driven cannot be held back at a sleeper, so it wakes those on its way beforehand. */
static dvec3 driven_travel(const ode_backend *self, const ode_body *body) {
    return is_free(body) ? NO_VECTOR : dvec3_scale(body->state.velocity, self->seconds);
}

static void wake_if_touched(ode_backend *self, ode_part *waker, ode_part *sleeper) {
    ode_contact points[MOST_POINTS];
    const ode_body *by = body_of(self, waker), *body = body_of(self, sleeper);
    if (!is_sleeper(body) || body->def.motion != SHOVE_MOTION_DYNAMIC || !(is_free(by) || is_moving(by)))
        return;
    shove_pair_response response = ode_response(self, waker, sleeper);
    if ((response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_A_MOVES_B) &&
        (ode_collide(self, waker, sleeper, points) || ode_runs_into(waker, sleeper, driven_travel(self, by))))
        ode_wake(self, sleeper->body);
}

/* Here `next_pair` counts awake bodies, whose list grows on the way. */
void ode_meet_resting(ode_backend *self) {
    for (; self->next_pair < self->awake.count; self->next_pair++) {
        if (self->pair_refused)
            self->pairs.count = self->pairs_before_body;
        self->pairs_before_body = self->pairs.count;
        FOR_EACH_PART(id, self, &self->bodies.items[self->awake.items[self->next_pair]]) {
            self->nearby.count = 0;
            dvec3 travel = driven_travel(self, body_of(self, &self->parts.items[id]));
            ode_find_parts(self, TREE_RESTING, aabb_sweep(self->parts.items[id].box, vec3_from(travel)));
            uint32_t statics = 0;
            for (uint32_t i = 0; i < self->nearby.count; i++) {
                statics += body_of(self, &self->parts.items[self->nearby.items[i]])->def.motion == SHOVE_MOTION_STATIC;
                wake_if_touched(self, &self->parts.items[id], &self->parts.items[self->nearby.items[i]]);
                add_pair(self, id, self->nearby.items[i]);
            }
            self->parts.items[id].among_static = statics > 1;
        }
        self->pair_refused = false;
    }
}

static void meet_geoms(void *context, dGeomID geom_a, dGeomID geom_b) {
    ode_backend *self = context;
    uint32_t a = ode_geom_part(geom_a), b = ode_geom_part(geom_b);
    if (self->parts.items[a].body != self->parts.items[b].body)
        add_pair(self, a, b);
}

void ode_meet_awake(ode_backend *self) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->pairs.count; i++) { /* ODE's space finds again those whose sleeper has woken */
        proxy_pair pair = self->pairs.items[i];
        if (!body_of(self, &self->parts.items[pair.a])->awake || !body_of(self, &self->parts.items[pair.b])->awake)
            self->pairs.items[kept++] = pair;
    }
    self->pairs.count = kept;
    for (uint32_t i = 0; i < self->awake.count; i++)
        ode_enlist(self, self->awake.items[i]);
    dSpaceCollide(self->space, self, meet_geoms);
}

static bool yields(const ode_body *body, shove_pair_response response, shove_pair_response unfelt) {
    return is_free(body) && response != unfelt;
}

/* Gives the points that share the first one's normal a touch, and returns how many others it moved to the front. */
static uint32_t add_patch(ode_backend *self, uint32_t id, ode_contact *points, uint32_t count) {
    ode_touch *touch = &self->touches.items[id];
    uint32_t left = 0;
    dvec3 sum = NO_VECTOR;
    touch->normal = points[0].normal;
    touch->separation = -points[0].depth;
    touch->first_contact = self->contacts.count;
    for (uint32_t i = 0; i < count; i++) {
        if (i && dvec3_dot(points[i].normal, touch->normal) < SAME_NORMAL) {
            points[left++] = points[i];
            continue;
        }
        points[i].touch = id;
        self->contacts.items[self->contacts.count++] = points[i];
        touch->separation = lesser(touch->separation, -points[i].depth);
        sum = dvec3_add(sum, points[i].point);
    }
    touch->point = dvec3_scale(sum, 1.0 / (count - left));
    return left;
}

static void note_depth(ode_backend *self, const ode_part *part, const ode_body *in, uint32_t touch) {
    ode_body *body = body_of(self, part);
    double depth = -self->touches.items[touch].separation, thickness = thickness_of(part->shape);
    body->pressed |= !is_free(in) && depth > SKIN_SHARE * thickness;
    if (depth > SUNK_SHARE * thickness && (!body->sunk || -depth < self->touches.items[body->sunk].separation))
        body->sunk = touch;
}

static void collide_pair(ode_backend *self, proxy_pair pair) {
    ode_part *a = &self->parts.items[pair.a], *b = &self->parts.items[pair.b];
    ode_body *body_a = body_of(self, a), *body_b = body_of(self, b);
    shove_pair_response response = ode_response(self, a, b);
    if (response == SHOVE_PAIR_NOTIFY && ode_parts_overlap(self, a, b))
        ode_note_touch(self, pair.a, pair.b, 0, response);
    if (response == SHOVE_PAIR_NOTIFY || response == SHOVE_PAIR_IGNORE ||
        !(yields(body_a, response, SHOVE_PAIR_A_MOVES_B) || yields(body_b, response, SHOVE_PAIR_B_MOVES_A)))
        return;
    ode_contact points[MOST_POINTS];
    uint32_t count = ode_collide(self, a, b, points);
    if (!count || !(count = ode_drop_ghosts(self, a, b, points, count)))
        return;
    self->out_of_memory |= !ARRAY_RESERVE(self->allocator, self->contacts, (size_t)self->contacts.count + count);
    for (uint32_t patch_index = 0; count && !self->out_of_memory; patch_index++) {
        uint32_t id = ode_note_touch(self, pair.a, pair.b, patch_index, response);
        count = id ? add_patch(self, id, points, count) : 0;
        if (id) {
            note_depth(self, a, body_b, id);
            note_depth(self, b, body_a, id);
        }
    }
    ode_bind(self, body_a, body_b);
}

void ode_collide_pairs(ode_backend *self) {
    for (; self->next_pair < self->pairs.count && !self->out_of_memory; self->next_pair++) {
        collide_pair(self, self->pairs.items[self->next_pair]);
        self->pair_refused = false;
    }
}

/* A touch as ODE wants it: the first body is one that yields, and the normal points into it. A second body that does
 * not yield is left out, and only its velocity counts. */
typedef struct meeting {
    const ode_body *first, *second;
    bool mutual;
    double sense;      /* 1 if the first body has the touch's second part, else -1 */
    dvec3 belt;        /* how the second's surface moves, beyond its body and relative to the first's */
    bool drags;        /* by a belt, or by the motion of a body left out */
    double layer;      /* m of overlap that is left alone. ODE's own setting is one for the whole world */
    double most_depth; /* m of overlap that ODE is told of */
    dSurfaceParameters surface;
} meeting;

static dvec3 belt_of(const ode_body *body) {
    bool still = body->stopped || is_zero(body->def.surface_velocity);
    return still ? NO_VECTOR : dquat_rotate(body->state.pose.rotation, body->def.surface_velocity);
}

/* The solver cannot hold up a tall stack of parts that fall by over their cores in a step. If they were pushed apart at
 * full speed they would churn in each other, and never sleep. */
static double most_depth_for(const ode_backend *self, const ode_part *a, const ode_part *b, bool mutual) {
    double most = MOST_PARTING_SPEED * self->seconds / ERROR_REDUCTION;
    double core = maxf(a->shape->core_radius, b->shape->core_radius);
    if (!mutual || core > dvec3_length(self->gravity) * self->seconds * self->seconds || a->shape->mesh ||
        b->shape->mesh || has_way_out(self, body_of(self, a), b) || has_way_out(self, body_of(self, b), a))
        return most;
    return lesser(most, THIN_PUSH_SHARE * core);
}

static meeting meeting_for(const ode_backend *self, const ode_touch *touch) {
    const ode_part *a = &self->parts.items[touch->parts[0]], *b = &self->parts.items[touch->parts[1]];
    bool a_yields = yields(body_of(self, a), touch->response, SHOVE_PAIR_A_MOVES_B);
    bool b_yields = yields(body_of(self, b), touch->response, SHOVE_PAIR_B_MOVES_A);
    meeting met = {body_of(self, b_yields ? b : a), body_of(self, b_yields ? a : b), a_yields && b_yields,
                   b_yields ? 1 : -1};
    met.belt = dvec3_sub(belt_of(met.second), belt_of(met.first));
    met.drags = !is_zero(met.belt) || (!met.mutual && is_moving(met.second));
    met.layer = (a_yields && margin_of(a->shape) > 0) || (b_yields && margin_of(b->shape) > 0) ? 0 : SURFACE_LAYER;
    met.most_depth = most_depth_for(self, a, b, met.mutual);
    met.surface.mu = pair_friction(&a->surface, &b->surface);
    met.surface.bounce = pair_restitution(&a->surface, &b->surface);
    met.surface.bounce_vel =
        greater(LEAST_BOUNCE_SPEED, LEAST_BOUNCE_TIME * fabs(dvec3_dot(self->gravity, touch->normal)));
    met.surface.mode = dContactApprox1_1 | dContactApprox1_2 | dContactFDir1 | dContactMotion1 | dContactMotion2 |
                       dContactMotionN | (met.surface.bounce > 0 ? dContactBounce : 0);
    return met;
}

/* ODE bounds friction along two axes separately. With one of them along the slip, it is the same in all directions. */
static dvec3 slip_direction(const meeting *met, dvec3 point, dvec3 normal) {
    dvec3 slip = dvec3_sub(point_velocity(met->first, point), dvec3_add(point_velocity(met->second, point), met->belt));
    slip = dvec3_add_scaled(slip, normal, -dvec3_dot(slip, normal));
    return dvec3_unit_or(squared_length(slip) > LEAST_SLIP * LEAST_SLIP ? slip : any_perpendicular(normal), normal);
}

/* ODE takes a rebound from the speed relative to `motionN`, so a gap would blunt it. One that is due within the step
 * starts at once instead. */
static double gap_to_close(const meeting *met, const ode_contact *contact, double seconds) {
    double gap = greater(-contact->depth, 0);
    if (gap == 0 || met->surface.bounce == 0)
        return gap;
    dvec3 approach = dvec3_sub(point_velocity(met->second, contact->point), point_velocity(met->first, contact->point));
    return met->sense * dvec3_dot(approach, contact->normal) > greater(met->surface.bounce_vel, gap / seconds) ? 0
                                                                                                               : gap;
}

/* The motion that ODE cannot see: that of a body left out, of a belt, and what would just close a gap. */
static void set_motion(const meeting *met, const ode_contact *contact, double seconds, dContact *joint) {
    dvec3 normal = from_ode(joint->geom.normal), along = from_ode(joint->fdir1);
    dvec3 flow = met->mutual ? NO_VECTOR : point_velocity(met->second, contact->point);
    dvec3 drag = dvec3_add(flow, met->belt);
    joint->surface.motion1 = dvec3_dot(drag, along);
    joint->surface.motion2 = dvec3_dot(drag, dvec3_cross(normal, along));
    joint->surface.motionN = dvec3_dot(flow, normal) - gap_to_close(met, contact, seconds) / seconds;
}

void ode_join_contacts(ode_backend *self) {
    meeting met = {0};
    dContact joint = {0};
    for (uint32_t i = 0; i < self->contacts.count; i++) {
        ode_contact *contact = &self->contacts.items[i];
        if (!i || contact->touch != contact[-1].touch)
            met = meeting_for(self, &self->touches.items[contact->touch]);
        to_ode(joint.geom.normal, dvec3_scale(contact->normal, met.sense));
        to_ode(joint.fdir1, slip_direction(&met, contact->point, contact->normal));
        joint.surface = met.surface;
        if (met.drags || contact->depth < 0)
            set_motion(&met, contact, self->seconds, &joint);
        contact->sense = met.sense;
        joint.geom.depth = between(contact->depth - met.layer, 0, met.most_depth);
        to_ode(joint.geom.pos, contact->point);
        dJointID made = dJointCreateContact(self->world, self->step_joints, &joint);
        dJointAttach(made, met.first->twin, met.mutual ? met.second->twin : NULL);
        dJointSetFeedback(made, &self->feedback.items[i]);
    }
}

void ode_read_contacts(ode_backend *self) {
    for (uint32_t i = 0; i < self->contacts.count; i++) {
        const ode_contact *contact = &self->contacts.items[i];
        double force = contact->sense * dvec3_dot(from_ode(self->feedback.items[i].f1), contact->normal);
        self->touches.items[contact->touch].impulse += isfinite(force) ? greater(force, 0) * self->seconds : 0;
    }
}
