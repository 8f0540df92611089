/* Tells a piece's cut faces from the mesh's surface, and moves contacts from one to the other. */
#include "collide/pieces/cuts.h"

#include "collide/gjk/convex.h"
#include "geometry/mesh/tree.h"

/* The sine of the least angle by which a neighbour must stand above a contact's plane to be in the way. */
static const float least_rise = 0.02f;

/* Whether a face or an edge of the mesh's own surface gives the piece this normal. The kernels let a face stand in for
 * a pair of edges whose axis is near its normal, so as much is allowed here. */
static bool piece_faces(const mesh_piece *piece, vec3 normal) {
    const hull *solid = piece->part.hull;
    for (uint32_t face = 0; face < solid->face_count; face++)
        if (piece->exposed[face] && vec3_dot(column_at(solid->normals, face), normal) > EDGE_ALIGNMENT)
            return true;
    const bool *edges = piece->exposed + solid->face_count;
    for (uint32_t edge = 0; edge < solid->edge_count; edge++) {
        vec3 span = column_at(solid->edge_spans, edge);
        float along = vec3_dot(span, normal);
        if (edges[edge] && along * along < (1 - EDGE_ALIGNMENT * EDGE_ALIGNMENT) * vec3_dot(span, span) &&
            vec3_dot(vec3_cross(column_at(solid->edge_left, edge), normal), span) >= 0 &&
            vec3_dot(vec3_cross(normal, column_at(solid->edge_right, edge)), span) >= 0)
            return true;
    }
    return false;
}

/* A convex neighbour that holds the point rises from there if any of its vertices is higher. */
static bool rises(const hull *solid, vec3 point, vec3 normal, float slack) {
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        vec3 offset = vec3_sub(column_at(solid->vertices, i), point);
        float rise = vec3_dot(offset, normal) - slack;
        if (rise > 0 && rise * rise > least_rise * least_rise * vec3_dot(offset, offset))
            return true;
    }
    return false;
}

/* Whether the segment comes within about `slack` of the hull. */
static bool crosses(const hull *solid, vec3 point, vec3 offset, float slack) {
    float enter = 0, leave = 1;
    for (uint32_t face = 0; face < solid->face_count && enter <= leave; face++) {
        vec3 normal = column_at(solid->normals, face);
        float from = height_over_face(solid, face, point) - slack, to = from + vec3_dot(normal, offset);
        if (from > 0 && to > 0)
            return false;
        enter = from > 0 ? maxf(enter, from / (from - to)) : enter;
        leave = to > 0 ? minf(leave, from / (from - to)) : leave;
    }
    return enter <= leave;
}

/* Whether another piece stands in the way of the normal, at the point or across the gap before it. */
static bool piece_is_covered(const mesh_pieces *all, const mesh_piece *piece, vec3 point, vec3 normal, float gap) {
    vec3 offset = vec3_scale(normal, maxf(gap, 0));
    aabb near = aabb_sweep(aabb_around(point, vec3_splat(all->slack)), offset);
    mesh_walk walk;
    mesh_walk_start(&walk, &all->tree, near);
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf);)
        for (const mesh_piece *it = all->items + leaf.first; it < all->items + leaf.end; it++)
            if (it != piece && aabb_overlaps(near, it->part.bounds) &&
                crosses(it->part.hull, point, offset, all->slack) && rises(it->part.hull, point, normal, all->slack))
                return true;
    return false;
}

bool piece_is_cut_at(const mesh_pieces *all, const mesh_piece *piece, const vec3 *points, const float *separations,
                     uint32_t count, vec3 normal) {
    if (!piece || all->count == 1 || piece_faces(piece, normal))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!piece_is_covered(all, piece, points[i], normal, separations[i]))
            return false;
    return true;
}

/* The other part's point that is furthest behind the face. */
static vec3 lowest_point(const hull *solid, uint32_t face, const convex *other) {
    return vec3_from(convex_extreme(other, dvec3_from(vec3_neg(column_at(solid->normals, face)))));
}

static convex place(const shape_part *part, transform pose) {
    affine_map map = affine_from_transform(pose);
    return convex_from_part(part, &map);
}

bool hull_is_grazed(const hull *solid, const bool *exposed, const shape_part *other, transform pose, vec3 normal,
                    float width) {
    convex placed = place(other, pose);
    for (uint32_t face = 0; face < solid->face_count; face++)
        if ((!exposed || exposed[face]) && fabsf(vec3_dot(column_at(solid->normals, face), normal)) < GRAZE_ALIGNMENT &&
            height_over_face(solid, face, lowest_point(solid, face, &placed)) > -width)
            return true;
    return false;
}

/* Whether the face would turn the patch right round, or a hull meets the cut over half the wall behind it. */
static bool is_far_side(const hull *solid, uint32_t face, const shape_part *other, float wall, const patch *found) {
    for (uint32_t i = 0; other->hull && i < found->count; i++)
        if (height_over_face(solid, face, found->points[i]) < -wall / 2)
            return true;
    return vec3_dot(column_at(solid->normals, face), found->normal) < -GRAZE_ALIGNMENT;
}

bool piece_redirect(const mesh_piece *piece, const shape_part *other, transform pose, float wall, patch *found) {
    const hull *solid = piece->part.hull;
    convex placed = place(other, pose);
    uint32_t best = UINT32_MAX;
    float widest = -3e38f;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        float gap = piece->exposed[face] ? height_over_face(solid, face, lowest_point(solid, face, &placed)) : widest;
        best = gap > widest ? face : best;
        widest = maxf(gap, widest);
    }
    if (best == UINT32_MAX || (found->gap > -wall && is_far_side(solid, best, other, wall, found)))
        return false;
    found->normal = column_at(solid->normals, best);
    if (!other->hull) {
        found->count = 1;
        found->points[0] = lowest_point(solid, best, &placed);
    }
    for (uint32_t i = 0; i < found->count; i++)
        found->separations[i] = maxf(height_over_face(solid, best, found->points[i]), found->gap);
    return true;
}
