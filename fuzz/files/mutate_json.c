/* Changes to a tree of JSON. What one input has under a name is remembered, and offered to others under that name. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "files/mutate.h"
#include "formats/json/packed.h"

enum { KEPT_FOR_A_NAME = 48, LEAST_PACKED = 32, DEEPEST = 40 };

/* A value, and where it is. The items of a list have the list's role. */
typedef struct spot {
    json_t *parent, *value;
    const char *key; /* null in a list */
    size_t index;
    const char *role, *parent_role;
} spot;

static const shove_allocator C_LIBRARY = {0};
static ARRAY(spot) spots;
static json_t *seen; /* by the role of an object, then by a member's name: a list of values */

static void list_spots(spot at, int depth) {
    if (!ARRAY_PUSH(&C_LIBRARY, spots, at) || depth == DEEPEST)
        return;
    /* A long list, as of a mesh, must not take all the attention. */
    size_t count = json_array_size(at.value);
    for (size_t i = 0; i < count; i++)
        if (any_below(count) < 8)
            list_spots((spot){at.value, json_array_get(at.value, i), NULL, i, at.role, at.parent_role}, depth + 1);
    for (void *it = json_object_iter(at.value); it; it = json_object_iter_next(at.value, it)) {
        const char *key = json_object_iter_key(it);
        list_spots((spot){at.value, json_object_iter_value(it), key, 0, key, at.role}, depth + 1);
    }
}

static spot any_spot(void) { return spots.items[any_below(spots.count)]; }

static spot any_spot_of(json_type type) {
    spot at = any_spot();
    for (int tries = 0; tries < 100 && json_typeof(at.value) != type; tries++)
        at = any_spot();
    return at;
}

static json_t *any_item(const json_t *list) { return json_array_get(list, any_below(json_array_size(list))); }

static void *any_member(json_t *object) {
    void *it = json_object_iter(object);
    for (size_t skip = any_below(json_object_size(object)); skip; skip--)
        it = json_object_iter_next(object, it);
    return it;
}

static json_t *member_or_new(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

static void remember(spot at) {
    if (!at.key)
        return;
    json_t *values = member_or_new(member_or_new(seen, at.parent_role, json_object), at.key, json_array);
    if (json_array_size(values) == KEPT_FOR_A_NAME)
        json_array_remove(values, any_below(KEPT_FOR_A_NAME));
    json_array_append_new(values, json_deep_copy(at.value));
}

/* Takes the value over. With null, the spot is removed. */
static void replace(spot at, json_t *value) {
    if (!at.parent)
        json_decref(value);
    else if (!value)
        (void)(at.key ? json_object_del(at.parent, at.key) : json_array_remove(at.parent, at.index));
    else if (at.key)
        json_object_iter_set_new(at.parent, json_object_key_to_iter(at.key), value);
    else
        json_array_set_new(at.parent, at.index, value);
}

/* A value that had this role here or in another input. */
static json_t *any_like(spot at) {
    for (int tries = one_in(2) ? 0 : 100; tries; tries--) {
        spot other = any_spot();
        if (other.value != at.value && !other.key == !at.key && strcmp(other.role, at.role) == 0)
            return json_deep_copy(other.value);
    }
    json_t *value = any_item(json_object_get(json_object_get(seen, at.parent_role), at.role));
    value = at.key ? value : any_item(value);
    return json_deep_copy(value ? value : at.value);
}

json_t *any_text(void) {
    spot at = any_spot_of(JSON_STRING);
    return json_is_string(at.value) && json_string_length(at.value) < 64 ? json_copy(at.value) : json_string("a");
}

/* Base 64 may follow a comma, as in a data URI. */
static bool change_packed(spot at) {
    const char *text = json_string_value(at.value), *comma = text ? strrchr(text, ',') : NULL;
    json_t *digits = json_string(comma ? comma + 1 : text);
    file_text bytes = {0};
    bool packed = json_string_length(digits) >= LEAST_PACKED && unpack_bytes(digits, &bytes);
    json_decref(digits);
    uint8_t *data = packed ? realloc(bytes.bytes, bytes.length + 16) : NULL;
    if (!data)
        return false;
    digits = pack_bytes(data, mutate_binary(data, bytes.length, bytes.length + 16));
    replace(at, json_sprintf("%.*s%s", comma ? (int)(comma + 1 - text) : 0, text, json_string_value(digits)));
    json_decref(digits);
    free(data);
    return true;
}

static void change_text(spot at) {
    char text[1100] = "";
    size_t length = json_string_length(at.value);
    if (!json_is_string(at.value) || length >= sizeof text || !one_in(3)) {
        replace(at, one_in(3) ? any_text() : any_like(at));
        return;
    }
    memcpy(text, json_string_value(at.value), length);
    length = LLVMFuzzerMutate((uint8_t *)text, length, one_in(20) || length > 1000 ? sizeof text : length + 16);
    replace(at, text_json(text, length));
}

/* The copy takes another name, since most must be unique. */
static void repeat_item(spot list) {
    json_t *copy = json_deep_copy(any_item(list.value));
    if (json_object_get(copy, "name") && !one_in(8))
        json_object_set_new(copy, "name", json_sprintf("%c", (int)('a' + any_below(26))));
    json_array_insert_new(list.value, one_in(2) ? json_array_size(list.value) : any_below(json_array_size(list.value)),
                          copy);
}

static void change_numbers(spot list) {
    double number = any_number(1);
    bool scales = one_in(2) && fabs(number) < 1e20;
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        json_t *item = json_array_get(list.value, i);
        if (json_is_real(item))
            json_real_set(item, scales ? json_real_value(item) * number : number);
        else
            change_numbers((spot){.value = item});
    }
}

