#include "physics/ode/ways.h"

#include "collide/escape.h"
#include "collide/query.h"
#include "physics/ode/impact.h"
#include "physics/ode/narrow.h"
#include "physics/ode/parts.h"
#include "physics/ode/touches.h"

/* The last way, up, the line of centres, and both senses of the hint and of the body's axes. */
enum { MOST_WAYS = 11 };
enum { MOST_WORK = 300000 }; /* in units of about 10 ns */
#define DOWNWARD (-0.05)     /* a sine: a way that falls by over 3 degrees leads down */
#define FLOOR_DEPTHS 4.0     /* in depths under a heightfield: a floor this far down is where the body belongs */
#define DEEPEST_BURIAL 1e5   /* m: the largest size of a shape */

/* The search's frame has the world's axes, and its origin at the body's centre. */
typedef struct two_bodies {
    ode_backend *self;
    const ode_body *body;
    shove_body from;
    shove_pose frame;
    way_out found;
} two_bodies;

static dvec3 up_in(const ode_backend *self) { return dvec3_unit_or(reversed(self->gravity), NO_VECTOR); }

static bool stops(const ode_backend *self, const ode_part *part, const ode_part *obstacle) {
    shove_pair_response response = ode_response(self, part, obstacle);
    return response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_B_MOVES_A;
}

static bool visit_part(const two_bodies *bodies, uint32_t id, posed_visitor *visit, void *context) {
    const ode_part *part = &bodies->self->parts.items[id];
    return visit(context, &(posed_part){part->shape, seen_from(bodies->frame, part->frame), id});
}

static void search_body(const two_bodies *bodies, const ode_body *body, aabb box, posed_visitor *visit, void *context) {
    box = ode_world_box(box, bodies->frame);
    FOR_EACH_PART(id, bodies->self, body) {
        if (aabb_overlaps(box, bodies->self->parts.items[id].box) && !visit_part(bodies, id, visit, context))
            return;
    }
}

static void search_movers(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    search_body(context, ((const two_bodies *)context)->body, box, visit, visit_context);
}

/* Into `nearby`. */
static void find_static(ode_backend *self, aabb box) {
    uint32_t kept = self->nearby.count = 0;
    ode_find_parts(self, TREE_RESTING, box);
    for (uint32_t i = 0; i < self->nearby.count; i++)
        if (body_of(self, &self->parts.items[self->nearby.items[i]])->def.motion == SHOVE_MOTION_STATIC)
            self->nearby.items[kept++] = self->nearby.items[i];
    self->nearby.count = kept;
}

static void search_obstacles(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    const two_bodies *bodies = context;
    ode_backend *self = bodies->self;
    if (bodies->from != SHOVE_NO_BODY) {
        search_body(bodies, &self->bodies.items[bodies->from], box, visit, visit_context);
        return;
    }
    find_static(self, ode_world_box(box, bodies->frame));
    for (uint32_t i = 0; i < self->nearby.count; i++)
        if (!visit_part(bodies, self->nearby.items[i], visit, visit_context))
            return;
}

static bool parts_collide(void *context, uint32_t mover, uint32_t obstacle) {
    two_bodies *bodies = context;
    const ode_part *parts = bodies->self->parts.items;
    if (!stops(bodies->self, &parts[mover], &parts[obstacle]))
        return false;
    if (!bodies->found.part)
        bodies->found = (way_out){.part = mover, .other_part = obstacle};
    return true;
}

/* The first static part on a ray from the body's centre that would stop it, or 0. */
static uint32_t sound(ode_backend *self, const ode_body *body, dvec3 direction, double reach, part_hit *nearest) {
    aabb start = ode_world_box((aabb){0}, (shove_pose){body->center, {0, 0, 0, 1}});
    find_static(self, aabb_sweep(start, vec3_from(dvec3_scale(direction, reach))));
    uint32_t first = 0;
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const ode_part *part = &self->parts.items[self->nearby.items[i]];
        vec3 from = vec3_from(dquat_unrotate(part->frame.rotation, dvec3_sub(body->center, part->frame.position)));
        part_hit hit;
        if (stops(self, &self->parts.items[body->first_part], part) &&
            part_cast_ray(part->shape, from, vec3_from(dquat_unrotate(part->frame.rotation, direction)), (float)reach,
                          &hit)) {
            *nearest = hit;
            reach = hit.distance;
            first = self->nearby.items[i];
        }
    }
    return first;
}

