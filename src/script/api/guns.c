/* `holder:gun()`: anyone may read a gun, and its moves are commands with the script's rights. */
#include "script/api/api.h"
#include "script/vm.h"

#include <string.h>

enum { MOVE_WORK = 60, MEMBER_WORK = 100 };

typedef struct gun_handle {
    vm_item meta;
    shove_id holder; /* as a handle has it */
} gun_handle;

int push_gun(lua_State *L) {
    shove_id holder = shove_original_id(world_of(L), take_handle(L, 1, SHOVE_KIND_OBJECT, "self"));
    ((gun_handle *)push_userdata(L, META_GUN, sizeof(gun_handle)))->holder = holder;
    return 1;
}

static shove_id take_gun(lua_State *L, shove_gun_def *def) {
    const gun_handle *it = test_userdata(L, 1, META_GUN);
    if (!it)
        refuse_value(L, 1, "self", "a gun");
    shove_id holder = shove_current_id(world_of(L), it->holder);
    if (!shove_exists(world_of(L), holder))
        script_fail(L, "that gun's holder has been removed");
    *def = SHOVE_GUN();
    leave_world(L, shove_describe_gun(enter_world(L, 10), holder, def) == SHOVE_OK);
    if (!def->aimed)
        def->frame = shove_object_pose(world_of(L), holder);
    return holder;
}

/* A placed group moves with each command. */
static const shove_outcome *try_move(lua_State *L, shove_command command) {
    shove_gun_def def;
    command.actor = take_gun(L, &def);
    int64_t factor = command.type == SHOVE_DO_RESIZE ? 50 : 1;
    int64_t work = MOVE_WORK + factor * complexity_of(world_of(L), def.held);
    for (size_t i = 0; def.held && i < def.member_count; i++)
        work += MEMBER_WORK + factor * complexity_of(world_of(L), def.members[i].object);
    return try_command(L, command, work);
}

/* With nothing in the gun, a move is no error: what it held may have been taken away at any time. */
static int move(lua_State *L, shove_command command) {
    const shove_outcome *outcome = try_move(L, command);
    if (!outcome && shove_error_status(world_of(L)) == SHOVE_NOT_FOUND)
        return push_refusal(L);
    leave_world(L, outcome != NULL);
    lua_pushboolean(L, true);
    return 1;
}

static int aim(lua_State *L) {
    shove_gun_def def;
    take_gun(L, &def);
    shove_pose pose = take_pose(L, &(int){2}, def.frame.rotation);
    return move(L, SHOVE_COMMAND(.type = SHOVE_DO_AIM, .position = pose.position, .rotation = pose.rotation));
}

static const char *const MODES[] = {"carry", "place", NULL};

static int grab(lua_State *L) {
    shove_gun_mode mode = (shove_gun_mode)luaL_checkoption(L, 2, MODES[SHOVE_CARRY], MODES);
    spend(L, 10 * MEMBER_WORK);
    const shove_outcome *outcome = try_move(L, SHOVE_COMMAND(.type = SHOVE_DO_GRAB, .mode = mode));
    if (!outcome)
        return push_refusal(L);
    push_handle(L, outcome->ids[0]);
    return 1;
}

static int move_by(lua_State *L, shove_command_type type, const char *what) {
    return move(L, SHOVE_COMMAND(.type = type, .amount = take_number(L, 2, what)));
}

static int reel(lua_State *L) { return move_by(L, SHOVE_DO_REEL, "metres"); }
static int resize(lua_State *L) { return move_by(L, SHOVE_DO_RESIZE, "factor"); }
static int throw_held(lua_State *L) { return move_by(L, SHOVE_DO_THROW, "speed"); }
static int turn(lua_State *L) {
    return move(L, SHOVE_COMMAND(.type = SHOVE_DO_TURN, .rotation = take_quat(L, 2, "rotation")));
}
static int freeze(lua_State *L) {
    return move(L, SHOVE_COMMAND(.type = SHOVE_DO_FREEZE, .group = lua_toboolean(L, 2)));
}
static int release(lua_State *L) { return move(L, SHOVE_COMMAND(.type = SHOVE_DO_RELEASE)); }

static int snap(lua_State *L) {
    return move(
        L, SHOVE_COMMAND(.type = SHOVE_DO_SNAP, .amount = luaL_optnumber(L, 2, 0), .angle = luaL_optnumber(L, 3, 0)));
}

static int equip(lua_State *L) {
    shove_id tool = lua_isnoneornil(L, 2) ? SHOVE_NO_ID : take_handle(L, 2, SHOVE_KIND_OBJECT, "tool");
    return move(L, SHOVE_COMMAND(.type = SHOVE_DO_EQUIP, .target = tool));
}

static int index_gun(lua_State *L) {
    const char *name = take_text(L, 2, "key");
    if (lua_getfield(L, lua_upvalueindex(2), name) != LUA_TNIL)
        return 1;
    shove_gun_def def;
    shove_id holder = take_gun(L, &def);
    if (strcmp(name, "position") == 0)
        push_vec(L, def.frame.position);
    else if (strcmp(name, "rotation") == 0)
        push_quat(L, def.frame.rotation);
    else if (strcmp(name, "direction") == 0)
        push_vec(L, dquat_rotate(def.frame.rotation, (dvec3){0, 0, -1}));
    else if (strcmp(name, "frame") == 0)
        push_frame(L, def.frame);
    else if (strcmp(name, "mode") == 0)
        lua_pushstring(L, MODES[def.mode]);
    else if (strcmp(name, "held") == 0 || strcmp(name, "tool") == 0 || strcmp(name, "holder") == 0)
        push_handle_or_nil(L, name[1] == 'e' ? def.held : name[0] == 't' ? def.tool : holder);
    else
        script_fail(L, "\"%.100s\" is not a field of a gun", name);
    return 1;
}

void open_guns(lua_State *L) {
    static const native INDEX = {"__index", index_gun};
    static const native METHODS[] = {{"aim", aim, 0, true},
                                     {"grab", grab, 0, true},
                                     {"reel", reel, 0, true},
                                     {"turn", turn, 0, true},
                                     {"resize", resize, 0, true},
                                     {"freeze", freeze, 0, true},
                                     {"release", release, 0, true},
                                     {"throw", throw_held, 0, true},
                                     {"snap", snap, 0, true},
                                     {"equip", equip, 0, true},
                                     {NULL}};
    push_metatable(L, "gun", (const native[]){{NULL}});
    lua_newtable(L);
    add_natives(L, METHODS);
    push_native(L, &INDEX, 1);
    lua_setfield(L, -2, INDEX.name);
    vm_keep(L, META_GUN);
}
