/* What objects and joints hold that their attributes give only to within rounding, or not at all. */
#include "systems/characters/character.h"
#include "systems/paths/followers.h"
#include "world/objects/mobility.h"
#include "world/resume/resume.h"

/* In m and m/s. */
#define MOST_LENGTH 1e12

object *transfer_object(archive *file, const shove_world *world, uint32_t slot) {
    if (!archive_index(file, &slot, (size_t)world->objects.slots + !world->objects.slots) || !slot)
        return NULL;
    return archive_require(file, object_at(world, slot)->entry.generation & 1) ? object_at(world, slot) : NULL;
}

static void transfer_direction(archive *file, dvec3 *direction) {
    ARCHIVE_DOUBLES(file, *direction, 2);
    archive_require(file, fabs(dvec3_length(*direction) - 1) < 1e-3);
}

static void transfer_rotation(archive *file, dquat *turn) {
    ARCHIVE_DOUBLES(file, *turn, 2);
    archive_require(file,
                    fabs(turn->x * turn->x + turn->y * turn->y + turn->z * turn->z + turn->w * turn->w - 1) < 1e-3);
}

static void put_setting(archive *file, shove_world *world, object *it, const char *name, shove_value value) {
    if (file->reading && archive_ok(file))
        archive_has_memory(
            file, settings_put(&world->texts, &it->settings, shove_field_find(SHOVE_KIND_OBJECT, name), &value));
}

/* A tank is stored as how full it was and when, and an attached object's pose relative to its carrier. */
static void transfer_settings(archive *file, shove_world *world, object *it) {
    double energy = SETTING(it, double, energy), loaded_energy = energy;
    ARCHIVE_DOUBLES(file, energy, 1);
    ARCHIVE_DOUBLES(file, it->tank_time, world->seconds);
    archive_require(file, energy >= 0);
    if (energy != loaded_energy)
        put_setting(file, world, it, "energy", shove_number(energy));
    /* An object that is not attached may still name a carrier that has been removed. */
    shove_id carrier = SETTING(it, shove_id, attached_to), loaded_carrier = carrier;
    archive_word(file, &carrier);
    if (carrier != loaded_carrier && archive_require(file, !loaded_carrier && !shove_exists(world, carrier)))
        put_setting(file, world, it, "attached_to", shove_id_value(carrier));
    if (!has_body(it)) {
        shove_value position = {.type = SHOVE_TYPE_VECTOR, .vector = SETTING(it, dvec3, position)};
        ARCHIVE_DOUBLES(file, position.vector, MOST_LENGTH);
        put_setting(file, world, it, "position", position);
    }
    if (!has_body(it) || handler_of(it->mobility)->upright) {
        shove_value rotation = {.type = SHOVE_TYPE_ROTATION, .rotation = SETTING(it, dquat, rotation)};
        transfer_rotation(file, &rotation.rotation);
        put_setting(file, world, it, "rotation", rotation);
    }
}

static void transfer_legs(archive *file, shove_world *world, object *it) {
    const character *self = it->driver;
    bool has_legs = self->has_legs;
    stride wanted = self->stride;
    if (!archive_flag(file, &has_legs) || !has_legs)
        return;
    const object *ground = transfer_object(file, world, wanted.ground);
    wanted.ground = ground ? slot_of(world, ground) : 0;
    ARCHIVE_DOUBLES(file, wanted.foot, MOST_LENGTH);
    transfer_direction(file, &wanted.along);
    transfer_direction(file, &wanted.normal);
    ARCHIVE_DOUBLES(file, wanted.velocity, MOST_LENGTH);
    ARCHIVE_DOUBLES(file, wanted.force, 1e30);
    archive_require(file, fabs(dvec3_dot(wanted.along, wanted.normal)) < 0.1);
    if (archive_require(file, !ground || (ground != it && has_body(ground))) && file->reading)
        archive_has_memory(file, character_set_legs(world, it, &wanted) == SHOVE_OK);
}

static void transfer_character(archive *file, shove_world *world, object *it) {
    character *self = it->driver;
    uint32_t mode = self->mode;
    archive_index(file, &mode, SHOVE_MODE_FLY + 1);
    self->mode = (shove_character_mode)mode;
    bool *flags[] = {&self->roused, &self->pushed, &self->thrown, &self->climbing, &self->diving, &self->standing};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        archive_flag(file, flags[i]);
    dvec3 *vectors[] = {&self->spot, &self->carried, &self->pace, &self->thrust.excess};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        ARCHIVE_DOUBLES(file, *vectors[i], MOST_LENGTH);
    double *numbers[] = {&self->floor, &self->slide, &self->thrust.fastest};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        ARCHIVE_DOUBLES(file, *numbers[i], MOST_LENGTH);
    ARCHIVE_DOUBLES(file, self->normal, 2);
    ARCHIVE_DOUBLES(file, self->stride.along, 2); /* its last heading, which outlasts its legs */
    archive_word(file, &self->ground);
    archive_word(file, &self->thrust.step);
    transfer_legs(file, world, it);
}

static void transfer_joint(archive *file, joint *it) {
    for (int end = 0; end < 2; end++) {
        ARCHIVE_DOUBLES(file, it->frames[end].position, MOST_LENGTH);
        transfer_rotation(file, &it->frames[end].rotation);
    }
    ARCHIVE_DOUBLES(file, it->start_length, MOST_LENGTH);
}

bool transfer_objects(archive *file, shove_world *world) {
    for (uint32_t slot = world->objects.first; slot && archive_ok(file);
         slot = object_at(world, slot)->entry.order.next) {
        object *it = object_at(world, slot);
        transfer_settings(file, world, it);
        if (it->mobility == SHOVE_CHARACTER)
            transfer_character(file, world, it);
        if (it->mobility == SHOVE_ON_PATH)
            archive_flag(file, &((follower *)it->driver)->parked);
    }
    for (uint32_t slot = world->joints.first; slot; slot = joint_at(world, slot)->entry.order.next)
        transfer_joint(file, joint_at(world, slot));
    return archive_ok(file);
}
