/* The script library's part in a world, and its public calls. */
#include "base/descriptor.h"
#include "script/api/api.h"
#include "script/handlers.h"
#include "script/log.h"
#include "script/schedule.h"
#include "script/vm.h"
#include "world/extensions.h"

size_t shove_scripts_def_init(shove_scripts_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_SCRIPTS(), sizeof *def);
}

static shove_status before_step(shove_world *world) {
    schedule_before_step(world_engine(world));
    return SHOVE_OK;
}

static shove_status after_step(shove_world *world) {
    schedule_after_step(world_engine(world));
    return SHOVE_OK;
}

static void alert(shove_world *world, shove_id id) { schedule_alert(world_engine(world), id); }

static void removing(shove_world *world, shove_id id) {
    if (id_kind(id) != SHOVE_KIND_OBJECT)
        return;
    tombstones_keep(world_engine(world), id);
    if (script_at(world_engine(world), id))
        script_retire(script_at(world_engine(world), id));
}

static void restored(shove_world *world) {
    schedule_clear(world_engine(world));
    schedule_load(world_engine(world));
}

static void destroy(shove_world *world, engine *scripts) {
    shove_allocator allocator = scripts->allocator;
    shove_stop_listening(world, scripts);
    schedule_clear(scripts);
    log_release(scripts);
    ARRAY_RELEASE(&allocator, scripts->vms);
    ARRAY_RELEASE(&allocator, scripts->places);
    ARRAY_RELEASE(&allocator, scripts->steppers);
    ARRAY_RELEASE(&allocator, scripts->alerts);
    ARRAY_RELEASE(&allocator, scripts->due);
    ARRAY_RELEASE(&allocator, scripts->shapes);
    keymap_release(&allocator, &scripts->tombstones);
    if (scripts->locale)
        freelocale(scripts->locale);
    memory_release(&allocator, scripts);
}

static void release(shove_world *world) { destroy(world, world_engine(world)); }

static const system_def SCRIPTS = {
    .stage = "scripts",
    .on = {.release = release,
           .restored = restored,
           .before_step = before_step,
           .spawned = alert,
           .removing = removing,
           .script_changed = alert,
           .script_wanted = alert,
           .after_step = after_step},
};

engine *world_engine(const shove_world *world) { return extension_state(world, &SCRIPTS); }

static void on_input(void *context, shove_world *world, shove_id receiver, shove_id player, const char *action,
                     shove_value value) {
    (void)world;
    schedule_input(context, receiver, player, action, value);
}

static shove_status import_def(shove_world *world, const shove_scripts_def *given, shove_scripts_def *def) {
    *def = SHOVE_SCRIPTS();
    if (given && !struct_import(def, sizeof *def, given, world_refusal(world)))
        return fail_as_worded(world);
    const struct {
        const char *name;
        double value;
    } limits[] = {{"level_work", def->level_work},
                  {"level_start_work", def->level_start_work},
                  {"level_memory", def->level_memory},
                  {"hidden_seconds", def->hidden_seconds}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (!(limits[i].value >= 0 && limits[i].value <= 1e15))
            return world_fail(world, SHOVE_INVALID, "\"%s\" must be from 0 to 1e15, not %g", limits[i].name,
                              limits[i].value);
    return SHOVE_OK;
}

static shove_status start(shove_world *world, const shove_scripts_def *given) {
    shove_scripts_def def;
    if (world_engine(world))
        return world_fail(world, SHOVE_INVALID, "this world's scripts have already been started");
    if (import_def(world, given, &def) != SHOVE_OK)
        return world->status;
    engine *scripts = memory_allocate(&world->def.allocator, 1, sizeof *scripts);
    if (!scripts)
        return fail_for_memory(world);
    *scripts = (engine){world, world, def, world->def.allocator, .locale = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    if (!scripts->locale || shove_listen(world, &SHOVE_LISTENER(.on_input = on_input, .context = scripts))) {
        destroy(world, scripts);
        return fail_for_memory(world);
    }
    extension_attach(world, &scripts->row, &SCRIPTS, scripts);
    size_t objects = shove_count(world, SHOVE_KIND_OBJECT);
    schedule_load(scripts);
    if (shove_count(world, SHOVE_KIND_OBJECT) > objects)
        shove_prepare(world); /* if this fails, the first step does its work */
    return SHOVE_OK;
}

shove_status shove_scripts_start(shove_world *world, const shove_scripts_def *def) {
    return world_finish(world, start(world, def));
}

const shove_script_costs *shove_script_costs_of(shove_world *world, shove_id id) {
    engine *scripts = world_engine(world);
    if (!scripts || !script_source_of(world, id))
        return NULL;
    const script *it = script_at(scripts, id);
    const mailbox *box = mailbox_find(world, id);
    scripts->costs = (shove_script_costs){it && it->period >= scripts->step_period ? (uint64_t)it->work : 0,
                                          it ? it->bytes : 0, box && box->stopped};
    return &scripts->costs;
}

shove_status shove_script_check(const char *name, const char *source, size_t size, char *message, size_t message_size) {
    lua_State *L = luaL_newstate();
    bool compiled = L && vm_compile(L, name, source ? source : "", source ? size : 0, false);
    if (!compiled && message)
        snprintf(message, message_size, "%s", L ? lua_tostring(L, -1) : "out of memory");
    if (L)
        lua_close(L);
    return compiled ? SHOVE_OK : L ? SHOVE_INVALID : SHOVE_OUT_OF_MEMORY;
}
