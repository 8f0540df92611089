/* A contact knows only its own two parts, and the shortest way out of one part may lead into the next, or through a
 * floor. So the contacts between two bodies are judged together, and must lead the way out or give place. */
#include "physics/native/overlap/judge.h"

#include "collide/escape.h"
#include "physics/native/narrow/contacts.h"
#include "physics/native/overlap/ceiling.h"
#include "physics/native/overlap/escapes.h"
#include "physics/native/overlap/paths.h"
#include "physics/native/overlap/push.h"

static void measure_contact(const native *self, overlap_contact *it) {
    const link *listed = link_of(self, it);
    pair *owner = &self->pairs.items[self->chunks.items[it->chunk].first];
    while (!pair_has_manifold(owner, listed->item))
        owner++;
    patch_report report = report_manifold(self, owner, &self->manifolds.items[listed->item]);
    it->owner = owner;
    it->normal = listed->b == it->mover ? report.normal : vec3_neg(report.normal);
    it->separation = report.separation;
    it->point = vec3_from(dvec3_sub(report.point, pose_center(&self->poses.items[it->mover])));
    if (listed->b == it->mover)
        it->point = vec3_add_scaled(it->point, it->normal, -it->separation);
}

static bool opposes(const overlap_contact *it, vec3 direction, float distance) {
    float along = vec3_dot(it->normal, direction);
    return along < OPPOSING && it->separation + along * distance < 0;
}

/* Whether a mesh is touched from both sides in one plane, with no room between the two parts. */
static bool pinch(const native *self, const overlap_contact *one, const overlap_contact *other) {
    return self->parts.items[one->owner->proxy_a].shape->mesh && one->owner->proxy_a == other->owner->proxy_a &&
           vec3_dot(one->normal, other->normal) < -LEADING && one->separation + other->separation < RECOVERY_SLOP &&
           fabsf(vec3_dot(one->normal, vec3_sub(one->point, other->point))) < RECOVERY_SLOP;
}

static void measure(const native *self, overlap *found) {
    found->deepest = found->contacts;
    for (overlap_contact *it = found->contacts; it < found->end; it++) {
        measure_contact(self, it);
        found->deepest = it->separation < found->deepest->separation ? it : found->deepest;
    }
    for (const overlap_contact *it = found->contacts; it < found->end; it++) {
        found->opposed |= opposes(it, found->deepest->normal, -found->deepest->separation);
        found->pinched |= pinch(self, found->deepest, it);
        found->on_mesh |= self->parts.items[it->owner->proxy_a].shape->kind == PART_MESH;
        found->on_heightfield |= is_heightfield(self, it->owner->proxy_a) || is_heightfield(self, it->owner->proxy_b);
    }
    const uint32_t ends[2] = {found->deepest->owner->proxy_a, found->deepest->owner->proxy_b};
    found->thickness = HUGE_FLOAT;
    for (int i = 0; i < 2; i++)
        if (node_is_awake(self->nodes.items[proxy_body(self, ends[i])]))
            found->thickness = minf(found->thickness, self->geometries.items[ends[i]].thickness);
}

/* Contacts that lead the way are kept, since they turn the bodies as a real impact or load does. */
static bool leads(const native *self, const overlap *found, const body_escape *path) {
    for (const overlap_contact *it = found->contacts; it < found->end; it++)
        if (opposes(it, path->direction, path->distance) ||
            (is_buried(link_of(self, it)) && vec3_dot(it->normal, path->direction) < -OPPOSING))
            return false;
    return vec3_dot(found->deepest->normal, path->direction) > LEADING &&
           -2 * found->deepest->separation > path->distance;
}

/* Two loose bodies that are penetrated in a crash mostly part by themselves, so they are judged once they are calm. */
static bool is_crashing(const native *self, const overlap *found) {
    const link *deepest = link_of(self, found->deepest);
    const uint32_t ends[2] = {deepest->a, deepest->b};
    for (int i = 0; i < 2; i++)
        if (!node_is_awake(self->nodes.items[ends[i]]) || !self->bodies.items[ends[i]].moved_in_step)
            return false;
    return vec3_length(pair_velocity(self, found->deepest->owner)) > MOVING_SPEED;
}

static bool needs_path(const native *self, const overlap *found) {
    if (found->recalled || found->pinched || (found->on_mesh && is_new_build(self, found->contacts->mover)))
        return true;
    if (is_crashing(self, found))
        return false;
    bool buried = false;
    for (const overlap_contact *it = found->contacts; it < found->end; it++)
        buried |= is_buried(link_of(self, it));
    bool placed = found->on_mesh && !self->bodies.items[found->contacts->mover].moved_in_step;
    return buried && (found->opposed || placed || -found->deepest->separation > SHALLOW_SHARE * found->thickness);
}

/* A heightfield pushes only upward, so it is no ceiling. It lets go of a body that has a floor under it, as in a
 * cave. */
static bool leave_in_cave(native *self, const overlap *found) {
    const overlap_contact *first = found->contacts;
    while (first < found->end && !overlap_is_underground(self, first))
        first++;
    if (first == found->end || overlap_find_ceiling(self, found) == CEILING_NONE)
        return false;
    for (const overlap_contact *it = found->contacts; it < found->end; it++)
        if (overlap_is_underground(self, it))
            overlap_drop(self, it);
    /* It is looked at in the next step too, or it would come to hang by a shallow contact at its top. */
    first->owner->slack = SLACK_ESCAPING;
    self->escaping = true;
    return true;
}

bool overlap_judge(native *self, overlap *found) {
    measure(self, found);
    body_escape path;
    if ((found->on_heightfield && leave_in_cave(self, found)) || !needs_path(self, found) ||
        !overlap_find_path(self, found, &path))
        return true;
    if (!ARRAY_PUSH(self->allocator, self->overlaps.escapes, path))
        return false;
    if (!leads(self, found, &path))
        overlap_push(self, found, &path);
    return true;
}
