/* shove-play, the program that `shove play` starts: its options and its loop. */
#include <math.h>
#include <string.h>

#include "app/command.h"
#include "app/ending.h"
#include "app/play/input.h"
#include "app/play/panels/panels.h"
#include "app/play/usage.h"
#include "app/play/window.h"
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

static bool print_faults(const play *game) {
    for (size_t i = 0; i < game->session.fault_count && !game->journal.echo; i++)
        fprintf(stderr, "%s\n", game->session.faults[i].text);
    return false;
}

static bool open_first_world(play *game, const play_options *options) {
    file_path playground = path_join(examples_folder().text, "playground.json");
    const char *path = options->file ? options->file : playground.text;
    shove_world *world = session_load(&game->session, path, false);
    if (!world)
        return print_faults(game);
    session_adopt(&game->session, world, path);
    return true;
}

static view_quality quality_of(const play *game, const view *painter) {
    static const view_quality LEVELS[] = {
        [QUALITY_LOW] = {0, 0, 0.5F}, [QUALITY_MEDIUM] = {1, 1024, 1}, [QUALITY_HIGH] = {4, 2048, 1, true}};
    return game->quality == QUALITY_AUTOMATIC ? view_default_quality(painter) : LEVELS[game->quality];
}

static void draw(play *game, play_window *window) {
    view_frame frame = {.camera = player_camera(game),
                        .blend = pace_blend(&game->pace),
                        .quality = quality_of(game, window->painter),
                        .overlays = game->overlays,
                        .hidden = player_sees_itself(game) ? SHOVE_NO_ID : game->player.body};
    SDL_GL_GetDrawableSize(window->handle, &frame.width, &frame.height);
    toolbox_mark(game, &frame);
    if (!view_draw(window->painter, game->session.world, &frame))
        journal_add(&game->journal, LINE_PROBLEM, "The world cannot be drawn: %s", view_error(window->painter));
    game->drawing = view_last_statistics(window->painter);
    panels_draw(game);
    SDL_GL_SwapWindow(window->handle);
}

static void update_window(const play *game, SDL_Window *window) {
    char title[sizeof(shown_text) + 16];
    snprintf(title, sizeof title, "%s%s - Shove", shown(path_name(game->session.path.text)).text,
             session_is_dirty(&game->session) ? "*" : "");
    if (strcmp(title, SDL_GetWindowTitle(window)) != 0)
        SDL_SetWindowTitle(window, title);
    SDL_bool captive = play_has_pointer(game) ? SDL_FALSE : SDL_TRUE;
    if (captive == SDL_GetRelativeMouseMode())
        return;
    SDL_SetRelativeMouseMode(captive);
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    if (!captive && SDL_GetWindowFlags(window) & SDL_WINDOW_INPUT_FOCUS)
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
    for (double last = platform_seconds(); !game->ended && !ending_is_due();) {
        if (settling)
            settling--;
        else
            handle_events(game);
        double now = platform_seconds();
        pace_advance(game, now - last);
        last = now;
        toolbox_update(game);
        session_tend(&game->session);
        if (world_drawn != game->worlds)
            view_forget(window->painter);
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
    ending_defer(); /* a signal ends the loop, which leaves unsaved work in an autosave */
    bool ready = window_open(&window, options->width, options->height) &&
                 (!options->record || session_record(&game->session, options->record) || print_faults(game));
    if (ready) {
        panels_start(window.handle, window.context);
        play_enter(game);
        update_window(game, window.handle);
        journal_add(&game->journal, LINE_DETAIL, "Opened %s", path_name(game->session.path.text));
        prompt_recovery(game);
        run(game, &window);
        panels_stop();
    }
    /* The work is put away first, in case the display has gone. */
    bool whole = session_close(&game->session, game->discarding) || print_faults(game);
    window_close(&window);
    return ready && whole;
}

int main(int count, char **arguments) {
    static play game = {.show_hints = true, .pace.speed = 1, .player.sensitivity = 1};
    play_options options = {.width = 1280, .height = 720};
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    ending_prepare();
    if (count < 1 || !read_options(arguments + 1, &options))
        return EXIT_USAGE;
    game.journal.echo = options.verbose;
    game.quality = (play_quality)options.quality;
    game.session =
        (play_session){.journal = &game.journal, .threads = (int)options.threads, .backend = options.backend};
    toolbox_start(&game.tools);
    bool done = open_first_world(&game, &options) && play_in_window(&game, &options);
    toolbox_release(&game.tools);
    prompt_release(&game.prompt);
    ending_finish();
    return done ? EXIT_DONE : EXIT_REFUSED;
}
