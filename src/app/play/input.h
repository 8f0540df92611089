/* Keys and the mouse. Letters are bound by their place on the keyboard, so that WASD works in every layout. */
#ifndef SHOVE_APP_PLAY_INPUT_H
#define SHOVE_APP_PLAY_INPUT_H

#include <SDL.h>

#include "app/play/play.h"

/* Acts on an event. `taken` says that a panel is using the keyboard or the mouse, whichever the event is of. */
void input_handle(play *game, const SDL_Event *event, bool taken);

/* A list of all the keys, ending with a null `does`. An entry without `keys` is a heading. */
extern const key_hint KEY_LIST[];
/* A hint's keys as this keyboard names them: "{W}" is the key that is W in the US layout. */
display_text key_names(const char *keys);

#endif
