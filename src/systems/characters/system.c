/* The characters' row in the table of systems. */
#include "systems/characters/character.h"
#include "world/visit/visit.h"

static void visit_legs(shove_world *world, archive *file, object *it) {
    const character *self = it->controller;
    bool has_legs = self->has_legs;
    leg_drive wanted = self->drive;
    if (!archive_flag(file, &has_legs) || !has_legs)
        return;
    const object *ground = visit_object(world, file, wanted.ground);
    wanted.ground = ground ? slot_of(ground) : 0;
    ARCHIVE_DOUBLES(file, wanted.foot, MOST_LENGTH);
    visit_direction(file, &wanted.along);
    visit_direction(file, &wanted.normal);
    ARCHIVE_DOUBLES(file, wanted.velocity, MOST_LENGTH);
    ARCHIVE_DOUBLES(file, wanted.force, 1e30);
    archive_require(file, fabs(dvec3_dot(wanted.along, wanted.normal)) < 0.1);
    if (archive_require(file, !ground || (ground != it && has_body(ground))) && file->reading)
        archive_has_memory(file, character_set_legs(world, it, &wanted) == SHOVE_OK);
}

static void visit_character(shove_world *world, archive *file, object *it) {
    character *self = it->controller;
    uint32_t mode = self->mode;
    archive_index(file, &mode, SHOVE_MODE_FLY + 1);
    self->mode = (shove_character_mode)mode;
    bool *flags[] = {&self->orders_changed, &self->pushed, &self->thrown,
                     &self->climbing,       &self->diving, &self->standing};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        archive_flag(file, flags[i]);
    dvec3 *vectors[] = {&self->spot, &self->carried, &self->pace, &self->thrust.excess};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        ARCHIVE_DOUBLES(file, *vectors[i], MOST_LENGTH);
    double *numbers[] = {&self->floor, &self->slide, &self->thrust.fastest};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        ARCHIVE_DOUBLES(file, *numbers[i], MOST_LENGTH);
    ARCHIVE_DOUBLES(file, self->normal, 2);
    ARCHIVE_DOUBLES(file, self->drive.along, 2); /* its last heading, which outlasts its legs */
    archive_word(file, &self->ground);
    archive_word(file, &self->thrust.step);
    visit_legs(world, file, it);
}

static void visit(shove_world *world, archive *file) {
    FOR_EACH_SLOT (&world->objects, slot)
        if (object_at(world, slot)->mobility == SHOVE_CHARACTER && archive_ok(file))
            visit_character(world, file, object_at(world, slot));
}

/* Takes the legs of the characters that stand on the object off it. */
static void shed_standers(shove_world *world, const object *it) {
    for (uint32_t slot = it->riders, next = 0; slot; slot = next) {
        object *rider = object_at(world, slot);
        next = rider->as_rider.next;
        if (rider->mobility == SHOVE_CHARACTER)
            character_lift_legs(world, rider);
    }
}

static void removing(shove_world *world, shove_id id) {
    if (id_kind(id) == SHOVE_KIND_OBJECT)
        shed_standers(world, object_of(world, id));
}

static void losing_body(shove_world *world, object *it) {
    if (it->mobility == SHOVE_CHARACTER)
        character_lift_legs(world, it);
    shed_standers(world, it);
}

static void list_legs(shove_world *world, constraint_visitor *visit_one, void *context) {
    FOR_EACH_SLOT (&world->objects, slot) {
        character *self =
            object_at(world, slot)->mobility == SHOVE_CHARACTER ? object_at(world, slot)->controller : NULL;
        if (self && self->has_legs)
            visit_one(context, &(held_constraint){&self->legs});
    }
}

static void lift_all_legs(shove_world *world) {
    FOR_EACH_SLOT (&world->objects, slot)
        if (object_at(world, slot)->mobility == SHOVE_CHARACTER)
            character_lift_legs(world, object_at(world, slot));
}

const system_def CHARACTERS_SYSTEM = {
    .on = {.visit = visit,
           .removing = removing,
           .list_constraints = list_legs,
           .switching = lift_all_legs,
           .losing_body = losing_body},
};
