/* One part is the host, in whose frame the work is done, and the other its guest. Each piece of the guest meets the
 * host's pieces, or its triangles if it is a mesh that is not dynamic. So it does if the guest is small enough to feel
 * how far the pieces stray from the surface, as a marble in a bowl would, unless the guest is within the host's solid.
 */
#include "collide/pieces.h"

#include "collide/general.h"
#include "collide/piece_seams.h"
#include "geometry/mesh_inside.h"
#include "geometry/mesh_tree.h"

/* A guest is small if the host is this many times its size. */
static const float large_ratio = 3;
/* A cosine that allows only for rounding. */
static const float same_normal = 0.99999f;

enum { MOST_ADVANCES = 8 };
/* In units of about 10 ns. */
enum {
    BOX_WORK = 2,
    KERNEL_WORK = 40,
    TRIANGLE_WORK = 10,
    RAY_WORK = 100,
    MOST_WORK = 500000,
    WORK_FOR_EACH_TRIANGLE = 100
};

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

static float size_of(const shape_part *part) { return vec3_length(aabb_half(part->bounds)); }

static float graze_width(const shape_part *a, const shape_part *b) {
    return minf(GRAZE_WIDTH, GRAZE_SHARE * minf(a->core_radius, b->core_radius));
}

static aabb reach_of(const encounter *self, aabb box, transform pose, vec3 travel) {
    return aabb_grow(aabb_sweep(aabb_transform(box, pose), travel), self->margin);
}

static void note_hidden(encounter *self, contact_point point) {
    if (point.separation < self->hidden.separation)
        self->hidden = point;
}

/* The points and the outward normal are in the mesh's frame. */
static bool is_on_cut(const mesh_pieces *all, const mesh_piece *piece, const vec3 *points, uint32_t count,
                      vec3 normal) {
    if (!piece || all->count == 1 || piece_faces(piece, normal))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!piece_is_sheltered(all, piece, points[i], normal))
            return false;
    return true;
}

/* The patch as the other part sees it, whose frame is at `pose`. */
static patch seen_from_other(const patch *found, transform pose) {
    patch seen = *found;
    seen.normal = quat_unrotate(pose.rotation, vec3_neg(found->normal));
    for (uint32_t i = 0; i < found->count; i++)
        seen.points[i] =
            untransform_point(pose, vec3_add_scaled(found->points[i], found->normal, -found->separations[i]));
    return seen;
}

/* The kernel finds grazes by every face of a hull, so its word is checked against the exposed ones. It also goes by a
 * piece's thickness, where the whole mesh's counts. */
static bool only_grazes(const encounter *self, member host, member guest, transform pose, const patch *found) {
    float width = graze_width(self->host.part, self->guest.part);
    if (!host.part->hull || !guest.part->hull || (!found->grazing && graze_width(host.part, guest.part) >= width))
        return false;
    transform back = transform_relative(pose, TRANSFORM_IDENTITY);
    vec3 out_of_guest = quat_rotate(back.rotation, vec3_neg(found->normal));
    return hull_is_grazed(host.part->hull, host.piece ? host.piece->exposed : NULL, guest.part, pose, found->normal,
                          width) &&
           hull_is_grazed(guest.part->hull, guest.piece ? guest.piece->exposed : NULL, host.part, back, out_of_guest,
                          width);
}

/* A patch on a cut would stop what only slides past. Where a hull already touches there, or a curve is sunk, it is
 * turned onto the surface: where two cuts cross, as they do between linked rings, no other piece would hold. Otherwise
 * it is left to the neighbouring piece. Returns whether it stands. */
