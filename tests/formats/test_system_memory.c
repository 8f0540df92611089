/* Each allocation of loading, saving, exporting, recording and replaying fails in turn: the world's, Jansson's and the
 * C library's alike. The job then says so and leaves any older file as it was, or is done just as well. */
#include "faults/system_heap.h"
#include "faults/tour.h"
#include "shove/formats.h"
#include "shove/gltf.h"

#include <dirent.h>
#include <jansson.h>
#include <unistd.h>

#define STORED SHOVE_SOURCE_DIR "/tests/formats/levels/"

#ifdef SHOVE_SANITIZED
enum { COUNTS_BLOCKS = false }; /* the sanitizer finds leaks itself */
#else
enum { COUNTS_BLOCKS = true };
#endif

static long calls, failing_call, complaints;
static bool parsing;
static volatile bool counting; /* a compiler takes it that malloc reads none of the program's variables */

static bool is_refused(void) { return counting && ++calls == failing_call; }

/* Jansson's parser ignores a failure to double its buffer for a token, which begins with 16 bytes. */
static void *allocate_json(size_t size) {
    bool was_counting = counting;
    counting &= !(parsing && size >= 32 && (size & (size - 1)) == 0);
    void *memory = malloc(size);
    counting = was_counting;
    return memory;
}

/* The tests' files need not reach the disk. */
int fsync(int fd) { return fd < 0 ? -1 : 0; }

static void complain(void *context, shove_severity severity, const char *text) {
    (void)context, (void)severity;
    complaints += strstr(text, "memory") != NULL;
}

#define LOAD (&SHOVE_LOAD(.world = PLAIN_WORLD, .on_message = complain))
#define SAVE (&SHOVE_SAVE(.on_message = complain))

static uint64_t hash_of_file(const char *path) {
    uint64_t hash = 0;
    FILE *file = fopen(path, "rb");
    for (int byte = 0; file && (byte = getc(file)) != EOF;)
        hash = hash_word(hash, (uint64_t)byte + 1);
    if (file)
        fclose(file);
    return hash;
}

