/* Sums the parts' moments. The inertia is trace(S) I - S, where S is the integral of r r^T dm about the centre. */
#include "geometry/mass.h"

#include "geometry/shape_block.h"
#include "geometry/solid/cell_set.h"

static const moments *leaf_moments(const shove_shape *leaf, uint32_t part) {
    return !leaf->solid ? &leaf->mass : part ? &leaf->solid->cells[part]->mass : &leaf->solid->first_mass;
}

moments shape_part_moments(const shove_shape *shape, uint32_t part) {
    if (!shape->leaves)
        return *leaf_moments(shape, part);
    const placed_leaf *placed = &shape->leaves[part];
    return moments_mapped(leaf_moments(placed->leaf, placed->index), &placed->map);
}

static mass_properties properties_of(const moments *mass, double volume) {
    const linear_map *s = &mass->spread;
    return (mass_properties){volume,
                             mass->volume,
                             mass->center,
                             {{s->y.y + s->z.z, 0 - s->x.y, 0 - s->x.z},
                              {0 - s->x.y, s->x.x + s->z.z, 0 - s->y.z},
                              {0 - s->x.z, 0 - s->y.z, s->x.x + s->y.y}}};
}

mass_properties shape_part_mass(const shove_shape *shape, uint32_t part) {
    moments mass = shape_part_moments(shape, part);
    return properties_of(&mass, mass.volume);
}

/* Without `densities`, every part has `density`. */
static mass_properties sum_parts(const shove_shape *shape, const double *densities, double density) {
    moment_sum sum = {.origin = shape_part_moments(shape, 0).center};
    double volume = 0;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        moments mass = shape_part_moments(shape, i);
        moment_sum_add(&sum, &mass, densities ? densities[i] : density);
        volume += mass.volume;
    }
    moments total = moment_sum_total(&sum);
    return properties_of(&total, volume);
}

mass_properties shape_mass(const shove_shape *shape, const double *densities) { return sum_parts(shape, densities, 1); }

/* One part needs no sum. Adding zero leaves no -0, as the sum does not. */
mass_properties shape_even_mass(const shove_shape *shape, double density) {
    if (shape->part_count > 1 || shape->leaves)
        return sum_parts(shape, NULL, density);
    const moments *part = leaf_moments(shape, 0);
    const linear_map *s = &part->spread;
    moments mass = {part->volume * density,
                    dvec3_add(part->center, (dvec3){0, 0, 0}),
                    {dvec3_scale(s->x, density), dvec3_scale(s->y, density), dvec3_scale(s->z, density)}};
    return properties_of(&mass, part->volume);
}
