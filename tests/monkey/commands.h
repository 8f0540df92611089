/* A monkey's moves with commands. */
#ifndef SHOVE_TESTS_MONKEY_COMMANDS_H
#define SHOVE_TESTS_MONKEY_COMMANDS_H

#include "monkey/calls.h"

/* The first from some place on in the world's order whose mobility, now or once detached, is this; or else any. */
static inline shove_id any_that_is(monkey *it, shove_mobility mobility) {
    shove_id start = any_object(it);
    for (shove_id id = start; shove_exists(it->world, id); id = shove_next(it->world, id)) {
        shove_object_def def = SHOVE_OBJECT();
        if (!shove_describe(it->world, id, &def) && (def.mobility == mobility || def.detaches_as == mobility))
            return id;
    }
    return start;
}

static inline shove_command command_on(monkey *it, shove_command_type type, shove_id target) {
    shove_command command = SHOVE_COMMAND(.type = type, .target = target, .owner = owner_for(it, target));
    command.history = one_in(&it->from, 4) ? (shove_history)any_option(&it->from, 3) : SHOVE_HISTORY_STEP;
    command.group = command.on = command.local_frame = one_in(&it->from, 2);
    return command;
}

static inline bool give(monkey *it, const shove_command *command) {
    const shove_outcome *outcome = NULL;
    if (it->traces)
        fprintf(stderr, "  command %d by %s: actor %llx, target %llx, %s\n", command->type,
                command->owner ? command->owner : "the level", (unsigned long long)command->actor,
                (unsigned long long)command->target, command->name ? command->name : "");
    it->command = command;
    TRY_MAKING(it, outcome = shove_apply(it->world, command));
    it->command = NULL;
    if (!outcome)
        return false;
    for (size_t i = 0; i < outcome->count; i++)
        REQUIRE(shove_exists(it->world, outcome->ids[i]), "outcome %zu of a command of type %d", i, command->type);
    return true;
}

static inline void move_build(monkey *it) {
    shove_command_type type = (shove_command_type)any_option(&it->from, SHOVE_DO_THAW + 1);
    shove_kind kind = type == SHOVE_DO_SET || type == SHOVE_DO_REMOVE ? any_kind(&it->from) : SHOVE_KIND_OBJECT;
    shove_command command = command_on(it, type, any_id(it, kind));
    shove_pose pose = any_pose(&it->from, 4);
    shove_object_def object;
    shove_joint_def joint;
    command.position = pose.position;
    command.rotation = pose.rotation;
    command.blueprint = it->blueprint;
    if (type == SHOVE_DO_SPAWN) {
        object = any_object_def(it);
        command.object = &object;
    } else if (type == SHOVE_DO_JOIN) {
        joint = any_joint_def(it);
        joint.a = command.target;
        command.joint = &joint;
    } else if (type == SHOVE_DO_PAINT) {
        command.vector = any_sizes(&it->from, 1);
    } else if (type == SHOVE_DO_SET) {
        const shove_field *field = field_to_set(&it->from, kind);
        command.name = field->name;
        command.value = any_value(it, field);
    } else if (type >= SHOVE_DO_SUBTRACT && type <= SHOVE_DO_INTERSECT && one_in(&it->from, 3)) {
        command.other = any_object(it);
    } else if (type >= SHOVE_DO_SUBTRACT && type <= SHOVE_DO_INTERSECT) {
        command.shape = any_shape(it);
        command.position = dvec3_add(shove_position(it->world, command.target), dvec3_scale(pose.position, 0.25));
    }
    give(it, &command);
}

static inline void move_undo(monkey *it) {
    shove_command command = SHOVE_COMMAND(.type = one_in(&it->from, 3) ? SHOVE_DO_REDO : SHOVE_DO_UNDO);
    command.owner = any_owner(it);
    command.name = one_in(&it->from, 4) ? any_player(it) : NULL;
    for (unsigned left = 1 + below(&it->from, 3); left && give(it, &command); left--)
        continue;
}

