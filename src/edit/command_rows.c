/* The fields of commands. */
#include "systems/rows.h"

/* clang-format off */

static const char *const COMMAND_NAMES[] = {
    "spawn", "remove", "duplicate", "paint", "set", "join", "subtract", "unite", "intersect", "blueprint", "thaw",
    "aim", "grab", "reel", "turn", "resize", "snap", "mode", "freeze", "release", "throw",
    "push", "walk", "jump", "fly", "sit", "stand", "equip", "input",
    "backend", "undo", "redo", NULL};
static const char *const HISTORY_NAMES[] = {"step", "merge", "none", NULL};
static const char *const GUN_MODE_NAMES[] = {"carry", "place", NULL};

#define DO(type) BIT(SHOVE_DO_##type)
#define CUTS (DO(SUBTRACT) | DO(UNITE) | DO(INTERSECT))
#define ACTS (DO(BACKEND) - DO(AIM)) /* from the first of these up to the second */
#define GROUPS (DO(REMOVE) | DO(DUPLICATE) | DO(PAINT) | DO(THAW) | DO(FREEZE))
#define POSED (DO(DUPLICATE) | CUTS | DO(BLUEPRINT) | DO(AIM))

#define KIND SHOVE_KIND_COMMAND
#define DEF shove_command
static const field_row COMMAND_ROWS[] = {
    ROW("type", type, CHOICE(COMMAND_NAMES), EVERY, REQUIRED, "What it does."),
    ROW("owner", owner, PLAIN(TEXT), EVERY, OPTIONAL, "Whose rights and budgets it has. If left out, the level's."),
    ROW("history", history, CHOICE(HISTORY_NAMES), EVERY, 0, "Whether it is an undo step, part of the last, or none."),
    ROW("actor", actor, PLAIN(ID), ACTS, OPTIONAL, "The character or other object that acts."),
    ROW("target", target, PLAIN(ID), GROUPS | CUTS | DO(SET) | DO(PUSH) | DO(SIT) | DO(EQUIP), OPTIONAL,
        "What it is done to."),
    ROW("other", other, PLAIN(ID), CUTS, OPTIONAL, "The second solid, which is used up."),
    ROW("group", group, PLAIN(BOOLEAN), GROUPS, 0, "Whether it is also done to all that is jointed to the target."),
    ROW("on", on, PLAIN(BOOLEAN), DO(FLY), 0, "Whether to fly."),
    ROW("local_frame", local_frame, PLAIN(BOOLEAN), DO(PUSH), 0, "Whether the impulses are in the target's axes."),
    ROW("mode", mode, CHOICE(GUN_MODE_NAMES), DO(GRAB) | DO(MODE), 0, "How the gun holds."),
    ROW("position", position, POSITION, POSED, 0, "Of the copy, the cutter, the blueprint or the tool."),
    ROW("rotation", rotation, ROTATION, POSED | DO(TURN), 0, "Of the same; or the turn, in the tool's axes."),
    ROW("vector", vector, VECTOR("", SHOVE_MAX_PUSH), DO(PAINT) | DO(PUSH) | DO(WALK), 0,
        "The colour, the impulse or the velocity."),
    ROW("angular", angular, VECTOR("N m s", SHOVE_MAX_PUSH), DO(PUSH), 0, "The angular impulse."),
    ROW("amount", amount, NUMBER("", -1e6, 1e6), DO(REEL) | DO(RESIZE) | DO(SNAP) | DO(THROW) | DO(JUMP), 0,
        "The distance, the factor, the grid or the speed."),
    ROW("angle", angle, NUMBER("rad", 0, 3.15), DO(SNAP), 0, "The angle that turns snap to."),
    ROW("name", name, PLAIN(TEXT), DO(SET) | DO(INPUT) | DO(UNDO) | DO(REDO), OPTIONAL,
        "The field, the action, or whose step it is."),
    ROW("shape", shape, PLAIN(SHAPE), CUTS, OPTIONAL, "The cutter, when it is no object."),
};

/* clang-format on */

_Static_assert(COUNT(COMMAND_NAMES) == SHOVE_DO_REDO + 2, "each type has a name");

const field_table COMMAND_TABLE = {TABLE_OF("command", COMMAND_ROWS, SHOVE_COMMAND)};
