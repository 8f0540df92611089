/* Text that is safe to show: UTF-8 on one line, with escapes for control characters, and cut short if it is long. */
#ifndef SHOVE_APP_PLAY_SESSION_DISPLAY_TEXT_H
#define SHOVE_APP_PLAY_SESSION_DISPLAY_TEXT_H

typedef struct display_text {
    char text[512];
} display_text;

display_text for_display(const char *text);

#endif
