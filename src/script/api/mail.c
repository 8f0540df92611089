/* `o.mail`, and each table within it, is a view: an empty table that reads and writes the mailbox. A view knows its
 * place by a route: the id, and then each key. When a script replaces a table in the mailbox, its views of that table
 * become ordinary tables, so that they keep their contents as Lua's own tables would. */
#include "script/api/api.h"
#include "script/instance.h"
#include "script/vm.h"
#include "systems/owners/accounts.h"

#include <string.h>

static const char ROUTE_KEY; /* in a view */
static const char VIEWS_KEY; /* in a script's globals: its views by their routes, held weakly */

typedef struct route {
    shove_id id;
    size_t count;
    shove_mail keys[SHOVE_MAX_MAIL_DEPTH + 1];
} route;

/* A key in a route; a string's bytes follow it. */
typedef struct route_key {
    int64_t is_string, number;
} route_key;

/* Its strings last as long as the view is one. */
static void read_route(lua_State *L, int view, route *way) {
    size_t size = 0;
    lua_rawgetp(L, view, &ROUTE_KEY);
    const char *at = lua_tolstring(L, -1, &size), *end = at + size;
    lua_pop(L, 1);
    memcpy(&way->id, at, sizeof way->id);
    way->id = shove_current_id(world_of(L), way->id);
    way->count = 0;
    spend(L, (int64_t)size / 4);
    for (at += sizeof way->id; at < end;) {
        route_key key;
        memcpy(&key, at, sizeof key);
        at += sizeof key;
        way->keys[way->count++] = key.is_string ? (shove_mail){SHOVE_MAIL_STRING, (uint32_t)key.number, .bytes = at}
                                                : shove_mail_integer(key.number);
        at += key.is_string ? key.number : 0;
    }
}

/* Pushes the route at `parent` with one more key. */
static void push_route(lua_State *L, int parent, const shove_mail *key) {
    bool is_string = key->type == SHOVE_MAIL_STRING;
    route_key head = {is_string, is_string ? key->count : key->integer};
    lua_pushvalue(L, parent);
    lua_pushlstring(L, (const char *)&head, sizeof head);
    lua_pushlstring(L, is_string ? key->bytes : "", is_string ? key->count : 0);
    lua_concat(L, 3);
}

static const shove_mail *follow(lua_State *L, const route *way) {
    static const shove_mail EMPTY = {SHOVE_MAIL_MAP};
    if (way->id != SHOVE_THE_WORLD && !shove_exists(world_of(L), way->id))
        script_fail(L, "that object has been removed");
    const mailbox *box = mailbox_find(world_of(L), way->id);
    const shove_mail *table = box ? &box->mail : &EMPTY;
    for (size_t i = 0; i < way->count && table; i++)
        table = shove_mail_find(table, way->keys[i]);
    return table && mail_is_table(table) ? table : NULL;
}

const shove_mail *view_contents(lua_State *L, int index) {
    route way;
    read_route(L, index, &way);
    return follow(L, &way);
}

static void push_views(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, engine_of(L)->call.script->globals);
    if (lua_rawgetp(L, -1, &VIEWS_KEY) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        push_item(L, META_WEAK);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, &VIEWS_KEY);
    }
    lua_remove(L, -2);
}

/* Replaces the route on top with its view. */
static void push_view(lua_State *L) {
    int name = lua_gettop(L), views = name + 1;
    push_views(L);
    lua_pushvalue(L, name);
    if (lua_rawget(L, views) == LUA_TNIL) {
        lua_createtable(L, 0, 1);
        lua_pushvalue(L, name);
        lua_rawsetp(L, -2, &ROUTE_KEY);
        push_item(L, META_VIEW);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, name);
        lua_pushvalue(L, -2);
        lua_rawset(L, views);
    }
    lua_replace(L, name);
    lua_settop(L, name);
}

static void push_root_route(lua_State *L, shove_id id) {
    id = shove_original_id(world_of(L), id);
    lua_pushlstring(L, (const char *)&id, sizeof id);
}

void push_mailbox(lua_State *L, shove_id id) {
    push_root_route(L, id);
    push_view(L);
}

