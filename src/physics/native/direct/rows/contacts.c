#include "physics/native/direct/rows/contacts.h"

#include "physics/native/direct/motion.h"
#include "physics/native/direct/rows/rows.h"
#include "physics/native/plan/bounce.h"
#include "physics/native/plan/lookup.h"

static dvec3 patch_point(const contact_part *part, double x, double y) {
    return dvec3_add_scaled(dvec3_scale(part->tangent, x), part->across, y);
}

static spatial direction_at(dvec3 point, dvec3 along) { return spatial_of(along, dvec3_cross(point, along)); }

static bool is_timed(const direct_system *system) { return system->plan->inner && system->plan->inner->timed; }

static double least_impact(const direct_system *system, const constraint *it, const manifold *source) {
    const system_plan *plan = system->plan;
    if (source->surface.restitution > 0)
        return least_bounce(system->self, it->ends[0]->id, it->ends[1]->id, vec3_from(it->contact->normal),
                            plan->inner ? 0 : source->surface.force);
    return is_timed(system) && island_is_free(&system->self->plan.islands.items[plan->island]) ? HARD_IMPACT_SPEED
                                                                                               : INFINITY;
}

/* An inner step ends at the next impact, and leaves that whole for the one after. */
static void leave_impacts(const direct_system *system, const constraint *it) {
    for (uint32_t i = 0; i < it->row_count; i++)
        if (it->contact->approach[i] > it->contact->least_impact &&
            it->rows[i].error > it->contact->approach[i] * system->plan->inner->shortest)
            it->rows[i].error += IMPACT_OVERSHOOT * it->rows[i].error + 2 * scaled_length(it, TOUCHING_GAP);
}

/* Each gap is the stored one, plus how far the arms' ends have parted, plus what b's tilt has done at that point. */
static void load_points(direct_system *system, constraint *it, const manifold *source, double opened) {
    contact_part *part = it->contact;
    const manifold_shape *shape = &source->shape;
    dvec3 normal_b = linear_apply(&it->ends[1]->now.axes, dvec3_from(shape->normal_b));
    spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
    double fastest = 0;
    for (int i = 0; i < (int)shape->count; i++) {
        dvec3 point = patch_point(part, part->x[i] = shape->x[i], part->y[i] = shape->y[i]);
        row *added = rows_add(system, it, MODEL_STOP, source->forces.normal[i]);
        added->direction = direction_at(point, part->normal);
        added->error = shape->gaps[i] + opened - dvec3_dot(point, normal_b);
        part->approach[i] = -spatial_dot(added->direction, velocity);
        fastest = greater(fastest, part->approach[i]);
    }
    part->least_impact = least_impact(system, it, source);
    part->restitution = fastest > part->least_impact && !is_timed(system) ? source->surface.restitution : 0;
    part->hardest = 0;
    if (is_timed(system) && !system->striking)
        leave_impacts(system, it);
    const system_body *driver = it->ends[it->ends[1]->driven];
    spatial driving = velocity_at_arm(driver->velocity, &it->arms[it->ends[1]->driven]);
    part->jam_speed = driver->driven ? fastest + dvec3_length(DVEC3(driving.linear)) : 0;
}

/* With fixed arms, a rider on a turning platform would leave along the tangent. Instead the surface is given the
 * platform's centripetal acceleration. The platform is the body with much the longer arm. */
static void load_drift(const direct_system *system, constraint *it, dvec3 drift) {
    contact_part *part = it->contact;
    double arm_a = squared_length(DVEC3(it->arms[0])), arm_b = squared_length(DVEC3(it->arms[1]));
    dvec3 spin = DVEC3(it->ends[arm_b > arm_a]->velocity.angular);
    dvec3 centripetal =
        dvec3_cross(spin, dvec3_cross(spin, dvec3_sub(it->ends[0]->now.center, it->ends[1]->now.center)));
    bool carries = is_free_body(system, it->ends[arm_b <= arm_a]) &&
                   greater(arm_a, arm_b) > PLATFORM_ARMS * PLATFORM_ARMS * lesser(arm_a, arm_b) &&
                   dvec3_length(spin) * system->seconds < PLATFORM_TURN;
    for (int i = 0; i < 2; i++) {
        part->drift[i] = dvec3_dot(drift, i ? part->across : part->tangent);
        part->centripetal[i] = carries ? dvec3_dot(centripetal, i ? part->across : part->tangent) : 0;
    }
}

