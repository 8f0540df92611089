#include "edit/table.h"

#include "edit/commands/building.h"
#include "edit/commands/calls.h"
#include "edit/commands/checks.h"
#include "edit/commands/copying.h"
#include "edit/commands/freezing.h"
#include "edit/commands/grabbing.h"
#include "edit/commands/gun.h"
#include "edit/commands/players.h"
#include "edit/commands/resizing.h"
#include "edit/commands/session.h"
#include "systems/rows.h"

#include <string.h>

#define CUT_FIELDS "target other shape position rotation"
#define PUSH_FIELDS "actor target vector angular local_frame"

/* clang-format off */

/* After the type come the members of `change_kind`. */
#define COMMANDS(X) \
    X(SPAWN,     "spawn",     "object",                         RIGHT_ACT,     true,  check_spawn,     do_spawn) \
    X(REMOVE,    "remove",    "target group",                   RIGHT_VARIES,  true,  NULL,            do_remove) \
    X(DUPLICATE, "duplicate", "target group position rotation", RIGHT_VARIES,  true,  NULL,            do_duplicate) \
    X(PAINT,     "paint",     "target group vector",            RIGHT_VARIES,  true,  NULL,            do_paint) \
    X(SET,       "set",       "target name value",              RIGHT_EDIT,    true,  check_set,       do_set) \
    X(JOIN,      "join",      "joint",                          RIGHT_ACT,     true,  check_join,      do_join) \
    X(SUBTRACT,  "subtract",  CUT_FIELDS,                       RIGHT_VARIES,  true,  NULL,            do_cut) \
    X(UNITE,     "unite",     CUT_FIELDS,                       RIGHT_VARIES,  true,  NULL,            do_cut) \
    X(INTERSECT, "intersect", CUT_FIELDS,                       RIGHT_VARIES,  true,  NULL,            do_cut) \
    X(BLUEPRINT, "blueprint", "blueprint position rotation",    RIGHT_ACT,     true,  check_blueprint, do_blueprint) \
    X(THAW,      "thaw",      "target group",                   RIGHT_VARIES,  true,  NULL,            do_thaw) \
    \
    X(AIM,       "aim",       "actor position rotation",        RIGHT_CONTROL, false, NULL,            do_aim) \
    X(GRAB,      "grab",      "actor mode",                     RIGHT_CONTROL, true,  NULL,            do_grab) \
    X(REEL,      "reel",      "actor amount",                   RIGHT_CONTROL, false, NULL,            do_reel) \
    X(TURN,      "turn",      "actor rotation",                 RIGHT_CONTROL, false, NULL,            do_turn) \
    X(RESIZE,    "resize",    "actor amount",                   RIGHT_CONTROL, true,  NULL,            do_resize) \
    X(SNAP,      "snap",      "actor amount angle",             RIGHT_CONTROL, false, NULL,            do_snap) \
    X(MODE,      "mode",      "actor mode",                     RIGHT_CONTROL, false, NULL,            do_mode) \
    X(FREEZE,    "freeze",    "actor target group",             RIGHT_VARIES,  true,  NULL,            do_freeze) \
    X(RELEASE,   "release",   "actor",                          RIGHT_CONTROL, false, NULL,            do_release) \
    X(THROW,     "throw",     "actor amount",                   RIGHT_CONTROL, false, NULL,            do_throw) \
    \
    X(PUSH,      "push",      PUSH_FIELDS,                      RIGHT_CONTROL, false, NULL,            do_push) \
    X(WALK,      "walk",      "actor vector",                   RIGHT_CONTROL, false, NULL,            do_walk) \
    X(JUMP,      "jump",      "actor amount",                   RIGHT_CONTROL, false, NULL,            do_jump) \
    X(FLY,       "fly",       "actor on",                       RIGHT_CONTROL, false, NULL,            do_fly) \
    X(SIT,       "sit",       "actor target",                   RIGHT_CONTROL, false, NULL,            do_sit) \
    X(STAND,     "stand",     "actor",                          RIGHT_CONTROL, false, NULL,            do_stand) \
    X(EQUIP,     "equip",     "actor target",                   RIGHT_CONTROL, false, NULL,            do_equip) \
    X(INPUT,     "input",     "actor name value",               RIGHT_CONTROL, false, check_input,     do_input) \
    \
    X(BACKEND,   "backend",   "backend",                        RIGHT_LEVEL,   false, NULL,            do_backend, \
      "switch the back end") \
    X(UNDO,      "undo",      "name",                           RIGHT_ACT,     false, NULL,            do_undo) \
    X(REDO,      "redo",      "name",                           RIGHT_ACT,     false, NULL,            do_undo)

#define AS_KIND(type, ...) [REQUEST_COMMAND + SHOVE_DO_##type] = {__VA_ARGS__},
#define AS_NAME(type, name, ...) [SHOVE_DO_##type] = (name),
#define CALL(kind, ...) [REQUEST_##kind] = {NULL, "", __VA_ARGS__}

