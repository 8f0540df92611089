#include "formats/gltf/builder.h"

#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "shove/fields.h"

/* Exact fields are copied to each user of their record, so a file may not give any number of them. */
enum { MOST_EXACT_MEMBERS = 64 };

void gltf_put(gltf_job *job, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new_nocheck(object, key, value) != 0)
        gltf_no_memory(job);
}

uint32_t gltf_add(gltf_job *job, json_t *list, json_t *value) {
    uint32_t index = (uint32_t)json_array_size(list);
    if (json_array_append_new(list, value) != 0)
        gltf_no_memory(job);
    return index;
}

json_t *gltf_object_in(gltf_job *job, json_t *object, const char *key) {
    if (!json_object_get(object, key))
        gltf_put(job, object, key, json_object());
    return json_object_get(object, key);
}

json_t *gltf_list_in(gltf_job *job, json_t *object, const char *key) {
    if (!json_object_get(object, key))
        gltf_put(job, object, key, json_array());
    return json_object_get(object, key);
}

void gltf_copy(gltf_job *job, json_t *to, const json_t *from, const char *key) {
    json_t *value = json_object_get(from, key);
    if (value)
        gltf_put(job, to, key, json_incref(value));
}

void gltf_merge(gltf_job *job, json_t *to, const json_t *from, bool replaces) {
    json_t *object = (json_t *)from; /* Jansson's iterators change nothing */
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (replaces || !json_object_get(to, json_object_iter_key(at)))
            gltf_put(job, to, json_object_iter_key(at), json_incref(json_object_iter_value(at)));
}

json_t *gltf_duplicate(gltf_job *job, const json_t *object) {
    json_t *copy = json_object();
    gltf_merge(job, copy, object, true);
    return copy;
}

json_t *gltf_vector_json(dvec3 v) { return json_pack("[fff]", v.x + 0.0, v.y + 0.0, v.z + 0.0); }

json_t *gltf_rotation_json(dquat q) { return json_pack("[ffff]", q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0); }

json_t *gltf_extra(const json_t *container, const char *key) {
    return json_object_get(json_object_get(json_object_get(container, "extras"), "shove"), key);
}

void gltf_put_extra(gltf_job *job, json_t *container, const char *key, json_t *value) {
    gltf_put(job, gltf_object_in(job, gltf_object_in(job, container, "extras"), "shove"), key, value);
}

void gltf_seal(gltf_job *job, json_t *container, uint64_t hash, json_t *exact) {
    gltf_put_extra(job, container, "exact", exact);
    gltf_put_extra(job, container, "seal", json_sprintf("%016" PRIx64, hash));
}

json_t *gltf_unseal(const json_t *container, uint64_t hash) {
    char expected[17];
    snprintf(expected, sizeof expected, "%016" PRIx64, hash);
    const char *seal = json_string_value(gltf_extra(container, "seal"));
    json_t *exact = gltf_extra(container, "exact");
    bool is_record = json_is_object(exact) && json_object_size(exact) <= MOST_EXACT_MEMBERS;
    return is_record && seal && strcmp(seal, expected) == 0 ? exact : NULL;
}

uint64_t gltf_hash_record(const json_t *record) {
    uint64_t hash = 0;
    json_t *object = (json_t *)record; /* Jansson's iterators change nothing */
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, "extras") != 0 && strcmp(key, "name") != 0)
            hash += json_hash_member(key, json_hash(json_object_iter_value(at)));
    }
    return hash;
}

uint64_t gltf_hash_point(uint64_t hash, dvec3 p) {
    return hash_number(hash_number(hash_number(hash, (float)p.x), (float)p.y), (float)p.z);
}

const char *gltf_combine_name(shove_combine mode) {
    return shove_field_find(SHOVE_KIND_OBJECT, "friction_combine")->choices[mode];
}

void name_list_add(name_list *list, const char *name) {
    size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", name);
}
