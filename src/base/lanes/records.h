/* Moves records of 32-bit fields between memory, where each record lies whole, and lanes, where each field does.
 * Records go eight fields at a time, by loads and shuffles, which is several times faster than gather instructions. */
#ifndef SHOVE_BASE_LANES_RECORDS_H
#define SHOVE_BASE_LANES_RECORDS_H

#include "base/lanes/lanes.h"

/* Which record each lane takes. */
typedef struct lane_indices {
    _Alignas(4 * LANES) uint32_t at[LANES];
} lane_indices;

KERNEL lane_indices indices_from_bits(wide bits) {
    lane_indices indices;
    wide_store(indices.at, bits);
    return indices;
}

/* `count` records in a row. The lanes beyond them repeat the last. */
KERNEL lane_indices indices_in_row(uint32_t first, uint32_t count) {
    wide_int steps = __builtin_convertvector(wide_min(lane_numbers(), splat((float)(count - 1))), wide_int);
    return indices_from_bits((wide)(steps + (int32_t)first));
}

#if LANES >= 8
/* Transposes each block of 8 by 8. */
KERNEL void transpose8(wide rows[8]) {
    wide quads[8];
    UNROLLED for (int i = 0; i < 8; i += 4) {
        wide a = X86(unpacklo_ps)(rows[i], rows[i + 1]), b = X86(unpackhi_ps)(rows[i], rows[i + 1]);
        wide c = X86(unpacklo_ps)(rows[i + 2], rows[i + 3]), d = X86(unpackhi_ps)(rows[i + 2], rows[i + 3]);
        quads[i] = X86(shuffle_ps)(a, c, 0x44);
        quads[i + 1] = X86(shuffle_ps)(a, c, 0xee);
        quads[i + 2] = X86(shuffle_ps)(b, d, 0x44);
        quads[i + 3] = X86(shuffle_ps)(b, d, 0xee);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        wide a = quads[i], b = quads[i + 4];
#if LANES == 16
        rows[i] = __builtin_shufflevector(a, b, 0, 1, 2, 3, 16, 17, 18, 19, 8, 9, 10, 11, 24, 25, 26, 27);
        rows[i + 4] = __builtin_shufflevector(a, b, 4, 5, 6, 7, 20, 21, 22, 23, 12, 13, 14, 15, 28, 29, 30, 31);
#else
        rows[i] = __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11);
        rows[i + 4] = __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15);
#endif
    }
}
#elif LANES == 4
/* Transposes two blocks of 4 by 4. */
KERNEL void transpose8(wide rows[8]) {
    UNROLLED for (int i = 0; i < 8; i += 4) {
        wide a = __builtin_shufflevector(rows[i], rows[i + 1], 0, 4, 1, 5);
        wide b = __builtin_shufflevector(rows[i], rows[i + 1], 2, 6, 3, 7);
        wide c = __builtin_shufflevector(rows[i + 2], rows[i + 3], 0, 4, 1, 5);
        wide d = __builtin_shufflevector(rows[i + 2], rows[i + 3], 2, 6, 3, 7);
        rows[i] = __builtin_shufflevector(a, c, 0, 1, 4, 5);
        rows[i + 1] = __builtin_shufflevector(a, c, 2, 3, 6, 7);
        rows[i + 2] = __builtin_shufflevector(b, d, 0, 1, 4, 5);
        rows[i + 3] = __builtin_shufflevector(b, d, 2, 3, 6, 7);
    }
}
#else
KERNEL void transpose8(const wide rows[8]) { (void)rows; }
#endif

KERNEL void gather8(wide fields[8], const char *base, size_t stride, const uint32_t *indices) {
    wide rows[8];
    UNROLLED for (size_t i = 0; i < 8; i++) {
#if LANES == 16
        __m512 low = _mm512_castps256_ps512(_mm256_loadu_ps((const void *)(base + indices[i] * stride)));
        rows[i] = _mm512_insertf32x8(low, _mm256_loadu_ps((const void *)(base + indices[i + 8] * stride)), 1);
#else
        memcpy(&rows[i], base + indices[i % LANES] * stride + i / LANES * sizeof(wide), sizeof(wide));
#endif
    }
    transpose8(rows);
    UNROLLED for (size_t i = 0; i < 8; i++) fields[i] = rows[i];
}

KERNEL void scatter8(const wide fields[8], char *base, size_t stride, const uint32_t *indices) {
    wide rows[8];
    UNROLLED for (size_t i = 0; i < 8; i++) rows[i] = fields[i];
    transpose8(rows);
    UNROLLED for (size_t i = 0; i < 8; i++) {
#if LANES == 16
        _mm256_storeu_ps((void *)(base + indices[i] * stride), _mm512_castps512_ps256(rows[i]));
        _mm256_storeu_ps((void *)(base + indices[i + 8] * stride), _mm512_extractf32x8_ps(rows[i], 1));
#else
        memcpy(base + indices[i % LANES] * stride + i / LANES * sizeof(wide), &rows[i], sizeof(wide));
#endif
    }
}

KERNEL void gather_fields(void *lanes, size_t fields, const void *base, size_t stride, const uint32_t *indices) {
    UNROLLED for (size_t i = 0; i < fields; i += 8)
        gather8((wide *)lanes + i, (const char *)base + 4 * i, stride, indices);
}

KERNEL void scatter_fields(const void *lanes, size_t fields, void *base, size_t stride, const uint32_t *indices) {
    UNROLLED for (size_t i = 0; i < fields; i += 8)
        scatter8((const wide *)lanes + i, (char *)base + 4 * i, stride, indices);
}

#define FIELD_COUNT(lanes) (sizeof(lanes) / (4 * (size_t)LANES))

/* `lanes` is a struct of wide fields, a multiple of eight, that mirrors the start of each record, or its `member`.
 * Lanes that scatter to one record must hold the same values, unless nothing reads that record. */
#define GATHER(lanes, records, indices) gather_fields(&(lanes), FIELD_COUNT(lanes), records, sizeof *(records), indices)
#define SCATTER(lanes, records, indices) \
    scatter_fields(&(lanes), FIELD_COUNT(lanes), records, sizeof *(records), indices)
#define GATHER_MEMBER(lanes, records, member, indices) \
    gather_fields(&(lanes), FIELD_COUNT(lanes), &(records)->member, sizeof *(records), indices)
#define SCATTER_MEMBER(lanes, records, member, indices) \
    scatter_fields(&(lanes), FIELD_COUNT(lanes), &(records)->member, sizeof *(records), indices)

/* The wide twin of a record that RECORD declared. */
#define WIDE_RECORD(name, FIELDS) \
    typedef struct name { \
        FIELDS(wide, wide, wvec3, wquat) \
    } name

#endif
