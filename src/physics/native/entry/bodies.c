#include "physics/native/entry/bodies.h"

#include "physics/native/assembly/members.h"
#include "physics/native/bodies/activity.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/broad/parts.h"
#include "physics/native/entry/motion.h"
#include "physics/native/joints/joints.h"

static void apply_forces(native *self, uint32_t id, const shove_body_def *def) {
    body *changed = &self->bodies.items[id];
    body_mass *mass = &self->masses.items[id];
    mass->force = vec3_add(vec3_sub(mass->force, changed->steady_force), vec3_from(def->force));
    mass->torque = vec3_add(vec3_sub(mass->torque, changed->steady_torque), vec3_from(def->torque));
    changed->steady_force = vec3_from(def->force);
    changed->steady_torque = vec3_from(def->torque);
}

static bool both_zero(dvec3 a, dvec3 b) {
    return (fabs(a.x) + fabs(b.x)) + (fabs(a.y) + fabs(b.y)) + (fabs(a.z) + fabs(b.z)) == 0;
}

shove_status native_add_body(void *backend, const shove_body_def *def, const shove_body_state *state, shove_body *id) {
    native *self = backend;
    if (!parts_reserve(self, shape_part_count(def->shape)) || !body_add_blank(self, id))
        return SHOVE_OUT_OF_MEMORY;
    bool forced = !both_zero(def->force, def->torque);
    body_apply_def(self, *id, def);
    if (forced)
        apply_forces(self, *id, def);
    body_place(self, *id, state->pose.position, quat_from(state->pose.rotation));
    if (!both_zero(state->velocity, state->angular_velocity))
        body_write_velocity(self, *id, state->velocity, state->angular_velocity);
    parts_add(self, *id, def->surfaces);
    /* All that `body_changed` would do, since it has no pairs and no joints, and its boxes lack only a force's
     * extra_travel. */
    self->efforts.items[*id].load = body_load(self, *id);
    body_enlist(self, *id);
    if (forced)
        parts_activate(self, *id);
    return SHOVE_OK;
}

static bool same_surface(const shove_surface *a, const shove_surface *b) {
    return a->friction == b->friction && a->restitution == b->restitution &&
           a->friction_combine == b->friction_combine && a->restitution_combine == b->restitution_combine &&
           a->class_index == b->class_index && a->sensor == b->sensor;
}

/* Whether everything that was decided when the body's pairs were made still holds. */
static bool keeps_pairs(const native *self, uint32_t id, const shove_body_def *def) {
    const body *old = &self->bodies.items[id];
    vec3 zero = {0, 0, 0};
    if (old->shape != def->shape || old->motion != def->motion || old->tag != def->tag ||
        !vec3_equal(self->masses.items[id].center, vec3_from(def->center_of_mass)) ||
        vec3_equal(old->surface_velocity, zero) != vec3_equal(vec3_from(def->surface_velocity), zero))
        return false;
    for (uint32_t proxy_id = first_part(self, id); proxy_id; proxy_id = self->parts.items[proxy_id].sibling)
        if (!same_surface(&self->parts.items[proxy_id].surface, &def->surfaces[self->parts.items[proxy_id].index]))
            return false;
    return true;
}

/* Whether all that an assembly takes from the body when it is regrouped still holds. */
static bool keeps_mass(const native *self, uint32_t id, const shove_body_def *def) {
    const body *old = &self->bodies.items[id];
    const body_mass *mass = &self->masses.items[id];
    body_mass wanted;
    body_set_inertia(&wanted, def->inertia);
    return def->motion != SHOVE_MOTION_DYNAMIC ||
           (self->efforts.items[id].mass == (float)def->mass && vec3_equal(mass->moments, wanted.moments) &&
            vec3_equal(mass->products, wanted.products) && mass->locked == def->locked &&
            mass->max_speed == (float)def->max_speed && mass->gravity_scale == (float)def->gravity_scale &&
            old->never_sleeps == def->never_sleeps && old->account == def->account);
}

shove_status native_redefine_body(void *backend, shove_body id, const shove_body_def *def) {
    native *self = backend;
    bool renew = !keeps_pairs(self, id, def), regroup = renew || !keeps_mass(self, id, def);
    if (renew && !parts_reserve(self, shape_part_count(def->shape)))
        return SHOVE_OUT_OF_MEMORY;
    if (regroup) {
        member_loosen(self, id);
        welds_review(self, id, false);
    }
    shove_body_state state;
    native_get_state(self, id, &state);
    body_apply_def(self, id, def);
    apply_forces(self, id, def);
    body_write_velocity(self, id, state.velocity, state.angular_velocity);
    if (renew) {
        parts_remove(self, id);
        body_place(self, id, state.pose.position, self->poses.items[id].turn);
        parts_add(self, id, def->surfaces);
    }
    if (regroup)
        joints_bind_all(self, id);
    assembly_perturb(self, self->bodies.items[id].assembly);
    body_changed(self, id);
    return SHOVE_OK;
}

void native_remove_body(void *backend, shove_body id) {
    member_remove(backend, id);
    parts_remove(backend, id);
    body_free(backend, id);
}

void parts_renew(native *self, uint32_t id) {
    member_loosen(self, id);
    parts_replace(self, id);
    parts_lay_out(self, id);
    body_changed(self, id);
}

shove_status native_refilter(void *backend, shove_body id) {
    native *self = backend;
    if (!parts_reserve(self, shape_part_count(self->bodies.items[id].shape)))
        return SHOVE_OUT_OF_MEMORY;
    parts_renew(self, id);
    return SHOVE_OK;
}
