/* OBJ and STL, and the decoding and quoting of text, for which iconv and Jansson give the right answers. */
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "files/checks.h"
#include "files/mutate.h"
#include "formats/files/little_endian.h"
#include "formats/files/number.h"
#include "formats/mesh/stl.h"

typedef struct encoding {
    const char *name, *mark;
    size_t mark_size;
} encoding;

/* A longer mark comes before one that it starts with. */
static const encoding ENCODINGS[] = {{"UTF-32LE", "\xff\xfe\0\0", 4},
                                     {"UTF-32BE", "\0\0\xfe\xff", 4},
                                     {"UTF-16LE", "\xff\xfe", 2},
                                     {"UTF-16BE", "\xfe\xff", 2}};
enum { ENCODING_COUNT = sizeof ENCODINGS / sizeof *ENCODINGS };

/* The bytes are null if the input is not in its encoding. */
static file_text convert(size_t index, bool to_utf8, const void *data, size_t size) {
    static iconv_t converters[ENCODING_COUNT][2];
    iconv_t *converter = &converters[index][to_utf8];
    if (!*converter)
        *converter = to_utf8 ? iconv_open("UTF-8", ENCODINGS[index].name) : iconv_open(ENCODINGS[index].name, "UTF-8");
    size_t room = 4 * size;
    char *text = calloc(room + 1, 1), *in = (char *)data, *out = text;
    if (iconv(*converter, &in, &size, &out, &room) == 0)
        return (file_text){text, (size_t)(out - text)};
    free(text);
    return (file_text){0};
}

/* The bytes are null if it is refused. */
static file_text decode(const void *data, size_t size) {
    file_text text = {calloc(size + 1, 1), size};
    format_error error = {""};
    FUZZ_CHECK(text.bytes, "out of memory");
    memcpy(text.bytes, data, size);
    if (file_decode_text(&text, &error)) {
        FUZZ_CHECK(strlen(text.bytes) == text.length, "decoded text has the wrong length");
        return text;
    }
    FUZZ_CHECK(error.text[0], "text is refused without a message");
    free(text.bytes);
    return (file_text){0};
}

static void check_decoding(const uint8_t *data, size_t size, const file_text *found) {
    for (size_t i = 0; i < ENCODING_COUNT; i++) {
        if (size < ENCODINGS[i].mark_size || memcmp(data, ENCODINGS[i].mark, ENCODINGS[i].mark_size) != 0)
            continue;
        file_text utf8 = convert(i, true, data, size), wanted = utf8.bytes ? decode(utf8.bytes, utf8.length) : utf8;
        FUZZ_CHECK(wanted.bytes && found->bytes ? strcmp(wanted.bytes, found->bytes) == 0
                                                : wanted.bytes == found->bytes,
                   "%s is misread", ENCODINGS[i].name);
        free(utf8.bytes);
        free(wanted.bytes);
        return;
    }
}

static void check_quoting(const char *text) {
    char *written = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&written, &length);
    write_json_string(out, text);
    fclose(out);
    json_t *read = json_loads(written, JSON_DECODE_ANY, NULL), *valid = json_string(text);
    json_t *shortened = json_loads(quote(text).text, JSON_DECODE_ANY, NULL);
    FUZZ_CHECK(read && shortened && (!valid || json_equal(read, valid)), "text does not stay text: %s", written);
    json_decref(read);
    json_decref(valid);
    json_decref(shortened);
    free(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    file_text text = decode(data, size);
    check_decoding(data, size, &text);
    if (text.bytes)
        check_quoting(text.bytes);
    free(text.bytes);
    static const char *const names[] = {"input.obj", "input.stl"};
    for (size_t i = 0; i < 2; i++) {
        if (!check_mesh_file(write_scratch(names[i], data, size).text))
            continue;
        char level[512];
        int length = snprintf(level, sizeof level,
                              "{\"shove\": 1, \"objects\": [{\"shape\": {\"type\": \"%s\", \"file\": \"%s\"}}, "
                              "{\"shape\": {\"type\": \"box\", \"size\": [1, 1, 1]}, \"mobility\": \"%s\"}]}",
                              size % 2 ? "hull" : "mesh", names[i], size % 3 ? "rigid" : "anchored");
        shove_world *world = load_checked(write_scratch("level.json", level, (size_t)length).text);
        if (world)
            step_checked(world);
        if (world && size % 5 < 2)
            check_export(world, size % 5 ? "export.obj" : "export.stl");
        shove_world_destroy(world);
    }
    return 0;
}

/* Puts `text` in place of `length` bytes, if there is room. */
static size_t splice(uint8_t *data, size_t size, size_t room, size_t at, size_t length, const void *text,
                     size_t added) {
    if (size - length + added > room)
        return size;
    memmove(data + at + added, data + at + length, size - at - length);
    memcpy(data + at, text, added);
    return size - length + added;
}

static size_t change_number(uint8_t *data, size_t size, size_t room) {
    size_t at = any_below(size), length = 0;
    while (at < size && !(data[at] == ' ' && at + 1 < size && strchr("-0123456789", data[at + 1])))
        at++;
    char old[32] = "";
    for (at += at < size; at + length < size && data[at + length] > ' ' && length + 1 < sizeof old; length++)
        old[length] = (char)data[at + length];
    number_text text = number(any_number(strtod(old, NULL)));
    return splice(data, size, room, at, length, text.text, strlen(text.text));
}

static size_t encode(uint8_t *data, size_t size, size_t room) {
    size_t index = any_below(ENCODING_COUNT);
    file_text text = convert(index, false, data, size);
    if (text.bytes)
        size = splice(data, size, room, 0, size, text.bytes, text.length);
    free(text.bytes);
    return one_in(4) ? size : splice(data, size, room, 0, 0, ENCODINGS[index].mark, ENCODINGS[index].mark_size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    chance_seed(seed);
    if (size < STL_HEADER_SIZE || load_u32(data + STL_TITLE_SIZE) != (size - STL_HEADER_SIZE) / STL_FACET_SIZE)
        return one_in(40)  ? encode(data, size, room)
               : one_in(2) ? change_number(data, size, room)
                           : LLVMFuzzerMutate(data, size, room);
    size = mutate_binary(data, size, room);
    uint32_t count = (uint32_t)((size - STL_HEADER_SIZE) / STL_FACET_SIZE);
    if (size >= STL_HEADER_SIZE && !one_in(8))
        memcpy(data + STL_TITLE_SIZE, &count, sizeof count);
    return size;
}
