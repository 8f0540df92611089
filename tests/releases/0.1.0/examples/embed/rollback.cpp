// Shove from C++, without the descriptor macros: throws a ball at a tower, rolls back, and throws it harder.
#include <shove/shove.h>

#include <cstdio>
#include <initializer_list>
#include <memory>

namespace {

shove_id spawn(shove_world *world, const shove_shape *shape, shove_vec3 position, shove_mobility mobility) {
    shove_object_def def;
    shove_object_def_init(&def, sizeof def);
    def.shape = shape;
    def.position = position;
    def.mobility = mobility;
    return shove_spawn(world, &def);
}

} // namespace

int main() {
    const std::unique_ptr<shove_world, void (*)(shove_world *)> owner(shove_world_create(nullptr), shove_world_destroy);
    shove_world *world = owner.get();
    if (!world)
        return 1;
    spawn(world, shove_box(world, 100, 1, 100), {0, -0.5, 0}, SHOVE_ANCHORED);
    shove_id top = SHOVE_NO_ID;
    for (int level = 0; level < 5; level++)
        top = spawn(world, shove_box(world, 0.5, 0.5, 0.5), {0, 0.25 + 0.5 * level, 0}, SHOVE_RIGID);
    const shove_id ball = spawn(world, shove_sphere(world, 0.3), {-3, 1, 0}, SHOVE_RIGID);

    const shove_snapshot *start = shove_snapshot_take(world);
    for (const double speed : {0.5, 20.0}) {
        if (shove_snapshot_restore(world, start) != SHOVE_OK ||
            shove_set(world, ball, "velocity", shove_vector(speed, 0, 0)) != SHOVE_OK) {
            std::fprintf(stderr, "%s\n", shove_error(world));
            return 1;
        }
        for (int step = 0; step < 240; step++)
            shove_step(world);
        std::printf("At %g m/s the tower %s.\n", speed, shove_position(world, top).y > 2 ? "stands" : "falls");
    }
}
