/* The seams between a solid's cells, found by their links. */
#include "collide/seams/seams.h"
#include "geometry/solid/cell_set.h"

/* A solid's parts lie in a row and share a frame. A sliver has no part, so its neighbours stand in for it.
 * NOLINTNEXTLINE(misc-no-recursion): one level deep */
static void offer_links(const shape_part *part, uint32_t cell, seam_probe *probe) {
    const cell_set *whole = part->solid;
    for (uint32_t i = whole->link_starts[cell]; i < whole->link_starts[cell + 1]; i++) {
        uint32_t other = whole->links[i];
        if (other < whole->part_count && other != part->cell)
            seam_probe_offer(probe, part - part->cell + other, TRANSFORM_IDENTITY);
        else if (other >= whole->part_count && cell == part->cell)
            offer_links(part, other, probe);
    }
}

static void search_cells(void *context, seam_probe *probe) {
    const seam_pair *pair = context;
    const shape_part *part = pair->of_b ? pair->b : pair->a;
    offer_links(part, part->cell, probe);
}

void seams_mend_cells(const shape_part *a, const shape_part *b, transform pose, patch *found) {
    seam_pair pair = {.a = a, .b = b, .pose = pose, .search = search_cells, .context = &pair};
    if (a->solid)
        seams_mend_patch(&pair, found);
    pair.of_b = true;
    if (b->solid)
        seams_mend_patch(&pair, found);
}
