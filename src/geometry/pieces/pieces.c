/* From components to hulls, with a tree over them. */
#include "geometry/pieces/pieces.h"

#include "geometry/mesh/tree.h"
#include "geometry/pieces/splitter.h"

#include <string.h>

/* A hull's face is part of the surface if its normal is within 25 degrees of a fragment's. */
static const double surface_cosine = 0.9;

void mesh_pieces_release(const shove_allocator *allocator, mesh_pieces *pieces) {
    if (!pieces)
        return;
    for (uint32_t i = 0; i < pieces->count; i++) {
        memory_release(allocator, (hull *)pieces->items[i].part.hull);
        memory_release(allocator, pieces->items[i].exposed);
    }
    memory_release(allocator, pieces->tree.nodes);
    memory_release(allocator, pieces);
}

/* Whether the point is in the piece, or no further than about `slack` from it. */
static bool piece_holds(const mesh_piece *piece, vec3 point, float slack) {
    const hull *solid = piece->part.hull;
    if (!aabb_overlaps(aabb_around(point, vec3_splat(slack)), piece->part.bounds))
        return false;
    for (uint32_t face = 0; face < solid->face_count; face++)
        if (height_over_face(solid, face, point) > slack)
            return false;
    return true;
}

static mesh_pieces *allocate_pieces(const shove_allocator *allocator, uint32_t count) {
    return memory_allocate(allocator, 1, sizeof(mesh_pieces) + count * sizeof(mesh_piece));
}

/* Returns the piece's flags for the caller to fill, or null when out of memory. */
static bool *add_piece(const shove_allocator *allocator, mesh_pieces *pieces, const polyhedron *outline, dvec3 core) {
    mesh_piece *added = &pieces->items[pieces->count++];
    const hull *solid = hull_from_polyhedron(allocator, outline);
    added->part = (shape_part){.kind = PART_HULL, .frame = TRANSFORM_IDENTITY, .hull = solid};
    if (!solid)
        return NULL;
    hull_measure(solid, core, &added->part);
    added->part.core_radius = maxf(added->part.core_radius, (float)SHAPE_MIN_SIZE / 100);
    added->exposed = memory_allocate(allocator, solid->face_count + solid->edge_count, sizeof *added->exposed);
    return added->exposed;
}

static bool faces_outside(const splitter *split, const component *it, dvec3 normal) {
    for (const fragment *face = it->fragments.items; face < ARRAY_END(it->fragments); face++) {
        double cosine = dvec3_dot(normal, split->normals[face->face]);
        if ((it->solid ? cosine : fabs(cosine)) > surface_cosine)
            return true;
        for (uint32_t i = 0; i < face->count && !it->solid; i++)
            if (fragment_has_rim(split, face, i) &&
                dvec3_dot(normal, fragment_outward(split, face, i)) > surface_cosine)
                return true;
    }
    return false;
}

static bool is_normal_of(const hull *solid, uint32_t face, vec3 normal) {
    return vec3_equal(column_at(solid->normals, face), normal);
}

static bool is_covered(const mesh_pieces *pieces, const hull *solid, uint32_t face) {
    vec3 probe = vec3_scale(column_at(solid->normals, face), pieces->slack / 2);
    uint32_t first = solid->face_start[face], end = solid->face_start[face + 1];
    for (uint32_t i = first; i < end; i++)
        probe = vec3_add_scaled(probe, column_at(solid->vertices, solid->face_vertices[i]), 1 / (float)(end - first));
    for (const mesh_piece *it = pieces->items; it < pieces->items + pieces->count; it++)
        if (piece_holds(it, probe, pieces->slack / 4))
            return true;
    return false;
}

/* A cut that no other piece covers is exposed too, as the foot of a sheet's wall is. An edge is if both its faces are.
 */
static void finish_exposure(const mesh_pieces *pieces, const mesh_piece *piece) {
    const hull *solid = piece->part.hull;
    bool *edges = piece->exposed + solid->face_count;
    memset(edges, true, solid->edge_count);
    for (uint32_t face = 0; face < solid->face_count; face++) {
        piece->exposed[face] = piece->exposed[face] || !is_covered(pieces, solid, face);
        for (uint32_t edge = 0; edge < solid->edge_count && !piece->exposed[face]; edge++)
            edges[edge] &= !is_normal_of(solid, face, column_at(solid->edge_left, edge)) &&
                           !is_normal_of(solid, face, column_at(solid->edge_right, edge));
    }
}

