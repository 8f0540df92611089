/* The methods of objects and joints. */
#include "script/api/api.h"

enum { FORCE_WORK = 30, CHANGE_WORK = 300 };

static shove_id self_of(lua_State *L) { return take_handle(L, 1, SHOVE_KIND_OBJECT, "self"); }

static int add_load(lua_State *L, shove_id id, const applied_load *load) {
    do_request(L, &(request){REQUEST_ADD_LOAD, .command = {.owner = rights_of(L), .target = id}, .load = load},
               FORCE_WORK);
    return 0;
}

static int add_linear(lua_State *L, const char *name, bool instant) {
    shove_id id = self_of(L);
    bool at_point = !lua_isnoneornil(L, 3);
    dvec3 amount = take_vec(L, 2, name), point = at_point ? take_vec(L, 3, "point") : DVEC3_ZERO;
    return add_load(L, id, &(applied_load){name, instant, .linear = amount, .point = at_point ? &point : NULL});
}

static int add_angular(lua_State *L, const char *name, bool instant) {
    shove_id id = self_of(L);
    return add_load(L, id, &(applied_load){name, instant, .angular = take_vec(L, 2, instant ? "impulse" : name)});
}

static int add_force(lua_State *L) { return add_linear(L, "force", false); }
static int add_impulse(lua_State *L) { return add_linear(L, "impulse", true); }
static int add_torque(lua_State *L) { return add_angular(L, "torque", false); }
static int add_angular_impulse(lua_State *L) { return add_angular(L, "angular_impulse", true); }

static int refuse_push(lua_State *L, const char *reason) {
    lua_pushnil(L);
    lua_pushstring(L, reason);
    return 2;
}

/* A tool may push with itself, whoever holds it. */
static int push(lua_State *L) {
    shove_push_def def = SHOVE_PUSH(.pusher = self_of(L), .linear = take_vec(L, 3, "linear"));
    if (test_handle(L, 2, &def.target) && is_removed_in_event(L, def.target))
        return refuse_push(L, "the target has been removed");
    def.target = take_handle(L, 2, SHOVE_KIND_OBJECT, "target");
    def.angular = lua_isnoneornil(L, 4) ? DVEC3_ZERO : take_vec(L, 4, "angular");
    def.local_frame = lua_toboolean(L, 5);
    bool is_own = def.pusher == engine_of(L)->call.script->id;
    request asked = {REQUEST_PUSH, .command.owner = is_own ? shove_owner_of(world_of(L), def.pusher) : rights_of(L),
                     .push = &def};
    do_request(L, &asked, 2 * FORCE_WORK);
    const shove_push_result *result = asked.result.push;
    if (result->outcome != SHOVE_PUSH_ALLOWED)
        return refuse_push(L, result->outcome == SHOVE_PUSH_IMMOVABLE      ? "forces do not move the target"
                              : result->outcome == SHOVE_PUSH_ADMIN        ? "the target is an admin"
                              : result->outcome == SHOVE_PUSH_NO_PUSH_ROOM ? "the target is in a no_push room"
                                                                           : "the rules forbid this push");
    push_vec(L, result->linear);
    push_vec(L, result->angular);
    return 2;
}

static int attach(lua_State *L) {
    shove_id id = self_of(L), carrier = take_handle(L, 2, SHOVE_KIND_OBJECT, "carrier");
    do_request(L, &(request){REQUEST_ATTACH, .command = {.owner = rights_of(L), .target = id, .other = carrier}},
               CHANGE_WORK);
    return 0;
}

static int detach(lua_State *L) {
    shove_id id = self_of(L);
    do_request(L, &(request){REQUEST_DETACH, .command = {.owner = rights_of(L), .target = id}},
               CHANGE_WORK + 2 * complexity_of(world_of(L), id));
    return 0;
}

