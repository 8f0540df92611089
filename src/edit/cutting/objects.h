/* Operations on objects. All that can be refused is settled before the first change. */
#ifndef SHOVE_EDIT_CUTTING_OBJECTS_H
#define SHOVE_EDIT_CUTTING_OBJECTS_H

#include "systems/owners/rights/principal.h"

/* As `shove_combine_objects` and `shove_combine_with_part`. Null with the refusal recorded. */
const shove_pieces *cut_with_object(const principal *who, shove_solid_operation operation, shove_id a, shove_id b);
const shove_pieces *cut_with_part(const principal *who, shove_solid_operation operation, shove_id a,
                                  const shove_part_def *b);

#endif
