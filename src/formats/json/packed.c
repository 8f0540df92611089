#include "formats/json/packed.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

json_t *pack_bytes(const void *bytes, size_t size) {
    const unsigned char *in = bytes;
    char *text = malloc((size + 2) / 3 * 4 + 1), *out = text;
    if (!text)
        return NULL;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < size ? in[i] : 0);
        for (size_t i = 0; i < 4; i++)
            *out++ = (char)(at + i <= size ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
    }
    json_t *json = json_stringn_nocheck(text, (size_t)(out - text));
    free(text);
    return json;
}

bool unpack_bytes(const json_t *json, file_text *bytes) {
    const unsigned char *text = (const unsigned char *)json_string_value(json);
    size_t length = json_string_length(json);
    *bytes = (file_text){0};
    errno = 0;
    if (!text || length % 4)
        return false;
    bytes->bytes = malloc(length / 4 * 3 + 1);
    if (!bytes->bytes)
        return false;
    for (int padding = 0; padding < 2 && length && text[length - 1] == '='; padding++)
        length--;
    unsigned char values[256];
    memset(values, 64, sizeof values);
    for (unsigned char i = 0; i < 64; i++)
        values[(unsigned char)DIGITS[i]] = i;
    uint32_t group = 0, seen = 0;
    for (size_t i = 0; i < length; i++) {
        seen |= values[text[i]];
        group = group << 6 | values[text[i]];
        if (i % 4)
            bytes->bytes[bytes->length++] = (char)(group >> (6 - 2 * (i % 4)));
    }
    bytes->bytes[bytes->length] = '\0';
    if (seen < 64)
        return true;
    free(bytes->bytes);
    *bytes = (file_text){0};
    return false;
}

json_t *text_json(const char *text, size_t length) {
    return utf8_is_valid(text, length) ? json_stringn_nocheck(text, length)
                                       : json_pack("{so}", BYTES_MEMBER, pack_bytes(text, length));
}

const json_t *packed_text(const json_t *json) {
    return json_object_size(json) == 1 ? json_object_get(json, BYTES_MEMBER) : NULL;
}

bool is_tagged(json_t *json) {
    return json_object_size(json) == 1 && json_object_iter_key(json_object_iter(json))[0] == '$';
}
