/* Reading and writing fields by name. `shove_set` is the first three of these in a row. */
#ifndef SHOVE_WORLD_FIELDS_ACCESS_H
#define SHOVE_WORLD_FIELDS_ACCESS_H

#include "world/errors.h"

#define IS_ATTRIBUTE(field, member) (row_of(field)->offset == offsetof(shove_object_def, member))

/* Refuses an id that names nothing, and a name that is no field of it. */
shove_status field_lookup(shove_world *world, shove_id id, const char *name, const shove_field **field);
/* Refuses a field that cannot be set, and brings the value to the field's own form. */
shove_status field_check_write(shove_world *world, const shove_field *field, shove_value *value);
shove_status field_write(shove_world *world, shove_id id, const shove_field *field, shove_value value);

/* What a row's own `write` builds on: the row's effect, and no more. */
field_writer field_write_plainly;

/* For the rows of the world's own fields: `inertia` and `volume`; `mass` and `center_of_mass`; and their namesakes. */
field_reader read_from_plan, read_mass, read_asleep;
field_writer write_gravity, write_sleep;

/* The attributes that the object would have with this one changed, and with what follows from that. */
shove_status object_describe_changed(shove_world *world, const object *it, const shove_field *field,
                                     const shove_value *value, shove_object_def *def);

#endif
