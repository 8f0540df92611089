/* The basic functions. */
#include "script/api/api.h"
#include "script/lib/natives.h"
#include "script/limits/heap.h"
#include "script/log.h"
#include "script/vm.h"

#include <lualib.h>

enum { FORMAT_WORK = 20 }; /* of writing one number */

const char *push_text(lua_State *L, int index, size_t *size) {
    index = lua_absindex(L, index);
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER)
        spend(L, FORMAT_WORK);
    if (push_metamethod(L, index, "__tostring")) {
        lua_pushvalue(L, index);
        lua_call(L, 1, 1);
        if (!lua_isstring(L, -1))
            script_fail(L, "'__tostring' must return a string");
    } else if (type == LUA_TNUMBER && isnan(lua_tonumber(L, index))) {
        lua_pushliteral(L, "nan"); /* its sign differs between processors */
    } else if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) {
        return luaL_tolstring(L, index, size);
    } else {
        lua_pushstring(L, lua_typename(L, type));
    }
    return lua_tolstring(L, -1, size);
}

static int base_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    push_text(L, 1, NULL);
    return 1;
}

static int base_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int index = 1; index <= count && luaL_bufflen(&line) < LOG_LONGEST_LINE; index++) {
        size_t size = 0;
        if (index > 1)
            luaL_addchar(&line, '\t');
        const char *text = push_text(L, index, &size);
        if (size > LOG_LONGEST_LINE) {
            lua_pushlstring(L, text, size = LOG_LONGEST_LINE);
            lua_remove(L, -2);
        }
        spend_on_buffer(&line, size);
        luaL_addvalue(&line);
    }
    meter_watch(engine_of(L), false);
    log_print(engine_of(L)->call.script, luaL_buffaddr(&line), luaL_bufflen(&line));
    meter_watch(engine_of(L), true); /* the host's listener may be slow */
    return 0;
}

/* Below the results are the error handler or nil, and true. */
static int finish_protected_call(lua_State *L, int status, lua_KContext guards) {
    bool failed = status != LUA_OK && status != LUA_YIELD;
    engine_of(L)->call.guards = (unsigned)guards;
    spend(L, failed ? QUANTUM : 0);
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, !failed);
    lua_replace(L, 2);
    return lua_gettop(L) - 1;
}

static int protected_call(lua_State *L, int error_handler) {
    lua_KContext guards = engine_of(L)->call.guards++;
    lua_pushboolean(L, true);
    lua_insert(L, 2);
    int status = lua_pcallk(L, lua_gettop(L) - 3, LUA_MULTRET, error_handler, guards, finish_protected_call);
    return finish_protected_call(L, status, guards);
}

static int base_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushnil(L);
    lua_insert(L, 1);
    return protected_call(L, 0);
}

/* An error from the count hook reaches the handler while hooks are off, so the script's own must not run then. */
static int relay_error(lua_State *L) {
    if (engine_of(L)->call.halted)
        return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int base_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, relay_error, 1);
    lua_copy(L, 1, 2);
    lua_replace(L, 1);
    return protected_call(L, 1);
}

static int base_rawget(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 2);
    lua_settop(L, 2);
    if (vm_meta_of(L, 1) == META_GLOBALS)
        lua_gettable(L, 1);
    else
        push_own_field(L, 1);
    return 1;
}

static int base_rawset(lua_State *L) {
    if (vm_meta_of(L, 1) != META_VIEW)
        return call_stock(L);
    lua_settop(L, 3);
    lua_settable(L, 1);
    return 1;
}

static int base_rawlen(lua_State *L) {
    if (vm_meta_of(L, 1) != META_VIEW)
        return call_stock(L);
    lua_len(L, 1);
    return 1;
}

static const native BASE_NATIVES[] = {{"assert", call_stock},
                                      {"error", call_stock, FORMAT_WORK},
                                      {"pcall", base_pcall, 4},
                                      {"print", base_print, 50},
                                      {"rawequal", call_stock_on_strings},
                                      {"rawget", base_rawget},
                                      {"rawlen", base_rawlen},
                                      {"rawset", base_rawset},
                                      {"select", call_stock},
                                      {"tonumber", call_stock_on_strings, 4},
                                      {"tostring", base_tostring},
                                      {"type", call_stock},
                                      {"xpcall", base_xpcall, 8},
                                      {NULL}};

/* Lua's own go into its table of globals, which no script can reach. */
void open_base(lua_State *L) {
    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 1);
    lua_insert(L, -2);
    add_stock_natives(L, BASE_NATIVES, -2);
    lua_getfield(L, -2, "_VERSION");
    lua_setfield(L, -2, "_VERSION");
    lua_pushboolean(L, true);
    lua_setfield(L, -2, "_G");
    lua_remove(L, -2);
}
