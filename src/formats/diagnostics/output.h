/* Writing the file that a log is about, whole or not at all. Each failure is reported there. */
#ifndef SHOVE_FORMATS_DIAGNOSTICS_OUTPUT_H
#define SHOVE_FORMATS_DIAGNOSTICS_OUTPUT_H

#include "formats/diagnostics/message.h"
#include "formats/files/file.h"

bool output_begin(output_file *file, diagnostics *log);
/* Commits the file if it is `complete`, and else abandons it. True if it was committed. */
bool output_end(output_file *file, bool complete, diagnostics *log);

#endif
