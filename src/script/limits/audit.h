/* Garbage never counts against a script. When a VM has grown a quarter beyond its budget, an audit finds what is alive.
 */
#ifndef SHOVE_SCRIPT_LIMITS_AUDIT_H
#define SHOVE_SCRIPT_LIMITS_AUDIT_H

#include "script/engine.h"

/* Collects all garbage, and stops the scripts that hold most until the rest fit the budget. */
void audit_memory(script_vm *it, lua_State *L);

#endif
