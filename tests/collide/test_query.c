#include "collide/queries/query.h"
#include "geometry/fixtures.h"

static const dquat upright = {0, 0, 0, 1};

static transform moved(transform pose, vec3 direction, float distance) {
    return (transform){vec3_add_scaled(pose.position, direction, distance), pose.rotation};
}

/* A hit is the first one if it lies on the surface, in a plane that the whole target is behind, and faces the ray. Each
 * ray aims just inside the point that the one before it hit. */
static void rays_stop_on_a_supporting_plane(void **state) {
    (void)state;
    uint64_t seed = 1;
    const double sizes[] = {0.01, 1, 400};
    for (int round = 0; round < ROUNDS / 3; round++) {
        double size = sizes[round % 3], range = round % 2 ? 3 * size : 100, tolerance = 5e-7 * range + 3e-5 * size;
        shove_shape *shape = random_convex(&seed, size);
        const shape_part *part = shape_parts(shape);
        oracle_body body = oracle_at(shape, TRANSFORM_IDENTITY);
        dvec3 aim = dvec3_from(part->core);
        for (int shot = 0; shot < 3; shot++) {
            dvec3 back = round % 5 ? random_direction(&seed) : (dvec3){shot == 1, shot == 0, shot == 2};
            vec3 from = vec3_from(dvec3_add_scaled(aim, back, greater(range, 3 * size)));
            vec3 direction = vec3_from(reversed(back));
            part_hit hit;
            assert_true(part_cast_ray(part, from, direction, 1e4f, &hit));
            dvec3 point = dvec3_from(hit.point), normal = dvec3_from(hit.normal);
            assert_near(dvec3_dot(point, normal), oracle_extent(&body, normal), tolerance);
            assert_below(oracle_point_gap(&body, point, normal, &seed), tolerance);
            assert_below(vec3_dot(hit.normal, direction), 0);
            assert_false(part_cast_ray(part, from, direction, hit.distance * 0.999f, &hit));
            assert_false(part_cast_ray(part, from, vec3_neg(direction), 1e4f, &hit));
            assert_true(part_cast_ray(part, part->core, direction, 1, &hit) && hit.distance == 0);
            aim = blend(point, dvec3_from(part->core), 0.2);
        }
        shape_release(shape);
    }
}

static void casts_stop_just_touching(void **state) {
    (void)state;
    uint64_t seed = 2;
    const double sizes[] = {1, 0.01, 400, 1, 1};
    for (int round = 0; round < ROUNDS; round++) {
        double size_a = sizes[round % 5], size_b = sizes[round / 5 % 2], tolerance = 2e-5 * (size_a + size_b);
        shove_shape *a = random_convex(&seed, size_a), *b = random_convex(&seed, size_b);
        const shape_part *target = shape_parts(a), *moving = shape_parts(b);
        dvec3 back = random_direction(&seed), aim = random_in_cube(&seed, -size_a / 3, size_a / 3);
        double range = 3 * (size_a + size_b);
        transform from = placed(dvec3_add_scaled(aim, back, range), round % 3 ? random_rotation(&seed) : upright);
        vec3 direction = vec3_from(reversed(back));
        part_hit hit, overlap;
        if (part_cast_part(target, moving, from, direction, 1e4f, &hit)) {
            oracle_body first = oracle_at(a, TRANSFORM_IDENTITY);
            oracle_body second = oracle_at(b, moved(from, direction, hit.distance));
            dvec3 normal = dvec3_from(hit.normal);
            assert_near(oracle_gap(&first, &second, normal), 0, tolerance);
            assert_below(vec3_dot(hit.normal, direction), 0);
            assert_below(oracle_point_gap(&first, dvec3_from(hit.point), normal, &seed), tolerance);
            assert_below(oracle_point_gap(&second, dvec3_from(hit.point), reversed(normal), &seed), tolerance);
        } else {
            for (int i = 0; i < 20; i++)
                assert_false(
                    part_overlap(target, moving, moved(from, direction, (float)(range * (0.8 + i * 0.02))), &overlap) &&
                    overlap.distance > tolerance);
        }
        shape_release(a);
        shape_release(b);
    }
}

