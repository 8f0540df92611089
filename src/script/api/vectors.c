/* Passing vectors, rotations and frames to and from Lua. Each is a copy. */
#include "script/api/vectors.h"

#include <string.h>

static void push_numbers(lua_State *L, vm_item meta, const void *values, size_t size) {
    memcpy(((numbers *)push_userdata(L, meta, sizeof(numbers) + size))->at, values, size);
}

void push_vec(lua_State *L, dvec3 vector) { push_numbers(L, META_VEC, &vector, sizeof vector); }
void push_quat(lua_State *L, dquat rotation) { push_numbers(L, META_QUAT, &rotation, sizeof rotation); }
void push_frame(lua_State *L, shove_pose pose) { push_numbers(L, META_FRAME, &pose, sizeof pose); }

bool test_numbers(lua_State *L, int index, int count, double *values) {
    index = lua_absindex(L, index);
    bool all = lua_istable(L, index);
    for (int i = 0; i <= count && all; i++) {
        lua_pushinteger(L, i + 1);
        all = push_own_field(L, index) == (i < count ? LUA_TNUMBER : LUA_TNIL);
        if (i < count)
            values[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return all;
}

/* A table may also have the members by name. */
static bool test_members(lua_State *L, int index, vm_item meta, int count, void *value) {
    const numbers *it = test_userdata(L, index, meta);
    double values[4] = {0};
    bool found = it || test_numbers(L, index, count, values);
    index = lua_absindex(L, index);
    for (int i = 0; !found && lua_istable(L, index) && i < 4; i++) {
        lua_pushlstring(L, &"xyzw"[i], 1);
        bool fits = push_own_field(L, index) == (i < count ? LUA_TNUMBER : LUA_TNIL);
        values[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (!fits)
            return false;
        found = i == 3;
    }
    if (found)
        memcpy(value, it ? it->at : values, (size_t)count * sizeof *values);
    return found;
}

bool test_vec(lua_State *L, int index, dvec3 *vector) { return test_members(L, index, META_VEC, 3, vector); }
bool test_quat(lua_State *L, int index, dquat *rotation) { return test_members(L, index, META_QUAT, 4, rotation); }

bool test_frame(lua_State *L, int index, shove_pose *pose) {
    const numbers *it = test_userdata(L, index, META_FRAME);
    if (it)
        memcpy(pose, it->at, sizeof *pose);
    return it != NULL;
}

dvec3 take_vec(lua_State *L, int index, const char *what) {
    dvec3 vector;
    if (!test_vec(L, index, &vector))
        refuse_value(L, index, what, "a vec or a list of 3 numbers");
    return vector;
}

dquat take_quat(lua_State *L, int index, const char *what) {
    dquat rotation;
    if (!test_quat(L, index, &rotation))
        refuse_value(L, index, what, "a quat or a list of 4 numbers");
    return rotation;
}

shove_pose take_pose(lua_State *L, int *index, dquat fallback) {
    shove_pose pose;
    if (test_frame(L, (*index)++, &pose))
        return pose;
    pose.position = take_vec(L, *index - 1, "position");
    pose.rotation = lua_isnoneornil(L, *index) ? fallback : take_quat(L, *index, "rotation");
    ++*index;
    return pose;
}