static bool mend_patch(const encounter *self, member host, member guest, transform pose, patch *found) {
    float width = graze_width(self->host.part, self->guest.part);
    bool touches = found->gap < (host.part->hull && guest.part->hull ? width : -2 * width);
    transform back = transform_relative(pose, TRANSFORM_IDENTITY);
    patch seen = seen_from_other(found, pose);
    vec3 on_host[PATCH_POINTS], on_guest[PATCH_POINTS];
    for (uint32_t i = 0; i < found->count; i++) {
        on_host[i] = transform_point(pose, seen.points[i]);
        on_guest[i] = transform_point(back, found->points[i]);
    }
    if (is_on_cut(self->host.pieces, host.piece, on_host, found->count, found->normal))
        return touches && piece_redirect(host.piece, guest.part, pose, found);
    if (!is_on_cut(self->guest.pieces, guest.piece, on_guest, found->count, seen.normal))
        return true;
    if (!touches || !piece_redirect(guest.piece, host.part, back, &seen))
        return false;
    *found = seen_from_other(&seen, back);
    return true;
}

static transform pose_at(const encounter *self, float share) {
    return (transform){vec3_add_scaled(self->pose.position, self->travel, share), self->pose.rotation};
}

/* As they will stand after this share of the travel. */
static void collide_at(encounter *self, member host, member guest, float share, patch *found) {
    const shape_part *a = host.part, *b = guest.part;
    convex_route route = a->kind == PART_ROUND || b->kind == PART_ROUND ? ROUTE_GENERAL
                         : b->kind == PART_CAPSULE                      ? ROUTE_HULL_CAPSULE
                                                                        : ROUTE_HULLS;
    transform pose = pose_at(self, share);
    float margin = self->margin + (1 - share) * vec3_length(self->travel);
    convex_pair input = {pose.position, pose.rotation, margin, a->half, a->radius, b->half, b->radius};
    self->pair->kernels->collide_pairs(route, &input, &a, &b, 1, found);
    uint64_t edges_a = a->hull ? a->hull->edge_count : 0, edges_b = b->hull ? b->hull->edge_count : 0;
    self->work += (route == ROUTE_GENERAL ? 4 : 1) * KERNEL_WORK + edges_a * edges_b / 128;
}

/* The nearest features now may not be the ones that meet, so two that are about to hit are collided again where they
 * will just have begun to overlap, and the points are carried back. A ghost is passed, to see what comes after it. */
static void meet_convex_members(encounter *self, member host, member guest) {
    float width = graze_width(self->host.part, self->guest.part), share = 0, closing = 0, first_gap = 0;
    patch found;
    for (int round = 0;; round++) {
        collide_at(self, host, guest, share, &found);
        first_gap = round ? first_gap : minf(found.gap, 0);
        closing = maxf(-vec3_dot(found.normal, self->travel), 0);
        float left = (1 - share) * closing;
        if (found.gap > self->margin + left)
            return;
        bool may_advance = round < MOST_ADVANCES && left > maxf(found.gap - width, width);
        if (may_advance && found.gap > width / 2) {
            share = minf(share + (found.gap + width) / closing, 1);
            continue;
        }
        bool grazes = found.count && only_grazes(self, host, guest, pose_at(self, share), &found);
        if (!found.count || (!grazes && mend_patch(self, host, guest, pose_at(self, share), &found)))
            break;
        if (!grazes)
            note_hidden(self, (contact_point){vec3_add_scaled(found.points[0], self->travel, -share), found.normal,
                                              found.separations[0] + share * closing});
        if (!may_advance)
            return;
        share = minf(share + minf(left, size_of(guest.part)) / closing, 1);
    }
    closing = -vec3_dot(found.normal, self->travel);
    for (uint32_t i = 0; i < found.count; i++) {
        contact_point point = {vec3_add_scaled(found.points[i], self->travel, -share), found.normal,
                               found.separations[i] + share * closing};
        point.separation = share > 0 ? maxf(point.separation, first_gap) : point.separation;
        if (point.separation < self->margin + maxf(closing, 0) &&
            !ARRAY_PUSH(self->pair->b->allocator, *self->found, point))
            self->out_of_memory = true;
    }
}

static bool is_triangle_normal(const mesh_pair *near, vec3 normal) {
    for (uint32_t i = 0; i < near->triangles->count; i++)
        if (fabsf(vec3_dot(near->surface->triangles[near->triangles->items[i]].normal, normal)) > same_normal)
            return true;
    return false;
}

