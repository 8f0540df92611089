#include "formats/diagnostics/output.h"

bool output_begin(output_file *file, diagnostics *log) {
    format_error error;
    return output_open(file, log->file, &error) || log_error(log, NULL, "%s", error.text);
}

bool output_end(output_file *file, bool complete, diagnostics *log) {
    format_error error;
    if (!complete)
        output_abandon(file);
    return complete && (output_commit(file, &error) || log_error(log, NULL, "%s", error.text));
}
