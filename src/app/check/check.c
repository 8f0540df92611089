/* shove check: finds what would spoil a level, and mends overlaps. */
#include <string.h>

#include "app/check/checker.h"
#include "app/command.h"
#include "app/open.h"
#include "formats/diagnostics/output.h"
#include "formats/level/level.h"
#include "formats/load.h"
#include "formats/save/relocate.h"

enum { MOST_MESSAGES = 200 };

/* Overlaps are measured by the native back end, whichever one the level plays on. */
static bool open_level(checker *loaded, json_t *level, diagnostics *log, bool with_warnings) {
    const shove_backend *backends[1];
    shove_load_def load = load_settings(log->context, backends);
    load.backend = "native";
    load.on_message = with_warnings ? console_print : console_print_errors;
    return checker_open(loaded, level, log, &load);
}

static bool names_known_backend(const json_t *level, diagnostics *log) {
    const char *name = json_string_value(json_object_get(json_object_get(level, "world"), "backend"));
    for (size_t i = 0; name && BACKEND_NAMES[i]; i++)
        if (strcmp(name, BACKEND_NAMES[i]) == 0)
            return true;
    return !name || log_error(log, &(location){NULL, "world", NO_INDEX}, "there is no back end %s%s", quote(name).text,
                              choice_hint(name, BACKEND_NAMES).text);
}

static void on_script_log(void *log, bool is_error, const char *text) {
    if (is_error)
        log_error(log, NULL, "%s", text);
}

/* Scripts get a world of their own, because the other checks know objects by their indices in the file. */
static bool check_scripts(const checker *loaded) {
    enum { SCRIPT_STEPS = 3 };
    bool scripted = checker_get(loaded, SHOVE_THE_WORLD, "script.source").type != SHOVE_TYPE_NONE;
    for (uint32_t i = 0; i < loaded->objects.count && !scripted; i++)
        scripted = json_object_get(checker_entry(loaded, "objects", i), "script") != NULL;
    if (!scripted)
        return true;
    const shove_load_def load =
        SHOVE_LOAD(.backend = "native", .on_message = console_print_errors, .context = loaded->log->context);
    shove_world *world = level_build(loaded->level, loaded->log->file, &load);
    script_listener script_output = {on_script_log, loaded->log};
    bool done = world && start_scripts(world, loaded->log->file, &load, true, &script_output);
    for (int step = 0; done && step < SCRIPT_STEPS; step++)
        done = shove_step(world) == SHOVE_OK ||
               log_error(loaded->log, NULL, "step %d failed: %s", step + 1, shove_error(world));
    shove_world_destroy(world);
    return done;
}

static bool check_level(json_t *level, diagnostics *log) {
    checker loaded;
    bool done = open_level(&loaded, level, log, true) && names_known_backend(level, log) && check_overlaps(&loaded);
    if (done) {
        check_joint_limits(&loaded);
        check_ranges(&loaded);
        done = check_rooms(&loaded) && check_unused_settings(&loaded) && check_scripts(&loaded) &&
               check_joint_strengths(&loaded);
    }
    checker_close(&loaded);
    return done;
}

static bool write_level(json_t *level, shove_world *world, const char *from, diagnostics *log) {
    format_error error;
    output_file file;
    if (!level_relocate(level, world, from, log->file, &error))
        return log_error(log, NULL, "%s", error.text);
    if (!output_begin(&file, log))
        return false;
    json_write(file.stream, level);
    return output_end(&file, true, log);
}

/* From here on, messages are about the new file. */
static bool fix_level(json_t *level, diagnostics *log, const char *fixed_path) {
    checker loaded;
    bool done = open_level(&loaded, level, log, false) && fix_overlaps(&loaded, stderr);
    const char *from = log->file;
    log->file = fixed_path;
    done = done && write_level(level, loaded.world, from, log);
    checker_close(&loaded);
    return done;
}

static int check_file(char **arguments) {
    const char *path = NULL, *fixed_path = NULL;
    const option options[] = {{"--fix", &fixed_path}, {NULL}};
    if (!parse_arguments(&CHECK_COMMAND, arguments, options, &path))
        return EXIT_USAGE;
    console terminal = {MOST_MESSAGES};
    diagnostics log = {path, console_print, &terminal};
    json_t *level = level_parse(&log);
    bool done = level && (!fixed_path || fix_level(level, &log, fixed_path)) && check_level(level, &log);
    json_decref(level);
    console_finish(&terminal);
    if (done) {
        write_visible(stderr, log.file);
        fprintf(stderr, ": %zu fault%s, %zu warning%s\n", terminal.errors, terminal.errors == 1 ? "" : "s",
                terminal.warnings, terminal.warnings == 1 ? "" : "s");
    }
    return done && terminal.errors == 0 ? EXIT_DONE : EXIT_REFUSED;
}

const command CHECK_COMMAND = {
    "check",
    "find what would spoil a level, and mend overlaps",
    "Usage: shove check FILE [--fix OUT]\n"
    "Finds what would spoil a level. Faults give exit status 1; warnings do not.\n\n"
    "  --fix OUT   move overlapping objects to the nearest free place, write the level to OUT, and check that\n",
    check_file,
};
