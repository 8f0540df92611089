/* Messages about a level, which say where, what, and what would be right. */
#ifndef SHOVE_FORMATS_DIAGNOSTICS_MESSAGE_H
#define SHOVE_FORMATS_DIAGNOSTICS_MESSAGE_H

#include <stdarg.h>

#include "formats/files/text.h"
#include "shove/world.h"

/* A location in a level, such as `objects[12] "gate": shape.parts[3]`. Null is the level itself. */
typedef struct location {
    const struct location *outer;
    const char *member;
    size_t index;     /* within the member, or NO_INDEX */
    const char *name; /* may be null */
} location;

#define NO_INDEX SIZE_MAX

typedef struct diagnostics {
    const char *file;
    void (*on_message)(void *context, shove_severity severity, const char *text); /* may be null */
    void *context;
    size_t errors;
} diagnostics;

/* Always false, so that a caller can return it. */
PRINTF_LIKE(3, 4) bool log_error(diagnostics *log, const location *where, const char *format, ...);
PRINTF_LIKE(3, 4) void log_warning(diagnostics *log, const location *where, const char *format, ...);
PRINTF_LIKE(4, 0)
void log_message(diagnostics *log, shove_severity severity, const location *where, const char *format,
                 va_list arguments);

/* "a" or "an". */
const char *article(const char *word);

/* Finds the candidate that a misspelt name most likely meant. Start it as `{wanted}`. */
typedef struct suggestion {
    const char *wanted;
    char best[64];
    size_t distance;
} suggestion;

/* The candidate is the first `length` bytes. */
void suggestion_consider(suggestion *search, const char *candidate, size_t length);

typedef struct phrase {
    char text[320];
} phrase;

/* `; did you mean "..."?`, or nothing when no candidate is close. */
phrase suggestion_hint(const suggestion *search);
/* A suggestion from the names of the world's objects, joints, paths or rooms. */
phrase name_hint(shove_world *world, shove_kind kind, const char *wanted);
/* A suggestion from the choices, which end with null; if none is close, a list of them. */
phrase choice_hint(const char *wanted, const char *const *choices);

#endif
