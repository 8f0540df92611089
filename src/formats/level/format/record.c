#include "formats/level/format/record.h"

#include <string.h>

#define LIST_OF(item) "{\"type\": \"array\", \"items\": " item "}"
#define TRIPLE_OF(item) "{\"type\": \"array\", \"minItems\": 3, \"maxItems\": 3, \"items\": " item "}"
#define RECORD(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define TABLE_OF(item) "{\"type\": \"object\", \"additionalProperties\": " item "}"
#define ANY_OBJECT "{\"type\": \"object\"}"
#define OR_PACKED(form) "{\"anyOf\": [" form ", {\"type\": \"string\"}]}"
#define NUMBER "{\"type\": \"number\"}"
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define REQUIRED .flags = SHOVE_FIELD_REQUIRED

const char *const BACKEND_NAMES[] = {"native", "ode", NULL};

/* clang-format off */
/* What a level and a blueprint both have. */
#define FRAGMENT_MEMBERS(marks) \
    {{"shove", .help = "The format's version.", .flags = (marks)}, "1", "{\"const\": 1}"}, \
    {{"$schema", .type = SHOVE_TYPE_TEXT, .help = "Where an editor finds the output of `shove schema`."}}, \
    {{"objects", .help = "Everything in it."}, "list of objects", LIST_OF(RECORD("object"))}, \
    {{"joints", .help = "What holds objects together."}, "list of joints", LIST_OF(RECORD("joint"))}, \
    {{"paths", .help = "Keyframes for objects to follow."}, "list of paths", LIST_OF(RECORD("path"))}, \
    {{"shapes", .help = "A name from here may stand for a shape."}, "shapes by name", TABLE_OF(RECORD("shape"))}, \
    {{"scripts", .help = "A name from here may stand for a script."}, "scripts by name", TABLE_OF(RECORD("script"))}
#define MAIL_MEMBERS \
    {{"mail", .help = "Its user mailboxes."}, "plain data by key", ANY_OBJECT}, \
    {{"script_state", .help = "In a save: how far its script has come."}, "plain data by key", \
     ANY_OBJECT}
/* clang-format on */

static const file_member LEVEL_MEMBERS[] = {
    FRAGMENT_MEMBERS(SHOVE_FIELD_REQUIRED),
    {{"world", .help = "Settings of the whole world."}, "world", RECORD("world")},
    {{"rooms", .help = "Regions that run only near a watched object."}, "list of rooms", LIST_OF(RECORD("room"))},
    {{"interactions", .help = "What happens when two classes meet."},
     "list of interactions",
     LIST_OF(RECORD("interaction"))},
    {{"owners", .help = "Players' own budgets and tanks."}, "list of owners", LIST_OF(RECORD("owner"))},
    {{"blueprints", .help = "What scripts and players may place."},
     "blueprints by name",
     TABLE_OF(RECORD("blueprint"))},
    {{"clock", .help = "In a save: when it was made."}, "clock", RECORD("clock")},
    {{"guns", .help = "In a save: the guns that have been used."}, "list of guns", LIST_OF(RECORD("gun"))},
    {{"files", .help = "In a save: the meshes, blueprints and scripts that scripts name."},
     "contents by name",
     ANY_OBJECT},
    {{"resume", .help = "In a save: what lets it continue bit for bit."}, "resume", RECORD("resume")},
    {{NULL}},
};

static const file_member BLUEPRINT_MEMBERS[] = {
    {{"file", .type = SHOVE_TYPE_TEXT, .help = "A file inside the level's folder, in place of all the rest."}},
    FRAGMENT_MEMBERS(0),
    {{NULL}},
};

static const file_member OBJECT_MEMBERS[] = {MAIL_MEMBERS, {{NULL}}};

static const file_member WORLD_MEMBERS[] = {
    {{"backend", .type = SHOVE_TYPE_TEXT, .help = "The physics system: \"native\" (the default) or \"ode\"."}},
    MAIL_MEMBERS,
    {{NULL}},
};

static const file_member SHAPE_MEMBERS[] = {
    {{"points", .unit = "m", .help = "The points that the hull wraps."},
     "list of [x, y, z]",
     OR_PACKED(LIST_OF(TRIPLE_OF(NUMBER))),
     .shape_types = 1 << SHOVE_HULL},
    {{"vertices", .unit = "m", .help = "The triangles' corners."},
     "list of [x, y, z]",
     OR_PACKED(LIST_OF(TRIPLE_OF(NUMBER))),
     .shape_types = 1 << SHOVE_MESH},
    {{"triangles", .help = "Indices into `vertices`, from 0, counter-clockwise."},
     "list of [a, b, c]",
     OR_PACKED(LIST_OF(TRIPLE_OF("{\"type\": \"integer\", \"minimum\": 0}"))),
     .shape_types = 1 << SHOVE_MESH},
    {{"file", .type = SHOVE_TYPE_TEXT,
      .help = "An OBJ, STL, glTF or GLB file, relative to the level, in place of those lists."},
     .shape_types = 1 << SHOVE_HULL | 1 << SHOVE_MESH},
    {{"heights", .help = "Rows from -Z to +Z, each from -X to +X. The Y of `size` multiplies them.", REQUIRED},
     "list of lists of numbers",
     LIST_OF(LIST_OF(NUMBER)),
     .shape_types = 1 << SHOVE_HEIGHTFIELD},
    {{"parts", .help = "The shapes that it is made of.", REQUIRED},
     "list of parts",
     LIST_OF(RECORD("part")),
     .shape_types = 1 << SHOVE_COMPOUND},
    {{"cells", .help = "Its convex pieces, which do not overlap.", REQUIRED},
     "list of cells",
     LIST_OF(RECORD("cell")),
     .shape_types = 1 << SHOVE_SOLID},
    {{NULL}},
};

