#include "physics/native/narrow/wide/inner_pairs.h"

#include "physics/native/narrow/wide/collide.h"
#include "physics/native/narrow/wide/stale.h"

/* How many of an inner step's pairs are sorted by route together. */
enum { PAIRS_AT_ONCE = 64 };

static float part_extra_travel(const native *self, uint32_t proxy_id) {
    return maxf(self->broad.proxies.items[proxy_id].extra_travel, 0);
}

typedef struct task_lists {
    uint32_t counts[ROUTE_COUNT];
    narrow_task tasks[ROUTE_COUNT][PAIRS_AT_ONCE];
} task_lists;

static void list_stale(const native *self, const uint32_t *ids, uint32_t count, const narrow_step *step,
                       task_lists *lists) {
    float share = step->seconds / self->seconds;
    for (uint32_t first = 0; first < count; first += LANES) {
        lane_indices items, ends[2];
        float extra_travels[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint32_t index = first + lane < count ? first + lane : first;
            const pair *checked = &self->pairs.items[items.at[lane] = ids[index]];
            ends[0].at[lane] = 2 * index;
            ends[1].at[lane] = 2 * index + 1;
            extra_travels[lane] =
                share * share * (part_extra_travel(self, checked->proxy_a) + part_extra_travel(self, checked->proxy_b));
        }
        wide_pair pairs;
        wide_pose a, b;
        GATHER(pairs, self->pairs.items, items.at);
        GATHER(a, step->poses, ends[0].at);
        GATHER(b, step->poses, ends[1].at);
        uint32_t stale =
            mask_bits(first_lanes(count - first) & is_stale(&pairs, &a, &b, wide_load(extra_travels), step->seconds));
        while (stale) {
            uint32_t lane = take_lane(&stale), route = pair_route(&self->pairs.items[items.at[lane]]);
            lists->tasks[route][lists->counts[route]++] = (narrow_task){.pair = items.at[lane],
                                                                        .body_a = ends[0].at[lane],
                                                                        .body_b = ends[1].at[lane],
                                                                        .extra_travel = extra_travels[lane]};
        }
    }
}

/* Inner steps find a timed impact's moment themselves, so its pair is collided where it stands and is not advanced,
 * unless that gives no point to aim for. Returns how many tasks are left. */
static uint32_t collide_timed(native *self, uint32_t route, narrow_task *tasks, uint32_t count, const narrow_step *step,
                              bool all) {
    narrow_task standing[PAIRS_AT_ONCE];
    bool timed[PAIRS_AT_ONCE];
    uint32_t timed_count = 0, left = 0;
    for (uint32_t i = 0; i < count; i++) {
        timed[i] = all || self->manifolds.items[self->pairs.items[tasks[i].pair].manifold].surface.restitution > 0;
        standing[timed_count] = tasks[i];
        standing[timed_count].round = INFINITY;
        timed_count += timed[i];
    }
    WIDE(collide_tasks)(self, route, standing, timed_count, step);
    for (uint32_t i = 0; i < count; i++)
        if (!timed[i] || !(self->pairs.items[tasks[i].pair].state & PAIR_MANIFOLDS))
            tasks[left++] = tasks[i];
    return left;
}

/* A lasting contact is collided where it will stand in mid-step, as a rocking one is, unless it could pass something by
 * then. Its lever is then right to the second order, which keeps a top upright. */
static void time_lasting(const native *self, narrow_task *task, const narrow_step *step) {
    const pair *near = &self->pairs.items[task->pair];
    const part_geometry *a = &self->geometries.items[near->proxy_a], *b = &self->geometries.items[near->proxy_b];
    float depth = minf(maxf(a->thickness, b->thickness), minf(a->reach + a->radius, b->reach + b->radius));
    float speed = vec3_length(vec3_sub(step->poses[task->body_b].velocity, step->poses[task->body_a].velocity));
    if ((near->state & PAIR_TOUCHED) && speed * step->seconds < depth) {
        task->time = 0.5f * step->seconds;
        task->least_gap = -depth;
    }
}

static void update_some(native *self, const uint32_t *ids, uint32_t count, const narrow_step *step, bool all_timed) {
    task_lists lists;
    memset(lists.counts, 0, sizeof lists.counts);
    list_stale(self, ids, count, step, &lists);
    for (uint32_t route = 0; route < ROUTE_COUNT; route++) {
        uint32_t left = lists.counts[route];
        left =
            left && route < ROUTE_MESH ? collide_timed(self, route, lists.tasks[route], left, step, all_timed) : left;
        for (uint32_t i = 0; i < left && !all_timed; i++)
            time_lasting(self, &lists.tasks[route][i], step);
        WIDE(collide_tasks)(self, route, lists.tasks[route], left, step);
    }
}

void WIDE(update_pairs)(native *self, const uint32_t *pairs, uint32_t count, const body_pose *poses, float seconds,
                        bool all_timed, uint32_t worker) {
    for (uint32_t first = 0; first < count; first += PAIRS_AT_ONCE)
        update_some(self, &pairs[first], count - first < PAIRS_AT_ONCE ? count - first : PAIRS_AT_ONCE,
                    &(narrow_step){&poses[2 * (size_t)first], seconds, worker}, all_timed);
}
