#include "script/vm.h"

#include "script/api/api.h"
#include "script/lib/natives.h"
#include "script/limits/heap.h"
#include "script/limits/meter.h"
#include "systems/owners/accounts.h"

#include <string.h>

enum {
    LOAD_STEPS = 20,    /* a player's scripts have this many steps' work to load in */
    LOAD_SHARES = 1000, /* loading does not yet know how many scripts there are */
    LEVEL_SHARES = 10,  /* a script of one of the level's objects has this part of the level's work */
    SOURCE_PIECE = 256,
};

void vm_keep(lua_State *L, vm_item item) {
    script_vm *it = vm_of(L);
    it->addresses[item] = lua_topointer(L, -1);
    it->items[item] = luaL_ref(L, LUA_REGISTRYINDEX);
}

int vm_meta_of(lua_State *L, int index) {
    if (!lua_getmetatable(L, index))
        return -1;
    const void *address = lua_topointer(L, -1);
    lua_pop(L, 1);
    for (int item = META_VIEW; item <= META_GLOBALS; item++)
        if (vm_of(L)->addresses[item] == address)
            return item;
    return ITEM_COUNT;
}

/* Replaces the library on top with a copy. */
static void copy_library(lua_State *L) {
    int library = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, library);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, library + 1);
    }
    if (lua_getmetatable(L, library))
        lua_setmetatable(L, -2);
    lua_replace(L, library);
}

/* A script pays in memory only for the globals that it uses. This costs no work, since a load would repeat it. */
static int find_global(lua_State *L) {
    push_item(L, ITEM_GLOBALS);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, -2);
    if (type == LUA_TNIL)
        return 1;
    if (type == LUA_TTABLE)
        copy_library(L);
    if (type == LUA_TBOOLEAN) /* _G */
        lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_rawset(L, 1);
    return 1;
}

void vm_fill_globals(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    push_item(L, ITEM_GLOBALS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        lua_gettable(L, index);
    }
    lua_pushnil(L);
    lua_setmetatable(L, index);
    lua_pop(L, 1);
}

/* Whatever the error, the log gets a line number and a text. */
static int on_error(lua_State *L) {
    call_locate(engine_of(L), L);
    return 1;
}

static void keep_weak_table(lua_State *L, vm_item item) {
    lua_newtable(L);
    push_item(L, META_WEAK);
    lua_setmetatable(L, -2);
    vm_keep(L, item);
}

/* Leaves what stands at the bottom of the main stack. */
static int set_up_state(lua_State *L) {
    static const char *const HANDLERS[] = {"on_start", "on_resume", "on_step",  "on_touch", "on_enter",
                                           "on_leave", "on_crush",  "on_break", "on_mail",  "on_input"};
    heap_calibrate(L);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    vm_keep(L, META_WEAK);
    keep_weak_table(L, ITEM_HANDLES);
    keep_weak_table(L, ITEM_CHUNKS);
    lua_pushboolean(L, false);
    vm_keep(L, ITEM_CURSORS);
    lua_pushboolean(L, false);
    vm_keep(L, ITEM_ANCHORS);
    lua_newtable(L);
    lua_pushcfunction(L, find_global);
    lua_setfield(L, -2, "__index");
    vm_keep(L, META_GLOBALS);

    lua_newtable(L);
    open_libraries(L);
    open_api(L);
    vm_keep(L, ITEM_GLOBALS);

    lua_pushcfunction(L, on_error);
    for (size_t i = 0; i < sizeof HANDLERS / sizeof *HANDLERS; i++)
        lua_pushstring(L, HANDLERS[i]);
    return STACK_BASE;
}

static bool start_lua(script_vm *it) {
    if (!(it->lua = lua_newstate(heap_allocate, it)))
        return false;
    *(script_vm **)lua_getextraspace(it->lua) = it;
    lua_pushcfunction(it->lua, set_up_state);
    if (lua_pcall(it->lua, 0, STACK_BASE, 0) != LUA_OK || !lua_checkstack(it->lua, LUA_MINSTACK))
        return false;
    lua_gc(it->lua, LUA_GCCOLLECT);
    it->base_bytes = it->bytes;
    return true;
}

script_vm *vm_open(engine *scripts, uint32_t number) {
    while (scripts->vms.count <= number)
        if (!ARRAY_PUSH(&scripts->allocator, scripts->vms, NULL))
            return NULL;
    if (scripts->vms.items[number])
        return scripts->vms.items[number];
    script_vm *it = memory_allocate(&scripts->allocator, 1, sizeof *it);
    if (!it)
        return NULL;
    *it = (script_vm){scripts, .account = number};
    if (start_lua(it))
        return scripts->vms.items[number] = it;
    vm_close(it);
    return NULL;
}

void vm_close(script_vm *it) {
    if (it->lua)
        lua_close(it->lua);
    it->engine->vms.items[it->account] = NULL;
    memory_release(&it->engine->allocator, it);
}

void vm_begin_period(script_vm *it) {
    const engine *scripts = it->engine;
    bool loading = scripts->period_kind == PERIOD_LOAD;
    if (it->account) {
        const shove_budgets *limits = &account_at(scripts->world, it->account)->limits;
        it->cap = (int64_t)limits->script_work;
        it->pool = it->cap * (loading ? LOAD_STEPS : 1);
        it->budget = (size_t)fmin(limits->script_memory, (double)(SIZE_MAX / 16));
    } else {
        it->pool = (int64_t)(loading ? scripts->def.level_start_work : scripts->def.level_work);
        it->cap = it->pool / LEVEL_SHARES;
        it->budget = (size_t)fmin(scripts->def.level_memory, (double)(SIZE_MAX / 16));
    }
    it->share = it->pool / (loading ? LOAD_SHARES : it->scripts ? it->scripts : 1);
    it->period = scripts->period;
    it->work = 0;
    it->refunded = false;
    meter_repay(it);
}

typedef struct source_reader {
    const char *prefix, *rest;
    size_t size;
    bool metered;
} source_reader;

/* No hook runs in the compiler, which some sources make slow. So it is fed in pieces, and cut off. */
static const char *read_source(lua_State *L, void *context, size_t *size) {
    source_reader *reader = context;
    const char *piece = reader->prefix ? reader->prefix : reader->rest;
    if (reader->prefix) {
        *size = strlen(piece);
        reader->prefix = NULL;
        return piece;
    }
    if (reader->metered)
        meter_watch(engine_of(L), false);
    *size = reader->metered && engine_of(L)->call.halted ? 0
            : reader->size < SOURCE_PIECE                ? reader->size
                                                         : SOURCE_PIECE;
    reader->rest += *size;
    reader->size -= *size;
    return piece;
}

/* With `_ENV` as a local, one compiled function serves every script that has this source. Bytecode is no text. */
bool vm_compile(lua_State *L, const char *name, const char *source, size_t size, bool metered) {
    size_t mark = size >= 3 && memcmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bool has_shebang = size > mark && source[mark] == '#';
    source_reader reader = {has_shebang ? "local _ENV = ...; --" : "local _ENV = ...; ", source + mark, size - mark,
                            metered};
    char label[SHOVE_MAX_TEXT + 2];
    snprintf(label, sizeof label, "@%s", name && *name ? name : "script");
    return lua_load(L, read_source, &reader, label, "t") == LUA_OK;
}
