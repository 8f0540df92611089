#include "app/play/panels/build_menu.h"

#include "app/play/panels/widgets.h"

extern "C" {
#include "app/play/tools/scripted.h"
}

static ImU32 shade(const palette_item &item, double light) {
    return ImGui::GetColorU32(
        {(float)(item.color.x * light), (float)(item.color.y * light), (float)(item.color.z * light), 1});
}

/* A box or a wedge, seen from above and to one side. */
static void draw_block(const palette_item &item, ImVec2 middle, float size) {
    double scale = size / (SDL_max(item.size.x, item.size.y) + 0.55 * item.size.z);
    auto corner = [&](int x, int y, int z) {
        double depth = z * item.size.z;
        return ImVec2(middle.x + (float)(scale * (x * item.size.x - 0.55 * depth) / 2),
                      middle.y - (float)(scale * (y * item.size.y - 0.4 * depth) / 2));
    };
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    int front = item.type == SHOVE_WEDGE ? -1 : 1;
    canvas->AddQuadFilled(corner(-1, front, 1), corner(-1, 1, -1), corner(1, 1, -1), corner(1, front, 1),
                          shade(item, 1));
    if (item.type == SHOVE_WEDGE) {
        canvas->AddTriangleFilled(corner(1, -1, 1), corner(1, 1, -1), corner(1, -1, -1), shade(item, 0.6));
        return;
    }
    canvas->AddQuadFilled(corner(1, 1, 1), corner(1, 1, -1), corner(1, -1, -1), corner(1, -1, 1), shade(item, 0.6));
    canvas->AddQuadFilled(corner(-1, 1, 1), corner(1, 1, 1), corner(1, -1, 1), corner(-1, -1, 1), shade(item, 0.82));
}

static void draw_oval(ImVec2 middle, float radius, ImU32 color) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    for (int i = 0; i < 20; i++) {
        float angle = (float)i * 0.31416F;
        canvas->PathLineTo({middle.x + radius * SDL_cosf(angle), middle.y + 0.35F * radius * SDL_sinf(angle)});
    }
    canvas->PathFillConvex(color);
}

static void draw_icon(const palette_item &item, ImVec2 middle, float size) {
    if (item.type == SHOVE_BOX || item.type == SHOVE_WEDGE) {
        draw_block(item, middle, size);
        return;
    }
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    double scale = 0.42 * size / SDL_max(item.size.x, item.size.y);
    ImVec2 half((float)(scale * item.size.x), (float)(scale * item.size.y));
    ImVec2 low(middle.x - half.x, middle.y - half.y), high(middle.x + half.x, middle.y + half.y);
    if (item.type == SHOVE_SPHERE || item.type == SHOVE_CAPSULE) {
        canvas->AddRectFilled(low, high, shade(item, 0.95), half.x);
        return;
    }
    draw_oval({middle.x, high.y}, half.x, shade(item, 0.82));
    if (item.type == SHOVE_CONE) {
        canvas->AddTriangleFilled({middle.x, low.y}, high, {low.x, high.y}, shade(item, 0.82));
        return;
    }
    canvas->AddRectFilled(low, high, shade(item, 0.82));
    draw_oval({middle.x, low.y}, half.x, shade(item, 1));
}

/* Starts the `index`th cell of a grid that fills the width, and gives a cell's width. */
static float begin_cell(size_t index, size_t columns) {
    if (index % columns)
        ImGui::SameLine();
    float room = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
    return SDL_floorf((room - (float)(columns - 1) * ImGui::GetStyle().ItemSpacing.x) / (float)columns);
}

/* A choice closes the menu, which hides the world, unless its key is being held. */
static bool closing(play *game, bool chosen) {
    if (chosen && !game->screen_opened)
        play_show(game, SCREEN_WORLD);
    return chosen;
}

static void draw_shapes(play *game) {
    heading("Shapes: click to place one where you look");
    for (size_t i = 0; PALETTE[i].name; i++) {
        const palette_item &item = PALETTE[i];
        ImGui::PushID(item.name);
        if (closing(game, ImGui::Button("##shape", {begin_cell(i, 5), em(4.2F)})))
            toolbox_spawn_item(&game->tools, &item);
        ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
        float middle = (low.x + high.x) / 2;
        draw_icon(item, {middle, low.y + em(1.55F)}, em(2.5F));
        ImGui::GetWindowDrawList()->AddText({middle - ImGui::CalcTextSize(item.name).x / 2, high.y - em(1.2F)},
                                            IM_COL32_WHITE, item.name);
        ImGui::PopID();
    }
}

static bool grid_button(play *game, const char *text, size_t index, size_t columns, bool chosen) {
    ImGui::PushID((int)index);
    bool pressed = closing(game, text_button(text, begin_cell(index, columns), chosen));
    ImGui::PopID();
    return pressed;
}

static void draw_blueprints(play *game) {
    ImGui::Spacing();
    heading("Blueprints");
    size_t count = 0;
    for (const char *name; (name = shove_level_blueprint_name(game->session.world, count)); count++)
        if (grid_button(game, name, count, 3, false))
            toolbox_spawn_level_blueprint(&game->tools, name);
    const folder_listing &files = game->tools.blueprints;
    for (size_t i = 0; i < files.count; i++, count++)
        if (grid_button(game, path_stem(files.entries[i]->d_name).text, count, 3, false))
            toolbox_spawn_blueprint_file(&game->tools, folder_listing_path(&files, i).text);
    wrapped(key_names("To save your own, point at it and press {B}.").text, MUTED);
}

static void draw_tools(play *game) {
    heading("Tools");
    size_t count = 0;
    for (; TOOLS[count]; count++) {
        char label[64];
        std::snprintf(label, sizeof label, "%d  %s", TOOLS[count]->slot, TOOLS[count]->name);
        ImGui::PushStyleColor(
            ImGuiCol_Button,
            ImGui::GetStyleColorVec4(TOOLS[count] == game->tools.current ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
        if (closing(game, ImGui::Button(label, {begin_cell(count, 2), 0})))
            toolbox_choose(&game->tools, TOOLS[count]);
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
        item_tooltip(TOOLS[count]->help);
    }
    ImGui::ColorEdit3("Paint's colour", game->tools.color, ImGuiColorEditFlags_NoInputs);
    if (!game->tools.scripted_tool_count)
        return;
    ImGui::Spacing();
    heading("The level's tools");
    for (size_t i = 0; i < game->tools.scripted_tool_count; i++) {
        shove_id id = game->tools.scripted_tools[i];
        if (!shove_exists(game->session.world, id))
            continue;
        bool in_hand = shove_tool_holder(game->session.world, id) == game->player.body;
        if (grid_button(game, scripted_tool_name(&game->tools, id).text, i, 1, in_hand))
            toolbox_equip(&game->tools, id);
    }
}

void draw_build_menu(play *game) {
    begin_panel("build", {0, 0}, {SDL_min(em(42), work_area_size().x), SDL_min(em(26), work_area_size().y)});
    ImGui::BeginChild("things", {-em(15), 0});
    draw_shapes(game);
    draw_blueprints(game);
    ImGui::EndChild();
    ImGui::SameLine(0, em(1));
    ImGui::BeginChild("tools");
    draw_tools(game);
    ImGui::EndChild();
    ImGui::End();
}
