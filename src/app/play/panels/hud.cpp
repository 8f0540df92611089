#include "app/play/panels/hud.h"

#include <cmath>

#include "app/play/panels/widgets.h"

extern "C" {
#include "base/platform/platform.h"
}

static constexpr double NOTICE_SECONDS = 3, PROBLEM_SECONDS = 8;
static constexpr size_t MOST_NOTICES = 4;

/* Centred on `at.x`, on a dark ground. */
static void caption(ImVec2 at, const char *text, const ImVec4 &color) {
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    ImVec2 size = ImGui::CalcTextSize(text), low(std::floor(at.x - size.x / 2), std::floor(at.y));
    canvas->AddRectFilled({low.x - em(0.4F), low.y - em(0.15F)}, {low.x + size.x + em(0.4F), low.y + em(1.15F)},
                          IM_COL32(15, 18, 26, 170), em(0.3F));
    canvas->AddText(low, ImGui::GetColorU32(color), text);
}

static void draw_crosshair(const play *game) {
    ImVec2 middle(ImGui::GetIO().DisplaySize.x / 2, ImGui::GetIO().DisplaySize.y / 2);
    ImGui::GetBackgroundDrawList()->AddCircleFilled(middle, em(0.24F), IM_COL32(0, 0, 0, 170));
    ImGui::GetBackgroundDrawList()->AddCircleFilled(middle, em(0.14F), IM_COL32_WHITE);
    shove_id held = shove_gun_held(game->session.world, game->player.body);
    shove_id object = held ? held : game->tools.hit.object;
    if (!game->show_hints || !shove_exists(game->session.world, object))
        return;

    char text[sizeof(display_text) * 3];
    display_text label = fitted(session_object_label(&game->session, object).text, em(14));
    bool anchored = session_is_anchored(&game->session, object);
    double mass = shove_mass(game->session.world, object);
    if (const char *use = toolbox_use_hint(&game->tools))
        std::snprintf(text, sizeof text, "%s: %s to %s", label.text, key_names("{E}").text, use);
    else if (!anchored)
        std::snprintf(text, sizeof text, "%s, %.*f %s%s", label.text, mass < 10, mass < 1e4 ? mass : mass / 1000,
                      mass < 1e4 ? "kg" : "t",
                      !held && session_get(&game->session, object, "frozen").boolean ? ", frozen" : "");
    else if (game->tools.primary_down && game->tools.current->slot == 1)
        std::snprintf(text, sizeof text, "%s is anchored", label.text);
    else
        return;
    caption({middle.x, middle.y + em(3)}, text, ImGui::GetStyleColorVec4(ImGuiCol_Text));
}

/* The name of the slot's tool that is in use, or else of its first; null if it has none. */
static const char *slot_name(const play *game, int slot) {
    if (slot == TOOL_SLOTS)
        return game->tools.scripted_tool_count ? "Lua tool" : nullptr;
    return (game->tools.current->slot == slot ? game->tools.current : toolbox_first_in_slot(slot))->name;
}

static void draw_tool_bar(const play *game) {
    ImVec2 display = ImGui::GetIO().DisplaySize;
    int slots = slot_name(game, TOOL_SLOTS) ? TOOL_SLOTS : TOOL_SLOTS - 1;
    float width = SDL_min(em(6), (display.x - em(0.5F)) / (float)slots);
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    for (int slot = 1; slot <= slots; slot++) {
        ImVec2 low(std::floor((display.x - (float)slots * width) / 2 + (float)(slot - 1) * width),
                   display.y - em(2.7F));
        bool chosen = game->tools.current->slot == slot;
        canvas->AddRectFilled({low.x + 1, low.y}, {low.x + width - 1, low.y + em(2.4F)},
                              chosen ? IM_COL32(41, 107, 191, 235) : IM_COL32(15, 18, 26, 184), em(0.3F));
        const char number[] = {(char)('0' + slot), 0}, *name = slot_name(game, slot);
        canvas->AddText({low.x + em(0.4F), low.y + em(0.15F)}, ImGui::GetColorU32(ACCENT), number);
        canvas->AddText({low.x + em(0.4F), low.y + em(1.2F)}, IM_COL32_WHITE, fitted(name, width - em(0.5F)).text);
        /* A dot for each of the slot's tools, where it has several. */
        float x = low.x + em(1.6F);
        for (const tool *const *at = TOOLS; *at; at++) {
            bool has_company = (at > TOOLS && at[-1]->slot == slot) || (at[1] && at[1]->slot == slot);
            if ((*at)->slot != slot || !has_company)
                continue;
            canvas->AddCircleFilled({x, low.y + em(0.7F)}, em(0.17F),
                                    *at == game->tools.current ? IM_COL32_WHITE : IM_COL32(255, 255, 255, 90));
            x += em(0.55F);
        }
    }
}