static int count_files(void) {
    int count = 0;
    DIR *folder = opendir(".");
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

/* It gives the hash of what it made, or 0 if it failed. */
typedef uint64_t job(const char *path);

static void fail_each_allocation(job *work, const char *path, long stride) {
    failing_call = 0;
    work(path); /* so that the file is there, and the C library has made what it keeps */
    calls = failing_call = 0;
    counting = true;
    uint64_t wanted = work(path);
    counting = false;
    long most = calls;
    assert_true(wanted != 0);
    int files = count_files();
    for (failing_call = 1; failing_call <= most; failing_call += chosen_stride(stride)) {
        long live = live_blocks;
        calls = complaints = 0;
        counting = true;
        uint64_t made = work(path);
        counting = false;
        if (made != wanted && (!complaints))
            fail_msg("%s: it %s without a word of memory, at allocation %ld", path, made ? "went wrong" : "failed",
                     failing_call);
        if (COUNTS_BLOCKS && live_blocks != live)
            fail_msg("%s: %ld blocks leaked, at allocation %ld", path, live_blocks - live, failing_call);
        assert_int_equal(count_files(), files);
    }
    failing_call = 0;
    assert_true(work(path) == wanted);
}

static uint64_t hash_and_destroy(shove_world *world) {
    uint64_t hash = world ? shove_hash(world) : 0;
    shove_world_destroy(world);
    return hash;
}

static uint64_t load_level(const char *path) { return hash_and_destroy(shove_load_level(path, LOAD)); }

static uint64_t load_blueprint(const char *path) {
    shove_blueprint *blueprint = shove_load_blueprint(path, LOAD);
    uint64_t hash = blueprint ? shove_hash(shove_blueprint_contents(blueprint)) : 0;
    shove_blueprint_destroy(blueprint);
    return hash;
}

static shove_world *subject;
static shove_blueprint *subject_blueprint;

static uint64_t write_file(const char *path) {
    counting = false;
    uint64_t old = hash_of_file(path);
    counting = true;
    bool done = strstr(path, "blueprint") ? shove_save_blueprint(subject_blueprint, path, SAVE)
                : strstr(path, ".json")
                    ? shove_save_level(subject, path, SAVE)
                    : shove_export(subject, path, &SHOVE_EXPORT(.sides = 4, .on_message = complain));
    counting = false;
    assert_true(done || hash_of_file(path) == old);
    return done ? hash_of_file(path) : 0;
}

static uint64_t record(const char *path) {
    counting = false;
    shove_world *world = floored_world();
    const shove_command commands[] = {
        SHOVE_COMMAND(.type = SHOVE_DO_SPAWN, .object = &SHOVE_OBJECT(.name = "a", .shape = shove_sphere(world, 1))),
        SHOVE_COMMAND(.type = SHOVE_DO_BLUEPRINT, .blueprint = subject_blueprint, .position = {5, 0, 0}),
        SHOVE_COMMAND(.type = SHOVE_DO_SET, .target = SHOVE_THE_WORLD, .name = "gravity",
                      .value = shove_vector(0, 1, 0))};
    counting = true;
    shove_recorder *recorder = shove_record_start(world, path, SAVE);
    bool done = recorder != NULL;
    for (size_t i = 0; done && i < COUNT(commands); i++)
        done = shove_apply(world, &commands[i]) && shove_step(world) == SHOVE_OK;
    complain(NULL, SHOVE_WARNING, shove_error(world));
    done &= shove_record_finish(recorder);
    shove_world_destroy(world);
    counting = false;
    return done ? hash_of_file(path) : 0;
}

static uint64_t replay(const char *path) {
    const shove_load_def *load = LOAD;
    shove_replay *player = shove_replay_open(path, load);
    shove_world *world = NULL;
    shove_replay_status status = player ? SHOVE_REPLAY_STEP : SHOVE_REPLAY_FAILED;
    while (status <= SHOVE_REPLAY_WORLD)
        if ((status = shove_replay_next(player, &world)) == SHOVE_REPLAY_STEP && shove_step(world) != SHOVE_OK) {
            complain(NULL, SHOVE_ERROR, shove_error(world));
            status = SHOVE_REPLAY_FAILED;
        }
    shove_replay_close(player);
    uint64_t hash = hash_and_destroy(world);
    return status == SHOVE_REPLAY_END ? hash : 0;
}

static uint64_t read_assets(const char *path) {
    counting = false;
    shove_world *world = shove_load_level(path, LOAD);
    counting = true;
    bool done = shove_level_blueprint(world, "post") && shove_level_shape(world, SHOVE_MESH, "version-1.obj") &&
                shove_level_blueprint(world, "version-1-blueprint.json");
    complain(NULL, SHOVE_WARNING, shove_error(world));
    uint64_t hash = hash_and_destroy(world);
    return done ? hash : 0;
}

/* Jansson makes most of the allocations, and a few of them stand for all. */
static void sweep(job *work, const char *path, bool parses) {
    parsing = parses;
    fail_each_allocation(work, path, 11 * STRIDE);
}

static void sweep_level(const char *path) {
    subject = shove_load_level(path, LOAD);
    run(subject, 2);
    sweep(write_file, "save.json", false);
    sweep(load_level, "save.json", true);
    sweep(write_file, "scene.glb", false);
    sweep(load_level, "scene.glb", true);
    sweep(load_level, path, true);
}

TEST(every_kind_of_shape_and_joint) {
    sweep_level(STORED "version-1.json");
    sweep(write_file, "mesh.obj", false);
    sweep(write_file, "mesh.stl", false);
    shove_world_destroy(subject);
}

TEST(owners_scripts_mail_and_assets) {
    sweep_level(STORED "version-1-workshop.json");
    sweep(write_file, "scene.gltf", false);
    sweep(load_level, "scene.gltf", true);
    sweep(read_assets, STORED "version-1-workshop.json", true);
    shove_world_destroy(subject);
}

TEST(blueprints_and_replays) {
    subject_blueprint = shove_load_blueprint(STORED "version-1-blueprint.json", LOAD);
    sweep(write_file, "blueprint.json", false);
    sweep(load_blueprint, "blueprint.json", true);
    sweep(record, "run.replay", false);
    sweep(replay, "run.replay", true);
    shove_blueprint_destroy(subject_blueprint);
}

static char folder[] = "/tmp/shove-memory-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    json_set_alloc_funcs(allocate_json, free);
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_folder(void **state) {
    (void)state;
    DIR *files = opendir(".");
    for (const struct dirent *file = NULL; (file = readdir(files));)
        unlink(file->d_name);
    closedir(files);
    return rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_shape_and_joint),
        cmocka_unit_test(owners_scripts_mail_and_assets),
        cmocka_unit_test(blueprints_and_replays),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
