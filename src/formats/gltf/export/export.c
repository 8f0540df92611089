/* The scene as a whole, and the file around it. */
#include "formats/gltf/export/export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/files/little_endian.h"
#include "formats/files/system.h"
#include "formats/gltf/export/exporter.h"
#include "formats/json/packed.h"
#include "formats/save/world.h"

json_t *export_extension_list(gltf_export *out, const char *extension, const char *name) {
    gltf_job *job = &out->job;
    return gltf_list_in(job, gltf_object_in(job, gltf_object_in(job, out->root, "extensions"), extension), name);
}

json_t *export_physics(gltf_export *out, json_t *node) {
    gltf_object_in(&out->job, gltf_object_in(&out->job, out->root, "extensions"), GLTF_BODIES);
    return gltf_object_in(&out->job, gltf_object_in(&out->job, node, "extensions"), GLTF_BODIES);
}

json_t *export_node_at(gltf_export *out, uint32_t index) { return json_array_get(export_list(out, "nodes"), index); }

dvec3 export_within(dvec3 v, double most) {
    return (dvec3){between(v.x, -most, most), between(v.y, -most, most), between(v.z, -most, most)};
}

uint32_t export_node(gltf_export *out, json_t *parent, shove_pose pose, dvec3 scale) {
    gltf_job *job = &out->job;
    json_t *node = json_object();
    if (!is_zero(pose.position))
        gltf_put(job, node, "translation", gltf_vector_json(pose.position));
    dquat q = pose.rotation; /* rounding can leave a component just beyond 1, which the schema forbids */
    if (!is_identity_rotation(q))
        gltf_put(job, node, "rotation",
                 gltf_rotation_json(
                     (dquat){between(q.x, -1, 1), between(q.y, -1, 1), between(q.z, -1, 1), between(q.w, -1, 1)}));
    if (!is_unit_scale(scale))
        gltf_put(job, node, "scale", gltf_vector_json(scale));
    uint32_t index = gltf_add(job, export_list(out, "nodes"), node);
    json_t *scene = json_array_get(export_list(out, "scenes"), 0);
    gltf_add(job, parent ? gltf_list_in(job, parent, "children") : gltf_list_in(job, scene, "nodes"),
             json_integer(index));
    if (index >= GLTF_MAX_NODES)
        gltf_fail(job, NULL, "would have more than the limit of %d nodes", GLTF_MAX_NODES);
    return index;
}

json_t *export_shared(gltf_export *out, json_t *list, json_t *entry) {
    char key[64];
    snprintf(key, sizeof key, "entry %p %" PRIx64, (void *)list, entry ? json_hash(entry) : 0);
    json_t *index = json_object_get(out->known, key);
    if (index && json_equal(json_array_get(list, (size_t)json_integer_value(index)), entry)) {
        json_decref(entry);
        return json_incref(index);
    }
    index = json_integer(gltf_add(&out->job, list, entry));
    gltf_put(&out->job, out->known, key, json_incref(index));
    return index;
}

void export_loss(gltf_export *out, const char *what) { gltf_put(&out->job, out->losses, what, json_true()); }

void export_name(gltf_export *out, json_t *node, json_t *rest) {
    if (json_is_string(json_object_get(rest, "name"))) {
        gltf_copy(&out->job, node, rest, "name");
        json_object_del(rest, "name");
    }
}

static void export_things(gltf_export *out) {
    shove_world *world = out->world;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id && !out->job.failed; id = shove_next(world, id)) {
        shove_value scale = {0};
        shove_get(world, id, "scale", &scale);
        uint64_t *slot = keymap_add(&C_HEAP, &out->object_nodes, (keymap_key){id});
        shove_pose pose = shove_object_pose(world, id);
        pose.position = export_within(pose.position, SHOVE_MAX_POSITION);
        if (slot)
            *slot = export_node(out, NULL, pose, scale.vector);
        else
            gltf_no_memory(&out->job);
    }
    uint32_t index = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_OBJECT); id && !out->job.failed;
         id = shove_next(world, id), index++)
        export_object(out, id, export_node_at(out, index),
                      json_array_get(json_object_get(out->level, "objects"), index));
    index = 0;
    for (shove_id id = shove_first(world, SHOVE_KIND_JOINT); id && !out->job.failed;
         id = shove_next(world, id), index++)
        export_joint(out, id, json_array_get(json_object_get(out->level, "joints"), index));
}

static void export_rest_of_level(gltf_export *out) {
    static const char *const mapped[] = {"shove", "objects", "joints", "shapes", NULL};
    json_t *rest = out->level, *settings = json_object_get(rest, "world");
    for (const char *const *key = mapped; *key; key++)
        json_object_del(rest, *key);
    if (shove_step_count(out->world) == 0)
        json_object_del(rest, "clock");
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at))
        export_loss(out, json_object_iter_key(at));
    if (json_object_size(settings) == 0)
        json_object_del(rest, "world");
    for (void *at = json_object_iter(rest); at; at = json_object_iter_next(rest, at))
        if (json_object_iter_value(at) != json_object_get(rest, "world"))
            export_loss(out, json_object_iter_key(at));
    if (json_object_size(rest))
        gltf_put_extra(&out->job, out->root, "level", json_incref(rest));
}

