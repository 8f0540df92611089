/* Inner steps: a system collides its pairs again and takes a whole short step, several times within the world's. They
 * are as short as its turning asks, and each ends early at an impact, which is then solved where and when it
 * happens. */
#include "physics/native/direct/inner.h"

#include "physics/native/direct/arena.h"
#include "physics/native/direct/motion.h"
#include "physics/native/direct/step.h"
#include "physics/native/kernels.h"
#include "physics/native/plan/lookup.h"

/* What a manifold's place has carried so far. `strongest` is the manifold of its greatest impulse. */
typedef struct contact_sum {
    manifold strongest;
    float impulse;
} contact_sum;

typedef struct inner_run {
    native *self;
    const system_plan *whole;
    system_plan plan; /* of the step in progress */
    inner_step step;
    body_pose *poses;      /* two for each pair */
    bool *touched;         /* for each pair: when the world's step began */
    contact_sum *contacts; /* for each place of each pair */
    spatial *joints;       /* their impulses */
    uint32_t worker;
} inner_run;

static pair *pair_at(const inner_run *run, uint32_t index) {
    return &run->self->pairs.items[run->self->plan.inner_pairs.items[run->whole->first_pair + index]];
}

static uint32_t places_of(const pair *it) { return pair_route(it) >= ROUTE_MESH ? MESH_MANIFOLDS : 1; }

static const island *island_of(const inner_run *run) { return &run->self->plan.islands.items[run->whole->island]; }

/* With no support, all its impacts are timed, and not only those that bounce. */
static bool is_free(const inner_run *run) { return island_is_free(island_of(run)); }

static void lay_out(inner_run *run, arena *from) {
    const system_plan *whole = run->whole;
    size_t places = 0;
    for (uint32_t i = 0; i < whole->pair_count; i++)
        places += places_of(pair_at(run, i));
    ARENA_TAKE(from, run->step.bodies, whole->body_count);
    ARENA_TAKE(from, run->step.links, whole->link_count[JOINTS] + places);
    ARENA_TAKE(from, run->poses, 2 * (size_t)whole->pair_count);
    ARENA_TAKE(from, run->touched, whole->pair_count);
    ARENA_TAKE(from, run->contacts, places);
    ARENA_TAKE(from, run->joints, whole->link_count[JOINTS]);
}

static uint32_t body_at(const inner_run *run, uint32_t place) {
    return run->self->plan.system_bodies.items[run->whole->first_body + place];
}

static bool begin(inner_run *run, workspace *space) {
    const native *self = run->self;
    arena counted = {NULL, 0};
    lay_out(run, &counted);
    if (!ARRAY_RESERVE(self->allocator, space->inner, counted.used / CACHE_LINE))
        return false;
    lay_out(run, &(arena){(char *)space->inner.items, 0});
    for (uint32_t i = 0; i < run->whole->body_count; i++)
        run->step.bodies[i] = (inner_body){.pose = self->poses.items[body_at(run, i)]};
    for (uint32_t i = 0; i < run->whole->link_count[JOINTS]; i++) {
        run->step.links[i] = system_links(self, run->whole)[i];
        run->joints[i] = SPATIAL_ZERO;
    }
    contact_sum *sum = run->contacts;
    for (uint32_t i = 0; i < run->whole->pair_count; i++) {
        run->touched[i] = pair_at(run, i)->state & PAIR_TOUCHED;
        for (uint32_t place = 0; place < places_of(pair_at(run, i)); place++, sum++)
            sum->impulse = sum->strongest.forces.impulse = 0;
    }
    run->plan.inner = &run->step;
    return true;
}

