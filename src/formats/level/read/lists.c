/* The entries of a level's lists: owners, paths, rooms, interactions, objects and joints. */
#include <string.h>

#include "formats/level/read/reader.h"
#include "world/fields/descriptors.h"

enum { MOST_ERRORS = 20 };

static bool read_key(level_reader *reader, const location *where, json_t *json, shove_key *key) {
    shove_value time = {0}, position = {0}, rotation = {.rotation = {0}};
    if (!read_record(reader, where, &KEY_RECORD, json, NULL) ||
        !read_member(reader, where, &KEY_RECORD, json, "time", &time) ||
        !read_member(reader, where, &KEY_RECORD, json, "position", &position) ||
        !read_member(reader, where, &KEY_RECORD, json, "rotation", &rotation))
        return false;
    shove_quat q = rotation.rotation;
    if (rotation.type != SHOVE_TYPE_NONE && q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0)
        return log_error(&reader->log, where, "\"rotation\" must have a length of 1, not 0");
    *key = (shove_key){time.number, position.vector, q};
    return true;
}

static bool read_path(level_reader *reader, const location *where, json_t *json) {
    shove_path_def def;
    shove_path_def_init(&def, sizeof def);
    if (!read_record(reader, where, &PATH_RECORD, json, &def) || !expect_list(reader, where, json, "keys"))
        return false;
    const json_t *list = json_object_get(json, "keys");
    def.key_count = json_array_size(list);
    shove_key *keys = memory_allocate(&C_HEAP, def.key_count + 1, sizeof *keys);
    if (!keys)
        return log_error(&reader->log, where, "out of memory");
    bool done = true;
    for (size_t i = 0; done && i < def.key_count; i++)
        done = read_key(reader, &(location){where, "keys", i}, json_array_get(list, i), &keys[i]);
    def.keys = keys;
    done = done && world_accepted(reader, where, shove_add_path(reader->world, &def));
    memory_release(&C_HEAP, keys);
    return done;
}

static bool read_room(level_reader *reader, const location *where, json_t *json) {
    shove_room_def def;
    shove_room_def_init(&def, sizeof def);
    if (!read_record(reader, where, &ROOM_RECORD, json, &def) || !expect_list(reader, where, json, "neighbours"))
        return false;
    const json_t *list = json_object_get(json, "neighbours");
    def.neighbour_count = json_array_size(list);
    const char **names = memory_allocate(&C_HEAP, def.neighbour_count + 1, sizeof *names);
    if (!names)
        return log_error(&reader->log, where, "out of memory");
    bool done = true;
    for (size_t i = 0; done && i < def.neighbour_count; i++) {
        size_t length = 0;
        done = read_text(reader, json_array_get(list, i), &names[i], &length) ||
               log_error(&reader->log, where, "\"neighbours\"[%zu] must be a room's name, not %s", i,
                         describe_json(json_array_get(list, i)).text);
    }
    def.neighbours = names;
    done = done && world_accepted(reader, where, shove_add_room(reader->world, &def));
    memory_release(&C_HEAP, names);
    return done;
}

static bool find_neighbours(level_reader *reader, const location *where, json_t *json) {
    const json_t *list = json_object_get(json, "neighbours");
    for (size_t i = 0; i < json_array_size(list) && !reader->is_saved; i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (name && !find_named(reader, where, "neighbours", SHOVE_KIND_ROOM, name))
            return false;
    }
    return true;
}

static bool read_interaction(level_reader *reader, const location *where, json_t *json) {
    shove_value a = {0}, b = {0}, response = shove_choice(SHOVE_COLLIDE);
    return read_record(reader, where, &INTERACTION_RECORD, json, NULL) &&
           read_member(reader, where, &INTERACTION_RECORD, json, "a", &a) &&
           read_member(reader, where, &INTERACTION_RECORD, json, "b", &b) &&
           read_member(reader, where, &INTERACTION_RECORD, json, "response", &response) &&
           world_accepted(reader, where,
                          shove_interact(reader->world, a.text, b.text, (shove_response)response.choice) == SHOVE_OK);
}

static bool read_owner(level_reader *reader, const location *where, json_t *json) {
    shove_owner_def def;
    shove_owner_def_init(&def, sizeof def);
    return read_record(reader, where, &OWNER_RECORD, json, &def) &&
           world_accepted(reader, where, shove_owner_configure(reader->world, &def) == SHOVE_OK);
}

