/* Conservative advancement (Mirtich, 1996) along separating axes (Catto, "Continuous Collision", GDC 2013).
 *
 * Along any fixed axis, the gap between two convex shapes is at most their signed distance. So the part may advance
 * until the gap along the last nearest direction is too deep. There the distance is measured again: either it is as
 * deep, or it gives a new axis. A mesh that is hit goes a triangle at a time, and one that moves a piece at a time. */
#include "physics/ode/continuous/impact.h"

#include "base/math/trig.h"
#include "collide/facet.h"
#include "geometry/mesh/tree.h"
#include "geometry/pieces/pieces.h"

/* Gaps are sampled at turns of at most this many radians. Between two, a point strays 1/128 of its arm from the chord.
 */
#define SAMPLE_ANGLE 0.25
/* Of the thickness: a part may always go this much deeper than it is, or it could be stopped for ever. */
#define CREEP_SHARE 0.02
/* A part that rocks on an edge advances slowly. After FREE_ADVANCES, each covers 1 / FORCED_ADVANCES of the step. */
enum { MOST_SAMPLES = 64, FREE_ADVANCES = 6, FORCED_ADVANCES = 32, ROOT_ITERATIONS = 24 };
/* In units of about 10 ns: one search's ceiling, and its prices. */
enum { MOST_WORK = 600000, TRIANGLE_WORK = 3, DISTANCE_WORK = 60 };

/* A piece lies behind this. */
typedef struct plane {
    dvec3 normal;
    double offset;
} plane;

typedef struct search {
    const impact_query *query;
    const shape_part *own;         /* the part, or a convex piece of it */
    convex piece;                  /* of the obstacle */
    const mesh_triangle *triangle; /* that piece, if it is a mesh's */
    double span;                   /* the share of the motion before the first impact so far */
    bool unsure;
    plane struck;
    uint32_t work;
    int samples; /* evenly up to `span` */
    affine_map places[MOST_SAMPLES + 1];
    convex solids[MOST_SAMPLES + 1]; /* `own`, at those places */
} search;

typedef struct moment {
    double time, gap;
} moment;

dquat ode_turn(dvec3 by) {
    double angle = dvec3_length(by);
    if (angle == 0)
        return (dquat){0, 0, 0, 1};
    dvec3 axis = dvec3_scale(by, trig_sin(angle / 2) / angle);
    return (dquat){axis.x, axis.y, axis.z, trig_cos(angle / 2)};
}

static affine_map place_at(const impact_query *query, double time) {
    if (query->arc == 0 || time == 0)
        return (affine_map){query->start.axes, dvec3_add_scaled(query->start.origin, query->travel, time)};
    linear_map turn = linear_from_rotation(ode_turn(dvec3_scale(query->turn, time)));
    dvec3 arm = linear_apply(&turn, dvec3_sub(query->start.origin, query->center));
    return (affine_map){linear_mul(&turn, &query->start.axes),
                        dvec3_add(dvec3_add_scaled(query->center, query->travel, time), arm)};
}

static double sample_time(const search *self, int sample) { return self->span * sample / self->samples; }

static uint32_t piece_count(const shape_part *part) { return part->mesh ? part->mesh->pieces->count : 1; }

static const shape_part *piece_of(const shape_part *part, uint32_t index) {
    return part->mesh ? &part->mesh->pieces->items[index].part : part;
}

static void choose_own(search *self, const shape_part *own) {
    self->own = own;
    for (int i = 0; i <= self->samples; i++)
        self->solids[i] = convex_from_part(own, &self->places[i]);
}

static void set_span(search *self, double span) {
    double angle = self->query->arc > 0 ? span * dvec3_length(self->query->turn) : 0;
    self->span = span;
    self->samples = 1;
    while (self->samples < MOST_SAMPLES && self->samples * SAMPLE_ANGLE < angle)
        self->samples++;
    for (int i = 0; i <= self->samples; i++)
        self->places[i] = place_at(self->query, sample_time(self, i));
    choose_own(self, self->own);
}

static double gap_over(const plane *wall, const convex *solid) {
    return dvec3_dot(wall->normal, convex_extreme(solid, reversed(wall->normal))) - wall->offset;
}

