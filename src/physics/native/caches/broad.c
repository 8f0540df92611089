/* The broad phase: each proxy's boxes, and each tree's order. Orders decide which pair is found first, and which of two
 * equal hits a cast gives. */
#include "physics/native/caches/broad.h"

static bool transfer_box(archive *file, aabb *box) {
    bool empty = box->min.x > box->max.x;
    archive_flag(file, &empty);
    if (!empty)
        ARCHIVE_FLOATS(file, *box, MOST_LENGTH);
    else if (file->reading)
        *box = AABB_EMPTY;
    return archive_require(file,
                           empty || (box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z));
}

static void transfer_proxy(archive *file, native *self, uint32_t id) {
    proxy *it = &self->broad.proxies.items[id];
    aabb box = proxy_box(it);
    transfer_box(file, &box);
    it->min = box.min;
    it->max = box.max;
    ARCHIVE_FLOATS(file, it->extra_travel, MOST_LENGTH);
    transfer_box(file, &self->broad.places.items[id].paired);
    if (broad_is_hidden(&self->broad, id))
        archive_require(file, box.min.x > box.max.x && proxy_rests(it));
    else
        archive_require(file, box.min.x <= box.max.x);
}

/* A pair may still name it, and will report that it has left. */
static void transfer_retired(archive *file, body_part *part) {
    archive_word(file, &part->tag);
    shove_archive_bytes(file, &part->index, sizeof part->index);
    archive_flag(file, &part->surface.sensor);
}

static bool claim(archive *file, broad_phase *broad, uint32_t id, uint32_t home) {
    bool has_body = broad->proxies.items[id].body != 0;
    if (!archive_require(file, id && broad->places.items[id].home == PROXY_UNPLACED && has_body == (home < HOME_COUNT)))
        return false;
    broad->places.items[id].home = home;
    return true;
}

static void read_entries(archive *file, broad_phase *broad, proxy_home home, uint32_t count) {
    tree *filled = &broad->trees[home];
    if (!archive_has_memory(file, tree_reserve(filled, broad->allocator, count)))
        return;
    filled->holes = 0;
    for (uint32_t entry = 0, id = 0; entry < count && archive_index(file, &id, broad->proxies.count); entry++) {
        if (id && !claim(file, broad, id, home))
            return;
        broad->places.items[id].entry = tree_append(filled, id, proxy_box(&broad->proxies.items[id]));
        filled->holes += !id;
    }
}

/* Above the lowest level, boxes stay as large as they have ever been. */
static void transfer_upper_levels(archive *file, tree *of) {
    for (int level = 1; level < TREE_LEVELS; level++)
        for (uint32_t entry = 0; entry < of->levels[level - 1].count; entry++) {
            box_group *node = &of->levels[level].items[entry / TREE_FAN];
            aabb box = group_box(node, entry % TREE_FAN);
            if (transfer_box(file, &box) && file->reading)
                group_set_box(node, entry % TREE_FAN, box);
        }
}

static void transfer_tree(archive *file, broad_phase *broad, proxy_home home) {
    tree *it = &broad->trees[home];
    uint32_t count = it->ids.count, proxies = broad->proxies.count;
    archive_count(file, &count, sizeof(uint32_t));
    /* The active tree's scratch has the capacity for only so many holes. */
    archive_require(file, home != HOME_ACTIVE || count <= active_room(proxies));
    if (!file->reading)
        shove_archive_bytes(file, it->ids.items, count * sizeof(uint32_t));
    else if (archive_ok(file))
        read_entries(file, broad, home, count);
    if (archive_index(file, &it->sorted, (size_t)count + 1))
        transfer_upper_levels(file, it);
}

static void check_places(archive *file, native *self) {
    broad_phase *broad = &self->broad;
    for (uint32_t i = 0; i < broad->free_ids.count; i++)
        claim(file, broad, broad->free_ids.items[i], PROXY_FREE);
    for (uint32_t i = 0; i < broad->retired_ids.count; i++)
        claim(file, broad, broad->retired_ids.items[i], PROXY_RETIRED);
    for (uint32_t id = 1; id < broad->proxies.count; id++) {
        uint32_t home = broad->places.items[id].home;
        bool runs = self->nodes.items[proxy_body(self, id)] >= NODE_DRIVEN,
             rests = proxy_rests(&broad->proxies.items[id]);
        archive_require(file, home != PROXY_UNPLACED && (rests ? !runs || home == HOME_HIDDEN : home == HOME_ACTIVE));
    }
}

bool proxy_was_retired(const native *self, uint32_t id) { return self->broad.places.items[id].home == PROXY_RETIRED; }

bool transfer_broad_phase(transfer *work) {
    native *self = work->self;
    broad_phase *broad = &self->broad;
    archive *file = work->file;
    for (uint32_t id = 1; id < broad->proxies.count; id++)
        if (proxy_body(self, id))
            transfer_proxy(file, self, id);
    for (proxy_home home = HOME_ACTIVE; home < HOME_COUNT && archive_ok(file); home++)
        transfer_tree(file, broad, home);
    archive_indices(file, &broad->free_ids, broad->proxies.count);
    archive_indices(file, &broad->retired_ids, broad->proxies.count);
    for (uint32_t i = 0; i < broad->retired_ids.count && archive_ok(file); i++)
        transfer_retired(file, &self->parts.items[broad->retired_ids.items[i]]);
    uint32_t *counters[] = {&broad->moves_since_sort, &broad->active_sorts, &self->ordered_for_sort,
                            &self->pairs_out_of_order};
    for (size_t i = 0; i < sizeof counters / sizeof *counters; i++)
        shove_archive_bytes(file, counters[i], sizeof(uint32_t));
    ARCHIVE_FLOATS(file, broad->surface, 1e37f);
    ARCHIVE_FLOATS(file, broad->least_surface, 1e37f);
    archive_flag(file, &broad->stale);
    archive_flag(file, &broad->some_resting);
    if (work->loaded && archive_ok(file))
        check_places(file, self);
    return archive_ok(file);
}
