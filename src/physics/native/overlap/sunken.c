/* A body whose centre is under a heightfield may touch nothing, and would fall for ever. If it was placed there, or the
 * heightfield was placed over it, it is raised in each step in which it falls. It counts as placed for as long as it
 * rises, so nothing else need be remembered.
 *
 * One that came there by itself, as by falling past the edge, is left. So is one that has a roof, as in a cave, or
 * anything to land on, or hangs from something, or does not fall. */
#include "physics/native/overlap/sunken.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/affine.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/overlap/body_cast.h"

bool heightfield_was_placed(const native *self) {
    for (uint32_t i = 0; i < self->disturbed.count; i++) {
        const body *placed = &self->bodies.items[self->disturbed.items[i]];
        for (uint32_t part = placed->live ? placed->first_proxy : 0; part; part = self->parts.items[part].next)
            if (is_heightfield(self, part))
                return true;
    }
    return false;
}

/* What is fixed straight over a body's centre, and how far, in m. */
typedef struct cover {
    const native *self;
    bool only_heightfields;
    float ground, roof; /* the first is a heightfield's underside */
} cover;

static bool may_cover(void *context, uint32_t proxy_id) {
    const cover *over = context;
    const native *self = over->self;
    return self->nodes.items[proxy_body(self, proxy_id)] == NODE_FIXED && !is_tree_box(self, proxy_id) &&
           (!over->only_heightfields || is_heightfield(self, proxy_id));
}

static void note_cover(void *context, uint32_t proxy_id, const part_hit *hit, quat turn) {
    (void)turn;
    cover *over = context;
    float *nearest = is_heightfield(over->self, proxy_id) && hit->normal.y < 0 ? &over->ground : &over->roof;
    *nearest = minf(*nearest, hit->distance);
}

static bool is_under_ground(native *self, uint32_t id, vec3 up) {
    cover over = {self, true, INFINITY, INFINITY};
    body_cast ray = {id,
                     .direction = up,
                     .reach = LONGEST_CAST,
                     .resting = true,
                     .context = &over,
                     .accepts = may_cover,
                     .on_hit = note_cover};
    cast_from_body(self, &ray);
    if (over.ground >= over.roof)
        return false;
    over.only_heightfields = false;
    ray.reach = over.ground;
    cast_from_body(self, &ray);
    return over.ground < over.roof;
}

static int by_body(const void *one, const void *other) {
    const sunken_body *a = one, *b = other;
    return (a->body > b->body) - (a->body < b->body);
}

/* A search for something to land on. */
typedef struct landing {
    const native *self;
    bool loose; /* among the awake bodies that are not listed as sunken; else among all that are not awake */
    bool found;
} landing;

static bool may_bear(void *context, uint32_t proxy_id) {
    const landing *search = context;
    const overlap_scratch *scratch = &search->self->overlaps;
    sunken_body key = {proxy_body(search->self, proxy_id)};
    return !search->found && node_is_awake(search->self->nodes.items[key.body]) == search->loose &&
           !(search->loose && bsearch(&key, scratch->sunken.items, scratch->sunken.count, sizeof key, by_body));
}

static void note_landing(void *context, uint32_t proxy_id, const part_hit *hit, quat turn) {
    (void)proxy_id;
    landing *search = context;
    vec3 gravity = search->self->gravity;
    search->found |= vec3_dot(quat_rotate(turn, hit->normal), gravity) < -LEAST_BEARING * vec3_length(gravity);
}

/* Whether something is under any part of the body, however far, or under its flight. */
static bool can_land(native *self, uint32_t id, vec3 up, bool loose) {
    landing search = {self, loose};
    body_cast drop = {id, vec3_splat(0), vec3_neg(up), LONGEST_CAST, true, false, &search, may_bear, note_landing};
    cast_from_body(self, &drop);
    vec3 velocity = self->poses.items[id].velocity;
    float gained = self->masses.items[id].gravity_scale * CHORD_SECONDS;
    if (vec3_length(vec3_cross(velocity, up)) * CHORD_SECONDS < RECOVERY_SLOP)
        return search.found;
    body_cast chord = drop;
    for (int i = 0; i < FLIGHT_CHORDS && !search.found; i++) {
        vec3 move = vec3_scale(vec3_add_scaled(velocity, self->gravity, ((float)i + 0.5f) * gained), CHORD_SECONDS);
        chord.reach = vec3_length(move);
        chord.direction = vec3_unit_or(move, up);
        cast_from_body(self, &chord);
        drop.offset = chord.offset = vec3_add(chord.offset, move);
    }
    cast_from_body(self, &drop);
    return search.found;
}

