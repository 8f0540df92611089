/* A buffer's bytes: in the GLB, in a data URI, or in a file inside the scene's folder. Nothing is ever fetched. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/json/packed.h"
#include "formats/mesh/gltf/document.h"

/* In place. A percent sign that starts no escape stands for itself, as careless writers mean it to. False if the text
 * would hold a zero byte. */
static bool percent_decode(char *text) {
    char *out = text;
    for (const char *at = text; *at; at++) {
        *out = *at;
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *out = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        if (*out++ == '\0')
            return false;
    }
    *out = '\0';
    return true;
}

/* "http:", "file:" and a drive letter alike: by RFC 3986, a relative path has no colon before its first slash. */
static bool has_scheme(const char *uri) { return uri[strcspn(uri, ":/\\")] == ':'; }

static bool read_data_uri(const char *uri, file_text *bytes, format_error *error) {
    static const char marker[] = ";base64";
    char *comma = strchr(uri, ',');
    size_t marker_length = strlen(marker);
    if (!comma || (size_t)(comma - uri) < marker_length ||
        strncasecmp(comma - marker_length, marker, marker_length) != 0)
        return format_fail(error, "is a data URI that is not in base 64");
    json_t *text = json_string_nocheck(comma + 1);
    bool done = text && unpack_bytes(text, bytes);
    json_decref(text);
    return done || format_fail(error, "%s", unless_out_of_memory("is a data URI whose base 64 is damaged or cut off"));
}

static bool read_local_file(const char *scene, const char *name, file_text *bytes, format_error *error) {
    if (has_scheme(name) || *name == '/' || *name == '\\')
        return format_fail(error, "is not a local file: it must be a path relative to the scene, within its folder");
    char *folder = file_folder(scene);
    if (!folder)
        return format_fail(error, "cannot be opened: %s", strerror(errno));
    char *path = file_resolve_within(folder, scene, name, error);
    free(folder);
    bool done = path && file_read_bytes(path, GLTF_FILE_LIMIT_MIB, bytes, error);
    free(path);
    return done;
}

static bool read_uri(const gltf_record *buffer, const char *uri, file_text *bytes) {
    format_error error = {"holds a zero byte"};
    char *decoded = strdup(uri);
    if (!decoded)
        return gltf_no_memory(&buffer->doc->job);
    bool embedded = strncasecmp(uri, "data:", 5) == 0;
    bool done =
        percent_decode(decoded) && (embedded ? read_data_uri(decoded, bytes, &error)
                                             : read_local_file(buffer->doc->job.log->file, decoded, bytes, &error));
    free(decoded);
    return done ||
           gltf_refuse(buffer, "\"uri\"%s%s: %s", embedded ? "" : " ", embedded ? "" : quote(uri).text, error.text);
}

static byte_span find_bytes(const gltf_record *buffer, gltf_buffer *slot) {
    gltf_document *doc = buffer->doc;
    const char *uri = gltf_text(buffer, "uri");
    file_text bytes = {0};
    if (!uri && buffer->index == 0 && doc->binary.bytes)
        return doc->binary;
    if (!uri)
        gltf_refuse(buffer, "has no \"uri\", and the file has no binary chunk for it");
    else if (read_uri(buffer, uri, &bytes))
        slot->owned = bytes.bytes;
    doc->buffer_bytes += bytes.length;
    if (doc->buffer_bytes > (size_t)GLTF_FILE_LIMIT_MIB << 20)
        gltf_refuse(buffer, "the buffers are larger than the limit of %d MiB in all", GLTF_FILE_LIMIT_MIB);
    return (byte_span){(const unsigned char *)slot->owned, bytes.length};
}

byte_span gltf_buffer_data(const gltf_record *buffer) {
    gltf_document *doc = buffer->doc;
    if (doc->job.failed || !gltf_require(buffer, "byteLength"))
        return (byte_span){0};
    gltf_buffer *slot = &doc->buffers.items[buffer->index];
    if (slot->data.bytes)
        return slot->data;
    uint32_t length = gltf_whole(buffer, "byteLength", 0);
    byte_span found = find_bytes(buffer, slot);
    if (found.length < length)
        gltf_refuse(buffer, "is cut off: it has %zu of its %u bytes", found.length, length);
    if (!doc->job.failed)
        slot->data = (byte_span){found.bytes, length};
    return slot->data;
}
