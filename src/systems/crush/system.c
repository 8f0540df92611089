/* The crushes' row in the table of systems. */
#include "systems/crush/crush.h"
#include "world/visit/visit.h"

static void add_crush(shove_world *world, archive *file, crush added, bool passes) {
    const object *mover = registry_find(&world->objects, added.mover),
                 *victim = registry_find(&world->objects, added.victim);
    if (!mover || !victim || mover == victim || !has_body(mover) || !has_body(victim)) {
        archive_require(file, false);
        return;
    }
    uint64_t *place = keymap_add(world->allocator, &crush_of(world)->index, (keymap_key){added.mover, added.victim});
    if (!archive_has_memory(file, place != NULL) || !place || !archive_require(file, !*place))
        return;
    shove_constraint_def passage = crush_passage(mover->body, victim->body);
    if (passes)
        archive_has_memory(file, world->backend->add_constraint(world->physics, &passage, &added.passage) == SHOVE_OK);
    archive_has_memory(file, ARRAY_PUSH(world->allocator, crush_of(world)->crushes, added));
    *place = crush_of(world)->crushes.count;
}

static void visit(shove_world *world, archive *file) {
    uint32_t count = crush_of(world)->crushes.count;
    archive_count(file, &count, sizeof(shove_id));
    for (uint32_t i = 0; i < count && archive_ok(file); i++) {
        crush it = file->reading ? (crush){.passage = NO_CONSTRAINT} : crush_of(world)->crushes.items[i];
        bool passes = it.passage != NO_CONSTRAINT;
        archive_word(file, &it.mover);
        archive_word(file, &it.victim);
        archive_word(file, &it.seen);
        if (archive_flag(file, &passes) && file->reading)
            add_crush(world, file, it, passes);
    }
}

static void release(shove_world *world) {
    keymap_release(world->allocator, &crush_of(world)->index);
    ARRAY_RELEASE(world->allocator, crush_of(world)->crushes);
}

static bool can_hold_back(const object *it) {
    return it->collider && (it->motion != SHOVE_MOTION_DYNAMIC || (SETTING(it, uint32_t, locked) & SHOVE_LOCK_MOVE));
}

static void leave(shove_world *world, object *it) { crush_of(world)->immovable_count -= can_hold_back(it); }
static void enter(shove_world *world, object *it) { crush_of(world)->immovable_count += can_hold_back(it); }

static void changed(shove_world *world, object *it, const shove_object_def *def, bool new_mobility, bool new_motion) {
    (void)def;
    if (new_mobility || new_motion)
        crush_forget(world, it);
}

static void list_passages(shove_world *world, constraint_visitor *visit_one, void *context) {
    const shove_constraint_def def = crush_passage(SHOVE_NO_BODY, SHOVE_NO_BODY);
    for (uint32_t i = 0; i < crush_of(world)->crushes.count; i++) {
        crush *it = &crush_of(world)->crushes.items[i];
        if (it->passage != NO_CONSTRAINT)
            visit_one(context, &(held_constraint){&it->passage, &def, {id_slot(it->mover), id_slot(it->victim)}});
    }
}

const system_def CRUSH_SYSTEM = {
    .state_size = sizeof(crush_state),
    .on = {.visit = visit,
           .release = release,
           .after_physics = crush_update,
           .leave = leave,
           .enter = enter,
           .changed = changed,
           .list_constraints = list_passages,
           .losing_body = crush_forget},
};
