#include "collide/patch.h"

/* Normals within about 3 degrees share a patch. */
#define CLUSTER_ALIGNMENT 0.9985f
/* Two props may be tangled once they overlap by this share of the smaller, if neither is more than LIKE_SIZES times the
 * other. */
#define TANGLED_SHARE 0.04f
#define LIKE_SIZES 4.0f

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

uint32_t patch_untangle(const shape_part *a, const shape_part *b, transform pose, patch *patches, uint32_t count) {
    float size_a = vec3_length(aabb_half(a->bounds)), size_b = vec3_length(aabb_half(b->bounds));
    if (count < 2 || patches[0].gap > -TANGLED_SHARE * minf(size_a, size_b) ||
        maxf(size_a, size_b) > LIKE_SIZES * minf(size_a, size_b))
        return count;
    vec3 middle_a = aabb_center(a->bounds), middle_b = transform_point(pose, aabb_center(b->bounds));
    vec3 away = vec3_unit_or(vec3_sub(middle_b, middle_a), patches[0].normal);
    bool tangled = false;
    for (uint32_t i = 0; i < count; i++)
        tangled |= patches[i].gap < 0.25f * patches[0].gap && vec3_dot(patches[i].normal, away) < 0.3f;
    if (!tangled)
        return count;
    patches[0] = (patch){.normal = away,
                         .gap = patches[0].gap,
                         .points = {vec3_scale(vec3_add(middle_a, middle_b), 0.5f)},
                         .separations = {patches[0].gap},
                         .count = 1};
    return 1;
}
