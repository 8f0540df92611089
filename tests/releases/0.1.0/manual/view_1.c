#include <shove/shove.h>
#include <stdio.h>

static void print_line(void *context, shove_vec3 from, shove_vec3 to, uint32_t color) {
    fprintf(context, "#%06x: %.2f %.2f %.2f to %.2f %.2f %.2f\n", (unsigned)color, from.x, from.y, from.z, to.x, to.y, to.z);
}

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = shove_box(world, 20, 1, 20)));
    shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 1, 0}));
    shove_step(world);
    shove_status status = shove_debug_draw(
        world, &SHOVE_DEBUG_DRAW(.what = SHOVE_DRAW_CONTACTS | SHOVE_DRAW_SLEEP, .line = print_line, .context = stdout));
    shove_world_destroy(world);
    return status != SHOVE_OK;
}