/* Angular momentum is kept only if both bodies are pushed at one point. That goes with the smaller, which slides over
 * the other. A support takes up momentum anyway, and there the arms stay as they are best for rolling and rocking. */
static void share_point(const direct_system *system, constraint *it, const placement *a, const placement *b) {
    if (system->plan->supports || system->coupled)
        return;
    int larger = it->ends[1]->radius > it->ends[0]->radius;
    dvec3 arm = dvec3_add_scaled(DVEC3(it->arms[!larger]), dvec3_sub(b->center, a->center), larger ? -1 : 1);
    it->arms[larger] = TRIPLE(arm);
}

void contact_rows_load(direct_system *system, constraint *it) {
    const manifold *source = &system->self->manifolds.items[it->item];
    const manifold_shape *shape = &source->shape;
    const placement *a = &it->ends[0]->now, *b = &it->ends[1]->now;
    contact_part *part = it->contact;
    part->normal = dvec3_unit_or(linear_apply(&a->axes, dvec3_from(shape->normal)), a->axes.y);
    part->tangent = linear_apply(&a->axes, dvec3_from(shape->tangent));
    part->across = dvec3_cross(part->normal, part->tangent);
    dvec3 arm_a = linear_apply(&a->axes, dvec3_from(shape->arm_a));
    dvec3 arm_b = dvec3_add_scaled(linear_apply(&b->axes, dvec3_from(shape->arm_b)), part->normal, -shape->radius_b);
    it->arms[0] = TRIPLE(arm_a);
    it->arms[1] = TRIPLE(arm_b);
    share_point(system, it, a, b);
    load_points(system, it, source,
                dvec3_dot(part->normal, dvec3_add(dvec3_sub(b->center, a->center), dvec3_sub(arm_b, arm_a))));
    for (int i = 0; i < FRICTION_ROWS; i++)
        rows_add(system, it, MODEL_FRICTION, 0)->direction = SPATIAL_ZERO;
    load_drift(system, it, dvec3_from(shape->drift));
    part->friction = source->surface.friction;
    part->friction_force = dvec3_from(source->forces.friction);
    part->friction_total = (dvec3){0, 0, 0};
    part->least_push = system->striking ? 0 : INFINITY;
}

bool contact_bounces(const constraint *it) {
    for (const row *point = it->rows; it->contact->restitution > 0 && point < friction_rows(it); point++)
        if (point->total > 0)
            return true;
    return false;
}

/* A driven body cannot be stopped, so what it squeezes against a wall must yield. Its push is limited to what would
 * bring the whole system to its speed and carry the system's weight, JAM_MARGIN times over. */
static double most_push(const direct_system *system, const constraint *it) {
    const contact_part *part = it->contact;
    if (part->jam_speed == 0 || system->kind == SOLVE_POSITIONS)
        return INFINITY;
    double share = greater(system->pushed_mass, it->mass) / system->mass;
    return JAM_MARGIN * share * (system->mass * part->jam_speed + system->plan->load * system->substep);
}

/* Each point is a stop. One that bounces aims for e u, for the restitution e and the speed u at which it approached
 * (Newton's law). */
void contact_rows_set_targets(const direct_system *system, constraint *it) {
    const contact_part *part = it->contact;
    bool bounces = system->kind == SOLVE_BOUNCE && contact_bounces(it);
    for (uint32_t i = 0; i < it->row_count - FRICTION_ROWS; i++) {
        row *point = &it->rows[i];
        row_set_target(system, it, point);
        point->most = most_push(system, it);
        if (system->striking)
            point->target = part->struck >> i & 1 ? 0 : -(double)MOST_FORCE;
        if (bounces && (system->striking ? part->struck >> i & 1 : point->total > 0 || row_is_closed(it, point)))
            point->target = part->restitution * greater(part->approach[i], 0);
    }
}

/* Without impulses, the points that are nearest to touching count alike. */
static double point_weight(const constraint *it, const row *point, double push, double nearest) {
    return push > 0 ? greater(point->impulse, 0) : point->error <= nearest + scaled_length(it, TOUCHING_GAP);
}

/* s, from the step's start to the time of the velocities that a velocity update finds. */
static double time_in_step(const direct_system *system) {
    return system->substep * (system->done + (system->kind == SOLVE_SUBSTEP ? 0.5 : 0));
}

