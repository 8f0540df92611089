#include "base/descriptor.h"
#include "world/debug/overlays.h"
#include "world/errors.h"
#include "world/systems.h"

/* In the order of their bits. A system may draw any of them, or add to it. */
static const struct {
    const char *name;
    bool (*draw)(const pen *self);
} OVERLAYS[] = {
    {"contacts", draw_contacts},
    {"joints", draw_joints},
    {"sleep", draw_sleep},
    {"islands", draw_islands},
    {"rooms", NULL},
    {"paths", NULL},
    {"tanks", NULL},
    {"shapes", draw_shapes},
};
enum { OVERLAY_COUNT = sizeof OVERLAYS / sizeof *OVERLAYS };

const char *shove_overlay_name(size_t index) { return index < OVERLAY_COUNT ? OVERLAYS[index].name : NULL; }

size_t shove_debug_draw_def_init(shove_debug_draw_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_DEBUG_DRAW(), sizeof *def);
}

static shove_status check(shove_world *world, const shove_debug_draw_def *def) {
    if (!(def->blend >= 0 && def->blend <= 1))
        return world_fail(world, SHOVE_INVALID, "\"blend\" must be from 0 to 1, not %g", def->blend);
    if (def->reach != SHOVE_UNSET && !(def->reach >= 0))
        return world_fail(world, SHOVE_INVALID, "\"reach\" must be 0 or more, not %g", def->reach);
    return check_vector(world, "center", def->center, 100 * SHOVE_MAX_POSITION) ? SHOVE_OK : SHOVE_INVALID;
}

shove_status shove_debug_draw(shove_world *world, const shove_debug_draw_def *def) {
    pen self = {world, SHOVE_DEBUG_DRAW()};
    if (!struct_import(&self.def, sizeof self.def, def, world_refusal(world)))
        return world_finish(world, fail_as_worded(world));
    shove_status status = check(world, &self.def);
    for (size_t i = 0; i < OVERLAY_COUNT && status == SHOVE_OK; i++) {
        if (!(self.def.what >> i & 1))
            continue;
        if (OVERLAYS[i].draw && !OVERLAYS[i].draw(&self))
            status = fail_for_memory(world);
        FOR_EACH_HOOK (world, row, draw)
            row->def->on.draw(&self, 1U << i);
    }
    return world_finish(world, status);
}
