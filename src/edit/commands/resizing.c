/* Resizing what a gun holds, with all that is jointed to it or rides on it, about the grabbed point. */
#include "edit/blueprints/copying.h"
#include "edit/commands/gun.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#define MOST_FACTOR 1000.0

typedef struct resizing {
    act *now;
    dvec3 pivot;
    double factor;
} resizing;

static dvec3 moved(const resizing *job, dvec3 point) {
    return dvec3_add_scaled(job->pivot, dvec3_sub(point, job->pivot), job->factor);
}

static shove_status check_object(const resizing *job, shove_id id) {
    shove_world *world = job->now->world;
    shove_object_def def;
    object_describe(world, object_of(world, id), &def);
    def.position = moved(job, def.position);
    def.scale = dvec3_scale(def.scale, job->factor);
    if (is_set(def.mass))
        def.mass *= job->factor * job->factor * job->factor;
    shove_status status = shove_check_edit(world, job->now->owner, id);
    return status ? status : shove_check_placing(world, job->now->owner, id, &def);
}

static shove_status resize_object(const resizing *job, shove_id id) {
    shove_world *world = job->now->world;
    const object *it = object_of(world, id);
    shove_pose seat = {dvec3_scale(SETTING(it, dvec3, position), job->factor), SETTING(it, dquat, rotation)};
    shove_value scale = {SHOVE_TYPE_VECTOR, .vector = dvec3_scale(SETTING(it, dvec3, scale), job->factor)};
    if (shove_set(world, id, "scale", scale) != SHOVE_OK)
        return world->status;
    if (it->mobility == SHOVE_ATTACHED)
        return object_seat(world, id, registry_id(&world->objects, it->carrier), seat);
    shove_value position = {SHOVE_TYPE_VECTOR, .vector = moved(job, object_state(world, it).pose.position)};
    return shove_set(world, id, "position", position);
}

static shove_status scale_field(const resizing *job, shove_id id, const char *field) {
    shove_value value;
    shove_get(job->now->world, id, field, &value);
    if (value.type == SHOVE_TYPE_RANGE)
        value = shove_interval(value.range.low * job->factor, value.range.high * job->factor);
    else if (value.type == SHOVE_TYPE_NUMBER && value.number != 0)
        value.number *= job->factor;
    else
        return SHOVE_OK;
    return shove_set(job->now->world, id, field, value);
}

/* Its frames have followed their objects. What is left are its lengths. */
static shove_status resize_joint(const resizing *job, joint *it) {
    static const char *const TRAVELS[] = {"limits", "spring.target", NULL};
    static const char *const AXES[] = {"linear.x.limits",
                                       "linear.x.spring.target",
                                       "linear.y.limits",
                                       "linear.y.spring.target",
                                       "linear.z.limits",
                                       "linear.z.spring.target",
                                       NULL};
    shove_joint_def def;
    joint_describe(it, &def);
    if (def.type == SHOVE_WELD || def.type == SHOVE_BALL || def.type == SHOVE_HINGE)
        return SHOVE_OK;
    joint_reframe(job->now->world, it, it->frames, it->start_length * job->factor);
    shove_status status = SHOVE_OK;
    for (const char *const *field = def.type == SHOVE_GENERIC ? AXES : TRAVELS; *field && !status; field++)
        status = scale_field(job, id_of_joint(job->now->world, it), *field);
    if (status != SHOVE_OK || job->factor <= 1)
        return status;
    return pay_for_refitting(job->now->world, job->now->owner, it, 1 - 1 / (job->factor * job->factor));
}

static shove_status resize_group(const resizing *job, const object_group *group) {
    shove_world *world = job->now->world;
    const id_array *ids = &group->ids;
    if (group->tie)
        return world_fail(world, SHOVE_FORBIDDEN,
                          "a joint ties it to the world or to something that cannot be resized");
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < ids->count && !status; i++)
        status = edit_note(world, &job->now->journal, ids->items[i], NOTE_MOVING) ? check_object(job, ids->items[i])
                                                                                  : SHOVE_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < ids->count && !status; i++)
        status = resize_object(job, ids->items[i]);
    for (uint32_t i = 0; i < ids->count && !status; i++)
        for (uint32_t slot = object_of(world, ids->items[i])->joints[0]; slot && !status;
             slot = joint_at(world, slot)->at_end[0].next)
            status = resize_joint(job, joint_at(world, slot));
    return status;
}

shove_status do_resize(act *now) {
    shove_world *world = now->world;
    gun_state *all = guns_of(now->world);
    double factor = now->command->amount;
    if (!(factor >= 1 / MOST_FACTOR && factor <= MOST_FACTOR))
        return world_fail(world, SHOVE_INVALID, "\"amount\" must be a factor from %g to %g, not %g", 1 / MOST_FACTOR,
                          MOST_FACTOR, factor);
    gun *self = holding_gun(now);
    if (!self || !group_gather(world, &all->group, self->held, GATHER_RIDERS) ||
        guns_check_unheld(world, all, self) != SHOVE_OK ||
        resize_group(&(resizing){now, gun_grip(world, self).position, factor}, &all->group) != SHOVE_OK)
        return world->status;
    self->grip = dvec3_scale(self->grip, factor);
    for (uint32_t i = 0; i < self->members.count; i++)
        self->members.items[i].pose.position = dvec3_scale(self->members.items[i].pose.position, factor);
    return self->mode == SHOVE_PLACE ? placing_move(world, all, self) : SHOVE_OK;
}
