/* The state of collide_mesh_general. Everything is in the frame of the mesh a. */
#ifndef SHOVE_COLLIDE_GENERAL_MESH_H
#define SHOVE_COLLIDE_GENERAL_MESH_H

#include "collide/facet.h"
#include "collide/patch.h"

typedef struct mesh_collider {
    const shape_part *a, *b;
    affine_map place, back; /* from b's frame to a's, and back */
    dvec3 travel;
    double margin;
    double shallow; /* m: a point no deeper than this behind a triangle is taken to have come through it */
    const shove_allocator *allocator;
    contact_points *found;
    uint32_t first;           /* in `found` */
    uint32_t offered;         /* contacts so far, with repeats */
    separation deepest;       /* of a convex part's overlaps with triangles that have a ridge */
    uint64_t work, most_work; /* in units of about 10 ns */
    uint64_t visiting;        /* more work, which grows only as the triangles do and so has no ceiling */
    bool out_of_memory;
} mesh_collider;

/* In a heap of triangles each may cost a ray through all the rest, so a search may have to stop early. */
static inline bool collider_is_spent(const mesh_collider *self) { return self->work > self->most_work; }

/* The greatest separation that matters along a normal from a to b. */
static inline double collider_reach(const mesh_collider *self, dvec3 normal) {
    return self->margin + greater(0, -dvec3_dot(normal, self->travel));
}

/* How far b has moved when a contact that is not yet within the margin closes. */
static inline dvec3 collider_approach(const mesh_collider *self, dvec3 normal, double distance) {
    if (distance <= self->margin)
        return (dvec3){0, 0, 0};
    return dvec3_scale(self->travel, lesser(1, distance / greater(-dvec3_dot(normal, self->travel), 1e-12)));
}

/* Adds a contact. Where another triangle has just given the same point and normal, only the deeper stands. */
void collider_add(mesh_collider *self, dvec3 on_b, dvec3 normal, double distance);
float collider_least_separation(const mesh_collider *self);

void collider_run(mesh_collider *self);

#endif
