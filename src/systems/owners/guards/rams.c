#include "systems/owners/guards/rams.h"

#include "systems/owners/bills.h"

enum { RAM_WORK = 2 };

typedef struct ram {
    const object *it;
    uint32_t account;
    shove_body_state state;
    double speed, excess; /* m/s */
} ram;

/* False for a body that is no owner's, or is slow enough. */
static bool find_ram(const shove_world *world, uint64_t tag, ram *found) {
    const object *it = registry_find(&world->objects, tag);
    if (!it || !is_simulated(it) || it->mobility == SHOVE_CHARACTER)
        return false;
    found->account = mover_of(world, it);
    if (!found->account)
        return false;
    found->it = it;
    world->backend->get_state(world->physics, it->body, &found->state);
    found->speed = dvec3_length(found->state.velocity);
    found->excess = found->speed - account_at(world, found->account)->limits.ram_speed;
    return found->excess > 0;
}

/* Whether any owner is over the limit. */
static bool share_out(shove_world *world) {
    bool over = false;
    for (uint32_t i = 0; i < owners_of(world)->busy.count; i++) {
        owner_account *it = account_at(world, owners_of(world)->busy.items[i]);
        double momentum = bill_take(it);
        it->share = momentum > it->limits.ram_momentum ? it->limits.ram_momentum / momentum : 1;
        over |= it->share < 1;
    }
    return over;
}

static void slow(shove_world *world, const ram *fast) {
    double share = account_at(world, fast->account)->share, speed = fast->speed - (1 - share) * fast->excess;
    if (share < 1)
        world->backend->set_velocity(world->physics, fast->it->body,
                                     dvec3_scale(fast->state.velocity, speed / fast->speed),
                                     fast->state.angular_velocity);
}

void rams_govern(shove_world *world, const shove_backend_report *report) {
    ram found;
    for (size_t i = 0; i < report->moved_count; i++)
        if (find_ram(world, report->moved[i], &found))
            bill_add(world, found.account, found.it->mass * found.excess, RAM_WORK);
    if (!share_out(world))
        return;
    for (size_t i = 0; i < report->moved_count; i++)
        if (find_ram(world, report->moved[i], &found))
            slow(world, &found);
}