/* A push from a triangle's face is real wherever on the piece it lands. */
static void meet_triangles(encounter *self, member guest) {
    mesh_pair near = *self->pair->b;
    near.surface = self->host.part->mesh;
    near.convex = guest.part;
    near.pose = self->pose;
    near.travel = self->travel;
    contact_points *found = self->found;
    uint32_t kept = found->count;
    if (guest.part->kind == PART_ROUND) {
        self->out_of_memory |= !collide_mesh_general(self->host.part, guest.part, near.pose, near.travel, near.margin,
                                                     near.allocator, found, &self->work);
        return;
    }
    self->out_of_memory |= !self->pair->kernels->collide_mesh(&near, found);
    uint64_t edges = guest.part->hull ? guest.part->hull->edge_count : 0;
    self->work += KERNEL_WORK + near.triangles->count * (TRIANGLE_WORK + edges / 8);
    for (uint32_t i = kept; i < found->count; i++) {
        contact_point point = found->items[i];
        vec3 on_guest = transform_point(self->back, point.point);
        vec3 outward = quat_rotate(self->back.rotation, vec3_neg(point.normal));
        if (!is_triangle_normal(&near, point.normal) &&
            is_on_cut(self->guest.pieces, guest.piece, &on_guest, 1, outward))
            note_hidden(self, point);
        else
            found->items[kept++] = point;
    }
    found->count = kept;
}

static float least_separation(const encounter *self, uint32_t first) {
    float least = INFINITY;
    for (uint32_t i = first; i < self->found->count; i++)
        least = minf(least, self->found->items[i].separation);
    return least;
}

static bool goes_on(const encounter *self) { return self->work < self->most_work && !self->out_of_memory; }

/* Returns whether the triangles will do. They show no way out to what is sunk in the host's solid. */
static bool meet_surface(encounter *self, member guest) {
    const shape_part *host = self->host.part;
    bool solid = self->host.pieces && host->mesh->closed && !host->mesh->inside_out;
    self->work += solid ? RAY_WORK : 0;
    if (solid && part_encloses(host, transform_point(self->pose, guest.part->core)))
        return false;
    uint32_t first = self->found->count;
    meet_triangles(self, guest);
    if (!solid || least_separation(self, first) > -2 * (self->host.pieces->slack + GRAZE_WIDTH))
        return true;
    self->found->count = first;
    return false;
}

static void meet_host(encounter *self, member guest) {
    const mesh_pieces *pieces = self->host.pieces;
    aabb box = reach_of(self, guest.part->bounds, self->pose, self->travel);
    self->work += BOX_WORK;
    if (!aabb_overlaps(box, self->host.part->bounds))
        return;
    if (self->on_triangles && meet_surface(self, guest))
        return;
    if (!pieces) {
        meet_convex_members(self, (member){self->host.part, NULL}, guest);
        return;
    }
    mesh_walk walk;
    mesh_walk_start(&walk, &pieces->tree, box);
    for (triangle_range leaf; goes_on(self) && mesh_walk_next(&walk, &leaf);)
        for (const mesh_piece *it = pieces->items + leaf.first; it < pieces->items + leaf.end; it++) {
            self->work += BOX_WORK;
            if (aabb_overlaps(box, it->part.bounds) &&
                aabb_overlaps(reach_of(self, it->part.bounds, self->back, self->travel_back), guest.part->bounds))
                meet_convex_members(self, (member){&it->part, it}, guest);
        }
}

static void meet_guest(encounter *self) {
    const mesh_pieces *pieces = self->guest.pieces;
    if (!pieces) {
        meet_host(self, (member){self->guest.part, NULL});
        return;
    }
    aabb box = reach_of(self, self->host.part->bounds, self->back, self->travel_back);
    mesh_walk walk;
    mesh_walk_start(&walk, &pieces->tree, aabb_grow(box, 2e-6f * size_of(self->host.part)));
    for (triangle_range leaf; goes_on(self) && mesh_walk_next(&walk, &leaf);)
        for (const mesh_piece *it = pieces->items + leaf.first; it < pieces->items + leaf.end; it++)
            meet_host(self, (member){&it->part, it});
}

