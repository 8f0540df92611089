#include "app/play/session/log.h"

#include <stdarg.h>
#include <string.h>

#include "base/platform/platform.h"

void log_add(message_log *log, log_kind kind, const char *format, ...) {
    char text[sizeof(display_text)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    log_line line = {kind, platform_seconds(), 1, for_display(text)};
    if (log->echo)
        fprintf(stderr, "%s\n", line.words.text);
    const log_line *last = log_recent(log, 0);
    if (last && last->kind == kind && strcmp(last->words.text, line.words.text) == 0)
        line.repeats += last->repeats;
    else
        log->count++;
    log->lines[(log->count - 1) % LOG_LINES] = line;
}

const log_line *log_recent(const message_log *log, size_t age) {
    bool kept = age < log->count && age < LOG_LINES;
    return kept ? &log->lines[(log->count - 1 - age) % LOG_LINES] : NULL;
}
