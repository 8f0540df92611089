#include "view/meshes/surfaces.h"

#include "base/math/affine.h"
#include "shove/solids.h"

#include <string.h>

/* A mesh's faces are shaded as one curved surface where the cosine of the angle between them is above this. */
#define CREASE 0.85f

/* Triangles about one point that share a normal and a colour, and so a vertex. */
typedef struct smoothing_group {
    vec3 normal;   /* of the first of them */
    uint32_t next; /* one more than the index of the point's next group; 0 at the end */
} smoothing_group;

typedef struct builder {
    mesh_lod *lod;
    const shove_skin *skin;
    float least_cosine;
    uint32_t *first_group;   /* for each point, as `next` */
    smoothing_group *groups; /* for each vertex; there is room for three to a triangle */
} builder;

/* Finds or adds the vertex for a triangle's corner, and adds `weight` to its normal. */
static bool add_corner(builder *self, uint32_t point, vec3 normal, rgba color, float weight) {
    enum { MOST_TRIES = 16 }; /* a point with very many groups is not searched to the end */
    uint32_t found = self->first_group[point];
    for (int tries = 0; found; tries++) {
        const smoothing_group *known = &self->groups[found - 1];
        if (vec3_dot(known->normal, normal) >= self->least_cosine &&
            memcmp(&self->lod->vertices.items[found - 1].color, &color, sizeof color) == 0)
            break;
        found = tries < MOST_TRIES ? known->next : 0;
    }
    if (!found) {
        if (!ARRAY_PUSH(HEAP, self->lod->vertices, (vertex){vec3_from(self->skin->points[point]), .color = color}))
            return false;
        found = self->lod->vertices.count;
        self->groups[found - 1] = (smoothing_group){normal, self->first_group[point]};
        self->first_group[point] = found;
    }
    vertex *corner = &self->lod->vertices.items[found - 1];
    corner->normal = vec3_add_scaled(corner->normal, normal, weight);
    return ARRAY_PUSH(HEAP, self->lod->indices, found - 1);
}

static bool add_triangles(builder *self) {
    const shove_skin *skin = self->skin;
    for (size_t i = 0; i < skin->triangle_count; i++) {
        const shove_skin_triangle *it = &skin->triangles[i];
        rgba color = it->colored ? rgba_from((dvec3){it->color[0], it->color[1], it->color[2]}, 1) : (rgba){0};
        double area = dvec3_length(
            area_vector(skin->points[it->corners[0]], skin->points[it->corners[1]], skin->points[it->corners[2]]));
        for (int k = 0; k < 3; k++)
            if (!add_corner(self, it->corners[k], (vec3){it->normals[k][0], it->normals[k][1], it->normals[k][2]},
                            color, (float)(sqrt(area) + 1e-9)))
                return false;
    }
    self->lod->triangle_count = (uint32_t)skin->triangle_count;
    return true;
}

bool tessellate_surface(render_mesh *self, shove_world *world, const shove_shape *shape) {
    const shove_skin *skin = shove_shape_surface(world, shape, 0);
    if (!skin)
        return false;
    shove_shape_type type = shove_shape_describe(world, shape)->type;
    mesh_lod *lod = &self->lods[0];
    lod->two_sided = type == SHOVE_MESH || type == SHOVE_HEIGHTFIELD;
    builder build = {lod, skin, lod->two_sided ? CREASE : 0.99999f,
                     memory_allocate(HEAP, skin->point_count + 1, sizeof(uint32_t)),
                     memory_allocate(HEAP, 3 * skin->triangle_count + 1, sizeof(smoothing_group))};
    bool done = build.first_group && build.groups && add_triangles(&build);
    self->lod_count = 1;
    render_mesh_fit_bounds(self);
    for (uint32_t i = 0; i < lod->vertices.count; i++) {
        vertex *corner = &lod->vertices.items[i];
        corner->normal = vec3_unit_or(corner->normal, (vec3){0, 1, 0});
    }
    memory_release(HEAP, build.first_group);
    memory_release(HEAP, build.groups);
    shove_skin_release(skin);
    return done;
}
