/* What scripts can do with a `vec`, a `quat` or a `frame`: its arithmetic, its methods and its members. */
#include "script/api/vectors.h"
#include "script/lib/maths.h"
#include "script/vm.h"

#include <string.h>

static int return_vec(lua_State *L, dvec3 vector) { return push_vec(L, vector), 1; }
static int return_quat(lua_State *L, dquat rotation) { return push_quat(L, rotation), 1; }
static int return_frame(lua_State *L, shove_pose pose) { return push_frame(L, pose), 1; }
static int return_number(lua_State *L, double number) { return lua_pushnumber(L, number), 1; }

static dvec3 vec_at(lua_State *L, int index) { return take_vec(L, index, "operand"); }
static dquat quat_at(lua_State *L, int index) { return take_quat(L, index, "operand"); }

/* A number stands for itself along each axis. */
static dvec3 factor_at(lua_State *L, int index) {
    double number = lua_tonumber(L, index);
    return lua_type(L, index) == LUA_TNUMBER ? (dvec3){number, number, number} : vec_at(L, index);
}

static shove_pose frame_at(lua_State *L, int index) {
    shove_pose pose;
    if (!test_frame(L, index, &pose))
        refuse_value(L, index, "operand", "a frame");
    return pose;
}

static int vec_new(lua_State *L) {
    if (lua_gettop(L) == 1)
        return return_vec(L, take_vec(L, 1, "vec"));
    if (lua_gettop(L) == 0)
        return return_vec(L, DVEC3_ZERO);
    return return_vec(L, (dvec3){luaL_checknumber(L, 1), luaL_checknumber(L, 2), luaL_checknumber(L, 3)});
}

static int vec_add(lua_State *L) { return return_vec(L, dvec3_add(vec_at(L, 1), vec_at(L, 2))); }
static int vec_sub(lua_State *L) { return return_vec(L, dvec3_sub(vec_at(L, 1), vec_at(L, 2))); }
static int vec_mul(lua_State *L) { return return_vec(L, dvec3_mul(factor_at(L, 1), factor_at(L, 2))); }
static int vec_negate(lua_State *L) { return return_vec(L, dvec3_sub(DVEC3_ZERO, vec_at(L, 1))); }
static int vec_length(lua_State *L) { return return_number(L, dvec3_length(vec_at(L, 1))); }
static int vec_dot(lua_State *L) { return return_number(L, dvec3_dot(vec_at(L, 1), vec_at(L, 2))); }
static int vec_cross(lua_State *L) { return return_vec(L, dvec3_cross(vec_at(L, 1), vec_at(L, 2))); }
static int vec_unit(lua_State *L) { return return_vec(L, dvec3_unit_or(vec_at(L, 1), DVEC3_ZERO)); }
static int vec_distance(lua_State *L) { return return_number(L, dvec3_length(dvec3_sub(vec_at(L, 1), vec_at(L, 2)))); }

static int vec_div(lua_State *L) {
    dvec3 a = factor_at(L, 1), b = factor_at(L, 2);
    return return_vec(L, (dvec3){a.x / b.x, a.y / b.y, a.z / b.z});
}

static int vec_lerp(lua_State *L) {
    dvec3 from = vec_at(L, 1);
    return return_vec(L, dvec3_add_scaled(from, dvec3_sub(vec_at(L, 2), from), luaL_checknumber(L, 3)));
}

static int vec_angle(lua_State *L) {
    dvec3 a = vec_at(L, 1), b = vec_at(L, 2);
    return return_number(L, script_atan2(dvec3_length(dvec3_cross(a, b)), dvec3_dot(a, b)));
}

static dvec3 take_direction(lua_State *L, int index, const char *what) {
    dvec3 direction = dvec3_unit_or(take_vec(L, index, what), DVEC3_ZERO);
    if (!(dvec3_dot(direction, direction) > 0.5))
        script_fail(L, "\"%s\" must have a direction", what);
    return direction;
}

