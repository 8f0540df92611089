#include "app/play/tools/common/card.h"

#include <stdarg.h>

void card_setting(tool_card *card, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(card->setting.text, sizeof card->setting.text, format, arguments);
    va_end(arguments);
}

void card_hint(tool_card *card, const char *keys, const char *does) {
    size_t count = 0;
    while (card->hints[count].does)
        count++;
    if (count + 1 < sizeof card->hints / sizeof *card->hints)
        card->hints[count] = (key_hint){keys, does};
}
