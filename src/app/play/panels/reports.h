/* The log, and time by stage. */
#ifndef SHOVE_APP_PLAY_PANELS_REPORTS_H
#define SHOVE_APP_PLAY_PANELS_REPORTS_H

struct play;

void draw_log(play *game);
void draw_times(play *game);

#endif
