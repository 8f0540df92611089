/* From points to a polyhedron: find their exact hull, drop the vertices that are no corners, and merge flat faces. */
#include "geometry/hull/quickhull.h"

#include <string.h>

typedef struct hull_builder {
    quickhull triangulated;
    const dvec3 *points;
    dvec3 per_step;   /* grid steps in a metre, along each of the grid's axes */
    double tolerance; /* m: vertices this near to a plane lie in it */
    uint32_t vertex_count, vertices[HULL_MAX_VERTICES];
    uint16_t corners[HULL_MAX_FACES][3]; /* each triangle's, in `vertices` */
    uint32_t by_area[HULL_MAX_FACES];    /* largest first */
    uint32_t group[HULL_MAX_FACES];      /* the largest triangle of the same plane */
} hull_builder;

/* The grid lies along the cloud's own axes and fits each, so that a thin plate is as well resolved as a cube. */
static shove_status lay_grid(hull_builder *self, dvec3 *grid, uint32_t count, shape_error *error) {
    uint32_t far[4];
    quickhull_find_extremes(self->points, NULL, count, far);
    dvec3 origin = self->points[far[0]];
    linear_map axes = {.x = dvec3_unit_or(dvec3_sub(self->points[far[1]], origin), (dvec3){1, 0, 0})};
    dvec3 aside = dvec3_sub(self->points[far[2]], origin);
    axes.z = dvec3_unit_or(dvec3_cross(axes.x, aside), any_perpendicular(axes.x));
    axes.y = dvec3_cross(axes.z, axes.x);
    dvec3 low = {0, 0, 0}, high = low;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 p = grid[i] = linear_apply_transposed(&axes, dvec3_sub(self->points[i], origin));
        low = (dvec3){lesser(low.x, p.x), lesser(low.y, p.y), lesser(low.z, p.z)};
        high = (dvec3){greater(high.x, p.x), greater(high.y, p.y), greater(high.z, p.z)};
    }
    dvec3 size = dvec3_sub(high, low);
    double least = greater(SHAPE_MIN_SIZE / 2, 1e-6 * size.x);
    if (size.x < least)
        return shape_invalid(error, "\"points\" all coincide, so they enclose no volume");
    if (size.y < least)
        return shape_invalid(error, "\"points\" are collinear: they all lie on one line, so they enclose no volume");
    if (size.z < least)
        return shape_invalid(error, "\"points\" are coplanar: they all lie in one plane, so they enclose no volume");
    self->per_step = (dvec3){QUICKHULL_GRID / size.x, QUICKHULL_GRID / size.y, QUICKHULL_GRID / size.z};
    self->tolerance = lesser(2e-5 * size.x, lesser(size.y, size.z) / 20);
    for (uint32_t i = 0; i < count; i++) {
        dvec3 p = dvec3_mul(dvec3_sub(grid[i], low), self->per_step);
        grid[i] = (dvec3){floor(p.x + 0.5), floor(p.y + 0.5), floor(p.z + 0.5)};
    }
    return SHOVE_OK;
}

static dvec3 true_area(const hull_builder *self, uint32_t face) {
    return dvec3_mul(self->triangulated.faces[face].area, self->per_step); /* up to a common factor */
}

static uint16_t number_vertex(hull_builder *self, uint32_t point) {
    uint32_t vertex = 0;
    while (vertex < self->vertex_count && self->vertices[vertex] != point)
        vertex++;
    if (vertex == self->vertex_count)
        self->vertices[self->vertex_count++] = point;
    return (uint16_t)vertex;
}

static void index_triangles(hull_builder *self) {
    double areas[HULL_MAX_FACES];
    self->vertex_count = 0;
    for (uint32_t face = 0; face < self->triangulated.face_count; face++) {
        for (int i = 0; i < 3; i++)
            self->corners[face][i] = number_vertex(self, self->triangulated.faces[face].points[i]);
        areas[face] = squared_length(true_area(self, face));
        uint32_t place = face;
        for (; place > 0 && areas[self->by_area[place - 1]] < areas[face]; place--)
            self->by_area[place] = self->by_area[place - 1];
        self->by_area[place] = face;
        self->group[face] = QUICKHULL_NONE;
    }
}

