#include "app/play/session/display_text.h"

#include <string.h>

#include "formats/files/text.h"

/* Ends the text with an ellipsis, between two characters. */
static void cut_short(display_text *words) {
    size_t end = sizeof words->text - sizeof "...";
    while ((words->text[end] & 0xc0) == 0x80)
        end--;
    memcpy(words->text + end, "...", sizeof "...");
}

display_text for_display(const char *text) {
    display_text start, words = {""};
    snprintf(start.text, sizeof start.text, "%s", text);
    for (char *tab = start.text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    FILE *out = fmemopen(words.text, sizeof words.text, "w");
    if (!out)
        return words;
    write_visible(out, start.text);
    fclose(out);
    words.text[sizeof words.text - 1] = 0;
    if (strlen(words.text) >= sizeof words.text - 2)
        cut_short(&words);
    return words;
}
