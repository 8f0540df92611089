/* One world lives through SHOVE_STEPS steps of a monkey's play, on the back end SHOVE_BACKEND. Its memory must be flat
 * once it has warmed up. scripts/soak runs a million steps. */
#include "monkey/monkey.h"

#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

#include <cmocka.h>

#ifdef SHOVE_SANITIZED
enum { USUAL_STEPS = 1000 };
#else
enum { USUAL_STEPS = 5000 };
#endif
enum { PERIODS = 10, VISIT_STEPS = 300, TIDY_STEPS = 20, SETTLED_STEPS = 100000 };

/* The level's own script, which lives as long as the world. It prints a line a step, and more at first in a long run,
 * which has to fill the log while it warms up. */
static const char KEEPER[] =
    "function on_step(n)\n"
    "  for _ = 1, n < (world.mail.loud_until or 0) and 100 or 1 do print(('%09d'):format(n)) end\n"
    "  local objects = world.objects()\n"
    "  world.mail.seen = {step = n, object = objects[n % (#objects + 1)]}\n"
    "end";

typedef struct usage {
    double bytes, blocks;
} usage;

/* The block's size and its distance from the start stand just before it. */
static void *allocate_counted(void *context, size_t size, size_t alignment) {
    usage *live = context;
    size_t header[2] = {size};
    char *start = malloc(sizeof header + alignment + size);
    if (!start)
        return NULL;
    header[1] = sizeof header + alignment - (uintptr_t)(start + sizeof header) % alignment;
    memcpy(start + header[1] - sizeof header, header, sizeof header);
    *live = (usage){live->bytes + (double)size, live->blocks + 1};
    return start + header[1];
}

static void release_counted(void *context, void *memory) {
    usage *live = context;
    size_t header[2];
    memcpy(header, (char *)memory - sizeof header, sizeof header);
    *live = (usage){live->bytes - (double)header[0], live->blocks - 1};
    free((char *)memory - header[1]);
}

/* 0 where the system does not say. */
static double resident_bytes(void) {
    FILE *status = fopen("/proc/self/status", "r");
    double kilobytes = 0;
    for (char line[200]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, "VmRSS:", 6) == 0)
            kilobytes = strtod(line + 6, NULL);
    if (status)
        fclose(status);
    return kilobytes * 1024;
}

/* A player leaves for good, and one with a new name comes. The first of them stays for the whole run. */
static void change_players(monkey *it) {
    char *name = it->players[1 + it->visitors % (PLAYERS - 1)];
    MUST(it, shove_owner_clear(it->world, name));
    for (shove_kind kind = SHOVE_KIND_OBJECT; kind <= SHOVE_KIND_ROOM; kind++)
        for (shove_id id = shove_first(it->world, kind), next = 0; id; id = next) {
            const char *owner = shove_owner_of(it->world, id);
            next = shove_next(it->world, id);
            if (owner && strcmp(owner, name) == 0)
                MUST(it, shove_remove(it->world, id));
        }
    MUST(it, shove_owner_configure(it->world, &SHOVE_OWNER(.name = name)));
    snprintf(name, sizeof it->players[0], "visitor %09u", it->visitors++);
}

/* The monkey is the host, and so may replace the level's script. One that has merely stopped is left as it is. */
static void keep_script(shove_world *world) {
    shove_value source = shove_none();
    shove_get(world, SHOVE_THE_WORLD, "script.source", &source);
    if (source.type != SHOVE_TYPE_TEXT || strcmp(source.text, KEEPER) != 0)
        shove_set(world, SHOVE_THE_WORLD, "script.source", shove_text(KEEPER));
}

/* As a game would: what has fallen off is removed, and there is always a floor and a script. */
static void tidy(shove_world *world) {
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT), next = 0; id; id = next) {
        next = shove_next(world, id);
        if (dvec3_length(shove_position(world, id)) > 30)
            shove_remove(world, id);
    }
    if (!shove_find(world, SHOVE_KIND_OBJECT, "floor"))
        lay_floor(world);
    keep_script(world);
}

