#include "app/play/panels/inspector.h"

#include <cstring>
#include <string>

#include "app/play/panels/widgets.h"

extern "C" {
#include "app/play/panels/attributes.h"
}

#include <imgui_stdlib.h> /* it needs imgui.h first */

static constexpr int MOST_LISTED = 200;

/* What is being typed or dragged. It becomes one command when that ends, and meanwhile the value may change. */
static struct {
    play_thing thing;
    const shove_field *field; /* null while nothing is */
    std::string text, at_first;
} typing;
static std::string script;
static float dragged_color[3];
static bool dragging_color;
static ImGuiTextFilter field_filter, thing_filter;

static const char *text_of(shove_value value) { return value.type == SHOVE_TYPE_TEXT && value.text ? value.text : ""; }

static void finish_typing(play *game) {
    if (typing.field && typing.text != typing.at_first)
        attribute_set_text(game, typing.thing, typing.field, typing.text.c_str());
    typing.field = nullptr;
}

static void edit_text(play *game, play_thing thing, const shove_field *field, shove_value value) {
    const std::string present = field->type == SHOVE_TYPE_TEXT ? text_of(value) : attribute_text(game, value).text;
    std::string text = present;
    bool edited = ImGui::InputText("##value", &text, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActivated()) {
        finish_typing(game);
        typing = {thing, field, present, present};
    }
    if (typing.field != field)
        return;
    if (ImGui::IsItemActive() || edited)
        typing.text = text;
    if (ImGui::IsItemActive())
        return;
    if (is_pressed(ImGuiKey_Escape))
        typing.field = nullptr;
    finish_typing(game);
}

