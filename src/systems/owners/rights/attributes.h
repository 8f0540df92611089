/* Setting fields and poses for an owner, who may edit the thing. */
#ifndef SHOVE_SYSTEMS_OWNERS_RIGHTS_ATTRIBUTES_H
#define SHOVE_SYSTEMS_OWNERS_RIGHTS_ATTRIBUTES_H

#include "systems/owners/rights/principal.h"

/* Refuses a field that cannot be set, or not by this owner, and brings the value to the field's own form. */
shove_status check_write(const principal *who, shove_id id, const shove_field *field, shove_value *value);
/* The value has passed that check. */
shove_status field_write_for(const principal *who, shove_id id, const shove_field *field, shove_value value);
/* The pose has passed `check_pose`. */
shove_status object_place_for(const principal *who, object *it, shove_pose pose);

#endif
