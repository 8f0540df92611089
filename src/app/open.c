#include "app/open.h"

#include "formats/diagnostics/message.h"
#include "shove/fields.h"

#ifdef SHOVE_HAS_SCRIPTS
#include "shove/script.h"

static void relay_line(void *context, shove_id source, bool is_error, const char *line) {
    const script_listener *listener = context;
    (void)source;
    listener->on_line(listener->context, is_error, line);
}

bool start_scripts(shove_world *world, const char *path, const shove_load_def *load, bool timed,
                   script_listener *listener) {
    diagnostics log = {path, load->on_message, load->context};
    shove_scripts_def def =
        SHOVE_SCRIPTS(.find_shape = shove_level_shape, .find_script = shove_level_script,
                      .find_blueprint = shove_level_blueprint, .on_log = relay_line, .context = listener);
    def.hidden_seconds = timed ? def.hidden_seconds : 0;
    return shove_scripts_start(world, &def) == SHOVE_OK ||
           log_error(&log, NULL, "its scripts cannot start: %s", shove_error(world));
}
#else
static bool has_script(shove_world *world, shove_id id) {
    shove_value source;
    return shove_get(world, id, "script.source", &source) == SHOVE_OK && source.type != SHOVE_TYPE_NONE;
}

bool start_scripts(shove_world *world, const char *path, const shove_load_def *load, bool timed,
                   script_listener *listener) {
    (void)timed, (void)listener;
    bool scripted = has_script(world, SHOVE_THE_WORLD);
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id && !scripted; id = shove_next(world, id))
        scripted = has_script(world, id);
    if (scripted)
        log_warning(&(diagnostics){path, load->on_message, load->context}, NULL,
                    "its scripts do not run in this build, which was made without Lua");
    return true;
}
#endif

shove_world *open_world(const char *path, const shove_load_def *load, script_listener *listener) {
    shove_world *world = shove_load_level(path, load);
    if (!world || start_scripts(world, path, load, true, listener))
        return world;
    shove_world_destroy(world);
    return NULL;
}
