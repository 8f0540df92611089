/* Chooses the path along which a body leaves another. The last step's path is always among those that are tried, and
 * has only got cheaper, so the body never turns back. */
#include "physics/native/overlap/paths.h"

#include "physics/native/overlap/ceiling.h"
#include "physics/native/overlap/two_bodies.h"
#include "physics/native/work.h"

/* The last path, up, the line of centres, that made level, the contacts' common path, and both senses of some contacts'
 * normals and of two parts' axes. */
enum { MOST_PATHS = 5 + 2 * (MOST_NORMALS + 6) };

/* A mesh's contacts may be shallower than its overlap, which is then measured. Returns the depth. */
static double set_limits(two_bodies *bodies, const overlap *found) {
    escape_problem *problem = &bodies->problem;
    problem->tolerance = 0.5f * clampf(MARGIN_SHARE * found->thickness, MARGIN_LEAST, MARGIN_MOST);
    problem->most_work = BASE_WORK + CONTACT_WORK * (uint64_t)(found->end - found->contacts);
    double depth = greater(-found->deepest->separation, 0), radius = bodies->self->masses.items[bodies->mover].radius;
    if (found->on_mesh && !found->crowded && depth <= found->thickness)
        depth = greater(depth, escape_depth(problem));
    problem->near = NEAR_DEPTHS * depth;
    problem->reach = greater(problem->near, depth < FIT_SHARE * found->thickness ? 0 : SLIDING_RADII * radius);
    problem->most_depth = 2 * depth;
    return depth;
}

/* Which paths are better than their length says. */
typedef enum preference { PREFER_NONE, PREFER_UP, PREFER_LEVEL } preference;

typedef struct path_list {
    escape_path paths[MOST_PATHS];
    uint32_t count;
    uint32_t locked;        /* the axes along which neither body can move */
    escape_freedom freedom; /* of the paths that are added next */
    preference preferred;
    bool placed;     /* the mover was put where it is, and did not get there through anything */
    bool in_ceiling; /* see `overlap_find_ceiling` */
    dvec3 up;        /* 0 without gravity */
} path_list;

/* Out of the ground, up has the weight 1, level 2 and down 4. So a prop comes up through a floor while a fifth of it
 * stands out. Two props part side by side, so that neither has to fall off the other. */
static double weight_of(preference preferred, double rise) {
    return preferred == PREFER_UP      ? escape_weight_upward(rise)
           : preferred == PREFER_LEVEL ? 1 + LEVEL_PREFERENCE * rise * rise
                                       : 1;
}

/* No path leads down into the ground, for beyond a floor there may be nothing to land on. Only a body that was placed
 * may have its centre taken through a larger mesh, and where there is an up, only that way.
 *
 * A body in a ceiling is in no ground. It may go down, and its centre goes through nothing. */
static void add_path(path_list *list, vec3 direction) {
    dvec3 along = dvec3_unit_or(without_locked(dvec3_from(direction), list->locked), (dvec3){0, 0, 0});
    for (uint32_t i = 0; i < list->count; i++)
        if (dvec3_dot(along, list->paths[i].direction) > SAME_PATH)
            return;
    if (is_zero(along))
        return;
    double rise = dvec3_dot(along, list->up);
    bool grounded = list->preferred != PREFER_LEVEL, falls = grounded && rise < ESCAPE_DOWNWARD;
    bool keeps_side = grounded && (list->in_ceiling || !list->placed || (rise < UPWARD && !is_zero(list->up)));
    escape_freedom freedom = !falls ? list->freedom : list->in_ceiling ? ESCAPE_PASSES : ESCAPE_RETREATS;
    list->paths[list->count++] = (escape_path){along, weight_of(list->preferred, rise), freedom, keeps_side};
}

static void add_senses(path_list *list, vec3 direction) {
    add_path(list, direction);
    add_path(list, vec3_neg(direction));
}

static void add_axes(path_list *list, const native *self, uint32_t proxy_id) {
    quat turn = quat_mul(self->poses.items[proxy_body(self, proxy_id)].turn, self->geometries.items[proxy_id].turn);
    mat3 axes = mat3_from_quat(turn);
    add_senses(list, axes.x);
    add_senses(list, axes.y);
    add_senses(list, axes.z);
}

/* The move that undoes all the contacts at once, as out of a corner, by projecting on each in turn (Kaczmarz). It is
 * exact after one round where they are square to each other. */
static vec3 common_path(const overlap *found) {
    vec3 move = {0, 0, 0};
    for (int round = 0; round < PROJECTION_ROUNDS; round++)
        for (const overlap_contact *it = found->contacts; it < found->end; it++)
            move = vec3_add_scaled(move, it->normal, maxf(-it->separation - vec3_dot(it->normal, move), 0));
    return move;
}

