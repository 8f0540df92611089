/* What every call to the world shares: rights, commands and userdata. */
#include "script/api/api.h"

#include "systems/characters/character.h"
#include "systems/owners/accounts.h"

#include <string.h>

enum { VISIT_WORK = 50 }; /* for each thing that a command goes through */

void *push_userdata(lua_State *L, vm_item meta, size_t size) {
    vm_item *it = lua_newuserdatauv(L, size, 0);
    *it = meta;
    push_item(L, meta);
    lua_setmetatable(L, -2);
    return it;
}

void push_metatable(lua_State *L, const char *name, const native *metamethods) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    add_natives(L, metamethods);
}

static shove_id holder_of_script(const engine *scripts) {
    shove_id id = scripts->call.script->id;
    return id == SHOVE_THE_WORLD ? SHOVE_NO_ID : shove_tool_holder(scripts->world, id);
}

/* A player's tool gains rights only from a character who chose to hold it, and never the level's. */
const char *rights_of(lua_State *L) {
    const shove_world *world = world_of(L);
    const object *holder = registry_find(&world->objects, holder_of_script(engine_of(L)));
    uint32_t own = vm_of(L)->account;
    if (holder && !own)
        return SETTING(holder, bool, admin) ? NULL : account_name(world, holder->account);
    bool lends = holder && holder->account && is_person(holder) && !SETTING(holder, bool, shared);
    return account_name(world, lends ? holder->account : own);
}

void check_not_held(lua_State *L, shove_id id) {
    shove_id holder = id == engine_of(L)->call.script->id ? SHOVE_NO_ID : shove_tool_holder(world_of(L), id);
    if (holder && !shove_may_edit(world_of(L), rights_of(L), holder))
        script_fail(L, "that tool is in another's hand");
}

void check_own(lua_State *L, shove_id id, const char *action) {
    check_not_held(L, id);
    const char *rights = rights_of(L), *owner = id == SHOVE_THE_WORLD ? NULL : shove_owner_of(world_of(L), id);
    if (rights && id != engine_of(L)->call.script->id && !(owner && strcmp(owner, rights) == 0))
        script_fail(L, "\"%.100s\" may not %s what it does not own", rights, action);
}

void check_level(lua_State *L, const char *action) {
    if (rights_of(L))
        script_fail(L, "only the level may %s", action);
}

bool try_request(lua_State *L, request *asked, int64_t work) {
    shove_world *world = enter_world(L, work);
    uint64_t visits = world->visits;
    asked->source = holder_of_script(engine_of(L)) ? FROM_TOOL : FROM_SCRIPT;
    shove_status status = edit_submit(world, asked);
    leave_world(L, true);
    engine_of(L)->call.work_left -= VISIT_WORK * (int64_t)(world->visits - visits);
    return status == SHOVE_OK;
}

void do_request(lua_State *L, request *asked, int64_t work) {
    if (!try_request(L, asked, work))
        script_fail(L, "%s", shove_error(world_of(L)));
}

const shove_outcome *try_command(lua_State *L, shove_command command, int64_t work) {
    request asked = {REQUEST_COMMAND, .command = command};
    asked.command.owner = rights_of(L);
    try_request(L, &asked, work);
    return asked.result.outcome;
}

const shove_outcome *do_command(lua_State *L, shove_command command, int64_t work) {
    const shove_outcome *outcome = try_command(L, command, work);
    leave_world(L, outcome != NULL);
    return outcome;
}

int push_refusal(lua_State *L) {
    lua_pushnil(L);
    push_string(L, shove_error(world_of(L)));
    return 2;
}

int64_t complexity_of(const shove_world *world, shove_id id) {
    const object *it = registry_find(&world->objects, id);
    return it ? (int64_t)complexity_of_shapes(SETTING(it, shove_shape *const, shape), NULL) : 0;
}

void open_api(lua_State *L) {
    open_vectors(L);
    open_mail(L);
    open_groups(L);
    open_guns(L);
    open_blueprints(L);
    open_handles(L);
    push_handle(L, SHOVE_THE_WORLD);
    lua_setfield(L, -2, "world");
}
