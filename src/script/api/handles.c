/* Handles, whose members are the rows of the field tables, a few more values, and methods. */
#include "script/api/api.h"
#include "script/vm.h"
#include "shove/snapshots.h"

#include <string.h>

typedef struct handle {
    vm_item meta;
    shove_id id; /* the one that the thing was born with */
} handle;

typedef enum extra { EXTRA_ID = 1, EXTRA_EXISTS, EXTRA_MAIL, EXTRA_FRAME, EXTRA_HOLDER, EXTRA_STEP, EXTRA_TIME } extra;

enum { OBJECTS = 1 << SHOVE_KIND_OBJECT, THE_WORLD = 1 << SHOVE_KIND_WORLD };
enum { THINGS = OBJECTS | 1 << SHOVE_KIND_JOINT | 1 << SHOVE_KIND_PATH | 1 << SHOVE_KIND_ROOM };

static const struct {
    const char *name;
    unsigned kinds;
} EXTRAS[] = {[EXTRA_ID] = {"id", THINGS},
              [EXTRA_EXISTS] = {"exists", THINGS},
              [EXTRA_MAIL] = {"mail", OBJECTS | THE_WORLD},
              [EXTRA_FRAME] = {"frame", OBJECTS},
              [EXTRA_HOLDER] = {"holder", OBJECTS},
              [EXTRA_STEP] = {"step", THE_WORLD},
              [EXTRA_TIME] = {"time", THE_WORLD}};

static const char *noun_of(shove_id id) { return id ? field_table_of(id_kind(id))->noun : "object"; }

void push_handle(lua_State *L, shove_id id) {
    id = shove_original_id(world_of(L), id);
    luaL_checkstack(L, 4, NULL);
    push_item(L, ITEM_HANDLES);
    if (lua_rawgeti(L, -1, (lua_Integer)id) == LUA_TNIL) {
        lua_pop(L, 1);
        ((handle *)push_userdata(L, META_HANDLE, sizeof(handle)))->id = id;
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, (lua_Integer)id);
    }
    lua_remove(L, -2);
}

void push_handle_or_nil(lua_State *L, shove_id id) {
    if (id)
        push_handle(L, id);
    else
        lua_pushnil(L);
}