static const file_member CELL_MEMBERS[] = {
    {{"faces", REQUIRED,
      .help = "Whole numbers: the inside has x px + y py + z pz <= offset, for p in cm, and the largest of x, y and z "
              "is 10,000,000 in size. Red, green and blue may follow."},
     "list of [x, y, z, offset]",
     LIST_OF(LIST_OF(NUMBER))},
    {{"density", .type = SHOVE_TYPE_NUMBER, .unit = "kg/m^3", .help = "In place of the object's."}},
    {{"friction", .type = SHOVE_TYPE_NUMBER, .help = "In place of the object's."}},
    {{"restitution", .type = SHOVE_TYPE_NUMBER, .help = "In place of the object's."}},
    {{"color", .type = SHOVE_TYPE_VECTOR, .help = "In place of the object's, for the faces that have none."}},
    {{NULL}},
};

static const file_member PATH_MEMBERS[] = {
    {{"keys", .help = "Where to be and when, in order of time.", REQUIRED}, "list of keys", LIST_OF(RECORD("key"))},
    {{NULL}},
};

static const file_member KEY_MEMBERS[] = {
    {{"time", .type = SHOVE_TYPE_NUMBER, .unit = "s", .help = "From 0, and later than the key before.", REQUIRED}},
    {{"position", .type = SHOVE_TYPE_VECTOR, .unit = "m", .help = "Of the object's origin.", REQUIRED}},
    {{"rotation", .type = SHOVE_TYPE_ROTATION,
      .help = "If left out, that of the nearest earlier or later key with one; else the object's own."}},
    {{NULL}},
};

static const file_member ROOM_MEMBERS[] = {
    {{"neighbours", .help = "The rooms that also run while this one holds a watched object."},
     "list of names",
     LIST_OF("{\"type\": \"string\"}")},
    {{NULL}},
};

static const file_member INTERACTION_MEMBERS[] = {
    {{"a", .type = SHOVE_TYPE_TEXT, .help = "A class; \"\" stands for objects that have none.", REQUIRED}},
    {{"b", .type = SHOVE_TYPE_TEXT, .help = "The class that it meets.", REQUIRED}},
    {{"response", .type = SHOVE_TYPE_CHOICE, .choices = NAMES("collide", "notify", "ignore", "one_way"),
      .help = "`collide` is the default. `notify` passes through with events. In `one_way`, a moves b and feels "
              "nothing."}},
    {{NULL}},
};

static const file_member CLOCK_MEMBERS[] = {
    {{"step", .type = SHOVE_TYPE_NUMBER, .help = "How many steps have been taken.", REQUIRED}},
    {{"time", .type = SHOVE_TYPE_NUMBER, .unit = "s", .help = "Simulated time.", REQUIRED}},
    {{NULL}},
};

static const file_member GUN_MEMBERS[] = {
    {{"holder", .type = SHOVE_TYPE_ID, .help = "The object whose gun it is.", REQUIRED}},
    {{"aimed", .type = SHOVE_TYPE_BOOLEAN, .help = "Until it is, the tool's frame is the holder's pose."}},
    {{"position", .type = SHOVE_TYPE_VECTOR, .unit = "m", .help = "Of the tool's frame, in the world."}},
    {{"rotation", .type = SHOVE_TYPE_ROTATION, .help = "Of the tool's frame, which looks along its -Z."}},
    {{"mode", .type = SHOVE_TYPE_CHOICE, .choices = NAMES("carry", "place"), .help = "How it holds."}},
    {{"grid", .type = SHOVE_TYPE_NUMBER, .unit = "m", .help = "What the target's position snaps to."}},
    {{"angle", .type = SHOVE_TYPE_NUMBER, .unit = "rad", .help = "What the target's rotation snaps to."}},
    {{"tool", .type = SHOVE_TYPE_ID, .help = "The scripted object in the holder's hand."}},
    {{"held", .type = SHOVE_TYPE_ID, .help = "The object that it holds."}},
    {{"owner", .type = SHOVE_TYPE_TEXT, .help = "Whose rights hold it; the level's, if left out."}},
    {{"grip", .type = SHOVE_TYPE_VECTOR, .unit = "m", .help = "The grabbed point, in the held object's frame."}},
    {{"grip_position", .type = SHOVE_TYPE_VECTOR, .unit = "m", .help = "Of the grip, in the tool's frame."}},
    {{"grip_rotation", .type = SHOVE_TYPE_ROTATION, .help = "Of the grip, in the tool's frame."}},
    {{"members", .help = "The group that it is placing, from the held object on."},
     "list of members",
     LIST_OF(RECORD("member"))},
    {{NULL}},
};

