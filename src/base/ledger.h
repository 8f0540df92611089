/* The former names of what base/image.h declares. */
#ifndef SHOVE_BASE_LEDGER_H
#define SHOVE_BASE_LEDGER_H

#include "base/image.h"

typedef memory_tracker ledger;
#define ledger_image memory_image
#define ledger_start tracker_start
#define ledger_copy memory_image_take
#define ledger_restore memory_image_restore
#define ledger_drop_image memory_image_release

#endif
