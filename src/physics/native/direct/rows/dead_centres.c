#include "physics/native/direct/rows/dead_centres.h"

#include <string.h>

#include "physics/native/direct/rows/joints.h"

/* A body with just two joints in loops, which are both pivots: point joints. Side 0 is its frame's, and side 1 its
 * rod's. */
typedef struct crank {
    system_body *own, *sides[2];
    const constraint *pivots[2];
} crank;

static bool is_hinge(const constraint *it) {
    uint32_t swings = (it->joint->traits & JOINT_SLOTS) >> 4 * ROWS_PER_AXIS;
    return swings == (1u << ROW_LOW | 1u << ROW_LOW << ROWS_PER_AXIS);
}

/* The rod is the side that has fewer joints, so that few cranks are listed under any one body. */
static bool is_rod(const direct_system *system, const system_body *it, const system_body *other) {
    if (!is_free_body(system, it) || !is_free_body(system, other))
        return is_free_body(system, it);
    return it->degree != other->degree ? it->degree < other->degree : it < other;
}

/* `place` is one of its joints' index times 2, plus its end there. */
static crank crank_at(const direct_system *system, uint32_t place) {
    const constraint *first = &system->constraints[place / 2];
    system_body *own = first->ends[place % 2];
    const constraint *second = &system->constraints[own->joints ^ place / 2];
    system_body *a = first->ends[first->ends[0] == own], *b = second->ends[second->ends[0] == own];
    return is_rod(system, b, a) ? (crank){own, {a, b}, {first, second}} : (crank){own, {b, a}, {second, first}};
}

static bool is_same_frame(const direct_system *system, const system_body *a, const system_body *b) {
    return a->id == b->id || (!is_free_body(system, a) && !is_free_body(system, b) && !a->driven && !b->driven);
}

/* Where a pivot is, as the crank has it or as its side does. */
static dvec3 pivot_point(const crank *it, int side, bool own) {
    const constraint *pivot = it->pivots[side];
    int end = (pivot->ends[1] == it->own) == own;
    return dvec3_add(pivot->ends[end]->now.center, pivot->joint->poses[0].arms[end]);
}

/* Its hinge's X axis is the crank's. False if it has no hinge. */
static bool find_frame(const crank *it, dquat *frame) {
    const constraint *hinge = it->pivots[!is_hinge(it->pivots[0])];
    *frame = dquat_mul(hinge->ends[0]->now.turn, dquat_from(hinge->joint->rules->frames[0]));
    return is_hinge(hinge);
}

static bool are_as_long(dvec3 a, dvec3 b, double slop) { return fabs(dvec3_length(a) - dvec3_length(b)) <= slop; }

/* Two cranks on one rod and frame. Lengths are taken across the axis, each within one body. */
typedef struct four_bar {
    crank cranks[2];
    dquat frame;
    dvec3 axis;
    dvec3 throws[2]; /* of each crank */
    dvec3 spans[2];  /* from the first crank to the second, on each side */
} four_bar;

/* False unless it is plane, and its opposite links are equal. */
static bool measure(four_bar *it) {
    const crank *cranks = it->cranks;
    dquat other;
    if (!find_frame(&cranks[0], &it->frame) || !find_frame(&cranks[1], &other))
        return false;
    it->axis = dquat_rotate(it->frame, (dvec3){1, 0, 0});
    for (int i = 0; i < 2; i++) {
        it->throws[i] =
            dvec3_cross(it->axis, dvec3_sub(pivot_point(&cranks[i], 1, true), pivot_point(&cranks[i], 0, true)));
        it->spans[i] =
            dvec3_cross(it->axis, dvec3_sub(pivot_point(&cranks[1], i, false), pivot_point(&cranks[0], i, false)));
    }
    double slop = scaled_length(cranks[0].pivots[0], JOINT_SLOP);
    return are_as_long(it->throws[0], it->throws[1], slop) && are_as_long(it->spans[0], it->spans[1], slop) &&
           lesser(dvec3_length(it->throws[0]), dvec3_length(it->spans[0])) > MOST_LEVERAGE * slop &&
           dvec3_length(dvec3_cross(it->axis, dquat_rotate(other, (dvec3){1, 0, 0}))) < MISALIGNMENT;
}

/* Of the angle from one to the other. */
static double sine_between(const four_bar *it, dvec3 from, dvec3 to) {
    return dvec3_dot(it->axis, dvec3_cross(from, to)) / (dvec3_length(from) * dvec3_length(to));
}

static bool can_break(const four_bar *it) {
    for (int i = 0; i < 4; i++) {
        const joint *rules = it->cranks[i / 2].pivots[i % 2]->joint->rules;
        if (rules->break_force > 0 || rules->break_torque > 0)
            return true;
    }
    return false;
}

/* A crossed linkage passes through the same place, but its cranks stand and turn differently. Within sqrt(2 e / r) of
 * that place, a gap e hides how a crank of the radius r stands. */