static bool read_object(level_reader *reader, const location *where, json_t *json) {
    shove_object_def def;
    shove_object_def_init(&def, sizeof def);
    if (!read_record(reader, where, &OBJECT_RECORD, json, &def) ||
        !read_script_file(reader, where, json, &def.script_source) ||
        (def.path && !reader->is_saved && !find_named(reader, where, "path", SHOVE_KIND_PATH, def.path)))
        return false;
    shove_id id = shove_spawn(reader->world, &def);
    return world_accepted(reader, where, id) &&
           (ARRAY_PUSH(&C_HEAP, reader->objects, id) || log_error(&reader->log, where, "out of memory"));
}

static bool link_field(level_reader *reader, const location *where, json_t *json, const shove_field *field) {
    shove_id id = reader->objects.items[where->index];
    shove_value named = shove_none(), mobility = shove_none();
    for (const char *name = field->name, *end = name; *end; name = end + 1) { /* a name nests at each dot */
        end = name + strcspn(name, ".");
        char key[SHOVE_MAX_TEXT];
        snprintf(key, sizeof key, "%.*s", (int)(end - name), name);
        json = json_object_get(json, key);
    }
    if (json && !read_value(reader, where, field, json, &named))
        return false;
    if (named.type == SHOVE_TYPE_NONE)
        return true;
    shove_get(reader->world, id, "mobility", &mobility);
    return (!shove_field_applies(field, mobility.choice) && !reader->is_saved) ||
           world_accepted(reader, where, shove_set(reader->world, id, field->name, named) == SHOVE_OK);
}

/* The attributes that name other objects, which may come later in the file. */
static bool link_object(level_reader *reader, const location *where, json_t *json) {
    const row_set ids = id_rows(SHOVE_KIND_OBJECT);
    bool done = true;
    for (row_cursor at = rows_in(field_table_of(SHOVE_KIND_OBJECT), ids.words); done && rows_next(&at);)
        done = link_field(reader, where, json, &at.row->field);
    return done;
}

static bool read_joint(level_reader *reader, const location *where, json_t *json) {
    shove_joint_def def;
    shove_joint_def_init(&def, sizeof def);
    if (!read_record(reader, where, &JOINT_RECORD, json, &def))
        return false;
    shove_id id = shove_join(reader->world, &def);
    return world_accepted(reader, where, id) &&
           (ARRAY_PUSH(&C_HEAP, reader->joints, id) || log_error(&reader->log, where, "out of memory"));
}

static bool read_object_mail(level_reader *reader, const location *where, json_t *json) {
    return read_mail(reader, where, json, reader->objects.items[where->index]);
}

/* Goes on past a bad entry, so that one reading shows several mistakes. */
static bool read_list(level_reader *reader, const char *name,
                      bool (*read_entry)(level_reader *reader, const location *where, json_t *json)) {
    bool done = expect_list(reader, NULL, reader->level, name);
    const json_t *list = json_object_get(reader->level, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (reader->log.errors >= MOST_ERRORS)
            return log_error(&reader->log, NULL, "stopped reading \"%s\" after %d errors", name, MOST_ERRORS);
        location where = level_location(reader->level, name, i);
        done &= read_entry(reader, &where, json_array_get(list, i));
    }
    return done;
}

static bool expect_table(level_reader *reader, const char *name) {
    const json_t *table = json_object_get(reader->level, name);
    return !table || json_is_object(table) ||
           log_error(&reader->log, NULL, "\"%s\" must be {\"name\": {...}, ...}, not %s", name,
                     describe_json(table).text);
}

/* A list is read only when those that it refers to are whole, so that one mistake is reported once. */
bool read_lists(level_reader *reader) {
    if (!expect_table(reader, "shapes") || !expect_table(reader, "scripts") || !expect_table(reader, "blueprints") ||
        !expect_table(reader, "files"))
        return false;
    bool others = read_list(reader, "owners", read_owner);
    others &= read_list(reader, "rooms", read_room) && read_list(reader, "rooms", find_neighbours);
    others &= read_list(reader, "interactions", read_interaction);
    return read_list(reader, "paths", read_path) && read_named_shapes(reader) &&
           read_list(reader, "objects", read_object) && read_list(reader, "objects", link_object) &&
           read_list(reader, "joints", read_joint) && read_list(reader, "objects", read_object_mail) &&
           read_mail(reader, &(location){NULL, "world", NO_INDEX}, json_object_get(reader->level, "world"),
                     SHOVE_THE_WORLD) &&
           read_list(reader, "guns", read_gun) && others;
}
