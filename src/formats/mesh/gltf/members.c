/* The members of glTF's JSON objects, each checked as it is read. */
#include <stdarg.h>
#include <string.h>

#include "formats/json/inspect.h"
#include "formats/mesh/gltf/document.h"

/* With this bound, nothing that is worked out from a few of a file's numbers overflows. */
#define LARGEST_NUMBER 1e39

const location *gltf_location(const gltf_record *record) { return record->where.member ? &record->where : NULL; }

bool gltf_refuse(const gltf_record *about, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return gltf_fail(&about->doc->job, gltf_location(about), "%s", text);
}

/* Some writers give null for what they leave out. */
static json_t *value_of(const gltf_record *container, const char *key) {
    json_t *value = json_object_get(container->json, key);
    return json_is_null(value) ? NULL : value;
}

/* Whether the member is there and of the right form. */
static bool accept(const gltf_record *container, const char *key, bool fits, const char *form) {
    const json_t *value = value_of(container, key);
    return value && (fits || gltf_refuse(container, "\"%s\" must be %s, not %s", key, form, describe_json(value).text));
}

bool gltf_has(const gltf_record *container, const char *key) { return value_of(container, key) != NULL; }

bool gltf_require(const gltf_record *container, const char *key) {
    return gltf_has(container, key) || gltf_refuse(container, "\"%s\" is missing", key);
}

gltf_record gltf_root(gltf_document *doc) { return (gltf_record){doc, doc->root, .index = GLTF_NONE}; }

gltf_record gltf_member(const gltf_record *container, const char *key) {
    json_t *value = value_of(container, key);
    bool fits = accept(container, key, json_is_object(value), "{...}");
    return (gltf_record){container->doc, fits ? value : NULL, {gltf_location(container), key, NO_INDEX}, GLTF_NONE};
}

/* The extension's name is left out of locations, where it would only be noise. */
gltf_record gltf_extension_of(const gltf_record *container, const char *name) {
    gltf_record all = gltf_member(container, "extensions");
    return (gltf_record){container->doc, gltf_member(&all, name).json, container->where, container->index};
}

uint32_t gltf_count(const gltf_record *container, const char *key) {
    const json_t *list = value_of(container, key);
    return accept(container, key, json_is_array(list), "a list") ? (uint32_t)json_array_size(list) : 0;
}

gltf_record gltf_item(const gltf_record *container, const char *key, uint32_t index) {
    json_t *json = json_array_get(value_of(container, key), index);
    const char *name = json_string_value(json_object_get(json, "name"));
    gltf_record item = {container->doc, json, {gltf_location(container), key, index, name}, index};
    if (!json_is_object(json)) {
        gltf_refuse(&item, "must be {...}, not %s", json ? describe_json(json).text : "left out");
        item.json = NULL;
    }
    return item;
}

static bool is_whole(const json_t *json) {
    double value = json_number_value(json);
    return json_is_number(json) && value >= 0 && value < GLTF_NONE && value == floor(value);
}

uint32_t gltf_whole(const gltf_record *container, const char *key, uint32_t fallback) {
    const json_t *value = value_of(container, key);
    bool fits = accept(container, key, is_whole(value), "a whole number from 0 to 4294967294");
    return fits ? (uint32_t)json_number_value(value) : fallback;
}

gltf_record gltf_follow(const gltf_record *container, const char *key, const gltf_record *holder, const char *list) {
    gltf_record root = gltf_root(container->doc);
    holder = holder ? holder : &root;
    uint32_t index = gltf_whole(container, key, GLTF_NONE), count = gltf_count(holder, list);
    if (index < count)
        return gltf_item(holder, list, index);
    if (index != GLTF_NONE)
        gltf_refuse(container, "\"%s\" is %u, but the file has %u \"%s\", counted from 0", key, index, count, list);
    return (gltf_record){container->doc, NULL, container->where, GLTF_NONE};
}

uint32_t gltf_index_at(const gltf_record *container, const char *key, uint32_t index, uint32_t limit) {
    const json_t *item = json_array_get(value_of(container, key), index);
    if (is_whole(item) && json_number_value(item) < limit)
        return (uint32_t)json_number_value(item);
    gltf_refuse(container, "\"%s\"[%u] must be a whole number below %u, not %s", key, index, limit,
                describe_json(item).text);
    return GLTF_NONE;
}

bool gltf_flag(const gltf_record *container, const char *key) {
    const json_t *value = value_of(container, key);
    return accept(container, key, json_is_boolean(value), "true or false") && json_is_true(value);
}

const char *gltf_text(const gltf_record *container, const char *key) {
    const json_t *value = value_of(container, key);
    return accept(container, key, json_is_string(value), "text") ? json_string_value(value) : NULL;
}

int gltf_choice(const gltf_record *container, const char *key, const char *const *names) {
    const char *name = gltf_text(container, key);
    for (int i = 0; name && names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    if (name)
        gltf_refuse(container, "\"%s\" cannot be %s%s", key, quote(name).text, choice_hint(name, names).text);
    return -1;
}

double gltf_number(const gltf_record *container, const char *key, double fallback) {
    const json_t *value = value_of(container, key);
    if (!accept(container, key, json_is_number(value), "a number"))
        return fallback;
    return between(json_number_value(value), -LARGEST_NUMBER, LARGEST_NUMBER);
}

double gltf_amount(const gltf_record *container, const char *key, double fallback) {
    double value = gltf_number(container, key, fallback);
    return accept(container, key, value >= 0, "0 or more") ? value : fallback;
}

bool gltf_numbers(const gltf_record *container, const char *key, size_t count, double *numbers) {
    double read[16];
    bool fits = read_numbers(value_of(container, key), count, read);
    char form[32] = "";
    if (!fits && gltf_has(container, key))
        snprintf(form, sizeof form, "a list of %zu numbers", count);
    if (!accept(container, key, fits, form) || !fits)
        return false;
    for (size_t i = 0; i < count; i++)
        if (fabs(read[i]) > LARGEST_NUMBER)
            return gltf_refuse(container, "\"%s\" holds %g, which is too large", key, read[i]);
    memcpy(numbers, read, count * sizeof *numbers);
    return true;
}

dvec3 gltf_vector(const gltf_record *container, const char *key, dvec3 fallback) {
    double v[3] = {fallback.x, fallback.y, fallback.z};
    gltf_numbers(container, key, 3, v);
    return (dvec3){v[0], v[1], v[2]};
}

dquat gltf_rotation(const gltf_record *container, const char *key) {
    double q[4] = {0, 0, 0, 1};
    gltf_numbers(container, key, 4, q);
    double squared = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    dquat rotation = {q[0], q[1], q[2], q[3]};
    if (squared > 0.81 && squared < 1.21) /* one that is already of unit length keeps its bits */
        return fabs(squared - 1) < 1e-15 ? rotation : dquat_unit(rotation);
    gltf_refuse(container, "\"%s\" must be a quaternion of length 1, not %g", key, sqrt(squared));
    return (dquat){0, 0, 0, 1};
}
