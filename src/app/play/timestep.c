#include "app/play/timestep.h"

#include <math.h>

static const double SMOOTHING = 0.05;

void timestep_record(play_timestep *timestep, const shove_profile *profile, double seconds) {
    timestep->step_ms[timestep->steps_timed++ % STEP_HISTORY] = (float)(1000 * seconds);
    if (!profile)
        return;
    size_t count = profile->stage_count < MOST_STAGES ? profile->stage_count : MOST_STAGES;
    for (size_t i = 0; i < count; i++) {
        shove_stage_time *mean = &timestep->stages[i];
        if (i >= timestep->stage_count || mean->name != profile->stages[i].name)
            *mean = profile->stages[i];
        mean->seconds += SMOOTHING * (profile->stages[i].seconds - mean->seconds);
    }
    timestep->stage_count = count;
}

void timestep_end_frame(play_timestep *timestep) {
    timestep->behind += SMOOTHING * ((timestep->accumulator >= 1) - timestep->behind);
    timestep->accumulator -= floor(timestep->accumulator);
}

double timestep_blend(const play_timestep *timestep) { return timestep->paused ? 1 : timestep->accumulator; }

void timestep_reset(play_timestep *timestep) {
    *timestep = (play_timestep){.paused = timestep->paused, .speed = timestep->speed};
}
