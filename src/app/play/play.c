#include "app/play/play.h"

#include <math.h>
#include <string.h>

#include "base/platform/platform.h"
#include "shove/owners.h"

#ifdef SHOVE_HAS_ODE
#include "shove/ode.h"
#endif

static const double LONGEST_FRAME = 0.25; /* s: time beyond it is dropped */
static const double STEPPING_TIME = 0.05; /* s in one frame, so that a heavy world slows down and the window answers */

const char *const QUALITY_NAMES[] = {"automatic", "low", "medium", "high", NULL};

void play_init(play *game) {
    game->show_hints = true;
    game->session.log = &game->log;
    game->timestep.speed = 1;
    game->player = (play_player){.session = &game->session, .timestep = &game->timestep, .sensitivity = 1};
    toolbox_init(&game->tools, &game->player);
}

void play_enter(play *game) {
    game->worlds++;
    game->inspected = (play_thing){SHOVE_KIND_WORLD, SHOVE_THE_WORLD};
    game->screen = SCREEN_WORLD;
    timestep_reset(&game->timestep);
    player_enter(&game->player);
    toolbox_enter(&game->tools);
}

void play_show(play *game, play_screen screen) {
    if (screen != SCREEN_WORLD)
        tool_release_buttons(&game->tools);
    if (screen == SCREEN_BUILD)
        toolbox_refresh(&game->tools);
    toolbox_update(&game->tools);
    shove_id aimed = game->tools.hit.object;
    if (screen == SCREEN_INSPECT && aimed && shove_exists(game->session.world, aimed))
        game->inspected = (play_thing){SHOVE_KIND_OBJECT, aimed};
    game->screen = screen;
}

bool play_has_pointer(const play *game) { return game->screen != SCREEN_WORLD || game->prompt.kind != PROMPT_NONE; }

tool_preview play_preview(play *game) {
    tool_preview preview = {0};
    play_thing inspected = game->inspected;
    if (game->screen == SCREEN_INSPECT && inspected.kind == SHOVE_KIND_OBJECT &&
        !session_is_anchored(&game->session, inspected.id))
        preview_highlight(&preview, inspected.id, (view_color){1, 0.8F, 0.2F, 0.3F});
    else if (!play_has_pointer(game) && !player_seat(&game->player))
        game->tools.current->show(&game->tools, &preview);
    return preview;
}

static void step(play *game) {
    shove_world *world = game->session.world;
    player_before_step(&game->player);
    double start = platform_seconds();
    if (shove_step(world) != SHOVE_OK) {
        log_add(&game->log, LOG_PROBLEM, "Paused: %s", shove_error(world));
        game->timestep.paused = true;
    }
    double seconds = platform_seconds() - start;
    timestep_record(&game->timestep, shove_last_profile(world), seconds);
}

void play_advance(play *game, double seconds) {
    play_timestep *timestep = &game->timestep;
    seconds = fmin(seconds, LONGEST_FRAME);
    if (game->prompt.kind != PROMPT_NONE)
        return;
    if (timestep->paused) {
        player_move_paused(&game->player, seconds);
        return;
    }
    timestep->accumulator +=
        seconds * timestep->speed * session_get(&game->session, SHOVE_THE_WORLD, "step_rate").number;
    double deadline = platform_seconds() + STEPPING_TIME;
    while (timestep->accumulator >= 1 && !timestep->paused && platform_seconds() < deadline) {
        step(game);
        timestep->accumulator--;
    }
    timestep_end_frame(timestep);
}

static void log_step(play *game) {
    log_add(&game->log, LOG_DETAIL, "%s at step %llu", game->timestep.paused ? "Paused" : "Running",
            (unsigned long long)shove_step_count(game->session.world));
}

void play_toggle_pause(play *game) {
    game->timestep.paused = !game->timestep.paused;
    game->timestep.accumulator = 1; /* go on from the poses that are shown */
    log_step(game);
}

void play_single_step(play *game) {
    game->timestep.paused = true;
    step(game);
    log_step(game);
}

void play_set_speed(play *game, double speed) {
    game->timestep.speed = speed;
    log_add(&game->log, LOG_DETAIL, "Speed %g", speed);
}

/* What one of the level's tools does for a player who is no admin goes into that player's own history. */
static void step_history(play *game, shove_command_type type,
                         size_t (*count)(const shove_world *world, const char *owner)) {
    tool_release_buttons(&game->tools);
    shove_world *world = game->session.world;
    const char *owner = shove_owner_of(world, game->player.body);
    if (!count(world, owner) || (count(world, NULL) && game->tools.current->slot != TOOL_SLOTS))
        owner = NULL;
    if (!count(world, owner))
        log_add(&game->log, LOG_NOTICE, "Nothing to %s", type == SHOVE_DO_UNDO ? "undo" : "redo");
    else if (session_apply(&game->session, &SHOVE_COMMAND(.type = type, .name = owner)))
        log_add(&game->log, LOG_NOTICE, "%s", type == SHOVE_DO_UNDO ? "Undone" : "Redone");
}

void play_undo(play *game) { step_history(game, SHOVE_DO_UNDO, shove_undo_count); }
void play_redo(play *game) { step_history(game, SHOVE_DO_REDO, shove_redo_count); }

static const shove_backend *second_backend(void) {
#ifdef SHOVE_HAS_ODE
    return shove_ode_backend();
#else
    return NULL;
#endif
}

const char *play_other_backend(play *game) {
    const shove_profile *profile = shove_last_profile(game->session.world);
    const shove_backend *second = second_backend();
    if (!profile || !second)
        return NULL;
    return strcmp(profile->backend, second->name) == 0 ? "native" : second->name;
}

void play_switch_backend(play *game) {
    const char *name = play_other_backend(game);
    if (!name) {
        log_add(&game->log, LOG_NOTICE, "This build has only the native back end");
    } else if (PLAYER_DO(&game->player, BACKEND, .backend = strcmp(name, "native") == 0 ? NULL : second_backend())) {
        timestep_reset(&game->timestep);
        log_add(&game->log, LOG_NOTICE, "Back end: %s", name);
    }
}
