/* Seeded runs of random commands. Undo brings back the exact shapes and attributes, a refusal changes nothing, and any
 * allocation may fail. */
#include "edit/building.h"
#include "edit/portrait.h"
#include "support/heap.h"

#include <stdlib.h>

#ifdef SHOVE_SANITIZED
enum { SEEDS = 12, FAILURE_STRIDE = 5 };
#else
enum { SEEDS = 120, FAILURE_STRIDE = 1 };
#endif
enum { COMMANDS = 40 };

typedef struct builder {
    shove_world *world;
    const char *owner;
    shove_id hand;
    shove_blueprint *blueprint;
    dice with;
    int seed;
    struct verdicts *verdicts; /* may be null */
} builder;

/* Which commands of a run were refused, so that a second run can leave those out. */
typedef struct verdicts {
    bool refused[2000], leaving_out;
    size_t count;
} verdicts;

/* False if it was refused. */
static bool give(builder *who, const shove_command *command) {
    verdicts *log = who->verdicts;
    if (!log)
        return shove_apply(who->world, command) != NULL;
    assert_true(log->count < COUNT(log->refused));
    bool *was_refused = &log->refused[log->count++];
    if (log->leaving_out)
        return !*was_refused && shove_apply(who->world, command);
    fingerprint before = fingerprint_of(who->world);
    if (shove_apply(who->world, command))
        return true;
    const char *part =
        fingerprint_difference(fingerprint_expected(who->world, command, before), fingerprint_of(who->world));
    if (part)
        fail_msg("seed %d: a command of type %d changed %s, and said: %s", who->seed, command->type, part,
                 shove_error(who->world));
    *was_refused =
        before.histories == fingerprint_of(who->world).histories; /* one that drops a lost step is given again */
    return false;
}

static shove_id any_thing(builder *who, shove_kind kind) {
    shove_id id = shove_first(who->world, kind);
    for (size_t skips = roll_below(&who->with, shove_count(who->world, kind)); skips; skips--)
        id = shove_next(who->world, id);
    return id == who->hand ? SHOVE_NO_ID : id;
}

/* On a coarse grid, so that solids share faces, edges and corners. */
static shove_pose any_pose(builder *who) {
    shove_vec3 at = roll_vector(&who->with, 3);
    shove_quat turn = roll(&who->with, 0, 1) < 0.3 ? roll_rotation(&who->with) : (shove_quat){0, 0, 0, 1};
    return (shove_pose){{round(at.x) / 2, round(at.y) / 2, round(at.z) / 2}, turn};
}

static const shove_shape *any_shape(builder *who) {
    shove_vec3 size = roll_vector(&who->with, 1);
    size = (shove_vec3){size.x < -0.5 ? 0.5 : 2, size.y < 0 ? 1 : 3, size.z < 0 ? 1 : 1.5};
    return (roll(&who->with, 0, 1) < 0.2 ? shove_wedge : shove_box)(who->world, size.x, size.y, size.z);
}

static void choose_setting(builder *who, shove_command *command) {
    const struct {
        const char *name;
        shove_value value;
    } settings[] = {{"friction", shove_number(roll(&who->with, 0, 1))},
                    {"scale", shove_vector(1, roll(&who->with, 0.5, 2), 1)},
                    {"mass", shove_number(roll(&who->with, 20, 90))},
                    {"density", shove_number(200)},
                    {"position", shove_vector(1, 2, 3)},
                    {"velocity", shove_vector(1, 0, 0)},
                    {"mobility", shove_choice(SHOVE_ARCADE)},
                    {"mobility", shove_choice(SHOVE_ANCHORED)},
                    {"mobility", shove_choice(SHOVE_RIGID)},
                    {"shape", shove_shape_value(any_shape(who))},
                    {"name", shove_text("renamed")},
                    {"script.source", shove_text("y = 2")},
                    {"break_force", shove_number(1e9)},
                    {"limits", shove_interval(0, 3)}};
    size_t chosen = roll_below(&who->with, COUNT(settings));
    command->name = settings[chosen].name;
    command->value = settings[chosen].value;
    if (chosen >= COUNT(settings) - 2)
        command->target = any_thing(who, SHOVE_KIND_JOINT);
}

