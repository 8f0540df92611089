#include "systems/tanks/tanks.h"

shove_push_settings push_settings_of(const shove_world *world) {
    shove_push_settings push = world->def.push;
    bool classic = push.rules == SHOVE_PUSH_CLASSIC;
    push.refill = number_or(push.refill, classic ? 20000 : 2000);
    push.max_energy_mass = number_or(push.max_energy_mass, classic ? 400000 : 2000);
    /* Classic: what holds the largest mass up for one step at 45 Hz. */
    push.max_impulse = number_or(push.max_impulse, classic ? push.max_energy_mass * 9.8 / 45 : 20000);
    return push;
}

double tank_capacity(const shove_push_settings *push, double mass) {
    return fmin(mass, push->max_energy_mass) * (push->rules == SHOVE_PUSH_CLASSIC ? 1 : push->energy_per_mass);
}

static double refilled(double fill, double gain, double capacity) {
    return capacity > 0 ? fmin(fill + gain / capacity, 1) : fill;
}

double tank_fill(const shove_world *world, const object *it) {
    double recorded = SETTING(it, double, energy);
    if (recorded == 1)
        return 1;
    shove_push_settings push = push_settings_of(world);
    return refilled(recorded, push.refill * (world->seconds - *tank_time(world, it)), tank_capacity(&push, it->mass));
}

bool tank_set_fill(shove_world *world, object *it, double fill) {
    shove_value value = shove_number(fill);
    if (fill != SETTING(it, double, energy) &&
        !settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, "energy"), &value))
        return false;
    *tank_time(world, it) = world->seconds;
    return true;
}
