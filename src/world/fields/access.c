#include "world/fields/access.h"

#include "geometry/build.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/body.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"
#include "world/systems.h"
#include <string.h>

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

shove_status read_from_plan(shove_world *world, shove_id id, const shove_field *field, shove_value *value) {
    shove_object_def def;
    body_plan plan;
    object_describe(world, object_of(world, id), &def);
    if (body_plan_make(world, &def, &plan) != SHOVE_OK)
        return world->status;
    shape_release(plan.body.shape);
    *value = field->type == SHOVE_TYPE_TENSOR ? (shove_value){SHOVE_TYPE_TENSOR} : shove_number(plan.volume);
    if (field->type == SHOVE_TYPE_TENSOR)
        memcpy(value->tensor, plan.body.inertia, sizeof value->tensor);
    return SHOVE_OK;
}

shove_status read_mass(shove_world *world, shove_id id, const shove_field *field, shove_value *value) {
    const object *it = object_of(world, id);
    *value =
        IS_ATTRIBUTE(field, mass) ? shove_number(it->mass) : shove_vector(it->center.x, it->center.y, it->center.z);
    return SHOVE_OK;
}

shove_status read_asleep(shove_world *world, shove_id id, const shove_field *field, shove_value *value) {
    (void)field;
    *value = shove_boolean(shove_is_asleep(world, id));
    return SHOVE_OK;
}

static shove_status get(shove_world *world, shove_id id, const char *name, shove_value *value) {
    const shove_field *field = NULL;
    *value = shove_none();
    if (field_lookup(world, id, name, &field) != SHOVE_OK)
        return SHOVE_NOT_FOUND;
    if (row_of(field)->read)
        return row_of(field)->read(world, id, field, value);
    if (id_kind(id) == SHOVE_KIND_OBJECT) {
        shove_object_def def;
        object_describe(world, object_of(world, id), &def);
        *value = shove_field_read(field, &def);
    } else if (id_kind(id) == SHOVE_KIND_JOINT) {
        *value = joint_get(world, joint_at(world, id_slot(id)), field);
    } else {
        *value = shove_field_read(field, record_def(world, id));
    }
    return SHOVE_OK;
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
    for (int i = 0; i < 3; i++) /* the halves round differently, and a load would make them equal */
        inertia[(i + 1) % 3][i] = inertia[i][(i + 1) % 3];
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
    else if (IS_ATTRIBUTE(field, scale) && (is_set(def->mass) || handler_of(it->mobility)->usual_mass > 0))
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
    if (row_of(field)->implies)
        row_of(field)->implies(def);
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
    default:
        return settings_put(&world->texts, &it->settings, field, value) ? SHOVE_OK : fail_for_memory(world);
    }
}

/* For a descriptor that is kept whole, and holds its texts. */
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

shove_status write_sleep(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    if (value.boolean != world->def.sleep)
        world->backend->set_sleep(world->physics, value.boolean);
    return field_write_plainly(world, id, field, value);
}

shove_status write_gravity(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    if (!same_vector(world->def.gravity, value.vector))
        FOR_EACH_SLOT (&world->objects, slot)
            if (object_at(world, slot)->motion == SHOVE_MOTION_DYNAMIC)
                world->backend->wake(world->physics, object_at(world, slot)->body);
    return field_write_plainly(world, id, field, value);
}

shove_status field_check_write(shove_world *world, const shove_field *field, shove_value *value) {
    if (field->flags & (SHOVE_FIELD_READ_ONLY | SHOVE_FIELD_FIXED))
        return world_fail(world, SHOVE_INVALID, "\"%s\" %s", field->name,
                          field->flags & SHOVE_FIELD_FIXED ? "cannot be changed once it is made" : "is read-only");
    return field_accept(field, value, world_refusal(world)) ? SHOVE_OK : fail_as_worded(world);
}

shove_status field_write_plainly(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    if (row_of(field)->effect == EFFECT_NAME)
        return record_rename(world, id, value.type == SHOVE_TYPE_TEXT ? value.text : NULL);
    if (id_kind(id) == SHOVE_KIND_OBJECT)
        return write_attribute(world, object_of(world, id), field, &value);
    if (id_kind(id) == SHOVE_KIND_JOINT)
        return joint_set(world, joint_at(world, id_slot(id)), field, &value);
    return write_member(world, record_def(world, id), field, value);
}

/* An attribute that is only stored does not pass through `object_configure`, which would ask the systems. */
static shove_status check_stored(shove_world *world, shove_id id, const shove_field *field, const shove_value *value) {
    if (id_kind(id) != SHOVE_KIND_OBJECT || row_of(field)->effect == EFFECT_REBUILD ||
        !systems_have(world, HOOK_INDEX(check)))
        return SHOVE_OK;
    shove_object_def def;
    return object_describe_changed(world, object_of(world, id), field, value, &def) ? world->status
                                                                                    : systems_check(world, &def);
}

shove_status field_write(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    if (check_stored(world, id, field, &value) != SHOVE_OK)
        return world->status;
    return (row_of(field)->write ? row_of(field)->write : field_write_plainly)(world, id, field, value);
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
