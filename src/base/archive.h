/* Values on their way into bytes, out of them, or into a hash. One function writes, reads and hashes a thing, so the
 * three cannot drift apart. The bytes come from files: each value is checked as it is read, and after a failure all
 * further ones are 0. */
#ifndef SHOVE_BASE_ARCHIVE_H
#define SHOVE_BASE_ARCHIVE_H

#include "base/memory.h"
#include "shove/backend.h"

struct shove_archive {
    const shove_allocator *allocator;
    bool reading, hashing; /* neither: it is writing */
    shove_status status;
    ARRAY(unsigned char) written;
    const unsigned char *next; /* reading only */
    size_t left;
    uint64_t hash; /* hashing only */
};
typedef shove_archive archive;

static inline bool archive_ok(const archive *self) { return self->status == SHOVE_OK; }

/* Each gives `archive_ok`. The first two record a failure; writing needs no checks, so `require` is for reading only.
 */
bool archive_require(archive *self, bool holds);
bool archive_has_memory(archive *self, bool allocated);
bool archive_flag(archive *self, bool *flag);
bool archive_word(archive *self, uint64_t *word);
/* For state that a save holds as text, and the bytes therefore leave out: only a hash takes it. */
void archive_mix(archive *self, uint64_t word);
/* Below `limit`. */
bool archive_index(archive *self, uint32_t *index, size_t limit);
/* Of items that are still to come and take at least `item_bytes` each, so that a false one cannot ask for memory. */
bool archive_count(archive *self, uint32_t *count, size_t item_bytes);
/* All the numbers in `size` bytes. None is further from 0 than `most`, or is a NaN. */
bool archive_floats(archive *self, void *floats, size_t size, float most);
bool archive_doubles(archive *self, void *doubles, size_t size, double most);
/* A count and that many indices below `limit`. */
bool archive_indices(archive *self, index_array *indices, size_t limit);

#define ARCHIVE_FLOATS(self, value, most) archive_floats(self, &(value), sizeof(value), most)
#define ARCHIVE_DOUBLES(self, value, most) archive_doubles(self, &(value), sizeof(value), most)

#endif
