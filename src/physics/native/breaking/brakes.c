#include "physics/native/breaking/brakes.h"

#include <string.h>

#include "physics/native/assembly/members.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/joints/joints.h"

/* It only resists motion, with up to this force and torque on b in world axes: a motor with no speed on each of frame
 * a's axes. */
static void joint_make_brake(native *self, uint32_t id, dvec3 force, dvec3 torque) {
    joint *it = &self->joints.items[id];
    joint_summary *summary = &self->joint_summaries.items[id];
    joint_core *core = &self->joint_cores.items[id];
    dquat turn = joint_frame(self, id, 0).rotation;
    vec3 limits[2] = {stored_forces(dquat_unrotate(turn, force)), stored_forces(dquat_unrotate(turn, torque))};
    summary->traits = 0;
    for (int i = 0; i < 6; i++) {
        it->axes[i] = (joint_axis){.motor_force = fabsf(vec3_at(limits[i / 3], i % 3))};
        summary->traits |= joint_axis_slots(&it->axes[i]) << i * ROWS_PER_AXIS;
    }
    memset(it->row_forces, 0, sizeof it->row_forces);
    core->anchors.traits = summary->traits;
    core->forces = (joint_forces){.force = stored_forces(force), .torque = stored_forces(torque)};
    if (it->fused) {
        it->collide = true;
        joint_unsettle_ends(self, id);
    }
    it->weld = it->fused = it->radial = it->coned = summary->holds = summary->breakable = summary->restless = false;
    it->spent = true;
    it->angles = SHOVE_ANGLES_TWIST_SWING;
    joint_bind(self, id);
    joint_list_active(self, id);
}

bool joint_break(native *self, uint32_t id, dvec3 force, dvec3 torque, double ratio) {
    index_array *braking = &self->welding.braking;
    if (!ARRAY_RESERVE(self->allocator, *braking, (size_t)braking->count + 1) ||
        !ARRAY_PUSH(self->allocator, self->events,
                    (shove_body_event){.kind = SHOVE_BODY_BREAK, .a = self->joints.items[id].tag}))
        return false;
    braking->items[braking->count++] = id;
    joint_make_brake(self, id, dvec3_scale(force, 1 / ratio), dvec3_scale(torque, 1 / ratio));
    return true;
}

void brakes_release(native *self) {
    index_array *braking = &self->welding.braking;
    while (braking->count)
        self->joint_summaries.items[braking->items[--braking->count]].broken = true;
}
