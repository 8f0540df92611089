/* A 64-bit hash of simulated state. Not for security. */
#ifndef SHOVE_BASE_HASH_H
#define SHOVE_BASE_HASH_H

#include "shove/types.h"

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u + 1;
    return hash ^ (hash >> 29);
}

/* Both zeros hash alike: nothing in the simulation reads a zero's sign. */
static inline uint64_t hash_number(uint64_t hash, double number) {
    double canonical = number + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &canonical, sizeof bits);
    return hash_word(hash, bits);
}

static inline uint64_t hash_dvec3(uint64_t hash, shove_vec3 v) {
    return hash_number(hash_number(hash_number(hash, v.x), v.y), v.z);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = hash_word(hash, word);
    }
    return hash;
}

static inline uint64_t hash_pose(uint64_t hash, shove_pose pose) {
    shove_quat q = pose.rotation;
    return hash_number(hash_dvec3(hash_dvec3(hash, pose.position), (shove_vec3){q.x, q.y, q.z}), q.w);
}

#endif
