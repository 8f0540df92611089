/* Whether a request is well formed, before it is known whether it can be done. */
#ifndef SHOVE_EDIT_COMMANDS_CHECKS_H
#define SHOVE_EDIT_COMMANDS_CHECKS_H

#include "edit/transaction.h"

/* Each of these leaves the command pointing to a copy of its descriptor, in which each field is in its range. */
request_handler check_spawn, check_join;
/* Each of these finds the field that is to be set. The second, for a command, also checks the value. */
request_handler check_field_name, check_set;

request_handler check_target; /* it is an object */
request_handler check_blueprint, check_input, check_push;

#endif
