#include "edit/restoring.h"

#include "world/objects/objects.h"
#include "world/objects/pose.h"

#include <stdio.h>
#include <string.h>

const char *free_name(const shove_world *world, shove_kind kind, const char *wanted, char spare[SHOVE_MAX_TEXT + 1]) {
    if (!wanted || !shove_find(world, kind, wanted))
        return wanted;
    const char *mark = strrchr(wanted, '#');
    bool numbered = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];
    size_t stem = numbered ? (size_t)(mark - wanted) : strlen(wanted);
    while (stem > SHOVE_MAX_TEXT - 24 || (stem && (wanted[stem] & 0xc0) == 0x80)) /* never within a letter */
        stem--;
    for (size_t number = shove_count(world, kind) + 1;; number++) {
        snprintf(spare, SHOVE_MAX_TEXT + 1, "%.*s#%zu", (int)stem, wanted, number);
        if (!shove_find(world, kind, spare))
            return spare;
    }
}

shove_status copy_mail(shove_world *world, shove_id id, const shove_mail *map,
                       shove_status (*set)(shove_world *world, shove_id id, const shove_mail *map),
                       shove_id (*translate)(void *context, shove_id id), void *context) {
    if (!map || !map->count)
        return SHOVE_OK;
    shove_mail *copy = shove_mail_copy(world->allocator, map);
    if (!copy)
        return fail_for_memory(world);
    shove_mail_translate(copy, translate, context);
    shove_status status = set(world, id, copy);
    shove_mail_release(world->allocator, copy);
    return status;
}

shove_status object_mount(shove_world *world, shove_id rider, shove_id carrier, shove_pose pose) {
    object *it = object_of(world, rider);
    shove_object_def def;
    object_describe(world, it, &def);
    shove_pose in_world = carrier ? pose_mul(object_state(world, object_of(world, carrier)).pose, pose) : pose;
    def.attached_to = carrier;
    def.position = in_world.position;
    def.rotation = dquat_unit(in_world.rotation);
    if (object_configure(world, it, &def) != SHOVE_OK)
        return world->status;
    const shove_value position = {SHOVE_TYPE_VECTOR, .vector = pose.position};
    const shove_value rotation = {SHOVE_TYPE_ROTATION, .rotation = pose.rotation};
    bool stored =
        settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, "position"), &position) &&
        settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, "rotation"), &rotation);
    return stored ? SHOVE_OK : fail_for_memory(world);
}