/* Returns whether any contact is elastic. */
static bool list_links(inner_run *run) {
    const native *self = run->self;
    link_ends *end = run->step.links + run->plan.link_count[JOINTS];
    bool elastic = false;
    for (uint32_t i = 0; i < run->whole->pair_count; i++) {
        const pair *near = pair_at(run, i);
        for (uint32_t places = near->state & PAIR_MANIFOLDS; places; places &= places - 1) {
            uint32_t item = near->manifold + (uint32_t)__builtin_ctz(places);
            const manifold_surface *surface = &self->manifolds.items[item].surface;
            *end++ =
                (link_ends){proxy_body(self, near->proxy_a), proxy_body(self, near->proxy_b), item, unfelt_by(surface)};
            elastic |= surface->restitution > 0;
        }
    }
    run->plan.link_count[CONTACTS] = (uint32_t)(end - run->step.links) - run->plan.link_count[JOINTS];
    run->plan.supports = 0;
    for (const link_ends *it = run->step.links; it < end; it++)
        run->plan.supports +=
            it->size || !node_is_awake(self->nodes.items[it->a]) || !node_is_awake(self->nodes.items[it->b]);
    return elastic;
}

static void collide(inner_run *run) {
    native *self = run->self;
    for (size_t i = 0; i < run->whole->pair_count; i++) {
        const pair *near = pair_at(run, (uint32_t)i);
        run->poses[2 * i] = motion_start_pose(self, &run->plan, proxy_body(self, near->proxy_a));
        run->poses[2 * i + 1] = motion_start_pose(self, &run->plan, proxy_body(self, near->proxy_b));
    }
    self->kernels->update_pairs(self, ARRAY_FROM(self->plan.inner_pairs, run->whole->first_pair),
                                run->whole->pair_count, run->poses, (float)run->step.seconds, is_free(run),
                                run->worker);
    run->plan.work += run->whole->pair_count;
}

static vec3 capped(vec3 v, float limit) { return vec3_scale(v, limit / maxf(vec3_length(v), limit)); }

static void sum_bodies(inner_run *run, double seconds) {
    for (uint32_t i = 0; i < run->whole->body_count; i++) {
        inner_body *it = &run->step.bodies[i];
        const body_result *result = &run->self->results.items[body_at(run, i)];
        if (seconds > 0)
            it->trend = motion_mean_velocity(dvec3_from(result->travel),
                                             quat_mul(result->turn, quat_conjugate(it->pose.turn)), seconds);
        float change = vec3_length(vec3_sub(result->velocity, it->pose.velocity));
        pose_set_center(&it->pose, dvec3_add(pose_center(&it->pose), dvec3_from(result->travel)));
        it->pose.turn = result->turn;
        it->pose.velocity = capped(result->velocity, MOST_SPEED);
        it->pose.spin = capped(result->spin, MOST_SPIN);
        it->angle = minf(it->angle + result->angle, 2);
        it->pushed = maxf(it->pushed, result->pushed);
        if (change >= it->hardest) {
            it->hardest = change;
            it->struck_at = pose_center(&it->pose);
            it->struck_time = run->step.elapsed + seconds;
        }
    }
}

static void sum_forces(inner_run *run) {
    const native *self = run->self;
    for (uint32_t i = 0; i < run->whole->link_count[JOINTS]; i++) {
        const joint_forces *forces = &self->joint_cores.items[run->step.links[i].item].forces;
        run->joints[i] = spatial_add_scaled(
            run->joints[i], spatial_of(dvec3_from(forces->force), dvec3_from(forces->torque)), run->step.seconds);
    }
    contact_sum *sum = run->contacts;
    for (uint32_t i = 0; i < run->whole->pair_count; i++) {
        pair *near = pair_at(run, i);
        for (uint32_t place = 0; place < places_of(near); place++, sum++) {
            const manifold *source = &self->manifolds.items[near->manifold + place];
            if (!(near->state >> place & 1) || source->forces.impulse == 0)
                continue;
            near->state |= PAIR_TOUCHED;
            sum->impulse += source->forces.impulse;
            if (source->forces.impulse > sum->strongest.forces.impulse)
                sum->strongest = *source;
        }
    }
}

/* A contact that has ended within the step comes back as it was at its strongest, for events and for welds' loads. It
 * starts the next step with no force, and is collided again first. */
