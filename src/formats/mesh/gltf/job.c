#include "formats/mesh/gltf/job.h"

#include <stdarg.h>

bool gltf_fail(gltf_job *job, const location *where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!job->failed)
        log_message(job->log, SHOVE_ERROR, where, format, arguments);
    va_end(arguments);
    job->failed = true;
    return false;
}

bool gltf_no_memory(gltf_job *job) { return gltf_fail(job, NULL, "out of memory"); }

void gltf_warn(gltf_job *job, const location *where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!job->failed)
        log_message(job->log, SHOVE_WARNING, where, format, arguments);
    va_end(arguments);
}
