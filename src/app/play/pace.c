#include <math.h>

#include "app/play/play.h"
#include "base/platform/platform.h"

static const double LONGEST_FRAME = 0.25; /* s: time beyond it is dropped */
static const double STEPPING_TIME = 0.05; /* s in one frame, so that a heavy world slows down and the window answers */
static const double SMOOTHING = 0.05;

static void note_times(play_pace *pace, const shove_profile *profile, double seconds) {
    pace->step_ms[pace->steps_timed++ % STEP_HISTORY] = (float)(1000 * seconds);
    if (!profile)
        return;
    size_t count = profile->stage_count < MOST_STAGES ? profile->stage_count : MOST_STAGES;
    for (size_t i = 0; i < count; i++) {
        shove_stage_time *mean = &pace->stages[i];
        if (i >= pace->stage_count || mean->name != profile->stages[i].name)
            *mean = profile->stages[i];
        mean->seconds += SMOOTHING * (profile->stages[i].seconds - mean->seconds);
    }
    pace->stage_count = count;
}

static void step(play *game) {
    shove_world *world = game->session.world;
    player_before_step(game);
    double start = platform_seconds();
    if (shove_step(world) != SHOVE_OK) {
        journal_add(&game->journal, LINE_PROBLEM, "Paused: %s", shove_error(world));
        game->pace.paused = true;
    }
    double seconds = platform_seconds() - start;
    note_times(&game->pace, shove_last_profile(world), seconds);
}

void pace_advance(play *game, double seconds) {
    play_pace *pace = &game->pace;
    seconds = fmin(seconds, LONGEST_FRAME);
    if (game->prompt.kind != PROMPT_NONE)
        return;
    if (pace->paused) {
        player_drift(game, seconds);
        return;
    }
    pace->owed += seconds * pace->speed * play_get(game, SHOVE_THE_WORLD, "step_rate").number;
    double deadline = platform_seconds() + STEPPING_TIME;
    while (pace->owed >= 1 && !pace->paused && platform_seconds() < deadline) {
        step(game);
        pace->owed--;
    }
    pace->behind += SMOOTHING * ((pace->owed >= 1) - pace->behind);
    pace->owed -= floor(pace->owed);
}

double pace_blend(const play_pace *pace) { return pace->paused ? 1 : pace->owed; }

void pace_restart(play_pace *pace) { *pace = (play_pace){.paused = pace->paused, .speed = pace->speed}; }

static void note_step(play *game) {
    journal_add(&game->journal, LINE_DETAIL, "%s at step %llu", game->pace.paused ? "Paused" : "Running",
                (unsigned long long)shove_step_count(game->session.world));
}

void pace_toggle_pause(play *game) {
    game->pace.paused = !game->pace.paused;
    game->pace.owed = 1; /* go on from the poses that are shown */
    note_step(game);
}

void pace_single_step(play *game) {
    game->pace.paused = true;
    step(game);
    note_step(game);
}

void pace_set_speed(play *game, double speed) {
    game->pace.speed = speed;
    journal_add(&game->journal, LINE_DETAIL, "Speed %g", speed);
}
