#include "app/play/journal.h"

#include <stdarg.h>
#include <string.h>

#include "base/platform/platform.h"

/* Ends the text with an ellipsis, between two characters. */
static void cut_short(shown_text *words) {
    size_t end = sizeof words->text - sizeof "...";
    while ((words->text[end] & 0xc0) == 0x80)
        end--;
    memcpy(words->text + end, "...", sizeof "...");
}

shown_text shown(const char *text) {
    shown_text start, words = {""};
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

void journal_add(play_journal *journal, line_kind kind, const char *format, ...) {
    char text[sizeof(shown_text)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    journal_line line = {kind, platform_seconds(), 1, shown(text)};
    if (journal->echo)
        fprintf(stderr, "%s\n", line.words.text);
    const journal_line *last = journal_recent(journal, 0);
    if (last && last->kind == kind && strcmp(last->words.text, line.words.text) == 0)
        line.repeats += last->repeats;
    else
        journal->count++;
    journal->lines[(journal->count - 1) % JOURNAL_LINES] = line;
}

const journal_line *journal_recent(const play_journal *journal, size_t age) {
    bool kept = age < journal->count && age < JOURNAL_LINES;
    return kept ? &journal->lines[(journal->count - 1 - age) % JOURNAL_LINES] : NULL;
}
