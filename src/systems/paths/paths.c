#include "systems/paths/paths.h"

#include "base/hash.h"
#include "base/math/rotation.h"
#include "systems/rows.h"
#include "world/ids.h"
#include <string.h>

enum { MAX_KEYS = 1 << 24 };
#define MAX_KEY_TIME 1e9

/* A change of pose, or its rate. */
typedef struct movement {
    dvec3 travel, turn;
} movement;

static movement between(const shove_key *from, const shove_key *to) {
    return (movement){dvec3_sub(to->position, from->position), turn_between(from->rotation, to->rotation)};
}

static double span_of(const path *route, size_t segment) {
    return route->def.keys[segment + 1].time - route->def.keys[segment].time;
}

static movement rate_of(const path *route, size_t segment) {
    movement whole = between(&route->def.keys[segment], &route->def.keys[segment + 1]);
    double per_second = 1 / span_of(route, segment);
    return (movement){dvec3_scale(whole.travel, per_second), dvec3_scale(whole.turn, per_second)};
}

bool path_is_closed(const path *route) {
    movement gap = between(&route->def.keys[0], &route->def.keys[route->def.key_count - 1]);
    return dvec3_length(gap.travel) < 1e-6 && dvec3_length(gap.turn) < 1e-3;
}

/* Catmull and Rom's tangent, except that beside a pause it is zero, so that a pause stays one. */
static dvec3 blend(dvec3 before, dvec3 after, double share_before) {
    if (dvec3_length(before) < 1e-9 || dvec3_length(after) < 1e-9)
        return DVEC3_ZERO;
    return dvec3_add_scaled(dvec3_scale(before, share_before), after, 1 - share_before);
}

/* A smooth path starts and ends at rest, unless it goes round or carries on off its end. */
static movement rate_at_key(const path *route, size_t key) {
    size_t last = route->def.key_count - 1;
    bool round = route->def.end == SHOVE_END_LOOP && route->def.keys[0].time == 0 && path_is_closed(route);
    if (key == last && (route->def.end == SHOVE_END_DERAIL || route->def.end == SHOVE_END_REMOVE))
        return rate_of(route, last - 1);
    if ((key == 0 || key == last) && !round)
        return (movement){0};
    size_t before = key ? key - 1 : last - 1, after = key < last ? key : 0;
    double share = span_of(route, before) / (span_of(route, before) + span_of(route, after));
    movement in = rate_of(route, before), out = rate_of(route, after);
    return (movement){blend(in.travel, out.travel, share), blend(in.turn, out.turn, share)};
}

/* The cubic from zero to `whole` with the given slopes at its ends, at `u` from 0 to 1. */
static dvec3 hermite(dvec3 whole, dvec3 first_rate, dvec3 last_rate, double span, double u) {
    dvec3 eased = dvec3_scale(whole, u * u * (3 - 2 * u));
    eased = dvec3_add_scaled(eased, first_rate, span * u * (1 - u) * (1 - u));
    return dvec3_add_scaled(eased, last_rate, span * u * u * (u - 1));
}

shove_pose path_pose(const path *route, double time) {
    const shove_key *keys = route->def.keys;
    size_t low = 0, high = route->def.key_count - 1;
    if (time <= keys[low].time || time >= keys[high].time) {
        const shove_key *end = &keys[time <= keys[low].time ? low : high];
        return (shove_pose){end->position, end->rotation};
    }
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(keys[middle].time <= time ? &low : &high) = middle;
    }
    double span = span_of(route, low), u = (time - keys[low].time) / span;
    movement whole = between(&keys[low], &keys[high]);
    movement part = {dvec3_scale(whole.travel, u), dvec3_scale(whole.turn, u)};
    if (route->def.curve == SHOVE_SMOOTH) {
        movement first = rate_at_key(route, low), last = rate_at_key(route, high);
        part = (movement){hermite(whole.travel, first.travel, last.travel, span, u),
                          hermite(whole.turn, first.turn, last.turn, span, u)};
    }
    return (shove_pose){dvec3_add(keys[low].position, part.travel),
                        dquat_unit(dquat_mul(turn_from_vector(part.turn), keys[low].rotation))};
}

static bool has_rotation(const shove_key *key) {
    return key->rotation.x != 0 || key->rotation.y != 0 || key->rotation.z != 0 || key->rotation.w != 0;
}

