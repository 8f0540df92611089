/* Chooses the way along which a body leaves another. The last step's way is always among those that are tried, and has
 * only got cheaper, so the body never turns back. */
#include "collide/escape.h"
#include "physics/native/assembly/members.h"
#include "physics/native/overlap/judge.h"
#include "physics/native/pairs.h"
#include "physics/native/parts.h"
#include "physics/native/work.h"

/* The last way, up, the line of centres, and both senses of some contacts' normals and of two parts' axes. */
enum { MOST_NORMALS = 3, MOST_WAYS = 3 + 2 * (MOST_NORMALS + 6) };
/* A cosine. Directions within 2.5 degrees are one. */
#define SAME_WAY 0.999
/* A sine. A way that falls by over 3 degrees leads down; a level one may be tilted as much as its body. */
#define DOWNWARD (-0.05)
/* In units of about 10 ns: a search's ceiling, and what each of its contacts adds to that. */
enum { BASE_WORK = 300000, CONTACT_WORK = 5000, BOX_WORK = 4 };
/* In depths of the deepest contact: a way this short may lead through anything, as it does round a corner. */
#define NEAR_DEPTHS 6.0
/* An overlap of under this share of a part's thickness is a tight fit, and takes no longer way. */
#define FIT_SHARE 0.1
/* A body that is squeezed more slides out, by up to this many of its radii. */
#define SLIDING_RADII 4.0

typedef struct two_bodies {
    const native *self;
    uint32_t mover, other;
    dvec3 origin; /* the mover's centre */
    escape_problem problem;
} two_bodies;

typedef struct part_walk {
    two_bodies *bodies;
    aabb box; /* in the frame of the body that is searched */
    posed_visitor *visit;
    void *context;
} part_walk;

