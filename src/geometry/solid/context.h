/* What one operation on solids works with: scratch memory that is all freed at its end, a count of its work, and its
 * first failure. After a failure, functions give null or do nothing, and loops should end. */
#ifndef SHOVE_GEOMETRY_SOLID_CONTEXT_H
#define SHOVE_GEOMETRY_SOLID_CONTEXT_H

#include "base/memory.h"
#include "geometry/error.h"

enum { SCRATCH_SIZE_CLASSES = 32 };

/* It must stay where it was opened. */
typedef struct csg_context {
    const shove_allocator *allocator; /* for what outlasts the operation */
    shove_allocator scratch;          /* aligned to 16 bytes only */
    shape_error *error;
    shove_status status;
    uint64_t work, work_limit; /* a unit takes about 10 ns */
    struct scratch_block *chunks, *spare[SCRATCH_SIZE_CLASSES];
    char *room;
    size_t room_left;
} csg_context;

void csg_open(csg_context *csg, const shove_allocator *allocator, uint64_t work_limit, shape_error *error);
/* Returns the status. */
shove_status csg_close(csg_context *csg);

/* Not zeroed. */
void *csg_allocate(csg_context *csg, size_t size);
void csg_free(csg_context *csg, void *memory);
#define CSG_PUSH(csg, array, ...) ((void)ARRAY_PUSH(&(csg)->scratch, array, __VA_ARGS__))
/* Zeroed. */
#define CSG_ARRAY(csg, type, count) ((type *)memory_allocate(&(csg)->scratch, count, sizeof(type)))

static inline bool csg_ok(const csg_context *csg) { return csg->status == SHOVE_OK; }
void csg_out_of_memory(csg_context *csg);
void csg_out_of_work(csg_context *csg);
#define CSG_FAIL(csg, ...) ((csg)->status = csg_ok(csg) ? shape_invalid((csg)->error, __VA_ARGS__) : (csg)->status)

/* Returns whether the operation may go on. */
static inline bool csg_spend(csg_context *csg, uint64_t work) {
    csg->work += work;
    if (csg->work > csg->work_limit)
        csg_out_of_work(csg);
    return csg_ok(csg);
}

#endif
