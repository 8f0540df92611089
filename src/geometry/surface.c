/* The faces of a box, a wedge, a hull or a mesh, without the rounding of its part. */
#include "geometry/surface.h"

#include "geometry/mesh/draft.h"

shove_status polyhedron_from_leaf(const shove_allocator *allocator, const shove_shape *leaf, polyhedron *result,
                                  shape_error *error) {
    const shape_def *def = shape_describe(leaf);
    if (def->kind == SHAPE_HULL)
        return polyhedron_from_points(allocator, def->points, (uint32_t)def->point_count, result, error);
    if (def->kind == SHAPE_WEDGE) {
        polyhedron_from_wedge(def->size, result);
        return SHOVE_OK;
    }
    polyhedron_from_hull(shape_parts(leaf)->hull, &LINEAR_IDENTITY, result);
    for (dvec3 *v = result->vertices; v < result->vertices + result->vertex_count; v++)
        *v = dvec3_mul(def->size, (dvec3){copysign(0.5, v->x), copysign(0.5, v->y), copysign(0.5, v->z)});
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
    bool ok = mesh_draft_start(&draft, shape_describe(leaf), &LINEAR_IDENTITY) &&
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
    mesh_draft_release(&draft);
    return ok;
}