static void finish_scene(gltf_export *out) {
    json_t *extensions = json_object_get(out->root, "extensions");
    for (void *at = json_object_iter(extensions); at; at = json_object_iter_next(extensions, at))
        gltf_add(&out->job, export_list(out, "extensionsUsed"), json_string(json_object_iter_key(at)));
    name_list lost = {""};
    for (void *at = json_object_iter(out->losses); at; at = json_object_iter_next(out->losses, at))
        name_list_add(&lost, json_object_iter_key(at));
    if (*lost.text)
        gltf_warn(&out->job, NULL, "kept only in \"extras\", which other programs do not read: %s", lost.text);
}

static void add_buffer(gltf_export *out, const file_text *data, bool embeds) {
    json_t *buffer = json_pack("{sI}", "byteLength", (json_int_t)data->length);
    json_t *packed = embeds ? pack_bytes(data->bytes, data->length) : NULL;
    if (embeds)
        gltf_put(&out->job, buffer, "uri",
                 packed ? json_sprintf("data:application/octet-stream;base64,%s", json_string_value(packed)) : NULL);
    json_decref(packed);
    gltf_add(&out->job, export_list(out, "buffers"), buffer);
}

/* In a GLB it is padded with spaces. */
static file_text json_text(gltf_export *out, bool binary) {
    file_text text = {0};
    FILE *stream = system_open_memory_stream(&text);
    if (stream) {
        (binary ? json_write_inline : json_write)(stream, out->root);
        fprintf(stream, "%*s", binary ? (int)(-ftell(stream) & 3) : 0, "");
    }
    if (!stream || !system_close_memory_stream(stream, &text))
        gltf_no_memory(&out->job);
    return text;
}

static void write_chunk(FILE *file, uint32_t type, const file_text *data) {
    write_u32(file, (uint32_t)data->length);
    write_u32(file, type);
    fwrite(data->bytes, 1, data->length, file);
}

static size_t count_objects(json_t *json) {
    size_t count = json_is_object(json);
    for (size_t i = 0; i < json_array_size(json); i++)
        count += count_objects(json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        count += count_objects(json_object_iter_value(at));
    return count;
}

/* Every item in the buffer has four bytes, so it needs no padding. */
static void write_file(gltf_export *out, FILE *file, const file_text *data, bool binary) {
    if (data->length)
        add_buffer(out, data, !binary);
    if (count_objects(out->root) > JSON_MAX_OBJECTS)
        gltf_warn(&out->job, NULL, "has more than %d JSON objects, so Shove will not read it again", JSON_MAX_OBJECTS);
    file_text text = out->job.failed ? (file_text){0} : json_text(out, binary);
    size_t length = text.length +
                    (binary ? GLB_HEADER + GLB_CHUNK_HEADER + (data->length ? GLB_CHUNK_HEADER + data->length : 0) : 0);
    if (length > (size_t)GLTF_FILE_LIMIT_MIB << 20)
        gltf_fail(&out->job, NULL, "would be larger than the limit of %d MiB", GLTF_FILE_LIMIT_MIB);
    if (!out->job.failed && binary) {
        write_u32(file, GLB_MAGIC);
        write_u32(file, 2);
        write_u32(file, (uint32_t)length);
        write_chunk(file, GLB_JSON, &text);
        if (data->length)
            write_chunk(file, GLB_BIN, data);
    } else if (!out->job.failed) {
        fwrite(text.bytes, 1, text.length, file);
    }
    free(text.bytes);
}

bool gltf_write_world(FILE *file, shove_world *world, bool binary, int sides, diagnostics *log) {
    file_text data = {0};
    gltf_export out = {
        {log},
        world,
        sides,
        level_describe(world),
        json_pack("{s{ssss}sis[{}]}", "asset", "version", "2.0", "generator", "Shove", "scene", 0, "scenes"),
        .known = json_object(),
        .filters = json_object(),
        .losses = json_object(),
        .binary = system_open_memory_stream(&data),
        .last_friction = SHOVE_UNSET};
    if (out.level && out.root && out.binary) {
        export_filters(&out);
        export_things(&out);
        export_rest_of_level(&out);
        finish_scene(&out);
    }
    if (!out.binary || !system_close_memory_stream(out.binary, &data) || !out.level || !out.root)
        gltf_no_memory(&out.job);
    write_file(&out, file, &data, binary);
    free(data.bytes);
    keymap_release(&C_HEAP, &out.object_nodes);
    json_t *held[] = {out.level, out.root, out.known, out.filters, out.losses};
    for (size_t i = 0; i < sizeof held / sizeof *held; i++)
        json_decref(held[i]);
    return !out.job.failed;
}
