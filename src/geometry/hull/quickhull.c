/* Adds one point at a time: removes the faces that it sees, and joins it to their horizon. */
#include "geometry/hull/quickhull.h"

/* In grid steps. A point that stands out by less is rounding error. */
static const double least_height = 4;

static uint32_t member_at(const uint32_t *members, uint32_t index) { return members ? members[index] : index; }

/* How far `p` is, up to a common factor, from the point, line or plane through the first `known` of `found`. */
static double remoteness(const dvec3 found[3], int known, dvec3 p) {
    if (known <= 1)
        return squared_length(dvec3_sub(p, found[0]));
    if (known == 2)
        return squared_length(area_vector(found[0], found[1], p));
    return fabs(dvec3_dot(area_vector(found[0], found[1], found[2]), dvec3_sub(p, found[0])));
}

void quickhull_find_extremes(const dvec3 *points, const uint32_t *members, uint32_t count, uint32_t extremes[4]) {
    dvec3 found[4] = {points[member_at(members, 0)]};
    for (int known = 0; known < 4; known++) {
        double best = -1;
        extremes[known] = member_at(members, 0);
        for (uint32_t i = 0; i < count; i++) {
            double distance = remoteness(found, known, points[member_at(members, i)]);
            if (distance > best) {
                best = distance;
                extremes[known] = member_at(members, i);
            }
        }
        found[known] = points[extremes[known]];
    }
}

static int64_t side_of(const quickhull *self, const quickhull_face *face, uint32_t point) {
    dvec3 d = dvec3_sub(self->grid[point], self->grid[face->points[0]]);
    return (int64_t)face->area.x * (int64_t)d.x + (int64_t)face->area.y * (int64_t)d.y +
           (int64_t)face->area.z * (int64_t)d.z;
}

static quickhull_face make_face(const quickhull *self, uint32_t a, uint32_t b, uint32_t c) {
    dvec3 area = area_vector(self->grid[a], self->grid[b], self->grid[c]);
    return (quickhull_face){
        .points = {a, b, c}, .area = area, .per_length = 1 / greater(dvec3_length(area), 1), .outside = QUICKHULL_NONE};
}

/* Lists the point under the face from `first` on that it stands highest above, if any. */
static void assign_point(quickhull *self, uint32_t point, uint32_t first) {
    quickhull_face *best = NULL;
    double height = least_height;
    for (uint32_t i = first; i < self->face_count; i++) {
        double above = (double)side_of(self, &self->faces[i], point) * self->faces[i].per_length;
        if (above > height) {
            height = above;
            best = &self->faces[i];
        }
    }
    if (!best)
        return;
    uint32_t *link = height > best->height ? &best->outside : &self->next[best->outside];
    self->next[point] = *link;
    *link = point;
    best->height = greater(best->height, height);
}

/* Links each side that two of the faces from `first` on share. */
static void link_faces(quickhull *self, uint32_t first) {
    for (uint32_t f = first; f < self->face_count; f++)
        for (uint32_t g = first; g < self->face_count; g++)
            for (int i = 0; i < 3; i++)
                for (int j = 0; j < 3; j++)
                    if (self->faces[f].points[i] == self->faces[g].points[(j + 1) % 3] &&
                        self->faces[g].points[j] == self->faces[f].points[(i + 1) % 3])
                        self->faces[f].across[i] = g;
}

static void raise_face(quickhull *self, const quickhull_face *buried, int side, uint32_t apex) {
    uint32_t head = buried->points[(side + 1) % 3];
    quickhull_face *beyond = &self->faces[buried->across[side]];
    for (int i = 0; i < 3; i++)
        if (beyond->points[i] == head)
            beyond->across[i] = self->face_count;
    self->faces[self->face_count] = make_face(self, buried->points[side], head, apex);
    self->faces[self->face_count++].across[0] = buried->across[side];
}

static void drop_visible_faces(quickhull *self) {
    uint32_t moved[2 * HULL_MAX_FACES], count = 0;
    for (uint32_t f = 0; f < self->face_count; f++) {
        moved[f] = count;
        if (!self->faces[f].visible)
            self->faces[count++] = self->faces[f];
    }
    self->face_count = count;
    for (uint32_t f = 0; f < count; f++)
        for (int i = 0; i < 3; i++)
            self->faces[f].across[i] = moved[self->faces[f].across[i]];
}

static void add_point(quickhull *self, uint32_t apex) {
    uint32_t old_count = self->face_count;
    for (uint32_t f = 0; f < old_count; f++)
        self->faces[f].visible = side_of(self, &self->faces[f], apex) > 0;
    for (uint32_t f = 0; f < old_count; f++)
        for (int side = 0; side < 3 && self->faces[f].visible; side++)
            if (!self->faces[self->faces[f].across[side]].visible)
                raise_face(self, &self->faces[f], side, apex);
    link_faces(self, old_count);
    for (uint32_t f = 0; f < old_count; f++) {
        uint32_t point = self->faces[f].visible ? self->faces[f].outside : QUICKHULL_NONE;
        while (point != QUICKHULL_NONE) {
            uint32_t next = self->next[point];
            assign_point(self, point, old_count);
            point = next;
        }
    }
    drop_visible_faces(self);
}

static bool start_tetrahedron(quickhull *self, const uint32_t *members, uint32_t count) {
    uint32_t p[4];
    quickhull_find_extremes(self->grid, members, count, p);
    quickhull_face base = make_face(self, p[0], p[1], p[2]);
    int64_t side = side_of(self, &base, p[3]);
    if (side == 0)
        return false;
    uint32_t b = side > 0 ? p[2] : p[1], c = side > 0 ? p[1] : p[2];
    self->faces[0] = make_face(self, p[0], b, c);
    self->faces[1] = make_face(self, b, p[0], p[3]);
    self->faces[2] = make_face(self, c, b, p[3]);
    self->faces[3] = make_face(self, p[0], c, p[3]);
    self->face_count = 4;
    link_faces(self, 0);
    return true;
}

bool quickhull_run(quickhull *self, const uint32_t *members, uint32_t count) {
    if (count < 4 || !start_tetrahedron(self, members, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        assign_point(self, member_at(members, i), 0);
    while (self->face_count < HULL_MAX_FACES) {
        const quickhull_face *highest = &self->faces[0];
        for (uint32_t f = 1; f < self->face_count; f++)
            if (self->faces[f].height > highest->height)
                highest = &self->faces[f];
        if (highest->outside == QUICKHULL_NONE)
            break;
        add_point(self, highest->outside);
    }
    return true;
}
