/* A copy of all that a tracker's blocks hold, which can be put back at the same addresses. */
#ifndef SHOVE_BASE_IMAGE_H
#define SHOVE_BASE_IMAGE_H

#include "base/memory.h"
#include "base/tracker.h"

/* The blocks that were in use at one moment, and what they held. A zeroed image is empty. */
typedef struct memory_image {
    ARRAY(tracked_block *) blocks;
    line_array lines;
} memory_image;

/* False when out of memory, and the image is then as it was. */
bool memory_image_take(memory_tracker *self, memory_image *image);
/* Afterwards exactly the image's blocks are in use. */
void memory_image_restore(memory_tracker *self, const memory_image *image);
void memory_image_release(memory_tracker *self, memory_image *image);

#endif
