#ifndef SHOVE_NATIVE_NARROW_WIDE_MESH_PATCHES_H
#define SHOVE_NATIVE_NARROW_WIDE_MESH_PATCHES_H

#include "base/lanes/lanes.h"
#include "physics/native/state.h"

/* The patches of a pair with a mesh, of which `input` has the pose, travel and margin. Returns how many. */
uint32_t WIDE(find_mesh_patches)(native *self, const pair *owner, mesh_pair *input, uint32_t worker, patch *patches);

#endif
