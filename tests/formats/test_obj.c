#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/math/dvec.h"
#include "formats/mesh/obj.h"
#include "formats/mesh/polygon.h"

#define SQUARE "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\n"

static file_mesh parse(const char *text) {
    file_mesh mesh;
    format_error error;
    if (!obj_read_text(text, &mesh, &error))
        fail_msg("%s", error.text);
    return mesh;
}

/* Of the triangles as seen from +Z, which must all face that way. */
static double area(const file_mesh *mesh) {
    double total = 0;
    for (uint32_t i = 0; i < mesh->triangles.count; i += 3) {
        const dvec3 *v = mesh->vertices.items;
        const uint32_t *t = mesh->triangles.items + i;
        double each = dvec3_cross(dvec3_sub(v[t[1]], v[t[0]]), dvec3_sub(v[t[2]], v[t[0]])).z / 2;
        assert_true(each >= 0);
        total += each;
    }
    return total;
}

static void every_spelling_of_a_square_reads_alike(void **state) {
    (void)state;
    const char *const spellings[] = {
        SQUARE "f 1 2 3 4",
        SQUARE "f 1 2 3\nf 1 3 4\n",
        SQUARE "f -4 -3 -2 -1\n",
        SQUARE "vt 0 0\nvn 0 0 1\nf 1/1 2/1/1 3//1 4/1/1\n",
        SQUARE "f 1 2 \\\r\n  3 4 # a remark\n",
        "f 1 2 3 4\n" SQUARE,
        "mtllib lost.mtl\no a b\ng\ns off\nusemtl x\n" SQUARE "l 1 2\nf 1 2 3 4\n",
        "v 0 0 0\r\nv 2 0 0\r\n\r\nv 2 3 0\r\nv 0 3 0\r\nf 1 2 3 4\r\n",
        "v 0 0 0\rv 2 0 0\rv 2 3 0\rv 0 3 0\rf 1 2 3 4\r",
        " V\t0 0 0 1\nv +2. 0 0 0.5 0.5 0.5\nv 2e0  .3E1 0\nv 0 3 0 \nF 1 2 3 4",
    };
    const uint32_t expected[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        file_mesh mesh = parse(spellings[i]);
        assert_int_equal(mesh.vertices.count, 4);
        assert_int_equal(mesh.triangles.count, 6);
        assert_memory_equal(mesh.triangles.items, expected, sizeof expected);
        assert_true(area(&mesh) == 6);
        file_mesh_release(&mesh);
    }
}

static void a_negative_index_counts_back_from_its_own_line(void **state) {
    (void)state;
    file_mesh mesh = parse(SQUARE "f -3 -2 -1\n" SQUARE "f -3 -2 -1\n");
    const uint32_t expected[] = {1, 2, 3, 5, 6, 7};
    assert_memory_equal(mesh.triangles.items, expected, sizeof expected);
    file_mesh_release(&mesh);
}

static void a_concave_face_keeps_its_outline_from_any_first_corner(void **state) {
    (void)state;
    for (int first = 0; first < 8; first++) {
        /* A U: 3 by 3, less a notch of 1 by 2. */
        char text[200] = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
        for (int i = 0; i < 8; i++)
            snprintf(text + strlen(text), 4, " %d", (first + i) % 8 + 1);
        file_mesh mesh = parse(text);
        assert_int_equal(mesh.triangles.count, 18);
        assert_true(area(&mesh) == 7);
        file_mesh_release(&mesh);
    }
}

static void a_face_that_crosses_itself_still_gives_triangles(void **state) {
    (void)state;
    file_mesh mesh = parse(SQUARE "v 1 -1 0\nf 1 3 5 4 2\nf 1 1 1 1\n");
    assert_int_equal(mesh.triangles.count, 3 * (3 + 2));
    file_mesh_release(&mesh);
}

static void expect_refusal(const char *text, const char *message) {
    file_mesh mesh;
    format_error error;
    assert_false(obj_read_text(text, &mesh, &error));
    if (!strstr(error.text, message))
        fail_msg("wanted '%s', got '%s'", message, error.text);
    assert_null(mesh.vertices.items);
}

static void faults_name_their_line_and_cause(void **state) {
    (void)state;
    expect_refusal("solid cube\n", "has no vertices");
    expect_refusal("\r\n\r\nv 1 2", "line 3: a vertex needs three coordinates");
    expect_refusal("v 1 2\n3\n", "line 1: a vertex needs three coordinates");
    expect_refusal("v 1,5 2 3", "\"1,5\" is not a number; use a decimal point");
    expect_refusal("v 1 nan 3", "\"nan\" is not a finite number");
    expect_refusal("v 1 1e999 3", "not a finite number");
    expect_refusal(SQUARE "f 1 2", "line 5: a face needs at least three vertices");
    expect_refusal(SQUARE "f 0 1 2", "they count from 1");
    expect_refusal(SQUARE "f 1 2 5", "\"5\" names a vertex that the file does not have");
    expect_refusal(SQUARE "f 1 2 -5", "does not have");
    expect_refusal(SQUARE "f 1 2 -99999999999999999999", "does not have");
    expect_refusal(SQUARE "f 1 2 3.5", "\"3.5\" is not a vertex number");
    expect_refusal(SQUARE "surf 0 1 0 1 1 2 3 4", "free-form surfaces");
}

static void a_face_with_too_many_corners_is_refused(void **state) {
    (void)state;
    char text[sizeof SQUARE + 2 * POLYGON_MAX_CORNERS + 8] = SQUARE "f";
    char *end = text + strlen(text);
    for (int i = 0; i <= POLYGON_MAX_CORNERS; i++) {
        *end++ = ' ';
        *end++ = '1';
    }
    expect_refusal(text, "limit of 4096 corners");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_square_reads_alike),
        cmocka_unit_test(a_negative_index_counts_back_from_its_own_line),
        cmocka_unit_test(a_concave_face_keeps_its_outline_from_any_first_corner),
        cmocka_unit_test(a_face_that_crosses_itself_still_gives_triangles),
        cmocka_unit_test(faults_name_their_line_and_cause),
        cmocka_unit_test(a_face_with_too_many_corners_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
