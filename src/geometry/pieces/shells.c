/* A mesh's connected shells, and which of them bound a solid. Artists build a model from shells that run into each
 * other, and leave out the faces that nobody can see. */
#include "base/hash.h"
#include "base/union_find.h"
#include "geometry/mesh/inside.h"
#include "geometry/pieces/splitter.h"

#include <string.h>

/* A finer mesh is coarsened, and one of more shells is taken as a single shell. */
enum { MOST_VERTICES = 8192, MOST_FACES = 4 * MOST_VERTICES, VERTEX_SLOTS = 2 * MOST_VERTICES, MOST_SHELLS = 512 };
/* A shell is solid if at most MOST_ESCAPES of these rays from its back get out of the mesh. */
enum { BACK_RAYS = 256, MOST_ESCAPES = 2 };

typedef struct shell {
    double volume, area; /* the volume is negative for a cavity */
    dvec3 middle;
    aabb bounds;
    uint32_t face_count, component;
    uint32_t seen, rays, escapes;
} shell;

static bool same_cell(vec3 a, vec3 b, double width) {
    return floor(a.x / width) == floor(b.x / width) && floor(a.y / width) == floor(b.y / width) &&
           floor(a.z / width) == floor(b.z / width);
}

/* The first vertex that fell in the point's cell, or MOST_VERTICES if there is no room for another. */
static uint32_t vertex_for(mesh_draft *draft, uint32_t *slots, vec3 point, double width) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = hash_number(hash, floor(vec3_at(point, axis) / width));
    uint32_t slot = (uint32_t)(hash >> 32) % VERTEX_SLOTS;
    for (; slots[slot]; slot = (slot + 1) % VERTEX_SLOTS)
        if (same_cell(draft->vertices[slots[slot] - 1], point, width))
            return slots[slot] - 1;
    if (draft->vertex_count == MOST_VERTICES)
        return MOST_VERTICES;
    draft->vertices[draft->vertex_count] = point;
    slots[slot] = ++draft->vertex_count;
    return slots[slot] - 1;
}

/* Vertex clustering (Rossignac and Borrel, 1993). False if cells of this width leave too much. */
static bool cluster(mesh_draft *draft, const mesh *source, uint32_t *slots, double width) {
    memset(slots, 0, VERTEX_SLOTS * sizeof *slots);
    draft->vertex_count = draft->face_count = 0;
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        draft_face face = {.source = i};
        uint32_t *v = face.vertices;
        for (int k = 0; k < 3; k++)
            if ((v[k] = vertex_for(draft, slots, source->triangles[i].corners[k], width)) == MOST_VERTICES)
                return false;
        if (v[0] == v[1] || v[1] == v[2] || v[2] == v[0])
            continue;
        if (draft->face_count == MOST_FACES)
            return false;
        draft->faces[draft->face_count++] = face;
    }
    return true;
}

static bool fill_draft(splitter *self) {
    const mesh *source = self->whole->mesh;
    mesh_draft *draft = &self->draft;
    size_t faces = source->triangle_count < MOST_FACES ? source->triangle_count : MOST_FACES;
    draft->vertices = memory_allocate(self->allocator, 3 * faces, sizeof *draft->vertices);
    draft->faces = memory_allocate(self->allocator, faces, sizeof *draft->faces);
    self->normals = memory_allocate(self->allocator, faces, sizeof *self->normals);
    uint32_t *slots = memory_allocate_unset(self->allocator, VERTEX_SLOTS, sizeof *slots);
    bool ok = draft->vertices && draft->faces && self->normals && slots;
    for (double width = draft->tolerance; ok && !cluster(draft, source, slots, width); self->coarsened = true)
        width = greater(1.3 * width, self->flat);
    memory_release(self->allocator, slots);
    ok = ok && draft_connect(draft);
    for (uint32_t i = 0; ok && i < draft->face_count; i++) {
        dvec3 c[3], given = dvec3_from(source->triangles[draft->faces[i].source].normal);
        draft_corners(draft, &draft->faces[i], c);
        self->normals[i] = draft->faces[i].sliver ? given : dvec3_unit_or(area_vector(c[0], c[1], c[2]), given);
    }
    return ok;
}

/* Writes each vertex's shell, and returns how many there are. */
static uint32_t number_shells(const mesh_draft *draft, uint32_t *parents, uint32_t *numbers) {
    for (uint32_t v = 0; v < draft->vertex_count; v++)
        parents[v] = v;
    for (const draft_face *face = draft->faces; face < draft->faces + draft->face_count; face++)
        for (int k = 1; k < 3; k++) {
            uint32_t root = find_root(parents, face->vertices[0]);
            parents[find_root(parents, face->vertices[k])] = root;
        }
    uint32_t count = 0;
    for (uint32_t f = 0; f < draft->face_count; f++) {
        uint32_t root = find_root(parents, draft->faces[f].vertices[0]);
        numbers[root] = numbers[root] ? numbers[root] : ++count;
    }
    for (uint32_t v = 0; v < draft->vertex_count; v++)
        numbers[v] = numbers[find_root(parents, v)];
    for (uint32_t v = 0; v < draft->vertex_count; v++)
        numbers[v] = count > MOST_SHELLS || !numbers[v] ? 0 : numbers[v] - 1;
    return count > MOST_SHELLS ? 1 : count;
}

