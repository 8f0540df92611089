/* The window and its OpenGL context. */
#ifndef SHOVE_APP_PLAY_WINDOW_H
#define SHOVE_APP_PLAY_WINDOW_H

#include <SDL.h>

#include "view/view.h"

enum { LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };

/* It starts zeroed. */
typedef struct play_window {
    SDL_Window *handle;
    SDL_GLContext context;
    view *view;
} play_window;

/* On failure it says on standard error what is missing. Close it either way. */
bool window_open(play_window *window, int width, int height);
void window_close(play_window *window);

#endif
