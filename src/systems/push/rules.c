#include "systems/push/rules.h"

static double cubed(double x) { return x * x * x; }

/* min(1, available / wanted), and 1 when nothing is wanted. */
static double share(double available, double wanted) { return wanted > available ? available / wanted : 1; }

static double fade(const shove_push_settings *push, double distance) {
    return distance <= push->fade_distance ? 1 : 1 / (1 + (distance - push->fade_distance) / push->fade_scale);
}

static double classic_scale(const shove_push_settings *push, const push_demand *demand, double impulse, double *tank) {
    double cost = impulse * push->energy_per_momentum * demand->pusher_mass;
    if (impulse > 0)
        cost += cubed(demand->distance) * push->energy_per_distance;
    double paid = share(*tank, cost);
    *tank -= fmin(cost, *tank);
    return paid * share(push->max_impulse, impulse) * fade(push, demand->distance);
}

push_scales classic_push(const shove_push_settings *push, const push_demand *demand, push_funds *funds) {
    double linear = classic_scale(push, demand, demand->linear, &funds->pusher);
    double angular = classic_scale(push, demand, demand->angular, &funds->pusher);
    return (push_scales){linear, angular * fade(push, demand->distance)};
}

push_scales fair_push(const shove_push_settings *push, const push_demand *demand, push_funds *funds) {
    double effort = demand->linear + demand->spin_effort;
    double clamp = share(push->max_impulse, effort);
    double cost = effort * clamp * (1 + cubed(demand->distance / push->fade_distance));
    double payment = fmin(cost, fmin(funds->pusher, funds->owner));
    funds->pusher -= payment;
    funds->owner -= payment;
    double scale = share(payment, cost) * clamp * fade(push, demand->distance);
    return (push_scales){scale, scale};
}
