#include "support/fingerprint.h"

#include "base/hash.h"
#include "edit/history/history.h"

/* A free slot that was never used gives the same id as one that is yet to be added. */
static uint64_t hash_free_ids(const registry *all, uint64_t hash) {
    for (uint32_t slot = all->first_free; slot; slot = ((const entry *)registry_at(all, slot))->order.next)
        if (((const entry *)registry_at(all, slot))->generation)
            hash = hash_word(hash, registry_id(all, slot));
    return hash;
}

fingerprint fingerprint_of(shove_world *world) {
    fingerprint found = {shove_hash(world), .ids = hash_free_ids(&world->joints, hash_free_ids(&world->objects, 0))};
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id; id = shove_next(world, id))
        found.sleepers = hash_word(found.sleepers, shove_is_asleep(world, id));
    for (size_t i = 0; i < shove_owner_count(world); i++) {
        const char *name = shove_owner_name(world, i);
        const owner_account *it = account_at(world, account_find(world, name));
        found.owners = hash_word(found.owners, text_header_of(name)->hash + it->unused);
        for (int meter = 0; meter < METER_COUNT; meter++)
            found.charges += (uint64_t)it->charged[meter] * text_header_of(name)->hash;
    }
    for (size_t i = 0; shove_gun_holder_at(world, i); i++)
        found.guns = hash_word(found.guns, shove_gun_holder_at(world, i));
    for (uint32_t i = 0; i < edit_state_of(world)->histories.count; i++) {
        const history *it = &edit_state_of(world)->histories.items[i];
        found.histories =
            hash_word(hash_word(hash_number(found.histories + 1, it->last_used), it->stacks[BACKWARDS].steps.count),
                      it->stacks[FORWARDS].steps.count);
    }
    return found;
}

const char *fingerprint_difference(fingerprint a, fingerprint b) {
    return a.hash != b.hash             ? "the hash"
           : a.sleepers != b.sleepers   ? "what sleeps"
           : a.ids != b.ids             ? "later ids"
           : a.owners != b.owners       ? "the list of owners"
           : a.charges != b.charges     ? "what is charged"
           : a.guns != b.guns           ? "the list of guns"
           : a.histories != b.histories ? "the histories"
                                        : NULL;
}

fingerprint fingerprint_expected(shove_world *world, const shove_command *refused, fingerprint before) {
    bool reverts = refused->type == SHOVE_DO_UNDO || refused->type == SHOVE_DO_REDO;
    if (reverts && shove_error_status(world) == SHOVE_INVALID)
        before.histories = fingerprint_of(world).histories;
    return before;
}
