#include "app/play/tools/common/targets.h"

shove_id tool_require_target(play_toolbox *tools) {
    if (!tools->hit.object)
        log_add(tools->log, LOG_NOTICE, "Point at something within %.0f m", tool_reach(tools));
    return tools->hit.object;
}

bool tool_pick_pair(play_toolbox *tools) {
    shove_id object = tool_require_target(tools);
    if (!object)
        return false;
    if (tools->picked.object && tools->picked.object != object)
        return true;
    shove_pose pose = shove_object_pose(tools->session->world, object);
    tools->picked = (tool_pick){object, dquat_unrotate(pose.rotation, dvec3_sub(tools->hit.point, pose.position)),
                                dquat_unrotate(pose.rotation, tools->hit.normal)};
    log_add(tools->log, LOG_DETAIL, "Picked %s", session_object_label(tools->session, object).text);
    return false;
}

dvec3 tool_picked_point(const play_toolbox *tools) {
    return pose_point(shove_object_pose(tools->session->world, tools->picked.object), tools->picked.point);
}

dvec3 tool_picked_normal(const play_toolbox *tools) {
    return dquat_rotate(shove_rotation(tools->session->world, tools->picked.object), tools->picked.normal);
}

void preview_targets(play_toolbox *tools, tool_preview *preview) {
    shove_id aimed = tools->hit.object, picked = tools->picked.object;
    preview_highlight(preview, picked, PICKED_COLOR);
    if (aimed != picked && !session_is_anchored(tools->session, aimed))
        preview_highlight(preview, aimed, AIMED_COLOR);
}
