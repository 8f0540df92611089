#include "app/play/tools/toolbox.h"

#include <stdlib.h>

#include "app/play/tools/common/stamp.h"
#include "app/play/tools/edits.h"
#include "app/play/tools/gun.h"
#include "app/play/tools/joints.h"
#include "app/play/tools/scripted.h"
#include "app/play/tools/solids.h"
#include "app/play/tools/spawn.h"
#include "app/play/tools/vehicle.h"

static const double USE_REACH = 8; /* m to a seat or a tool */

const tool *const TOOLS[] = {&GUN_TOOL,       &SPAWN_TOOL, &DUPLICATE_TOOL, &CUT_TOOL,    &UNITE_TOOL, &CARVE_TOOL,
                             &INTERSECT_TOOL, &WELD_TOOL,  &HINGE_TOOL,     &ROPE_TOOL,   &MOTOR_TOOL, &WHEEL_TOOL,
                             &SEAT_TOOL,      &PAINT_TOOL, &PUSH_TOOL,      &REMOVE_TOOL, NULL};

const tool *toolbox_first_in_slot(int slot) {
    const tool *const *at = TOOLS;
    while (*at && (*at)->slot != slot)
        at++;
    return *at;
}

const tool *toolbox_next_in_slot(const tool *current) {
    for (const tool *const *at = TOOLS; *at; at++)
        if (*at == current)
            return at[1] && at[1]->slot == current->slot ? at[1] : toolbox_first_in_slot(current->slot);
    return current;
}

void toolbox_init(play_toolbox *tools, play_player *player) {
    *tools = (play_toolbox){.log = player->session->log,
                            .session = player->session,
                            .player = player,
                            .current = &GUN_TOOL,
                            .item = PALETTE,
                            .item_scale = 1,
                            .cutter_size = 0.5,
                            .wheel_radius = 0.4,
                            .motor_speed = 3,
                            .push_speed = 8,
                            .color = {0.85F, 0.2F, 0.17F}};
}

void toolbox_release(play_toolbox *tools) {
    stamp_release(&tools->stamp);
    stamp_release(&tools->copy);
    folder_listing_release(&tools->blueprints);
    free(tools->scripted_tools);
}

void toolbox_enter(play_toolbox *tools) {
    tools->last_shape = NULL;
    tools->hit.object = tools->picked.object = tools->taken = SHOVE_NO_ID;
    tools->primary_down = tools->secondary_down = tools->reload_down = false;
    if (!tools->stamp.owned)
        stamp_release(&tools->stamp);
    if (shove_gun_held(tools->session->world, tools->player->body))
        PLAYER_DO(tools->player, RELEASE, .history = SHOVE_HISTORY_NONE);
    tools->current = tool_in_hand(tools) ? &SCRIPTED_TOOL : &GUN_TOOL;
    toolbox_refresh(tools);
}

static void list_scripted_tools(play_toolbox *tools) {
    shove_world *world = tools->session->world;
    free(tools->scripted_tools);
    tools->scripted_tools = calloc(shove_count(world, SHOVE_KIND_OBJECT), sizeof(shove_id));
    tools->scripted_tool_count = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id && tools->scripted_tools; id = shove_next(world, id))
        if (is_scripted_tool(tools, id))
            tools->scripted_tools[tools->scripted_tool_count++] = id;
}

void toolbox_refresh(play_toolbox *tools) {
    folder_list(&tools->blueprints, blueprints_folder());
    list_scripted_tools(tools);
}

/* Left where it is, it would be in the player's head. */
static void put_down(play_toolbox *tools, shove_id held) {
    if (!PLAYER_DO(tools->player, EQUIP, .target = SHOVE_NO_ID))
        return;
    shove_pose place = tools->taken_from;
    if (tools->taken != held)
        place = pose_mul(player_eye(tools->player), (shove_pose){RIGHTWARD, NO_ROTATION});
    player_set_untracked(tools->player, held, "position",
                         (shove_value){.type = SHOVE_TYPE_VECTOR, .vector = place.position});
    player_set_untracked(tools->player, held, "rotation",
                         (shove_value){.type = SHOVE_TYPE_ROTATION, .rotation = place.rotation});
    if (session_get(tools->session, held, "mobility").choice == SHOVE_RIGID)
        player_set_untracked(tools->player, held, "velocity", shove_vector(0, 0, 0));
}

/* Lets go of every button, and empties the player's hands. */
static void put_away(play_toolbox *tools) {
    tool_release_buttons(tools);
    tools->picked.object = SHOVE_NO_ID;
    if (tool_in_hand(tools))
        put_down(tools, tool_in_hand(tools));
}

void toolbox_choose(play_toolbox *tools, const tool *chosen) {
    if (chosen == tools->current)
        return;
    put_away(tools);
    tools->current = chosen;
    log_add(tools->log, LOG_DETAIL, "Tool: %s", chosen->name);
}