static void draw_card(play *game) {
    tool_card card = toolbox_card(&game->tools);
    const tool *next = toolbox_next_in_slot(game->tools.current);
    const char number[] = {(char)('0' + next->slot), 0};
    char again[64];
    std::snprintf(again, sizeof again, "next tool: %s", next->name);
    key_hint *end = card.hints;
    while (end->keys)
        end++;
    if (next != game->tools.current && !player_seat(&game->player))
        *end = {number, again};

    begin_overlay("card", {0, 1}, {work_area_min().x, work_area_max().y});
    plain(fitted(card.title.text, em(12)).text);
    if (*card.setting.text) {
        ImGui::SameLine();
        ImGui::TextColored(MUTED, "%s", fitted(card.setting.text, em(12)).text);
    }
    if (card.has_color) {
        const float *color = game->tools.color;
        ImGui::SameLine();
        ImGui::ColorButton("colour", {color[0], color[1], color[2], 1}, 0, {em(4), em(1)});
    }
    for (const tool_gauge &gauge : card.gauges) {
        if (!gauge.name)
            break;
        std::snprintf(again, sizeof again, "%s %.0f%%", gauge.name, 100 * gauge.fill);
        ImGui::ProgressBar((float)gauge.fill, {em(12), 0}, "");
        ImVec2 low = ImGui::GetItemRectMin(), padding = ImGui::GetStyle().FramePadding;
        ImGui::GetWindowDrawList()->AddText({low.x + padding.x, low.y + padding.y}, IM_COL32_WHITE, again);
    }
    if (game->show_hints) {
        ImGui::Separator();
        ImGui::PushTextWrapPos(em(16));
        if (*card.help.text)
            ImGui::TextColored(MUTED, "%s", card.help.text);
        ImGui::PopTextWrapPos();
        hint_table(card.hints);
    }
    ImGui::End();
}

static void draw_first_keys() {
    static const key_hint KEYS[] = {
        {"{W} {A} {S} {D}", "move"}, {"{V}", "fly or walk"}, {"{Q}", "build menu"}, {"{Z}", "undo"},
        {"F1", "all keys"},          {"Esc", "menu"},        {nullptr, nullptr}};
    begin_overlay("first keys", {0, 0}, work_area_min());
    hint_table(KEYS);
    ImGui::End();
}

/* The newest is lowest. The inspector takes the right side, so they move to the left for it. */
static void draw_notices(const play *game) {
    const log_line *lines[MOST_NOTICES];
    size_t count = 0, fresh = game->log.count - game->log.dismissed;
    for (size_t age = 0; count < MOST_NOTICES && age < fresh && log_recent(&game->log, age); age++) {
        const log_line *line = log_recent(&game->log, age);
        double seconds = line->kind == LOG_NOTICE ? NOTICE_SECONDS : PROBLEM_SECONDS;
        if (line->kind != LOG_DETAIL && platform_seconds() - line->time < seconds)
            lines[count++] = line;
    }
    /* Drawn by hand: a window that fits its content takes a frame to do so, which shows as a jump. */
    ImDrawList *canvas = ImGui::GetForegroundDrawList();
    float wrap = SDL_min(em(26), work_area_size().x * 0.45F), bottom = work_area_max().y, pad = em(0.4F);
    for (size_t i = 0; i < count; i++) {
        const char *text = lines[i]->words.text;
        ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, wrap);
        float left = game->screen == SCREEN_INSPECT ? work_area_min().x + pad : work_area_max().x - pad - size.x;
        ImVec2 low(std::floor(left), std::floor(bottom - size.y - pad / 2));
        canvas->AddRectFilled({low.x - pad, low.y - pad / 2}, {low.x + size.x + pad, bottom}, IM_COL32(15, 18, 26, 215),
                              em(0.3F));
        canvas->AddText(nullptr, 0, low, ImGui::GetColorU32(line_color(lines[i]->kind)), text, nullptr, wrap);
        bottom -= size.y + 1.5F * pad;
    }
}

static void draw_status(const play *game) {
    ImVec2 at(ImGui::GetIO().DisplaySize.x / 2, em(0.7F));
    char text[sizeof(display_text) * 3];
    auto show = [&]() {
        caption(at, text, ACCENT);
        at.y += em(1.6F);
    };
    if (game->timestep.paused) {
        std::snprintf(text, sizeof text, "Paused: %s runs, [ %s ] steps", key_names("{P}").text, key_names("{.}").text);
        show();
    } else if (game->timestep.speed != 1) {
        std::snprintf(text, sizeof text, "Speed %g%%: %s changes it", 100 * game->timestep.speed,
                      key_names("{M}").text);
        show();
    }
    if (player_is_flying(&game->player) && !player_seat(&game->player) && game->show_hints) {
        std::snprintf(text, sizeof text, "Flying: Space up, Ctrl down");
        show();
    }
    if (game->session.watch.changed) {
        std::snprintf(text, sizeof text, "%s has changed: F5 reloads",
                      fitted(path_name(game->session.watch.changed), em(9)).text);
        show();
    }
}

void draw_hud(play *game) {
    bool playing = !play_has_pointer(game) && !game->show_keys;
    if (!player_seat(&game->player))
        draw_tool_bar(game);
    if (playing && !player_seat(&game->player))
        draw_crosshair(game);
    if (playing)
        draw_card(game);
    if (playing && game->show_hints && !game->show_log && !player_seat(&game->player))
        draw_first_keys();
    if (game->prompt.kind == PROMPT_NONE && !game->show_keys)
        draw_notices(game);
    draw_status(game);
}
