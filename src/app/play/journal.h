/* The window's log: what the player did, what scripts printed, and what went wrong. */
#ifndef SHOVE_APP_PLAY_JOURNAL_H
#define SHOVE_APP_PLAY_JOURNAL_H

#include "formats/files/text.h"

typedef enum line_kind {
    LINE_DETAIL, /* only the log shows it; the others also appear for a moment over the world */
    LINE_NOTICE,
    LINE_SCRIPT,
    LINE_PROBLEM,
} line_kind;

/* Text that is safe to show: UTF-8 on one line, with escapes for control characters, and cut short if it is long. */
typedef struct shown_text {
    char text[512];
} shown_text;

shown_text shown(const char *text);

typedef struct journal_line {
    line_kind kind;
    double time;      /* s, of the last repeat */
    unsigned repeats; /* how often it came in a row */
    shown_text words;
} journal_line;

enum { JOURNAL_LINES = 500 };

/* It starts zeroed, and keeps the latest lines. */
typedef struct play_journal {
    journal_line lines[JOURNAL_LINES];
    size_t count;     /* of all that were ever added */
    size_t dismissed; /* how many of those appear over the world no more */
    bool echo;        /* to standard error */
} play_journal;

PRINTF_LIKE(3, 4) void journal_add(play_journal *journal, line_kind kind, const char *format, ...);
/* The line that came `age` lines before the latest; null if it is not kept. */
const journal_line *journal_recent(const play_journal *journal, size_t age);

#endif
