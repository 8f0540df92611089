/* Any field of any table as a line of text, for the inspector to show and edit. */
#ifndef SHOVE_APP_PLAY_PANELS_ATTRIBUTES_H
#define SHOVE_APP_PLAY_PANELS_ATTRIBUTES_H

#include "app/play/play.h"

/* Whether the field has an effect on the thing as it now is. A row of the shape table is about an object's shape. */
bool attribute_applies(const play *game, play_thing thing, const shove_field *field);
bool attribute_is_editable(const shove_field *field);
shove_value attribute_value(const play *game, play_thing thing, const shove_field *field);

/* Numbers are rounded and parted by commas, an object is its name, and what is left out is empty. */
display_text attribute_text(const play *game, shove_value value);
/* Its help, unit and range. */
display_text attribute_help(const shove_field *field);

/* Each gives a command, which can be undone. A refusal goes to the log. */
void attribute_set(play *game, play_thing thing, const shove_field *field, shove_value value);
/* A number that is still as `attribute_text` rounded it keeps all its digits. */
void attribute_set_text(play *game, play_thing thing, const shove_field *field, const char *text);

#endif
