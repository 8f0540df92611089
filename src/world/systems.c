#include "world/systems.h"

#include "world/extensions.h"
#include <string.h>

static bool has_hook(const system_row *row, size_t index) {
    any_hook *hook = NULL;
    memcpy(&hook, (const char *)&row->def->on + index * sizeof hook, sizeof hook);
    return hook != NULL;
}

static void chain_hooks(system_row *first) {
    for (size_t index = 0; index < HOOK_COUNT; index++) {
        system_row *before = first;
        first->next_with[index] = NULL;
        for (system_row *row = first->next; row; row = row->next) {
            if (!has_hook(row, index))
                continue;
            row->next_with[index] = before->next_with[index];
            before->next_with[index] = row;
            before = index < HOOK_INDEX(after_step) ? row : first;
        }
    }
}

/* Gives where `size` more bytes start in a block. No system's state needs more alignment than a double. */
static size_t append(size_t *block_size, size_t size) {
    size_t start = *block_size;
    *block_size += (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return start;
}

bool systems_start(shove_world *world) {
    size_t size = 0;
    for (size_t i = 0; i < SYSTEM_COUNT; i++)
        append(&size, SYSTEM_TABLE[i]->state_size);
    world->system_states = memory_allocate(world->allocator, 1, size);
    if (!world->system_states)
        return false;
    system_row *last = &world_lasting(world)->first;
    size = 0;
    for (size_t i = 0; i < SYSTEM_COUNT; i++) {
        const system_def *def = SYSTEM_TABLE[i];
        last = last->next = &((whole_world *)world)->rows[i];
        last->def = def;
        last->state = (char *)world->system_states + append(&size, def->state_size);
        last->object_offset = append(&world->objects.record_size, def->object_size);
        last->joint_offset = append(&world->joints.record_size, def->joint_size);
    }
    chain_hooks(&world_lasting(world)->first);
    return true;
}

void systems_release(shove_world *world) {
    FOR_EACH_HOOK (world, row, release)
        row->def->on.release(world);
    memory_release(world->allocator, world->system_states);
}

void extension_attach(shove_world *world, system_row *row, const system_def *def, void *state) {
    system_row *first = &world_lasting(world)->first;
    *row = (system_row){def, state, .next = first->next};
    first->next = row;
    chain_hooks(first);
}

void extension_detach(shove_world *world, system_row *row) {
    system_row *first = &world_lasting(world)->first, *before = first;
    while (before->next != row)
        before = before->next;
    before->next = row->next;
    chain_hooks(first);
}

void *extension_state(const shove_world *world, const system_def *def) {
    const system_row *row = world_lasting(world)->first.next;
    while (row && row->def != def)
        row = row->next;
    return row ? row->state : NULL;
}

/* A `release` hook may free its row, so the chains are made again without reading it. */
void extensions_release(shove_world *world) {
    system_row *first = &world_lasting(world)->first;
    while (first->next && first->next != ((whole_world *)world)->rows) {
        system_row *rest = first->next->next;
        if (first->next->def->on.release)
            first->next->def->on.release(world);
        first->next = rest;
        chain_hooks(first);
    }
}