static bool is_listed(const uint32_t *ids, uint32_t count, uint32_t id) {
    for (uint32_t i = 0; i < count; i++)
        if (ids[i] == id)
            return true;
    return false;
}

/* Whether joints lead from it to something immovable. */
static bool hangs(const native *self, uint32_t id) {
    uint32_t machine[MOST_JOINTED] = {id}, count = 1;
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_OWNER (owner, self, machine[i])
            FOR_EACH_JOINT_EDGE (at, self, owner) {
                uint32_t next = self->joint_summaries.items[at / 2].ends[at % 2 == 0];
                if (self->joints.items[at / 2].fused || is_listed(machine, count, next))
                    continue;
                if (!node_is_awake(self->nodes.items[next]) || count == MOST_JOINTED)
                    return true;
                machine[count++] = next;
            }
    return false;
}

static bool is_sunken(native *self, uint32_t id, vec3 up) {
    const body_mass *mass = &self->masses.items[id];
    return mass->gravity_scale > 0 && !is_zero(without_locked(dvec3_from(up), mass->locked)) &&
           is_under_ground(self, id, up) && !hangs(self, id) && !can_land(self, id, up, false);
}

/* Takes off the sorted list those that can land on a loose body which stays. Returns whether there were any. */
static bool drop_borne(native *self, vec3 up) {
    sunken_body *listed = self->overlaps.sunken.items;
    uint32_t before = self->overlaps.sunken.count;
    for (uint32_t i = before; i-- > 0;)
        if (can_land(self, listed[i].body, up, true))
            memmove(&listed[i], &listed[i + 1], (--self->overlaps.sunken.count - i) * sizeof *listed);
    return self->overlaps.sunken.count < before;
}

bool sunken_find(native *self, bool all) {
    vec3 up = vec3_unit_or(vec3_neg(self->gravity), vec3_splat(0));
    self->overlaps.sunken.count = 0;
    for (uint32_t i = 0; (all || self->newcomers) && vec3_dot(up, up) > 0 && i < self->awake.count; i++) {
        uint32_t id = self->awake.items[i];
        if ((!all && self->bodies.items[id].moved_in_step) || !is_sunken(self, id, up))
            continue;
        if (!ARRAY_PUSH(self->allocator, self->overlaps.sunken,
                        (sunken_body){id, -vec3_dot(self->poses.items[id].velocity, up)}))
            return false;
    }
    if (self->overlaps.sunken.count)
        qsort(self->overlaps.sunken.items, self->overlaps.sunken.count, sizeof(sunken_body), by_body);
    for (int layer = 0; layer < MOST_LAYERS; layer++)
        if (!drop_borne(self, up))
            break;
    for (uint32_t i = 0; i < self->overlaps.sunken.count; i++) /* they may have been about to sleep */
        self->efforts.items[self->overlaps.sunken.items[i].body].still_time = 0;
    self->newcomers = false;
    return true;
}

/* It rises at RECOVERY_SPEED from where it began the step, and keeps no speed from that. */
static void raise_body(native *self, sunken_body it, vec3 up) {
    body *raised = &self->bodies.items[it.body];
    body_pose *pose = &self->poses.items[it.body];
    const body_mass *mass = &self->masses.items[it.body];
    float fall = -vec3_dot(pose->velocity, up);
    float free_fall = mass->gravity_scale * vec3_length(self->gravity) * self->seconds;
    dvec3 path = dvec3_unit_or(without_locked(dvec3_from(up), mass->locked), (dvec3){0, 0, 0});
    double risen = dvec3_dot(dvec3_sub(raised->origin, raised->previous_origin), path);
    double rise = RECOVERY_SPEED * self->seconds;
    if (free_fall > 0 && fall - minf(it.fall, 0) > FALLING_SHARE * free_fall) {
        body_place(self, it.body, dvec3_add_scaled(raised->origin, path, greater(rise - risen, 0)), pose->turn);
        body_store_velocity(self, it.body, dvec3_add_scaled(dvec3_from(pose->velocity), path, maxf(fall, 0)),
                            dvec3_from(pose->spin));
    } else if (risen <= 0) {
        return;
    }
    raised->moved_in_step = 0;
    body_changed(self, it.body);
}

void sunken_raise(native *self) {
    for (uint32_t i = 0; i < self->overlaps.sunken.count; i++) {
        sunken_body it = self->overlaps.sunken.items[i];
        if (node_is_awake(self->nodes.items[it.body]) && self->bodies.items[it.body].moved_in_step == self->step)
            raise_body(self, it, vec3_unit_or(vec3_neg(self->gravity), vec3_splat(0)));
    }
}
