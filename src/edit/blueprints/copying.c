#include "edit/blueprints/copying.h"

#include "edit/history/ids.h"
#include "edit/restoring.h"
#include "systems/owners/rights/batch.h"
#include "systems/owners/rights/joining.h"
#include "systems/owners/rights/making.h"
#include "world/fields/access.h"
#include "world/joints/joints.h"
#include "world/objects/objects.h"
#include "world/shapes/shapes.h"

/* The job, and all that it is to make. */
typedef struct copier {
    const copy_job *job;
    shove_world *to;
    principal who;
    ARRAY(shove_object_def) objects; /* in the order of their sources. Their shapes are held */
    ARRAY(shove_joint_def) joints;   /* their ends are still the sources' */
    id_array joint_sources;
    size_t mail_bytes;
    keymap copy_of; /* by source, once it is made */
} copier;

/* An attribute that names another object is set once the copies exist. */
static void adapt_row(const copy_job *job, const field_row *row, shove_object_def *def) {
    if (is_stored(&row->field) && row->field.type == SHOVE_TYPE_ID)
        *id_in(row, def) = SHOVE_NO_ID;
    if (!row->in_world_axes)
        return;
    dvec3 *vector = (dvec3 *)((char *)def + row->offset);
    if (is_set(vector->x) && !is_zero(*vector))
        *vector = dquat_rotate(job->move.rotation, *vector);
}

/* A rider whose carrier is left behind becomes what it would on getting off. */
static void adapt(const copy_job *job, shove_object_def *def) {
    if (handler_of(def->mobility)->rides && !group_has(job->objects, def->attached_to))
        def->mobility = def->detaches_as;
    if ((job->at_rest && def->mobility != SHOVE_SCRIPTED) || handler_of(def->mobility)->rides)
        def->velocity = def->angular_velocity = DVEC3_ZERO;
    shove_pose pose = pose_mul(job->move, (shove_pose){def->position, def->rotation});
    def->position = pose.position;
    def->rotation = pose.rotation;
    const field_table *table = field_table_of(SHOVE_KIND_OBJECT);
    for (const field_row *row = table->rows; row < table->rows + table->count; row++)
        adapt_row(job, row, def);
    if (job->unowned || job->who->account) {
        def->owner = def->paid_by = NULL;
        def->energy = 1;
    }
    if (job->who->account) /* its source has been read */
        def->script_file = NULL;
}

/* Gives a held shape of the world that is copied to, or null. */
static const shove_shape *import_shape(const copier *self, const shove_shape *shape) {
    return !shape                        ? NULL
           : self->job->from == self->to ? shape_retain(shape)
                                         : shove_shape_copy(self->to, self->job->from, shape);
}

static void release_shape(const copier *self, const shove_shape *shape) {
    if (self->job->from == self->to)
        shape_release(shape);
    else if (shape)
        shove_shape_release(self->to, shape);
}

static shove_status plan_object(copier *self, shove_id source) {
    shove_world *to = self->to;
    shove_object_def wanted, *def = &self->objects.items[self->objects.count++];
    char name[SHOVE_MAX_TEXT + 1];
    object_describe(self->job->from, object_of(self->job->from, source), &wanted);
    adapt(self->job, &wanted);
    const shove_shape *shape = import_shape(self, wanted.shape), *looks = import_shape(self, wanted.looks);
    bool imported = !shape == !wanted.shape && !looks == !wanted.looks;
    bool in_range = imported && def_import(SHOVE_KIND_OBJECT, def, &wanted, world_refusal(to));
    def->shape = shape;
    def->looks = looks;
    if (!in_range)
        return imported ? fail_as_worded(to) : to->status;
    def->name = free_name(to, SHOVE_KIND_OBJECT, wanted.name, name);
    bool refused = permit_spawn(&self->who, def) || object_check(to, NULL, def);
    def->name = wanted.name;
    return refused ? to->status : SHOVE_OK;
}

