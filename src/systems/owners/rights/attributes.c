#include "systems/owners/rights/attributes.h"

#include "systems/owners/effort.h"
#include "systems/owners/rights/caps.h"
#include "systems/owners/rights/changes.h"
#include "systems/owners/rights/joining.h"
#include "systems/owners/rights/motion.h"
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

static shove_status check_attribute(const principal *who, const object *it, const shove_field *field) {
    if (is_person(it) && !is_for_persons(field))
        return FORBID(who, "only the level may set a character's \"%s\"", field->name);
    if (it->account != who->account && is_not_shared(field))
        return FORBID(who, "only its owner may set \"%s\"", field->name);
    return SHOVE_OK;
}

shove_status check_write(const principal *who, shove_id id, const shove_field *field, shove_value *value) {
    if (field_check_write(who->world, field, value) || check_field(who, field))
        return who->world->status;
    bool has_own_rules = who->account && id_kind(id) == SHOVE_KIND_OBJECT;
    return has_own_rules ? check_attribute(who, object_of(who->world, id), field) : SHOVE_OK;
}

shove_status object_place_for(const principal *who, object *it, shove_pose pose) {
    if (!who->account)
        return object_place(who->world, it, pose);
    shove_object_def def;
    object_describe(who->world, it, &def);
    bool only_looks = handler_of(it->mobility)->upright || is_person(it);
    if (only_looks && same_vector(pose.position, def.position))
        return object_place(who->world, it, pose);
    if (is_person(it) || it->mobility == SHOVE_ON_PATH)
        return FORBID(who, "only the level may move a character, or an object on a path");
    def.position = pose.position;
    def.rotation = pose.rotation;
    return object_configure_for(who, it, &def);
}

static shove_status change_attribute(const principal *who, object *it, const shove_field *field,
                                     const shove_value *value) {
    shove_object_def def;
    if (object_describe_changed(who->world, it, field, value, &def) != SHOVE_OK)
        return who->world->status;
    if (!IS_ATTRIBUTE(field, force) && !IS_ATTRIBUTE(field, torque))
        return object_configure_for(who, it, &def);
    def.paid_by = who->name;
    return object_configure(who->world, it, &def);
}

static shove_status set_script(const principal *who, object *it, const shove_field *field, shove_value value) {
    const char *now = SETTING(it, stored_text, script_source);
    size_t before = now ? text_header_of(now)->length : 0;
    if (check_source(who, before, value.type == SHOVE_TYPE_TEXT ? value.text : NULL) != SHOVE_OK)
        return who->world->status;
    return field_write(who->world, id_of(who->world, it), field, value);
}

static shove_status set_attribute(const principal *who, object *it, const shove_field *field, shove_value value) {
    shove_world *world = who->world;
    switch (row_of(field)->effect) {
    case EFFECT_REBUILD:
        return change_attribute(who, it, field, &value);
    case EFFECT_PLACE:
        return object_place_for(who, it, (shove_pose){value.vector, object_state(world, it).pose.rotation});
    case EFFECT_TURN:
        return object_place_for(who, it, (shove_pose){object_state(world, it).pose.position, value.rotation});
    case EFFECT_VELOCITY:
        return object_launch_for(who, it, &value.vector, NULL);
    case EFFECT_SPIN:
        return object_launch_for(who, it, NULL, &value.vector);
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

shove_status field_write_for(const principal *who, shove_id id, const shove_field *field, shove_value value) {
    shove_world *world = who->world;
    if (who->account && id_kind(id) == SHOVE_KIND_OBJECT)
        return set_attribute(who, object_of(world, id), field, value);
    if (!who->account || id_kind(id) != SHOVE_KIND_JOINT)
        return field_write(world, id, field, value);
    joint *it = joint_at(world, id_slot(id));
    joint_draft planned = joint_draft_of(who, it);
    return permit_joint_field(who, &planned, field, value) ? world->status : joint_set_for(who, it, field, value);
}
