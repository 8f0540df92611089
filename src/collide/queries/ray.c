/* Ray casts. A convex part clips the ray's interval, and a mesh is searched nearest leaf first. */
#include "collide/quad_columns.h"
#include "collide/queries/cull.h"
#include "collide/queries/query.h"
#include "geometry/round.h"

/* The stretch of a ray that may still hold the hit, and the normal where it begins. */
typedef struct ray_span {
    dvec3 from, direction;
    double enter, leave;
    dvec3 normal;
} ray_span;

/* Keeps the part behind a plane. False if nothing is left. */
static bool clip_span(ray_span *ray, dvec3 normal, double offset) {
    double height = dvec3_dot(normal, ray->from) - offset, climb = dvec3_dot(normal, ray->direction);
    if (climb < 0 && height + ray->enter * climb > 0) {
        ray->enter = -height / climb;
        ray->normal = normal;
    } else if (climb >= 0 && height + ray->leave * climb > 0) {
        ray->leave = height > 0 ? -1 : -height / climb;
    }
    return ray->enter <= ray->leave;
}

/* In single precision, and allowing for its rounding, a first pass finds a stretch that holds all of the ray within the
 * hull. Only a face that this stretch comes near to crossing can then clip it. */
static bool enter_hull(const shape_part *part, ray_span *ray) {
    const hull *solid = part->hull;
    quad_vec3 from = qv_splat(vec3_from(ray->from)), direction = qv_splat(vec3_from(ray->direction));
    double size =
        greater(largest_magnitude(dvec3_from(part->bounds.min)), largest_magnitude(dvec3_from(part->bounds.max)));
    float rounding = (float)(4e-6 * (size + largest_magnitude(ray->from)));
    quad enter = quad_splat(0), leave = quad_splat((float)ray->leave);
    for (uint32_t first = 0; first < solid->face_count; first += 4) {
        quad_vec3 normal = quads_at(solid->normals, first);
        cull_clip(qv_dot(normal, direction), quad_load(solid->offsets + first) + rounding - qv_dot(normal, from),
                  &enter, &leave);
    }
    enter = quad_greatest(enter);
    leave = -quad_greatest(-leave);
    if (enter[0] > leave[0])
        return false;
    for (uint32_t first = 0; first < solid->face_count; first += 4) {
        quad_vec3 normal = quads_at(solid->normals, first);
        quad climb = qv_dot(normal, direction), highest = qv_dot(normal, from) + quad_max(enter * climb, leave * climb);
        for (unsigned near = quad_bits(highest + rounding > quad_load(solid->offsets + first)); near;
             near &= near - 1) {
            uint32_t face = first + (uint32_t)__builtin_ctz(near);
            if (!clip_span(ray, dvec3_from(column_at(solid->normals, face)), solid->offsets[face]))
                return false;
        }
    }
    return true;
}

static bool enter_box(vec3 half, ray_span *ray) {
    const double from[3] = {ray->from.x, ray->from.y, ray->from.z};
    const double step[3] = {ray->direction.x, ray->direction.y, ray->direction.z};
    int face = -1;
    for (int axis = 0; axis < 3; axis++) {
        double side = vec3_at(half, axis), ahead = step[axis] < 0 ? from[axis] : -from[axis];
        if (step[axis] == 0 && fabs(ahead) > side)
            return false;
        if (step[axis] == 0)
            continue;
        double per_step = 1 / fabs(step[axis]), enter = (ahead - side) * per_step;
        face = enter > ray->enter ? axis : face;
        ray->enter = greater(enter, ray->enter);
        ray->leave = lesser((ahead + side) * per_step, ray->leave);
    }
    if (face >= 0) {
        double sign = step[face] < 0 ? 1 : -1;
        ray->normal = (dvec3){face == 0 ? sign : 0, face == 1 ? sign : 0, face == 2 ? sign : 0};
    }
    return ray->enter <= ray->leave;
}

/* Advances to where a t^2 + 2 b t + c first falls to zero, with t counted from `enter` and c above 0. */
static bool enter_quadric(ray_span *ray, double a, double b, double c) {
    double discriminant = b * b - a * c;
    double divisor = discriminant >= 0 ? sqrt(discriminant) - b : 0;
    if (divisor <= 0)
        return false;
    ray->enter += c / divisor;
    return ray->enter <= ray->leave;
}

static dvec3 entry_point(const ray_span *ray) { return dvec3_add_scaled(ray->from, ray->direction, ray->enter); }

static bool enter_ball(double y, double radius, ray_span *ray) {
    dvec3 center = {0, y, 0}, p = dvec3_sub(ray->from, center);
    double outside = squared_length(p) - radius * radius;
    if (outside <= 0)
        return true;
    if (!enter_quadric(ray, squared_length(ray->direction), dvec3_dot(p, ray->direction), outside))
        return false;
    ray->normal = dvec3_sub(entry_point(ray), center);
    return true;
}

static bool enter_frustum(const double y[2], const double radius[2], ray_span *ray) {
    if (!clip_span(ray, (dvec3){0, -1, 0}, -y[0]) || !clip_span(ray, (dvec3){0, 1, 0}, y[1]))
        return false;
    dvec3 p = entry_point(ray), d = ray->direction;
    double slope = (radius[1] - radius[0]) / (y[1] - y[0]), here = radius[0] + slope * (p.y - y[0]);
    double outside = p.x * p.x + p.z * p.z - here * here, widening = slope * d.y;
    if (outside <= 0)
        return true;
    if (!enter_quadric(ray, d.x * d.x + d.z * d.z - widening * widening, p.x * d.x + p.z * d.z - here * widening,
                       outside))
        return false;
    p = entry_point(ray);
    ray->normal = dvec3_unit_or((dvec3){p.x, 0, p.z}, (dvec3){0, 0, 0});
    ray->normal.y = -slope;
    return true;
}