/* A frame in the world moves with the copy. An upright object's body does not turn with it, so its frame must. */
static shove_pose moved_frame(const copy_job *job, shove_id end, shove_pose frame) {
    if (!end)
        return pose_mul(job->move, frame);
    bool upright = handler_of(object_of(job->from, end)->mobility)->upright;
    return upright ? pose_mul((shove_pose){DVEC3_ZERO, job->move.rotation}, frame) : frame;
}

static shove_status plan_joint(copier *self, shove_id source) {
    const copy_job *job = self->job;
    shove_joint_def wanted;
    joint_describe(joint_at(job->from, id_slot(source)), &wanted);
    wanted.frame_a = moved_frame(job, wanted.a, wanted.frame_a);
    wanted.frame_b = moved_frame(job, wanted.b, wanted.frame_b);
    if (job->unowned || job->who->account)
        wanted.owner = wanted.paid_by = NULL;
    joint_draft planned = {.ends = {POSE_IDENTITY, POSE_IDENTITY}};
    joint_end_state states[2] = {END_USABLE, END_USABLE};
    for (int end = 0; end < 2; end++) {
        uint32_t place = group_place_of(job->objects, end ? wanted.b : wanted.a);
        if (place == UINT32_MAX)
            continue;
        planned.ends[end] = frame_of_def(&self->objects.items[place]);
        states[end] = has_body_as(self->objects.items[place].mobility) ? END_USABLE : END_BODILESS;
    }
    if (!def_import(SHOVE_KIND_JOINT, &planned.def, &wanted, world_refusal(self->to)))
        return fail_as_worded(self->to);
    if (claim_joint(&self->who, &planned.def, states, (size_t)self->joints.count + 1) ||
        permit_joint(&self->who, &planned))
        return self->to->status;
    bool kept = ARRAY_PUSH(self->to->allocator, self->joint_sources, source) &&
                ARRAY_PUSH(self->to->allocator, self->joints, planned.def);
    return kept ? SHOVE_OK : fail_for_memory(self->to);
}

/* Each joint is copied from its first end that is an object, if its other is the world or is copied too. */
static shove_status plan_joints(copier *self, shove_id source) {
    const shove_world *from = self->job->from;
    const object *it = object_of(from, source);
    shove_status status = SHOVE_OK;
    for (const joint *link = joint_after(from, it, NULL); link && !status; link = joint_after(from, it, link)) {
        shove_id b = registry_id(&from->objects, link->ends[1]);
        if (!link->ends[0] || (link->ends[0] == slot_of(it) && (!b || group_has(self->job->objects, b))))
            status = plan_joint(self, id_of_joint(from, link));
    }
    return status;
}

static shove_status plan_mailbox(copier *self, shove_id source) {
    self->mail_bytes += shove_mail_size(shove_mailbox(self->job->from, source));
    return SHOVE_OK;
}

/* Within one world, what was not copied stands for itself. */
static shove_id translate(void *context, shove_id id) {
    const copier *self = context;
    const uint64_t *copy = id ? keymap_find(&self->copy_of, (keymap_key){id, 0}) : NULL;
    return copy ? *copy : self->job->from == self->to ? id : SHOVE_NO_ID;
}

static void note_copy(copier *self, shove_id source, shove_id copy) {
    journal_note_made(self->to, self->job->journal, copy);
    *keymap_add(self->to->allocator, &self->copy_of, (keymap_key){source, 0}) = copy;
}

static shove_status make_object(copier *self, shove_id source) {
    id_array *copies = self->job->copies;
    shove_object_def def = self->objects.items[copies->count];
    char name[SHOVE_MAX_TEXT + 1];
    def.name = free_name(self->to, SHOVE_KIND_OBJECT, def.name, name);
    if (object_spawn(self->to, &def, &copies->items[copies->count]) != SHOVE_OK)
        return self->to->status;
    note_copy(self, source, copies->items[copies->count++]);
    return SHOVE_OK;
}

static shove_status mount_object(copier *self, shove_id source) {
    const copy_job *job = self->job;
    const object *it = object_of(job->from, source);
    shove_id carrier = registry_id(&job->from->objects, is_rider(it) ? it->carrier : 0);
    if (!group_has(job->objects, carrier))
        return SHOVE_OK;
    return object_mount(self->to, translate(self, source), translate(self, carrier),
                        (shove_pose){SETTING(it, dvec3, position), SETTING(it, dquat, rotation)});
}

