/* The view's memory is the C library's, and so outside every snapshot. */
#ifndef SHOVE_VIEW_HEAP_H
#define SHOVE_VIEW_HEAP_H

#include "base/memory.h"

#define HEAP (&(const shove_allocator){0})

#endif
