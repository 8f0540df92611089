#include "edit/cutting/shapes.h"

_Static_assert((int)SHOVE_UNITE == (int)SOLID_UNITE && (int)SHOVE_INTERSECT == (int)SOLID_INTERSECT,
               "the public operations are the geometry's");

affine_map map_of(shove_pose pose, dvec3 scale) {
    linear_map turn = linear_from_rotation(pose.rotation);
    return (affine_map){{dvec3_scale(turn.x, scale.x), dvec3_scale(turn.y, scale.y), dvec3_scale(turn.z, scale.z)},
                        pose.position};
}

shove_status check_operation(shove_world *world, shove_solid_operation operation) {
    return (unsigned)operation <= SHOVE_INTERSECT
               ? SHOVE_OK
               : world_fail(world, SHOVE_INVALID, "\"operation\" must be subtract, unite or intersect, not %d",
                            (int)operation);
}

shove_status check_operand_part(shove_world *world, const shove_part_def *given, shove_part_def *part) {
    if (!def_import(SHOVE_KIND_PART, part, given, world_refusal(world)))
        return fail_as_worded(world);
    if (!check_shape(world, part->shape))
        return world->status;
    shove_shape *scaled = world_shape_scaled(world, part->shape, part->scale); /* which has the limits on size */
    shape_release(scaled);
    return scaled ? SHOVE_OK : world->status;
}

static solid_style *find_styles(const shove_allocator *allocator, const placed_shape *placed) {
    const part_material *materials = shape_materials(placed->shape);
    const shove_field *density = shove_field_find(SHOVE_KIND_PART, "density");
    solid_style *styles = memory_allocate(allocator, shape_part_count(placed->shape), sizeof *styles);
    for (uint32_t i = 0; styles && i < shape_part_count(placed->shape); i++) {
        solid_matter matter = placed->matter;
        const part_material *own = materials ? &materials[i] : NULL;
        if (own)
            matter = (solid_matter){number_or(own->density, matter.density), number_or(own->friction, matter.friction),
                                    number_or(own->restitution, matter.restitution),
                                    is_set(own->color.x) ? color_packed(own->color) : matter.color};
        if (is_set(matter.density))
            matter.density = between(matter.density * placed->density_factor, density->min, density->max);
        styles[i] = (solid_style){matter, own && own->sensor};
    }
    return styles;
}

shove_status combine_placed(shove_world *world, const placed_shape *a, const placed_shape *b, solid_task task,
                            solid_result *result) {
    bool as_it_is = shape_describe(a->shape)->solid != NULL;
    solid_style *styles_a = as_it_is ? NULL : find_styles(world->allocator, a);
    solid_style *styles_b = find_styles(world->allocator, b);
    task.a = (solid_operand){a->shape, a->map, styles_a};
    task.b = (solid_operand){b->shape, b->map, styles_b};
    *result = (solid_result){.unchanged = false};
    shape_error error;
    shove_status status = (styles_a || as_it_is) && styles_b ? solid_combine(world->allocator, &task, result, &error)
                                                             : shape_out_of_memory(&error);
    memory_release(world->allocator, styles_a);
    memory_release(world->allocator, styles_b);
    return status == SHOVE_OK ? SHOVE_OK : world_fail(world, status, "%s", error.text);
}

shove_shape *take_piece(shove_world *world, solid_result *result, uint32_t index) {
    cell_set *made = result->pieces.items[index].solid;
    result->pieces.items[index].solid = NULL;
    return world_shape_from_solid(world, made);
}

static shove_status combine_shapes(shove_world *world, shove_solid_operation operation, const shove_shape *a,
                                   const shove_part_def *given, const shove_shape **made) {
    shove_part_def b;
    if (check_operation(world, operation) != SHOVE_OK || !check_shape(world, a) ||
        check_operand_part(world, given, &b) != SHOVE_OK)
        return world->status;
    placed_shape first = {a, {LINEAR_IDENTITY, DVEC3_ZERO}, NO_MATTER, 1};
    placed_shape second = {b.shape,
                           map_of((shove_pose){b.position, b.rotation}, b.scale),
                           {b.density, b.friction, b.restitution, color_packed(b.color)},
                           1};
    solid_task task = {(solid_operation)operation, .metre = 1, .work_limit = SOLID_MAX_WORK};
    solid_result result;
    shove_status status = combine_placed(world, &first, &second, task, &result);
    if (status == SHOVE_OK && (result.unchanged || result.pieces.count)) {
        *made = result.unchanged ? shape_retain(a) : take_piece(world, &result, 0);
        status = *made ? shove_shape_retain(world, *made) : world->status;
        shape_release(*made);
    }
    solid_result_release(world->allocator, &result);
    return status;
}

shove_status shove_combine_shapes(shove_world *world, shove_solid_operation operation, const shove_shape *a,
                                  const shove_part_def *b, const shove_shape **result) {
    if (!result)
        return world_finish(world, world_fail(world, SHOVE_INVALID, "\"result\" must be given"));
    *result = NULL;
    return world_finish(world, combine_shapes(world, operation, a, b, result));
}
