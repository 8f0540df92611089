#include "app/play/input.h"

#include <string.h>

#include "app/play/file_menu.h"
#include "app/play/tools/gun.h"

enum { LONG_PRESS_MS = 400, SHORTCUT_MS = 600 };

const key_hint KEY_LIST[] = {
    {NULL, "Moving"},
    {"{W} {A} {S} {D}", "walk, or drive"},
    {"Shift", "run"},
    {"Space", "jump, or brake"},
    {"{V}", "fly: Space up, Ctrl down"},
    {"{E}", "sit, stand, take a tool"},
    {NULL, "Physics gun"},
    {"Hold left", "grab"},
    {"Right", "freeze"},
    {"Wheel", "reel in and out"},
    {"{E} + mouse", "turn; Shift snaps"},
    {"{E} + wheel", "resize"},
    {"{F}", "throw"},
    {"{R}", "thaw"},
    {"{G}", "carry or place"},
    {"{X}", "snap to a grid"},
    {NULL, "Building"},
    {"{Q}", "build menu"},
    {"1 to 9", "tools; again for the next"},
    {"{C}", "inspector"},
    {"{Z}, {Y}", "undo, redo"},
    {"{B}", "save as a blueprint"},
    {NULL, "World"},
    {"Esc", "menu"},
    {"{P}, {M}", "pause, slow motion"},
    {"[ {.} ]", "single step"},
    {"Ctrl+S, F6", "save"},
    {"Ctrl+O, F5", "open, reload"},
    {"F2, F3", "log, time by stage"},
    {"F4", "switch the back end"},
    {"{H}, F11", "hints, full screen"},
    {"Ctrl+Q", "quit"},
    {NULL, NULL},
};

display_text key_names(const char *keys) {
    display_text names = {""};
    size_t length = 0;
    for (const char *at = keys; *at && length < sizeof names.text / 2; at++) {
        char letter[] = {at[at[0] == '{'], 0};
        const char *name = letter;
        if (*at == '{') {
            name = SDL_GetKeyName(SDL_GetKeyFromScancode(SDL_GetScancodeFromName(letter)));
            at += 2;
        }
        length += (size_t)snprintf(names.text + length, sizeof names.text - length, "%.32s", *name ? name : letter);
    }
    return names;
}

static held_key held_key_of(SDL_Scancode key) {
    static const SDL_Scancode KEYS[HELD_KEYS][2] = {
        [HELD_FORWARD] = {SDL_SCANCODE_W, SDL_SCANCODE_UP},      [HELD_BACK] = {SDL_SCANCODE_S, SDL_SCANCODE_DOWN},
        [HELD_LEFT] = {SDL_SCANCODE_A, SDL_SCANCODE_LEFT},       [HELD_RIGHT] = {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT},
        [HELD_UP] = {SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE},    [HELD_DOWN] = {SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL},
        [HELD_RUN] = {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT}, [HELD_USE] = {SDL_SCANCODE_E, SDL_SCANCODE_E},
    };
    held_key held = 0;
    while (held < HELD_KEYS && KEYS[held][0] != key && KEYS[held][1] != key)
        held++;
    return held;
}

/* In flight, Ctrl that has been down for a while or comes amid other moves is descending, and S is then a step back. */
static bool is_descending(const play *game, uint32_t time) {
    const bool *held = game->player.held;
    return player_is_flying(&game->player) && !player_seat(&game->player) && !play_has_pointer(game) &&
           (time - game->control_pressed > SHORTCUT_MS || held[HELD_FORWARD] || held[HELD_BACK] || held[HELD_LEFT] ||
            held[HELD_RIGHT]);
}

static bool press_shortcut(play *game, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if (held_key_of(key.scancode) == HELD_DOWN)
        game->control_pressed = event->timestamp;
    if (!(key.mod & KMOD_CTRL) || (key.sym != SDLK_o && is_descending(game, event->timestamp)))
        return false;
    bool shift = key.mod & KMOD_SHIFT;
    switch (key.sym) {
    case SDLK_s:
        (shift ? file_menu_save_as : file_menu_save)(game);
        return true;
    case SDLK_o:
        file_menu_open(game);
        return true;
    case SDLK_q:
        file_menu_request(game, INTENT_QUIT, NULL);
        return true;
    case SDLK_z:
        (shift ? play_redo : play_undo)(game);
        return true;
    case SDLK_y:
        play_redo(game);
        return true;
    default:
        return false;
    }
}

