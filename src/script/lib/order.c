/* `pairs` and `next` in an order that follows from the keys alone: numbers, strings, booleans, the world's things by
 * id, and then other values in the order of their making. Lua's own order depends on addresses. */
#include "script/api/api.h"
#include "script/lib/natives.h"
#include "script/limits/heap.h"
#include "script/vm.h"

#include <stdlib.h>
#include <string.h>

typedef enum key_rank { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_HANDLE, RANK_OTHER } key_rank;

typedef struct sort_key {
    key_rank rank;
    bool is_float;
    double number;
    int64_t whole; /* an integer, a string's length, an id or a serial number */
    const char *bytes;
    lua_Integer position; /* in the unsorted list */
} sort_key;

static sort_key key_at(lua_State *L, int index) {
    shove_id id = SHOVE_NO_ID;
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        return (sort_key){RANK_NUMBER, !lua_isinteger(L, index), lua_tonumber(L, index), lua_tointeger(L, index)};
    case LUA_TSTRING:
        return (sort_key){RANK_STRING, .whole = (int64_t)lua_rawlen(L, index), .bytes = lua_tostring(L, index)};
    case LUA_TBOOLEAN:
        return (sort_key){RANK_BOOLEAN, .whole = lua_toboolean(L, index)};
    default:
        if (test_handle(L, index, &id))
            return (sort_key){RANK_HANDLE, .number = id_kind(id), .whole = (int64_t)(id << 32 >> 4 | id << 4 >> 36)};
        return (sort_key){RANK_OTHER, .whole = (int64_t)heap_serial(L, index)};
    }
}

static int compare_keys(const void *first, const void *second) {
    const sort_key *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    if (a->is_float != b->is_float)
        return a->is_float ? 1 : -1;
    int order =
        a->bytes && b->bytes ? memcmp(a->bytes, b->bytes, (size_t)(a->whole < b->whole ? a->whole : b->whole)) : 0;
    return order ? order : (a->whole > b->whole) - (a->whole < b->whole);
}

/* Replaces the list on top with a sorted one. What it costs does not depend on the order that it had. */
static void sort_list(lua_State *L, lua_Integer count) {
    sort_key few[16];
    int list = lua_gettop(L), depth = 1;
    while ((lua_Integer)1 << depth < count)
        depth++;
    sort_key *keys = count <= 16 ? few : lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    bool sorted = true;
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        keys[i] = key_at(L, -1);
        keys[i].position = i + 1;
        lua_pop(L, 1);
        if (keys[i].rank != RANK_NUMBER || keys[i].is_float || keys[i].whole < 1 || keys[i].whole > count)
            spend(L, depth * (1 + (keys[i].bytes ? keys[i].whole / (4 * BYTES_READ) : 0)));
        sorted = sorted && (!i || compare_keys(&keys[i - 1], &keys[i]) < 0);
    }
    if (!sorted) {
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
        lua_createtable(L, (int)count, 0);
        for (lua_Integer i = 0; i < count; i++) {
            lua_rawgeti(L, list, keys[i].position);
            lua_rawseti(L, -2, i + 1);
        }
        lua_replace(L, list);
    }
    lua_settop(L, list);
}

lua_Integer push_sorted_keys(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 6, NULL);
    int kind = vm_meta_of(L, index);
    if (kind == META_VIEW)
        return push_view_keys(L, index);
    if (kind == META_GLOBALS)
        vm_fill_globals(L, index);
    lua_Integer count = 0;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, index);) {
        lua_pop(L, 1);
        if (lua_islightuserdata(L, -1)) /* a key of ours */
            continue;
        spend(L, 3);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, ++count);
    }
    sort_list(L, count);
    return count;
}

int push_own_field(lua_State *L, int index) {
    return vm_meta_of(L, index) == META_VIEW ? lua_gettable(L, index) : lua_rawget(L, index);
}

/* Pushes the first key and value after the position that a list of keys has at 0, and moves that on. */
static int advance(lua_State *L, int table, int keys) {
    lua_rawgeti(L, keys, 0);
    for (lua_Integer position = lua_tointeger(L, -1) + 1; lua_rawgeti(L, keys, position) != LUA_TNIL; position++) {
        spend(L, 4);
        lua_pushvalue(L, -1);
        if (push_own_field(L, table) != LUA_TNIL) {
            lua_pushinteger(L, position);
            lua_rawseti(L, keys, 0);
            return 2;
        }
        lua_pop(L, 2);
    }
    return 1;
}

static int next_pair(lua_State *L) { return advance(L, lua_upvalueindex(1), lua_upvalueindex(2)); }

static int three_results(lua_State *L, int status, lua_KContext unused) {
    (void)L, (void)status, (void)unused;
    return 3;
}

static int base_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (push_metamethod(L, 1, "__pairs")) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, three_results);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    push_sorted_keys(L, 1);
    lua_pushcclosure(L, next_pair, 2);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static void push_cursors(lua_State *L) {
    if (!engine_of(L)->call.has_cursors) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, vm_of(L)->items[ITEM_CURSORS]);
        engine_of(L)->call.has_cursors = true;
    }
    push_item(L, ITEM_CURSORS);
}

/* Whether the list of keys on top has just given the key at 2. */
static bool is_at_key(lua_State *L) {
    if (!lua_istable(L, -1) || lua_isnil(L, 2))
        return false;
    lua_rawgeti(L, -1, 0);
    lua_rawgeti(L, -2, lua_tointeger(L, -1));
    bool same = lua_rawequal(L, -1, 2);
    lua_pop(L, 2);
    return same;
}

static void seek_key(lua_State *L, int keys, lua_Integer count) {
    sort_key wanted = key_at(L, 2);
    lua_Integer passed = 0;
    while (passed < count) {
        lua_Integer middle = passed + (count - passed + 1) / 2;
        lua_rawgeti(L, keys, middle);
        sort_key key = key_at(L, -1);
        lua_pop(L, 1);
        if (compare_keys(&key, &wanted) <= 0)
            passed = middle;
        else
            count = middle - 1;
    }
    lua_pushinteger(L, passed);
    lua_rawseti(L, keys, 0);
}

/* A walk with `next` sorts once, at its start, and keeps its place until the handler returns. */
static int base_next(lua_State *L) {
    enum { TABLE = 1, KEY, CURSORS, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    push_cursors(L);
    lua_pushvalue(L, TABLE);
    lua_rawget(L, CURSORS);
    if (!is_at_key(L)) {
        lua_settop(L, CURSORS);
        lua_Integer count = push_sorted_keys(L, TABLE);
        if (!lua_isnil(L, KEY))
            seek_key(L, KEYS, count);
        lua_pushvalue(L, TABLE);
        lua_pushvalue(L, KEYS);
        lua_rawset(L, CURSORS);
    }
    return advance(L, TABLE, KEYS);
}

static int next_item(lua_State *L) {
    lua_Integer position = (lua_Integer)((lua_Unsigned)luaL_checkinteger(L, 2) + 1);
    lua_pushinteger(L, position);
    return lua_geti(L, 1, position) == LUA_TNIL ? 1 : 2;
}

static int base_ipairs(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

void open_order(lua_State *L) {
    static const native NATIVES[] = {{"pairs", base_pairs, 20}, {"next", base_next, 8}, {NULL}};
    static const native IPAIRS = {"ipairs", base_ipairs}, NEXT_ITEM = {"ipairs", next_item};
    add_natives(L, NATIVES);
    push_native(L, &NEXT_ITEM, 0);
    push_native(L, &IPAIRS, 1);
    lua_setfield(L, -2, IPAIRS.name);
}
