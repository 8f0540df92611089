#include "app/play/tools/gun.h"

#include "app/play/tools/common/targets.h"

static const double THROW_SPEED = 16;                                                /* m/s */
static const double GRID = 0.25, GRID_ANGLE = 15 * DEGREE, TURN_ANGLE = 45 * DEGREE; /* what it snaps to */
static const double REEL_SHARE = 0.12, NEAREST = 1.2;                                /* of the distance, a notch; m */
static const double RESIZE_FACTOR = 1.1, TURN_PER_COUNT = 0.005;

/* Nothing is carried in a world that stands still. */
static shove_gun_mode wanted_mode(const play_toolbox *tools) {
    return tools->player->timestep->paused ? SHOVE_PLACE : tools->gun_mode;
}

static void keep_settings(play_toolbox *tools) {
    shove_gun_def gun = player_gun(tools->player);
    double grid = tools->on_grid ? GRID : 0, angle = tools->turn_snaps ? TURN_ANGLE : tools->on_grid ? GRID_ANGLE : 0;
    if (gun.held && (gun.grid != grid || gun.angle != angle))
        PLAYER_DO(tools->player, SNAP, .amount = grid, .angle = angle);
    if (gun.held && gun.mode != wanted_mode(tools))
        PLAYER_DO(tools->player, MODE, .mode = wanted_mode(tools));
}

static void grab(play_toolbox *tools) {
    tools->last_tried = tools->hit.object;
    tools->turn_snaps = false;
    if (!tools->hit.object || session_is_anchored(tools->session, tools->hit.object))
        return;
    player_aim(tools->player);
    if (player_gun(tools->player).angle != 0 && !tools->on_grid)
        PLAYER_DO(tools->player, SNAP, .amount = 0, .angle = 0);
    if (PLAYER_DO(tools->player, GRAB, .mode = wanted_mode(tools)))
        log_add(tools->log, LOG_DETAIL, "Holding %s",
                session_object_label(tools->session, player_gun(tools->player).held).text);
}

/* While the button is down, the beam catches the first thing that it sweeps over. */
void gun_update(play_toolbox *tools) {
    if (player_gun(tools->player).held)
        keep_settings(tools);
    else if (tools->primary_down && tools->hit.object != tools->last_tried)
        grab(tools);
}

bool gun_turn(play_toolbox *tools, int right, int down) {
    if (tools->current != &GUN_TOOL || !tools->player->held[HELD_USE] || !player_gun(tools->player).held)
        return false;
    player_aim(tools->player);
    double step = TURN_PER_COUNT * tools->player->sensitivity;
    dvec3 vertical = dquat_unrotate(player_gun(tools->player).frame.rotation, UPWARD);
    tools->turn_snaps = tools->player->held[HELD_RUN];
    keep_settings(tools);
    PLAYER_DO(tools->player, TURN,
              .rotation = dquat_mul(rotation_about(vertical, right * step), rotation_about(RIGHTWARD, down * step)));
    return true;
}

static void use_wheel(play_toolbox *tools, const shove_gun_def *gun, int notches) {
    double distance = dvec3_length(gun->offset.position);
    double wanted = clamp(distance * pow(1 + REEL_SHARE, notches), fmin(NEAREST, distance), tool_reach(tools));
    if (!tools->player->held[HELD_USE])
        PLAYER_DO(tools->player, REEL, .amount = wanted - distance);
    else if (PLAYER_DO(tools->player, RESIZE, .amount = pow(RESIZE_FACTOR, notches)))
        log_add(tools->log, LOG_DETAIL, "Resized %s", session_object_label(tools->session, gun->held).text);
}

static void use_on_held(play_toolbox *tools, const shove_gun_def *gun, tool_input input) {
    display_text label = session_object_label(tools->session, gun->held);
    if (input == INPUT_MORE || input == INPUT_LESS)
        use_wheel(tools, gun, input == INPUT_MORE ? 1 : -1);
    else if (input == INPUT_PRIMARY_END && PLAYER_DO(tools->player, RELEASE, .amount = 0))
        log_add(tools->log, LOG_DETAIL, "Let go of %s", label.text);
    else if (input == INPUT_SECONDARY && PLAYER_DO(tools->player, FREEZE, .target = SHOVE_NO_ID))
        log_add(tools->log, LOG_NOTICE, "Froze %s", label.text);
    else if (input == INPUT_THROW && PLAYER_DO(tools->player, THROW, .amount = THROW_SPEED))
        log_add(tools->log, LOG_DETAIL, "Threw %s", label.text);
    if (!player_gun(tools->player).held)
        tools->primary_down = false; /* it takes a new press to grab again */
}

