#include "edit/commands/resizing.h"

#include "edit/commands/gun.h"
#include "edit/restoring.h"
#include "systems/owners/rights/joining.h"
#include "systems/owners/rights/placing.h"
#include "world/fields/access.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#define MOST_FACTOR 1000.0

typedef struct resizing {
    transaction *tx;
    dvec3 pivot;
    double factor;
} resizing;

static dvec3 moved(const resizing *job, dvec3 point) {
    return dvec3_add_scaled(job->pivot, dvec3_sub(point, job->pivot), job->factor);
}

static shove_status check_object(const resizing *job, shove_id id) {
    shove_world *world = job->tx->world;
    shove_object_def def;
    object_describe(world, object_of(world, id), &def);
    def.position = moved(job, def.position);
    def.scale = dvec3_scale(def.scale, job->factor);
    if (is_set(def.mass))
        def.mass *= job->factor * job->factor * job->factor;
    return check_edit(&job->tx->who, id) ? world->status : check_placing(&job->tx->who, id, &def);
}

static const shove_field *attribute(const char *name) { return shove_field_find(SHOVE_KIND_OBJECT, name); }

static shove_value new_scale(const resizing *job, const object *it) {
    return (shove_value){SHOVE_TYPE_VECTOR, .vector = dvec3_scale(SETTING(it, dvec3, scale), job->factor)};
}

static shove_pose new_pose(const resizing *job, shove_pose pose) {
    return (shove_pose){moved(job, pose.position), pose.rotation};
}

/* The limits that hold for the level too. */
static shove_status check_ranges(const resizing *job, shove_id id) {
    shove_world *world = job->tx->world;
    const object *it = object_of(world, id);
    shove_value scale = new_scale(job, it),
                position = {SHOVE_TYPE_VECTOR, .vector = moved(job, object_state(world, it).pose.position)};
    shove_object_def def;
    bool refused = field_check_write(world, attribute("scale"), &scale) ||
                   object_describe_changed(world, it, attribute("scale"), &scale, &def) ||
                   object_check(world, it, &def) ||
                   (!is_rider(it) && field_check_write(world, attribute("position"), &position));
    return refused ? world_fail_about(world, id, world->status) : SHOVE_OK;
}

static shove_status resize_object(const resizing *job, shove_id id) {
    shove_world *world = job->tx->world;
    object *it = object_of(world, id);
    shove_pose on_carrier = {dvec3_scale(SETTING(it, dvec3, position), job->factor), SETTING(it, dquat, rotation)};
    if (field_write(world, id, attribute("scale"), new_scale(job, it)) != SHOVE_OK)
        return world->status;
    return is_rider(it) ? object_mount(world, id, registry_id(&world->objects, it->carrier), on_carrier)
                        : object_place(world, it, new_pose(job, object_state(world, it).pose));
}

/* The fields that are lengths, beside its frames. Null for a joint that has no length of its own. */
static const char *const *lengths_of(shove_joint_type type) {
    static const char *const TRAVEL[] = {"limits", "spring.target", NULL};
    static const char *const AXES[] = {"linear.x.limits",
                                       "linear.x.spring.target",
                                       "linear.y.limits",
                                       "linear.y.spring.target",
                                       "linear.z.limits",
                                       "linear.z.spring.target",
                                       NULL};
    switch (type) {
    case SHOVE_SLIDER:
    case SHOVE_DISTANCE:
    case SHOVE_WHEEL:
        return TRAVEL;
    case SHOVE_GENERIC:
        return AXES;
    case SHOVE_WELD:
    case SHOVE_BALL:
    case SHOVE_HINGE:
        break;
    }
    return NULL;
}

/* False if scaling would leave the field as it is. */
static bool scale_length(const resizing *job, const shove_joint_def *def, const shove_field *field,
                         shove_value *value) {
    *value = shove_field_read(field, def);
    if (value->type == SHOVE_TYPE_RANGE)
        *value = shove_interval(value->range.low * job->factor, value->range.high * job->factor);
    else if (value->type == SHOVE_TYPE_NUMBER)
        value->number *= job->factor;
    return value->type == SHOVE_TYPE_RANGE || (value->type == SHOVE_TYPE_NUMBER && value->number != 0);
}

