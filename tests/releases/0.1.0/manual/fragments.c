/* The calls that the manual shows within its sentences and tables, in a frame that runs them. */
#include <shove/ode.h>
#include <shove/shove.h>

int main(void) {
    shove_object_def def;
    shove_object_def_init(&def, sizeof def);
    shove_world *plain = shove_world_create(NULL);
    shove_world *on_ode = shove_world_create(&SHOVE_WORLD(.backend = shove_ode_backend()));
    bool good = def.friction == 0.6 && plain && on_ode && shove_version() == SHOVE_VERSION;
    shove_world_destroy(on_ode);
    shove_world_destroy(plain);
    return !good;
}