/* A point that is through a triangle has a shorter way out over a rim, as one that skims a tile's buried side has. */
static bool is_near_rim(const search *self, const facet *face, dvec3 point, double depth) {
    for (int i = 0; i < 3; i++)
        if (is_rim(self->triangle, i) && facet_beyond(face, i, point) > -depth)
            return true;
    return false;
}

static separation distance_at(search *self, double time) {
    affine_map place = place_at(self->query, time);
    convex solid = convex_from_part(self->own, &place);
    separation nearest;
    self->work += DISTANCE_WORK;
    if (!self->piece.part) { /* mostly the lowest point is over the triangle's face */
        facet face = facet_from(&self->piece, NULL);
        dvec3 normal = facet_height(&face, solid.center) < 0 ? reversed(face.normal) : face.normal;
        dvec3 lowest = convex_extreme(&solid, reversed(normal));
        double height = dvec3_dot(normal, dvec3_sub(lowest, face.corners[0]));
        if (height > -self->query->thickness && facet_covers(&face, lowest) &&
            !is_near_rim(self, &face, lowest, -height))
            return (separation){.distance = height, .normal = normal};
    }
    convex_separation(&self->piece, &solid, 1e300, &nearest);
    return nearest;
}

/* When the gap over `wall`, or the distance if that is null, is within `tolerance` of `goal`. False position is exact
 * for a part that does not turn, and bisection in between bounds the rest. */
static double find_root(search *self, const plane *wall, moment clear, moment deep, double goal, double tolerance) {
    for (int i = 0; i < ROOT_ITERATIONS && clear.gap > goal; i++) {
        double share = i % 2 ? 0.5 : (clear.gap - goal) / (clear.gap - deep.gap);
        moment now = {clear.time + share * (deep.time - clear.time)};
        if (wall) {
            affine_map place = place_at(self->query, now.time);
            convex solid = convex_from_part(self->own, &place);
            now.gap = gap_over(wall, &solid);
        } else {
            now.gap = distance_at(self, now.time).distance;
        }
        if (fabs(now.gap - goal) < tolerance)
            return now.time;
        *(now.gap > goal ? &clear : &deep) = now;
    }
    return clear.time;
}

static plane plane_along(const search *self, dvec3 normal) {
    return (plane){normal, dvec3_dot(normal, convex_extreme(&self->piece, normal))};
}

/* Moves `now` on to when the gap along `normal` falls to `goal`. False if it never does. */
static bool advance(search *self, dvec3 normal, double goal, moment *now) {
    plane wall = plane_along(self, normal);
    for (int i = 1; i <= self->samples; i++) {
        moment next = {sample_time(self, i)};
        if (next.time <= now->time)
            continue;
        next.gap = gap_over(&wall, &self->solids[i]);
        if (next.gap < goal) {
            now->time = find_root(self, &wall, *now, next, goal, -0.05 * goal);
            return true;
        }
        *now = next;
    }
    return false;
}

static void sweep_past_piece(search *self, const mesh_triangle *one_sided) {
    separation nearest = distance_at(self, 0);
    double begun = -nearest.distance, thickness = self->query->thickness, skin = self->query->skin,
           limit = DEEP_SHARE * thickness;
    if (begun > SUNK_SHARE * thickness) {
        self->unsure = true;
        return;
    }
    if (self->query->strict) {
        limit = greater(begun, 0) + 2 * skin;
        skin = limit - skin;
    } else if (begun > 0) {
        skin = greater(skin, begun + CREEP_SHARE * thickness);
        limit = greater(limit, skin);
    } else if (self->query->landing) {
        limit = lesser(limit, 2 * skin);
    }
    moment now = {0, nearest.distance}, clear = now;
    for (int i = 0; !i || now.gap > -0.85 * limit; i++) {
        double least = i < FREE_ADVANCES ? 0 : lesser(now.time + 1.0 / FORCED_ADVANCES, self->span);
        if (!advance(self, nearest.normal, -limit, &now))
            return;
        now.time = greater(now.time, least);
        nearest = distance_at(self, now.time);
        now.gap = nearest.distance;
        clear = now.gap > -skin ? now : clear;
    }
    if (one_sided && dvec3_dot(nearest.normal, dvec3_from(one_sided->normal)) < 0)
        return;
    set_span(self, find_root(self, NULL, clear, now, -skin, 0.1 * self->query->skin));
    self->struck = plane_along(self, nearest.normal);
}