/* Plays up to that step, and gives the mean use of memory. */
static usage play_until(monkey *it, uint64_t last_step, const usage *live) {
    usage sum = {0};
    double samples = 0;
    for (uint64_t step = shove_step_count(it->world); step < last_step;) {
        monkey_move(it);
        uint64_t now = shove_step_count(it->world);
        if (now / TIDY_STEPS != step / TIDY_STEPS)
            tidy(it->world);
        if (now / VISIT_STEPS != step / VISIT_STEPS)
            change_players(it);
        step = now;
        sum = (usage){sum.bytes + live->bytes, sum.blocks + live->blocks};
        samples++;
    }
    return samples > 0 ? (usage){sum.bytes / samples, sum.blocks / samples} : *live;
}

static uint64_t number_from(const char *variable, uint64_t usual) {
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : usual;
}

static void report_moves(const monkey *it) {
    for (size_t move = 0; move < LENGTH(MOVES); move++)
        if (MOVES[move].tame_share)
            printf("%s %llu, ", MOVES[move].name, (unsigned long long)it->accepted[move]);
    printf("refused %llu; %u players, %u new names\n", (unsigned long long)it->refused, it->visitors + PLAYERS,
           it->names);
}

/* Undo histories fill and empty, so a period's mean wanders. Growth is the last three all above the three that follow
 * the warming up, by more than 2%. */
static void check_flat(const char *what, const double by_period[PERIODS]) {
    double early = fmax(by_period[2], fmax(by_period[3], by_period[4]));
    double late = fmin(by_period[PERIODS - 3], fmin(by_period[PERIODS - 2], by_period[PERIODS - 1]));
    if (late > 1.02 * early)
        fail_msg("%s grew from %.0f to %.0f", what, early, late);
}

static void one_world_stays_whole_and_its_memory_stays_flat(void **state) {
    const char *backend = getenv("SHOVE_BACKEND");
    uint64_t steps = number_from("SHOVE_STEPS", USUAL_STEPS);
    usage live = {0};
    shove_world_def def = SHOVE_WORLD(.allocator = {allocate_counted, release_counted, &live},
                                      .backend = backend_of(backend && strcmp(backend, "ode") == 0));
    monkey it = monkey_start(def, (choices){.seed = number_from("SHOVE_SEED", 1)}, *state);
    shove_mail_set(it.world, SHOVE_THE_WORLD, "loud_until", shove_mail_integer(steps >= SETTLED_STEPS ? 2000 : 0));
    keep_script(it.world);
    double bytes[PERIODS], blocks[PERIODS], resident[PERIODS];
    printf("%10s %12s %12s %12s %8s   on the %s back end\n", "step", "mean bytes", "mean blocks", "resident", "owners",
           shove_last_profile(it.world)->backend);
    for (int period = 0; period < PERIODS; period++) {
        usage mean = play_until(&it, steps * (uint64_t)(period + 1) / PERIODS, &live);
        bytes[period] = mean.bytes, blocks[period] = mean.blocks, resident[period] = resident_bytes();
        printf("%10llu %12.0f %12.0f %12.0f %8zu\n", (unsigned long long)shove_step_count(it.world), mean.bytes,
               mean.blocks, resident[period], shove_owner_count(it.world));
        fflush(stdout);
    }
    report_moves(&it);
    keep_script(it.world);
    assert_false(shove_script_costs_of(it.world, SHOVE_THE_WORLD)->stopped);
    monkey_finish(&it);
    remove(*state);
    assert_true(live.blocks == 0);
    if (steps < SETTLED_STEPS)
        return;
    check_flat("the bytes from the host's allocator", bytes);
    check_flat("the blocks from the host's allocator", blocks);
    check_flat("the resident bytes", resident);
}

int main(int count, char **arguments) {
    (void)count;
    char save_file[4096];
    snprintf(save_file, sizeof save_file, "%s-%d.json", arguments[0], (int)getpid());
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(one_world_stays_whole_and_its_memory_stays_flat, save_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
