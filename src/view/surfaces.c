/* The forms of hulls, meshes, heightfields and solids. */
#include "base/math/affine.h"
#include "shove/solids.h"
#include "view/forms.h"

#include <string.h>

/* A mesh's faces are shaded as one curved surface where the cosine of the angle between them is above this. */
#define CREASE 0.85f

/* A way in which the triangles about one point face. Each becomes a vertex. */
typedef struct facing {
    vec3 normal;   /* of the first triangle to face so */
    uint32_t next; /* one more than the index of the point's next facing; 0 at the end */
} facing;

typedef struct builder {
    form_mesh *mesh;
    const shove_skin *skin;
    float least_cosine;
    uint32_t *first_facing; /* for each point, as `next` */
    facing *facings;        /* for each vertex; there is room for three to a triangle */
} builder;

/* Finds or adds the vertex for a triangle's corner, and adds `weight` to its normal. */
static bool add_corner(builder *self, uint32_t point, vec3 normal, rgba color, float weight) {
    enum { MOST_TRIES = 16 }; /* a point with very many facings is not searched to the end */
    uint32_t found = self->first_facing[point];
    for (int tries = 0; found; tries++) {
        const facing *known = &self->facings[found - 1];
        if (vec3_dot(known->normal, normal) >= self->least_cosine &&
            memcmp(&self->mesh->vertices.items[found - 1].color, &color, sizeof color) == 0)
            break;
        found = tries < MOST_TRIES ? known->next : 0;
    }
    if (!found) {
        if (!ARRAY_PUSH(HEAP, self->mesh->vertices, (vertex){vec3_from(self->skin->points[point]), .color = color}))
            return false;
        found = self->mesh->vertices.count;
        self->facings[found - 1] = (facing){normal, self->first_facing[point]};
        self->first_facing[point] = found;
    }
    vertex *corner = &self->mesh->vertices.items[found - 1];
    corner->normal = vec3_add_scaled(corner->normal, normal, weight);
    return ARRAY_PUSH(HEAP, self->mesh->indices, found - 1);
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
    self->mesh->triangle_count = (uint32_t)skin->triangle_count;
    return true;
}

bool form_of_surface(form *self, shove_world *world, const shove_shape *shape) {
    const shove_skin *skin = shove_shape_surface(world, shape, 0);
    if (!skin)
        return false;
    shove_shape_type type = shove_shape_describe(world, shape)->type;
    form_mesh *mesh = &self->details[0];
    mesh->two_sided = type == SHOVE_MESH || type == SHOVE_HEIGHTFIELD;
    builder build = {mesh, skin, mesh->two_sided ? CREASE : 0.99999f,
                     memory_allocate(HEAP, skin->point_count + 1, sizeof(uint32_t)),
                     memory_allocate(HEAP, 3 * skin->triangle_count + 1, sizeof(facing))};
    bool done = build.first_facing && build.facings && add_triangles(&build);
    self->detail_count = 1;
    self->bounds = mesh->vertices.count ? AABB_EMPTY : (aabb){0};
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        vertex *corner = &mesh->vertices.items[i];
        corner->normal = vec3_unit_or(corner->normal, (vec3){0, 1, 0});
        self->bounds = aabb_union(self->bounds, (aabb){corner->position, corner->position});
    }
    memory_release(HEAP, build.first_facing);
    memory_release(HEAP, build.facings);
    shove_skin_release(skin);
    return done;
}
