/* Chains of solid operations. The oracles know only triangles: each result is closed, volumes add up, and a point is in
 * the result as its winding numbers about the operands say. */
#include "common/fuzz.h"
#include "edit/skins.h"
#include "monkey/shapes.h"

enum { MOST_OPERATIONS = 5, MOST_CELLS = 60, PROBES = 12 };

typedef struct operand {
    shove_part_def part;
    bool is_simple; /* it has no mesh that may pass through itself */
} operand;

/* A shape's surface where it is placed. A null shape has no triangles. */
typedef struct surface {
    shove_skin skin;
    const shove_skin *source;
    double volume, area;
    double reach; /* m from the origin */
    double blur;  /* m by which the polyhedron that stands for a round shape or a hull may differ from it */
} surface;

static bool has_type(shove_world *world, const shove_shape *shape, uint32_t types) {
    const shove_shape_def *def = shove_shape_describe(world, shape);
    bool found = types >> def->type & 1;
    for (size_t i = 0; i < def->part_count; i++)
        found |= has_type(world, def->parts[i].shape, types);
    return found;
}

static surface surface_of(shove_world *world, const shove_part_def *part) {
    const uint32_t round = 1 << SHOVE_SPHERE | 1 << SHOVE_CAPSULE | 1 << SHOVE_CYLINDER | 1 << SHOVE_CONE;
    surface it = {0};
    if (!part->shape)
        return it;
    FUZZ_CHECK(it.source = shove_shape_surface(world, part->shape, 16), "%s", shove_error(world));
    it.skin = *it.source;
    shove_vec3 *points = calloc(it.skin.point_count + 1, sizeof *points), scale = part->scale;
    FUZZ_CHECK(points, "out of memory");
    for (size_t i = 0; i < it.skin.point_count; i++) {
        shove_vec3 p = it.skin.points[i];
        p = dquat_rotate(dquat_unit(part->rotation), (shove_vec3){p.x * scale.x, p.y * scale.y, p.z * scale.z});
        points[i] = dvec3_add(p, part->position);
        it.blur = fmax(it.blur, dvec3_length(p));
        it.reach = fmax(it.reach, dvec3_length(points[i]));
    }
    it.skin.points = points;
    it.volume = fabs(skin_volume(it.source) * scale.x * scale.y * scale.z);
    it.area = skin_total_area(&it.skin);
    /* A hull makes one face of those that are flat to 2e-5 of its length. */
    it.blur *= has_type(world, part->shape, round) ? 0.1 : has_type(world, part->shape, 1 << SHOVE_HULL) ? 4e-5 : 0;
    return it;
}

static void surface_release(surface *it) {
    free((void *)it->skin.points);
    shove_skin_release(it->source);
}

/* Whether the point is well off the plane or the bounds of every triangle. */
static bool is_clear_of(const surface *it, shove_vec3 point, double margin) {
    margin += it->blur;
    for (size_t i = 0; i < it->skin.triangle_count; i++) {
        shove_vec3 normal = skin_area(&it->skin, i), corner = skin_corner(&it->skin, i, 0);
        double size = fmax(dvec3_length(dvec3_sub(skin_corner(&it->skin, i, 1), corner)),
                           dvec3_length(dvec3_sub(skin_corner(&it->skin, i, 2), corner)));
        shove_vec3 offset = dvec3_sub(point, corner);
        if (dvec3_length(offset) <= size + margin && fabs(dvec3_dot(offset, normal)) <= margin * dvec3_length(normal))
            return false;
    }
    return true;
}

static bool holds(const surface *it, shove_vec3 point) { return fabs(skin_winding(&it->skin, point)) > 0.5; }

/* `results` is by operation. The probes lie between corners of the two, where most happens. */
static void check_points(const surface *a, const surface *b, const surface results[3], double margin) {
    choices from = {.seed = a->skin.point_count};
    for (int probe = 0; probe < PROBES && a->skin.point_count && b->skin.point_count; probe++) {
        shove_vec3 point = {0, 0, 0};
        for (int i = 0; i < 4; i++) {
            const shove_skin *skin = i < probe % 5 ? &a->skin : &b->skin;
            point = dvec3_add(point, dvec3_scale(skin->points[below(&from, skin->point_count)], 0.13 + 0.08 * i));
        }
        if (!is_clear_of(a, point, margin) || !is_clear_of(b, point, margin))
            continue;
        bool in_a = holds(a, point), in_b = holds(b, point), wanted[] = {in_a && !in_b, in_a || in_b, in_a && in_b};
        for (int operation = 0; operation < 3; operation++)
            FUZZ_CHECK(holds(&results[operation], point) == wanted[operation], "operation %d at [%g, %g, %g]: %d, %d",
                       operation, point.x, point.y, point.z, in_a, in_b);
    }
}

