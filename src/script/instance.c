#include "script/instance.h"

#include "script/log.h"

void script_free_if_unheld(script *it) {
    if (!it->holds && !it->bytes)
        memory_release(&it->vm->engine->allocator, it);
}

void script_let_go(script *it) {
    it->holds--;
    script_free_if_unheld(it);
}

/* Any thread of the VM will do for this, as long as it has room. */
void script_drop_globals(script *it) {
    const call_state *call = &it->vm->engine->call;
    lua_State *L = call->script && call->script->vm == it->vm ? call->thread : it->vm->lua;
    if (lua_checkstack(L, 2))
        luaL_unref(L, LUA_REGISTRYINDEX, it->globals);
    it->globals = LUA_NOREF;
}

void script_retire(script *it) {
    engine *scripts = it->vm->engine;
    if (it->retired)
        return;
    it->retired = true;
    it->vm->scripts--;
    scripts->places.items[place_of(it->id)] = NULL;
    scripts->steppers_changed |= it->stepping;
    if (it != scripts->call.script)
        script_drop_globals(it);
    script_let_go(it);
}

void script_stop(script *it, const char *where, const char *reason) {
    mailbox *box = mailbox_find(it->vm->engine->world, it->id);
    log_fault(it, where, reason, "is stopped");
    if (box && !it->retired && box->generation == it->generation) {
        box->stopped = true;
        mailbox_set_letters(it->vm->engine->world, box, (shove_mail){SHOVE_MAIL_LIST});
    }
    script_retire(it);
}
