#include <shove/formats.h>
#include <shove/gltf.h>
#include <shove/shove.h>
#include <stdio.h>

int main(int count, char **arguments) {
    char path[4096];
    snprintf(path, sizeof path, "%s.glb", arguments[count - 1]);
    shove_world *world = shove_world_create(NULL);
    shove_spawn(world, &SHOVE_OBJECT(.name = "crate", .shape = shove_box(world, 1, 1, 1), .mass = 10));
    shove_world *again = shove_export(world, path, NULL) ? shove_load_level(path, NULL) : NULL;
    bool same = again && shove_mass(again, shove_find(again, SHOVE_KIND_OBJECT, "crate")) == 10;
    remove(path);
    shove_world_destroy(again);
    shove_world_destroy(world);
    return !same;
}
