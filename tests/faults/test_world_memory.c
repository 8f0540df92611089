/* Each allocation of the world's own calls fails in turn. */
#include "faults/tour.h"

static const shove_pose ORIGIN = {.rotation = {0, 0, 0, 1}};

static const shove_shape *try_shape(tour *it, shove_shape_type type) {
    static const shove_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    static const double heights[] = {0, 0.1, 0, 0.2, 0, 0.1};
    shove_part_def parts[2] = {SHOVE_PART(.class_name = "glass", .scale = {1, 2, 1}),
                               SHOVE_PART(.position = {0.5, 0, 0}, .density = 9, .color = {1, 0, 0})};
    for (int i = 0; type == SHOVE_COMPOUND && i < 2; i++)
        parts[i].shape = try_shape(it, i ? SHOVE_HULL : SHOVE_SPHERE);
    const shove_shape *shape = NULL;
    TRY(shape = shove_shape_create(
            it->world, &SHOVE_SHAPE(.type = type, .size = {1, 1, 1}, .radius = 0.3, .height = 0.5, .points = points,
                                    .point_count = 4, .triangles = triangles, .triangle_count = 4, .heights = heights,
                                    .columns = 3, .rows = 2, .parts = parts, .part_count = 2)));
    return shape;
}

static void shapes(tour *it) {
    shove_world *other = empty_world();
    for (shove_shape_type type = 0; type <= SHOVE_COMPOUND; type++) {
        const shove_shape *shape = try_shape(it, type), *copy = NULL, *foreign = sample_shape(other, type, 1);
        const shove_skin *skin = NULL;
        TRY(shove_shape_describe(it->world, shape));
        TRY(skin = shove_shape_surface(it->world, shape, 8));
        shove_skin_release(skin);
        TRY(copy = shove_shape_copy(it->world, other, foreign));
        TRY_OK(shove_shape_retain(it->world, copy));
        TRY_OK(shove_shape_release(it->world, shape));
    }
    shove_world_destroy(other);
}

static void count_line(void *count, shove_vec3 from, shove_vec3 to, uint32_t color) {
    (void)from, (void)to, (void)color;
    ++*(int *)count;
}

static void collisions_and_queries(tour *it) {
    const shove_shape *ground = try_shape(it, SHOVE_HEIGHTFIELD), *probe = try_box(it, 30, 1, 1);
    shove_id id = try_floor(it);
    TRY_SPAWN(id, .mobility = SHOVE_ANCHORED, .shape = ground, .scale = {9, 1, 4});
    for (shove_shape_type type = 0; type <= SHOVE_COMPOUND; type += 1 + (type == SHOVE_MESH)) {
        const shove_shape *shape = try_shape(it, type);
        TRY_SPAWN(id, .shape = shape, .scale = {1, 1.1, 1}, .position = {0.9 * type - 4, 0.7, 0},
                  .velocity = {0, -9, 0});
    }
    TRY_KEEPING(NOTHING, shove_prepare(it->world) == SHOVE_OK);
    TRY_STEPS(3);
    shove_hit hits[16];
    size_t count = 0;
    int lines = 0;
    TRY_OK(shove_overlap(it->world, probe, ORIGIN, &SHOVE_FILTER(.class_name = "new"), hits, COUNT(hits), &count));
    assert_above(count, 2);
    TRY_OK(shove_cast_ray(it->world, (shove_vec3){20, 5, 0}, (shove_vec3){0, -1, 0}, 9, NULL, hits));
    assert_near(hits->distance, 5, 1e-4);
    TRY_OK(shove_cast_shape(it->world, probe, (shove_pose){{0, 5, 9}, ORIGIN.rotation}, (shove_vec3){0, -1, 0}, 9, NULL,
                            hits));
    assert_near(hits->distance, 4.5, 0.01);
    TRY_OK(shove_debug_draw(it->world, &SHOVE_DEBUG_DRAW(.line = count_line, .context = &lines)));
    assert_above(lines, 100);
    shove_appearance appearance;
    shove_vec3 min, max;
    TRY_OK(shove_object_appearance(it->world, id, 0.5, &appearance));
    TRY_OK(shove_shape_bounds(it->world, appearance.shape, &min, &max));
    TRY(shove_last_profile(it->world));
}

