/* Four floats at once, for code that is compiled only once. Kernels have `wide` instead. */
#ifndef SHOVE_BASE_MATH_QUAD_H
#define SHOVE_BASE_MATH_QUAD_H

#include "base/math/vec.h"

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float quad __attribute__((vector_size(16)));
typedef int32_t quad_mask __attribute__((vector_size(16)));

typedef struct quad_vec3 {
    quad x, y, z;
} quad_vec3;

static inline quad quad_splat(float a) { return (quad){a, a, a, a}; }

static inline quad quad_load(const void *floats) {
    quad loaded;
    memcpy(&loaded, floats, sizeof loaded);
    return loaded;
}

static inline quad quad_choose(quad_mask first, quad a, quad b) {
    return (quad)((first & (quad_mask)a) | (~first & (quad_mask)b));
}

static inline quad quad_abs(quad a) { return (quad)((quad_mask)a & INT32_MAX); }

#ifdef __SSE2__
static inline quad quad_min(quad a, quad b) { return _mm_min_ps(a, b); }
static inline quad quad_max(quad a, quad b) { return _mm_max_ps(a, b); }
static inline quad quad_sqrt(quad a) { return _mm_sqrt_ps(a); }
static inline unsigned quad_bits(quad_mask m) { return (unsigned)_mm_movemask_ps((quad)m); }
#else
static inline quad quad_min(quad a, quad b) { return quad_choose(a < b, a, b); }
static inline quad quad_max(quad a, quad b) { return quad_choose(a > b, a, b); }
static inline quad quad_sqrt(quad a) { return (quad){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
static inline unsigned quad_bits(quad_mask m) { return (unsigned)((m[0] & 1) | (m[1] & 2) | (m[2] & 4) | (m[3] & 8)); }
#endif

/* The greatest, in every lane. */
static inline quad quad_greatest(quad a) {
    a = quad_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return quad_max(a, __builtin_shufflevector(a, a, 1, 0, 3, 2));
}

static inline quad_vec3 qv_splat(vec3 a) { return (quad_vec3){quad_splat(a.x), quad_splat(a.y), quad_splat(a.z)}; }
static inline quad_vec3 qv_sub(quad_vec3 a, quad_vec3 b) { return (quad_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline quad qv_dot(quad_vec3 a, quad_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/* At least its length. */
static inline quad qv_taxicab(quad_vec3 a) { return quad_abs(a.x) + quad_abs(a.y) + quad_abs(a.z); }

static inline quad_vec3 qv_cross(quad_vec3 a, quad_vec3 b) {
    return (quad_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
