/* Seeded random worlds are saved at random steps, and continued in another process on another number of threads. */
#include "formats/builder.h"

#ifdef SHOVE_HAS_ODE
#include "shove/ode.h"
#endif

#include <inttypes.h>

#ifndef SHOVE_EMULATED
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;
#endif

#ifdef SHOVE_SANITIZED
enum { SEEDS = 1, SAVES = 8 };
#else
enum { SEEDS = 5, SAVES = 10 };
#endif

static char *this_program;

static void send_anything(player *it) {
    const shove_mail items[] = {shove_mail_integer(INT64_MIN + below(it, 2)),
                                {SHOVE_MAIL_ID, .id = any(it, SHOVE_KIND_OBJECT)},
                                {SHOVE_MAIL_STRING, 3, .bytes = "\xff\0$"},
                                {SHOVE_MAIL_ID, .id = any(it, SHOVE_KIND_JOINT)}};
    shove_mail value = {below(it, 2) ? SHOVE_MAIL_LIST : SHOVE_MAIL_MAP, 2, .items = items};
    shove_id id = any(it, SHOVE_KIND_OBJECT);
    shove_mail_send(it->world, id ? id : SHOVE_THE_WORLD, NAMES[below(it, 4)], value);
}

static void push_anything(player *it) {
    shove_push_def push = SHOVE_PUSH(.pusher = any(it, SHOVE_KIND_OBJECT));
    push.target = any(it, SHOVE_KIND_OBJECT);
    push.linear = any_vector(it, 3000);
    shove_push(it->world, &push);
    shove_add_force(it->world, push.target, push.linear);
}

/* Tight budgets make an owner's objects pause, and run by turns. */
static void govern(player *it) {
    const char *owner = below(it, 2) ? "builder" : "rival";
    int choice = below(it, 8);
    if (choice < 3)
        shove_owner_freeze(it->world, owner, choice == 0);
    else if (choice == 3)
        shove_set(it->world, SHOVE_THE_WORLD, "budgets.physics_work", shove_number(100 + below(it, 3000)));
    else if (choice == 4)
        shove_set(it->world, any(it, SHOVE_KIND_OBJECT), "owner", shove_text(owner));
    else
        shove_set_as(it->world, owner, any(it, SHOVE_KIND_OBJECT), "force", shove_vector(0, below(it, 3000), 0));
}

/* Undo is left out, since no history is saved. A save falls between the calls and the step, or after the step. */
static void take_turns(player *it, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        int choice = below(it, 13);
        if (choice < 4)
            play_step(it);
        else if (choice < 7)
            command_anything(it, SHOVE_DO_BACKEND);
        else if (choice == 7)
            send_anything(it);
        else if (choice == 8)
            push_anything(it);
        else if (choice == 12)
            govern(it);
        else
            run(it->world, choice == 9 ? 12 : 1);
    }
}

static shove_world *open_save(const char *path, int threads) {
    return shove_load_level(path,
                            &SHOVE_LOAD(.world = &SHOVE_WORLD(.threads = threads), .on_message = fail_on_message));
}

/* The other process. Its arguments are the save, the player's seed, the number of turns and the hash to reach. */
static int continue_save(char **arguments) {
    player it = {with_scripts(open_save(arguments[0], 2)), strtoull(arguments[1], NULL, 10)};
    take_turns(&it, (int)strtol(arguments[2], NULL, 10));
    uint64_t hash = shove_hash(it.world);
    shove_world_destroy(it.world);
    return hash != strtoull(arguments[3], NULL, 10);
}