/* A spring's energy goes as the square of the factor, and the owner pays for what it gains. */
static shove_status check_joint(const resizing *job, joint *it) {
    shove_world *world = job->tx->world;
    joint_draft planned = joint_draft_of(&job->tx->who, it);
    shove_joint_def *def = &planned.def;
    const char *const *lengths = lengths_of(def->type);
    for (const char *const *name = lengths; name && *name; name++) {
        const shove_field *field = shove_field_find(SHOVE_KIND_JOINT, *name);
        shove_value value;
        if (scale_length(job, def, field, &value) &&
            shove_field_write(field, def, value, world->error, sizeof world->error))
            return world_fail_about(world, id_of_joint(world, it), fail_as_worded(world));
    }
    if (!lengths || job->factor <= 1)
        return SHOVE_OK;
    def->length *= job->factor;
    def->frame_a.position = dvec3_scale(def->frame_a.position, job->factor);
    def->frame_b.position = dvec3_scale(def->frame_b.position, job->factor);
    for (int end = 0; end < 2; end++)
        planned.ends[end] = new_pose(job, planned.ends[end]);
    return permit_refitting(&job->tx->who, planned, 1 - 1 / (job->factor * job->factor));
}

/* Its frames have followed their objects. */
static shove_status resize_joint(const resizing *job, joint *it) {
    shove_world *world = job->tx->world;
    shove_joint_def def;
    joint_describe(it, &def);
    const char *const *lengths = lengths_of(def.type);
    if (lengths)
        joint_reframe(world, it, it->frames, it->start_length * job->factor);
    for (const char *const *name = lengths; name && *name; name++) {
        const shove_field *field = shove_field_find(SHOVE_KIND_JOINT, *name);
        shove_value value;
        if (scale_length(job, &def, field, &value) && joint_set(world, it, field, &value) != SHOVE_OK)
            return world->status;
    }
    return SHOVE_OK;
}

static shove_status note_object(const resizing *job, shove_id id) {
    return tx_note(job->tx, id, NOTE_MOVING) ? SHOVE_OK : SHOVE_OUT_OF_MEMORY;
}

static shove_status for_each_object(const resizing *job, const id_array *ids,
                                    shove_status (*work)(const resizing *, shove_id)) {
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < ids->count && !status; i++)
        status = work(job, ids->items[i]);
    return status;
}

static shove_status for_each_joint(const resizing *job, const id_array *ids,
                                   shove_status (*work)(const resizing *, joint *)) {
    shove_world *world = job->tx->world;
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < ids->count && !status; i++)
        for (uint32_t slot = object_of(world, ids->items[i])->joints[0]; slot && !status;
             slot = joint_at(world, slot)->at_end[0].next)
            status = work(job, joint_at(world, slot));
    return status;
}

static shove_status resize_group(const resizing *job, const object_group *group) {
    shove_world *world = job->tx->world;
    const id_array *ids = &group->ids;
    if (group->tie)
        return world_fail(world, SHOVE_FORBIDDEN,
                          "a joint ties it to the world or to something that cannot be resized");
    if (for_each_object(job, ids, check_object) || for_each_object(job, ids, check_ranges) ||
        for_each_joint(job, ids, check_joint))
        return world->status;
    bool failed = for_each_object(job, ids, note_object) || for_each_object(job, ids, resize_object) ||
                  for_each_joint(job, ids, resize_joint);
    return failed ? world->status : SHOVE_OK;
}

shove_status do_resize(transaction *tx) {
    shove_world *world = tx->world;
    gun_state *all = guns_of(tx->world);
    double factor = tx->command->amount;
    if (!(factor >= 1 / MOST_FACTOR && factor <= MOST_FACTOR))
        return world_fail(world, SHOVE_INVALID, "\"amount\" must be a factor from %g to %g, not %g", 1 / MOST_FACTOR,
                          MOST_FACTOR, factor);
    gun *self = holding_gun(tx);
    if (!self || !group_gather(world, &all->group, self->held, GATHER_RIDERS) ||
        guns_check_unheld(world, all, self) != SHOVE_OK ||
        resize_group(&(resizing){tx, gun_grip(world, self).position, factor}, &all->group) != SHOVE_OK)
        return world->status;
    self->grip = dvec3_scale(self->grip, factor);
    for (uint32_t i = 0; i < self->members.count; i++)
        self->members.items[i].pose.position = dvec3_scale(self->members.items[i].pose.position, factor);
    return self->mode == SHOVE_PLACE ? placing_move(world, all, self) : SHOVE_OK;
}