/* A cube of triangles has to answer as a box does, in either role. */
static void meshes_answer_as_the_boxes_they_outline(void **state) {
    (void)state;
    uint64_t seed = 3;
    shove_shape *box = make_box(1, 2, 0.5), *outline = make_cube_mesh((dvec3){1, 2, 0.5}, 12);
    for (int round = 0; round < ROUNDS / 2; round++) {
        shove_shape *other = round % 4 ? random_convex(&seed, 1) : shape_retain(box);
        const shape_part *solid[] = {shape_parts(box), shape_parts(other)};
        const shape_part *hollow[] = {shape_parts(outline), shape_parts(round % 4 ? other : outline)};
        dvec3 back = random_direction(&seed), start = dvec3_add_scaled(random_in_cube(&seed, -1, 1), back, 5);
        transform from = placed(start, random_rotation(&seed));
        vec3 direction = vec3_from(reversed(back));
        int t = round / 4 % 2;
        part_hit wanted, got;
        bool hit = part_cast_ray(solid[0], from.position, direction, 10, &wanted);
        assert_int_equal(part_cast_ray(hollow[0], from.position, direction, 10, &got), hit);
        if (hit)
            assert_true(fabsf(got.distance - wanted.distance) < 1e-5f && vec3_dot(got.normal, wanted.normal) > 0.999f);
        hit = part_cast_part(solid[t], solid[!t], from, direction, 10, &wanted);
        assert_int_equal(part_cast_part(hollow[t], hollow[!t], from, direction, 10, &got), hit);
        float closing = hit ? -vec3_dot(wanted.normal, direction) : 0;
        if (closing > 0.2f) {
            assert_near(got.distance, wanted.distance, 3e-5);
            assert_near(vec3_dot(got.normal, wanted.normal), 1, 1e-3);
            assert_below(vec3_length(vec3_sub(got.point, wanted.point)), 0.02);
            assert_false(part_overlap(hollow[t], hollow[!t], moved(from, direction, got.distance - 1e-3f), &got));
            assert_true(part_overlap(hollow[t], hollow[!t], moved(from, direction, wanted.distance + 1e-3f), &got));
            assert_below(got.distance, 1e-3 * closing + 3e-5);
        }
        shape_release(other);
    }
    shape_release(box);
    shape_release(outline);
}

static void no_ray_slips_between_triangles(void **state) {
    (void)state;
    uint64_t seed = 4;
    shove_shape *ground = make_ground(&seed, 32, 400, 2);
    const mesh *surface = shape_parts(ground)->mesh;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const vec3 *c = surface->triangles[i].corners;
        vec3 aim = i % 2 ? c[0] : vec3_scale(vec3_add(c[1], c[2]), 0.5f);
        vec3 back = vec3_unit_or((vec3){i % 3 ? 0.3f : 0, i % 5 ? 1 : -1, 0}, aim);
        part_hit hit;
        if (fabsf(aim.x) == 200 || fabsf(aim.z) == 200)
            continue;
        assert_true(part_cast_ray(shape_parts(ground), vec3_add_scaled(aim, back, 50), vec3_neg(back), 100, &hit));
        assert_near(hit.distance, 50, 1e-4);
        assert_true(hit.normal.y * back.y > 0);
    }
    shape_release(ground);
}

static void a_capsule_slides_over_the_floor_it_stands_on(void **state) {
    (void)state;
    uint64_t seed = 5;
    shove_shape *floors[] = {make_ground(&seed, 40, 10, 0), make_box(400, 2, 400)};
    shove_shape *walker = make_shape((shape_def){.kind = SHAPE_CAPSULE, .radius = 0.3, .height = 1.2});
    for (int round = 0; round < 200; round++) {
        const shape_part *floor = shape_parts(floors[round % 2]), *capsule = shape_parts(walker);
        double sunk = round % 3 ? uniform(&seed, 0, 0.01) : 0;
        dvec3 position = random_in_cube(&seed, -1, 1);
        position.y = floor->bounds.max.y + 0.9 - sunk;
        transform from = placed(position, upright);
        part_hit hit;
        assert_false(part_cast_part(floor, capsule, from, (vec3){0.6f, 0, 0.8f}, 3, &hit));
        assert_false(part_cast_part(floor, capsule, from, (vec3){0, 1, 0}, 3, &hit));
        assert_true(part_cast_part(floor, capsule, from, (vec3){0.6f, -0.8f, 0}, 3, &hit));
        assert_near(hit.distance, 0, 1e-6);
        assert_near(hit.normal.y, 1, 1e-4);
        if (sunk > 1e-5) {
            assert_true(part_overlap(floor, capsule, from, &hit));
            assert_near(hit.distance, sunk, 1e-6);
            assert_near(hit.normal.y, 1, 1e-6);
        }
    }
    shape_release(floors[0]);
    shape_release(floors[1]);
    shape_release(walker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_stop_on_a_supporting_plane),
        cmocka_unit_test(casts_stop_just_touching),
        cmocka_unit_test(meshes_answer_as_the_boxes_they_outline),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(a_capsule_slides_over_the_floor_it_stands_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
