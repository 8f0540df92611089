/* The file menu's questions. Enter agrees and Esc cancels. */
#ifndef SHOVE_APP_PLAY_PANELS_DIALOGS_H
#define SHOVE_APP_PLAY_PANELS_DIALOGS_H

struct play;

void draw_prompt(play *game);

#endif
