#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *world = shove_world_create(NULL);
    shove_key keys[] = {{.time = 0, .position = {0, 0, 0}}, {.time = 4, .position = {0, 4, 0}}};
    shove_add_path(world, &SHOVE_PATH(.name = "shaft", .keys = keys, .key_count = 2, .curve = SHOVE_SMOOTH,
                                      .end = SHOVE_END_PING_PONG));
    shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_ON_PATH, .path = "shaft", .shape = shove_box(world, 6, 0.2, 6)));
    shove_id hero = shove_spawn(world, &SHOVE_OBJECT(.mobility = SHOVE_CHARACTER, .position = {0, 1, 0}));

    shove_set(world, hero, "walk", shove_vector(0.5, 0, 0));
    shove_set(world, hero, "jump", shove_number(3));
    shove_advance(world, 4, 240);
    printf("%.1f m up\n", shove_position(world, hero).y); /* 5.0 */
    shove_world_destroy(world);
    return 0;
}
