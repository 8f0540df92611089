#ifndef SHOVE_NATIVE_LOADS_TRIBUTARIES_H
#define SHOVE_NATIVE_LOADS_TRIBUTARIES_H

#include "physics/native/loads/bearing.h"
#include "physics/native/state.h"

/* Sets the points' bases to the shares of `push`, in N, that leave the welds little to carry. The nodes have all their
 * loads but the bearing area's. False when out of memory. */
bool bearing_find_bases(native *self, const bearing_area *it, double push);

#endif
