/* A world's paths, rooms, interactions, owners and guns. */
#include <stdlib.h>
#include <string.h>

#include "formats/json/packed.h"
#include "formats/level/write/writer.h"
#include "systems/paths/paths.h"
#include "world/ids.h"
#include "world/interactions.h"

static json_t *name_json(const char *name) { return text_json(name, strlen(name)); }

static void put_vector(level_writer *writer, json_t *record, const char *name, shove_vec3 v) {
    put_member(writer, record, name, numbers_json((double[]){v.x, v.y, v.z}, 3));
}

static void put_rotation(level_writer *writer, json_t *record, const char *name, shove_quat q) {
    put_member(writer, record, name, numbers_json((double[]){q.x, q.y, q.z, q.w}, 4));
}

static json_t *keys_json(level_writer *writer, const path *route) {
    json_t *keys = json_array();
    for (const shove_key *key = route->def.keys; key < route->def.keys + route->def.key_count; key++) {
        json_t *record = json_pack("{sf}", "time", key->time);
        put_vector(writer, record, "position", key->position);
        if (route->turns)
            put_rotation(writer, record, "rotation", key->rotation);
        put_item(writer, keys, record);
    }
    return keys;
}

void write_paths(level_writer *writer, json_stream *out) {
    for (shove_id id = shove_first(writer->world, SHOVE_KIND_PATH); id; id = shove_next(writer->world, id)) {
        const path *route = path_at(writer->world, id_slot(id));
        json_t *record = record_json(writer, &PATH_RECORD, &route->def);
        put_member(writer, record, "keys", keys_json(writer, route));
        json_stream_item(out, "paths", record);
    }
}

void write_rooms(level_writer *writer, json_stream *out) {
    for (shove_id id = shove_first(writer->world, SHOVE_KIND_ROOM); id; id = shove_next(writer->world, id)) {
        const shove_room_def *def = record_def(writer->world, id);
        json_t *record = record_json(writer, &ROOM_RECORD, def), *neighbours = json_array();
        for (size_t i = 0; i < def->neighbour_count; i++)
            put_item(writer, neighbours, name_json(def->neighbours[i]));
        put_member(writer, record, "neighbours", neighbours);
        json_stream_item(out, "rooms", record);
    }
}

typedef struct class_pair {
    const char *a, *b;
    shove_pair_response response;
} class_pair;

static int compare_pairs(const void *first, const void *second) {
    const class_pair *one = first, *other = second;
    int order = strcmp(one->a, other->a);
    return order ? order : strcmp(one->b, other->b);
}

/* The table knows classes by number. `names` has room for all of them. */
static size_t list_pairs(const shove_world *world, const char **names, class_pair *pairs) {
    const keymap *texts = &world->texts.by_hash, *table = &world->responses;
    for (uint32_t i = 0; i < texts->capacity; i++) {
        const char *text = texts->slots[i].key.a ? pointer_from_word(texts->slots[i].value) : NULL;
        if (text)
            names[text_header_of(text)->class_index] = text;
    }
    names[0] = "";
    size_t count = 0;
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->slots[i].key.a || table->slots[i].value == SHOVE_PAIR_COLLIDE)
            continue;
        const char *a = names[table->slots[i].key.a - 1], *b = names[table->slots[i].key.b - 1];
        shove_pair_response response = shove_interaction(world, a, b);
        bool swap = response == SHOVE_PAIR_B_MOVES_A || (response != SHOVE_PAIR_A_MOVES_B && strcmp(a, b) > 0);
        pairs[count++] = (class_pair){swap ? b : a, swap ? a : b, response};
    }
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    return count;
}

void write_interactions(level_writer *writer, json_stream *out) {
    const shove_world *world = writer->world;
    const char **names = memory_allocate(&C_HEAP, (size_t)world->class_count + 1, sizeof *names);
    class_pair *pairs = memory_allocate(&C_HEAP, (size_t)world->responses.count + 1, sizeof *pairs);
    writer->failed |= !names || !pairs;
    for (size_t i = 0, count = names && pairs ? list_pairs(world, names, pairs) : 0; i < count; i++) {
        const char *response = pairs[i].response == SHOVE_PAIR_NOTIFY   ? "notify"
                               : pairs[i].response == SHOVE_PAIR_IGNORE ? "ignore"
                                                                        : "one_way";
        json_stream_item(
            out, "interactions",
            json_pack("{so so ss}", "a", name_json(pairs[i].a), "b", name_json(pairs[i].b), "response", response));
    }
    memory_release(&C_HEAP, names);
    memory_release(&C_HEAP, pairs);
}

void write_owners(level_writer *writer, json_stream *out) {
    for (size_t i = 0; i < shove_owner_count(writer->world); i++) {
        shove_owner_def def = SHOVE_OWNER();
        writer->failed |= shove_owner_describe(writer->world, shove_owner_name(writer->world, i), &def) != SHOVE_OK;
        json_stream_item(out, "owners", record_json(writer, &OWNER_RECORD, &def));
    }
}

static void put_held(level_writer *writer, json_t *record, const shove_gun_def *gun) {
    put_member(writer, record, "held", id_json(writer, gun->held));
    if (gun->owner)
        put_member(writer, record, "owner", name_json(gun->owner));
    put_vector(writer, record, "grip", gun->grip);
    put_vector(writer, record, "grip_position", gun->offset.position);
    put_rotation(writer, record, "grip_rotation", gun->offset.rotation);
    json_t *members = json_array();
    for (size_t i = 0; i < gun->member_count; i++) {
        const shove_gun_member *member = &gun->members[i];
        json_t *item = json_pack("{so}", "object", id_json(writer, member->object));
        put_vector(writer, item, "position", member->pose.position);
        put_rotation(writer, item, "rotation", member->pose.rotation);
        put_item(writer, members, item);
    }
    put_member(writer, record, "members", members);
}

void write_guns(level_writer *writer, json_stream *out) {
    for (size_t i = 0; shove_gun_holder_at(writer->world, i); i++) {
        shove_id holder = shove_gun_holder_at(writer->world, i);
        shove_gun_def gun = SHOVE_GUN();
        writer->failed |= shove_describe_gun(writer->world, holder, &gun) != SHOVE_OK;
        json_t *record = json_pack("{so sb ss sf sf}", "holder", id_json(writer, holder), "aimed", gun.aimed, "mode",
                                   gun.mode == SHOVE_PLACE ? "place" : "carry", "grid", gun.grid, "angle", gun.angle);
        put_vector(writer, record, "position", gun.frame.position);
        put_rotation(writer, record, "rotation", gun.frame.rotation);
        if (gun.tool)
            put_member(writer, record, "tool", id_json(writer, gun.tool));
        if (gun.held)
            put_held(writer, record, &gun);
        json_stream_item(out, "guns", record);
    }
}
