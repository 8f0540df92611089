#include "physics/native/direct/rows/joints.h"

#include "base/math/trig.h"
#include "physics/native/direct/motion.h"
#include "physics/native/direct/rows/coordinates.h"
#include "physics/native/direct/rows/rows.h"

static bool is_point_joint(uint32_t traits) { return traits >> JOINT_POINT_BIT & 1; }
static bool is_radial(uint32_t traits) { return traits >> JOINT_RADIAL_BIT & 1; }

uint32_t joint_row_count(uint32_t traits) {
    return (uint32_t)__builtin_popcount(traits & JOINT_SLOTS) + (is_point_joint(traits) ? 3
                                                                 : is_radial(traits)    ? 2
                                                                                        : 0);
}

static row *add_row(direct_system *system, constraint *it, row_model model, int coordinate, double force) {
    row *added = rows_add(system, it, model, force);
    added->coordinate = (uint8_t)coordinate;
    added->lever = coordinate < 3 ? 1 : it->lever;
    added->error = it->joint->poses[0].values[coordinate];
    return added;
}

/* An angle is measured the short way from the middle of its range, unless the joint counts its turns. */
static double value_near(const joint_part *it, int coordinate, double middle) {
    double value = it->poses[0].values[coordinate];
    if (coordinate == 3 && (it->traits >> JOINT_WOUND_BIT & 1))
        return it->twist;
    return coordinate < 3 ? value : angle_near(value, middle);
}

static void add_slot(direct_system *system, constraint *it, uint32_t slot) {
    const joint_part *part = it->joint;
    int coordinate = (int)slot / ROWS_PER_AXIS;
    row_kind kind = slot == CONE_SLOT ? ROW_HIGH : (row_kind)(slot % ROWS_PER_AXIS);
    bool locks = kind == ROW_LOW && !(part->traits >> (slot + 1) & 1);
    row_model model = kind == ROW_MOTOR    ? MODEL_MOTOR
                      : kind == ROW_SPRING ? MODEL_SPRING
                      : locks              ? MODEL_LOCK
                                           : MODEL_STOP;
    row *added = add_row(system, it, model, coordinate, part->rules->row_forces[slot]);
    added->slot = (uint8_t)slot;
    added->sign = kind == ROW_HIGH ? -1 : 1;
    if (slot == CONE_SLOT) {
        added->error = part->rules->cone - added->error;
        return;
    }
    const joint_axis *axis = &part->rules->axes[coordinate];
    double value = value_near(part, coordinate, kind == ROW_SPRING ? axis->target : 0.5 * (axis->low + axis->high));
    added->error = kind == ROW_SPRING ? value - axis->target : kind == ROW_LOW ? value - axis->low : axis->high - value;
}

static void set_levers(const constraint *it) {
    joint_part *part = it->joint;
    dvec3 arms[2] = {part->anchors[0], part->anchors[1]};
    if (!is_radial(part->traits))
        arms[0] = dvec3_add(arms[0], linear_apply_transposed(&it->ends[0]->now.axes, part->poses[0].gap));
    for (int end = 0; end < 2; end++) {
        dvec3 squares = dvec3_mul(arms[end], arms[end]);
        part->levers[end] =
            (dvec3){sqrt(squares.y + squares.z), sqrt(squares.x + squares.z), sqrt(squares.x + squares.y)};
    }
}

/* A body that pivots on something immovable cannot turn without moving its mass: m r^2, by the parallel axis theorem.
 * `share` is the reduced mass over m. It is squared since other bodies may count on the same support. */
static void note_pivot(const direct_system *system, const constraint *it, int end) {
    system_body *own = it->ends[end];
    const system_body *other = it->ends[!end];
    if (!is_free_body(system, own))
        return;
    const linear_map *inverse = &other->inverse_inertia;
    double response = is_free_body(system, other) ? 1 / other->mass + squared_length(it->joint->anchors[!end]) *
                                                                          (inverse->x.x + inverse->y.y + inverse->z.z)
                                                  : 0;
    double share = 1 / (1 + own->mass * response);
    dvec3 lever = it->joint->levers[end], moments = dvec3_scale(dvec3_mul(lever, lever), share * share * own->mass);
    own->pivoted = (dvec3){greater(own->pivoted.x, moments.x), greater(own->pivoted.y, moments.y),
                           greater(own->pivoted.z, moments.z)};
}

/* kg: its least moment of inertia, as a mass at its radius. */
static double turning_mass(const direct_system *system, const system_body *it) {
    if (!is_free_body(system, it))
        return INFINITY;
    return lesser(lesser(it->inertia.x.x, lesser(it->inertia.y.y, it->inertia.z.z)) / (it->radius * it->radius),
                  it->mass);
}

