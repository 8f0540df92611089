/* A script's metatable is never the real one. Lua would find a `__mode` that was added to it later, and would follow a
 * chain of thousands of `__index` or `__call` within one instruction. So such tables all share one metatable of metered
 * functions, which look in the script's own each time. That is kept in the table, under a key that scripts cannot see.
 */
#include "script/lib/natives.h"
#include "script/vm.h"

static const char OWN_METATABLE;

/* Replaces the name on top with the metamethod, or with nil. */
static bool find_metamethod(lua_State *L, int index) {
    bool is_users = lua_istable(L, index) && vm_meta_of(L, index) == META_USER;
    if (is_users)
        lua_rawgetp(L, index, &OWN_METATABLE);
    else if (!lua_getmetatable(L, index))
        lua_pushnil(L);
    lua_insert(L, -2);
    if (lua_istable(L, -2))
        lua_rawget(L, -2);
    else
        lua_copy(L, -2, -1);
    lua_remove(L, -2);
    return !lua_isnil(L, -1);
}

bool push_metamethod(lua_State *L, int index, const char *name) {
    index = lua_absindex(L, index);
    lua_pushstring(L, name);
    bool found = find_metamethod(L, index);
    lua_pop(L, (int)!found);
    return found;
}

/* For a relay, whose second upvalue is its name. */
static bool push_relayed(lua_State *L, int index) {
    lua_pushvalue(L, lua_upvalueindex(2));
    bool found = find_metamethod(L, index);
    lua_pop(L, (int)!found);
    return found;
}

static int all_results(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    return lua_gettop(L);
}

/* Calls what is on top with all that is below it. */
static int pass_on(lua_State *L) {
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, all_results);
    return lua_gettop(L);
}

static int relay_index(lua_State *L) {
    if (!push_relayed(L, 1))
        return 0;
    if (lua_isfunction(L, -1))
        return pass_on(L);
    lua_insert(L, 2);
    lua_gettable(L, 2);
    return 1;
}

static int relay_newindex(lua_State *L) {
    if (!push_relayed(L, 1)) {
        lua_rawset(L, 1);
        return 0;
    }
    if (lua_isfunction(L, -1))
        return pass_on(L);
    lua_replace(L, 1);
    lua_settable(L, 1);
    return 0;
}

static int relay_len(lua_State *L) {
    if (push_relayed(L, 1))
        return pass_on(L);
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
    return 1;
}

static int relay_eq(lua_State *L) { return push_relayed(L, 1) || push_relayed(L, 2) ? pass_on(L) : 0; }

static int refuse_operation(lua_State *L) {
    script_fail(L, "attempt to use a table value that has no '%s' metamethod", lua_tostring(L, lua_upvalueindex(2)));
}

static int relay_single(lua_State *L) { return push_relayed(L, 1) ? pass_on(L) : refuse_operation(L); }

/* A string's own arithmetic would hand the operation back to the table. */
static int relay_binary(lua_State *L) {
    bool found =
        (lua_type(L, 1) != LUA_TSTRING && push_relayed(L, 1)) || (lua_type(L, 2) != LUA_TSTRING && push_relayed(L, 2));
    return found ? pass_on(L) : refuse_operation(L);
}

static const native RELAYS[] = {
    {"__index", relay_index},   {"__newindex", relay_newindex}, {"__len", relay_len},     {"__eq", relay_eq},
    {"__call", relay_single},   {"__close", relay_single},      {"__unm", relay_single},  {"__bnot", relay_single},
    {"__add", relay_binary},    {"__sub", relay_binary},        {"__mul", relay_binary},  {"__div", relay_binary},
    {"__mod", relay_binary},    {"__pow", relay_binary},        {"__idiv", relay_binary}, {"__band", relay_binary},
    {"__bor", relay_binary},    {"__bxor", relay_binary},       {"__shl", relay_binary},  {"__shr", relay_binary},
    {"__concat", relay_binary}, {"__lt", relay_binary},         {"__le", relay_binary},   {NULL}};

/* Every other metatable is shared among scripts, and stays hidden. */
static int base_getmetatable(lua_State *L) {
    luaL_checkany(L, 1);
    int kind = vm_meta_of(L, 1);
    if (kind == META_USER && !push_metamethod(L, 1, "__metatable"))
        lua_rawgetp(L, 1, &OWN_METATABLE);
    else if (kind == ITEM_COUNT)
        lua_pushliteral(L, "protected");
    else if (kind != META_USER)
        lua_pushnil(L);
    return 1;
}

static void forbid_member(lua_State *L, const char *name) {
    lua_pushstring(L, name);
    if (lua_rawget(L, 2) != LUA_TNIL)
        script_fail(L, "a metatable may not have '%s'", name);
    lua_pop(L, 1);
}

static int base_setmetatable(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    lua_settop(L, 2);
    int kind = vm_meta_of(L, 1);
    if (kind == META_VIEW)
        script_fail(L, "a table in a mailbox cannot have a metatable");
    if (kind == ITEM_COUNT || (kind == META_USER && push_metamethod(L, 1, "__metatable")))
        script_fail(L, "cannot change a protected metatable");
    if (lua_istable(L, 2)) {
        forbid_member(L, "__gc");
        forbid_member(L, "__mode");
        push_item(L, META_USER);
    } else {
        lua_pushnil(L);
    }
    if (kind == META_GLOBALS)
        vm_fill_globals(L, 1);
    lua_insert(L, 2);
    lua_rawsetp(L, 1, &OWN_METATABLE);
    lua_setmetatable(L, 1);
    return 1;
}

void open_metatables(lua_State *L) {
    static const native NATIVES[] = {
        {"getmetatable", base_getmetatable, 4}, {"setmetatable", base_setmetatable, 12}, {NULL}};
    add_natives(L, NATIVES);
    lua_newtable(L);
    for (const native *relay = RELAYS; relay->name; relay++) {
        lua_pushstring(L, relay->name);
        push_native(L, relay, 1);
        lua_setfield(L, -2, relay->name);
    }
    vm_keep(L, META_USER);
}
