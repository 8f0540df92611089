/* Chooses among the copies of the kernels. */
#include "collide/kernels.h"

#include "base/platform/platform.h"

#define DECLARE(simd, suffix) extern const collide_kernels collide_table_##suffix;
FOR_EACH_SIMD(DECLARE)

const collide_kernels *collide_kernels_for(shove_simd simd) {
#define OFFER(offered, suffix) \
    if (simd == (offered) && platform_has_simd(simd)) \
        return &collide_table_##suffix;
    FOR_EACH_SIMD(OFFER)
    return NULL;
}
