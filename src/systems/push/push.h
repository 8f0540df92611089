/* A push from start to end: who may push whom, what it costs, and how the target takes it. */
#ifndef SHOVE_SYSTEMS_PUSH_PUSH_H
#define SHOVE_SYSTEMS_PUSH_PUSH_H

#include "systems/owners/rights/principal.h"

/* As `shove_push_as`, for an owner who is not frozen. Null with the refusal recorded. */
const shove_push_result *push_for(const principal *who, const shove_push_def *def);

#endif
