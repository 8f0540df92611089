/* Each contact is a contact joint that lasts one step. Gaps, belts and bodies that do not yield enter as its target
 * velocities. */
#include "physics/ode/contacts/contact_joints.h"

#include "physics/ode/contacts/filter.h"
#include "physics/ode/overlap/depenetration.h"

/* Nothing bounces below what gravity adds along the normal in this time (s), or below this speed (m/s). */
#define LEAST_BOUNCE_TIME 0.1
#define LEAST_BOUNCE_SPEED 0.1
#define MOST_PARTING_SPEED 1.0 /* m/s: ODE leaves bodies with the speed at which it pushed them apart */
#define THIN_PUSH_SHARE 0.3    /* of a core: the most overlap by which two thin parts are pushed apart */
#define LEAST_SLIP 0.01        /* m/s */

/* A touch as ODE wants it: the first body is one that yields, and the normal points into it. A second body that does
 * not yield is left out, and only its velocity counts. */
typedef struct contact_setup {
    const ode_body *first, *second;
    bool mutual;
    double sense;      /* 1 if the first body has the touch's second part, else -1 */
    dvec3 belt;        /* how the second's surface moves, beyond its body and relative to the first's */
    bool drags;        /* by a belt, or by the motion of a body left out */
    double layer;      /* m of overlap that is left alone. ODE's own setting is one for the whole world */
    double most_depth; /* m of overlap that ODE is told of */
    dSurfaceParameters surface;
} contact_setup;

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
        b->shape->mesh || has_escape(self, body_of(self, a), b) || has_escape(self, body_of(self, b), a))
        return most;
    return lesser(most, THIN_PUSH_SHARE * core);
}

static contact_setup setup_for(const ode_backend *self, const ode_touch *touch) {
    const ode_part *a = &self->parts.items[touch->parts[0]], *b = &self->parts.items[touch->parts[1]];
    bool a_yields = yields(body_of(self, a), touch->response, SHOVE_PAIR_A_MOVES_B);
    bool b_yields = yields(body_of(self, b), touch->response, SHOVE_PAIR_B_MOVES_A);
    contact_setup setup = {body_of(self, b_yields ? b : a), body_of(self, b_yields ? a : b), a_yields && b_yields,
                           b_yields ? 1 : -1};
    setup.belt = dvec3_sub(belt_of(setup.second), belt_of(setup.first));
    setup.drags = !is_zero(setup.belt) || (!setup.mutual && is_moving(setup.second));
    setup.layer = (a_yields && margin_of(a->shape) > 0) || (b_yields && margin_of(b->shape) > 0) ? 0 : SURFACE_LAYER;
    setup.most_depth = most_depth_for(self, a, b, setup.mutual);
    setup.surface.mu = pair_friction(&a->surface, &b->surface);
    setup.surface.bounce = pair_restitution(&a->surface, &b->surface);
    setup.surface.bounce_vel =
        greater(LEAST_BOUNCE_SPEED, LEAST_BOUNCE_TIME * fabs(dvec3_dot(self->gravity, touch->normal)));
    setup.surface.mode = dContactApprox1_1 | dContactApprox1_2 | dContactFDir1 | dContactMotion1 | dContactMotion2 |
                         dContactMotionN | (setup.surface.bounce > 0 ? dContactBounce : 0);
    return setup;
}

/* ODE bounds friction along two axes separately. With one of them along the slip, it is the same in all directions. */
static dvec3 slip_direction(const contact_setup *setup, dvec3 point, dvec3 normal) {
    dvec3 slip =
        dvec3_sub(point_velocity(setup->first, point), dvec3_add(point_velocity(setup->second, point), setup->belt));
    slip = dvec3_add_scaled(slip, normal, -dvec3_dot(slip, normal));
    return dvec3_unit_or(squared_length(slip) > LEAST_SLIP * LEAST_SLIP ? slip : any_perpendicular(normal), normal);
}

/* ODE takes a rebound from the speed relative to `motionN`, so a gap would blunt it. One that is due within the step
 * starts at once instead. */
static double gap_to_close(const contact_setup *setup, const ode_contact *contact, double seconds) {
    double gap = greater(-contact->depth, 0);
    if (gap == 0 || setup->surface.bounce == 0)
        return gap;
    dvec3 approach =
        dvec3_sub(point_velocity(setup->second, contact->point), point_velocity(setup->first, contact->point));
    return setup->sense * dvec3_dot(approach, contact->normal) > greater(setup->surface.bounce_vel, gap / seconds)
               ? 0
               : gap;
}

/* The motion that ODE cannot see: that of a body left out, of a belt, and what would just close a gap. */
static void set_motion(const contact_setup *setup, const ode_contact *contact, double seconds, dContact *joint) {
    dvec3 normal = from_ode(joint->geom.normal), along = from_ode(joint->fdir1);
    dvec3 flow = setup->mutual ? NO_VECTOR : point_velocity(setup->second, contact->point);
    dvec3 drag = dvec3_add(flow, setup->belt);
    joint->surface.motion1 = dvec3_dot(drag, along);
    joint->surface.motion2 = dvec3_dot(drag, dvec3_cross(normal, along));
    joint->surface.motionN = dvec3_dot(flow, normal) - gap_to_close(setup, contact, seconds) / seconds;
}

void ode_join_contacts(ode_backend *self) {
    contact_setup setup = {0};
    dContact joint = {0};
    for (uint32_t i = 0; i < self->contacts.count; i++) {
        ode_contact *contact = &self->contacts.items[i];
        if (!i || contact->touch != contact[-1].touch)
            setup = setup_for(self, &self->touches.items[contact->touch]);
        to_ode(joint.geom.normal, dvec3_scale(contact->normal, setup.sense));
        to_ode(joint.fdir1, slip_direction(&setup, contact->point, contact->normal));
        joint.surface = setup.surface;
        if (setup.drags || contact->depth < 0)
            set_motion(&setup, contact, self->seconds, &joint);
        contact->sense = setup.sense;
        joint.geom.depth = between(contact->depth - setup.layer, 0, setup.most_depth);
        to_ode(joint.geom.pos, contact->point);
        dJointID made = dJointCreateContact(self->world, self->step_joints, &joint);
        dJointAttach(made, setup.first->handle, setup.mutual ? setup.second->handle : NULL);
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
