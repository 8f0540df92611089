#include "app/shutdown.h"

#include <jansson.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/command.h"
#include "formats/files/temporaries.h"

#ifdef SHOVE_HAS_ODE
#include <ode/memory.h>
#endif

/* A handler can reach nothing but statics. */
static atomic_bool deferring;
static atomic_int pending_signal;

static void die_by_signal(int number) {
    temporaries_visit(unlink);
    signal(number, SIG_DFL);
    raise(number);
}

/* `timeout` sends its signal twice, and a closed pipe one for each write, so only the keyboard's means more haste. */
static void on_signal(int number) {
    bool can_wait = number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGPIPE;
    int earlier = 0;
    if (!deferring || !can_wait ||
        (!atomic_compare_exchange_strong(&pending_signal, &earlier, number) && number == SIGINT))
        die_by_signal(number);
}

/* Jansson's parser and ODE go on without the memory that they were refused, and then crash or misread. */
static void *exit_unless_allocated(void *memory, size_t size) {
    if (memory || !size)
        return memory;
    temporaries_visit(unlink);
    fflush(stdout);
    fputs("shove: out of memory\n", stderr);
    _exit(EXIT_REFUSED);
}

static void *must_allocate(size_t size) { return exit_unless_allocated(malloc(size), size); }

#ifdef SHOVE_HAS_ODE
static void *must_reallocate(void *memory, size_t old_size, size_t size) {
    (void)old_size;
    return exit_unless_allocated(realloc(memory, size), size);
}
#endif

/* A signal that the program was started to ignore, as by `nohup`, stays ignored. */
void shutdown_prepare(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGQUIT, SIGABRT, SIGXCPU, SIGXFSZ};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, old;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    json_set_alloc_funcs(must_allocate, free);
#ifdef SHOVE_HAS_ODE
    dSetAllocHandler(must_allocate);
    dSetReallocHandler(must_reallocate);
#endif
}

void shutdown_defer(void) { deferring = true; }
bool shutdown_is_due(void) { return pending_signal != 0; }

void shutdown_finish(void) {
    if (pending_signal)
        die_by_signal(pending_signal);
}
