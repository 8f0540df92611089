/* Dear ImGui's set-up and events, and which panels show. */
#include "app/play/panels/panels.h"

#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <unistd.h>

#include "app/play/panels/build_menu.h"
#include "app/play/panels/dialogs.h"
#include "app/play/panels/hud.h"
#include "app/play/panels/inspector.h"
#include "app/play/panels/menu.h"
#include "app/play/panels/reports.h"
#include "app/play/panels/widgets.h"

/* DejaVu Sans where Debian, Fedora and Arch keep it. Without it, ImGui's own font serves. */
static const char *const FONTS[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                    "/usr/share/fonts/TTF/DejaVuSans.ttf"};
static const ImWchar LETTERS[] = {0x20, 0x24f, 0x370, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x2027, 0xfffd, 0xfffd, 0};

static SDL_Window *shown_window;
static float font_pixels;
static ImVec2 pointer(-FLT_MAX, -FLT_MAX);
static bool button_down;

static void set_style(float size) {
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {8, 8};
    style.ItemSpacing = {6, 4};
    style.ScaleAllSizes(size / 14);
    style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.08F, 0.11F, 0.95F};
    style.Colors[ImGuiCol_PopupBg] = {0.1F, 0.11F, 0.15F, 1};
    style.Colors[ImGuiCol_FrameBg] = style.Colors[ImGuiCol_Button] = {0.2F, 0.24F, 0.32F, 1};
    style.Colors[ImGuiCol_ButtonHovered] = {0.27F, 0.35F, 0.5F, 1};
    style.Colors[ImGuiCol_ButtonActive] = {0.16F, 0.42F, 0.75F, 1};
    style.Colors[ImGuiCol_PlotHistogram] = {0.2F, 0.52F, 0.85F, 1};
    style.Colors[ImGuiCol_TextDisabled] = MUTED;
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.45F};
}

/* Text grows with the window, so that every panel fits at any size. */
static void fit_font() {
    int width = 0, height = 0, pixels_across = 0;
    SDL_GetWindowSize(shown_window, &width, &height);
    SDL_GL_GetDrawableSize(shown_window, &pixels_across, nullptr);
    int size = SDL_clamp(SDL_min(width / 72, height / 42), 13, 40);
    float density = SDL_max((float)pixels_across / (float)SDL_max(width, 1), 1.0F);
    if ((float)size * density == font_pixels)
        return;
    font_pixels = (float)size * density;

    ImGuiIO &io = ImGui::GetIO();
    ImFontConfig settings;
    settings.SizePixels = font_pixels;
    settings.OversampleH = 1;
    settings.PixelSnapH = true;
    io.Fonts->Clear();
    for (const char *path : FONTS)
        if (io.Fonts->Fonts.empty() && access(path, R_OK) == 0)
            io.Fonts->AddFontFromFileTTF(path, font_pixels, &settings, LETTERS);
    if (io.Fonts->Fonts.empty())
        io.Fonts->AddFontDefault(&settings);
    io.FontGlobalScale = 1 / density;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    set_style((float)size);
}

void panels_start(SDL_Window *window, SDL_GLContext context) {
    shown_window = window;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void panels_stop(void) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

/* The letter of a key that opens a text box is not meant for it, nor are that key's repeats. */
static bool is_stray_letter(const play *game, const SDL_Event *event) {
    static bool pressed_elsewhere;
    if (event->type == SDL_KEYUP)
        pressed_elsewhere = false;
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        pressed_elsewhere = !play_has_pointer(game) || !ImGui::GetIO().WantTextInput;
    return event->type == SDL_TEXTINPUT && pressed_elsewhere;
}

static bool is_click_next() {
    SDL_Event next;
    return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEBUTTONDOWN) == 1 &&
           next.type == SDL_MOUSEBUTTONDOWN;
}

static panel_claim handle_key(const play *game, const SDL_KeyboardEvent &event) {
    ImGuiIO &io = ImGui::GetIO();
    SDL_Keycode key = event.keysym.sym;
    bool control = event.keysym.mod & KMOD_CTRL;
#if !IMGUI_TAKES_EVENTS
    io.KeyCtrl = control;
    io.KeyShift = event.keysym.mod & KMOD_SHIFT;
#endif
    if (!play_has_pointer(game))
        return {false, false};
    bool is_letter = (key >= SDLK_SPACE && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK)) || key == SDLK_LSHIFT ||
                     key == SDLK_RSHIFT;
    return {event.type == SDL_KEYDOWN ? io.WantCaptureKeyboard : io.WantTextInput,
            !io.WantTextInput || !is_letter || control};
}

/* The back end reads the pointer and the modifiers as they are at the end of the queue, so they are taken from each
 * event instead. */
panel_claim panels_handle(const play *game, const SDL_Event *event) {
    const ImGuiIO &io = ImGui::GetIO();
    bool always_heard = event->type == SDL_KEYUP || event->type == SDL_MOUSEBUTTONUP || event->type == SDL_WINDOWEVENT;
    if (is_stray_letter(game, event) || (!play_has_pointer(game) && !always_heard))
        return {false, false};
    ImGui_ImplSDL2_ProcessEvent(event);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return handle_key(game, event->key);
    case SDL_MOUSEMOTION:
        pointer = {(float)event->motion.x, (float)event->motion.y};
        return {false, is_click_next()};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            button_down = event->button.state == SDL_PRESSED;
        return {io.WantCaptureMouse || io.WantTextInput, play_has_pointer(game)};
    default:
        return {false, false};
    }
}

void panels_draw(play *game) {
    ImGuiIO &io = ImGui::GetIO();
    fit_font();
    io.ConfigFlags = play_has_pointer(game) ? 0 : ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    if (!play_has_pointer(game))
        pointer = {io.DisplaySize.x / 2, io.DisplaySize.y / 2}; /* where it will appear */
#if IMGUI_TAKES_EVENTS
    io.ConfigInputTrickleEventQueue = false; /* `panels_handle` already asks for a frame where one is needed */
    io.AddMousePosEvent(pointer.x, pointer.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, button_down);
#else
    io.MousePos = pointer;
    io.MouseDown[ImGuiMouseButton_Left] = button_down;
#endif
    ImGui::NewFrame();

    draw_hud(game);
    if (game->show_log)
        draw_log(game);
    if (game->show_times)
        draw_times(game);
    if (game->show_keys)
        draw_keys();
    else if (game->screen == SCREEN_BUILD)
        draw_build_menu(game);
    else if (game->screen == SCREEN_INSPECT)
        draw_inspector(game);
    else if (game->screen == SCREEN_MENU)
        draw_menu(game);
    draw_prompt(game);

    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