static void attributes(tour *it) {
    const shove_shape *cube = try_box(it, 1, 1, 1), *lump = try_shape(it, SHOVE_COMPOUND);
    shove_id id = try_floor(it), rider = SHOVE_NO_ID;
    TRY_SPAWN(id, .name = "crate", .class_name = "cargo", .owner = "ada", .shape = cube, .looks = lump,
              .script_source = "--", .position = {0, 3, 0});
    TRY_SPAWN(rider, .mobility = SHOVE_ATTACHED, .shape = cube, .attached_to = id, .position = {0, 5, 0});
    TRY_JOIN(.type = SHOVE_BALL, .b = id);
    const char *const texts[] = {"name", "class", "owner", "script.source", "script.file"};
    for (size_t i = 0; i < COUNT(texts); i++)
        TRY_SET(id, texts[i], shove_text(texts[i]));
    TRY_SET(id, "shape", shove_shape_value(lump));
    TRY_SET(id, "scale", shove_vector(1, 0.5, 2));
    TRY_SET(id, "looks", shove_shape_value(cube));
    TRY_SET(id, "force", shove_vector(1, 0, 0));
    TRY_SET(id, "frozen", shove_boolean(true));
    TRY_SET(id, "frozen", shove_boolean(false));
    TRY_SET(SHOVE_THE_WORLD, "script.source", shove_text("-- the level's"));
    TRY_SET(SHOVE_THE_WORLD, "player", shove_text("hero"));
    const char *const mobilities[] = {"arcade", "none", "scripted", "anchored", "character", "rigid"};
    for (size_t i = 0; i < COUNT(mobilities); i++) {
        TRY_SET(id, "mobility", shove_text(mobilities[i]));
        TRY_STEPS(1);
    }
    TRY_OK(shove_set_pose(it->world, id, (shove_pose){{0, 3, 0}, {0, 1, 0, 0}}));
    TRY_OK(shove_add_impulse_at(it->world, id, (shove_vec3){1, 0, 0}, (shove_vec3){0, 0, 0}));
    TRY_OK(shove_add_force(it->world, id, (shove_vec3){1, 0, 0}));
    TRY_SET(rider, "mobility", shove_text("rigid"));
    TRY_OK(shove_attach(it->world, rider, id));
    TRY_OK(shove_detach(it->world, rider));
    TRY_OK(shove_attach(it->world, rider, id));
    TRY_OK(shove_remove(it->world, id));
    TRY_STEPS(1);
}

static void joints(tour *it) {
    const shove_shape *cube = try_box(it, 1, 1, 1);
    shove_id last = SHOVE_NO_ID, next = SHOVE_NO_ID;
    for (shove_joint_type type = 0; type <= SHOVE_GENERIC; type++, last = next) {
        TRY_SPAWN(next, .shape = cube, .owner = "ada", .position = {2.0 * type, 0, 0});
        TRY_JOIN(.name = SHAPE_NAMES[type], .type = type, .a = last, .b = next, .owner = "ada");
    }
    shove_id hinge = shove_find(it->world, SHOVE_KIND_JOINT, SHAPE_NAMES[SHOVE_HINGE]);
    TRY_SET(hinge, "name", shove_text("axle"));
    TRY_SET(hinge, "collide", shove_boolean(true));
    TRY_OK(shove_set_as(it->world, "ada", hinge, "motor.max_force", shove_number(9)));
    TRY_OK(shove_set_as(it->world, "ada", hinge, "motor.speed", shove_number(1)));
    TRY_JOIN(.name = "weak", .b = last, .break_force = 1);
    TRY_STEPS(3);
    TRY_OK(shove_remove(it->world, hinge));
}

/* A wall of three by two cubes on the floor, with welds that make loops. */
static void try_wall(tour *it, shove_id cubes[6], double x, double strength) {
    const shove_shape *cube = try_box(it, 1, 1, 1);
    for (int i = 0; i < 6; i++) {
        int column = i % 3, row = i / 3;
        TRY_SPAWN(cubes[i], .shape = cube, .mass = 10, .position = {x + column, row + 0.5, 0});
        if (column)
            TRY_JOIN(.a = cubes[i - 1], .b = cubes[i], .break_force = strength);
        if (row)
            TRY_JOIN(.a = cubes[i - 3], .b = cubes[i], .break_force = strength);
    }
}

static void welds(tour *it) {
    shove_id floor = try_floor(it), fixed[6], loose[6], id = SHOVE_NO_ID;
    try_wall(it, fixed, 0, 1e5);
    try_wall(it, loose, 5, SHOVE_UNSET);
    TRY_JOIN(.a = floor, .b = fixed[0]);
    const shove_shape *cube = try_box(it, 1, 1, 1);
    for (int i = 0; i < 2; i++) {
        TRY_SPAWN(id, .shape = cube, .position = {5 * i, 1.5, 1.5});
        TRY_JOIN(.a = i ? loose[3] : fixed[3], .b = id, .break_force = 1);
    }
    TRY_STEPS(3);
    assert_int_equal(shove_count(it->world, SHOVE_KIND_JOINT), 15);
    shove_vec3 force;
    TRY_OK(shove_joint_load(it->world, shove_next_joint(it->world, loose[4], SHOVE_NO_ID), &force, NULL));
    TRY_SET(loose[0], "frozen", shove_boolean(true));
    TRY_OK(shove_remove(it->world, fixed[0]));
    TRY_STEPS(1);
    TRY_SET(loose[0], "frozen", shove_boolean(false));
    TRY_SET(loose[5], "scale", shove_vector(1, 0.9, 1));
    TRY_OK(shove_add_impulse(it->world, fixed[1], (shove_vec3){1, 0, 0}));
    TRY_JOIN(.a = fixed[2], .b = loose[0]);
    TRY_STEPS(2);
}

