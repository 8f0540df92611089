/* The shove program. It never leaves the C locale, so its numbers are the same everywhere. */
#include <errno.h>
#include <string.h>

#include "app/command.h"
#include "app/shutdown.h"

static const command *const COMMANDS[] = {
    &RUN_COMMAND,
#ifdef SHOVE_HAS_PLAY
    &PLAY_COMMAND,
#endif
#ifdef SHOVE_HAS_VIEW
    &RENDER_COMMAND,
#endif
    &CHECK_COMMAND,  &CONVERT_COMMAND, &SCHEMA_COMMAND, NULL,
};

static void print_commands(FILE *out) {
    fputs("Usage: shove COMMAND [ARGUMENT...]\n\n", out);
    for (size_t i = 0; COMMANDS[i]; i++)
        fprintf(out, "  %-8s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\n`shove COMMAND --help` lists a command's options, and `shove --version` gives the release.\n", out);
}

static bool is_help(const char *argument) { return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0; }

static const command *find_command(const char *name) {
    suggestion search = {name};
    for (size_t i = 0; COMMANDS[i]; i++) {
        if (strcmp(COMMANDS[i]->name, name) == 0)
            return COMMANDS[i];
        suggestion_consider(&search, COMMANDS[i]->name, strlen(COMMANDS[i]->name));
    }
    if (strcmp(name, "play") == 0)
        wrong_usage(NULL, "\"play\" is not in this build; it needs SDL2, Dear ImGui, OpenGL, libepoxy and libpng");
    else if (strcmp(name, "render") == 0)
        wrong_usage(NULL, "\"render\" is not in this build; it needs OpenGL, EGL, libepoxy and libpng");
    else
        wrong_usage(NULL, "%s is not a command%s", quote(name).text, suggestion_hint(&search).text);
    return NULL;
}

static int dispatch(char **arguments) {
    if (!arguments[0]) {
        print_commands(stderr);
        return EXIT_USAGE;
    }
    if (is_help(arguments[0]) || strcmp(arguments[0], "help") == 0) {
        print_commands(stdout);
        return EXIT_DONE;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        puts("shove " SHOVE_RELEASE);
        return EXIT_DONE;
    }
    const command *chosen = find_command(arguments[0]);
    if (!chosen)
        return EXIT_USAGE;
    for (char **at = arguments + 1; *at && strcmp(*at, "--") != 0; at++)
        if (is_help(*at)) {
            fputs(chosen->usage, stdout);
            return EXIT_DONE;
        }
    return chosen->run(arguments + 1);
}

int main(int count, char **arguments) {
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    shutdown_prepare();
    int status = count > 0 ? dispatch(arguments + 1) : EXIT_USAGE;
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    shutdown_finish();
    if (written)
        return status;
    fprintf(stderr, "shove: the output cannot be written: %s\n", strerror(errno));
    return EXIT_REFUSED;
}
