#include "formats/mesh/stl.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/files/file.h"
#include "formats/files/little_endian.h"

static bool has_room(size_t corners, format_error *error) {
    return corners <= MESH_FILE_MAX_ITEMS ||
           format_fail(error, "has more than the limit of %d triangles", MESH_FILE_MAX_ITEMS / 3);
}

static bool add_corner(file_mesh *mesh, shove_vec3 p, format_error *error) {
    if (!has_room(mesh->vertices.count + 1, error))
        return false;
    if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z))
        return format_fail(error, "triangle %u has a corner that is not finite", mesh->vertices.count / 3 + 1);
    return (ARRAY_PUSH(&C_HEAP, mesh->triangles, mesh->vertices.count) && ARRAY_PUSH(&C_HEAP, mesh->vertices, p)) ||
           format_fail(error, "out of memory");
}

/* A binary file's title often starts with "solid" too, so it is told by its length, which may have a little padding. If
 * the four bytes of its count were text, they would call for a file beyond the limit. Otherwise `error` says what is
 * wrong with it as a binary file. */
static bool is_binary(const file_text *file, format_error *error) {
    if (file->length < STL_HEADER_SIZE)
        return format_fail(error, "is cut off, or is not an STL file");
    uint64_t count = load_u32((const unsigned char *)file->bytes + STL_TITLE_SIZE);
    unsigned long long length = STL_HEADER_SIZE + count * STL_FACET_SIZE;
    return (length <= file->length && file->length < length + STL_FACET_SIZE) ||
           format_fail(error,
                       "is %s, or is not an STL file: it has %zu bytes, and its header calls for %llu "
                       "(text must be UTF-8, or have a byte order mark)",
                       length > file->length ? "cut off" : "damaged", file->length, length);
}

static bool read_binary(const file_text *file, file_mesh *mesh, format_error *error) {
    if (!has_room((file->length - STL_HEADER_SIZE) / STL_FACET_SIZE * 3, error))
        return false;
    for (size_t facet = STL_HEADER_SIZE; facet + STL_FACET_SIZE <= file->length; facet += STL_FACET_SIZE)
        for (size_t corner = 1; corner <= 3; corner++) { /* the normal comes first */
            const unsigned char *at = (const unsigned char *)file->bytes + facet + 12 * corner;
            if (!add_corner(mesh, (shove_vec3){load_f32(at), load_f32(at + 4), load_f32(at + 8)}, error))
                return false;
        }
    return true;
}

typedef struct text_reader {
    const char *at;
    size_t length; /* of the word at `at`; 0 at the end of the file */
    size_t line;
    format_error *error;
} text_reader;

static size_t space_length(const char *at) {
    return *at && strchr(" \t\r\n\f\v", *at) ? 1 : at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0; /* a no-break space */
}

static void next_word(text_reader *reader) {
    for (reader->at += reader->length; space_length(reader->at); reader->at += space_length(reader->at))
        reader->line += *reader->at == '\n' || (*reader->at == '\r' && reader->at[1] != '\n');
    for (reader->length = 0; reader->at[reader->length] && !space_length(reader->at + reader->length);)
        reader->length++;
}

static bool is_word(const text_reader *reader, const char *word) {
    return reader->length == strlen(word) && strncasecmp(reader->at, word, reader->length) == 0;
}

static bool refuse_word(const text_reader *reader, const char *expected) {
    char found[40];
    snprintf(found, sizeof found, "%.*s", (int)(reader->length < sizeof found ? reader->length : sizeof found),
             reader->at);
    if (!reader->at[reader->length])
        return format_fail(reader->error, "line %zu: the file is cut off, where it needs %s", reader->line, expected);
    return format_fail(reader->error, "line %zu: expected %s, not %s", reader->line, expected, quote(found).text);
}

static bool take(text_reader *reader, const char *word) {
    if (!is_word(reader, word))
        return refuse_word(reader, quote(word).text);
    next_word(reader);
    return true;
}

static bool take_number(text_reader *reader, double *value) {
    char *end = NULL;
    *value = strtod(reader->at, &end);
    if (!reader->length || end != reader->at + reader->length)
        return refuse_word(reader, *end == ',' ? "a number with a decimal point" : "a number");
    next_word(reader);
    return true;
}

static bool read_facet(text_reader *reader, file_mesh *mesh) {
    /* Writers put all manner of things for the normal of a triangle with no area. */
    for (int words = 0; words < 5 && reader->length && !is_word(reader, "outer"); words++)
        next_word(reader);
    if (!take(reader, "outer") || !take(reader, "loop"))
        return false;
    for (int corner = 0; corner < 3; corner++) {
        shove_vec3 p = {0};
        if (!take(reader, "vertex") || !take_number(reader, &p.x) || !take_number(reader, &p.y) ||
            !take_number(reader, &p.z) || !add_corner(mesh, p, reader->error))
            return false;
    }
    return take(reader, "endloop") && take(reader, "endfacet");
}

/* A name is the rest of its line, unless the whole file is on that line. */
static void skip_name(text_reader *reader) {
    size_t line = reader->line;
    for (next_word(reader); reader->length && reader->line == line; next_word(reader)) {
        text_reader ahead = *reader;
        next_word(&ahead);
        if (is_word(reader, "facet") && is_word(&ahead, "normal"))
            return;
    }
}

/* A file may hold several solids. */
static bool read_text(text_reader *reader, file_mesh *mesh) {
    for (next_word(reader); reader->length; skip_name(reader)) {
        if (strncasecmp(reader->at, "solid", 5) != 0)
            return refuse_word(reader, "\"solid\"");
        for (skip_name(reader); is_word(reader, "facet");)
            if (!read_facet(reader, mesh))
                return false;
        if (strncasecmp(reader->at, "endsolid", 8) != 0)
            return refuse_word(reader, "\"facet\" or \"endsolid\"");
    }
    return true;
}

static bool read_either(file_text *file, file_mesh *mesh, format_error *error) {
    if (is_binary(file, error))
        return read_binary(file, mesh, error);
    if (file_is_utf8(file) && strlen(file->bytes) < file->length)
        return false; /* text has no zero bytes, so the fault is that of a binary file */
    return file_decode_ascii(file, error) && read_text(&(text_reader){file->bytes, 0, 1, error}, mesh);
}

bool stl_read_file(const char *path, file_mesh *mesh, format_error *error) {
    *mesh = (file_mesh){0};
    file_text file;
    bool done = file_read_bytes(path, MESH_FILE_LIMIT_MIB, &file, error) && read_either(&file, mesh, error) &&
                (mesh->triangles.count || format_fail(error, "has no triangles"));
    free(file.bytes);
    if (!done)
        file_mesh_release(mesh);
    return done;
}
