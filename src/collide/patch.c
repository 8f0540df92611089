#include "collide/patch.h"

/* Normals within about 3 degrees share a patch. */
#define CLUSTER_ALIGNMENT 0.9985f

static uint32_t deepest_point(const contact_point *points, uint32_t count) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < count; i++)
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    return deepest;
}

uint32_t patch_cluster_about(contact_point *points, uint32_t count, float radius, const vec3 *center, patch *patches,
                             uint32_t capacity) {
    uint32_t made = 0;
    for (; count && made < capacity; made++) {
        contact_point seed = points[deepest_point(points, count)];
        uint32_t alike = 0;
        for (uint32_t i = 0; i < count; i++) {
            contact_point point = points[i];
            if (vec3_dot(point.normal, seed.normal) < CLUSTER_ALIGNMENT)
                continue;
            point.point = vec3_add_scaled(point.point, vec3_sub(point.normal, seed.normal), radius);
            points[i] = points[alike];
            points[alike++] = point;
        }
        patches[made] = (patch){.normal = seed.normal, .gap = seed.separation};
        patch_reduce_about(&patches[made], points, alike, center);
        points += alike;
        count -= alike;
    }
    return made;
}
