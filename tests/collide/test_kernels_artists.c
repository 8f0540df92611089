/* The contact kernels against brute force, on artists' hulls and meshes from 2 cm to 20 m. scripts/hulls runs more. */
#include "collide/kernels.h"
#include "collide/oracle.h"
#include "geometry/build.h"
#include "support/artists.h"

static const shove_allocator heap = {NULL, NULL, NULL};

typedef struct piece {
    shove_shape *shape;
    const shape_part *part;
    const char *name;
    double radius, height; /* of a capsule or a cylinder */
    body placed;
} piece;

static shove_shape *create(shape_def def) {
    shove_shape *shape = NULL;
    shape_error error = {""};
    if (shape_create(&heap, &def, &shape, &error) != SHOVE_OK)
        fail_msg("%s", error.text);
    return shape;
}

static void roll_piece(piece *made, dice *random, part_kind kind, double size) {
    static const shape_kind kinds[] = {SHAPE_CAPSULE, SHAPE_BOX, SHAPE_HULL, SHAPE_CYLINDER};
    static const char *const names[] = {"capsule", "box", NULL, "cylinder"};
    model cloud;
    roll_model(&cloud, random, size);
    double thin = size * roll_magnitude(random, 0.01, 1), middling = size * roll_magnitude(random, 0.02, 1);
    bool is_long = kind == PART_CAPSULE || roll_index(random, 2);
    made->radius = (is_long ? middling : size) / 2;
    made->height = is_long ? size : thin;
    made->shape = create((shape_def){.kind = kinds[kind],
                                     .size = {size, thin, middling},
                                     .radius = made->radius,
                                     .height = made->height,
                                     .points = cloud.points,
                                     .point_count = cloud.count});
    made->part = shape_parts(made->shape);
    made->name = names[kind] ? names[kind] : MODEL_NAMES[cloud.kind];
}

static void place(piece *self, transform pose) {
    dvec3 position = dvec3_from(pose.position);
    dquat turn = dquat_from(pose.rotation);
    dvec3 half = dquat_rotate(turn, (dvec3){0, self->height / 2, 0});
    bool capsule = self->part->kind == PART_CAPSULE;
    if (self->part->hull)
        body_from_hull(&self->placed, self->part->hull, position, turn);
    else
        body_from_points(&self->placed, (dvec3[]){dvec3_sub(position, half), dvec3_add(position, half)}, 2,
                         capsule ? self->radius : 0, capsule ? 0 : self->radius);
}

/* A direction that the body might rest along. */
static dvec3 roll_side(dice *random, const body *self) {
    int choice = roll_index(random, 4);
    dvec3 face = self->normals[roll_index(random, choice ? (int)self->face_count : 1)];
    dvec3 across_edge = dvec3_cross(self->spans[roll_index(random, (int)self->edge_count)], roll_direction(random));
    return choice < 2 ? face : choice == 2 ? dvec3_unit_or(across_edge, face) : roll_direction(random);
}

static dvec3 tip(const body *self, dvec3 direction) {
    dvec3 best = self->points[0];
    for (uint32_t i = 1; i < self->point_count; i++)
        best = dvec3_dot(dvec3_sub(self->points[i], best), direction) > 0 ? self->points[i] : best;
    return best;
}

static dquat turn_by(dvec3 axis, double angle) { return turn_about(axis.x, axis.y, axis.z, angle); }

/* Turns a side of b against `normal`, exactly or nearly, and sets it near `spot` at a gap from a's top. */
static transform set_down(dice *random, const body *a, dvec3 normal, dvec3 spot, piece *b, double size, double gap) {
    place(b, TRANSFORM_IDENTITY);
    dvec3 side = roll_side(random, &b->placed), axis = dvec3_cross(normal, side);
    dquat turn =
        turn_by(dvec3_unit_or(axis, any_perpendicular(normal)), atan2(dvec3_length(axis), -dvec3_dot(normal, side)));
    turn = dquat_mul(turn_by(normal, roll_index(random, 3) ? roll(random, 0, 7) : 0), turn);
    dvec3 tilt = roll_direction(random);
    turn = dquat_mul(turn_by(tilt, roll_index(random, 4) ? roll_magnitude(random, 1e-5, 0.2) : 0), turn);
    transform pose = {{0, 0, 0}, quat_from(turn)};
    place(b, pose);
    dvec3 position = dvec3_sub(spot, dvec3_scale(tip(&b->placed, reversed(normal)), fmin(roll(random, 0, 2), 1)));
    dvec3 aside = roll_direction(random);
    position = dvec3_add_scaled(position, aside, size * roll_magnitude(random, 1e-3, 0.3));
    pose.position = vec3_from(
        dvec3_add_scaled(position, normal, gap - gap_along(a, &b->placed, normal) - dvec3_dot(position, normal)));
    place(b, pose);
    return pose;
}