/* With the weights p at the points r, the centre of pressure is c = sum(p r) / sum(p), and the lever of friction about
 * it is TWIST_LEVER sqrt(sum(p r^2) / sum(p) - c^2). */
void contact_rows_center_friction(const direct_system *system, constraint *it) {
    contact_part *part = it->contact;
    row *rows = friction_rows(it);
    double push = 0, nearest = INFINITY, total = 0, x = 0, y = 0, squares = 0;
    for (const row *point = it->rows; point < rows; point++) {
        push += greater(point->impulse, 0);
        nearest = lesser(nearest, point->error);
    }
    for (uint32_t i = 0; i < it->row_count - FRICTION_ROWS; i++) {
        double weight = point_weight(it, &it->rows[i], push, nearest);
        total += weight;
        x += weight * part->x[i];
        y += weight * part->y[i];
        squares += weight * (part->x[i] * part->x[i] + part->y[i] * part->y[i]);
    }
    part->pressure_center[0] = x /= total;
    part->pressure_center[1] = y /= total;
    double lever = TWIST_LEVER * sqrt(greater(squares / total - x * x - y * y, 0));
    part->twist_lever = lever > LEAST_LEVER ? lever : 0;
    dvec3 point = patch_point(part, x, y);
    for (int i = 0; i < 2; i++) {
        rows[i].direction = direction_at(point, i ? part->across : part->tangent);
        rows[i].target = -(part->drift[i] + part->centripetal[i] * time_in_step(system));
    }
    rows[2].direction = spatial_of((dvec3){0, 0, 0}, dvec3_scale(part->normal, part->twist_lever));
}

dvec3 contact_friction_impulse(const constraint *it) {
    const contact_part *part = it->contact;
    const row *rows = friction_rows(it);
    dvec3 sum = {rows[0].impulse, rows[1].impulse, rows[2].impulse};
    if (part->slides)
        sum = dvec3_add_scaled(sum, part->slip_direction, rows[3].impulse);
    return (dvec3){sum.x, sum.y,
                   sum.z * part->twist_lever + part->pressure_center[0] * sum.y - part->pressure_center[1] * sum.x};
}

double contact_centripetal_work(const direct_system *system, const constraint *it) {
    dvec3 impulse = contact_friction_impulse(it);
    return -(impulse.x * it->contact->centripetal[0] + impulse.y * it->contact->centripetal[1]) * time_in_step(system);
}

void contact_rows_let_go(constraint *it) {
    it->contact->slides = false;
    it->contact->pressure_center[0] = it->contact->pressure_center[1] = it->contact->twist_lever = 0;
}

void contact_rows_accept(const direct_system *system, constraint *it) {
    spatial velocity = relative_velocity_of(it, it->ends[0]->velocity, it->ends[1]->velocity);
    for (row *point = it->rows; point < friction_rows(it); point++)
        point->error += system->substep * spatial_dot(point->direction, velocity);
    share_point(system, it, &it->ends[0]->next, &it->ends[1]->next);
}

/* The next step starts from the mean forces, scaled down to the least of any velocity update: an impact must not be
 * repeated. Nor must a jam's, which would throw its bodies apart once one of its contacts had gone. */
void contact_rows_store(const direct_system *system, const constraint *it, double most_force) {
    const contact_part *part = it->contact;
    manifold *kept = &system->self->manifolds.items[it->item];
    double impulse = 0, strain = 0;
    for (const row *point = it->rows; point < friction_rows(it); point++)
        impulse += greater(point->total, 0);
    double scale =
        impulse > 0 ? between(lesser(part->least_push, most_force) / impulse, LEAST_KEPT_SHARE, 1.0 / system->seconds)
                    : 0;
    kept->forces = (manifold_forces){.friction = stored_forces(dvec3_scale(part->friction_total, scale)),
                                     .impulse = stored_force(impulse)};
    for (uint32_t i = 0; i < it->row_count - FRICTION_ROWS; i++) {
        double force = kept->forces.normal[i] = stored_force(greater(it->rows[i].total, 0) * scale);
        strain += force > 0 ? force * force * motion_response(system, it, it->rows[i].direction) : 0;
    }
    kept->surface.strain = (float)lesser(strain, MOST_STRAIN);
    kept->surface.force = stored_force(impulse * scale);
    kept->surface.impact = 0;
}
