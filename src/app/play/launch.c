/* `shove play`: hands the process over to shove-play, which has the window. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "app/command.h"
#include "app/play/session/folders.h"
#include "app/play/usage.h"

static int launch(char **arguments) {
    file_path program = path_join(program_folder().text, "shove-play");
    arguments[-1] = program.text; /* in place of the word "play" */
    execv(program.text, arguments - 1);
    fprintf(stderr, "shove play: the window's program, shove-play, must be beside shove, and cannot be started: %s\n",
            strerror(errno));
    return EXIT_REFUSED;
}

const command PLAY_COMMAND = {"play", "build and play in a window", PLAY_USAGE, launch};
