#include "app/play/panels/reports.h"

#include "app/play/panels/widgets.h"

void draw_log(play *game) {
    begin_panel("log", {0, 0}, {SDL_min(em(34), work_area_size().x * 0.55F), work_area_size().y * 0.45F});
    heading("Log: Esc frees the pointer to scroll, F2 closes");
    ImGui::BeginChild("lines");
    bool follows = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() || !play_has_pointer(game);
    for (size_t age = LOG_LINES; age > 0; age--) {
        const log_line *line = log_recent(&game->log, age - 1);
        if (!line)
            continue;
        ImGui::PushStyleColor(ImGuiCol_Text, line_color(line->kind));
        if (line->repeats > 1)
            ImGui::TextWrapped("%s (%u times)", line->words.text, line->repeats);
        else
            ImGui::TextWrapped("%s", line->words.text);
        ImGui::PopStyleColor();
    }
    if (follows)
        ImGui::SetScrollHereY(1);
    ImGui::EndChild();
    ImGui::End();
}

/* A name, and a figure at the right edge, over a bar of that share of the width. */
static void figure(const char *name, const char *value, double share) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    float width = em(15);
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    if (share > 0)
        canvas->AddRectFilled(at, {at.x + width * (float)share, at.y + em(1)},
                              ImGui::GetColorU32(ImGuiCol_PlotHistogram));
    canvas->AddText(at, IM_COL32_WHITE, name);
    canvas->AddText({at.x + width - ImGui::CalcTextSize(value).x, at.y}, IM_COL32_WHITE, value);
    ImGui::Dummy({width, em(1)});
}

static void time_figure(const char *name, double seconds, double share) {
    char value[32];
    std::snprintf(value, sizeof value, "%.3f ms", 1000 * seconds);
    figure(name, value, share);
}

static void count_figure(const char *name, unsigned long long count, unsigned long long other) {
    char value[64];
    std::snprintf(value, sizeof value, "%llu, %llu", count, other);
    figure(name, value, 0);
}

void draw_times(play *game) {
    const play_timestep &timestep = game->timestep;
    const shove_profile *profile = shove_last_profile(game->session.world);
    if (!profile)
        return;
    double total = 0;
    for (size_t i = 0; i < timestep.stage_count; i++)
        total += timestep.stages[i].seconds;

    begin_overlay("times", {1, 0}, {work_area_max().x, work_area_min().y});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
    ImGui::TextColored(ACCENT, "Step on %s, %d thread%s", profile->backend, profile->threads,
                       profile->threads == 1 ? "" : "s");
    ImGui::PlotHistogram("##steps", timestep.step_ms, STEP_HISTORY, (int)(timestep.steps_timed % STEP_HISTORY), nullptr,
                         0, FLT_MAX, {em(15), em(1.5F)});
    for (size_t i = 0; i < timestep.stage_count; i++)
        time_figure(timestep.stages[i].name, timestep.stages[i].seconds,
                    total > 0 ? timestep.stages[i].seconds / total : 0);
    ImGui::Separator();
    time_figure("whole step", total, 0);
    time_figure("preparing to draw", game->drawing.prepare_seconds, 0);
    count_figure("objects, awake", shove_count(game->session.world, SHOVE_KIND_OBJECT), profile->awake_bodies);
    count_figure("contacts, islands", profile->contacts, profile->islands);
    count_figure("frames/s, draw calls", (unsigned long long)ImGui::GetIO().Framerate, game->drawing.draw_calls);
    if (timestep.behind > 0.5)
        ImGui::TextColored(ERROR_COLOR, "Slower than real time");
    ImGui::PopStyleVar();
    ImGui::End();
}
