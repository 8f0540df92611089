#include "app/command.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#ifdef SHOVE_HAS_ODE
#include "shove/ode.h"
#endif

/* What getopt_long returns, beside a short option's letter. */
enum { LONG_OPTION = 0, OPERAND = 1, UNUSABLE = '?' };

bool wrong_usage(const command *owner, const char *format, ...) {
    const char *space = owner ? " " : "", *name = owner ? owner->name : "";
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "shove%s%s: ", space, name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nSee `shove%s%s --help`.\n", space, name);
    va_end(arguments);
    return false;
}

/* The option that an argument names. getopt_long also takes abbreviations, which a new option could make ambiguous, and
 * reads "-output" as "-o utput". So only whole names count. */
static const option *find_option(const command *owner, const option *options, const char *argument) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    suggestion search = {name};
    for (const option *known = options; known->name; known++) {
        if (strcmp(known->name, name) == 0)
            return known;
        suggestion_consider(&search, known->name, strlen(known->name));
    }
    wrong_usage(owner, "%s is not an option%s", quote(name).text, suggestion_hint(&search).text);
    return NULL;
}

/* `code` is what getopt_long returned for the argument. */
static bool take_option(const command *owner, const option *options, const char *argument, int code) {
    const option *found = find_option(owner, options, argument);
    if (!found)
        return false;
    if (found->flag) {
        *found->flag = true;
        return code != UNUSABLE || wrong_usage(owner, "%s takes no value", found->name);
    }
    bool attached = strchr(argument, '=');
    if (code == UNUSABLE || (!attached && strncmp(optarg, "--", 2) == 0))
        return wrong_usage(owner, "%s needs a value", found->name);
    bool is_short = code != LONG_OPTION;
    *found->value = optarg + (attached && is_short); /* in "-o=x", getopt_long leaves the sign in the value */
    return **found->value || wrong_usage(owner, "%s needs a value", found->name);
}

/* A command's options in the forms that getopt_long takes. */
typedef struct getopt_tables {
    struct option names[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 2];
} getopt_tables;

/* The leading "-" has operands returned in their places, so that options may follow them even with POSIXLY_CORRECT. */
static getopt_tables tables_for(const option *options) {
    getopt_tables tables = {.letters = "-"};
    struct option *name = tables.names;
    char *letter = tables.letters + 1;
    for (const option *known = options; known->name && known < options + MOST_OPTIONS; known++) {
        if (known->name[1] == '-') {
            *name++ =
                (struct option){known->name + 2, known->flag ? no_argument : required_argument, NULL, LONG_OPTION};
        } else {
            *letter++ = known->name[1];
            if (!known->flag)
                *letter++ = ':';
        }
    }
    return tables;
}

static bool take_file(const command *owner, const char *name, const char **files, size_t most) {
    size_t count = 0;
    while (count < most && files[count])
        count++;
    if (count == most)
        return wrong_usage(owner, "%s is one argument too many", quote(name).text);
    files[count] = name;
    return true;
}

bool parse_files(const command *owner, char **arguments, const option *options, const char **files, size_t most) {
    const getopt_tables tables = tables_for(options);
    char **argv = arguments - 1;
    int argc = 1;
    while (argv[argc])
        argc++;
    opterr = 0;
    for (;;) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1)
            break;
        bool is_file = code == OPERAND && strcmp(argument, "-") != 0;
        if (!(is_file ? take_file(owner, argument, files, most) : take_option(owner, options, argument, code)))
            return false;
    }
    for (; optind < argc; optind++) /* those after "--" */
        if (!take_file(owner, argv[optind], files, most))
            return false;
    return true;
}

bool parse_options(const command *owner, char **arguments, const option *options, const char **file) {
    return parse_files(owner, arguments, options, file, file ? 1 : 0);
}

bool parse_arguments(const command *owner, char **arguments, const option *options, const char **file) {
    return parse_options(owner, arguments, options, file) &&
           (!file || *file || wrong_usage(owner, "name a level file"));
}

bool parse_count(const command *owner, const char *name, const char *text, long low, long high, long *count) {
    if (!text)
        return true;
    char *end = NULL;
    *count = strtol(text, &end, 10);
    return (end != text && !*end && *count >= low && *count <= high) ||
           wrong_usage(owner, "%s must be a whole number from %ld to %ld, not %s", name, low, high, quote(text).text);
}

bool parse_size(const command *owner, const char *text, pixel_size least, long most, int *width, int *height) {
    if (!text)
        return true;
    char *end = NULL;
    long across = strtol(text, &end, 10), down = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || across < least.width || down < least.height || across > most || down > most)
        return wrong_usage(owner, "--size must be like 1280x720, from %ldx%ld to %ldx%ld, not %s", least.width,
                           least.height, most, most, quote(text).text);
    *width = (int)across;
    *height = (int)down;
    return true;
}

bool parse_choice(const command *owner, const char *name, const char *text, const char *const *choices, int *choice) {
    if (!text)
        return true;
    for (*choice = 0; choices[*choice]; ++*choice)
        if (strcmp(choices[*choice], text) == 0)
            return true;
    return wrong_usage(owner, "%s cannot be %s%s", name, quote(text).text, choice_hint(text, choices).text);
}

void console_print(void *self, shove_severity severity, const char *text) {
    console *terminal = self;
    size_t *count = severity == SHOVE_ERROR ? &terminal->errors : &terminal->warnings;
    if (++*count > terminal->limit)
        return;
    write_visible(stderr, text);
    fputs(severity == SHOVE_ERROR ? "\n" : " (warning)\n", stderr);
}

void console_print_errors(void *self, shove_severity severity, const char *text) {
    if (severity == SHOVE_ERROR)
        console_print(self, severity, text);
}

void console_finish(const console *self) {
    if (self->errors > self->limit)
        fprintf(stderr, "... and %zu more faults\n", self->errors - self->limit);
    if (self->warnings > self->limit)
        fprintf(stderr, "... and %zu more warnings\n", self->warnings - self->limit);
}

shove_load_def load_settings(console *terminal, const shove_backend *backends[1]) {
    shove_load_def load = SHOVE_LOAD(.backends = backends, .on_message = console_print, .context = terminal);
#ifdef SHOVE_HAS_ODE
    backends[load.backend_count++] = shove_ode_backend();
#endif
    return load;
}
