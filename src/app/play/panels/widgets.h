/* What the panels share. A user's text goes only to the functions here that say so, and never into a label or a format,
 * where "##" and "%" would mean something. */
#ifndef SHOVE_APP_PLAY_PANELS_WIDGETS_H
#define SHOVE_APP_PLAY_PANELS_WIDGETS_H

#include <SDL.h>
#include <imgui.h>

#include <cstdio>

extern "C" {
#include "app/play/input.h"
}

/* From 1.87 on, Dear ImGui takes input as events and has key codes of its own. Debian 12 has 1.86. */
#define IMGUI_TAKES_EVENTS (IMGUI_VERSION_NUM >= 18700)
#if IMGUI_TAKES_EVENTS
const ImGuiKey KEYPAD_ENTER = ImGuiKey_KeypadEnter;
inline bool is_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key, false); }
#else
const ImGuiKey KEYPAD_ENTER = ImGuiKey_KeyPadEnter;
inline bool is_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); }
#endif

extern const ImVec4 ACCENT, MUTED, ERROR_COLOR;

/* In units of the font's size. */
float em(float count);
/* The part of the window that lies within the margins and above the tool bar. */
ImVec2 work_area_min();
ImVec2 work_area_max();
ImVec2 work_area_size();

/* A panel whose point `pivot` (0 to 1 along each axis) is at that same point of the work area. A size of 0 fits the
 * content. An overlay lets the mouse through. End either with ImGui::End. */
void begin_panel(const char *id, ImVec2 pivot, ImVec2 size);
void begin_overlay(const char *id, ImVec2 pivot, ImVec2 position);

/* These take any text. */
void plain(const char *text);
void wrapped(const char *text, const ImVec4 &color);
void heading(const char *text);
/* Cut short with an ellipsis if it is wider than `width`. */
display_text fitted(const char *text, float width);
bool text_button(const char *text, float width, bool chosen);
bool text_row(const char *text, bool chosen);
void item_tooltip(const char *text);

/* Two columns, up to the first entry that has no keys. */
void hint_table(const key_hint *hints);
ImVec4 line_color(log_kind kind);

#endif
