#include "systems/rooms/records.h"

#include "systems/rooms/rooms.h"
#include "systems/rows.h"
#include "world/ids.h"
#include <string.h>

enum { MAX_NEIGHBOURS = 1 << 16 };

static void note_change(shove_world *world) {
    rooms_of(world)->tree_stale = true;
    rooms_of(world)->tree_ahead = false;
}

static void drop_texts(shove_world *world, shove_room_def *def) {
    for (size_t i = 0; def->neighbours && i < def->neighbour_count; i++)
        text_drop(&world->texts, def->neighbours[i]);
    memory_release(world->allocator, (void *)def->neighbours);
    text_drop(&world->texts, def->owner);
}

/* Swaps the caller's texts for our own. Whether or not it succeeds, `drop_texts` undoes it. */
static bool keep_texts(shove_world *world, shove_room_def *def) {
    const char *const *given = def->neighbours;
    const char **names = memory_allocate(world->allocator, def->neighbour_count, sizeof *names);
    bool owned = def->owner != NULL;
    def->neighbours = names;
    def->owner = owned ? text_keep(&world->texts, def->owner) : NULL;
    bool complete = names && (def->owner || !owned);
    for (size_t i = 0; complete && i < def->neighbour_count; i++) {
        names[i] = text_keep(&world->texts, given[i]);
        complete = names[i] != NULL;
    }
    return complete;
}

static shove_status add_room(shove_world *world, const shove_room_def *given, shove_id *id) {
    shove_room_def def;
    if (!def_import(SHOVE_KIND_ROOM, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (!(def.min.x < def.max.x && def.min.y < def.max.y && def.min.z < def.max.z))
        return world_fail(world, SHOVE_INVALID, "\"max\" must be above \"min\" along every axis");
    if (def.neighbour_count > MAX_NEIGHBOURS || (def.neighbour_count && !def.neighbours))
        return world_fail(world, SHOVE_INVALID, "\"neighbours\" must be a list of at most %d names", MAX_NEIGHBOURS);
    for (size_t i = 0; i < def.neighbour_count; i++)
        if (!def.neighbours[i] || strlen(def.neighbours[i]) > SHOVE_MAX_TEXT)
            return world_fail(world, SHOVE_INVALID, "\"neighbours\"[%zu] must be a room's name", i);
    uint32_t slot = record_add(world, room_records(world), def.name);
    if (!slot)
        return world->status;
    if (!keep_texts(world, &def)) {
        drop_texts(world, &def);
        record_cancel(world, room_records(world), slot);
        return fail_for_memory(world);
    }
    def.name = room_at(world, slot)->entry.name;
    room_at(world, slot)->def = def;
    note_change(world);
    *id = registry_id(room_records(world), slot);
    return SHOVE_OK;
}

shove_id shove_add_room(shove_world *world, const shove_room_def *def) {
    shove_id id = SHOVE_NO_ID;
    world_finish(world, add_room(world, def, &id));
    return id;
}

static shove_status room_remove(shove_world *world, void *record) {
    room *it = record;
    while (it->members)
        rooms_forget(world, object_at(world, it->members));
    drop_texts(world, &it->def);
    record_remove(world, room_records(world), it->entry.slot);
    note_change(world);
    return SHOVE_OK;
}

void rooms_release(shove_world *world) {
    while (room_records(world)->first)
        room_remove(world, room_at(world, room_records(world)->first));
    memory_release(world->allocator, room_records(world)->records);
    ARRAY_RELEASE(world->allocator, rooms_of(world)->tree);
    ARRAY_RELEASE(world->allocator, rooms_of(world)->by_age);
    ARRAY_RELEASE(world->allocator, rooms_of(world)->running);
    ARRAY_RELEASE(world->allocator, rooms_of(world)->wanted);
}

static shove_status read_running(shove_world *world, shove_id id, const shove_field *field, shove_value *value) {
    (void)field;
    *value = shove_boolean(false);
    return rooms_foresee_running(world, room_at(world, id_slot(id)), &value->boolean) ? SHOVE_OK
                                                                                      : fail_for_memory(world);
}

/* clang-format off */
#define KIND SHOVE_KIND_ROOM
#define DEF shove_room_def
static const field_row ROOM_ROWS[] = {
    ROW("name", name, PLAIN(TEXT), EVERY, REQUIRED | FIXED, "Unique among rooms."),
    ROW("min", min, POSITION, EVERY, REQUIRED | FIXED, "Its lowest corner."),
    ROW("max", max, POSITION, EVERY, REQUIRED | FIXED, "Its highest corner."),
    ROW("no_push", no_push, PLAIN(BOOLEAN), EVERY, OWNER, "An object in it can be pushed only by its own owner or the room's."),
    ROW("owner", owner, PLAIN(TEXT), EVERY, OPTIONAL, "Who owns it; the level, if left out."),
    READING("running", PLAIN(BOOLEAN), EVERY, "Whether its objects are being simulated.", .read = read_running),
};

/* clang-format on */

static const record_kind RECORDS = {sizeof(room), offsetof(room, def), room_records, room_remove};
const field_table ROOM_TABLE = {TABLE_OF("room", ROOM_ROWS, SHOVE_ROOM), .records = &RECORDS};
