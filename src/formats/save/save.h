/* Saves and blueprints as files. */
#ifndef SHOVE_FORMATS_SAVE_SAVE_H
#define SHOVE_FORMATS_SAVE_SAVE_H

#include "formats/diagnostics/message.h"

/* A whole save, within the limits of what can be read again. `separator` is as in a `json_stream`. It needs the C
 * locale. */
bool write_save(FILE *out, const char *separator, shove_world *world, bool with_resume, diagnostics *log);

#endif
