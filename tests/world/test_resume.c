/* The caches that let a save continue exactly, and what a false file can do with them. */
#include "support/scene.h"

#include "world/visit/resume.h"

#include <stdlib.h>

typedef struct section {
    unsigned char *bytes;
    size_t size;
} section;

static void keep(void *context, const void *bytes, size_t size) {
    *(section *)context = (section){memcpy(malloc(size), bytes, size), size};
}

/* Only the lift's attributes change, so building it again gives what a save would describe. */
static void build(shove_world *world) {
    dice random = {4};
    add_line(world, "lift", (shove_vec3){6, 0.2, 0}, (shove_vec3){6, 3, 0}, 3, SHOVE_END_PING_PONG);
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "near", .min = {-9, -9, -9}, .max = {9, 9, 9})));
    made(world, shove_add_room(world, &SHOVE_ROOM(.name = "far", .min = {20, -9, -9}, .max = {40, 9, 9})));
    FLOOR(world, .class_name = "ground");
    SPAWN(world, .mobility = SHOVE_ANCHORED, .shape = grid_mesh(world, 4, 4, 1, NULL), .position = {0, 0.2, 0});
    BLOCK(world, 2, 0.2, 2, .mobility = SHOVE_ON_PATH, .path = "lift", .name = "lift");
    WALL(world, 2, 2, 2, .position = {0, 1, 0}, .sensor = true);
    CHARACTER(world, .position = {6, 1.3, 0}, .watched = true);
    CHARACTER(world, .position = {-4, 0.9, 0}, .walk = {1, 0, 0});
    BLOCK(world, 1, 1, 1, .position = {30, 3, 0});
    for (int i = 0; i < 3; i++)
        BLOCK(world, 1, 1, 1, .position = {-6, 0.5 + i, 5});
    for (int i = 0; i < 9; i++)
        SPAWN(world, .shape = sample_shape(world, (shove_shape_type)(i % 8), 0.6), .position = {0.2 * i, 1 + i, 0},
              .rotation = roll_rotation(&random));
    shove_id joints[4];
    add_chain(world, turn_about(0, 0, 1, 1), 3, 0.5, 5, joints);
}

static shove_world *played(int steps, section *saved) {
    shove_world *world = empty_world();
    build(world);
    run(world, steps);
    assert_ok(shove_resume_write(world, keep, saved));
    return world;
}

static shove_world *rebuilt(shove_world *original, section saved) {
    shove_world *world = empty_world();
    assert_ok(shove_set_clock(world, shove_step_count(original), shove_seconds(original)));
    assert_ok(shove_resume_begin(world, saved.bytes, saved.size));
    build(world);
    shove_id lift = shove_find(world, SHOVE_KIND_OBJECT, "lift");
    set(world, lift, "path_time", get(original, lift, "path_time"));
    return world;
}

TEST(a_rebuilt_world_continues_bit_for_bit) {
    for (int steps = 0; steps < 200; steps += 37) {
        section saved;
        shove_world *original = played(steps, &saved), *world = rebuilt(original, saved);
        assert_ok(shove_resume_finish(world, saved.bytes, saved.size));
        run(original, 60);
        run(world, 60);
        assert_int_equal(shove_hash(world), shove_hash(original));
        shove_world_destroy(original);
        shove_world_destroy(world);
        free(saved.bytes);
    }
}

TEST(a_refused_section_changes_nothing) {
    section saved;
    shove_world *original = played(70, &saved), *world = rebuilt(original, saved);
    assert_int_equal(shove_resume_begin(world, saved.bytes, saved.size), SHOVE_INVALID);
    assert_ok(shove_set(world, shove_first(world, SHOVE_KIND_OBJECT), "friction", shove_number(0.1)));
    uint64_t hash = shove_hash(world);
    assert_int_equal(shove_resume_finish(world, saved.bytes, saved.size), SHOVE_INVALID);
    assert_error_has(world, "does not fit");
    assert_int_equal(shove_resume_finish(world, saved.bytes, saved.size - 1), SHOVE_INVALID);
    assert_error_has(world, "damaged");
    saved.bytes[0]++;
    assert_int_equal(shove_resume_finish(world, saved.bytes, saved.size), SHOVE_UNSUPPORTED);
    assert_int_equal(shove_hash(world), hash);
    run(world, 10);
    shove_world_destroy(original);
    shove_world_destroy(world);
    free(saved.bytes);
}

static void falsify(dice *random, unsigned char *bytes, size_t size) {
    static const float NUMBERS[] = {0, -1, 1, 4, 1e-30f, 1e6f, -1e6f, 9e11f, 1e30f, 3e38f};
    size_t at = (size_t)roll_index(random, (int)size - 4);
    int how = roll_index(random, 4);
    if (how == 0)
        memcpy(bytes + at, &NUMBERS[roll_index(random, COUNT(NUMBERS))], sizeof(float));
    else if (how == 1)
        bytes[at] ^= (unsigned char)(1 << roll_index(random, 8));
    else
        bytes[at] = (unsigned char)roll_index(random, how == 2 ? 32 : 256);
}

/* Whoever writes a false section can also make its checksum and its hash agree, so this reads it without them. */
TEST(a_false_section_is_refused_or_harmless) {
    const char *asked = getenv("SHOVE_CASES");
    long cases = asked ? strtol(asked, NULL, 10) : 600;
    section saved;
    shove_world *original = played(70, &saved), *world = rebuilt(original, saved);
    shove_snapshot *fresh = shove_snapshot_take(world);
    uint64_t header[2];
    memcpy(header, saved.bytes, sizeof header);
    size_t start = sizeof header + (size_t)header[1], size = saved.size - start, taken = 0;
    unsigned char *bytes = malloc(size);
    dice random = {1};
    for (long i = 0; i < cases; i++) {
        falsify(&random, memcpy(bytes, saved.bytes + start, size), size);
        archive file = {.allocator = &world->def.allocator, .reading = true, .next = bytes, .left = size};
        if (resume_state(world, &file)) {
            taken++;
            run(world, 4);
            for (shove_id id; (id = shove_first(world, SHOVE_KIND_OBJECT)); assert_ok(shove_remove(world, id)))
                assert_true(isfinite(dvec3_length(shove_position(world, id)) + speed_of(world, id)));
            run(world, 1);
        }
        assert_ok(shove_snapshot_restore(world, fresh));
    }
    assert_between((double)taken / (double)cases, 0.1, 0.9);
    shove_world_destroy(original);
    shove_world_destroy(world);
    free(saved.bytes);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rebuilt_world_continues_bit_for_bit),
        cmocka_unit_test(a_refused_section_changes_nothing),
        cmocka_unit_test(a_false_section_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
