/* The fields of shapes and of a compound's parts. */
#include "systems/common/attributes.h"
#include "systems/rows.h"

/* clang-format off */

static const char *const SHAPE_NAMES[] = {
    "sphere", "capsule", "box", "wedge", "cylinder", "cone", "hull", "mesh", "heightfield", "compound", "solid", NULL};

enum { TAPERS = BIT(SHOVE_CAPSULE) | BIT(SHOVE_CYLINDER), TALL = TAPERS | BIT(SHOVE_CONE) };

#define KIND SHOVE_KIND_SHAPE
#define DEF shove_shape_def
static const field_row SHAPE_ROWS[] = {
    ROW("type", type, CHOICE(SHAPE_NAMES), EVERY, REQUIRED | FIXED, "The kind of shape."),
    ROW("size", size, MEASURED(VECTOR, "m", 0, SHAPE_MAX_SIZE), BIT(SHOVE_BOX) | BIT(SHOVE_WEDGE) | BIT(SHOVE_HEIGHTFIELD),
        REQUIRED | FIXED, "Full edge lengths."),
    ROW("radius", radius, NUMBER("m", 0, SHAPE_MAX_SIZE), TALL | BIT(SHOVE_SPHERE), REQUIRED | FIXED,
        "The radius; at the bottom, if it tapers."),
    ROW("height", height, NUMBER("m", 0, SHAPE_MAX_SIZE), TALL, REQUIRED | FIXED,
        "Along Y: overall, or for a capsule between the centres of its caps."),
    ROW("radius_top", radius_top, NUMBER("m", 0, SHAPE_MAX_SIZE), TAPERS, OPTIONAL | FIXED, "The radius at the top."),
};
#undef KIND
#undef DEF

#define KIND SHOVE_KIND_PART
#define DEF shove_part_def
static const field_row PART_ROWS[] = {
    ROW("shape", shape, PLAIN(SHAPE), EVERY, REQUIRED | FIXED, "Its geometry."),
    ROW("position", position, VECTOR("m", SHAPE_MAX_SIZE), EVERY, FIXED, "Within the compound."),
    ROW("rotation", rotation, ROTATION, EVERY, FIXED, "Within the compound."),
    ROW("scale", scale, SCALE, EVERY, UNIFORM | FIXED, "Along its own axes."),
    ROW("density", density, DENSITY, EVERY, OPTIONAL | FIXED, "In place of the object's."),
    ROW("friction", friction, FRICTION, EVERY, OPTIONAL | FIXED, "In place of the object's."),
    ROW("restitution", restitution, RESTITUTION, EVERY, OPTIONAL | FIXED, "In place of the object's."),
    ROW("friction_combine", friction_combine, CHOICE(COMBINE_NAMES), EVERY, FIXED, "In place of the object's."),
    ROW("restitution_combine", restitution_combine, CHOICE(COMBINE_NAMES), EVERY, FIXED, "In place of the object's."),
    ROW("class", class_name, PLAIN(TEXT), EVERY, OPTIONAL | FIXED, "In place of the object's."),
    ROW("color", color, COLOR, EVERY, OPTIONAL | FIXED, "In place of the object's."),
    ROW("sensor", sensor, PLAIN(BOOLEAN), EVERY, FIXED, "It reports what enters it, never blocks, and has no mass."),
};

/* clang-format on */

const field_table SHAPE_TABLE = {TABLE_OF("shape", SHAPE_ROWS, SHOVE_SHAPE)};
const field_table PART_TABLE = {TABLE_OF("part", PART_ROWS, SHOVE_PART)};
