#include "app/play/tools/joints.h"

#include "app/play/tools/common/targets.h"

static const double MOTOR_TORQUE = 60; /* N m for each kilogram that it turns */
static const double PIVOT_SNAP = 0.15; /* m: a pivot this near to the line through the middle goes onto it */

static dvec3 pivot_at(const play_toolbox *tools, shove_id object, dvec3 point, dvec3 axis) {
    dvec3 off_middle = project_on_plane(dvec3_sub(point, shove_position(tools->session->world, object)), axis);
    return dvec3_length(off_middle) < PIVOT_SNAP ? dvec3_sub(point, off_middle) : point;
}

static shove_joint_def joint_to_make(const play_toolbox *tools) {
    shove_joint_def joint = SHOVE_JOINT(.type = SHOVE_WELD, .a = tools->hit.object, .b = tools->picked.object,
                                        .anchor = tool_picked_point(tools));
    if (tools->current == &ROPE_TOOL) {
        joint.type = SHOVE_DISTANCE;
        joint.anchor_b = joint.anchor;
        joint.anchor = tools->hit.point;
        joint.limits = (shove_range){0, dvec3_length(dvec3_sub(joint.anchor, joint.anchor_b)) + tools->rope_slack};
        joint.collide = true;
    } else if (tools->current != &WELD_TOOL) {
        joint.type = SHOVE_HINGE;
        joint.axis = tool_picked_normal(tools);
        joint.anchor = pivot_at(tools, joint.b, joint.anchor, joint.axis);
    }
    if (tools->current == &MOTOR_TOOL) {
        shove_id turned = session_is_anchored(tools->session, joint.b) ? joint.a : joint.b;
        joint.motor = (shove_motor){tools->motor_speed, MOTOR_TORQUE * session_group_mass(tools->session, turned)};
    }
    return joint;
}

static void join(play_toolbox *tools) {
    shove_joint_def joint = joint_to_make(tools);
    tools->picked.object = SHOVE_NO_ID;
    if (PLAYER_DO(tools->player, JOIN, .joint = &joint))
        log_add(tools->log, LOG_NOTICE, "%s between %s and %s", tools->current->name,
                session_object_label(tools->session, joint.b).text, session_object_label(tools->session, joint.a).text);
}

void remove_joints(play_toolbox *tools) {
    shove_id object = tool_require_target(tools);
    if (!object)
        return;
    size_t count = 0;
    for (shove_id joint; (joint = shove_next_joint(tools->session->world, object, SHOVE_NO_ID)); count++)
        if (!PLAYER_DO(tools->player, REMOVE, .target = joint,
                       .history = count ? SHOVE_HISTORY_MERGE : SHOVE_HISTORY_STEP))
            return;
    log_add(tools->log, LOG_NOTICE, "Removed %zu joint%s of %s", count, count == 1 ? "" : "s",
            session_object_label(tools->session, object).text);
}

static void use(play_toolbox *tools, tool_input input) {
    if (input == INPUT_PRIMARY && tool_pick_pair(tools))
        join(tools);
    else if (input == INPUT_SECONDARY)
        tools->picked.object = SHOVE_NO_ID;
    else if (input == INPUT_RELOAD)
        remove_joints(tools);
    else if (tools->current == &ROPE_TOOL)
        adjust_by_step(&tools->rope_slack, input, 0.25, 0, 50);
    else if (tools->current == &MOTOR_TOOL)
        adjust_by_step(&tools->motor_speed, input, 1, -30, 30);
}

static void preview_axis(const play_toolbox *tools, tool_preview *preview, shove_id object, dvec3 point, dvec3 axis) {
    dvec3 pivot = pivot_at(tools, object, point, axis);
    preview_line(preview, dvec3_add_scaled(pivot, axis, -0.5), dvec3_add_scaled(pivot, axis, 0.5), MAKING_COLOR);
}

static void show(play_toolbox *tools, tool_preview *preview) {
    bool turns = tools->current == &HINGE_TOOL || tools->current == &MOTOR_TOOL;
    preview_targets(tools, preview);
    if (tools->picked.object && tools->hit.object)
        preview_line(preview, tool_picked_point(tools), tools->hit.point, PICKED_COLOR);
    if (turns && tools->picked.object)
        preview_axis(tools, preview, tools->picked.object, tool_picked_point(tools), tool_picked_normal(tools));
    else if (turns && tools->hit.object)
        preview_axis(tools, preview, tools->hit.object, tools->hit.point, tools->hit.normal);
}

static void describe(const play_toolbox *tools, tool_card *card) {
    bool turns = tools->current == &HINGE_TOOL || tools->current == &MOTOR_TOOL;
    if (tools->picked.object) {
        card_hint(card, "Left", "pick what to fix it to");
        card_hint(card, "Right", "start again");
    } else {
        card_hint(card, "Left", turns ? "pick what turns, at its pivot" : "pick the first thing");
    }
    if (tools->current == &ROPE_TOOL) {
        card_setting(card, "%.2f m of slack", tools->rope_slack);
        card_hint(card, "Wheel", "slack");
    } else if (tools->current == &MOTOR_TOOL) {
        card_setting(card, "%.0f rad/s", tools->motor_speed);
        card_hint(card, "Wheel", "speed");
    }
    card_hint(card, "{R}", "remove a thing's joints");
}

const tool WELD_TOOL = {"Weld", 4, "Fixes two things together as they stand.", use, show, describe};
const tool HINGE_TOOL = {"Hinge", 4, "Lets one thing turn on another.", use, show, describe};
const tool ROPE_TOOL = {"Rope", 4, "Ties two things together.", use, show, describe};
const tool MOTOR_TOOL = {"Motor", 4, "A hinge that turns by itself.", use, show, describe};
