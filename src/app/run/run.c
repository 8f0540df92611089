/* shove run: steps a level and reports. */
#include <string.h>
#include <unistd.h>

#include "app/command.h"
#include "app/open.h"
#include "app/run/report.h"
#include "app/shutdown.h"
#include "base/platform/platform.h"
#include "formats/diagnostics/output.h"
#include "formats/level/format/record.h"

enum { DEFAULT_STEPS = 600, MOST_STEPS = 100000000, MOST_THREADS = 256, MOST_MESSAGES = 30 };

typedef struct run {
    const char *file, *backend, *trace_path, *save_path, *replay_path, *record_path;
    long steps, threads;
    int simd;
    bool json, profile, untimed;

    console terminal;
    diagnostics log;
    script_listener script_output;
    const shove_backend *backends[1];
    shove_world_def settings;
    shove_load_def load;
    shove_world *world;
    shove_replay *replay;
    shove_recorder *recorder;
    output_file trace;
    timing times;
} run;

static bool is_same_path(const char *a, const char *b) { return a && b && (strcmp(a, b) == 0 || file_is_same(a, b)); }

/* A save may replace the level or save that it came from, and nothing else may. */
static bool has_distinct_files(const run *self) {
    const char *const paths[] = {self->trace_path, self->record_path, self->replay_path, self->save_path, self->file};
    const char *const names[] = {"--trace", "--record", "--replay", "--save", "the level"};
    for (size_t i = 0; i < 3; i++)
        for (size_t k = i + 1; k < (i < 2 ? 5 : 4); k++)
            if (is_same_path(paths[i], paths[k]))
                return wrong_usage(&RUN_COMMAND, k == 4 ? "%s would overwrite %s" : "%s and %s name the same file",
                                   names[i], names[k]);
    return true;
}

static bool parse(run *self, char **arguments) {
    const command *owner = &RUN_COMMAND;
    const char *steps = NULL, *threads = NULL, *simd = NULL;
    const option options[] = {
        {"--steps", &steps},
        {"--threads", &threads},
        {"--simd", &simd},
        {"--backend", &self->backend},
        {"--trace", &self->trace_path},
        {"--save", &self->save_path},
        {"--replay", &self->replay_path},
        {"--record", &self->record_path},
        {"--json", .flag = &self->json},
        {"--profile", .flag = &self->profile},
        {"--untimed", .flag = &self->untimed},
        {NULL},
    };
    int backend = 0;
    if (!parse_options(owner, arguments, options, &self->file))
        return false;
    self->steps = self->replay_path ? MOST_STEPS : DEFAULT_STEPS;
    return (self->file || self->replay_path || wrong_usage(owner, "name a level file")) &&
           parse_count(owner, "--steps", steps, 0, MOST_STEPS, &self->steps) &&
           parse_count(owner, "--threads", threads, 0, MOST_THREADS, &self->threads) &&
           parse_choice(owner, "--simd", simd, SIMD_NAMES, &self->simd) &&
           parse_choice(owner, "--backend", self->backend, BACKEND_NAMES, &backend) && has_distinct_files(self);
}

/* A line on the terminal that appears once a run has proved long. */
typedef struct progress {
    bool wanted, shown;
    double start, due;
} progress;

/* `total` is 0 where it is not known. */
static void progress_update(progress *line, double now, long done, long total) {
    if (!line->wanted || now < line->due)
        return;
    double left = (now - line->start) * (double)(total - done) / (double)done;
    fprintf(stderr, "\r\x1b[Kstep %ld", done);
    if (total)
        fprintf(stderr, " of %ld (%.0f%%), about %.0f s left", total, 100 * (double)done / (double)total, left);
    fflush(stderr);
    line->shown = true;
    line->due = now + 0.2;
}

static void progress_clear(const progress *line) {
    if (line->shown)
        fputs("\r\x1b[K", stderr);
    fflush(stderr);
}

/* What scripts print is in the JSON report, or else goes out as it comes. */
static void on_script_log(void *context, bool is_error, const char *text) {
    run *self = context;
    if (is_error) {
        log_warning(&self->log, NULL, "%s", text);
    } else if (!self->json) {
        write_printed(stdout, text);
        fputc('\n', stdout);
    }
}

/* A recording begins before the scripts do, so that it holds all that they do. */
static bool begin_world(run *self) {
    if (self->recorder && !shove_record_state(self->recorder, self->world))
        return false;
    if (self->record_path)
        shutdown_defer(); /* so that the recording gets its end */
    if (self->record_path && !self->recorder)
        self->recorder = shove_record_start(self->world, self->record_path,
                                            &SHOVE_SAVE(.on_message = console_print, .context = &self->terminal));
    return (self->recorder || !self->record_path) &&
           start_scripts(self->world, self->log.file, &self->load, !self->untimed, &self->script_output);
}

/* Moves a replay on by one of its turns. With none, there is always another step. */
static shove_replay_status follow_replay(run *self) {
    shove_world *before = self->world;
    shove_replay_status status = self->replay ? shove_replay_next(self->replay, &self->world) : SHOVE_REPLAY_STEP;
    if (before != self->world)
        shove_world_destroy(before);
    return status == SHOVE_REPLAY_WORLD && !begin_world(self) ? SHOVE_REPLAY_FAILED : status;
}

