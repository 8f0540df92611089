/* Changes go to our records, and reach ODE at the next step. */
#include "physics/ode/bodies/bodies.h"

#include "physics/ode/bodies/motion.h"
#include "physics/ode/bodies/parts.h"
#include "physics/ode/bodies/sleep.h"

static ode_body *body_at(const void *backend, shove_body id) {
    return &((const ode_backend *)backend)->bodies.items[id];
}

static void store_velocity(ode_body *body, dvec3 velocity, dvec3 angular_velocity) {
    uint32_t locked = body->def.motion == SHOVE_MOTION_STATIC ? SHOVE_LOCK_MOVE | SHOVE_LOCK_TURN : body->def.locked;
    body->state.velocity = without_locked(velocity, locked);
    body->state.angular_velocity = without_locked(angular_velocity, locked >> 3);
    body->pushed = true;
}

static void store_def(ode_body *body, const shove_body_def *def) {
    aabb bounds = shape_bounds(def->shape);
    body->def = *def;
    body->def.surfaces = NULL;
    body->center = pose_point(body->state.pose, def->center_of_mass);
    body->reach =
        dvec3_length(dvec3_sub(dvec3_from(aabb_center(bounds)), def->center_of_mass)) + vec3_length(aabb_half(bounds));
    body->thinnest = body->reach;
    for (uint32_t i = 0; i < shape_part_count(def->shape); i++)
        body->thinnest = lesser(body->thinnest, thickness_of(&shape_parts(def->shape)[i]));
    body->redefined = body->placed = true;
    store_velocity(body, body->state.velocity, body->state.angular_velocity);
}

shove_status ode_add_body(void *backend, const shove_body_def *def, const shove_body_state *state, shove_body *id) {
    ode_backend *self = backend;
    size_t count = (size_t)self->bodies.count + 1;
    if (!ARRAY_RESERVE(self->allocator, self->bodies, count) || !ARRAY_RESERVE(self->allocator, self->awake, count) ||
        !ode_reserve_parts(self, shape_part_count(def->shape)))
        return SHOVE_OUT_OF_MEMORY;
    bool reused = self->free_body != SHOVE_NO_BODY;
    *id = reused ? self->free_body : self->bodies.count++;
    ode_body *body = body_at(self, *id);
    self->free_body = reused ? body->first_part : SHOVE_NO_BODY;
    *body = (ode_body){.state = *state};
    store_def(body, def);
    ode_wake(self, *id);
    ode_add_parts(self, *id, def->surfaces);
    ode_wake_nearby(self, *id);
    return SHOVE_OK;
}

/* Whether touches that were made with the old parts still hold. */
static bool keeps_parts(const ode_backend *self, const ode_body *body, const shove_body_def *def) {
    bool same = def->shape == body->def.shape && def->motion == body->def.motion && def->tag == body->def.tag;
    FOR_EACH_PART(id, self, body) {
        const ode_part *part = &self->parts.items[id];
        same = same && part->surface.sensor == def->surfaces[part->index].sensor &&
               part->surface.class_index == def->surfaces[part->index].class_index;
    }
    return same;
}

shove_status ode_redefine_body(void *backend, shove_body id, const shove_body_def *def) {
    ode_backend *self = backend;
    ode_body *body = body_at(self, id);
    bool kept = keeps_parts(self, body, def);
    if (!kept && !ode_reserve_parts(self, shape_part_count(def->shape)))
        return SHOVE_OUT_OF_MEMORY;
    ode_wake_touching(self, id);
    if (kept) {
        FOR_EACH_PART(part, self, body) {
            self->parts.items[part].surface = def->surfaces[self->parts.items[part].index];
        }
        store_def(body, def);
        return SHOVE_OK;
    }
    dvec3 force = body->force, torque = body->torque;
    ode_deactivate(self, body);
    ode_remove_parts(self, body);
    store_def(body, def);
    ode_wake(self, id);
    ode_add_parts(self, id, def->surfaces);
    ode_wake_nearby(self, id);
    ode_add_force(self, id, force, torque);
    return SHOVE_OK;
}

