/* Spawning, attaching and removing for an owner. A message names the object, unless it is new. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_MAKING_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_MAKING_H

#include "systems/owners/rights/principal.h"

/* Each field is already in its range. */
shove_status permit_spawn(const principal *who, shove_object_def *def);

/* These give the attributes that the rider is then to have. For the first, the owner may edit the rider. */
shove_status permit_attaching(const principal *who, const object *rider, shove_id carrier, shove_object_def *def);
shove_status permit_detaching(const principal *who, const object *rider, shove_object_def *def);

shove_status check_removal(const principal *who, shove_id id);
/* For an object or a joint that has passed that check. It cannot fail. */
void remove_for(const principal *who, shove_id id);

#endif
