/* The `_init` functions, with which C++ and other languages get the defaults that C gets from the macros. */
#include "edit/portrait.h"
#include "support/scene.h"

#ifdef SHOVE_HAS_SCRIPTS
#include "shove/script.h"
#endif

enum { RUBBISH = 0xa5 };

/* Another release's descriptor is told by its size, and nothing may be written past its end. */
#define INIT(type, def) \
    type def; \
    memset(&(def), RUBBISH, sizeof(def)); \
    assert_int_equal(type##_init(NULL, 0), sizeof(def)); \
    assert_int_equal(type##_init(&(def), sizeof(def) - sizeof(void *)), sizeof(def)); \
    assert_int_equal(((unsigned char *)&(def))[sizeof(def) - sizeof(void *) - 1], 0); \
    assert_int_equal(((unsigned char *)&(def))[sizeof(def) - sizeof(void *)], RUBBISH); \
    assert_int_equal(type##_init(&(def), sizeof(def)), sizeof(def))

static void assert_same_fields(shove_kind kind, const void *def, const void *expected) {
    const shove_field *field = NULL;
    for (size_t i = 0; (field = shove_field_at(kind, i)); i++) {
        shove_value found = shove_field_read(field, def), wanted = shove_field_read(field, expected);
        if (found.type != wanted.type || hash_value(NULL, 0, found) != hash_value(NULL, 0, wanted))
            fail_msg("\"%s\" has another default", field->name);
    }
}

#define CHECK_TABLED(type, KIND) \
    do { \
        INIT(type, def); \
        assert_same_fields(SHOVE_KIND_##KIND, &def, &SHOVE_##KIND()); \
    } while (0)

TEST(descriptors_with_tables_have_the_macros_fields) {
    CHECK_TABLED(shove_world_def, WORLD);
    CHECK_TABLED(shove_object_def, OBJECT);
    CHECK_TABLED(shove_joint_def, JOINT);
    CHECK_TABLED(shove_path_def, PATH);
    CHECK_TABLED(shove_room_def, ROOM);
    CHECK_TABLED(shove_shape_def, SHAPE);
    CHECK_TABLED(shove_part_def, PART);
    CHECK_TABLED(shove_owner_def, OWNER);
    CHECK_TABLED(shove_command, COMMAND);
}

TEST(the_other_descriptors_have_the_defaults_of_their_headers) {
    INIT(shove_filter, filter);
    assert_true(filter.mobilities == UINT32_MAX && !filter.sensors && !filter.ignore && !filter.accept);
    INIT(shove_push_def, push);
    assert_true(!push.pusher && !push.local_frame && dvec3_length(push.angular) == 0);
    INIT(shove_gun_def, gun);
    assert_true(gun.frame.rotation.w == 1 && gun.offset.rotation.w == 1 && !gun.aimed && !gun.member_count);
    INIT(shove_listener, listener);
    assert_true(!listener.on_command && !listener.on_input && !listener.context);
    INIT(shove_debug_draw_def, draw);
    assert_true(draw.what == SHOVE_DRAW_ALL && draw.reach == SHOVE_UNSET && draw.blend == 1 && !draw.line);
#ifdef SHOVE_HAS_SCRIPTS
    INIT(shove_scripts_def, scripts);
    assert_true(scripts.level_work == SHOVE_SCRIPTS().level_work && !scripts.find_shape && !scripts.on_log);
#endif
}

TEST(the_library_has_the_version_of_its_headers) { assert_int_equal(shove_version(), SHOVE_VERSION); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descriptors_with_tables_have_the_macros_fields),
        cmocka_unit_test(the_other_descriptors_have_the_defaults_of_their_headers),
        cmocka_unit_test(the_library_has_the_version_of_its_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
