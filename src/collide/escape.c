/* Along a line, two convex pieces overlap over one interval, whose far end a cast from beyond finds. So a path is
 * followed by jumping to the far end of each interval that it is in, until it is in none. That finds the first free
 * place, which may be a hollow: a link that is sunk in its neighbour stays in the chain.
 *
 * The distance so far is a lower bound. The path that is cheapest so far is always followed next, so no path is
 * followed much further than the best one leads. A mesh's pieces are its triangles.
 *
 * A triangle would fit between two flush parts. So those in the plane that was last left are tried a little ahead. */
#include "collide/escape.h"

#include "collide/gjk/convex.h"
#include "collide/queries/query.h"
#include "geometry/mesh/tree.h"
#include "geometry/pieces/pieces.h"

enum { TRIANGLE_WORK = 2, PART_WORK = 10, RAY_WORK = 50, SEPARATION_WORK = 100, CAST_WORK = 100 };

/* A small piece overlaps nothing deeply, so the tolerance is at most this share of its size. */
static const double tolerance_share = 0.1;
/* In tolerances: how far ahead that is. A part that begins within two is then over one deep. */
static const double lead_tolerances = 3;
/* m: the largest size of a shape. */
static const double longest_path = 1e5;

/* One look at all the pairs that are near a path's present end. */
typedef struct probe {
    escape_problem *problem;
    escape_path *path;
    double enough;   /* m: beyond this, another path has its turn */
    double *deepest; /* if set, depths are only measured */
    const posed_part *obstacle;
    dvec3 direction; /* in the obstacle's frame */
} probe;

