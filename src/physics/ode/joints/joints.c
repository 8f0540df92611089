/* Each joint is an edge in a graph of bodies. ODE gets it anew in each step that it acts in. */
#include "physics/ode/joints/joints.h"

#include "physics/ode/bodies/sleep.h"
#include "physics/ode/joints/coordinates.h"

static void wake_ends(ode_backend *self, const shove_constraint_def *def) {
    ode_wake(self, def->a);
    ode_wake(self, def->b);
}

shove_status ode_add_constraint(void *backend, const shove_constraint_def *def, shove_constraint *id) {
    ode_backend *self = backend;
    uint32_t slot = self->free_joint ? self->free_joint : self->joints.count ? self->joints.count : 1;
    if (self->free_joint)
        self->free_joint = self->joints.items[slot].next_free;
    else if (!ARRAY_RESERVE(self->allocator, self->joint_links, 2 * (size_t)slot + 2) ||
             !ARRAY_RESIZE(self->allocator, self->joints, (size_t)slot + 1))
        return SHOVE_OUT_OF_MEMORY;
    self->joints.items[slot] = (ode_joint){.def = *def, .needs = ode_joint_needs(def)};
    for (uint32_t end = 0; end < 2; end++) {
        ode_body *body = body_at_end(self, end ? def->b : def->a);
        if (body)
            link_add(&self->joint_links, &body->joints, 2 * slot + end);
    }
    wake_ends(self, def);
    *id = slot;
    return SHOVE_OK;
}

void ode_redefine_constraint(void *backend, shove_constraint id, const shove_constraint_def *def) {
    ode_backend *self = backend;
    self->joints.items[id].def = *def;
    self->joints.items[id].needs = ode_joint_needs(def);
    wake_ends(self, def);
}

void ode_remove_constraint(void *backend, shove_constraint id) {
    ode_backend *self = backend;
    ode_joint *joint = &self->joints.items[id];
    wake_ends(self, &joint->def);
    for (uint32_t end = 0; end < 2; end++) {
        ode_body *body = body_at_end(self, end ? joint->def.b : joint->def.a);
        if (body)
            link_remove(&self->joint_links, &body->joints, 2 * id + end);
    }
    joint->next_free = self->free_joint;
    self->free_joint = id;
}

void ode_constraint_load(const void *backend, shove_constraint id, shove_vec3 *force, shove_vec3 *torque) {
    const ode_joint *joint = &((const ode_backend *)backend)->joints.items[id];
    *force = joint->force;
    *torque = joint->torque;
}

size_t ode_list_joints(ode_backend *self) {
    size_t records = 0;
    self->runs.count = 0;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const ode_body *body = &self->bodies.items[self->awake.items[i]];
        if (!is_free(body))
            continue;
        FOR_EACH_LINK(link, self->joint_links, body->joints) {
            const ode_joint *joint = &self->joints.items[link / 2];
            bool on_b = link % 2;
            bool left_to_b = !on_b && joint->def.b != SHOVE_NO_BODY && is_free(&self->bodies.items[joint->def.b]);
            if (joint->broken || !joint->needs.most_joints || left_to_b)
                continue;
            self->out_of_memory |= !ARRAY_PUSH(self->allocator, self->runs, (joint_run){link / 2, .on_b = on_b});
            records += joint->needs.most_joints;
        }
    }
    return records;
}

void ode_join_joints(ode_backend *self) {
    for (uint32_t i = 0; i < self->runs.count; i++) {
        joint_run *run = &self->runs.items[i];
        const ode_joint *joint = &self->joints.items[run->joint];
        ode_body *a = body_at_end(self, joint->def.a), *b = body_at_end(self, joint->def.b);
        ode_write_joint(self, joint, a, b, run);
        ode_join_islands(self, a, b);
        if (joint->needs.drives) /* however slowly */
            self->bodies.items[run->on_b ? joint->def.b : joint->def.a].idle = 0;
    }
}

void ode_read_joints(ode_backend *self) {
    for (uint32_t i = 0; i < self->runs.count; i++) {
        const joint_run *run = &self->runs.items[i];
        ode_joint *joint = &self->joints.items[run->joint];
        dvec3 force = NO_VECTOR, torque = NO_VECTOR;
        for (uint32_t j = run->first; j < run->first + run->count; j++) {
            force = dvec3_add(force, from_ode(self->feedback.items[j].f1));
            torque = dvec3_add(torque, from_ode(self->feedback.items[j].t1));
        }
        torque = dvec3_sub(torque, dvec3_cross(run->lever, force));
        if (!isfinite(squared_length(force) + squared_length(torque)))
            force = torque = NO_VECTOR;
        joint->force = run->on_b ? force : reversed(force);
        joint->torque = run->on_b ? torque : reversed(torque);
        joint->broken = (joint->def.break_force > 0 && dvec3_length(force) > joint->def.break_force) ||
                        (joint->def.break_torque > 0 && dvec3_length(torque) > joint->def.break_torque);
        if (joint->broken) {
            self->events.items[self->events.count++] = (shove_body_event){SHOVE_BODY_BREAK, joint->def.tag};
        } else if (fabs(run->winding - joint->def.winding) > WINDING_SLACK) {
            joint->def.winding = run->winding;
            self->events.items[self->events.count++] =
                (shove_body_event){SHOVE_BODY_WIND, joint->def.tag, .winding = run->winding};
        }
    }
}
