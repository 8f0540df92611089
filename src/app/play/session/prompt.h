/* The question about a file that the player is being asked. */
#ifndef SHOVE_APP_PLAY_SESSION_PROMPT_H
#define SHOVE_APP_PLAY_SESSION_PROMPT_H

#include "app/play/session/autosave.h"
#include "app/play/session/display_text.h"
#include "shove/construction.h"

typedef enum prompt_kind {
    PROMPT_NONE,
    PROMPT_SAVE,      /* the name in `typed`? */
    PROMPT_BLUEPRINT, /* the same */
    PROMPT_OPEN,      /* the same */
    PROMPT_REPLACE,   /* the file `target`? */
    PROMPT_UNSAVED,   /* save first? */
    PROMPT_RECOVER,   /* the autosave `found`? */
    PROMPT_ERROR,     /* `failure` happened */
} prompt_kind;

typedef enum prompt_answer { ANSWER_YES, ANSWER_NO, ANSWER_CANCEL } prompt_answer;

/* What puts an end to the open world. */
typedef enum play_intent { INTENT_NONE, INTENT_OPEN, INTENT_RELOAD, INTENT_QUIT } play_intent;

/* It starts zeroed. */
typedef struct play_prompt {
    prompt_kind kind;
    prompt_kind asked_by; /* the prompt whose file PROMPT_REPLACE is about */
    play_intent intent;   /* what follows once the world is saved or given up */
    file_path typed, target, to_open;
    folder_listing saves, examples;
    autosave_file found;
    shove_blueprint *blueprint;
    const char *failure;
    display_text errors[4];
    size_t error_count;
} play_prompt;

/* Where a bare name is looked for. */
file_path prompt_folder(prompt_kind kind);
/* The file that `typed` stands for. */
file_path prompt_typed_path(const play_prompt *prompt);
void prompt_release(play_prompt *prompt);

#endif