static void edit_script(play *game, play_thing thing, const shove_field *field, shove_value value) {
    if (ImGui::Button(*text_of(value) ? "Edit..." : "Write one...", {-1, 0})) {
        script = text_of(value);
        ImGui::OpenPopup("Script");
    }
    ImGui::SetNextWindowPos(work_area_min());
    ImGui::SetNextWindowSize(work_area_size());
    if (!ImGui::BeginPopupModal("Script", nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return;

    uint64_t changes = game->session.changes;
    if (ImGui::Button("Apply"))
        attribute_set_text(game, thing, field, script.c_str());
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || changes != game->session.changes)
        ImGui::CloseCurrentPopup();
    std::string text = script;
    if (ImGui::InputTextMultiline("##source", &text, {-1, -1}) &&
        !is_pressed(ImGuiKey_Escape)) /* which would revert it */
        script = text;
    ImGui::EndPopup();
}

static void edit_color(play *game, play_thing thing, const shove_field *field, shove_value value) {
    shove_vec3 now = value.type == SHOVE_TYPE_VECTOR ? value.vector : shove_vec3{0.6, 0.6, 0.6};
    if (!dragging_color) {
        dragged_color[0] = (float)now.x;
        dragged_color[1] = (float)now.y;
        dragged_color[2] = (float)now.z;
    }
    dragging_color |= ImGui::ColorEdit3("##colour", dragged_color, ImGuiColorEditFlags_NoInputs);
    if (dragging_color && !ImGui::IsAnyItemActive()) {
        dragging_color = false;
        attribute_set(game, thing, field, shove_vector(dragged_color[0], dragged_color[1], dragged_color[2]));
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    edit_text(game, thing, field, value);
}

static void edit_choice(play *game, play_thing thing, const shove_field *field, shove_value value) {
    if (!ImGui::BeginCombo("##value", value.type == SHOVE_TYPE_CHOICE ? field->choices[value.choice] : ""))
        return;
    for (int i = 0; field->choices[i]; i++)
        if (ImGui::Selectable(field->choices[i], value.type == SHOVE_TYPE_CHOICE && i == value.choice))
            attribute_set(game, thing, field, shove_choice(i));
    ImGui::EndCombo();
}

static void edit_flags(play *game, play_thing thing, const shove_field *field, shove_value value) {
    unsigned flags = value.type == SHOVE_TYPE_FLAGS ? value.flags : 0;
    std::string names;
    for (unsigned i = 0; field->choices[i]; i++)
        if (flags & 1U << i)
            names += std::string(names.empty() ? "" : ", ") + field->choices[i];
    if (!ImGui::BeginCombo("##value", names.c_str()))
        return;
    for (unsigned i = 0; field->choices[i]; i++)
        if (ImGui::CheckboxFlags(field->choices[i], &flags, 1U << i))
            attribute_set(game, thing, field, shove_flags(flags));
    ImGui::EndCombo();
}

static void show_value(const play *game, const shove_field *field, shove_value value) {
    display_text words = value.type == SHOVE_TYPE_BOOLEAN  ? for_display(value.boolean ? "yes" : "no")
                         : value.type == SHOVE_TYPE_CHOICE ? for_display(field->choices[value.choice])
                                                           : attribute_text(game, value);
    ImGui::TextColored(MUTED, "%s", fitted(words.text, ImGui::GetContentRegionAvail().x).text);
}

static void edit_value(play *game, play_thing thing, const shove_field *field) {
    shove_value value = attribute_value(game, thing, field);
    bool on = value.type == SHOVE_TYPE_BOOLEAN && value.boolean;
    ImGui::SetNextItemWidth(-1);
    if (!attribute_is_editable(field))
        show_value(game, field, value);
    else if (std::strcmp(field->name, "script.source") == 0)
        edit_script(game, thing, field, value);
    else if (std::strcmp(field->name, "color") == 0)
        edit_color(game, thing, field, value);
    else if (field->type == SHOVE_TYPE_CHOICE)
        edit_choice(game, thing, field, value);
    else if (field->type == SHOVE_TYPE_FLAGS)
        edit_flags(game, thing, field, value);
    else if (field->type != SHOVE_TYPE_BOOLEAN)
        edit_text(game, thing, field, value);
    else if (ImGui::Checkbox("##value", &on))
        attribute_set(game, thing, field, shove_boolean(on));
}

static void draw_rows(play *game, play_thing thing, shove_kind table) {
    const shove_field *field = nullptr;
    for (size_t i = 0; (field = shove_field_at(table, i)) && shove_exists(game->session.world, thing.id); i++) {
        std::string name = std::string(table == SHOVE_KIND_SHAPE ? "shape." : "") + field->name;
        if (attribute_applies(game, thing, field) && field_filter.PassFilter(name.c_str())) {
            ImGui::PushID(field);
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            plain(name.c_str());
            item_tooltip(attribute_help(field).text);
            ImGui::TableNextColumn();
            edit_value(game, thing, field);
            ImGui::PopID();
        }
    }
}

static void offer(play *game, play_thing thing, const char *prefix) {
    std::string label = std::string(prefix) + session_label(&game->session, thing).text;
    ImGui::PushID((const void *)(uintptr_t)thing.id); // NOLINT(performance-no-int-to-ptr): only hashed
    if (text_row(label.c_str(), thing.id == game->inspected.id))
        game->inspected = thing;
    ImGui::PopID();
}

static void draw_chooser(play *game) {
    static const struct {
        shove_kind kind;
        const char *prefix;
    } LISTS[] = {{SHOVE_KIND_OBJECT, ""},
                 {SHOVE_KIND_JOINT, "joint: "},
                 {SHOVE_KIND_PATH, "path: "},
                 {SHOVE_KIND_ROOM, "room: "}};
    ImVec2 at = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    display_text label =
        fitted(session_label(&game->session, game->inspected).text, ImGui::GetContentRegionAvail().x - em(2.5F));
    ImGui::SetNextItemWidth(-1);
    bool open = ImGui::BeginCombo("##thing", nullptr, ImGuiComboFlags_HeightLarge);
    canvas->AddText({at.x + padding.x, at.y + padding.y}, ImGui::GetColorU32(ACCENT), label.text);
    if (!open)
        return;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##find", "find by name", thing_filter.InputBuf, sizeof thing_filter.InputBuf))
        thing_filter.Build();
    offer(game, {SHOVE_KIND_WORLD, SHOVE_THE_WORLD}, "");
    shove_world *world = game->session.world;
    int listed = 0;
    for (const auto &list : LISTS)
        for (shove_id id = shove_first(world, list.kind); id && listed < MOST_LISTED; id = shove_next(world, id))
            if (thing_filter.PassFilter(session_label(&game->session, {list.kind, id}).text)) {
                offer(game, {list.kind, id}, list.prefix);
                listed++;
            }
    if (listed == MOST_LISTED)
        wrapped("There are more: type part of a name.", MUTED);
    ImGui::EndCombo();
}

static void draw_joints(play *game, play_thing thing) {
    shove_world *world = game->session.world;
    shove_id joint = thing.kind == SHOVE_KIND_OBJECT ? shove_next_joint(world, thing.id, SHOVE_NO_ID) : SHOVE_NO_ID;
    if (!joint || !ImGui::CollapsingHeader("Joints"))
        return;
    for (int listed = 0; joint && listed < MOST_LISTED; joint = shove_next_joint(world, thing.id, joint), listed++) {
        shove_id a = session_get(&game->session, joint, "a").id,
                 other = a == thing.id ? session_get(&game->session, joint, "b").id : a;
        offer(game, {SHOVE_KIND_JOINT, joint},
              (std::string("to ") + session_object_label(&game->session, other).text + ": ").c_str());
    }
}

void draw_inspector(play *game) {
    if (!shove_exists(game->session.world, game->inspected.id))
        game->inspected = {SHOVE_KIND_WORLD, SHOVE_THE_WORLD};
    begin_panel("inspector", {1, 0}, {SDL_min(em(27), work_area_size().x * 0.55F), work_area_size().y});
    wrapped("Click a thing to inspect it. Point at a field's name for its meaning.", MUTED);
    draw_chooser(game);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##find", "find a field", field_filter.InputBuf, sizeof field_filter.InputBuf))
        field_filter.Build();
    play_thing thing = game->inspected;
    ImGui::BeginChild("fields");
    draw_joints(game, thing);
    /* A box that is being typed in must not pass to another thing. */
    ImGui::PushID((const void *)(uintptr_t)thing.id); // NOLINT(performance-no-int-to-ptr): only hashed
    if (ImGui::BeginTable("rows", 2)) {
        ImGui::TableSetupColumn("field", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
        if (thing.kind == SHOVE_KIND_OBJECT)
            draw_rows(game, thing, SHOVE_KIND_SHAPE);
        draw_rows(game, thing, thing.kind);
        ImGui::EndTable();
    }
    ImGui::PopID();
    ImGui::EndChild();
    ImGui::End();
}