static void append_handle(lua_State *L, shove_id id) {
    spend(L, 10);
    push_handle(L, id);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int list_joints(lua_State *L) {
    shove_id id = self_of(L);
    lua_newtable(L);
    for (shove_id at = SHOVE_NO_ID; (at = shove_next_joint(world_of(L), id, at));)
        append_handle(L, at);
    return 1;
}

static int list_riders(lua_State *L) {
    shove_id id = self_of(L);
    lua_newtable(L);
    for (shove_id at = shove_first_rider(world_of(L), id); at; at = shove_next_rider(world_of(L), at))
        append_handle(L, at);
    return 1;
}

static int paint(lua_State *L) {
    shove_command command =
        SHOVE_COMMAND(.type = SHOVE_DO_PAINT, .target = self_of(L), .vector = take_vec(L, 2, "color"));
    do_command(L, command, CHANGE_WORK);
    return 0;
}

static int duplicate(lua_State *L) {
    shove_id id = self_of(L);
    int next = 2;
    shove_pose pose = take_pose(L, &next, shove_rotation(world_of(L), id));
    shove_command command = SHOVE_COMMAND(.type = SHOVE_DO_DUPLICATE, .target = id, .position = pose.position,
                                          .rotation = pose.rotation, .group = lua_toboolean(L, next));
    const shove_outcome *made = do_command(L, command, CHANGE_WORK);
    push_handle(L, made->ids[0]);
    return 1 + push_made(L, made);
}

/* The owner's budget for solids limits a cut as it goes. This only keeps a loop of them short. */
static int combine(lua_State *L, shove_command_type type) {
    shove_command command = SHOVE_COMMAND(.type = type, .target = self_of(L));
    if (lua_istable(L, 2)) {
        reset_temporaries(L);
        command.shape = take_shape(L, 2);
        shove_pose pose = take_pose(L, &(int){3}, DQUAT_IDENTITY);
        command.position = pose.position;
        command.rotation = pose.rotation;
    } else {
        command.other = take_handle(L, 2, SHOVE_KIND_OBJECT, "other");
    }
    int64_t complexity = complexity_of(world_of(L), command.target) + complexity_of(world_of(L), command.other);
    const shove_outcome *pieces = do_command(L, command, 10 * CHANGE_WORK + 10 * complexity);
    return push_handles(L, pieces->ids, pieces->count);
}

static int subtract(lua_State *L) { return combine(L, SHOVE_DO_SUBTRACT); }
static int unite(lua_State *L) { return combine(L, SHOVE_DO_UNITE); }
static int intersect(lua_State *L) { return combine(L, SHOVE_DO_INTERSECT); }

const native OBJECT_METHODS[] = {{"add_force", add_force, 0, true},
                                 {"add_torque", add_torque, 0, true},
                                 {"add_impulse", add_impulse, 0, true},
                                 {"add_angular_impulse", add_angular_impulse, 0, true},
                                 {"push", push, 0, true},
                                 {"attach", attach, 0, true},
                                 {"detach", detach, 0, true},
                                 {"paint", paint, 0, true},
                                 {"duplicate", duplicate, 0, true},
                                 {"subtract", subtract, 0, true},
                                 {"unite", unite, 0, true},
                                 {"intersect", intersect, 0, true},
                                 {"joints", list_joints, 10},
                                 {"riders", list_riders, 10},
                                 {"gun", push_gun, 10},
                                 {NULL}};

static int joint_frames(lua_State *L) {
    shove_pose on_a, on_b;
    shove_id id = take_handle(L, 1, SHOVE_KIND_JOINT, "self");
    leave_world(L, shove_joint_frames(enter_world(L, FORCE_WORK), id, &on_a, &on_b) == SHOVE_OK);
    push_frame(L, on_a);
    push_frame(L, on_b);
    return 2;
}

static int joint_load(lua_State *L) {
    dvec3 force, torque;
    shove_id id = take_handle(L, 1, SHOVE_KIND_JOINT, "self");
    leave_world(L, shove_joint_load(enter_world(L, FORCE_WORK), id, &force, &torque) == SHOVE_OK);
    push_vec(L, force);
    push_vec(L, torque);
    return 2;
}

const native JOINT_METHODS[] = {{"frames", joint_frames}, {"load", joint_load}, {NULL}};

static int remove_thing(lua_State *L) {
    shove_id id = SHOVE_NO_ID;
    if (!test_handle(L, 1, &id) || id == SHOVE_THE_WORLD)
        refuse_value(L, 1, "self", "an object, joint, path or room");
    if (is_removed_in_event(L, id))
        return 0;
    take_handle(L, 1, id_kind(id), "self");
    if (id_kind(id) == SHOVE_KIND_OBJECT || id_kind(id) == SHOVE_KIND_JOINT) {
        int64_t mail =
            (int64_t)shove_mail_size(id_kind(id) == SHOVE_KIND_OBJECT ? shove_mailbox(world_of(L), id) : NULL);
        do_command(L, SHOVE_COMMAND(.type = SHOVE_DO_REMOVE, .target = id), CHANGE_WORK + mail / BYTES_READ);
        return 0;
    }
    check_level(L, "remove a path or a room");
    do_request(L, &(request){REQUEST_REMOVE, .command = {.owner = rights_of(L), .target = id}}, CHANGE_WORK);
    return 0;
}

const native REMOVAL[] = {{"remove", remove_thing, 0, true}, {NULL}};
