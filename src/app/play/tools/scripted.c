#include "app/play/tools/scripted.h"

#include "app/play/tools/common/targets.h"
#include "app/play/tools/gun.h"

bool is_scripted_tool(const play_toolbox *tools, shove_id object) {
    return session_has_class(tools->session, object, "tool");
}

display_text scripted_tool_name(const play_toolbox *tools, shove_id object) {
    const char *name = session_mail_text(tools->session, object, "tool");
    return name && *name ? for_display(name) : session_object_label(tools->session, object);
}

shove_id tool_in_hand(const play_toolbox *tools) { return player_gun(tools->player).tool; }

static void use(play_toolbox *tools, tool_input input) {
    static const char *const BUTTONS[] = {"primary", "secondary", "reload"};
    if (input <= INPUT_RELOAD_END)
        PLAYER_DO(tools->player, INPUT, .name = BUTTONS[input / 2], .value = shove_boolean(input % 2 == 0));
    else if (input == INPUT_MORE || input == INPUT_LESS)
        PLAYER_DO(tools->player, INPUT, .name = "wheel", .value = shove_number(input == INPUT_MORE ? 1 : -1));
}

static void show(play_toolbox *tools, tool_preview *preview) {
    if (shove_gun_held(tools->session->world, tools->player->body))
        GUN_TOOL.show(tools, preview);
    else
        preview_targets(tools, preview);
}

static void describe(const play_toolbox *tools, tool_card *card) {
    const char *help = session_mail_text(tools->session, tool_in_hand(tools), "help");
    card->title = scripted_tool_name(tools, tool_in_hand(tools));
    card->help = for_display(help ? help : "");
    if (!help)
        card_hint(card, "Left, right", "use it");
    card_hint(card, "1 to 8", "put it back");
}

const tool SCRIPTED_TOOL = {"Level's tool", TOOL_SLOTS, "", use, show, describe};
