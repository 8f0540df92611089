/* Lays a polyhedron out as a hull's padded arrays, and measures it. */
#include "geometry/hull/hull.h"

#include <string.h>

void polyhedron_from_wedge(dvec3 size, polyhedron *result) {
    static const dvec3 corners[] = {{-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}, {-1, 1, -1}, {1, 1, -1}};
    static const uint16_t starts[] = {0, 4, 8, 12, 15, 18};
    static const uint16_t faces[] = {0, 1, 2, 3, 0, 4, 5, 1, 3, 2, 5, 4, 0, 3, 4, 1, 5, 2};
    result->vertex_count = 6;
    result->face_count = 5;
    for (int i = 0; i < 6; i++)
        result->vertices[i] = dvec3_mul(corners[i], dvec3_scale(size, 0.5));
    memcpy(result->face_start, starts, sizeof starts);
    memcpy(result->face_vertices, faces, sizeof faces);
}

void polyhedron_from_hull(const hull *source, const linear_map *stretch, polyhedron *result) {
    result->vertex_count = source->vertex_count;
    result->face_count = source->face_count;
    for (uint32_t i = 0; i < source->vertex_count; i++)
        result->vertices[i] = linear_apply(stretch, dvec3_from(column_at(source->vertices, i)));
    memcpy(result->face_start, source->face_start, (source->face_count + 1) * sizeof(uint16_t));
    memcpy(result->face_vertices, source->face_vertices, source->face_start[source->face_count] * sizeof(uint16_t));
}

static dvec3 corner_at(const polyhedron *solid, uint32_t corner) {
    return solid->vertices[solid->face_vertices[corner]];
}

moments polyhedron_moments(const polyhedron *solid) {
    moment_sum sum = {.origin = solid->vertices[0]};
    for (uint32_t face = 0; face < solid->face_count; face++) {
        uint32_t first = solid->face_start[face];
        for (uint32_t i = first + 2; i < solid->face_start[face + 1]; i++) {
            dvec3 corners[3] = {corner_at(solid, first), corner_at(solid, i - 1), corner_at(solid, i)};
            moment_sum_add_cone(&sum, corners, 1);
        }
    }
    return moment_sum_total(&sum);
}

static uint32_t padded(uint32_t count) { return (count + GEOMETRY_PADDING - 1) / GEOMETRY_PADDING * GEOMETRY_PADDING; }

static vec3_columns take_columns(float **room, size_t length) {
    vec3_columns columns = {*room, *room + length, *room + 2 * length};
    *room += 3 * length;
    return columns;
}

static hull *allocate_hull(const shove_allocator *allocator, const polyhedron *solid) {
    uint32_t corners = solid->face_start[solid->face_count];
    size_t vertices = padded(solid->vertex_count), faces = padded(solid->face_count), edges = padded(corners / 2);
    size_t header = padded((uint32_t)(sizeof(hull) / sizeof(float)));
    size_t floats = header + 3 * vertices + 4 * faces + 12 * edges;
    size_t indices = (size_t)solid->face_count + 1 + corners;
    void *block = memory_allocate(allocator, 1, floats * sizeof(float) + indices * sizeof(uint16_t));
    if (!block)
        return NULL;
    hull *result = block;
    float *room = (float *)block + header;
    *result = (hull){.vertex_count = solid->vertex_count, .face_count = solid->face_count, .edge_count = corners / 2};
    result->vertices = take_columns(&room, vertices);
    result->normals = take_columns(&room, faces);
    result->edge_tails = take_columns(&room, edges);
    result->edge_spans = take_columns(&room, edges);
    result->edge_left = take_columns(&room, edges);
    result->edge_right = take_columns(&room, edges);
    result->offsets = room;
    result->face_start = (uint16_t *)(void *)(room + faces);
    result->face_vertices = result->face_start + solid->face_count + 1;
    return result;
}

/* The last of `count` items also fills the padding. */
static void put(vec3_columns columns, uint32_t index, uint32_t count, vec3 value) {
    for (uint32_t end = index + 1 == count ? padded(count) : index + 1; index < end; index++)
        column_set(columns, index, value);
}

