#include "edit/commands/copying.h"

#include "edit/blueprints/copying.h"
#include "world/objects/pose.h"

static shove_status copy(transaction *tx, shove_world *from, const object_group *objects, shove_pose move,
                         bool at_rest) {
    return copy_objects(
        &(copy_job){from, &tx->who, objects, move, at_rest, .journal = &tx->journal, .copies = &tx->ids});
}

shove_status do_duplicate(transaction *tx) {
    shove_world *world = tx->world;
    const shove_command *command = tx->command;
    object_group group = {0};
    shove_status status = tx_gather_targets(tx, GATHER_RIDERS, &group);
    if (status == SHOVE_OK) {
        shove_pose was = object_state(world, object_of(world, command->target)).pose;
        was.rotation = dquat_unit(was.rotation);
        shove_pose move =
            pose_mul((shove_pose){command->position, command->rotation}, pose_relative(was, POSE_IDENTITY));
        status = copy(tx, world, &group, move, true);
    }
    group_release(world, &group);
    return status;
}

shove_status do_blueprint(transaction *tx) {
    const shove_command *command = tx->command;
    shove_world *contents = shove_blueprint_contents(command->blueprint);
    object_group all = {0};
    bool listed = true;
    for (shove_id id = shove_first(contents, SHOVE_KIND_OBJECT); id && listed; id = shove_next(contents, id))
        listed = group_add(tx->world, &all, id);
    shove_status status = listed ? copy(tx, contents, &all, (shove_pose){command->position, command->rotation}, false)
                                 : SHOVE_OUT_OF_MEMORY;
    group_release(tx->world, &all);
    return status;
}
