/* The one way by which an owner makes an object, or changes its body or its place. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_CHANGES_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_CHANGES_H

#include "systems/owners/rights/principal.h"

/* For giving `it`, or a new object for null, these attributes. It adds the object to the batch, if there is one. */
shove_status permit_object(const principal *who, const object *it, shove_object_def *def);
shove_status object_configure_for(const principal *who, object *it, shove_object_def *def);

/* Cuts the velocities of a scripted object to what the owner may give it. */
void limit_platform(const principal *who, double reach, dvec3 *velocity, dvec3 *spin);

#endif
