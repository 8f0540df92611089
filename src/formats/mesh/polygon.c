/* Ear clipping (Meisters, 1975), as seen along the polygon's mean normal. */
#include "formats/mesh/polygon.h"

#include <string.h>

#include "base/math/affine.h"

enum { MOST_LAPS = 32 };

typedef struct outline {
    const dvec3 *vertices;
    uint32_t *corners, count;
    dvec3 normal;
} outline;

/* `index` is below twice the count. */
static uint32_t corner(const outline *polygon, uint32_t index) {
    return polygon->corners[index < polygon->count ? index : index - polygon->count];
}

static dvec3 point(const outline *polygon, uint32_t index) { return polygon->vertices[corner(polygon, index)]; }

/* Positive when the path a, b, c turns the way that the polygon does. */
static double turn(const outline *polygon, dvec3 a, dvec3 b, dvec3 c) {
    return dvec3_dot(area_vector(a, b, c), polygon->normal);
}

static bool is_convex(const outline *polygon) {
    for (uint32_t i = 0; i < polygon->count; i++)
        if (turn(polygon, point(polygon, i), point(polygon, i + 1), point(polygon, i + 2)) < 0)
            return false;
    return true;
}

static bool same_point(dvec3 a, dvec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* Whether the three corners from `first` on make a triangle that no other corner reaches into. */
static bool is_ear(const outline *polygon, uint32_t first) {
    dvec3 a = point(polygon, first), b = point(polygon, first + 1), c = point(polygon, first + 2);
    if (turn(polygon, a, b, c) <= 0)
        return false;
    for (uint32_t i = 3; i < polygon->count; i++) {
        dvec3 p = point(polygon, first + i);
        bool inside = turn(polygon, a, b, p) >= 0 && turn(polygon, b, c, p) >= 0 && turn(polygon, c, a, p) >= 0;
        if (inside && !same_point(p, a) && !same_point(p, b) && !same_point(p, c))
            return false;
    }
    return true;
}

static uint32_t *emit(uint32_t *triangles, uint32_t a, uint32_t b, uint32_t c) {
    triangles[0] = a;
    triangles[1] = b;
    triangles[2] = c;
    return triangles + 3;
}

/* Stops early at an outline that crosses itself, where a whole lap finds no ear or the laps are too many. In any other,
 * each lap about halves the number of ears. */
static uint32_t *clip_ears(outline *polygon, uint32_t *triangles) {
    uint32_t tries = MOST_LAPS * polygon->count;
    for (uint32_t first = 0, misses = 0; polygon->count > 3 && misses < polygon->count && tries; tries--) {
        uint32_t tip = (first + 1) % polygon->count;
        if (is_ear(polygon, first)) {
            triangles = emit(triangles, corner(polygon, first), corner(polygon, tip), corner(polygon, tip + 1));
            polygon->count--;
            memmove(polygon->corners + tip, polygon->corners + tip + 1, (polygon->count - tip) * sizeof(uint32_t));
            first = (tip + polygon->count - 2) % polygon->count; /* the corner before may have become an ear */
            misses = 0;
        } else {
            first = tip;
            misses++;
        }
    }
    return triangles;
}

void polygon_triangulate(const shove_vec3 *vertices, uint32_t *corners, uint32_t count, uint32_t *triangles) {
    outline polygon = {vertices, corners, count};
    for (uint32_t i = 1; i + 1 < count; i++)
        polygon.normal =
            dvec3_add(polygon.normal, area_vector(point(&polygon, 0), point(&polygon, i), point(&polygon, i + 1)));
    if (count > 3 && !is_convex(&polygon))
        triangles = clip_ears(&polygon, triangles);
    for (uint32_t i = 1; i + 1 < polygon.count; i++)
        triangles = emit(triangles, corners[0], corners[i], corners[i + 1]);
}
