/* Whether a gun would lift its own player: a search from the player down through all that bears it. */
#include "systems/characters/character.h"
#include "systems/gun/gun.h"
#include "world/joints/joints.h"
#include "world/objects/motion.h"

#define LEAST_UP 0.2  /* of the normal of a contact that bears weight */
#define TOUCHING 0.05 /* m */
#define LOOK_DOWN 4.0 /* m below a player in the air, from which a thing could be brought up under it */

/* Adds the body that an object is, or rides on. */
static bool add_body(shove_world *world, object_group *support, const object *it) {
    while (it && !has_body(it))
        it = it->carrier ? object_at(world, it->carrier) : NULL;
    return !it || group_add(world, support, id_of(world, it));
}

static bool add_id(shove_world *world, object_group *support, shove_id id) {
    return add_body(world, support, registry_find(&world->objects, id));
}

/* A jump does not get a player off what it jumped from. */
static bool add_ground(shove_world *world, object_group *support, const object *it) {
    const character *legs = it->controller;
    shove_hit below = {0};
    if (legs->mode == SHOVE_MODE_AIR)
        shove_cast_ray(world, object_frame(world, it).position, (dvec3){0, -1, 0}, object_radius(it) + LOOK_DOWN,
                       &SHOVE_FILTER(.ignore = id_of(world, it)), &below);
    return add_id(world, support, legs->ground) && add_id(world, support, below.object);
}

static bool add_bearers(shove_world *world, object_group *support, const object *it) {
    if (!is_simulated(it) || (it->mobility == SHOVE_CHARACTER && ((const character *)it->controller)->flying))
        return true;
    for (const joint *each = joint_after(world, it, NULL); each; each = joint_after(world, it, each))
        if (!add_id(world, support, registry_id(&world->objects, each->ends[each->ends[0] == slot_of(it)])))
            return false;
    if ((it->mobility == SHOVE_CHARACTER && !add_ground(world, support, it)) || !object_contacts(world, it, 0))
        return false;
    dvec3 up = dvec3_unit_or(dvec3_scale(world->def.gravity, -1), DVEC3_UP);
    for (uint32_t i = 0; i < world->contacts.count; i++) {
        const shove_body_contact *contact = &world->contacts.items[i];
        bool bears =
            dvec3_dot(contact->normal, up) > LEAST_UP && (contact->separation < TOUCHING || contact->impulse > 0);
        if (bears && !add_id(world, support, contact->other))
            return false;
    }
    return true;
}

static bool is_borne(shove_world *world, gun_state *all, const object *player) {
    object_group *support = &all->support;
    group_clear(support);
    if (!add_body(world, support, player))
        return true;
    for (uint32_t i = 0; i < support->ids.count; i++)
        if (group_has(&all->group, support->ids.items[i]) ||
            !add_bearers(world, support, object_of(world, support->ids.items[i])))
            return true;
    return false;
}

/* A script's gun is its owner's too, so the owner's character cannot ride on what that holds. */
bool would_surf(shove_world *world, gun_state *all, const gun *self, dvec3 *foot) {
    const shove_id players[] = {self->holder, shove_find(world, SHOVE_KIND_OBJECT, self->owner)};
    for (int i = 0; i < 2 && !world->def.surfing; i++) {
        const object *it = registry_find(&world->objects, players[i]);
        if (it && (i == 0 || (players[1] != players[0] && is_person(it))) && is_borne(world, all, it)) {
            *foot = dvec3_add_scaled(object_state(world, it).pose.position, DVEC3_UP, -object_radius(it));
            return true;
        }
    }
    return false;
}
