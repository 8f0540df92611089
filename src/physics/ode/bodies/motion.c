/* Converts masses, poses and velocities, and adds damping, locks and speed limits. */
#include "physics/ode/bodies/motion.h"

#include "physics/ode/bodies/geoms.h"
#include "physics/ode/continuous/impact.h"

/* Times the mass: the inertia of a body that cannot turn. */
#define UNTURNABLE 1e30

static bool cannot_turn(const ode_body *body) { return (body->def.locked & SHOVE_LOCK_TURN) == SHOVE_LOCK_TURN; }

/* ODE asserts on an inertia that rounding has left short of positive definite, as a needle's may be. */
static void send_mass(ode_body *body) {
    const shove_body_def *def = &body->def;
    dBodySetGyroscopicMode(body->handle, def->motion == SHOVE_MOTION_DYNAMIC && !(def->locked & SHOVE_LOCK_TURN));
    dBodySetGravityMode(body->handle, 0);
    dBodySetFiniteRotationMode(body->handle, 1);
    if (def->motion != SHOVE_MOTION_DYNAMIC) {
        dBodySetKinematic(body->handle);
        return;
    }
    dMass mass = {.mass = def->mass};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            mass.I[4 * i + j] =
                cannot_turn(body) ? (i == j) * UNTURNABLE * def->mass : 0.5 * (def->inertia[i][j] + def->inertia[j][i]);
    double padding = 1e-12 * (mass.I[0] + mass.I[5] + mass.I[10]);
    for (int attempt = 0; attempt < 12 && !dIsPositiveDefinite(mass.I, 3); attempt++) {
        for (int i = 0; i < 3; i++)
            mass.I[5 * i] += padding;
        padding *= 10;
    }
    dBodySetMass(body->handle, &mass);
}

/* ODE's body has its origin at the centre of mass, and its quaternions have w first. */
void ode_send_body(ode_backend *self, shove_body id) {
    ode_body *body = &self->bodies.items[id];
    if (!body->handle) {
        body->handle = dBodyCreate(self->world);
        body->redefined = body->placed = body->pushed = true;
    }
    if (body->redefined)
        send_mass(body);
    if (body->placed) {
        dquat turn = body->state.pose.rotation;
        dBodySetPosition(body->handle, body->center.x, body->center.y, body->center.z);
        dBodySetQuaternion(body->handle, (const dQuaternion){turn.w, turn.x, turn.y, turn.z});
    }
    body->redefined = body->placed = body->constrained = body->pressed = body->carried = body->passing = false;
    body->sunk = 0;
    body->island = id;
    FOR_EACH_PART(part_id, self, body) {
        ode_part *part = &self->parts.items[part_id];
        dGeomID geom = ode_geom(self, part);
        if (!part->in_space)
            dSpaceAdd(self->space, geom);
        part->in_space = true;
    }
}

/* exp(-x) for x from 0 up: a cubic Taylor series for exp(x / 1024), inverted and squared ten times. */
static double decay(double x) {
    double small = x / 1024, growth = 1 + small * (1 + small * (0.5 + small / 6));
    double share = 1 / growth;
    for (int i = 0; i < 10; i++)
        share = share < 1e-100 ? 0 : share * share;
    return share;
}

/* Motors of endless strength that drive the locked axes to a stop. */
static void lock_axes(ode_backend *self, const ode_body *body, uint32_t locked, bool angular) {
    dJointID motor = (angular ? dJointCreateAMotor : dJointCreateLMotor)(self->world, self->step_joints);
    int count = 0;
    dJointAttach(motor, body->handle, NULL);
    (angular ? dJointSetAMotorNumAxes : dJointSetLMotorNumAxes)(motor, __builtin_popcount(locked));
    for (int axis = 0; axis < 3; axis++) {
        if (!(locked >> axis & 1))
            continue;
        (angular ? dJointSetAMotorAxis : dJointSetLMotorAxis)(motor, count, 0, axis == 0, axis == 1, axis == 2);
        (angular ? dJointSetAMotorParam : dJointSetLMotorParam)(motor, dParamFMax + count++ * dParamGroup, dInfinity);
    }
}

