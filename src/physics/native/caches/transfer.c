#include "physics/native/caches/transfer.h"

bool transfer_turn(archive *file, quat *turn) {
    ARCHIVE_FLOATS(file, *turn, 2);
    float squared = turn->x * turn->x + turn->y * turn->y + turn->z * turn->z + turn->w * turn->w;
    return archive_require(file, fabsf(squared - 1) < 1e-3f);
}

/* From the last to the first, since edges are attached at the front. */
bool transfer_edges(transfer *work, edge *edges, size_t edge_count, uint32_t id, uint32_t *first) {
    uint32_t at = *first;
    while (at && edges[at].next)
        at = edges[at].next;
    while (archive_index(work->file, &at, edge_count) && at) {
        if (!work->loaded) {
            at = edges[at].previous;
        } else if (archive_require(work->file, at > 1 && edges[at].previous == EDGE_LOOSE && edges[at].body == id)) {
            edge_attach(edges, first, at, id);
            work->loose_edges--;
        }
    }
    return archive_ok(work->file);
}
