/* Reading, comparing and copying mail values. */
#include "systems/mail/values.h"

#include "base/hash.h"

shove_mail shove_mail_integer(int64_t integer) { return (shove_mail){SHOVE_MAIL_INTEGER, .integer = integer}; }
shove_mail shove_mail_number(double number) { return (shove_mail){SHOVE_MAIL_NUMBER, .number = number}; }

shove_mail shove_mail_text(const char *text) {
    return text ? (shove_mail){SHOVE_MAIL_STRING, (uint32_t)strnlen(text, SHOVE_MAX_MAIL), .bytes = text}
                : (shove_mail){SHOVE_MAIL_NONE};
}

size_t mail_weight(const shove_mail *value) {
    if (value->type == SHOVE_MAIL_NONE)
        return 0;
    size_t weight = SHOVE_MAIL_VALUE_SIZE + (value->type == SHOVE_MAIL_STRING ? value->count : 0);
    for (size_t i = 0; i < mail_item_count(value); i++)
        weight += mail_weight(&value->items[i]);
    return weight;
}

size_t shove_mail_size(const shove_mail *value) {
    return value ? mail_weight(value) - (mail_is_table(value) ? SHOVE_MAIL_VALUE_SIZE : 0) : 0;
}

int mail_compare_keys(const shove_mail *a, const shove_mail *b) {
    if (a->type != b->type)
        return a->type < b->type ? -1 : 1;
    if (a->type == SHOVE_MAIL_INTEGER)
        return (a->integer > b->integer) - (a->integer < b->integer);
    uint32_t shorter = a->count < b->count ? a->count : b->count;
    int order = shorter ? memcmp(a->bytes, b->bytes, shorter) : 0;
    return order ? order : (a->count > b->count) - (a->count < b->count);
}

uint32_t mail_place_of(const shove_mail *map, const shove_mail *key) {
    uint32_t low = 0, high = map->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (mail_compare_keys(&map->items[2 * middle], key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const shove_mail *shove_mail_find(const shove_mail *table, shove_mail key) {
    if (!table || !mail_is_table(table) || (key.type != SHOVE_MAIL_INTEGER && key.type != SHOVE_MAIL_STRING))
        return NULL;
    if (table->type == SHOVE_MAIL_LIST) {
        bool inside = key.type == SHOVE_MAIL_INTEGER && key.integer >= 1 && key.integer <= table->count;
        return inside ? &table->items[key.integer - 1] : NULL;
    }
    uint32_t place = mail_place_of(table, &key);
    bool found = place < table->count && mail_compare_keys(&table->items[2 * place], &key) == 0;
    return found ? &table->items[2 * place + 1] : NULL;
}

/* The bytes that make up a value which holds no others. */
static size_t leaf_bytes(const shove_mail *value, const void **bytes) {
    static const size_t SIZES[SHOVE_MAIL_MAP + 1] = {
        [SHOVE_MAIL_BOOLEAN] = sizeof(bool),        [SHOVE_MAIL_INTEGER] = sizeof(int64_t),
        [SHOVE_MAIL_NUMBER] = sizeof(double),       [SHOVE_MAIL_VECTOR] = sizeof(shove_vec3),
        [SHOVE_MAIL_ROTATION] = sizeof(shove_quat), [SHOVE_MAIL_ID] = sizeof(shove_id)};
    *bytes = value->type == SHOVE_MAIL_STRING ? (const void *)value->bytes : &value->rotation;
    return value->type == SHOVE_MAIL_STRING ? value->count : SIZES[value->type];
}

bool mail_equal(const shove_mail *a, const shove_mail *b) {
    const void *ours = NULL, *theirs = NULL;
    size_t size = leaf_bytes(a, &ours);
    if (a->type != b->type || mail_item_count(a) != mail_item_count(b) || size != leaf_bytes(b, &theirs))
        return false;
    for (size_t i = 0; i < mail_item_count(a); i++)
        if (!mail_equal(&a->items[i], &b->items[i]))
            return false;
    return !size || memcmp(ours, theirs, size) == 0;
}

uint64_t mail_hash(const shove_world *world, const shove_mail *value, uint64_t hash) {
    hash = hash_word(hash, (uint64_t)value->count << 8 | value->type);
    switch (value->type) {
    case SHOVE_MAIL_BOOLEAN:
        return hash_word(hash, value->boolean);
    case SHOVE_MAIL_INTEGER:
        return hash_word(hash, (uint64_t)value->integer);
    case SHOVE_MAIL_NUMBER:
        return hash_number(hash, value->number);
    case SHOVE_MAIL_ID:
        return hash_word(hash, shove_exists(world, value->id) ? value->id : SHOVE_NO_ID);
    case SHOVE_MAIL_STRING:
        for (uint32_t i = 0; i < value->count; i++)
            hash = hash_word(hash, (unsigned char)value->bytes[i]);
        return hash;
    case SHOVE_MAIL_VECTOR:
    case SHOVE_MAIL_ROTATION:
        hash = hash_number(hash_number(hash_number(hash, value->vector.x), value->vector.y), value->vector.z);
        return value->type == SHOVE_MAIL_ROTATION ? hash_number(hash, value->rotation.w) : hash;
    default:
        for (size_t i = 0; i < mail_item_count(value); i++)
            hash = mail_hash(world, &value->items[i], hash);
        return hash;
    }
}

static void measure(const shove_mail *value, size_t *values, size_t *bytes) {
    *values += 1;
    *bytes += value->type == SHOVE_MAIL_STRING ? (size_t)value->count + 1 : 0;
    for (size_t i = 0; i < mail_item_count(value); i++)
        measure(&value->items[i], values, bytes);
}

static void copy_into(shove_mail *to, const shove_mail *from, shove_mail **values, char **bytes) {
    *to = *from;
    if (from->type == SHOVE_MAIL_STRING) {
        to->bytes = from->count ? memcpy(*bytes, from->bytes, from->count) : *bytes;
        *bytes += from->count + 1;
    } else if (mail_is_table(from)) {
        shove_mail *items = *values;
        to->items = items;
        *values += mail_item_count(from);
        for (size_t i = 0; i < mail_item_count(from); i++)
            copy_into(&items[i], &from->items[i], values, bytes);
    }
}

static const shove_allocator STANDARD = {0};

shove_mail *shove_mail_copy(const shove_allocator *allocator, const shove_mail *value) {
    size_t value_count = 0, byte_count = 0;
    if (!value)
        return NULL;
    measure(value, &value_count, &byte_count);
    shove_mail *copy = memory_allocate(allocator ? allocator : &STANDARD, value_count * sizeof *copy + byte_count, 1);
    if (copy) {
        shove_mail *values = copy + 1;
        char *bytes = (char *)(copy + value_count);
        copy_into(copy, value, &values, &bytes);
    }
    return copy;
}

void shove_mail_release(const shove_allocator *allocator, shove_mail *copy) {
    memory_release(allocator ? allocator : &STANDARD, copy);
}

void shove_mail_translate(shove_mail *copy, shove_id (*translate)(void *context, shove_id id), void *context) {
    if (copy->type == SHOVE_MAIL_ID)
        copy->id = translate(context, copy->id);
    for (size_t i = 0; i < mail_item_count(copy); i++)
        shove_mail_translate((shove_mail *)&copy->items[i], translate, context);
}
