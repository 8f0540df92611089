#include "app/play/panels/dialogs.h"

#include <optional>

#include "app/play/panels/widgets.h"

extern "C" {
#include "app/play/file_menu.h"
}

using reply = std::optional<prompt_answer>;

/* `no` and `cancel` may be null. */
static reply buttons(const char *yes, const char *no, const char *cancel) {
    reply answer;
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive));
    if (ImGui::Button(yes) || is_pressed(ImGuiKey_Enter) || is_pressed(KEYPAD_ENTER))
        answer = ANSWER_YES;
    ImGui::PopStyleColor();
    if (no && (ImGui::SameLine(), ImGui::Button(no) || is_pressed(ImGuiKey_Delete)))
        answer = ANSWER_NO;
    if ((cancel && (ImGui::SameLine(), ImGui::Button(cancel))) || is_pressed(ImGuiKey_Escape))
        answer = ANSWER_CANCEL;
    return answer;
}

static void name_box(play_prompt &prompt, const char *hint, bool is_new) {
    if (is_new)
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##name", hint, prompt.typed.text, sizeof prompt.typed.text,
                             ImGuiInputTextFlags_AutoSelectAll);
}

static reply ask_name(play_prompt &prompt, const char *title, bool is_new) {
    heading(title);
    name_box(prompt, "a name, or a path with a slash in it", is_new);
    wrapped(for_display(prompt_typed_path(&prompt).text).text, MUTED);
    return buttons("Save (Enter)", nullptr, "Cancel (Esc)");
}

static bool pick_file(play_prompt &prompt, const char *title, const folder_listing &files, float width) {
    bool picked = false;
    ImGui::BeginChild(title, {width, em(14)}, true);
    heading(title);
    if (!files.count)
        wrapped("None yet", MUTED);
    for (size_t i = 0; i < files.count; i++) {
        ImGui::PushID((int)i);
        if (text_row(path_stem(files.entries[i]->d_name).text, false)) {
            prompt.typed = folder_listing_path(&files, i);
            picked = true;
        }
        ImGui::PopID();
    }
    ImGui::EndChild();
    return picked;
}

static reply ask_file(play_prompt &prompt, bool is_new) {
    heading("Open");
    name_box(prompt, "the name of a save, or the path of any level or glTF scene", is_new);
    bool picked = pick_file(prompt, "Your saves", prompt.saves, ImGui::GetContentRegionAvail().x / 2);
    ImGui::SameLine();
    picked |= pick_file(prompt, "Examples", prompt.examples, 0);
    reply answer = buttons("Open (Enter)", nullptr, "Cancel (Esc)");
    return picked ? ANSWER_YES : answer;
}

static reply ask_recovery(const play_prompt &prompt) {
    double minutes = autosave_age(&prompt.found) / 60;
    bool days = minutes > 2880, hours = minutes > 120;
    heading("Recover your work?");
    ImGui::TextWrapped("Shove ended with unsaved changes to %s.", for_display(path_name(prompt.found.level.text)).text);
    if (minutes < 2)
        plain("They were autosaved a moment ago.");
    else
        ImGui::Text("They were autosaved %.0f %s ago.",
                    minutes / (days    ? 1440
                               : hours ? 60
                                       : 1),
                    days    ? "days"
                    : hours ? "hours"
                            : "minutes");
    return buttons("Recover (Enter)", "Discard (Del)", "Not now (Esc)");
}

static reply ask(play *game, bool is_new) {
    play_prompt &prompt = game->prompt;
    switch (prompt.kind) {
    case PROMPT_SAVE:
        return ask_name(prompt, "Save the world as", is_new);
    case PROMPT_BLUEPRINT:
        return ask_name(prompt, "Save the blueprint as", is_new);
    case PROMPT_OPEN:
        return ask_file(prompt, is_new);
    case PROMPT_REPLACE:
        heading("Replace the file?");
        ImGui::TextWrapped("What is now in %s would be lost.", for_display(prompt.target.text).text);
        return buttons("Replace (Enter)", "Another name (Del)", "Cancel (Esc)");
    case PROMPT_UNSAVED:
        heading("Save your changes first?");
        ImGui::TextWrapped("%s has changes that are not saved.", for_display(path_name(game->session.path.text)).text);
        return buttons("Save (Enter)", "Discard (Del)", "Cancel (Esc)");
    case PROMPT_RECOVER:
        return ask_recovery(prompt);
    default:
        heading(prompt.failure);
        for (size_t i = 0; i < prompt.error_count; i++)
            wrapped(prompt.errors[i].text, ERROR_COLOR);
        return buttons("Close (Enter)", nullptr, nullptr);
    }
}

void draw_prompt(play *game) {
    static prompt_kind shown_kind;
    bool is_new = game->prompt.kind != shown_kind;
    shown_kind = game->prompt.kind;
    if (shown_kind != PROMPT_NONE && !ImGui::IsPopupOpen("prompt"))
        ImGui::OpenPopup("prompt");
    ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({em(34), 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, display);
    if (!ImGui::BeginPopupModal("prompt", nullptr,
                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return;
    reply answer = shown_kind == PROMPT_NONE ? reply() : ask(game, is_new);
    if (answer && !is_new) /* the key that opened it is no answer to it */
        file_menu_reply(game, *answer);
    if (game->prompt.kind != shown_kind || shown_kind == PROMPT_NONE)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}