static fragment whole_face(const splitter *self, uint32_t face) {
    fragment whole = {.sides = {0, 1, 2}, .count = 3, .face = face};
    draft_corners(&self->draft, &self->draft.faces[face], whole.corners);
    return whole;
}

/* Spreads the shell's rays over its faces. They leave by a direction that is spread about the face's back. */
static void cast_from_back(const splitter *self, const fragment *face, shell *owner) {
    dvec3 back = reversed(self->normals[face->face]);
    dvec3 from = dvec3_add_scaled(fragment_middle(face), back, 8 * self->draft.tolerance);
    owner->seen++;
    for (; owner->rays * owner->face_count < owner->seen * BACK_RAYS && owner->escapes <= MOST_ESCAPES; owner->rays++) {
        uint64_t bits = hash_word(hash_word(1, owner->rays), 1);
        dvec3 aside = {(double)(bits & 1023) - 511.5, (double)(bits >> 20 & 1023) - 511.5,
                       (double)(bits >> 40 & 1023) - 511.5};
        dvec3 ray = dvec3_unit_or(dvec3_add_scaled(back, dvec3_unit_or(aside, back), 0.99), back);
        owner->escapes += !mesh_blocks(self->whole->mesh, from, ray);
    }
}

static void measure_shells(const splitter *self, const uint32_t *numbers, shell *shells) {
    const mesh_draft *draft = &self->draft;
    for (uint32_t f = 0; f < draft->face_count; f++) {
        shell *it = &shells[numbers[draft->faces[f].vertices[0]]];
        fragment face = whole_face(self, f);
        double area = dvec3_length(fragment_area(&face)) / 2;
        it->area += area;
        it->middle = blend(it->middle, fragment_middle(&face), it->area > 0 ? area / it->area : 1);
        it->bounds = it->face_count++ ? it->bounds : AABB_EMPTY;
        for (int k = 0; k < 3; k++) {
            vec3 corner = draft->vertices[draft->faces[f].vertices[k]];
            it->bounds = aabb_union(it->bounds, (aabb){corner, corner});
        }
    }
    for (uint32_t f = 0; f < draft->face_count; f++) {
        shell *it = &shells[numbers[draft->faces[f].vertices[0]]];
        fragment face = whole_face(self, f);
        it->volume += dvec3_dot(fragment_area(&face), dvec3_sub(face.corners[0], it->middle)) / 6;
        if (!self->whole->mesh->closed)
            cast_from_back(self, &face, it);
    }
}

static bool is_solid(const splitter *self, const shell *it) {
    return it->escapes <= MOST_ESCAPES && it->volume > it->area * self->draft.tolerance;
}

/* The smallest solid shell in which this one is a cavity, or else itself. */
static uint32_t find_container(const splitter *self, const shell *shells, uint32_t count, uint32_t inner) {
    const shell *it = &shells[inner];
    aabb most = aabb_around(aabb_center(it->bounds), vec3_scale(aabb_half(it->bounds), 0.75f));
    uint32_t container = inner;
    for (uint32_t i = 0; i < count && it->escapes <= MOST_ESCAPES && it->volume < 0; i++)
        if (is_solid(self, &shells[i]) && shells[i].volume > -it->volume && aabb_contains(shells[i].bounds, most) &&
            (container == inner || shells[i].volume < shells[container].volume))
            container = i;
    return container;
}

static bool make_components(splitter *self, const uint32_t *numbers, shell *shells, uint32_t count) {
    measure_shells(self, numbers, shells);
    for (uint32_t i = 0; i < count; i++) {
        shells[i].component = find_container(self, shells, count, i);
        if (!ARRAY_PUSH(self->allocator, self->components,
                        (component){.shell = i, .solid = is_solid(self, &shells[i]), .middle = shells[i].middle}))
            return false;
    }
    for (uint32_t f = 0; f < self->draft.face_count; f++) {
        component *owner = &self->components.items[shells[numbers[self->draft.faces[f].vertices[0]]].component];
        if (!ARRAY_PUSH(self->allocator, owner->fragments, whole_face(self, f)))
            return false;
    }
    return true;
}

bool splitter_find_shells(splitter *self) {
    if (!fill_draft(self))
        return false;
    uint32_t vertices = self->draft.vertex_count;
    uint32_t *numbers = memory_allocate(self->allocator, 2 * (size_t)vertices, sizeof *numbers);
    uint32_t count = numbers ? number_shells(&self->draft, numbers + vertices, numbers) : 0;
    shell *shells = numbers ? memory_allocate(self->allocator, count + 1, sizeof *shells) : NULL;
    bool ok = shells && make_components(self, numbers, shells, count);
    memory_release(self->allocator, shells);
    memory_release(self->allocator, numbers);
    return ok;
}
