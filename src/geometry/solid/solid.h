/* All that the layers above use of solids. */
#ifndef SHOVE_GEOMETRY_SOLID_SOLID_H
#define SHOVE_GEOMETRY_SOLID_SOLID_H

#include "geometry/solid/boundary.h"
#include "geometry/solid/combine.h"
#include "geometry/solid/load.h"

#endif
