/* Typed arrays within buffers. They are read where they lie, so a huge count costs nothing until it is used. */
#include <string.h>

#include "formats/files/little_endian.h"
#include "formats/mesh/gltf/document.h"

/* 0 for what is not a component type. */
static size_t component_size(uint32_t type) {
    if (type == GLTF_I8 || type == GLTF_U8)
        return 1;
    return type == GLTF_I16 || type == GLTF_U16 ? 2 : type == GLTF_U32 || type == GLTF_F32 ? 4 : 0;
}

static double component_at(const unsigned char *at, uint32_t type, bool normalized) {
    switch (type) {
    case GLTF_I8:
        return normalized ? greater((int8_t)*at / 127.0, -1) : (int8_t)*at;
    case GLTF_U8:
        return normalized ? *at / 255.0 : *at;
    case GLTF_I16:
        return normalized ? greater((int16_t)load_u16(at) / 32767.0, -1) : (int16_t)load_u16(at);
    case GLTF_U16:
        return normalized ? load_u16(at) / 65535.0 : load_u16(at);
    case GLTF_U32:
        return load_u32(at);
    default:
        return load_f32(at);
    }
}

static byte_span view_data(const gltf_record *view) {
    if (!gltf_require(view, "buffer") || !gltf_require(view, "byteLength"))
        return (byte_span){0};
    gltf_record buffer = gltf_follow(view, "buffer", NULL, "buffers");
    byte_span whole = gltf_buffer_data(&buffer);
    unsigned long long offset = gltf_whole(view, "byteOffset", 0), length = gltf_whole(view, "byteLength", 0);
    if (whole.bytes && offset + length <= whole.length)
        return (byte_span){whole.bytes + offset, length};
    gltf_refuse(view, "reaches beyond its buffer: it ends at byte %llu of %zu", offset + length, whole.length);
    return (byte_span){0};
}

/* `source` has the "bufferView" and the "byteOffset". */
static gltf_column open_column(const gltf_record *source, uint32_t type, uint32_t width, uint32_t count) {
    size_t size = component_size(type) * width;
    gltf_column column = {NULL, size, type};
    gltf_record view = gltf_follow(source, "bufferView", NULL, "bufferViews");
    if (size == 0)
        gltf_refuse(source, "\"componentType\" must be 5120 to 5123, 5125 or 5126");
    if (!view.json)
        return column;
    byte_span data = view_data(&view);
    uint32_t stride = gltf_whole(&view, "byteStride", 0);
    column.stride = stride ? stride : size;
    uint64_t offset = gltf_whole(source, "byteOffset", 0);
    uint64_t end = count ? offset + (uint64_t)(count - 1) * column.stride + size : offset;
    if (column.stride < size || column.stride > 252)
        gltf_refuse(&view, "\"byteStride\" must be from %zu to 252, not %u", size, stride);
    else if (end > data.length)
        gltf_refuse(source, "reaches beyond its buffer: it ends at byte %llu, and bufferViews[%u] has %zu",
                    (unsigned long long)end, view.index, data.length);
    else if (data.bytes)
        column.bytes = data.bytes + offset;
    return column;
}

static double sparse_index(const gltf_accessor *accessor, uint32_t entry) {
    const gltf_column *indices = &accessor->sparse_indices;
    return component_at(indices->bytes + entry * indices->stride, indices->type, false);
}

static bool open_sparse(const gltf_record *sparse, gltf_accessor *accessor) {
    gltf_record indices = gltf_member(sparse, "indices"), values = gltf_member(sparse, "values");
    uint32_t count = gltf_whole(sparse, "count", 0), index_type = gltf_whole(&indices, "componentType", 0);
    if (!gltf_require(sparse, "count") || !gltf_require(&indices, "bufferView") || !gltf_require(&values, "bufferView"))
        return false;
    if (index_type != GLTF_U8 && index_type != GLTF_U16 && index_type != GLTF_U32)
        return gltf_refuse(&indices, "\"componentType\" must be 5121, 5123 or 5125");
    accessor->sparse_indices = open_column(&indices, index_type, 1, count);
    accessor->sparse_values = open_column(&values, accessor->dense.type, accessor->width, count);
    if (!gltf_charge(sparse->doc, gltf_location(sparse), count) || !accessor->sparse_indices.bytes)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (sparse_index(accessor, i) >= accessor->count ||
            (i > 0 && sparse_index(accessor, i) <= sparse_index(accessor, i - 1)))
            return gltf_refuse(&indices, "must rise, and stay below the accessor's count of %u", accessor->count);
    accessor->sparse_count = count;
    return true;
}

bool gltf_accessor_open(const gltf_record *container, const char *key, const char *type, gltf_accessor *accessor) {
    *accessor = (gltf_accessor){0};
    gltf_record source = gltf_follow(container, key, NULL, "accessors");
    if (!gltf_require(container, key) || !gltf_require(&source, "count") || !gltf_require(&source, "type"))
        return false;
    const char *found = gltf_text(&source, "type");
    if (!found || strcmp(found, type) != 0)
        return gltf_refuse(&source, "its \"type\" must be \"%s\", to serve as \"%s\"", type, key);
    accessor->width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (uint32_t)(type[3] - '0');
    accessor->count = gltf_whole(&source, "count", 0);
    accessor->normalized = gltf_flag(&source, "normalized");
    accessor->dense = open_column(&source, gltf_whole(&source, "componentType", 0), accessor->width, accessor->count);
    if (accessor->count > 3 * (size_t)GLTF_MAX_ITEMS)
        return gltf_refuse(&source, "\"count\" is above the limit of %d", 3 * GLTF_MAX_ITEMS);
    gltf_record sparse = gltf_member(&source, "sparse");
    return (!sparse.json || open_sparse(&sparse, accessor)) && !container->doc->job.failed;
}

/* Null where the element is all zeros. */
static const unsigned char *element_bytes(const gltf_accessor *accessor, uint32_t element) {
    for (uint32_t low = 0, high = accessor->sparse_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        double index = sparse_index(accessor, middle);
        if (index == element)
            return accessor->sparse_values.bytes + middle * accessor->sparse_values.stride;
        if (index < element)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->dense.bytes ? accessor->dense.bytes + element * accessor->dense.stride : NULL;
}

void gltf_accessor_read(const gltf_accessor *accessor, uint32_t element, double *numbers) {
    const unsigned char *at = element_bytes(accessor, element);
    uint32_t type = accessor->dense.type;
    for (uint32_t i = 0; i < accessor->width; i++)
        numbers[i] = at ? component_at(at + i * component_size(type), type, accessor->normalized) : 0;
}

dvec3 gltf_accessor_point(const gltf_accessor *accessor, uint32_t element) {
    double p[16] = {0};
    gltf_accessor_read(accessor, element, p);
    return (dvec3){p[0], p[1], p[2]};
}
