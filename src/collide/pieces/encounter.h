/* A pair with a dynamic mesh while it is being collided. Everything is in the host's frame. */
#ifndef SHOVE_COLLIDE_PIECES_ENCOUNTER_H
#define SHOVE_COLLIDE_PIECES_ENCOUNTER_H

#include "collide/pieces/cuts.h"
#include "collide/pieces/pieces.h"

/* In units of about 10 ns. */
enum { BOX_WORK = 2, KERNEL_WORK = 40, TRIANGLE_WORK = 10, RAY_WORK = 100 };

typedef struct party {
    const shape_part *part;
    const mesh_pieces *pieces; /* null unless it is a dynamic mesh */
} party;

/* A convex part, or one piece of a mesh. */
typedef struct member {
    const shape_part *part;
    const mesh_piece *piece;
} member;

typedef struct encounter {
    const piece_pair *pair;
    party host, guest;
    transform pose, back; /* the guest's in the host's frame, and the reverse */
    vec3 travel, travel_back;
    float margin;
    bool on_triangles;
    contact_points *found;
    contact_point hidden; /* the deepest that was left out for being on a cut */
    uint64_t work, most_work;
    bool out_of_memory;
} encounter;

static inline float size_of(const shape_part *part) { return vec3_length(aabb_half(part->bounds)); }

static inline float graze_width(const shape_part *a, const shape_part *b) {
    return minf(GRAZE_WIDTH, GRAZE_SHARE * minf(a->core_radius, b->core_radius));
}

static inline void note_hidden(encounter *self, contact_point point) {
    if (point.separation < self->hidden.separation)
        self->hidden = point;
}

static inline float least_separation(const encounter *self, uint32_t first) {
    float least = INFINITY;
    for (uint32_t i = first; i < self->found->count; i++)
        least = minf(least, self->found->items[i].separation);
    return least;
}

static inline vec3 point_on_host(contact_point point) {
    return vec3_add_scaled(point.point, point.normal, -point.separation);
}

void encounter_convex(encounter *self, member host, member guest);
/* With the host's triangles. False, and with no points, if the guest is sunk in the host's solid: they show no way out.
 */
bool encounter_surface(encounter *self, member guest);
/* For the points from `first` on, of a guest that is a mesh on the host's triangles. */
void encounter_drop_far_sides(encounter *self, uint32_t first);

#endif