static bool open_files(run *self) {
    if (self->replay_path && !(self->replay = shove_replay_open(self->replay_path, &self->load)))
        return false;
    bool has_level = self->file && !is_same_path(self->file, self->replay_path);
    if (has_level && !(self->world = shove_load_level(self->file, &self->load)))
        return false;
    if (!self->replay)
        return begin_world(self);
    shove_replay_status status = follow_replay(self);
    if (status == SHOVE_REPLAY_DIFFERS)
        log_error(&self->log, NULL,
                  "is not what the recording began with; leave it out to use the recording's own start");
    return status == SHOVE_REPLAY_WORLD;
}

/* Returns why the step failed, or null. */
static const char *take_step(run *self) {
    double before = platform_seconds();
    if (shove_step(self->world) != SHOVE_OK)
        return shove_error(self->world);
    if (!timing_add_step(&self->times, platform_seconds() - before) ||
        (self->profile && !timing_add_profile(&self->times, shove_last_profile(self->world))))
        return "out of memory";
    if (self->trace.stream)
        report_trace_line(self->trace.stream, self->world);
    return NULL;
}

static bool must_stop(const run *self) {
    return shutdown_is_due() || ferror(stdout) || (self->trace.stream && ferror(self->trace.stream));
}

static bool take_steps(run *self) {
    double start = platform_seconds();
    progress line = {.wanted = isatty(STDERR_FILENO), .start = start, .due = start + 0.5};
    const char *failure = NULL;
    shove_replay_status status = SHOVE_REPLAY_STEP;
    long done = 0;
    while (done < self->steps && !failure && !must_stop(self)) {
        status = follow_replay(self);
        if (status == SHOVE_REPLAY_WORLD)
            continue;
        if (status != SHOVE_REPLAY_STEP)
            break;
        failure = take_step(self);
        progress_update(&line, platform_seconds(), ++done, self->replay ? 0 : self->steps);
    }
    progress_clear(&line);
    if (failure)
        return log_error(&self->log, NULL, "step %ld failed: %s", done, failure);
    if (self->replay && status == SHOVE_REPLAY_STEP && !shove_replay_agrees(self->replay, self->world))
        return false;
    return !shutdown_is_due() && !ferror(stdout) && status != SHOVE_REPLAY_DIFFERS && status != SHOVE_REPLAY_FAILED;
}

static bool take_steps_with_trace(run *self) {
    diagnostics log = {self->trace_path, console_print, &self->terminal};
    return output_begin(&self->trace, &log) && output_end(&self->trace, take_steps(self), &log);
}

static bool write_outputs(run *self) {
    bool recorded = shove_record_finish(self->recorder);
    self->recorder = NULL;
    return (!self->save_path ||
            shove_save_level(self->world, self->save_path,
                             &SHOVE_SAVE(.on_message = console_print, .context = &self->terminal))) &&
           recorded;
}

static bool report(run *self) {
    for (size_t i = 0; shove_warning(self->world, i); i++)
        log_warning(&self->log, NULL, "%s", shove_warning(self->world, i));
    run_result result = {self->world, shove_last_profile(self->world), &self->times, timing_finish(&self->times),
                         self->profile};
    if (!result.last)
        return log_error(&self->log, NULL, "out of memory");
    (self->json ? report_json : report_text)(stdout, &result);
    return true;
}

static int run_level(char **arguments) {
    run self = {.terminal = {MOST_MESSAGES}};
    if (!parse(&self, arguments))
        return EXIT_USAGE;
    self.log = (diagnostics){self.file ? self.file : self.replay_path, console_print, &self.terminal};
    self.script_output = (script_listener){on_script_log, &self};
    self.settings = SHOVE_WORLD(.threads = (int)self.threads, .simd = (shove_simd)self.simd);
    self.load = load_settings(&self.terminal, self.backends);
    self.load.world = &self.settings;
    self.load.backend = self.backend;

    bool done = open_files(&self) && (self.trace_path ? take_steps_with_trace(&self) : take_steps(&self)) &&
                write_outputs(&self) && report(&self);
    shove_record_finish(self.recorder);
    shove_replay_close(self.replay);
    console_finish(&self.terminal);
    timing_release(&self.times);
    shove_world_destroy(self.world);
    return done ? EXIT_DONE : EXIT_REFUSED;
}

const command RUN_COMMAND = {
    "run",
    "simulate a level and report how it ends",
    "Usage: shove run FILE [OPTION...]\n"
    "Simulates a level, a save or a glTF scene, and reports how it ends.\n\n"
    "  --steps N        how many steps to take (600); 0 only loads the level\n"
    "  --threads T      how many threads to use (0: one for each core)\n"
    "  --simd SET       auto, scalar, sse2, avx2, avx512 or neon (auto)\n"
    "  --backend NAME   native or ode (the level's choice)\n"
    "  --json           report as JSON, with every object\n"
    "  --trace OUT      write a line of JSON to OUT after each step\n"
    "  --save OUT       write the world as it ends; running OUT continues it exactly\n"
    "  --record OUT     write a replay of the run\n"
    "  --replay IN      play a recording to its end, and name the first step that differs; FILE may be left out\n"
    "  --untimed        never stop a script for its time, so that any machine repeats the run; for trusted levels\n"
    "  --profile        add the time of each stage, and the islands that got extra work\n",
    run_level,
};
