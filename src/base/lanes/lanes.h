/* One number for each vector lane. A file that includes this is compiled once for each instruction set, with LANES and
 * LANES_ISA defined.
 *
 * Every width gives the same bits because lanes never mix, except through exact operations such as a minimum. Work may
 * be skipped when no lane needs it only if doing it would leave the other lanes equal; the sign of a zero may differ,
 * so nothing reads it. */
#ifndef SHOVE_BASE_LANES_LANES_H
#define SHOVE_BASE_LANES_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if LANES > 1 && defined(__aarch64__)
#include <arm_neon.h>
#define LANES_NEON
#elif LANES > 1 && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define LANES_WASM
#endif

#if LANES > 1 && defined(__x86_64__)
#include <immintrin.h>
#define LANES_X86 LANES
#else
#define LANES_X86 0
#endif

#define LANES_JOIN(name, isa) name##_##isa
#define LANES_EXPAND(name, isa) LANES_JOIN(name, isa)
/* The name of this instruction set's copy of a function. */
#define WIDE(name) LANES_EXPAND(name, LANES_ISA)

#define KERNEL static inline __attribute__((always_inline, unused))
#define UNROLLED _Pragma("GCC unroll 16")

typedef float wide __attribute__((vector_size(4 * LANES)));
typedef int32_t wide_int __attribute__((vector_size(4 * LANES)));

KERNEL wide splat(float value) { return value - (wide){0}; }