/* Whether the part keeps to one side of the triangle's plane, but for the least depth that can be an impact. */
static bool stays_clear(const search *self, const mesh_triangle *triangle) {
    dvec3 normal = dvec3_from(triangle->normal), corner = dvec3_from(triangle->corners[0]);
    if (dvec3_dot(normal, dvec3_sub(self->solids[0].center, corner)) < 0)
        normal = reversed(normal);
    plane wall = {normal, dvec3_dot(normal, corner)};
    double limit = self->query->landing ? 2 * self->query->skin : DEEP_SHARE * self->query->thickness;
    for (int i = self->samples; i >= 0; i--)
        if (gap_over(&wall, &self->solids[i]) < -limit)
            return false;
    return true;
}

static aabb bounds_at(const search *self, int sample) {
    const shape_part *part = self->own;
    const affine_map *place = &self->places[sample];
    vec3 half = vec3_sub(aabb_half(part->bounds), vec3_splat(part->radius)), extent = vec3_splat(part->radius);
    extent = vec3_add_scaled(extent, vec3_abs(vec3_from(place->axes.x)), half.x);
    extent = vec3_add_scaled(extent, vec3_abs(vec3_from(place->axes.y)), half.y);
    extent = vec3_add_scaled(extent, vec3_abs(vec3_from(place->axes.z)), half.z);
    return aabb_around(vec3_from(affine_apply(place, dvec3_from(aabb_center(part->bounds)))), extent);
}

static void sweep_past_obstacle(search *self) {
    const shape_part *obstacle = self->query->obstacle;
    aabb box = bounds_at(self, 0);
    for (int i = 1; i <= self->samples; i++)
        box = aabb_union(box, bounds_at(self, i));
    if (!aabb_overlaps(box, obstacle->bounds))
        return;
    if (!obstacle->mesh) {
        self->piece = convex_in_place(obstacle);
        sweep_past_piece(self, NULL);
        return;
    }
    mesh_walk walk;
    mesh_walk_start(&walk, obstacle->mesh, box);
    for (triangle_range leaf; self->work < MOST_WORK && mesh_walk_next(&walk, &leaf);)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            const mesh_triangle *triangle = &obstacle->mesh->triangles[i];
            self->work += TRIANGLE_WORK;
            if (!aabb_overlaps(box, mesh_triangle_bounds(triangle)) || stays_clear(self, triangle))
                continue;
            self->triangle = triangle;
            self->piece = convex_from_triangle(triangle->corners, NULL);
            sweep_past_piece(self, obstacle->mesh->solid_below ? triangle : NULL);
        }
}

/* The least steady travel away from the plane that was struck with which the part goes no deeper than its skin. One
 * that begins deeper comes up to that. */
static double lift_for(const search *self) {
    double skin = self->query->skin, excess = greater(-gap_over(&self->struck, &self->solids[0]) - skin, 0), lift = 0;
    bool overhangs = excess > self->query->thickness;
    for (int i = 1; i <= self->samples && !(overhangs && self->query->part->mesh); i++) {
        double time = sample_time(self, i), goal = -skin - excess * (overhangs ? 1 : 1 - time);
        lift = greater(lift, (goal - gap_over(&self->struck, &self->solids[i])) / time);
    }
    return lift;
}

static dvec3 find_lift(search *self) {
    double lift = 0;
    set_span(self, 1);
    for (uint32_t i = 0; i < piece_count(self->query->part); i++) {
        choose_own(self, piece_of(self->query->part, i));
        lift = greater(lift, lift_for(self));
    }
    return dvec3_scale(self->struck.normal, lift);
}

impact ode_find_impact(const impact_query *query) {
    search self; /* its samples are too large to clear */
    self.query = query;
    self.own = piece_of(query->part, 0);
    self.unsure = false;
    self.work = 0;
    set_span(&self, 1);
    for (uint32_t i = 0; i < piece_count(query->part) && self.work < MOST_WORK; i++) {
        if (i)
            choose_own(&self, piece_of(query->part, i));
        sweep_past_obstacle(&self);
    }
    impact found = {self.span, .unsure = self.unsure || self.work >= MOST_WORK, self.work};
    if (found.share < 1) {
        found.normal = self.struck.normal;
        found.lift = find_lift(&self);
    }
    return found;
}
