/* Asks the processor and the operating system what they offer. */
#define _GNU_SOURCE /* NOLINT: the C library's switch for sched_getaffinity */
#include "base/platform/platform.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <sched.h>
#include <time.h>
#include <unistd.h>
#endif

bool platform_has_simd(shove_simd simd) {
#if defined(__x86_64__)
    if (simd == SHOVE_SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
    if (simd == SHOVE_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
    return simd == SHOVE_SIMD_SCALAR || simd == SHOVE_SIMD_SSE2;
#elif defined(__aarch64__)
    return simd == SHOVE_SIMD_SCALAR || simd == SHOVE_SIMD_NEON;
#elif defined(__wasm_simd128__)
    return simd == SHOVE_SIMD_SCALAR || simd == SHOVE_SIMD_WASM;
#else
    return simd == SHOVE_SIMD_SCALAR;
#endif
}

shove_simd platform_widest_simd(void) {
    shove_simd widest = SHOVE_SIMD_SCALAR;
#define PREFER(simd, suffix) widest = platform_has_simd(simd) ? (simd) : widest;
    FOR_EACH_SIMD(PREFER)
    return widest;
}

#ifdef _WIN32
/* Both masks are 0 in a process that spans several groups of 64 processors. */
int platform_cores(void) {
    DWORD_PTR allowed = 0, present = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed)
        return __builtin_popcountll(allowed);
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

double platform_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
#else
int platform_cores(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

double platform_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif
