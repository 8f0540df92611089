/* Loads the level named on the command line, runs it for ten seconds, and prints each hard knock. */
#include <shove/formats.h>
#include <shove/shove.h>
#include <stdio.h>

static void print_message(void *stream, shove_severity severity, const char *text) {
    fprintf(stream, "%s: %s\n", severity == SHOVE_ERROR ? "error" : "warning", text);
}

static const char *label(const shove_world *world, shove_id object) {
    const char *name = shove_name(world, object);
    return name ? name : "something";
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: load_level FILE\n", stderr);
        return 2;
    }
    shove_world *world = shove_load_level(arguments[1], &SHOVE_LOAD(.on_message = print_message, .context = stderr));
    if (!world)
        return 1;
    for (int frame = 0; frame < 300; frame++) {
        shove_advance(world, 1.0 / 30, 8);
        for (size_t i = 0; i < shove_event_count(world); i++) {
            const shove_event *event = shove_event_at(world, i);
            if (event->kind == SHOVE_TOUCH && event->impulse > 200)
                printf("%s hit %s with %.0f N s\n", label(world, event->a), label(world, event->b), event->impulse);
        }
    }
    shove_world_destroy(world);
}