static vec3 on_host(contact_point point) { return vec3_add_scaled(point.point, point.normal, -point.separation); }

/* A triangle has two sides, so a thin piece that has sunk through one is pushed on by its back, while the next piece is
 * pushed out by its front. Then only the side counts on which the guest's middle is. */
static void drop_far_sides(encounter *self, uint32_t first) {
    contact_points *found = self->found;
    vec3 middle = transform_point(self->pose, self->guest.part->mesh->centroid);
    contact_point front = {.separation = 0};
    for (const contact_point *it = found->items + first; it < found->items + found->count; it++)
        if (it->separation < front.separation && vec3_dot(it->normal, vec3_sub(middle, on_host(*it))) > 0)
            front = *it;
    uint32_t kept = first;
    for (const contact_point *it = found->items + first; it < found->items + found->count; it++) {
        vec3 apart = vec3_sub(on_host(*it), on_host(front));
        float off_plane = fabsf(vec3_dot(apart, front.normal));
        if (vec3_dot(it->normal, front.normal) > -EDGE_ALIGNMENT || off_plane > -0.5f * front.separation)
            found->items[kept++] = *it;
    }
    found->count = kept;
}

/* A contact on a cut is left to the neighbouring piece. But deep within a mesh, or where two cuts cross, each piece may
 * have left it to another. Then the deepest stands. */
static void show_hidden(encounter *self, uint32_t first) {
    if (self->hidden.separation + graze_width(self->host.part, self->guest.part) < least_separation(self, first) &&
        !ARRAY_PUSH(self->pair->b->allocator, *self->found, self->hidden))
        self->out_of_memory = true;
}

/* The larger is the host, which keeps the numbers small; but triangles must be, and a capsule cannot. */
static bool host_is_b(party a, party b) {
    if (!a.pieces || b.part->kind == PART_CAPSULE)
        return false;
    return (b.part->mesh && !b.pieces) || size_of(b.part) > size_of(a.part);
}

bool collide_pieces(const piece_pair *pair, contact_points *found, uint64_t *work) {
    const mesh_pair *given = pair->b;
    const mesh *mesh_a = pair->a->mesh, *mesh_b = given->convex->mesh;
    party a = {pair->a, pair->a_is_dynamic ? mesh_a->pieces : NULL};
    party b = {given->convex, pair->b_is_dynamic && mesh_b ? mesh_b->pieces : NULL};
    transform back = transform_relative(given->pose, TRANSFORM_IDENTITY);
    vec3 travel_back = quat_rotate(back.rotation, vec3_neg(given->travel));
    bool swapped = host_is_b(a, b);
    encounter self = swapped ? (encounter){pair, b, a, back, given->pose, travel_back, given->travel}
                             : (encounter){pair, a, b, given->pose, back, given->travel, travel_back};
    const shape_part *host = self.host.part;
    self.margin = given->margin;
    self.found = found;
    self.hidden.separation = INFINITY;
    self.on_triangles = host->mesh && (!self.host.pieces || size_of(host) > large_ratio * size_of(self.guest.part));
    self.most_work =
        MOST_WORK + (self.on_triangles ? (uint64_t)WORK_FOR_EACH_TRIANGLE * host->mesh->triangle_count : 0);
    uint32_t first = found->count;
    meet_guest(&self);
    if (self.on_triangles && self.guest.pieces)
        drop_far_sides(&self, first);
    show_hidden(&self, first);
    for (contact_point *it = found->items + first; swapped && it < found->items + found->count; it++)
        *it = (contact_point){transform_point(given->pose, on_host(*it)),
                              quat_rotate(given->pose.rotation, vec3_neg(it->normal)), it->separation};
    *work += self.work;
    return !self.out_of_memory;
}
