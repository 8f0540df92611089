#include "app/play/session/session.h"

#include <math.h>

#include "app/command.h"
#include "app/open.h"
#include "base/platform/platform.h"
#include "formats/files/file.h"

static const double POLL_SECONDS = 0.5, AUTOSAVE_SECONDS = 10;
static const double AUTOSAVE_SHARE = 0.02; /* of the time, at most: a large world is saved less often */

static void on_file_message(void *context, shove_severity severity, const char *text) {
    play_session *session = context;
    log_add(session->log, severity == SHOVE_ERROR ? LOG_PROBLEM : LOG_DETAIL, "%s%s", text,
            severity == SHOVE_ERROR ? "" : " (warning)");
    if (severity == SHOVE_ERROR && session->error_count < sizeof session->errors / sizeof *session->errors)
        session->errors[session->error_count++] = for_display(text);
}

static void on_script_output(void *context, bool is_error, const char *text) {
    play_session *session = context;
    if (session->repeating)
        return;
    if (is_error && session->loading)
        on_file_message(session, SHOVE_ERROR, text);
    else
        log_add(session->log, is_error ? LOG_PROBLEM : LOG_SCRIPT, "%s", text);
}

static shove_save_def start_writing(play_session *session) {
    session->error_count = 0;
    return SHOVE_SAVE(.on_message = on_file_message, .context = session);
}

static shove_load_def load_def(play_session *session, shove_world_def *settings, const shove_backend *backends[1]) {
    session->script_output = (script_listener){on_script_output, session};
    shove_load_def load = load_settings(NULL, backends);
    *settings = SHOVE_WORLD(.threads = session->threads);
    load.world = settings;
    load.backend = session->backend;
    load.on_message = on_file_message;
    load.context = session;
    return load;
}

/* A recording must have a world from before its scripts start, but not one whose scripts then prove bad. So a file is
 * tried first, and loaded again for the recorder. This starts one if `recording` names a file. */
static shove_world *load_recorded(play_session *session, const char *path, const char *recording) {
    const shove_backend *backends[1];
    shove_world_def settings;
    shove_load_def load = load_def(session, &settings, backends);
    shove_save_def save = start_writing(session);
    shove_world *world = shove_load_level(path, &load);
    if (!world)
        return NULL;
    if (recording)
        session->recorder = shove_record_start(world, recording, &save);
    else
        shove_record_state(session->recorder, world);
    session->repeating = true;
    bool started = session->recorder && start_scripts(world, path, &load, true, &session->script_output);
    session->repeating = false;
    if (started)
        return world;
    shove_world_destroy(world);
    if (session->recorder)
        shove_record_state(session->recorder, session->world);
    return NULL;
}

shove_world *session_load(play_session *session, const char *path, bool strict) {
    const shove_backend *backends[1];
    shove_world_def settings;
    shove_load_def load = load_def(session, &settings, backends);
    session->error_count = 0;
    session->loading = true;
    shove_world *world = open_world(path, &load, &session->script_output);
    session->loading = false;
    bool refused = strict && session->error_count;
    if (!world || (!refused && !session->recorder))
        return world;
    shove_world_destroy(world);
    return refused ? NULL : load_recorded(session, path, NULL);
}

/* The world is now as the file has it. */
static void mark_saved(play_session *session, const char *path) {
    session->path = path_from(path);
    session->saved_changes = session->autosaved_changes = session->changes;
    session->next_autosave = 0;
    autosave_delete(&session->autosave);
}

void session_adopt(play_session *session, shove_world *world, const char *path) {
    if (session->world)
        shove_world_destroy(session->world);
    session->world = world;
    session->path_is_save = (session->path_is_save && file_is_same(path, session->path.text)) ||
                            file_is_same(path_folder(path).text, saves_folder().text);
    mark_saved(session, path);
    watch_start(&session->watch, session->path.text, world);
}

bool session_record(play_session *session, const char *recording) {
    shove_world *world = load_recorded(session, session->path.text, recording);
    if (world)
        session_adopt(session, world, session->path.text);
    return world != NULL;
}

bool session_save(play_session *session, const char *path) {
    shove_save_def save = start_writing(session);
    if (!shove_save_level(session->world, path, &save))
        return false;
    session->path_is_save = true;
    mark_saved(session, path);
    watch_start(&session->watch, session->path.text, NULL);
    log_add(session->log, LOG_NOTICE, "Saved %s", session->path.text);
    return true;
}

shove_blueprint *session_load_blueprint(play_session *session, const char *path) {
    session->error_count = 0;
    return shove_load_blueprint(path, &SHOVE_LOAD(.on_message = on_file_message, .context = session));
}

bool session_save_blueprint(play_session *session, const shove_blueprint *blueprint, const char *path) {
    shove_save_def save = start_writing(session);
    return shove_save_blueprint(blueprint, path, &save);
}

/* Whether it is work that the player would want to be asked about. Moving about is not. */
static bool is_edit(const shove_command *request) {
    switch (request->type) {
    case SHOVE_DO_AIM:
    case SHOVE_DO_SNAP:
    case SHOVE_DO_MODE:
    case SHOVE_DO_WALK:
    case SHOVE_DO_JUMP:
    case SHOVE_DO_FLY:
    case SHOVE_DO_SIT:
    case SHOVE_DO_STAND:
    case SHOVE_DO_EQUIP:
    case SHOVE_DO_BACKEND:
        return false;
    default:
        return request->history != SHOVE_HISTORY_NONE;
    }
}

const shove_outcome *session_apply(play_session *session, const shove_command *request) {
    const shove_outcome *outcome = shove_apply(session->world, request);
    if (!outcome)
        log_add(session->log, LOG_PROBLEM, "%s", shove_error(session->world));
    else if (is_edit(request))
        session->changes++;
    return outcome;
}

bool session_is_dirty(const play_session *session) { return session->changes != session->saved_changes; }

static bool autosave(play_session *session) {
    double start = platform_seconds();
    shove_save_def save = start_writing(session);
    bool written = autosave_write(&session->autosave, session->world, session->path.text, &save);
    double end = platform_seconds();
    session->next_autosave = end + fmax(AUTOSAVE_SECONDS, (end - start) / AUTOSAVE_SHARE);
    if (written)
        session->autosaved_changes = session->changes;
    log_add(session->log, written ? LOG_DETAIL : LOG_PROBLEM,
            written ? "Autosaved" : "Autosave failed: save your work somewhere else");
    return written;
}

void session_update(play_session *session) {
    double now = platform_seconds();
    if (session->changes != session->autosaved_changes && now >= session->next_autosave)
        autosave(session);
    if (now < session->next_poll)
        return;
    session->next_poll = now + POLL_SECONDS;
    if (watch_poll(&session->watch))
        log_add(session->log, LOG_DETAIL, "%s has changed on disk", path_name(session->watch.changed));
}

bool session_close(play_session *session, bool discard) {
    bool whole = true;
    session->error_count = 0;
    if (session_is_dirty(session) && !discard) {
        whole = autosave(session);
        autosave_leave(&session->autosave);
    }
    autosave_delete(&session->autosave);
    whole = shove_record_finish(session->recorder) && whole;
    watch_release(&session->watch);
    if (session->world)
        shove_world_destroy(session->world);
    return whole;
}
