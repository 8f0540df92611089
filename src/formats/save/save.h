/* Saves and blueprints as files. */
#ifndef SHOVE_FORMATS_SAVE_SAVE_H
#define SHOVE_FORMATS_SAVE_SAVE_H

#include "formats/diagnostics/message.h"

/* A whole save, within the limits of what can be read again. `gap` is as in a document. It needs the C locale. */
bool write_save(FILE *out, const char *gap, shove_world *world, bool with_resume, messages *log);

#endif
