#include "script/limits/abort.h"

#include <inttypes.h>
#include <stdarg.h>

void call_abort(engine *scripts, const char *format, ...) {
    if (scripts->call.halted)
        return;
    scripts->call.halted = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(scripts->call.reason, sizeof scripts->call.reason, format, arguments);
    va_end(arguments);
}

void call_abort_for_work(engine *scripts) {
    call_abort(scripts, "over its budget of work, which was %" PRId64 " instructions",
               scripts->call.work_given + scripts->call.script->work);
}

void call_locate(engine *scripts, lua_State *L) {
    lua_Debug frame;
    for (int level = 0; !scripts->call.where[0] && level < 256 && lua_getstack(L, level, &frame); level++)
        if (lua_getinfo(L, "Sl", &frame) && frame.currentline > 0)
            snprintf(scripts->call.where, sizeof scripts->call.where, "%s:%d", frame.short_src, frame.currentline);
}
