/* How a definition, with its compounds and scales, becomes a flat list of parts. */
#include "geometry/build.h"

#include "geometry/shape_block.h"
#include "geometry/solid/cell_set.h"

#include <string.h>

static bool is_leaf(const shape_def *def) { return def->kind != SHAPE_COMPOUND && def->kind != SHAPE_SCALED; }

static shove_shape *allocate_shape(const shove_allocator *allocator, const shape_def *def, uint32_t part_count) {
    size_t leaves = is_leaf(def) ? 0 : part_count;
    size_t stores = def->kind == SHAPE_COMPOUND || def->kind == SHAPE_SOLID ? 0 : part_count;
    size_t leaves_at = (sizeof(shove_shape) + part_count * sizeof(shape_part) + 7) / 8 * 8;
    size_t stores_at = leaves_at + leaves * sizeof(placed_leaf);
    void *block = memory_allocate(allocator, 1, stores_at + stores * sizeof(part_storage));
    if (!block)
        return NULL;
    shove_shape *shape = block;
    shape->references = 1;
    shape->part_count = part_count;
    shape->allocator = *allocator;
    shape->leaves = leaves ? (void *)((char *)block + leaves_at) : NULL;
    shape->storage = stores ? (void *)((char *)block + stores_at) : NULL;
    return shape;
}

static void *keep_array(shove_shape *shape, int slot, const void *items, size_t count, size_t item_size) {
    shape->copies[slot] = memory_allocate(&shape->allocator, count, item_size);
    if (shape->copies[slot])
        memory_seal(&shape->allocator, memcpy(shape->copies[slot], items, count * item_size));
    return shape->copies[slot];
}

static bool keep_children(shove_shape *shape, const shape_def *def) {
    shape->def.children = keep_array(shape, 0, def->children, def->child_count, sizeof(shape_child));
    if (!shape->def.children)
        return false;
    shape->def.child_count = def->child_count;
    for (size_t i = 0; i < def->child_count; i++)
        shape_retain(def->children[i].shape);
    return true;
}

/* Copies the fields that the kind reads, and no others. */
static bool keep_def(shove_shape *shape, const shape_def *def) {
    shape_def *kept = &shape->def;
    kept->kind = def->kind;
    switch (def->kind) {
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
    case SHAPE_CONE:
        kept->radius = def->radius;
        kept->height = def->kind == SHAPE_SPHERE ? 0 : def->height;
        kept->tapered = def->tapered && (def->kind == SHAPE_CAPSULE || def->kind == SHAPE_CYLINDER);
        kept->radius_top = kept->tapered ? def->radius_top : 0;
        return true;
    case SHAPE_BOX:
    case SHAPE_WEDGE:
        kept->size = def->size;
        return true;
    case SHAPE_HULL:
    case SHAPE_MESH:
        kept->point_count = def->point_count;
        kept->points = keep_array(shape, 0, def->points, def->point_count, sizeof(dvec3));
        kept->triangle_count = mesh_def_triangle_count(def);
        if (kept->triangle_count)
            kept->triangles = keep_array(shape, 1, def->triangles, def->triangle_count, 3 * sizeof(uint32_t));
        return kept->points && (kept->triangles || !kept->triangle_count);
    case SHAPE_HEIGHTFIELD:
        kept->size = (dvec3){def->size.x, 0, def->size.z};
        kept->columns = def->columns;
        kept->rows = def->rows;
        kept->heights = keep_array(shape, 0, def->heights, def->columns * def->rows, sizeof(double));
        return kept->heights != NULL;
    case SHAPE_COMPOUND:
        return keep_children(shape, def);
    case SHAPE_SCALED:
        kept->base = shape_retain(def->base);
        kept->scale = def->scale;
        return true;
    case SHAPE_SOLID:
        break;
    }
    return false;
}

static shove_status count_parts(const shape_def *def, uint32_t *count, uint32_t *depth, shape_error *error) {
    *count = def->kind == SHAPE_SCALED ? def->base->part_count : is_leaf(def);
    *depth = def->kind == SHAPE_SCALED ? def->base->depth : 0;
    for (size_t i = 0; def->kind == SHAPE_COMPOUND && i < def->child_count; i++) {
        const shove_shape *child = def->children[i].shape;
        *count += child->part_count;
        *depth = child->depth >= *depth ? child->depth + 1 : *depth;
        if (*count > SHAPE_MAX_PARTS)
            return shape_invalid(error, "\"parts\" come to more than %d, nested ones included", SHAPE_MAX_PARTS);
        if (*depth > SHAPE_MAX_DEPTH)
            return shape_invalid(error, "\"parts\" are nested more than %d deep", SHAPE_MAX_DEPTH);
    }
    return SHOVE_OK;
}

