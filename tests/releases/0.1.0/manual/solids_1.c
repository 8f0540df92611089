#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(&SHOVE_WORLD(.threads = 1));
    shove_id wall = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(world, 6, 3, 0.2)));
    shove_id door = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(world, 1, 2, 1), .position = {0, -0.5, 0}));
    shove_subtract(world, wall, door);
    printf("%.0f kg\n", shove_mass(world, wall)); /* 3200 */

    shove_part_def saw = SHOVE_PART(.shape = shove_box(world, 8, 0.01, 1));
    const shove_pieces *pieces = shove_combine_with_part(world, NULL, SHOVE_SUBTRACT, wall, &saw);
    printf("%zu pieces\n", pieces ? pieces->count : 0); /* 3: the top, and each side of the door */
    shove_world_destroy(world);
    return 0;
}