/* A compound and an assembly, each of enough parts to have a tree of them, land one on the other. */
static void many_parts(tour *it) {
    const shove_shape *slat = try_box(it, 0.1, 0.2, 1), *row = NULL;
    shove_part_def parts[33];
    for (size_t i = 0; i < COUNT(parts); i++)
        parts[i] = SHOVE_PART(.shape = slat, .position = {0.1 * i - 1.6, 0, 0});
    TRY(row = shove_compound(it->world, parts, COUNT(parts)));
    shove_id lower = try_floor(it), upper = SHOVE_NO_ID, knob = SHOVE_NO_ID;
    TRY_SPAWN(lower, .shape = row, .position = {0, 0.11, 0}, .velocity = {0, -1, 0});
    TRY_SPAWN(upper, .shape = row, .position = {0, 0.33, 0}, .rotation = turn_about(0, 1, 0, HALF_TURN / 2),
              .velocity = {0, -1, 0});
    TRY_SPAWN(knob, .shape = slat, .position = {0, 0.53, 0}, .velocity = {0, -1, 0});
    TRY_JOIN(.a = upper, .b = knob);
    TRY_STEPS(4);
    shove_hit hit;
    TRY_OK(shove_cast_ray(it->world, (shove_vec3){0, 5, 1}, (shove_vec3){0, -1, 0}, 9, NULL, &hit));
    assert_int_equal(hit.object, upper);
    TRY_SET(lower, "scale", shove_vector(1, 1, 2));
    TRY_OK(shove_remove(it->world, knob));
    TRY_STEPS(1);
}

static void rooms_paths_and_characters(tour *it) {
    const shove_shape *cube = try_box(it, 1, 1, 1);
    shove_id id = try_floor(it), hero = SHOVE_NO_ID, room = SHOVE_NO_ID;
    TRY(room = shove_add_room(it->world, &SHOVE_ROOM(.name = "hall", .min = {-9, -9, -9}, .max = {9, 9, 9},
                                                     .neighbours = (const char *[]){"yard"}, .neighbour_count = 1)));
    TRY(shove_add_room(it->world, &SHOVE_ROOM(.name = "shed", .min = {9, -9, -9}, .max = {19, 9, 9}, .owner = "ada")));
    const shove_key keys[] = {{0, {4, 1.55, 0}}, {0.05, {4, 1.3, 0}}};
    TRY(shove_add_path(it->world, &SHOVE_PATH(.name = "down", .keys = keys, .key_count = 2, .end = SHOVE_END_DERAIL)));
    TRY_SPAWN(id, .mobility = SHOVE_ON_PATH, .shape = cube, .path = "down");
    TRY_SPAWN(id, .shape = cube, .position = {4, 0.5, 0});
    TRY_SPAWN(id, .shape = cube, .class_name = "ghost", .position = {12, 0.5, 0});
    TRY_SPAWN(id, .mobility = SHOVE_ANCHORED, .shape = cube, .sensor = true, .position = {0, 1, 0});
    TRY_SPAWN(hero, .name = "hero", .mobility = SHOVE_CHARACTER, .position = {0, 0.9, 0}, .walk = {1, 0, 0},
              .watched = true);
    TRY_STEPS(5);
    TRY_OK(shove_interact(it->world, "ghost", NULL, SHOVE_NOTIFY));
    TRY_SET(room, "owner", shove_text("bob"));
    TRY_SET(hero, "position", shove_vector(12, 0.9, 0));
    TRY_STEPS(2);
    TRY_OK(shove_remove(it->world, room));
    TRY_STEPS(1);
}

