/* Playing a replay, and comparing the world with it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/files/number.h"
#include "formats/level/level.h"
#include "formats/replay/command.h"
#include "formats/replay/replay.h"

/* Within this file, a line that calls for nothing from the host has this status. */
#define READ_ON ((shove_replay_status)(SHOVE_REPLAY_FAILED + 1))

struct shove_replay {
    char *path;
    shove_load_def load;
    file_text text;
    char *next;
    size_t line;
    char label[1100];
    diagnostics log;    /* about the line that was last read */
    json_t *last_step;  /* the line of the step that the host is taking */
    uint64_t agreed;    /* the last step whose hash was found to be the recorded one */
    bool started, over; /* a world has begun; no more is to be read */
    shove_replay_status ending;
    json_t *blueprint_indices;
    ARRAY(shove_blueprint *) blueprints;
};

static shove_replay_status failed(shove_replay *self, const char *why) {
    log_error(&self->log, NULL, "%s", why);
    return SHOVE_REPLAY_FAILED;
}

/* Null after an error, and at the end. A last line that has no ending and is not whole is where a crash cut it off. */
static json_t *read_line(shove_replay *self) {
    for (; *self->next == '\r' || *self->next == '\n'; self->next++)
        self->line += *self->next == '\n' || self->next[1] != '\n';
    file_text line = {self->next, strcspn(self->next, "\r\n")};
    self->next += line.length;
    snprintf(self->label, sizeof self->label, "%.1000s: line %zu", self->path, self->line + 1);
    char ending = *self->next;
    *self->next = '\0';
    format_error error = {"is not {...}"};
    json_t *json = json_read_text(&line, &error);
    *self->next = ending;
    if (json_is_object(json))
        return json;
    json_decref(json);
    if (ending || strcmp(error.text, "out of memory") == 0)
        log_error(&self->log, NULL, "%s", strncmp(error.text, "line 1, ", 8) == 0 ? error.text + 8 : error.text);
    return NULL;
}

static shove_replay_status cut_off(shove_replay *self, const shove_world *world) {
    if (self->log.errors)
        return SHOVE_REPLAY_FAILED;
    self->log.file = self->path;
    if (!self->started)
        return failed(self, "is cut off before the end of its starting state");
    log_warning(&self->log, NULL, "is cut off after step %" PRIu64 ", as by a crash; all before that was reproduced",
                shove_step_count(world));
    return SHOVE_REPLAY_END;
}

static bool has_hash(const json_t *line, shove_world *world) {
    const char *recorded = json_string_value(json_object_get(line, "hash"));
    return !recorded || strtoull(recorded, NULL, 16) == shove_hash(world);
}

static shove_replay_status compare(shove_replay *self, const json_t *line, shove_world *world) {
    uint64_t step = shove_step_count(world);
    if (has_hash(line, world)) {
        self->agreed = json_object_get(line, "hash") ? step : self->agreed;
        return READ_ON;
    }
    self->log.file = self->path;
    if (step == self->agreed)
        log_error(&self->log, NULL, "differs from the recording at its end, after step %" PRIu64, step);
    else if (step == self->agreed + 1)
        log_error(&self->log, NULL, "step %" PRIu64 " is the first that differs from the recording", step);
    else
        log_error(&self->log, NULL,
                  "step %" PRIu64 " differs from the recording; the last that was compared, step %" PRIu64 ", agreed",
                  step, self->agreed);
    return SHOVE_REPLAY_DIFFERS;
}

static shove_replay_status begin_world(shove_replay *self, const json_t *line, shove_world **world) {
    json_t *state = read_line(self);
    if (!state)
        return cut_off(self, *world);
    bool replaced = *world && !self->started;
    shove_world *next = replaced ? *world : level_build(state, self->path, &self->load);
    json_decref(state);
    if (!next)
        return SHOVE_REPLAY_FAILED;
    self->started = true;
    self->agreed = shove_step_count(next);
    self->log.file = self->path;
    if (replaced && !has_hash(line, next)) {
        log_error(&self->log, NULL, "the world differs from the recording at its start, step %.0f",
                  json_number_value(json_object_get(line, "start")));
        return SHOVE_REPLAY_DIFFERS;
    }
    *world = next;
    return SHOVE_REPLAY_WORLD;
}