/* Grabs the target, moves it about, and puts it down. */
static bool use_gun(builder *who, shove_command *command) {
    if (!command->target)
        return false;
    shove_vec3 from = {0, 0, 3}, to = shove_position(who->world, command->target);
    const shove_command_type moves[] = {SHOVE_DO_AIM,    SHOVE_DO_GRAB,
                                        SHOVE_DO_REEL,   SHOVE_DO_TURN,
                                        SHOVE_DO_RESIZE, command->group ? SHOVE_DO_FREEZE : SHOVE_DO_RELEASE};
    bool grabbed = false;
    for (size_t i = 0; i < COUNT(moves); i++) {
        shove_command move =
            SHOVE_COMMAND(.type = moves[i], .owner = who->owner, .actor = who->hand, .mode = SHOVE_PLACE,
                          .position = from, .rotation = i ? command->rotation : looking(from, to),
                          .amount = roll(&who->with, 0.7, 1.3));
        grabbed |= give(who, &move) && moves[i] == SHOVE_DO_GRAB;
    }
    give(who, COMMAND(RELEASE, .owner = who->owner, .actor = who->hand));
    return grabbed;
}

/* False if it was refused. */
static bool do_anything(builder *who, shove_command_type *type) {
    static const shove_command_type TYPES[] = {
        SHOVE_DO_SPAWN,    SHOVE_DO_SPAWN,    SHOVE_DO_SPAWN,     SHOVE_DO_REMOVE,    SHOVE_DO_DUPLICATE,
        SHOVE_DO_PAINT,    SHOVE_DO_SET,      SHOVE_DO_SET,       SHOVE_DO_JOIN,      SHOVE_DO_JOIN,
        SHOVE_DO_SUBTRACT, SHOVE_DO_SUBTRACT, SHOVE_DO_INTERSECT, SHOVE_DO_BLUEPRINT, SHOVE_DO_UNITE,
        SHOVE_DO_THAW,     SHOVE_DO_FREEZE,   SHOVE_DO_GRAB,      SHOVE_DO_GRAB};
    *type = TYPES[roll_below(&who->with, COUNT(TYPES))];
    shove_pose pose = any_pose(who);
    shove_id target = any_thing(who, SHOVE_KIND_OBJECT), other = any_thing(who, SHOVE_KIND_OBJECT);
    double luck = roll(&who->with, 0, 1);
    shove_object_def object_def =
        SHOVE_OBJECT(.shape = any_shape(who), .position = pose.position, .rotation = pose.rotation, .density = 50,
                     .mobility = luck < 0.15 ? SHOVE_ATTACHED : SHOVE_RIGID,
                     .attached_to = luck < 0.15 ? target : SHOVE_NO_ID);
    shove_joint_def joint_def =
        SHOVE_JOINT(.type = (shove_joint_type)roll_below(&who->with, 7), .a = target, .b = other);
    shove_command command =
        SHOVE_COMMAND(.type = *type, .owner = who->owner, .target = target, .group = luck < 0.5,
                      .position = pose.position, .rotation = pose.rotation, .vector = {luck, 0, 1},
                      .other = luck < 0.5 ? other : SHOVE_NO_ID, .shape = luck < 0.5 ? NULL : object_def.shape,
                      .object = &object_def, .joint = &joint_def, .blueprint = who->blueprint);
    if (*type == SHOVE_DO_SET)
        choose_setting(who, &command);
    if (*type == SHOVE_DO_REMOVE && luck > 0.7)
        command.target = any_thing(who, SHOVE_KIND_JOINT);
    return *type == SHOVE_DO_GRAB ? use_gun(who, &command) : give(who, &command);
}

