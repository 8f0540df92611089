/* Winding numbers, as the signed crossings of a ray. */
#include "geometry/mesh/inside.h"

#include "geometry/mesh/tree.h"

/* Slanted, so as to run along no edge of a tidy model. */
static const dvec3 rays[3] = {{0.5377, 0.7193, 0.4399}, {-0.7841, 0.2719, -0.5579}, {0.3347, -0.8123, -0.4777}};

/* 1 if the ray leaves through the triangle's front, -1 if it enters there, else 0. */
static int crossing(const mesh_triangle *triangle, dvec3 from, dvec3 ray) {
    dvec3 c[3];
    for (int k = 0; k < 3; k++)
        c[k] = dvec3_sub(dvec3_from(triangle->corners[k]), from);
    double facing = dvec3_dot(dvec3_cross(c[0], c[1]), c[2]);
    for (int k = 0; k < 3; k++)
        if (!(dvec3_dot(dvec3_cross(c[k], c[(k + 1) % 3]), ray) * facing > 0))
            return 0;
    return facing > 0 ? 1 : -1;
}

/* The ray's exits less its entries or, with `first_only`, one of them. */
static int winding_along(const mesh *source, dvec3 from, dvec3 ray, bool first_only, uint64_t *leaves) {
    mesh_sweep sweep;
    mesh_sweep_start(&sweep, source, aabb_around(vec3_from(from), vec3_splat(1e-6f * (float)dvec3_length(from))),
                     vec3_from(ray));
    int winding = 0;
    for (triangle_range leaf; mesh_sweep_next(&sweep, 1e9f, &leaf); ++*leaves)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            winding += crossing(&source->triangles[i], from, ray);
            if (winding && first_only)
                return winding;
        }
    return winding;
}

bool mesh_blocks(const mesh *source, dvec3 from, dvec3 ray) {
    return winding_along(source, from, ray, true, &(uint64_t){0}) != 0;
}

bool mesh_surrounds(const mesh *source, dvec3 point) {
    for (int i = 0; i < 3; i++)
        if (!winding_along(source, point, rays[i], false, &(uint64_t){0}))
            return false;
    return true;
}

/* Three rays vote, as one may slip through a seam. */
bool mesh_encloses(const mesh *source, dvec3 point, uint64_t *leaves) {
    bool first = winding_along(source, point, rays[0], false, leaves) > 0;
    bool second = winding_along(source, point, rays[1], false, leaves) > 0;
    return first == second ? first : winding_along(source, point, rays[2], false, leaves) > 0;
}

bool part_encloses(const shape_part *part, vec3 point) {
    const mesh *source = part->mesh;
    return source && source->closed && aabb_contains(part->bounds, (aabb){point, point}) &&
           mesh_encloses(source, dvec3_from(point), &(uint64_t){0});
}
