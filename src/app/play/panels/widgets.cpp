#include "app/play/panels/widgets.h"

#include <cstring>

const ImVec4 ACCENT(1.0F, 0.8F, 0.35F, 1), MUTED(0.72F, 0.76F, 0.82F, 1), ERROR_COLOR(1, 0.55F, 0.5F, 1);

static constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;

float em(float count) { return count * ImGui::GetFontSize(); }

ImVec2 work_area_min() { return {em(0.5F), em(0.5F)}; }
ImVec2 work_area_max() { return {ImGui::GetIO().DisplaySize.x - em(0.5F), ImGui::GetIO().DisplaySize.y - em(3.2F)}; }
ImVec2 work_area_size() { return {work_area_max().x - work_area_min().x, work_area_max().y - work_area_min().y}; }

void begin_panel(const char *id, ImVec2 pivot, ImVec2 size) {
    ImVec2 low = work_area_min(), area = work_area_size();
    ImGui::SetNextWindowPos({low.x + pivot.x * area.x, low.y + pivot.y * area.y}, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::SetNextWindowSizeConstraints({0, 0}, area);
    ImGui::Begin(id, nullptr, FIXED);
}

void begin_overlay(const char *id, ImVec2 pivot, ImVec2 position) {
    ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowBgAlpha(0.72F);
    ImGui::Begin(id, nullptr,
                 FIXED | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollbar);
}

void plain(const char *text) { ImGui::TextUnformatted(text); }

void wrapped(const char *text, const ImVec4 &color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void heading(const char *text) {
    ImGui::TextColored(ACCENT, "%s", text);
    ImGui::Separator();
}

display_text fitted(const char *text, float width) {
    display_text words = for_display(text);
    if (ImGui::CalcTextSize(words.text).x <= width)
        return words;
    const char *end = words.text;
    ImGui::GetFont()->CalcTextSizeA(em(1), width - ImGui::CalcTextSize("...").x, 0, words.text, nullptr, &end);
    size_t length = SDL_min((size_t)(end - words.text), sizeof words.text - sizeof "...");
    std::memcpy(words.text + length, "...", sizeof "...");
    return words;
}

/* The caller gives each its own id. */
bool text_button(const char *text, float width, bool chosen) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    bool pressed = ImGui::Button("##text", {width, 0});
    ImGui::PopStyleColor();
    ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    display_text words = fitted(text, size.x - em(0.4F));
    ImVec2 at(corner.x + (size.x - ImGui::CalcTextSize(words.text).x) / 2, corner.y + ImGui::GetStyle().FramePadding.y);
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), words.text);
    return pressed;
}

bool text_row(const char *text, bool chosen) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    display_text words = fitted(text, ImGui::GetContentRegionAvail().x);
    bool pressed = ImGui::Selectable("##text", chosen);
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), words.text);
    return pressed;
}

void item_tooltip(const char *text) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(20));
    plain(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

static void key_label(const char *keys) { ImGui::TextColored(ACCENT, "%s", key_names(keys).text); }

void hint_table(const key_hint *hints) {
    float widest = 0;
    for (const key_hint *hint = hints; hint->keys; hint++)
        widest = SDL_max(widest, ImGui::CalcTextSize(key_names(hint->keys).text).x);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
    for (const key_hint *hint = hints; hint->keys; hint++) {
        key_label(hint->keys);
        ImGui::SameLine(0, widest - ImGui::GetItemRectSize().x + em(0.7F));
        plain(hint->does);
    }
    ImGui::PopStyleVar();
}

ImVec4 line_color(log_kind kind) {
    const ImVec4 colors[] = {MUTED, ImGui::GetStyleColorVec4(ImGuiCol_Text), {0.6F, 0.9F, 1, 1}, ERROR_COLOR};
    return colors[kind];
}
