/* Each kind of leaf as a part, with or without a stretch baked in. */
#include "geometry/leaf.h"

#include "geometry/hull/hull.h"
#include "geometry/mesh/mesh.h"
#include "geometry/round.h"

static bool make_box(const shove_allocator *allocator, dvec3 size, shape_part *part, part_storage *storage) {
    vec3 half = vec3_from(dvec3_scale(size, 0.5));
    part->kind = PART_BOX;
    part->half = half;
    part->bounds = (aabb){vec3_neg(half), half};
    part->core_radius = minf(half.x, minf(half.y, half.z));
    part->hull = storage->convex = hull_from_box(allocator, half);
    return part->hull != NULL;
}

static moments box_moments(dvec3 size) {
    double volume = size.x * size.y * size.z;
    dvec3 spread = dvec3_scale(dvec3_mul(size, size), volume);
    return (moments){volume, {0, 0, 0}, {{spread.x / 12, 0, 0}, {0, spread.y / 12, 0}, {0, 0, spread.z / 12}}};
}

static bool make_hull(const shove_allocator *allocator, const polyhedron *solid, shape_part *part,
                      part_storage *storage, moments *mass) {
    *mass = polyhedron_moments(solid);
    part->kind = PART_HULL;
    part->hull = storage->convex = hull_from_polyhedron(allocator, solid);
    if (part->hull)
        hull_measure(part->hull, mass->center, part);
    return part->hull != NULL;
}

static bool make_round(const shove_allocator *allocator, const round_solid *solid, shape_part *part,
                       part_storage *storage) {
    round_measure(solid, part);
    if (solid->balls && !solid->stretched && solid->radius[0] == solid->radius[1] && solid->y[0] == -solid->y[1]) {
        part->kind = PART_CAPSULE;
        part->half.y = (float)solid->y[1];
        part->radius = (float)solid->radius[0];
        return true;
    }
    round_solid *kept = memory_allocate(allocator, 1, sizeof *kept);
    if (kept)
        *kept = *solid;
    part->kind = PART_ROUND;
    part->round = storage->convex = kept;
    return kept != NULL;
}

static shove_status make_from_points(const shove_allocator *allocator, const shape_def *def, shape_part *part,
                                     part_storage *storage, moments *mass, shape_error *error) {
    polyhedron solid;
    shove_status status = polyhedron_from_points(allocator, def->points, (uint32_t)def->point_count, &solid, error);
    if (status != SHOVE_OK)
        return status;
    if (!make_hull(allocator, &solid, part, storage, mass))
        return shape_out_of_memory(error);
    if (!(part->core_radius > 0))
        return shape_invalid(error, "\"points\" make a hull that is too thin for its distance from the origin");
    return SHOVE_OK;
}

shove_status part_make(const shove_allocator *allocator, const shape_def *def, shape_part *part, part_storage *storage,
                       moments *mass, shape_error *error) {
    *part = (shape_part){.frame = TRANSFORM_IDENTITY};
    if (def->kind == SHAPE_MESH || def->kind == SHAPE_HEIGHTFIELD)
        return mesh_make_part(allocator, def, &LINEAR_IDENTITY, part, &storage->mesh, mass, error);
    if (def->kind == SHAPE_HULL)
        return make_from_points(allocator, def, part, storage, mass, error);
    bool made = false;
    if (def->kind == SHAPE_BOX) {
        *mass = box_moments(def->size);
        made = make_box(allocator, def->size, part, storage);
    } else if (def->kind == SHAPE_WEDGE) {
        polyhedron solid;
        polyhedron_from_wedge(def->size, &solid);
        made = make_hull(allocator, &solid, part, storage, mass);
    } else {
        round_solid solid = round_from_def(def, &LINEAR_IDENTITY);
        *mass = round_moments(&solid);
        made = make_round(allocator, &solid, part, storage);
    }
    return made ? SHOVE_OK : shape_out_of_memory(error);
}