/* Two balls and the frustum that touches both. */
static bool enter_balls(const round_solid *solid, ray_span *ray) {
    double y[2], radius[2];
    for (int end = 0; end < 2; end++) {
        y[end] = solid->y[end] + solid->radius[end] * solid->side_rise;
        radius[end] = solid->radius[end] * solid->side_out;
    }
    ray_span whole = *ray;
    bool hit = false;
    for (int piece = 0; piece < (y[1] > y[0] ? 3 : 1); piece++) {
        ray_span trial = whole;
        if (piece < 2 ? enter_ball(solid->y[piece], solid->radius[piece], &trial) : enter_frustum(y, radius, &trial)) {
            *ray = trial;
            whole.leave = trial.enter;
            hit = true;
        }
    }
    return hit;
}

static bool enter_round(const round_solid *solid, ray_span *ray) {
    ray->from = linear_apply(&solid->unstretch, ray->from);
    ray->direction = linear_apply(&solid->unstretch, ray->direction);
    bool hit = solid->balls ? enter_balls(solid, ray) : enter_frustum(solid->y, solid->radius, ray);
    ray->normal = linear_apply_transposed(&solid->unstretch, ray->normal);
    return hit;
}

static bool enter_capsule(const shape_part *part, ray_span *ray) {
    if (part->half.y == 0)
        return enter_ball(0, part->radius, ray);
    round_solid solid = {.y = {-part->half.y, part->half.y}, .radius = {part->radius, part->radius}, .side_out = 1};
    return enter_balls(&solid, ray);
}

/* The ray passes through if the three signed volumes between it and the edges agree in sign. Neighbours compute the one
 * at their shared edge from the same numbers, so no ray slips between them. */
static void intersect_triangle(const mesh_triangle *triangle, ray_span *ray, const mesh_triangle **met) {
    dvec3 a = dvec3_sub(dvec3_from(triangle->corners[0]), ray->from);
    dvec3 b = dvec3_sub(dvec3_from(triangle->corners[1]), ray->from);
    dvec3 c = dvec3_sub(dvec3_from(triangle->corners[2]), ray->from);
    dvec3 across = dvec3_cross(b, c);
    double u = dvec3_dot(ray->direction, across), v = dvec3_dot(ray->direction, dvec3_cross(c, a));
    double w = dvec3_dot(ray->direction, dvec3_cross(a, b)), total = u + v + w;
    if ((lesser(u, lesser(v, w)) < 0 && greater(u, greater(v, w)) > 0) || total == 0)
        return;
    dvec3 area = area_vector(a, b, c);
    double climb = dvec3_dot(area, ray->direction);
    if (climb * climb <= 1e-20 * squared_length(area))
        return;
    double distance = dvec3_dot(area, a) / climb;
    if (distance >= 0 && distance <= ray->leave) {
        ray->leave = distance;
        *met = triangle;
    }
}

static bool enter_mesh(const mesh *source, ray_span *ray) {
    vec3 from = vec3_from(ray->from), direction = vec3_from(ray->direction);
    float rounding = 1e-6f + 3e-7f * (float)largest_magnitude(ray->from);
    mesh_sweep sweep;
    mesh_sweep_start(&sweep, source, aabb_around(from, vec3_splat(rounding)), direction);
    const mesh_triangle *met = NULL;
    for (triangle_range leaf; mesh_sweep_next(&sweep, (float)ray->leave, &leaf);)
        for (unsigned left = cull_by_line(source, leaf, from, direction); left; left &= left - 1)
            intersect_triangle(&source->triangles[leaf.first + (uint32_t)__builtin_ctz(left)], ray, &met);
    if (!met)
        return false;
    ray->enter = ray->leave;
    ray->normal = dvec3_from(met->normal);
    if (dvec3_dot(ray->normal, ray->direction) > 0)
        ray->normal = reversed(ray->normal);
    return true;
}

static bool enter_part(const shape_part *part, ray_span *ray) {
    switch (part->kind) {
    case PART_CAPSULE:
        return enter_capsule(part, ray);
    case PART_BOX:
        return enter_box(part->half, ray);
    case PART_HULL:
        return enter_hull(part, ray);
    case PART_ROUND:
        return enter_round(part->round, ray);
    case PART_MESH:
        return enter_mesh(part->mesh, ray);
    }
    return false;
}

bool part_cast_ray(const shape_part *target, vec3 from, vec3 direction, float reach, part_hit *hit) {
    ray_span ray;
    ray.from = dvec3_from(from);
    ray.direction = dvec3_from(direction);
    ray.enter = 0;
    ray.leave = minf(reach, 1e15f);
    ray.normal = (dvec3){0, 0, 0};
    if (!enter_part(target, &ray))
        return false;
    hit->distance = (float)ray.enter;
    hit->point = vec3_from(dvec3_add_scaled(dvec3_from(from), dvec3_from(direction), ray.enter));
    hit->normal = vec3_from(dvec3_unit_or(ray.normal, reversed(dvec3_from(direction))));
    return true;
}