static shove_blueprint *signpost(void) {
    shove_world *world = empty_world();
    shove_id post = BLOCK(world, 0.5, 3, 0.5, .name = "post", .density = 50, .script_source = "x = 1");
    JOIN(world, .name = "swivel", .type = SHOVE_HINGE, .a = post,
         .b = BLOCK(world, 2, 0.5, 0.5, .density = 50, .position = {1, 1, 0}));
    assert_ok(shove_attach(world, BLOCK(world, 0.5, 0.5, 0.5, .density = 50, .position = {0, 2, 0}), post));
    assert_ok(shove_mail_set(world, post, "text", shove_mail_text("north")));
    return shove_blueprint_adopt(world);
}

static builder start(shove_world *world, uint64_t seed, const char *owner, shove_blueprint *blueprint) {
    shove_id hand = shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_SCENERY, .owner = owner, .position = {0, 0, 3}));
    return (builder){world, owner, hand, blueprint, {seed * 7919}, (int)seed};
}

static void build_and_take_it_all_back(builder *who, bool stepping, size_t done[]) {
    static portrait pictures[COMMANDS + 1];
    shove_command_type types[COMMANDS + 1] = {0};
    char when[100];
    size_t depth = 0;
    portray(who->world, &pictures[0]);
    for (int i = 0; i < COMMANDS; i++) {
        bool accepted = do_anything(who, &types[depth + 1]);
        done[types[depth + 1]] += accepted;
        snprintf(when, sizeof when, "seed %d, command %d, of type %d, with no step", who->seed, i, types[depth + 1]);
        if (shove_undo_count(who->world, who->owner) == depth)
            assert_as_portrayed(who->world, &pictures[depth], !stepping, when);
        else
            portray(who->world, &pictures[++depth]);
        run(who->world, stepping);
    }
    assert_int_equal(shove_undo_count(who->world, who->owner), depth);
    for (size_t i = 0; i < 3 * depth; i++) {
        bool forwards = i / depth == 1;
        size_t reached = forwards ? i % depth + 1 : depth - 1 - i % depth;
        snprintf(when, sizeof when, "seed %d, move %zu of 3 x %zu, over type %d", who->seed, i, depth,
                 types[reached + !forwards]);
        if (!shove_apply(who->world,
                         COMMAND(UNDO, .type = forwards ? SHOVE_DO_REDO : SHOVE_DO_UNDO, .name = who->owner)))
            fail_msg("%s: %s", when, shove_error(who->world));
        assert_as_portrayed(who->world, &pictures[reached], !stepping, when);
    }
}

static void undo_and_redo_bring_back_the_exact_shapes_and_attributes(void **state) {
    (void)state;
    shove_blueprint *blueprint = signpost();
    size_t done[SHOVE_DO_REDO] = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        builder who = start(space(), seed, seed % 3 ? NULL : "red", blueprint);
        build_and_take_it_all_back(&who, seed % 4 == 0, done);
        shove_world_destroy(who.world);
    }
    for (int type = SHOVE_DO_SPAWN; type <= SHOVE_DO_GRAB; type++)
        assert_true(type == SHOVE_DO_AIM || done[type] >= SEEDS / 3);
    shove_blueprint_destroy(blueprint);
}

/* Two players and the level work on the same shared things, and take steps back in any order. */
static fingerprint play_together(uint64_t seed, shove_blueprint *blueprint, verdicts *log) {
    shove_world *world = space();
    builder all[] = {start(world, seed, "red", blueprint), start(world, seed + 1000, "blue", blueprint),
                     start(world, seed + 2000, NULL, blueprint)};
    set(world, SHOVE_THE_WORLD, "budgets.objects", shove_number(8));
    for (int i = 0; i < 120; i++) {
        builder *who = &all[i % 3];
        shove_command_type type = roll(&who->with, 0, 1) < 0.6 ? SHOVE_DO_UNDO : SHOVE_DO_REDO;
        who->verdicts = log;
        if (roll(&who->with, 0, 1) < 0.4)
            give(who, COMMAND(UNDO, .type = type, .owner = who->owner));
        else
            do_anything(who, &type);
        for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id)) {
            set(world, id, "shared", shove_boolean(roll(&who->with, 0, 1) < 0.9));
            assert_below(dvec3_length(shove_position(world, id)), 1000);
        }
        run(world, i % 8 == 0);
    }
    run(world, 10);
    fingerprint end = fingerprint_of(world);
    shove_world_destroy(world);
    return end;
}

