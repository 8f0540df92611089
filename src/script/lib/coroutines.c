/* Coroutines spend their script's work, and cannot catch its halt. */
#include "script/lib/natives.h"

#include <lualib.h>

/* Lua's own `resume` or `close`, with the count running on the coroutine. It returns whether or not that fails. */
static int call_in_coroutine(lua_State *L, lua_CFunction stock) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *coroutine = lua_tothread(L, 1);
    engine *scripts = engine_of(L);
    lua_Debug frame;
    if (coroutine == vm_of(L)->lua || (lua_status(coroutine) == LUA_OK && lua_getstack(coroutine, 0, &frame)))
        return stock(L); /* it is not suspended, and is refused */
    spend(L, QUANTUM);
    unsigned fine_ticks = scripts->call.fine_ticks, guards = scripts->call.guards++;
    meter_arm(scripts, coroutine);
    int results = stock(L);
    scripts->call.thread = L;
    scripts->call.fine_ticks = fine_ticks;
    scripts->call.guards = guards;
    spend(L, results);
    return results;
}

static int resume_or_close(lua_State *L) { return call_in_coroutine(L, lua_tocfunction(L, lua_upvalueindex(2))); }

enum { WRAPPED_RESUME = 2, WRAPPED_CLOSE, WRAPPED_COROUTINE };

static int run_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(WRAPPED_COROUTINE));
    lua_insert(L, 1);
    int results = call_in_coroutine(L, lua_tocfunction(L, lua_upvalueindex(WRAPPED_RESUME)));
    if (lua_toboolean(L, -results))
        return results - 1;
    int status = lua_status(lua_tothread(L, 1));
    if (status != LUA_OK && status != LUA_YIELD) {
        int top = lua_gettop(L);
        if (call_in_coroutine(L, lua_tocfunction(L, lua_upvalueindex(WRAPPED_CLOSE))) < 2)
            lua_settop(L, top);
    }
    return lua_error(L);
}

static int wrap(lua_State *L) {
    static const native WRAPPED = {"wrap", run_wrapped};
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, lua_upvalueindex(WRAPPED_RESUME));
    lua_pushvalue(L, lua_upvalueindex(WRAPPED_CLOSE));
    lua_State *coroutine = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, coroutine, 1);
    push_native(L, &WRAPPED, 3);
    return 1;
}

void open_coroutines(lua_State *L) {
    static const native WRAP = {"wrap", wrap, QUANTUM};
    static const native NATIVES[] = {{"close", resume_or_close},  {"create", call_stock, QUANTUM},
                                     {"isyieldable", call_stock}, {"resume", resume_or_close},
                                     {"running", call_stock},     {"status", call_stock},
                                     {"yield", call_stock},       {NULL}};
    lua_pushcfunction(L, luaopen_coroutine);
    lua_call(L, 0, 1);
    lua_newtable(L);
    add_stock_natives(L, NATIVES, -2);
    lua_getfield(L, -2, "resume");
    lua_getfield(L, -3, "close");
    push_native(L, &WRAP, 2);
    lua_setfield(L, -2, WRAP.name);
    lua_setfield(L, -3, "coroutine");
    lua_pop(L, 1);
}
