#ifndef SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_PREPARE_H
#define SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_PREPARE_H

#include "physics/native/iterative/wide/state.h"

void WIDE(prepare_contacts)(const solver *work, contact_batch *batch, batch_span span);

#endif