static void flatten_children(shove_shape *shape) {
    uint32_t count = 0;
    for (size_t i = 0; i < shape->def.child_count; i++) {
        const shape_child *child = &shape->def.children[i];
        shove_pose pose = {child->pose.position, dquat_unit(child->pose.rotation)};
        affine_map map = {linear_from_rotation(pose.rotation), pose.position};
        for (uint32_t k = 0; k < child->shape->part_count; k++, count++) {
            placed_leaf inner = leaf_of(child->shape, k);
            shape->leaves[count] = (placed_leaf){inner.leaf, affine_mul(&map, &inner.map), inner.index};
            shape->parts[count] = child->shape->parts[k];
            dquat turn = dquat_unit(dquat_mul(pose.rotation, dquat_from(shape->parts[count].frame.rotation)));
            shape->parts[count].frame = (transform){vec3_from(shape->leaves[count].map.origin), quat_from(turn)};
        }
    }
}

static bool same_stretch(const linear_map *a, const linear_map *b) {
    double difference = largest_magnitude(dvec3_sub(a->x, b->x)) / a->x.x +
                        largest_magnitude(dvec3_sub(a->y, b->y)) / a->y.y +
                        largest_magnitude(dvec3_sub(a->z, b->z)) / a->z.z;
    return difference < 1e-12;
}

static shove_status fail_for_extent(const shape_def *def, shape_error *error) {
    return shape_invalid(error, "\"%s\" would take the shape more than %g m from its origin",
                         def->kind == SHAPE_SCALED ? "scale" : "parts", SHAPE_MAX_SIZE);
}

static bool too_far(aabb bounds, dvec3 scale) {
    vec3 reach = aabb_reach(bounds);
    return largest_magnitude(dvec3_mul(dvec3_from(reach), scale)) > SHAPE_MAX_SIZE;
}

/* A run of parts with the same leaf and stretch shares one copy of the geometry. */
static shove_status bake_scale(shove_shape *shape, shape_error *error) {
    dvec3 s = shape->def.scale;
    if (too_far(shape->def.base->bounds, s))
        return fail_for_extent(&shape->def, error);
    affine_map scale = {{{s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}}, {0, 0, 0}};
    linear_map previous = LINEAR_IDENTITY;
    size_t triangles = 0;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        placed_leaf placed = leaf_of(shape->def.base, i);
        placed.map = affine_mul(&scale, &placed.map);
        shape->leaves[i] = placed;
        transform frame = {.position = vec3_from(placed.map.origin)};
        linear_map stretch = part_split_map(&placed.map.axes, &frame.rotation);
        shove_status status = SHOVE_OK;
        if (placed.leaf->solid)
            status = part_stretch_cell(&shape->allocator, &placed.leaf->parts[placed.index], &stretch, &shape->parts[i],
                                       &shape->storage[i], error);
        else if (i > 0 && shape->leaves[i - 1].leaf == placed.leaf && same_stretch(&stretch, &previous))
            shape->parts[i] = shape->parts[i - 1];
        else if ((triangles += mesh_def_triangle_count(&placed.leaf->def)) > SHAPE_MAX_TRIANGLES)
            status = shape_invalid(error, "\"scale\" would copy more than %d triangles", SHAPE_MAX_TRIANGLES);
        else
            status = part_stretch(&shape->allocator, &placed.leaf->def, placed.leaf->parts, &stretch, &shape->parts[i],
                                  &shape->storage[i], error);
        if (status != SHOVE_OK)
            return status;
        shape->parts[i].frame = frame;
        previous = stretch;
    }
    return SHOVE_OK;
}

