/* The tangent cones of hulls, round solids and triangles, and projection on them. */
#include "collide/seams/tangent_cone.h"

#include "geometry/round.h"

bool cone_of_hull(const hull *solid, vec3 point, float tolerance, tangent_cone *cone) {
    float heights[CONE_FACES];
    cone->count = 0;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        float height = height_over_face(solid, face, point);
        if (height > tolerance)
            return false;
        if (height < -tolerance || (cone->count == CONE_FACES && height <= heights[CONE_FACES - 1]))
            continue;
        uint32_t place = cone->count < CONE_FACES ? cone->count++ : CONE_FACES - 1;
        for (; place > 0 && heights[place - 1] < height; place--) {
            heights[place] = heights[place - 1];
            cone->faces[place] = cone->faces[place - 1];
        }
        heights[place] = height;
        cone->faces[place] = column_at(solid->normals, face);
    }
    return true;
}

bool cone_of_round(const round_solid *solid, vec3 point, float tolerance, tangent_cone *cone) {
    if (solid->balls || solid->stretched)
        return false;
    dvec3 at = dvec3_from(point), out = dvec3_unit_or((dvec3){at.x, 0, at.z}, (dvec3){1, 0, 0});
    const dvec3 faces[3] = {
        {0, -1, 0}, {0, 1, 0}, {out.x * solid->side_out, solid->side_rise, out.z * solid->side_out}};
    cone->count = 0;
    for (int i = 0; i < 3; i++) {
        dvec3 rim = dvec3_add_scaled((dvec3){0, solid->y[i % 2], 0}, out, solid->radius[i % 2]);
        double height = dvec3_dot(faces[i], dvec3_sub(at, rim));
        if (height > tolerance)
            return false;
        if (height >= -tolerance)
            cone->faces[cone->count++] = vec3_from(faces[i]);
    }
    return true;
}

bool cone_of_triangle(const mesh_triangle *triangle, vec3 point, float tolerance, tangent_cone *cone) {
    const vec3 *corners = triangle->corners;
    if (fabsf(vec3_dot(triangle->normal, vec3_sub(point, corners[0]))) > tolerance)
        return false;
    cone->faces[0] = triangle->normal;
    cone->faces[1] = vec3_neg(triangle->normal);
    cone->count = 2;
    for (int i = 0; i < 3; i++) {
        vec3 span = vec3_sub(corners[(i + 1) % 3], corners[i]);
        vec3 out = vec3_unit_or(vec3_cross(span, triangle->normal), triangle->normal);
        float beyond = vec3_dot(out, vec3_sub(point, corners[i]));
        if (beyond > tolerance)
            return false;
        if (beyond >= -tolerance)
            cone->faces[cone->count++] = out;
    }
    return true;
}

bool cone_of_rim(const mesh_triangle *triangle, int side, vec3 point, float tolerance, tangent_cone *cone) {
    float bend = triangle->bends[side];
    if (!cone_of_triangle(triangle, point, tolerance, cone))
        return false;
    if (bend == EDGE_OPEN)
        return true;
    vec3 span = vec3_sub(triangle->corners[(side + 1) % 3], triangle->corners[side]);
    vec3 out = vec3_unit_or(vec3_cross(span, triangle->normal), triangle->normal);
    vec3 face = bend > 0 ? triangle->normal : vec3_neg(triangle->normal);
    vec3 next = vec3_add_scaled(vec3_scale(face, sqrtf(1 - bend * bend)), out, fabsf(bend));
    cone->faces[0] = face;
    cone->faces[1] = next;
    for (uint32_t i = 2; i < cone->count; i++)
        if (vec3_dot(cone->faces[i], out) > 0.9999f)
            cone->faces[i] = cone->faces[--cone->count];
    return true;
}

/* The allowances are for the rounding of unit vectors, and of a short way's direction. */
static void offer_projection(const tangent_cone *cone, vec3 projection, vec3 *steepest) {
    float squared = vec3_dot(projection, projection);
    if (squared <= vec3_dot(*steepest, *steepest))
        return;
    float allowance = 1e-6f + 1e-4f * sqrtf(squared);
    for (uint32_t i = 0; i < cone->count; i++)
        if (vec3_dot(projection, cone->faces[i]) > allowance)
            return;
    *steepest = projection;
}

/* The projection on the cone is the direction itself, or lies along a face or an edge; it is the longest that fits. */
vec3 cone_nearest_normal(const tangent_cone *cone, vec3 direction) {
    vec3 steepest = {0, 0, 0};
    offer_projection(cone, direction, &steepest);
    for (uint32_t i = 0; i < cone->count; i++) {
        offer_projection(cone, vec3_add_scaled(direction, cone->faces[i], -vec3_dot(direction, cone->faces[i])),
                         &steepest);
        for (uint32_t k = 0; k < i; k++) {
            vec3 edge = vec3_cross(cone->faces[i], cone->faces[k]);
            float squared = vec3_dot(edge, edge);
            if (squared > 1e-8f)
                offer_projection(cone, vec3_scale(edge, vec3_dot(edge, direction) / squared), &steepest);
        }
    }
    return vec3_sub(direction, steepest);
}
