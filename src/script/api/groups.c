/* Groups of fields, such as a joint's `motor`: `j.motor.speed = 1` sets the field "motor.speed". */
#include "script/api/api.h"
#include "script/vm.h"
#include "systems/mail/boxes.h"

#include <string.h>

typedef struct group {
    vm_item meta;
    shove_id id; /* as a handle has it */
    char name[48];
} group;

void push_group(lua_State *L, shove_id id, const char *name) {
    if (strcmp(name, "script") == 0 && !script_source_of(world_of(L), id)) {
        lua_pushnil(L);
        return;
    }
    group *it = push_userdata(L, META_GROUP, sizeof *it);
    it->id = shove_original_id(world_of(L), id);
    snprintf(it->name, sizeof it->name, "%s", name);
}

/* `group.key` is `handle["group.key"]`: this puts those two in place of the first two arguments. */
static void ungroup_arguments(lua_State *L) {
    const group *it = lua_touserdata(L, 1);
    lua_pushfstring(L, "%s.%s", it->name, take_text(L, 2, "key"));
    lua_replace(L, 2);
    push_handle(L, shove_current_id(world_of(L), it->id));
    lua_replace(L, 1);
}

static int index_group(lua_State *L) {
    ungroup_arguments(L);
    lua_gettable(L, 1);
    return 1;
}

static int set_in_group(lua_State *L) {
    ungroup_arguments(L);
    lua_settable(L, 1);
    return 0;
}

/* What follows the group's name in the field's; null if it is not in the group. */
static const char *within(const shove_field *field, const char *name) {
    size_t size = strlen(name);
    return strncmp(field->name, name, size) == 0 && field->name[size] == '.' ? field->name + size + 1 : NULL;
}

bool unfold_group(lua_State *L, int index) {
    const group *it = test_userdata(L, index, META_GROUP);
    if (!it)
        return false;
    index = lua_absindex(L, index);
    spend(L, QUANTUM);
    push_handle(L, shove_current_id(world_of(L), it->id));
    lua_newtable(L);
    const shove_field *field = NULL;
    for (size_t i = 0; (field = shove_field_at(id_kind(it->id), i)); i++)
        if (within(field, it->name)) {
            lua_getfield(L, -2, field->name);
            lua_setfield(L, -2, within(field, it->name));
        }
    lua_replace(L, index);
    lua_pop(L, 1);
    return true;
}

enum { MOST_IN_GROUP = 32 };

typedef struct changes {
    field_setting items[MOST_IN_GROUP];
    size_t count;
} changes;

static void collect(lua_State *L, void *context, const shove_field *field, shove_value value) {
    changes *all = context;
    char message[256];
    if (!field_accept(field, &value, (refusal){message, sizeof message}))
        script_fail(L, "%s", message);
    if (all->count == MOST_IN_GROUP)
        script_fail(L, "\"%s\" is given twice", field->name);
    all->items[all->count++] = (field_setting){field, value};
}

/* A script is replaced whole. */
static void complete_script(lua_State *L, shove_id id, changes *all) {
    check_own(L, id, "change the script of");
    const char *file = NULL, *source = NULL;
    for (size_t i = 0; i < all->count; i++)
        *(all->items[i].field->flags & SHOVE_FIELD_FILE ? &file : &source) = all->items[i].value.text;
    source = source || !file ? source : take_source(L, file);
    all->count = 0;
    collect(L, all, shove_field_find(id_kind(id), "script.source"), source ? shove_text(source) : shove_none());
    collect(L, all, shove_field_find(id_kind(id), "script.file"), file ? shove_text(file) : shove_none());
}

void set_group(lua_State *L, shove_id id, const char *name, int index) {
    changes all = {.count = 0};
    bool is_script = strcmp(name, "script") == 0;
    reset_temporaries(L);
    if (!is_script || !lua_isnil(L, index))
        take_fields(L, index, id_kind(id), name, NULL, collect, &all);
    if (is_script)
        complete_script(L, id, &all);
    request asked = {REQUEST_SET_SEVERAL, .command = {.owner = rights_of(L), .target = id},
                     .settings = {all.items, all.count}};
    do_request(L, &asked, 100 * (int64_t)all.count);
}

void open_groups(lua_State *L) {
    static const native METAMETHODS[] = {{"__index", index_group, 10}, {"__newindex", set_in_group, 10}, {NULL}};
    push_metatable(L, "group of fields", METAMETHODS);
    vm_keep(L, META_GROUP);
}