static void mail(tour *it) {
    shove_id id = SHOVE_NO_ID;
    TRY_SPAWN(id, .mobility = SHOVE_SCENERY, .owner = "ada", .script_source = "--");
    const shove_mail items[] = {
        shove_mail_text("key"), shove_mail_text("text"), shove_mail_integer(2), {SHOVE_MAIL_ID, .id = id}};
    const shove_mail list = {SHOVE_MAIL_LIST, 4, .items = items}, map = {SHOVE_MAIL_MAP, 2, .items = items};
    TRY_OK(shove_set_mailbox(it->world, id, &map));
    for (size_t i = 0; i < SHAPE_KINDS; i++)
        TRY_OK(shove_mail_set(it->world, id, SHAPE_NAMES[i], i % 2 ? list : map));
    const shove_mail keys[] = {shove_mail_text("capsule"), shove_mail_integer(5), shove_mail_text("deep")};
    TRY_OK(shove_mail_set_at(it->world, id, keys, 2, map));
    TRY_OK(shove_mail_set_at(it->world, id, keys, 3, list));
    TRY_OK(shove_mail_set_at(it->world, id, (shove_mail[]){keys[0], keys[2]}, 2, list));
    TRY_OK(shove_mail_send(it->world, id, "news", list));
    TRY_OK(shove_mail_set(it->world, SHOVE_THE_WORLD, "copy", *shove_mailbox(it->world, id)));
    const shove_mail started[] = {shove_mail_text("started"), {SHOVE_MAIL_BOOLEAN, .boolean = true}};
    TRY_OK(shove_set_script_state(it->world, id, &(shove_mail){SHOVE_MAIL_MAP, 1, .items = started}));
    TRY_OK(shove_mail_send(it->world, id, "later", map));
    TRY(shove_script_state(it->world, id));
    TRY_SET(id, "owner", shove_text("bob"));
}

static void keep_bytes(void *size, const void *bytes, size_t count) { *(size_t *)size = bytes ? count : 0; }

static void snapshots_and_switches(tour *it) {
    const shove_shape *lump = try_shape(it, SHOVE_COMPOUND);
    shove_id id = try_floor(it);
    shove_snapshot *snapshot = NULL;
    size_t size = 0;
    TRY_SPAWN(id, .mobility = SHOVE_CHARACTER, .position = {5, 0.9, 0});
    TRY_SPAWN(id, .shape = lump, .position = {0, 0.6, 0});
    TRY_JOIN(.type = SHOVE_BALL, .b = id);
    TRY(snapshot = shove_snapshot_take(it->world));
    TRY_STEPS(2);
    TRY_OK(shove_snapshot_retake(it->world, snapshot));
    TRY_OK(shove_resume_write(it->world, keep_bytes, &size));
    assert_above(size, 0);
    TRY_OK(shove_switch_backend(it->world, NULL));
#ifdef SHOVE_HAS_ODE
    TRY_OK(shove_switch_backend(it->world, shove_ode_backend()));
#endif
    TRY_OK(shove_remove(it->world, id));
    TRY_OK(shove_snapshot_restore(it->world, snapshot));
    TRY_STEPS(1);
}

/* Enough bodies that every stage of a step is shared among the threads. */
static void crowd(tour *it) {
    const shove_shape *cube = try_box(it, 1, 1, 1);
    shove_id id = try_floor(it);
    for (int i = 0; i < 800; i++) {
        int layer = i / 400, row = i / 20 % 20;
        while (!(id = shove_spawn(it->world, &SHOVE_OBJECT(.shape = cube, .position = {i % 20, 0.5 + layer, row}))))
            it->memory.more_failures = 0;
    }
    TRY_STEPS(2);
}

TEST(making_and_copying_shapes) { take_tour(shapes, &SHOVE_WORLD(.threads = 1), STRIDE); }
TEST(colliding_and_querying) { take_tour_on_each_backend(collisions_and_queries, STRIDE); }
TEST(changing_attributes) { take_tour_on_each_backend(attributes, STRIDE); }
TEST(joining) { take_tour_on_each_backend(joints, STRIDE); }
TEST(welding_and_breaking) { take_tour_on_each_backend(welds, STRIDE); }
TEST(moving_bodies_of_many_parts) { take_tour(many_parts, PLAIN_WORLD, STRIDE); }
TEST(running_rooms_paths_and_characters) { take_tour_on_each_backend(rooms_paths_and_characters, STRIDE); }
TEST(keeping_mail) { take_tour(mail, &SHOVE_WORLD(.threads = 1), STRIDE); }
TEST(taking_snapshots_and_switching_back_ends) { take_tour_on_each_backend(snapshots_and_switches, STRIDE); }
TEST(stepping_on_threads) { take_tour(crowd, &SHOVE_WORLD(.threads = 3), 6 * STRIDE); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(making_and_copying_shapes),
        cmocka_unit_test(colliding_and_querying),
        cmocka_unit_test(changing_attributes),
        cmocka_unit_test(joining),
        cmocka_unit_test(welding_and_breaking),
        cmocka_unit_test(moving_bodies_of_many_parts),
        cmocka_unit_test(running_rooms_paths_and_characters),
        cmocka_unit_test(keeping_mail),
        cmocka_unit_test(taking_snapshots_and_switching_back_ends),
        cmocka_unit_test(stepping_on_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
