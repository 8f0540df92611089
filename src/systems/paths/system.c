/* The paths' row in the table of systems. */
#include "base/hash.h"
#include "systems/paths/followers.h"
#include "systems/paths/paths.h"
#include "world/debug/pen.h"
#include "world/visit/visit.h"

static void visit(shove_world *world, archive *file) {
    FOR_EACH_SLOT (paths_of(world), slot)
        archive_mix(file, def_hash(SHOVE_KIND_PATH, &path_at(world, slot)->def, path_at(world, slot)->hash));
    FOR_EACH_SLOT (&world->objects, slot) {
        const object *it = object_at(world, slot);
        if (it->mobility != SHOVE_ON_PATH)
            continue;
        archive_mix(file, hash_number(0, follower_time(it)));
        archive_flag(file, &((follower *)it->controller)->parked);
    }
}

static void describe(const shove_world *world, const object *it, shove_object_def *def) {
    (void)world;
    if (it->mobility == SHOVE_ON_PATH)
        def->path_time = follower_time(it);
}

static void draw(const pen *self, uint32_t overlay) {
    if (overlay != SHOVE_DRAW_PATHS)
        return;
    const shove_world *world = self->world;
    FOR_EACH_SLOT (paths_of(world), slot) {
        const path *route = path_at(world, slot);
        const shove_key *keys = route->def.keys;
        int pieces = route->def.curve == SHOVE_SMOOTH ? 12 : 1;
        for (size_t key = 0; key < route->def.key_count; key++) {
            dvec3 last = keys[key].position;
            pen_point(self, last, INK_WHITE);
            for (int i = 1; i <= pieces && key + 1 < route->def.key_count; i++) {
                double time = keys[key].time + (keys[key + 1].time - keys[key].time) * i / pieces;
                dvec3 next = i == pieces ? keys[key + 1].position : path_pose(route, time).position;
                pen_line(self, last, next, INK_ORANGE);
                last = next;
            }
        }
    }
}

const system_def PATHS_SYSTEM = {.state_size = sizeof(registry),
                                 .on = {.visit = visit, .release = paths_release, .describe = describe, .draw = draw}};
