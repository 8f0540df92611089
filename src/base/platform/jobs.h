/* Parallel loops for a step. The calling thread takes part and can finish any loop alone, so a helper thread that is
 * late, or never runs, costs only time. */
#ifndef SHOVE_BASE_PLATFORM_JOBS_H
#define SHOVE_BASE_PLATFORM_JOBS_H

#include "shove/types.h"

enum { JOBS_MAX_THREADS = 256 };

typedef struct jobs jobs;

/* Does the items from `begin` up to `end`. No two calls with one `worker`, which counts from 0, run at once. */
typedef void job_function(void *context, uint32_t begin, uint32_t end, uint32_t worker);

/* Null when out of memory. If the system refuses a thread, there are fewer. */
jobs *jobs_create(const shove_allocator *allocator, const shove_job_system *host, int threads);
void jobs_destroy(jobs *pool);
uint32_t jobs_threads(const jobs *pool);

/* Returns when all `count` items are done. Workers take `grain` at a time, each from its own share first, so the same
 * items meet the same cache from one loop to the next. A null pool runs the loop on this thread as worker 0. */
void jobs_for(jobs *pool, uint32_t count, uint32_t grain, job_function *function, void *context);

/* The time that all loops so far have spent on more than one thread. */
double jobs_shared_seconds(const jobs *pool);

/* Ends a step: gives the host's threads back. */
void jobs_release(jobs *pool);

#endif
