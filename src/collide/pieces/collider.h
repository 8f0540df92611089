/* A pair with a dynamic mesh while it is being collided. Everything is in the target's frame. */
#ifndef SHOVE_COLLIDE_PIECES_COLLIDER_H
#define SHOVE_COLLIDE_PIECES_COLLIDER_H

#include "collide/pieces/cuts.h"
#include "collide/pieces/pieces.h"

/* In units of about 10 ns. */
enum { BOX_WORK = 2, KERNEL_WORK = 40, TRIANGLE_WORK = 10, RAY_WORK = 100 };

typedef struct pair_side {
    const shape_part *part;
    const mesh_pieces *pieces; /* null unless it is a dynamic mesh */
} pair_side;

/* A convex part, or one piece of a mesh. */
typedef struct convex_member {
    const shape_part *part;
    const mesh_piece *piece;
} convex_member;

typedef struct piece_collider {
    const piece_pair *pair;
    pair_side target, mover;
    transform pose, back; /* the mover's in the target's frame, and the reverse */
    vec3 travel, travel_back;
    float margin;
    bool on_triangles;
    contact_points *found;
    contact_point hidden; /* the deepest that was left out for being on a cut */
    uint64_t work, most_work;
    bool out_of_memory;
} piece_collider;

static inline float size_of(const shape_part *part) { return vec3_length(aabb_half(part->bounds)); }

static inline void note_hidden(piece_collider *self, contact_point point) {
    if (point.separation < self->hidden.separation)
        self->hidden = point;
}

static inline float least_separation(const piece_collider *self, uint32_t first) {
    float least = INFINITY;
    for (uint32_t i = first; i < self->found->count; i++)
        least = minf(least, self->found->items[i].separation);
    return least;
}

void collide_members(piece_collider *self, convex_member target, convex_member mover);
/* With the target's triangles. False, and with no points, if the mover is sunk in the target's solid: they show no way
 * out.
 */
bool collide_with_surface(piece_collider *self, convex_member mover);
/* For the points from `first` on, of a mover that is a mesh on the target's triangles. */
void drop_far_sides(piece_collider *self, uint32_t first);

#endif
