#include "edit/listeners.h"

#include "base/descriptor.h"
#include "world/errors.h"
#include "world/extensions.h"

enum { MOST_NESTING = 16 };

typedef struct listener_list {
    ARRAY(shove_listener) listeners; /* one that has stopped stays, zeroed, until another takes its place */
    system_row row;
    int calling; /* how many calls of listeners are under way */
} listener_list;

static void release(shove_world *world);
static const system_def LISTENERS = {.on.release = release};

static listener_list *listeners_of(const shove_world *world) { return extension_state(world, &LISTENERS); }

static void release(shove_world *world) {
    listener_list *all = listeners_of(world);
    ARRAY_RELEASE(&world->def.allocator, all->listeners);
    memory_release(&world->def.allocator, all);
}

static listener_list *listeners_open(shove_world *world) {
    listener_list *all = listeners_of(world);
    if (!all && (all = memory_allocate(&world->def.allocator, 1, sizeof *all)))
        extension_attach(world, &all->row, &LISTENERS, all);
    return all;
}

void shove_stop_listening(shove_world *world, const void *context) {
    listener_list *all = listeners_of(world);
    for (uint32_t i = 0; all && i < all->listeners.count; i++)
        if (all->listeners.items[i].context == context)
            all->listeners.items[i] = (shove_listener){0};
}

static shove_status add_listener(shove_world *world, const shove_listener *given) {
    shove_listener listener = SHOVE_LISTENER();
    if (!struct_import(&listener, sizeof listener, given, world_refusal(world)))
        return fail_as_worded(world);
    listener_list *all = listeners_open(world);
    if (!all || !ARRAY_RESERVE(&world->def.allocator, all->listeners, (size_t)all->listeners.count + 1))
        return fail_for_memory(world);
    shove_stop_listening(world, listener.context);
    uint32_t place = 0;
    while (place < all->listeners.count &&
           (all->listeners.items[place].on_command || all->listeners.items[place].on_input))
        place++;
    all->listeners.count += place == all->listeners.count;
    all->listeners.items[place] = listener;
    return SHOVE_OK;
}

shove_status shove_listen(shove_world *world, const shove_listener *listener) {
    return world_finish(world, add_listener(world, listener));
}

size_t shove_listener_init(shove_listener *listener, size_t size) {
    return descriptor_init(listener, size, &SHOVE_LISTENER(), sizeof *listener);
}

void listeners_hear_command(shove_world *world, const shove_command *command) {
    listener_list *all = listeners_of(world);
    if (!all || all->calling)
        return;
    all->calling++;
    for (uint32_t i = 0; i < all->listeners.count; i++)
        if (all->listeners.items[i].on_command)
            all->listeners.items[i].on_command(all->listeners.items[i].context, world, command);
    all->calling--;
}

bool listeners_hear_input(shove_world *world, shove_id receiver, shove_id player, const char *action,
                          shove_value value) {
    listener_list *all = listeners_of(world);
    if (!all || all->calling == MOST_NESTING)
        return !all;
    all->calling++;
    for (uint32_t i = 0; i < all->listeners.count && shove_exists(world, receiver); i++)
        if (all->listeners.items[i].on_input)
            all->listeners.items[i].on_input(all->listeners.items[i].context, world, receiver, player, action, value);
    all->calling--;
    return true;
}
