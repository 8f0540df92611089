/* Work stealing: each worker has a range of the items in one atomic word. */
#include "base/platform/jobs.h"

#include "base/math/arithmetic.h"
#include "base/memory.h"
#include "base/platform/platform.h"
#include "base/platform/threads.h"

#include <stdatomic.h>

/* A waiting thread polls, offering its core to others now and then, and our own threads sleep after about 1 ms. */
enum { POLLS_PER_YIELD = 256, POLLS_BEFORE_SLEEP = 256 * 200 };

/* The items that nobody has taken from one worker's share: the first in the low half, the end in the high half. */
typedef struct share {
    _Alignas(CACHE_LINE) _Atomic uint64_t range;
} share;

struct jobs {
    /* The loop in progress. A worker reads `function` and `context` only while it holds items, when they cannot change.
     */
    _Alignas(CACHE_LINE) _Atomic uint32_t generation;
    _Atomic uint32_t grain;
    _Atomic bool stopping;
    job_function *function;
    void *context;

    _Alignas(CACHE_LINE) _Atomic uint32_t done;

    _Alignas(CACHE_LINE) _Atomic uint32_t sleepers;
    _Atomic uint32_t joined;
    uint32_t threads, started;
    bool host_running;
    double shared_seconds;
    share *shares;
    thread_handle *handles;
    monitor idle;
    shove_job_system host;
    shove_allocator allocator;
};

static void wait_briefly(uint32_t polls) {
    if (polls % POLLS_PER_YIELD == 0)
        thread_yield();
    thread_pause();
}

/* Owners take from the front and others from the back, which disturbs the fewest caches. */
static bool take_items(jobs *pool, share *from, bool own, uint32_t *begin, uint32_t *end) {
    uint64_t range = atomic_load_explicit(&from->range, memory_order_acquire);
    for (;;) {
        uint32_t first = (uint32_t)range, last = (uint32_t)(range >> 32);
        if (first == last)
            return false;
        uint32_t grain = atomic_load_explicit(&pool->grain, memory_order_relaxed);
        uint32_t taken = last - first < grain ? last - first : grain;
        uint64_t rest = own ? range + taken : range - ((uint64_t)taken << 32);
        if (atomic_compare_exchange_weak(&from->range, &range, rest)) {
            *begin = own ? first : last - taken;
            *end = *begin + taken;
            return true;
        }
    }
}

/* Returns how many items this worker did. */
static uint32_t work(jobs *pool, uint32_t worker) {
    uint32_t done = 0, begin = 0, end = 0;
    for (uint32_t i = 0; i < pool->threads; i++)
        while (take_items(pool, &pool->shares[(worker + i) % pool->threads], i == 0, &begin, &end)) {
            pool->function(pool->context, begin, end, worker);
            done += end - begin;
        }
    return done;
}

static void sleep_until_next_loop(jobs *pool, uint32_t seen) {
    monitor_enter(&pool->idle);
    pool->sleepers++;
    while (pool->generation == seen && !pool->stopping)
        monitor_sleep(&pool->idle);
    pool->sleepers--;
    monitor_leave(&pool->idle);
}

static void wake_sleepers(jobs *pool) {
    monitor_enter(&pool->idle);
    monitor_wake_all(&pool->idle);
    monitor_leave(&pool->idle);
}

static void serve(void *argument) {
    jobs *pool = argument;
    fenv_t host_environment = arithmetic_reset();
    uint32_t worker = ++pool->joined, seen = 0, polls = 0;
    while (!pool->stopping) {
        uint32_t generation = pool->generation;
        if (generation != seen) {
            seen = generation;
            polls = 0;
            uint32_t done = work(pool, worker);
            if (done)
                pool->done += done;
        } else if (++polls < POLLS_BEFORE_SLEEP || pool->host.start) {
            wait_briefly(polls);
        } else {
            sleep_until_next_loop(pool, seen);
        }
    }
    arithmetic_restore(&host_environment);
}

static thread_result THREAD_CALL run_thread(void *argument) {
    serve(argument);
    return 0;
}

jobs *jobs_create(const shove_allocator *allocator, const shove_job_system *host, int threads) {
    jobs *pool = memory_allocate(allocator, 1, sizeof *pool);
    if (!pool)
        return NULL;
    pool->allocator = *allocator;
    pool->host = *host;
    pool->threads = threads < 1 ? 1 : threads > JOBS_MAX_THREADS ? JOBS_MAX_THREADS : (uint32_t)threads;
    pool->shares = memory_allocate(allocator, pool->threads, sizeof *pool->shares);
    pool->handles = memory_allocate(allocator, pool->threads, sizeof *pool->handles);
    monitor_init(&pool->idle);
    if (!pool->shares || !pool->handles) {
        jobs_destroy(pool);
        return NULL;
    }
    if (!host->start) {
        while (pool->started + 1 < pool->threads && thread_start(&pool->handles[pool->started], run_thread, pool))
            pool->started++;
        if (pool->started + 1 < pool->threads)
            pool->threads = pool->started + 1;
    }
    return pool;
}

void jobs_destroy(jobs *pool) {
    if (!pool)
        return;
    pool->stopping = true;
    wake_sleepers(pool);
    for (uint32_t i = 0; i < pool->started; i++)
        thread_join(pool->handles[i]);
    monitor_destroy(&pool->idle);
    shove_allocator allocator = pool->allocator;
    memory_release(&allocator, pool->shares);
    memory_release(&allocator, pool->handles);
    memory_release(&allocator, pool);
}

uint32_t jobs_threads(const jobs *pool) { return pool->threads; }

static void start_workers(jobs *pool) {
    pool->generation++;
    if (pool->host.start && !pool->host_running) {
        pool->host_running = true;
        pool->stopping = false;
        pool->joined = 0;
        pool->host.start(pool->host.context, serve, pool, (int)pool->threads - 1);
    } else if (pool->sleepers) {
        wake_sleepers(pool);
    }
}

void jobs_for(jobs *pool, uint32_t count, uint32_t grain, job_function *function, void *context) {
    if (!pool || pool->threads == 1 || count <= grain) {
        if (count)
            function(context, 0, count, 0);
        return;
    }
    double start = platform_seconds();
    pool->function = function;
    pool->context = context;
    atomic_store_explicit(&pool->grain, grain, memory_order_relaxed);
    atomic_store_explicit(&pool->done, 0, memory_order_relaxed);
    for (uint64_t i = 0; i < pool->threads; i++) {
        uint64_t begin = count * i / pool->threads, end = count * (i + 1) / pool->threads;
        atomic_store_explicit(&pool->shares[i].range, begin | end << 32, memory_order_release);
    }
    start_workers(pool);
    uint32_t left = count - work(pool, 0);
    for (uint32_t polls = 1; pool->done != left; polls++)
        wait_briefly(polls);
    pool->shared_seconds += platform_seconds() - start;
}

double jobs_shared_seconds(const jobs *pool) { return pool->shared_seconds; }

void jobs_release(jobs *pool) {
    if (!pool->host_running)
        return;
    pool->stopping = true;
    pool->host.finish(pool->host.context);
    pool->host_running = false;
}
