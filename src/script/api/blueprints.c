/* Blueprints: named by the level, written out as a table, or captured from objects. */
#include "script/api/api.h"
#include "script/vm.h"
#include "systems/owners/accounts.h"

enum { WORLD_WORK = 20000, THING_WORK = 400 };

typedef struct kept_blueprint {
    vm_item meta;
    shove_blueprint *blueprint;
} kept_blueprint;

static void draft_objects(lua_State *L, int index) {
    shove_world *site = engine_of(L)->site;
    size_t count = push_list(L, index, "objects");
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        shove_object_def def;
        shove_mail mail;
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        take_object(L, -1, &def, &mail);
        enter_world(L, THING_WORK + 10 * (int64_t)complexity_of_shapes(def.shape, def.looks));
        shove_id id = shove_spawn(site, &def);
        leave_world(L, id && shove_set_mailbox(site, id, &mail) == SHOVE_OK);
    }
}

static bool draft_joints(lua_State *L, int index) {
    shove_world *site = engine_of(L)->site;
    if (push_raw_field(L, index, "joints") == LUA_TNIL)
        return false;
    size_t count = push_list(L, index, "joints");
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        shove_joint_def def;
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        take_record(L, -1, SHOVE_KIND_JOINT, &def, NULL);
        enter_world(L, THING_WORK);
        leave_world(L, shove_join(site, &def) != SHOVE_NO_ID);
    }
    return true;
}

/* Builds `{objects = ..., joints = ...}` in a world of its own, and leaves it as the engine's draft. */
static void draft_blueprint(lua_State *L, int index) {
    engine *scripts = engine_of(L);
    int top = lua_gettop(L);
    enter_world(L, WORLD_WORK);
    shove_world *site = shove_world_create(&SHOVE_WORLD(.threads = 1, .allocator = scripts->allocator));
    if (!site)
        script_fail(L, "out of memory");
    scripts->site = site;
    leave_world(L, true);
    draft_objects(L, index);
    lua_Integer members = 1 + draft_joints(L, index) + (push_raw_field(L, index, "shove") != LUA_TNIL);
    if (push_sorted_keys(L, index) != members)
        script_fail(L, "a blueprint has only \"objects\" and \"joints\"");
    while (scripts->shapes.count)
        shove_shape_release(site, scripts->shapes.items[--scripts->shapes.count]);
    leave_world(L, (scripts->draft = shove_blueprint_adopt(site)) != NULL);
    scripts->site = scripts->world;
    lua_settop(L, top);
}

static const shove_blueprint *take_blueprint(lua_State *L, int index) {
    engine *scripts = engine_of(L);
    const kept_blueprint *kept = test_userdata(L, index, META_BLUEPRINT);
    if (kept)
        return kept->blueprint;
    if (lua_istable(L, index)) {
        take_plain_table(L, index, "blueprint");
        draft_blueprint(L, index);
        return scripts->draft;
    }
    if (lua_type(L, index) != LUA_TSTRING)
        refuse_value(L, index, "blueprint", "a name, a file, a table or a value of world.blueprint");
    const char *name = take_file_name(L, index);
    if (!scripts->def.find_blueprint)
        script_fail(L, "this host gives scripts no files");
    const shove_blueprint *found = scripts->def.find_blueprint(enter_world(L, FILE_WORK), name);
    leave_for_file(L, found != NULL);
    return found;
}

/* What is refused has been checked too, so the price is paid first. */
static int place(lua_State *L) {
    reset_temporaries(L);
    shove_pose pose = lua_isnoneornil(L, 2) ? POSE_IDENTITY : take_pose(L, &(int){2}, DQUAT_IDENTITY);
    const shove_blueprint *blueprint = take_blueprint(L, 1);
    const shove_world *contents = shove_blueprint_contents(blueprint);
    size_t things = shove_count(contents, SHOVE_KIND_OBJECT) + shove_count(contents, SHOVE_KIND_JOINT);
    shove_command command = SHOVE_COMMAND(.type = SHOVE_DO_BLUEPRINT, .blueprint = blueprint, .position = pose.position,
                                          .rotation = pose.rotation);
    return push_made(L, do_command(L, command, THING_WORK * (1 + (int64_t)things)));
}

static void capture(lua_State *L) {
    size_t count = (size_t)lua_rawlen(L, 1);
    shove_id *ids = take_room(L, count, sizeof *ids);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        ids[i] = take_handle(L, -1, SHOVE_KIND_OBJECT, "objects");
        spend(L, THING_WORK + 100 * complexity_of(world_of(L), ids[i]));
    }
    bool has_origin = !lua_isnoneornil(L, 2);
    shove_pose origin = has_origin ? take_pose(L, &(int){2}, DQUAT_IDENTITY) : POSE_IDENTITY;
    engine_of(L)->draft = shove_blueprint_capture(enter_world(L, WORLD_WORK), ids, count, has_origin ? &origin : NULL);
    leave_world(L, engine_of(L)->draft != NULL);
}

/* A kept blueprint is a whole world, which no player's budget could count. The padding tells the collector of it. */
static int keep_blueprint(lua_State *L) {
    enum { PADDING = 32 << 10 };
    if (vm_of(L)->account)
        script_fail(L, "only the level may keep a blueprint; give world.place the table");
    reset_temporaries(L);
    take_plain_table(L, 1, "blueprint");
    if (lua_rawlen(L, 1))
        capture(L);
    else
        draft_blueprint(L, 1);
    kept_blueprint *kept = push_userdata(L, META_BLUEPRINT, PADDING);
    kept->blueprint = engine_of(L)->draft;
    engine_of(L)->draft = NULL;
    return 1;
}

static int collect_blueprint(lua_State *L) {
    shove_blueprint_destroy(((kept_blueprint *)lua_touserdata(L, 1))->blueprint);
    return 0;
}

const native WORLD_BLUEPRINTS[] = {{"place", place, 0, true}, {"blueprint", keep_blueprint}, {NULL}};

void open_blueprints(lua_State *L) {
    push_metatable(L, "blueprint", (const native[]){{NULL}});
    lua_pushcfunction(L, collect_blueprint);
    lua_setfield(L, -2, "__gc");
    vm_keep(L, META_BLUEPRINT);
}
