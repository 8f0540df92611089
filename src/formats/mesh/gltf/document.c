/* The container, the version, and the extensions without which a file cannot be read. */
#include "formats/mesh/gltf/document.h"

#include <stdlib.h>
#include <string.h>

#include "formats/files/little_endian.h"

static bool parse_text(gltf_document *doc, file_text *text) {
    format_error error;
    doc->root = file_decode_text(text, &error) ? json_read_text(text, &error) : NULL;
    return doc->root || gltf_fail(&doc->job, NULL, "%s", error.text);
}

static bool parse_chunk(gltf_document *doc, byte_span chunk) {
    while (chunk.length && chunk.bytes[chunk.length - 1] == 0) /* some writers pad with zeros in place of spaces */
        chunk.length--;
    file_text text = {calloc(chunk.length + 1, 1), chunk.length};
    if (!text.bytes)
        return gltf_no_memory(&doc->job);
    memcpy(text.bytes, chunk.bytes, chunk.length);
    bool done = parse_text(doc, &text);
    free(text.bytes);
    return done;
}

static bool read_chunks(gltf_document *doc, const unsigned char *bytes, size_t length) {
    for (size_t at = GLB_HEADER; at < length;) {
        if (length - at < GLB_CHUNK_HEADER || load_u32(bytes + at) > length - at - GLB_CHUNK_HEADER)
            return gltf_fail(&doc->job, NULL, "is damaged: the chunk at byte %zu runs past the end of the file", at);
        byte_span chunk = {bytes + at + GLB_CHUNK_HEADER, load_u32(bytes + at)};
        uint32_t type = load_u32(bytes + at + 4);
        if (!doc->root && (type != GLB_JSON || !parse_chunk(doc, chunk)))
            break;
        if (type == GLB_BIN && !doc->binary.bytes)
            doc->binary = chunk;
        at += GLB_CHUNK_HEADER + chunk.length;
    }
    return doc->root || gltf_fail(&doc->job, NULL, "is damaged: a GLB file starts with a chunk of JSON");
}

static bool read_container(gltf_document *doc) {
    const unsigned char *bytes = (const unsigned char *)doc->file.bytes;
    size_t length = doc->file.length;
    if (length == 0 || memcmp(bytes, "glTF", length < 4 ? length : 4) != 0)
        return parse_text(doc, &doc->file);
    if (length < GLB_HEADER)
        return gltf_fail(&doc->job, NULL, "is cut off: it ends within its header");
    if (load_u32(bytes + 4) != 2)
        return gltf_fail(&doc->job, NULL, "is GLB version %u, and only version 2 can be read", load_u32(bytes + 4));
    if (load_u32(bytes + 8) > length)
        return gltf_fail(&doc->job, NULL, "is cut off: it has %zu of its %u bytes", length, load_u32(bytes + 8));
    return read_chunks(doc, bytes, load_u32(bytes + 8));
}

static bool check_version(const gltf_record *root) {
    gltf_record asset = gltf_member(root, "asset");
    const char *version = gltf_text(&asset, "version"), *least = gltf_text(&asset, "minVersion");
    if (!version)
        return gltf_refuse(root, "is not a glTF file, which has \"asset\": {\"version\": \"2.0\"}");
    if (strncmp(version, "2.", 2) != 0)
        return gltf_refuse(root, "is glTF version %s, and only 2.0 can be read", quote(version).text);
    return !least || strcmp(least, "2.0") == 0 ||
           gltf_refuse(root, "needs glTF version %s, and only 2.0 can be read", quote(least).text);
}

bool gltf_knows_extension(const char *name) {
    return strcmp(name, GLTF_BODIES) == 0 || strcmp(name, GLTF_SHAPES) == 0 ||
           strcmp(name, "KHR_mesh_quantization") == 0;
}

/* Whether the extension leaves every shape, and its place, as the rest of the file says. */
static bool is_cosmetic(const char *name) {
    static const char *const families[] = {"_materials_", "_texture_", "_lights_", "_xmp",
                                           "_animation_", "_audio",    "_node_"};
    const char *topic = name + strcspn(name, "_");
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (strncmp(topic, families[i], strlen(families[i])) == 0)
            return true;
    return false;
}

static bool check_extensions(const gltf_record *root) {
    for (uint32_t i = 0; i < gltf_count(root, "extensionsRequired"); i++) {
        const char *name = json_string_value(json_array_get(json_object_get(root->json, "extensionsRequired"), i));
        if (!name)
            return gltf_refuse(root, "\"extensionsRequired\" must be a list of names");
        if (!gltf_knows_extension(name) && !is_cosmetic(name))
            return gltf_refuse(root, "needs the extension %s, which Shove does not read; export it without %s",
                               quote(name).text, strstr(name, "compression") ? "compression" : "that");
    }
    return true;
}

bool gltf_open(gltf_document *doc, diagnostics *log) {
    *doc = (gltf_document){.job = {log}};
    format_error error;
    if (!file_read_bytes(log->file, GLTF_FILE_LIMIT_MIB, &doc->file, &error))
        return gltf_fail(&doc->job, NULL, "%s", error.text);
    if (!read_container(doc))
        return false;
    gltf_record root = gltf_root(doc);
    if (!check_version(&root) || !check_extensions(&root))
        return false;
    for (uint32_t i = 0; i < gltf_count(&root, "buffers"); i++)
        if (!ARRAY_PUSH(&C_HEAP, doc->buffers, (gltf_buffer){0}))
            return gltf_no_memory(&doc->job);
    /* All are read now: a scene with a buffer that is cut off or elsewhere is refused whatever uses that buffer. */
    for (uint32_t i = 0; i < doc->buffers.count && !doc->job.failed; i++) {
        gltf_record buffer = gltf_item(&root, "buffers", i);
        if (gltf_has(&buffer, "uri") || i == 0)
            gltf_buffer_data(&buffer);
    }
    return !doc->job.failed && gltf_read_nodes(doc);
}

void gltf_close(gltf_document *doc) {
    for (uint32_t i = 0; i < doc->buffers.count; i++)
        free(doc->buffers.items[i].owned);
    ARRAY_RELEASE(&C_HEAP, doc->buffers);
    ARRAY_RELEASE(&C_HEAP, doc->nodes);
    ARRAY_RELEASE(&C_HEAP, doc->order);
    ARRAY_RELEASE(&C_HEAP, doc->marks);
    free(doc->file.bytes);
    json_decref(doc->root);
}

bool gltf_charge(gltf_document *doc, const location *where, size_t items) {
    doc->items_read += items;
    return doc->items_read <= GLTF_MAX_ITEMS
               ? !doc->job.failed
               : gltf_fail(&doc->job, where,
                           "the scene has more than the limit of %d vertices and triangles, counting each copy",
                           GLTF_MAX_ITEMS);
}
