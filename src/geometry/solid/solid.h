/* All that the layers above use of solids. */
#ifndef SHOVE_GEOMETRY_SOLID_SOLID_H
#define SHOVE_GEOMETRY_SOLID_SOLID_H

#include "geometry/solid/boundary.h"
#include "geometry/solid/combine.h"
#include "geometry/solid/load.h"
#include "geometry/surface.h"

/* Former names. */
typedef csg_context workshop;
#define shop_open csg_open
#define shop_close csg_close
#define shop_ok csg_ok
#define SHOP_REFUSE CSG_FAIL

#endif
