/* Shapes, as tables like those of a level file. */
#include "script/api/api.h"

#include <string.h>

enum { POINT_WORK = 100 }; /* of making each point, triangle, height and part into a shape */

static void take_points(lua_State *L, int index, const char *name, shove_shape_def *def) {
    def->point_count = push_list(L, index, name);
    shove_vec3 *points = take_room(L, def->point_count, sizeof *points);
    for (size_t i = 0; i < def->point_count; i++, lua_pop(L, 1)) {
        spend(L, POINT_WORK);
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        points[i] = take_vec(L, -1, name);
    }
    def->points = points;
}

static void take_triangles(lua_State *L, int index, shove_shape_def *def) {
    def->triangle_count = push_list(L, index, "triangles");
    uint32_t *corners = take_room(L, def->triangle_count, 3 * sizeof *corners);
    def->triangles = corners;
    for (size_t i = 0; i < def->triangle_count; i++, lua_pop(L, 1)) {
        double given[3] = {0};
        spend(L, POINT_WORK);
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        if (!test_numbers(L, -1, 3, given))
            refuse_value(L, -1, "triangles", "lists of 3 numbers");
        for (int k = 0; k < 3; k++) {
            if (!(given[k] >= 0 && given[k] < (double)def->point_count && given[k] == floor(given[k])))
                script_fail(L, "\"triangles\" names vertex %g, but there are %zu, counted from 0", given[k],
                            def->point_count);
            *corners++ = (uint32_t)given[k];
        }
    }
}

static void take_heights(lua_State *L, int index, shove_shape_def *def) {
    def->rows = push_list(L, index, "heights");
    def->columns = lua_rawgeti(L, -1, 1) == LUA_TTABLE ? (size_t)lua_rawlen(L, -1) : 0;
    lua_pop(L, 1);
    spend_much(L, POINT_WORK * (double)def->rows * (double)(def->columns + 1));
    double *heights = take_room(L, def->rows * def->columns, sizeof *heights);
    for (size_t row = 0; row < def->rows; row++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)row + 1);
        if (def->columns > SHAPE_MAX_POINTS || !test_numbers(L, -1, (int)def->columns, heights + row * def->columns))
            script_fail(L, "\"heights\" must be rows of numbers, all of one length");
    }
    for (size_t i = 0; i < def->rows * def->columns; i++)
        heights[i] *= def->size.y;
    def->heights = heights;
}

static void take_parts(lua_State *L, int index, shove_shape_def *def) {
    def->part_count = push_list(L, index, "parts");
    shove_part_def *parts = take_room(L, def->part_count, sizeof *parts);
    for (size_t i = 0; i < def->part_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        take_record(L, -1, SHOVE_KIND_PART, &parts[i], NULL);
        spend(L, POINT_WORK * (int64_t)shape_complexity(parts[i].shape));
    }
    def->parts = parts;
}

/* It is released when the call is over. */
static const shove_shape *hold(lua_State *L, const shove_shape *shape) {
    engine *scripts = engine_of(L);
    bool held = shape && ARRAY_PUSH(&scripts->allocator, scripts->shapes, shape);
    if (shape && !held) {
        shove_shape_release(scripts->site, shape);
        fail_for_memory(scripts->site);
    }
    leave_world(L, held);
    return shape;
}

/* For a shape of the world's that is wanted at the site. */
static const shove_shape *borrow(lua_State *L, const shove_shape *shape) {
    engine *scripts = engine_of(L);
    if (scripts->site == scripts->world)
        return shape;
    enter_world(L, POINT_WORK * (int64_t)shape_complexity(shape));
    return hold(L, shove_shape_copy(scripts->site, scripts->world, shape));
}

static const shove_shape *take_file(lua_State *L, shove_shape_type type) {
    engine *scripts = engine_of(L);
    const char *name = take_file_name(L, -1);
    if (!scripts->def.find_shape)
        script_fail(L, "this host gives scripts no files");
    const shove_shape *shape = scripts->def.find_shape(enter_world(L, FILE_WORK), type, name);
    leave_for_file(L, shape != NULL);
    if (scripts->site == scripts->world)
        return hold(L, shape);
    const shove_shape *copy = shove_shape_copy(scripts->site, scripts->world, shape);
    shove_shape_release(scripts->world, shape);
    return hold(L, copy);
}

