/* What `world` can make, and undo. */
#include "script/api/api.h"
#include "systems/mail/values.h"
#include "systems/owners/accounts.h"

#include <string.h>

enum { SPAWN_WORK = 400, JOIN_WORK = 300 };

int push_made(lua_State *L, const shove_outcome *made) {
    for (size_t i = 0; i < made->count; i++) {
        bool is_object = registry_find(&world_of(L)->objects, made->ids[i]) != NULL;
        size_t mail = is_object ? shove_mail_size(shove_mailbox(world_of(L), made->ids[i])) : 0;
        spend(L, SPAWN_WORK + 10 * complexity_of(world_of(L), made->ids[i]) + (int64_t)(mail / BYTES_READ));
    }
    return push_handles(L, made->ids, made->count);
}

/* The mail is tried first, so that an object is not left without it. */
static int spawn(lua_State *L) {
    shove_object_def def;
    shove_mail mail, tried;
    reset_temporaries(L);
    take_object(L, 1, &def, &mail);
    check_mail_budget(L, rights_of(L), 0, shove_mail_size(&mail), mail_budget_of(L, rights_of(L)));
    leave_world(L, mail_keep(world_of(L), &mail, 0, &tried) == SHOVE_OK);
    mail_drop(world_of(L), &tried);
    int64_t work = SPAWN_WORK + 10 * (int64_t)complexity_of_shapes(def.shape, def.looks);
    shove_id id = do_command(L, SHOVE_COMMAND(.type = SHOVE_DO_SPAWN, .object = &def), work)->ids[0];
    if (mail.count)
        do_request(L, &(request){REQUEST_SET_MAILBOX, .command.target = id, .mail = &mail}, 0);
    push_handle(L, id);
    return 1;
}

static int join(lua_State *L) {
    shove_joint_def def;
    reset_temporaries(L);
    take_record(L, 1, SHOVE_KIND_JOINT, &def, NULL);
    push_handle(L, do_command(L, SHOVE_COMMAND(.type = SHOVE_DO_JOIN, .joint = &def), JOIN_WORK)->ids[0]);
    return 1;
}

/* A name finds one; a table makes one, which is the level's right alone. */
static bool only_finds(lua_State *L, shove_kind kind, int *results) {
    if (lua_type(L, 1) == LUA_TSTRING) {
        push_handle_or_nil(L, shove_find(world_of(L), kind, take_text(L, 1, "name")));
        *results = 1;
        return true;
    }
    check_level(L, kind == SHOVE_KIND_ROOM ? "make a room" : "make a path");
    *results = engine_of(L)->call.read_only ? refuse_change(L) : 0;
    reset_temporaries(L);
    return *results != 0;
}

static int push_added(lua_State *L, request *asked) {
    asked->command.owner = rights_of(L);
    do_request(L, asked, JOIN_WORK);
    push_handle(L, asked->result.made);
    return 1;
}

static int add_room(lua_State *L) {
    int results = 0;
    if (only_finds(L, SHOVE_KIND_ROOM, &results))
        return results;
    shove_room_def def;
    take_record(L, 1, SHOVE_KIND_ROOM, &def, (const char *const[]){"neighbours", NULL});
    def.neighbour_count = push_raw_field(L, 1, "neighbours") == LUA_TNIL ? 0 : push_list(L, 1, "neighbours");
    const char **names = take_room(L, def.neighbour_count, sizeof *names);
    for (size_t i = 0; i < def.neighbour_count; i++, lua_pop(L, 1)) {
        spend(L, 20);
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        names[i] = take_text(L, -1, "neighbours");
    }
    def.neighbours = names;
    return push_added(L, &(request){REQUEST_ADD_ROOM, .room = &def});
}

