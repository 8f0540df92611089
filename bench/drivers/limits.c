/* Usage: bench_limits
 * Prints, as JSON, what one core can do at best with vectors of 8 floats: how many multiplications and additions in a
 * nanosecond, unfused as in the solver; and how many bytes it reads in one from an array of the solver's size. */
#include "base/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef __x86_64__
#define EIGHT_LANES __attribute__((target("avx2"), noinline))
#else
#define EIGHT_LANES __attribute__((noinline))
#endif

typedef float eight __attribute__((vector_size(32)));

/* Twelve chains hide each operation's latency, and still fit in the registers. */
enum { CHAINS = 6, ROUNDS = 200000, VECTORS = (4 << 20) / sizeof(eight), TRIES = 200 };

static eight streamed[VECTORS];
static volatile float one = 1;

EIGHT_LANES static float multiply_and_add(void) {
    eight factor = one - (eight){0}, products[CHAINS], sums[CHAINS];
    for (int i = 0; i < CHAINS; i++)
        products[i] = sums[i] = factor * one;
    for (int round = 0; round < ROUNDS; round++)
#pragma GCC unroll 8
        for (int i = 0; i < CHAINS; i++) {
            products[i] *= factor;
            sums[i] += factor;
        }
    for (int i = 0; i < CHAINS; i++)
        factor += products[i] + sums[i];
    return factor[0] + factor[7];
}

EIGHT_LANES static float stream(void) {
    eight sums[8] = {one - (eight){0}};
    for (size_t at = 0; at < VECTORS; at += 8)
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            sums[i] += streamed[at + i];
    for (size_t i = 1; i < 8; i++)
        sums[0] += sums[i];
    return sums[0][0] + sums[0][7];
}

static double least_nanoseconds(float (*job)(void)) {
    double least = 1e30;
    for (int i = 0; i < TRIES; i++) {
        double start = platform_seconds();
        volatile float result = job();
        (void)result;
        double taken = platform_seconds() - start;
        least = taken < least ? taken : least;
    }
    return 1e9 * least;
}

int main(void) {
    for (size_t i = 0; i < VECTORS; i++)
        streamed[i][0] = one;
    printf("{\"operations\": %.3f, \"bytes\": %.3f}\n", 2.0 * CHAINS * ROUNDS / least_nanoseconds(multiply_and_add),
           (double)sizeof streamed / least_nanoseconds(stream));
    return EXIT_SUCCESS;
}
