#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_id door = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_box(world, 1, 2, 0.05), .mass = 20));
    shove_id hinge = shove_join(world, &SHOVE_JOINT(.type = SHOVE_HINGE, .b = door, .anchor = {-0.5, 0, 0},
                                                    .axis = {0, 1, 0}, .limits = {0, 1.5}, .motor = {0, 50}));
    if (shove_set(world, hinge, "motor.speed", shove_number(1)) != SHOVE_OK) {
        fprintf(stderr, "%s\n", shove_error(world));
        return 1;
    }
    for (int frame = 0; frame < 144; frame++) {
        shove_advance(world, 1.0 / 144, 4); /* real time in, fixed steps out */
        shove_pose pose = shove_interpolated_pose(world, door);
        printf("draw the door at z = %.3f\n", pose.position.z);
    }
    shove_world_destroy(world);
    return 0;
}
