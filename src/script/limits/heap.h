/* A VM's memory: who holds how much, and the limits. */
#ifndef SHOVE_SCRIPT_LIMITS_HEAP_H
#define SHOVE_SCRIPT_LIMITS_HEAP_H

#include "script/engine.h"

enum { BIG_BLOCK = 64 << 10 }; /* bytes of a value on which one instruction may take long */

/* A `lua_Alloc`, whose context is the VM. */
void *heap_allocate(void *context, void *block, size_t old_size, size_t size);
/* Learns where values lie in their blocks. Call it once, in protected mode. */
void heap_calibrate(lua_State *L);
/* Rises in the order in which tables, closures, threads and userdata were made. */
uint64_t heap_serial(lua_State *L, int index);

static inline size_t heap_longest_string(const script_vm *it) { return it->account ? 1 << 20 : 16 << 20; }

#endif
