/* Stored mail values: trees in the world's memory. */
#ifndef SHOVE_SYSTEMS_MAIL_VALUES_H
#define SHOVE_SYSTEMS_MAIL_VALUES_H

#include "world/errors.h"

static inline bool mail_is_table(const shove_mail *it) {
    return it->type == SHOVE_MAIL_LIST || it->type == SHOVE_MAIL_MAP;
}
static inline size_t mail_item_count(const shove_mail *it) {
    return it->type == SHOVE_MAIL_MAP ? 2 * (size_t)it->count : it->type == SHOVE_MAIL_LIST ? it->count : 0;
}

/* What the value counts for inside a list or map. */
size_t mail_weight(const shove_mail *value);
int mail_compare_keys(const shove_mail *a, const shove_mail *b);
/* The first pair of a map whose key is not below this one. */
uint32_t mail_place_of(const shove_mail *map, const shove_mail *key);
bool mail_equal(const shove_mail *a, const shove_mail *b);
uint64_t mail_hash(const shove_world *world, const shove_mail *value, uint64_t hash);

shove_status mail_check_key(shove_world *world, const shove_mail *key);
/* Checks a caller's value, which is to stand inside `depth` tables, and stores a copy. */
shove_status mail_keep(shove_world *world, const shove_mail *value, int depth, shove_mail *stored);
void mail_drop(shove_world *world, shove_mail *stored);

/* Puts a stored value in a stored table, which takes it over unless memory runs out. A list that can no longer be one
 * becomes a map, and an empty map may become a list. `growth` is the change in the table's weight. */
ptrdiff_t mail_growth(const shove_mail *table, const shove_mail *key, const shove_mail *value, bool may_be_list);
bool mail_put(shove_world *world, shove_mail *table, const shove_mail *key, shove_mail value, bool may_be_list);

#endif
