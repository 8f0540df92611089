/* Looking at JSON that may have any form. */
#ifndef SHOVE_FORMATS_JSON_INSPECT_H
#define SHOVE_FORMATS_JSON_INSPECT_H

#include "formats/diagnostics/message.h"
#include "formats/json/json.h"

/* Whether the JSON is a list of exactly `count` numbers. */
bool read_numbers(const json_t *json, size_t count, double *numbers);
/* "text", "a list of 2 items" and the like. */
phrase describe_json(const json_t *json);

#endif
