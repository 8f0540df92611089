#include "view/camera.h"

#include "base/math/rotation.h"
#include "view/appearance.h"
#include "view/heap.h"

#include <stdlib.h>

#define FRAMING_ANGLE 0.7                      /* rad, from top to bottom */
#define FRAMING_SIDE ((dvec3){0.4, 0.47, 0.8}) /* where the camera stands, from what it shows */

shove_pose view_object_pose(shove_world *world, shove_id id, double blend) {
    shove_appearance it = {.pose.rotation.w = 1};
    shove_object_appearance(world, id, fmin(fmax(blend, 0), 1), &it);
    return it.pose;
}

view_camera view_look_at(shove_vec3 eye, shove_vec3 target, double field_of_view) {
    dvec3 back = dvec3_unit_or(dvec3_sub(eye, target), (dvec3){0, 0, 1});
    dvec3 right = dvec3_unit_or(dvec3_cross((dvec3){0, 1, 0}, back), (dvec3){1, 0, 0});
    return (view_camera){{eye, rotation_from_axes(right, dvec3_cross(back, right), back)}, field_of_view};
}

/* An object's bounds, in the world's axes. */
typedef struct subject {
    dvec3 center, half;
    bool is_static, wanted;
} subject;

typedef ARRAY(subject) subjects;

/* The bounds of what is drawn, in the object's own axes, or else those of its collider. False if it has neither. */
static bool visible_bounds(shove_world *world, shove_id id, const shove_appearance *it, aabb *bounds) {
    if (!read_bounds(world, visible_shape(it), bounds))
        return read_bounds(world, shove_collider(world, id, NULL), bounds);
    vec3 scale = vec3_from(it->scale);
    *bounds = (aabb){vec3_mul(bounds->min, scale), vec3_mul(bounds->max, scale)};
    return true;
}

typedef struct sphere {
    dvec3 center;
    double radius;
} sphere;

/* An object with nothing to show counts as a cube of 1 m. */
static sphere bounding_sphere(shove_world *world, shove_id id) {
    shove_appearance it;
    if (shove_object_appearance(world, id, 1, &it) != SHOVE_OK)
        return (sphere){0};
    aabb bounds = aabb_around(vec3_splat(0), vec3_splat(0.5f));
    visible_bounds(world, id, &it, &bounds);
    return (sphere){pose_point(it.pose, dvec3_from(aabb_center(bounds))), vec3_length(aabb_half(bounds))};
}

shove_vec3 view_object_middle(shove_world *world, shove_id id) { return bounding_sphere(world, id).center; }

double view_object_radius(shove_world *world, shove_id id) { return bounding_sphere(world, id).radius; }

static bool list_subjects(shove_world *world, subjects *all) {
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id)) {
        shove_appearance it;
        aabb bounds;
        if (shove_object_appearance(world, id, 1, &it) != SHOVE_OK || !visible_bounds(world, id, &it, &bounds))
            continue;
        aabb box = aabb_transform(bounds, transform_from(it.pose, it.pose.position));
        subject found = {dvec3_add(it.pose.position, dvec3_from(aabb_center(box))), dvec3_from(aabb_half(box)),
                         is_static(&it)};
        if (!ARRAY_PUSH(HEAP, *all, found))
            return false;
    }
    return true;
}