static const file_member GUN_MEMBER_MEMBERS[] = {
    {{"object", .type = SHOVE_TYPE_ID, .help = "One of the group that a gun is placing.", REQUIRED}},
    {{"position", .type = SHOVE_TYPE_VECTOR, .unit = "m", .help = "Relative to the grip."}},
    {{"rotation", .type = SHOVE_TYPE_ROTATION, .help = "Relative to the grip."}},
    {{NULL}},
};

static const file_member RESUME_MEMBERS[] = {
    {{"digest", .type = SHOVE_TYPE_TEXT, .help = "Of the rest of the save, so that an edit is noticed."}},
    {{"data", .type = SHOVE_TYPE_TEXT, .help = "Ids, orders and the solver's caches, for one release, in base 64."}},
    {{NULL}},
};

const record_format LEVEL_RECORD = {"level", "a part of a level", .members = LEVEL_MEMBERS};
const record_format WORLD_RECORD = {"world", "a setting of the world", true, SHOVE_KIND_WORLD,
                                    .members = WORLD_MEMBERS};
const record_format OBJECT_RECORD = {"object", "an attribute", true, SHOVE_KIND_OBJECT, "mobility", OBJECT_MEMBERS};
const record_format CELL_RECORD = {"cell", "a field of a cell", .members = CELL_MEMBERS};
const record_format OWNER_RECORD = {"owner", "a field of an owner", true, SHOVE_KIND_OWNER};
const record_format BLUEPRINT_RECORD = {"blueprint", "a part of a blueprint", .members = BLUEPRINT_MEMBERS};
const record_format CLOCK_RECORD = {"clock", "a field of the clock", .members = CLOCK_MEMBERS};
const record_format GUN_RECORD = {"gun", "a field of a gun", .members = GUN_MEMBERS};
const record_format GUN_MEMBER_RECORD = {"member", "a field of a gun's member", .members = GUN_MEMBER_MEMBERS};
const record_format RESUME_RECORD = {"resume", "a part of \"resume\"", .members = RESUME_MEMBERS};
const record_format SHAPE_RECORD = {"shape", "a field of a shape", true, SHOVE_KIND_SHAPE, "type", SHAPE_MEMBERS};
const record_format PART_RECORD = {"part", "a field of a part", true, SHOVE_KIND_PART};
const record_format JOINT_RECORD = {"joint", "a field of a joint", true, SHOVE_KIND_JOINT, "type"};
const record_format PATH_RECORD = {"path", "a field of a path", true, SHOVE_KIND_PATH, .members = PATH_MEMBERS};
const record_format KEY_RECORD = {"key", "a field of a key", .members = KEY_MEMBERS};
const record_format ROOM_RECORD = {"room", "a field of a room", true, SHOVE_KIND_ROOM, .members = ROOM_MEMBERS};
const record_format INTERACTION_RECORD = {"interaction", "a field of an interaction", .members = INTERACTION_MEMBERS};

const record_format *const RECORDS[] = {
    &LEVEL_RECORD,     &WORLD_RECORD, &OBJECT_RECORD, &SHAPE_RECORD,      &PART_RECORD,        &CELL_RECORD,
    &JOINT_RECORD,     &PATH_RECORD,  &KEY_RECORD,    &ROOM_RECORD,       &INTERACTION_RECORD, &OWNER_RECORD,
    &BLUEPRINT_RECORD, &CLOCK_RECORD, &GUN_RECORD,    &GUN_MEMBER_RECORD, &RESUME_RECORD,      NULL};

bool next_field(field_cursor *cursor) {
    const record_format *format = cursor->format;
    if (!cursor->member && format->has_table) {
        cursor->field = shove_field_at(format->kind, cursor->index++);
        if (cursor->field)
            return true;
    }
    cursor->member = cursor->member ? cursor->member + 1 : format->members;
    cursor->field = cursor->member && cursor->member->field.name ? &cursor->member->field : NULL;
    return cursor->field != NULL;
}

const file_member *find_member(const record_format *format, const char *name) {
    for (const file_member *member = format->members; member && member->field.name; member++)
        if (strcmp(member->field.name, name) == 0)
            return member;
    return NULL;
}

const shove_field *find_field(const record_format *format, const char *name) {
    const file_member *member = find_member(format, name);
    return member ? &member->field : format->has_table ? shove_field_find(format->kind, name) : NULL;
}

bool field_is_used(const record_format *format, const shove_field *field, int variant) {
    if (variant == ANY_VARIANT)
        return true;
    const file_member *member = find_member(format, field->name);
    return member ? !member->shape_types || member->shape_types >> variant & 1 : shove_field_applies(field, variant);
}
