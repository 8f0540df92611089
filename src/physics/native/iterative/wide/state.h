/* The state of the iterative solver for one group: projected Gauss-Seidel on soft constraints (soft.h), with sub-steps
 * (Macklin and others, "Small Steps in Physics Simulation", 2019). It has bodies (integrate.c, finish.c), contacts
 * (../contacts), joints (../joints), and an order of passes (passes.c).
 *
 * Each sub-step has two iterations, which start from the impulses of the sub-step before. That warm start needs no pass
 * of its own: what those impulses did to a body is the change in its velocity, which integration adds again. */
#ifndef SHOVE_NATIVE_ITERATIVE_WIDE_STATE_H
#define SHOVE_NATIVE_ITERATIVE_WIDE_STATE_H

#include "physics/native/state.h"
#include "physics/native/wide/records.h"

/* A body within a step, in world axes. `moved` and `turned` sum its velocities over the sub-steps so far, and `turn` is
 * the rotation that they make. Constraints write back only the first eight fields. */
#define SOLVER_STATE_FIELDS(number, bits, vector, rotation) \
    vector velocity, spin, moved, turned; \
    rotation turn;
RECORD(solver_state, SOLVER_STATE_FIELDS);
WIDE_RECORD(wide_state, SOLVER_STATE_FIELDS);

/* Inverse mass along each world axis, and inverse inertia in them. `crowded` is 1 if the body has a joint or several
 * contacts. `fall` is its acceleration if it has not, since then nothing else can be holding it up; else 0. */
#define SOLVER_INERTIA_FIELDS(number, bits, vector, rotation) \
    vector linear, moments, products, fall; \
    number crowded, unused[3];
RECORD(solver_inertia, SOLVER_INERTIA_FIELDS);
WIDE_RECORD(wide_inertia, SOLVER_INERTIA_FIELDS);

typedef struct body_block {
    wvec3 velocity_delta, spin_delta; /* what forces add in each sub-step */
    wvec3 free, free_spin;            /* the velocities before this sub-step's constraints */
    wvec3 kept, kept_spin;            /* the real velocities, during overlap recovery */
    wvec3 tumble;                     /* in the body's frame: what is still to add to its spin at the step's end */
} body_block;

/* One end of a batch of constraints. */
typedef struct constraint_end {
    lane_indices loads, stores; /* in bytes from the first state */
    wvec3 inverse_mass;
    wsym3 inverse_inertia;
    wvec3 arm;  /* at the step's start */
    bool fixed; /* in every lane */
} constraint_end;

typedef struct contact_point_lanes {
    wide gap, mass;
    wide bias;           /* m/s: added to its velocity in this sub-step */
    wide impulse, total; /* of this sub-step, and of those before */
    wide x, y;
} contact_point_lanes;

/* What friction's impulse changes by for each unit of slip: while it slides, and as a matrix while it sticks. */
typedef struct friction_masses {
    wide sliding, xx, yy, xy;
} friction_masses;

/* All of a manifold's points lie in one plane, so their normal impulses act through three coordinates: the sum, and its
 * moments in x and y. Friction acts through three more: along each tangent, and about the normal
 * (../contacts/wide/jacobian.h). A contact is solved against the 3 by 3 responses of those coordinates, so the bodies
 * are touched once in an iteration.
 *
 * Where no lane has a second point, the iterations read nothing beyond the first. */
typedef struct contact_batch {
    int point_count;
    bool iterated; /* in some lane */
    constraint_end a, b;
    wvec3 normal, tangent, across;
    wide friction, drift_x, drift_y;
    wide centripetal_x, centripetal_y; /* what each sub-step adds to the drift */
    wide decay;
    wide deflection;     /* m: overlap beyond this is left to overlap recovery */
    wvec3 friction_rest; /* the warm start: friction decays towards it, which damps without creeping */
    wvec3 friction_impulse;
    friction_masses single; /* at the patch's centre */
    wvec3 slip_by_push;     /* how friction's coordinates respond to the normal's first */
    contact_point_lanes points[PATCH_POINTS];
    wvec3 slip_by_tilt[2]; /* and to the other two */
    wsym3 normal_response, friction_response;
    wide twist_mass;
    mask iterated_lanes; /* they are worth several iterations over their points */
    wide restitution, fall, point_counts;
    wvec3 approach; /* at the step's start, in the normal's three coordinates */
    lane_indices items;
} contact_batch;

KERNEL int points_of(bool multipoint) { return multipoint ? PATCH_POINTS : 1; }

/* What a joint has applied to b, and the angular impulses about each body's centre that go with it. */
typedef struct joint_impulse {
    wvec3 linear, on_a, on_b;
} joint_impulse;

/* One coordinate of a batch of joints. It keeps `error` at 0, or above 0 if `least` is 0, by an impulse between `least`
 * and `most`. A lane without the row has no axis, and so no mass. */
typedef struct row_lanes {
    row_kind kind;
    bool linear;
    wvec3 start_axis; /* for a radial joint, x is the sign of the way from anchor to anchor */
    wide error;       /* of a linear row, less the anchors' offset along the axis */
    wide excess;      /* the part of its error that is left to recovery */
    wide least, most, impulse;
    wide mass, impulse_scale, bias_impulse; /* see solve_row */
    union {
        joint_impulse unit; /* of a general joint: a unit impulse on the row */
        struct {
            wvec3 axis, mass_axis;
            wvec3 point_change,
                spin_change; /* what a unit impulse adds to the point constraint's, and then to the relative spin */
            wvec3 point_coupling; /* the speed that a unit impulse on the point constraint gives the row */
        };
    };
    wide response; /* the inverse of its effective mass */
    wide speed, stiffness, damping;
    lane_indices slots; /* where its force is kept; JOINT_MOST_ROWS for nowhere */
} row_lanes;

