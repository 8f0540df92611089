/* The public calls that act for an owner. Each fills in a request and sends it down the corridor. */
#include "edit/corridor.h"

const shove_outcome *shove_apply(shove_world *world, const shove_command *command) {
    request asked = {REQUEST_COMMAND};
    if (struct_import(&asked.command, sizeof *command, command, world_refusal(world)))
        edit_submit(world, &asked);
    else
        world_finish(world, fail_as_worded(world));
    return asked.result.outcome;
}

shove_id shove_spawn_as(shove_world *world, const char *owner, const shove_object_def *def) {
    request asked = {REQUEST_SPAWN, .command = {.owner = owner, .object = def}};
    edit_submit(world, &asked);
    return asked.result.made;
}

shove_id shove_join_as(shove_world *world, const char *owner, const shove_joint_def *def) {
    request asked = {REQUEST_JOIN, .command = {.owner = owner, .joint = def}};
    edit_submit(world, &asked);
    return asked.result.made;
}

shove_status shove_remove_as(shove_world *world, const char *owner, shove_id id) {
    return edit_submit(world, &(request){REQUEST_REMOVE, .command = {.owner = owner, .target = id}});
}

shove_status shove_set_as(shove_world *world, const char *owner, shove_id id, const char *field, shove_value value) {
    return edit_submit(
        world, &(request){REQUEST_SET, .command = {.owner = owner, .target = id, .name = field, .value = value}});
}

shove_status shove_set_pose_as(shove_world *world, const char *owner, shove_id id, shove_pose pose) {
    shove_command move = {.owner = owner, .target = id, .position = pose.position, .rotation = pose.rotation};
    return edit_submit(world, &(request){REQUEST_MOVE, .command = move});
}

shove_status shove_attach_as(shove_world *world, const char *owner, shove_id rider, shove_id carrier) {
    return edit_submit(world,
                       &(request){REQUEST_ATTACH, .command = {.owner = owner, .target = rider, .other = carrier}});
}

shove_status shove_detach_as(shove_world *world, const char *owner, shove_id rider) {
    return edit_submit(world, &(request){REQUEST_DETACH, .command = {.owner = owner, .target = rider}});
}

static shove_status add_load(shove_world *world, const char *owner, shove_id id, applied_load load) {
    return edit_submit(world, &(request){REQUEST_ADD_LOAD, .command = {.owner = owner, .target = id}, .load = &load});
}

shove_status shove_add_force_as(shove_world *world, const char *owner, shove_id id, shove_vec3 force,
                                const shove_vec3 *point) {
    return add_load(world, owner, id, (applied_load){"force", .linear = force, .point = point});
}

shove_status shove_add_impulse_as(shove_world *world, const char *owner, shove_id id, shove_vec3 impulse,
                                  const shove_vec3 *point) {
    return add_load(world, owner, id, (applied_load){"impulse", true, .linear = impulse, .point = point});
}

shove_status shove_add_torque_as(shove_world *world, const char *owner, shove_id id, shove_vec3 torque) {
    return add_load(world, owner, id, (applied_load){"torque", .angular = torque});
}

shove_status shove_add_angular_impulse_as(shove_world *world, const char *owner, shove_id id,
                                          shove_vec3 angular_impulse) {
    return add_load(world, owner, id, (applied_load){"angular_impulse", true, .angular = angular_impulse});
}

const shove_push_result *shove_push_as(shove_world *world, const char *owner, const shove_push_def *def) {
    request asked = {REQUEST_PUSH, .command.owner = owner, .push = def};
    edit_submit(world, &asked);
    return asked.result.push;
}

const shove_push_result *shove_push(shove_world *world, const shove_push_def *def) {
    return shove_push_as(world, NULL, def);
}

const shove_pieces *shove_combine_objects(shove_world *world, const char *owner, shove_solid_operation operation,
                                          shove_id a, shove_id b) {
    request asked = {REQUEST_CUT, .command = {.owner = owner, .target = a, .other = b}, .cut = {operation}};
    edit_submit(world, &asked);
    return asked.result.pieces;
}

const shove_pieces *shove_combine_with_part(shove_world *world, const char *owner, shove_solid_operation operation,
                                            shove_id a, const shove_part_def *b) {
    request asked = {REQUEST_CUT, .command = {.owner = owner, .target = a}, .cut = {operation, true, b}};
    edit_submit(world, &asked);
    return asked.result.pieces;
}

const shove_pieces *shove_subtract(shove_world *world, shove_id a, shove_id b) {
    return shove_combine_objects(world, NULL, SHOVE_SUBTRACT, a, b);
}

const shove_pieces *shove_unite(shove_world *world, shove_id a, shove_id b) {
    return shove_combine_objects(world, NULL, SHOVE_UNITE, a, b);
}

const shove_pieces *shove_intersect(shove_world *world, shove_id a, shove_id b) {
    return shove_combine_objects(world, NULL, SHOVE_INTERSECT, a, b);
}
