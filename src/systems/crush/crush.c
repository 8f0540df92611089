#include "systems/crush/crush.h"

#include "geometry/shape.h"
#include "systems/rooms/state.h"
#include "world/objects/motion.h"

enum { LONGEST_CHAIN = 64, QUIET_STEPS = 10 };
#define IN_LINE 0.7          /* the least cosine between the push and a contact that passes it on */
#define PASSED_ON 0.25       /* the least share of the push that such a contact carries */
#define SQUEEZE 30.0         /* m/s^2: a push that would give this acceleration may be a squeeze */
#define DEEPEST_SQUEEZE 0.02 /* m for each contact, beyond which the mover is let through */

/* A row of bodies from a mover to something immovable. */
typedef struct chain {
    double overlap; /* m in all, at the step's end */
    int contacts;
} chain;

/* How the last step moved the object's matter that began at this point. */
static dvec3 shift_of(shove_world *world, const object *it, dvec3 point) {
    shove_pose before = world->backend->previous_pose(world->physics, it->body);
    dvec3 local = dquat_unrotate(before.rotation, dvec3_sub(point, before.position));
    shove_body_state state;
    world->backend->get_state(world->physics, it->body, &state);
    return dvec3_sub(pose_point(state.pose, local), pose_point(before, local));
}

/* How far the last step pressed `it` into the other body of one of its contacts. */
static double pressing(shove_world *world, const object *it, const shove_body_contact *contact) {
    const object *other = object_at(world, id_slot(contact->other));
    dvec3 apart = dvec3_sub(shift_of(world, it, contact->point), shift_of(world, other, contact->point));
    return -dvec3_dot(apart, contact->normal);
}

static bool gives_way(const object *it, dvec3 direction) {
    return is_simulated(it) && dvec3_length(without_locked(direction, SETTING(it, uint32_t, locked))) > 0.3;
}

/* Among the contacts from `from` on, the one that passes most of the push on; null if none passes enough. */
static const shove_body_contact *next_in_chain(const shove_world *world, uint32_t from, dvec3 push, double impulse) {
    const shove_body_contact *best = NULL;
    double most = 0, total = 0;
    for (uint32_t i = from; i < world->contacts.count; i++) {
        const shove_body_contact *contact = &world->contacts.items[i];
        double against = -dvec3_dot(contact->normal, push), share = against * contact->impulse;
        total += against > IN_LINE / 2 ? share : 0;
        if (against > IN_LINE && share > most) {
            most = share;
            best = contact;
        }
    }
    return total >= PASSED_ON * impulse ? best : NULL;
}

/* Follows the push from body to body. The chain has no contacts unless it ends at something immovable, and most of the
 * mover's advance went into pressing its bodies together: a row that buckles or slides aside is not being crushed. */
static bool follow_chain(shove_world *world, const object *mover, shove_body_contact first, double advance,
                         chain *found) {
    uint32_t kept = world->contacts.count;
    dvec3 push = dvec3_scale(first.normal, -1);
    double pressed = pressing(world, mover, &first), gaps = first.separation;
    const object *it = object_at(world, id_slot(first.other));
    *found = (chain){0};
    for (int contacts = 2; contacts <= LONGEST_CHAIN; contacts++) {
        if (!object_contacts(world, it, kept))
            return false;
        const shove_body_contact *next = next_in_chain(world, kept, push, first.impulse);
        const object *beyond = next ? registry_find(&world->objects, next->other) : NULL;
        world->contacts.count = kept;
        if (!beyond || beyond == mover)
            break;
        pressed += pressing(world, it, next);
        gaps += next->separation;
        if (!gives_way(beyond, next->normal)) {
            double closing = advance - dvec3_dot(shift_of(world, beyond, next->point), push);
            if (closing > 0.1 * advance && pressed > 0.7 * closing && pressed - gaps > 0.1 * closing)
                *found = (chain){pressed - gaps, contacts};
            break;
        }
        it = beyond;
    }
    return true;
}

