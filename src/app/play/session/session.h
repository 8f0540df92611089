/* The open world and its files: opening, saving, autosaving and recording. */
#ifndef SHOVE_APP_PLAY_SESSION_SESSION_H
#define SHOVE_APP_PLAY_SESSION_SESSION_H

#include "app/open.h"
#include "app/play/session/autosave.h"
#include "app/play/session/log.h"
#include "app/play/session/watch.h"
#include "shove/construction.h"

/* It starts zeroed, but for `log`, `threads` and `backend`. */
typedef struct play_session {
    message_log *log;
    int threads;
    const char *backend; /* in place of each level's; may be null */

    shove_world *world;
    file_path path;    /* of the file that the world came from, or was last saved to */
    bool path_is_save; /* the player chose it for saving, so it is no hand-written level */
    uint64_t changes, saved_changes, autosaved_changes;
    file_watch watch;
    autosave_file autosave;
    double next_poll, next_autosave; /* s, by `platform_seconds` */
    shove_recorder *recorder;
    script_listener script_output;

    /* What went wrong in the last call that read or wrote a file. */
    display_text errors[4];
    size_t error_count;
    bool loading, repeating; /* a file, for the first time and for the recorder */
} play_session;

/* A new world, which must be adopted, or null. A `strict` load also refuses one whose scripts fail as they start. */
shove_world *session_load(play_session *session, const char *path, bool strict);
/* Puts the world in place of the open one, whose autosave goes with it. */
void session_adopt(play_session *session, shove_world *world, const char *path);
/* Starts again from the file that has just been opened, and records from there on. */
bool session_record(play_session *session, const char *recording);
bool session_save(play_session *session, const char *path);
shove_blueprint *session_load_blueprint(play_session *session, const char *path);
bool session_save_blueprint(play_session *session, const shove_blueprint *blueprint, const char *path);

/* Applies a command. A refusal goes to the log. */
const shove_outcome *session_apply(play_session *session, const shove_command *request);
bool session_is_dirty(const play_session *session);

/* Once a frame: autosaves and looks at the files, when each is due. */
void session_update(play_session *session);
/* Unsaved changes are left in an autosave unless `discard`. False if that or the recording could not be written. */
bool session_close(play_session *session, bool discard);

#endif
