/* An owner's Lua state, and the making of each script's globals and chunk in it. */
#ifndef SHOVE_SCRIPT_VM_H
#define SHOVE_SCRIPT_VM_H

#include "script/engine.h"

/* Finds it or makes it. Null when out of memory. */
script_vm *vm_open(engine *scripts, uint32_t number);
/* Its scripts must have been retired. */
void vm_close(script_vm *it);
/* Works out its budgets for the present period. */
void vm_begin_period(script_vm *it);

/* Pops a value, and keeps it as the item. */
void vm_keep(lua_State *L, vm_item item);
/* The item that is the table's metatable. ITEM_COUNT for another one; -1 for none. */
int vm_meta_of(lua_State *L, int index);

/* Gives a script's globals all that they would be given on demand, and takes their metatable off. */
void vm_fill_globals(lua_State *L, int index);
/* Pushes the function that runs a source with the globals that it is called with, or an error's message. */
bool vm_compile(lua_State *L, const char *name, const char *source, size_t size, bool metered);

#endif
