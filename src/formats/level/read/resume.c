/* A save's clock, and its "resume" section, which is used only if the rest of the save is as it was written. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json/packed.h"
#include "formats/level/read/reader.h"
#include "world/state.h"

static bool read_clock(level_reader *reader) {
    const location where = {NULL, "clock", NO_INDEX};
    json_t *json = json_object_get(reader->level, "clock");
    shove_value step = {0}, time = {0};
    if (!json)
        return true;
    if (!read_record(reader, &where, &CLOCK_RECORD, json, NULL) ||
        !read_member(reader, &where, &CLOCK_RECORD, json, "step", &step) ||
        !read_member(reader, &where, &CLOCK_RECORD, json, "time", &time))
        return false;
    if (step.number < 0 || !is_plain_integer(step.number))
        return log_error(&reader->log, &where, "\"step\" must be a whole number from 0");
    return world_accepted(reader, &where,
                          shove_set_clock(reader->world, (uint64_t)step.number, time.number) == SHOVE_OK);
}

static void drop_resume(level_reader *reader, const char *why, file_text *bytes) {
    log_warning(&reader->log, NULL, "%s; the whole world opens, but may not continue bit for bit", why);
    free(bytes->bytes);
    *bytes = (file_text){0};
}

static bool is_unedited(const json_t *level, const char *digest) {
    uint64_t hash = JSON_OBJECT;
    json_t *members = (json_t *)level; /* the iterators change nothing */
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at))
        if (strcmp(json_object_iter_key(at), "resume") != 0)
            hash += json_hash_member(json_object_iter_key(at), json_hash(json_object_iter_value(at)));
    return strtoull(digest, NULL, 16) == hash;
}

static bool has_its_backend(const level_reader *reader) {
    const char *name = json_string_value(json_object_get(json_object_get(reader->level, "world"), "backend"));
    return strcmp(name ? name : shove_native_backend()->name, reader->world->backend->name) == 0;
}

bool begin_resume(level_reader *reader, file_text *bytes) {
    const json_t *section = json_object_get(reader->level, "resume");
    if (!read_clock(reader))
        return false;
    if (!section || json_is_null(section))
        return true;
    const char *damaged = "\"resume\" is damaged, or from another release of Shove";
    const char *digest = json_string_value(json_object_get(section, "digest"));
    if (!digest || !unpack_bytes(json_object_get(section, "data"), bytes))
        drop_resume(reader, digest ? unless_out_of_memory(damaged) : damaged, bytes);
    else if (!is_unedited(reader->level, digest))
        drop_resume(reader, "the save was edited, so \"resume\" is not used", bytes);
    else if (!has_its_backend(reader))
        drop_resume(reader, "\"resume\" is for another back end", bytes);
    else if (shove_resume_begin(reader->world, bytes->bytes, bytes->length) != SHOVE_OK)
        drop_resume(reader, shove_error(reader->world), bytes);
    return true;
}

bool finish_resume(level_reader *reader, file_text *bytes) {
    bool resumed = bytes->bytes && shove_resume_finish(reader->world, bytes->bytes, bytes->length) == SHOVE_OK;
    if (bytes->bytes && !resumed)
        drop_resume(reader, shove_error(reader->world), bytes);
    free(bytes->bytes);
    *bytes = (file_text){0};
    return resumed || world_accepted(reader, NULL, shove_prepare(reader->world) == SHOVE_OK);
}