static void forward_errors(void *log, shove_severity severity, const char *text) {
    const diagnostics *outer = log;
    if (severity == SHOVE_ERROR && outer->on_message)
        outer->on_message(outer->context, severity, text);
}

static shove_replay_status read_blueprint(shove_replay *self, const char *key, const shove_world *world) {
    json_t *state = read_line(self);
    if (!state)
        return cut_off(self, world);
    shove_world *contents = level_build(
        state, self->path,
        &SHOVE_LOAD(.world = &SHOVE_WORLD(.threads = 1), .on_message = forward_errors, .context = &self->log));
    json_decref(state);
    shove_blueprint *blueprint = contents ? shove_blueprint_adopt(contents) : NULL;
    if (!blueprint) {
        failed(self, contents ? shove_error(contents) : "is not a blueprint");
        shove_world_destroy(contents);
        return SHOVE_REPLAY_FAILED;
    }
    if (!ARRAY_PUSH(&C_HEAP, self->blueprints, blueprint)) {
        shove_blueprint_destroy(blueprint);
        return failed(self, "out of memory");
    }
    return json_object_set_new(self->blueprint_indices, key, json_integer(self->blueprints.count - 1)) == 0
               ? READ_ON
               : failed(self, "out of memory");
}

static bool find_parts(shove_replay *self, level_reader *reader, const json_t *json, shove_command *command) {
    const char *key = json_string_value(json_object_get(json, "blueprint"));
    const char *backend = json_string_value(json_object_get(json, "backend"));
    const json_t *index = json_object_get(self->blueprint_indices, key);
    if (key && !index)
        return log_error(&reader->log, NULL, "no line before this one has the blueprint %s", quote(key).text);
    command->blueprint = index ? self->blueprints.items[json_integer_value(index)] : NULL;
    command->backend = backend ? find_backend(reader, NULL, &self->load, backend) : NULL;
    return command->backend || !backend;
}

/* A command that the world refuses was refused when it was recorded, or else the next hash tells. */
static shove_replay_status apply(shove_replay *self, json_t *json, shove_world *world) {
    level_reader reader = {self->log, world, .is_saved = true, .raw_ids = true};
    read_command read;
    bool done = command_read(&reader, json, &read) && find_parts(self, &reader, json, &read.command);
    bool out_of_memory = done && !shove_apply(world, &read.command) && shove_error_status(world) == SHOVE_OUT_OF_MEMORY;
    reader_release(&reader, true);
    if (out_of_memory)
        return failed(self, "out of memory");
    return done ? READ_ON : SHOVE_REPLAY_FAILED;
}

static shove_replay_status follow(shove_replay *self, json_t *line, shove_world **world) {
    if (json_object_get(line, "start"))
        return begin_world(self, line, world);
    if (!self->started)
        return failed(self, "a replay begins with its starting state");
    if (json_object_get(line, "command"))
        return apply(self, json_object_get(line, "command"), *world);
    if (json_is_string(json_object_get(line, "blueprint")))
        return read_blueprint(self, json_string_value(json_object_get(line, "blueprint")), *world);
    if (json_object_get(line, "end"))
        return compare(self, line, *world) == READ_ON ? SHOVE_REPLAY_END : SHOVE_REPLAY_DIFFERS;
    if (!json_object_get(line, "step"))
        return failed(self, "is not a line that a replay has");
    if (json_number_value(json_object_get(line, "step")) != (double)(shove_step_count(*world) + 1)) {
        log_error(&self->log, NULL, "should be step %" PRIu64 "; a line is missing, or out of place",
                  shove_step_count(*world) + 1);
        return SHOVE_REPLAY_FAILED;
    }
    self->last_step = json_incref(line);
    return SHOVE_REPLAY_STEP;
}

