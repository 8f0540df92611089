/* Freezing and thawing several objects: all of them, or none. */
#ifndef SHOVE_EDIT_COMMANDS_FREEZING_H
#define SHOVE_EDIT_COMMANDS_FREEZING_H

#include "edit/transaction.h"

request_handler do_thaw, do_freeze_target;

/* The attributes that each object is to have. A zeroed one is empty. */
typedef struct freeze_change {
    shove_id id;
    shove_object_def def;
} freeze_change;
typedef ARRAY(freeze_change) freeze_plan;

/* Plans for each of the objects that is not yet so. The caller releases the plan, even after a refusal. */
shove_status freeze_plan_make(transaction *tx, const id_array *objects, bool frozen, freeze_plan *plan);
shove_status freeze_plan_apply(transaction *tx, freeze_plan *plan);
/* Both. */
shove_status set_frozen(transaction *tx, const id_array *objects, bool frozen);

#endif
