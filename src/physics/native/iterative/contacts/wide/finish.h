#ifndef SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_FINISH_H
#define SHOVE_NATIVE_ITERATIVE_CONTACTS_WIDE_FINISH_H

#include "physics/native/iterative/contacts/wide/jacobian.h"

void WIDE(relax_contacts)(solver *work, contact_batch *batch, contact_bodies *on);
void WIDE(recover_contacts)(const solver *work, const contact_batch *batch, contact_bodies *on);

#endif
