/* The menu that Esc opens, and the list of keys. */
#ifndef SHOVE_APP_PLAY_PANELS_MENU_H
#define SHOVE_APP_PLAY_PANELS_MENU_H

struct play;

void draw_menu(play *game);
void draw_keys();

#endif