/* The first promise that the patch breaks, or null. Lengths under `width` graze, and `slack` allows for rounding. */
static const char *judge(const body *a, const body *b, const patch *found, parting best, double width, double slack) {
    dvec3 normal = dvec3_from(found->normal);
    double along = gap_along(a, b, normal), deepest = 1e9;
    if (!(fabs(dvec3_length(normal) - 1) < 1e-4) || found->count > PATCH_POINTS)
        return "the normal or the count is unsound";
    if (found->gap > best.gap + slack && best.gap < 0)
        return "the gap is more than the true one";
    if (found->grazing && best.gap < -width - slack)
        return "an overlap is said to graze";
    if (best.gap < 0 && along < best.gap - width - slack && dvec3_dot(normal, best.normal) < 0.989)
        return "the normal is not the shortest way out";
    for (uint32_t i = 0; i < found->count; i++) {
        dvec3 on_b = dvec3_from(found->points[i]);
        double separation = found->separations[i];
        deepest = fmin(deepest, separation);
        if (outside(b, on_b) > width + slack)
            return "a point is outside b";
        if (separation < along - width - slack)
            return "a point is deeper than the parts reach";
        if (separation < 0 && b->ball == 0 &&
            outside(a, dvec3_add_scaled(on_b, normal, -separation)) > width + slack - 0.15 * separation)
            return "a touching point is not over a";
    }
    if (best.gap > 0 && deepest < -width - slack)
        return "parts that are apart have a point that overlaps";
    if (best.gap < -width - slack && deepest > best.gap + width + slack)
        return found->count ? "no point is as deep as the overlap" : "an overlap has no points";
    return NULL;
}

static patch collide_at_every_width(const shape_part *a, const shape_part *b, transform pose, float margin) {
    convex_pair pair = {pose.position, pose.rotation, margin, a->half, a->radius, b->half, b->radius};
    patch found, again;
    collide_kernels_for(SHOVE_SIMD_SCALAR)->collide_pairs(convex_route_for(a->kind, b->kind), &pair, &a, &b, 1, &found);
    for (shove_simd simd = SHOVE_SIMD_SSE2; simd <= SHOVE_SIMD_WASM; simd++) {
        if (!collide_kernels_for(simd))
            continue;
        collide_kernels_for(simd)->collide_pairs(convex_route_for(a->kind, b->kind), &pair, &a, &b, 1, &again);
        assert_int_equal(found.count, again.count);
        assert_true(found.gap == again.gap);
        for (uint32_t i = 0; i < found.count; i++)
            assert_true(distance(dvec3_from(found.points[i]), dvec3_from(again.points[i])) == 0);
    }
    return found;
}

static dice dice_for(long round) { return (dice){(uint64_t)number_or("SHOVE_SEED", 0) << 32 | (uint64_t)round}; }

static void check_kinds(part_kind kind_a, part_kind kind_b, long rounds) {
    static piece a, b;
    long faults = 0, overlaps = 0;
    rounds *= number_or("SHOVE_ROUNDS", 1);
    for (long round = 0; round < rounds; round++) {
        dice random = dice_for(round);
        double size_a = roll_magnitude(&random, 0.06, 6), size_b = size_a * roll_magnitude(&random, 0.3, 3.3);
        double size = fmin(size_a, size_b), margin = roll_index(&random, 2) ? 0.004 : 0.1 * size;
        roll_piece(&a, &random, kind_a, size_a);
        roll_piece(&b, &random, kind_b, size_b);
        place(&a, TRANSFORM_IDENTITY);
        dvec3 normal = roll_side(&random, &a.placed);
        dvec3 spot = dvec3_scale(tip(&a.placed, normal), fmin(roll(&random, 0, 2), 1));
        double gap = size * (1e-3 - roll_magnitude(&random, 5e-4, 0.1));
        transform pose = set_down(&random, &a.placed, normal, spot, &b, size, gap);
        patch found = collide_at_every_width(a.part, b.part, pose, (float)margin);
        parting best = widest_gap(&a.placed, &b.placed, dvec3_from(found.normal));
        double width = minf(GRAZE_WIDTH, GRAZE_SHARE * minf(a.part->core_radius, b.part->core_radius));
        const char *fault = judge(&a.placed, &b.placed, &found, best, width, 1e-4 * (size_a + size_b));
        if (fault && faults++ < 8)
            print_error("case %ld, %s of %.2f m and %s of %.2f m: %s (gap %g, not %g; %u points)\n", round, a.name,
                        size_a, b.name, size_b, fault, found.gap, best.gap, found.count);
        overlaps += best.gap < 0;
        shape_release(a.shape);
        shape_release(b.shape);
    }
    assert_int_equal(faults, 0);
    assert_in_range(overlaps, rounds / 4, rounds);
}

TEST(hull_and_hull) { check_kinds(PART_HULL, PART_HULL, 200); }
TEST(hull_and_box) { check_kinds(PART_HULL, PART_BOX, 400); }
TEST(box_and_box) { check_kinds(PART_BOX, PART_BOX, 1000); }
TEST(hull_and_capsule) { check_kinds(PART_HULL, PART_CAPSULE, 400); }
TEST(cylinder_and_hull) { check_kinds(PART_ROUND, PART_HULL, 400); }

