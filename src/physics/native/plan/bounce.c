#include "physics/native/plan/bounce.h"

#include "physics/native/plan/lookup.h"

static float acceleration_along(const native *self, uint32_t id, vec3 normal) {
    const body_mass *mass = &self->masses.items[id];
    if (!node_is_awake(self->nodes.items[id]))
        return 0;
    return vec3_dot(vec3_add_scaled(vec3_scale(mass->force, mass->inverse_mass), self->gravity, mass->gravity_scale),
                    normal);
}

/* Bodies that fall together press on each other with nothing. Where the island has a support, either may be held. */
float least_bounce(const native *self, uint32_t a, uint32_t b, vec3 normal, float force) {
    const island *home = island_between(self, a, b);
    float own_a = acceleration_along(self, a, normal), own_b = acceleration_along(self, b, normal);
    float press = maxf(own_a - own_b, home && home->supported ? maxf(fabsf(own_a), fabsf(own_b)) : 0);
    press = maxf(press, force * maxf(self->masses.items[a].inverse_mass, self->masses.items[b].inverse_mass));
    return maxf(BOUNCE_STEPS * self->seconds * press, SLOWEST_BOUNCE);
}
