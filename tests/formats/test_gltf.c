/* Exports through the C API, read again whole, cut off, garbled, and with too little memory. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

#include "formats/files/file.h"
#include "formats/gltf/import/import.h"
#include "formats/level/read/mesh_file.h"
#include "formats/mesh/gltf/scene_mesh.h"
#include "shove/formats.h"
#include "shove/gltf.h"
#include "shove/shove.h"

#ifdef SHOVE_SANITIZED
enum { STRIDE = 7 };
#else
enum { STRIDE = 1 };
#endif

#ifdef _WIN32
#define mkdir(path, permissions) mkdir(path)
#endif

static const char FOLDER[] = SHOVE_BINARY_DIR "/exports";
static const char *const FILES[] = {"a.glb", "a.gltf", "a.stl", "a.obj", "text.stl", "b.glb"};

typedef struct heard {
    int errors;
    char last[512];
} heard;

static void hear(void *context, shove_severity severity, const char *text) {
    heard *log = context;
    if (severity == SHOVE_ERROR) {
        log->errors++;
        snprintf(log->last, sizeof log->last, "%s", text);
    }
}

static shove_world *load(const char *path, heard *log) {
    return shove_load_level(path, &SHOVE_LOAD(.on_message = hear, .context = log));
}

static shove_world *make_world(void) {
    shove_world *world = shove_world_create(NULL);
    const shove_part_def parts[] = {
        SHOVE_PART(.shape = shove_wedge(world, 1, 1, 1), .class_name = "ghost"),
        SHOVE_PART(.shape = shove_box(world, 1, 2, 3), .position = {2, 0, 0}, .sensor = true)};
    shove_id door =
        shove_spawn(world, &SHOVE_OBJECT(.name = "door", .shape = shove_compound(world, parts, 2), .color = {1, 0, 0}));
    assert_true(shove_join(world, &SHOVE_JOINT(.type = SHOVE_HINGE, .b = door, .limits = {0, 1}, .motor = {1, 10})));
    assert_int_equal(shove_interact(world, "ghost", "", SHOVE_IGNORE), SHOVE_OK);
    return world;
}

static void write_bytes(const char *path, const void *bytes, size_t length) {
    FILE *out = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, length, out), length);
    fclose(out);
}

static size_t export_to(const char *path) {
    shove_world *world = make_world();
    assert_true(shove_export(world, path, NULL));
    shove_world_destroy(world);
    file_text file;
    assert_true(file_read_bytes(path, 1, &file, &(format_error){""}));
    free(file.bytes);
    return file.length;
}

static void exporting_changes_nothing_and_refuses_bad_requests(void **state) {
    (void)state;
    shove_world *world = make_world();
    uint64_t before = shove_hash(world);
    shove_export_def def;
    shove_export_def_init(&def, sizeof def);
    for (int i = 0; i < 4; i++)
        assert_true(shove_export(world, FILES[i], &def));
    assert_int_equal(shove_hash(world), before);
    heard log = {0};
    assert_false(shove_export(world, "a.fbx", &SHOVE_EXPORT(.on_message = hear, .context = &log)));
    assert_false(shove_export(world, "a.glb", &SHOVE_EXPORT(.scale = 2, .on_message = hear, .context = &log)));
    assert_false(shove_export(world, "a.stl", &SHOVE_EXPORT(.object = 12345, .on_message = hear, .context = &log)));
    assert_false(shove_export(world, "a.stl", &SHOVE_EXPORT(.sides = 0, .on_message = hear, .context = &log)));
    assert_false(shove_export(world, NULL, &SHOVE_EXPORT(.on_message = hear, .context = &log)));
    assert_false(shove_export(NULL, "a.glb", &SHOVE_EXPORT(.on_message = hear, .context = &log)));
    assert_int_equal(log.errors, 6);
    shove_world_destroy(world);
}

static void a_name_that_is_not_utf8_comes_back(void **state) {
    (void)state;
    shove_world *world = make_world();
    assert_int_equal(shove_set(world, shove_find(world, SHOVE_KIND_OBJECT, "door"), "name", shove_text("t\xfcr")),
                     SHOVE_OK);
    assert_true(shove_export(world, "a.glb", NULL));
    shove_world_destroy(world);
    world = load("a.glb", &(heard){0});
    assert_true(world && shove_find(world, SHOVE_KIND_OBJECT, "t\xfcr") && shove_count(world, SHOVE_KIND_JOINT) == 1);
    shove_world_destroy(world);
}

static void a_scene_cut_off_at_any_byte_is_refused(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        size_t needed = export_to(FILES[i]) - (size_t)i; /* text ends with a line ending */
        for (off_t length = (off_t)needed - 1; length >= 0; length -= length < 32 ? 1 : STRIDE) {
            heard log = {0};
            assert_int_equal(truncate(FILES[i], length), 0);
            assert_null(load(FILES[i], &log));
            if (log.errors != 1 || !(strstr(log.last, "cut off") || (length == 0 && strstr(log.last, "is empty"))))
                fail_msg("at %ld bytes: %s", (long)length, log.last);
        }
    }
}

