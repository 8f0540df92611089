/* A save's guns, and what they hold. */
#include "formats/level/read/reader.h"

static bool read_gun_member(level_reader *reader, const location *where, json_t *json, shove_gun_member *member) {
    const record_format *format = &GUN_MEMBER_RECORD;
    shove_value object = {0}, position = {0}, rotation = {.rotation = {0, 0, 0, 1}};
    bool done = read_record(reader, where, format, json, NULL) &&
                read_member(reader, where, format, json, "object", &object) &&
                read_member(reader, where, format, json, "position", &position) &&
                read_member(reader, where, format, json, "rotation", &rotation);
    *member = (shove_gun_member){object.id, {position.vector, rotation.rotation}};
    return done;
}

static bool read_gun_fields(level_reader *reader, const location *where, json_t *json, shove_id *id,
                            shove_gun_def *def) {
    const shove_value zero = {.tensor = {{0}}}, straight = {.rotation = {0, 0, 0, 1}};
    shove_value holder = zero, aimed = zero, position = zero, rotation = straight, mode = zero, grid = zero,
                angle = zero, tool = zero, held = zero, owner = zero, grip = zero, grip_position = zero,
                grip_rotation = straight;
    const struct {
        const char *name;
        shove_value *value;
    } members[] = {{"holder", &holder},
                   {"aimed", &aimed},
                   {"position", &position},
                   {"rotation", &rotation},
                   {"mode", &mode},
                   {"grid", &grid},
                   {"angle", &angle},
                   {"tool", &tool},
                   {"held", &held},
                   {"owner", &owner},
                   {"grip", &grip},
                   {"grip_position", &grip_position},
                   {"grip_rotation", &grip_rotation}};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (!read_member(reader, where, &GUN_RECORD, json, members[i].name, members[i].value))
            return false;
    *id = holder.id;
    *def = SHOVE_GUN(.aimed = aimed.boolean, .frame = {position.vector, rotation.rotation},
                     .mode = (shove_gun_mode)mode.choice, .grid = grid.number, .angle = angle.number, .tool = tool.id,
                     .held = held.id, .owner = owner.text, .grip = grip.vector,
                     .offset = {grip_position.vector, grip_rotation.rotation});
    return true;
}

bool read_gun(level_reader *reader, const location *where, json_t *json) {
    shove_id holder = SHOVE_NO_ID;
    shove_gun_def def;
    if (!read_record(reader, where, &GUN_RECORD, json, NULL) || !expect_list(reader, where, json, "members") ||
        !read_gun_fields(reader, where, json, &holder, &def))
        return false;
    const json_t *list = json_object_get(json, "members");
    def.member_count = json_array_size(list);
    shove_gun_member *members = memory_allocate(&C_HEAP, def.member_count + 1, sizeof *members);
    if (!members)
        return log_error(&reader->log, where, "out of memory");
    bool done = true;
    for (size_t i = 0; done && i < def.member_count; i++)
        done = read_gun_member(reader, &(location){where, "members", i}, json_array_get(list, i), &members[i]);
    def.members = members;
    done = done && world_accepted(reader, where, shove_restore_gun(reader->world, holder, &def) == SHOVE_OK);
    memory_release(&C_HEAP, members);
    return done;
}
