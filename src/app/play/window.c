#include "app/play/window.h"

#include <string.h>

#include "formats/files/text.h"

static bool report_missing(const char *what, const char *reason, const char *remedy) {
    fprintf(stderr, "shove play: %s (", what);
    write_visible(stderr, reason);
    fprintf(stderr, ").\n%s\n", remedy);
    return false;
}

/* SDL falls back on drivers that show nothing. */
static bool is_headless(const char *driver) {
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 || strcmp(driver, "evdev") == 0;
}

static bool find_display(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    const char *remedy = "`shove run` and `shove render` need no display.";
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY") && !getenv("SDL_VIDEODRIVER"))
        return report_missing("there is no display", "neither DISPLAY nor WAYLAND_DISPLAY is set", remedy);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return report_missing("there is no display", SDL_GetError(), remedy);
    return !is_headless(SDL_GetCurrentVideoDriver()) ||
           report_missing("there is no display", "the one that DISPLAY or WAYLAND_DISPLAY names does not answer",
                          remedy);
}

static bool report_no_opengl(const char *reason) {
    return report_missing(
        "OpenGL 3.3 is missing", reason,
        "Install the driver for your graphics card, or Mesa's (in Debian, libgl1-mesa-dri and libglx-mesa0).");
}

bool window_open(play_window *window, int width, int height) {
    if (!find_display())
        return false;
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0) {
        width = SDL_min(width, room.w);
        height = SDL_min(height, room.h);
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->handle = SDL_CreateWindow("Shove", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context)
        return report_no_opengl(SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_GL_SetSwapInterval(1);
    char reason[1024];
    window->view = view_create(reason, sizeof reason);
    return window->view || report_no_opengl(reason);
}

void window_close(play_window *window) {
    if (window->view)
        view_destroy(window->view);
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}