KERNEL wide wide_load(const float *values) {
    wide loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

KERNEL void wide_store(void *values, wide stored) { memcpy(values, &stored, sizeof stored); }

/* 0, 1, 2 and so on. */
KERNEL wide lane_numbers(void) {
    static const float numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wide_load(numbers);
}

KERNEL wide wide_abs(wide a) { return LANES == 1 ? splat(fabsf(a[0])) : (wide)((wide_int)a & INT32_MAX); }

/* A mask holds one truth for each lane, and combines with & and |. */
#if LANES_X86 == 16
typedef __mmask16 mask;
KERNEL mask less(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
KERNEL mask at_most(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
KERNEL mask equal(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
KERNEL mask negative_int(wide_int a) { return _mm512_movepi32_mask((__m512i)a); }
KERNEL wide choose(mask when, wide yes, wide no) { return _mm512_mask_blend_ps(when, no, yes); }
KERNEL uint32_t mask_bits(mask m) { return m; }
#else
typedef wide_int mask;
KERNEL mask less(wide a, wide b) { return a < b; }
KERNEL mask at_most(wide a, wide b) { return a <= b; }
KERNEL mask equal(wide a, wide b) { return a == b; }
KERNEL mask negative_int(wide_int a) { return a >> 31; }

KERNEL wide choose(mask when, wide yes, wide no) {
#if LANES_X86 == 8
    return _mm256_blendv_ps(no, yes, (wide)when);
#elif defined(LANES_NEON)
    return vbslq_f32((uint32x4_t)when, yes, no);
#else
    return (wide)((when & (wide_int)yes) | (~when & (wide_int)no));
#endif
}

KERNEL uint32_t mask_bits(mask m) {
#if LANES_X86 == 8
    return (uint32_t)_mm256_movemask_ps((wide)m);
#elif LANES_X86 == 4
    return (uint32_t)_mm_movemask_ps((wide)m);
#elif defined(LANES_NEON)
    return vaddvq_u32((uint32x4_t)(m & (mask){1, 2, 4, 8}));
#elif defined(LANES_WASM)
    return (uint32_t)wasm_i32x4_bitmask(m);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (uint32_t)(m[lane] & 1) << lane;
    return bits;
#endif
}
#endif

#if LANES_X86 == 16
#define X86(operation) _mm512_##operation
#elif LANES_X86 == 8
#define X86(operation) _mm256_##operation
#else
#define X86(operation) _mm_##operation
#endif

/* A minimum or maximum is `b` unless `a` is strictly beyond it. NEON's and WebAssembly's plain ones treat NaNs and
 * zeros otherwise. */
#if LANES_X86
KERNEL wide wide_min(wide a, wide b) { return X86(min_ps)(a, b); }
KERNEL wide wide_max(wide a, wide b) { return X86(max_ps)(a, b); }
KERNEL wide wide_sqrt(wide a) { return X86(sqrt_ps)(a); }
#elif LANES == 1
KERNEL wide wide_min(wide a, wide b) { return (wide){a[0] < b[0] ? a[0] : b[0]}; }
KERNEL wide wide_max(wide a, wide b) { return (wide){b[0] < a[0] ? a[0] : b[0]}; }
KERNEL wide wide_sqrt(wide a) { return (wide){sqrtf(a[0])}; }
#elif defined(LANES_WASM)
KERNEL wide wide_min(wide a, wide b) { return (wide)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
KERNEL wide wide_max(wide a, wide b) { return (wide)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
KERNEL wide wide_sqrt(wide a) { return (wide)wasm_f32x4_sqrt((v128_t)a); }
#else
KERNEL wide wide_min(wide a, wide b) { return choose(less(a, b), a, b); }
KERNEL wide wide_max(wide a, wide b) { return choose(less(b, a), a, b); }

KERNEL wide wide_sqrt(wide a) {
#ifdef LANES_NEON
    return vsqrtq_f32(a);
#else
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = sqrtf(a[lane]);
    return a;
#endif
}
#endif

KERNEL mask invert(mask m) { return (mask)~m; }
KERNEL bool any(mask m) { return mask_bits(m) != 0; }
KERNEL mask positive(wide a) { return less(splat(0), a); }
KERNEL mask negative(wide a) { return less(a, splat(0)); }
KERNEL mask has_bit(wide bits, int bit) { return negative_int(-(((wide_int)bits >> bit) & 1)); }
KERNEL mask first_lanes(uint32_t count) { return less(lane_numbers(), splat((float)count)); }
KERNEL wide only(mask when, wide a) { return choose(when, a, splat(0)); }
KERNEL wide wide_clamp(wide a, wide low, wide high) { return wide_min(wide_max(a, low), high); }
KERNEL wide positive_part(wide a) { return wide_max(a, splat(0)); }
KERNEL wide wide_sign(wide a) { return choose(negative(a), splat(-1), splat(1)); }

/* 1 / a, or 0 where a is too small to divide by. */
KERNEL wide inverse_or_zero(wide a) { return only(less(splat(1e-30f), a), 1 / wide_max(a, splat(1e-30f))); }

/* Cuts values that are on their way to becoming denormal, which is slow on many CPUs. */
KERNEL wide drop_tiny(wide a) { return only(less(splat(1e-15f), wide_abs(a)), a); }

KERNEL float lanes_max(wide a) {
#if LANES_X86 == 16
    return _mm512_reduce_max_ps(a);
#else
#if LANES == 8
    a = wide_max(a, __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3));
    a = wide_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1, 6, 7, 4, 5));
    a = wide_max(a, __builtin_shufflevector(a, a, 1, 0, 3, 2, 5, 4, 7, 6));
#elif LANES == 4
    a = wide_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    a = wide_max(a, __builtin_shufflevector(a, a, 1, 0, 3, 2));
#endif
    return a[0];
#endif
}

KERNEL float lanes_min(wide a) { return -lanes_max(-a); }

/* Removes the lowest set bit, and returns its place. */
KERNEL uint32_t take_lane(uint32_t *bits) {
    uint32_t lane = (uint32_t)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lane;
}

/* The search for the highest score in an array that is read a vector at a time. Ties go to the first, at any width. */
typedef struct wide_search {
    wide score, index;
} wide_search;

KERNEL wide_search search_start(void) { return (wide_search){splat(-3e38f), splat(0)}; }

KERNEL void search_offer(wide_search *search, wide score, uint32_t first_index) {
    search->index = choose(less(search->score, score), lane_numbers() + (float)first_index, search->index);
    search->score = wide_max(score, search->score);
}

KERNEL uint32_t search_finish(wide_search search, float *score) {
    *score = lanes_max(search.score);
    return (uint32_t)lanes_min(choose(equal(search.score, splat(*score)), search.index, splat(1e9f)));
}

#endif
