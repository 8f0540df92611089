/* Writing a replay as the world runs. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/diagnostics/output.h"
#include "formats/files/number.h"
#include "formats/level/blueprint.h"
#include "formats/replay/command.h"
#include "formats/replay/replay.h"
#include "formats/save/save.h"
#include "world/extensions.h"

/* A hash visits every object, so a world with more than this many is hashed only every few steps. */
enum { OBJECTS_HASHED_IN_A_STEP = 2000 };

struct shove_recorder {
    char *path;
    diagnostics log;
    output_file file;
    shove_world *world; /* null once it has ended */
    json_t *blueprints; /* as keys: the hashes of those that have been written */
    bool failed;
    system_row row;
};

/* After one failure nothing more is written, so that the file is a true recording as far as it goes. */
static void fail(shove_recorder *self, const char *why) {
    if (!self->failed)
        log_error(&self->log, NULL, "cannot be written: %s", why);
    self->failed = true;
}

static void flush(shove_recorder *self) {
    if (ftell(self->file.stream) > ((long)JSON_FILE_LIMIT_MIB - 1) << 20)
        fail(self, "it has reached the limit of a replay's size");
    if (fflush(self->file.stream) != 0 || ferror(self->file.stream))
        fail(self, strerror(errno));
}

static void write_hash(shove_recorder *self, const char *member) {
    fprintf(self->file.stream, "{\"%s\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\"}\n", member,
            shove_step_count(self->world), shove_hash(self->world));
}

static void write_state(shove_recorder *self) {
    c_locale locale;
    if (!c_locale_begin(&locale)) {
        fail(self, "out of memory");
        return;
    }
    shove_forget_history(self->world);
    write_hash(self, "start");
    self->failed |= !write_save(self->file.stream, "", self->world, true, &self->log);
    c_locale_end(&locale);
    flush(self);
}

/* A blueprint is written once, as a save of its contents, which is exact where its own file is only near. */
static json_t *blueprint_key(shove_recorder *self, const shove_blueprint *blueprint) {
    json_t *json = blueprint_json(blueprint);
    json_t *key = json ? json_sprintf("%016" PRIx64, json_hash(json)) : NULL;
    json_decref(json);
    if (!key || json_object_get(self->blueprints, json_string_value(key)))
        return key;
    fprintf(self->file.stream, "{\"blueprint\": \"%s\"}\n", json_string_value(key));
    self->failed |= !write_save(self->file.stream, "", shove_blueprint_contents(blueprint), true, &self->log);
    json_object_set_new(self->blueprints, json_string_value(key), json_true());
    return key;
}

static bool write_command(shove_recorder *self, const shove_command *command) {
    json_t *json = command_json(self->world, command);
    bool done = json && (!command->blueprint ||
                         json_object_set_new(json, "blueprint", blueprint_key(self, command->blueprint)) == 0);
    if (done && !self->failed) {
        fputs("{\"command\": ", self->file.stream);
        json_write_inline(self->file.stream, json);
        fputs("}\n", self->file.stream);
    }
    json_decref(json);
    return done;
}

static void on_command(void *recorder, shove_world *world, const shove_command *command) {
    shove_recorder *self = recorder;
    c_locale locale;
    (void)world;
    if (self->failed)
        return;
    bool began = c_locale_begin(&locale);
    if (!began || !write_command(self, command))
        fail(self, "out of memory");
    if (began)
        c_locale_end(&locale);
    flush(self);
}

static shove_recorder *recorder_of(const shove_world *world);

/* A recording that fails does not stop the game. */
static void stepped(shove_world *world) {
    shove_recorder *self = recorder_of(world);
    uint64_t step = shove_step_count(world);
    if (self->failed)
        return;
    if (step % (1 + shove_count(world, SHOVE_KIND_OBJECT) / OBJECTS_HASHED_IN_A_STEP) == 0)
        write_hash(self, "step");
    else
        fprintf(self->file.stream, "{\"step\": %" PRIu64 "}\n", step);
    flush(self);
}

static void restored(shove_world *world) {
    if (!recorder_of(world)->failed)
        write_state(recorder_of(world));
}

static void world_ends(shove_world *world) { recorder_of(world)->world = NULL; }

static const system_def RECORDER = {.on = {.release = world_ends, .restored = restored, .stepped = stepped}};

static shove_recorder *recorder_of(const shove_world *world) { return extension_state(world, &RECORDER); }

static void leave_world(shove_recorder *self) {
    if (!self->world)
        return;
    shove_stop_listening(self->world, self);
    extension_detach(self->world, &self->row);
    self->world = NULL;
}

bool shove_record_state(shove_recorder *recorder, shove_world *world) {
    if (!recorder || recorder->failed)
        return false;
    leave_world(recorder);
    if (!world || recorder_of(world)) {
        fail(recorder, world ? "the world is already being recorded" : "there is no world to record");
    } else if (shove_listen(world, &SHOVE_LISTENER(.on_command = on_command, .context = recorder)) != SHOVE_OK) {
        fail(recorder, shove_error(world));
    } else {
        recorder->world = world;
        extension_attach(world, &recorder->row, &RECORDER, recorder);
        write_state(recorder);
    }
    return !recorder->failed;
}

static void destroy(shove_recorder *self) {
    leave_world(self);
    output_abandon(&self->file);
    json_decref(self->blueprints);
    free(self->path);
    free(self);
}

/* An older file of that name stays until the new one has its starting state. */
static bool begin_file(shove_recorder *self, shove_world *world) {
    format_error error;
    if (!output_begin(&self->file, &self->log))
        return false;
    fprintf(self->file.stream, "{\"" REPLAY_MEMBER "\": %d}\n", REPLAY_VERSION);
    return shove_record_state(self, world) &&
           (output_publish(&self->file, &error) || log_error(&self->log, NULL, "%s", error.text));
}

shove_recorder *shove_record_start(shove_world *world, const char *path, const shove_save_def *def) {
    shove_save_def settings = def ? *def : SHOVE_SAVE();
    diagnostics log = {path ? path : "", settings.on_message, settings.context};
    shove_recorder *self = malloc(sizeof *self);
    if (self)
        *self = (shove_recorder){strdup(log.file), log, .blueprints = json_object()};
    if (!self || !self->path || !self->blueprints) {
        log_error(&log, NULL, "out of memory");
    } else {
        self->log.file = self->path;
        if (begin_file(self, world))
            return self;
    }
    if (self)
        destroy(self);
    return NULL;
}

bool shove_record_finish(shove_recorder *recorder) {
    if (!recorder)
        return true;
    if (!recorder->failed && recorder->world)
        write_hash(recorder, "end");
    else if (!recorder->failed)
        fputs("{\"end\": null}\n", recorder->file.stream);
    bool done = output_end(&recorder->file, !recorder->failed, &recorder->log);
    destroy(recorder);
    return done;
}
