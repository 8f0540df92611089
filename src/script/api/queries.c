/* What `world` can be asked. */
#include "script/api/api.h"

#include <stdlib.h>

enum { RAY_WORK = 150 };

static int find_kind(lua_State *L, shove_kind kind) {
    push_handle_or_nil(L, shove_find(world_of(L), kind, take_text(L, 1, "name")));
    return 1;
}

static int find_object(lua_State *L) { return find_kind(L, SHOVE_KIND_OBJECT); }
static int find_joint(lua_State *L) { return find_kind(L, SHOVE_KIND_JOINT); }

static int list_objects(lua_State *L) {
    const shove_world *world = world_of(L);
    bool by_class = !lua_isnoneornil(L, 1);
    const char *wanted = by_class ? text_find(&world->texts, take_text(L, 1, "class")) : NULL;
    lua_Integer count = 0;
    lua_newtable(L);
    FOR_EACH_SLOT (&world->objects, slot) {
        bool listed = !by_class || (wanted && SETTING(object_at(world, slot), stored_text, class_name) == wanted);
        spend(L, listed ? 10 : 1);
        if (listed) {
            push_handle(L, registry_id(&world->objects, slot));
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

/* A script does not see its own object, unless it names another to ignore. */
static shove_filter take_filter(lua_State *L, int index) {
    shove_id own = engine_of(L)->call.script->id;
    shove_id ignored = lua_isnoneornil(L, index) ? own : take_handle(L, index, SHOVE_KIND_OBJECT, "ignore");
    return SHOVE_FILTER(.ignore = ignored != SHOVE_THE_WORLD && shove_exists(world_of(L), ignored) ? ignored : 0);
}

static int raycast(lua_State *L) {
    dvec3 from = take_vec(L, 1, "from"), direction = take_vec(L, 2, "direction");
    double reach = take_number(L, 3, "reach");
    shove_filter filter = take_filter(L, 4);
    shove_hit hit;
    leave_world(L, shove_cast_ray(enter_world(L, RAY_WORK), from, direction, reach, &filter, &hit) == SHOVE_OK);
    push_handle_or_nil(L, hit.object);
    if (!hit.object)
        return 1;
    push_vec(L, hit.point);
    push_vec(L, hit.normal);
    lua_pushnumber(L, hit.distance);
    return 4;
}

/* Each object that is looked at is paid for, and when the work runs out the rest are passed over. */
static bool pay_for_look(void *context, shove_id id) {
    engine *scripts = context;
    scripts->call.work_left -= RAY_WORK / 3 + complexity_of(scripts->world, id);
    return scripts->call.work_left >= 0;
}

static int compare_slots(const void *a, const void *b) {
    uint32_t first = id_slot(*(const shove_id *)a), second = id_slot(*(const shove_id *)b);
    return (first > second) - (first < second);
}

static int list_near(lua_State *L) {
    dvec3 centre = take_vec(L, 1, "centre");
    double radius = take_number(L, 2, "radius");
    shove_filter filter = take_filter(L, 3);
    filter.accept = pay_for_look;
    filter.context = engine_of(L);
    reset_temporaries(L);
    size_t capacity = 64, count = 0;
    for (;; capacity = count) {
        shove_hit *hits = take_room(L, capacity, sizeof *hits);
        shove_world *world = enter_world(L, 2 * RAY_WORK);
        const shove_shape *ball = shove_sphere(world, radius);
        leave_world(L, ball != NULL);
        shove_status status =
            shove_overlap(world, ball, (shove_pose){centre, DQUAT_IDENTITY}, &filter, hits, capacity, &count);
        shove_shape_release(world, ball);
        leave_world(L, status == SHOVE_OK);
        if (count > capacity)
            continue;
        shove_id *ids = take_room(L, count, sizeof *ids);
        for (size_t i = 0; i < count; i++)
            ids[i] = hits[i].object;
        qsort(ids, count, sizeof *ids, compare_slots);
        return push_handles(L, ids, count);
    }
}

const native WORLD_QUERIES[] = {{"find", find_object, 10}, {"joint", find_joint, 10}, {"objects", list_objects, 10},
                                {"raycast", raycast},      {"near", list_near},       {NULL}};
