/* At a point that several parts share, the whole has only the normals that all of them have. So the normal is projected
 * on each neighbour's in turn. Flush faces leave their common normal, the pieces of a kerb leave those of its edge, and
 * a ramp and its landing leave the arc between the two. In a valley there is none in common, so the last projection is
 * on the part's own normals, which gives its face. At the foot of a wall that leaves nothing, and the normal stands;
 * but it may not press into the floor, or a thin rim would be wedged under the wall. */
#include "collide/seams/probe.h"

#include "geometry/mesh/tree.h"

/* Three projections reach a corner's normal. The most work is some thousand triangles, so that a heap of overlapping
 * parts takes bounded time. */
enum { MOST_ROUNDS = 3, MOST_WORK = 4000, PART_WORK = 4, CONE_WORK = 20 };
/* A sine: a normal that leads into a neighbour within 6 degrees of straight has no projection that can be trusted. */
static const float least_projection = 0.1f;
/* A cosine: a valley that turns by more than 60 degrees is the foot of a wall. */
static const float sharpest_valley = 0.5f;

static float squared_apart(vec3 a, vec3 b) { return vec3_dot(vec3_sub(a, b), vec3_sub(a, b)); }

static bool comes_first(vec3 a, vec3 b) { return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z; }

/* The probe in a neighbour's frame. */
typedef struct seen_probe {
    vec3 point, outside, normal;
    quat turn; /* back to the probe's */
} seen_probe;

/* A buried side's normal leads straight into the piece, so the way to what touches it is projected instead. Where the
 * point is deep in the piece that too leaves nothing, and `face` serves. So it does for a thin part that lies on it. */
static void offer_cone(seam_probe *probe, const seen_probe *seen, const tangent_cone *cone, vec3 face) {
    probe->work += CONE_WORK;
    vec3 theirs = cone_nearest_normal(cone, seen->normal);
    if (squared_apart(theirs, seen->normal) < LEAST_LEAN * LEAST_LEAN)
        return;
    vec3 away = vec3_unit_or(vec3_sub(seen->outside, seen->point), face);
    if (vec3_length(theirs) < least_projection || vec3_dot(theirs, away) <= 0)
        theirs = fabsf(vec3_dot(away, face)) < least_projection ? face : cone_nearest_normal(cone, away);
    theirs = vec3_length(theirs) < LEAST_LEAN ? face : theirs;
    theirs = quat_rotate(seen->turn, vec3_unit_or(theirs, face));
    vec3 shared = cone_nearest_normal(&probe->own, theirs);
    float pressing = vec3_dot(probe->normal, theirs);
    if (vec3_length(shared) < sharpest_valley && pressing < -least_projection)
        shared =
            cone_nearest_normal(&probe->own, vec3_unit_or(vec3_add_scaled(probe->normal, theirs, -pressing), theirs));
    float length = vec3_length(shared);
    if (length < sharpest_valley || vec3_dot(shared, vec3_sub(probe->outside, probe->point)) <= 0)
        return;
    shared = vec3_scale(shared, 1 / length);
    float turn = squared_apart(shared, probe->normal), most = squared_apart(probe->turned, probe->normal);
    if (turn > most || (turn == most && comes_first(shared, probe->turned)))
        probe->turned = shared;
}

static void offer_hull(seam_probe *probe, const seen_probe *seen, const hull *solid) {
    tangent_cone cone;
    probe->work += solid->face_count / 4;
    if (!cone_of_hull(solid, seen->point, probe->tolerance, &cone))
        return;
    uint32_t facing = 0;
    for (uint32_t face = 1; face < solid->face_count; face++)
        if (height_over_face(solid, face, seen->outside) > height_over_face(solid, facing, seen->outside))
            facing = face;
    offer_cone(probe, seen, &cone, column_at(solid->normals, facing));
}

static void offer_round(seam_probe *probe, const seen_probe *seen, const round_solid *solid) {
    tangent_cone cone;
    if (cone_of_round(solid, seen->point, probe->tolerance, &cone) && cone.count)
        offer_cone(probe, seen, &cone, cone.faces[0]);
}

/* Most triangles at a point are wholly behind the contact's plane, which is quick to see. */
static bool rises(const mesh_triangle *triangle, const seen_probe *seen) {
    for (int i = 0; i < 3; i++) {
        vec3 offset = vec3_sub(triangle->corners[i], seen->point);
        float rise = vec3_dot(offset, seen->normal);
        if (rise > 0 && rise * rise > 0.1f * LEAST_LEAN * LEAST_LEAN * vec3_dot(offset, offset))
            return true;
    }
    return false;
}

static void offer_mesh(seam_probe *probe, const seen_probe *seen, const mesh *surface, aabb box) {
    mesh_walk walk;
    mesh_walk_start(&walk, surface, box);
    for (triangle_range leaf; probe->work < MOST_WORK && mesh_walk_next(&walk, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            const mesh_triangle *triangle = &surface->triangles[i];
            tangent_cone cone;
            probe->work++;
            if (!aabb_overlaps(mesh_triangle_bounds(triangle), box) || !rises(triangle, seen) ||
                !cone_of_triangle(triangle, seen->point, probe->tolerance, &cone))
                continue;
            bool behind = vec3_dot(triangle->normal, vec3_sub(seen->outside, seen->point)) < 0;
            offer_cone(probe, seen, &cone, behind ? vec3_neg(triangle->normal) : triangle->normal);
        }
}

bool seam_probe_offer(seam_probe *probe, const shape_part *neighbour, transform frame) {
    vec3 point = untransform_point(frame, probe->point);
    aabb box = aabb_around(point, vec3_splat(probe->tolerance));
    probe->work += PART_WORK;
    if (aabb_overlaps(neighbour->bounds, box)) {
        seen_probe seen = {point, untransform_point(frame, probe->outside),
                           quat_unrotate(frame.rotation, probe->normal), frame.rotation};
        if (neighbour->hull)
            offer_hull(probe, &seen, neighbour->hull);
        else if (neighbour->round)
            offer_round(probe, &seen, neighbour->round);
        else if (neighbour->mesh)
            offer_mesh(probe, &seen, neighbour->mesh, box);
    }
    return probe->work < MOST_WORK;
}

bool seam_probe_run(seam_probe *probe, const shape_part *part, neighbour_search *search, void *context) {
    int round = 0;
    for (; round < MOST_ROUNDS; round++) {
        probe->turned = probe->normal;
        if (part->mesh)
            seam_probe_offer(probe, part, TRANSFORM_IDENTITY);
        search(context, probe);
        if (squared_apart(probe->turned, probe->normal) < LEAST_LEAN * LEAST_LEAN)
            break;
        probe->normal = probe->turned;
    }
    return round > 0;
}
