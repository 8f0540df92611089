/* A monkey's moves with the plain calls, and with their namesakes for owners. */
#ifndef SHOVE_TESTS_MONKEY_CALLS_H
#define SHOVE_TESTS_MONKEY_CALLS_H

#include "monkey/checks.h"

static inline shove_kind any_kind(choices *from) {
    return one_in(from, 2) ? (shove_kind)(SHOVE_KIND_OBJECT + below(from, 4)) : SHOVE_KIND_OBJECT;
}

static inline void move_spawn(monkey *it) {
    shove_object_def def = any_object_def(it);
    const char *owner = any_owner(it);
    if (one_in(&it->from, 2)) {
        TRY_MAKING(it, shove_spawn_as(it->world, owner, &def));
        return;
    }
    def.owner = owner;
    it->is_plain = true;
    TRY_MAKING(it, shove_spawn(it->world, &def));
}

static inline void move_remove(monkey *it) {
    shove_id id = any_id(it, any_kind(&it->from));
    const char *owner = owner_for(it, id);
    if (TRY(it, owner ? shove_remove_as(it->world, owner, id) : shove_remove(it->world, id)))
        REQUIRE(!shove_exists(it->world, id), "it is still there");
}

static inline void move_join(monkey *it) {
    shove_joint_def def = any_joint_def(it);
    const char *owner = owner_for(it, def.a);
    it->is_plain = !owner;
    TRY_MAKING(it, owner ? shove_join_as(it->world, owner, &def) : shove_join(it->world, &def));
}

/* Half of an object's are those that change the most. */
static inline const shove_field *field_to_set(choices *from, shove_kind kind) {
    static const char *const DRASTIC[] = {"mobility", "frozen", "watched", "position", "velocity",
                                          "sensor",   "owner",  "scale",   "shape",    "script.source"};
    return kind == SHOVE_KIND_OBJECT && one_in(from, 2) ? shove_field_find(kind, PICK(from, DRASTIC))
                                                        : any_field(from, kind);
}

static inline void set_field(monkey *it, shove_kind kind, shove_id id) {
    const shove_field *field = field_to_set(&it->from, kind);
    const char *owner = owner_for(it, id), *name = goes_wild(&it->from) ? wild_text(&it->from) : field->name;
    shove_value value = any_value(it, field);
    if (it->traces)
        fprintf(stderr, "  %llx.%s = %g ...\n", (unsigned long long)id, field->name, value.number);
    it->is_plain = !owner;
    TRY(it, owner ? shove_set_as(it->world, owner, id, name, value) : shove_set(it->world, id, name, value));
}

static inline void move_set(monkey *it) {
    shove_kind kind = any_kind(&it->from);
    set_field(it, kind, any_id(it, kind));
}

static inline void move_set_world(monkey *it) { set_field(it, SHOVE_KIND_WORLD, SHOVE_THE_WORLD); }

static inline void move_place(monkey *it) {
    shove_id id = any_object(it);
    const char *owner = owner_for(it, id);
    shove_pose pose = any_pose(&it->from, 4);
    TRY(it, owner ? shove_set_pose_as(it->world, owner, id, pose) : shove_set_pose(it->world, id, pose));
}

static inline void move_force(monkey *it) {
    static shove_status (*const CALLS[])(shove_world *, shove_id, shove_vec3) = {
        shove_add_force, shove_add_torque, shove_add_impulse, shove_add_angular_impulse};
    shove_world *world = it->world;
    shove_id id = any_object(it);
    shove_vec3 v = any_vector(&it->from, 400), slow = dvec3_scale(v, 0.01), point = any_vector(&it->from, 4);
    const char *owner = owner_for(it, id);
    unsigned way = below(&it->from, 4);
    if (owner && way < 2)
        TRY(it, (way ? shove_add_force_as : shove_add_impulse_as)(world, owner, id, v, point.x < 0 ? &point : NULL));
    else if (owner)
        TRY(it, (way == 2 ? shove_add_torque_as : shove_add_angular_impulse_as)(world, owner, id, v));
    else if (!one_in(&it->from, 2))
        TRY(it, CALLS[way](world, id, v));
    else if (way < 2)
        TRY(it, (way ? shove_add_force_at : shove_add_impulse_at)(world, id, v, point));
    else if (TRY(it, (way == 2 ? shove_set_velocity : shove_set_angular_velocity)(world, id, slow)))
        MUST(it, shove_wake(world, id));
}

static inline void move_push(monkey *it) {
    shove_push_def def = SHOVE_PUSH(.pusher = any_object(it));
    def.target = any_object(it);
    def.linear = any_vector(&it->from, 4000);
    def.angular = any_vector(&it->from, 100);
    def.local_frame = one_in(&it->from, 2);
    const char *owner = owner_for(it, def.pusher);
    const shove_push_result *result = NULL;
    if (TRY_MAKING(it, result = owner ? shove_push_as(it->world, owner, &def) : shove_push(it->world, &def)))
        REQUIRE(is_finite_vector(result->linear) && is_finite_vector(result->angular), "the push's impulses");
}

