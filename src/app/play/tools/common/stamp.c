#include "app/play/tools/common/stamp.h"

#include <stdlib.h>

#include "app/play/tools/common/targets.h"
#include "shove/solids.h"

/* Widens `low` and `high` to hold the object's shape, if there is memory to find it. */
static void add_bounds(shove_world *world, shove_id object, dvec3 *low, dvec3 *high) {
    shove_object_def def = SHOVE_OBJECT(.shape = NULL);
    if (shove_describe(world, object, &def) != SHOVE_OK || !def.shape)
        return;
    const shove_skin *skin = shove_shape_surface(world, def.shape, 16);
    if (!skin)
        return;
    for (size_t i = 0; i < skin->point_count; i++) {
        dvec3 at = pose_point((shove_pose){def.position, def.rotation}, dvec3_mul(skin->points[i], def.scale));
        *low = (dvec3){fmin(low->x, at.x), fmin(low->y, at.y), fmin(low->z, at.z)};
        *high = (dvec3){fmax(high->x, at.x), fmax(high->y, at.y), fmax(high->z, at.z)};
    }
    shove_skin_release(skin);
}

void stamp_release(tool_stamp *stamp) {
    shove_blueprint_destroy(stamp->owned);
    *stamp = (tool_stamp){0};
}

void stamp_set(tool_stamp *stamp, const shove_blueprint *blueprint, shove_blueprint *owned, display_text name) {
    stamp_release(stamp);
    dvec3 low = {INFINITY, INFINITY, INFINITY}, high = dvec3_scale(low, -1);
    shove_world *contents = shove_blueprint_contents(blueprint);
    for (shove_id id = shove_first(contents, SHOVE_KIND_OBJECT); id; id = shove_next(contents, id))
        add_bounds(contents, id, &low, &high);
    if (low.y > high.y)
        low = high = (dvec3){0, 0, 0};
    *stamp = (tool_stamp){blueprint, owned, name, low, high};
}

shove_blueprint *tool_capture(play_toolbox *tools) {
    shove_world *world = tools->session->world;
    shove_id held = shove_gun_held(world, tools->player->body);
    tool_release_buttons(tools);
    tool_aim(tools);
    shove_id object = held                         ? held
                      : player_seat(tools->player) ? player_seat(tools->player)
                                                   : tool_require_target(tools);
    if (!object)
        return NULL;
    size_t count = 0;
    shove_id *ids = session_group(tools->session, object, &count);
    dvec3 low = {INFINITY, INFINITY, INFINITY}, high = dvec3_scale(low, -1);
    for (size_t i = 0; i < count; i++)
        add_bounds(world, ids[i], &low, &high);
    /* Its origin is the middle of its bottom, and its front is the side of the object that is turned away. */
    dvec3 ahead = dquat_rotate(rotation_about(UPWARD, tools->player->yaw), FORWARD);
    shove_pose origin = {{(low.x + high.x) / 2, low.y, (low.z + high.z) / 2},
                         look_rotation(UPWARD, nearest_axis(shove_rotation(world, object), ahead))};
    shove_blueprint *blueprint = shove_blueprint_capture(world, ids, count, low.y <= high.y ? &origin : NULL);
    free(ids);
    if (!blueprint)
        log_add(tools->log, LOG_PROBLEM, "%s", shove_error(world));
    return blueprint;
}
