#include "app/play/tools/spawn.h"

#include "app/play/tools/common/stamp.h"
#include "app/play/tools/common/targets.h"

static const double MID_AIR = 5; /* m ahead, where nothing is pointed at */
static const double GAP = 0.002; /* m from the surface */

/* Upright and facing the player, with the box from `low` to `high` resting against what the player points at. */
static shove_pose resting_pose(const play_toolbox *tools, dvec3 low, dvec3 high) {
    double yaw = rounded_to(tools->player->yaw, 15 * DEGREE) + tools->quarter_turns * 90 * DEGREE;
    dquat rotation = rotation_about(UPWARD, yaw);
    dvec3 half = dvec3_scale(dvec3_sub(high, low), 0.5);
    dvec3 middle = pose_point(player_eye(tools->player), dvec3_scale(FORWARD, MID_AIR + dvec3_length(half)));
    if (tools->hit.object) {
        dvec3 normal = dquat_unrotate(rotation, tools->hit.normal);
        double depth = fabs(normal.x) * half.x + fabs(normal.y) * half.y + fabs(normal.z) * half.z;
        middle = dvec3_add_scaled(tools->hit.point, tools->hit.normal, depth + GAP);
        shove_hit floor = {0}; /* against a wall, it is lifted out of the floor */
        shove_cast_ray(tools->session->world, middle, (dvec3){0, -1, 0}, half.y,
                       &SHOVE_FILTER(.ignore = tools->player->body), &floor);
        if (floor.object && floor.distance > 0)
            middle.y += half.y - floor.distance + GAP;
    }
    return (shove_pose){dvec3_sub(middle, dquat_rotate(rotation, dvec3_add(low, half))), rotation};
}

static dvec3 item_size(const play_toolbox *tools) { return dvec3_scale(tools->item->size, tools->item_scale); }

static shove_pose item_pose(const play_toolbox *tools) {
    return resting_pose(tools, dvec3_scale(item_size(tools), -0.5), dvec3_scale(item_size(tools), 0.5));
}

static void spawn_item(play_toolbox *tools, bool frozen) {
    const palette_item *item = tools->item;
    display_text name = session_fresh_name(tools->session, item->name);
    shove_pose pose = item_pose(tools);
    shove_object_def object =
        SHOVE_OBJECT(.name = name.text, .shape = tool_shape(tools, item->type, item_size(tools)),
                     .position = pose.position, .rotation = pose.rotation, .density = item->density,
                     .restitution = item->restitution, .color = item->color, .frozen = frozen);
    if (PLAYER_DO(tools->player, SPAWN, .object = &object))
        log_add(tools->log, LOG_NOTICE, "Spawned %s", name.text);
}

static void stamp_place(play_toolbox *tools, const tool_stamp *stamp) {
    shove_pose pose = resting_pose(tools, stamp->low, stamp->high);
    if (PLAYER_DO(tools->player, BLUEPRINT, .blueprint = stamp->blueprint, .position = pose.position,
                  .rotation = pose.rotation))
        log_add(tools->log, LOG_NOTICE, "Placed %s", stamp->name.text);
}

/* Bits 0, 1 and 2 choose the high side in X, Y and Z. */
static dvec3 stamp_corner(const tool_stamp *stamp, unsigned bits) {
    return (dvec3){(bits & 1 ? stamp->high : stamp->low).x, (bits & 2 ? stamp->high : stamp->low).y,
                   (bits & 4 ? stamp->high : stamp->low).z};
}

static void preview_stamp(const play_toolbox *tools, const tool_stamp *stamp, tool_preview *preview) {
    shove_pose pose = resting_pose(tools, stamp->low, stamp->high);
    for (unsigned corner = 0; corner < 8; corner++)
        for (unsigned axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                preview_line(preview, pose_point(pose, stamp_corner(stamp, corner)),
                             pose_point(pose, stamp_corner(stamp, corner | axis)), MAKING_COLOR);
}

static void use_spawner(play_toolbox *tools, tool_input input) {
    if (input == INPUT_RELOAD)
        tools->quarter_turns = (tools->quarter_turns + 1) % 4;
    else if (tools->stamp.blueprint && input == INPUT_PRIMARY)
        stamp_place(tools, &tools->stamp);
    else if (!tools->stamp.blueprint && (input == INPUT_PRIMARY || input == INPUT_SECONDARY))
        spawn_item(tools, input == INPUT_SECONDARY);
    else
        adjust_by_factor(&tools->item_scale, input, sqrt(sqrt(2)), 0.12, 8.1);
}

static void preview_spawner(play_toolbox *tools, tool_preview *preview) {
    if (tools->stamp.blueprint)
        preview_stamp(tools, &tools->stamp, preview);
    else
        preview_shape(preview, tool_shape(tools, tools->item->type, item_size(tools)), item_pose(tools), MAKING_COLOR);
}

static void describe_spawner(const play_toolbox *tools, tool_card *card) {
    card_hint(card, "Left", "place");
    if (tools->stamp.blueprint) {
        card->setting = tools->stamp.name;
    } else {
        card_setting(card, "%s, %.0f%%", tools->item->name, 100 * tools->item_scale);
        card_hint(card, "Right", "place it frozen");
        card_hint(card, "Wheel", "size");
    }
    card_hint(card, "{R}", "turn");
    card_hint(card, "{Q}", "choose another");
}

const tool SPAWN_TOOL = {
    "Spawn", 2, "Places a shape or a blueprint from this menu.", use_spawner, preview_spawner, describe_spawner};

static void copy_group(play_toolbox *tools) {
    display_text label = session_object_label(tools->session, tools->hit.object);
    shove_blueprint *blueprint = tool_capture(tools);
    if (!blueprint)
        return;
    stamp_set(&tools->copy, blueprint, blueprint, label);
    log_add(tools->log, LOG_NOTICE, "Copied %s", label.text);
}

static void use_duplicator(play_toolbox *tools, tool_input input) {
    if (input == INPUT_RELOAD)
        tools->quarter_turns = (tools->quarter_turns + 1) % 4;
    else if (input == INPUT_SECONDARY || (input == INPUT_PRIMARY && !tools->copy.blueprint))
        copy_group(tools);
    else if (input == INPUT_PRIMARY)
        stamp_place(tools, &tools->copy);
}

static void preview_duplicator(play_toolbox *tools, tool_preview *preview) {
    preview_targets(tools, preview);
    if (tools->copy.blueprint)
        preview_stamp(tools, &tools->copy, preview);
}

static void describe_duplicator(const play_toolbox *tools, tool_card *card) {
    card_hint(card, "Right", "copy, with all that is jointed to it");
    if (!tools->copy.blueprint)
        return;
    card->setting = tools->copy.name;
    card_hint(card, "Left", "paste");
    card_hint(card, "{R}", "turn");
}

const tool DUPLICATE_TOOL = {"Duplicate",
                             2,
                             "Copies a thing with all that is jointed to it, and pastes it.",
                             use_duplicator,
                             preview_duplicator,
                             describe_duplicator};
