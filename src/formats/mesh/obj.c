#include "formats/mesh/obj.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/files/file.h"
#include "formats/mesh/polygon.h"

typedef struct obj_reader {
    const char *at;
    size_t line;
    file_mesh *mesh;
    index_array corners;
    size_t vertex_total; /* in the whole file, since a face may name a vertex that comes after it */
    format_error *error;
} obj_reader;

typedef struct word {
    const char *start;
    size_t length; /* 0 at the end of a statement */
} word;

/* The length of the line ending at `text`, in any system's style, or 0. */
static size_t line_ending(const char *text) {
    size_t returns = strspn(text, "\r");
    return text[returns] == '\n' ? returns + 1 : returns;
}

/* A backslash before a line ending carries the statement on. */
static bool is_continuation(const char *text) { return *text == '\\' && line_ending(text + 1); }

static size_t blank_length(const char *text) {
    if (*text == ' ' || *text == '\t' || *text == '\f' || *text == '\v')
        return 1;
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0; /* a no-break space */
}

static word next_word(obj_reader *reader) {
    const char *at = reader->at;
    while (blank_length(at) || is_continuation(at)) {
        reader->line += *at == '\\';
        at += *at == '\\' ? 1 + line_ending(at + 1) : blank_length(at);
    }
    word result = {at};
    while (*at && *at != '#' && *at != '\r' && *at != '\n' && !blank_length(at) && !is_continuation(at))
        at++;
    result.length = (size_t)(at - result.start);
    reader->at = at;
    return result;
}

static void next_line(obj_reader *reader) {
    reader->at += strcspn(reader->at, "\r\n");
    reader->at += line_ending(reader->at);
    reader->line++;
}

static bool is_keyword(word found, const char *keyword) {
    return found.length == strlen(keyword) && strncasecmp(found.start, keyword, found.length) == 0;
}

static bool refuse_line(const obj_reader *reader, const char *why) {
    return format_fail(reader->error, "line %zu: %s", reader->line, why);
}

static bool refuse_word(const obj_reader *reader, word found, const char *why) {
    char copy[40];
    snprintf(copy, sizeof copy, "%.*s", found.length < sizeof copy ? (int)found.length : (int)sizeof copy, found.start);
    return format_fail(reader->error, "line %zu: %s %s", reader->line, quote(copy).text, why);
}

static bool read_coordinate(obj_reader *reader, double *value) {
    word found = next_word(reader);
    if (!found.length)
        return refuse_line(reader, "a vertex needs three coordinates");
    char *end = NULL;
    *value = strtod(found.start, &end);
    if (end != found.start + found.length)
        return refuse_word(reader, found,
                           *end == ',' ? "is not a number; use a decimal point, and spaces between coordinates"
                                       : "is not a number");
    return isfinite(*value) || refuse_word(reader, found, "is not a finite number");
}

/* A weight or a colour may follow the coordinates. */
static bool read_vertex(obj_reader *reader) {
    shove_vec3 p = {0};
    if (!read_coordinate(reader, &p.x) || !read_coordinate(reader, &p.y) || !read_coordinate(reader, &p.z))
        return false;
    return ARRAY_PUSH(&C_HEAP, reader->mesh->vertices, p) || refuse_line(reader, "out of memory");
}

/* A corner is v, v/t, v//n or v/t/n. It counts from 1, or back from the latest vertex if it is negative. */
static bool read_corner(obj_reader *reader, word found, size_t vertices_so_far) {
    char *end = NULL;
    long long index = strtoll(found.start, &end, 10);
    if (end == found.start || (end != found.start + found.length && *end != '/'))
        return refuse_word(reader, found, "is not a vertex number");
    if (index == 0)
        return refuse_word(reader, found, "is not a vertex number; they count from 1");
    index += index < 0 ? (long long)vertices_so_far : -1;
    if (index < 0 || (size_t)index >= reader->vertex_total)
        return refuse_word(reader, found, "names a vertex that the file does not have");
    if (reader->corners.count == POLYGON_MAX_CORNERS)
        return format_fail(reader->error, "line %zu: a face has more than the limit of %d corners", reader->line,
                           POLYGON_MAX_CORNERS);
    return ARRAY_PUSH(&C_HEAP, reader->corners, (uint32_t)index) || refuse_line(reader, "out of memory");
}

static bool read_face(obj_reader *reader, size_t vertices_so_far) {
    reader->corners.count = 0;
    for (word found = next_word(reader); found.length; found = next_word(reader))
        if (!read_corner(reader, found, vertices_so_far))
            return false;
    if (reader->corners.count < 3)
        return refuse_line(reader, "a face needs at least three vertices");
    file_mesh *mesh = reader->mesh;
    size_t start = mesh->triangles.count, wanted = start + 3 * (size_t)(reader->corners.count - 2);
    if (wanted / 3 > MESH_FILE_MAX_ITEMS)
        return format_fail(reader->error, "has more than the limit of %d triangles", MESH_FILE_MAX_ITEMS);
    if (!ARRAY_RESIZE(&C_HEAP, mesh->triangles, wanted))
        return refuse_line(reader, "out of memory");
    polygon_triangulate(mesh->vertices.items, reader->corners.items, reader->corners.count,
                        mesh->triangles.items + start);
    return true;
}

static bool read_vertices(obj_reader *reader) {
    for (; *reader->at; next_line(reader)) {
        word keyword = next_word(reader);
        if (!utf8_is_valid(keyword.start, keyword.length)) /* or else a vertex or a face could be silently dropped */
            return refuse_word(reader, keyword, "is not UTF-8; save the file as UTF-8");
        if (is_keyword(keyword, "surf"))
            return refuse_line(reader, "free-form surfaces are not supported; export the model as polygons");
        if (!is_keyword(keyword, "v"))
            continue;
        if (++reader->vertex_total > MESH_FILE_MAX_ITEMS)
            return format_fail(reader->error, "has more than the limit of %d vertices", MESH_FILE_MAX_ITEMS);
        if (!read_vertex(reader))
            return false;
    }
    return reader->vertex_total ||
           format_fail(reader->error, "has no vertices; an OBJ file has lines like \"v 0 1 0\"");
}

static bool read_faces(obj_reader *reader) {
    for (size_t vertices_so_far = 0; *reader->at; next_line(reader)) {
        word keyword = next_word(reader);
        vertices_so_far += is_keyword(keyword, "v");
        if (is_keyword(keyword, "f") && !read_face(reader, vertices_so_far))
            return false;
    }
    return true;
}

/* Materials, normals, texture coordinates, groups, lines and points do not bear on collision, and are passed over. */
bool obj_read_text(const char *text, file_mesh *mesh, format_error *error) {
    *mesh = (file_mesh){0};
    obj_reader reader = {.at = text, .line = 1, .mesh = mesh, .error = error};
    bool done = read_vertices(&reader);
    reader.at = text;
    reader.line = 1;
    done = done && read_faces(&reader);
    ARRAY_RELEASE(&C_HEAP, reader.corners);
    if (!done)
        file_mesh_release(mesh);
    return done;
}

bool obj_read_file(const char *path, file_mesh *mesh, format_error *error) {
    *mesh = (file_mesh){0};
    file_text text;
    bool done = file_read_bytes(path, MESH_FILE_LIMIT_MIB, &text, error) && file_decode_ascii(&text, error) &&
                obj_read_text(text.bytes, mesh, error);
    free(text.bytes);
    return done;
}