static void toggle_screen(play *game, play_screen screen, uint32_t time) {
    play_show(game, game->screen == screen ? SCREEN_WORLD : screen);
    game->screen_opened = time;
}

static void toggle_full_screen(SDL_Window *window) {
    if (window)
        SDL_SetWindowFullscreen(window,
                                SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void press_escape(play *game) {
    if (game->show_keys)
        game->show_keys = false;
    else
        play_show(game, game->screen == SCREEN_WORLD ? SCREEN_MENU : SCREEN_WORLD);
}

/* The keys that work on every screen. */
static void press_anywhere(play *game, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9)
        toolbox_choose_slot(&game->tools, (int)(key - SDL_SCANCODE_1) + 1);
    else if (key == SDL_SCANCODE_ESCAPE)
        press_escape(game);
    else if (key == SDL_SCANCODE_Q || key == SDL_SCANCODE_C)
        toggle_screen(game, key == SDL_SCANCODE_Q ? SCREEN_BUILD : SCREEN_INSPECT, event->timestamp);
    else if (key == SDL_SCANCODE_Z || key == SDL_SCANCODE_Y)
        (key == SDL_SCANCODE_Y || event->keysym.mod & KMOD_SHIFT ? play_redo : play_undo)(game);
    else if (key == SDL_SCANCODE_V)
        player_toggle_flight(&game->player);
    else if (key == SDL_SCANCODE_B)
        file_menu_save_blueprint(game);
    else if (key == SDL_SCANCODE_P || key == SDL_SCANCODE_PAUSE)
        play_toggle_pause(game);
    else if (key == SDL_SCANCODE_PERIOD)
        play_single_step(game);
    else if (key == SDL_SCANCODE_M)
        play_set_speed(game, game->timestep.speed == 1 ? 0.25 : game->timestep.speed == 0.25 ? 0.05 : 1);
    else if (key == SDL_SCANCODE_H)
        game->show_hints = !game->show_hints;
    else if (key == SDL_SCANCODE_F1)
        game->show_keys = !game->show_keys;
    else if (key == SDL_SCANCODE_F2 || key == SDL_SCANCODE_GRAVE)
        game->show_log = !game->show_log;
    else if (key == SDL_SCANCODE_F3)
        game->show_times = !game->show_times;
    else if (key == SDL_SCANCODE_F4)
        play_switch_backend(game);
    else if (key == SDL_SCANCODE_F5)
        file_menu_request(game, INTENT_RELOAD, NULL);
    else if (key == SDL_SCANCODE_F6)
        file_menu_save(game);
    else if (key == SDL_SCANCODE_F11)
        toggle_full_screen(SDL_GetWindowFromID(event->windowID));
}

static void press_in_world(play *game, SDL_Scancode key) {
    if (key == SDL_SCANCODE_SPACE)
        player_jump(&game->player);
    else if (key == SDL_SCANCODE_E)
        toolbox_use_key(&game->tools);
    else if (key == SDL_SCANCODE_R)
        tool_send(&game->tools, INPUT_RELOAD);
    else if (key == SDL_SCANCODE_F)
        tool_send(&game->tools, INPUT_THROW);
    else if (key == SDL_SCANCODE_G)
        tool_send(&game->tools, INPUT_MODE);
    else if (key == SDL_SCANCODE_X)
        tool_send(&game->tools, INPUT_GRID);
}

static void press_key(play *game, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    if ((event->repeat && key != SDL_SCANCODE_PERIOD) || event->keysym.mod & (KMOD_LALT | KMOD_GUI) ||
        press_shortcut(game, event))
        return;
    if (held_key_of(key) < HELD_KEYS)
        game->player.held[held_key_of(key)] = true;
    if (!play_has_pointer(game))
        press_in_world(game, key);
    press_anywhere(game, event);
}

/* A tap leaves a menu open, and a long press closes it with the key, unless a panel is being typed in. */
static void release_key(play *game, const SDL_KeyboardEvent *event, bool taken) {
    SDL_Scancode key = event->keysym.scancode;
    if (held_key_of(key) < HELD_KEYS)
        game->player.held[held_key_of(key)] = false;
    if (key == SDL_SCANCODE_R && !play_has_pointer(game))
        tool_send(&game->tools, INPUT_RELOAD_END);
    bool is_its_key = (key == SDL_SCANCODE_Q && game->screen == SCREEN_BUILD) ||
                      (key == SDL_SCANCODE_C && game->screen == SCREEN_INSPECT);
    if (!is_its_key || !game->screen_opened)
        return;
    if (!taken && event->timestamp - game->screen_opened > LONG_PRESS_MS)
        play_show(game, SCREEN_WORLD);
    game->screen_opened = 0;
}

static void inspect_at(play *game, const SDL_MouseButtonEvent *event) {
    int width = 1, height = 1;
    SDL_GetWindowSize(SDL_GetWindowFromID(event->windowID), &width, &height);
    view_camera camera = player_camera(&game->player);
    double per_pixel = 2 * tan(camera.field_of_view / 2) / height;
    dvec3 ray = {(event->x - width / 2.0) * per_pixel, (height / 2.0 - event->y) * per_pixel, -1};
    shove_hit hit = {0};
    shove_cast_ray(game->session.world, camera.pose.position, dquat_rotate(camera.pose.rotation, ray), 1e4,
                   &SHOVE_FILTER(.ignore = game->player.body), &hit);
    game->inspected =
        hit.object ? (play_thing){SHOVE_KIND_OBJECT, hit.object} : (play_thing){SHOVE_KIND_WORLD, SHOVE_THE_WORLD};
}

static void use_button(play *game, const SDL_MouseButtonEvent *event, bool taken) {
    bool down = event->state == SDL_PRESSED;
    if (play_has_pointer(game)) {
        if (down && !taken && game->screen == SCREEN_INSPECT)
            inspect_at(game, event);
        else if (down && !taken)
            play_show(game, SCREEN_WORLD);
    } else if (event->button == SDL_BUTTON_LEFT) {
        tool_send(&game->tools, down ? INPUT_PRIMARY : INPUT_PRIMARY_END);
    } else if (event->button == SDL_BUTTON_RIGHT) {
        tool_send(&game->tools, down ? INPUT_SECONDARY : INPUT_SECONDARY_END);
    } else if (event->button == SDL_BUTTON_MIDDLE && down) {
        tool_send(&game->tools, INPUT_THROW);
    }
}

static void use_mouse(play *game, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION && !gun_turn(&game->tools, event->motion.xrel, event->motion.yrel))
        player_look(&game->player, event->motion.xrel, event->motion.yrel);
    if (event->type == SDL_MOUSEWHEEL)
        for (int notch = 0; notch < SDL_min(abs(event->wheel.y), 10); notch++)
            tool_send(&game->tools, event->wheel.y > 0 ? INPUT_MORE : INPUT_LESS);
}

void input_handle(play *game, const SDL_Event *event, bool taken) {
    if (event->type == SDL_QUIT) {
        file_menu_request(game, INTENT_QUIT, NULL);
    } else if (event->type == SDL_DROPFILE) {
        file_menu_request(game, INTENT_OPEN, event->drop.file);
        SDL_free(event->drop.file);
    } else if (game->prompt.kind != PROMPT_NONE) {
        return;
    } else if (event->type == SDL_KEYDOWN && !taken) {
        press_key(game, &event->key);
    } else if (event->type == SDL_KEYUP) {
        release_key(game, &event->key, taken);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        use_button(game, &event->button, taken);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        tool_release_buttons(&game->tools);
    } else if (!play_has_pointer(game)) {
        use_mouse(game, event);
    }
}
