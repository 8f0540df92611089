#include "base/hash.h"
#include "formats/json/json.h"

static uint64_t hash_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        hash = hash_word(hash, (unsigned char)*text);
    return hash;
}

uint64_t json_hash_member(const char *key, uint64_t value_hash) { return hash_word(hash_text(key), value_hash); }

uint64_t json_hash(const json_t *json) {
    if (json_is_number(json))
        return hash_number(0, json_number_value(json));
    if (json_is_string(json))
        return hash_text(json_string_value(json));
    uint64_t hash = json_typeof(json);
    for (size_t i = 0; i < json_array_size(json); i++)
        hash = hash_word(hash, json_hash(json_array_get(json, i)));
    json_t *object = (json_t *)json; /* the iterators change nothing */
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        hash += json_hash_member(json_object_iter_key(at), json_hash(json_object_iter_value(at)));
    return hash;
}