/* Wants everything but the grounds and what has fallen off the level; or, failing that, what is static. */
static void choose_subjects(subjects *all) {
    double bottom = INFINITY;
    for (uint32_t i = 0; i < all->count; i++)
        if (all->items[i].is_static && is_ground(vec3_from(all->items[i].half)))
            bottom = fmin(bottom, all->items[i].center.y - all->items[i].half.y);
    bool any = false;
    for (uint32_t i = 0; i < all->count; i++) {
        subject *it = &all->items[i];
        bool fell = isfinite(bottom) && it->center.y + it->half.y < bottom - 10;
        any |= it->wanted = it->is_static ? !is_ground(vec3_from(it->half)) : !fell;
    }
    for (uint32_t i = 0; i < all->count && !any; i++)
        all->items[i].wanted = all->items[i].is_static;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Leaves out the few that have strayed far from all the rest along a direction. */
static void drop_outliers(subjects *all, dvec3 direction, double *numbers) {
    uint32_t count = 0;
    double size = 0;
    for (uint32_t i = 0; i < all->count; i++)
        if (all->items[i].wanted) {
            numbers[count++] = dvec3_dot(all->items[i].center, direction);
            size = fmax(size, dvec3_length(all->items[i].half));
        }
    if (!count)
        return;
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    double low = numbers[count / 12], high = numbers[count - 1 - count / 12], slack = 2 * (high - low) + 20 * size;
    for (uint32_t i = 0; i < all->count; i++) {
        double along = dvec3_dot(all->items[i].center, direction);
        all->items[i].wanted &= along >= low - slack && along <= high + slack;
    }
}

/* Adds the spot of ground under the lowest subject, so that a thing in the air is seen to be so. */
static void want_ground_below(subjects *all) {
    const subject *lowest = NULL;
    for (uint32_t i = 0; i < all->count; i++)
        if (all->items[i].wanted && (!lowest || all->items[i].center.y < lowest->center.y))
            lowest = &all->items[i];
    subject *below = NULL;
    for (uint32_t i = 0; i < all->count && lowest; i++) {
        subject *it = &all->items[i];
        if (it->is_static && !it->wanted && it->center.y < lowest->center.y &&
            (!below || it->center.y > below->center.y))
            below = it;
    }
    if (below)
        *below =
            (subject){{lowest->center.x, fmin(below->center.y + below->half.y, lowest->center.y), lowest->center.z},
                      .wanted = true};
}

/* In the camera's axes: along X or Y, and along Z. */
typedef struct apex {
    double across, back;
} apex;

/* Slides two opposite sides of the frustum in until each touches a subject, and finds where they meet. */
static apex enclose(const subjects *all, dquat rotation, int axis, double spread) {
    double reach[2] = {-INFINITY, -INFINITY};
    for (int side = 0; side < 2; side++) {
        double sign = side ? -1 : 1;
        dvec3 out = dquat_rotate(rotation, (dvec3){axis ? 0 : sign, axis ? sign : 0, spread});
        dvec3 size = {fabs(out.x), fabs(out.y), fabs(out.z)};
        for (const subject *it = all->items; it < all->items + all->count; it++)
            if (it->wanted)
                reach[side] = fmax(reach[side], dvec3_dot(out, it->center) + dvec3_dot(size, it->half));
    }
    return (apex){(reach[0] - reach[1]) / 2, (reach[0] + reach[1]) / (2 * spread)};
}

/* The pair of sides that meets nearer is narrowed until it meets as far back as the other, which centres the scene. */
static dvec3 nearest_eye(const subjects *all, dquat rotation, const double spread[2]) {
    apex meets[2] = {enclose(all, rotation, 0, spread[0]), enclose(all, rotation, 1, spread[1])};
    int loose = meets[1].back < meets[0].back;
    double back = meets[!loose].back, narrow = 0, wide = spread[loose];
    for (int i = 0; i < 12; i++) {
        double middle = (narrow + wide) / 2;
        apex tried = enclose(all, rotation, loose, middle);
        *(tried.back > back ? &narrow : &wide) = middle;
        meets[loose] = tried.back > back ? meets[loose] : tried;
    }
    return dquat_rotate(rotation, (dvec3){meets[0].across, meets[1].across, back});
}

view_camera view_frame_world(shove_world *world, double aspect) {
    view_camera camera = view_look_at(dvec3_scale(FRAMING_SIDE, 10), (dvec3){0}, FRAMING_ANGLE);
    subjects all = {0};
    double *numbers =
        list_subjects(world, &all) && all.count ? memory_allocate(HEAP, all.count, sizeof *numbers) : NULL;
    if (numbers) {
        choose_subjects(&all);
        for (int axis = 0; axis < 3; axis++)
            drop_outliers(&all, (dvec3){axis == 0, axis == 1, axis == 2}, numbers);
        want_ground_below(&all);
        /* A few things get more room about them than a crowd does. */
        double spread = tan(FRAMING_ANGLE / 2) * (0.96 - 0.4 / sqrt(all.count + 1.0));
        dvec3 eye = nearest_eye(&all, camera.pose.rotation, (double[]){spread * aspect, spread});
        if (isfinite(dvec3_length(eye)))
            camera.pose.position = eye;
    }
    memory_release(HEAP, numbers);
    ARRAY_RELEASE(HEAP, all);
    return camera;
}
