#include "geometry/mesh/draft.h"
#include "geometry/mesh/tree.h"
#include "geometry/pieces/pieces.h"
#include "geometry/refuse.h"

#include <string.h>

size_t mesh_def_triangle_count(const shape_def *def) {
    if (def->kind == SHAPE_HEIGHTFIELD)
        return 2 * (def->columns - 1) * (def->rows - 1);
    return def->kind == SHAPE_MESH ? def->triangle_count : 0;
}

size_t mesh_def_point_count(const shape_def *def) {
    return def->kind == SHAPE_MESH ? def->point_count : def->columns * def->rows;
}

dvec3 mesh_def_point(const shape_def *def, size_t index) {
    if (def->kind == SHAPE_MESH)
        return def->points[index];
    size_t column = index % def->columns, row = index / def->columns;
    return (dvec3){def->size.x * ((double)column / (double)(def->columns - 1) - 0.5), def->heights[index],
                   def->size.z * ((double)row / (double)(def->rows - 1) - 0.5)};
}

/* A heightfield's cell is cut along the diagonal from its +X -Z corner to its -X +Z corner. */
static draft_face def_face(const shape_def *def, uint32_t index) {
    draft_face face = {.source = index};
    if (def->kind == SHAPE_MESH) {
        memcpy(face.vertices, def->triangles + 3 * (size_t)index, sizeof face.vertices);
        return face;
    }
    uint32_t columns = (uint32_t)def->columns, cell = index / 2, corner = cell + cell / (columns - 1);
    face.vertices[0] = corner + 1;
    face.vertices[1] = index % 2 ? corner + columns : corner;
    face.vertices[2] = corner + columns + index % 2;
    return face;
}

static bool start_draft(mesh_draft *draft, const shape_def *def, const linear_map *stretch) {
    draft->vertex_count = (uint32_t)mesh_def_point_count(def);
    draft->face_count = (uint32_t)mesh_def_triangle_count(def);
    draft->vertices = memory_allocate(draft->allocator, draft->vertex_count, sizeof(vec3));
    draft->faces = memory_allocate(draft->allocator, draft->face_count, sizeof(draft_face));
    if (!draft->vertices || !draft->faces)
        return false;
    double extent = 0;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        dvec3 vertex = linear_apply(stretch, mesh_def_point(def, i));
        draft->vertices[i] = vec3_from(vertex);
        extent = greater(extent, largest_magnitude(vertex));
    }
    draft->tolerance = between(4e-6 * extent, 1e-8, SHAPE_MIN_SIZE / 2);
    for (uint32_t i = 0; i < draft->face_count; i++)
        draft->faces[i] = def_face(def, i);
    return true;
}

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
        status = shape_refuse(error, "\"%s\" gives only degenerate triangles: none has any area",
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
    bool ok = start_draft(&draft, def, stretch) && (result->solid_below || draft_weld(&draft)) && draft_connect(&draft);
    shove_status status = ok ? finish(&draft, result, part, mass, error) : shape_out_of_memory(error);
    memory_release(allocator, draft.faces);
    memory_release(allocator, draft.vertices);
    if (status != SHOVE_OK) {
        mesh_release(allocator, result);
        return status;
    }
    memory_seal(allocator, result->triangles);
    memory_seal(allocator, result->nodes);
    *made = result;
    return SHOVE_OK;
}

static bool has_crowded_side(const mesh_draft *draft) {
    for (uint32_t i = 0; i < 3 * draft->face_count; i++)
        if (draft->faces[i / 3].twins[i % 3] == SIDE_CROWDED)
            return true;
    return false;
}

bool mesh_list_triangles(const shove_allocator *allocator, const shove_shape *leaf, index_array *corners) {
    const shape_part *part = shape_parts(leaf);
    mesh_draft draft = {.allocator = allocator};
    moments unused;
    bool ok = start_draft(&draft, shape_describe(leaf), &LINEAR_IDENTITY) &&
              (part->mesh->solid_below || (draft_weld(&draft) && draft_connect(&draft))) &&
              (!part->mesh->closed || draft_measure_solid(&draft, dvec3_from(part->core), &unused));
    bool keeps_backs = ok && (!part->mesh->closed || has_crowded_side(&draft)); /* a wall between two solids has both */
    for (uint32_t i = 0; ok && i < draft.face_count; i++) {
        const draft_face *face = &draft.faces[i];
        for (int back = 0; ok && back <= (face->two_sided && keeps_backs); back++) {
            int second = face->flipped != back ? 2 : 1;
            ok = ARRAY_PUSH(allocator, *corners, face->vertices[0]) &&
                 ARRAY_PUSH(allocator, *corners, face->vertices[second]) &&
                 ARRAY_PUSH(allocator, *corners, face->vertices[3 - second]);
        }
    }
    memory_release(allocator, draft.faces);
    memory_release(allocator, draft.vertices);
    return ok;
}

void mesh_release(const shove_allocator *allocator, mesh *source) {
    if (!source)
        return;
    mesh_pieces_release(allocator, source->pieces);
    memory_release(allocator, source->triangles);
    memory_release(allocator, source->nodes);
    memory_release(allocator, source);
}
