/* The way in from a file: telling what it holds, and the public calls that open one. */
#ifndef SHOVE_FORMATS_LOAD_H
#define SHOVE_FORMATS_LOAD_H

#include "formats/diagnostics/message.h"
#include "formats/json/json.h"

/* The level, save or glTF scene that `log` is about, as a level's JSON; null after an error. It needs the C locale. */
json_t *level_parse(diagnostics *log);

#endif
