/* A shape's surface as a mesh. Its data is written once, however many colours it is shown in. */
#include <stdlib.h>

#include "base/memory.h"
#include "formats/files/little_endian.h"
#include "formats/gltf/export/exporter.h"
#include "formats/level/write/writer.h"
#include "shove/solids.h"

enum { TARGET_VERTICES = 34962, TARGET_INDICES = 34963 };

typedef struct face {
    uint32_t corners[3];
    uint32_t order;
    float color[3]; /* negative: that of the part or the object */
} face;

typedef struct surface {
    ARRAY(dvec3) points, normals; /* no normals: it is shaded flat */
    ARRAY(face) faces;
} surface;

static bool copy_mesh(const shove_shape_def *def, surface *made) {
    if (!ARRAY_RESIZE(&C_HEAP, made->points, def->point_count) ||
        !ARRAY_RESIZE(&C_HEAP, made->faces, def->triangle_count))
        return false;
    for (uint32_t i = 0; i < made->points.count; i++)
        made->points.items[i] = def->points[i];
    for (uint32_t i = 0; i < made->faces.count; i++)
        made->faces.items[i] =
            (face){{def->triangles[3 * i], def->triangles[3 * i + 1], def->triangles[3 * i + 2]}, i, {-1, -1, -1}};
    return true;
}

/* A vertex has one normal, so a point on a rim becomes several. `latest` has each point's last vertex, plus 1. */
static bool add_smooth_corner(surface *made, dvec3 point, const float normal[3], uint32_t *latest, uint32_t *corner) {
    dvec3 n = {normal[0], normal[1], normal[2]};
    if (!*latest || !is_zero(dvec3_sub(made->normals.items[*latest - 1], n))) {
        if (!ARRAY_PUSH(&C_HEAP, made->points, point) || !ARRAY_PUSH(&C_HEAP, made->normals, n))
            return false;
        *latest = made->points.count;
    }
    *corner = *latest - 1;
    return true;
}

static bool copy_skin(const shove_skin *skin, bool is_round, surface *made) {
    uint32_t *latest = memory_allocate(&C_HEAP, skin->point_count, sizeof *latest);
    bool done = latest && ARRAY_RESIZE(&C_HEAP, made->faces, skin->triangle_count);
    for (size_t i = 0; done && !is_round && i < skin->point_count; i++)
        done = ARRAY_PUSH(&C_HEAP, made->points, skin->points[i]);
    for (uint32_t i = 0; done && i < made->faces.count; i++) {
        const shove_skin_triangle *from = &skin->triangles[i];
        face *to = &made->faces.items[i];
        to->order = i;
        for (int k = 0; done && k < 3; k++) {
            uint32_t point = to->corners[k] = from->corners[k];
            to->color[k] = from->colored ? from->color[k] : -1;
            done = !is_round ||
                   add_smooth_corner(made, skin->points[point], from->normals[k], &latest[point], &to->corners[k]);
        }
    }
    memory_release(&C_HEAP, latest);
    return done;
}

static bool make_surface(gltf_export *out, const shove_shape *shape, const shove_shape_def *def, surface *made) {
    if (def->type == SHOVE_MESH)
        return copy_mesh(def, made) || gltf_no_memory(&out->job);
    const shove_skin *skin = shove_shape_surface(out->world, shape, out->sides);
    if (!skin)
        return gltf_fail(&out->job, NULL, "%s", shove_error(out->world));
    bool is_round = def->type < SHOVE_HULL && def->type != SHOVE_BOX && def->type != SHOVE_WEDGE;
    bool done = copy_skin(skin, is_round, made) || gltf_no_memory(&out->job);
    shove_skin_release(skin);
    return done;
}

/* For what has been written to the buffer since `start`. */
static json_t *new_accessor(gltf_export *out, long start, bool of_indices, size_t count) {
    long end = ftell(out->binary);
    if (end > (long)GLTF_FILE_LIMIT_MIB << 20)
        gltf_fail(&out->job, NULL, "would be larger than the limit of %d MiB", GLTF_FILE_LIMIT_MIB);
    json_t *view = json_pack("{sisIsIsi}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength",
                             (json_int_t)(end - start), "target", of_indices ? TARGET_INDICES : TARGET_VERTICES);
    return json_pack("{sIsisIss}", "bufferView", (json_int_t)gltf_add(&out->job, export_list(out, "bufferViews"), view),
                     "componentType", of_indices ? GLTF_U32 : GLTF_F32, "count", (json_int_t)count, "type",
                     of_indices ? "SCALAR" : "VEC3");
}

static json_t *keep_accessor(gltf_export *out, json_t *accessor) {
    return json_integer(gltf_add(&out->job, export_list(out, "accessors"), accessor));
}

static json_t *write_vectors(gltf_export *out, const dvec3 *vectors, size_t count) {
    long start = ftell(out->binary);
    for (size_t i = 0; i < count; i++) {
        write_f32(out->binary, (float)vectors[i].x);
        write_f32(out->binary, (float)vectors[i].y);
        write_f32(out->binary, (float)vectors[i].z);
    }
    return new_accessor(out, start, false, count);
}

