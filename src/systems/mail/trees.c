/* Storing and editing mail values. A table's room follows from its count, so a value needs no capacity. */
#include "systems/mail/values.h"
#include <stdlib.h>
#include <string.h>

static void *block_take(shove_world *world, size_t size) {
    return size <= SLAB_LARGEST ? slab_take(world->allocator, &world->texts.blocks, size)
                                : memory_allocate(world->allocator, size, 1);
}

static void block_return(shove_world *world, const void *block, size_t size) {
    if (size <= SLAB_LARGEST)
        slab_return(&world->texts.blocks, (void *)block, size);
    else
        memory_release(world->allocator, (void *)block);
}

/* In bytes. */
static size_t room_for(size_t item_count) {
    size_t capacity = 1;
    while (capacity < item_count)
        capacity *= 2;
    return item_count ? capacity * sizeof(shove_mail) : 0;
}

void mail_drop(shove_world *world, shove_mail *stored) {
    for (size_t i = 0; i < mail_item_count(stored); i++)
        mail_drop(world, (shove_mail *)&stored->items[i]);
    if (stored->type == SHOVE_MAIL_STRING)
        block_return(world, stored->bytes, (size_t)stored->count + 1);
    else if (mail_is_table(stored))
        block_return(world, stored->items, room_for(mail_item_count(stored)));
    *stored = (shove_mail){SHOVE_MAIL_NONE};
}

shove_status mail_check_key(shove_world *world, const shove_mail *key) {
    if (key->type == SHOVE_MAIL_INTEGER || (key->type == SHOVE_MAIL_STRING && (key->bytes || !key->count)))
        return SHOVE_OK;
    return world_fail(world, SHOVE_INVALID, "a key in \"mail\" must be a string or an integer");
}

static const char *leaf_fault(const shove_mail *value) {
    switch (value->type) {
    case SHOVE_MAIL_NUMBER:
        return isnan(value->number) ? "NaN" : NULL;
    case SHOVE_MAIL_VECTOR:
    case SHOVE_MAIL_ROTATION:
        return isfinite(value->vector.x) && isfinite(value->vector.y) && isfinite(value->vector.z) &&
                       (value->type == SHOVE_MAIL_VECTOR || isfinite(value->rotation.w))
                   ? NULL
                   : "a vector or rotation that is not finite";
    case SHOVE_MAIL_ID:
        return !value->id || id_kind(value->id) == SHOVE_KIND_OBJECT || id_kind(value->id) == SHOVE_KIND_JOINT
                   ? NULL
                   : "a room, a path or the world; keep its name";
    case SHOVE_MAIL_STRING:
    case SHOVE_MAIL_LIST:
    case SHOVE_MAIL_MAP:
        return value->count && !value->bytes ? "a null pointer" : NULL;
    default:
        return (unsigned)value->type > SHOVE_MAIL_MAP ? "a value of an unknown type" : NULL;
    }
}

/* `weight` bounds the walk, since a caller's tree may share its branches. */
static shove_status check(shove_world *world, const shove_mail *value, int depth, size_t *weight) {
    if (leaf_fault(value))
        return world_fail(world, SHOVE_INVALID, "\"mail\" cannot hold %s", leaf_fault(value));
    *weight += SHOVE_MAIL_VALUE_SIZE + (value->type == SHOVE_MAIL_STRING ? value->count : 0);
    if (*weight > SHOVE_MAX_MAIL + SHOVE_MAIL_VALUE_SIZE)
        return world_fail(world, SHOVE_INVALID, "\"mail\" can hold at most %d bytes", SHOVE_MAX_MAIL);
    if (mail_is_table(value) && depth >= SHOVE_MAX_MAIL_DEPTH)
        return world_fail(world, SHOVE_INVALID, "\"mail\" can be nested at most %d deep", SHOVE_MAX_MAIL_DEPTH);
    for (size_t i = 0; i < mail_item_count(value); i++) {
        const shove_mail *item = &value->items[i];
        if (item->type == SHOVE_MAIL_NONE)
            return world_fail(world, SHOVE_INVALID, "a list or map in \"mail\" cannot hold an empty value");
        bool is_key = value->type == SHOVE_MAIL_MAP && i % 2 == 0;
        if ((is_key && mail_check_key(world, item)) || check(world, item, depth + 1, weight))
            return world->status;
    }
    return SHOVE_OK;
}

static int compare_pairs(const void *a, const void *b) { return mail_compare_keys(a, b); }

static shove_status sort_pairs(shove_world *world, shove_mail *items, uint32_t count) {
    qsort(items, count, 2 * sizeof *items, compare_pairs);
    for (size_t i = 1; i < count; i++)
        if (mail_compare_keys(&items[2 * i - 2], &items[2 * i]) == 0)
            return world_fail(world, SHOVE_INVALID, "a map in \"mail\" has the same key twice");
    return SHOVE_OK;
}

