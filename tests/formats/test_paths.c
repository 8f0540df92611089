/* File names and the replacing of files, where systems differ most. */
#include "formats/builder.h"

#include "formats/files/system.h"

static bool holds_objects(const char *path, size_t count) {
    shove_world *world = shove_load_level(path, &SHOVE_LOAD(.on_message = fail_on_message));
    bool holds = shove_count(world, SHOVE_KIND_OBJECT) == count;
    shove_world_destroy(world);
    return holds;
}

static void save_twice(const char *path) {
    shove_world *world = empty_world();
    for (size_t count = 1; count <= 2; count++) {
        BLOCK(world, 1, 1, 1, .position = {2.0 * (double)count, 0, 0});
        assert_true(shove_save_level(world, path, &SHOVE_SAVE(.on_message = fail_on_message)));
        assert_true(holds_objects(path, count));
    }
    shove_world_destroy(world);
}

static void write_file(const char *path, const char *text) {
    output_file file;
    assert_true(output_open(&file, path, &(format_error){""}));
    fputs(text, file.stream);
    assert_true(output_commit(&file, &(format_error){""}));
}

static void a_name_is_utf8(void **state) {
    (void)state;
    const char *path = SHOVE_BINARY_DIR "/château 城 📦.json";
    save_twice(path);
#ifdef _WIN32
    assert_int_equal(_wremove(L"" SHOVE_BINARY_DIR "/château 城 📦.json"), 0);
#else
    assert_int_equal(remove(path), 0);
#endif
}

static void a_path_may_pass_260_characters(void **state) {
    (void)state;
    char path[4096];
    int digits = 260 - (int)strlen(SHOVE_BINARY_DIR "/.json"); /* Wine adds a drive, and can resolve little more */
    snprintf(path, sizeof path, "%s/%0*d.json", SHOVE_BINARY_DIR, digits > 0 ? digits : 1, 0);
    save_twice(path);
    system_remove(path);
    assert_false(system_status(path, &(file_status){0}));
}

static void bytes_are_kept_as_they_are(void **state) {
    (void)state;
    scratch_file file = scratch("bytes");
    write_file(file.path, "a\nb\r\n\x1a.");
    file_text text;
    assert_true(file_read_bytes(file.path, 1, &text, &(format_error){""}));
    assert_string_equal(text.bytes, "a\nb\r\n\x1a.");
    assert_int_equal(text.length, 7);
    free(text.bytes);
    remove(file.path);
}

static void files_are_told_apart_by_what_they_are(void **state) {
    (void)state;
    assert_true(file_is_same(SHOVE_SOURCE_DIR "/LICENSE", SHOVE_SOURCE_DIR "/docs/../LICENSE"));
    assert_false(file_is_same(SHOVE_SOURCE_DIR "/LICENSE", SHOVE_SOURCE_DIR "/README.md"));
}

static void a_level_is_confined_to_its_folder_with_either_slash(void **state) {
    (void)state;
    char *folder = file_folder(SHOVE_SOURCE_DIR "/examples/crates.json");
    format_error error;
    char *found = file_resolve_within(folder, folder, "tools\\drill.lua", &error);
    assert_non_null(found);
    assert_string_equal(found + strlen(folder), "tools/drill.lua");
    const char *const outside[] = {"../LICENSE", "..\\LICENSE", "tools\\..\\..\\LICENSE", found, "tools", "NUL"};
    for (size_t i = 0; i < COUNT(outside); i++)
        assert_null(file_resolve_within(folder, folder, outside[i], &error));
    free(found);
    free(folder);
}

#ifdef _WIN32
static void windows_has_drives_and_shares(void **state) {
    (void)state;
    assert_true(system_is_absolute("C:\\a") && system_is_absolute("c:a") && !system_is_absolute("a\\b"));
    assert_int_equal(system_folder_length("C:\\a/b\\c.json"), 7);
    assert_true(system_is_remote("\\\\a\\b") && system_is_remote("//a/b") && system_is_remote("\\??\\UNC\\a\\b"));
    assert_false(system_is_remote("\\a") || system_is_remote("C:/a"));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_utf8),
        cmocka_unit_test(a_path_may_pass_260_characters),
        cmocka_unit_test(bytes_are_kept_as_they_are),
        cmocka_unit_test(files_are_told_apart_by_what_they_are),
        cmocka_unit_test(a_level_is_confined_to_its_folder_with_either_slash),
#ifdef _WIN32
        cmocka_unit_test(windows_has_drives_and_shares),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
