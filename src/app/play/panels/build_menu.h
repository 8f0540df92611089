/* The build menu: shapes, blueprints and tools. */
#ifndef SHOVE_APP_PLAY_PANELS_BUILD_MENU_H
#define SHOVE_APP_PLAY_PANELS_BUILD_MENU_H

struct play;

void draw_build_menu(play *game);

#endif
