/* Everything that is drawn over the world, with Dear ImGui. */
#ifndef SHOVE_APP_PLAY_PANELS_PANELS_H
#define SHOVE_APP_PLAY_PANELS_PANELS_H

#include <SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "app/play/play.h"

typedef struct panel_claim {
    bool taken;       /* a panel is using the keyboard or the mouse, whichever the event is of */
    bool needs_frame; /* the panels must be drawn before they hear another event */
} panel_claim;

void panels_start(SDL_Window *window, SDL_GLContext context);
panel_claim panels_handle(const play *game, const SDL_Event *event);
void panels_draw(play *game);
void panels_stop(void);

#ifdef __cplusplus
}
#endif

#endif
