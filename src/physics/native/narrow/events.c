/* What pairs report after a step: touches, enters and leaves. */
#include "physics/native/narrow/events.h"

#include "collide/queries/query.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/narrow/contacts.h"
#include "physics/native/plan/inner_steps.h"

static shove_body_event event_between(const native *self, shove_body_event_kind kind, uint32_t a, uint32_t b) {
    const body_part *parts = self->parts.items;
    return (shove_body_event){
        .kind = kind, .a = parts[a].tag, .b = parts[b].tag, .part_a = parts[a].index, .part_b = parts[b].index};
}

static bool note_touch(const native *self, pair *watched, shove_body_event *event) {
    const manifold *manifolds = &self->manifolds.items[watched->manifold], *strongest = NULL;
    float impulse = 0;
    for (uint32_t i = 0; i < MESH_MANIFOLDS; i++) {
        if (!(watched->state >> i & 1) || manifolds[i].forces.impulse <= 0)
            continue;
        impulse += manifolds[i].forces.impulse;
        strongest = !strongest || manifolds[i].forces.impulse > strongest->forces.impulse ? &manifolds[i] : strongest;
    }
    if (!strongest)
        return false;
    watched->state |= PAIR_TOUCHED;
    patch_report report = report_manifold(self, watched, strongest);
    *event = event_between(self, SHOVE_BODY_TOUCH, watched->proxy_a, watched->proxy_b);
    event->point = report.point;
    event->normal = dvec3_from(report.normal);
    event->impulse = impulse;
    return true;
}

static shove_pose part_pose(const native *self, uint32_t proxy_id, bool previous) {
    uint32_t id = self->parts.items[proxy_id].owner;
    transform frame = self->parts.items[proxy_id].shape->frame;
    shove_pose pose = previous ? body_previous_frame(self, id) : body_frame(self, id);
    return pose_mul(pose, (shove_pose){dvec3_from(frame.position), dquat_from(frame.rotation)});
}

static transform relative_pose(const native *self, const pair *watched, bool previous) {
    shove_pose relative =
        pose_relative(part_pose(self, watched->proxy_a, previous), part_pose(self, watched->proxy_b, previous));
    return transform_from(relative, (dvec3){0, 0, 0});
}

static bool is_filled(const native *self, uint32_t proxy_id) {
    const body_part *part = &self->parts.items[proxy_id];
    return part_is_filled(part->shape, part->surface.sensor,
                          self->bodies.items[part->owner].motion != SHOVE_MOTION_STATIC);
}

static bool meets_on_the_way(const shape_part *a, const shape_part *b, transform from, vec3 to) {
    vec3 travel = vec3_sub(to, from.position);
    float length = vec3_length(travel);
    part_hit hit;
    return length > 0 && part_cast_part(a, b, from, vec3_scale(travel, 1 / length), length, &hit);
}

/* In a's frame: where b's path turned, or its start if it was straight. */
static vec3 turning_point(const native *self, const pair *watched, vec3 from, vec3 to) {
    waypoint a = inner_waypoint(self, proxy_body(self, watched->proxy_a)),
             b = inner_waypoint(self, proxy_body(self, watched->proxy_b));
    float share = vec3_length(a.detour) > vec3_length(b.detour) ? a.share : b.share;
    if (share == 0)
        return from;
    quat turn = quat_from(part_pose(self, watched->proxy_a, false).rotation);
    return vec3_add(vec3_add_scaled(from, vec3_sub(to, from), share),
                    quat_unrotate(turn, vec3_sub(b.detour, a.detour)));
}

/* Whether the parts overlap now or, if they did not before, met on the way here. */
static bool senses(const native *self, const pair *watched) {
    const shape_part *a = self->parts.items[watched->proxy_a].shape, *b = self->parts.items[watched->proxy_b].shape;
    transform now = relative_pose(self, watched, false);
    part_hit hit;
    bool filled_a = is_filled(self, watched->proxy_a), filled_b = is_filled(self, watched->proxy_b);
    if (part_overlap_filled(a, filled_a, b, filled_b, now, &hit))
        return true;
    if (watched->state & PAIR_INSIDE)
        return false;
    transform before = relative_pose(self, watched, true);
    transform turned = {.position = turning_point(self, watched, before.position, now.position),
                        .rotation = before.rotation};
    float length =
        vec3_length(vec3_sub(turned.position, before.position)) + vec3_length(vec3_sub(now.position, turned.position));
    return length > SENSOR_SWEEP_SHARE * minf(a->core_radius, b->core_radius) &&
           (part_overlap_filled(a, filled_a, b, filled_b, before, &hit) ||
            meets_on_the_way(a, b, before, turned.position) || meets_on_the_way(a, b, turned, now.position));
}

static bool note_crossing(const native *self, pair *watched, shove_body_event *event) {
    bool inside = !(watched->state & PAIR_PARTED) && senses(self, watched);
    if (inside == ((watched->state & PAIR_INSIDE) != 0))
        return false;
    watched->state ^= PAIR_INSIDE;
    bool swap = self->parts.items[watched->proxy_b].surface.sensor;
    *event = event_between(self, inside ? SHOVE_BODY_ENTER : SHOVE_BODY_LEAVE,
                           swap ? watched->proxy_b : watched->proxy_a, swap ? watched->proxy_a : watched->proxy_b);
    return true;
}

static void watch_chunks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    native *self = context;
    for (pair_chunk *chunk = &self->chunks.items[begin]; chunk < &self->chunks.items[end]; chunk++) {
        chunk->events.count = 0;
        for (uint32_t i = 0; i < chunk->watched_count; i++) {
            pair *watched = &self->pairs.items[chunk->first + chunk->watched[i]];
            shove_body_event event;
            bool happened =
                watched->state & PAIR_SENSES ? note_crossing(self, watched, &event) : note_touch(self, watched, &event);
            if (happened && !ARRAY_PUSH(self->allocator, chunk->events, event))
                self->out_of_memory = true;
        }
    }
}

bool pairs_report(native *self) {
    jobs_for(self->pool, self->chunk_count, 4, watch_chunks, self);
    for (uint32_t c = 0; c < self->chunk_count; c++) {
        const event_array *events = &self->chunks.items[c].events;
        for (uint32_t i = 0; i < events->count; i++)
            if (!ARRAY_PUSH(self->allocator, self->events, events->items[i]))
                return false;
    }
    return !self->out_of_memory;
}
