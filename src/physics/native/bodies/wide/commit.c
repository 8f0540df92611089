/* Stores a step's results for a block of bodies, and moves their parts' boxes. */
#include "physics/native/bodies/wide/commit.h"

#include "collide/wide/wide.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/broad/wide/part_boxes.h"
#include "physics/native/continuous/walls.h"

/* Among more resting boxes than this, each body looks for itself. */
enum { MOST_SHARED_WALLS = 8 };

/* Up to one part for each lane, with its body. */
typedef struct part_queue {
    lane_indices proxies, bodies;
    float extra_travels[LANES];
    uint32_t count;
} part_queue;

typedef struct wall_search {
    const broad_phase *broad;
    wide_bounds paths;
    uint32_t unsure, near, walls; /* the first two are sets of lanes */
} wall_search;

static bool note_wall(void *context, uint32_t id) {
    wall_search *search = context;
    const proxy *wall = &search->broad->proxies.items[id];
    mask overlaps =
        wv_at_most(search->paths.min, wv_splat(wall->max)) & wv_at_most(wv_splat(wall->min), search->paths.max);
    search->near |= search->unsure & (++search->walls > MOST_SHARED_WALLS ? UINT32_MAX : mask_bits(overlaps));
    return search->near != search->unsure;
}

/* The lanes of `unsure` whose part's core may meet a resting box. The core is at least the part's thickness within its
 * box, and no point of it moves faster than the body's speed. */
static uint32_t near_walls(const native *self, const body_ending *bodies, const wide_geometry *part, mask unsure) {
    const wide_pose *pose = &bodies->pose;
    wvec3 inner = wv_max(wv_add(part->half, all_three(part->radius - part->thickness)), wv_zero());
    wide reach = 1.01f * bodies->result.speed * self->seconds + 0.1f * part->thickness + 4 * rounding_at(pose) + 1e-4f;
    wall_search search = {&self->broad,
                          bounds_around(wv_add(pose->high, wq_rotate(pose->turn, part->middle)),
                                        wv_add(spread_half(part, pose, inner), all_three(reach))),
                          mask_bits(unsure), 0, 0};
    wvec3 low = wv_choose(unsure, search.paths.min, all_three(splat(HUGE_FLOAT)));
    wvec3 high = wv_choose(unsure, search.paths.max, all_three(splat(-HUGE_FLOAT)));
    aabb all = {{lanes_min(low.x), lanes_min(low.y), lanes_min(low.z)},
                {lanes_max(high.x), lanes_max(high.y), lanes_max(high.z)}};
    box_cast standing = {aabb_center(all), {1, 0, 0}, vec3_scale(aabb_half(all), 1.001f), 1e-3f};
    broad_cast_resting(&self->broad, &standing, note_wall, &search);
    return search.near;
}

/* Only a body that is fast, or that recovery has pushed, can need it; most of those are nowhere near a wall. */
KERNEL void stop_short(const native *self, body_ending *bodies, const lane_indices *proxies, uint32_t compounds) {
    wide_geometry part;
    GATHER(part, self->geometries.items, proxies->at);
    mask unsure =
        first_lanes(bodies->count) &
        (positive(bodies->result.pushed) | less(STANDOFF_SHARE * part.thickness, bodies->result.speed * self->seconds));
    uint32_t lanes = compounds | (any(unsure) ? near_walls(self, bodies, &part, unsure) : 0);
    if (!lanes)
        return;
    body_result results[LANES];
    SCATTER(bodies->result, results, indices_in_row(0, LANES).at);
    while (lanes) {
        uint32_t lane = take_lane(&lanes);
        body_stop_short_of_walls(self, bodies->ids.at[lane], &results[lane]);
    }
    GATHER(bodies->result, results, indices_in_row(0, LANES).at);
}

/* Other threads read a proxy's line, so it is left clean where it can be. */
static void follow_queue(native *self, part_queue *queue) {
    for (uint32_t lane = queue->count; lane < LANES; lane++) {
        queue->proxies.at[lane] = queue->proxies.at[0];
        queue->bodies.at[lane] = queue->bodies.at[0];
        queue->extra_travels[lane] = 0;
    }
    wide_geometry part;
    wide_pose pose;
    wide_proxy old;
    GATHER(part, self->geometries.items, queue->proxies.at);
    GATHER(pose, self->poses.items, queue->bodies.at);
    GATHER(old, self->broad.proxies.items, queue->proxies.at);
    wide extra_travel = wide_load(queue->extra_travels);
    wide_bounds box = {old.min, old.max};
    mask changed = fit_box(self, &part, &pose, extra_travel, &box) | invert(equal(extra_travel, old.extra_travel));
    uint32_t lanes = mask_bits(changed & first_lanes(queue->count));
    queue->count = 0;
    if (!lanes)
        return;
    proxy fitted[LANES];
    wide_proxy fresh = {box.min, box.max, old.body, extra_travel};
    SCATTER(fresh, fitted, indices_in_row(0, LANES).at);
    while (lanes) {
        uint32_t lane = take_lane(&lanes);
        self->broad.proxies.items[queue->proxies.at[lane]] = fitted[lane];
    }
}

