/* The system's allocator. On Linux a large block is a mapping of its own. */
#ifdef __linux__
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise and mremap */
#endif

#include "base/platform/platform.h"
#include "base/platform/sanitizer.h"

#include <stdlib.h>
#include <string.h>

static void *move_into(void *larger, void *memory, size_t used) {
    if (larger && memory) {
        memcpy(larger, memory, used);
        platform_free(memory);
    }
    return larger;
}

/* A sanitizer watches only what comes straight from the C library. */
#if defined(__linux__) && !defined(UNDER_SANITIZER)
#include <malloc.h>
#include <sys/mman.h>

/* A block with pages of its own grows without a copy, takes no real memory where it was never written, and gives all of
 * it back when freed. A step reads large arrays in no order, and huge pages spare it most of the page-table walks. */
enum {
    GROWING_BLOCK = 1 << 15,
    LARGEST_PAGE = 1 << 16,
    LARGE_BLOCK = 1 << 20,
    HUGE_PAGE = 2 << 20,
    HUGE_BLOCK = 4 << 20
};

/* What stands just before a block. */
typedef struct origin {
    char *start;
    size_t mapped; /* bytes; 0 if it is from malloc */
} origin;

static origin origin_of(const void *memory) { return ((const origin *)memory)[-1]; }
static size_t with_origin(size_t size, size_t alignment) { return size + sizeof(origin) + alignment - 1; }

static void *block_in(origin from, size_t alignment) {
    char *memory = from.start + sizeof from;
    memory += -(uintptr_t)memory % alignment;
    memcpy(memory - sizeof from, &from, sizeof from);
    return memory;
}

static void *take_from_heap(size_t size, size_t alignment) {
    char *start = malloc(with_origin(size, alignment));
    return start ? block_in((origin){start, 0}, alignment) : NULL;
}

/* Linux lines a mapping up with huge pages if it is a whole number of them. A smaller one has room to grow in. */
static size_t mapping_for(size_t size, size_t alignment) {
    size = with_origin(size, alignment);
    if (size >= HUGE_BLOCK)
        return (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    return size <= LARGE_BLOCK / 2 ? LARGE_BLOCK / 2 : size <= LARGE_BLOCK ? LARGE_BLOCK : size;
}

/* A process may have only so many mappings, so the heap is the fallback. */
static void *take_pages(size_t size, size_t alignment) {
    size_t mapped = mapping_for(size, alignment);
    void *start = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return take_from_heap(size, alignment);
    if (mapped >= HUGE_BLOCK)
        (void)madvise(start, mapped, MADV_HUGEPAGE);
    return block_in((origin){start, mapped}, alignment);
}

void *platform_allocate(size_t size, size_t alignment) {
    return (size < LARGE_BLOCK ? take_from_heap : take_pages)(size, alignment);
}

/* A block that becomes huge is copied, once, so that its start gets huge pages too. */
void *platform_enlarge(void *memory, size_t used, size_t size, size_t alignment) {
    origin old = memory ? origin_of(memory) : (origin){NULL, 0};
    size_t mapped = mapping_for(size, alignment);
    if (with_origin(size, alignment) <= old.mapped)
        return memory;
    if (old.mapped && (old.mapped >= HUGE_BLOCK) == (mapped >= HUGE_BLOCK)) {
        if (mapped >= HUGE_BLOCK) /* only a mapping that is all of one kind can move */
            (void)madvise(old.start, old.mapped, MADV_HUGEPAGE);
        void *start = mremap(old.start, old.mapped, mapped, MREMAP_MAYMOVE);
        if (start != MAP_FAILED)
            return block_in((origin){start, mapped}, alignment);
    }
    return move_into((size < GROWING_BLOCK ? take_from_heap : take_pages)(size, alignment), memory, used);
}

/* Without the second advice, the kernel would in time fill the last huge page again. */
void platform_trim(void *memory, size_t used) {
    origin from = origin_of(memory);
    size_t kept = (size_t)((char *)memory - from.start) + used;
    kept += -kept % LARGEST_PAGE;
    if (kept >= from.mapped)
        return;
    (void)madvise(from.start + kept, from.mapped - kept, MADV_DONTNEED);
    if (from.mapped >= HUGE_BLOCK)
        (void)madvise(from.start + kept, from.mapped - kept, MADV_NOHUGEPAGE);
}

void platform_trim_heap(void) {
#ifdef __GLIBC__
    (void)malloc_trim(0);
#endif
}

void platform_free(void *memory) {
    origin from = memory ? origin_of(memory) : (origin){NULL, 0};
    if (from.mapped)
        (void)munmap(from.start, from.mapped);
    else
        free(from.start);
}
#else
#ifdef _WIN32
#include <malloc.h>

void *platform_allocate(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }
void platform_free(void *memory) { _aligned_free(memory); }
#else
void *platform_allocate(size_t size, size_t alignment) { return aligned_alloc(alignment, size); }
void platform_free(void *memory) { free(memory); }
#endif

void *platform_enlarge(void *memory, size_t used, size_t size, size_t alignment) {
    return move_into(platform_allocate(size, alignment), memory, used);
}

void platform_trim(void *memory, size_t used) { (void)memory, (void)used; }
void platform_trim_heap(void) {}
#endif
