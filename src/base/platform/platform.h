/* What the machine offers: cores, vector instructions and a clock. */
#ifndef SHOVE_BASE_PLATFORM_PLATFORM_H
#define SHOVE_BASE_PLATFORM_PLATFORM_H

#include "shove/types.h"

/* Applies X(enumerator, suffix) to each instruction set that this build has kernels for, the widest last. */
#if defined(__x86_64__)
#define FOR_EACH_SIMD(X) \
    X(SHOVE_SIMD_SCALAR, scalar) X(SHOVE_SIMD_SSE2, sse2) X(SHOVE_SIMD_AVX2, avx2) X(SHOVE_SIMD_AVX512, avx512)
#elif defined(__aarch64__)
#define FOR_EACH_SIMD(X) X(SHOVE_SIMD_SCALAR, scalar) X(SHOVE_SIMD_NEON, neon)
#elif defined(__wasm_simd128__)
#define FOR_EACH_SIMD(X) X(SHOVE_SIMD_SCALAR, scalar) X(SHOVE_SIMD_WASM, wasm)
#else
#define FOR_EACH_SIMD(X) X(SHOVE_SIMD_SCALAR, scalar)
#endif

bool platform_has_simd(shove_simd simd);
shove_simd platform_widest_simd(void);
/* The cores that this process may use. */
int platform_cores(void);
/* For profiles only: no result may depend on it. */
double platform_seconds(void);

/* `size` is a multiple of `alignment`. Null when out of memory. */
void *platform_allocate(size_t size, size_t alignment);
/* Swaps a block, or null, for a larger one of the same alignment that begins with its first `used` bytes. Null when out
 * of memory, and the block then stays. */
void *platform_enlarge(void *memory, size_t used, size_t size, size_t alignment);
/* Where it can, gives back the real memory behind all but the first `used` bytes of a block. The room stays. */
void platform_trim(void *memory, size_t used);
/* Where it can, gives back the real memory behind small blocks that were freed. It walks the whole heap: use it seldom.
 */
void platform_trim_heap(void);
void platform_free(void *memory);

#endif