/* Whether its centre is under a heightfield. One with joints may hang there, unless it reaches the surface. */
static bool is_buried(two_bodies *bodies) {
    ode_backend *self = bodies->self;
    const ode_body *body = bodies->body;
    dvec3 up = up_in(self);
    part_hit above, below;
    if (!self->heightfields || bodies->from != SHOVE_NO_BODY || is_zero(up) || body->def.gravity_scale <= 0)
        return false;
    uint32_t id = sound(self, body, up, body->joints.count ? body->reach : DEEPEST_BURIAL, &above);
    if (!id || !is_heightfield(self->parts.items[id].shape) || above.normal.y >= 0 ||
        sound(self, body, reversed(up), FLOOR_DEPTHS * above.distance + body->reach, &below))
        return false;
    bodies->found = (way_out){up, above.distance + body->reach, body->first_part, id};
    return true;
}

bool ode_is_buried(ode_backend *self, const ode_body *body) {
    return is_buried(&(two_bodies){self, body, SHOVE_NO_BODY});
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

/* Up has the weight 1, level 2 and down 4. No way leads down into anything, as there may be nothing to land on. */
static uint32_t add_way(escape_way *ways, uint32_t count, dvec3 direction, const ode_body *body, dvec3 up) {
    direction = dvec3_unit_or(without_locked(direction, body->def.locked), NO_VECTOR);
    double rise = dvec3_dot(direction, up);
    ways[count] =
        (escape_way){direction, 2 - 1.5 * rise + 0.5 * rise * rise, rise < DOWNWARD ? ESCAPE_RETREATS : ESCAPE_PASSES};
    return count + !is_zero(direction);
}

static uint32_t list_ways(const two_bodies *bodies, dvec3 up, dvec3 hint, escape_way *ways) {
    const ode_body *body = bodies->body, *other = body_at_end(bodies->self, bodies->from);
    linear_map axes = linear_from_rotation(body->state.pose.rotation);
    const dvec3 lines[] = {hint, axes.x, axes.y, axes.z};
    dvec3 favoured = other && is_free(other) ? NO_VECTOR : up;
    bool goes_on = body->escape.step + 1 == bodies->self->step && body->escape.from == bodies->from;
    uint32_t count = add_way(ways, 0, goes_on ? body->escape.direction : NO_VECTOR, body, favoured);
    count = add_way(ways, count, up, body, favoured);
    count = add_way(ways, count, other ? dvec3_sub(body->center, other->center) : NO_VECTOR, body, favoured);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        count = add_way(ways, add_way(ways, count, lines[i], body, favoured), reversed(lines[i]), body, favoured);
    return count;
}

way_out ode_find_way(ode_backend *self, ode_body *body, shove_body from, dvec3 hint) {
    two_bodies bodies = {self, body, from, {body->center, {0, 0, 0, 1}}};
    if (is_buried(&bodies))
        return bodies.found;
    escape_way ways[MOST_WAYS];
    escape_problem problem = {&bodies,
                              search_movers,
                              search_obstacles,
                              parts_collide,
                              aabb_around((vec3){0}, vec3_splat((float)body->reach)),
                              .tolerance = lesser(5 * SURFACE_LAYER, DEEP_SHARE * body->thinnest),
                              .solid_below = touches_heightfield(self, body),
                              .most_work = MOST_WORK};
    const escape_way *best = escape_find(&problem, ways, list_ways(&bodies, up_in(self), hint, ways));
    body->searching += problem.work;
    if (best) {
        bodies.found.direction = best->direction;
        bodies.found.distance = best->distance;
    }
    return bodies.found;
}
