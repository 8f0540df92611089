/* A monkey makes arbitrary calls of the whole public API, and ends the program when the world breaks a promise. The
 * soak and the fuzzer of calls share it. SHOVE_TRACE=1 prints each call. */
#ifndef SHOVE_TESTS_MONKEY_MONKEY_H
#define SHOVE_TESTS_MONKEY_MONKEY_H

#include "monkey/commands.h"
#include "shove/formats.h"
#include "shove/ode.h"
#include "shove/script.h"

enum { MOST_COMPLEXITY = 40 };

static inline void monkey_move(monkey *it);

/* Null for the native one, which also stands in where ODE is left out. */
static inline const shove_backend *backend_of(bool ode) {
#ifdef SHOVE_HAS_ODE
    return ode ? shove_ode_backend() : NULL;
#else
    (void)ode;
    return NULL;
#endif
}

static inline bool is_native(shove_world *world) { return strcmp(shove_last_profile(world)->backend, "native") == 0; }

static inline bool starves_scripts(const shove_budgets *limits) {
    return limits->script_work < 2e4 || limits->script_memory < 1e6;
}

/* After a load or a restore every chunk runs afresh, which takes work and memory that the first run does not. */
static inline bool repeats_exactly(shove_world *world) {
    bool starved = starves_scripts(shove_owner_budgets(world, "a newcomer"));
    for (size_t i = 0; i < shove_owner_count(world); i++)
        starved |= starves_scripts(shove_owner_budgets(world, shove_owner_name(world, i)));
    return !starved && is_native(world);
}

static inline void start_scripts(shove_world *world) {
    REQUIRE(!shove_scripts_start(world, &SHOVE_SCRIPTS(.hidden_seconds = 0)), "%s", shove_error(world));
}

static inline void take_step(shove_world *world) {
    REQUIRE(shove_step(world) == SHOVE_OK, "%s", shove_error(world));
    check_world(world);
}

static inline void move_step(monkey *it) {
    before_call(it, "shove_step");
    for (unsigned left = one_in(&it->from, 32) ? 40 : 1; left; left--)
        take_step(it->world);
    it->accepted[it->move]++;
}

/* What `shove_advance` leaves over is in no snapshot. */
static inline void move_advance(monkey *it) {
    double seconds = any_size(&it->from, 0.04);
    int most = any_option(&it->from, 3);
    if (TRY(it, shove_advance(it->world, seconds, most)))
        check_world(it->world);
    MUST(it, shove_prepare(it->world));
}

static inline void move_switch(monkey *it) {
    const shove_backend *backend = backend_of(one_in(&it->from, 2));
    if (one_in(&it->from, 2))
        give(it, &SHOVE_COMMAND(.type = SHOVE_DO_BACKEND, .backend = backend));
    else
        MUST(it, shove_switch_backend(it->world, backend));
}

static inline void take_snapshot(monkey *it, size_t index) {
    shove_snapshot **snapshot = &it->snapshots[index];
    if (*snapshot)
        MUST(it, shove_snapshot_retake(it->world, *snapshot));
    else
        REQUIRE(TRY_MAKING(it, *snapshot = shove_snapshot_take(it->world)), "%s", shove_error(it->world));
    check_unchanged(it);
    it->snapshot_hashes[index] = it->before.hash;
}

static inline void restore_snapshot(monkey *it, size_t index) {
    MUST(it, shove_snapshot_restore(it->world, it->snapshots[index]));
    REQUIRE(!repeats_exactly(it->world) || shove_hash(it->world) == it->snapshot_hashes[index], "after a restore");
}

static inline void move_rewind(monkey *it) {
    size_t index = below(&it->from, SNAPSHOTS);
    unsigned way = below(&it->from, 5);
    if (way == 4) {
        shove_snapshot_release(it->world, it->snapshots[index]);
        it->snapshots[index] = NULL;
    } else if (way >= 2 && it->snapshots[index]) {
        restore_snapshot(it, index);
    } else {
        take_snapshot(it, index);
    }
}

/* Makes a few moves, rolls back and makes them again. So it ends ahead, and throws no growth away. */
static inline void move_rehearse(monkey *it) {
    take_snapshot(it, 0);
    monkey stand_in = *it;
    uint64_t hashes[8];
    stand_in.rehearsing = true;
    for (size_t i = 0; i < LENGTH(hashes); i++) {
        monkey_move(&stand_in);
        hashes[i] = shove_hash(it->world);
    }
    restore_snapshot(it, 0);
    it->rehearsing = true;
    bool exact = true;
    for (size_t i = 0; i < LENGTH(hashes); i++) {
        exact = exact && repeats_exactly(it->world);
        monkey_move(it);
        REQUIRE(!exact || shove_hash(it->world) == hashes[i], "move %zu after a rollback", i);
    }
    it->rehearsing = false;
}

static inline void show_message(void *context, shove_severity severity, const char *text) {
    if (severity == SHOVE_ERROR || ((const monkey *)context)->traces)
        fprintf(stderr, "%s\n", text);
}

