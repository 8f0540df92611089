/* Distances by Gilbert, Johnson and Keerthi's method, and casts by van den Bergen's extension of it. */
#include "collide/gjk/simplex.h"

enum { MOST_ITERATIONS = 64 };

static double plane_distance(const hull *solid, uint32_t face, dvec3 point) {
    return dvec3_dot(dvec3_from(column_at(solid->normals, face)), point) - solid->offsets[face];
}

static uint32_t outermost_plane(const hull *solid, dvec3 point) {
    uint32_t best = 0;
    double farthest = -1e300;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        double distance = plane_distance(solid, face, point);
        best = distance > farthest ? face : best;
        farthest = greater(distance, farthest);
    }
    return best;
}

/* Most contacts are with one face of a polyhedron. True if the face nearest to the other's centre settles the matter:
 * because the other is beyond `limit`, or because that face is also the nearest to the other's deepest point. */
static bool try_face(const convex *solid, const convex *other, double limit, separation *result) {
    const hull *faces = solid->part ? solid->part->hull : NULL;
    if (!faces)
        return false;
    uint32_t face = outermost_plane(faces, rigid_unapply(&solid->place, other->center));
    dvec3 local_normal = dvec3_from(column_at(faces->normals, face));
    dvec3 normal = linear_apply(&solid->place.axes, local_normal);
    dvec3 deepest = convex_extreme(other, reversed(normal)), local = rigid_unapply(&solid->place, deepest);
    double distance = plane_distance(faces, face, local);
    *result = (separation){distance, normal, dvec3_add_scaled(deepest, normal, -distance), deepest};
    if (distance > limit)
        return true;
    dvec3 probe = dvec3_add_scaled(local, local_normal, -greater(distance, 0));
    for (uint32_t i = 0; i < faces->face_count; i++)
        if (i != face && plane_distance(faces, i, probe) > lesser(distance, 0))
            return false;
    return true;
}

static separation core_separation(const convex *a, const convex *b, double limit) {
    double precision = convex_precision(a, b) / 10, nearest = 1e300;
    dvec3 normal = dvec3_unit_or(dvec3_sub(b->center, a->center), (dvec3){0, 1, 0});
    separation best = {.distance = -1e300};
    simplex points;
    points.count = 0;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        simplex_vertex vertex = difference_support(a, b, normal);
        double gap = -dvec3_dot(normal, vertex.point);
        if (gap > best.distance) {
            best.distance = gap;
            best.normal = normal;
        }
        if (gap > limit)
            return best;
        if (nearest - best.distance <= precision || !simplex_add(&points, vertex))
            break;
        dvec3 offset = simplex_reduce(&points, (dvec3){0, 0, 0});
        nearest = dvec3_length(offset);
        if (points.count == 4 || nearest <= precision)
            return simplex_penetration(a, b, &points);
        normal = dvec3_scale(offset, -1 / nearest);
    }
    if (best.distance < 0)
        return simplex_penetration(a, b, &points);
    simplex_vertex mean = simplex_blend(&points);
    best.on_a = mean.on_a;
    best.on_b = dvec3_sub(mean.on_a, mean.point);
    return best;
}

static bool try_faces(const convex *a, const convex *b, double limit, separation *result) {
    if (a->size >= b->size && try_face(a, b, limit, result))
        return true;
    if (!(b->size >= a->size && try_face(b, a, limit, result)))
        return false;
    *result = (separation){result->distance, reversed(result->normal), result->on_b, result->on_a};
    return true;
}

static separation with_radii(const convex *a, const convex *b, separation cores) {
    return (separation){cores.distance - (a->radius + b->radius), cores.normal,
                        dvec3_add_scaled(cores.on_a, cores.normal, a->radius),
                        dvec3_add_scaled(cores.on_b, cores.normal, -b->radius)};
}

bool convex_separation(const convex *a, const convex *b, double limit, separation *result) {
    if (!try_faces(a, b, limit, result))
        *result = with_radii(a, b, core_separation(a, b, limit + a->radius + b->radius));
    return result->distance <= limit;
}

/* Callers work in floats, so a shape that was put on a surface and slides along it may be this far off, in metres and
 * in radians. */
static const double touching = 2e-5, sliding = 1e-4;

/* `points` is where the cast's search ended. */
static bool finish_cast(const convex *a, const convex *b, dvec3 direction, const simplex *points, separation *result) {
    double travelled = result->distance;
    if (travelled == 0 && !try_faces(a, b, 1e300, result))
        *result =
            with_radii(a, b, points->count == 4 ? simplex_penetration(a, b, points) : core_separation(a, b, 1e300));
    double closing = -dvec3_dot(result->normal, direction);
    result->distance = travelled;
    return closing > sliding || travelled * closing > touching;
}

bool convex_cast(const convex *a, const convex *b, dvec3 direction, double reach, separation *result) {
    double radius = a->radius + b->radius, precision = 10 * convex_precision(a, b), travelled = 0;
    dvec3 normal = dvec3_unit_or(dvec3_sub(b->center, a->center), reversed(direction)), stopped_by = normal;
    simplex points;
    points.count = 0;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        simplex_vertex vertex = difference_support(a, b, normal);
        double closing = -dvec3_dot(normal, direction);
        double gap = -dvec3_dot(normal, vertex.point) - travelled * closing - radius;
        bool advances = gap > precision / 10;
        if (advances) {
            if (closing * (reach - travelled) < gap)
                return false;
            travelled += gap / closing;
            stopped_by = normal;
        }
        if (!simplex_add(&points, vertex) && !advances)
            break;
        dvec3 offset = simplex_reduce(&points, dvec3_scale(direction, travelled));
        double nearest = dvec3_length(offset);
        if (points.count == 4 || nearest <= precision)
            break;
        normal = dvec3_scale(offset, -1 / nearest);
        if (nearest <= radius + precision) {
            stopped_by = normal;
            break;
        }
    }
    dvec3 point = dvec3_add_scaled(simplex_blend(&points).on_a, stopped_by, a->radius);
    *result = (separation){travelled, stopped_by, point, point};
    return finish_cast(a, b, direction, &points, result);
}