static dquat turn_about(dvec3 axis, double angle) {
    dvec3 part = dvec3_scale(axis, script_sin(angle / 2));
    return (dquat){part.x, part.y, part.z, script_cos(angle / 2)};
}

static dvec3 any_across(dvec3 direction) { return dvec3_unit_or(dvec3_cross(direction, (dvec3){1, 0, 0}), DVEC3_UP); }

/* The shortest turn from one unit vector to another; between opposite ones, a half turn about `across`. */
static dquat turn_between(dvec3 from, dvec3 to, dvec3 across) {
    dvec3 axis = dvec3_cross(from, to);
    double sine = dvec3_length(axis);
    return turn_about(sine > 1e-8               ? dvec3_scale(axis, 1 / sine)
                      : dvec3_dot(from, to) < 0 ? across
                                                : DVEC3_ZERO,
                      script_atan2(sine, dvec3_dot(from, to)));
}

static int quat_new(lua_State *L) {
    if (lua_gettop(L) == 1)
        return return_quat(L, take_quat(L, 1, "quat"));
    if (lua_gettop(L) == 0)
        return return_quat(L, DQUAT_IDENTITY);
    return return_quat(
        L, (dquat){luaL_checknumber(L, 1), luaL_checknumber(L, 2), luaL_checknumber(L, 3), luaL_checknumber(L, 4)});
}

static int quat_axis_angle(lua_State *L) {
    return return_quat(L, turn_about(take_direction(L, 1, "axis"), luaL_checknumber(L, 2)));
}

/* Roll about Z, then pitch about X, then yaw about Y. */
static int quat_euler(lua_State *L) {
    dquat pitch = turn_about((dvec3){1, 0, 0}, luaL_checknumber(L, 1));
    dquat yaw = turn_about(DVEC3_UP, luaL_checknumber(L, 2));
    return return_quat(L, dquat_mul(dquat_mul(yaw, pitch), turn_about((dvec3){0, 0, 1}, luaL_checknumber(L, 3))));
}

static int quat_turning(lua_State *L) {
    dvec3 from = take_direction(L, 1, "from");
    return return_quat(L, turn_between(from, take_direction(L, 2, "to"), any_across(from)));
}

static int quat_look(lua_State *L) {
    dvec3 ahead = take_direction(L, 1, "direction"), up = lua_isnoneornil(L, 2) ? DVEC3_UP : take_direction(L, 2, "up");
    dquat aim = turn_between((dvec3){0, 0, -1}, ahead, DVEC3_UP);
    dvec3 top = dquat_rotate(aim, DVEC3_UP), wanted = dvec3_add_scaled(up, ahead, -dvec3_dot(up, ahead));
    double roll = dvec3_length(wanted) < 1e-9
                      ? 0
                      : script_atan2(dvec3_dot(dvec3_cross(top, wanted), ahead), dvec3_dot(top, wanted));
    return return_quat(L, dquat_mul(turn_about(ahead, roll), aim));
}

static int quat_times(lua_State *L) {
    dvec3 vector;
    if (test_vec(L, 2, &vector))
        return return_vec(L, dquat_rotate(quat_at(L, 1), vector));
    return return_quat(L, dquat_mul(quat_at(L, 1), quat_at(L, 2)));
}

static int quat_inverse(lua_State *L) { return return_quat(L, dquat_conjugate(quat_at(L, 1))); }
static int quat_normalise(lua_State *L) { return return_quat(L, dquat_unit(quat_at(L, 1))); }

