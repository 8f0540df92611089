/* All that the window knows. It changes the world only by commands, so that a recording repeats whatever is done.
 *
 * input.c turns keys into calls on the player, the tools and the file menu. The panels show this state, and make the
 * same calls. */
#ifndef SHOVE_APP_PLAY_PLAY_H
#define SHOVE_APP_PLAY_PLAY_H

#include "app/play/session/prompt.h"
#include "app/play/tools/toolbox.h"

/* On all but the first, the pointer is free. */
typedef enum play_screen { SCREEN_WORLD, SCREEN_BUILD, SCREEN_INSPECT, SCREEN_MENU } play_screen;

typedef enum play_quality { QUALITY_AUTOMATIC, QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } play_quality;
extern const char *const QUALITY_NAMES[];

typedef struct play {
    message_log log;
    play_session session;
    play_timestep timestep;
    play_player player;
    play_toolbox tools;
    play_prompt prompt;

    play_screen screen;
    uint32_t screen_opened;   /* ms, by the clock of events; 0 once the key that opened it is up */
    uint32_t control_pressed; /* ms, by the same clock */
    play_thing inspected;
    bool show_hints, show_keys, show_log, show_times;
    uint32_t overlays; /* SHOVE_DRAW_ bits */
    play_quality quality;
    view_statistics drawing; /* of the last frame */
    uint64_t worlds;         /* how many have been open */
    bool ended, discarding;
} play;

/* Connects the parts of a zeroed game, which must then stay where it is. */
void play_init(play *game);
/* Starts on the session's world, which is new. */
void play_enter(play *game);
void play_show(play *game, play_screen screen);
bool play_has_pointer(const play *game);

/* What the tool or the inspector adds to the picture. */
tool_preview play_preview(play *game);

/* Takes the steps that this much more real time calls for. */
void play_advance(play *game, double seconds);
void play_toggle_pause(play *game);
void play_single_step(play *game);
void play_set_speed(play *game, double speed);

void play_undo(play *game);
void play_redo(play *game);
/* The name of the back end that `play_switch_backend` goes to; null if this build has only one. */
const char *play_other_backend(play *game);
void play_switch_backend(play *game);

#endif
