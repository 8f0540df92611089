/* A carried object looks ahead, and meets what cannot give way at a walking pace. Loose things it hits at full speed,
 * unless they have a wall at their back. */
#include "geometry/build.h"
#include "systems/gun/gun.h"
#include "world/interactions.h"
#include "world/objects/motion.h"

#define GENTLE 0.12 /* m/s */
#define CLEAR 1e-3  /* the slope at which a look along a surface leaves it */

enum { MOST_WALLS = 3, MOST_COMPLEXITY = 256 /* beyond it, to look ahead would cost more than the step */ };

typedef struct wall_query {
    shove_world *world;
    const object_group *group;
    const object *it;
    bool sees_loose;
} wall_query;

static bool is_in_the_way(void *context, uint64_t tag, const shove_surface *surface) {
    const wall_query *look = context;
    return !surface->sensor && (look->sees_loose || !is_simulated(object_of(look->world, tag))) &&
           !group_has(look->group, tag) && class_is_blocked(look->world, look->it->class_index, surface->class_index);
}

static bool cast(wall_query look, dvec3 way, double reach, shove_body_hit *hit) {
    shove_pose from = object_frame(look.world, look.it);
    return look.world->backend->cast_shape(look.world->physics, look.it->collider, &from, way, reach,
                                           (shove_body_filter){is_in_the_way, &look}, hit);
}

/* Finds the wall ahead. Its distance is that of a loose thing before it, if that has no room to get away. */
static bool find_wall(wall_query look, dvec3 way, double reach, shove_body_hit *wall) {
    shove_body_hit first;
    look.sees_loose = true;
    if (!cast(look, way, reach, &first))
        return false;
    const object *met = object_of(look.world, first.tag);
    *wall = first;
    look.sees_loose = false;
    if (!is_simulated(met))
        return true;
    if (!cast(look, way, first.distance + 2 * object_radius(met), wall))
        return cast(look, way, reach, wall);
    wall->distance = first.distance;
    return true;
}

dvec3 ease_for_walls(shove_world *world, const object_group *group, const object *it, dvec3 wanted, brakes with) {
    if (shape_complexity(it->collider) > MOST_COMPLEXITY)
        return wanted;
    dvec3 rest = wanted; /* what is left to look along, once the walls found so far are slid past */
    for (int i = 0; i < MOST_WALLS && dvec3_length(rest) > GENTLE; i++) {
        double speed = dvec3_length(rest);
        dvec3 way = dvec3_scale(rest, 1 / speed);
        shove_body_hit wall;
        if (!find_wall((wall_query){world, group, it}, way,
                       2 * fmax(speed * with.lag, speed * speed / with.acceleration), &wall))
            break;
        double gap = wall.distance * fmax(-dvec3_dot(way, wall.normal), 0);
        double excess = -dvec3_dot(wanted, wall.normal) - fmax(GENTLE, stopping_speed(with, gap) / 2);
        wanted = dvec3_add_scaled(wanted, wall.normal, fmax(excess, 0));
        rest = dvec3_add_scaled(rest, wall.normal, CLEAR * speed - dvec3_dot(rest, wall.normal));
    }
    return wanted;
}
