#include "formats/save/save.h"

#include <inttypes.h>

#include "base/descriptor.h"
#include "formats/diagnostics/output.h"
#include "formats/files/number.h"
#include "formats/json/packed.h"
#include "formats/level/write/writer.h"
#include "formats/save/world.h"
#include "shove/formats.h"
#include "world/state.h"

static void pack_resume(void *text, const void *bytes, size_t size) { *(json_t **)text = pack_bytes(bytes, size); }

/* How many more bytes a file that is to be read again may take. A pipe has no limit. */
static double room_left(const json_stream *out, long start) {
    const double closing = 256;
    long end = start < 0 ? start : ftell(out->out);
    if (end < start)
        return -1; /* it is past what a long of 32 bits can count */
    return (double)JSON_FILE_LIMIT_MIB * (1 << 20) - closing - (double)(end - start);
}

static bool can_be_read_again(const json_stream *out, long start, diagnostics *log) {
    if (room_left(out, start) < 0)
        return log_error(log, NULL, "would be larger than the limit of %d MiB", JSON_FILE_LIMIT_MIB);
    return (out->values < JSON_MAX_VALUES - 16 && out->objects < JSON_MAX_OBJECTS - 16) ||
           log_error(log, NULL, "would have more than the limit of %d values, of which %d are {...}", JSON_MAX_VALUES,
                     JSON_MAX_OBJECTS);
}

static bool write_resume(json_stream *out, long start, shove_world *world, diagnostics *log) {
    json_t *data = NULL;
    if (shove_resume_write(world, pack_resume, &data) != SHOVE_OK)
        return log_error(log, NULL, "%s", shove_error(world));
    if ((double)json_string_length(data) > room_left(out, start)) {
        log_warning(log, NULL,
                    "has no room for \"resume\"; the whole world is saved, but will not continue bit for bit");
        json_decref(data);
        return true;
    }
    json_stream_member(out, "resume",
                       json_pack("{so so}", "digest", json_sprintf("%016" PRIx64, out->hash), "data", data));
    return !out->failed || log_error(log, NULL, "out of memory");
}

bool write_save(FILE *out, const char *separator, shove_world *world, bool with_resume, diagnostics *log) {
    if (world_lasting(world)->stepping)
        return log_error(log, NULL, "a world is saved between steps, not during one");
    long start = ftell(out);
    json_stream save = json_stream_begin(out, separator);
    bool done = (write_world(&save, world) || log_error(log, NULL, "out of memory")) &&
                can_be_read_again(&save, start, log) && (!with_resume || write_resume(&save, start, world, log));
    if (done)
        json_stream_end(&save);
    return done;
}

static bool write_blueprint(FILE *out, shove_world *contents, diagnostics *log) {
    long start = ftell(out);
    json_stream file = json_stream_begin(out, "\n");
    bool done = (write_fragment(&file, contents) || log_error(log, NULL, "out of memory")) &&
                can_be_read_again(&file, start, log);
    json_stream_end(&file);
    return done;
}

static bool write_file(shove_world *world, bool is_blueprint, bool with_resume, diagnostics *log) {
    output_file file;
    return output_begin(&file, log) && output_end(&file,
                                                  is_blueprint ? write_blueprint(file.stream, world, log)
                                                               : write_save(file.stream, "\n", world, with_resume, log),
                                                  log);
}

static bool save(shove_world *world, bool is_blueprint, const char *path, const shove_save_def *given) {
    shove_save_def def = given ? *given : SHOVE_SAVE();
    diagnostics log = {path ? path : "", def.on_message, def.context};
    c_locale locale;
    if (!world)
        return log_error(&log, NULL, "there is nothing to save");
    if (!c_locale_begin(&locale))
        return log_error(&log, NULL, "out of memory");
    bool done = write_file(world, is_blueprint, !def.without_resume, &log);
    c_locale_end(&locale);
    return done;
}

size_t shove_save_def_init(shove_save_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_SAVE(), sizeof *def);
}

bool shove_save_level(shove_world *world, const char *path, const shove_save_def *def) {
    return save(world, false, path, def);
}

bool shove_save_blueprint(const shove_blueprint *blueprint, const char *path, const shove_save_def *def) {
    return save(blueprint ? shove_blueprint_contents(blueprint) : NULL, true, path, def);
}