static bool needs_tie(const four_bar *it) {
    double sine = fabs(sine_between(it, it->spans[0], it->throws[0])), radius = dvec3_length(it->throws[0]), speeds[2];
    for (int i = 0; i < 2; i++) {
        const crank *turning = &it->cranks[i];
        speeds[i] =
            radius * dvec3_dot(it->axis, DVEC3(turning->own->velocity.angular - turning->sides[0]->velocity.angular));
    }
    double hidden = sqrt(2 * scaled_length(it->cranks[0].pivots[0], JOINT_SLOP) * radius);
    return sine < (can_break(it) ? BREAKABLE_TIED_SINE : TIED_SINE) &&
           dvec3_length(dvec3_sub(it->throws[0], it->throws[1])) < greater(BRANCH_SHARE * sine * radius, hidden) &&
           fabs(speeds[0] - speeds[1]) <= BRANCH_SHARE * fabs(speeds[0]) + STICKING_SPEED;
}

/* False if the matrix has no block between the two. */
static bool find_block(const direct_system *system, constraint *it) {
    if (!is_free_body(system, it->ends[0]) || !is_free_body(system, it->ends[1]))
        return true;
    int first = it->ends[1] < it->ends[0];
    const uint32_t *column = &system->matrix.columns[it->ends[first] - system->bodies];
    for (it->block = column[0]; it->block < column[1]; it->block++)
        if (&system->bodies[system->matrix.neighbours[it->block]] == it->ends[!first])
            return true;
    return false;
}

/* Elimination leaves a block across any loop of four: between the rod and the frame, or between the cranks. Either two
 * turn alike. */
static void add_tie(direct_system *system, const four_bar *tied, joint *rules) {
    const crank *cranks = tied->cranks;
    const dvec3 *parallels = tied->spans;
    constraint *it = &system->constraints[system->joint_count];
    const constraint *pivot = cranks[0].pivots[1];
    *it = (constraint){.ends = {cranks[0].sides[0], cranks[0].sides[1]},
                       .rows = &system->rows[system->row_count],
                       .mass = pivot->mass,
                       .size = pivot->size,
                       .lever = pivot->lever,
                       .joint = &system->joints[system->joint_count]};
    if (!find_block(system, it)) {
        it->ends[0] = cranks[0].own;
        it->ends[1] = cranks[1].own;
        parallels = tied->throws;
        if (!find_block(system, it))
            return;
    }
    *rules = (joint){.axes[3].limited = true};
    dquat twist = dquat_unit((dquat){0.5 * sine_between(tied, parallels[0], parallels[1]), 0, 0, 1});
    for (int end = 0; end < 2; end++)
        rules->frames[end] = quat_from(
            dquat_mul(dquat_conjugate(it->ends[end]->now.turn), end ? dquat_mul(tied->frame, twist) : tied->frame));
    joint_rows_load(system, it, rules, &(joint_core){.anchors.traits = 1u << ROW_LOW << 3 * ROWS_PER_AXIS});
    system->joint_count++;
    system->constraint_count++;
}

static bool is_pivot(const constraint *it) { return it->joint->traits >> JOINT_POINT_BIT & 1; }

/* Each rod has a list of its cranks, by the first of their joints. Its links are places plus 1. */
void dead_centres_tie(direct_system *system, const tie_scratch *scratch) {
    uint32_t joints = system->joint_count;
    memset(scratch->last_cranks, 0, system->body_count * sizeof *scratch->last_cranks);
    for (uint32_t place = 0; place < 2 * joints && system->joint_count - joints < most_ties(joints); place++) {
        const constraint *first = &system->constraints[place / 2];
        const system_body *own = first->ends[place % 2];
        if (!first->looped || own->degree != 2 || !is_free_body(system, own) || (own->joints ^ place / 2) < place / 2)
            continue;
        four_bar loop;
        crank *cranks = loop.cranks;
        cranks[0] = crank_at(system, place);
        if (!is_free_body(system, cranks[0].sides[1]) || cranks[0].sides[0] == cranks[0].sides[1] ||
            !is_pivot(cranks[0].pivots[0]) || !is_pivot(cranks[0].pivots[1]))
            continue;
        uint32_t *last = &scratch->last_cranks[cranks[0].sides[1] - system->bodies],
                 at = scratch->next_cranks[place] = *last;
        *last = place + 1;
        for (int tries = 0; at && tries < CRANK_TRIES; tries++, at = scratch->next_cranks[at - 1]) {
            cranks[1] = crank_at(system, at - 1);
            if (is_same_frame(system, cranks[0].sides[0], cranks[1].sides[0]) && measure(&loop) && needs_tie(&loop)) {
                add_tie(system, &loop, &scratch->rules[system->joint_count - joints]);
                break;
            }
        }
    }
}