static bool continues_elsewhere(char *path, uint64_t seed, int turns, uint64_t hash) {
    char words[3][24];
    snprintf(words[0], sizeof *words, "%" PRIu64, seed);
    snprintf(words[1], sizeof *words, "%d", turns);
    snprintf(words[2], sizeof *words, "%" PRIu64, hash);
    char *arguments[] = {this_program, path, words[0], words[1], words[2], NULL};
#ifdef SHOVE_EMULATED
    return continue_save(arguments + 1) == 0; /* in this process, since it cannot start another */
#else
    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawn(&child, this_program, NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    return status == 0;
#endif
}

static uint64_t seeds(void) {
    const char *wanted = getenv("SHOVE_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : SEEDS;
}

static void a_save_continues_as_if_it_had_never_stopped(void **state) {
    (void)state;
    scratch_file file = scratch("continuing");
    for (uint64_t seed = 1; seed <= seeds(); seed++) {
        player it = {with_scripts(empty_world()), seed};
        for (int save = 0; save < SAVES; save++) {
            int turns = 20 + below(&it, 80);
            uint64_t before = shove_hash(it.world), seed_then = it.seed;
            assert_true(shove_save_level(it.world, file.path, &SHOVE_SAVE(.on_message = fail_on_message)));
            assert_int_equal(shove_hash(it.world), before);
            take_turns(&it, turns);
            if (!continues_elsewhere(file.path, seed_then, turns, shove_hash(it.world)))
                fail_msg("seed %" PRIu64 ", save %d: %s %" PRIu64 " %d", seed, save, file.path, seed_then, turns);
        }
        shove_world_destroy(it.world);
    }
    remove(file.path);
}

static void assert_same_object(shove_world *world, shove_id id, shove_world *copy, shove_id twin) {
    assert_int_equal(get(world, id, "mobility").choice, get(copy, twin, "mobility").choice);
    assert_true(shove_mass(world, id) == shove_mass(copy, twin));
    assert_near(get(world, id, "energy").number, get(copy, twin, "energy").number, 1e-12);
    assert_int_equal(shove_mail_size(shove_mailbox(world, id)), shove_mail_size(shove_mailbox(copy, twin)));
    assert_int_equal(!shove_gun_held(world, id), !shove_gun_held(copy, twin));
    if (get(world, id, "mobility").choice == SHOVE_ON_PATH) {
        assert_true(get(world, id, "path_time").number == get(copy, twin, "path_time").number);
        return;
    }
    /* A rider's place is worked out through its carrier's rotation, which has single precision. */
    shove_id carrier = get(world, id, "attached_to").id;
    double arm = carrier ? distance(shove_position(world, id), shove_position(world, carrier)) : 0;
    assert_below(distance(shove_position(world, id), shove_position(copy, twin)), 1e-5 + 2e-6 * arm);
    if (get(world, id, "mobility").choice != SHOVE_RIGID)
        return;
    shove_pose poses[] = {shove_object_pose(world, id), shove_object_pose(copy, twin)};
    assert_memory_equal(&poses[0], &poses[1], sizeof *poses);
    assert_true(distance(shove_velocity(world, id), shove_velocity(copy, twin)) == 0);
}

static void without_resume_the_whole_world_still_opens(void **state) {
    (void)state;
    scratch_file file = scratch("describing");
    for (uint64_t seed = 1; seed <= seeds(); seed++) {
        player it = {with_scripts(empty_world()), 100 + seed};
        take_turns(&it, 400);
        assert_true(shove_save_level(it.world, file.path, &SHOVE_SAVE(.without_resume = true)));
        shove_world *copy = open_save(file.path, 1);
        for (shove_kind kind = SHOVE_KIND_OBJECT; kind <= SHOVE_KIND_ROOM; kind++)
            assert_int_equal(shove_count(copy, kind), shove_count(it.world, kind));
        assert_int_equal(shove_step_count(copy), shove_step_count(it.world));
        shove_id twin = shove_first(copy, SHOVE_KIND_OBJECT);
        for (shove_id id = shove_first(it.world, SHOVE_KIND_OBJECT); id; id = shove_next(it.world, id)) {
            assert_same_object(it.world, id, copy, twin);
            twin = shove_next(copy, twin);
        }
        for (size_t i = 0; i < 16; i++)
            assert_int_equal(shove_interaction(copy, NAMES[i / 4], NAMES[i % 4]),
                             shove_interaction(it.world, NAMES[i / 4], NAMES[i % 4]));
        shove_world_destroy(copy);
        shove_world_destroy(it.world);
    }
    remove(file.path);
}

#ifdef SHOVE_HAS_ODE
static void a_world_on_ode_keeps_its_ids_and_goes_on(void **state) {
    (void)state;
    scratch_file file = scratch("ode");
    const shove_backend *ode = shove_ode_backend();
    for (uint64_t seed = 1; seed <= (seeds() + 2) / 3; seed++) {
        player it = {with_scripts(empty_world()), 200 + seed};
        take_turns(&it, 200);
        assert_ok(shove_switch_backend(it.world, ode));
        run(it.world, 10);
        assert_true(shove_save_level(it.world, file.path, NULL));
        shove_world *copy = shove_load_level(
            file.path, &SHOVE_LOAD(.backends = &ode, .backend_count = 1, .on_message = fail_on_message));
        for (shove_id id = shove_first(it.world, SHOVE_KIND_OBJECT); id; id = shove_next(it.world, id))
            assert_true(shove_exists(copy, id) && shove_mass(copy, id) == shove_mass(it.world, id));
        run(with_scripts(copy), 5);
        assert_string_equal(shove_last_profile(copy)->backend, "ode");
        shove_world_destroy(copy);
        shove_world_destroy(it.world);
    }
    remove(file.path);
}

/* That a character has been pushed is in no attribute. */
static void a_save_on_ode_keeps_what_the_systems_hold(void **state) {
    (void)state;
    scratch_file file = scratch("ode-systems");
    const shove_backend *ode = shove_ode_backend();
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1, .backend = ode));
    WALL(world, 20, 1, 20, .position = {0, -0.5, 0});
    assert_ok(shove_set_velocity(world, CHARACTER(world, .position = {0, 0.9, 0}), (shove_vec3){3, 0.1, 0}));
    assert_true(shove_save_level(world, file.path, NULL));
    shove_world *copy =
        shove_load_level(file.path, &SHOVE_LOAD(.backends = &ode, .backend_count = 1, .on_message = fail_on_message));
    assert_int_equal(shove_hash(copy), shove_hash(world));
    shove_world_destroy(copy);
    shove_world_destroy(world);
    remove(file.path);
}
#endif

int main(int count, char **arguments) {
    if (count == 5)
        return continue_save(arguments + 1);
    this_program = arguments[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_continues_as_if_it_had_never_stopped),
        cmocka_unit_test(without_resume_the_whole_world_still_opens),
#ifdef SHOVE_HAS_ODE
        cmocka_unit_test(a_world_on_ode_keeps_its_ids_and_goes_on),
        cmocka_unit_test(a_save_on_ode_keeps_what_the_systems_hold),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
