/* What is shown while playing: the crosshair, the tool bar, the tool's card, notices and the state of the world. */
#ifndef SHOVE_APP_PLAY_PANELS_HUD_H
#define SHOVE_APP_PLAY_PANELS_HUD_H

struct play;

void draw_hud(play *game);

#endif
