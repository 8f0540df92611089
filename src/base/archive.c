/* Values are copied in the machine's own byte order. */
#include "base/archive.h"

#include "base/hash.h"
#include <math.h>
#include <string.h>

bool archive_require(archive *self, bool holds) {
    if (!holds && self->reading && archive_ok(self))
        self->status = SHOVE_INVALID;
    return archive_ok(self);
}

bool archive_has_memory(archive *self, bool allocated) {
    if (!allocated && archive_ok(self))
        self->status = SHOVE_OUT_OF_MEMORY;
    return archive_ok(self);
}

bool shove_archive_is_reading(const shove_archive *self) { return self->reading; }

void archive_mix(archive *self, uint64_t word) { self->hash = hash_word(self->hash, word); }

bool shove_archive_bytes(shove_archive *self, void *bytes, size_t size) {
    if (!size)
        return archive_ok(self);
    if (self->hashing) {
        self->hash = hash_bytes(self->hash, bytes, size);
    } else if (!self->reading) {
        size_t at = self->written.count;
        if (archive_ok(self) && archive_has_memory(self, ARRAY_RESIZE(self->allocator, self->written, at + size)))
            memcpy(self->written.items + at, bytes, size);
    } else if (archive_require(self, size <= self->left)) {
        memcpy(bytes, self->next, size);
        self->next += size;
        self->left -= size;
    } else {
        memset(bytes, 0, size);
    }
    return archive_ok(self);
}

static bool keep_if(archive *self, bool valid, void *value, size_t size) {
    if (!archive_require(self, valid) && self->reading)
        memset(value, 0, size);
    return archive_ok(self);
}

bool archive_flag(archive *self, bool *flag) {
    unsigned char byte = !self->reading && *flag;
    shove_archive_bytes(self, &byte, 1);
    *flag = byte == 1;
    return archive_require(self, byte <= 1);
}

bool archive_word(archive *self, uint64_t *word) { return shove_archive_bytes(self, word, sizeof *word); }

bool archive_index(archive *self, uint32_t *index, size_t limit) {
    shove_archive_bytes(self, index, sizeof *index);
    return keep_if(self, *index < limit, index, sizeof *index);
}

bool archive_count(archive *self, uint32_t *count, size_t item_bytes) {
    return archive_index(self, count, self->left / item_bytes + 1);
}

bool archive_floats(archive *self, void *floats, size_t size, float most) {
    bool valid = self->hashing || shove_archive_bytes(self, floats, size);
    for (size_t at = 0; (self->reading || self->hashing) && at < size; at += sizeof(float)) {
        float number = 0;
        memcpy(&number, (const char *)floats + at, sizeof number);
        valid &= fabsf(number) <= most;
        self->hash = hash_number(self->hash, number);
    }
    return keep_if(self, valid, floats, size);
}

bool archive_doubles(archive *self, void *doubles, size_t size, double most) {
    bool valid = self->hashing || shove_archive_bytes(self, doubles, size);
    for (size_t at = 0; (self->reading || self->hashing) && at < size; at += sizeof(double)) {
        double number = 0;
        memcpy(&number, (const char *)doubles + at, sizeof number);
        valid &= fabs(number) <= most;
        self->hash = hash_number(self->hash, number);
    }
    return keep_if(self, valid, doubles, size);
}

bool archive_indices(archive *self, index_array *indices, size_t limit) {
    uint32_t count = indices->count;
    if (!archive_count(self, &count, sizeof(uint32_t)) ||
        !archive_has_memory(self, ARRAY_RESIZE(self->allocator, *indices, count)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        archive_index(self, &indices->items[i], limit);
    return archive_ok(self);
}