void joint_rows_load(direct_system *system, constraint *it, const joint *rules, const joint_core *core) {
    joint_part *part = it->joint;
    part->rules = rules;
    part->traits = core->anchors.traits;
    part->least_rigid_load = INFINITY;
    part->anchors[0] = dvec3_from(core->anchors.anchor_a);
    part->anchors[1] = dvec3_from(core->anchors.anchor_b);
    coordinates_measure(part, &it->ends[0]->now, &it->ends[1]->now, &part->poses[0]);
    part->twist = part->traits >> JOINT_WOUND_BIT & 1 ? angle_near(part->poses[0].values[3], part->rules->twist) : 0;
    for (int i = 0; i < 3 && is_point_joint(part->traits); i++)
        add_row(system, it, MODEL_LOCK, i, vec3_at(core->forces.point_force, i));
    for (uint32_t slots = part->traits & JOINT_SLOTS; slots; slots &= slots - 1)
        add_slot(system, it, (uint32_t)__builtin_ctz(slots));
    for (int i = 1; i < 3 && is_radial(part->traits); i++)
        add_row(system, it, MODEL_LATERAL, i, 0);
    it->turning_mass = greater(lesser(turning_mass(system, it->ends[0]), turning_mass(system, it->ends[1])),
                               LEAST_TURNING_SHARE * it->mass);
    set_levers(it);
    for (int end = 0; end < 2 && is_point_joint(part->traits); end++)
        note_pivot(system, it, end);
    joint_rows_aim(system, it);
}

/* Leaves are taken off until none is left. All that the system cannot move is one body, which stays. */
void joints_find_loops(direct_system *system) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        system->constraints[i].looped = true;
        for (int end = 0; end < 2; end++) {
            system->constraints[i].ends[end]->degree++;
            system->constraints[i].ends[end]->joints ^= i;
        }
    }
    uint32_t left = system->joint_count;
    for (uint32_t i = 0; i < system->body_count; i++)
        for (system_body *leaf = &system->bodies[i]; is_free_body(system, leaf) && leaf->degree == 1; left--) {
            constraint *stem = &system->constraints[leaf->joints];
            system_body *next = stem->ends[stem->ends[0] == leaf];
            stem->looped = false;
            leaf->degree = 0;
            next->degree--;
            next->joints ^= leaf->joints;
            leaf = next;
        }
    system->has_loops = left > 0;
}

void joint_rows_aim(const direct_system *system, constraint *it) {
    const joint_pose *pose = &it->joint->poses[system->parity];
    dvec3 arm_a = is_radial(it->joint->traits) ? pose->arms[0] : dvec3_add(pose->arms[0], pose->gap), zero = {0, 0, 0};
    it->arms[0] = TRIPLE(arm_a);
    it->arms[1] = TRIPLE(pose->arms[1]);
    for (row *aimed = it->rows; aimed < it->rows + it->row_count; aimed++) {
        dvec3 axis = dvec3_scale(pose->axes[aimed->coordinate], aimed->sign);
        aimed->direction = aimed->coordinate < 3 ? spatial_of(axis, zero) : spatial_of(zero, axis);
    }
}

static double change_of(const row *it, const joint_pose *now, const joint_pose *next) {
    double change = next->values[it->coordinate] - now->values[it->coordinate];
    return it->sign * (it->coordinate < 3 ? change : angle_near(change, 0));
}

/* A row's curvature is K = C(x(1)) - C(x(0)) - h J v: the part of a sub-step's change that its speed does not tell. */
double joint_rows_predict(const direct_system *system, constraint *it) {
    joint_part *part = it->joint;
    const system_body *a = it->ends[0], *b = it->ends[1];
    const joint_pose *now = &part->poses[system->parity];
    joint_pose *next = &part->poses[system->parity ^ 1];
    coordinates_measure(part, &a->next, &b->next, next);
    /* A point constraint keeps its gap as body a sees it, so that a gap does not hinder the two from turning
     * together. */
    dvec3 kept = linear_apply(&a->next.axes, linear_apply_transposed(&a->now.axes, now->gap));
    double gap_changes[3] = {next->gap.x - kept.x, next->gap.y - kept.y, next->gap.z - kept.z}, worst = 0;
    spatial velocity = relative_velocity_of(it, a->velocity, b->velocity);
    for (row *bent = it->rows; bent < it->rows + it->row_count; bent++) {
        if (bent->model == MODEL_MOTOR || bent->model == MODEL_LATERAL)
            continue;
        bool of_point = bent->slot == NO_SLOT;
        double change = of_point ? gap_changes[bent->coordinate] : change_of(bent, now, next);
        double curvature = change - system->substep * spatial_dot(bent->direction, velocity);
        if (bent->model != MODEL_SPRING && (bent->slope > 0 || bent->error + change < lesser(bent->error, 0)))
            worst = greater(worst, fabs(curvature - bent->curvature) * bent->lever);
        bent->curvature = curvature;
    }
    return worst / scaled_length(it, CURVATURE_TOLERANCE);
}

