/* What a character finds under and around it. */
#ifndef SHOVE_SYSTEMS_CHARACTERS_GROUND_H
#define SHOVE_SYSTEMS_CHARACTERS_GROUND_H

#include "systems/characters/character.h"

/* How much thinner than the character its probe is, as a share of its radius. It keeps the probe clear of walls. */
#define PROBE_SKIN 0.04

typedef struct ground_contact {
    object *ground; /* null: it has none */
    dvec3 point, normal;
    double gap;   /* between the capsule and the ground, along the normal */
    bool ledge;   /* an edge with no ground a step below it, which is not to be followed round */
    bool step_up; /* the edge of a step that it is walking into */
} ground_contact;

typedef struct walker {
    shove_world *world;
    object *it;
    character *self;
    dvec3 heel; /* in the world */
} walker;

/* Ground within `reach` of the capsule: a slope that is not too steep, or the edge of a step. */
ground_contact find_ground(const walker *who, double reach);

typedef struct surroundings {
    dvec3 wish;    /* its walk, less what goes into walls */
    bool jostled;  /* by something that moves */
    bool slipping; /* on too steep a slope */
} surroundings;

/* Goes through its contacts, which are in `world->contacts`. A step in its way becomes its ground, and so does a
 * crevice whose steep sides together bear its weight. */
surroundings read_contacts(const walker *who, ground_contact *under);

static inline dvec3 weight_of(const walker *who) {
    return dvec3_scale(who->world->def.gravity, who->it->mass * who->self->gravity_scale);
}

static inline dvec3 level_part(dvec3 v) { return (dvec3){v.x, 0, v.z}; }

#endif
