/* A monkey makes arbitrary calls on a world. This has what it remembers, and how it chooses arguments. */
#ifndef SHOVE_TESTS_MONKEY_STATE_H
#define SHOVE_TESTS_MONKEY_STATE_H

#include "monkey/shapes.h"
#include "support/fingerprint.h"

enum { PLAYERS = 3, OLD_IDS = 4, MOST_HELD = 32, SNAPSHOTS = 2, MOST_MOVES = 48 };

typedef struct monkey {
    shove_world *world;
    choices from;
    const char *save_file; /* null: it never saves */
    bool traces;           /* it prints each call */
    char players[PLAYERS][24];
    unsigned visitors; /* how many players have come and gone */
    char new_name[24];
    unsigned names;
    shove_id old_ids[OLD_IDS];
    const shove_shape *held[MOST_HELD]; /* until the move ends */
    size_t held_count;
    shove_blueprint *blueprint;
    shove_snapshot *snapshots[SNAPSHOTS];
    uint64_t snapshot_hashes[SNAPSHOTS];
    bool rehearsing; /* what it does now will be done again, so it must change nothing outside the world */

    fingerprint before;           /* the present call */
    const shove_command *command; /* that the call gives; else null */
    bool is_plain; /* the call does not go down the corridor, and an owner that it names is known even if it fails */
    size_t move;
    uint64_t accepted[MOST_MOVES], refused;
} monkey;

static const char *const NAMES[] = {"north", "south", "east", "west"};

/* They keep their state in mail, so they go on alike after a load or a restore. */
static const char *const SCRIPTS[] = {
    "function on_step(n) if n % 7 == 0 then pcall(self.add_impulse, self, {0, math.random(200), 0}) end end",
    "function on_touch(other) self.mail.last = other; pcall(function() other.mail.hit = world.step end) end\n"
    "function on_mail(key) self.mail.heard = (self.mail.heard or 0) + 1 end",
    "function on_step(n) if n % 50 == 0 then\n"
    "  pcall(world.spawn, {shape = {type = 'sphere', radius = 0.1 + math.random() / 4},\n"
    "    position = self.position + {0, 2, 0}, script = {source = 'function on_touch() self:remove() end --' .. n}})\n"
    "end end",
    "function on_step(n) if n % 10 == 0 then\n"
    "  for _, other in ipairs(world.near(self.position, 2)) do pcall(self.push, self, other, {50, 90, 0}) end\n"
    "end end",
    "function on_input(player, action, value) self.mail[action] = player; pcall(world.undo) end\n"
    "function on_enter(other) pcall(other.paint, other, {1, 0, 0}) end",
    "function on_start() self.mail.born = world.step end\n"
    "function on_step(n) if n > (self.mail.born or 0) + 20 then error('worn out') end end",
    "function on_crush(other) pcall(other.remove, other) end function on_break() self:remove() end",
    "this is not Lua",
};

static inline shove_id any_living(monkey *it, shove_kind kind) {
    size_t count = shove_count(it->world, kind);
    shove_id id = shove_first(it->world, kind);
    for (size_t skips = count ? below(&it->from, count) : 0; skips; skips--)
        id = shove_next(it->world, id);
    return id;
}

/* Now and then it is none, of another kind, long gone, or was never given out. */
static inline shove_id any_id(monkey *it, shove_kind kind) {
    choices *from = &it->from;
    if (!one_in(from, 16))
        return any_living(it, kind);
    shove_id *old = &PICK(from, it->old_ids);
    switch (below(from, 6)) {
    case 0:
        return below(from, 2) ? SHOVE_THE_WORLD : SHOVE_NO_ID;
    case 1:
        return *old ^ (shove_id)1 << below(from, 64);
    case 2:
    case 3:
        return *old;
    default:
        return *old = any_living(it, (shove_kind)(SHOVE_KIND_OBJECT + below(from, 4)));
    }
}

static inline shove_id any_object(monkey *it) { return any_id(it, SHOVE_KIND_OBJECT); }

static inline const char *wild_text(choices *from) {
    static const char *const ODD[] = {NULL, "", "%s%n", "\"\\\n\x1b", "caf\xc3\xa9"};
    static char long_text[SHOVE_MAX_TEXT + 2];
    memset(long_text, 'x', SHOVE_MAX_TEXT + 1);
    return one_in(from, 3) ? long_text + below(from, 2) : PICK(from, ODD);
}

/* One of a few, or one that has never been used. */
static inline const char *any_name(monkey *it) {
    if (goes_wild(&it->from))
        return wild_text(&it->from);
    if (!one_in(&it->from, 4))
        return PICK(&it->from, NAMES);
    snprintf(it->new_name, sizeof it->new_name, "thing %09u", it->names++);
    return it->new_name;
}

static inline const char *any_player(monkey *it) { return PICK(&it->from, it->players); }
static inline const char *any_owner(monkey *it) { return one_in(&it->from, 2) ? any_player(it) : NULL; }

/* Most often the level, or the player whose thing it is. */
static inline const char *owner_for(monkey *it, shove_id id) {
    const char *owner = shove_owner_of(it->world, id);
    if (one_in(&it->from, 3))
        return any_owner(it);
    for (size_t i = 0; owner && i < PLAYERS; i++)
        if (strcmp(owner, it->players[i]) == 0)
            return it->players[i];
    return NULL;
}

static inline const shove_shape *hold(monkey *it, const shove_shape *shape) {
    REQUIRE(it->held_count < MOST_HELD, "a move made too many shapes");
    return it->held[it->held_count++] = shape;
}

