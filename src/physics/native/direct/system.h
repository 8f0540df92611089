/* The direct solver's state for one system: bodies, and the joints and contacts between them, solved as one sparse
 * matrix. docs/accuracy.md has the equations.
 *
 * Everything is in world axes and double precision, and positions are measured from the first body's start. */
#ifndef SHOVE_NATIVE_DIRECT_SYSTEM_H
#define SHOVE_NATIVE_DIRECT_SYSTEM_H

#include "physics/native/state.h"

typedef struct placement {
    dvec3 center;
    dquat turn;
    linear_map axes;
} placement;

typedef struct system_body {
    spatial velocity;
    spatial before;   /* its velocity when this velocity update began */
    spatial external; /* what forces, and constraints outside the system, give it in this velocity update: an impulse */
    spatial trend;    /* its mean velocity in the last step */
    spatial freedom;  /* 1 for each axis that is free, and 0 for each that is locked */
    spatial coupling; /* the velocity that constraints outside the system add in a sub-step */
    spatial shown;    /* and the velocity from which they began */
    placement now, next;
    dvec3 next_spin;
    linear_map inertia, inverse_inertia; /* in its own frame */
    linear_map world_inertia;            /* with `added` */
    dvec3 pivoted;                       /* kg m^2 about its own axes: what hanging on a pivot adds to its inertia */
    dvec3 added;                         /* kg m^2 about its own axes: its geometric stiffness times h^2 */
    dvec3 wanted;                        /* what the latest impulses would make that */
    dvec3 force, torque, start, turned;
    double mass, radius;
    uint32_t id, held;
    uint32_t degree, joints; /* scratch: how many joints it has, and the XOR of their indices */
    bool tumbles, stiffened;
    bool driven;    /* it is not the system's to move, and goes on at its velocity */
    bool unfeeling; /* it is the system's, but pushes something one way */
} system_body;

typedef enum row_model {
    MODEL_LOCK,     /* keeps its coordinate where it is */
    MODEL_STOP,     /* a limit or a point of contact: keeps its coordinate from falling below 0 */
    MODEL_MOTOR,    /* drives to a speed, within a force */
    MODEL_SPRING,   /* and damper */
    MODEL_LATERAL,  /* the geometric stiffness of a rope or rod, across its length */
    MODEL_FRICTION, /* one of a contact's FRICTION_ROWS, which are ruled together */
} row_model;

/* Along the two tangents and about the normal; and last, along the slip while the contact slides. */
enum { FRICTION_ROWS = 4 };

/* One equation. Its speed is `direction` dotted with b's velocity less a's, at the constraint's point. Its impulse is
 * offset - slope (speed - target): a line, which stands for its force model in one round. */
typedef struct row {
    spatial direction;
    double speed, target, impulse, offset, slope;
    double self_stress; /* the part of its impulse that only other rows balance */
    double least, most;
    double multiplier, penalty; /* a spring's offset and slope, between its bounds; a lock's first offset */
    double lever;               /* m, or 1 for a linear row: it turns the row's speed into m/s */
    double error;               /* m or rad: how far its coordinate is from the lock, stop or target */
    double curvature;           /* what a sub-step adds to the error, beyond h times the speed */
    double force;               /* in the last velocity update */
    double total;               /* its impulses in this step */
    uint8_t model;
    uint8_t coordinate, slot; /* of a joint's row */
    int8_t sign;              /* of the error against the coordinate */
} row;

/* Linear, angular, and the swing that a cone limits. */
enum { CONE_COORDINATE = 6, COORDINATE_COUNT };

/* A joint's coordinates at one moment. Each changes at the relative velocity at b's anchor, dotted with its axis. */
typedef struct joint_pose {
    dvec3 arms[2]; /* from each body's centre to its own anchor */
    dvec3 gap;     /* from a's anchor to b's */
    double values[COORDINATE_COUNT];
    dvec3 axes[COORDINATE_COUNT];
} joint_pose;

typedef struct joint_part {
    const joint *rules;
    uint32_t traits;
    dvec3 anchors[2]; /* in each body's frame */
    dvec3 levers[2];  /* m: how far the force acts from each of a body's own axes */
    double twist;     /* counted on past a half turn */
    joint_pose poses[2];
    double rigid_load,
        least_rigid_load; /* N: the sum over its locks and stops in the last velocity update, and the least in any */
} joint_part;

typedef struct contact_part {
    dvec3 normal, tangent, across;
    double x[PATCH_POINTS], y[PATCH_POINTS], approach[PATCH_POINTS];
    double friction, restitution;
    double least_impact; /* m/s: it bounces above this. In inner steps, such an impact is solved at its own time */
    double hardest;      /* m/s: its fastest impact in the rounds so far */
    unsigned struck;     /* a bit for each point that takes part in a round of impacts */
    double drift[2], centripetal[2];        /* m/s and m/s^2: of the surface, along each tangent */
    double pressure_center[2], twist_lever; /* the centre of pressure, and the lever of friction about it */
    dvec3 friction_force; /* in the last velocity update: along each tangent, and about the normal at the patch's centre
                           */
    dvec3 friction_total; /* the same for the step's impulses */
    dvec3 slip_direction; /* of the friction impulse, while it slides */
    double limit;         /* the most friction, as an impulse */
    double least_push, jam_speed; /* N: in any velocity update of this step. m/s: of a body that nothing can stop */
    bool slides;
} contact_part;

