/* What must hold whatever a monkey does. */
#ifndef SHOVE_TESTS_MONKEY_CHECKS_H
#define SHOVE_TESTS_MONKEY_CHECKS_H

#include "monkey/state.h"

static inline void before_call(monkey *it, const char *call) {
    if (it->traces)
        fprintf(stderr, "%llu: %s\n", (unsigned long long)shove_step_count(it->world), call);
    it->before = fingerprint_of(it->world);
}

static inline bool after_call(monkey *it, const char *call, bool accepted) {
    if (accepted) {
        it->accepted[it->move]++;
        return true;
    }
    it->refused++;
    if (it->traces)
        fprintf(stderr, "    %s\n", shove_error(it->world));
    shove_status status = shove_error_status(it->world);
    REQUIRE(status != SHOVE_OK && status != SHOVE_OUT_OF_MEMORY && *shove_error(it->world), "%s: %d", call, status);
    fingerprint now = fingerprint_of(it->world),
                expected = it->command ? fingerprint_expected(it->world, it->command, it->before) : it->before;
    if (it->is_plain)
        expected.owners = now.owners;
    const char *part = fingerprint_difference(expected, now);
    REQUIRE(!part, "%s changed %s, and said: %s", call, part, shove_error(it->world));
    return false;
}

/* Makes a call that gives a pointer or an id, or one that gives a status. If it is refused, nothing may change. */
#define TRY_MAKING(it, call) (before_call(it, #call), after_call(it, #call, (call) != 0))
#define TRY(it, call) (before_call(it, #call), after_call(it, #call, (call) == SHOVE_OK))
/* One that may not be refused. */
#define MUST(it, call) REQUIRE(TRY(it, call), "%s", shove_error((it)->world))

static inline void check_unchanged(monkey *it) {
    REQUIRE(shove_hash(it->world) == it->before.hash, "reading changed it");
}

static inline void check_fields(shove_world *world, shove_kind kind, shove_id id) {
    static const size_t NUMBERS[SHOVE_TYPE_SHAPE + 1] = {[SHOVE_TYPE_NUMBER] = 1,
                                                         [SHOVE_TYPE_RANGE] = 2,
                                                         [SHOVE_TYPE_VECTOR] = 3,
                                                         [SHOVE_TYPE_ROTATION] = 4,
                                                         [SHOVE_TYPE_TENSOR] = 9};
    const shove_field *field = NULL;
    for (size_t row = 0; (field = shove_field_at(kind, row)); row++) {
        shove_value value = shove_none();
        double numbers[9];
        REQUIRE(shove_get(world, id, field->name, &value) == SHOVE_OK, "%s", shove_error(world));
        memcpy(numbers, value.tensor, sizeof numbers);
        for (size_t i = 0; i < NUMBERS[value.type]; i++)
            REQUIRE(isfinite(numbers[i]), "\"%s\" of %llx", field->name, (unsigned long long)id);
    }
}

static inline void check_object(shove_world *world, shove_id id) {
    unsigned long long shown = id;
    REQUIRE(is_sound_pose(shove_object_pose(world, id)) && is_sound_pose(shove_interpolated_pose(world, id)), "%llx",
            shown);
    REQUIRE(is_finite_vector(shove_velocity(world, id)) && is_finite_vector(shove_angular_velocity(world, id)), "%llx",
            shown);
    REQUIRE(isfinite(shove_mass(world, id)) && shove_mass(world, id) >= 0, "%llx", shown);
    for (shove_id joint = shove_next_joint(world, id, 0); joint; joint = shove_next_joint(world, id, joint))
        REQUIRE(shove_exists(world, joint), "%llx", shown);
    for (shove_id rider = shove_first_rider(world, id); rider; rider = shove_next_rider(world, rider)) {
        shove_value carrier = shove_none();
        REQUIRE(shove_get(world, rider, "attached_to", &carrier) == SHOVE_OK && carrier.id == id, "%llx", shown);
    }
    shove_id held = shove_gun_held(world, id);
    REQUIRE(!held || shove_exists(world, held), "%llx", shown);
    REQUIRE(shove_current_id(world, shove_original_id(world, id)) == id, "%llx", shown);
}

static inline void check_joint(shove_world *world, shove_id id) {
    shove_joint_def def = SHOVE_JOINT();
    shove_vec3 force, torque;
    shove_pose frames[2];
    REQUIRE(!shove_describe_joint(world, id, &def) && !shove_joint_load(world, id, &force, &torque) &&
                !shove_joint_frames(world, id, &frames[0], &frames[1]),
            "%s", shove_error(world));
    REQUIRE((!def.a || shove_exists(world, def.a)) && (!def.b || shove_exists(world, def.b)), "an end is gone");
    REQUIRE(is_finite_vector(force) && is_finite_vector(torque), "the load of %llx", (unsigned long long)id);
    REQUIRE(is_sound_pose(frames[0]) && is_sound_pose(frames[1]), "the frames of %llx", (unsigned long long)id);
}

static inline size_t count_owned(shove_world *world, shove_kind kind, const char *owner) {
    size_t count = 0;
    for (shove_id id = shove_first(world, kind); id; id = shove_next(world, id))
        count += shove_owner_of(world, id) && strcmp(shove_owner_of(world, id), owner) == 0;
    return count;
}

static inline void check_owner(shove_world *world, const char *owner) {
    shove_costs costs = *shove_owner_costs(world, owner);
    REQUIRE(costs.objects == count_owned(world, SHOVE_KIND_OBJECT, owner), "%s has %zu", owner, costs.objects);
    REQUIRE(costs.joints == count_owned(world, SHOVE_KIND_JOINT, owner), "%s has %zu", owner, costs.joints);
    REQUIRE(costs.objects || (!costs.complexity && !shove_owner_mail_size(world, owner)), "%s has leftovers", owner);
    REQUIRE(costs.energy >= 0 && costs.energy <= 1 && isfinite(costs.physics_work), "%s has %g", owner, costs.energy);
}

static inline void check_world(shove_world *world) {
    for (shove_kind kind = SHOVE_KIND_OBJECT; kind <= SHOVE_KIND_ROOM; kind++) {
        size_t count = 0;
        for (shove_id id = shove_first(world, kind); id; id = shove_next(world, id), count++) {
            const char *name = shove_name(world, id);
            REQUIRE(!name || shove_find(world, kind, name) == id, "%s", name);
            if (kind == SHOVE_KIND_OBJECT)
                check_object(world, id);
            if (kind == SHOVE_KIND_JOINT)
                check_joint(world, id);
        }
        REQUIRE(count == shove_count(world, kind), "%zu of kind %d", count, kind);
    }
    for (size_t i = 0; i < shove_event_count(world); i++) {
        const shove_event *event = shove_event_at(world, i);
        REQUIRE(is_finite_vector(event->point) && is_finite_vector(event->normal) && isfinite(event->impulse),
                "an event of kind %d", event->kind);
    }
}

static inline void check_hit(shove_world *world, const shove_hit *hit, double reach) {
    if (!hit->object)
        return;
    REQUIRE(shove_exists(world, hit->object) && is_finite_vector(hit->point), "%llx", (unsigned long long)hit->object);
    REQUIRE(hit->distance >= 0 && hit->distance <= reach * (1 + 1e-6) + FLT_MIN, "%g of %g", hit->distance, reach);
    REQUIRE(fabs(dvec3_length(hit->normal) - 1) < 1e-3, "the normal has a length of %g", dvec3_length(hit->normal));
}

#endif
