/* The mobility and the attributes of attached objects. */
#ifndef SHOVE_SYSTEMS_ATTACHMENT_FIELDS_H
#define SHOVE_SYSTEMS_ATTACHMENT_FIELDS_H

#include "world/objects/mobility.h"

extern const mobility_handler ATTACHED_HANDLER;

/* clang-format off */
#define ATTACHMENT_ATTRIBUTES() \
    ATTRIBUTE("attached_to", attached_to, PLAIN(ID), ATTACHED, OPTIONAL, REBUILD, "The object that it rides on."), \
    ATTRIBUTE("detaches_as", detaches_as, CHOICE(MOBILITY_NAMES), ATTACHED, 0, REBUILD, \
              "The mobility that it has once detached. Attaching sets it.", .unstored = EVERY & ~ATTACHED),
/* clang-format on */

#endif
