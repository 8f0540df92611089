/* Setting fields and poses for an owner. */
#include "systems/owners/effort.h"
#include "systems/owners/rights/gate.h"
#include "world/fields/access.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

/* A character's body and place are the level's to give. */
static bool is_for_persons(const shove_field *field) {
    return IS_ATTRIBUTE(field, walk) || IS_ATTRIBUTE(field, jump) || IS_ATTRIBUTE(field, rotation) ||
           IS_ATTRIBUTE(field, velocity) || IS_ATTRIBUTE(field, force) || IS_ATTRIBUTE(field, color);
}

/* A script acts with its object's owner's rights, so sharing an object does not share those. */
static bool is_not_shared(const shove_field *field) {
    return IS_ATTRIBUTE(field, shared) || IS_ATTRIBUTE(field, script_source) || IS_ATTRIBUTE(field, script_file);
}

static shove_status check_attribute(const actor *who, const object *it, const shove_field *field) {
    if (is_person(it) && !is_for_persons(field))
        return FORBID(who, "only the level may set a character's \"%s\"", field->name);
    if (it->account != who->account && is_not_shared(field))
        return FORBID(who, "only its owner may set \"%s\"", field->name);
    return SHOVE_OK;
}

static shove_status move_object(const actor *who, object *it, shove_pose pose) {
    shove_object_def def;
    object_describe(who->world, it, &def);
    bool only_looks = handler_of(it->mobility)->upright || is_person(it);
    if (only_looks && same_vector(pose.position, def.position))
        return object_place(who->world, it, pose);
    if (is_person(it) || it->mobility == SHOVE_ON_PATH)
        return FORBID(who, "only the level may move a character, or an object on a path");
    def.position = pose.position;
    def.rotation = pose.rotation;
    return change_object(who, it, &def, NULL);
}

static shove_status change_attribute(const actor *who, object *it, const shove_field *field, const shove_value *value) {
    shove_object_def def;
    if (object_describe_changed(who->world, it, field, value, &def) != SHOVE_OK)
        return who->world->status;
    if (!IS_ATTRIBUTE(field, force) && !IS_ATTRIBUTE(field, torque))
        return change_object(who, it, &def, NULL);
    def.paid_by = who->name;
    return object_configure(who->world, it, &def);
}

static shove_status set_script(const actor *who, object *it, const shove_field *field, shove_value value) {
    const char *now = SETTING(it, stored_text, script_source);
    size_t before = now ? text_header_of(now)->length : 0;
    if (check_source(who, before, value.type == SHOVE_TYPE_TEXT ? value.text : NULL) != SHOVE_OK)
        return who->world->status;
    return field_write(who->world, id_of(who->world, it), field, value);
}

static shove_status set_attribute(const actor *who, object *it, const shove_field *field, shove_value value) {
    shove_world *world = who->world;
    if (check_attribute(who, it, field) != SHOVE_OK)
        return world->status;
    switch (row_of(field)->effect) {
    case EFFECT_REBUILD:
        return change_attribute(who, it, field, &value);
    case EFFECT_PLACE:
        return move_object(who, it, (shove_pose){value.vector, object_state(world, it).pose.rotation});
    case EFFECT_TURN:
        return move_object(who, it, (shove_pose){object_state(world, it).pose.position, value.rotation});
    case EFFECT_VELOCITY:
        return launch_object(who, it, &value.vector, NULL);
    case EFFECT_SPIN:
        return launch_object(who, it, NULL, &value.vector);
    default:
        if (IS_ATTRIBUTE(field, script_source))
            return set_script(who, it, field, value);
        if (IS_ATTRIBUTE(field, walk))
            value.vector = no_longer_than(value.vector, who->limits.max_walk_speed);
        if (IS_ATTRIBUTE(field, jump))
            value.number = fmin(value.number, who->limits.max_walk_speed);
        return field_write(world, id_of(world, it), field, value);
    }
}

static shove_status set_as(shove_world *world, const char *owner, shove_id id, const char *name, shove_value value) {
    const shove_field *field = NULL;
    actor who;
    if (field_lookup(world, id, name, &field) != SHOVE_OK)
        return SHOVE_NOT_FOUND;
    if (actor_start(world, owner, &who) || check_edit(&who, id) || field_check_write(world, field, &value) ||
        check_field(&who, field))
        return world->status;
    if (id_kind(id) == SHOVE_KIND_OBJECT)
        return set_attribute(&who, object_at(world, id_slot(id)), field, value);
    return id_kind(id) == SHOVE_KIND_JOINT ? set_joint_field(&who, joint_at(world, id_slot(id)), field, value)
                                           : field_write(world, id, field, value);
}

shove_status shove_set_as(shove_world *world, const char *owner, shove_id id, const char *field, shove_value value) {
    return is_level(owner) ? shove_set(world, id, field, value)
                           : world_finish_for(world, id, set_as(world, owner, id, field, value));
}

shove_status shove_set_pose_as(shove_world *world, const char *owner, shove_id id, shove_pose pose) {
    if (is_level(owner))
        return shove_set_pose(world, id, pose);
    actor who;
    object *it = object_to_edit(world, owner, id, &who);
    return world_finish_for(world, id, it && check_pose(world, &pose) ? move_object(&who, it, pose) : world->status);
}