/* The copy must run as the world does. It is then thrown away: the monkey keeps one world for life. */
static inline void move_save(monkey *it) {
    const shove_backend *ode = backend_of(true);
    if (!it->save_file)
        return;
    before_call(it, "shove_save_level");
    REQUIRE(shove_save_level(it->world, it->save_file, &SHOVE_SAVE(.on_message = show_message, .context = it)), "save");
    check_unchanged(it);
    shove_world *copy = shove_load_level(it->save_file, &SHOVE_LOAD(.world = &SHOVE_WORLD(.threads = 1),
                                                                    .backends = &ode, .backend_count = ode != NULL,
                                                                    .on_message = show_message, .context = it));
    REQUIRE(copy, "the save did not load");
    bool exact = repeats_exactly(it->world);
    REQUIRE(!is_native(copy) || shove_hash(copy) == it->before.hash, "the save loaded as another world");
    start_scripts(copy);
    for (int step = 1; step <= 3; step++) {
        take_step(it->world);
        take_step(copy);
        REQUIRE(!exact || shove_hash(copy) == shove_hash(it->world), "step %d after a load", step);
    }
    shove_world_destroy(copy);
    it->accepted[it->move]++;
}

static const struct move {
    const char *name;
    void (*make)(monkey *it);
    unsigned wild_share, tame_share; /* of 256, and of the sum */
    bool rehearsed;                  /* it changes only what a snapshot holds */
} MOVES[] = {
    {"step", move_step, 44, 1500, true},
    {"spawn", move_spawn, 34, 200, true},
    {"remove", move_remove, 4, 40, true},
    {"join", move_join, 14, 60, true},
    {"set", move_set, 26, 200, true},
    {"set the world", move_set_world, 4, 0, true},
    {"place", move_place, 3, 30, true},
    {"force", move_force, 8, 60, true},
    {"push", move_push, 4, 60, true},
    {"attach", move_attach, 4, 30, true},
    {"cut", move_cut, 5, 20, true},
    {"add a path", move_add_path, 4, 10, true},
    {"add a room", move_add_room, 4, 20, true},
    {"interact", move_interact, 2, 10, true},
    {"mail", move_mail, 4, 40, true},
    {"owner", move_owner, 4, 10, true},
    {"query", move_query, 6, 40, true},
    {"read", move_read, 4, 20, true},
    {"copy", move_copy, 3, 10, true},
    {"build", move_build, 20, 120, true},
    {"undo", move_undo, 10, 40, true},
    {"grab", move_grab, 7, 30, true},
    {"gun", move_gun, 10, 80, true},
    {"act", move_act, 10, 100, true},
    {"restore a gun", move_restore_gun, 2, 5, true},
    {"capture", move_capture, 3, 5, false},
    {"advance", move_advance, 2, 10, false},
    {"switch back ends", move_switch, 2, 0, false},
    {"rewind", move_rewind, 4, 0, false},
    {"roll back", move_rehearse, 3, 5, false},
    {"save and load", move_save, 2, 3, false},
};

_Static_assert(LENGTH(MOVES) <= MOST_MOVES, "each move has a count");

static inline unsigned share_of(const monkey *it, size_t move) {
    return it->from.wild ? MOVES[move].wild_share : MOVES[move].tame_share;
}

/* Keeps the world small, and so each move quick. */
static inline void thin_out(monkey *it) {
    static const size_t MOST[] = {
        [SHOVE_KIND_OBJECT] = 20, [SHOVE_KIND_JOINT] = 8, [SHOVE_KIND_PATH] = 4, [SHOVE_KIND_ROOM] = 4};
    shove_world *world = it->world;
    for (shove_kind kind = SHOVE_KIND_OBJECT; kind <= SHOVE_KIND_ROOM; kind++)
        while (shove_count(world, kind) > MOST[kind] && shove_remove(world, any_living(it, kind)) == SHOVE_OK)
            continue;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT), next = 0; id; id = next) {
        next = shove_next(world, id);
        if (shove_shape_complexity(world, shove_collider(world, id, NULL)) > MOST_COMPLEXITY)
            shove_remove(world, id);
    }
}

static inline void monkey_move(monkey *it) {
    unsigned total = 0;
    for (size_t i = 0; i < LENGTH(MOVES); i++)
        total += share_of(it, i);
    unsigned drawn = below(&it->from, total);
    for (it->move = 0; drawn >= share_of(it, it->move); it->move++)
        drawn -= share_of(it, it->move);
    if (it->rehearsing && !MOVES[it->move].rehearsed)
        it->move = 0;
    bool steps = MOVES[it->move].make == move_step;
    MOVES[it->move].make(it);
    it->is_plain = false;
    while (it->held_count)
        let_go(it->world, it->held[--it->held_count]);
    if (!steps)
        thin_out(it);
}

static inline void lay_floor(shove_world *world) {
    const shove_shape *slab = shove_box(world, 24, 1, 24);
    shove_spawn(world,
                &SHOVE_OBJECT(.name = "floor", .mobility = SHOVE_ANCHORED, .shape = slab, .position = {0, -0.5, 0}));
    let_go(world, slab);
}

static inline monkey monkey_start(shove_world_def def, choices from, const char *save_file) {
    def.threads = 1;
    monkey it = {shove_world_create(&def), from, save_file, getenv("SHOVE_TRACE") != NULL,
                 .players = {"red", "green", "blue"}};
    REQUIRE(it.world, "no world");
    lay_floor(it.world);
    start_scripts(it.world);
    return it;
}

static inline void monkey_finish(monkey *it) {
    check_world(it->world);
    shove_world_destroy(it->world);
    shove_blueprint_destroy(it->blueprint);
}

#endif
