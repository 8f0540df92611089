#include <shove/ode.h>
#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ANCHORED, .shape = shove_box(world, 20, 1, 20)));
    shove_id crate = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1), .position = {0, 3, 0}));
    for (int step = 0; step < 120; step++) {
        if (step == 20 && shove_switch_backend(world, shove_ode_backend()) != SHOVE_OK)
            return 1;
        shove_step(world);
    }
    printf("%.2f on %s\n", shove_position(world, crate).y, shove_last_profile(world)->backend);
    shove_world_destroy(world);
}