/* A component too flat for a hull is thickened. If even that fails, it is too small to matter. */
static bool add_component(splitter *split, const component *it, mesh_pieces *pieces) {
    polyhedron outline;
    shape_error unused;
    shove_status status = SHOVE_INVALID;
    if (!component_gather(split, it))
        return false;
    for (int round = 0; round < 2 && status == SHOVE_INVALID && split->points.count; round++) {
        if (round && !component_thicken(split, it))
            return false;
        status = polyhedron_from_points(split->allocator, split->points.items, split->points.count, &outline, &unused);
    }
    if (status != SHOVE_OK)
        return status == SHOVE_INVALID;
    bool *exposed = add_piece(split->allocator, pieces, &outline, polyhedron_moments(&outline).center);
    const hull *solid = pieces->items[pieces->count - 1].part.hull;
    for (uint32_t face = 0; exposed && face < solid->face_count; face++)
        exposed[face] = faces_outside(split, it, dvec3_from(column_at(solid->normals, face)));
    return exposed != NULL;
}

/* For a mesh so small, or so like a line, that no component has a hull. */
static bool add_bounds(const splitter *split, mesh_pieces *pieces) {
    aabb box = aabb_grow(split->whole->bounds, (float)split->thickness);
    hull *plain = hull_from_box(split->allocator, aabb_half(box));
    if (!plain)
        return false;
    polyhedron outline;
    polyhedron_from_hull(plain, &LINEAR_IDENTITY, &outline);
    memory_release(split->allocator, plain);
    for (uint32_t i = 0; i < outline.vertex_count; i++)
        outline.vertices[i] = dvec3_add(outline.vertices[i], dvec3_from(aabb_center(box)));
    return add_piece(split->allocator, pieces, &outline, dvec3_from(aabb_center(box))) != NULL;
}

/* Returns a copy in the tree's order, which takes over the hulls, or null. Either way `loose` is gone. */
static mesh_pieces *sort_into_tree(const shove_allocator *allocator, mesh_pieces *loose, bool complete) {
    uint32_t count = loose ? loose->count : 0;
    mesh_pieces *sorted = complete ? allocate_pieces(allocator, count) : NULL;
    aabb *boxes = sorted ? memory_allocate(allocator, count, sizeof *boxes) : NULL;
    uint32_t *order = boxes ? memory_allocate(allocator, count, sizeof *order) : NULL;
    for (uint32_t i = 0; order && i < count; i++)
        boxes[i] = loose->items[i].part.bounds;
    if (order && mesh_tree_build(allocator, boxes, count, order, &sorted->tree)) {
        for (uint32_t i = 0; i < count; i++) {
            sorted->items[i] = loose->items[order[i]];
            memory_seal(allocator, sorted->items[i].exposed);
        }
        sorted->count = count;
        sorted->slack = loose->slack;
        loose->count = 0;
        memory_seal(allocator, sorted->tree.nodes);
        memory_seal(allocator, sorted);
    } else {
        memory_release(allocator, sorted);
        sorted = NULL;
    }
    memory_release(allocator, order);
    memory_release(allocator, boxes);
    mesh_pieces_release(allocator, loose);
    return sorted;
}

mesh_pieces *mesh_pieces_make(const shove_allocator *allocator, const shape_part *whole) {
    splitter *split = splitter_run(allocator, whole);
    if (!split)
        return NULL;
    mesh_pieces *pieces = allocate_pieces(allocator, split->components.count + 1);
    bool ok = pieces != NULL;
    for (uint32_t i = 0; ok && i < split->components.count; i++)
        ok = add_component(split, &split->components.items[i], pieces);
    ok = ok && (pieces->count || add_bounds(split, pieces));
    if (ok)
        pieces->slack = (float)split->tolerance;
    for (uint32_t i = 0; ok && i < pieces->count; i++)
        finish_exposure(pieces, &pieces->items[i]);
    splitter_release(split);
    return sort_into_tree(allocator, pieces, ok);
}

mesh_pieces *mesh_pieces_stretch(const shove_allocator *allocator, const mesh_pieces *plain,
                                 const linear_map *stretch) {
    mesh_pieces *pieces = allocate_pieces(allocator, plain->count);
    bool ok = pieces != NULL;
    for (const mesh_piece *it = plain->items; ok && it < plain->items + plain->count; it++) {
        polyhedron outline;
        polyhedron_from_hull(it->part.hull, stretch, &outline);
        bool *exposed = add_piece(allocator, pieces, &outline, linear_apply(stretch, dvec3_from(it->part.core)));
        ok = exposed != NULL;
        if (ok)
            memcpy(exposed, it->exposed, it->part.hull->face_count + it->part.hull->edge_count);
    }
    if (ok)
        pieces->slack = plain->slack * (float)((stretch->x.x + stretch->y.y + stretch->z.z) / 3);
    return sort_into_tree(allocator, pieces, ok);
}
