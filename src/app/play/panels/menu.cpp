#include "app/play/panels/menu.h"

#include "app/play/panels/widgets.h"

extern "C" {
#include "app/play/file_menu.h"
}

static bool entry(const char *label, const char *keys) {
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    bool pressed = ImGui::Button(label, {-1, 0});
    ImGui::PopStyleVar();
    display_text names = key_names(keys);
    ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImVec2 at(ImGui::GetItemRectMax().x - padding.x - ImGui::CalcTextSize(names.text).x,
              ImGui::GetItemRectMin().y + padding.y);
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ACCENT), names.text);
    return pressed;
}

static void draw_files(play *game) {
    heading(fitted(path_name(game->session.path.text), ImGui::GetContentRegionAvail().x).text);
    if (entry("Play", "Esc"))
        play_show(game, SCREEN_WORLD);
    if (entry("Save", "Ctrl+S"))
        file_menu_save(game);
    if (entry("Save as...", ""))
        file_menu_save_as(game);
    if (entry("Save blueprint...", "{B}"))
        file_menu_save_blueprint(game);
    if (entry("Open...", "Ctrl+O"))
        file_menu_open(game);
    if (entry("Reload", "F5"))
        file_menu_request(game, INTENT_RELOAD, nullptr);
    if (entry("Undo", "{Z}"))
        play_undo(game);
    if (entry("Redo", "{Y}"))
        play_redo(game);
    if (entry("Inspector", "{C}"))
        play_show(game, SCREEN_INSPECT);
    if (entry("Keys", "F1"))
        game->show_keys = true;
    if (entry("Quit", "Ctrl+Q"))
        file_menu_request(game, INTENT_QUIT, nullptr);
}

static void slider(const char *id, double *value, double low, double high, const char *format) {
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderScalar(id, ImGuiDataType_Double, value, &low, &high, format,
                        ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

static void draw_settings(play *game) {
    heading("Time");
    if (entry(game->timestep.paused ? "Run" : "Pause", "{P}"))
        play_toggle_pause(game);
    if (entry("Single step", "[ {.} ]"))
        play_single_step(game);
    slider("##speed", &game->timestep.speed, 0.01, 1, "Speed %.2f");
    if (const char *other = play_other_backend(game)) {
        char label[64];
        std::snprintf(label, sizeof label, "Switch to %s", other);
        if (entry(label, "F4"))
            play_switch_backend(game);
        item_tooltip("Moves the world to the other physics system, as it stands.");
    }
    ImGui::Spacing();
    heading("Window");
    slider("##mouse", &game->player.sensitivity, 0.1, 10, "Mouse %.2f");
    char label[64];
    std::snprintf(label, sizeof label, "Quality: %s", QUALITY_NAMES[game->quality]);
    if (entry(label, ""))
        game->quality = QUALITY_NAMES[game->quality + 1] ? (play_quality)(game->quality + 1) : QUALITY_AUTOMATIC;
    ImGui::Checkbox(key_names("Hints ({H})").text, &game->show_hints);
    ImGui::Checkbox("Log (F2)", &game->show_log);
    ImGui::Checkbox("Time by stage (F3)", &game->show_times);
}

static void draw_overlays(play *game) {
    /* In the order of their bits. */
    static const char *const HELP[] = {
        "Where things touch. A longer line is a greater force.",
        "Anchors and axes. A joint turns red as it nears its breaking load.",
        "A box about each body, coloured by whether it is awake, asleep, stopped or frozen.",
        "A box and a colour for each group of bodies that touch or are jointed.",
        "Each room, coloured by whether it runs, is stopped, or allows no pushes.",
        "The lines that things on paths follow.",
        "A gauge of push energy over each thing that has an owner or has spent some.",
        "The outline of each part that collides, sensors too.",
    };
    heading("Overlays");
    for (size_t i = 0; shove_overlay_name(i); i++) {
        ImGui::CheckboxFlags(shove_overlay_name(i), &game->overlays, 1U << i);
        if (i < SDL_arraysize(HELP))
            item_tooltip(HELP[i]);
    }
}

void draw_menu(play *game) {
    begin_panel("menu", {0.5F, 0.5F}, {em(36), 0});
    if (ImGui::BeginTable("columns", 3, ImGuiTableFlags_BordersInnerV)) {
        ImGui::TableSetupColumn("files", ImGuiTableColumnFlags_WidthStretch, 3);
        ImGui::TableSetupColumn("settings", ImGuiTableColumnFlags_WidthStretch, 3);
        ImGui::TableSetupColumn("overlays", ImGuiTableColumnFlags_WidthStretch, 2);
        ImGui::TableNextColumn();
        draw_files(game);
        ImGui::TableNextColumn();
        draw_settings(game);
        ImGui::TableNextColumn();
        draw_overlays(game);
        ImGui::EndTable();
    }
    ImGui::End();
}

void draw_keys() {
    begin_panel("keys", {0.5F, 0.5F}, {0, 0});
    int sections = 0;
    ImGui::BeginGroup();
    for (const key_hint *hint = KEY_LIST; hint->does; hint++) {
        if (hint->keys)
            continue;
        if (sections++ == 2) {
            ImGui::EndGroup();
            ImGui::SameLine(0, em(2));
            ImGui::BeginGroup();
        }
        ImGui::TextColored(MUTED, "%s", hint->does);
        hint_table(hint + 1);
        ImGui::Spacing();
    }
    ImGui::EndGroup();
    ImGui::TextColored(MUTED, "Left, right and wheel are the mouse's. F1 closes this list.");
    ImGui::End();
}
