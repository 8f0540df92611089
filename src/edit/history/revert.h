/* Putting things back as a journal found them. */
#ifndef SHOVE_EDIT_HISTORY_REVERT_H
#define SHOVE_EDIT_HISTORY_REVERT_H

#include "edit/history/journal.h"
#include "systems/owners/rights/principal.h"

/* Reverts a closed journal with an owner's rights and budgets, and fills the empty `inverse`. Every check comes before
 * the first change. What others have removed, or the owner may no longer edit, is passed over; if that is everything,
 * it gives SHOVE_NOT_FOUND. SHOVE_INVALID means that things have changed too much for it ever to work. `revived` gains
 * the objects that came back. */
shove_status journal_revert(const principal *who, const edit_journal *journal, edit_journal *inverse,
                            id_array *revived);
/* Takes back whatever a command that failed had changed, keeps the world's error, and empties the journal. */
void journal_roll_back(shove_world *world, edit_journal *journal);

#endif
