/* Each body's list of proxies, and which parts are hidden. Geometries and trees are worked out again. */
#include "physics/native/caches/trees.h"

#include "physics/native/bodies/roles.h"
#include "physics/native/broad/part_tree.h"
#include "physics/native/broad/parts.h"

/* In a part's `next`, while reading: it is exposed, and waits to be put in its body's list. */
#define UNLISTED UINT32_MAX

static void list_in_order(native *self, uint32_t id) {
    uint32_t *link_to = &self->bodies.items[id].first_proxy;
    FOR_EACH_OWNER (owner, self, id)
        for (uint32_t part = first_part(self, owner); part; part = self->parts.items[part].sibling) {
            *link_to = part;
            link_to = &self->parts.items[part].next;
        }
    *link_to = 0;
}

/* Returns how many are exposed. */
static uint32_t transfer_exposure(transfer *work, uint32_t id) {
    native *self = work->self;
    uint32_t exposed = 0;
    FOR_EACH_OWNER (owner, self, id)
        for (uint32_t part = first_part(self, owner); part && proxy_body(self, part) == id;
             part = self->parts.items[part].sibling) {
            bool hidden = broad_is_hidden(&self->broad, part);
            archive_flag(work->file, &hidden);
            archive_flag(work->file, &self->tree_nodes.items[part].wanted);
            exposed += !hidden;
            if (work->loaded) {
                self->broad.places.items[part].home = hidden ? HOME_HIDDEN : PROXY_UNPLACED;
                self->parts.items[part].next = hidden ? 0 : UNLISTED;
            }
        }
    return exposed;
}

static void transfer_list(transfer *work, uint32_t id, uint32_t count) {
    native *self = work->self;
    uint32_t *link_to = &self->parts.items[self->bodies.items[id].first_proxy].next;
    for (; count > 0; count--) {
        uint32_t part = *link_to;
        archive_index(work->file, &part, self->broad.proxies.count);
        if (!archive_require(work->file, proxy_body(self, part) == id && self->parts.items[part].next == UNLISTED))
            return;
        *link_to = part;
        link_to = &self->parts.items[part].next;
        *link_to = work->loaded ? 0 : *link_to;
    }
}

static bool adopt_box(transfer *work, uint32_t id, uint32_t box) {
    native *self = work->self;
    body *holder = &self->bodies.items[id];
    if (!archive_require(work->file,
                         !proxy_body(self, box) && !is_member(holder) && holder->motion != SHOVE_MOTION_STATIC) ||
        !archive_has_memory(work->file, tree_nodes_reserve(self, self->broad.proxies.count)))
        return false;
    self->broad.proxies.items[box].body = id;
    self->parts.items[box] = (body_part){.index = TREE_BOX, .sibling = holder->first_proxy};
    holder->first_proxy = box;
    tree_build(self, id);
    return true;
}

static void transfer_proxies(transfer *work, uint32_t id) {
    native *self = work->self;
    const body *holder = &self->bodies.items[id];
    bool dirty = holder->role == ROLE_COMPOSITE && assembly_of(self, id)->dirty;
    uint32_t box = is_tree_box(self, holder->first_proxy) ? holder->first_proxy : 0;
    archive_index(work->file, &box, self->broad.proxies.count);
    if (!box && work->loaded && !dirty)
        list_in_order(self, id);
    if (!box || (work->loaded && !adopt_box(work, id, box)))
        return;
    uint32_t exposed = transfer_exposure(work, id);
    transfer_list(work, id, dirty ? 0 : exposed);
}

bool transfer_trees(transfer *work) {
    native *self = work->self;
    for (uint32_t id = 1; work->loaded && id < self->bodies.count; id++)
        if (self->bodies.items[id].role != ROLE_COMPOSITE)
            parts_set_geometries(self, id);
    for (uint32_t id = 1; id < self->bodies.count && archive_ok(work->file); id++) {
        const body *it = &self->bodies.items[id];
        if (it->live && (it->role == ROLE_COMPOSITE || (it->role != ROLE_MOVING && it->shape)))
            transfer_proxies(work, id);
    }
    return archive_ok(work->file);
}