/* Its body a is `ends[0]`. The block between its bodies is in the column of the earlier one. */
typedef struct constraint {
    triple arms[2]; /* from each body's centre to the point at which it acts */
    spatial total;  /* its impulse on b in this step, about that point */
    spatial before; /* the relative velocity there when this velocity update began */
    system_body *ends[2];
    row *rows;
    uint32_t row_count, item, block;
    double mass; /* kg: of the lighter body */
    double
        turning_mass; /* kg: a joint's bodies have at least this inertia at their radii; it stands for `mass` in play */
    double size;      /* m: the radius of the smaller body */
    double lever;     /* m: at which its angles count as lengths */
    double penalty;   /* kg */
    double play;      /* m/s: how fast a joint in a loop may yield, as it moves */
    bool looped;
    joint_part *joint;
    contact_part *contact; /* one of the two is null */
} constraint;

/* How long the forces of one velocity update act, in s: for the half sub-step before its moment, and for the half
 * after. */
typedef struct force_span {
    double before, after;
} force_span;

typedef enum solve_kind {
    SOLVE_SUBSTEP, /* for the velocities of a sub-step */
    SOLVE_FINAL,   /* for those that the step ends with */
    SOLVE_IMPACT,  /* for those that stop the points that are struck */
    SOLVE_BOUNCE,
    SOLVE_POSITIONS, /* for a velocity that takes out errors, and is then thrown away */
} solve_kind;

/* What inner steps have made of one of a system's bodies so far. */
typedef struct inner_body {
    spatial trend;
    body_pose pose;
    float angle, pushed; /* as in its result */
    float hardest;       /* m/s: the most that one of them has changed its velocity, */
    dvec3 struck_at;     /* where that one ended, */
    double struck_time;  /* and when */
} inner_body;

/* A part of the world's step, which a system takes as a step of its own. */
struct inner_step {
    double elapsed, seconds; /* s: before it, and in it */
    double shortest;         /* s: impacts that come sooner are solved at once */
    inner_body *bodies;
    link_ends *links;
    bool timed; /* impacts are solved at their own times; otherwise as in any step */
};

struct direct_system {
    native *self;
    system_plan *plan;
    system_body *bodies; /* in the order of elimination; then one for each end that the system cannot move */
    constraint *constraints;
    row *rows;
    joint_part *joints;
    contact_part *contacts;
    block_matrix matrix;
    uint32_t body_count, all_bodies, joint_count, constraint_count, row_count;
    uint32_t parity; /* which of each joint's poses is the present one */
    uint32_t done;   /* sub-steps */
    dvec3 origin;
    double seconds; /* of its step */
    double substep, mass;
    double extent;      /* m: from the first body to the furthest */
    double pushed_mass; /* kg: without the unfeeling bodies */
    solve_kind kind;
    force_span span;
    double damped;     /* J: what the added inertias have taken */
    double gain;       /* J: the work of the constraints that should do none */
    bool torn, coarse; /* its sub-steps have proved too long: for its joints to stay closed, or for its energy */
    bool has_loops;    /* of joints */
    bool striking;     /* it is solving rounds of impacts */
    bool coupled;      /* the iterative solver has other constraints on its bodies */
    bool factored;     /* and no row's slope has changed since */
};

static inline const link_ends *system_links(const native *self, const system_plan *plan) {
    return plan->inner ? plan->inner->links : ARRAY_FROM(self->plan.system_links, plan->first_link);
}

static inline double force_seconds(const direct_system *system) { return system->span.before + system->span.after; }

static inline bool is_free_body(const direct_system *system, const system_body *it) {
    return it < system->bodies + system->body_count;
}

static inline spatial relative_velocity_of(const constraint *it, spatial a, spatial b) {
    return spatial_sub(velocity_at_arm(b, &it->arms[1]), velocity_at_arm(a, &it->arms[0]));
}

static inline bool is_passive(const row *it) { return it->model != MODEL_MOTOR && it->model != MODEL_SPRING; }
static inline double row_load(const row *it) { return it->impulse - it->self_stress; }

/* The impulse of its rows on b, at its point, without their self-stress. */
static inline spatial constraint_impulse(const constraint *it) {
    spatial sum = SPATIAL_ZERO;
    for (const row *added = it->rows; added < it->rows + it->row_count; added++)
        sum = spatial_add_scaled(sum, added->direction, row_load(added));
    return sum;
}

/* m: lengths that are right for bodies of a metre shrink with smaller ones. */
static inline double scaled_length(const constraint *it, double length) {
    return length * lesser(it->size / FULL_SIZE_RADIUS, 1);
}

/* The steady part of a speed, given its mean over the last step: all of it while the two agree, and none of a vibration
 * that averages out (a minmod limiter). */
static inline double steady_part(double speed, double mean) {
    return speed * mean <= 0 ? 0 : fabs(speed) < STEADY_RATIO * fabs(mean) ? speed : STEADY_RATIO * mean;
}

#endif
