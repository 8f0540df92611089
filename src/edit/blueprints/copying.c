#include "edit/blueprints/copying.h"

#include "edit/act.h"
#include "world/joints/joints.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#include <stdio.h>
#include <string.h>

const char *free_name(const shove_world *world, shove_kind kind, const char *wanted, char spare[SHOVE_MAX_TEXT + 1]) {
    if (!wanted || !shove_find(world, kind, wanted))
        return wanted;
    const char *mark = strrchr(wanted, '#');
    bool numbered = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];
    size_t stem = numbered ? (size_t)(mark - wanted) : strlen(wanted);
    while (stem > SHOVE_MAX_TEXT - 24 || (stem && (wanted[stem] & 0xc0) == 0x80)) /* never within a letter */
        stem--;
    for (size_t number = shove_count(world, kind) + 1;; number++) {
        snprintf(spare, SHOVE_MAX_TEXT + 1, "%.*s#%zu", (int)stem, wanted, number);
        if (!shove_find(world, kind, spare))
            return spare;
    }
}

shove_status copy_mail(shove_world *world, shove_id id, const shove_mail *map,
                       shove_status (*set)(shove_world *world, shove_id id, const shove_mail *map),
                       shove_id (*translate)(void *context, shove_id id), void *context) {
    if (!map || !map->count)
        return SHOVE_OK;
    shove_mail *copy = shove_mail_copy(world->allocator, map);
    if (!copy)
        return fail_for_memory(world);
    shove_mail_translate(copy, translate, context);
    shove_status status = set(world, id, copy);
    shove_mail_release(world->allocator, copy);
    return status;
}

shove_status check_mail_room(shove_world *world, const char *owner, size_t bytes) {
    double most = owner && bytes ? shove_owner_budgets(world, owner)->script_memory / 4 : INFINITY;
    if (most == INFINITY || (double)(shove_owner_mail_size(world, owner) + bytes) <= most)
        return SHOVE_OK;
    return world_fail(world, SHOVE_FORBIDDEN, "\"%.100s\" may have %.0f bytes of mail in all", owner, most);
}

shove_status pay_for_refitting(shove_world *world, const char *owner, const joint *it, double share) {
    shove_joint_def def;
    double cost = 0;
    joint_describe(it, &def);
    def.motor = (shove_motor){0}; /* its motors are in the budget already */
    for (int i = 0; i < 3; i++)
        def.linear[i].motor = def.angular[i].motor = def.motor;
    def.steering_torque = SHOVE_UNSET;
    if (shove_check_joining(world, owner, &def, &cost) != SHOVE_OK)
        return world->status;
    shove_owner_pay(world, owner, share * cost);
    return SHOVE_OK;
}

shove_status object_seat(shove_world *world, shove_id rider, shove_id carrier, shove_pose pose) {
    object *it = object_of(world, rider);
    shove_object_def def;
    object_describe(world, it, &def);
    shove_pose in_world = carrier ? pose_mul(object_state(world, object_of(world, carrier)).pose, pose) : pose;
    def.attached_to = carrier;
    def.position = in_world.position;
    def.rotation = dquat_unit(in_world.rotation);
    if (object_configure(world, it, &def) != SHOVE_OK)
        return world->status;
    const shove_value position = {SHOVE_TYPE_VECTOR, .vector = pose.position};
    const shove_value rotation = {SHOVE_TYPE_ROTATION, .rotation = pose.rotation};
    bool stored =
        settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, "position"), &position) &&
        settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, "rotation"), &rotation);
    return stored ? SHOVE_OK : fail_for_memory(world);
}

/* The job, and which copy stands for which thing. */
typedef struct copier {
    const copy_job *job;
    keymap copy_of;
} copier;

/* Within one world, what was not copied stands for itself. */
static shove_id translate(void *context, shove_id id) {
    const copier *self = context;
    const uint64_t *copy = id ? keymap_find(&self->copy_of, (keymap_key){id, 0}) : NULL;
    return copy ? *copy : self->job->from == self->job->to ? id : SHOVE_NO_ID;
}

static bool make_room(copier *self) {
    return edit_reserve(self->job->to, self->job->journal, 1) && keymap_make_room(self->job->to, &self->copy_of, 1);
}