KERNEL void follow_parts(native *self, const body_ending *bodies, const lane_indices *first_proxies) {
    wide extra_travel = extra_travel_of(self, bodies->mass.force, bodies->mass.inverse_mass);
    part_queue queue;
    queue.count = 0;
    for (uint32_t lane = 0; lane < bodies->count; lane++)
        for (uint32_t id = first_proxies->at[lane]; id; id = self->parts.items[id].next) {
            queue.proxies.at[queue.count] = id;
            queue.bodies.at[queue.count] = bodies->ids.at[lane];
            queue.extra_travels[queue.count++] = extra_travel[lane];
            if (queue.count == LANES)
                follow_queue(self, &queue);
        }
    if (queue.count)
        follow_queue(self, &queue);
}

KERNEL void move_body(native *self, uint32_t id, const body_result *result, bool still) {
    body *moved = &self->bodies.items[id];
    body_pose *pose = &self->poses.items[id];
    moved->previous_origin = moved->origin;
    moved->previous_turn = pose->turn;
    moved->moved_in_step = self->step;
    moved->origin = dvec3_add(moved->origin, dvec3_from(result->shift));
    pose_set_center(pose, dvec3_add(moved->origin, dvec3_from(result->center)));
    pose->turn = result->turn;
    pose->velocity = result->velocity;
    pose->spin = result->spin;

    body_effort *effort = &self->efforts.items[id];
    effort->still_time = still && !moved->never_sleeps ? minf(effort->still_time + self->seconds, SLEEP_DELAY) : 0;
    effort->speed = result->speed;
    effort->velocity_change = 0;
    effort->load = body_load(self, id);
}

/* Caps the speeds, and works out the rest of the result. */
KERNEL void complete_results(const native *self, body_ending *bodies) {
    wide_result *result = &bodies->result;
    const wide_mass *mass = &bodies->mass;
    mask capped = positive(mass->max_speed);
    wvec3 travel = wv_drop_tiny(within(result->travel, MOST_SOLVER_SPEED * self->seconds));
    wquat turn = result->turn;
    result->travel = wv_choose(capped, wv_limit(travel, (mass->max_speed + result->pushed) * self->seconds), travel);
    result->velocity = wv_drop_tiny(
        wv_limit(within(result->velocity, MOST_SOLVER_SPEED), choose(capped, mass->max_speed, splat(MOST_SPEED))));
    result->spin = wv_drop_tiny(wv_limit(result->spin, splat(MOST_SPIN)));
    result->turn = wq_choose(positive(result->angle),
                             (wquat){drop_tiny(turn.x), drop_tiny(turn.y), drop_tiny(turn.z), drop_tiny(turn.w)}, turn);
    result->center = wq_rotate(result->turn, mass->center);
    result->shift = wv_sub(result->travel, wv_sub(result->center, wq_rotate(bodies->pose.turn, mass->center)));
    wide mean_speed = (wv_length(result->travel) + result->angle * mass->radius) * (1 / self->seconds);
    result->speed = wide_max(mean_speed, wv_length(result->velocity) + wv_length(result->spin) * mass->radius);
}

void WIDE(commit_bodies)(native *self, body_ending *bodies) {
    complete_results(self, bodies);
    lane_indices proxies;
    uint32_t compounds = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        proxies.at[lane] = self->bodies.items[bodies->ids.at[lane]].first_proxy;
        compounds |= (uint32_t)(lane < bodies->count &&
                                (self->parts.items[proxies.at[lane]].next || is_tree_box(self, proxies.at[lane])))
                     << lane;
    }
    if (broad_has_resting(&self->broad) && self->bodies.items[bodies->ids.at[0]].motion == SHOVE_MOTION_DYNAMIC)
        stop_short(self, bodies, &proxies, compounds);
    body_result results[LANES];
    SCATTER(bodies->result, results, indices_in_row(0, LANES).at);
    uint32_t still = mask_bits(
        less(bodies->result.speed, choose(positive(bodies->result.held), splat(SLEEP_SPEED), splat(FREE_SLEEP_SPEED))));
    for (uint32_t lane = 0; lane < bodies->count; lane++) {
        move_body(self, bodies->ids.at[lane], &results[lane], still >> lane & 1);
        self->moved.items[bodies->first + lane] = self->bodies.items[bodies->ids.at[lane]].tag;
    }
    follow_parts(self, bodies, &proxies);
}

void WIDE(commit_results)(native *self, const group *solved) {
    for (uint32_t done = 0; done < solved->body_count; done += LANES) {
        body_ending bodies;
        ending_start(self, solved->first_body + done, solved->body_count - done, &bodies);
        GATHER(bodies.result, self->results.items, bodies.ids.at);
        WIDE(commit_bodies)(self, &bodies);
    }
}