static const change_kind KINDS[] = {
    CALL(SPAWN,       RIGHT_ACT,    false, check_spawn,      do_spawn),
    CALL(JOIN,        RIGHT_ACT,    false, check_join,       do_join),
    CALL(REMOVE,      RIGHT_VARIES, false, NULL,             call_remove),
    CALL(SET,         RIGHT_EDIT,   false, check_field_name, do_set),
    CALL(SET_SEVERAL, RIGHT_EDIT,   false, NULL,             call_set_several),
    CALL(MOVE,        RIGHT_EDIT,   false, check_target,     call_move),
    CALL(ADD_LOAD,    RIGHT_EDIT,   false, check_target,     call_add_load),
    CALL(ATTACH,      RIGHT_EDIT,   false, check_target,     call_attach),
    CALL(DETACH,      RIGHT_VARIES, false, check_target,     call_detach),
    CALL(PUSH,        RIGHT_ACT,    false, check_push,       call_push),
    CALL(CUT,         RIGHT_VARIES, false, NULL,             call_cut),
    CALL(WRITE_MAIL,  RIGHT_EDIT,   false, NULL,             call_write_mail),
    CALL(SET_MAILBOX, RIGHT_EDIT,   false, NULL,             call_set_mailbox),
    CALL(ADD_ROOM,    RIGHT_LEVEL,  false, NULL,             call_add_room, "make a room"),
    CALL(ADD_PATH,    RIGHT_LEVEL,  false, NULL,             call_add_path, "make a path"),
    CALL(INTERACT,    RIGHT_LEVEL,  false, NULL,             call_interact, "change the interaction table"),
    COMMANDS(AS_KIND)
};

static const char *const COMMAND_NAMES[] = {COMMANDS(AS_NAME) [COUNT(KINDS) - REQUEST_COMMAND] = NULL};
static const char *const HISTORY_NAMES[] = {"step", "merge", "none", NULL};
static const char *const GUN_MODE_NAMES[] = {"carry", "place", NULL};

/* Which commands read a field is in their rows above, so its `uses` is 0. */
#define KIND SHOVE_KIND_COMMAND
#define DEF shove_command
#define FIELD(label, member, typed, ...) ROW(label, member, GROUPED(typed), 0, __VA_ARGS__)
static const field_row COMMAND_ROWS[] = {
    FIELD("type", type, CHOICE(COMMAND_NAMES), REQUIRED, "What it does."),
    FIELD("owner", owner, PLAIN(TEXT), OPTIONAL, "Whose rights and budgets it has. If left out, the level's."),
    FIELD("history", history, CHOICE(HISTORY_NAMES), 0, "Whether it is an undo step, part of the last, or none."),
    FIELD("actor", actor, PLAIN(ID), OPTIONAL, "The character or other object that acts."),
    FIELD("target", target, PLAIN(ID), OPTIONAL, "What it is done to."),
    FIELD("other", other, PLAIN(ID), OPTIONAL, "The second solid, which is used up."),
    FIELD("group", group, PLAIN(BOOLEAN), 0, "Whether it is also done to all that is jointed to the target."),
    FIELD("on", on, PLAIN(BOOLEAN), 0, "Whether to fly."),
    FIELD("local_frame", local_frame, PLAIN(BOOLEAN), 0, "Whether the impulses are in the target's axes."),
    FIELD("mode", mode, CHOICE(GUN_MODE_NAMES), 0, "How the gun holds."),
    FIELD("position", position, POSITION, 0, "Of the copy, the cutter, the blueprint or the tool."),
    FIELD("rotation", rotation, ROTATION, 0, "Of the same; or the turn, in the tool's axes."),
    FIELD("vector", vector, VECTOR("", SHOVE_MAX_PUSH), 0, "The colour, the impulse or the velocity."),
    FIELD("angular", angular, VECTOR("N m s", SHOVE_MAX_PUSH), 0, "The angular impulse."),
    FIELD("amount", amount, NUMBER("", -1e6, 1e6), 0, "The distance, the factor, the grid or the speed."),
    FIELD("angle", angle, NUMBER("rad", 0, 3.15), 0, "The angle that turns snap to."),
    FIELD("name", name, PLAIN(TEXT), OPTIONAL, "The field, the action, or whose step it is."),
    FIELD("shape", shape, PLAIN(SHAPE), OPTIONAL, "The cutter, when it is no object."),
};

/* clang-format on */

const change_kind *kind_of(const request *asked) {
    return &KINDS[asked->kind + (asked->kind == REQUEST_COMMAND ? asked->command.type : 0)];
}

static bool has_word(const char *words, const char *word) {
    size_t size = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += size)
        if ((at == words || at[-1] == ' ') && (!at[size] || at[size] == ' '))
            return true;
    return false;
}

bool kind_reads(const change_kind *kind, const char *field) { return has_word(kind->reads, field); }

static bool applies(const shove_field *field, int type) {
    return type >= 0 && (size_t)type < COUNT(KINDS) - REQUEST_COMMAND &&
           (has_word("type owner history", field->name) || kind_reads(&KINDS[REQUEST_COMMAND + type], field->name));
}

const field_table COMMAND_TABLE = {TABLE_OF("command", COMMAND_ROWS, SHOVE_COMMAND), .applies = applies};
