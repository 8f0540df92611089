/* Only what outruns the audits of memory is refused outright. */
#include "script/limits/heap.h"

#include "script/instance.h"
#include "script/limits/meter.h"

#include <stdlib.h>
#include <string.h>

enum {
    FREE_STRING = 256,    /* Lua shares short strings, so whether one is made depends on the collector */
    STRING_OVERHEAD = 64, /* more than Lua adds to a string's bytes */
    HEADROOM = 1 << 20,
};

/* It stands before each block. */
typedef struct block_header {
    _Alignas(16) script *holder; /* null for the VM's own */
    uint64_t serial;
} block_header;

static block_header *resize(const shove_allocator *allocator, block_header *old, size_t old_size, size_t size) {
    if (!allocator->allocate)
        return size ? realloc(old, sizeof *old + size) : (free(old), NULL);
    size_t whole = (sizeof *old + size + 15) / 16 * 16; /* as `aligned_alloc` wants it */
    block_header *fresh = size ? allocator->allocate(allocator->context, whole, 16) : NULL;
    if (fresh && old)
        memcpy(fresh, old, sizeof *old + (size < old_size ? size : old_size));
    if (fresh || !size)
        memory_release(allocator, old);
    return fresh;
}

/* Lua is between operations when it makes a string, so the line can be looked up then. */
static bool may_make_string(script_vm *it, size_t size) {
    engine *scripts = it->engine;
    if (size > heap_longest_string(it) + STRING_OVERHEAD)
        call_abort(scripts, "a string may have at most %zu bytes", heap_longest_string(it));
    else if ((scripts->call.work_left -= (int64_t)size / BYTES_MADE) < 0)
        call_abort_for_work(scripts);
    if (scripts->call.halted)
        call_locate(scripts, scripts->call.thread);
    else if (size > BIG_BLOCK) /* the next instruction may compare it */
        meter_arm(scripts, scripts->call.thread);
    return !scripts->call.halted;
}

static bool may_grow(script_vm *it, script *running, bool is_string, size_t size, size_t growth) {
    running->has_big_values |= size > BIG_BLOCK;
    if (is_string && size > FREE_STRING && !may_make_string(it, size))
        return false;
    size_t used = it->bytes - (it->bytes < it->base_bytes ? it->bytes : it->base_bytes);
    if (used + growth <= it->budget + it->budget / 4)
        return true;
    it->over_size = true;
    if (used + growth <= 3 * it->budget + HEADROOM)
        return true;
    call_abort(it->engine, "over its owner's budget of memory, which is %zu bytes", it->budget);
    return false;
}

void *heap_allocate(void *context, void *block, size_t old_size, size_t size) {
    script_vm *it = context;
    script *running = it->engine->call.script;
    running = running && running->vm == it ? running : NULL;
    bool is_string = !block && old_size == LUA_TSTRING;
    old_size = block ? old_size : 0;
    if ((!block && !size) || size > SIZE_MAX / 4 ||
        (running && size > old_size && !may_grow(it, running, is_string, size, size - old_size)))
        return NULL;
    block_header *old = block ? (block_header *)block - 1 : NULL;
    block_header kept = old ? *old : (block_header){running, ++it->serial};
    block_header *fresh = resize(&it->engine->allocator, old, old_size, size);
    if (size && !fresh) {
        if (running)
            call_abort(it->engine, "out of memory");
        return NULL;
    }
    size_t change = (size ? size + sizeof kept : 0) - (old ? old_size + sizeof kept : 0);
    it->bytes += change;
    if (kept.holder && (kept.holder->bytes += change) == 0)
        script_free_if_unheld(kept.holder);
    if (!fresh)
        return NULL;
    *fresh = kept;
    if (!old && !it->last_block)
        it->last_block = fresh + 1;
    return fresh + 1;
}

static int nothing(lua_State *L) { return lua_gettop(L); }

static void note_offset(lua_State *L) {
    script_vm *it = vm_of(L);
    it->block_offsets[lua_type(L, -1)] = (const char *)lua_topointer(L, -1) - (const char *)it->last_block;
    lua_pop(L, 1);
    it->last_block = NULL;
}

void heap_calibrate(lua_State *L) {
    vm_of(L)->last_block = NULL;
    lua_newtable(L);
    note_offset(L);
    lua_pushnil(L);
    lua_pushcclosure(L, nothing, 1);
    note_offset(L);
    lua_newthread(L);
    note_offset(L);
    lua_newuserdatauv(L, 1, 0);
    note_offset(L);
}

/* A C function with no upvalues has no block, and the main thread's is of another kind. */
static bool has_plain_block(lua_State *L, int index) {
    if (!lua_iscfunction(L, index))
        return lua_tothread(L, index) != vm_of(L)->lua;
    bool is_closure = lua_getupvalue(L, index, 1) != NULL;
    lua_pop(L, (int)is_closure);
    return is_closure;
}

uint64_t heap_serial(lua_State *L, int index) {
    if (!has_plain_block(L, index))
        return 0;
    const char *block = (const char *)lua_topointer(L, index) - vm_of(L)->block_offsets[lua_type(L, index)];
    return ((const block_header *)block - 1)->serial;
}