static void add_member(spot object, member_maker *make_member) {
    if (!json_is_object(object.value) || (make_member && !one_in(3) && make_member(object.value, object.role)))
        return;
    void *it = any_member(json_object_get(seen, object.role));
    if (it)
        json_object_set_new(object.value, json_object_iter_key(it),
                            json_deep_copy(any_item(json_object_iter_value(it))));
}

static json_t *any_other_type(void) {
    static const char *const values[] = {"null", "true", "false", "[]", "{}", "\"\"", "0", "-1", "[[]]", "[{}]"};
    return one_in(4) ? json_deep_copy(any_spot().value)
                     : json_loads(values[any_below(sizeof values / sizeof *values)],
                                  JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
}

static void change_tree(member_maker *make_member) {
    spot at = any_spot();
    size_t choice = any_below(20);
    if (choice < 5) {
        at = any_spot_of(JSON_REAL);
        replace(at, json_real(any_number(json_real_value(at.value))));
    } else if (choice < 10) {
        add_member(any_spot_of(JSON_OBJECT), make_member);
    } else if (choice < 12) {
        replace(at, json_is_boolean(at.value) ? json_boolean(json_is_false(at.value)) : any_like(at));
    } else if (choice < 14) {
        change_text(any_spot_of(JSON_STRING));
    } else if (choice < 16) {
        replace(one_in(2) ? at : any_spot_of(JSON_OBJECT), NULL);
    } else if (choice < 18) {
        at = any_spot_of(JSON_OBJECT);
        repeat_item(json_is_array(at.parent) ? (spot){.value = at.parent} : any_spot_of(JSON_ARRAY));
    } else if (choice < 19) {
        change_numbers(any_spot_of(JSON_ARRAY));
    } else {
        replace(at, any_other_type());
    }
}

static bool change_any_packed(void) {
    for (uint32_t i = 0, start = (uint32_t)any_below(spots.count); i < spots.count; i++)
        if (change_packed(spots.items[(start + i) % spots.count]))
            return true;
    return false;
}

void mutate_json(json_t *document, member_maker *make_member) {
    seen = seen ? seen : json_object();
    do {
        spots.count = 0;
        list_spots((spot){.value = document, .role = "", .parent_role = ""}, 0);
        for (int i = 0; i < 6; i++)
            remember(any_spot());
        if (one_in(2) || !change_any_packed())
            change_tree(make_member);
    } while (one_in(3));
}

json_t *parse_json(const uint8_t *data, size_t size) {
    return json_loadb((const char *)data, size, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, NULL);
}
