/* The table of systems, and the tables of fields and of mobilities that follow from it. */
#include "systems/arcade/fields.h"
#include "systems/attachment/fields.h"
#include "systems/characters/fields.h"
#include "systems/common/attributes.h"
#include "systems/common/joint_fields.h"
#include "systems/gun/fields.h"
#include "systems/mail/fields.h"
#include "systems/owners/fields.h"
#include "systems/paths/fields.h"
#include "systems/rooms/fields.h"
#include "systems/tanks/fields.h"
#include "world/objects/mobility.h"

#define NONE()

/* A row is a system's name, as in its DECLARE_SYSTEM, and the macros that list its attributes, its fields of joints and
 * its settings of the world. Hooks run from the top down. Where the order matters:
 * - guns hold things, rooms stop them and owners cut their power, each going by what the one before has done;
 * - crushes are found before rooms follow what has moved;
 * - those who stand on an object that is removed step off it before its riders are detached. */
/* clang-format off */
#define SYSTEMS(ROW_OF) \
    ROW_OF(MAIL,       SCRIPT_ATTRIBUTES,     NONE,               SCRIPT_SETTINGS) \
    ROW_OF(GUN,        NONE,                  NONE,               GUN_SETTINGS) \
    ROW_OF(EDIT,       NONE,                  NONE,               NONE) \
    ROW_OF(CRUSH,      NONE,                  NONE,               NONE) \
    ROW_OF(ROOMS,      ROOM_ATTRIBUTES,       NONE,               NONE) \
    ROW_OF(OWNERS,     OWNER_ATTRIBUTES,      OWNER_JOINT_FIELDS, OWNER_SETTINGS) \
    ROW_OF(TANKS,      TANK_ATTRIBUTES,       NONE,               TANK_SETTINGS) \
    ROW_OF(PUSH,       NONE,                  NONE,               NONE) \
    ROW_OF(ARCADE,     ARCADE_ATTRIBUTES,     NONE,               NONE) \
    ROW_OF(PATHS,      PATH_ATTRIBUTES,       NONE,               NONE) \
    ROW_OF(CHARACTERS, CHARACTER_ATTRIBUTES,  NONE,               CHARACTER_SETTINGS) \
    ROW_OF(ATTACHMENT, ATTACHMENT_ATTRIBUTES, NONE,               NONE)
/* clang-format on */

#define AS_INDEX(name, ...) name##_INDEX,
#define AS_DECLARATION(name, ...) \
    DECLARE_SYSTEM(name); \
    const size_t name##_ROW = name##_INDEX;
#define AS_ENTRY(name, ...) &name##_SYSTEM,
#define AS_ATTRIBUTES(name, attributes, joint_fields, settings) attributes()
#define AS_JOINT_FIELDS(name, attributes, joint_fields, settings) joint_fields()
#define AS_SETTINGS(name, attributes, joint_fields, settings) settings()

enum { SYSTEMS(AS_INDEX) ROW_COUNT };
SYSTEMS(AS_DECLARATION)
const system_def *const SYSTEM_TABLE[] = {SYSTEMS(AS_ENTRY)};
const size_t SYSTEM_COUNT = ROW_COUNT;

const mobility_handler *const MOBILITY_HANDLERS[] = {
    [SHOVE_RIGID] = &RIGID_HANDLER,       [SHOVE_ARCADE] = &ARCADE_HANDLER,     [SHOVE_CHARACTER] = &CHARACTER_HANDLER,
    [SHOVE_ON_PATH] = &PATH_HANDLER,      [SHOVE_SCRIPTED] = &SCRIPTED_HANDLER, [SHOVE_ATTACHED] = &ATTACHED_HANDLER,
    [SHOVE_ANCHORED] = &ANCHORED_HANDLER, [SHOVE_SCENERY] = &SCENERY_HANDLER,
};

#define KIND SHOVE_KIND_OBJECT
#define DEF shove_object_def
static const field_row OBJECT_ROWS[] = {COMMON_ATTRIBUTES() SYSTEMS(AS_ATTRIBUTES)};
#undef KIND
#undef DEF

#define KIND SHOVE_KIND_JOINT
#define DEF shove_joint_def
static const field_row JOINT_ROWS[] = {COMMON_JOINT_FIELDS() SYSTEMS(AS_JOINT_FIELDS)};
#undef KIND
#undef DEF

#define KIND SHOVE_KIND_WORLD
#define DEF shove_world_def
static const field_row WORLD_ROWS[] = {COMMON_SETTINGS() SYSTEMS(AS_SETTINGS)};

/* Unrolled over constants, this is a comparison or two for each row, and reads neither the table nor the defaults. */
static void differing_attributes(const void *def, row_set *rows) {
    static const shove_object_def DEFAULTS = SHOVE_OBJECT();
    *rows = (row_set){0};
#pragma GCC unroll 1024
    for (size_t i = 0; i < COUNT(OBJECT_ROWS); i++)
        if (__builtin_expect(row_differs(&OBJECT_ROWS[i], def, &DEFAULTS), 0))
            rows_add(rows, i);
}

static const field_table OBJECT_TABLE = {TABLE_OF("object", OBJECT_ROWS, SHOVE_OBJECT),
                                         .differing = differing_attributes};
static const field_table JOINT_TABLE = {TABLE_OF("joint", JOINT_ROWS, SHOVE_JOINT)};
static const field_table WORLD_TABLE = {TABLE_OF("world", WORLD_ROWS, SHOVE_WORLD)};

const field_table *const FIELD_TABLES[] = {
    [SHOVE_KIND_WORLD] = &WORLD_TABLE, [SHOVE_KIND_OBJECT] = &OBJECT_TABLE, [SHOVE_KIND_JOINT] = &JOINT_TABLE,
    [SHOVE_KIND_PATH] = &PATH_TABLE,   [SHOVE_KIND_ROOM] = &ROOM_TABLE,     [SHOVE_KIND_SHAPE] = &SHAPE_TABLE,
    [SHOVE_KIND_PART] = &PART_TABLE,   [SHOVE_KIND_OWNER] = &OWNER_TABLE,   [SHOVE_KIND_COMMAND] = &COMMAND_TABLE,
};
