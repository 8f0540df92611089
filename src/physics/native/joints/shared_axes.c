#include "physics/native/joints/shared_axes.h"

#include <string.h>

#include "base/hash.h"
#include "physics/native/joints/joints.h"

/* The joints between two bodies are a chain of `link_ends`: `a` and `b` are the sides of a joint's ends, `item` is the
 * joint, and `size` is the index of the next, or 0. */
static const link_ends *next_peer(const link_ends *all, const link_ends *it) {
    return it->size ? &all[it->size] : NULL;
}

typedef struct line {
    dvec3 point, direction;
} line;

/* A joint's X axis, as each of its two sides has it. */
typedef struct axis_pair {
    line sides[2];
} axis_pair;

/* All that is part of the ground is one side, 0. */
static uint32_t side_of(const native *self, uint32_t id) {
    if (self->nodes.items[id] != NODE_FIXED)
        return id;
    const body *it = &self->bodies.items[id];
    return it->motion == SHOVE_MOTION_STATIC || it->role == ROLE_GROUNDED ? 0 : id;
}

static bool is_point_joint(const joint *it, uint32_t traits) { return !it->weld && (traits >> JOINT_POINT_BIT & 1); }

/* Whether it holds each of these coordinates, a bit for each, at 0. */
static bool locks(const joint *it, uint32_t coordinates) {
    for (int i = 0; i < 6; i++)
        if ((coordinates >> i & 1) && !(it->axes[i].limited && it->axes[i].low == 0 && it->axes[i].high <= 0))
            return false;
    return !it->weld && !it->radial;
}

/* Either may be locked along its axis too, for a while. */
static bool is_hinge(const native *self, const link_ends *it) { return locks(&self->joints.items[it->item], 0x37); }
static bool is_slider(const native *self, const link_ends *it) { return locks(&self->joints.items[it->item], 0x3e); }

static uint32_t end_on(const link_ends *it, int side) { return (it->a > it->b) != side; }

static vec3 *anchor_at(const native *self, const link_ends *it, uint32_t end) {
    joint_core *core = &self->joint_cores.items[it->item];
    return end ? &core->anchors.anchor_b : &core->anchors.anchor_a;
}

/* From the end's body to its side's frame, which for the ground is the world's. */
static shove_pose side_frame(const native *self, const link_ends *it, uint32_t end) {
    const body_pose *pose = &self->poses.items[self->joint_summaries.items[it->item].ends[end]];
    return (end ? it->b : it->a) ? (shove_pose){.rotation = {0, 0, 0, 1}}
                                 : (shove_pose){pose_center(pose), dquat_unit(dquat_from(pose->turn))};
}

static dvec3 x_axis(quat frame) { return dquat_rotate(dquat_unit(dquat_from(frame)), (dvec3){1, 0, 0}); }

static axis_pair axes_of(const native *self, const link_ends *it) {
    axis_pair axes;
    for (int side = 0; side < 2; side++) {
        uint32_t end = end_on(it, side);
        shove_pose frame = side_frame(self, it, end);
        axes.sides[side] = (line){pose_point(frame, dvec3_from(*anchor_at(self, it, end))),
                                  dquat_rotate(frame.rotation, x_axis(self->joints.items[it->item].frames[end]))};
    }
    return axes;
}

static double along(const line *axis, dvec3 point) { return dvec3_dot(dvec3_sub(point, axis->point), axis->direction); }
static double across(const line *axis, dvec3 offset) { return dvec3_length(dvec3_cross(offset, axis->direction)); }

static bool are_parallel(const axis_pair *a, const axis_pair *b) {
    return across(&a->sides[0], b->sides[0].direction) <= SHARED_AXIS_ANGLE &&
           across(&a->sides[1], b->sides[1].direction) <= SHARED_AXIS_ANGLE;
}

/* m: how far from an axis an anchor may be, where the angle allows it nothing. */
static double slack_of(const native *self, const link_ends *it) {
    double slack = SHARED_AXIS_GAP;
    for (int end = 0; end < 2; end++)
        if (end ? it->b : it->a)
            slack = lesser(slack, SHARED_AXIS_ANGLE * self->masses.items[end ? it->b : it->a].radius);
    return slack;
}

/* A ball joint counts too, as at an axle's far end. */
static bool turns_about(const native *self, const link_ends *it, const axis_pair *own, const axis_pair *lead) {
    if (!is_point_joint(&self->joints.items[it->item], self->joint_summaries.items[it->item].traits) ||
        (is_hinge(self, it) && !are_parallel(own, lead)))
        return false;
    for (int side = 0; side < 2; side++) {
        const line *axis = &lead->sides[side];
        dvec3 point = own->sides[side].point;
        if (across(axis, dvec3_sub(point, axis->point)) >
            SHARED_AXIS_ANGLE * fabs(along(axis, point)) + slack_of(self, it))
            return false;
    }
    return true;
}

/* By the shortest arc, to the direction or its opposite. */
static void turn_frames(native *self, const link_ends *it, const axis_pair *shared) {
    for (int side = 0; side < 2; side++) {
        uint32_t end = end_on(it, side);
        quat *frame = &self->joints.items[it->item].frames[end];
        dvec3 from = x_axis(*frame);
        dvec3 to = dquat_unrotate(side_frame(self, it, end).rotation, shared->sides[side].direction);
        double cosine = dvec3_dot(from, to);
        dvec3 sines = dvec3_scale(dvec3_cross(from, to), cosine < 0 ? -1 : 1);
        if (dvec3_length(sines) > SNAPPING_ANGLE)
            *frame = quat_from(
                dquat_unit(dquat_mul((dquat){sines.x, sines.y, sines.z, 1 + fabs(cosine)}, dquat_from(*frame))));
    }
}