static bool test_key(lua_State *L, int index, shove_mail *key) {
    int is_whole = 0;
    if (lua_type(L, index) == LUA_TSTRING)
        *key = (shove_mail){SHOVE_MAIL_STRING, (uint32_t)lua_rawlen(L, index), .bytes = lua_tostring(L, index)};
    else
        *key = shove_mail_integer(lua_tointegerx(L, index, &is_whole));
    spend(L, key->count / BYTES_MADE);
    return is_whole || key->type == SHOVE_MAIL_STRING;
}

static int index_view(lua_State *L) {
    shove_mail key;
    const shove_mail *table = view_contents(L, 1), *value = test_key(L, 2, &key) ? shove_mail_find(table, key) : NULL;
    if (!value)
        return 0;
    if (!mail_is_table(value)) {
        push_mail(L, value);
        return 1;
    }
    spend(L, 20);
    lua_rawgetp(L, 1, &ROUTE_KEY);
    push_route(L, lua_gettop(L), &key);
    push_view(L);
    return 1;
}

static void detach(lua_State *L, int views, int name);

/* For each table within the copy on top, which stood at the route `name`. */
static void detach_within(lua_State *L, int views, int name) {
    int copy = lua_gettop(L);
    luaL_checkstack(L, 10, NULL);
    for (lua_pushnil(L); lua_next(L, copy); lua_settop(L, copy + 1)) {
        shove_mail key;
        if (!lua_istable(L, -1) || !test_key(L, -2, &key))
            continue;
        spend(L, 20);
        push_route(L, name, &key);
        lua_pushvalue(L, copy + 1);
        lua_pushvalue(L, copy + 2);
        detach(L, views, copy + 3);
        lua_rawset(L, copy);
    }
}

/* If the route has a view, that takes the contents of the copy on top, and its place there. */
static void detach(lua_State *L, int views, int name) {
    int copy = lua_gettop(L), view = copy + 1;
    detach_within(L, views, name);
    lua_pushvalue(L, name);
    if (lua_rawget(L, views) == LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    lua_pushnil(L);
    lua_setmetatable(L, view);
    for (lua_pushnil(L); lua_next(L, copy);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, view);
    }
    lua_pushvalue(L, name);
    lua_pushnil(L);
    lua_rawset(L, views);
    lua_replace(L, copy);
}

/* A script may always write its own object's mail, even as a tool in a stranger's hand. */
static shove_command write_to(lua_State *L, shove_id id) {
    return (shove_command){.owner = id == engine_of(L)->call.script->id ? NULL : rights_of(L), .target = id};
}

/* Refuses what only a script could ask, and gives the budget. */
static size_t check_writer(lua_State *L, shove_id id) {
    if (id == SHOVE_THE_WORLD) {
        check_level(L, "write the world's mail");
        return SIZE_MAX;
    }
    check_not_held(L, id);
    const char *owner = shove_owner_of(world_of(L), id);
    return owner || !vm_of(L)->account ? mail_budget_of(L, owner) : SHOVE_MAX_MAIL;
}

/* A script does not hear of its own writes, and one that has no `on_mail` is left no letters. */
static bool is_heard(lua_State *L, shove_id id) {
    const engine *scripts = engine_of(L);
    const script *reader = script_at(scripts, id);
    if (!reader || reader == scripts->call.script)
        return !reader;
    if (reader->vm->account && account_at(scripts->world, reader->vm->account)->def.frozen)
        return true; /* as after a load, when a frozen owner's script has not yet shown what handlers it has */
    lua_State *home = reader->vm == vm_of(L) ? L : reader->vm->lua;
    lua_rawgeti(home, LUA_REGISTRYINDEX, reader->globals);
    if (home == L)
        lua_pushliteral(L, "on_mail");
    else
        lua_pushvalue(home, ON_MAIL);
    bool found = lua_rawget(home, -2) != LUA_TNIL;
    lua_pop(home, 2);
    return found;
}

/* Adding or removing a key moves the entries after it, and now and then all of them. */
static int64_t work_of_moving(const shove_mail *table, const shove_mail *key, bool removing) {
    if (!table || !shove_mail_find(table, *key) == removing)
        return 0;
    uint32_t count = table->count - removing;
    bool at_end = key->type == SHOVE_MAIL_INTEGER && key->integer == (int64_t)count + 1;
    if ((count & (count - 1)) == 0 || (table->type == SHOVE_MAIL_LIST && !at_end))
        return 2 * (int64_t)count;
    return table->type == SHOVE_MAIL_MAP ? (table->count - mail_place_of(table, key)) / 4 : 0;
}