/* A solid is closed, weighs what its surface holds, and can be made again from its description. */
static void check_solid(shove_world *world, const shove_shape *shape, const surface *it, double slack) {
    const shove_shape_def *def = shape ? shove_shape_describe(world, shape) : NULL;
    if (!def || def->type != SHOVE_SOLID)
        return;
    FUZZ_CHECK(it->skin.closed && skin_is_watertight(&it->skin), "the surface has a hole");
    const shove_shape *again = shove_shape_create(world, def);
    FUZZ_CHECK(again, "%s", shove_error(world));
    shove_id id = shove_spawn(world, &SHOVE_OBJECT(.shape = again, .mobility = SHOVE_ANCHORED));
    shove_value volume = shove_none();
    FUZZ_CHECK(shove_get(world, id, "volume", &volume) == SHOVE_OK, "%s", shove_error(world));
    FUZZ_CHECK(fabs(volume.number - it->volume) <= slack, "cells of %g in a surface of %g", volume.number, it->volume);
    shove_remove(world, id);
}

static void check_results(shove_world *world, const operand *a, const operand *b, const shove_shape *shapes[3]) {
    surface first = surface_of(world, &a->part), second = surface_of(world, &b->part), results[3];
    double margin = 1e-4 + 2e-6 * (first.reach + second.reach); /* a sliver, and twice the tolerance for flush faces */
    double slack = (first.area + second.area) * margin;
    for (int operation = 0; operation < 3; operation++) {
        results[operation] = surface_of(world, &SHOVE_PART(.shape = shapes[operation]));
        check_solid(world, shapes[operation], &results[operation], slack);
    }
    if (a->is_simple && b->is_simple) {
        double left = results[SHOVE_SUBTRACT].volume, common = results[SHOVE_INTERSECT].volume;
        double all = results[SHOVE_UNITE].volume;
        slack += first.area * first.blur + second.area * second.blur;
        if (!has_type(world, a->part.shape, 1 << SHOVE_COMPOUND)) /* whose parts may overlap */
            FUZZ_CHECK(fabs(left + common - first.volume) <= slack, "%g + %g of %g", left, common, first.volume);
        if (!has_type(world, a->part.shape, 1 << SHOVE_COMPOUND) &&
            !has_type(world, b->part.shape, 1 << SHOVE_COMPOUND))
            FUZZ_CHECK(fabs(left + second.volume - all) <= slack, "%g + %g, not %g", left, second.volume, all);
        check_points(&first, &second, results, margin);
    }
    for (int operation = 0; operation < 3; operation++)
        surface_release(&results[operation]);
    surface_release(&first);
    surface_release(&second);
}

static const shove_shape *mesh_of(shove_world *world, const shove_shape *shape) {
    const shove_skin *skin = shove_shape_surface(world, shape, 8);
    uint32_t *corners = skin ? calloc(3 * skin->triangle_count + 1, sizeof *corners) : NULL;
    for (size_t i = 0; corners && i < 3 * skin->triangle_count; i++)
        corners[i] = skin->triangles[i / 3].corners[i % 3];
    const shove_shape *mesh =
        corners ? shove_mesh(world, skin->points, skin->point_count, corners, skin->triangle_count) : NULL;
    free(corners);
    shove_skin_release(skin);
    return mesh;
}

/* A new shape, a compound of two, or the last result, as it is or as a mesh. It may all but coincide with another. */
static operand any_operand(choices *from, shove_world *world, const operand *last) {
    unsigned way = below(from, 8);
    operand it = way < 6 || !last ? (operand){SHOVE_PART(.shape = any_plain_shape(from, world))} : *last;
    const shove_shape *shape = it.part.shape;
    if (way == 5) {
        shove_part_def parts[] = {it.part, any_part(from, any_plain_shape(from, world), 1)};
        shape = shove_compound(world, parts, 2);
    }
    if (way < 6 || !last)
        it.is_simple = shape && !has_type(world, shape, 1 << SHOVE_MESH);
    else if (way == 7 && !has_type(world, shape, 1 << SHOVE_COMPOUND))
        shape = mesh_of(world, shape);
    it.part = last ? any_part(from, shape, 1) : SHOVE_PART(.shape = shape);
    if (last && one_in(from, 3)) {
        double nudge = ldexp(1, -(int)below(from, 32));
        shove_vec3 shift = any_vector(from, nudge), turn = any_vector(from, nudge / 2);
        it.part.position = dvec3_add(it.part.position, shift);
        it.part.rotation = dquat_mul(it.part.rotation, dquat_unit((shove_quat){turn.x, turn.y, turn.z, 1}));
    }
    return it;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    choices from = {data, size, .wild = true};
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1));
    operand a = any_operand(&from, world, NULL);
    for (int i = 0; i < MOST_OPERATIONS && from.left && a.part.shape; i++) {
        operand b = any_operand(&from, world, &a);
        const shove_shape *results[3] = {NULL};
        shove_status status = SHOVE_OK;
        for (int operation = 0; operation < 3 && !status; operation++)
            status = shove_combine_shapes(world, (shove_solid_operation)operation, a.part.shape, &b.part,
                                          &results[operation]);
        FUZZ_CHECK(status == SHOVE_OK || status == SHOVE_INVALID, "%s", shove_error(world));
        if (status != SHOVE_OK)
            continue;
        check_results(world, &a, &b, results);
        const shove_shape *kept = PICK(&from, results);
        if (kept && shove_shape_complexity(world, kept) <= MOST_CELLS)
            a = (operand){SHOVE_PART(.shape = kept), a.is_simple && b.is_simple};
    }
    shove_world_destroy(world);
    return 0;
}