void ode_remove_body(void *backend, shove_body id) {
    ode_backend *self = backend;
    ode_body *body = body_at(self, id);
    ode_wake_touching(self, id);
    ode_deactivate(self, body);
    ode_remove_parts(self, body);
    *body = (ode_body){.first_part = self->free_body};
    self->free_body = id;
}

void ode_get_state(const void *backend, shove_body id, shove_body_state *state) {
    *state = body_at(backend, id)->state;
}

shove_pose ode_previous_pose(const void *backend, shove_body id) {
    const ode_body *body = body_at(backend, id);
    return body->moved_in && body->moved_in == ((const ode_backend *)backend)->step ? body->previous : body->state.pose;
}

void ode_set_pose(void *backend, shove_body id, const shove_pose *pose) {
    ode_body *body = body_at(backend, id);
    ode_wake_touching(backend, id);
    body->state.pose = *pose;
    body->center = pose_point(*pose, body->def.center_of_mass);
    body->moved_in = 0;
    body->placed = true;
    ode_place_parts(backend, body);
    ode_wake_nearby(backend, id);
}

void ode_set_velocity(void *backend, shove_body id, shove_vec3 velocity, shove_vec3 angular_velocity) {
    store_velocity(body_at(backend, id), velocity, angular_velocity);
    ode_wake_touching(backend, id);
}

void ode_add_force(void *backend, shove_body id, shove_vec3 force, shove_vec3 torque) {
    ode_body *body = body_at(backend, id);
    ode_wake(backend, id);
    if (!is_free(body))
        return;
    body->force = dvec3_add(body->force, force);
    body->torque = dvec3_add(body->torque, torque);
}

/* Solves inertia times spin equals impulse, over the axes that are free. */
static dvec3 spin_from(const ode_body *body, dvec3 impulse) {
    const double(*m)[3] = body->def.inertia;
    const dvec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    uint32_t locked = body->def.locked >> 3;
    linear_map own = {{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}};
    dvec3 columns[3];
    for (int i = 0; i < 3; i++) {
        dvec3 column = linear_apply(&own, dquat_unrotate(body->state.pose.rotation, axes[i]));
        columns[i] =
            locked >> i & 1 ? axes[i] : without_locked(dquat_rotate(body->state.pose.rotation, column), locked);
    }
    linear_map inverse = linear_inverse(&(linear_map){columns[0], columns[1], columns[2]});
    dvec3 spin = linear_apply(&inverse, without_locked(impulse, locked));
    return isfinite(squared_length(spin)) ? spin : NO_VECTOR;
}

void ode_add_impulse(void *backend, shove_body id, shove_vec3 impulse, shove_vec3 angular_impulse) {
    ode_body *body = body_at(backend, id);
    if (body->def.motion != SHOVE_MOTION_DYNAMIC)
        return;
    /* The caps come at once, since a save before the next step must hold velocities that can be read back. */
    ode_set_velocity(backend, id,
                     at_most(dvec3_add_scaled(body->state.velocity, impulse, 1 / body->def.mass), MOST_SPEED),
                     at_most(dvec3_add(body->state.angular_velocity, spin_from(body, angular_impulse)), MOST_SPIN));
}

bool ode_is_asleep(const void *backend, shove_body id) { return is_sleeper(body_at(backend, id)); }

void ode_set_stopped(void *backend, shove_body id, bool stopped) {
    ode_body *body = body_at(backend, id);
    body->stopped = stopped;
    if (stopped)
        ode_deactivate(backend, body);
    else
        ode_wake_touching(backend, id);
}

/* Each step asks `respond` anew, so it is enough to wake whatever could get another answer. */
shove_status ode_refilter(void *backend, shove_body id) {
    ode_wake_touching(backend, id);
    ode_wake_nearby(backend, id);
    return SHOVE_OK;
}
