/* Two concave shapes may be near to touching along many normals, and a pair has room for few. The first patch starts
 * from the nearest point, and each other from the one that the travel would sink deepest. The travel is deflected by
 * each in turn, as in an active set method. */
#include "collide/pieces.h"

/* Normals within about 3 degrees share a patch. */
static const float alike_cosine = 0.9985f;

static float gap_after(contact_point point, vec3 travel) { return point.separation + vec3_dot(point.normal, travel); }

uint32_t pieces_cluster(contact_point *points, uint32_t count, const mesh_pair *b, patch *patches, uint32_t capacity) {
    vec3 travel = b->travel;
    uint32_t made = 0;
    for (; count && made < capacity; made++) {
        contact_point seed = points[0];
        vec3 ahead = vec3_scale(travel, made > 0);
        for (uint32_t i = 1; i < count; i++)
            seed = gap_after(points[i], ahead) < gap_after(seed, ahead) ? points[i] : seed;
        travel = vec3_add_scaled(travel, seed.normal, maxf(-gap_after(seed, travel), 0));
        patches[made] = (patch){.normal = seed.normal, .gap = seed.separation};
        uint32_t alike = 0;
        for (uint32_t i = 0; i < count; i++) {
            contact_point point = points[i];
            if (vec3_dot(point.normal, seed.normal) < alike_cosine)
                continue;
            point.point = vec3_add_scaled(point.point, vec3_sub(point.normal, seed.normal), b->convex->radius);
            patches[made].gap = minf(patches[made].gap, point.separation);
            points[i] = points[alike];
            points[alike++] = point;
        }
        patch_reduce(&patches[made], points, alike);
        points += alike;
        count -= alike;
    }
    return made;
}
