#include <string.h>

#include "app/play/play.h"
#include "formats/files/file.h"

static void ask(play *game, prompt_kind kind, const char *question) {
    toolbox_interrupt(game);
    memset(game->player.held, 0, sizeof game->player.held);
    game->prompt.kind = kind;
    journal_add(&game->journal, LINE_DETAIL, "%s", question);
}

static void report(play *game, const char *trouble) {
    play_prompt *prompt = &game->prompt;
    prompt->trouble = trouble;
    prompt->intent = INTENT_NONE;
    prompt->fault_count = game->session.fault_count;
    memcpy(prompt->faults, game->session.faults, sizeof prompt->faults);
    ask(game, PROMPT_FAULT, trouble);
}

static void open_file(play *game, file_path path, bool reloading) {
    shove_world *world = session_load(&game->session, path.text, reloading);
    if (!world) {
        report(game, "The file cannot be opened. The world is as it was.");
        return;
    }
    play_player before = game->player;
    shove_vec3 position = shove_position(game->session.world, before.body);
    bool stays = reloading && !player_seat(game), flying = player_is_flying(game);
    session_adopt(&game->session, world, path.text);
    play_enter(game);
    if (stays && !game->session.path_is_save)
        player_carry_over(game, &before, position, flying);
    PLAY_SAY(game, "%s %s", reloading ? "Reloaded" : "Opened", path_name(path.text));
}

static void carry_out_intent(play *game) {
    play_intent intent = game->prompt.intent;
    game->prompt.intent = INTENT_NONE;
    if (intent == INTENT_QUIT)
        game->ended = game->discarding = true;
    else if (intent != INTENT_NONE)
        open_file(game, game->prompt.to_open, intent == INTENT_RELOAD);
}

void prompt_intend(play *game, play_intent intent, const char *path) {
    if (game->prompt.kind != PROMPT_NONE)
        prompt_reply(game, ANSWER_CANCEL);
    game->prompt.intent = intent;
    game->prompt.to_open = intent == INTENT_OPEN ? path_from(path) : game->session.path;
    if (session_is_dirty(&game->session))
        ask(game, PROMPT_UNSAVED, "Save your changes first?");
    else
        carry_out_intent(game);
}

static file_path prompt_folder(prompt_kind kind) {
    return kind == PROMPT_BLUEPRINT ? blueprints_folder() : saves_folder();
}

file_path prompt_typed_path(const play_prompt *prompt) {
    const char *typed = prompt->typed.text;
    if (!*path_name(typed) || (prompt->kind == PROMPT_OPEN && path_exists(typed)))
        return path_from(*path_name(typed) ? typed : "");
    file_path path = path_typed(typed, prompt_folder(prompt->kind).text);
    size_t length = strlen(path.text);
    if (!length || file_has_extension(path.text, ".json") || (prompt->kind == PROMPT_OPEN && path_exists(path.text)))
        return path;
    if (length + sizeof ".json" > sizeof path.text)
        return path_from("");
    memcpy(path.text + length, ".json", sizeof ".json");
    return path;
}

/* Offers a name that no file has. */
static void ask_name(play *game, prompt_kind kind, const char *stem, const char *question) {
    play_prompt *prompt = &game->prompt;
    ask(game, kind, question);
    snprintf(prompt->typed.text, sizeof prompt->typed.text, "%.200s", stem);
    for (unsigned number = 2; path_exists(prompt_typed_path(prompt).text); number++)
        snprintf(prompt->typed.text, sizeof prompt->typed.text, "%.200s %u", stem, number);
}

void prompt_save_as(play *game) {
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
        PLAY_SAY(game, "Saved the blueprint %s, for the build menu", path_stem(game->prompt.target.text).text);
    else
        report(game, "The blueprint was not saved.");
}

static void write_target(play *game) {
    if (game->prompt.asked_by == PROMPT_BLUEPRINT)
        write_blueprint(game);
    else
        write_world(game);
}

void prompt_save(play *game) {
    toolbox_interrupt(game);
    if (!game->session.path_is_save) {
        prompt_save_as(game);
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

void prompt_save_blueprint(play *game) {
    shove_blueprint *blueprint = toolbox_capture(game);
    if (!blueprint)
        return;
    shove_blueprint_destroy(game->prompt.blueprint);
    game->prompt.blueprint = blueprint;
    ask_name(game, PROMPT_BLUEPRINT, "blueprint", "Save the blueprint as?");
}

void prompt_open(play *game) {
    folder_list(&game->prompt.saves, saves_folder());
    folder_list(&game->prompt.examples, examples_folder());
    game->prompt.typed = path_from("");
    ask(game, PROMPT_OPEN, "Open which file?");
}

void prompt_recovery(play *game) {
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
    PLAY_SAY(game, "Recovered your work on %s", path_name(session->path.text));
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
        prompt_intend(game, INTENT_OPEN, typed.text);
        break;
    case PROMPT_REPLACE:
        write_target(game);
        break;
    case PROMPT_UNSAVED:
        prompt_save(game);
        break;
    case PROMPT_RECOVER:
        recover(game);
        break;
    default:
        break;
    }
}

void prompt_reply(play *game, prompt_answer answer) {
    play_prompt *prompt = &game->prompt;
    prompt_kind kind = prompt->kind;
    file_path typed = prompt_typed_path(prompt);
    bool needs_name = kind == PROMPT_SAVE || kind == PROMPT_BLUEPRINT || kind == PROMPT_OPEN;
    if (answer == ANSWER_YES && needs_name && !*typed.text)
        return;
    prompt->kind = PROMPT_NONE;
    if (kind == PROMPT_FAULT)
        game->journal.dismissed = game->journal.count;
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

void prompt_release(play_prompt *prompt) {
    folder_listing_release(&prompt->saves);
    folder_listing_release(&prompt->examples);
    autosave_leave(&prompt->found);
    shove_blueprint_destroy(prompt->blueprint);
}
