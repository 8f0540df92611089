#include "formats/level/level.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "formats/level/asset_files.h"

/* The C library merges the small blocks of freed JSON when a large one is next asked for. That should not be in a step.
 * glibc would also keep their pages. Giving them back walks the host's whole heap, so only a large level does it. */
static void drop_json(level_reader *reader) {
    json_decref(reader->level);
    reader->level = NULL;
    void *volatile large = malloc(1 << 16);
    free(large);
#ifdef __GLIBC__
    if (reader->objects.count >= 10000)
        (void)malloc_trim(0);
#endif
}

static bool fill_world(level_reader *reader) {
    file_text resume = {0};
    if (!begin_resume(reader, &resume) || !read_lists(reader) || !assets_read(reader)) {
        free(resume.bytes);
        return false;
    }
    drop_json(reader);
    return finish_resume(reader, &resume);
}

shove_world *level_take(json_t *level, const char *path, const shove_load_def *def) {
    level_reader reader = {.log = {path, def->on_message, def->context},
                           .level = level,
                           .assets = assets_create(path),
                           .base = path,
                           .is_saved = json_object_get(level, "clock") != NULL};
    bool done = (reader.assets || log_error(&reader.log, NULL, "out of memory")) && check_version(&reader, level) &&
                read_record(&reader, NULL, &LEVEL_RECORD, level, NULL) && create_world(&reader, def) &&
                fill_world(&reader);
    json_decref(reader.level);
    reader_release(&reader, false);
    if (done) {
        assets_install(reader.assets, reader.world);
        return reader.world;
    }
    assets_destroy(reader.assets);
    shove_world_destroy(reader.world);
    return NULL;
}

shove_world *level_build(json_t *level, const char *path, const shove_load_def *def) {
    return level_take(json_incref(level), path, def);
}
