#include "script/limits/audit.h"

#include "script/instance.h"
#include "script/limits/abort.h"

static script *largest_in(const script_vm *it) {
    const engine *scripts = it->engine;
    script *largest = scripts->call.script && !scripts->call.halted ? scripts->call.script : NULL;
    for (uint32_t place = 0; place < scripts->places.count; place++) {
        script *other = scripts->places.items[place];
        if (other && other->vm == it && other != scripts->call.script && (!largest || other->bytes > largest->bytes))
            largest = other;
    }
    return largest;
}

void audit_memory(script_vm *it, lua_State *L) {
    engine *scripts = it->engine;
    if (scripts->call.halted)
        return;
    lua_gc(L, LUA_GCCOLLECT);
    it->over_size = false;
    char reason[100];
    snprintf(reason, sizeof reason, "over its owner's budget of memory, which is %zu bytes", it->budget);
    size_t freed = 0;
    for (script *largest = NULL; it->bytes > it->base_bytes + it->budget + freed && (largest = largest_in(it));) {
        freed += largest->bytes;
        it->over_size = true; /* so that what it held is collected before anyone else is judged */
        if (largest == scripts->call.script)
            call_abort(scripts, "%s", reason);
        else
            script_stop(largest, "", reason);
    }
}