/* The positions carry the shape that they came from: a program that rebuilds them drops it, or breaks its seal. */
static json_t *write_positions(gltf_export *out, const surface *made, json_t *exact) {
    json_t *accessor = write_vectors(out, made->points.items, made->points.count);
    vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    uint64_t hash = 0;
    for (uint32_t i = 0; i < made->points.count; i++) {
        low = vec3_min(low, vec3_from(made->points.items[i]));
        high = vec3_max(high, vec3_from(made->points.items[i]));
        hash = gltf_hash_point(hash, made->points.items[i]);
    }
    gltf_put(&out->job, accessor, "min", gltf_vector_json(dvec3_from(low)));
    gltf_put(&out->job, accessor, "max", gltf_vector_json(dvec3_from(high)));
    gltf_seal(&out->job, accessor, hash, exact);
    return keep_accessor(out, accessor);
}

static double linear_from(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : lesser(pow((srgb + 0.055) / 1.055, 2.4), 1);
}

static json_t *material_of(gltf_export *out, dvec3 color) {
    json_t *material =
        json_pack("{s{s[ffff]sfsf}}", "pbrMetallicRoughness", "baseColorFactor", linear_from(color.x),
                  linear_from(color.y), linear_from(color.z), 1.0, "metallicFactor", 0.0, "roughnessFactor", 0.8);
    return export_shared(out, export_list(out, "materials"), material);
}

static int compare_colors(const face *a, const face *b) {
    for (int i = 0; i < 3; i++)
        if (a->color[i] != b->color[i])
            return a->color[i] < b->color[i] ? -1 : 1;
    return 0;
}

static int compare_faces(const void *first, const void *second) {
    const face *a = first, *b = second;
    return compare_colors(a, b) ? compare_colors(a, b) : (a->order > b->order) - (a->order < b->order);
}

/* One primitive for each colour of its faces. */
static void write_primitives(gltf_export *out, surface *made, json_t *attributes, json_t *primitives) {
    qsort(made->faces.items, made->faces.count, sizeof(face), compare_faces);
    for (const face *first = made->faces.items, *end = first + made->faces.count, *at = first; at < end; first = at) {
        long start = ftell(out->binary);
        for (; at < end && compare_colors(first, at) == 0; at++)
            for (int k = 0; k < 3; k++)
                write_u32(out->binary, at->corners[k]);
        json_t *primitive = json_pack("{sOso}", "attributes", attributes, "indices",
                                      keep_accessor(out, new_accessor(out, start, true, 3 * (size_t)(at - first))));
        if (first->color[0] >= 0)
            gltf_put(&out->job, primitive, "material",
                     material_of(out, (dvec3){first->color[0], first->color[1], first->color[2]}));
        gltf_add(&out->job, primitives, primitive);
    }
}

/* Borrowed. */
static json_t *primitives_of(gltf_export *out, const shove_shape *shape) {
    char key[40];
    snprintf(key, sizeof key, "primitives %p", (const void *)shape);
    if (json_object_get(out->known, key))
        return json_object_get(out->known, key);
    const shove_shape_def *def = shove_shape_describe(out->world, shape);
    surface made = {0};
    if (make_surface(out, shape, def, &made) && made.faces.items) {
        json_t *exact = def->type == SHOVE_MESH ? json_object() : level_shape_json(out->world, shape);
        json_t *attributes = json_pack("{so}", "POSITION", write_positions(out, &made, exact));
        if (made.normals.count)
            gltf_put(&out->job, attributes, "NORMAL",
                     keep_accessor(out, write_vectors(out, made.normals.items, made.normals.count)));
        write_primitives(out, &made, attributes, gltf_list_in(&out->job, out->known, key));
        json_decref(attributes);
    }
    ARRAY_RELEASE(&C_HEAP, made.points);
    ARRAY_RELEASE(&C_HEAP, made.normals);
    ARRAY_RELEASE(&C_HEAP, made.faces);
    return json_object_get(out->known, key);
}

json_t *export_mesh(gltf_export *out, const shove_shape *shape, dvec3 color) {
    char key[120];
    snprintf(key, sizeof key, "mesh %p %a %a %a", (const void *)shape, color.x, color.y, color.z);
    if (json_object_get(out->known, key))
        return json_incref(json_object_get(out->known, key));
    json_t *primitives = json_deep_copy(primitives_of(out, shape)), *first = json_array_get(primitives, 0);
    if (color.x != SHOVE_UNSET && !json_object_get(first, "material"))
        gltf_put(&out->job, first, "material", material_of(out, color));
    json_t *index =
        json_integer(gltf_add(&out->job, export_list(out, "meshes"), json_pack("{so}", "primitives", primitives)));
    gltf_put(&out->job, out->known, key, json_incref(index));
    return index;
}
