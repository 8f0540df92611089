/* Linear rows are contact joints, and angular rows are the axes of motors. */
#include "physics/ode/joints/rows.h"

static dJointID attach(const row_writer *to, dJointID joint) {
    ode_backend *self = to->owner;
    dJointAttach(joint, to->first, to->second);
    dJointSetFeedback(joint, &self->feedback.items[self->feedback.count++]);
    return joint;
}

void ode_write_ball(row_writer *to, dvec3 on_a, dvec3 on_b) {
    dJointID ball = attach(to, dJointCreateBall(to->owner->world, to->owner->step_joints));
    dvec3 first = to->sense > 0 ? on_b : on_a, second = to->sense > 0 ? on_a : on_b;
    dJointSetBallAnchor(ball, first.x, first.y, first.z);
    dVector3 own = {second.x, second.y, second.z}; /* unlike the first anchor, ODE takes it in the body's frame */
    if (to->second)
        dBodyGetPosRelPoint(to->second, second.x, second.y, second.z, own);
    dJointSetBallAnchor2(ball, own[0], own[1], own[2]);
}

/* A contact's normal row only pushes. Its first friction row works both ways, and stands alone when the normal row is
 * told that any speed will do. */
static void write_linear(const row_writer *to, row wanted) {
    dContact contact = {.surface = {.mode = dContactMotionN, .motionN = wanted.speed}};
    to_ode(contact.geom.pos, to->point);
    to_ode(contact.geom.normal, wanted.axis);
    if (!wanted.one_sided) {
        int mode = dContactMotionN | dContactAxisDep | dContactFDir1 | dContactMotion1 | dContactSlip1;
        contact.surface = (dSurfaceParameters){mode, wanted.most, .motion1 = wanted.speed, .motionN = -1e100,
                                               .slip1 = wanted.softness};
        to_ode(contact.geom.normal, dvec3_unit_or(any_perpendicular(wanted.axis), wanted.axis));
        to_ode(contact.fdir1, wanted.axis);
    }
    attach(to, dJointCreateContact(to->owner->world, to->owner->step_joints, &contact));
}

/* A motor in user mode takes its angle on trust. One radian below a stop at 0, it only pushes, and asks for the stop's
 * error reduction over the step's length. */
static void write_angular(row_writer *to, row wanted) {
    if (!to->motor || to->motor_axes == 3) {
        to->motor = attach(to, dJointCreateAMotor(to->owner->world, to->owner->step_joints));
        to->motor_axes = 0;
    }
    int index = to->motor_axes++, group = index * dParamGroup;
    dJointSetAMotorNumAxes(to->motor, to->motor_axes);
    dJointSetAMotorAxis(to->motor, index, 0, wanted.axis.x, wanted.axis.y, wanted.axis.z);
    if (wanted.one_sided) {
        dJointSetAMotorAngle(to->motor, index, -1);
        dJointSetAMotorParam(to->motor, group + dParamLoStop, 0);
        dJointSetAMotorParam(to->motor, group + dParamStopERP, wanted.speed * to->owner->seconds);
        return;
    }
    dJointSetAMotorParam(to->motor, group + dParamVel, wanted.speed);
    dJointSetAMotorParam(to->motor, group + dParamFMax, wanted.most);
    if (wanted.softness > 0)
        dJointSetAMotorParam(to->motor, group + dParamCFM, wanted.softness);
}

void ode_write_row(row_writer *to, row wanted) {
    double shrink = 1 / dvec3_length(wanted.axis);
    if (!(shrink < 1e6))
        return;
    wanted.axis = dvec3_scale(wanted.axis, to->sense * shrink);
    wanted.speed *= shrink;
    wanted.softness *= shrink * shrink;
    if (wanted.angular)
        write_angular(to, wanted);
    else
        write_linear(to, wanted);
}
