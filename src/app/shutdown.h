/* How the program ends early: by a signal, or when a library runs out of memory. It leaves no temporary file. */
#ifndef SHOVE_APP_SHUTDOWN_H
#define SHOVE_APP_SHUTDOWN_H

#include <stdbool.h>

/* Call it first. */
void shutdown_prepare(void);

/* For work that has something to put away: from now on an interrupt, a hang-up, a request to end or a closed pipe is
 * only noted. A second interrupt still ends the program at once. */
void shutdown_defer(void);
bool shutdown_is_due(void);
/* Call it last. If a signal was noted, the program ends by it, so that a shell sees why. */
void shutdown_finish(void);

#endif
