/* Arbitrary choices, read from a fuzzer's bytes or drawn from a seed. Bytes that have run out read as 0, which is
 * always the plainest choice. */
#ifndef SHOVE_TESTS_MONKEY_CHOICES_H
#define SHOVE_TESTS_MONKEY_CHOICES_H

#include "base/math/dvec.h"
#include "shove/shove.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define PICK(from, array) ((array)[below(from, LENGTH(array))])

/* Ends the program, which is how a fuzzer learns of a fault. */
#define REQUIRE(condition, ...) \
    ((condition) ? (void)0 \
                 : (fprintf(stderr, "%s:%d: not %s: ", __FILE__, __LINE__, #condition), fprintf(stderr, __VA_ARGS__), \
                    fputc('\n', stderr), abort()))

typedef struct choices {
    const uint8_t *bytes; /* null: the seed gives them */
    size_t left;
    uint64_t seed;
    bool wild; /* numbers may be extreme or not finite */
} choices;

static inline unsigned next_byte(choices *from) {
    if (from->bytes)
        return from->left ? (from->left--, *from->bytes++) : 0;
    from->seed = from->seed * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(from->seed >> 56);
}

/* `count` is from 1 to 65,536. */
static inline unsigned below(choices *from, size_t count) {
    unsigned drawn = next_byte(from);
    return (unsigned)((count > 256 ? drawn << 8 | next_byte(from) : drawn) % count);
}

static inline bool one_in(choices *from, unsigned count) { return below(from, count) == count - 1; }
static inline bool goes_wild(choices *from) { return from->wild && one_in(from, 16); }

/* One of an enumeration's `count` values, or of those beside them. */
static inline int any_option(choices *from, int count) {
    return goes_wild(from) ? (int)below(from, (size_t)count + 4) - 2 : (int)below(from, (size_t)count);
}

static inline double wild_number(choices *from) {
    static const double EDGES[] = {0,    NAN, INFINITY, DBL_MAX, DBL_MIN, 5e-324, 1e300, FLT_MAX, FLT_MIN, 1e100, 1e18,
                                   1e15, 1e9, 1e7,      1e6,     1e5,     1e4,    1e3,   1e-3,    1e-4,    1e-6,  1e-9};
    unsigned way = below(from, 4);
    double size = way & 2 ? ldexp(1.25, (int)below(from, 64) - 32) : PICK(from, EDGES);
    return way & 1 ? -size : size;
}

/* On a coarse grid, so that things often coincide. */
static inline double tame_number(choices *from, double most) {
    return most * ((int)((below(from, 33) + 16) % 33) - 16) / 16;
}

static inline double any_number(choices *from, double most) {
    return goes_wild(from) ? wild_number(from) : tame_number(from, most);
}

static inline double any_size(choices *from, double most) {
    return goes_wild(from) ? wild_number(from) : most * ((below(from, 16) + 7) % 16 + 1) / 16;
}

static inline shove_vec3 with_wild_parts(choices *from, shove_vec3 tame) {
    unsigned parts = goes_wild(from) ? 1 + below(from, 7) : 0;
    double wild = parts ? wild_number(from) : 0;
    return (shove_vec3){parts & 1 ? wild : tame.x, parts & 2 ? wild : tame.y, parts & 4 ? wild : tame.z};
}

static inline shove_vec3 any_vector(choices *from, double most) {
    double x = tame_number(from, most), y = tame_number(from, most), z = tame_number(from, most);
    return with_wild_parts(from, (shove_vec3){x, y, z});
}

static inline shove_vec3 any_sizes(choices *from, double most) {
    unsigned sizes = below(from, 64) ^ 21;
    shove_vec3 quarters = {sizes % 4 + 1, (sizes >> 2) % 4 + 1, (sizes >> 4) + 1};
    return with_wild_parts(from, dvec3_scale(quarters, most / 4));
}

static inline shove_quat any_rotation(choices *from) {
    if (!one_in(from, 2))
        return (shove_quat){0, 0, 0, 1};
    shove_vec3 axis = any_vector(from, 2);
    shove_quat turn = {axis.x, axis.y, axis.z, 1};
    return goes_wild(from) ? turn : dquat_unit(turn);
}

static inline shove_pose any_pose(choices *from, double reach) {
    shove_vec3 position = any_vector(from, reach);
    return (shove_pose){position, any_rotation(from)};
}

static inline bool is_finite_vector(shove_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

static inline bool is_sound_pose(shove_pose pose) {
    shove_quat q = pose.rotation;
    return is_finite_vector(pose.position) && fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-3;
}

#endif