/* The least separation of the points whose normals rise by less than `rise`. */
static double deepest_on_mesh(const mesh *surface, const shape_part *part, transform pose, double rise) {
    index_array scratch = {0};
    contact_points found = {0};
    mesh_pair pair = {
        .surface = surface, .convex = part, .pose = pose, .margin = 0.004f, .allocator = &heap, .triangles = &scratch};
    double deepest = 1e9;
    assert_true(collide_kernels_for(SHOVE_SIMD_SCALAR)->collide_mesh(&pair, &found));
    for (uint32_t i = 0; i < found.count; i++)
        deepest = found.items[i].normal.y < rise ? fmin(deepest, found.items[i].separation) : deepest;
    ARRAY_RELEASE(&heap, found);
    ARRAY_RELEASE(&heap, scratch);
    return deepest;
}

/* The least gap from any triangle that is nearer than `limit`. */
static double least_gap(const ground_model *ground, const body *placed, double limit) {
    static body triangle;
    for (const uint32_t *t = ground->triangles; t < ground->triangles + 3 * ground->triangle_count; t += 3) {
        body_from_points(&triangle, (dvec3[]){ground->points[t[0]], ground->points[t[1]], ground->points[t[2]]}, 3, 0,
                         0);
        double gap = gap_along(&triangle, placed, triangle.normals[0]);
        for (int i = 0; i < 3; i++)
            gap = fmax(gap, gap_along(&triangle, placed,
                                      dvec3_unit_or(dvec3_cross(triangle.spans[i], triangle.normals[0]),
                                                    triangle.normals[0])));
        if (gap < limit)
            limit = fmin(limit, widest_gap(&triangle, placed, triangle.normals[0]).gap);
    }
    return limit;
}

/* The hull is lowered from above the ground, by no more than its gap each time, until it is a little way in. */
TEST(hull_on_mesh) {
    static piece b;
    static body peak;
    static ground_model ground;
    long faults = 0, too_deep = 0, overlaps = 0, rounds = 100 * number_or("SHOVE_ROUNDS", 1);
    for (long round = 0; round < rounds; round++) {
        dice random = dice_for(round);
        double size = roll_magnitude(&random, 0.02, 20), roughness = size * roll_magnitude(&random, 1e-4, 0.3);
        double side = size * (round % 3 ? 4 : roll_magnitude(&random, 4, 400));
        roll_ground(&ground, &random, 1 + roll_index(&random, 10), side, roughness);
        shove_shape *shape = create((shape_def){.kind = SHAPE_MESH,
                                                .points = ground.points,
                                                .point_count = ground.point_count,
                                                .triangles = ground.triangles,
                                                .triangle_count = ground.triangle_count});
        roll_piece(&b, &random, round % 4 ? PART_HULL : PART_BOX, size);
        body_from_points(&peak, (dvec3[]){{0, 0, 0}, {0, roughness, 0}}, 2, 0, 0);
        transform pose = set_down(&random, &peak, (dvec3){0, 1, 0}, (dvec3){0, 0, 0}, &b, size, 0);
        double depth = b.part->core_radius * roll_magnitude(&random, 0.02, 0.4);
        double gap = least_gap(&ground, &b.placed, 0.1 * size);
        for (int i = 0; i < 4 && gap > 0; i++) {
            pose.position.y -= (float)(gap + depth);
            place(&b, pose);
            gap = least_gap(&ground, &b.placed, 0.1 * size);
        }
        const mesh *surface = shape_parts(shape)->mesh;
        double deepest = deepest_on_mesh(surface, b.part, pose, 2),
               downward = deepest_on_mesh(surface, b.part, pose, -0.5);
        double slack = minf(GRAZE_WIDTH, GRAZE_SHARE * b.part->core_radius) + 1e-4 * size;
        bool missed = gap < -slack && deepest > gap + slack, ghost = downward < -slack || (gap > 0 && deepest < -slack);
        too_deep += deepest < -3 * depth - slack;
        if ((missed || ghost) && faults++ < 8)
            print_error("case %ld, %s of %.2f m: the gap is %g, the deepest point %g, and that which pushes down %g\n",
                        round, b.name, size, gap, deepest, downward);
        overlaps += gap < 0;
        shape_release(b.shape);
        shape_release(shape);
    }
    assert_int_equal(faults, 0);
    /* Along the ground's normal an overlap may be much deeper than along the shortest way out, but seldom is. */
    assert_in_range(too_deep, 0, rounds / 1000);
    assert_in_range(overlaps, rounds / 2, rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hull_and_hull),    cmocka_unit_test(hull_and_box),      cmocka_unit_test(box_and_box),
        cmocka_unit_test(hull_and_capsule), cmocka_unit_test(cylinder_and_hull), cmocka_unit_test(hull_on_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