static bool lies_in_plane(const hull_builder *self, uint32_t face, uint32_t plane) {
    const quickhull_face *seed = &self->triangulated.faces[plane];
    double limit = self->tolerance * dvec3_length(true_area(self, plane));
    for (int i = 0; i < 3; i++) {
        dvec3 d = dvec3_sub(self->triangulated.grid[self->triangulated.faces[face].points[i]],
                            self->triangulated.grid[seed->points[0]]);
        if (fabs(dvec3_dot(seed->area, d)) > limit)
            return false;
    }
    return dvec3_dot(true_area(self, face), true_area(self, plane)) > 0;
}

static void group_triangles(hull_builder *self) {
    index_triangles(self);
    for (uint32_t rank = 0; rank < self->triangulated.face_count; rank++) {
        uint32_t seed = self->by_area[rank], pending[HULL_MAX_FACES], count = 0;
        if (self->group[seed] != QUICKHULL_NONE)
            continue;
        self->group[seed] = pending[count++] = seed;
        while (count > 0) {
            const uint32_t *across = self->triangulated.faces[pending[--count]].across;
            for (int i = 0; i < 3; i++)
                if (self->group[across[i]] == QUICKHULL_NONE && lies_in_plane(self, across[i], seed)) {
                    self->group[across[i]] = seed;
                    pending[count++] = across[i];
                }
        }
    }
}

/* A corner is where three planes meet. */
static void mark_corners(const hull_builder *self, bool keep[HULL_MAX_VERTICES]) {
    uint32_t planes[HULL_MAX_VERTICES][2];
    memset(planes, 0xff, sizeof planes);
    for (uint32_t face = 0; face < self->triangulated.face_count; face++)
        for (int i = 0; i < 3; i++) {
            uint32_t *seen = planes[self->corners[face][i]], plane = self->group[face];
            if (seen[0] == QUICKHULL_NONE || seen[0] == plane)
                seen[0] = plane;
            else if (seen[1] == QUICKHULL_NONE || seen[1] == plane)
                seen[1] = plane;
            else
                keep[self->corners[face][i]] = true;
        }
}

/* Finds the hull of the kept vertices. False if that changes nothing. */
static bool keep_only(hull_builder *self, const bool keep[HULL_MAX_VERTICES]) {
    uint32_t members[HULL_MAX_VERTICES], count = 0;
    for (uint32_t i = 0; i < self->vertex_count; i++)
        if (keep[i])
            members[count++] = self->vertices[i];
    return count < self->vertex_count && quickhull_run(&self->triangulated, members, count);
}

typedef struct outline {
    uint32_t count;
    uint16_t vertices[HULL_MAX_VERTICES];
    uint32_t across[HULL_MAX_VERTICES]; /* the triangle beyond the side that starts at each vertex */
} outline;

static dvec3 turn_at(const hull_builder *self, uint16_t before, uint16_t at, uint16_t after) {
    return area_vector(self->points[self->vertices[before]], self->points[self->vertices[at]],
                       self->points[self->vertices[after]]);
}

/* Takes in the triangle beyond one side, provided that the outline stays simple and convex. */
static bool widen_outline(const hull_builder *self, outline *face, uint32_t side, dvec3 normal) {
    uint32_t triangle = face->across[side], n = face->count;
    uint16_t tail = face->vertices[side], head = face->vertices[(side + 1) % n];
    int first = self->corners[triangle][0] == tail ? 0 : self->corners[triangle][1] == tail ? 1 : 2;
    uint16_t apex = self->corners[triangle][(first + 1) % 3];
    for (uint32_t i = 0; i < n; i++)
        if (face->vertices[i] == apex)
            return false;
    if (dvec3_dot(turn_at(self, face->vertices[(side + n - 1) % n], tail, apex), normal) <= 0 ||
        dvec3_dot(turn_at(self, apex, head, face->vertices[(side + 2) % n]), normal) <= 0)
        return false;
    for (uint32_t i = face->count++; i > side + 1; i--) {
        face->vertices[i] = face->vertices[i - 1];
        face->across[i] = face->across[i - 1];
    }
    face->vertices[side + 1] = apex;
    face->across[side] = self->triangulated.faces[triangle].across[first];
    face->across[side + 1] = self->triangulated.faces[triangle].across[(first + 1) % 3];
    return true;
}

