#include "script/lib/natives.h"

#include "script/limits/audit.h"
#include "script/limits/heap.h"
#include "script/log.h"

enum {
    CALL_WORK = 4,
    C_STACK_BYTES = 192 << 10, /* Lua limits nested C calls by number, and not across `coroutine.close` */
};

int refuse_change(lua_State *L) {
    static const char REASON[] = "a chunk that runs again after a load cannot change the world; use on_start";
    engine *scripts = engine_of(L);
    if (scripts->call.guards)
        script_fail(L, "%s", REASON);
    if (!scripts->call.refused) {
        call_locate(scripts, L);
        log_fault(scripts->call.script, scripts->call.where, REASON, "goes on without the change");
        scripts->call.where[0] = '\0';
    }
    scripts->call.refused = true;
    lua_pushnil(L);
    lua_pushstring(L, REASON);
    return 2;
}

static int guarded(lua_State *L) {
    const native *it = lua_touserdata(L, lua_upvalueindex(1));
    script_vm *home = vm_of(L);
    if (home->over_size)
        audit_memory(home, L);
    spend(L, CALL_WORK + it->work + lua_gettop(L) / 4);
    if (home->engine->stack_base - (uintptr_t)__builtin_frame_address(0) > C_STACK_BYTES)
        script_fail(L, "C stack overflow");
    return it->changes && home->engine->call.read_only ? refuse_change(L) : it->call(L);
}

void push_native(lua_State *L, const native *it, int upvalues) {
    lua_pushlightuserdata(L, (void *)it);
    lua_insert(L, -upvalues - 1);
    lua_pushcclosure(L, guarded, upvalues + 1);
}

void add_natives(lua_State *L, const native *list) {
    for (; list->name; list++) {
        push_native(L, list, 0);
        lua_setfield(L, -2, list->name);
    }
}

void add_stock_natives(lua_State *L, const native *list, int stock) {
    stock = lua_absindex(L, stock);
    for (; list->name; list++) {
        lua_getfield(L, stock, list->name);
        push_native(L, list, 1);
        lua_setfield(L, -2, list->name);
    }
}

int call_stock(lua_State *L) {
    int results = lua_tocfunction(L, lua_upvalueindex(2))(L);
    spend(L, results);
    return results;
}

int call_stock_on_strings(lua_State *L) {
    for (int index = lua_gettop(L); index > 0; index--)
        if (lua_type(L, index) == LUA_TSTRING)
            spend(L, (int64_t)lua_rawlen(L, index) / BYTES_MADE);
    return call_stock(L);
}

void spend_on_buffer(luaL_Buffer *buffer, size_t added) {
    spend(buffer->L, 1 + (int64_t)(added / BYTES_READ));
    size_t longest = heap_longest_string(vm_of(buffer->L));
    if (luaL_bufflen(buffer) + added > longest)
        script_fail(buffer->L, "a string may have at most %zu bytes", longest);
}

void open_libraries(lua_State *L) {
    open_base(L);
    open_metatables(L);
    open_order(L);
    open_coroutines(L);
    open_strings(L);
    open_tables(L);
    open_maths(L);
}
