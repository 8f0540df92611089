/* Records that kernels move into lanes. One list of fields declares both the record and its wide twin, so the two
 * cannot drift apart. The list is a macro that takes the types for a number, a bit field, a vector and a rotation. */
#ifndef SHOVE_BASE_LANES_RECORD_H
#define SHOVE_BASE_LANES_RECORD_H

#include "base/math/vec.h"

#include <stdint.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is a type */
#define RECORD(name, FIELDS) \
    typedef struct name { \
        FIELDS(float, uint32_t, vec3, quat) \
    } name; \
    _Static_assert(sizeof(name) % 32 == 0, "records move eight fields at a time")
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