static void move_anchors(native *self, const link_ends *it, const axis_pair *own, const axis_pair *shared) {
    for (int side = 0; side < 2; side++) {
        uint32_t end = end_on(it, side);
        const line *axis = &shared->sides[side];
        dvec3 point = own->sides[side].point;
        dvec3 shift = dvec3_add_scaled(dvec3_sub(axis->point, point), axis->direction, along(axis, point));
        vec3 *anchor = anchor_at(self, it, end);
        *anchor = vec3_add(*anchor, vec3_from(dquat_unrotate(side_frame(self, it, end).rotation, shift)));
    }
}

/* The line through the outermost anchors; or the lead's own, if they are too close together to give one. */
static axis_pair line_through(const axis_pair *low, const axis_pair *high, const axis_pair *lead, double slack) {
    axis_pair shared;
    for (int side = 0; side < 2; side++) {
        dvec3 span = dvec3_sub(high->sides[side].point, low->sides[side].point);
        double length = dvec3_length(span);
        if (length <= slack || across(&lead->sides[side], span) > 2 * SHARED_AXIS_ANGLE * length)
            return *lead;
        shared.sides[side] = (line){low->sides[side].point, dvec3_scale(span, 1 / length)};
    }
    return shared;
}

static void align_hinges(native *self, const link_ends *all, const link_ends *first, const link_ends *hinge) {
    axis_pair lead = axes_of(self, hinge), low = lead, high = lead;
    for (const link_ends *it = first; it; it = next_peer(all, it)) {
        axis_pair own = axes_of(self, it);
        if (!turns_about(self, it, &own, &lead))
            continue;
        double place = along(&lead.sides[0], own.sides[0].point);
        if (place < along(&lead.sides[0], low.sides[0].point))
            low = own;
        if (place > along(&lead.sides[0], high.sides[0].point))
            high = own;
    }
    axis_pair shared = line_through(&low, &high, &lead, slack_of(self, hinge));
    for (const link_ends *it = first; it; it = next_peer(all, it)) {
        axis_pair own = axes_of(self, it);
        if (!turns_about(self, it, &own, &lead))
            continue;
        move_anchors(self, it, &own, &shared);
        if (is_hinge(self, it))
            turn_frames(self, it, &shared);
        /* An iteration is slow to share a load between two such joints, and a slim body shakes meanwhile. */
        if (it != hinge)
            self->joint_summaries.items[it->item].demanding = self->plan.joint_links.items[it - all].demanding = true;
    }
}

static void align_sliders(native *self, const link_ends *all, const link_ends *slider) {
    axis_pair lead = axes_of(self, slider);
    for (const link_ends *it = slider; it; it = next_peer(all, it)) {
        axis_pair own = axes_of(self, it);
        if (is_slider(self, it) && are_parallel(&own, &lead))
            turn_frames(self, it, &lead);
    }
}

/* One axis of each kind is enough: a second would lock the two bodies however it was aligned. */
static void align(native *self, const link_ends *all, const link_ends *first) {
    const link_ends *hinge = NULL, *slider = NULL;
    for (const link_ends *it = first; it; it = next_peer(all, it)) {
        joint_summary *summary = &self->joint_summaries.items[it->item];
        if (summary->traits & JOINT_HAS_PEERS)
            joint_bind(self, it->item);
        self->plan.joint_links.items[it - all].demanding = summary->demanding;
        summary->traits |= JOINT_MATCHED | (first->size ? JOINT_HAS_PEERS : 0);
        hinge = !hinge && first->size && is_hinge(self, it) ? it : hinge;
        slider = !slider && first->size && is_slider(self, it) ? it : slider;
    }
    if (hinge)
        align_hinges(self, all, first, hinge);
    if (slider)
        align_sliders(self, all, slider);
}

/* Each pair of sides has a slot in an open hash table, with its first link in `item` and its last in `size`. */
bool shared_axes_find(native *self) {
    const link_array *links = &self->plan.joint_links;
    size_t slots = 2 * (size_t)links->count;
    if (!ARRAY_RESERVE(self->allocator, self->plan.system_links, links->count + slots))
        return false;
    link_ends *all = self->plan.system_links.items, *table = all + links->count;
    memset(table, 0, slots * sizeof *table);
    for (uint32_t i = 0; i < links->count; i++) {
        uint32_t a = side_of(self, links->items[i].a), b = side_of(self, links->items[i].b);
        uint32_t low = a < b ? a : b, high = a ^ b ^ low;
        all[i] = (link_ends){a, b, links->items[i].item, 0};
        size_t at = (size_t)((hash_word(high, (uint64_t)low << 32) >> 32) * slots >> 32);
        while (table[at].b && (table[at].a != low || table[at].b != high))
            at = at + 1 < slots ? at + 1 : 0;
        if (table[at].b)
            all[table[at].size].size = i;
        table[at] = (link_ends){low, high, table[at].b ? table[at].item : i, i};
    }
    for (const link_ends *slot = table; slot < table + slots; slot++)
        if (slot->b)
            align(self, all, &all[slot->item]);
    return true;
}
