/* Tables as descriptors, with the names that level files use. No Lua code runs while one is read. */
#include "script/api/api.h"
#include "script/vm.h"

#include <string.h>

static void release_temporaries(engine *scripts) {
    while (scripts->shapes.count)
        shove_shape_release(scripts->site, scripts->shapes.items[--scripts->shapes.count]);
    if (scripts->site != scripts->world)
        shove_world_destroy(scripts->site);
    scripts->site = scripts->world;
    shove_blueprint_destroy(scripts->draft);
    scripts->draft = NULL;
}

void reset_temporaries(lua_State *L) {
    engine *scripts = engine_of(L);
    release_temporaries(scripts);
    scripts->call.shape_depth = 0;
    if (!scripts->call.has_anchors)
        return;
    lua_pushboolean(L, false);
    lua_rawseti(L, LUA_REGISTRYINDEX, vm_of(L)->items[ITEM_ANCHORS]);
    scripts->call.has_anchors = false;
}

void keep_alive(lua_State *L) {
    if (!engine_of(L)->call.has_anchors) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, vm_of(L)->items[ITEM_ANCHORS]);
        engine_of(L)->call.has_anchors = true;
    }
    push_item(L, ITEM_ANCHORS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

void *take_room(lua_State *L, size_t count, size_t size) {
    spend_much(L, 8 + (double)count * (double)size / BYTES_READ);
    void *items = memset(lua_newuserdatauv(L, count * size, 0), 0, count * size);
    keep_alive(L);
    return items;
}

int push_raw_field(lua_State *L, int index, const char *name) {
    index = lua_absindex(L, index);
    lua_pushstring(L, name);
    return lua_rawget(L, index);
}

size_t push_list(lua_State *L, int index, const char *name) {
    if (push_raw_field(L, index, name) != LUA_TTABLE)
        refuse_value(L, -1, name, "a list");
    take_plain_table(L, lua_gettop(L), name);
    return (size_t)lua_rawlen(L, -1);
}

void take_plain_table(lua_State *L, int index, const char *what) {
    if (lua_istable(L, index) && vm_meta_of(L, index) == META_VIEW) {
        const shove_mail *contents = view_contents(L, index);
        push_mail(L, contents ? contents : &(shove_mail){SHOVE_MAIL_MAP});
        lua_replace(L, index);
    } else if (!unfold_group(L, index)) {
        if (!lua_istable(L, index))
            refuse_value(L, index, what, "a table");
        return;
    }
    lua_pushvalue(L, index);
    keep_alive(L);
}

static bool is_among(const char *name, const char *const *names) {
    while (names && *names && strcmp(*names, name) != 0)
        names++;
    return names && *names;
}

void take_fields(lua_State *L, int index, shove_kind kind, const char *group, const char *const *others, field_user use,
                 void *context) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    take_plain_table(L, index, group ? group : field_table_of(kind)->noun);
    lua_Integer count = push_sorted_keys(L, index);
    int keys = lua_gettop(L), name = keys + 1, value = keys + 2;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, keys)) {
        spend(L, 20);
        if (lua_rawgeti(L, keys, i) != LUA_TSTRING)
            script_fail(L, "\"%s\" must be a table of named fields", group ? group : field_table_of(kind)->noun);
        if (is_among(take_text(L, name, "name"), others))
            continue;
        lua_pushvalue(L, name);
        lua_rawget(L, index);
        if (group) {
            lua_pushfstring(L, "%s.%s", group, lua_tostring(L, name));
            lua_replace(L, name);
        }
        int type = push_member(L, kind, name);
        const shove_field *field = lua_touserdata(L, -1);
        if (type == LUA_TLIGHTUSERDATA)
            use(L, context, field, take_value(L, value, field));
        else if (type == LUA_TBOOLEAN)
            take_fields(L, value, kind, lua_tostring(L, name), NULL, use, context);
        else
            refuse_member(L, kind, lua_tostring(L, name));
    }
    lua_pop(L, 1);
}

static void store_field(lua_State *L, void *def, const shove_field *field, shove_value value) {
    char message[256];
    if (shove_field_write(field, def, value, message, sizeof message) != SHOVE_OK)
        script_fail(L, "%s", message);
}

void take_record(lua_State *L, int index, shove_kind kind, void *def, const char *const *others) {
    memcpy(def, field_defaults_of(kind), field_table_of(kind)->def_size);
    take_fields(L, index, kind, NULL, others, store_field, def);
    const shove_field *field = NULL;
    for (size_t i = 0; kind != SHOVE_KIND_OBJECT && (field = shove_field_at(kind, i)); i++) {
        if (!(field->flags & SHOVE_FIELD_REQUIRED) ||
            (kind == SHOVE_KIND_SHAPE && !shove_field_applies(field, (int)((shove_shape_def *)def)->type)))
            continue;
        if (push_raw_field(L, index, field->name) == LUA_TNIL)
            script_fail(L, "a %s needs \"%s\"", field_table_of(kind)->noun, field->name);
        lua_pop(L, 1);
    }
}

const char *take_file_name(lua_State *L, int index) {
    const char *name = take_text(L, index, "file");
    bool inside = *name && strlen(name) <= SHOVE_MAX_TEXT && *name != '/' && *name != '\\' && !strchr(name, ':');
    for (const char *at = name; inside && *at; at += strspn(at, "/\\")) {
        size_t size = strcspn(at, "/\\");
        inside = size != 2 || strncmp(at, "..", 2) != 0;
        at += size;
    }
    if (!inside)
        script_fail(L, "\"%.100s\" is not a file in the level's folder", name);
    return name;
}

const char *take_source(lua_State *L, const char *file) {
    engine *scripts = engine_of(L);
    check_level(L, "read a script from a file");
    push_string(L, file);
    take_file_name(L, -1);
    lua_pop(L, 1);
    if (!scripts->def.find_script)
        script_fail(L, "this host gives scripts no files");
    const char *source = scripts->def.find_script(enter_world(L, FILE_WORK), file);
    leave_for_file(L, source != NULL);
    return source;
}

void leave_for_file(lua_State *L, bool succeeded) {
    leave_world(L, true);
    if (!succeeded)
        script_fail(L, "%s", shove_error(world_of(L)));
}

void take_object(lua_State *L, int index, shove_object_def *def, shove_mail *mail) {
    index = lua_absindex(L, index);
    take_record(L, index, SHOVE_KIND_OBJECT, def, (const char *const[]){"mail", NULL});
    if (def->script_file && !def->script_source)
        def->script_source = take_source(L, def->script_file);
    *mail = push_raw_field(L, index, "mail") == LUA_TNIL ? (shove_mail){SHOVE_MAIL_MAP} : take_mail(L, -1, true);
    lua_pop(L, 1);
}
