/* Mail values, to and from Lua. */
#include "script/api/api.h"
#include "script/vm.h"
#include "systems/mail/values.h"

enum { VALUE_WORK = 6 };

/* All ids of removed things are alike, as they are after a save. */
void push_mail(lua_State *L, const shove_mail *value) {
    spend(L, VALUE_WORK);
    luaL_checkstack(L, 4, NULL);
    bool is_map = value->type == SHOVE_MAIL_MAP;
    if (value->type == SHOVE_MAIL_BOOLEAN)
        lua_pushboolean(L, value->boolean);
    else if (value->type == SHOVE_MAIL_INTEGER)
        lua_pushinteger(L, value->integer);
    else if (value->type == SHOVE_MAIL_NUMBER)
        lua_pushnumber(L, value->number);
    else if (value->type == SHOVE_MAIL_STRING)
        lua_pushlstring(L, value->bytes, value->count);
    else if (value->type == SHOVE_MAIL_VECTOR)
        push_vec(L, value->vector);
    else if (value->type == SHOVE_MAIL_ROTATION)
        push_quat(L, value->rotation);
    else if (value->type == SHOVE_MAIL_ID)
        push_handle(L, shove_exists(world_of(L), value->id) ? value->id : SHOVE_NO_ID);
    else if (value->type == SHOVE_MAIL_NONE)
        lua_pushnil(L);
    else
        lua_createtable(L, is_map ? 0 : (int)value->count, 0);
    for (uint32_t i = 0; mail_is_table(value) && i < value->count; i++) {
        if (is_map)
            push_mail(L, &value->items[2 * i]);
        else
            lua_pushinteger(L, (lua_Integer)i + 1);
        push_mail(L, &value->items[is_map ? 2 * i + 1 : i]);
        lua_rawset(L, -3);
    }
}

static shove_mail take_nested(lua_State *L, int index, bool as_map, int depth);

/* Whether the sorted keys are 1 to `count`. */
static bool are_positions(lua_State *L, int keys, lua_Integer count) {
    bool all = true;
    for (lua_Integer i = 1; i <= count && all; i++, lua_pop(L, 1))
        all = lua_rawgeti(L, keys, i) == LUA_TNUMBER && lua_tointeger(L, -1) == i;
    return all;
}

static shove_mail take_table(lua_State *L, int index, bool as_map, int depth) {
    if (depth > SHOVE_MAX_MAIL_DEPTH)
        script_fail(L, "\"mail\" can be nested at most %d deep, and cannot hold itself", SHOVE_MAX_MAIL_DEPTH);
    lua_Integer count = push_sorted_keys(L, index);
    int keys = lua_gettop(L);
    as_map = as_map || !are_positions(L, keys, count);
    shove_mail *items = take_room(L, (size_t)count * (1 + as_map), sizeof *items), *next = items;
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, keys, i) != LUA_TSTRING && !lua_isinteger(L, -1))
            refuse_value(L, -1, "a key in mail", "a string or an integer");
        if (as_map)
            *next++ = take_nested(L, lua_gettop(L), false, depth);
        lua_rawget(L, index);
        *next++ = take_nested(L, lua_gettop(L), false, depth);
    }
    lua_pop(L, 1);
    return (shove_mail){as_map ? SHOVE_MAIL_MAP : SHOVE_MAIL_LIST, (uint32_t)count, .items = items};
}

static shove_mail take_userdata(lua_State *L, int index) {
    shove_mail value = {SHOVE_MAIL_VECTOR};
    if (test_vec(L, index, &value.vector))
        return value;
    if (test_quat(L, index, &value.rotation))
        value.type = SHOVE_MAIL_ROTATION;
    else if (test_handle(L, index, &value.id) && engine_of(L)->site == world_of(L))
        value.type = SHOVE_MAIL_ID;
    else
        refuse_value(L, index, "mail", "plain data");
    return value;
}

/* A view is copied out, since what it shows may go before the value is used. */
static shove_mail take_nested(lua_State *L, int index, bool as_map, int depth) {
    spend(L, VALUE_WORK);
    luaL_checkstack(L, 8, NULL);
    switch (lua_type(L, index)) {
    case LUA_TNIL:
        return (shove_mail){SHOVE_MAIL_NONE};
    case LUA_TBOOLEAN:
        return (shove_mail){SHOVE_MAIL_BOOLEAN, .boolean = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? shove_mail_integer(lua_tointeger(L, index))
                                       : shove_mail_number(lua_tonumber(L, index));
    case LUA_TSTRING:
        spend(L, (int64_t)lua_rawlen(L, index) / BYTES_MADE);
        return (shove_mail){SHOVE_MAIL_STRING, (uint32_t)lua_rawlen(L, index), .bytes = lua_tostring(L, index)};
    case LUA_TTABLE:
        break;
    default:
        return take_userdata(L, index);
    }
    if (vm_meta_of(L, index) != META_VIEW)
        return take_table(L, index, as_map, depth + 1);
    const shove_mail *contents = view_contents(L, index);
    push_mail(L, contents ? contents : &(shove_mail){SHOVE_MAIL_MAP});
    shove_mail value = take_table(L, lua_gettop(L), as_map, depth + 1);
    keep_alive(L);
    return value;
}

shove_mail take_mail(lua_State *L, int index, bool as_map) {
    if (as_map && !lua_istable(L, index))
        refuse_value(L, index, "mail", "a table");
    return take_nested(L, lua_absindex(L, index), as_map, 0);
}

size_t mail_budget_of(lua_State *L, const char *owner) {
    const shove_budgets *limits =
        owner && (vm_of(L)->account || rights_of(L)) ? shove_owner_budgets(world_of(L), owner) : NULL;
    return limits ? (size_t)fmin(limits->script_memory / 4, (double)(SIZE_MAX / 16)) : SIZE_MAX;
}

void check_mail_budget(lua_State *L, const char *owner, size_t old_size, size_t size, size_t budget) {
    if (size > old_size && shove_owner_mail_size(world_of(L), owner) + (size - old_size) > budget)
        script_fail(L, "the owner's mail would pass its budget of %zu bytes", budget);
}