static shove_status register_shape(copier *self, shove_id source, shove_id copy) {
    if (!copy)
        return self->job->to->status;
    edit_note_made(self->job->to, self->job->journal, copy);
    *keymap_add(self->job->to->allocator, &self->copy_of, (keymap_key){source, 0}) = copy;
    return SHOVE_OK;
}

/* A rider whose carrier is left behind becomes what it would on getting off. */
static void adapt(const copy_job *job, shove_object_def *def) {
    if (def->mobility == SHOVE_ATTACHED && !group_has(job->objects, def->attached_to))
        def->mobility = def->detaches_as;
    def->attached_to = SHOVE_NO_ID;
    if ((job->at_rest && def->mobility != SHOVE_SCRIPTED) || def->mobility == SHOVE_ATTACHED)
        def->velocity = def->angular_velocity = DVEC3_ZERO;
    shove_pose pose = pose_mul(job->move, (shove_pose){def->position, def->rotation});
    def->position = pose.position;
    def->rotation = pose.rotation;
    dvec3 *const turned[] = {&def->velocity, &def->angular_velocity, &def->force, &def->torque, &def->walk};
    for (size_t i = 0; i < sizeof turned / sizeof *turned; i++)
        if (!is_zero(*turned[i]))
            *turned[i] = dquat_rotate(job->move.rotation, *turned[i]);
    if (job->unowned || job->owner) {
        def->owner = def->paid_by = NULL;
        def->energy = 1;
    }
    if (job->owner) /* its source has been read */
        def->script_file = NULL;
}

static bool import_shape(const copy_job *job, const shove_shape **shape) {
    if (!*shape || job->from == job->to)
        return true;
    *shape = shove_shape_copy(job->to, job->from, *shape);
    return *shape != NULL;
}

static shove_status copy_object(copier *self, shove_id source) {
    const copy_job *job = self->job;
    shove_object_def def;
    char name[SHOVE_MAX_TEXT + 1];
    object_describe(job->from, object_of(job->from, source), &def);
    adapt(job, &def);
    def.name = free_name(job->to, SHOVE_KIND_OBJECT, def.name, name);
    bool has_shape = make_room(self) && import_shape(job, &def.shape);
    bool has_looks = has_shape && import_shape(job, &def.looks);
    shove_status status =
        register_shape(self, source, has_looks ? shove_spawn_as(job->to, job->owner, &def) : SHOVE_NO_ID);
    if (job->from != job->to && has_shape && def.shape)
        shove_shape_release(job->to, def.shape);
    if (job->from != job->to && has_looks && def.looks)
        shove_shape_release(job->to, def.looks);
    if (status == SHOVE_OK)
        job->copies->items[job->copies->count++] = translate(self, source);
    return status;
}

/* A frame in the world moves with the copy. An upright object's body does not turn with it, so its frame must. */
static shove_pose moved_frame(const copy_job *job, shove_id end, shove_pose frame) {
    if (!end)
        return pose_mul(job->move, frame);
    bool upright = handler_of(object_of(job->from, end)->mobility)->upright;
    return upright ? pose_mul((shove_pose){DVEC3_ZERO, job->move.rotation}, frame) : frame;
}

static shove_status copy_joint(copier *self, shove_id source) {
    const copy_job *job = self->job;
    shove_joint_def def;
    char name[SHOVE_MAX_TEXT + 1];
    joint_describe(joint_at(job->from, id_slot(source)), &def);
    def.name = free_name(job->to, SHOVE_KIND_JOINT, def.name, name);
    def.frame_a = moved_frame(job, def.a, def.frame_a);
    def.frame_b = moved_frame(job, def.b, def.frame_b);
    def.a = translate(self, def.a);
    def.b = translate(self, def.b);
    if (job->unowned || job->owner)
        def.owner = def.paid_by = NULL;
    return register_shape(self, source, make_room(self) ? shove_join_as(job->to, job->owner, &def) : SHOVE_NO_ID);
}

