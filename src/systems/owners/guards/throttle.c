#include "systems/owners/guards/throttle.h"

#include "systems/owners/accounts.h"
#include "world/objects/mobility.h"

enum {
    SHIFT_STEPS = 16,
    STALL = 4, /* a step with this many times the budget calls for more shifts */
};

bool throttle_holds(const shove_world *world, const object *it) {
    if (!it->account || !has_body(it) || it->motion == SHOVE_MOTION_STATIC || it->mobility == SHOVE_CHARACTER)
        return false;
    const shove_owner_def *owner = &account_at(world, it->account)->def;
    uint64_t shifts = (uint64_t)owner->shifts;
    return owner->frozen || owner->paused || slot_of(it) % shifts != world->steps / SHIFT_STEPS % shifts;
}

void throttle_apply_changes(shove_world *world) {
    FOR_EACH_SLOT (&world->objects, slot) {
        object *it = object_at(world, slot);
        if (it->account && account_at(world, it->account)->throttle_changed)
            object_review_stop(world, it);
    }
    for (uint32_t i = 0; i < owners_of(world)->busy.count; i++)
        account_at(world, owners_of(world)->busy.items[i])->throttle_changed = false;
}

/* Whether other objects of the owner's should now run. */
static bool review(const shove_world *world, owner_account *it) {
    shove_owner_def *def = &it->def;
    double budget = it->limits.physics_work, work = it->last_charged[SHOVE_METER_PHYSICS_WORK];
    if (def->paused) {
        def->paused = def->physics_work_used > 0;
        return !def->paused;
    }
    if (def->physics_work_used > full_allowance(&it->limits, SHOVE_METER_PHYSICS_WORK)) {
        /* A shift also meets the objects that are held, and so costs up to twice its share. */
        if (work > STALL * budget)
            def->shifts = fmin(def->shifts * ceil(work / budget), MOST_SHIFTS);
        return def->paused = true;
    }
    if (def->shifts == 1 || world->steps % SHIFT_STEPS)
        return false;
    if (def->physics_work_used == 0)
        def->shifts = ceil(def->shifts / 2);
    return true;
}

void throttle_review(shove_world *world) {
    bool changed = false;
    for (uint32_t i = 0; i < owners_of(world)->busy.count; i++) {
        owner_account *it = account_at(world, owners_of(world)->busy.items[i]);
        it->throttle_changed = review(world, it);
        changed |= it->throttle_changed;
    }
    if (changed)
        throttle_apply_changes(world);
}
