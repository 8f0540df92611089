#include "world/access.h"

#include "geometry/build.h"
#include "systems/characters/character.h"
#include "systems/owners/accounts.h"
#include "systems/owners/throttle.h"
#include "systems/rooms/rooms.h"
#include "systems/rooms/tree.h"
#include "systems/tanks/tanks.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/body.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#include <string.h>

static shove_value vector_value(dvec3 v) { return shove_vector(v.x, v.y, v.z); }

shove_status field_lookup(shove_world *world, shove_id id, const char *name, const shove_field **field) {
    shove_kind kind = id_kind(id);
    if (id != SHOVE_THE_WORLD && !world_lookup(world, kind, id))
        return SHOVE_NOT_FOUND;
    *field = shove_field_find(kind, name);
    if (*field)
        return SHOVE_OK;
    const shove_field *near = shove_field_suggest(kind, name);
    world_fail(world, SHOVE_NOT_FOUND, "\"%.100s\" is not %s%s%s%s", name ? name : "",
               kind == SHOVE_KIND_OBJECT ? "an attribute" : "a field", near ? "; did you mean \"" : "",
               near ? near->name : "", near ? "\"?" : "");
    return SHOVE_NOT_FOUND;
}

static shove_status read_mass(shove_world *world, const object *it, const shove_field *field, shove_value *value) {
    shove_object_def def;
    body_plan plan;
    object_describe(world, it, &def);
    if (body_plan_make(world, &def, &plan) != SHOVE_OK)
        return world->status;
    shape_release(plan.body.shape);
    *value = field->type == SHOVE_TYPE_TENSOR ? (shove_value){SHOVE_TYPE_TENSOR} : shove_number(plan.volume);
    if (field->type == SHOVE_TYPE_TENSOR)
        memcpy(value->tensor, plan.body.inertia, sizeof value->tensor);
    return SHOVE_OK;
}

static shove_status read_derived(shove_world *world, const object *it, const shove_field *field, shove_value *value) {
    if (strcmp(field->name, "volume") == 0)
        return read_mass(world, it, field, value);
    if (strcmp(field->name, "mode") == 0) {
        *value = it->mobility == SHOVE_CHARACTER ? shove_choice((int)((character *)it->driver)->mode) : shove_none();
        return SHOVE_OK;
    }
    if (strcmp(field->name, "asleep") == 0) {
        *value = shove_boolean(shove_is_asleep(world, id_of(world, it)));
        return SHOVE_OK;
    }
    if (strcmp(field->name, "stopped") == 0) {
        *value = shove_boolean(false);
        if (!rooms_foresee_stopped(world, object_at(world, slot_of(world, it)), &value->boolean))
            return fail_for_memory(world);
        value->boolean |= throttle_holds(world, it);
        return SHOVE_OK;
    }
    if (!room_tree_build(world))
        return fail_for_memory(world);
    uint32_t slot = room_holding(world, object_state(world, it).pose.position, it->room);
    *value = slot ? shove_id_value(registry_id(&world->rooms, slot)) : shove_none();
    return SHOVE_OK;
}

static shove_status read_attribute(shove_world *world, const object *it, const shove_field *field, shove_value *value) {
    if (field->flags & SHOVE_FIELD_READ_ONLY)
        return read_derived(world, it, field, value);
    if (IS_ATTRIBUTE(field, inertia))
        return read_mass(world, it, field, value);
    shove_object_def def;
    object_describe(world, it, &def);
    *value = IS_ATTRIBUTE(field, mass)             ? shove_number(it->mass)
             : IS_ATTRIBUTE(field, center_of_mass) ? vector_value(it->center)
                                                   : shove_field_read(field, &def);
    return SHOVE_OK;
}

static shove_status read_room(shove_world *world, const room *it, const shove_field *field, shove_value *value) {
    bool derived = field->flags & SHOVE_FIELD_READ_ONLY;
    *value = derived ? shove_boolean(false) : shove_field_read(field, &it->def);
    return !derived || rooms_foresee_running(world, it, &value->boolean) ? SHOVE_OK : fail_for_memory(world);
}

static shove_status get(shove_world *world, shove_id id, const char *name, shove_value *value) {
    const shove_field *field = NULL;
    *value = shove_none();
    if (field_lookup(world, id, name, &field) != SHOVE_OK)
        return SHOVE_NOT_FOUND;
    switch (id_kind(id)) {
    case SHOVE_KIND_OBJECT:
        return read_attribute(world, object_at(world, id_slot(id)), field, value);
    case SHOVE_KIND_ROOM:
        return read_room(world, room_at(world, id_slot(id)), field, value);
    case SHOVE_KIND_JOINT:
        *value = joint_get(world, joint_at(world, id_slot(id)), field);
        return SHOVE_OK;
    case SHOVE_KIND_PATH:
        *value = shove_field_read(field, &((const path *)registry_at(&world->paths, id_slot(id)))->def);
        return SHOVE_OK;
    default:
        *value = shove_field_read(field, &world->def);
        return SHOVE_OK;
    }
}

