#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.push.owner_energy = 400));
    const shove_shape *cube = shove_box(world, 1, 1, 1);
    shove_id fan = shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .mass = 100, .owner = "ada"));
    shove_id crate = shove_spawn(world, &SHOVE_OBJECT(.shape = cube, .mass = 50, .position = {2, 0, 0}));
    const shove_push_result *push = shove_push(world, &SHOVE_PUSH(.pusher = fan, .target = crate, .linear = {900, 0, 0}));
    if (push && push->outcome == SHOVE_PUSH_ALLOWED)
        printf("%.0f N s\n", push->linear.x); /* 399: all that Ada could afford */
    shove_world_destroy(world);
    return 0;
}
