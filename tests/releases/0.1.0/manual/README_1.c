#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(&SHOVE_WORLD());
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = shove_box(world, 20, 1, 20)));
    shove_id crate = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 3, 0}));
    for (int i = 0; i < 120; i++)
        shove_step(world);
    printf("%.2f\n", shove_position(world, crate).y);
    shove_world_destroy(world);
}
