/* The shove program's commands, and what they share. */
#ifndef SHOVE_APP_COMMAND_H
#define SHOVE_APP_COMMAND_H

#include "formats/diagnostics/message.h"
#include "shove/formats.h"

enum { EXIT_DONE = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };

typedef struct command {
    const char *name;
    const char *summary;
    const char *usage; /* the text of --help */
    /* `arguments` are those after the command's name, and end with null. Returns the exit status. */
    int (*run)(char **arguments);
} command;

extern const command RUN_COMMAND, PLAY_COMMAND, RENDER_COMMAND, CHECK_COMMAND, CONVERT_COMMAND, SCHEMA_COMMAND;

typedef struct {
    const char *name;   /* "--steps" or "-o" */
    const char **value; /* where its argument goes; or null, and */
    bool *flag;         /* where a switch is noted */
} option;

enum { MOST_OPTIONS = 32 }; /* of one command */

/* Reads the command line with getopt_long, once in a process. `arguments` are the rest of main's, after the name of the
 * program or the command. `options` ends with a null name. `*file` starts as null, and `file` is null for a command
 * that takes none. Each of these reports wrong usage and returns false; null text leaves the result as it is. */
bool parse_arguments(const command *owner, char **arguments, const option *options, const char **file);
/* The same where the file may be left out. */
bool parse_options(const command *owner, char **arguments, const option *options, const char **file);
/* The same for up to `most` files. */
bool parse_files(const command *owner, char **arguments, const option *options, const char **files, size_t most);
bool parse_count(const command *owner, const char *name, const char *text, long low, long high, long *count);
typedef struct pixel_size {
    long width, height;
} pixel_size;
/* The value of --size, with at most `most` pixels along each side. */
bool parse_size(const command *owner, const char *text, pixel_size least, long most, int *width, int *height);
bool parse_choice(const command *owner, const char *name, const char *text, const char *const *choices, int *choice);
/* Always false. `owner` may be null. */
PRINTF_LIKE(2, 3) bool wrong_usage(const command *owner, const char *format, ...);

/* Prints messages to standard error, and counts them. Past `limit` of a severity, it only counts. */
typedef struct console {
    size_t limit, errors, warnings;
} console;

void console_print(void *self, shove_severity severity, const char *text);
void console_print_errors(void *self, shove_severity severity, const char *text);
/* Says how many messages were not printed. */
void console_finish(const console *self);

/* Settings for loading a level with this build's back ends. `backends` is room for them. */
shove_load_def load_settings(console *terminal, const shove_backend *backends[1]);

#endif