static void end_contact(const inner_run *run, pair *near, uint32_t place, const contact_sum *sum) {
    manifold *kept = &run->self->manifolds.items[near->manifold + place];
    if (sum->impulse > 0 && (!(near->state >> place & 1) || kept->forces.impulse == 0)) {
        *kept = sum->strongest;
        for (int i = 0; i < PATCH_POINTS; i++)
            kept->forces.normal[i] *= (float)LEAST_KEPT_SHARE;
        kept->forces.friction = vec3_scale(kept->forces.friction, (float)LEAST_KEPT_SHARE);
        kept->surface.strain = kept->surface.force = 0;
        near->state |= 1u << place;
        near->slack = 0;
    }
    kept->forces.impulse = stored_force(sum->impulse);
}

static void end(const inner_run *run) {
    native *self = run->self;
    for (uint32_t i = 0; i < run->whole->body_count; i++) {
        const inner_body *it = &run->step.bodies[i];
        body_result *result = &self->results.items[body_at(run, i)];
        result->travel = vec3_from(dvec3_sub(pose_center(&it->pose), pose_center(&self->poses.items[body_at(run, i)])));
        result->angle = it->angle;
        result->pushed = it->pushed;
        float share = (float)(it->struck_time / self->seconds);
        self->plan.waypoints.items[run->whole->first_body + i] =
            (waypoint){share, vec3_add_scaled(vec3_from(dvec3_sub(it->struck_at, pose_center(&it->pose))),
                                              result->travel, 1 - share)};
    }
    for (uint32_t i = 0; i < run->whole->link_count[JOINTS]; i++) {
        joint_forces *forces = &self->joint_cores.items[run->step.links[i].item].forces;
        spatial load = spatial_scale(run->joints[i], 1.0 / self->seconds);
        forces->force = stored_forces(DVEC3(load.linear));
        forces->torque = stored_forces(DVEC3(load.angular));
    }
    const contact_sum *sum = run->contacts;
    for (uint32_t i = 0; i < run->whole->pair_count; i++) {
        pair *near = pair_at(run, i);
        for (uint32_t place = 0; place < places_of(near); place++)
            end_contact(run, near, place, sum++);
        near->state &= ~(uint32_t)PAIR_TOUCHED;
        near->state |= run->touched[i] && (near->state & PAIR_MANIFOLDS) ? PAIR_TOUCHED : 0;
    }
}

/* `steps` is how many more it may take, this one included. */
static bool take_step(inner_run *run, workspace *space, uint32_t steps) {
    native *self = run->self;
    inner_step *step = &run->step;
    double left = self->seconds - step->elapsed, wait = INFINITY;
    step->shortest = left / steps;
    step->seconds = left / between(ceil(left / self->seconds * run->whole->inner_steps - 1e-3), 1, steps);
    collide(run);
    step->timed =
        (list_links(run) || is_free(run)) && island_of(run)->timed && steps > 1 && run->plan.work <= IMPACT_WORK;
    if (step->timed && !system_strike(self, &run->plan, space, &wait))
        return false;
    if (wait > 0) {
        step->seconds = wait < step->seconds - 0.5 * step->shortest ? wait : step->seconds;
        run->plan.substeps = (uint32_t)ceil(run->whole->substeps * step->seconds / self->seconds * (1 - 1e-6));
        if (!system_run(self, &run->plan, space))
            return false;
    }
    sum_bodies(run, wait > 0 ? step->seconds : 0);
    sum_forces(run);
    step->elapsed = wait == 0 ? step->elapsed : step->seconds == left ? self->seconds : step->elapsed + step->seconds;
    return true;
}

bool system_run_inner(native *self, system_plan *plan, workspace *space) {
    inner_run run = {self, plan, *plan, .worker = (uint32_t)(space - self->workspaces)};
    uint32_t items = plan->body_count + plan->link_count[JOINTS] + plan->link_count[CONTACTS];
    uint32_t steps = LEAST_INNER_STEPS + INNER_WORK / (items + plan->pair_count / PAIRS_PER_ITEM);
    if (!begin(&run, space))
        return false;
    for (steps = steps < MOST_INNER_STEPS ? steps : MOST_INNER_STEPS; run.step.elapsed < self->seconds; steps--)
        if (!take_step(&run, space, steps))
            return false;
    end(&run);
    plan->work = run.plan.work;
    return true;
}
