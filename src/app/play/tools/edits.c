#include "app/play/tools/edits.h"

#include "app/play/tools/common/targets.h"
#include "app/play/tools/joints.h"
#include "shove/owners.h"

static const float COLORS[][3] = {
    {0.85F, 0.2F, 0.17F},  {0.95F, 0.55F, 0.15F}, {0.95F, 0.82F, 0.2F},  {0.35F, 0.7F, 0.3F},
    {0.2F, 0.68F, 0.7F},   {0.22F, 0.45F, 0.85F}, {0.58F, 0.36F, 0.78F}, {0.93F, 0.5F, 0.68F},
    {0.55F, 0.38F, 0.24F}, {0.95F, 0.95F, 0.93F}, {0.55F, 0.57F, 0.6F},  {0.14F, 0.14F, 0.16F},
};

static void use_paint(play_toolbox *tools, tool_input input) {
    const size_t count = sizeof COLORS / sizeof *COLORS;
    shove_value color = session_get(tools->session, tools->hit.object, "color");
    if (input == INPUT_MORE || input == INPUT_LESS) {
        tools->color_index = (tools->color_index + (input == INPUT_MORE ? 1 : count - 1)) % count;
        for (size_t i = 0; i < 3; i++)
            tools->color[i] = COLORS[tools->color_index][i];
    } else if (input == INPUT_SECONDARY && color.type == SHOVE_TYPE_VECTOR) {
        tools->color[0] = (float)color.vector.x;
        tools->color[1] = (float)color.vector.y;
        tools->color[2] = (float)color.vector.z;
    } else if ((input == INPUT_PRIMARY || input == INPUT_RELOAD) && tool_require_target(tools) &&
               PLAYER_DO(tools->player, PAINT, .target = tools->hit.object, .group = input == INPUT_RELOAD,
                         .vector = {tools->color[0], tools->color[1], tools->color[2]})) {
        log_add(tools->log, LOG_DETAIL, "Painted %s", session_object_label(tools->session, tools->hit.object).text);
    }
}

static void describe_paint(const play_toolbox *tools, tool_card *card) {
    (void)tools;
    card->has_color = true;
    card_hint(card, "Left", "paint");
    card_hint(card, "{R}", "paint all that is jointed");
    card_hint(card, "Right", "take a thing's colour");
    card_hint(card, "Wheel", "next colour");
}

const tool PAINT_TOOL = {"Paint", 6, "Colours things.", use_paint, preview_targets, describe_paint};

static const char *push_refusal(const play_toolbox *tools, shove_id target, shove_push_outcome outcome) {
    switch (outcome) {
    case SHOVE_PUSH_IMMOVABLE:
        return session_get(tools->session, target, "frozen").boolean ? "is frozen" : "cannot be moved";
    case SHOVE_PUSH_ADMIN:
        return "is an administrator";
    case SHOVE_PUSH_NO_PUSH_ROOM:
        return "is in a room that allows no pushes";
    default:
        return "cannot be pushed";
    }
}

static void use_push(play_toolbox *tools, tool_input input) {
    if (adjust_by_step(&tools->push_speed, input, 1, 1, 30) || (input != INPUT_PRIMARY && input != INPUT_SECONDARY) ||
        !tool_require_target(tools))
        return;
    shove_id target = tools->hit.object;
    double impulse = shove_mass(tools->session->world, target) * tools->push_speed;
    /* Along the ground rather than into it, when the player looks down. */
    dvec3 way = dvec3_scale(dquat_rotate(player_eye(tools->player).rotation, FORWARD), input == INPUT_PRIMARY ? 1 : -1);
    way.y = fmax(way.y, 0.2);
    const shove_outcome *done =
        PLAYER_DO(tools->player, PUSH, .target = target, .vector = dvec3_scale(dvec3_unit_or(way, UPWARD), impulse));
    if (!done)
        return;
    shove_push_result push = done->push;
    display_text label = session_object_label(tools->session, target);
    if (push.outcome == SHOVE_PUSH_ALLOWED)
        log_add(tools->log, LOG_NOTICE, "Pushed %s with %.0f of %.0f N s", label.text, dvec3_length(push.linear),
                impulse);
    else
        log_add(tools->log, LOG_NOTICE, "%s %s", label.text, push_refusal(tools, target, push.outcome));
}

static void preview_push(play_toolbox *tools, tool_preview *preview) {
    preview_targets(tools, preview);
    if (tools->hit.object && (tools->primary_down || tools->secondary_down))
        preview_beam(preview, player_camera(tools->player).pose, tools->hit.point, tools->hit.point,
                     (view_color){1, 0.6F, 0.2F, 0.8F});
}

static void describe_push(const play_toolbox *tools, tool_card *card) {
    const char *owner = shove_owner_of(tools->session->world, tools->player->body);
    card_setting(card, "%.0f m/s", tools->push_speed);
    card->gauges[0] = (tool_gauge){"your tank", session_get(tools->session, tools->player->body, "energy").number};
    if (owner)
        card->gauges[1] = (tool_gauge){"owner's tank", shove_owner_energy(tools->session->world, owner)};
    card_hint(card, "Left", "push");
    card_hint(card, "Right", "pull");
    card_hint(card, "Wheel", "strength");
}

const tool PUSH_TOOL = {
    "Push", 7, "Shoves things, and pays for it from your energy tank.", use_push, preview_push, describe_push};

static void use_remover(play_toolbox *tools, tool_input input) {
    if (input == INPUT_RELOAD)
        remove_joints(tools);
    if ((input != INPUT_PRIMARY && input != INPUT_SECONDARY) || !tool_require_target(tools))
        return;
    shove_id target = tools->hit.object;
    display_text label = session_object_label(tools->session, target);
    /* A click that just misses would otherwise take the ground away. */
    if (session_is_anchored(tools->session, target) && !tools->player->held[HELD_RUN])
        log_add(tools->log, LOG_NOTICE, "%s is anchored: hold Shift to remove it", label.text);
    else if (PLAYER_DO(tools->player, REMOVE, .target = target, .group = input == INPUT_SECONDARY))
        log_add(tools->log, LOG_NOTICE, "Removed %s", label.text);
}

static void preview_remover(play_toolbox *tools, tool_preview *preview) {
    if (!session_is_anchored(tools->session, tools->hit.object) || tools->player->held[HELD_RUN])
        preview_highlight(preview, tools->hit.object, CUTTING_COLOR);
}

static void describe_remover(const play_toolbox *tools, tool_card *card) {
    (void)tools;
    card_hint(card, "Left", "remove");
    card_hint(card, "Right", "remove all that is jointed");
    card_hint(card, "{R}", "remove only its joints");
}

const tool REMOVE_TOOL = {"Remove",        8, "Removes things, or their joints.", use_remover, preview_remover,
                          describe_remover};
