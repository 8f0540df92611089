/* The inspector: a row for each field in the tables that applies to the chosen thing. */
#ifndef SHOVE_APP_PLAY_PANELS_INSPECTOR_H
#define SHOVE_APP_PLAY_PANELS_INSPECTOR_H

struct play;

void draw_inspector(play *game);

#endif
