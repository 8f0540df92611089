/* The public calls that ask the owners' rules about a change, for a tool that then makes it with the level's calls. */
#include "systems/owners/rights/joining.h"
#include "systems/owners/rights/placing.h"

shove_status shove_check_edit(shove_world *world, const char *owner, shove_id id) {
    principal who;
    if (shove_may_edit(world, owner, id))
        return SHOVE_OK;
    return world_finish(world, principal_open(world, owner, &who) ? world->status : check_edit(&who, id));
}

shove_status shove_check_room_for(shove_world *world, const char *owner, size_t objects, size_t joints) {
    principal who;
    return world_finish(world,
                        principal_open(world, owner, &who) ? world->status : check_room_for(&who, objects, joints));
}

shove_status shove_check_placing(shove_world *world, const char *owner, shove_id id, const shove_object_def *def) {
    principal who;
    return world_finish(world, principal_open(world, owner, &who) ? world->status : check_placing(&who, id, def));
}

shove_status shove_check_joining(shove_world *world, const char *owner, const shove_joint_def *def, double *cost) {
    principal who;
    shove_joint_def checked;
    *cost = 0;
    if (is_level(owner))
        return SHOVE_OK;
    if (!def_import(SHOVE_KIND_JOINT, &checked, def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    return world_finish(world,
                        principal_open(world, owner, &who) ? world->status : check_joining(&who, &checked, cost));
}
