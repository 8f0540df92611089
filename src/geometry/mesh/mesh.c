/* Takes a draft through its stages, and lays its triangles out in a tree. */
#include "geometry/mesh/mesh.h"

#include "geometry/mesh/draft.h"
#include "geometry/mesh/tree.h"
#include "geometry/pieces/pieces.h"

#include <string.h>

static mesh_triangle make_triangle(const mesh_draft *draft, const draft_face *face) {
    dvec3 c[3];
    draft_corners(draft, face, c);
    return (mesh_triangle){.corners = {vec3_from(c[0]), vec3_from(c[1]), vec3_from(c[2])},
                           .normal = vec3_from(dvec3_unit_or(area_vector(c[0], c[1], c[2]), (dvec3){0, 1, 0})),
                           .source = face->source};
}

/* Builds the tree and lays out the triangles. `origins` comes in as the faces to use and leaves in the tree's order. */
static bool arrange_triangles(const mesh_draft *draft, uint32_t *origins, mesh *result) {
    uint32_t count = result->triangle_count;
    aabb *boxes = memory_allocate(draft->allocator, count, sizeof *boxes);
    uint32_t *order = memory_allocate(draft->allocator, count, sizeof *order);
    for (uint32_t i = 0; boxes && i < count; i++) {
        const uint32_t *v = draft->faces[origins[i]].vertices;
        mesh_triangle bare = {.corners = {draft->vertices[v[0]], draft->vertices[v[1]], draft->vertices[v[2]]}};
        boxes[i] = mesh_triangle_bounds(&bare);
    }
    bool ok = boxes && order && mesh_tree_build(draft->allocator, boxes, count, order, result);
    memory_release(draft->allocator, boxes);
    result->triangles = ok ? memory_allocate(draft->allocator, count, sizeof(mesh_triangle)) : NULL;
    if (result->triangles) {
        for (uint32_t i = 0; i < count; i++) {
            order[i] = origins[order[i]];
            result->triangles[i] = make_triangle(draft, &draft->faces[order[i]]);
        }
        memcpy(origins, order, count * sizeof *order);
    }
    memory_release(draft->allocator, order);
    return result->triangles != NULL;
}

static float seen_from_behind(float bend) { return bend == EDGE_OPEN ? bend : -bend; }

static void flip_triangle(mesh_triangle *t) {
    *t = (mesh_triangle){{t->corners[0], t->corners[2], t->corners[1]},
                         vec3_neg(t->normal),
                         {seen_from_behind(t->bends[2]), seen_from_behind(t->bends[1]), seen_from_behind(t->bends[0])},
                         t->source};
}

static moments measure_shell(const mesh *source, dvec3 middle) {
    moment_sum sum = {.origin = middle};
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        const vec3 *c = source->triangles[i].corners;
        dvec3 corners[3] = {dvec3_from(c[0]), dvec3_from(c[1]), dvec3_from(c[2])};
        moment_sum_add_sheet(&sum, corners, SHAPE_SHELL_THICKNESS);
    }
    return moment_sum_total(&sum);
}

static bool measure(mesh_draft *draft, const uint32_t *origins, mesh *result, shape_part *part, moments *mass) {
    *part = (shape_part){.kind = PART_MESH, .frame = TRANSFORM_IDENTITY, .bounds = AABB_EMPTY, .mesh = result};
    for (uint32_t i = 0; i < result->triangle_count; i++)
        part->bounds = aabb_union(part->bounds, mesh_triangle_bounds(&result->triangles[i]));
    part->core = aabb_center(part->bounds);
    moments solid = {.volume = 0}, shell = measure_shell(result, dvec3_from(part->core));
    result->centroid = vec3_from(shell.center);
    bool sealed = draft_find_bends(draft, origins, result) && !result->solid_below;
    if (sealed && !draft_measure_solid(draft, dvec3_from(part->core), &solid))
        return false;
    result->closed = solid.volume > 0;
    uint32_t flipped = 0;
    for (uint32_t i = 0; result->closed && i < result->triangle_count; i++)
        if (draft->faces[origins[i]].flipped) {
            flip_triangle(&result->triangles[i]);
            flipped++;
        }
    result->inside_out = 2 * flipped > result->triangle_count;
    *mass = result->closed ? solid : shell;
    /* Twice the volume over the area is a rod's radius and a plate's thickness. */
    vec3 half = aabb_half(part->bounds);
    double thickness = 2 * mass->volume * SHAPE_SHELL_THICKNESS / shell.volume;
    double narrowest = greater(minf(half.x, minf(half.y, half.z)), result->closed ? 0 : SHAPE_SHELL_THICKNESS / 2);
    part->core_radius = (float)lesser(thickness, narrowest);
    return true;
}

static shove_status finish(mesh_draft *draft, mesh *result, shape_part *part, moments *mass, shape_error *error) {
    uint32_t *origins = memory_allocate(draft->allocator, draft->face_count, sizeof *origins);
    if (!origins)
        return shape_out_of_memory(error);
    for (uint32_t i = 0; i < draft->face_count; i++)
        if (!draft->faces[i].sliver)
            origins[result->triangle_count++] = i;
    shove_status status = SHOVE_OK;
    if (result->triangle_count == 0)
        status = shape_invalid(error, "\"%s\" gives only degenerate triangles: none has any area",
                               result->solid_below ? "size" : "triangles");
    else if (!arrange_triangles(draft, origins, result) || !measure(draft, origins, result, part, mass))
        status = shape_out_of_memory(error);
    memory_release(draft->allocator, origins);
    return status;
}

shove_status mesh_make_part(const shove_allocator *allocator, const shape_def *def, const linear_map *stretch,
                            shape_part *part, mesh **made, moments *mass, shape_error *error) {
    mesh *result = memory_allocate(allocator, 1, sizeof *result);
    if (!result)
        return shape_out_of_memory(error);
    result->solid_below = def->kind == SHAPE_HEIGHTFIELD;
    memcpy(result->stretch, stretch, sizeof result->stretch);
    mesh_draft draft = {.allocator = allocator};
    bool ok =
        mesh_draft_start(&draft, def, stretch) && (result->solid_below || draft_weld(&draft)) && draft_connect(&draft);
    shove_status status = ok ? finish(&draft, result, part, mass, error) : shape_out_of_memory(error);
    mesh_draft_release(&draft);
    if (status != SHOVE_OK) {
        mesh_release(allocator, result);
        return status;
    }
    memory_seal(allocator, result->triangles);
    memory_seal(allocator, result->nodes);
    *made = result;
    return SHOVE_OK;
}

void mesh_release(const shove_allocator *allocator, mesh *source) {
    if (!source)
        return;
    mesh_pieces_release(allocator, source->pieces);
    memory_release(allocator, source->triangles);
    memory_release(allocator, source->nodes);
    memory_release(allocator, source);
}