static shove_status note_crush(shove_world *world, const object *mover, const shove_body_contact *contact,
                               chain found) {
    shove_id mover_id = id_of(world, mover);
    const object *victim = object_at(world, id_slot(contact->other));
    uint64_t *place = NULL;
    if (ARRAY_RESERVE(world->allocator, crush_of(world)->crushes, crush_of(world)->crushes.count + 1) &&
        ARRAY_RESERVE(world->allocator, world->events.list, world->events.list.count + 1))
        place = keymap_add(world->allocator, &crush_of(world)->index, (keymap_key){mover_id, contact->other});
    if (!place)
        return fail_for_memory(world);
    if (!*place) {
        crush_of(world)->crushes.items[crush_of(world)->crushes.count++] =
            (crush){mover_id, contact->other, NO_CONSTRAINT};
        *place = crush_of(world)->crushes.count;
        world->events.list.items[world->events.list.count++] =
            (shove_event){SHOVE_CRUSH,     world->steps,        mover_id,       contact->other,
                          contact->part,   contact->other_part, contact->point, dvec3_scale(contact->normal, -1),
                          contact->impulse};
    }
    crush *it = &crush_of(world)->crushes.items[*place - 1];
    /* A jam in a pile often clears in a step, so only a squeeze that lasts, or a deep one, lets the mover through. */
    double thickness = shape_parts(victim->collider)[contact->other_part].core_radius;
    double bearable = it->seen + 1 == world->steps ? fmin(thickness / 4, DEEPEST_SQUEEZE) : thickness / 2;
    it->seen = world->steps;
    if (it->passage != NO_CONSTRAINT || found.overlap < bearable * (found.contacts - 1))
        return SHOVE_OK;
    shove_constraint_def def = crush_passage(mover->body, victim->body);
    shove_constraint passage = NO_CONSTRAINT;
    shove_status status = world->backend->add_constraint(world->physics, &def, &passage);
    it->passage = status == SHOVE_OK ? passage : NO_CONSTRAINT;
    return fail_if_backend_did(world, status, "let a crusher through");
}

static shove_status search_mover(shove_world *world, const object *mover) {
    if (!object_contacts(world, mover, 0))
        return fail_for_memory(world);
    double seconds = step_seconds(world);
    shove_body_state state;
    world->backend->get_state(world->physics, mover->body, &state);
    for (uint32_t i = 0; i < world->contacts.count; i++) {
        shove_body_contact contact = world->contacts.items[i];
        double speed = -dvec3_dot(velocity_at(mover, &state, contact.point), contact.normal);
        const object *victim =
            contact.impulse > 0 && speed > 1e-5 ? registry_find(&world->objects, contact.other) : NULL;
        if (!victim || !is_simulated(victim) || contact.impulse < victim->mass * fmin(speed / 2, SQUEEZE * seconds))
            continue;
        chain found;
        if (!follow_chain(world, mover, contact, speed * seconds, &found))
            return fail_for_memory(world);
        if (found.contacts && note_crush(world, mover, &contact, found) != SHOVE_OK)
            return world->status;
    }
    return SHOVE_OK;
}

static void end_crush(shove_world *world, uint32_t index) {
    crush *it = &crush_of(world)->crushes.items[index];
    if (it->passage != NO_CONSTRAINT)
        world->backend->remove_constraint(world->physics, it->passage);
    keymap_remove(&crush_of(world)->index, (keymap_key){it->mover, it->victim});
    *it = crush_of(world)->crushes.items[--crush_of(world)->crushes.count];
    if (index < crush_of(world)->crushes.count)
        *keymap_find(&crush_of(world)->index, (keymap_key){it->mover, it->victim}) = index + 1;
}

static bool is_the_mover(void *context, uint64_t tag, const shove_surface *surface) {
    return tag == ((const crush *)context)->mover && !surface->sensor;
}

static bool note_overlap(void *context, const shove_body_hit *hit) {
    *(bool *)context |= hit->distance > 0;
    return true;
}

static bool is_over(shove_world *world, crush *it) {
    if (it->passage == NO_CONSTRAINT || it->seen == world->steps)
        return world->steps - it->seen > QUIET_STEPS;
    const object *victim = object_at(world, id_slot(it->victim));
    shove_pose pose = object_frame(world, victim);
    bool inside = false;
    world->backend->overlap(world->physics, victim->collider, &pose, (shove_body_filter){is_the_mover, it},
                            note_overlap, &inside);
    return !inside;
}

shove_status crush_update(shove_world *world, const shove_backend_report *report) {
    (void)report;
    shove_status status = SHOVE_OK;
    bool has_anvil = crush_of(world)->immovable_count > 1 || rooms_of(world)->tracking;
    for (uint32_t slot = has_anvil ? world->active_kinematic : 0; slot && !status;
         slot = object_at(world, slot)->as_active.next)
        status = search_mover(world, object_at(world, slot));
    for (uint32_t i = crush_of(world)->crushes.count; i-- > 0;)
        if (is_over(world, &crush_of(world)->crushes.items[i]))
            end_crush(world, i);
    return status;
}

bool crush_lets_through(const shove_world *world, shove_id mover, shove_id victim) {
    const uint64_t *place = keymap_find(&crush_of(world)->index, (keymap_key){mover, victim});
    return place && crush_of(world)->crushes.items[*place - 1].passage != NO_CONSTRAINT;
}

void crush_forget(shove_world *world, object *it) {
    shove_id id = id_of(world, it);
    for (uint32_t i = crush_of(world)->crushes.count; i-- > 0;)
        if (crush_of(world)->crushes.items[i].mover == id || crush_of(world)->crushes.items[i].victim == id)
            end_crush(world, i);
}
