/* The public way to write a world in another program's format. */
#include "formats/mesh/export.h"
#include "base/descriptor.h"
#include "formats/diagnostics/output.h"
#include "formats/files/number.h"
#include "formats/gltf/export/export.h"

size_t shove_export_def_init(shove_export_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_EXPORT(), sizeof *def);
}

static bool check_request(const shove_world *world, const shove_export_def *def, bool is_gltf, diagnostics *log) {
    if (!world)
        return log_error(log, NULL, "there is no world to write");
    if (!is_gltf && !file_has_extension(log->file, ".obj") && !file_has_extension(log->file, ".stl"))
        return log_error(log, NULL, "its name must end with \".gltf\", \".glb\", \".obj\" or \".stl\"");
    if (def->sides < 4 || def->sides > 1024)
        return log_error(log, NULL, "\"sides\" must be from 4 to 1024, not %d", def->sides);
    if (!(def->scale >= 1e-9 && def->scale <= 1e9))
        return log_error(log, NULL, "\"scale\" must be from 1e-9 to 1e9, not %g", def->scale);
    return !is_gltf || (!def->object && def->scale == 1 && !def->colliders) ||
           log_error(log, NULL, "\"object\", \"scale\" and \"colliders\" are only for OBJ and STL");
}

static bool write_file(shove_world *world, const shove_export_def *def, diagnostics *log) {
    bool is_glb = file_has_extension(log->file, ".glb"), is_gltf = is_glb || file_has_extension(log->file, ".gltf");
    output_file file;
    if (!check_request(world, def, is_gltf, log) || !output_begin(&file, log))
        return false;
    bool done = is_gltf                                 ? gltf_write_world(file.stream, world, is_glb, def->sides, log)
                : file_has_extension(log->file, ".obj") ? obj_write_world(file.stream, world, def, log)
                                                        : stl_write_world(file.stream, world, def, log);
    return output_end(&file, done, log);
}

bool shove_export(shove_world *world, const char *path, const shove_export_def *def) {
    shove_export_def settings = def ? *def : SHOVE_EXPORT();
    diagnostics log = {path ? path : "", settings.on_message, settings.context};
    c_locale locale;
    if (!c_locale_begin(&locale))
        return log_error(&log, NULL, "out of memory");
    bool done = write_file(world, &settings, &log);
    c_locale_end(&locale);
    return done;
}