typedef struct joint_batch {
    row_lanes *rows;
    uint32_t row_count, count;
    constraint_end a, b;
    wvec3 arm_a, arm_b; /* in this sub-step */
    wvec3 centers_apart;
    wvec3 total; /* over the sub-steps before this one */
    union {
        struct { /* of a general joint */
            joint_impulse applied;
            mask radial;
        };
        struct {
            wvec3 point_impulse, bias;
            wvec3 excess; /* the part of the gap that is left to recovery */
            wsym3 point_mass;
            wvec3 mass_arm_a, mass_arm_b; /* the arms for which the masses were found */
            wide mass_sensitivity; /* kg: the trace of all its effective masses, which scales their error as the arms
                                      move */
            wvec3 twist;           /* the sum of the rows' impulses */
        };
    };
    wvec3 total_twist; /* about b's anchor */
    wvec3 turned;      /* b's less a's, when the rows' errors were last brought up to date */
    lane_indices items;
} joint_batch;

/* The passes over a group's constraints. START prepares them and applies the last step's impulses. WARM applies the
 * impulses afresh. OPEN and CLOSE are a sub-step's two iterations; the first measures the errors. RELAX ends the step:
 * it takes out the velocity that served only to correct errors, adds bounces, and stores the forces. RECOVER moves
 * overlapping bodies apart by a velocity of its own, which is then thrown away, so that they keep no momentum. */
typedef enum solver_pass { PASS_START, PASS_WARM, PASS_OPEN, PASS_CLOSE, PASS_RELAX, PASS_RECOVER } solver_pass;

typedef struct solver {
    native *self;
    const group *solved;
    workspace *space;
    jobs *pool;
    schedule layout;
    tier tuning;
    float substep, rate; /* s, and its inverse */
    solver_state *states;
    solver_inertia *inertias;
    body_block *blocks;
    joint_batch *joints;
    row_lanes *rows;
    contact_batch *contacts;
    _Atomic bool overlapping; /* some contact needs recovery */
    _Atomic bool buried;      /* and is so deep that it is worth several iterations */
} solver;

/* A pass over a stage, whose batches count from `first`. */
typedef struct stage_job {
    solver *work;
    solver_pass pass;
    uint32_t first;
} stage_job;

KERNEL wide clamp_force(wide a) { return drop_tiny(wide_clamp(a, splat(-MOST_FORCE), splat(MOST_FORCE))); }
KERNEL wvec3 wv_clamp_force(wvec3 a) { return (wvec3){clamp_force(a.x), clamp_force(a.y), clamp_force(a.z)}; }

/* A body that is not ours to change is written to an idle slot. Each batch has its own, after the bodies', so that no
 * two threads write to one. */
KERNEL uint32_t idle_slot(const solver *work, int kind, size_t batch) {
    return FIRST_BODY_SLOT + work->layout.blocks * LANES + (kind == JOINTS ? 0 : work->space->spans[JOINTS].count) +
           (uint32_t)batch;
}

/* Everything but the arm. */
KERNEL wide_inertia load_end(const solver *work, constraint_end *end, wide slots, wide stores, uint32_t idle,
                             wide feels) {
    wide_inertia inertia;
    stores = choose(negative_int((wide_int)stores), (wide)((wide_int){0} + (int32_t)idle), stores);
    end->loads = indices_from_bits((wide)((wide_int)slots * (int32_t)sizeof(solver_state)));
    end->stores = indices_from_bits((wide)((wide_int)stores * (int32_t)sizeof(solver_state)));
    end->fixed = !any(negative_int(FIXED_SLOT - (wide_int)slots));
    GATHER(inertia, work->inertias, indices_from_bits(slots).at);
    end->inverse_mass = wv_scale(inertia.linear, feels);
    end->inverse_inertia = ws_scale((wsym3){inertia.moments, inertia.products}, feels);
    return inertia;
}

/* One batch is a long chain of operations that each wait for the last. So this many batches go through each phase of
 * that chain together, which lets the CPU overlap them. */
enum { TILE = 4 };

/* Closing a sub-step needs only the velocities. */
KERNEL void load_state(const solver *work, const constraint_end *end, solver_pass pass, wide_state *state) {
    gather_fields(state, pass == PASS_CLOSE || pass == PASS_WARM ? 8 : FIELD_COUNT(*state), work->states, 1,
                  end->loads.at);
}

KERNEL void store_velocities(const solver *work, const constraint_end *end, const wide_state *state) {
    scatter_fields(state, 8, work->states, 1, end->stores.at);
}

/* v += M^-1 J^T p: applies an impulse to b and its opposite to a, each with its angular impulse about that body's
 * centre. */
KERNEL void apply_impulse(const constraint_end *end_a, wide_state *a, const constraint_end *end_b, wide_state *b,
                          joint_impulse impulse) {
    a->velocity = wv_sub(a->velocity, wv_mul(end_a->inverse_mass, impulse.linear));
    b->velocity = wv_add(b->velocity, wv_mul(end_b->inverse_mass, impulse.linear));
    a->spin = wv_sub(a->spin, ws_apply(end_a->inverse_inertia, impulse.on_a));
    b->spin = wv_add(b->spin, ws_apply(end_b->inverse_inertia, impulse.on_b));
}

KERNEL wvec3 point_velocity(const wide_state *a, wvec3 arm_a, const wide_state *b, wvec3 arm_b) {
    return wv_sub(wv_add(b->velocity, wv_cross(b->spin, arm_b)), wv_add(a->velocity, wv_cross(a->spin, arm_a)));
}

#endif
