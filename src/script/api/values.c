/* The values of fields, to and from Lua. */
#include "script/api/api.h"
#include "script/vm.h"
#include "systems/mail/boxes.h"

#include <string.h>

void refuse_value(lua_State *L, int index, const char *what, const char *wanted) {
    const char *given = lua_isnone(L, index) ? "nil" : luaL_typename(L, index);
    if (lua_type(L, index) == LUA_TUSERDATA && luaL_getmetafield(L, index, "__name"))
        given = lua_tostring(L, -1);
    script_fail(L, "\"%s\" must be %s, not %s%s", what, wanted, strcmp(given, "nil") ? "a " : "", given);
}

double take_number(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER)
        refuse_value(L, index, what, "a number");
    return lua_tonumber(L, index);
}

const char *take_text(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING)
        refuse_value(L, index, what, "a string");
    spend(L, (int64_t)lua_rawlen(L, index) / BYTES_MADE);
    if (strlen(lua_tostring(L, index)) != lua_rawlen(L, index))
        script_fail(L, "\"%s\" cannot hold a zero byte", what);
    return lua_tostring(L, index);
}

static void push_flags(lua_State *L, const shove_field *field, uint32_t flags) {
    lua_newtable(L);
    for (lua_Integer bit = 0, count = 0; field->choices[bit]; bit++)
        if (flags >> bit & 1) {
            lua_pushstring(L, field->choices[bit]);
            lua_rawseti(L, -2, ++count);
        }
}

static void push_rows(lua_State *L, const shove_value *value) {
    lua_createtable(L, 3, 0);
    for (int i = 0; i < 3; i++) {
        push_vec(L, (dvec3){value->tensor[i][0], value->tensor[i][1], value->tensor[i][2]});
        lua_rawseti(L, -2, i + 1);
    }
}

static void push_range(lua_State *L, shove_range range) {
    lua_createtable(L, 2, 0);
    lua_pushnumber(L, range.low);
    lua_rawseti(L, -2, 1);
    lua_pushnumber(L, range.high);
    lua_rawseti(L, -2, 2);
}

/* A room is known by its name, as a path is. */
void push_value(lua_State *L, const shove_field *field, shove_value value) {
    if (value.type == SHOVE_TYPE_BOOLEAN)
        lua_pushboolean(L, value.boolean);
    else if (value.type == SHOVE_TYPE_NUMBER && field && field->flags & SHOVE_FIELD_WHOLE)
        lua_pushinteger(L, (lua_Integer)value.number);
    else if (value.type == SHOVE_TYPE_NUMBER)
        lua_pushnumber(L, value.number);
    else if (value.type == SHOVE_TYPE_VECTOR)
        push_vec(L, value.vector);
    else if (value.type == SHOVE_TYPE_ROTATION)
        push_quat(L, value.rotation);
    else if (value.type == SHOVE_TYPE_TENSOR)
        push_rows(L, &value);
    else if (value.type == SHOVE_TYPE_RANGE)
        push_range(L, value.range);
    else if (value.type == SHOVE_TYPE_TEXT)
        push_string(L, value.text);
    else if (value.type == SHOVE_TYPE_CHOICE && field)
        lua_pushstring(L, field->choices[value.choice]);
    else if (value.type == SHOVE_TYPE_FLAGS && field)
        push_flags(L, field, value.flags);
    else if (value.type == SHOVE_TYPE_CHOICE || value.type == SHOVE_TYPE_FLAGS)
        lua_pushinteger(L, value.type == SHOVE_TYPE_CHOICE ? value.choice : (lua_Integer)value.flags);
    else if (value.type == SHOVE_TYPE_ID && id_kind(value.id) == SHOVE_KIND_ROOM)
        push_string(L, shove_name(world_of(L), value.id));
    else
        push_handle_or_nil(L, value.type == SHOVE_TYPE_ID ? value.id : SHOVE_NO_ID);
}

static uint32_t take_flags(lua_State *L, int index, const shove_field *field) {
    if (!lua_istable(L, index))
        refuse_value(L, index, field->name, "a list of names");
    uint32_t flags = 0;
    lua_Integer count = push_sorted_keys(L, index);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_pushinteger(L, i);
        push_own_field(L, index);
        const char *name = take_text(L, -1, field->name);
        int bit = 0;
        while (field->choices[bit] && strcmp(field->choices[bit], name) != 0)
            bit++;
        if (!field->choices[bit])
            script_fail(L, "\"%s\" cannot hold \"%.100s\"; a name there is like \"%s\"", field->name, name,
                        field->choices[0]);
        flags |= 1u << bit;
    }
    lua_pop(L, 1);
    return flags;
}

static bool test_rows(lua_State *L, int index, shove_value *value) {
    bool all = lua_istable(L, index);
    for (int i = 0; i < 3 && all; i++, lua_pop(L, 1)) {
        dvec3 row = DVEC3_ZERO;
        lua_pushinteger(L, i + 1);
        push_own_field(L, index);
        all = test_vec(L, -1, &row);
        memcpy(value->tensor[i], &row, sizeof row);
    }
    return all;
}