bool escape_visit_pieces(const posed_part *whole, aabb box, posed_visitor *visit, void *context) {
    const mesh_pieces *pieces = whole->shape->mesh->pieces;
    mesh_walk walk;
    mesh_walk_start(&walk, &pieces->tree, aabb_transform(box, transform_relative(whole->pose, TRANSFORM_IDENTITY)));
    for (triangle_range leaf; mesh_walk_next(&walk, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++)
            if (!visit(context, &(posed_part){&pieces->items[i].part, whole->pose, whole->id}))
                return false;
    return true;
}

static bool may_continue(const probe *self) {
    return self->path->distance <= self->enough && !escape_is_spent(self->problem);
}

static float lead_of(const escape_problem *problem) { return (float)(lead_tolerances * problem->tolerance); }

static convex moved(const probe *self, const convex *piece, double distance) {
    return convex_shifted(piece, dvec3_scale(self->direction, distance));
}

static double depth_at(const probe *self, const convex *fixed, const convex *piece, double distance) {
    self->problem->work += SEPARATION_WORK;
    convex moving = moved(self, piece, distance);
    separation apart;
    return convex_separation(fixed, &moving, 0, &apart) ? -apart.distance : 0;
}

static double tolerance_for(const probe *self, const convex *piece) {
    return lesser(self->problem->tolerance, tolerance_share * piece->size);
}

/* Depth is concave along the interval, so the middle has at least half of the most. */
static bool is_blocked(const probe *self, const convex *fixed, const convex *piece, double from, double to) {
    const escape_problem *problem = self->problem;
    if (self->path->freedom == ESCAPE_PASSES || (self->path->freedom == ESCAPE_SLIDES && to <= problem->near))
        return false;
    double most = self->path->freedom == ESCAPE_SLIDES ? problem->most_depth
                                                       : depth_at(self, fixed, piece, 0) + problem->tolerance;
    return depth_at(self, fixed, piece, from) > most || depth_at(self, fixed, piece, (from + to) / 2) > most;
}

static void pass_piece(const probe *self, const convex *fixed, const convex *piece, double from) {
    escape_problem *problem = self->problem;
    escape_path *path = self->path;
    double depth = depth_at(self, fixed, piece, from);
    if (self->deepest)
        *self->deepest = greater(*self->deepest, depth);
    if (self->deepest || depth <= tolerance_for(self, piece))
        return;
    problem->work += CAST_WORK;
    dvec3 back = reversed(self->direction);
    double beyond =
        dvec3_dot(self->direction, dvec3_sub(convex_extreme(fixed, self->direction), convex_extreme(piece, back))) +
        problem->tolerance;
    convex clear = moved(self, piece, beyond);
    separation hit;
    double to = from + depth;
    if (convex_cast(fixed, &clear, back, beyond - from, &hit)) {
        to = greater(to, beyond - hit.distance);
        path->on_sheet = !fixed->part;
        path->exit = transform_point(self->obstacle->pose, vec3_from(hit.on_a));
    }
    path->distance = is_blocked(self, fixed, piece, from, to) ? INFINITY : to;
}

static bool straddles(const mesh_triangle *triangle, const convex *piece, double tolerance) {
    dvec3 corner = dvec3_from(triangle->corners[0]), normal = dvec3_from(triangle->normal);
    return dvec3_dot(normal, dvec3_sub(convex_extreme(piece, normal), corner)) > tolerance &&
           dvec3_dot(normal, dvec3_sub(convex_extreme(piece, reversed(normal)), corner)) < -tolerance;
}

/* Whether the triangle's plane holds the place where the path last left a triangle. */
static bool is_sheet(const probe *self, const mesh_triangle *triangle) {
    vec3 offset = vec3_sub(untransform_point(self->obstacle->pose, self->path->exit), triangle->corners[0]);
    return fabsf(vec3_dot(triangle->normal, offset)) < self->problem->tolerance;
}

static void pass_triangle(const probe *self, const mesh_triangle *triangle, const convex *piece) {
    const escape_path *path = self->path;
    bool ahead = path->on_sheet && piece->part && is_sheet(self, triangle);
    double from = path->distance + (ahead ? lead_of(self->problem) : 0);
    self->problem->work += PART_WORK;
    convex here = moved(self, piece, from);
    if (!straddles(triangle, &here, tolerance_for(self, piece)))
        return;
    convex solid = convex_from_triangle(triangle->corners, NULL);
    pass_piece(self, &solid, piece, from);
}

/* `piece` is where the path starts, in the obstacle's frame. */
static void pass_obstacle(const probe *self, const convex *piece) {
    const shape_part *shape = self->obstacle->shape;
    convex here = moved(self, piece, self->path->distance);
    aabb box = aabb_grow(convex_bounds(&here), piece->part && shape->mesh ? lead_of(self->problem) : 0);
    self->problem->work += PART_WORK;
    if (!aabb_overlaps(box, shape->bounds))
        return;
    if (!shape->mesh) {
        convex solid = convex_in_place(shape);
        pass_piece(self, &solid, piece, self->path->distance);
        return;
    }
    mesh_walk walk;
    mesh_walk_start(&walk, shape->mesh, box);
    for (triangle_range leaf; may_continue(self) && mesh_walk_next(&walk, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end && may_continue(self); i++) {
            self->problem->work += TRIANGLE_WORK;
            if (aabb_overlaps(box, mesh_triangle_bounds(&shape->mesh->triangles[i])))
                pass_triangle(self, &shape->mesh->triangles[i], piece);
        }
}

static bool is_solid_below(const probe *self) {
    const mesh *surface = self->obstacle->shape->mesh;
    return self->problem->solid_below && !self->deepest && surface && surface->solid_below;
}

/* A part that crosses no triangle is on the side that any one of its points is on. */
static void pass_underground(const probe *self, const shape_part *shape, transform pose) {
    vec3 direction = vec3_from(self->direction);
    vec3 point = transform_point(pose, shape->mesh ? shape->mesh->triangles[0].corners[0] : shape->core);
    point = vec3_add_scaled(point, direction, (float)self->path->distance);
    self->problem->work += RAY_WORK;
    part_hit hit;
    if (!part_cast_ray(self->obstacle->shape, point, (vec3){0, 1, 0}, 1e15f, &hit) ||
        hit.distance * -hit.normal.y <= self->problem->tolerance)
        return;
    bool surfaces = part_cast_ray(self->obstacle->shape, point, direction, 1e15f, &hit);
    self->path->distance += surfaces ? greater(hit.distance, self->problem->tolerance) : INFINITY;
}

static bool takes_center_through(const probe *self) {
    self->problem->work += RAY_WORK;
    part_hit hit;
    return part_cast_ray(self->obstacle->shape, untransform_point(self->obstacle->pose, vec3_splat(0)),
                         vec3_from(self->direction), (float)self->path->distance, &hit);
}

/* The obstacle's bounds, as the movers see them from the path's present end. */
static aabb obstacle_bounds(const probe *self, transform viewer) {
    aabb bounds = aabb_grow(self->obstacle->shape->bounds, lead_of(self->problem));
    if (is_solid_below(self))
        bounds.min.y -= 2 * vec3_length(aabb_half(self->problem->bounds));
    transform pose = self->obstacle->pose;
    pose.position = vec3_add_scaled(pose.position, vec3_from(self->path->direction), (float)-self->path->distance);
    return aabb_transform(bounds, transform_relative(viewer, pose));
}

static bool meet_mover(void *context, const posed_part *mover) {
    const probe *self = context;
    const shape_part *shape = mover->shape;
    self->problem->work += PART_WORK;
    aabb box = obstacle_bounds(self, mover->pose);
    if (!aabb_overlaps(box, shape->bounds) ||
        !self->problem->collide(self->problem->context, mover->id, self->obstacle->id))
        return may_continue(self);
    transform pose = transform_relative(self->obstacle->pose, mover->pose);
    affine_map place = affine_from_transform(pose);
    if (shape->mesh) {
        mesh_walk walk;
        mesh_walk_start(&walk, shape->mesh, box);
        for (triangle_range leaf; may_continue(self) && mesh_walk_next(&walk, &leaf);)
            for (uint32_t i = leaf.first; i < leaf.end && may_continue(self); i++) {
                convex piece = convex_from_triangle(shape->mesh->triangles[i].corners, &place);
                pass_obstacle(self, &piece);
            }
    } else {
        convex piece = convex_from_part(shape, &place);
        pass_obstacle(self, &piece);
    }
    if (is_solid_below(self) && may_continue(self))
        pass_underground(self, shape, pose);
    bool has_sides = self->obstacle->shape->mesh || self->problem->solids_have_sides;
    if (self->path->keeps_side && has_sides && may_continue(self) && takes_center_through(self))
        self->path->distance = INFINITY;
    return may_continue(self);
}

static void face_obstacle(probe *self, const posed_part *obstacle) {
    self->obstacle = obstacle;
    self->direction = dquat_unrotate(dquat_unit(dquat_from(obstacle->pose.rotation)), self->path->direction);
    self->problem->work += PART_WORK;
}

static bool meet_obstacle(void *context, const posed_part *obstacle) {
    probe *self = context;
    face_obstacle(self, obstacle);
    self->problem->movers(self->problem->context, obstacle_bounds(self, TRANSFORM_IDENTITY), meet_mover, self);
    return may_continue(self);
}

static bool find_collision(void *context, const posed_part *mover) {
    const probe *self = context;
    self->problem->work += PART_WORK;
    if (self->problem->collide(self->problem->context, mover->id, self->obstacle->id))
        self->path->distance = INFINITY;
    return may_continue(self);
}

/* An obstacle that the centre crosses may be one that no piece met, as a tile between a chair's legs. */
static bool meet_center(void *context, const posed_part *obstacle) {
    probe *self = context;
    face_obstacle(self, obstacle);
    if (takes_center_through(self))
        self->problem->movers(self->problem->context, self->problem->bounds, find_collision, self);
    return may_continue(self);
}

double escape_depth(escape_problem *problem) {
    double deepest = 0;
    probe look = {.problem = problem, .path = &(escape_path){.distance = 0}, .deepest = &deepest};
    problem->obstacles(problem->context, problem->bounds, meet_obstacle, &look);
    return deepest;
}

static double reach_of(const escape_problem *problem, const escape_path *path) {
    return path->freedom == ESCAPE_SLIDES ? lesser(problem->reach, longest_path) : longest_path;
}

static double cost_of(const escape_path *path) { return path->weight * path->distance; }

/* Null once all are beyond reach. */
static escape_path *cheapest(const escape_problem *problem, escape_path *paths, uint32_t count,
                             const escape_path *except) {
    escape_path *best = NULL;
    for (escape_path *path = paths; path < paths + count; path++)
        if (path != except && path->distance <= reach_of(problem, path) && (!best || cost_of(path) < cost_of(best)))
            best = path;
    return best;
}

const escape_path *escape_find(escape_problem *problem, escape_path *paths, uint32_t count) {
    for (escape_path *path = NULL; (path = cheapest(problem, paths, count, NULL)) != NULL;) {
        const escape_path *next = cheapest(problem, paths, count, path);
        double from = path->distance, enough = next ? 2 * cost_of(next) / path->weight : INFINITY;
        probe look = {.problem = problem, .path = path, .enough = between(enough, from, reach_of(problem, path))};
        vec3 shift = vec3_from(dvec3_scale(path->direction, from));
        aabb box = {vec3_add(problem->bounds.min, shift), vec3_add(problem->bounds.max, shift)};
        problem->work += PART_WORK;
        problem->obstacles(problem->context, aabb_grow(box, lead_of(problem)), meet_obstacle, &look);
        if (path->distance == from && from > 0 && path->keeps_side && problem->solids_have_sides)
            problem->obstacles(problem->context, aabb_sweep((aabb){0}, shift), meet_center, &look);
        if (escape_is_spent(problem))
            return NULL;
        if (path->distance == from)
            return path;
    }
    return NULL;
}
