/* Two concave shapes may be near to touching along many normals, and a pair has room for few. The first patch starts
 * from the nearest point, and each other from the one that the patches so far hold least well. */
#include "collide/pieces/pieces.h"

/* Normals within about 3 degrees share a patch. One that is left over may join a patch within 25 degrees. */
static const float alike_cosine = 0.9985f, joining_cosine = 0.9f;
/* Beyond 60 degrees a patch does nothing for a normal, and all are equally unlike it. */
static const float unlike_cosine = 0.5f;
/* m: twice a resting contact's cushion. Gaps that differ by less may trade places at any time. */
static const float level_gap = 0.001f;

static float gap_after(contact_point point, vec3 travel) { return point.separation + vec3_dot(point.normal, travel); }

static uint32_t nearest_after(const contact_point *points, uint32_t count, vec3 travel) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < count; i++)
        nearest = gap_after(points[i], travel) < gap_after(points[nearest], travel) ? i : nearest;
    return nearest;
}

/* A point is needed by how unlike its normal is to every patch's, over how much further off it is than the nearest.
 * So the patches under a nested plate go right round it, and do not crowd where it is lowest. */
static uint32_t most_needed(const contact_point *points, uint32_t count, vec3 travel, const patch *patches,
                            uint32_t made) {
    float level = gap_after(points[nearest_after(points, count, travel)], travel) - level_gap, most = 0;
    uint32_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        float cosine = unlike_cosine;
        for (uint32_t k = 0; k < made; k++)
            cosine = maxf(cosine, vec3_dot(points[i].normal, patches[k].normal));
        float need = (1 - cosine) / maxf(gap_after(points[i], travel) - level, level_gap);
        best = need > most ? i : best;
        most = maxf(need, most);
    }
    return best;
}

/* Sets each patch's normal and gap. The travel is deflected by each in turn, as in an active set method. */
static uint32_t choose_normals(contact_point *points, uint32_t count, vec3 travel, patch *patches, uint32_t capacity) {
    uint32_t made = 0;
    for (; count && made < capacity; made++) {
        contact_point seed = points[made ? most_needed(points, count, travel, patches, made)
                                         : nearest_after(points, count, vec3_splat(0))];
        travel = vec3_add_scaled(travel, seed.normal, maxf(-gap_after(seed, travel), 0));
        patches[made] = (patch){.normal = seed.normal, .gap = seed.separation};
        uint32_t unlike = 0;
        for (uint32_t i = 0; i < count; i++) {
            contact_point point = points[i];
            if (vec3_dot(point.normal, seed.normal) >= alike_cosine)
                continue;
            points[i] = points[unlike];
            points[unlike++] = point;
        }
        count = unlike;
    }
    return made;
}

/* A point with no patch of its own would sink in unseen, and then take another's, for ever. So it joins the one that is
 * most like it, if that normal tells well enough how its gap will close. This says whether that is the first. */
static bool belongs(contact_point point, vec3 travel, const patch *patches, uint32_t count) {
    float cosine = vec3_dot(point.normal, patches[0].normal);
    if (cosine >= alike_cosine)
        return true;
    if (cosine < joining_cosine || fabsf(vec3_dot(vec3_sub(point.normal, patches[0].normal), travel)) > GRAZE_WIDTH)
        return false;
    for (uint32_t k = 1; k < count; k++)
        if (vec3_dot(point.normal, patches[k].normal) > cosine)
            return false;
    return true;
}

uint32_t pieces_cluster(contact_point *points, uint32_t count, const mesh_pair *b, patch *patches, uint32_t capacity) {
    uint32_t made = choose_normals(points, count, b->travel, patches, capacity);
    for (uint32_t k = 0; k < made; k++) {
        uint32_t alike = 0;
        for (uint32_t i = 0; i < count; i++) {
            contact_point point = points[i];
            if (!belongs(point, b->travel, patches + k, made - k))
                continue;
            point.point = vec3_add_scaled(point.point, vec3_sub(point.normal, patches[k].normal), b->convex->radius);
            patches[k].gap = minf(patches[k].gap, point.separation);
            points[i] = points[alike];
            points[alike++] = point;
        }
        patch_reduce(&patches[k], points, alike);
        points += alike;
        count -= alike;
    }
    return made;
}
