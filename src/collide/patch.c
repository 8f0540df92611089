/* Groups contact points by their normals, greedily from the deepest. */
#include "collide/patch.h"

/* Normals within about 3 degrees share a patch. */
#define CLUSTER_ALIGNMENT 0.9985f

static uint32_t deepest_point(const contact_point *points, uint32_t count) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < count; i++)
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    return deepest;
}

/* m: a point that is nearer than this may bear a load before the parts are collided again. */
#define LOW_POINT 1e-3f
/* In widths of the patch: a point that is further than this outside its low corners is not held by them. */
#define OUTSIDE_SHARE 0.05f

/* Whether the point is within `room` of the corners' outline, seen along the normal. There are at most three. */
static bool is_among(const vec3 *corners, uint32_t count, vec3 normal, vec3 point, float room) {
    uint32_t lefts = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec3 span = vec3_sub(corners[(i + 1) % count], corners[i]), offset = vec3_sub(point, corners[i]);
        float along = clampf(vec3_dot(offset, span) / (vec3_dot(span, span) + 1e-30f), 0, 1);
        vec3 across = vec3_cross(vec3_add_scaled(offset, span, -along), normal);
        if (vec3_dot(across, across) < room * room)
            return true;
        lefts += vec3_dot(vec3_cross(span, offset), normal) > 0;
    }
    return count == 3 && lefts % 3 == 0;
}

/* On uneven ground a corner that hovers may be chosen, lest the body tip, before a low one that bears it. That one
 * would sink in, and be pushed out when it is chosen next, so that the body rocks for ever. Moves such points to the
 * end, for another patch, and returns how many. */
static uint32_t set_aside_bearers(const patch *made, contact_point *points, uint32_t count) {
    vec3 low[PATCH_POINTS];
    uint32_t low_count = 0, aside = 0;
    float width = 0;
    if (count <= PATCH_POINTS || made->gap > 0)
        return 0;
    for (uint32_t i = 0; i < made->count; i++) {
        width = maxf(width, vec3_length(vec3_sub(made->points[i], made->points[0])));
        if (made->separations[i] < LOW_POINT)
            low[low_count++] = made->points[i];
    }
    for (uint32_t i = count; low_count < made->count && i-- > 0;) {
        contact_point point = points[i];
        if (point.separation >= LOW_POINT || is_among(low, low_count, made->normal, point.point, OUTSIDE_SHARE * width))
            continue;
        points[i] = points[count - ++aside];
        points[count - aside] = point;
    }
    return aside;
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
        if (made == 0 && radius == 0)
            alike -= set_aside_bearers(&patches[made], points, alike);
        points += alike;
        count -= alike;
    }
    return made;
}
