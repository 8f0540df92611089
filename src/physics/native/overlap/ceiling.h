#ifndef SHOVE_NATIVE_OVERLAP_CEILING_H
#define SHOVE_NATIVE_OVERLAP_CEILING_H

#include "physics/native/overlap/overlap.h"

/* A body is sheltered if it is in something overhead, while its centre is in the open and has a floor under it. It may
 * be only tangled, if it stands on nothing and what it is in is small. */
typedef enum shelter { SHELTER_NONE, SHELTER_OR_TANGLE, SHELTER_CERTAIN } shelter;

/* Whether it is with a heightfield that is over the mover's centre. */
bool overlap_is_underground(const native *self, const overlap_contact *it);
shelter overlap_shelter(native *self, const overlap *found);

#endif
