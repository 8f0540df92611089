#include "files/checks.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/files/file.h"
#include "formats/level/read/mesh_file.h"
#include "shove/gltf.h"
#ifdef SHOVE_HAS_ODE
#include "shove/ode.h"
#endif

static char folder[32];

static void remove_folder(void) {
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
        unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
    rmdir(folder);
}

scratch_path scratch(const char *name) {
    if (!folder[0]) {
        /* Each save is synced, which takes no time in memory. */
        snprintf(folder, sizeof folder, "%s/shove-XXXXXX", access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp");
        FUZZ_CHECK(mkdtemp(folder), "cannot make %s", folder);
        atexit(remove_folder);
    }
    scratch_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

scratch_path write_scratch(const char *name, const void *data, size_t size) {
    scratch_path path = scratch(name);
    FILE *file = fopen(path.text, "wb");
    FUZZ_CHECK(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path.text);
    return path;
}

void hear(void *context, shove_severity severity, const char *text) {
    heard *log = context;
    size_t length = strlen(text);
    FUZZ_CHECK(length > 2 && strcmp(text + length - 2, ": ") != 0, "a message gives no reason: %s", text);
    if (severity == SHOVE_ERROR || !log->errors)
        snprintf(log->last, sizeof log->last, "%s", text);
    ++*(severity == SHOVE_ERROR ? &log->errors : &log->warnings);
}

shove_load_def load_def(heard *log) {
    static shove_world_def world;
    world = SHOVE_WORLD(.threads = 1);
    shove_load_def def = SHOVE_LOAD(.world = &world, .on_message = hear, .context = log);
#ifdef SHOVE_HAS_ODE
    static const shove_backend *ode;
    ode = shove_ode_backend();
    def.backends = &ode;
    def.backend_count = 1;
#endif
    return def;
}

void check_verdict(bool accepted, const heard *log) {
    FUZZ_CHECK(accepted || log->errors, "refused without a message");
    FUZZ_CHECK(!accepted || !log->errors, "accepted after an error: %s", log->last);
}

static shove_world *load(const char *path, heard *log) {
    shove_load_def def = load_def(log);
    shove_world *world = shove_load_level(path, &def);
    check_verdict(world, log);
    return world;
}

shove_world *load_checked(const char *path) { return load(path, &(heard){0}); }

static bool is_finite(shove_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

bool check_mesh_file(const char *path) {
    file_mesh mesh;
    format_error error = {""};
    bool accepted = mesh_read_file(path, &mesh, &error);
    FUZZ_CHECK(accepted || (error.text[0] && !mesh.vertices.items && !mesh.triangles.items), "a mesh is half refused");
    FUZZ_CHECK(mesh.triangles.count % 3 == 0, "a triangle is not whole");
    for (uint32_t i = 0; accepted && i < mesh.vertices.count; i++)
        FUZZ_CHECK(is_finite(mesh.vertices.items[i]), "vertex %u is not finite", i);
    for (uint32_t i = 0; accepted && i < mesh.triangles.count; i++)
        FUZZ_CHECK(mesh.triangles.items[i] < mesh.vertices.count, "corner %u names no vertex", i);
    file_mesh_release(&mesh);
    return accepted;
}

void step_checked(shove_world *world) {
    FUZZ_CHECK(shove_step(world) == SHOVE_OK, "a step failed: %s", shove_error(world));
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id)) {
        shove_pose pose = shove_object_pose(world, id);
        shove_quat q = pose.rotation;
        FUZZ_CHECK(is_finite(pose.position) && fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01 &&
                       is_finite(shove_velocity(world, id)) && is_finite(shove_angular_velocity(world, id)),
                   "object %llx is not finite after step %llu", (unsigned long long)id,
                   (unsigned long long)shove_step_count(world));
    }
}

void check_save(shove_world *world, bool exactly) {
    heard log = {0};
    scratch_path path = scratch("saved.json");
    FUZZ_CHECK(shove_save_level(world, path.text, &SHOVE_SAVE(.on_message = hear, .context = &log)),
               "it cannot be saved: %s", log.last);
    shove_world *again = load(path.text, &log);
    FUZZ_CHECK(again, "its save is refused: %s", log.last);
    FUZZ_CHECK(shove_count(again, SHOVE_KIND_OBJECT) == shove_count(world, SHOVE_KIND_OBJECT), "its save lost objects");
    if (exactly && strcmp(shove_last_profile(world)->backend, shove_native_backend()->name) == 0) {
        FUZZ_CHECK(shove_hash(again) == shove_hash(world), "its save is another world: %s", log.last);
        step_checked(world);
        step_checked(again);
        FUZZ_CHECK(shove_hash(again) == shove_hash(world), "its save takes another step: %s", log.last);
    }
    shove_world_destroy(again);
}

void check_export(shove_world *world, const char *name) {
    heard log = {0};
    scratch_path path = scratch(name);
    bool written = shove_export(world, path.text, &SHOVE_EXPORT(.sides = 6, .on_message = hear, .context = &log));
    check_verdict(written, &log);
    if (written && (file_has_extension(name, ".obj") || file_has_extension(name, ".stl"))) {
        file_mesh mesh;
        format_error error;
        FUZZ_CHECK(mesh_read_file(path.text, &mesh, &error), "%s is refused: %s", name, error.text);
        file_mesh_release(&mesh);
    } else if (written) {
        shove_world *again = load(path.text, &log);
        FUZZ_CHECK(again, "its export is refused: %s", log.last);
        shove_world_destroy(again);
    }
}
