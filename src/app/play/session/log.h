/* The window's log: what the player did, what scripts printed, and what went wrong. */
#ifndef SHOVE_APP_PLAY_SESSION_LOG_H
#define SHOVE_APP_PLAY_SESSION_LOG_H

#include "app/play/session/display_text.h"
#include "formats/files/text.h"

typedef enum log_kind {
    LOG_DETAIL, /* only the log shows it; the others also appear for a moment over the world */
    LOG_NOTICE,
    LOG_SCRIPT,
    LOG_PROBLEM,
} log_kind;

typedef struct log_line {
    log_kind kind;
    double time;      /* s, of the last repeat */
    unsigned repeats; /* how often it came in a row */
    display_text words;
} log_line;

enum { LOG_LINES = 500 };

/* It starts zeroed, and keeps the latest lines. */
typedef struct message_log {
    log_line lines[LOG_LINES];
    size_t count;     /* of all that were ever added */
    size_t dismissed; /* how many of those appear over the world no more */
    bool echo;        /* to standard error */
} message_log;

PRINTF_LIKE(3, 4) void log_add(message_log *log, log_kind kind, const char *format, ...);
/* The line that came `age` lines before the latest; null if it is not kept. */
const log_line *log_recent(const message_log *log, size_t age);

#endif
