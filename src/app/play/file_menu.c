#include "app/play/file_menu.h"

#include <string.h>

#include "app/play/tools/common/stamp.h"

static void ask(play *game, prompt_kind kind, const char *question) {
    tool_release_buttons(&game->tools);
    memset(game->player.held, 0, sizeof game->player.held);
    game->prompt.kind = kind;
    log_add(&game->log, LOG_DETAIL, "%s", question);
}

static void report(play *game, const char *failure) {
    play_prompt *prompt = &game->prompt;
    prompt->failure = failure;
    prompt->intent = INTENT_NONE;
    prompt->error_count = game->session.error_count;
    memcpy(prompt->errors, game->session.errors, sizeof prompt->errors);
    ask(game, PROMPT_ERROR, failure);
}

static void open_file(play *game, file_path path, bool reloading) {
    shove_world *world = session_load(&game->session, path.text, reloading);
    if (!world) {
        report(game, "The file cannot be opened. The world is as it was.");
        return;
    }
    play_player before = game->player;
    shove_vec3 position = shove_position(game->session.world, before.body);
    bool stays = reloading && !player_seat(&game->player), flying = player_is_flying(&game->player);
    session_adopt(&game->session, world, path.text);
    play_enter(game);
    if (stays && !game->session.path_is_save)
        player_carry_over(&game->player, &before, position, flying);
    log_add(&game->log, LOG_NOTICE, "%s %s", reloading ? "Reloaded" : "Opened", path_name(path.text));
}

static void carry_out_intent(play *game) {
    play_intent intent = game->prompt.intent;
    game->prompt.intent = INTENT_NONE;
    if (intent == INTENT_QUIT)
        game->ended = game->discarding = true;
    else if (intent != INTENT_NONE)
        open_file(game, game->prompt.to_open, intent == INTENT_RELOAD);
}

void file_menu_request(play *game, play_intent intent, const char *path) {
    if (game->prompt.kind != PROMPT_NONE)
        file_menu_reply(game, ANSWER_CANCEL);
    game->prompt.intent = intent;
    game->prompt.to_open = intent == INTENT_OPEN ? path_from(path) : game->session.path;
    if (session_is_dirty(&game->session))
        ask(game, PROMPT_UNSAVED, "Save your changes first?");
    else
        carry_out_intent(game);
}

/* Offers a name that no file has. */
static void ask_name(play *game, prompt_kind kind, const char *stem, const char *question) {
    play_prompt *prompt = &game->prompt;
    ask(game, kind, question);
    snprintf(prompt->typed.text, sizeof prompt->typed.text, "%.200s", stem);
    for (unsigned number = 2; path_exists(prompt_typed_path(prompt).text); number++)
        snprintf(prompt->typed.text, sizeof prompt->typed.text, "%.200s %u", stem, number);
}

void file_menu_save_as(play *game) {
    ask_name(game, PROMPT_SAVE, path_stem(game->session.path.text).text, "Save the world as?");
}

static void write_world(play *game) {
    if (session_save(&game->session, game->prompt.target.text))
        carry_out_intent(game);
    else
        report(game, "The world was not saved.");
}

static void write_blueprint(play *game) {
    if (session_save_blueprint(&game->session, game->prompt.blueprint, game->prompt.target.text))
        log_add(&game->log, LOG_NOTICE, "Saved the blueprint %s, for the build menu",
                path_stem(game->prompt.target.text).text);
    else
        report(game, "The blueprint was not saved.");
}

static void write_target(play *game) {
    if (game->prompt.asked_by == PROMPT_BLUEPRINT)
        write_blueprint(game);
    else
        write_world(game);
}

void file_menu_save(play *game) {
    tool_release_buttons(&game->tools);
    if (!game->session.path_is_save) {
        file_menu_save_as(game);
        return;
    }
    game->prompt.target = game->session.path;
    game->prompt.asked_by = PROMPT_SAVE;
    watch_poll(&game->session.watch);
    if (game->session.watch.changed) /* by another window, say */
        ask(game, PROMPT_REPLACE, "Replace the file?");
    else
        write_world(game);
}

void file_menu_save_blueprint(play *game) {
    shove_blueprint *blueprint = tool_capture(&game->tools);
    if (!blueprint)
        return;
    shove_blueprint_destroy(game->prompt.blueprint);
    game->prompt.blueprint = blueprint;
    ask_name(game, PROMPT_BLUEPRINT, "blueprint", "Save the blueprint as?");
}

void file_menu_open(play *game) {
    folder_list(&game->prompt.saves, saves_folder());
    folder_list(&game->prompt.examples, examples_folder());
    game->prompt.typed = path_from("");
    ask(game, PROMPT_OPEN, "Open which file?");
}

void file_menu_offer_recovery(play *game) {
    if (autosave_claim(&game->prompt.found))
        ask(game, PROMPT_RECOVER, "Recover unsaved work?");
}

/* The autosave becomes this window's own, so it lasts until the work is saved or given up. */
static void recover(play *game) {
    play_session *session = &game->session;
    autosave_file *found = &game->prompt.found;
    shove_world *world = session_load(session, found->path.text, false);
    if (!world) {
        autosave_leave(found);
        report(game, "The autosave cannot be opened. Its file is kept.");
        return;
    }
    session_adopt(session, world, found->level.text);
    session->autosave = *found;
    session->autosaved_changes = ++session->changes;
    session->path_is_save = false; /* the file may have been saved to since */
    *found = (autosave_file){0};
    play_enter(game);
    log_add(&game->log, LOG_NOTICE, "Recovered your work on %s", path_name(session->path.text));
}

static void accept_name(play *game, prompt_kind kind, file_path path) {
    play_prompt *prompt = &game->prompt;
    prompt->target = path;
    prompt->asked_by = kind;
    if (!strchr(prompt->typed.text, '/'))
        folder_make(prompt_folder(kind).text); /* if it fails, so does the writing, which says why */
    if (path_exists(path.text))
        ask(game, PROMPT_REPLACE, "Replace the file?");
    else
        write_target(game);
}

static void agree(play *game, prompt_kind kind, file_path typed) {
    switch (kind) {
    case PROMPT_SAVE:
    case PROMPT_BLUEPRINT:
        accept_name(game, kind, typed);
        break;
    case PROMPT_OPEN:
        file_menu_request(game, INTENT_OPEN, typed.text);
        break;
    case PROMPT_REPLACE:
        write_target(game);
        break;
    case PROMPT_UNSAVED:
        file_menu_save(game);
        break;
    case PROMPT_RECOVER:
        recover(game);
        break;
    default:
        break;
    }
}

void file_menu_reply(play *game, prompt_answer answer) {
    play_prompt *prompt = &game->prompt;
    prompt_kind kind = prompt->kind;
    file_path typed = prompt_typed_path(prompt);
    bool needs_name = kind == PROMPT_SAVE || kind == PROMPT_BLUEPRINT || kind == PROMPT_OPEN;
    if (answer == ANSWER_YES && needs_name && !*typed.text)
        return;
    prompt->kind = PROMPT_NONE;
    if (kind == PROMPT_ERROR)
        game->log.dismissed = game->log.count;
    if (answer == ANSWER_YES) {
        agree(game, kind, typed);
    } else if (answer == ANSWER_CANCEL) {
        prompt->intent = INTENT_NONE;
        autosave_leave(&prompt->found);
    } else if (kind == PROMPT_UNSAVED) {
        carry_out_intent(game);
    } else if (kind == PROMPT_REPLACE) {
        prompt->kind = prompt->asked_by;
    } else {
        autosave_delete(&prompt->found);
    }
}