/* The force k x + c (u - u_spring) acts at the middle of the sub-step before and of the one after, which keeps a linear
 * spring's energy exactly (the trapezoidal rule). A spring too stiff for the sub-step would only ring, so the share
 * `late` of it acts at the end of the one after instead (backward Euler), which damps it. */
static void set_spring(const direct_system *system, const constraint *it, row *spring) {
    const joint_axis *axis = &it->joint->rules->axes[spring->coordinate];
    double h = system->substep, seconds = force_seconds(system), k = axis->stiffness;
    double phase_squared = k > 0 ? k * h * h * motion_response(system, it, spring->direction) : 0;
    double late = phase_squared > 1 ? (1 - 1 / phase_squared) * (1 - 1 / phase_squared) : 0;
    double early = (1 - late) * system->span.before, ahead = (seconds - early) * k * 0.5 * (1 + late);
    double curvature = system->kind == SOLVE_SUBSTEP ? spring->curvature : 0;
    spring->target = 0;
    spring->penalty = ahead * h + seconds * axis->damping;
    spring->multiplier = seconds * (axis->damping * axis->spring_speed - k * spring->error) +
                         early * k * 0.5 * h * spatial_dot(spring->direction, it->before) - ahead * curvature;
    spring->offset = spring->slope > 0 ? spring->multiplier : spring->offset;
    spring->most = axis->spring_force > 0 ? axis->spring_force * seconds : INFINITY;
    spring->least = -spring->most;
}

static void set_motor(const direct_system *system, const constraint *it, row *motor) {
    const joint_axis *axis = &it->joint->rules->axes[motor->coordinate];
    motor->target = axis->motor_speed;
    motor->most = axis->motor_force * force_seconds(system);
    motor->least = -motor->most;
}

void joint_rows_set_targets(const direct_system *system, constraint *it) {
    for (row *set = it->rows; set < it->rows + it->row_count; set++) {
        if (set->model == MODEL_MOTOR) {
            set_motor(system, it, set);
        } else if (set->model == MODEL_SPRING) {
            set_spring(system, it, set);
        } else if (set->model == MODEL_LATERAL) {
            double trend =
                spatial_dot(set->direction, relative_velocity_of(it, it->ends[0]->trend, it->ends[1]->trend));
            set->target = steady_part(spatial_dot(set->direction, it->before), trend);
        } else {
            row_set_target(system, it, set);
        }
    }
}

void joint_rows_accept(const direct_system *system, constraint *it) {
    joint_part *part = it->joint;
    const joint_pose *now = &part->poses[system->parity], *next = &part->poses[system->parity ^ 1];
    for (row *moved = it->rows; moved < it->rows + it->row_count; moved++)
        moved->error += change_of(moved, now, next);
    if (part->traits >> JOINT_WOUND_BIT & 1)
        part->twist = angle_near(next->values[3], part->twist);
}

/* The next step starts from the last velocity update's forces, but without an impact's: the iterative solver would
 * repeat it. */
void joint_rows_store(const direct_system *system, const constraint *it) {
    native *self = system->self;
    joint *rules = &self->joints.items[it->item];
    float point_force[3] = {0, 0, 0};
    double steady = STEADY_RATIO * it->joint->least_rigid_load,
           share = it->joint->rigid_load > steady ? steady / it->joint->rigid_load : 1;
    for (const row *kept = it->rows; kept < it->rows + it->row_count; kept++)
        if (kept->model != MODEL_LATERAL)
            *(kept->slot == NO_SLOT ? &point_force[kept->coordinate] : &rules->row_forces[kept->slot]) =
                stored_force(kept->model <= MODEL_STOP ? share * kept->force : kept->force);
    if (it->joint->traits >> JOINT_WOUND_BIT & 1)
        rules->twist = (float)it->joint->twist;
    spatial load = spatial_scale(it->total, 1.0 / system->seconds);
    double force = dvec3_length(DVEC3(load.linear)), torque = dvec3_length(DVEC3(load.angular));
    self->joint_cores.items[it->item].forces =
        (joint_forces){.point_force = {point_force[0], point_force[1], point_force[2]},
                       .force = stored_forces(DVEC3(load.linear)),
                       .torque = stored_forces(DVEC3(load.angular)),
                       .strain = (float)lesser(motion_response(system, it, load), MOST_STRAIN),
                       .load = stored_force(force + torque / it->lever),
                       .tension_a = stored_force(force * dvec3_length(it->joint->anchors[0])),
                       .tension_b = stored_force(force * dvec3_length(it->joint->anchors[1]))};
}