static shove_id take_object_or_name(lua_State *L, int index, const char *what) {
    engine *scripts = engine_of(L);
    if (lua_type(L, index) != LUA_TSTRING && scripts->site == scripts->world)
        return take_handle(L, index, SHOVE_KIND_OBJECT, what);
    shove_id id = shove_find(scripts->site, SHOVE_KIND_OBJECT, take_text(L, index, what));
    if (!id)
        script_fail(L, "\"%s\": no object is named \"%.100s\"", what, lua_tostring(L, index));
    return id;
}

shove_value take_value(lua_State *L, int index, const shove_field *field) {
    shove_value value = {field->type};
    double pair[2] = {0};
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_isnil(L, index) && field->flags & SHOVE_FIELD_OPTIONAL)
        return shove_none();
    switch (field->type) {
    case SHOVE_TYPE_BOOLEAN:
        if (!lua_isboolean(L, index))
            refuse_value(L, index, field->name, "true or false");
        return shove_boolean(lua_toboolean(L, index));
    case SHOVE_TYPE_VECTOR:
        if (lua_type(L, index) == LUA_TNUMBER && field->flags & SHOVE_FIELD_UNIFORM)
            return shove_number(lua_tonumber(L, index));
        return (shove_value){SHOVE_TYPE_VECTOR, .vector = take_vec(L, index, field->name)};
    case SHOVE_TYPE_ROTATION:
        return (shove_value){SHOVE_TYPE_ROTATION, .rotation = take_quat(L, index, field->name)};
    case SHOVE_TYPE_TENSOR:
        if (test_vec(L, index, &value.vector))
            value.type = SHOVE_TYPE_VECTOR;
        else if (!test_rows(L, index, &value))
            refuse_value(L, index, field->name, "3 moments, or 3 rows of 3 numbers");
        return value;
    case SHOVE_TYPE_RANGE:
        if (!test_numbers(L, index, 2, pair))
            refuse_value(L, index, field->name, "{low, high}");
        return shove_interval(pair[0], pair[1]);
    case SHOVE_TYPE_TEXT:
    case SHOVE_TYPE_CHOICE:
        return shove_text(take_text(L, index, field->name));
    case SHOVE_TYPE_FLAGS:
        return shove_flags(take_flags(L, index, field));
    case SHOVE_TYPE_ID:
        return shove_id_value(take_object_or_name(L, index, field->name));
    case SHOVE_TYPE_SHAPE:
        return shove_shape_value(take_shape(L, index));
    default:
        return shove_number(take_number(L, index, field->name));
    }
}

/* The attributes that are read most are read straight from the back end. */
static bool push_motion(lua_State *L, shove_id id, field_effect effect) {
    shove_world *world = world_of(L);
    bool moving = !SETTING(object_at(world, id_slot(id)), bool, frozen);
    if (effect == EFFECT_PLACE)
        push_vec(L, shove_position(world, id));
    else if (effect == EFFECT_TURN)
        push_quat(L, shove_rotation(world, id));
    else if ((effect == EFFECT_VELOCITY || effect == EFFECT_SPIN) && moving)
        push_vec(L, (effect == EFFECT_SPIN ? shove_angular_velocity : shove_velocity)(world, id));
    else
        return false;
    return true;
}

void push_field(lua_State *L, shove_id id, const shove_field *field) {
    spend(L, 10);
    if (field->kind == SHOVE_KIND_OBJECT && push_motion(L, id, row_of(field)->effect))
        return;
    if (field->flags & SHOVE_FIELD_LONG)
        check_own(L, id, "read the script of");
    bool needs_plan = field->type == SHOVE_TYPE_TENSOR || strcmp(field->name, "volume") == 0;
    shove_value value;
    shove_world *world = enter_world(L, needs_plan ? 100 + 2 * complexity_of(world_of(L), id) : 20);
    leave_world(L, shove_get(world, id, field->name, &value) == SHOVE_OK);
    if (value.type == SHOVE_TYPE_SHAPE)
        push_shape(L, id, field, value.shape);
    else
        push_value(L, field, value);
}

static int64_t work_of_setting(const shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    field_effect effect = row_of(field)->effect;
    if (field->kind == SHOVE_KIND_WORLD)
        return 100 + (int64_t)shove_count(world, SHOVE_KIND_OBJECT);
    if (field->kind != SHOVE_KIND_OBJECT)
        return 100;
    if (value.type == SHOVE_TYPE_SHAPE || field->flags & SHOVE_FIELD_UNIFORM)
        return 300 + 50 * complexity_of(world, id);
    if (effect == EFFECT_REBUILD)
        return 200 + 2 * complexity_of(world, id);
    return effect == EFFECT_PLACE || effect == EFFECT_TURN ? 100 + complexity_of(world, id) : 30;
}

void set_field(lua_State *L, shove_id id, const shove_field *field, int index) {
    if (field->flags & (SHOVE_FIELD_LONG | SHOVE_FIELD_FILE))
        check_own(L, id, "change the script of");
    if (field->type == SHOVE_TYPE_SHAPE)
        reset_temporaries(L);
    shove_value value = field->flags & SHOVE_FIELD_READ_ONLY ? shove_none() : take_value(L, index, field);
    request asked = {REQUEST_SET, .command = {.owner = rights_of(L), .target = id, .value = value}, .field = field};
    do_request(L, &asked, work_of_setting(world_of(L), id, field, value));
}