int push_handles(lua_State *L, const shove_id *ids, size_t count) {
    spend(L, 10 * (int64_t)count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_handle(L, ids[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

bool test_handle(lua_State *L, int index, shove_id *id) {
    const handle *it = test_userdata(L, index, META_HANDLE);
    if (it)
        *id = shove_current_id(world_of(L), it->id);
    return it != NULL;
}

static bool is_there(lua_State *L, shove_id id) { return id == SHOVE_THE_WORLD || shove_exists(world_of(L), id); }

shove_id take_handle(lua_State *L, int index, shove_kind kind, const char *what) {
    shove_id id = SHOVE_NO_ID;
    if (!test_handle(L, index, &id) || (id && id_kind(id) != kind))
        refuse_value(L, index, what, kind == SHOVE_KIND_OBJECT ? "an object" : "a joint");
    if (!is_there(L, id))
        script_fail(L, "that %s has been removed", noun_of(id));
    return id;
}

int push_member(lua_State *L, shove_kind kind, int index) {
    lua_pushvalue(L, index);
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm_of(L)->members[kind]);
    lua_insert(L, -2);
    int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

void refuse_member(lua_State *L, shove_kind kind, const char *name) {
    spend(L, 20 * QUANTUM); /* for the search for a like name */
    const shove_field *near = strnlen(name, 64) < 64 ? shove_field_suggest(kind, name) : NULL;
    script_fail(L, "\"%.100s\" is not %s%s%s%s%s", name, kind == SHOVE_KIND_OBJECT ? "an attribute" : "a field of a ",
                kind == SHOVE_KIND_OBJECT ? "" : field_table_of(kind)->noun, near ? "; did you mean \"" : "",
                near ? near->name : "", near ? "\"?" : "");
}

static int look_up(lua_State *L, shove_id id) {
    shove_kind kind = id ? id_kind(id) : SHOVE_KIND_OBJECT;
    int type = push_member(L, kind, 2);
    if (type == LUA_TNIL)
        refuse_member(L, kind, lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : luaL_typename(L, 2));
    return type;
}

static void push_extra(lua_State *L, shove_id id, extra which) {
    shove_world *world = world_of(L);
    spend(L, 10);
    if (which == EXTRA_MAIL)
        push_mailbox(L, id);
    else if (which == EXTRA_FRAME)
        push_frame(L, shove_object_pose(world, id));
    else if (which == EXTRA_HOLDER)
        push_handle_or_nil(L, shove_tool_holder(world, id));
    else if (which == EXTRA_TIME)
        lua_pushnumber(L, shove_seconds(world));
    else
        lua_pushinteger(L, (lua_Integer)(which == EXTRA_STEP ? shove_step_count(world) : id));
}

static int index_handle(lua_State *L) {
    shove_id id = SHOVE_NO_ID;
    test_handle(L, 1, &id);
    int type = look_up(L, id);
    extra which = type == LUA_TNUMBER ? (extra)lua_tointeger(L, -1) : 0;
    if (type == LUA_TFUNCTION)
        return 1;
    if (which == EXTRA_EXISTS)
        lua_pushboolean(L, is_there(L, id));
    else if (which != EXTRA_ID && !is_there(L, id))
        push_from_tombstone(L, id, lua_tostring(L, 2));
    else if (which)
        push_extra(L, id, which);
    else if (type == LUA_TBOOLEAN)
        push_group(L, id, lua_tostring(L, 2));
    else
        push_field(L, id, lua_touserdata(L, -1));
    return 1;
}

static void set_frame(lua_State *L, shove_id id) {
    if (!test_userdata(L, 3, META_FRAME))
        refuse_value(L, 3, "frame", "a frame");
    shove_pose pose = take_pose(L, &(int){3}, DQUAT_IDENTITY);
    request asked = {
        REQUEST_MOVE,
        .command = {.owner = rights_of(L), .target = id, .position = pose.position, .rotation = pose.rotation}};
    do_request(L, &asked, 100 + complexity_of(world_of(L), id));
}

static int set_member(lua_State *L) {
    shove_id id = SHOVE_NO_ID;
    test_handle(L, 1, &id);
    int type = look_up(L, id);
    extra which = type == LUA_TNUMBER ? (extra)lua_tointeger(L, -1) : 0;
    if (!is_there(L, id))
        script_fail(L, "that %s has been removed", noun_of(id));
    if (type == LUA_TLIGHTUSERDATA)
        set_field(L, id, lua_touserdata(L, -1), 3);
    else if (type == LUA_TBOOLEAN)
        set_group(L, id, lua_tostring(L, 2), 3);
    else if (which == EXTRA_MAIL)
        set_mailbox_from(L, id, 3);
    else if (which == EXTRA_FRAME)
        set_frame(L, id);
    else
        script_fail(L, "\"%s\" is read-only", lua_tostring(L, 2));
    return 0;
}

static int show_handle(lua_State *L) {
    shove_id id = SHOVE_NO_ID;
    test_handle(L, 1, &id);
    const char *name = id != SHOVE_THE_WORLD && is_there(L, id) ? shove_name(world_of(L), id) : NULL;
    if (name)
        lua_pushfstring(L, "%s \"%s\"", noun_of(id), name);
    else
        lua_pushfstring(L, is_there(L, id) ? "%s" : "removed %s", noun_of(id));
    return 1;
}

static void add_fields(lua_State *L, shove_kind kind) {
    const shove_field *field = NULL;
    for (size_t i = 0; (field = shove_field_at(kind, i)); i++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
        for (const char *dot = field->name; (dot = strchr(dot, '.')); dot++) {
            lua_pushlstring(L, field->name, (size_t)(dot - field->name));
            lua_pushboolean(L, true);
            lua_rawset(L, -3);
        }
    }
    for (size_t which = 1; which < sizeof EXTRAS / sizeof *EXTRAS; which++) {
        lua_pushinteger(L, (lua_Integer)which);
        if (EXTRAS[which].kinds >> kind & 1)
            lua_setfield(L, -2, EXTRAS[which].name);
        else
            lua_pop(L, 1);
    }
}

void open_handles(lua_State *L) {
    static const native METAMETHODS[] = {
        {"__index", index_handle}, {"__newindex", set_member, 0, true}, {"__tostring", show_handle, 10}, {NULL}};
    static const native *const METHODS[SHOVE_KIND_PART + 1][4] = {
        [SHOVE_KIND_WORLD] = {WORLD_QUERIES, WORLD_BUILDING, WORLD_BLUEPRINTS},
        [SHOVE_KIND_OBJECT] = {OBJECT_METHODS, REMOVAL},
        [SHOVE_KIND_JOINT] = {JOINT_METHODS, REMOVAL},
        [SHOVE_KIND_PATH] = {REMOVAL},
        [SHOVE_KIND_ROOM] = {REMOVAL}};
    push_metatable(L, "handle", METAMETHODS);
    vm_keep(L, META_HANDLE);
    for (shove_kind kind = SHOVE_KIND_WORLD; kind <= SHOVE_KIND_PART; kind++) {
        lua_newtable(L);
        add_fields(L, kind);
        for (const native *const *list = METHODS[kind]; *list; list++)
            add_natives(L, *list);
        vm_of(L)->members[kind] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}