/* Each joint is copied from its first end that is an object, if its other is the world or is copied too. */
static shove_status copy_joints(copier *self, shove_id source) {
    const copy_job *job = self->job;
    shove_status status = SHOVE_OK;
    for (shove_id id = shove_next_joint(job->from, source, SHOVE_NO_ID); id && !status;
         id = shove_next_joint(job->from, source, id)) {
        const uint32_t *ends = joint_at(job->from, id_slot(id))->ends;
        shove_id b = registry_id(&job->from->objects, ends[1]);
        if (!ends[0] || (ends[0] == id_slot(source) && (!b || group_has(job->objects, b))))
            status = copy_joint(self, id);
    }
    return status;
}

static shove_status copy_seating(copier *self, shove_id source) {
    const copy_job *job = self->job;
    const object *it = object_of(job->from, source);
    shove_id carrier = registry_id(&job->from->objects, it->mobility == SHOVE_ATTACHED ? it->carrier : 0);
    if (!group_has(job->objects, carrier))
        return SHOVE_OK;
    return object_seat(job->to, translate(self, source), translate(self, carrier),
                       (shove_pose){SETTING(it, dvec3, position), SETTING(it, dquat, rotation)});
}

static shove_status copy_mailbox(copier *self, shove_id source) {
    const copy_job *job = self->job;
    const shove_mail *mail = shove_mailbox(job->from, source);
    if (check_mail_room(job->to, job->owner, shove_mail_size(mail)) != SHOVE_OK)
        return job->to->status;
    return copy_mail(job->to, translate(self, source), mail, shove_set_mailbox, translate, self);
}

shove_status copy_objects(const copy_job *job) {
    static shove_status (*const PASSES[])(copier * self, shove_id source) = {copy_object, copy_seating, copy_joints,
                                                                             copy_mailbox};
    const id_array *sources = &job->objects->ids;
    copier self = {job};
    if (!ARRAY_RESERVE(job->to->allocator, *job->copies, sources->count))
        return fail_for_memory(job->to);
    shove_status status = shove_check_room_for(job->to, job->owner, sources->count, 0);
    for (size_t pass = 0; pass < sizeof PASSES / sizeof *PASSES; pass++)
        for (uint32_t i = 0; i < sources->count && !status; i++)
            status = PASSES[pass](&self, sources->items[i]);
    keymap_release(job->to->allocator, &self.copy_of);
    return status;
}

/* An attempt that fails costs the owner nothing. */
static shove_status copy_for(act *now, copy_job job) {
    shove_owner_def before = SHOVE_OWNER();
    job.to = now->world;
    job.owner = now->owner;
    job.journal = &now->journal;
    job.copies = &now->ids;
    if (now->owner && shove_owner_describe(now->world, now->owner, &before) != SHOVE_OK)
        return now->world->status;
    shove_status status = copy_objects(&job);
    before.name = now->owner;
    if (status != SHOVE_OK && now->owner && now->ids.count)
        shove_owner_configure(now->world, &before);
    return status;
}

shove_status do_duplicate(act *now) {
    shove_world *world = now->world;
    const shove_command *command = now->command;
    const object *it = act_object(now, "target", command->target);
    object_group group = {0};
    bool found = it && (command->group ? group_gather(world, &group, command->target, GATHER_RIDERS)
                                       : group_add(world, &group, command->target));
    shove_status status = found ? SHOVE_OK : world->status;
    for (uint32_t i = 0; i < group.ids.count && !status; i++)
        status = shove_check_edit(world, now->owner, group.ids.items[i]);
    if (found && status == SHOVE_OK) {
        shove_pose was = object_state(world, it).pose;
        was.rotation = dquat_unit(was.rotation);
        shove_pose move =
            pose_mul((shove_pose){command->position, command->rotation}, pose_relative(was, POSE_IDENTITY));
        status = copy_for(now, (copy_job){world, .objects = &group, .move = move, .at_rest = true});
    }
    group_release(world, &group);
    return status;
}

shove_status do_blueprint(act *now) {
    const shove_command *command = now->command;
    shove_world *contents = shove_blueprint_contents(command->blueprint);
    object_group all = {0};
    bool listed = true;
    for (shove_id id = shove_first(contents, SHOVE_KIND_OBJECT); id && listed; id = shove_next(contents, id))
        listed = group_add(now->world, &all, id);
    shove_status status =
        listed ? copy_for(now, (copy_job){contents, .objects = &all, .move = {command->position, command->rotation}})
               : SHOVE_OUT_OF_MEMORY;
    group_release(now->world, &all);
    return status;
}
