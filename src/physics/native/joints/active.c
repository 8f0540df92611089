#include "physics/native/joints/active.h"

#include "physics/native/assembly/members.h"
#include "physics/native/joints/joints.h"
#include "physics/native/joints/shared_axes.h"
#include "physics/native/joints/welds.h"

static int sort_of(uint32_t traits) {
    uint32_t slots = traits & JOINT_SLOTS;
    if (!(traits >> JOINT_POINT_BIT & 1))
        return SORT_GENERAL;
    return !slots ? SORT_POINT : slots & (slots - 1) ? SORT_POINT_AND_ROWS : SORT_POINT_AND_ROW;
}

bool joints_link(native *self) {
    link_array *links = &self->plan.joint_links;
    if (!ARRAY_RESERVE(self->allocator, *links, self->active_joints.count))
        return false;
    links->count = 0;
    uint32_t matched = JOINT_MATCHED;
    for (uint32_t i = 0; i < self->active_joints.count; i++) {
        uint32_t id = self->active_joints.items[i], a = self->joint_summaries.items[id].ends[0],
                 b = self->joint_summaries.items[id].ends[1];
        joint_summary *summary = &self->joint_summaries.items[id];
        __builtin_prefetch(
            &self->joint_cores.items[self->active_joints.items[i + 16 < self->active_joints.count ? i + 16 : i]]
                 .forces.strain);
        summary->listed =
            !summary->broken && a != b && (node_is_awake(self->nodes.items[a]) || node_is_awake(self->nodes.items[b]));
        if (!summary->listed) {
            joint_unmatch(summary);
            matched &= summary->traits;
            continue;
        }
        matched &= summary->traits;
        const joint_forces *forces = &self->joint_cores.items[id].forces;
        summary->tension_a = forces->tension_a;
        summary->tension_b = forces->tension_b;
        self->active_joints.items[links->count] = id;
        links->items[links->count++] = (link){a,
                                              b,
                                              id,
                                              {forces->strain, forces->load, 0, (float)sort_of(summary->traits)},
                                              summary->restless,
                                              .holds = summary->holds,
                                              .demanding = summary->demanding};
        self->plan.may_break |= summary->breakable;
    }
    self->active_joints.count = links->count;
    return matched || !links->count || shared_axes_find(self);
}

static bool note_winding(native *self, joint *wound) {
    if (fabsf(wound->twist - wound->winding) <= (float)WINDING_SLACK)
        return true;
    shove_body_event event = {.kind = SHOVE_BODY_WIND, .a = wound->tag, .winding = wound->twist};
    wound->winding = wound->twist;
    return ARRAY_PUSH(self->allocator, self->events, event);
}

bool joints_review(native *self) {
    for (uint32_t i = 0; i < self->active_joints.count; i++) {
        uint32_t id = self->active_joints.items[i];
        const joint_summary *summary = &self->joint_summaries.items[id];
        if (summary->open && weld_is_closed(self, id))
            joint_unsettle_ends(self, id);
        if ((summary->traits >> JOINT_WOUND_BIT & 1) && !note_winding(self, &self->joints.items[id]))
            return false;
    }
    return true;
}