/* It lasts until the move ends. It may be null, or an object's own. */
static inline const shove_shape *any_shape(monkey *it) {
    shove_value value = shove_none();
    if (!one_in(&it->from, 8))
        return hold(it, any_new_shape(&it->from, it->world, 2));
    shove_id id = any_object(it);
    if (goes_wild(&it->from))
        value.shape = shove_collider(it->world, id, NULL);
    else if (shove_get(it->world, id, "shape", &value) != SHOVE_OK || value.type != SHOVE_TYPE_SHAPE)
        return NULL;
    return value.shape && shove_shape_retain(it->world, value.shape) == SHOVE_OK ? hold(it, value.shape) : NULL;
}

static inline const shove_field *any_field(choices *from, shove_kind kind) {
    size_t count = 1;
    while (shove_field_at(kind, count))
        count++;
    return shove_field_at(kind, below(from, count));
}

static inline double number_for(choices *from, const shove_field *field) {
    if (from->wild && one_in(from, 4))
        return one_in(from, 2) ? wild_number(from) : one_in(from, 2) ? field->min : field->max;
    shove_value usual = shove_field_default(field);
    double most = usual.type == SHOVE_TYPE_NUMBER && usual.number > 0    ? 2 * usual.number
                  : strchr(field->unit, 'N') || strchr(field->unit, 'k') ? 2000
                                                                         : 2;
    double number = field->min < 0 ? tame_number(from, most) : any_size(from, fmin(most, field->max));
    return field->flags & SHOVE_FIELD_WHOLE ? ceil(number) : number;
}

static inline const char *text_for(monkey *it, const shove_field *field) {
    if (field->flags & SHOVE_FIELD_LONG)
        return PICK(&it->from, SCRIPTS);
    if (strcmp(field->name, "owner") == 0 || strcmp(field->name, "paid_by") == 0)
        return any_owner(it);
    return strcmp(field->name, "class") == 0 && one_in(&it->from, 2) ? PICK(&it->from, CLASSES) : any_name(it);
}

static inline shove_value any_value(monkey *it, const shove_field *field) {
    choices *from = &it->from;
    shove_value value = {goes_wild(from) ? (shove_type)below(from, SHOVE_TYPE_SHAPE + 2) : field->type};
    size_t options = 0, numbers = value.type == SHOVE_TYPE_NUMBER ? 1 : value.type == SHOVE_TYPE_RANGE ? 2 : 3;
    while (field->choices && field->choices[options])
        options++;
    if (field->flags & SHOVE_FIELD_OPTIONAL && one_in(from, 6))
        return shove_none();
    switch (value.type) {
    case SHOVE_TYPE_BOOLEAN:
        return shove_boolean(!one_in(from, 2));
    case SHOVE_TYPE_ROTATION:
        value.rotation = any_rotation(from);
        return value;
    case SHOVE_TYPE_TENSOR:
        for (int i = 0; i < 3; i++)
            value.tensor[i][i] = fabs(number_for(from, field));
        value.tensor[0][1] = value.tensor[1][0] = any_number(from, 1);
        return value;
    case SHOVE_TYPE_TEXT:
        return shove_text(text_for(it, field));
    case SHOVE_TYPE_CHOICE:
        return shove_choice(any_option(from, options ? (int)options : 1));
    case SHOVE_TYPE_FLAGS:
        return shove_flags((uint32_t)any_option(from, 64));
    case SHOVE_TYPE_ID:
        return shove_id_value(any_object(it));
    case SHOVE_TYPE_SHAPE:
        return shove_shape_value(any_shape(it));
    default:
        for (size_t i = 0; i < numbers; i++)
            value.tensor[0][i] = number_for(from, field);
        return value;
    }
}

/* Writes a few fields of a descriptor. */
static inline void vary(monkey *it, shove_kind kind, void *def) {
    for (unsigned left = below(&it->from, 4); left; left--) {
        const shove_field *field = any_field(&it->from, kind);
        shove_field_write(field, def, any_value(it, field), NULL, 0);
    }
}

static inline shove_object_def any_object_def(monkey *it) {
    choices *from = &it->from;
    shove_pose pose = any_pose(from, 4);
    shove_object_def def = SHOVE_OBJECT(.shape = any_shape(it), .rotation = pose.rotation, .density = 200);
    def.position = (shove_vec3){pose.position.x, pose.position.y / 2 + 2, pose.position.z};
    def.mobility = one_in(from, 2) ? (shove_mobility)any_option(from, SHOVE_SCENERY + 1) : SHOVE_RIGID;
    if (def.mobility == SHOVE_ON_PATH)
        def.path = shove_name(it->world, any_id(it, SHOVE_KIND_PATH));
    if (def.mobility == SHOVE_ATTACHED)
        def.attached_to = any_object(it);
    if (def.mobility == SHOVE_CHARACTER && !one_in(from, 4))
        def.shape = NULL;
    def.shared = one_in(from, 2);
    def.script_source = one_in(from, 4) ? PICK(from, SCRIPTS) : NULL;
    vary(it, SHOVE_KIND_OBJECT, &def);
    return def;
}

static inline shove_joint_def any_joint_def(monkey *it) {
    shove_joint_def def = SHOVE_JOINT(.type = (shove_joint_type)any_option(&it->from, SHOVE_GENERIC + 1));
    def.a = any_object(it);
    def.b = one_in(&it->from, 6) ? SHOVE_NO_ID : any_object(it);
    if (one_in(&it->from, 3)) {
        def.motor.speed = any_number(&it->from, 4);
        def.motor.max_force = any_size(&it->from, 2000);
    }
    if (one_in(&it->from, 3))
        def.break_force = any_size(&it->from, 2e4);
    vary(it, SHOVE_KIND_JOINT, &def);
    return def;
}

#endif
