/* Finds the rim of a round part or a mesh that a contact is on. */
#include "collide/seams/place.h"

#include "geometry/mesh/tree.h"
#include "geometry/round.h"

/* A cosine: the kernels let a normal lean up to 2 degrees past those that its triangle has. */
static const float own_normal = 0.9994f;

/* A point on the side, just under a disc that the other part stands over, is slid up to its rim. */
bool seam_place_on_round(const seam_view *view, seam_probe *probe) {
    const round_solid *solid = view->part->round;
    int end = probe->point.y > 0;
    float level = (float)solid->y[end], depth = fabsf(probe->point.y - level);
    if (depth > view->skim)
        return false;
    if ((probe->outside.y - level) * (end ? 1.0f : -1.0f) > view->clearance)
        probe->point.y = level;
    return cone_of_round(solid, probe->point, view->tolerance, &probe->own) && probe->own.count > 1;
}

float nearest_on_segment(vec3 tail, vec3 span, vec3 from, vec3 segment, vec3 *nearest) {
    vec3 apart = vec3_sub(from, tail), across = vec3_cross(span, segment);
    float squared = maxf(vec3_dot(span, span), 1e-30f);
    float on_line = vec3_dot(vec3_cross(apart, segment), across) / maxf(vec3_dot(across, across), 1e-30f);
    float share = vec3_dot(vec3_sub(vec3_scale(span, clampf(on_line, 0, 1)), apart), segment);
    apart = vec3_add_scaled(apart, segment, clampf(share / maxf(vec3_dot(segment, segment), 1e-30f), 0, 1));
    vec3 along = vec3_scale(span, clampf(vec3_dot(apart, span) / squared, 0, 1));
    *nearest = vec3_add(tail, along);
    return vec3_length(vec3_sub(apart, along));
}

/* The search of a mesh for the rim that a contact is on. */
typedef struct rim_search {
    const seam_view *view;
    vec3 from, segment; /* the contact lies somewhere along this */
    float least;        /* m: how far from it the best rim is */
    bool found;
} rim_search;

/* As on a hull, a point is slid to the rim's end if the other part stands over that. Of the two triangles at a rim, the
 * one that faces more like the contact is taken. A point is not moved to a rim that lacks its normal. */
static void offer_rim(rim_search *search, const mesh_triangle *triangle, int side, seam_probe *probe) {
    const seam_view *view = search->view;
    vec3 tail = triangle->corners[side], head = triangle->corners[(side + 1) % 3], point;
    float score = nearest_on_segment(tail, vec3_sub(head, tail), search->from, search->segment, &point) -
                  0.1f * view->tolerance * fabsf(vec3_dot(triangle->normal, probe->normal));
    tangent_cone own;
    if (score >= search->least || !cone_of_triangle(triangle, point, view->tolerance, &own))
        return;
    if (score > view->tolerance && vec3_length(cone_nearest_normal(&own, probe->normal)) < own_normal)
        return;
    vec3 along = vec3_unit_or(vec3_sub(head, tail), probe->normal);
    bool forward = vec3_dot(along, vec3_sub(probe->outside, point)) > 0;
    vec3 end = forward ? head : tail;
    float beyond = (forward ? 1.0f : -1.0f) * vec3_dot(along, vec3_sub(probe->outside, end));
    bool slides = vec3_length(vec3_sub(end, point)) < view->skim && beyond > view->clearance;
    probe->point = slides ? end : point;
    search->least = score;
    search->found = cone_of_rim(triangle, side, probe->point, view->tolerance, &probe->own);
}

static bool passes_through(const mesh_triangle *triangle, int side, aabb box) {
    vec3 tail = triangle->corners[side], head = triangle->corners[(side + 1) % 3];
    return aabb_overlaps((aabb){vec3_min(tail, head), vec3_max(tail, head)}, box);
}

/* A contact with a mesh may be for any moment of the step, so its rim lies somewhere along the travel. */
bool seam_place_on_mesh(const seam_view *view, seam_probe *probe) {
    vec3 segment = vec3_add_scaled(view->ahead, probe->normal, -vec3_dot(view->ahead, probe->normal));
    rim_search search = {view, probe->point, segment, view->skim, false};
    aabb box = aabb_sweep(aabb_around(search.from, vec3_splat(search.least)), segment);
    mesh_walk walk;
    mesh_walk_start(&walk, view->part->mesh, box);
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            const mesh_triangle *triangle = &view->part->mesh->triangles[i];
            probe->work++;
            if (!aabb_overlaps(mesh_triangle_bounds(triangle), box))
                continue;
            for (int side = 0; side < 3; side++)
                if (is_rim(triangle, side) && passes_through(triangle, side, box))
                    offer_rim(&search, triangle, side, probe);
        }
    return search.found;
}