void ode_send_forces(ode_backend *self, ode_body *body, dvec3 gravity) {
    const shove_body_def *def = &body->def;
    dvec3 velocity = body->state.velocity, spin = body->state.angular_velocity;
    if (def->motion == SHOVE_MOTION_DYNAMIC) {
        if (def->linear_damping > 0 || def->angular_damping > 0) {
            velocity = dvec3_scale(velocity, decay(def->linear_damping * self->seconds));
            spin = dvec3_scale(spin, decay(def->angular_damping * self->seconds));
            body->pushed = true;
        }
        dvec3 force = dvec3_add_scaled(dvec3_add(body->force, def->force), gravity, def->gravity_scale * def->mass);
        dvec3 torque = without_locked(dvec3_add(body->torque, def->torque), def->locked >> 3);
        force = without_locked(force, def->locked);
        dBodySetForce(body->handle, force.x, force.y, force.z);
        dBodySetTorque(body->handle, torque.x, torque.y, torque.z);
        if (def->locked & SHOVE_LOCK_MOVE)
            lock_axes(self, body, def->locked & SHOVE_LOCK_MOVE, false);
        if (def->locked & SHOVE_LOCK_TURN && !cannot_turn(body))
            lock_axes(self, body, def->locked >> 3, true);
    }
    if (body->pushed) {
        dBodySetLinearVel(body->handle, velocity.x, velocity.y, velocity.z);
        dBodySetAngularVel(body->handle, spin.x, spin.y, spin.z);
    }
    body->pushed = false;
}

static dquat turned(dquat from, dvec3 by) { return is_zero(by) ? from : dquat_unit(dquat_mul(ode_turn(by), from)); }

static void set_pose(ode_body *body, dquat rotation) {
    shove_pose pose = {dvec3_sub(body->center, dquat_rotate(rotation, body->def.center_of_mass)), rotation};
    if (is_zero(body->turn)) /* spares the origin the rounding of the way round through the centre */
        pose = (shove_pose){dvec3_add(body->previous.position, body->travel), body->previous.rotation};
    body->state.pose = pose;
}

void ode_undo_motion(ode_body *body, dvec3 travel, dvec3 turn) {
    travel = without_locked(travel, body->def.locked);
    body->center = dvec3_sub(body->center, travel);
    body->travel = dvec3_sub(body->travel, travel);
    body->turn = dvec3_sub(body->turn, without_locked(turn, body->def.locked >> 3));
    set_pose(body, turned(body->previous.rotation, body->turn));
    body->placed = true;
}

void ode_add_velocity(ode_body *body, dvec3 by) {
    body->state.velocity = dvec3_add(body->state.velocity, without_locked(by, body->def.locked));
    body->pushed = true;
}

void ode_read_body(ode_backend *self, ode_body *body) {
    const shove_body_def *def = &body->def;
    const dReal *q = dBodyGetQuaternion(body->handle);
    dvec3 velocity = from_ode(dBodyGetLinearVel(body->handle)), spin = from_ode(dBodyGetAngularVel(body->handle));
    dvec3 center = from_ode(dBodyGetPosition(body->handle));
    dquat rotation = {q[1], q[2], q[3], q[0]};
    double most = def->max_speed > 0 ? lesser(def->max_speed, MOST_SPEED) : MOST_SPEED;
    bool in_bounds = squared_length(velocity) <= most * most && squared_length(spin) <= MOST_SPIN * MOST_SPIN;
    if (def->motion == SHOVE_MOTION_DYNAMIC && (def->locked || !in_bounds)) { /* ODE holds locks only roughly */
        if (!isfinite(squared_length(velocity) + squared_length(spin))) {
            velocity = spin = NO_VECTOR;
            self->warning = "ODE's solver diverged, so the bodies concerned were stopped";
        }
        velocity = at_most(without_locked(velocity, def->locked), most);
        spin = at_most(without_locked(spin, def->locked >> 3), MOST_SPIN);
        center = dvec3_add_scaled(body->center, velocity, self->seconds);
        rotation = turned(body->state.pose.rotation, dvec3_scale(spin, self->seconds));
        body->placed = body->pushed = true;
    }
    body->previous = body->state.pose;
    body->moved_in = self->step;
    body->travel = dvec3_sub(center, body->center);
    body->center = center;
    body->force = body->torque = NO_VECTOR;
    body->turn = dvec3_scale(spin, self->seconds);
    body->gain = dvec3_sub(velocity, body->state.velocity);
    body->state.velocity = velocity;
    body->state.angular_velocity = spin;
    set_pose(body, rotation);
}
