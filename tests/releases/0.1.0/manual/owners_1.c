#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.budgets.objects = 500));
    shove_id crate = shove_spawn_as(world, "ada", &SHOVE_OBJECT(.shape = shove_box(world, 1, 1, 1)));

    shove_set_as(world, "ada", crate, "velocity", shove_vector(90, 0, 0));
    printf("%.0f m/s\n", shove_velocity(world, crate).x); /* 5: all that her tank can give to 1,000 kg */

    if (shove_remove_as(world, "bob", crate) == SHOVE_FORBIDDEN)
        puts(shove_error(world)); /* object: it belongs to "ada", not to "bob" */

    printf("%zu object\n", shove_owner_costs(world, "ada")->objects);
    shove_owner_clear(world, "ada");
    shove_world_destroy(world);
    return 0;
}