static void use_empty(play_toolbox *tools, tool_input input) {
    shove_id aimed = tools->hit.object;
    bool movable = aimed && !session_is_anchored(tools->session, aimed);
    if (input == INPUT_PRIMARY)
        grab(tools);
    else if (input == INPUT_SECONDARY && movable && PLAYER_DO(tools->player, FREEZE, .target = aimed))
        log_add(tools->log, LOG_NOTICE, "Froze %s", session_object_label(tools->session, aimed).text);
    else if (input == INPUT_RELOAD && movable && PLAYER_DO(tools->player, THAW, .target = aimed, .group = true))
        log_add(tools->log, LOG_NOTICE, "Thawed %s", session_object_label(tools->session, aimed).text);
}

static void use(play_toolbox *tools, tool_input input) {
    shove_gun_def gun = player_gun(tools->player);
    if (input == INPUT_MODE) {
        tools->gun_mode = tools->gun_mode == SHOVE_CARRY ? SHOVE_PLACE : SHOVE_CARRY;
        log_add(tools->log, LOG_NOTICE,
                tools->gun_mode == SHOVE_CARRY ? "Carry: things have weight, and stop at walls"
                                               : "Place: things go exactly where you put them");
    } else if (input == INPUT_GRID) {
        tools->on_grid = !tools->on_grid;
        log_add(tools->log, LOG_NOTICE, tools->on_grid ? "Snapping to 0.25 m and 15 degrees" : "Not snapping");
    } else if (gun.held) {
        use_on_held(tools, &gun, input);
    } else {
        use_empty(tools, input);
    }
    keep_settings(tools);
}

static void show(play_toolbox *tools, tool_preview *preview) {
    shove_gun_def gun = player_gun(tools->player);
    shove_pose eye = player_camera(tools->player).pose;
    if (gun.held) {
        dvec3 grip = pose_point(
            view_object_pose(tools->session->world, gun.held, timestep_blend(tools->player->timestep)), gun.grip);
        preview_highlight(preview, gun.held, (view_color){0.3F, 0.75F, 1, 0.3F});
        preview_beam(preview, eye, pose_point(eye, dvec3_scale(gun.offset.position, 0.6)), grip, BEAM_COLOR);
    } else if (tools->primary_down) {
        double reach = tools->hit.object ? tools->hit.distance : tool_reach(tools);
        dvec3 end = pose_point(eye, dvec3_scale(FORWARD, reach));
        preview_beam(preview, eye, end, end, BEAM_COLOR);
    } else {
        preview_targets(tools, preview);
    }
}

static bool is_too_heavy(const play_toolbox *tools, shove_id held) {
    double weight = shove_mass(tools->session->world, held) *
                    dvec3_length(session_get(tools->session, SHOVE_THE_WORLD, "gravity").vector);
    return wanted_mode(tools) == SHOVE_CARRY &&
           weight > session_get(tools->session, SHOVE_THE_WORLD, "gun_strength").number;
}

static void describe(const play_toolbox *tools, tool_card *card) {
    shove_id held = player_gun(tools->player).held;
    card_setting(card, "%s%s", wanted_mode(tools) == SHOVE_CARRY ? "carry" : "place",
                 tools->on_grid ? ", on the grid" : "");
    if (held) {
        card_hint(card, "Wheel", "reel in and out");
        card_hint(card, "{E} + mouse", "turn; Shift snaps");
        card_hint(card, "{E} + wheel", "resize");
        card_hint(card, "Right", "freeze");
        card_hint(card, "{F}", "throw");
    } else {
        card_hint(card, "Hold left", "grab");
        card_hint(card, "Right, {R}", "freeze, thaw");
    }
    card_hint(card, "{G}", tools->gun_mode == SHOVE_CARRY ? "place exactly" : "carry");
    card_hint(card, "{X}", tools->on_grid ? "leave the grid" : "snap to a grid");
    if (held && is_too_heavy(tools, held))
        card->help = for_display("It is too heavy to carry, but it can be placed.");
}

const tool GUN_TOOL = {"Gun", 1, "The physics gun: grab, turn, resize, freeze and throw.", use, show, describe};