static inline void move_attach(monkey *it) {
    shove_id rider = any_object(it), carrier = any_object(it);
    const char *owner = owner_for(it, rider);
    if (one_in(&it->from, 2))
        TRY(it, owner ? shove_detach_as(it->world, owner, rider) : shove_detach(it->world, rider));
    else
        TRY(it, owner ? shove_attach_as(it->world, owner, rider, carrier) : shove_attach(it->world, rider, carrier));
}

static inline void move_cut(monkey *it) {
    shove_solid_operation operation = (shove_solid_operation)any_option(&it->from, SHOVE_INTERSECT + 1);
    shove_id a = any_object(it), b = one_in(&it->from, 3) ? any_object(it) : SHOVE_NO_ID;
    const char *owner = owner_for(it, a);
    shove_part_def cutter = any_part(&it->from, b ? NULL : any_shape(it), 1);
    cutter.position = dvec3_add(cutter.position, shove_position(it->world, a));
    const shove_pieces *pieces = NULL;
    if (!TRY_MAKING(it, pieces = b ? shove_combine_objects(it->world, owner, operation, a, b)
                                   : shove_combine_with_part(it->world, owner, operation, a, &cutter)))
        return;
    REQUIRE(!shove_exists(it->world, b) && shove_exists(it->world, a) == (pieces->count > 0), "%zu", pieces->count);
    for (size_t i = 0; i < pieces->count; i++)
        REQUIRE(shove_exists(it->world, pieces->ids[i]), "piece %zu", i);
}

static inline void move_add_path(monkey *it) {
    shove_key keys[4] = {{0}};
    shove_path_def def = SHOVE_PATH(.name = any_name(it), .keys = keys);
    def.key_count = 1 + below(&it->from, LENGTH(keys));
    def.curve = (shove_curve)any_option(&it->from, SHOVE_SMOOTH + 1);
    def.end = (shove_path_end)any_option(&it->from, SHOVE_END_DERAIL + 1);
    for (size_t i = 0; i < def.key_count; i++) {
        keys[i].time = i ? keys[i - 1].time + any_size(&it->from, 4) : 0;
        keys[i].position = any_vector(&it->from, 4);
        if (one_in(&it->from, 2))
            keys[i].rotation = any_rotation(&it->from);
    }
    TRY_MAKING(it, shove_add_path(it->world, &def));
}

static inline void move_add_room(monkey *it) {
    const char *neighbour = PICK(&it->from, NAMES);
    shove_room_def def = SHOVE_ROOM(.name = any_name(it), .neighbours = &neighbour);
    def.neighbour_count = below(&it->from, 2);
    def.min = dvec3_sub(any_vector(&it->from, 4), (shove_vec3){3, 3, 3});
    def.max = dvec3_add(def.min, any_sizes(&it->from, 12));
    def.no_push = one_in(&it->from, 4);
    def.owner = any_owner(it);
    TRY_MAKING(it, shove_add_room(it->world, &def));
}

static inline void move_interact(monkey *it) {
    const char *a = goes_wild(&it->from) ? wild_text(&it->from) : PICK(&it->from, CLASSES);
    const char *b = CLASSES[1 + below(&it->from, 2)];
    shove_response response = (shove_response)any_option(&it->from, SHOVE_ONE_WAY + 1);
    TRY(it, shove_interact(it->world, a, b, response));
}

static inline shove_mail any_plain_mail(monkey *it) {
    shove_mail value = {(shove_mail_type)any_option(&it->from, SHOVE_MAIL_ID + 1)};
    if (value.type == SHOVE_MAIL_STRING)
        return shove_mail_text(any_name(it));
    if (value.type == SHOVE_MAIL_BOOLEAN)
        value.boolean = true;
    else if (value.type == SHOVE_MAIL_ID)
        value.id = any_object(it);
    else if (value.type == SHOVE_MAIL_ROTATION)
        value.rotation = any_rotation(&it->from);
    else if (value.type < SHOVE_MAIL_LIST)
        value.vector = any_vector(&it->from, 4);
    return value;
}

static inline void move_mail(monkey *it) {
    shove_id id = any_object(it);
    const char *key = PICK(&it->from, NAMES);
    shove_mail items[] = {shove_mail_text(key), any_plain_mail(it)}, value = items[1];
    unsigned form = below(&it->from, 5), way = below(&it->from, 5);
    const shove_mail *stored = form == 1 ? shove_mailbox(it->world, any_object(it)) : NULL;
    if (stored && shove_mail_size(stored) < 1000)
        value = *stored;
    else if (form > 2)
        value = (shove_mail){form == 3 ? SHOVE_MAIL_LIST : SHOVE_MAIL_MAP, form == 3 ? 2 : 1, .items = items};
    shove_mail keys[] = {items[0], shove_mail_integer(below(&it->from, 4))};
    if (way < 3)
        TRY(it, (way ? shove_mail_send : shove_mail_set)(it->world, id, key, value));
    else
        TRY(it, way == 3 ? shove_mail_set_at(it->world, id, keys, 2, value) : shove_set_mailbox(it->world, id, &value));
}