static void put_planes(hull *result, const polyhedron *solid) {
    for (uint32_t face = 0; face < solid->face_count; face++) {
        uint32_t first = solid->face_start[face];
        dvec3 area = {0, 0, 0};
        for (uint32_t i = first + 2; i < solid->face_start[face + 1]; i++)
            area = dvec3_add(area, area_vector(corner_at(solid, first), corner_at(solid, i - 1), corner_at(solid, i)));
        vec3 normal = vec3_from(dvec3_unit_or(area, (dvec3){0, 1, 0}));
        float offset = -3e38f;
        for (uint32_t i = 0; i < solid->vertex_count; i++)
            offset = maxf(offset, vec3_dot(normal, column_at(result->vertices, i)));
        put(result->normals, face, solid->face_count, normal);
        result->offsets[face] = offset;
    }
    for (uint32_t face = solid->face_count; face < padded(solid->face_count); face++)
        result->offsets[face] = result->offsets[face - 1];
}

/* A face's side, listed under the lower of its two vertices until the face across it turns up. */
typedef struct waiting_side {
    uint16_t higher, face, next;
} waiting_side;

static void put_edges(hull *result) {
    waiting_side sides[HULL_MAX_CORNERS + 1];
    uint16_t first[HULL_MAX_VERTICES] = {0}, side_count = 0;
    uint32_t edge = 0;
    for (uint32_t face = 0; face < result->face_count; face++) {
        uint16_t tail = result->face_vertices[result->face_start[face + 1] - 1];
        for (uint32_t i = result->face_start[face]; i < result->face_start[face + 1]; i++) {
            uint16_t head = result->face_vertices[i];
            uint16_t lower = tail < head ? tail : head, higher = tail < head ? head : tail, twin = first[lower];
            while (twin && sides[twin].higher != higher)
                twin = sides[twin].next;
            if (twin) {
                vec3 from = column_at(result->vertices, tail);
                put(result->edge_tails, edge, result->edge_count, from);
                put(result->edge_spans, edge, result->edge_count, vec3_sub(column_at(result->vertices, head), from));
                put(result->edge_left, edge, result->edge_count, column_at(result->normals, face));
                put(result->edge_right, edge, result->edge_count, column_at(result->normals, sides[twin].face));
                edge++;
            } else {
                sides[++side_count] = (waiting_side){higher, (uint16_t)face, first[lower]};
                first[lower] = side_count;
            }
            tail = head;
        }
    }
}

hull *hull_from_polyhedron(const shove_allocator *allocator, const polyhedron *solid) {
    hull *result = allocate_hull(allocator, solid);
    if (!result)
        return NULL;
    memcpy(result->face_start, solid->face_start, (solid->face_count + 1) * sizeof(uint16_t));
    memcpy(result->face_vertices, solid->face_vertices, solid->face_start[solid->face_count] * sizeof(uint16_t));
    for (uint32_t i = 0; i < solid->vertex_count; i++)
        put(result->vertices, i, solid->vertex_count, vec3_from(solid->vertices[i]));
    put_planes(result, solid);
    put_edges(result);
    memory_seal(allocator, result);
    return result;
}

void hull_measure(const hull *solid, dvec3 center, shape_part *part) {
    part->bounds = AABB_EMPTY;
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        vec3 vertex = column_at(solid->vertices, i);
        part->bounds = aabb_union(part->bounds, (aabb){vertex, vertex});
    }
    part->core = vec3_from(center);
    part->core_radius = 3e38f;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        float room = solid->offsets[face] - vec3_dot(column_at(solid->normals, face), part->core);
        part->core_radius = minf(part->core_radius, room);
    }
    vec3 inner = vec3_max(vec3_sub(aabb_half(part->bounds), vec3_splat(part->core_radius)), vec3_splat(0));
    float share = 1;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        vec3 normal = column_at(solid->normals, face);
        float room = solid->offsets[face] - vec3_dot(normal, part->core), reach = vec3_dot(vec3_abs(normal), inner);
        share = share * reach > room ? maxf(room, 0) / (reach + 1e-30f) : share;
    }
    part->half = vec3_scale(inner, 0.4f * share);
}
