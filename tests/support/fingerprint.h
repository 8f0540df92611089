/* All that a refused change must leave as it was, of which `shove_hash` is only a part. */
#ifndef SHOVE_TESTS_SUPPORT_FINGERPRINT_H
#define SHOVE_TESTS_SUPPORT_FINGERPRINT_H

#include "shove/shove.h"

typedef struct fingerprint {
    uint64_t hash, sleepers;
    uint64_t ids;     /* those that later things will get */
    uint64_t owners;  /* their list */
    uint64_t charges; /* the costs that the next step will report */
    uint64_t guns, histories;
} fingerprint;

fingerprint fingerprint_of(shove_world *world);
/* The name of a part in which they differ; null if there is none. */
const char *fingerprint_difference(fingerprint a, fingerprint b);
/* What must be there just after a command is refused: all as before, but for an undo step that is lost for good. */
fingerprint fingerprint_expected(shove_world *world, const shove_command *refused, fingerprint before);

#endif