static shove_status make_parts(shove_shape *shape, shape_error *error) {
    if (is_leaf(&shape->def)) {
        shove_status status =
            part_make(&shape->allocator, &shape->def, shape->parts, shape->storage, &shape->mass, error);
        shape->bounds = shape->parts[0].bounds;
        return status;
    }
    shove_status status = SHOVE_OK;
    if (shape->def.kind == SHAPE_COMPOUND)
        flatten_children(shape);
    else
        status = bake_scale(shape, error);
    shape->bounds = AABB_EMPTY;
    for (uint32_t i = 0; i < shape->part_count; i++)
        shape->bounds = aabb_union(shape->bounds, aabb_transform(shape->parts[i].bounds, shape->parts[i].frame));
    vec3 half = aabb_half(shape->bounds);
    if (status == SHOVE_OK && shape->def.base && shape->def.base->solid &&
        minf(half.x, minf(half.y, half.z)) < SHAPE_MIN_SIZE / 4)
        return shape_invalid(error, "\"scale\" makes the shape thinner than %g m", SHAPE_MIN_SIZE);
    return status == SHOVE_OK && too_far(shape->bounds, (dvec3){1, 1, 1}) ? fail_for_extent(&shape->def, error)
                                                                          : status;
}

static uint64_t measure_complexity(const shove_shape *shape) {
    const shape_def *def = &shape->def;
    if (def->kind == SHAPE_SCALED)
        return def->base->complexity;
    if (def->kind == SHAPE_HULL)
        return 1 + shape->parts[0].hull->vertex_count / 16;
    uint64_t sum = def->kind == SHAPE_COMPOUND ? 0 : shape->part_count + mesh_def_triangle_count(def) / 4;
    for (size_t i = 0; i < def->child_count; i++)
        sum += def->children[i].shape->complexity;
    return sum;
}

static shove_status create_checked(const shove_allocator *allocator, const shape_def *def, shove_shape **result,
                                   shape_error *error) {
    uint32_t part_count = 0, depth = 0;
    shove_status status = count_parts(def, &part_count, &depth, error);
    if (status != SHOVE_OK)
        return status;
    shove_shape *shape = allocate_shape(allocator, def, part_count);
    if (!shape)
        return shape_out_of_memory(error);
    shape->depth = depth;
    status = keep_def(shape, def) ? make_parts(shape, error) : shape_out_of_memory(error);
    if (status != SHOVE_OK) {
        shape_release(shape);
        return status;
    }
    shape->complexity = measure_complexity(shape);
    *result = shape;
    return SHOVE_OK;
}

shove_status shape_create(const shove_allocator *allocator, const shape_def *def, shove_shape **shape,
                          shape_error *error) {
    *shape = NULL;
    shove_status status = shape_check_def(def, error);
    if (status != SHOVE_OK)
        return status;
    shape_def plain = *def;
    if (def->kind == SHAPE_SCALED && def->base->def.kind == SHAPE_SCALED) {
        plain.base = def->base->def.base;
        plain.scale = dvec3_mul(def->scale, def->base->def.scale);
    }
    if (plain.kind == SHAPE_SCALED && plain.scale.x == 1 && plain.scale.y == 1 && plain.scale.z == 1) {
        *shape = shape_retain(plain.base);
        return SHOVE_OK;
    }
    return create_checked(allocator, &plain, shape, error);
}

shove_status shape_from_solid(const shove_allocator *allocator, cell_set *made, shove_shape **result,
                              shape_error *error) {
    shape_def def = {SHAPE_SOLID, .solid = made};
    shove_shape *shape = *result = allocate_shape(allocator, &def, made->part_count);
    if (!shape) {
        solid_release(allocator, made);
        return shape_out_of_memory(error);
    }
    shape->def = def;
    shape->solid = made;
    shape->complexity = made->cell_count;
    shape->bounds = AABB_EMPTY;
    for (uint32_t i = 0; i < made->part_count; i++) {
        const solid_cell *cell = made->cells[i];
        shape->parts[i] = (shape_part){
            PART_HULL,         TRANSFORM_IDENTITY, cell->bounds,       cell->core,
            cell->core_radius, .cell = i,          .hull = cell->hull, .solid = made->cell_count > 1 ? made : NULL};
        shape->bounds = aabb_union(shape->bounds, cell->bounds);
    }
    return SHOVE_OK;
}

shove_status shape_scaled(const shove_allocator *allocator, const shove_shape *base, dvec3 scale, shove_shape **shape,
                          shape_error *error) {
    return shape_create(allocator, &(shape_def){.kind = SHAPE_SCALED, .base = base, .scale = scale}, shape, error);
}
