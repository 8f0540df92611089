/* Clips polygons and segments, one plane at a time. */
#include "collide/polygon.h"

#include <string.h>

void polygon_from_face(polygon *result, const hull *solid, uint32_t face, const mat3 *turn, vec3 position) {
    const uint16_t *vertices = &solid->face_vertices[solid->face_start[face]];
    result->count = (uint32_t)(solid->face_start[face + 1] - solid->face_start[face]);
    for (uint32_t i = 0; i < result->count; i++)
        result->corners[i] = vec3_add(position, mat3_apply(turn, column_at(solid->vertices, vertices[i])));
}

/* Keeps what lies behind a plane through `origin`. Every candidate is written, and only the count depends on the data,
 * because branches here would be mispredicted. */
static uint32_t clip_by_plane(const vec3 *corners, uint32_t count, vec3 origin, vec3 outward, vec3 *kept) {
    uint32_t kept_count = 0;
    vec3 tail = corners[count - 1];
    float tail_height = vec3_dot(vec3_sub(tail, origin), outward);
    for (uint32_t i = 0; i < count && kept_count + 2 <= POLYGON_CORNERS; i++) {
        vec3 head = corners[i];
        float head_height = vec3_dot(vec3_sub(head, origin), outward);
        float fraction = fabsf(tail_height) / (fabsf(tail_height) + fabsf(head_height) + 1e-30f);
        kept[kept_count] = vec3_add_scaled(tail, vec3_sub(head, tail), fraction);
        kept_count += (tail_height <= 0) != (head_height <= 0);
        kept[kept_count] = head;
        kept_count += head_height <= 0;
        tail = head;
        tail_height = head_height;
    }
    return kept_count;
}

/* The least and greatest heights of the corners over a plane through `origin`. */
static void measure(const vec3 *corners, uint32_t count, vec3 origin, vec3 outward, float *lowest, float *highest) {
    *lowest = 3e38f;
    *highest = -3e38f;
    for (uint32_t i = 0; i < count; i++) {
        float height = vec3_dot(vec3_sub(corners[i], origin), outward);
        *lowest = minf(*lowest, height);
        *highest = maxf(*highest, height);
    }
}

void polygon_clip(polygon *clipped, const vec3 *window, uint32_t window_count, vec3 normal) {
    vec3 spare[POLYGON_CORNERS], *from = clipped->corners, *to = spare;
    for (uint32_t side = 0, tail = window_count - 1; side < window_count && clipped->count; tail = side++) {
        vec3 outward = vec3_cross(vec3_sub(window[side], window[tail]), normal);
        float lowest, highest;
        measure(from, clipped->count, window[tail], outward, &lowest, &highest);
        if (highest <= 0)
            continue;
        clipped->count = lowest > 0 ? 0 : clip_by_plane(from, clipped->count, window[tail], outward, to);
        vec3 *filled = to;
        to = from;
        from = filled;
    }
    if (from == spare)
        memcpy(clipped->corners, spare, clipped->count * sizeof *spare);
}

bool segment_over_face(const hull *solid, uint32_t face, vec3 start, vec3 span, float *from, float *to) {
    vec3 normal = column_at(solid->normals, face);
    uint32_t end = solid->face_start[face + 1];
    vec3 tail = column_at(solid->vertices, solid->face_vertices[end - 1]);
    *from = 0;
    *to = 1;
    for (uint32_t i = solid->face_start[face]; i < end; i++) {
        vec3 head = column_at(solid->vertices, solid->face_vertices[i]);
        vec3 outward = vec3_cross(vec3_sub(head, tail), normal);
        float height = vec3_dot(vec3_sub(start, tail), outward), rise = vec3_dot(span, outward);
        if (height > 0 && height + rise > 0)
            return false;
        if (height > 0)
            *from = maxf(*from, -height / rise);
        else if (height + rise > 0)
            *to = minf(*to, -height / rise);
        tail = head;
    }
    return *from <= *to;
}

vec3 edge_crossing(vec3 start_a, vec3 span_a, vec3 start_b, vec3 span_b) {
    vec3 across = vec3_cross(span_a, span_b);
    float fraction =
        vec3_dot(vec3_cross(vec3_sub(start_b, start_a), span_a), across) / (vec3_dot(across, across) + 1e-30f);
    vec3 on_b = vec3_add_scaled(start_b, span_b, clampf(fraction, 0, 1));
    /* Edges that are all but parallel may cross far beyond the end of a's. */
    float along = vec3_dot(vec3_sub(on_b, start_a), span_a) / (vec3_dot(span_a, span_a) + 1e-30f);
    if (along >= 0 && along <= 1)
        return on_b;
    vec3 end = along < 0 ? start_a : vec3_add(start_a, span_a);
    fraction = vec3_dot(vec3_sub(end, start_b), span_b) / (vec3_dot(span_b, span_b) + 1e-30f);
    return vec3_add_scaled(start_b, span_b, clampf(fraction, 0, 1));
}
