#include "world/errors.h"

#include "base/message.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

shove_status world_fail(shove_world *world, shove_status status, const char *format, ...) {
    char text[sizeof world->error]; /* an argument may be the last error */
    va_list arguments;
    va_start(arguments, format);
    message_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(world->error, text, strlen(text) + 1);
    return world->status = status;
}

shove_status fail_for_memory(shove_world *world) { return world_fail(world, SHOVE_OUT_OF_MEMORY, "out of memory"); }

shove_status fail_if_backend_did(shove_world *world, shove_status status, const char *attempt) {
    if (status == SHOVE_OK)
        return SHOVE_OK;
    if (status == SHOVE_OUT_OF_MEMORY)
        return fail_for_memory(world);
    return world_fail(world, status, "the %s back end could not %s", world->backend->name, attempt);
}

shove_status world_finish(shove_world *world, shove_status status) {
    if (status != SHOVE_OK && world->def.on_message)
        world->def.on_message(world->def.context, SHOVE_ERROR, world->error);
    return status;
}

shove_status world_fail_about(shove_world *world, shove_id id, shove_status status) {
    if (status == SHOVE_OK || !shove_exists(world, id))
        return status;
    const char *noun = field_table_of(id_kind(id))->noun, *name = shove_name(world, id);
    return name ? world_fail(world, status, "%s \"%.100s\": %s", noun, name, world->error)
                : world_fail(world, status, "%s: %s", noun, world->error);
}

shove_status world_finish_for(shove_world *world, shove_id id, shove_status status) {
    return status ? world_finish(world, world_fail_about(world, id, status)) : SHOVE_OK;
}

bool check_vector(shove_world *world, const char *name, dvec3 vector, double most) {
    if (fabs(vector.x) <= most && fabs(vector.y) <= most && fabs(vector.z) <= most)
        return true;
    world_fail(world, SHOVE_INVALID, "\"%s\" must have numbers from %g to %g, not [%g, %g, %g]", name, -most, most,
               vector.x, vector.y, vector.z);
    return false;
}

bool check_pose(shove_world *world, shove_pose *pose) {
    if (!check_vector(world, "position", pose->position, SHOVE_MAX_POSITION))
        return false;
    if (rotation_make_unit(&pose->rotation))
        return true;
    shove_value rotation = {SHOVE_TYPE_ROTATION, .rotation = pose->rotation};
    if (!field_accept(shove_field_find(SHOVE_KIND_OBJECT, "rotation"), &rotation, world_refusal(world))) {
        fail_as_worded(world);
        return false;
    }
    pose->rotation = rotation.rotation;
    return true;
}

void world_warn(void *context, const char *message) {
    shove_world *world = context;
    char text[SHOVE_MAX_TEXT];
    snprintf(text, sizeof text, "%s", message);
    const char *known = text_find(&world->texts, text);
    for (uint32_t i = 0; known && i < world->warnings.count; i++)
        if (world->warnings.items[i] == known)
            return;
    if (world->warnings.count == MAX_WARNINGS)
        return;
    const char *stored = text_keep(&world->texts, text);
    if (stored && !ARRAY_PUSH(world->allocator, world->warnings, stored))
        text_drop(&world->texts, stored);
    if (world->def.on_message)
        world->def.on_message(world->def.context, SHOVE_WARNING, text);
}

const char *shove_error(const shove_world *world) { return world->error; }
shove_status shove_error_status(const shove_world *world) { return world->status; }

const char *shove_warning(const shove_world *world, size_t index) {
    return index < world->warnings.count ? world->warnings.items[index] : NULL;
}