static bool visit_proxy(const part_walk *walk, uint32_t id) {
    const native *self = walk->bodies->self;
    posed_part part = {self->parts.items[id].shape, part_frame_from(self, id, walk->bodies->origin), id};
    return walk->visit(walk->context, &part);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree */
static bool search_branch(const part_walk *walk, uint32_t branch) {
    const native *self = walk->bodies->self;
    walk->bodies->problem.work += BOX_WORK;
    if (!aabb_overlaps(walk->box, *branch_box(self, branch)))
        return true;
    const uint32_t *branches = self->tree_nodes.items[branch / 2].branches;
    return branch % 2 ? search_branch(walk, branches[0]) && search_branch(walk, branches[1])
                      : visit_proxy(walk, branch / 2);
}

static void search_body(part_walk walk, uint32_t id) {
    const native *self = walk.bodies->self;
    const body_pose *pose = &self->poses.items[id];
    transform frame = {vec3_from(dvec3_sub(pose_center(pose), walk.bodies->origin)), pose->turn};
    walk.box = aabb_transform(walk.box, transform_relative(frame, TRANSFORM_IDENTITY));
    uint32_t part = self->bodies.items[id].first_proxy;
    if (is_tree_box(self, part)) {
        search_branch(&walk, self->tree_nodes.items[part].branches[0]);
        return;
    }
    for (; part; part = self->parts.items[part].next) {
        const part_geometry *geometry = &self->geometries.items[part];
        walk.bodies->problem.work++;
        if (aabb_overlaps(walk.box, aabb_around(geometry->middle, vec3_splat(geometry->reach + geometry->radius))) &&
            !visit_proxy(&walk, part))
            return;
    }
}

static void search_mover(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    two_bodies *bodies = context;
    search_body((part_walk){bodies, box, visit, visit_context}, bodies->mover);
}

static bool visit_anchored(void *context, uint32_t id) {
    const part_walk *walk = context;
    const native *self = walk->bodies->self;
    walk->bodies->problem.work += BOX_WORK;
    return !body_is_anchored(&self->bodies.items[proxy_body(self, id)]) || visit_proxy(walk, id);
}

static void search_other(void *context, aabb box, posed_visitor *visit, void *visit_context) {
    two_bodies *bodies = context;
    part_walk walk = {bodies, box, visit, visit_context};
    if (bodies->other) {
        search_body(walk, bodies->other);
        return;
    }
    vec3 center = bodies->self->poses.items[bodies->mover].high;
    box = aabb_grow((aabb){vec3_add(box.min, center), vec3_add(box.max, center)}, 2.4e-7f * vec3_length(center));
    broad_overlap_resting(&bodies->self->broad, box, visit_anchored, &walk);
}

static bool parts_collide(void *context, uint32_t mover, uint32_t obstacle) {
    shove_pair_response response = pair_response(((const two_bodies *)context)->self, mover, obstacle);
    return response != SHOVE_PAIR_IGNORE && response != SHOVE_PAIR_NOTIFY;
}

/* The broad phase has a box round each of its parts, or round them all. */
static aabb mover_bounds(const native *self, uint32_t id) {
    aabb all = AABB_EMPTY;
    for (uint32_t part = self->bodies.items[id].first_proxy; part; part = self->parts.items[part].next)
        all = aabb_union(all, proxy_box(&self->broad.proxies.items[part]));
    vec3 center = self->poses.items[id].high, radius = vec3_splat(self->masses.items[id].radius);
    return (aabb){vec3_max(vec3_sub(all.min, center), vec3_neg(radius)), vec3_min(vec3_sub(all.max, center), radius)};
}

static escape_problem pose_problem(two_bodies *bodies, const overlap *found) {
    const native *self = bodies->self;
    double depth = greater(-found->deepest->separation, 0), near = NEAR_DEPTHS * depth;
    double sliding =
        depth < FIT_SHARE * found->thickness ? 0 : SLIDING_RADII * self->masses.items[bodies->mover].radius;
    return (escape_problem){.context = bodies,
                            .movers = search_mover,
                            .obstacles = search_other,
                            .collide = parts_collide,
                            .bounds = mover_bounds(self, bodies->mover),
                            .tolerance = 0.5f * clampf(MARGIN_SHARE * found->thickness, MARGIN_LEAST, MARGIN_MOST),
                            .reach = greater(near, sliding),
                            .near = near,
                            .most_depth = 2 * depth,
                            .solid_below = found->on_heightfield,
                            .most_work = BASE_WORK + CONTACT_WORK * (uint64_t)(found->end - found->contacts)};
}

typedef struct way_list {
    escape_way ways[MOST_WAYS];
    uint32_t count;
    uint32_t locked;        /* the axes along which neither body can move */
    escape_freedom freedom; /* of the ways that are added next */
    dvec3 up;               /* 0 if both bodies move */
    bool prefers_up;
} way_list;

/* Up has the weight 1, level 2 and down 4. So a prop comes up through a floor while a fifth of it stands out. No way
 * leads down into anything, for beyond a floor there may be nothing to land on. */
static void add_way(way_list *list, vec3 direction) {
    dvec3 along = dvec3_unit_or(without_locked(dvec3_from(direction), list->locked), (dvec3){0, 0, 0});
    for (uint32_t i = 0; i < list->count; i++)
        if (dvec3_dot(along, list->ways[i].direction) > SAME_WAY)
            return;
    if (is_zero(along))
        return;
    double rise = dvec3_dot(along, list->up);
    list->ways[list->count++] = (escape_way){along, list->prefers_up ? 2 - 1.5 * rise + 0.5 * rise * rise : 1,
                                             rise < DOWNWARD ? ESCAPE_RETREATS : list->freedom};
}

static void add_senses(way_list *list, vec3 direction) {
    add_way(list, direction);
    add_way(list, vec3_neg(direction));
}

static void add_axes(way_list *list, const native *self, uint32_t proxy_id) {
    quat turn = quat_mul(self->poses.items[proxy_body(self, proxy_id)].turn, self->geometries.items[proxy_id].turn);
    mat3 axes = mat3_from_quat(turn);
    add_senses(list, axes.x);
    add_senses(list, axes.y);
    add_senses(list, axes.z);
}

/* The deepest contact's normal, and then each time the deepest that is no way yet. */
static void add_normals(way_list *list, const overlap *found) {
    for (int round = 0; round < MOST_NORMALS; round++) {
        const overlap_contact *best = NULL;
        for (const overlap_contact *it = found->contacts; it < found->end; it++) {
            bool known = it->separation >= (best ? best->separation : 0);
            for (uint32_t i = 0; i < list->count && !known; i++)
                known = dvec3_dot(dvec3_from(it->normal), list->ways[i].direction) > SAME_WAY;
            best = known ? best : it;
        }
        if (!best)
            return;
        add_senses(list, best->normal);
    }
}

/* A body that something presses up into a ceiling is not sunk in a floor. */
static bool is_pressed_up(const native *self, const overlap *found) {
    for (const overlap_contact *it = found->contacts; it < found->end; it++)
        if (self->chunks.items[it->chunk].links.items[it->link].load.force > 0 &&
            vec3_dot(it->normal, self->gravity) > 0.5f * vec3_length(self->gravity))
            return true;
    return false;
}

/* Up out of what is anchored, and else away from the centre. That can never lock a heap, since each push spreads it. */
static vec3 plain_way(const two_bodies *bodies) {
    const native *self = bodies->self;
    vec3 away = vec3_from(dvec3_sub(bodies->origin, pose_center(&self->poses.items[bodies->other])));
    return bodies->other ? away : vec3_neg(self->gravity);
}

/* A body that has a part's core in the other, or a mesh through its middle, may leave through anything. */
static void list_ways(const two_bodies *bodies, const overlap *found, way_list *list) {
    const native *self = bodies->self;
    if (!node_is_awake(self->nodes.items[bodies->other]))
        list->up = dvec3_unit_or(reversed(dvec3_from(self->gravity)), (dvec3){0, 0, 0});
    list->prefers_up = !is_pressed_up(self, found);
    list->freedom = ESCAPE_PASSES;
    if (found->pinched) {
        add_senses(list, found->deepest->normal);
        for (escape_way *way = list->ways; way < list->ways + list->count; way++) {
            way->on_sheet = true;
            way->exit = found->deepest->point;
        }
        return;
    }
    if (found->on_heightfield)
        add_way(list, vec3_neg(self->gravity));
    if (found->recalled)
        add_way(list, found->recalled->direction);
    bool squeezed = -found->deepest->separation <= found->thickness && !bodies->problem.pinched;
    list->freedom = squeezed ? ESCAPE_SLIDES : ESCAPE_PASSES;
    add_way(list, plain_way(bodies));
    add_way(list, vec3_neg(self->gravity));
    add_normals(list, found);
    add_axes(list, self, found->deepest->owner->proxy_a);
    add_axes(list, self, found->deepest->owner->proxy_b);
}

static const escape_way *search(two_bodies *bodies, const overlap *found, way_list *list) {
    list->count = 0;
    list_ways(bodies, found, list);
    return escape_find(&bodies->problem, list->ways, list->count);
}

bool overlap_find_way(native *self, const overlap *found, body_escape *way) {
    uint32_t mover = found->contacts->mover, other = found->contacts->other;
    two_bodies bodies = {self, mover, other, pose_center(&self->poses.items[mover])};
    bodies.problem = pose_problem(&bodies, found);
    uint32_t held = node_is_awake(self->nodes.items[other]) ? self->masses.items[other].locked : UINT32_MAX;
    way_list list = {.locked = self->masses.items[mover].locked & held};
    if (!found->crowded) {
        const escape_way *best = search(&bodies, found, &list);
        if (!best && bodies.problem.pinched)
            best = search(&bodies, found, &list);
        work_note_search(self, found->deepest->owner, (uint32_t)(bodies.problem.work / BOX_WORK));
        if (best)
            *way = (body_escape){mover, other, vec3_from(best->direction), (float)best->distance};
        if (!escape_is_spent(&bodies.problem))
            return best && best->distance > 0;
    }
    dvec3 plain = dvec3_unit_or(without_locked(dvec3_from(plain_way(&bodies)), list.locked), (dvec3){0, 0, 0});
    *way = (body_escape){mover, other, vec3_from(plain), (float)bodies.problem.near};
    return !is_zero(plain) && (found->opposed || found->recalled) &&
           -found->deepest->separation > FIT_SHARE * found->thickness;
}