/* `carried` is the rotation for a key that has none. */
static bool check_key(shove_world *world, shove_key *key, const shove_key *previous, dquat carried) {
    shove_pose pose = {key->position, has_rotation(key) ? key->rotation : carried};
    if (!check_pose(world, &pose))
        return false;
    key->rotation = pose.rotation;
    if (!(key->time >= 0 && key->time <= MAX_KEY_TIME))
        return !world_fail(world, SHOVE_INVALID, "\"time\" must be from 0 to %g s, not %g", MAX_KEY_TIME, key->time);
    if (!previous)
        return true;
    double span = key->time - previous->time;
    movement whole = between(previous, key);
    if (span < 1e-9)
        return !world_fail(world, SHOVE_INVALID, "\"time\" must be after the previous key's %g, not %g", previous->time,
                           key->time);
    if (dvec3_length(whole.travel) > SHOVE_MAX_SPEED * span || dvec3_length(whole.turn) > SHOVE_MAX_SPIN * span)
        return !world_fail(world, SHOVE_INVALID, "\"time\" is too soon: a path may reach %g m/s and %g rad/s",
                           SHOVE_MAX_SPEED, SHOVE_MAX_SPIN);
    return true;
}

static shove_status check_keys(shove_world *world, shove_key *keys, size_t count, bool *turns) {
    size_t first = 0;
    while (first < count && !has_rotation(&keys[first]))
        first++;
    *turns = first < count;
    for (size_t i = 0; i < count; i++) {
        dquat carried = i ? keys[i - 1].rotation : *turns ? keys[first].rotation : DQUAT_IDENTITY;
        if (!check_key(world, &keys[i], i ? &keys[i - 1] : NULL, carried))
            return world_fail(world, world->status, "keys[%zu]: %s", i, world->error);
    }
    return SHOVE_OK;
}

static uint64_t hash_keys(const shove_key *keys, size_t count) {
    uint64_t hash = count;
    for (const shove_key *key = keys; key < keys + count; key++)
        hash = hash_pose(hash_number(hash, key->time), (shove_pose){key->position, key->rotation});
    return hash;
}

static shove_status add_path(shove_world *world, const shove_path_def *given, shove_id *id) {
    shove_path_def def;
    if (!def_import(SHOVE_KIND_PATH, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (!def.keys || def.key_count < 1 || def.key_count > MAX_KEYS)
        return world_fail(world, SHOVE_INVALID, "\"keys\" must have from 1 to %d keys", MAX_KEYS);
    shove_key *keys = memory_allocate(world->allocator, def.key_count, sizeof *keys);
    if (!keys)
        return fail_for_memory(world);
    def.keys = memcpy(keys, def.keys, def.key_count * sizeof *keys);
    bool turns = false;
    uint32_t slot = check_keys(world, keys, def.key_count, &turns) ? 0 : record_add(world, paths_of(world), def.name);
    if (!slot) {
        memory_release(world->allocator, keys);
        return world->status;
    }
    path *route = path_at(world, slot);
    def.name = route->entry.name;
    route->def = def;
    route->turns = turns;
    route->hash = hash_keys(keys, def.key_count);
    *id = registry_id(paths_of(world), slot);
    return SHOVE_OK;
}

shove_id shove_add_path(shove_world *world, const shove_path_def *def) {
    shove_id id = SHOVE_NO_ID;
    world_finish(world, add_path(world, def, &id));
    return id;
}

static shove_status path_remove(shove_world *world, void *record) {
    path *route = record;
    if (route->followers)
        return world_fail(world, SHOVE_INVALID, "it cannot be removed while an object follows it");
    memory_release(world->allocator, (void *)route->def.keys);
    record_remove(world, paths_of(world), route->entry.slot);
    return SHOVE_OK;
}

void paths_release(shove_world *world) {
    FOR_EACH_SLOT (paths_of(world), slot)
        memory_release(world->allocator, (void *)path_at(world, slot)->def.keys);
    memory_release(world->allocator, paths_of(world)->records);
}

/* clang-format off */
static const char *const CURVE_NAMES[] = {"linear", "smooth", NULL};
static const char *const END_NAMES[] = {"stop", "loop", "ping_pong", "remove", "derail", NULL};

#define KIND SHOVE_KIND_PATH
#define DEF shove_path_def
static const field_row PATH_ROWS[] = {
    ROW("name", name, PLAIN(TEXT), EVERY, REQUIRED | FIXED, "Unique among paths."),
    ROW("curve", curve, CHOICE(CURVE_NAMES), EVERY, FIXED, "How it runs from key to key."),
    ROW("end", end, CHOICE(END_NAMES), EVERY, FIXED, "What an object does at the last key."),
};
/* clang-format on */

static const record_kind RECORDS = {sizeof(path), offsetof(path, def), paths_of, path_remove};
const field_table PATH_TABLE = {TABLE_OF("path", PATH_ROWS, SHOVE_PATH), .records = &RECORDS};
