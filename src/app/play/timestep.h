/* The clock that turns real time into fixed steps, and figures on where their time goes. */
#ifndef SHOVE_APP_PLAY_TIMESTEP_H
#define SHOVE_APP_PLAY_TIMESTEP_H

#include "shove/world.h"

enum { MOST_STAGES = 32, STEP_HISTORY = 120 };

/* It starts zeroed, but for `speed`. */
typedef struct play_timestep {
    bool paused;
    double speed;       /* simulated seconds in a real one */
    double accumulator; /* the time not yet simulated, in steps */
    double behind;      /* the share of recent frames in which the steps could not keep up */

    shove_stage_time stages[MOST_STAGES]; /* recent means */
    size_t stage_count;
    float step_ms[STEP_HISTORY]; /* a ring */
    size_t steps_timed;
} play_timestep;

/* How far between its last two steps to draw the world. */
double timestep_blend(const play_timestep *timestep);
/* Takes the whole steps out of the accumulator after a frame, noting any that there was no time for. */
void timestep_end_frame(play_timestep *timestep);
/* Adds a step that took this long to the figures. `profile` may be null. */
void timestep_record(play_timestep *timestep, const shove_profile *profile, double seconds);
/* Keeps only `paused` and `speed`. */
void timestep_reset(play_timestep *timestep);

#endif
