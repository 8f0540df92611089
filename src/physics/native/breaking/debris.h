/* The pieces that one hard impact has broken from an assembly. */
#ifndef SHOVE_NATIVE_BREAKING_DEBRIS_H
#define SHOVE_NATIVE_BREAKING_DEBRIS_H

#include "physics/native/state.h"

/* A piece that is hit again stays in its family. */
void debris_note_impact(native *self, const assembly *it);
/* Whether a new pair of the two bodies passes through itself: see CRUMBLING_STEPS. */
bool pieces_crumble(const native *self, uint32_t a, uint32_t b);

#endif
