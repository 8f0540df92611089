/* Numbers in binary files, whatever the machine's byte order and at any alignment. */
#ifndef SHOVE_FORMATS_FILES_LITTLE_ENDIAN_H
#define SHOVE_FORMATS_FILES_LITTLE_ENDIAN_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static inline uint16_t load_u16(const unsigned char *b) { return (uint16_t)(b[0] | b[1] << 8); }
static inline uint32_t load_u32(const unsigned char *b) { return load_u16(b) | (uint32_t)load_u16(b + 2) << 16; }

static inline float load_f32(const unsigned char *b) {
    uint32_t bits = load_u32(b);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void write_u32(FILE *out, uint32_t value) {
    const unsigned char b[] = {value & 0xff, value >> 8 & 0xff, value >> 16 & 0xff, value >> 24};
    fwrite(b, 1, sizeof b, out);
}

static inline void write_f32(FILE *out, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    write_u32(out, bits);
}

#endif