/* Whether the value is the view of the route at `name`. */
static bool is_view_of(lua_State *L, int index, int name) {
    if (!lua_istable(L, index) || vm_meta_of(L, index) != META_VIEW)
        return false;
    lua_rawgetp(L, index, &ROUTE_KEY);
    bool same = lua_rawequal(L, -1, name);
    lua_pop(L, 1);
    return same;
}

static int set_in_view(lua_State *L) {
    enum { VIEW = 1, KEY, VALUE, PARENT, NAME, VIEWS };
    route way;
    read_route(L, VIEW, &way);
    const shove_mail *table = follow(L, &way);
    shove_mail *key = &way.keys[way.count++];
    if (!test_key(L, KEY, key))
        refuse_value(L, KEY, "a key in mail", "a string or an integer");
    reset_temporaries(L);
    size_t budget = check_writer(L, way.id);
    mail_write write = {way.keys, way.count, take_mail(L, VALUE, false), is_heard(L, way.id), budget};
    const shove_mail *old = shove_mail_find(table, *key);
    if (engine_of(L)->call.read_only)
        return (old ? mail_equal(old, &write.value) : lua_isnil(L, VALUE)) ? 0 : refuse_change(L);
    bool detaching = old && mail_is_table(old);
    if (detaching) {
        lua_rawgetp(L, VIEW, &ROUTE_KEY);
        push_route(L, PARENT, key);
        push_views(L);
        push_mail(L, old);
        detaching = !is_view_of(L, VALUE, NAME);
    }
    do_request(L, &(request){REQUEST_WRITE_MAIL, .command = write_to(L, way.id), .mail_write = &write},
               work_of_moving(table, key, lua_isnil(L, VALUE)) + (write.notify ? 40 : 0));
    if (detaching)
        detach(L, VIEWS, NAME);
    return 0;
}

void set_mailbox_from(lua_State *L, shove_id id, int index) {
    size_t budget = check_writer(L, id);
    reset_temporaries(L);
    shove_mail map = take_mail(L, index, true);
    const shove_mail *old = shove_mailbox(world_of(L), id);
    check_mail_budget(L, id == SHOVE_THE_WORLD ? NULL : shove_owner_of(world_of(L), id), shove_mail_size(old),
                      shove_mail_size(&map), budget);
    push_root_route(L, id);
    push_views(L);
    push_mail(L, old);
    do_request(L, &(request){REQUEST_SET_MAILBOX, .command = write_to(L, id), .mail = &map}, 20);
    detach_within(L, lua_gettop(L) - 1, lua_gettop(L) - 2);
}

/* A map's integer keys are sorted, so those from 1 on that have no gap are found by halving. */
static int count_view(lua_State *L) {
    const shove_mail *table = view_contents(L, 1), one = shove_mail_integer(1);
    uint32_t length = table ? table->count : 0;
    if (table && table->type == SHOVE_MAIL_MAP) {
        uint32_t first = mail_place_of(table, &one), most = table->count - first;
        for (length = 0; length < most;) {
            uint32_t middle = length + (most - length + 1) / 2;
            const shove_mail *key = &table->items[2 * (first + middle - 1)];
            if (key->type == SHOVE_MAIL_INTEGER && key->integer == middle)
                length = middle;
            else
                most = middle - 1;
        }
    }
    lua_pushinteger(L, length);
    return 1;
}

lua_Integer push_view_keys(lua_State *L, int index) {
    const shove_mail *table = view_contents(L, index);
    uint32_t count = table ? table->count : 0;
    lua_newtable(L);
    for (uint32_t i = 0; i < count; i++) {
        shove_mail position = shove_mail_integer((int64_t)i + 1);
        push_mail(L, table->type == SHOVE_MAIL_MAP ? &table->items[2 * i] : &position);
        lua_rawseti(L, -2, position.integer);
    }
    return count;
}

void open_mail(lua_State *L) {
    static const native METAMETHODS[] = {
        {"__index", index_view, 4}, {"__newindex", set_in_view, 10}, {"__len", count_view, 4}, {NULL}};
    push_metatable(L, "table", METAMETHODS);
    vm_keep(L, META_VIEW);
}
