#include "app/play/session/prompt.h"

#include <string.h>

#include "formats/files/file.h"

file_path prompt_folder(prompt_kind kind) { return kind == PROMPT_BLUEPRINT ? blueprints_folder() : saves_folder(); }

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

void prompt_release(play_prompt *prompt) {
    folder_listing_release(&prompt->saves);
    folder_listing_release(&prompt->examples);
    autosave_leave(&prompt->found);
    shove_blueprint_destroy(prompt->blueprint);
}