/* The attributes that name other things, but for the carrier. */
static shove_status link_object(copier *self, shove_id source) {
    const object *it = object_of(self->job->from, source);
    for (row_cursor at = settings_rows(SHOVE_KIND_OBJECT, &it->settings); rows_next(&at);) {
        const shove_field *field = &at.row->field;
        if (field->type != SHOVE_TYPE_ID || IS_ATTRIBUTE(field, attached_to))
            continue;
        shove_id named =
            translate(self, *(const shove_id *)settings_peek(SHOVE_KIND_OBJECT, &it->settings, at.row->offset));
        if (shove_exists(self->to, named) &&
            field_write(self->to, translate(self, source), field, shove_id_value(named)) != SHOVE_OK)
            return self->to->status;
    }
    return SHOVE_OK;
}

static shove_status make_joints(copier *self) {
    for (uint32_t i = 0; i < self->joints.count; i++) {
        shove_joint_def *def = &self->joints.items[i];
        char name[SHOVE_MAX_TEXT + 1];
        shove_id id = SHOVE_NO_ID;
        def->name = free_name(self->to, SHOVE_KIND_JOINT, def->name, name);
        def->a = translate(self, def->a);
        def->b = translate(self, def->b);
        if (joint_add(self->to, def, &id) != SHOVE_OK)
            return self->to->status;
        note_copy(self, self->joint_sources.items[i], id);
    }
    return SHOVE_OK;
}

static shove_status fill_mailbox(copier *self, shove_id source) {
    return copy_mail(self->to, translate(self, source), shove_mailbox(self->job->from, source), shove_set_mailbox,
                     translate, self);
}

static shove_status for_each_source(copier *self, shove_status (*work)(copier *self, shove_id source)) {
    const id_array *sources = &self->job->objects->ids;
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < sources->count && !status; i++)
        status = work(self, sources->items[i]);
    return status;
}

static shove_status plan_copies(copier *self) {
    size_t count = self->job->objects->ids.count;
    if (check_room_for(&self->who, count, 0) != SHOVE_OK)
        return self->to->status;
    if (!ARRAY_RESERVE(self->to->allocator, self->objects, count))
        return fail_for_memory(self->to);
    bool refused =
        for_each_source(self, plan_object) || for_each_source(self, plan_joints) || for_each_source(self, plan_mailbox);
    return refused ? self->to->status : check_mail_room(&self->who, self->mail_bytes);
}

static shove_status make_copies(copier *self) {
    shove_world *to = self->to;
    size_t things = (size_t)self->objects.count + self->joints.count;
    if (!ARRAY_RESERVE(to->allocator, *self->job->copies, self->objects.count) ||
        !journal_reserve(to, self->job->journal, things) || !keymap_make_room(to, &self->copy_of, things))
        return fail_for_memory(to);
    bool failed = for_each_source(self, make_object) || for_each_source(self, mount_object) || make_joints(self) ||
                  for_each_source(self, link_object) || for_each_source(self, fill_mailbox);
    return failed ? to->status : SHOVE_OK;
}

shove_status copy_objects(const copy_job *job) {
    batch permitted = {0};
    copier self = {job, job->who->world, *job->who};
    self.who.batch = &permitted;
    shove_status status = plan_copies(&self);
    status = status ? status : make_copies(&self);
    for (uint32_t i = 0; i < self.objects.count; i++) {
        release_shape(&self, self.objects.items[i].shape);
        release_shape(&self, self.objects.items[i].looks);
    }
    batch_release(self.to, &permitted);
    ARRAY_RELEASE(self.to->allocator, self.objects);
    ARRAY_RELEASE(self.to->allocator, self.joints);
    ARRAY_RELEASE(self.to->allocator, self.joint_sources);
    keymap_release(self.to->allocator, &self.copy_of);
    return status;
}