bool shove_replay_agrees(shove_replay *replay, shove_world *world) {
    if (!replay || !replay->last_step || !world)
        return replay && replay->ending != SHOVE_REPLAY_DIFFERS;
    replay->over = compare(replay, replay->last_step, world) != READ_ON;
    replay->ending = replay->over ? SHOVE_REPLAY_DIFFERS : replay->ending;
    json_decref(replay->last_step);
    replay->last_step = NULL;
    return !replay->over;
}

static shove_replay_status advance(shove_replay *self, shove_world **world) {
    if (!world || (self->started && !*world))
        return failed(self, "there is no world to play it on");
    shove_replay_status status = shove_replay_agrees(self, *world) ? READ_ON : SHOVE_REPLAY_DIFFERS;
    while (status == READ_ON) {
        self->log.file = self->label;
        json_t *line = read_line(self);
        status = line ? follow(self, line, world) : cut_off(self, *world);
        json_decref(line);
    }
    return status;
}

shove_replay_status shove_replay_next(shove_replay *replay, shove_world **world) {
    c_locale locale;
    if (!replay || replay->over)
        return replay ? replay->ending : SHOVE_REPLAY_FAILED;
    if (!c_locale_begin(&locale))
        return failed(replay, "out of memory");
    replay->ending = advance(replay, world);
    replay->over = replay->ending != SHOVE_REPLAY_STEP && replay->ending != SHOVE_REPLAY_WORLD;
    c_locale_end(&locale);
    return replay->ending;
}

/* After a crash, a recording may end in zeros or within a character. A whole line does neither. */
static void trim_crashed_end(file_text *text) {
    text->length = strlen(text->bytes);
    while ((unsigned char)text->bytes[text->length - 1] >= 0x80)
        text->bytes[--text->length] = '\0';
}

static bool read_header(shove_replay *self) {
    format_error error;
    if (!file_read_bytes(self->path, JSON_FILE_LIMIT_MIB, &self->text, &error))
        return log_error(&self->log, NULL, "%s", error.text);
    if (starts_as_replay(self->text.bytes))
        trim_crashed_end(&self->text);
    if (!file_decode_text(&self->text, &error))
        return log_error(&self->log, NULL, "%s", error.text);
    self->next = self->text.bytes;
    json_t *header = starts_as_replay(self->next) ? read_line(self) : NULL;
    double version = json_number_value(json_object_get(header, REPLAY_MEMBER));
    json_decref(header);
    if (version > REPLAY_VERSION)
        return log_error(&self->log, NULL, "has format version %g, and this version of Shove reads up to %d", version,
                         REPLAY_VERSION);
    return version == REPLAY_VERSION ||
           log_error(&self->log, NULL, "is not a replay, which starts with {\"" REPLAY_MEMBER "\": %d}",
                     REPLAY_VERSION);
}

shove_replay *shove_replay_open(const char *path, const shove_load_def *def) {
    shove_load_def load = def ? *def : SHOVE_LOAD();
    diagnostics log = {path ? path : "", load.on_message, load.context};
    shove_replay *self = malloc(sizeof *self);
    if (self)
        *self = (shove_replay){strdup(log.file), load, .log = log, .blueprint_indices = json_object()};
    if (!self || !self->path || !self->blueprint_indices)
        log_error(&log, NULL, "out of memory");
    else if (read_header(self)) {
        self->log.file = self->path;
        return self;
    }
    shove_replay_close(self);
    return NULL;
}

void shove_replay_close(shove_replay *replay) {
    if (!replay)
        return;
    for (uint32_t i = 0; i < replay->blueprints.count; i++)
        shove_blueprint_destroy(replay->blueprints.items[i]);
    ARRAY_RELEASE(&C_HEAP, replay->blueprints);
    json_decref(replay->blueprint_indices);
    json_decref(replay->last_step);
    free(replay->text.bytes);
    free(replay->path);
    free(replay);
}
