#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_spawn(world, &SHOVE_OBJECT(.name = "floor", .mobility = SHOVE_ANCHORED, .shape = shove_box(world, 9, 1, 9)));
    shove_id vase = shove_spawn(world, &SHOVE_OBJECT(.shape = shove_sphere(world, 0.1), .position = {0, 3, 0}));

    shove_hit hit;
    shove_cast_ray(world, shove_position(world, vase), (shove_vec3){0, -1, 0}, 10, &SHOVE_FILTER(.ignore = vase), &hit);
    printf("%s is %.1f m below\n", shove_name(world, hit.object), hit.distance);

    for (int step = 0; step < 120; step++) {
        shove_step(world);
        for (size_t i = 0; i < shove_event_count(world); i++)
            if (shove_event_at(world, i)->kind == SHOVE_TOUCH && shove_event_at(world, i)->impulse > 10)
                shove_remove(world, vase);
    }
    bool broke = !shove_exists(world, vase);
    shove_world_destroy(world);
    return broke ? 0 : 1;
}