/* From 0 to pi. */
static double split_turn(dquat turn, dvec3 *axis) {
    dvec3 part = dvec3_scale((dvec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    *axis = dvec3_unit_or(part, DVEC3_UP);
    return 2 * script_atan2(dvec3_length(part), fabs(turn.w));
}

static int quat_to_axis_angle(lua_State *L) {
    dvec3 axis;
    double angle = split_turn(quat_at(L, 1), &axis);
    push_vec(L, axis);
    lua_pushnumber(L, angle);
    return 2;
}

static int quat_slerp(lua_State *L) {
    dquat from = quat_at(L, 1);
    dvec3 axis;
    double angle = split_turn(dquat_mul(quat_at(L, 2), dquat_conjugate(from)), &axis);
    return return_quat(L, dquat_mul(turn_about(axis, angle * luaL_checknumber(L, 3)), from));
}

static int frame_new(lua_State *L) {
    return return_frame(L, lua_gettop(L) ? take_pose(L, &(int){1}, DQUAT_IDENTITY) : POSE_IDENTITY);
}

static int frame_mul(lua_State *L) {
    dvec3 point;
    if (test_vec(L, 2, &point))
        return return_vec(L, pose_point(frame_at(L, 1), point));
    return return_frame(L, pose_mul(frame_at(L, 1), frame_at(L, 2)));
}

static int frame_inverse(lua_State *L) { return return_frame(L, pose_relative(frame_at(L, 1), POSE_IDENTITY)); }

static int count_of(const numbers *it) { return it->meta == META_VEC ? 3 : it->meta == META_QUAT ? 4 : 7; }

/* Only for a metamethod whose first operand must be one of these. */
static numbers *self_of(lua_State *L) { return lua_touserdata(L, 1); }

static int unpack_numbers(lua_State *L) {
    const numbers *it = test_userdata(L, 1, META_VEC) ? self_of(L) : test_userdata(L, 1, META_QUAT);
    if (!it)
        refuse_value(L, 1, "operand", "a vec or a quat");
    for (int i = 0; i < count_of(it); i++)
        lua_pushnumber(L, it->at[i]);
    return count_of(it);
}

static int count_numbers(lua_State *L) { return lua_pushinteger(L, count_of(self_of(L))), 1; }

static int compare_numbers(lua_State *L) {
    const numbers *a = self_of(L), *b = a && a->meta <= META_FRAME ? test_userdata(L, 2, a->meta) : NULL;
    bool same = b != NULL;
    for (int i = 0; same && i < count_of(b); i++)
        same = a->at[i] == b->at[i];
    return lua_pushboolean(L, same), 1;
}

static int show_numbers(lua_State *L) {
    const numbers *it = self_of(L);
    double n[7] = {0};
    char text[256];
    for (int i = 0; i < count_of(it); i++)
        n[i] = isnan(it->at[i]) ? fabs(it->at[i]) : it->at[i] + 0.0;
    if (it->meta == META_VEC)
        snprintf(text, sizeof text, "vec(%.14g, %.14g, %.14g)", n[0], n[1], n[2]);
    else if (it->meta == META_QUAT)
        snprintf(text, sizeof text, "quat(%.14g, %.14g, %.14g, %.14g)", n[0], n[1], n[2], n[3]);
    else
        snprintf(text, sizeof text, "frame({%.14g, %.14g, %.14g}, {%.14g, %.14g, %.14g, %.14g})", n[0], n[1], n[2],
                 n[3], n[4], n[5], n[6]);
    return lua_pushstring(L, text), 1;
}

/* Which number the key at 2 names; -1 for none. */
static int component(lua_State *L) {
    size_t size = 0;
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &size) : NULL;
    lua_Integer position = !name          ? lua_tointeger(L, 2)
                           : size != 1    ? 0
                           : *name == 'w' ? 4
                           : *name > 'z'  ? 0
                                          : *name - 'w';
    return position >= 1 && position <= count_of(self_of(L)) ? (int)position - 1 : -1;
}

static int find_method(lua_State *L) {
    lua_rawget(L, lua_upvalueindex(2));
    return 1;
}

static int index_numbers(lua_State *L) {
    int which = component(L);
    return which < 0 ? find_method(L) : return_number(L, self_of(L)->at[which]);
}

static int set_number(lua_State *L) {
    int which = component(L);
    if (which < 0)
        script_fail(L, "only x, y, z%s can be set", self_of(L)->meta == META_QUAT ? " and w" : "");
    self_of(L)->at[which] = luaL_checknumber(L, 3);
    return 0;
}

static bool key_is(lua_State *L, const char *name) {
    return lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), name) == 0;
}