static void an_stl_file_cut_off_at_any_byte_is_refused(void **state) {
    (void)state;
    const char text[] = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 10 0 0\nvertex 0 10 "
                        "0\nendloop\nendfacet\nendsolid";
    write_bytes("text.stl", text, strlen(text));
    const char *const paths[] = {"a.stl", "text.stl"};
    const size_t lengths[] = {export_to("a.stl"), strlen(text)};
    for (int i = 0; i < 2; i++)
        for (size_t lost = 0; lost <= lengths[i]; lost++) {
            file_mesh mesh;
            assert_int_equal(truncate(paths[i], (off_t)(lengths[i] - lost)), 0);
            assert_int_equal(mesh_read_file(paths[i], &mesh, &(format_error){""}), lost == 0);
            file_mesh_release(&mesh);
        }
}

/* Removes every "extras", and lists each member of what remains. */
static void list_members(json_t *value, json_t *slots) {
    json_object_del(value, "extras");
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_append_new(slots, json_pack("[Oi]", value, (int)i));
        list_members(json_array_get(value, i), slots);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_array_append_new(slots, json_pack("[Os]", value, json_object_iter_key(at)));
        list_members(json_object_iter_value(at), slots);
    }
}

static json_t *swap(const json_t *slot, json_t *value) {
    json_t *holder = json_array_get(slot, 0), *key = json_array_get(slot, 1);
    size_t index = (size_t)json_integer_value(key);
    json_t *old = json_incref(json_is_array(holder) ? json_array_get(holder, index)
                                                    : json_object_get(holder, json_string_value(key)));
    if (json_is_array(holder))
        json_array_set(holder, index, value);
    else
        json_object_set(holder, json_string_value(key), value);
    return old;
}

static void any_member_may_hold_anything(void **state) {
    (void)state;
    export_to("a.gltf");
    json_t *scene = json_load_file("a.gltf", 0, NULL), *slots = json_array();
    json_t *odd =
        json_loads("[null, true, \"\", [], {}, [{}], -1, 0, 1, 2, 0.5, 1e-300, 1e300, 4294967294, [0, 0, 0]]", 0, NULL);
    list_members(scene, slots);
    size_t loaded = 0, refused = 0, kinds = json_array_size(odd);
    for (size_t i = 0; i < json_array_size(slots) * kinds; i += STRIDE) {
        json_t *slot = json_array_get(slots, i / kinds), *old = swap(slot, json_array_get(odd, i % kinds));
        json_dump_file(scene, "a.gltf", 0);
        heard log = {0};
        shove_world *world = load("a.gltf", &log);
        assert_int_equal(world == NULL, log.errors > 0);
        assert_null(strstr(log.last, "out of memory"));
        assert_true(!world || shove_step(world) == SHOVE_OK);
        *(world ? &loaded : &refused) += 1;
        shove_world_destroy(world);
        json_decref(swap(slot, old));
        json_decref(old);
    }
    assert_true(loaded > 50 && refused > 200);
    json_decref(scene);
    json_decref(slots);
    json_decref(odd);
}

static long allocations_left;

static void *scarce(size_t size) { return allocations_left-- == 0 ? NULL : malloc(size); }

static void memory_may_run_out_at_any_point(void **state) {
    (void)state;
    export_to("a.glb");
    shove_world *world = make_world();
    json_set_alloc_funcs(scarce, free);
    for (int writes = 0; writes < 2; writes++)
        for (long allowed = 0;; allowed += STRIDE) {
            heard log = {0};
            allocations_left = allowed;
            json_t *level = writes ? NULL : gltf_read_level(&(diagnostics){"a.glb", hear, &log});
            bool done = writes ? shove_export(world, "b.glb", &SHOVE_EXPORT(.on_message = hear, .context = &log))
                               : level != NULL;
            json_decref(level);
            assert_int_equal(log.errors, !done);
            if (allocations_left >= 0) {
                assert_true(done && allowed > 100);
                break;
            }
        }
    json_set_alloc_funcs(malloc, free);
    shove_world_destroy(world);
}

static int enter_folder(void **state) {
    (void)state;
    mkdir(FOLDER, 0777);
    return chdir(FOLDER);
}

static int remove_folder(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++)
        unlink(FILES[i]);
    return chdir("..") || rmdir(FOLDER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exporting_changes_nothing_and_refuses_bad_requests),
        cmocka_unit_test(a_name_that_is_not_utf8_comes_back),
        cmocka_unit_test(a_scene_cut_off_at_any_byte_is_refused),
        cmocka_unit_test(an_stl_file_cut_off_at_any_byte_is_refused),
        cmocka_unit_test(any_member_may_hold_anything),
        cmocka_unit_test(memory_may_run_out_at_any_point),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