/* `{of = object}` is the shape that the object has now, and `{looks_of = object}` its looks. */
static const shove_shape *test_borrowed(lua_State *L, int index) {
    static const char *const KEYS[] = {"of", "looks_of"}, *const FIELDS[] = {"shape", "looks"};
    for (int i = 0; i < 2; i++) {
        shove_value value;
        if (push_raw_field(L, index, KEYS[i]) == LUA_TNIL)
            continue;
        shove_get(world_of(L), take_handle(L, -1, SHOVE_KIND_OBJECT, KEYS[i]), FIELDS[i], &value);
        if (value.type != SHOVE_TYPE_SHAPE)
            script_fail(L, "\"%s\": that object has no %s", KEYS[i], FIELDS[i]);
        return borrow(L, value.shape);
    }
    return NULL;
}

static void refuse_strays(lua_State *L, int index, const char *const *all, const char *const *wanted) {
    for (; *all; all++, lua_pop(L, 1)) {
        bool is_wanted = false;
        for (int i = 0; i < 3 && wanted[i]; i++)
            is_wanted |= strcmp(wanted[i], *all) == 0;
        if (push_raw_field(L, index, *all) != LUA_TNIL && !is_wanted)
            script_fail(L, "this shape cannot have \"%s\"", *all);
    }
}

static const shove_shape *make_shape(lua_State *L, int index) {
    static const char *const ARRAYS[] = {"file", "points", "vertices", "triangles", "heights", "parts", NULL};
    static const char *const WANTED[SHOVE_COMPOUND + 1][3] = {[SHOVE_HULL] = {"points"},
                                                              [SHOVE_MESH] = {"vertices", "triangles"},
                                                              [SHOVE_HEIGHTFIELD] = {"heights"},
                                                              [SHOVE_COMPOUND] = {"parts"}};
    shove_shape_def def;
    take_record(L, index, SHOVE_KIND_SHAPE, &def, ARRAYS);
    if (def.type > SHOVE_COMPOUND)
        script_fail(L, "a solid comes from subtract, unite or intersect; {of = object} gives its shape");
    bool is_file = (def.type == SHOVE_HULL || def.type == SHOVE_MESH) && push_raw_field(L, index, "file") != LUA_TNIL;
    refuse_strays(L, index, ARRAYS, is_file ? (const char *const[]){"file", NULL} : WANTED[def.type]);
    if (is_file)
        return take_file(L, def.type);
    if (def.type == SHOVE_HULL || def.type == SHOVE_MESH)
        take_points(L, index, WANTED[def.type][0], &def);
    if (def.type == SHOVE_MESH)
        take_triangles(L, index, &def);
    if (def.type == SHOVE_HEIGHTFIELD)
        take_heights(L, index, &def);
    if (def.type == SHOVE_COMPOUND)
        take_parts(L, index, &def);
    enter_world(L, def.type == SHOVE_BOX || def.type == SHOVE_SPHERE ? POINT_WORK : 5 * POINT_WORK);
    return hold(L, shove_shape_create(engine_of(L)->site, &def));
}

const shove_shape *take_shape(lua_State *L, int index) {
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    if (engine_of(L)->call.shape_depth++ > SHAPE_MAX_DEPTH)
        script_fail(L, "compounds may nest at most %d deep", SHAPE_MAX_DEPTH);
    take_plain_table(L, index, "shape");
    const shove_shape *shape = test_borrowed(L, index);
    shape = shape ? shape : make_shape(L, index);
    engine_of(L)->call.shape_depth--;
    lua_settop(L, top);
    return shape;
}

void push_shape(lua_State *L, shove_id id, const shove_field *field, const shove_shape *shape) {
    const shove_shape_def *def = shove_shape_describe(world_of(L), shape);
    leave_world(L, def != NULL);
    lua_newtable(L);
    const shove_field *member = NULL;
    for (size_t i = 0; (member = shove_field_at(SHOVE_KIND_SHAPE, i)); i++)
        if (shove_field_applies(member, (int)def->type)) {
            push_value(L, member, shove_field_read(member, def));
            lua_setfield(L, -2, member->name);
        }
    if (def->type < SHOVE_HULL)
        return;
    push_handle(L, id);
    lua_setfield(L, -2, strcmp(field->name, "shape") == 0 ? "of" : "looks_of");
}
