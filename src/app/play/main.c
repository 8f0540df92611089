/* shove-play, the program that `shove play` starts: its options and its loop. */
#include <math.h>
#include <string.h>

#include "app/command.h"
#include "app/play/file_menu.h"
#include "app/play/input.h"
#include "app/play/panels/panels.h"
#include "app/play/usage.h"
#include "app/play/window.h"
#include "app/shutdown.h"
#include "base/platform/platform.h"
#include "formats/files/file.h"

const command PLAY_COMMAND = {"play", "", PLAY_USAGE, NULL};

static const double SHORTEST_FRAME = 1.0 / 240, UNFOCUSED_FRAME = 1.0 / 20; /* s */
enum { FRAMES_TO_TAKE_FOCUS = 3 };                                          /* for a text box that has just appeared */

enum { MOST_PIXELS_ALONG = 16384 };

typedef struct play_options {
    const char *file, *record, *backend;
    long threads;
    int width, height, quality;
    bool verbose;
} play_options;

static bool read_options(char **arguments, play_options *options) {
    static const char *const BACKENDS[] = {"native", "ode", NULL};
    const char *size = NULL, *quality = NULL, *threads = NULL;
    const option known[] = {{"--record", &options->record},
                            {"--size", &size},
                            {"--quality", &quality},
                            {"--backend", &options->backend},
                            {"--threads", &threads},
                            {"--verbose", NULL, &options->verbose},
                            {NULL}};
    int backend = 0;
    return parse_options(&PLAY_COMMAND, arguments, known, &options->file) &&
           parse_size(&PLAY_COMMAND, size, (pixel_size){LEAST_WIDTH, LEAST_HEIGHT}, MOST_PIXELS_ALONG, &options->width,
                      &options->height) &&
           parse_choice(&PLAY_COMMAND, "--quality", quality, QUALITY_NAMES, &options->quality) &&
           parse_choice(&PLAY_COMMAND, "--backend", options->backend, BACKENDS, &backend) &&
           parse_count(&PLAY_COMMAND, "--threads", threads, 0, 64, &options->threads) &&
           (!options->record || !options->file || !file_is_same(options->record, options->file) ||
            wrong_usage(&PLAY_COMMAND, "--record would write over the level"));
}

static bool print_errors(const play *game) {
    for (size_t i = 0; i < game->session.error_count && !game->log.echo; i++)
        fprintf(stderr, "%s\n", game->session.errors[i].text);
    return false;
}

static bool open_first_world(play *game, const play_options *options) {
    file_path playground = path_join(examples_folder().text, "playground.json");
    const char *path = options->file ? options->file : playground.text;
    shove_world *world = session_load(&game->session, path, false);
    if (!world)
        return print_errors(game);
    session_adopt(&game->session, world, path);
    return true;
}

static view_quality quality_of(const play *game, const view *viewer) {
    static const view_quality LEVELS[] = {
        [QUALITY_LOW] = {0, 0, 0.5F}, [QUALITY_MEDIUM] = {1, 1024, 1}, [QUALITY_HIGH] = {4, 2048, 1, true}};
    return game->quality == QUALITY_AUTOMATIC ? view_default_quality(viewer) : LEVELS[game->quality];
}

static void draw(play *game, play_window *window) {
    view_frame frame = {.camera = player_camera(&game->player),
                        .blend = timestep_blend(&game->timestep),
                        .quality = quality_of(game, window->view),
                        .overlays = game->overlays,
                        .hidden = player_sees_itself(&game->player) ? SHOVE_NO_ID : game->player.body};
    SDL_GL_GetDrawableSize(window->handle, &frame.width, &frame.height);
    frame.in_hand = player_gun(&game->player).tool;
    frame.hand = pose_mul(frame.camera.pose, (shove_pose){{0.25, -0.3, -0.55}, NO_ROTATION});
    tool_preview preview = play_preview(game);
    preview_attach(&preview, &frame);
    if (!view_draw(window->view, game->session.world, &frame))
        log_add(&game->log, LOG_PROBLEM, "The world cannot be drawn: %s", view_error(window->view));
    game->drawing = view_last_statistics(window->view);
    panels_draw(game);
    SDL_GL_SwapWindow(window->handle);
}

