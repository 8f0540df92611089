/* Parallel loops, on the pool's own threads and on a host's. */
#include "base/platform/jobs.h"
#include "base/platform/platform.h"
#include "support/scene.h"

#include <sched.h>
#include <stdatomic.h>

enum { MOST_ITEMS = 3000, MOST_THREADS = 8 };

static const shove_allocator heap = {NULL, NULL, NULL};
static const shove_job_system no_host = {NULL, NULL, NULL};

typedef struct tally {
    int visits[MOST_ITEMS]; /* plain, so that a thread sanitizer checks the pool's ordering */
    atomic_bool busy[MOST_THREADS], misused;
    uint32_t count, threads;
} tally;

static void visit(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    tally *seen = context;
    if (begin > end || end > seen->count || worker >= seen->threads || atomic_exchange(&seen->busy[worker], true)) {
        seen->misused = true;
        return;
    }
    for (uint32_t i = begin; i < end; i++)
        seen->visits[i]++;
    seen->busy[worker] = false;
}

static void run_loops(jobs *pool, int loops) {
    dice random = {1};
    for (int loop = 0; loop < loops; loop++) {
        tally seen = {.count = loop < 40 ? loop : roll_index(&random, MOST_ITEMS),
                      .threads = pool ? jobs_threads(pool) : 1};
        jobs_for(pool, seen.count, (uint32_t)roll_magnitude(&random, 1, 500), visit, &seen);
        assert_false(seen.misused);
        uint32_t once = 0;
        for (uint32_t i = 0; i < seen.count; i++)
            once += seen.visits[i] == 1;
        assert_int_equal(once, seen.count);
        if (pool && loop % 50 == 49)
            jobs_release(pool);
    }
}

TEST(each_item_is_done_once_by_a_worker_that_does_nothing_else) {
    run_loops(NULL, 100);
    for (int threads = 1; threads <= MOST_THREADS; threads++) {
        jobs *pool = jobs_create(&heap, &no_host, threads);
        assert_int_equal(jobs_threads(pool), threads);
        run_loops(pool, 500);
        jobs_destroy(pool);
    }
}

/* Each item waits for the other to begin, but gives up rather than hang. */
typedef struct meeting {
    atomic_int arrived, met;
} meeting;

static void meet(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)begin, (void)end, (void)worker;
    meeting *place = context;
    place->arrived++;
    double limit = platform_seconds() + 30;
    while (place->arrived < 2 && platform_seconds() < limit)
        sched_yield();
    place->met += place->arrived == 2;
}

TEST(two_items_run_at_once_also_after_a_release) {
    jobs *pool = jobs_create(&heap, &no_host, 2);
    for (int step = 0; step < 20; step++) {
        meeting place = {0};
        jobs_for(pool, 2, 1, meet, &place);
        jobs_release(pool);
        assert_int_equal(place.met, 2);
    }
    jobs_destroy(pool);
}

typedef struct late_host {
    void (*task)(void *);
    void *argument;
    int waiting, starts;
} late_host;

static void start_later(void *context, void (*task)(void *), void *argument, int count) {
    late_host *host = context;
    assert_int_equal(host->waiting, 0);
    *host = (late_host){task, argument, count, host->starts + 1};
}

static void finish_now(void *context) {
    for (late_host *host = context; host->waiting; host->waiting--)
        host->task(host->argument);
}

TEST(loops_finish_although_the_host_runs_its_tasks_only_at_the_end) {
    late_host host = {0};
    jobs *pool = jobs_create(&heap, &(shove_job_system){start_later, finish_now, &host}, 4);
    run_loops(pool, 200);
    assert_int_equal(host.starts, 4);
    assert_int_equal(host.waiting, 0);
    jobs_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_is_done_once_by_a_worker_that_does_nothing_else),
        cmocka_unit_test(two_items_run_at_once_also_after_a_release),
        cmocka_unit_test(loops_finish_although_the_host_runs_its_tasks_only_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