static bool stretch_convex(const shove_allocator *allocator, const shape_def *def, const shape_part *plain,
                           const linear_map *stretch, shape_part *part, part_storage *storage) {
    if (def->kind == SHAPE_BOX && stretch->y.x == 0 && stretch->z.x == 0 && stretch->z.y == 0)
        return make_box(allocator, linear_apply(stretch, def->size), part, storage);
    if (plain->hull) {
        polyhedron solid;
        moments unused;
        polyhedron_from_hull(plain->hull, stretch, &solid);
        return make_hull(allocator, &solid, part, storage, &unused);
    }
    round_solid solid = round_from_def(def, stretch);
    return make_round(allocator, &solid, part, storage);
}

shove_status part_stretch(const shove_allocator *allocator, const shape_def *def, const shape_part *plain,
                          const linear_map *stretch, shape_part *part, part_storage *storage, shape_error *error) {
    *part = (shape_part){.frame = TRANSFORM_IDENTITY};
    if (plain->mesh) {
        moments unused;
        shove_status status = mesh_make_part(allocator, def, stretch, part, &storage->mesh, &unused, error);
        return status == SHOVE_INVALID ? shape_invalid(error, "\"scale\" leaves no triangle with any area") : status;
    }
    if (!stretch_convex(allocator, def, plain, stretch, part, storage))
        return shape_out_of_memory(error);
    vec3 half = aabb_half(part->bounds);
    if (!(part->core_radius > 0) || minf(half.x, minf(half.y, half.z)) < SHAPE_MIN_SIZE / 4)
        return shape_invalid(error, "\"scale\" makes the shape thinner than %g m", SHAPE_MIN_SIZE);
    return SHOVE_OK;
}

shove_status part_stretch_cell(const shove_allocator *allocator, const shape_part *cell, const linear_map *stretch,
                               shape_part *part, part_storage *storage, shape_error *error) {
    polyhedron outline;
    polyhedron_from_hull(cell->hull, stretch, &outline);
    *part = *cell;
    part->hull = storage->convex = hull_from_polyhedron(allocator, &outline);
    if (!part->hull)
        return shape_out_of_memory(error);
    hull_measure(part->hull, linear_apply(stretch, dvec3_from(cell->core)), part);
    part->core_radius = maxf(part->core_radius, (float)SHAPE_MIN_SIZE / 100);
    return SHOVE_OK;
}

void part_storage_release(const shove_allocator *allocator, part_storage *storage) {
    memory_release(allocator, storage->convex);
    mesh_release(allocator, storage->mesh);
}

/* Shepperd's method: starts from the largest of the four components, whose square is never small. */
static dquat rotation_of(const linear_map *m) {
    double w = 1 + m->x.x + m->y.y + m->z.z, x = 1 + m->x.x - m->y.y - m->z.z;
    double y = 1 - m->x.x + m->y.y - m->z.z, z = 1 - m->x.x - m->y.y + m->z.z;
    if (w >= x && w >= y && w >= z)
        return dquat_unit((dquat){m->y.z - m->z.y, m->z.x - m->x.z, m->x.y - m->y.x, w});
    if (x >= y && x >= z)
        return dquat_unit((dquat){x, m->x.y + m->y.x, m->z.x + m->x.z, m->y.z - m->z.y});
    if (y >= z)
        return dquat_unit((dquat){m->x.y + m->y.x, y, m->y.z + m->z.y, m->z.x - m->x.z});
    return dquat_unit((dquat){m->z.x + m->x.z, m->y.z + m->z.y, z, m->x.y - m->y.x});
}

static double snapped(double value, double target, double size) {
    return fabs(value - target) <= 1e-6 * size ? target : value;
}

linear_map part_split_map(const linear_map *map, quat *rotation) {
    linear_map turn = {.x = dvec3_unit_or(map->x, (dvec3){1, 0, 0})};
    turn.z = dvec3_unit_or(dvec3_cross(turn.x, map->y), any_perpendicular(turn.x));
    turn.y = dvec3_cross(turn.z, turn.x);
    *rotation = quat_from(rotation_of(&turn));
    dvec3 y = linear_apply_transposed(&turn, map->y), z = linear_apply_transposed(&turn, map->z);
    double along_x = snapped(dvec3_dot(turn.x, map->x), 1, 0.1);
    return (linear_map){{along_x, 0, 0},
                        {snapped(y.x, 0, y.y), snapped(y.y, along_x, y.y), 0},
                        {snapped(z.x, 0, z.z), snapped(z.y, 0, z.z), snapped(z.z, along_x, z.z)}};
}
