/* From a soup of triangles to a connected surface, in time that grows in step with its size. */
#include "base/hash.h"
#include "geometry/mesh/corners.h"
#include "geometry/mesh/draft.h"

#include <string.h>

/* Open addressing. A slot holds an index plus 1. */
typedef struct index_table {
    uint32_t *slots;
    size_t mask;
} index_table;

static index_table make_table(const shove_allocator *allocator, size_t items) {
    size_t size = 16;
    while (size < 2 * items)
        size *= 2;
    return (index_table){memory_allocate(allocator, size, sizeof(uint32_t)), size - 1};
}

static size_t first_slot(index_table table, int64_t a, int64_t b, int64_t c) {
    return (size_t)hash_word(hash_word(hash_word(0, (uint64_t)a), (uint64_t)b), (uint64_t)c) & table.mask;
}

/* Cells are 16 tolerances wide, and shifted so that round coordinates are not on their borders. */
static int64_t cell_of(const mesh_draft *draft, float coordinate, double tolerances) {
    return (int64_t)floor((coordinate / draft->tolerance + tolerances) / 16 + 0.37);
}

static uint32_t find_in_cell(const mesh_draft *draft, index_table table, size_t slot, vec3 p) {
    for (; table.slots[slot]; slot = (slot + 1) & table.mask)
        if (largest_magnitude(dvec3_from(vec3_sub(draft->vertices[table.slots[slot] - 1], p))) <= draft->tolerance)
            return table.slots[slot];
    return 0;
}

static uint32_t weld_vertex(const mesh_draft *draft, index_table table, uint32_t vertex) {
    vec3 p = draft->vertices[vertex];
    int64_t low[3] = {cell_of(draft, p.x, -1), cell_of(draft, p.y, -1), cell_of(draft, p.z, -1)};
    int64_t high[3] = {cell_of(draft, p.x, 1), cell_of(draft, p.y, 1), cell_of(draft, p.z, 1)};
    for (int64_t x = low[0]; x <= high[0]; x++)
        for (int64_t y = low[1]; y <= high[1]; y++)
            for (int64_t z = low[2]; z <= high[2]; z++) {
                uint32_t found = find_in_cell(draft, table, first_slot(table, x, y, z), p);
                if (found)
                    return found - 1;
            }
    size_t slot = first_slot(table, cell_of(draft, p.x, 0), cell_of(draft, p.y, 0), cell_of(draft, p.z, 0));
    while (table.slots[slot])
        slot = (slot + 1) & table.mask;
    table.slots[slot] = vertex + 1;
    return vertex;
}

bool draft_weld(mesh_draft *draft) {
    index_table table = make_table(draft->allocator, draft->vertex_count);
    uint32_t *welded = memory_allocate(draft->allocator, draft->vertex_count, sizeof *welded);
    bool ok = table.slots && welded;
    for (uint32_t i = 0; ok && i < draft->vertex_count; i++)
        welded[i] = weld_vertex(draft, table, i);
    for (uint32_t f = 0; ok && f < draft->face_count; f++)
        for (int i = 0; i < 3; i++)
            draft->faces[f].vertices[i] = welded[draft->faces[f].vertices[i]];
    memory_release(draft->allocator, welded);
    memory_release(draft->allocator, table.slots);
    return ok;
}

/* Enters the face in the table as number `index`, unless it repeats one there. */
static bool enter_face(mesh_draft *draft, index_table table, const draft_face *face, uint32_t index) {
    uint32_t key[3], other_key[3];
    bool winding = sort_corners(face->vertices, key);
    size_t slot = first_slot(table, key[0], key[1], key[2]);
    for (; table.slots[slot]; slot = (slot + 1) & table.mask) {
        draft_face *other = &draft->faces[table.slots[slot] - 1];
        bool other_winding = sort_corners(other->vertices, other_key);
        if (memcmp(key, other_key, sizeof key) == 0) {
            other->two_sided = other->two_sided || winding != other_winding;
            return false;
        }
    }
    table.slots[slot] = index + 1;
    return true;
}

static bool is_sliver(const mesh_draft *draft, const draft_face *face) {
    dvec3 c[3];
    draft_corners(draft, face, c);
    double longest = 0;
    for (int i = 0; i < 3; i++)
        longest = greater(longest, squared_length(dvec3_sub(c[i], c[(i + 1) % 3])));
    double least_height_squared = greater(draft->tolerance * draft->tolerance / 4, 1e-13 * longest);
    return squared_length(area_vector(c[0], c[1], c[2])) <= least_height_squared * longest;
}

static bool drop_needless_faces(mesh_draft *draft) {
    index_table table = make_table(draft->allocator, draft->face_count);
    if (!table.slots)
        return false;
    uint32_t kept = 0;
    for (uint32_t f = 0; f < draft->face_count; f++) {
        draft_face face = draft->faces[f];
        const uint32_t *v = face.vertices;
        if (v[0] == v[1] || v[1] == v[2] || v[2] == v[0] || !enter_face(draft, table, &face, kept))
            continue;
        face.sliver = is_sliver(draft, &face);
        draft->faces[kept++] = face;
    }
    draft->face_count = kept;
    memory_release(draft->allocator, table.slots);
    return true;
}

static uint32_t side_end(const mesh_draft *draft, uint32_t side, bool higher) {
    const uint32_t *v = draft->faces[side / 3].vertices;
    uint32_t tail = v[side % 3], head = v[(side + 1) % 3];
    return (tail > head) == higher ? tail : head;
}

static uint32_t *twin_of(mesh_draft *draft, uint32_t side) { return &draft->faces[side / 3].twins[side % 3]; }

/* Pairs the sides in a list, which all have the same lower vertex. `seen` holds, for each higher vertex, the first side
 * that reached it plus 1. */
static void pair_sides(mesh_draft *draft, uint32_t first, const uint32_t *next, uint32_t *seen) {
    for (uint32_t link = first; link; link = next[link - 1]) {
        uint32_t side = link - 1, *earlier = &seen[side_end(draft, side, true)];
        if (!*earlier) {
            *earlier = link;
            *twin_of(draft, side) = SIDE_ALONE;
            continue;
        }
        uint32_t *earlier_twin = twin_of(draft, *earlier - 1);
        if (*earlier_twin == SIDE_ALONE) {
            *earlier_twin = side;
            *twin_of(draft, side) = *earlier - 1;
            continue;
        }
        if (*earlier_twin != SIDE_CROWDED)
            *twin_of(draft, *earlier_twin) = SIDE_CROWDED;
        *earlier_twin = *twin_of(draft, side) = SIDE_CROWDED;
    }
    for (uint32_t link = first; link; link = next[link - 1])
        seen[side_end(draft, link - 1, true)] = 0;
}

bool draft_connect(mesh_draft *draft) {
    if (!drop_needless_faces(draft))
        return false;
    uint32_t sides = 3 * draft->face_count;
    uint32_t *first = memory_allocate(draft->allocator, 2 * (size_t)draft->vertex_count + sides, sizeof *first);
    if (!first)
        return false;
    uint32_t *seen = first + draft->vertex_count, *next = seen + draft->vertex_count;
    for (uint32_t side = 0; side < sides; side++) {
        uint32_t *list = &first[side_end(draft, side, false)];
        next[side] = *list;
        *list = side + 1;
    }
    for (uint32_t vertex = 0; vertex < draft->vertex_count; vertex++)
        pair_sides(draft, first[vertex], next, seen);
    memory_release(draft->allocator, first);
    return true;
}
