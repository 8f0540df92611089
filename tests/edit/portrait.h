/* A picture of a world's objects and joints as the API shows them, to compare with the world at a later time. */
#ifndef SHOVE_TESTS_EDIT_PORTRAIT_H
#define SHOVE_TESTS_EDIT_PORTRAIT_H

#include "base/hash.h"
#include "base/math/rotation.h"
#include "world/scene.h"

enum { MOST_IDS = 256, MOST_FIELDS = 80 };

static inline uint64_t hash_value(shove_world *world, uint64_t hash, shove_value value) {
    static const size_t NUMBERS[] = {[SHOVE_TYPE_NUMBER] = 1, [SHOVE_TYPE_VECTOR] = 3, [SHOVE_TYPE_ROTATION] = 4,
                                     [SHOVE_TYPE_TENSOR] = 9, [SHOVE_TYPE_RANGE] = 2,  [SHOVE_TYPE_SHAPE] = 0};
    double numbers[9];
    memcpy(numbers, value.tensor, sizeof numbers);
    for (size_t i = 0; i < NUMBERS[value.type]; i++)
        hash = hash_number(hash, numbers[i]);
    for (const char *letter = value.type == SHOVE_TYPE_TEXT ? value.text : ""; *letter; letter++)
        hash = hash_word(hash, (uint8_t)*letter);
    return hash_word(hash, value.type == SHOVE_TYPE_BOOLEAN  ? value.boolean
                           : value.type == SHOVE_TYPE_CHOICE ? (uint64_t)value.choice
                           : value.type == SHOVE_TYPE_FLAGS  ? value.flags
                           : value.type == SHOVE_TYPE_ID     ? shove_original_id(world, value.id)
                           : value.type == SHOVE_TYPE_SHAPE  ? shove_shape_serial(world, value.shape)
                                                             : 0);
}

/* A back end keeps a pose in its own way, so that is compared to a tolerance; and undo gives no energy back. */
static inline bool is_exact(const shove_field *field) {
    const char *const others[] = {"position", "rotation", "velocity", "angular_velocity", "energy"};
    for (size_t i = 0; i < COUNT(others); i++)
        if (strcmp(field->name, others[i]) == 0)
            return false;
    return true;
}

typedef struct likeness {
    shove_id original;
    shove_kind kind;
    uint64_t fields[MOST_FIELDS], mail;
    shove_pose pose;
    shove_vec3 velocity;
} likeness;

typedef struct portrait {
    likeness things[MOST_IDS];
    size_t count;
} portrait;

static inline likeness likeness_of(shove_world *world, shove_kind kind, shove_id id) {
    likeness it = {shove_original_id(world, id), kind, .pose.rotation.w = 1};
    shove_object_def object_def = SHOVE_OBJECT();
    shove_joint_def joint_def = SHOVE_JOINT();
    const shove_field *field = NULL;
    bool is_object = kind == SHOVE_KIND_OBJECT;
    assert_ok(is_object ? shove_describe(world, id, &object_def) : shove_describe_joint(world, id, &joint_def));
    if (object_def.mobility != SHOVE_ATTACHED)
        object_def.attached_to = SHOVE_NO_ID; /* it has no effect */
    for (size_t i = 0; (field = shove_field_at(kind, i)); i++)
        if (is_exact(field))
            it.fields[i] = hash_value(world, 0, shove_field_read(field, is_object ? (void *)&object_def : &joint_def));
    if (is_object) {
        it.mail = shove_mail_size(shove_mailbox(world, id));
        it.pose = (shove_pose){object_def.position, object_def.rotation};
        it.velocity = object_def.velocity;
    }
    return it;
}

static inline void portray(shove_world *world, portrait *picture) {
    picture->count = 0;
    for (shove_kind kind = SHOVE_KIND_OBJECT; kind <= SHOVE_KIND_JOINT; kind++)
        for (shove_id id = shove_first(world, kind); id && picture->count < MOST_IDS; id = shove_next(world, id))
            picture->things[picture->count++] = likeness_of(world, kind, id);
}

static inline void assert_as_portrayed(shove_world *world, const portrait *picture, bool unmoved, const char *when) {
    size_t count = shove_count(world, SHOVE_KIND_OBJECT) + shove_count(world, SHOVE_KIND_JOINT);
    if (count != picture->count)
        fail_msg("%s: there are %zu things, not %zu", when, count, picture->count);
    for (const likeness *then = picture->things; then < picture->things + count; then++) {
        shove_id id = shove_current_id(world, then->original);
        if (!shove_exists(world, id))
            fail_msg("%s: %llx is missing", when, (unsigned long long)id);
        likeness now = likeness_of(world, then->kind, id);
        double error = distance(now.pose.position, then->pose.position) + distance(now.velocity, then->velocity) +
                       dvec3_length(turn_between(dquat_unit(now.pose.rotation), dquat_unit(then->pose.rotation)));
        for (size_t i = 0; i < MOST_FIELDS; i++)
            if (now.fields[i] != then->fields[i])
                fail_msg("%s: %llx has another %s", when, (unsigned long long)id, shove_field_at(now.kind, i)->name);
        if (now.mail != then->mail || (unmoved && error > 2e-5))
            fail_msg("%s: %llx has other mail, or has moved by %g", when, (unsigned long long)id, error);
    }
}

#endif
