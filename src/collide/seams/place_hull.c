/* A contact with one of a hull's own faces is suspect only if the other part stands over an edge nearby, or runs into
 * the face on its way there, as into a buried ramp. The point is then slid along the surface to that edge. */
#include "collide/seams/place.h"

/* A sine: faces within 6 degrees of parallel have no edge to follow. */
static const float least_bend = 0.1f;
/* A travel runs into a face if it closes by more than a body at rest moves, in m, and by more than this sine. */
static const float least_closing = 1e-4f, least_incidence = 0.02f;

/* The faces that a point is on. */
typedef struct touched_faces {
    uint32_t count;
    vec3 normals[3]; /* of the first three */
    float depths[3];
    vec3 facing; /* the normal that is most like the contact's */
} touched_faces;

static touched_faces faces_at(const hull *solid, const seam_probe *probe) {
    touched_faces on = {.facing = probe->normal};
    for (uint32_t face = 0; face < solid->face_count; face++) {
        float depth = -height_over_face(solid, face, probe->point);
        if (depth > probe->tolerance)
            continue;
        vec3 normal = column_at(solid->normals, face);
        if (on.count < 3) {
            on.normals[on.count] = normal;
            on.depths[on.count] = depth;
        }
        if (on.count++ == 0 || vec3_dot(normal, probe->normal) > vec3_dot(on.facing, probe->normal))
            on.facing = normal;
    }
    return on;
}

/* The direction of the edge, if there are just two faces and they have one; else zero. */
static vec3 edge_of(const touched_faces *on) {
    vec3 edge = on->count == 2 ? vec3_cross(on->normals[0], on->normals[1]) : (vec3){0, 0, 0};
    return vec3_length(edge) > least_bend ? vec3_unit_or(edge, edge) : (vec3){0, 0, 0};
}

/* The way to the faces' edge or corner. A point that is near both faces of a sharp edge may yet be far from the edge,
 * and a neighbour would seem to cover it there. */
static vec3 offset_to_corner(touched_faces on) {
    if (on.count == 2) {
        on.normals[2] = edge_of(&on);
        on.depths[2] = 0;
    }
    vec3 offset = {0, 0, 0};
    float volume = vec3_dot(on.normals[0], vec3_cross(on.normals[1], on.normals[2]));
    for (int i = 0; on.count <= 3 && fabsf(volume) > least_bend && i < 3; i++)
        offset = vec3_add_scaled(offset, vec3_cross(on.normals[(i + 1) % 3], on.normals[(i + 2) % 3]),
                                 on.depths[i] / volume);
    return offset;
}

/* How the other part runs into a face. */
typedef struct run_in {
    vec3 travel;  /* zero if it does not */
    float before; /* m: how far it goes along the face before it touches, within the step */
} run_in;

static run_in run_into(const seam_view *view, vec3 normal, float gap) {
    vec3 travel = vec3_sub(view->ahead, view->behind);
    if (-vec3_dot(travel, normal) <= maxf(least_closing, least_incidence * vec3_length(travel)))
        return (run_in){{0, 0, 0}, 0};
    float closed = maxf(-vec3_dot(view->ahead, normal), least_closing);
    return (run_in){travel, clampf(gap / closed, 0, 1) * vec3_length(vec3_cross(view->ahead, normal))};
}

/* "Over" is measured in the touched face, since the face beyond a sharp edge looks away. */
bool seam_place_on_hull(const seam_view *view, float gap, seam_probe *probe) {
    const hull *solid = view->part->hull;
    touched_faces on = faces_at(solid, probe);
    bool on_face = vec3_length(vec3_sub(on.facing, probe->normal)) < LEAST_LEAN, suspect = !on_face;
    run_in run = run_into(view, on.facing, on_face ? gap : 0);
    vec3 slide = {0, 0, 0}, edge = edge_of(&on), outward = vec3_sub(probe->outside, probe->point);
    float least = INFINITY;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        float depth = -height_over_face(solid, face, probe->point);
        if (depth > view->skim + run.before)
            continue;
        vec3 up = column_at(solid->normals, face), offset = vec3_add_scaled(up, on.facing, -vec3_dot(up, on.facing));
        float rise = vec3_length(offset);
        bool runs = vec3_dot(offset, run.travel) > 0;
        if (vec3_dot(up, on.facing) > FACING || rise < least_bend ||
            (!runs && vec3_dot(offset, outward) - depth < view->clearance * rise))
            continue;
        suspect |= depth <= view->tolerance;
        offset = vec3_dot(edge, edge) > 0 ? edge : vec3_scale(offset, 1 / rise);
        float pace = vec3_dot(offset, up), reach = view->skim + (runs ? run.before : 0);
        if (depth > view->tolerance && depth < minf(least, reach) * fabsf(pace)) {
            least = depth / fabsf(pace);
            slide = vec3_scale(offset, depth / pace);
        }
    }
    if (least < INFINITY) {
        probe->point = vec3_add(probe->point, slide);
        on = faces_at(solid, probe);
    } else if (on.count < 2 || !suspect) {
        return false;
    }
    probe->point = vec3_add(probe->point, offset_to_corner(on));
    return cone_of_hull(solid, probe->point, view->tolerance, &probe->own);
}
