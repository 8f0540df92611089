/* Lists the directions to try, and gives collide/escape the two bodies' parts. */
#include "physics/ode/overlap/paths.h"

#include "collide/escape.h"
#include "physics/ode/bodies/parts.h"
#include "physics/ode/contacts/filter.h"
#include "physics/ode/continuous/impact.h"
#include "physics/ode/overlap/ground.h"

/* The last path, up, the line of centres, and both senses of the hint and of the body's axes. */
enum { MOST_PATHS = 11 };
enum { MOST_WORK = 300000 }; /* in units of about 10 ns */

/* The search's frame has the world's axes, and its origin at the body's centre. */
typedef struct two_bodies {
    ode_backend *self;
    const ode_body *body;
    shove_body from;
    shove_pose frame;
    found_path found;
} two_bodies;

static bool visit_part(const two_bodies *bodies, uint32_t id, aabb box, posed_visitor *visit, void *context) {
    const ode_part *part = &bodies->self->parts.items[id];
    posed_part posed = {part->shape, seen_from(bodies->frame, part->frame), id};
    bool in_pieces = part->shape->mesh && body_of(bodies->self, part)->def.motion == SHOVE_MOTION_DYNAMIC;
    return in_pieces ? escape_visit_pieces(&posed, box, visit, context) : visit(context, &posed);
}

static void search_body(const two_bodies *bodies, const ode_body *body, aabb box, posed_visitor *visit, void *context) {
    aabb in_world = ode_world_box(box, bodies->frame);
    FOR_EACH_PART(id, bodies->self, body) {
        if (aabb_overlaps(in_world, bodies->self->parts.items[id].box) && !visit_part(bodies, id, box, visit, context))
            return;
    }
}

static void search_movers(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    search_body(context, ((const two_bodies *)context)->body, box, visit, visit_context);
}

static void search_obstacles(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    const two_bodies *bodies = context;
    ode_backend *self = bodies->self;
    if (bodies->from != SHOVE_NO_BODY) {
        search_body(bodies, &self->bodies.items[bodies->from], box, visit, visit_context);
        return;
    }
    ode_find_static(self, ode_world_box(box, bodies->frame));
    for (uint32_t i = 0; i < self->nearby.count; i++)
        if (!visit_part(bodies, self->nearby.items[i], box, visit, visit_context))
            return;
}

static bool parts_collide(void *context, uint32_t mover, uint32_t obstacle) {
    two_bodies *bodies = context;
    const ode_part *parts = bodies->self->parts.items;
    if (!ode_blocks(bodies->self, &parts[mover], &parts[obstacle]))
        return false;
    if (!bodies->found.part)
        bodies->found = (found_path){.part = mover, .other_part = obstacle};
    return true;
}

static bool touches_heightfield(const ode_backend *self, const ode_body *body) {
    FOR_EACH_PART(id, self, body) {
        FOR_EACH_LINK(link, self->touch_links, self->parts.items[id].touches) {
            if (is_heightfield(self->parts.items[self->touches.items[link / 2].parts[1 - link % 2]].shape))
                return true;
        }
    }
    return false;
}

/* No path leads down into anything, as there may be nothing to land on. */
static uint32_t add_path(escape_path *paths, uint32_t count, dvec3 direction, const ode_body *body, dvec3 up) {
    direction = dvec3_unit_or(without_locked(direction, body->def.locked), NO_VECTOR);
    double rise = dvec3_dot(direction, up);
    paths[count] =
        (escape_path){direction, escape_weight_upward(rise), rise < ESCAPE_DOWNWARD ? ESCAPE_RETREATS : ESCAPE_PASSES};
    return count + !is_zero(direction);
}

static bool goes_on(const two_bodies *bodies) {
    const ode_escape *last = &bodies->body->escape;
    return last->step && last->step + 1 == bodies->self->step && last->from == bodies->from;
}

static uint32_t list_paths(const two_bodies *bodies, dvec3 up, dvec3 hint, escape_path *paths) {
    const ode_body *body = bodies->body, *other = body_at_end(bodies->self, bodies->from);
    linear_map axes = linear_from_rotation(body->state.pose.rotation);
    const dvec3 lines[] = {hint, axes.x, axes.y, axes.z};
    dvec3 favoured = other && is_free(other) ? NO_VECTOR : up;
    uint32_t count = add_path(paths, 0, goes_on(bodies) ? body->escape.direction : NO_VECTOR, body, favoured);
    count = add_path(paths, count, up, body, favoured);
    count = add_path(paths, count, other ? dvec3_sub(body->center, other->center) : NO_VECTOR, body, favoured);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        count = add_path(paths, add_path(paths, count, lines[i], body, favoured), reversed(lines[i]), body, favoured);
    return count;
}

/* A body with a floor under it may go down, but no further than its own size, and its centre goes through nothing. */
static const escape_path *find_above_floor(escape_problem *problem, escape_path *paths, uint32_t count) {
    const two_bodies *bodies = problem->context;
    problem->reach = problem->near = 2 * bodies->body->reach;
    for (uint32_t i = 0; i < count; i++)
        paths[i].freedom = ESCAPE_SLIDES;
    for (const escape_path *best = NULL; (best = escape_find(problem, paths, count)) != NULL;) {
        part_hit hit;
        if (!ode_probe_static(bodies->self, bodies->body, best->direction, best->distance, &hit))
            return best;
        paths[best - paths].distance = INFINITY;
    }
    return NULL;
}

/* A body also seems clear while the sheet that it is leaving lies between two of its pieces. */
static const escape_path *look_past_sheet(escape_problem *problem, escape_path *path) {
    const ode_body *body = ((const two_bodies *)problem->context)->body;
    *path = (escape_path){body->escape.direction, 1, ESCAPE_PASSES, .on_sheet = true,
                          .exit = vec3_from(dvec3_sub(body->escape.exit, body->center))};
    return escape_find(problem, path, 1);
}

found_path ode_find_path(ode_backend *self, ode_body *body, shove_body from, dvec3 hint) {
    two_bodies bodies = {self, body, from, {body->center, {0, 0, 0, 1}}};
    double depth = 0;
    uint32_t ground = from == SHOVE_NO_BODY ? ode_buried_under(self, body, &depth) : 0;
    if (ground)
        return (found_path){up_in(self), depth + body->reach, body->first_part, ground};
    escape_path paths[MOST_PATHS];
    escape_problem problem = {&bodies,
                              search_movers,
                              search_obstacles,
                              parts_collide,
                              aabb_around((vec3){0}, vec3_splat((float)body->reach)),
                              .tolerance = lesser(5 * SURFACE_LAYER, DEEP_SHARE * body->thinnest),
                              .solid_below = touches_heightfield(self, body),
                              .most_work = MOST_WORK};
    uint32_t count = list_paths(&bodies, up_in(self), hint, paths);
    const escape_path *best = from == SHOVE_NO_BODY && ode_is_above_floor(self, body)
                                  ? find_above_floor(&problem, paths, count)
                                  : escape_find(&problem, paths, count);
    if (best && best->distance == 0 && goes_on(&bodies) && body->escape.on_sheet)
        best = look_past_sheet(&problem, paths);
    body->search_work += problem.work;
    if (best) {
        bodies.found.direction = best->direction;
        bodies.found.distance = best->distance;
        bodies.found.on_sheet = best->on_sheet;
        bodies.found.exit = dvec3_add(body->center, dvec3_from(best->exit));
    }
    return bodies.found;
}