shove_status shove_get(shove_world *world, shove_id id, const char *field, shove_value *value) {
    shove_value unwanted;
    return world_finish_for(world, id, get(world, id, field, value ? value : &unwanted));
}

static dvec3 stretch_between(dvec3 from, dvec3 to) { return (dvec3){to.x / from.x, to.y / from.y, to.z / from.z}; }

/* A given inertia follows the matter: its second moments stretch with the axes, and grow with the mass. */
static void stretch_inertia(double inertia[3][3], dvec3 stretch, double mass_ratio) {
    const double by[3] = {stretch.x, stretch.y, stretch.z};
    double half_trace = (inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2, moments[3];
    for (int i = 0; i < 3; i++)
        moments[i] = fmax(half_trace - inertia[i][i], 1e-9 * half_trace) * by[i] * by[i];
    bool even = stretch.x == stretch.y && stretch.y == stretch.z;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inertia[i][j] = mass_ratio * (i == j && !even ? moments[(i + 1) % 3] + moments[(i + 2) % 3]
                                                          : inertia[i][j] * by[i] * by[j]);
}

static bool is_in_range(shove_world *world, const shove_object_def *def, const char *name) {
    const shove_field *field = shove_field_find(SHOVE_KIND_OBJECT, name);
    shove_value value = shove_field_read(field, def);
    return field_accept(field, &value, world_refusal(world));
}

/* What was given outright changes as it would have if it had been worked out. False if that takes it out of range. */
static bool carry_mass_over(shove_world *world, const object *it, const shove_field *field, dvec3 stretch,
                            shove_object_def *def) {
    double ratio = stretch.x * stretch.y * stretch.z;
    if (IS_ATTRIBUTE(field, density))
        def->mass = SHOVE_UNSET;
    else if (IS_ATTRIBUTE(field, scale) && (is_set(def->mass) || it->mobility == SHOVE_CHARACTER))
        def->mass = it->mass * ratio;
    else if (IS_ATTRIBUTE(field, mass) && is_set(def->mass) && it->mass > 0)
        ratio = def->mass / it->mass;
    if (is_set(def->center_of_mass.x))
        def->center_of_mass = dvec3_mul(def->center_of_mass, stretch);
    if (IS_ATTRIBUTE(field, scale) && !(is_in_range(world, def, "mass") && is_in_range(world, def, "center_of_mass")))
        return false;
    if (!is_set(def->inertia[0][0]) || IS_ATTRIBUTE(field, inertia))
        return true;
    stretch_inertia(def->inertia, stretch, ratio);
    return is_in_range(world, def, "inertia");
}

shove_status object_describe_changed(shove_world *world, const object *it, const shove_field *field,
                                     const shove_value *value, shove_object_def *def) {
    object_describe(world, it, def);
    dvec3 before = def->scale;
    field_store(field, (char *)def + row_of(field)->offset, value);
    if (IS_ATTRIBUTE(field, path))
        def->path_time = 0;
    return carry_mass_over(world, it, field, stretch_between(before, def->scale), def) ? SHOVE_OK
                                                                                       : fail_as_worded(world);
}

static shove_status rebuild(shove_world *world, object *it, const shove_field *field, const shove_value *value) {
    shove_object_def def;
    dvec3 before = SETTING(it, dvec3, scale);
    if (object_describe_changed(world, it, field, value, &def) || object_configure(world, it, &def))
        return world->status;
    if (IS_ATTRIBUTE(field, scale))
        joints_move_frames(world, it, DQUAT_IDENTITY, stretch_between(before, def.scale));
    return SHOVE_OK;
}

static shove_status write_script(shove_world *world, object *it, const shove_field *field, const shove_value *value) {
    const char *before = SETTING(it, stored_text, script_source);
    accounts_leave(world, it);
    bool stored = settings_put(&world->texts, &it->settings, field, value);
    accounts_enter(world, it, it->account);
    if (SETTING(it, stored_text, script_source) != before)
        extensions_script_changed(world, id_of(world, it));
    return stored ? SHOVE_OK : fail_for_memory(world);
}

/* A character's owner may follow its name. */
static shove_status rename_object(shove_world *world, object *it, const char *name) {
    shove_object_def def;
    object_describe(world, it, &def);
    def.name = name;
    uint32_t account = 0;
    if (!account_open(world, owner_named_by(&def), &account))
        return fail_for_memory(world);
    shove_status status = record_rename(world, id_of(world, it), name);
    if (status == SHOVE_OK && account != it->account) {
        accounts_leave(world, it);
        accounts_enter(world, it, account);
        extensions_script_changed(world, id_of(world, it));
    }
    return status;
}

static shove_status write_attribute(shove_world *world, object *it, const shove_field *field,
                                    const shove_value *value) {
    switch (row_of(field)->effect) {
    case EFFECT_REBUILD:
        return rebuild(world, it, field, value);
    case EFFECT_PLACE:
        return object_place(world, it, (shove_pose){value->vector, object_state(world, it).pose.rotation});
    case EFFECT_TURN:
        return object_place(world, it, (shove_pose){object_state(world, it).pose.position, value->rotation});
    case EFFECT_VELOCITY:
        return object_launch(world, it, &value->vector, NULL);
    case EFFECT_SPIN:
        return object_launch(world, it, NULL, &value->vector);
    case EFFECT_TANK:
        return tank_set_fill(world, it, value->number) ? SHOVE_OK : fail_for_memory(world);
    case EFFECT_NAME:
        return rename_object(world, it, value->type == SHOVE_TYPE_TEXT ? value->text : NULL);
    case EFFECT_SCRIPT:
        return write_script(world, it, field, value);
    case EFFECT_WATCH:
        object_watch(world, it, value->boolean);
        return SHOVE_OK;
    default:
        if (!settings_put(&world->texts, &it->settings, field, value))
            return fail_for_memory(world);
        if (row_of(field)->effect == EFFECT_CONTROL && it->mobility == SHOVE_CHARACTER)
            character_read_orders(it);
        return SHOVE_OK;
    }
}

/* For a descriptor that is kept whole, and owns its texts. */
static shove_status write_member(shove_world *world, void *def, const shove_field *field, shove_value value) {
    if (field->type == SHOVE_TYPE_TEXT) {
        const char *stored = value.type == SHOVE_TYPE_TEXT ? text_keep(&world->texts, value.text) : NULL;
        if (value.type == SHOVE_TYPE_TEXT && !stored)
            return fail_for_memory(world);
        text_drop(&world->texts, shove_field_read(field, def).text);
        value.text = stored;
    }
    field_store(field, (char *)def + row_of(field)->offset, &value);
    return SHOVE_OK;
}

static shove_status write_world(shove_world *world, const shove_field *field, const shove_value *value) {
    shove_world_def before = world->def;
    if (row_of(field)->effect == EFFECT_TANK)
        tanks_settle(world);
    if (write_member(world, &world->def, field, *value) != SHOVE_OK)
        return world->status;
    if (row_of(field)->effect == EFFECT_BUDGET)
        accounts_follow_budgets(world);
    if (world->def.script_source != before.script_source)
        extensions_script_changed(world, SHOVE_THE_WORLD);
    if (world->def.sleep != before.sleep)
        world->backend->set_sleep(world->physics, world->def.sleep);
    if (is_zero(dvec3_sub(world->def.gravity, before.gravity)))
        return SHOVE_OK;
    for (uint32_t slot = world->objects.first; slot; slot = object_at(world, slot)->entry.order.next)
        if (object_at(world, slot)->motion == SHOVE_MOTION_DYNAMIC)
            world->backend->wake(world->physics, object_at(world, slot)->body);
    return SHOVE_OK;
}

shove_status field_check_write(shove_world *world, const shove_field *field, shove_value *value) {
    if (field->flags & (SHOVE_FIELD_READ_ONLY | SHOVE_FIELD_FIXED))
        return world_fail(world, SHOVE_INVALID, "\"%s\" %s", field->name,
                          field->flags & SHOVE_FIELD_FIXED ? "cannot be changed once it is made" : "is read-only");
    return field_accept(field, value, world_refusal(world)) ? SHOVE_OK : fail_as_worded(world);
}

shove_status field_write(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    if (row_of(field)->effect == EFFECT_NAME && id_kind(id) != SHOVE_KIND_OBJECT)
        return record_rename(world, id, value.type == SHOVE_TYPE_TEXT ? value.text : NULL);
    switch (id_kind(id)) {
    case SHOVE_KIND_OBJECT:
        return write_attribute(world, object_at(world, id_slot(id)), field, &value);
    case SHOVE_KIND_JOINT:
        return joint_set(world, joint_at(world, id_slot(id)), field, &value);
    case SHOVE_KIND_ROOM:
        return write_member(world, &room_at(world, id_slot(id))->def, field, value);
    default:
        return write_world(world, field, &value);
    }
}

static shove_status set(shove_world *world, shove_id id, const char *name, shove_value value) {
    const shove_field *field = NULL;
    if (field_lookup(world, id, name, &field) != SHOVE_OK)
        return SHOVE_NOT_FOUND;
    return field_check_write(world, field, &value) ? world->status : field_write(world, id, field, value);
}

shove_status shove_set(shove_world *world, shove_id id, const char *field, shove_value value) {
    return world_finish_for(world, id, set(world, id, field, value));
}
