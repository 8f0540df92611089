/* The broad phase against all pairs, while boxes come, move, rest and go. */
#include "base/platform/platform.h"
#include "collide/broad/broad.h"
#include "collide/kernels.h"
#include "support/scene.h"

#include <stdlib.h>

enum { MOST_IDS = 1400, MOST_LIVE = 900, ROUNDS = 60 };

static const shove_allocator heap = {NULL, NULL, NULL};

/* What a caller knows, kept without a tree. */
typedef struct model {
    broad_phase broad;
    dice random;
    aabb boxes[MOST_IDS];
    uint32_t bodies[MOST_IDS], live_count;
    bool live[MOST_IDS], seen[MOST_IDS];
    bool held[MOST_IDS][MOST_IDS]; /* the greater id first */
    uint64_t order;                /* a digest of the pairs, as they were listed */
} model;

/* Corners lie on a grid, so that many boxes just touch. A few boxes are very large. */
static aabb box_at(dice *random, vec3 center) {
    vec3 half = vec3_abs(vec3_from(roll_point(random, roll_index(random, 50) ? 1.5 : 15)));
    vec3 low = vec3_scale(vec3_sub(center, half), 4), high = vec3_scale(vec3_add(center, half), 4);
    return (aabb){{floorf(low.x) / 4, floorf(low.y) / 4, floorf(low.z) / 4},
                  {ceilf(high.x) / 4, ceilf(high.y) / 4, ceilf(high.z) / 4}};
}

static aabb random_box(dice *random) { return box_at(random, vec3_from(roll_point(random, 10))); }

static void add(model *self) {
    assert_true(broad_reserve(&self->broad, 1));
    aabb box = random_box(&self->random);
    uint32_t body = 1 + roll_index(&self->random, 300), id = broad_add(&self->broad, box, body);
    assert_in_range(id, 1, MOST_IDS - 1);
    assert_false(self->live[id]);
    self->live[id] = true;
    self->boxes[id] = box;
    self->bodies[id] = body;
    self->live_count++;
}

/* Rounds take turns at being busy, quiet, restful and destructive, which fills and drains each tree. */
static void change(model *self, int round) {
    static const double chances[][3] = {{0.02, 0.7, 0.02}, {0, 0.02, 0.1}, {0.01, 0.01, 0.9}, {0.25, 0.1, 0.1}};
    const double *chance = chances[round / 3 % 4];
    for (uint32_t id = 1; id < MOST_IDS; id++) {
        if (self->live[id] && roll(&self->random, 0, 1) < chance[1]) {
            self->boxes[id] = roll_index(&self->random, 10) ? box_at(&self->random, aabb_center(self->boxes[id]))
                                                            : random_box(&self->random);
            broad_move(&self->broad, id, self->boxes[id], 0);
        }
        if (self->live[id] && roll(&self->random, 0, 1) < chance[2])
            broad_rest(&self->broad, id);
        if (self->live[id] && roll(&self->random, 0, 1) < chance[0]) {
            broad_remove(&self->broad, id);
            self->live[id] = false;
            self->live_count--;
        }
    }
    for (int i = roll_index(&self->random, 200); i > 0 && self->live_count < MOST_LIVE; i--)
        add(self);
}

static bool should_pair(const model *self, uint32_t a, uint32_t b) {
    return self->live[a] && self->live[b] && self->bodies[a] != self->bodies[b] &&
           aabb_overlaps(self->boxes[a], self->boxes[b]);
}

