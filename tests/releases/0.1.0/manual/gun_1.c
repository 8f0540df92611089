#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_id hand = shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_SCENERY));
    shove_id crate = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 0, -3}));

    shove_apply(world, &SHOVE_COMMAND(.type = SHOVE_DO_GRAB, .actor = hand, .mode = SHOVE_PLACE));
    shove_apply(world, &SHOVE_COMMAND(.type = SHOVE_DO_AIM, .actor = hand, .position = {0, 2, 0}));
    shove_apply(world, &SHOVE_COMMAND(.type = SHOVE_DO_FREEZE, .actor = hand));
    shove_step(world);

    printf("%.2f\n", shove_position(world, crate).y); /* 2.00 */
    shove_world_destroy(world);
    return 0;
}
