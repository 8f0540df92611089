/* Arrays that grow. Every failure is reported, and leaves things as they were. */
#ifndef SHOVE_BASE_MEMORY_H
#define SHOVE_BASE_MEMORY_H

#include "base/allocator.h"

/* Declares a function that only prefetches. Unless it is inlined, GCC finds that it has no effect and drops the call.
 */
#define PREFETCHER static inline __attribute__((always_inline)) void

/* Promises that a whole block will never change again, so that a snapshot need not copy it. Null does nothing. */
void memory_seal(const shove_allocator *allocator, const void *memory);

/* `items` is the address of the array's pointer. Use ARRAY_RESERVE. */
bool memory_grow(const shove_allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

/* The count whose reservation gives an array this capacity. */
static inline size_t memory_wanted_for(uint32_t capacity) {
    return capacity > 4 ? (2 * ((size_t)capacity - 4) + 2) / 3 : 0;
}

/* A zeroed ARRAY is empty. Growing keeps all the old room's contents, and the new room is not cleared. */
#define ARRAY(type) \
    struct { \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */ \
        uint32_t count, capacity; \
    }

/* Each of these is false when out of memory. */
#define ARRAY_RESERVE(allocator, array, wanted) \
    ((size_t)(wanted) <= (array).capacity || \
     memory_grow(allocator, &(array).items, &(array).capacity, wanted, sizeof *(array).items))
#define ARRAY_RESIZE(allocator, array, wanted) \
    (ARRAY_RESERVE(allocator, array, wanted) && ((array).count = (uint32_t)(wanted), true))
#define ARRAY_PUSH(allocator, array, ...) \
    (ARRAY_RESERVE(allocator, array, (size_t)(array).count + 1) && \
     ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

#define ARRAY_RELEASE(allocator, array) \
    (memory_release(allocator, (array).items), (array).items = NULL, (array).count = (array).capacity = 0)

/* The addresses of item `index`, which may be the count, and of the end. An empty array's items may be null, and C
 * allows no arithmetic on a null pointer, not even adding 0. */
#define ARRAY_FROM(array, index) ((array).items ? (array).items + (index) : NULL)
#define ARRAY_END(array) ARRAY_FROM(array, (array).count)

typedef ARRAY(uint32_t) index_array;
typedef ARRAY(memory_line) line_array;

#endif