static void update_window(const play *game, SDL_Window *window) {
    char title[sizeof(display_text) + 16];
    snprintf(title, sizeof title, "%s%s - Shove", for_display(path_name(game->session.path.text)).text,
             session_is_dirty(&game->session) ? "*" : "");
    if (strcmp(title, SDL_GetWindowTitle(window)) != 0)
        SDL_SetWindowTitle(window, title);
    SDL_bool captured = play_has_pointer(game) ? SDL_FALSE : SDL_TRUE;
    if (captured == SDL_GetRelativeMouseMode())
        return;
    SDL_SetRelativeMouseMode(captured);
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    if (!captured && SDL_GetWindowFlags(window) & SDL_WINDOW_INPUT_FOCUS)
        SDL_WarpMouseInWindow(window, width / 2, height / 2);
}

/* The panels see one state of the keys in a frame, so the rest of the queue waits after an event that they must not
 * miss. However slow the frames, nothing that is typed is lost or taken out of order. */
static void handle_events(play *game) {
    SDL_Event event;
    for (prompt_kind asked = game->prompt.kind; asked == game->prompt.kind && !game->ended && SDL_PollEvent(&event);) {
        panel_claim claim = panels_handle(game, &event);
        input_handle(game, &event, claim.taken);
        if (claim.needs_frame)
            break;
    }
}

static void run(play *game, play_window *window) {
    uint64_t world_drawn = 0;
    prompt_kind asked = PROMPT_NONE;
    int settling = 0;
    for (double last = platform_seconds(); !game->ended && !shutdown_is_due();) {
        if (settling)
            settling--;
        else
            handle_events(game);
        double now = platform_seconds();
        play_advance(game, now - last);
        last = now;
        toolbox_update(&game->tools);
        session_update(&game->session);
        if (world_drawn != game->worlds)
            view_forget(window->view);
        world_drawn = game->worlds;
        draw(game, window);
        update_window(game, window->handle);
        if (asked != game->prompt.kind && game->prompt.kind != PROMPT_NONE)
            settling = FRAMES_TO_TAKE_FOCUS;
        asked = game->prompt.kind;

        bool focused = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_INPUT_FOCUS;
        double spare = now + (focused ? SHORTEST_FRAME : UNFOCUSED_FRAME) - platform_seconds();
        SDL_Delay((uint32_t)(1000 * fmax(spare, 0)));
    }
}

static bool play_in_window(play *game, const play_options *options) {
    play_window window = {0};
    shutdown_defer(); /* a signal ends the loop, which leaves unsaved work in an autosave */
    bool ready = window_open(&window, options->width, options->height) &&
                 (!options->record || session_record(&game->session, options->record) || print_errors(game));
    if (ready) {
        panels_start(window.handle, window.context);
        play_enter(game);
        update_window(game, window.handle);
        log_add(&game->log, LOG_DETAIL, "Opened %s", path_name(game->session.path.text));
        file_menu_offer_recovery(game);
        run(game, &window);
        panels_stop();
    }
    /* The work is put away first, in case the display has gone. */
    bool whole = session_close(&game->session, game->discarding) || print_errors(game);
    window_close(&window);
    return ready && whole;
}

int main(int count, char **arguments) {
    static play game;
    play_options options = {.width = 1280, .height = 720};
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    shutdown_prepare();
    if (count < 1 || !read_options(arguments + 1, &options))
        return EXIT_USAGE;
    play_init(&game);
    game.log.echo = options.verbose;
    game.quality = (play_quality)options.quality;
    game.session.threads = (int)options.threads;
    game.session.backend = options.backend;
    bool done = open_first_world(&game, &options) && play_in_window(&game, &options);
    toolbox_release(&game.tools);
    prompt_release(&game.prompt);
    shutdown_finish();
    return done ? EXIT_DONE : EXIT_REFUSED;
}
