#ifndef SHOVE_NATIVE_OVERLAP_CEILING_H
#define SHOVE_NATIVE_OVERLAP_CEILING_H

#include "physics/native/overlap/overlap.h"

/* A body is in a ceiling if it is in something overhead, while its centre is in the open and has a floor under it. It
 * may be only tangled, if it stands on nothing and what it is in is small. */
typedef enum ceiling_kind { CEILING_NONE, CEILING_OR_TANGLE, CEILING_CERTAIN } ceiling_kind;

/* Whether it is with a heightfield that is over the mover's centre. */
bool overlap_is_underground(const native *self, const overlap_contact *it);
ceiling_kind overlap_find_ceiling(native *self, const overlap *found);

#endif
