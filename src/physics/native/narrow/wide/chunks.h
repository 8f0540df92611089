#ifndef SHOVE_NATIVE_NARROW_WIDE_CHUNKS_H
#define SHOVE_NATIVE_NARROW_WIDE_CHUNKS_H

#include "base/lanes/lanes.h"
#include "base/platform/jobs.h"

job_function WIDE(update_chunks);

#endif
