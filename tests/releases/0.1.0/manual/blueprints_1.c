#include <shove/shove.h>
#include <stdio.h>

int main(void) {
    shove_world *shop = shove_world_create(NULL);
    shove_id parts[2];
    parts[0] = shove_spawn(shop, &SHOVE_OBJECT(.shape = shove_box(shop, 0.2, 3, 0.2), .frozen = true));
    parts[1] = shove_spawn(shop, &SHOVE_OBJECT(.shape = shove_box(shop, 1, 0.4, 0.1), .position = {0.6, 1, 0}));
    shove_join(shop, &SHOVE_JOINT(.type = SHOVE_HINGE, .a = parts[0], .b = parts[1], .anchor = {0, 1, 0}));
    shove_blueprint *signpost = shove_blueprint_capture(shop, parts, 2, NULL);
    shove_world_destroy(shop);

    shove_world *town = shove_world_create(NULL);
    for (int i = 0; i < 10; i++)
        shove_apply(town, &SHOVE_COMMAND(.type = SHOVE_DO_BLUEPRINT, .blueprint = signpost, .position = {5 * i, 0, 0}));
    printf("%zu\n", shove_count(town, SHOVE_KIND_OBJECT)); /* 20 */

    shove_blueprint_destroy(signpost);
    shove_world_destroy(town);
    return 0;
}
