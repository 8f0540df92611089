/* What the screen says about a tool. */
#ifndef SHOVE_APP_PLAY_TOOLS_COMMON_CARD_H
#define SHOVE_APP_PLAY_TOOLS_COMMON_CARD_H

#include "app/play/session/display_text.h"
#include "formats/files/text.h"

typedef struct key_hint {
    const char *keys, *does;
} key_hint;

typedef struct tool_gauge {
    const char *name;
    double fill; /* from 0 to 1 */
} tool_gauge;

/* Each list ends at its first null. */
typedef struct tool_card {
    display_text title, setting, help;
    key_hint hints[10];
    tool_gauge gauges[2];
    bool has_color;
} tool_card;

PRINTF_LIKE(2, 3) void card_setting(tool_card *card, const char *format, ...);
void card_hint(tool_card *card, const char *keys, const char *does);

#endif
