/* The entry points that report on the last step, and hash the state. */
#ifndef SHOVE_NATIVE_ENTRY_REPORT_H
#define SHOVE_NATIVE_ENTRY_REPORT_H

#include "physics/backend.h"

void native_report(const void *backend, shove_backend_report *report);
uint64_t native_hash(const void *backend, uint64_t seed);

#endif
