/* Scratch memory is an arena, with a free list for each size class. */
#include "geometry/solid/context.h"

enum { LEAST_BLOCK = 128, CHUNK = 1 << 16 };

/* Heads each chunk, and each block within one. A block's size is LEAST_BLOCK times a power of two. */
typedef struct scratch_block {
    _Alignas(16) struct scratch_block *next;
    uint32_t size_class;
} scratch_block;

static void *allocate_scratch(void *context, size_t size, size_t alignment) {
    (void)alignment;
    return csg_allocate(context, size);
}

static void release_scratch(void *context, void *memory) { csg_free(context, memory); }

void csg_open(csg_context *csg, const shove_allocator *allocator, uint64_t work_limit, shape_error *error) {
    *csg = (csg_context){allocator, {allocate_scratch, release_scratch, csg}, error, .work_limit = work_limit};
}

shove_status csg_close(csg_context *csg) {
    while (csg->chunks) {
        scratch_block *chunk = csg->chunks;
        csg->chunks = chunk->next;
        memory_release(csg->allocator, chunk);
    }
    return csg->status;
}

void csg_out_of_memory(csg_context *csg) {
    if (csg_ok(csg))
        csg->status = shape_out_of_memory(csg->error);
}

void csg_out_of_work(csg_context *csg) {
    CSG_FAIL(csg, "the solid is too intricate: it takes more than %llu units of work",
             (unsigned long long)csg->work_limit);
}

static void *add_chunk(csg_context *csg, size_t size) {
    scratch_block *chunk = memory_allocate_unset(csg->allocator, 1, sizeof *chunk + size);
    if (!chunk)
        return NULL;
    chunk->next = csg->chunks;
    csg->chunks = chunk;
    return chunk + 1;
}

static scratch_block *new_block(csg_context *csg, size_t size) {
    if (size > CHUNK / 4)
        return add_chunk(csg, size);
    if (size > csg->room_left) {
        csg->room = add_chunk(csg, CHUNK);
        csg->room_left = csg->room ? CHUNK : 0;
    }
    if (!csg->room)
        return NULL;
    csg->room_left -= size;
    return (void *)(csg->room + csg->room_left);
}

void *csg_allocate(csg_context *csg, size_t size) {
    uint32_t size_class = 0;
    while (size_class < SCRATCH_SIZE_CLASSES && ((uint64_t)LEAST_BLOCK << size_class) - sizeof(scratch_block) < size)
        size_class++;
    scratch_block *block = NULL;
    if (size_class < SCRATCH_SIZE_CLASSES && csg->spare[size_class]) {
        block = csg->spare[size_class];
        csg->spare[size_class] = block->next;
    } else if (size_class < SCRATCH_SIZE_CLASSES && size < SIZE_MAX / 4) {
        block = new_block(csg, (size_t)LEAST_BLOCK << size_class);
    }
    if (!block) {
        csg_out_of_memory(csg);
        return NULL;
    }
    block->size_class = size_class;
    return block + 1;
}

void csg_free(csg_context *csg, void *memory) {
    if (!memory)
        return;
    scratch_block *block = (scratch_block *)memory - 1;
    block->next = csg->spare[block->size_class];
    csg->spare[block->size_class] = block;
}
