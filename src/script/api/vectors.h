/* What a `vec`, a `quat` or a `frame` is in Lua's memory. */
#ifndef SHOVE_SCRIPT_API_VECTORS_H
#define SHOVE_SCRIPT_API_VECTORS_H

#include "script/api/api.h"

typedef struct numbers {
    vm_item meta;
    double at[];
} numbers;

bool test_frame(lua_State *L, int index, shove_pose *pose);

#endif
