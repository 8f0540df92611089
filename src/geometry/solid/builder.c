/* Finding which cells touch, and merging them. */
#include "geometry/solid/builder.h"

#include "base/hash.h"

solid_builder builder_start(csg_context *csg, const cell_set *old) {
    static const cell_set nothing = {0};
    solid_builder self = {csg, old ? old : &nothing};
    if (ARRAY_RESIZE(&csg->scratch, self.merged_into, self.old->cell_count))
        for (uint32_t node = 0; node < self.merged_into.count; node++)
            self.merged_into.items[node] = node;
    return self;
}

void builder_add_nodes(solid_builder *self) {
    polytope_list given = self->fresh;
    self->fresh = (polytope_list){0};
    for (uint32_t i = 0; i < given.count && csg_ok(self->csg); i++)
        if (given.items[i])
            polytope_divide(self->csg, given.items[i], CELL_MAX_FACES, &self->fresh);
    for (uint32_t i = 0; i < self->fresh.count; i++)
        CSG_PUSH(self->csg, self->merged_into, self->old->cell_count + i);
}

/* The fresh nodes' faces by their planes. Chains count from 1. */
typedef struct filed_face {
    const plane *plane;
    uint32_t node, face, next;
} filed_face;

typedef struct face_file {
    uint32_t *chains, mask;
    filed_face *faces;
} face_file;

static uint32_t *chain_of(const face_file *file, const plane *p) {
    uint64_t normal =
        (uint64_t)p->normal[0] * 0x10000001b3u + (uint64_t)p->normal[1] * 0x2000003u + (uint64_t)p->normal[2];
    return &file->chains[hash_word(hash_word(0, normal), (uint64_t)p->offset) >> 32 & file->mask];
}

static face_file file_fresh_faces(const solid_builder *self) {
    uint32_t count = 0, size = 16;
    for (uint32_t i = 0; i < self->fresh.count; i++)
        count += self->fresh.items[i]->face_count;
    while (size < 2 * count)
        size *= 2;
    face_file file = {CSG_ARRAY(self->csg, uint32_t, size), size - 1, CSG_ARRAY(self->csg, filed_face, count)};
    uint32_t filed = 0;
    for (uint32_t i = 0; file.chains && file.faces && i < self->fresh.count; i++)
        for (uint32_t face = 0; face < self->fresh.items[i]->face_count; face++) {
            const plane *p = &self->fresh.items[i]->faces[face].plane;
            uint32_t *chain = chain_of(&file, p);
            file.faces[filed] = (filed_face){p, self->old->cell_count + i, face, *chain};
            *chain = ++filed;
        }
    return file;
}

/* To the fresh nodes after it, which come first in each chain. */
static void link_node(solid_builder *self, const face_file *file, uint32_t node) {
    const polytope *form = node_form(self, node);
    for (uint32_t face = 0; face < form->face_count && csg_spend(self->csg, 2); face++) {
        plane opposite = plane_opposite(&form->faces[face].plane);
        for (uint32_t i = *chain_of(file, &opposite); i && file->faces[i - 1].node > node;
             i = file->faces[i - 1].next) {
            const filed_face *other = &file->faces[i - 1];
            const polytope *facing = node_form(self, other->node);
            self->csg->work++;
            if (!plane_equal(other->plane, &opposite) || !aabb_overlaps(form->bounds, facing->bounds))
                continue;
            self->csg->work += 15;
            if (polytope_faces_overlap(form, face, facing, other->face))
                CSG_PUSH(self->csg, self->links, (cell_link){node, other->node, form->faces[face].plane});
        }
    }
}

void builder_link(solid_builder *self, const index_array *near) {
    if (!csg_ok(self->csg))
        return;
    face_file file = file_fresh_faces(self);
    for (uint32_t i = 0; i < self->fresh.count && csg_ok(self->csg); i++)
        link_node(self, &file, self->old->cell_count + i);
    for (uint32_t i = 0; i < near->count && csg_ok(self->csg); i++)
        link_node(self, &file, near->items[i]);
}

/* Whether all of b is inside a's faces but the one between them, and shared planes have one colour. */
static bool continues(const polytope *a, uint32_t between, const polytope *b) {
    for (uint32_t i = a->starts[between]; i < a->starts[between + 1]; i++) /* only these can fail, as both are convex */
        if (polytope_reaches(b, &a->faces[a->corners[i].across].plane, 1))
            return false;
    for (uint32_t face = 0; face < a->face_count; face++) {
        int same = polytope_find_face(b, &a->faces[face].plane);
        if (same >= 0 && b->faces[same].color != a->faces[face].color)
            return false;
    }
    return true;
}

/* Null unless the union is convex and can be one cell. */
static polytope *merged(csg_context *csg, const polytope *a, const polytope *b, const plane *between) {
    plane opposite = plane_opposite(between);
    int from_a = polytope_find_face(a, between), from_b = polytope_find_face(b, &opposite);
    if (from_a < 0 || from_b < 0 ||
        a->starts[from_a + 1] - a->starts[from_a] != b->starts[from_b + 1] - b->starts[from_b])
        return NULL;
    if (!csg_spend(csg, 5 + (a->vertex_count + b->vertex_count) / 2) || !matter_equal(&a->matter, &b->matter) ||
        !continues(a, (uint32_t)from_a, b) || !continues(b, (uint32_t)from_b, a))
        return NULL;
    aabb box = aabb_union(a->bounds, b->bounds);
    polytope *whole = polytope_box(
        csg, aabb_grow(box, 1e-3f + 1e-2f * vec3_length(aabb_half(box)) + 1e-6f * vec3_length(aabb_center(box))), 0,
        &a->matter);
    for (uint32_t face = 0; face < a->face_count; face++)
        whole = (int)face == from_a ? whole : polytope_clip(csg, whole, &a->faces[face]);
    for (uint32_t face = 0; face < b->face_count; face++)
        if ((int)face != from_b && polytope_find_face(a, &b->faces[face].plane) < 0)
            whole = polytope_clip(csg, whole, &b->faces[face]);
    if (whole && whole->face_count <= CELL_MAX_FACES)
        return whole;
    polytope_discard(csg, whole);
    return NULL;
}

void builder_merge(solid_builder *self) {
    csg_context *csg = self->csg;
    for (bool first = true, changed = true; changed && csg_spend(csg, self->links.count); first = false) {
        changed = false;
        for (uint32_t i = 0; i < self->links.count && csg_ok(csg); i++) {
            cell_link *link = &self->links.items[i];
            uint32_t a = node_now(self, link->a), b = node_now(self, link->b), node = self->merged_into.count;
            if (a == b || (!first && a == link->a && b == link->b))
                continue;
            link->a = a;
            link->b = b;
            polytope *whole = merged(csg, node_form(self, a), node_form(self, b), &link->between);
            if (!whole || !ARRAY_PUSH(&csg->scratch, self->fresh, whole) ||
                !ARRAY_PUSH(&csg->scratch, self->merged_into, node))
                continue;
            self->merged_into.items[a] = self->merged_into.items[b] = node;
            changed = true;
        }
    }
}
