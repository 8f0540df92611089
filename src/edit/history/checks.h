/* Whether a journal can be reverted as planned. */
#ifndef SHOVE_EDIT_HISTORY_CHECKS_H
#define SHOVE_EDIT_HISTORY_CHECKS_H

#include "edit/history/plan.h"

/* Refuses with SHOVE_FORBIDDEN what the owner's budgets do not allow now, and else what no longer fits the world. It
 * charges for the placing and the springs, and changes nothing else. */
shove_status reversal_check(const reversal *job);

#endif