/* What it leaves in `to` can be dropped, whether or not it failed. */
static shove_status store(shove_world *world, const shove_mail *from, shove_mail *to) {
    bool is_string = from->type == SHOVE_MAIL_STRING;
    if (!is_string && !mail_is_table(from)) {
        *to = *from;
        to->count = 0;
        return SHOVE_OK;
    }
    size_t size = is_string ? (size_t)from->count + 1 : room_for(mail_item_count(from));
    void *block = size ? block_take(world, size) : NULL;
    if (size && !block)
        return fail_for_memory(world);
    *to = (shove_mail){from->type, from->count, .items = block};
    if (!block || !from->count)
        return SHOVE_OK;
    if (is_string)
        memcpy(block, from->bytes, from->count);
    for (size_t i = 0; i < mail_item_count(from); i++)
        if (store(world, &from->items[i], (shove_mail *)block + i) != SHOVE_OK)
            return world->status;
    return from->type == SHOVE_MAIL_MAP ? sort_pairs(world, block, from->count) : SHOVE_OK;
}

shove_status mail_keep(shove_world *world, const shove_mail *value, int depth, shove_mail *stored) {
    size_t weight = 0;
    *stored = (shove_mail){SHOVE_MAIL_NONE};
    if (check(world, value, depth, &weight) == SHOVE_OK && store(world, value, stored) == SHOVE_OK)
        return SHOVE_OK;
    mail_drop(world, stored);
    return world->status;
}

static bool stays_list(const shove_mail *table, const shove_mail *key, bool removing, bool may_be_list) {
    if (!may_be_list || key->type != SHOVE_MAIL_INTEGER || (table->type == SHOVE_MAIL_MAP && table->count))
        return false;
    return removing ? key->integer == table->count : key->integer >= 1 && key->integer <= (int64_t)table->count + 1;
}

ptrdiff_t mail_growth(const shove_mail *table, const shove_mail *key, const shove_mail *value, bool may_be_list) {
    const shove_mail *old = shove_mail_find(table, *key);
    bool removing = value->type == SHOVE_MAIL_NONE;
    ptrdiff_t growth = (ptrdiff_t)mail_weight(value) - (old ? (ptrdiff_t)mail_weight(old) : 0);
    if (!old == removing || stays_list(table, key, removing, may_be_list))
        return growth;
    if (table->type == SHOVE_MAIL_LIST)
        growth += (ptrdiff_t)table->count * SHOVE_MAIL_VALUE_SIZE;
    return growth + (removing ? -1 : 1) * (ptrdiff_t)mail_weight(key);
}

/* Gives `changed` the room for its count: the table's own, if that is right. */
static bool make_room(shove_world *world, const shove_mail *table, shove_mail *changed) {
    bool spreading = table->type == SHOVE_MAIL_LIST && changed->type == SHOVE_MAIL_MAP;
    size_t size = room_for(mail_item_count(changed));
    bool same = size == room_for(mail_item_count(table)) && !spreading;
    changed->items = same ? table->items : size ? block_take(world, size) : NULL;
    return changed->items || !size;
}

/* Moves the table's entries into `changed`, which has one more or one fewer at `place`, and may share their room. */
static void move_entries(const shove_mail *table, const shove_mail *changed, size_t place) {
    shove_mail *to = (shove_mail *)changed->items;
    size_t width = changed->type == SHOVE_MAIL_MAP ? 2 : 1, added = changed->count > table->count;
    if (!to || !table->count)
        return;
    if (table->type == changed->type) {
        if (to != table->items)
            memcpy(to, table->items, place * width * sizeof *to);
        memmove(to + (place + added) * width, table->items + (place + !added) * width,
                (table->count - place - !added) * width * sizeof *to);
        return;
    }
    for (size_t i = 0; i < table->count; i++) {
        if (i == place && !added)
            continue;
        size_t at = i < place ? i : added ? i + 1 : i - 1;
        to[2 * at] = shove_mail_integer((int64_t)i + 1);
        to[2 * at + 1] = table->items[i];
    }
}

static size_t place_in(const shove_mail *table, const shove_mail *key) {
    if (table->type == SHOVE_MAIL_MAP)
        return mail_place_of(table, key);
    if (key->type != SHOVE_MAIL_INTEGER || key->integer > table->count)
        return table->count;
    return key->integer < 1 ? 0 : (size_t)key->integer - 1;
}

bool mail_put(shove_world *world, shove_mail *table, const shove_mail *key, shove_mail value, bool may_be_list) {
    shove_mail *old = (shove_mail *)shove_mail_find(table, *key), kept_key = {SHOVE_MAIL_NONE};
    bool removing = value.type == SHOVE_MAIL_NONE;
    if (!old == removing) {
        if (old) {
            mail_drop(world, old);
            *old = value;
        }
        return true;
    }
    bool as_list = stays_list(table, key, removing, may_be_list);
    size_t place = place_in(table, key);
    shove_mail changed = {as_list ? SHOVE_MAIL_LIST : SHOVE_MAIL_MAP, removing ? table->count - 1 : table->count + 1};
    if ((!removing && !as_list && store(world, key, &kept_key) != SHOVE_OK) || !make_room(world, table, &changed)) {
        mail_drop(world, &kept_key);
        return false;
    }
    if (old)
        mail_drop(world, old);
    if (old && table->type == SHOVE_MAIL_MAP)
        mail_drop(world, old - 1);
    move_entries(table, &changed, place);
    if (changed.items != table->items)
        block_return(world, table->items, room_for(mail_item_count(table)));
    shove_mail *items = (shove_mail *)changed.items;
    if (items && !removing && !as_list)
        items[2 * place] = kept_key;
    if (items && !removing)
        items[as_list ? place : 2 * place + 1] = value;
    *table = changed;
    return true;
}