void toolbox_equip(play_toolbox *tools, shove_id scripted_tool) {
    if (player_seat(tools->player))
        return;
    put_away(tools);
    tools->taken = scripted_tool;
    tools->taken_from = shove_object_pose(tools->session->world, scripted_tool);
    if (!PLAYER_DO(tools->player, EQUIP, .target = scripted_tool))
        return;
    tools->current = &SCRIPTED_TOOL;
    log_add(tools->log, LOG_DETAIL, "Tool: %s", scripted_tool_name(tools, scripted_tool).text);
}

static void equip_next(play_toolbox *tools) {
    list_scripted_tools(tools);
    const shove_id *ids = tools->scripted_tools;
    size_t count = tools->scripted_tool_count, next = 0;
    for (size_t i = 0; i + 1 < count; i++)
        if (ids[i] == tool_in_hand(tools))
            next = i + 1;
    if (count)
        toolbox_equip(tools, ids[next]);
    else
        log_add(tools->log, LOG_NOTICE, "This level offers no tools of its own");
}

void toolbox_choose_slot(play_toolbox *tools, int slot) {
    if (slot == SCRIPTED_TOOL.slot)
        equip_next(tools);
    else if (slot == tools->current->slot)
        toolbox_choose(tools, toolbox_next_in_slot(tools->current));
    else
        toolbox_choose(tools, toolbox_first_in_slot(slot));
}

static void choose_and_place(play_toolbox *tools) {
    if (player_seat(tools->player)) {
        log_add(tools->log, LOG_NOTICE, "Stand up to build");
        return;
    }
    toolbox_choose(tools, &SPAWN_TOOL);
    tool_send(tools, INPUT_PRIMARY);
    tool_send(tools, INPUT_PRIMARY_END);
}

void toolbox_spawn_item(play_toolbox *tools, const palette_item *item) {
    stamp_release(&tools->stamp);
    tools->item = item;
    tools->item_scale = 1;
    choose_and_place(tools);
}

void toolbox_spawn_blueprint_file(play_toolbox *tools, const char *path) {
    shove_blueprint *blueprint = session_load_blueprint(tools->session, path);
    if (!blueprint)
        return;
    stamp_set(&tools->stamp, blueprint, blueprint, for_display(path_stem(path).text));
    choose_and_place(tools);
}

void toolbox_spawn_level_blueprint(play_toolbox *tools, const char *name) {
    const shove_blueprint *blueprint = shove_level_blueprint(tools->session->world, name);
    if (!blueprint) {
        log_add(tools->log, LOG_PROBLEM, "%s", shove_error(tools->session->world));
        return;
    }
    stamp_set(&tools->stamp, blueprint, NULL, for_display(name));
    choose_and_place(tools);
}

/* What the use key would act on. */
static shove_id usable(const play_toolbox *tools) {
    shove_hit hit = tools->hit;
    bool free_to_use = !shove_gun_held(tools->session->world, tools->player->body) && hit.distance <= USE_REACH &&
                       shove_exists(tools->session->world, hit.object);
    return free_to_use && (session_has_class(tools->session, hit.object, "seat") || is_scripted_tool(tools, hit.object))
               ? hit.object
               : SHOVE_NO_ID;
}

static void sit_in(play_toolbox *tools, shove_id seat) {
    put_away(tools);
    player_sit(tools->player, seat);
}

void toolbox_use_key(play_toolbox *tools) {
    tool_aim(tools);
    shove_id object = usable(tools);
    if (player_seat(tools->player))
        player_stand(tools->player);
    else if (object && is_scripted_tool(tools, object))
        toolbox_equip(tools, object);
    else if (object)
        sit_in(tools, object);
}

const char *toolbox_use_hint(const play_toolbox *tools) {
    shove_id object = usable(tools);
    return !object ? NULL : is_scripted_tool(tools, object) ? "take" : "sit";
}

void toolbox_update(play_toolbox *tools) {
    tool_aim(tools);
    if (tools->current == &SCRIPTED_TOOL && !tool_in_hand(tools))
        toolbox_choose(tools, &GUN_TOOL);
    if (tools->current == &GUN_TOOL)
        gun_update(tools);
}

static tool_card seat_card(const play_toolbox *tools) {
    tool_card card = {.title = for_display("Driving"),
                      .hints = {{"{W} {S}", "forward, back"},
                                {"{A} {D}", "steer"},
                                {"Space", "brake"},
                                {"{V}", "change the view"},
                                {"{E}", "stand up"}}};
    card_setting(&card, "%.0f km/h",
                 3.6 * dvec3_length(shove_velocity(tools->session->world, player_seat(tools->player))));
    return card;
}

tool_card toolbox_card(const play_toolbox *tools) {
    if (player_seat(tools->player))
        return seat_card(tools);
    tool_card card = {.title = for_display(tools->current->name)};
    tools->current->describe(tools, &card);
    return card;
}
