/* The commands that make, change and remove things. */
#include "edit/act.h"

shove_status do_spawn(act *now) {
    if (!act_reserve(now, 1))
        return SHOVE_OUT_OF_MEMORY;
    return act_made(now, shove_spawn_as(now->world, now->owner, now->command->object));
}

shove_status do_join(act *now) {
    if (!act_reserve(now, 1))
        return SHOVE_OUT_OF_MEMORY;
    return act_made(now, shove_join_as(now->world, now->owner, now->command->joint));
}

/* Gathers the target, or its group, checks the owner's right to each, and does the work. */
static shove_status on_targets(act *now, uint32_t how, shove_status (*work)(act *now, const id_array *objects)) {
    shove_world *world = now->world;
    shove_id target = now->command->target;
    object_group group = {0};
    bool found = act_object(now, "target", target) &&
                 (now->command->group ? group_gather(world, &group, target, how) : group_add(world, &group, target));
    shove_status status = found ? SHOVE_OK : world->status;
    for (uint32_t i = 0; i < group.ids.count && !status; i++)
        status = shove_check_edit(world, now->owner, group.ids.items[i]);
    status = status ? status : work(now, &group.ids);
    group_release(world, &group);
    return status;
}

/* A player's removal of a character is refused first: to bring the rest back would give them new ids. */
static shove_status remove_all(act *now, const id_array *objects) {
    for (uint32_t i = 0; now->owner && i < objects->count; i++) {
        shove_id id = objects->items[i];
        if (id_kind(id) == SHOVE_KIND_OBJECT && is_person(object_of(now->world, id)))
            return shove_remove_as(now->world, now->owner, id);
    }
    for (uint32_t i = 0; i < objects->count; i++)
        if (!edit_note(now->world, &now->journal, objects->items[i], NOTE_GOING))
            return SHOVE_OUT_OF_MEMORY;
    shove_status status = SHOVE_OK;
    for (uint32_t i = objects->count; i-- && !status;) /* riders before their carriers */
        status = shove_remove_as(now->world, now->owner, objects->items[i]);
    return status;
}

shove_status do_remove(act *now) {
    shove_id target = now->command->target;
    if (id_kind(target) != SHOVE_KIND_JOINT)
        return on_targets(now, GATHER_RIDERS, remove_all);
    if (!shove_exists(now->world, target))
        return world_fail(now->world, SHOVE_NOT_FOUND, "\"target\" names no joint; it may have been removed");
    return remove_all(now, &(id_array){&target, 1, 1});
}

static shove_status set_noted(act *now, shove_id id, note_depth depth, const char *field, shove_value value) {
    if (!edit_note(now->world, &now->journal, id, depth))
        return SHOVE_OUT_OF_MEMORY;
    return shove_set_as(now->world, now->owner, id, field, value);
}

static shove_status paint_all(act *now, const id_array *objects) {
    shove_value color = {SHOVE_TYPE_VECTOR, .vector = now->command->vector};
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < objects->count && !status; i++)
        status = set_noted(now, objects->items[i], NOTE_ITSELF, "color", color);
    return status;
}

shove_status do_paint(act *now) { return on_targets(now, GATHER_RIDERS, paint_all); }

shove_status do_set(act *now) {
    const shove_command *command = now->command;
    if (command->history == SHOVE_HISTORY_NONE)
        return shove_set_as(now->world, now->owner, command->target, command->name, command->value);
    return set_noted(now, command->target, NOTE_FITTINGS, command->name, command->value);
}

shove_status act_set_frozen(act *now, const id_array *objects, bool frozen) {
    shove_status status = SHOVE_OK;
    for (uint32_t i = 0; i < objects->count && !status; i++) {
        const object *it = object_of(now->world, objects->items[i]);
        if (has_body(it) && it->mobility != SHOVE_ANCHORED && SETTING(it, bool, frozen) != frozen)
            status =
                set_noted(now, objects->items[i], frozen ? NOTE_ITSELF : NOTE_MOVING, "frozen", shove_boolean(frozen));
    }
    return status;
}

static shove_status thaw_all(act *now, const id_array *objects) { return act_set_frozen(now, objects, false); }
static shove_status freeze_all(act *now, const id_array *objects) { return act_set_frozen(now, objects, true); }

shove_status do_thaw(act *now) { return on_targets(now, 0, thaw_all); }
shove_status do_freeze_target(act *now) { return on_targets(now, 0, freeze_all); }

static const shove_pieces *combine(const act *now) {
    const shove_command *command = now->command;
    shove_solid_operation operation = command->type == SHOVE_DO_SUBTRACT ? SHOVE_SUBTRACT
                                      : command->type == SHOVE_DO_UNITE  ? SHOVE_UNITE
                                                                         : SHOVE_INTERSECT;
    if (command->other)
        return shove_combine_objects(now->world, now->owner, operation, command->target, command->other);
    return shove_combine_with_part(
        now->world, now->owner, operation, command->target,
        &SHOVE_PART(.shape = command->shape, .position = command->position, .rotation = command->rotation));
}

static bool note_operand(act *now, const char *field, shove_id id) {
    return act_object(now, field, id) && shove_check_edit(now->world, now->owner, id) == SHOVE_OK &&
           edit_note(now->world, &now->journal, id, NOTE_GOING);
}

shove_status do_combine(act *now) {
    const shove_command *command = now->command;
    if (!command->other == !command->shape)
        return world_fail(now->world, SHOVE_INVALID, "either \"other\" or \"shape\" must be given");
    if (!note_operand(now, "target", command->target) ||
        (command->other && !note_operand(now, "other", command->other)))
        return now->world->status;
    const shove_pieces *pieces = combine(now);
    if (!pieces)
        return now->world->status;
    if (!act_reserve(now, pieces->count)) {
        for (size_t i = 1; i < pieces->count; i++)
            shove_remove(now->world, pieces->ids[i]);
        return SHOVE_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < pieces->count; i++)
        act_made(now, pieces->ids[i]);
    guns_review(now->world, guns_of(now->world));
    return SHOVE_OK;
}
