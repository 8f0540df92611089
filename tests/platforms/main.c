/* Prints digests of scenes, for scripts/platforms to compare.
 *
 *   platform_scenes run FOLDER [LEVEL...]   runs each scene and level on every vector width, on 1 and on 3 threads, and
 *                                           leaves saves and replays of the scenes in the folder
 *   platform_scenes resume FOLDER           continues those saves, and plays those replays */
#include "base/hash.h"
#include "base/platform/platform.h"
#include "platforms/scenes.h"
#include "shove/formats.h"

#include <inttypes.h>

static const scene *const SCENES[] = {&SHAPE_PAIRS, &BRICKWORK, &MACHINES,     &WALKERS,
                                      &CARVING,     &GUNPLAY,   &RANDOM_CALLS, &RANDOM_COMMANDS};

typedef struct path {
    char text[4096];
} path;

static path path_of(const char *folder, const scene *it, const char *extension) {
    path result;
    snprintf(result.text, sizeof result.text, "%s/%s.%s", folder, it->name, extension);
    return result;
}

/* A save whose "resume" is dropped gives only a warning. */
static void stop_at_message(void *context, shove_severity severity, const char *text) {
    (void)context, (void)severity;
    fail_msg("%s", text);
}

static uint64_t hash_point(uint64_t hash, dvec3 v) {
    return hash_number(hash_number(hash_number(hash, v.x), v.y), v.z);
}

static uint64_t hash_hit(uint64_t hash, const shove_hit *hit) {
    return hash_point(hash_point(hash_number(hash_word(hash, hit->object), hit->distance), hit->point), hit->normal);
}

/* Casts and an overlap near one of the objects. */
static uint64_t hash_queries(uint64_t hash, shove_world *world) {
    dice random = {shove_step_count(world)};
    shove_id id = shove_first(world, SHOVE_KIND_OBJECT);
    for (int skip = roll_index(&random, (int)shove_count(world, SHOVE_KIND_OBJECT)); skip; skip--)
        id = shove_next(world, id);
    shove_pose near = {shove_position(world, id), tilt(&random, 1)};
    dvec3 way = roll_point(&random, 1);
    const shove_shape *shape = sample_shape(world, (shove_shape_type)roll_index(&random, SHOVE_HULL), 0.8);
    shove_hit hits[8] = {0};
    size_t count = 0;
    assert_ok(shove_overlap(world, shape, near, NULL, hits + 2, COUNT(hits) - 2, &count));
    near.position = dvec3_add_scaled(near.position, way, -4);
    assert_ok(shove_cast_ray(world, near.position, way, 20, NULL, &hits[0]));
    assert_ok(shove_cast_shape(world, shape, near, way, 20, NULL, &hits[1]));
    for (size_t i = 0; i < COUNT(hits); i++)
        hash = hash_hit(hash, &hits[i]);
    return hash;
}

/* Covers the state after every step, and all that a host hears of it. */
static uint64_t play_until(const scene *it, shove_world *world, int end) {
    uint64_t hash = 0;
    for (int step = (int)shove_step_count(world); step < end; step++) {
        if (it->act)
            it->act(world, step);
        run(world, 1);
        hash = hash_queries(hash_word(hash, shove_hash(world)), world);
        for (size_t i = 0; i < shove_event_count(world); i++) {
            const shove_event *event = shove_event_at(world, i);
            hash = hash_word(hash_word(hash_word(hash, event->kind), event->a), event->b);
            hash = hash_number(hash_point(hash, event->point), event->impulse);
        }
    }
    return hash;
}

/* Without a `build`, the scene's name is a level's file. The files are written if there is a folder. */
static uint64_t digest_of(const scene *it, const shove_world_def *def, const char *folder) {
    const shove_save_def save = SHOVE_SAVE(.on_message = stop_at_message);
    shove_world *world = it->build ? shove_world_create(def) : shove_load_level(it->name, &SHOVE_LOAD(.world = def));
    assert_non_null(world);
    if (it->build)
        it->build(world);
    shove_recorder *recorder =
        folder && it->recordable ? shove_record_start(world, path_of(folder, it, "replay").text, &save) : NULL;
    uint64_t first_half = play_until(it, world, it->steps / 2);
    if (folder)
        assert_true(shove_save_level(world, path_of(folder, it, "json").text, &save));
    uint64_t second_half = play_until(it, world, it->steps);
    if (it->check)
        it->check(world);
    shove_record_finish(recorder);
    shove_world_destroy(world);
    if (folder)
        printf("%016" PRIx64 " %s, second half\n", second_half, it->name);
    return hash_word(first_half, second_half);
}

static bool run_every_way(const scene *it, const char *folder, const char *title) {
    uint64_t expected = digest_of(it, &SHOVE_WORLD(.threads = 1), folder);
    printf("%016" PRIx64 " %s\n", expected, title);
    bool same = true;
    for (shove_simd simd = SHOVE_SIMD_SCALAR; simd <= SHOVE_SIMD_WASM; simd++)
        if (platform_has_simd(simd) && digest_of(it, &SHOVE_WORLD(.threads = 3, .simd = simd), NULL) != expected) {
            printf("%s differs on 3 threads with instruction set %d\n", title, simd);
            same = false;
        }
    return same;
}

static void play_back(const char *file, const shove_load_def *load) {
    shove_replay *replay = shove_replay_open(file, load);
    shove_world *world = NULL;
    shove_replay_status status = shove_replay_next(replay, &world);
    while (world && (status = shove_replay_next(replay, &world)) == SHOVE_REPLAY_STEP)
        run(world, 1);
    assert_int_equal(status, SHOVE_REPLAY_END);
    shove_replay_close(replay);
    shove_world_destroy(world);
}

static void resume(const scene *it, const char *folder) {
    const shove_load_def load = SHOVE_LOAD(.world = &SHOVE_WORLD(.threads = 1), .on_message = stop_at_message);
    shove_world *world = shove_load_level(path_of(folder, it, "json").text, &load);
    printf("%016" PRIx64 " %s, second half\n", play_until(it, world, it->steps), it->name);
    shove_world_destroy(world);
    if (it->recordable)
        play_back(path_of(folder, it, "replay").text, &load);
}

int main(int count, char **arguments) {
    bool resuming = count == 3 && strcmp(arguments[1], "resume") == 0, same = true;
    if (!resuming && (count < 3 || strcmp(arguments[1], "run") != 0)) {
        fputs("Usage: platform_scenes run FOLDER [LEVEL...], or platform_scenes resume FOLDER\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < COUNT(SCENES); i++)
        if (resuming)
            resume(SCENES[i], arguments[2]);
        else
            same &= run_every_way(SCENES[i], arguments[2], SCENES[i]->name);
    for (int i = 3; i < count; i++) {
        const char *slash = strrchr(arguments[i], '/');
        same &= run_every_way(&(scene){arguments[i], 40}, NULL, slash ? slash + 1 : arguments[i]);
    }
    return !same;
}
