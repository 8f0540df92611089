/* Objects that ride on others. */
#ifndef SHOVE_SYSTEMS_ATTACHMENT_ATTACHMENT_H
#define SHOVE_SYSTEMS_ATTACHMENT_ATTACHMENT_H

#include "world/errors.h"

enum { MAX_CARRIERS = 256 }; /* under one rider */

shove_status object_detach(shove_world *world, object *it);
/* For a rider that cannot have its old mobility back: it stays where it is, attached to nothing. */
void object_strand(shove_world *world, object *it);

#endif
