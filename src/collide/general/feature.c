/* The supporting face, edge or point of each kind of convex shape. */
#include "collide/general/feature.h"

#include "collide/overlay.h"
#include "geometry/round.h"

enum { DISC_CORNERS = 16 };
_Static_assert((int)DISC_CORNERS <= OVERLAY_POLYGON_CORNERS, "a disc is overlaid as a polygon");
static const double disc_step_cos = 0.92387953251128674, disc_step_sin = 0.38268343236508977;
/* A disc that tilts less than this keeps its corners in fixed places, so that its contacts last from step to step. */
static const double level_tilt = 2e-3;

static bool face_has(const hull *solid, uint32_t face, uint32_t vertex) {
    for (uint32_t i = solid->face_start[face]; i < solid->face_start[face + 1]; i++)
        if (solid->face_vertices[i] == vertex)
            return true;
    return false;
}

uint32_t feature_face(const hull *solid, dvec3 direction) {
    uint32_t vertex = 0, face = 0;
    double best = -1e300;
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        double along = dvec3_dot(direction, dvec3_from(column_at(solid->vertices, i)));
        vertex = along > best ? i : vertex;
        best = greater(along, best);
    }
    best = -2;
    for (uint32_t i = 0; i < solid->face_count; i++) {
        double alignment = dvec3_dot(direction, dvec3_from(column_at(solid->normals, i)));
        if (alignment > best && face_has(solid, i, vertex)) {
            best = alignment;
            face = i;
        }
    }
    return face;
}

static void hull_feature(const hull *solid, dvec3 direction, feature *result) {
    uint32_t face = feature_face(solid, direction);
    result->normal = dvec3_from(column_at(solid->normals, face));
    for (uint32_t i = solid->face_start[face]; i < solid->face_start[face + 1]; i++)
        result->points[result->count++] = dvec3_from(column_at(solid->vertices, solid->face_vertices[i]));
}

static dvec3 stretched_normal(const round_solid *solid, dvec3 normal) {
    return solid->stretched ? dvec3_unit_or(linear_apply_transposed(&solid->unstretch, normal), normal) : normal;
}

static void add_disc(const round_solid *solid, int end, dvec3 out, feature *result) {
    double sine = end ? -disc_step_sin : disc_step_sin;
    for (int i = 0; i < DISC_CORNERS; i++) {
        result->points[result->count++] =
            (dvec3){out.x * solid->radius[end], solid->y[end], out.z * solid->radius[end]};
        out = (dvec3){out.x * disc_step_cos - out.z * sine, 0, out.z * disc_step_cos + out.x * sine};
    }
}

static void round_feature(const round_solid *solid, dvec3 direction, feature *result) {
    dvec3 d = solid->stretched ? linear_apply_transposed(&solid->stretch, direction) : direction;
    dvec3 out = dvec3_unit_or((dvec3){d.x, solid->balls ? d.y : 0, d.z}, (dvec3){1, 0, 0});
    int end = (solid->y[1] - solid->y[0]) * d.y + (solid->radius[1] - solid->radius[0]) * dvec3_dot(d, out) > 0;
    result->normal = stretched_normal(solid, (dvec3){0, end ? 1 : -1, 0});
    dvec3 side = stretched_normal(solid, (dvec3){out.x * solid->side_out, solid->side_rise, out.z * solid->side_out});
    double alignment = dvec3_dot(result->normal, direction);
    if (!solid->balls && solid->radius[end] > 0 && alignment > dvec3_dot(side, direction)) {
        add_disc(solid, end, alignment > 1 - level_tilt * level_tilt / 2 ? (dvec3){1, 0, 0} : out, result);
    } else {
        for (int i = 0; i < (solid->y[0] == solid->y[1] ? 1 : 2); i++)
            result->points[result->count++] = dvec3_add_scaled((dvec3){0, solid->y[i], 0}, out, solid->radius[i]);
    }
    for (int i = 0; solid->stretched && i < result->count; i++)
        result->points[i] = linear_apply(&solid->stretch, result->points[i]);
}

static void triangle_feature(const dvec3 corners[3], dvec3 direction, feature *result) {
    dvec3 normal = dvec3_unit_or(area_vector(corners[0], corners[1], corners[2]), direction);
    bool front = dvec3_dot(normal, direction) >= 0;
    result->count = 3;
    result->normal = front ? normal : reversed(normal);
    result->points[0] = corners[0];
    result->points[1] = corners[front ? 1 : 2];
    result->points[2] = corners[front ? 2 : 1];
}

void convex_feature(const convex *self, dvec3 direction, feature *result) {
    const shape_part *part = self->part;
    if (!part) {
        triangle_feature(self->corners, direction, result);
        return;
    }
    dvec3 local = linear_apply_transposed(&self->place.axes, direction);
    result->count = 0;
    result->normal = local;
    if (part->hull) {
        hull_feature(part->hull, local, result);
    } else if (part->round) {
        round_feature(part->round, local, result);
    } else {
        result->count = part->half.y > 0 ? 2 : 1;
        result->points[0] = dvec3_add_scaled((dvec3){0, -part->half.y, 0}, local, part->radius);
        result->points[1] = dvec3_add_scaled((dvec3){0, part->half.y, 0}, local, part->radius);
    }
    result->normal = linear_apply(&self->place.axes, result->normal);
    for (int i = 0; i < result->count; i++)
        result->points[i] = affine_apply(&self->place, result->points[i]);
}

/* `outward` is in self's frame. */
static bool parts_along(const convex *self, const convex *other, dvec3 outward, dvec3 normal, double width) {
    dvec3 axis = linear_apply(&self->place.axes, outward);
    return fabs(dvec3_dot(axis, normal)) < GRAZE_ALIGNMENT &&
           dvec3_dot(axis, dvec3_sub(convex_extreme(other, reversed(axis)), convex_extreme(self, axis))) > -width;
}

/* Whether a point is near the rim of a disc. Gives the normals of the disc and of the side there. */
static bool near_disc_rim(const round_solid *solid, dvec3 point, double width, dvec3 normals[2]) {
    dvec3 plain = linear_apply(&solid->unstretch, point);
    int end = plain.y > 0;
    dvec3 out = dvec3_unit_or((dvec3){plain.x, 0, plain.z}, (dvec3){1, 0, 0});
    dvec3 rim = linear_apply(&solid->stretch, dvec3_add_scaled((dvec3){0, solid->y[end], 0}, out, solid->radius[end]));
    normals[0] = stretched_normal(solid, (dvec3){0, end ? 1 : -1, 0});
    normals[1] = stretched_normal(solid, (dvec3){out.x * solid->side_out, solid->side_rise, out.z * solid->side_out});
    return squared_length(dvec3_sub(rim, point)) < width * width;
}

bool convex_grazes(const convex *self, const convex *other, dvec3 point, dvec3 normal, double width) {
    dvec3 local = rigid_unapply(&self->place, point), sides[2];
    const hull *solid = self->part->hull;
    for (uint32_t i = 0; solid && i < solid->face_count; i++) {
        dvec3 outward = dvec3_from(column_at(solid->normals, i));
        if (dvec3_dot(outward, local) > solid->offsets[i] - width && parts_along(self, other, outward, normal, width))
            return true;
    }
    const round_solid *round = self->part->round;
    return round && !round->balls && near_disc_rim(round, local, width, sides) &&
           (parts_along(self, other, sides[0], normal, width) || parts_along(self, other, sides[1], normal, width));
}