static void trace_outline(const hull_builder *self, uint32_t seed, uint32_t most, bool *used, outline *face) {
    face->count = 3;
    memcpy(face->vertices, self->corners[seed], sizeof self->corners[seed]);
    memcpy(face->across, self->triangulated.faces[seed].across, sizeof self->triangulated.faces[seed].across);
    dvec3 normal = turn_at(self, face->vertices[0], face->vertices[1], face->vertices[2]);
    used[seed] = true;
    for (uint32_t side = 0; side < face->count && face->count < most;) {
        uint32_t next = face->across[side];
        if (!used[next] && self->group[next] == self->group[seed] && widen_outline(self, face, side, normal))
            used[next] = true;
        else
            side++;
    }
}

/* Gives up the corners that add least area until the face is within the limit. */
static void thin_outline(const hull_builder *self, outline *face, bool keep[HULL_MAX_VERTICES]) {
    while (face->count > HULL_MAX_FACE_VERTICES) {
        uint32_t n = face->count, least = 0;
        double least_area = 1e300;
        for (uint32_t i = 0; i < n; i++) {
            const uint16_t *v = face->vertices;
            double area = keep[v[i]] ? squared_length(turn_at(self, v[(i + n - 1) % n], v[i], v[(i + 1) % n])) : 0;
            if (area < least_area) {
                least_area = area;
                least = i;
            }
        }
        keep[face->vertices[least]] = false;
        memmove(face->vertices + least, face->vertices + least + 1, (--face->count - least) * sizeof(uint16_t));
    }
}

static bool simplify(hull_builder *self) {
    bool keep[HULL_MAX_VERTICES] = {false}, used[HULL_MAX_FACES] = {false};
    mark_corners(self, keep);
    if (keep_only(self, keep))
        return true;
    for (uint32_t i = 0; i < self->vertex_count; i++)
        keep[i] = true;
    for (uint32_t rank = 0; rank < self->triangulated.face_count; rank++) {
        outline face;
        if (used[self->by_area[rank]])
            continue;
        trace_outline(self, self->by_area[rank], HULL_MAX_VERTICES, used, &face);
        thin_outline(self, &face, keep);
    }
    return keep_only(self, keep);
}

static void list_faces(const hull_builder *self, polyhedron *result) {
    bool used[HULL_MAX_FACES] = {false};
    result->vertex_count = self->vertex_count;
    for (uint32_t i = 0; i < self->vertex_count; i++)
        result->vertices[i] = self->points[self->vertices[i]];
    result->face_count = result->face_start[0] = 0;
    for (uint32_t rank = 0; rank < self->triangulated.face_count; rank++) {
        outline face;
        if (used[self->by_area[rank]])
            continue;
        trace_outline(self, self->by_area[rank], HULL_MAX_FACE_VERTICES, used, &face);
        uint16_t start = result->face_start[result->face_count];
        memcpy(result->face_vertices + start, face.vertices, face.count * sizeof(uint16_t));
        result->face_start[++result->face_count] = (uint16_t)(start + face.count);
    }
}

static shove_status build(hull_builder *self, dvec3 *grid, uint32_t count, polyhedron *result, shape_error *error) {
    shove_status status = lay_grid(self, grid, count, error);
    if (status != SHOVE_OK)
        return status;
    if (!quickhull_run(&self->triangulated, NULL, count))
        return shape_invalid(error, "\"points\" enclose no volume");
    do
        group_triangles(self);
    while (simplify(self));
    list_faces(self, result);
    return SHOVE_OK;
}

shove_status polyhedron_from_points(const shove_allocator *allocator, const dvec3 *points, uint32_t count,
                                    polyhedron *result, shape_error *error) {
    hull_builder *self = memory_allocate(allocator, 1, sizeof *self);
    dvec3 *grid = memory_allocate(allocator, count, sizeof *grid);
    uint32_t *links = memory_allocate(allocator, count, sizeof *links);
    shove_status status = SHOVE_OK;
    if (self && grid && links) {
        self->points = points;
        self->triangulated.grid = grid;
        self->triangulated.next = links;
        status = build(self, grid, count, result, error);
    } else {
        status = shape_out_of_memory(error);
    }
    memory_release(allocator, links);
    memory_release(allocator, grid);
    memory_release(allocator, self);
    return status;
}