static inline void move_owner(monkey *it) {
    const char *owner = goes_wild(&it->from) ? wild_text(&it->from) : any_player(it);
    unsigned way = below(&it->from, 8);
    shove_owner_def def = SHOVE_OWNER(.name = owner);
    if (way < 3) {
        vary(it, SHOVE_KIND_OWNER, &def);
        def.name = owner;
        TRY(it, shove_owner_configure(it->world, &def));
    } else if (way < 6) {
        TRY(it, shove_owner_freeze(it->world, owner, way == 3));
    } else if (way == 6) {
        TRY(it, shove_owner_clear(it->world, owner));
    } else {
        shove_meter meter = (shove_meter)any_option(&it->from, SHOVE_METER_SOLID_WORK + 1);
        double amount = any_size(&it->from, 1e4);
        if (TRY(it, shove_owner_charge(it->world, owner, meter, amount)))
            REQUIRE(shove_owner_pay(it->world, owner, amount) <= 1, "more than all of it was covered");
    }
}

static inline void move_query(monkey *it) {
    shove_hit hits[4];
    shove_filter filter = SHOVE_FILTER(.ignore = any_object(it));
    filter.class_name = PICK(&it->from, CLASSES);
    filter.sensors = one_in(&it->from, 2);
    shove_pose pose = any_pose(&it->from, 4);
    shove_vec3 direction = any_vector(&it->from, 1);
    double reach = any_size(&it->from, 20);
    unsigned way = below(&it->from, 3);
    const shove_shape *shape = way ? any_shape(it) : NULL;
    size_t count = 1;
    bool answered = way == 0   ? TRY(it, shove_cast_ray(it->world, pose.position, direction, reach, &filter, hits))
                    : way == 1 ? TRY(it, shove_cast_shape(it->world, shape, pose, direction, reach, &filter, hits))
                               : TRY(it, shove_overlap(it->world, shape, pose, &filter, hits, LENGTH(hits), &count));
    for (size_t i = 0; answered && i < count && i < LENGTH(hits); i++)
        check_hit(it->world, &hits[i], way == 2 ? FLT_MAX : reach);
    check_unchanged(it);
}

static inline void check_line(void *context, shove_vec3 from, shove_vec3 to, uint32_t color) {
    (void)context;
    REQUIRE(is_finite_vector(from) && is_finite_vector(to), "a line of the colour %06x", (unsigned)color);
}

static inline void move_read(monkey *it) {
    shove_kind kind = any_kind(&it->from);
    shove_id id = any_living(it, kind), group[4];
    uint32_t overlay = 1u << below(&it->from, 8);
    MUST(it, shove_debug_draw(it->world, &SHOVE_DEBUG_DRAW(.what = overlay, .line = check_line)));
    check_fields(it->world, id ? kind : SHOVE_KIND_WORLD, id ? id : SHOVE_THE_WORLD);
    check_owner(it->world, any_player(it));
    shove_group(it->world, id, group, LENGTH(group));
    shove_skin_release(shove_shape_surface(it->world, shove_collider(it->world, id, NULL), 8));
    REQUIRE(shove_last_profile(it->world), "%s", shove_error(it->world));
    check_unchanged(it);
}

/* What the world says of a thing, it takes back. */
static inline void move_copy(monkey *it) {
    shove_id object = any_living(it, SHOVE_KIND_OBJECT), joint = any_living(it, SHOVE_KIND_JOINT);
    shove_object_def object_def = SHOVE_OBJECT();
    shove_joint_def joint_def = SHOVE_JOINT();
    if (joint && one_in(&it->from, 2)) {
        MUST(it, shove_describe_joint(it->world, joint, &joint_def));
        joint_def.name = NULL;
        double arms = dvec3_length(joint_def.frame_a.position) + dvec3_length(joint_def.frame_b.position);
        bool is_astray = fmax(arms, joint_def.length) > SHOVE_MAX_POSITION; /* longer than any field can say */
        REQUIRE(TRY_MAKING(it, shove_join(it->world, &joint_def)) || is_astray, "%s", shove_error(it->world));
    } else if (object) {
        MUST(it, shove_describe(it->world, object, &object_def));
        object_def.name = NULL;
        bool is_astray = dvec3_length(object_def.position) > SHOVE_MAX_POSITION || /* as steps may leave it */
                         dvec3_length(object_def.velocity) > SHOVE_MAX_SPEED ||
                         dvec3_length(object_def.angular_velocity) > SHOVE_MAX_SPIN;
        REQUIRE(TRY_MAKING(it, shove_spawn(it->world, &object_def)) || is_astray, "%s", shove_error(it->world));
    }
}

#endif