static shove_key take_key(lua_State *L, int index) {
    shove_key key = {0};
    take_plain_table(L, index, "key");
    push_raw_field(L, index, "time");
    key.time = take_number(L, -1, "time");
    push_raw_field(L, index, "position");
    key.position = take_vec(L, -1, "position");
    bool turns = push_raw_field(L, index, "rotation") != LUA_TNIL;
    if (turns)
        key.rotation = take_quat(L, -1, "rotation");
    if (push_sorted_keys(L, index) != 2 + turns)
        script_fail(L, "a key has only \"time\", \"position\" and \"rotation\"");
    lua_pop(L, 4);
    return key;
}

static int add_path(lua_State *L) {
    int results = 0;
    if (only_finds(L, SHOVE_KIND_PATH, &results))
        return results;
    shove_path_def def;
    take_record(L, 1, SHOVE_KIND_PATH, &def, (const char *const[]){"keys", NULL});
    def.key_count = push_list(L, 1, "keys");
    shove_key *keys = take_room(L, def.key_count, sizeof *keys);
    for (size_t i = 0; i < def.key_count; i++, lua_pop(L, 1)) {
        spend(L, 20);
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        keys[i] = take_key(L, lua_gettop(L));
    }
    def.keys = keys;
    return push_added(L, &(request){REQUEST_ADD_PATH, .path = &def});
}

static int interact(lua_State *L) {
    static const char *const RESPONSES[] = {"collide", "notify", "ignore", "one_way", NULL};
    static const char *const NAMES[] = {"a", "b", "response"};
    check_level(L, "change the interaction table");
    luaL_checktype(L, 1, LUA_TTABLE);
    const char *given[3];
    for (int i = 0; i < 3; i++) {
        lua_pushstring(L, NAMES[i]);
        push_own_field(L, 1);
        given[i] = take_text(L, -1, NAMES[i]);
    }
    if (push_sorted_keys(L, 1) != 3)
        script_fail(L, "an interaction has only \"a\", \"b\" and \"response\"");
    int response = 0;
    while (RESPONSES[response] && strcmp(RESPONSES[response], given[2]) != 0)
        response++;
    if (!RESPONSES[response])
        script_fail(L, "\"response\" must be \"collide\", \"notify\", \"ignore\" or \"one_way\", not \"%.100s\"",
                    given[2]);
    request asked = {REQUEST_INTERACT, .command.owner = rights_of(L),
                     .interaction = {given[0], given[1], (shove_response)response}};
    do_request(L, &asked, JOIN_WORK + (int64_t)shove_count(world_of(L), SHOVE_KIND_OBJECT));
    return 0;
}

/* An owner is a name, or one of its objects. */
static int step_history(lua_State *L, shove_command_type type) {
    const char *owner = lua_isnoneornil(L, 1) ? NULL
                        : lua_isuserdata(L, 1)
                            ? shove_owner_of(world_of(L), take_handle(L, 1, SHOVE_KIND_OBJECT, "owner"))
                            : take_text(L, 1, "owner");
    const shove_outcome *outcome = try_command(L, SHOVE_COMMAND(.type = type, .name = owner), 5 * SPAWN_WORK);
    /* To ask for another's steps is a mistake in the script. Any other refusal is the world's state. */
    bool own = !owner || !rights_of(L) || strcmp(owner, rights_of(L)) == 0;
    leave_world(L, outcome || (own && shove_error_status(world_of(L)) != SHOVE_OUT_OF_MEMORY));
    lua_pushboolean(L, outcome != NULL);
    if (outcome)
        push_made(L, outcome);
    else
        push_string(L, shove_error(world_of(L)));
    return 2;
}

static int undo(lua_State *L) { return step_history(L, SHOVE_DO_UNDO); }
static int redo(lua_State *L) { return step_history(L, SHOVE_DO_REDO); }

const native WORLD_BUILDING[] = {{"spawn", spawn, 0, true},
                                 {"join", join, 0, true},
                                 {"room", add_room},
                                 {"path", add_path},
                                 {"undo", undo, 0, true},
                                 {"redo", redo, 0, true},
                                 {"interact", interact, 0, true},
                                 {NULL}};
