#include <shove/shove.h>

enum { RING = 8 };

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_id ball = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_sphere(world, 0.5)));
    shove_snapshot *ring[RING];
    for (int i = 0; i < RING; i++)
        ring[i] = shove_snapshot_take(world);
    for (int step = 0; step < 60; step++) {
        shove_snapshot_retake(world, ring[step % RING]);
        shove_step(world);
    }

    /* A player's input for step 55 has only now arrived. */
    shove_snapshot_restore(world, ring[55 % RING]);
    shove_set(world, ball, "velocity", shove_vector(12, 0, 0));
    while (shove_step_count(world) < 60)
        shove_step(world);
    bool moved = shove_position(world, ball).x > 0.9;
    shove_world_destroy(world); /* and its snapshots */
    return moved ? 0 : 1;
}