static void owners_who_undo_each_others_work_end_as_if_no_refused_command_had_been_given(void **state) {
    (void)state;
    shove_blueprint *blueprint = signpost();
    size_t refusals = 0;
    for (uint64_t seed = 1; seed <= SEEDS / 4; seed++) {
        verdicts log = {0};
        fingerprint with = play_together(seed, blueprint, &log);
        for (size_t i = 0; i < log.count; i++)
            refusals += log.refused[i];
        log.count = 0;
        log.leaving_out = true;
        const char *part = fingerprint_difference(with, play_together(seed, blueprint, &log));
        if (part)
            fail_msg("seed %d: the refused commands changed %s", (int)seed, part);
    }
    assert_true(refusals > 5 * SEEDS);
    shove_blueprint_destroy(blueprint);
}

static shove_world *world_on(heap *memory) {
    return shove_world_create(
        &SHOVE_WORLD(.backend = tested->backend(), .threads = 1, .allocator = {allocate, release, memory}));
}

static void a_command_that_runs_out_of_memory_changes_nothing_and_leaks_nothing(void **state) {
    (void)state;
    static portrait before;
    shove_blueprint *blueprint = signpost();
    bool reached = true;
    for (long failing = 1; reached; failing += FAILURE_STRIDE) {
        heap memory = {0};
        builder who = start(world_on(&memory), 2, NULL, blueprint);
        memory.failing_call = memory.calls + failing;
        for (int i = 0; i < 45; i++) {
            shove_command_type type = SHOVE_DO_UNDO;
            long failing_call = memory.failing_call;
            memory.failing_call = 0;
            portray(who.world, &before);
            memory.failing_call = failing_call;
            bool was_sound = memory.calls < failing_call;
            bool done =
                i < 25 ? do_anything(&who, &type)
                       : shove_apply(who.world, COMMAND(UNDO, .type = i < 38 ? SHOVE_DO_UNDO : SHOVE_DO_REDO)) != NULL;
            char when[60];
            snprintf(when, sizeof when, "allocation %ld, in type %d", failing, type);
            if (!done && was_sound && memory.calls >= failing_call)
                assert_as_portrayed(who.world, &before, true, when);
        }
        reached = memory.calls >= memory.failing_call;
        shove_world_destroy(who.world);
        assert_int_equal(memory.live, 0);
    }
    shove_blueprint_destroy(blueprint);
}

static void holding_and_aiming_allocate_nothing(void **state) {
    (void)state;
    heap memory = {0};
    shove_world *world = world_on(&memory);
    shove_id hands[2];
    WALL(world, 99, 1, 99, .position = {0, -3, 0});
    for (int i = 0; i < 2; i++) {
        hands[i] = SPAWN(world, .mobility = SHOVE_SCENERY, .owner = "red", .position = {9.0 * i, 0, 3});
        BLOCK(world, 1, 1, 1, .mass = 10, .owner = "red", .position = {9.0 * i, 0, 0});
        DO(world, GRAB, .owner = "red", .actor = hands[i], .mode = (shove_gun_mode)i);
    }
    long calls = 0;
    for (int step = 0; step < 200; step++) {
        calls = step == 100 ? memory.calls : calls;
        for (int i = 0; i < 2; i++)
            DO(world, AIM, .owner = "red", .actor = hands[i], .position = {9.0 * i + sin(0.1 * step), 0, 3});
        run(world, 1);
    }
    assert_int_equal(memory.calls, calls);
    shove_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_and_redo_bring_back_the_exact_shapes_and_attributes),
        cmocka_unit_test(owners_who_undo_each_others_work_end_as_if_no_refused_command_had_been_given),
        cmocka_unit_test(a_command_that_runs_out_of_memory_changes_nothing_and_leaks_nothing),
        cmocka_unit_test(holding_and_aiming_allocate_nothing),
    };
    RUN_ON_EVERY_BACKEND(tests);
}