static void check_pairs(model *self, jobs *pool) {
    assert_true(broad_find_pairs(&self->broad, pool));
    for (uint32_t block = 0; block < self->broad.found_blocks; block++)
        for (uint32_t i = 0; i < self->broad.found.items[block].pairs.count; i++) {
            proxy_pair pair = self->broad.found.items[block].pairs.items[i];
            bool *held = pair.a > pair.b ? &self->held[pair.a][pair.b] : &self->held[pair.b][pair.a];
            assert_true(should_pair(self, pair.a, pair.b));
            assert_false(*held);
            *held = true;
            self->order = self->order * 1000003 + (uint64_t)pair.a * MOST_IDS + pair.b;
        }
    broad_accept_pairs(&self->broad, pool);
    for (uint32_t a = 1; a < self->broad.proxies.count; a++)
        for (uint32_t b = 1; b < a; b++) {
            bool wanted = should_pair(self, a, b);
            if (wanted && !self->held[a][b])
                fail_msg("the pair of %u and %u was missed", a, b);
            self->held[a][b] = wanted;
        }
    broad_recycle_ids(&self->broad);
}

static bool mark(void *context, uint32_t id) {
    model *self = context;
    assert_true(self->live[id] && !self->seen[id]);
    return self->seen[id] = true;
}

/* Whether the cast meets the box, when that is grown by `slack`. */
static bool cast_meets(const box_cast *cast, aabb box, double slack) {
    double enter = 0, leave = cast->reach;
    for (int axis = 0; axis < 3; axis++) {
        double half = vec3_at(cast->half, axis) + slack, way = vec3_at(cast->direction, axis);
        double low = vec3_at(box.min, axis) - half - vec3_at(cast->from, axis);
        double high = vec3_at(box.max, axis) + half - vec3_at(cast->from, axis);
        if (way == 0 && (low > 0 || high < 0))
            return false;
        enter = way == 0 ? enter : fmax(enter, (way > 0 ? low : high) / way);
        leave = way == 0 ? leave : fmin(leave, (way > 0 ? high : low) / way);
    }
    return enter <= leave;
}

static void check_queries(model *self, int variant) {
    aabb box = random_box(&self->random);
    memset(self->seen, 0, sizeof self->seen);
    broad_overlap(&self->broad, box, mark, self);
    for (uint32_t id = 1; id < MOST_IDS; id++)
        assert_int_equal(self->seen[id], self->live[id] && aabb_overlaps(box, self->boxes[id]));

    box_cast cast = {aabb_center(box), variant & 1 ? vec3_from(roll_direction(&self->random)) : (vec3){0, -1, 0},
                     variant & 2 ? aabb_half(box) : vec3_splat(0), 12};
    memset(self->seen, 0, sizeof self->seen);
    broad_cast(&self->broad, &cast, mark, self);
    for (uint32_t id = 1; id < MOST_IDS; id++)
        if (self->live[id])
            assert_true(self->seen[id] ? cast_meets(&cast, self->boxes[id], 0.01)
                                       : !cast_meets(&cast, self->boxes[id], -1e-4));
}

static uint64_t exercise(shove_simd simd, int threads, bool queries) {
    static model storage;
    model *self = memset(&storage, 0, sizeof storage);
    jobs *pool = jobs_create(&heap, &(shove_job_system){0}, threads);
    dice aside = {2};
    assert_true(broad_start(&self->broad, &heap, collide_kernels_for(simd)));
    for (int round = 0; round < ROUNDS; round++) {
        change(self, round);
        dice main_line = self->random;
        self->random = aside;
        for (int variant = 0; queries && variant < 4; variant++)
            check_queries(self, variant);
        aside = self->random;
        self->random = main_line;
        check_pairs(self, pool);
    }
    broad_release(&self->broad);
    jobs_destroy(pool);
    return self->order;
}

TEST(every_width_finds_all_pairs_once_in_one_order_whatever_is_asked_between) {
    uint64_t order = exercise(SHOVE_SIMD_SCALAR, 1, false);
    for (shove_simd simd = SHOVE_SIMD_SCALAR; simd <= SHOVE_SIMD_WASM; simd++)
        if (platform_has_simd(simd))
            assert_int_equal(exercise(simd, 1 + simd % 3, true), order);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_finds_all_pairs_once_in_one_order_whatever_is_asked_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