/* Aims from the actor at some object, and grabs what it sees. */
static inline void move_grab(monkey *it) {
    shove_id actor = any_that_is(it, SHOVE_CHARACTER), target = any_object(it);
    shove_command command = command_on(it, SHOVE_DO_AIM, actor);
    command.actor = actor;
    command.position = dvec3_add(shove_position(it->world, actor), any_vector(&it->from, 0.5));
    shove_vec3 way = dvec3_sub(shove_position(it->world, target), command.position);
    command.rotation = dquat_unit((shove_quat){way.y, -way.x, 0, dvec3_length(way) - way.z + 1e-9});
    give(it, &command);
    command.type = SHOVE_DO_GRAB;
    command.mode = (shove_gun_mode)any_option(&it->from, SHOVE_PLACE + 1);
    give(it, &command);
}

static inline void move_gun(monkey *it) {
    shove_id actor = SHOVE_NO_ID;
    for (size_t i = below(&it->from, 2); shove_gun_holder_at(it->world, i) && !shove_gun_held(it->world, actor); i++)
        actor = shove_gun_holder_at(it->world, i);
    shove_command_type type = (shove_command_type)(SHOVE_DO_AIM + below(&it->from, SHOVE_DO_PUSH - SHOVE_DO_AIM));
    shove_command command = command_on(it, type, actor);
    shove_pose pose = any_pose(&it->from, 1);
    command.actor = actor;
    command.target = one_in(&it->from, 4) ? any_object(it) : SHOVE_NO_ID;
    command.position = dvec3_add(shove_position(it->world, actor), pose.position);
    command.rotation = pose.rotation;
    command.mode = command.on ? SHOVE_PLACE : SHOVE_CARRY;
    command.amount = type == SHOVE_DO_REEL ? any_number(&it->from, 2) : any_size(&it->from, 2);
    command.angle = any_size(&it->from, 1);
    give(it, &command);
}

static inline void move_act(monkey *it) {
    shove_id actor = any_that_is(it, SHOVE_CHARACTER);
    shove_command_type type = (shove_command_type)(SHOVE_DO_PUSH + below(&it->from, SHOVE_DO_BACKEND - SHOVE_DO_PUSH));
    shove_command command = command_on(it, type, actor);
    command.actor = actor;
    command.target = any_object(it);
    command.vector = command.angular = any_vector(&it->from, type == SHOVE_DO_PUSH ? 1000 : 4);
    command.amount = any_size(&it->from, 6);
    command.name = PICK(&it->from, NAMES);
    command.value = shove_number(command.amount);
    give(it, &command);
}

/* Gives a gun the state of another, or its own with a change. */
static inline void move_restore_gun(monkey *it) {
    shove_id model = shove_gun_holder_at(it->world, below(&it->from, 3));
    shove_id holder = one_in(&it->from, 3) ? any_object(it) : model;
    shove_gun_def def = SHOVE_GUN();
    if (!TRY(it, shove_describe_gun(it->world, model, &def)))
        return;
    if (one_in(&it->from, 2))
        def.offset = any_pose(&it->from, 4);
    if (one_in(&it->from, 4))
        def.held = any_object(it);
    if (one_in(&it->from, 4))
        def.tool = any_object(it);
    TRY(it, shove_restore_gun(it->world, holder, &def));
}

static inline void move_capture(monkey *it) {
    shove_id ids[4];
    size_t count = shove_group(it->world, any_object(it), ids, LENGTH(ids) - 1);
    count = count < LENGTH(ids) - 1 ? count : LENGTH(ids) - 1;
    if (one_in(&it->from, 2))
        ids[count++] = any_object(it);
    shove_blueprint *made = NULL;
    if (!TRY_MAKING(it, made = shove_blueprint_capture(it->world, ids, count, NULL)))
        return;
    check_unchanged(it);
    check_world(shove_blueprint_contents(made));
    shove_blueprint_destroy(it->blueprint);
    it->blueprint = made;
}

#endif