/* The deepest contact's normal, and then each time the deepest that is no path yet. */
static void add_normals(path_list *list, const overlap *found) {
    for (int round = 0; round < MOST_NORMALS; round++) {
        const overlap_contact *best = NULL;
        for (const overlap_contact *it = found->contacts; it < found->end; it++) {
            bool known = it->separation >= (best ? best->separation : 0);
            for (uint32_t i = 0; i < list->count && !known; i++)
                known = dvec3_dot(dvec3_from(it->normal), list->paths[i].direction) > SAME_PATH;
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
            vec3_dot(it->normal, self->gravity) > PRESSED_UP * vec3_length(self->gravity))
            return true;
    return false;
}

/* Up out of what is anchored, and else away from the centre. That can never lock a heap, since each push spreads it. */
static vec3 plain_path(const two_bodies *bodies) {
    const native *self = bodies->self;
    vec3 away = vec3_from(dvec3_sub(bodies->origin, pose_center(&self->poses.items[bodies->other])));
    return bodies->other ? away : vec3_neg(self->gravity);
}

static void list_paths(const two_bodies *bodies, const overlap *found, bool squeezed, path_list *list) {
    const native *self = bodies->self;
    list->count = 0;
    list->freedom = ESCAPE_PASSES;
    if (found->pinched) {
        add_senses(list, found->deepest->normal);
        for (escape_path *path = list->paths; path < list->paths + list->count; path++) {
            path->on_sheet = true;
            path->exit = found->deepest->point;
        }
        return;
    }
    if (bodies->problem.solid_below)
        add_path(list, vec3_neg(self->gravity));
    if (found->recalled)
        add_path(list, found->recalled->direction);
    for (escape_path *path = list->paths; path < list->paths + list->count; path++)
        path->keeps_side = list->in_ceiling && dvec3_dot(path->direction, list->up) < ESCAPE_DOWNWARD;
    list->freedom = squeezed ? ESCAPE_SLIDES : ESCAPE_PASSES;
    vec3 plain = plain_path(bodies), up = vec3_from(list->up);
    add_path(list, plain);
    if (list->preferred == PREFER_LEVEL)
        add_path(list, vec3_add_scaled(plain, up, -vec3_dot(plain, up)));
    add_path(list, vec3_neg(self->gravity));
    add_path(list, common_path(found));
    add_normals(list, found);
    add_axes(list, self, found->deepest->owner->proxy_a);
    add_axes(list, self, found->deepest->owner->proxy_b);
}

static path_list start_list(const two_bodies *bodies, const overlap *found) {
    const native *self = bodies->self;
    const body_mass *mover = &self->masses.items[bodies->mover], *other = &self->masses.items[bodies->other];
    bool both_move = node_is_awake(self->nodes.items[bodies->other]);
    bool alike = both_move && other->radius < GROUND_RADII * mover->radius;
    return (path_list){.locked = mover->locked & (both_move ? other->locked : UINT32_MAX),
                       .preferred = alike                        ? PREFER_LEVEL
                                    : is_pressed_up(self, found) ? PREFER_NONE
                                                                 : PREFER_UP,
                       .placed = found->pinched || !self->bodies.items[bodies->mover].moved_in_step,
                       .up = dvec3_unit_or(reversed(dvec3_from(self->gravity)), (dvec3){0, 0, 0})};
}

/* A body that has a part's core in the other may leave through anything, unless it is in a ceiling. So may a new build
 * that no other path gets out of a mesh, and that is not squeezed: the mesh passes between its parts. */
static const escape_path *search(two_bodies *bodies, const overlap *found, double depth, path_list *list) {
    bool squeezed = depth <= found->thickness || list->in_ceiling;
    bodies->problem.solids_have_sides = list->in_ceiling;
    bodies->problem.solid_below = found->on_heightfield;
    list_paths(bodies, found, squeezed, list);
    const escape_path *best = escape_find(&bodies->problem, list->paths, list->count);
    /* A ceiling that seems to be in nobody's way may lie between two flush pieces, and touch only one. */
    if (best && best->distance == 0 && list->in_ceiling && found->on_mesh && !is_convex(bodies->self, bodies->mover)) {
        overlap between = *found;
        between.pinched = true;
        list_paths(bodies, &between, squeezed, list);
        return escape_find(&bodies->problem, list->paths, list->count);
    }
    if (best || !squeezed || !found->on_mesh || found->opposed || !is_new_build(bodies->self, bodies->mover))
        return best;
    list_paths(bodies, found, false, list);
    return escape_find(&bodies->problem, list->paths, list->count);
}

bool overlap_find_path(native *self, const overlap *found, body_escape *path) {
    uint32_t mover = found->contacts->mover, other = found->contacts->other;
    two_bodies bodies;
    two_bodies_start(&bodies, self, mover, other);
    double depth = set_limits(&bodies, found);
    path_list list = start_list(&bodies, found);
    if (!found->crowded) {
        ceiling_kind cover = list.preferred == PREFER_LEVEL ? CEILING_NONE : overlap_find_ceiling(self, found);
        list.in_ceiling = cover != CEILING_NONE;
        const escape_path *best = search(&bodies, found, depth, &list);
        if (!best && cover == CEILING_OR_TANGLE && list.placed) {
            list.in_ceiling = false;
            best = search(&bodies, found, depth, &list);
        }
        work_note_search(self, found->deepest->owner, (uint32_t)(bodies.problem.work / BOX_WORK));
        if (best)
            *path = (body_escape){mover, other, vec3_from(best->direction), (float)best->distance};
        if (!escape_is_spent(&bodies.problem))
            return best && best->distance > 0;
    }
    dvec3 plain = dvec3_unit_or(without_locked(dvec3_from(plain_path(&bodies)), list.locked), (dvec3){0, 0, 0});
    *path = (body_escape){mover, other, vec3_from(plain), (float)bodies.problem.near};
    return !is_zero(plain) && (other || !list.in_ceiling) && (found->opposed || found->recalled) &&
           -found->deepest->separation > FIT_SHARE * found->thickness;
}
