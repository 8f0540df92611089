/* A host may round in another direction, flush denormal numbers to zero, or trap. Results must not depend on that. */
#ifndef SHOVE_BASE_MATH_ARITHMETIC_H
#define SHOVE_BASE_MATH_ARITHMETIC_H

#include <fenv.h>

/* Gives the calling thread IEEE 754's defaults, and returns what it had. */
static inline fenv_t arithmetic_reset(void) {
    fenv_t host;
    fegetenv(&host);
    fesetenv(FE_DFL_ENV);
#if defined(__MINGW32__) && defined(__x86_64__)
    __builtin_ia32_ldmxcsr(0x1f80); /* MinGW's default environment resets only the x87 unit */
#endif
    return host;
}

static inline void arithmetic_restore(const fenv_t *host) { fesetenv(host); }

#endif