static int index_frame(lua_State *L) {
    shove_pose pose = frame_at(L, 1);
    return key_is(L, "position")    ? return_vec(L, pose.position)
           : key_is(L, "rotation")  ? return_quat(L, pose.rotation)
           : key_is(L, "direction") ? return_vec(L, dquat_rotate(pose.rotation, (dvec3){0, 0, -1}))
                                    : find_method(L);
}

static int set_frame(lua_State *L) {
    shove_pose pose = frame_at(L, 1);
    if (key_is(L, "position"))
        pose.position = take_vec(L, 3, "position");
    else if (key_is(L, "rotation"))
        pose.rotation = take_quat(L, 3, "rotation");
    else
        script_fail(L, "only a frame's position and rotation can be set");
    memcpy(self_of(L)->at, &pose, sizeof pose);
    return 0;
}

static int construct(lua_State *L) {
    lua_remove(L, 1);
    return lua_tocfunction(L, lua_upvalueindex(2))(L);
}

typedef struct value_type {
    const char *name;
    vm_item meta;
    lua_CFunction make;
    native index, functions[12], metamethods[12];
} value_type;

/* clang-format off */
static const value_type TYPES[] = {
    {"vec", META_VEC, vec_new, {"__index", index_numbers},
     {{"length", vec_length}, {"dot", vec_dot}, {"cross", vec_cross, 6}, {"unit", vec_unit, 6},
      {"distance", vec_distance}, {"lerp", vec_lerp, 6}, {"angle", vec_angle, 12}, {"unpack", unpack_numbers}},
     {{"__add", vec_add, 6}, {"__sub", vec_sub, 6}, {"__mul", vec_mul, 6}, {"__div", vec_div, 6},
      {"__unm", vec_negate, 6}, {"__eq", compare_numbers}, {"__len", count_numbers}, {"__newindex", set_number},
      {"__tostring", show_numbers, 60}}},
    {"quat", META_QUAT, quat_new, {"__index", index_numbers},
     {{"axis_angle", quat_axis_angle, 30}, {"euler", quat_euler, 80}, {"between", quat_turning, 40},
      {"look", quat_look, 80}, {"inverse", quat_inverse, 6}, {"unit", quat_normalise, 6},
      {"to_axis_angle", quat_to_axis_angle, 20}, {"slerp", quat_slerp, 40}, {"unpack", unpack_numbers}},
     {{"__mul", quat_times, 8}, {"__eq", compare_numbers}, {"__len", count_numbers}, {"__newindex", set_number},
      {"__tostring", show_numbers, 80}}},
    {"frame", META_FRAME, frame_new, {"__index", index_frame, 6},
     {{"inverse", frame_inverse, 8}},
     {{"__mul", frame_mul, 8}, {"__eq", compare_numbers}, {"__newindex", set_frame}, {"__tostring", show_numbers, 140}}},
};
/* clang-format on */

/* Each global is a table of the type's functions, which can be called to make one. */
void open_vectors(lua_State *L) {
    static const native CONSTRUCT = {"__call", construct, 6};
    for (const value_type *type = TYPES; type < TYPES + sizeof TYPES / sizeof *TYPES; type++) {
        lua_newtable(L);
        add_natives(L, type->functions);
        push_metatable(L, type->name, type->metamethods);
        lua_pushvalue(L, -2);
        push_native(L, &type->index, 1);
        lua_setfield(L, -2, type->index.name);
        vm_keep(L, type->meta);
        lua_newtable(L);
        lua_pushcfunction(L, type->make);
        push_native(L, &CONSTRUCT, 1);
        lua_setfield(L, -2, CONSTRUCT.name);
        lua_setmetatable(L, -2);
        lua_setfield(L, -2, type->name);
    }
}
