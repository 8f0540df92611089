#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_object_def wall = SHOVE_OBJECT(.shape = shove_box(world, 4, 3, 0.25), .frozen = true);
    shove_id id = shove_apply(world, &SHOVE_COMMAND(.type = SHOVE_DO_SPAWN, .owner = "red", .object = &wall))->ids[0];

    shove_command cut = SHOVE_COMMAND(.type = SHOVE_DO_SUBTRACT, .target = id, .shape = shove_box(world, 1, 1, 1));
    cut.owner = "blue";
    if (!shove_apply(world, &cut))
        puts(shove_error(world)); /* it belongs to "red" */
    cut.owner = "red";
    shove_apply(world, &cut);
    printf("%.0f kg\n", shove_mass(world, id)); /* 2750 */

    shove_apply(world, &SHOVE_COMMAND(.type = SHOVE_DO_UNDO, .owner = "red"));
    printf("%.0f kg\n", shove_mass(world, id)); /* 3000 */
    shove_world_destroy(world);
    return 0;
}
