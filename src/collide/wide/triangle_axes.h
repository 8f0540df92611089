/* The separating axis test between a hull and a mesh's triangles. Any axis may show a triangle to be out of reach, but
 * only one that the surface really faces along may become a contact's normal.
 *
 * The triangles' own axes are tried with a triangle to each lane. For the few that are left, the hull's faces and edges
 * take the lanes. */
#ifndef SHOVE_COLLIDE_WIDE_TRIANGLE_AXES_H
#define SHOVE_COLLIDE_WIDE_TRIANGLE_AXES_H

#include "collide/wide/triangles.h"

/* What gave an axis: the triangle's face, a hull's face, or edge 0, 1 or 2 of the triangle with an edge of the hull. */
enum { BY_TRIANGLE = -2, BY_HULL_FACE = -1 };

/* The hull in the mesh's axes, measured from its own core. */
typedef struct moving_hull {
    const hull *solid;
    mat3 turn;
    vec3 position, core, travel;
    vec3 own_travel; /* in the hull's axes */
    float margin, graze;
    float reach; /* m: how far it may rock unseen. One that moves faster than that is collided in every step */
    const shape_part *part;
    vec3 vertices[HULL_MAX_VERTICES];
} moving_hull;

/* What the triangles' own axes show. */
typedef struct first_look {
    wide separation, rank; /* along the normal */
    wide widest;           /* the greatest separation on any axis */
    mask near;             /* no axis keeps them apart for the whole step */
    mask grazing; /* the hull reaches hardly past an edge, as it does over a wall that is buried under the floor */
} first_look;

/* The triangles in the hull's own frame. */
typedef struct seen_triangles {
    wvec3 corners[3], spans[3], outward[3], normal;
} seen_triangles;

typedef struct best_axis {
    vec3 normal; /* from the triangle to the hull */
    float separation, rank, widest;
    int kind;
    uint32_t feature;
} best_axis;

/* One triangle, against the hull's axes. Until it ends, normals are in the hull's frame. */
typedef struct axis_search {
    const moving_hull *moving;
    const seen_triangles *seen;
    uint32_t lane;
    float bends[3];
    bool bent; /* amid flat ground the triangle's own normal is the only true one */
    wide widest, widest_at_end;
    mask skims; /* a face of the hull that stands across the triangle all but clears it, for the whole step */
    best_axis best;
} axis_search;

/* Ranks an axis. One that separates them now beats any that does not, and the one that stays the widest wins. */
KERNEL wide axis_rank(const moving_hull *moving, wide separation, wide at_end) {
    return choose(less(splat(-moving->graze), separation), wide_max(at_end, splat(-8)), separation - 8);
}

/* The triangle's normal, and the three directions across its edges. */
KERNEL first_look triangle_axes(const moving_hull *moving, const wide_triangles *triangles) {
    wvec3 normal = triangles->stored.normal, travel = wv_splat(moving->travel);
    wide lowest = splat(3e38f), innermost[3] = {lowest, lowest, lowest};
    for (uint32_t v = 0; v < moving->solid->vertex_count; v++) {
        wvec3 vertex = wv_splat(moving->vertices[v]);
        lowest = wide_min(lowest, wv_dot(normal, vertex));
        UNROLLED for (int i = 0; i < 3; i++) innermost[i] =
            wide_min(innermost[i], wv_dot(triangles->outward[i], vertex));
    }
    wide separation = lowest - wv_dot(normal, triangles->stored.corners[0]),
         at_end = separation - closing(normal, travel);
    first_look look = {separation, axis_rank(moving, separation, at_end) + EDGE_ADVANTAGE * moving->graze, separation,
                       triangles->live & less(at_end, splat(moving->margin)), negative(splat(0))};
    UNROLLED for (int i = 0; i < 3; i++) {
        wide beside = innermost[i] - wv_dot(triangles->outward[i], triangles->stored.corners[i]);
        at_end = beside - closing(triangles->outward[i], travel);
        look.widest = wide_max(look.widest, beside);
        look.near &= less(at_end, splat(moving->margin));
        look.grazing |= less(splat(-moving->graze), at_end);
    }
    return look;
}

KERNEL void see_triangles(seen_triangles *seen, const moving_hull *moving, const wide_triangles *triangles) {
    wmat3 turn = wm_splat(moving->turn);
    for (int i = 0; i < 3; i++) {
        seen->corners[i] = wm_apply_transposed(turn, wv_sub(triangles->stored.corners[i], wv_splat(moving->position)));
        seen->spans[i] = wm_apply_transposed(turn, triangles->spans[i]);
        seen->outward[i] = wm_apply_transposed(turn, triangles->outward[i]);
    }
    seen->normal = wm_apply_transposed(turn, triangles->stored.normal);
}

KERNEL wvec3 of_triangle(const axis_search *search, const wvec3 *all) { return wv_splat(wv_lane(all, search->lane)); }

/* The lanes hold the hull's features from `first` on. Among equals, the first wins. */
KERNEL void offer_axes(axis_search *search, mask valid, wvec3 normal, wide separation, int kind, uint32_t first) {
    separation = choose(valid, separation, splat(-1e30f));
    wide at_end = separation - closing(normal, wv_splat(search->moving->own_travel));
    search->widest = wide_max(search->widest, separation);
    search->widest_at_end = wide_max(search->widest_at_end, at_end);
    if (kind == BY_HULL_FACE)
        search->skims |= less(splat(-search->moving->graze), at_end) &
                         less(wide_abs(wv_dot(normal, of_triangle(search, &search->seen->normal))), splat(0.1f));
    if (!search->bent)
        return;
    /* A face's own edges give its axis again, but a point that may be far from the triangle. */
    wide rank = axis_rank(search->moving, separation, at_end) -
                (kind == BY_HULL_FACE ? 0 : EDGE_ADVANTAGE * search->moving->graze);
    mask better = less(splat(search->best.rank), rank);
    if (!any(better))
        return;
    UNROLLED for (int edge = 0; edge < 3; edge++) if (kind == BY_HULL_FACE || edge == 0) {
        int side = kind == BY_HULL_FACE ? edge : kind;
        better &= may_face(of_triangle(search, &search->seen->normal),
                           of_triangle(search, &search->seen->outward[side]), splat(search->bends[side]), normal);
    }
    for (uint32_t lanes = mask_bits(better); lanes;) {
        uint32_t lane = take_lane(&lanes);
        if (rank[lane] > search->best.rank)
            search->best = (best_axis){wv_lane(&normal, lane), separation[lane], rank[lane], 0, kind, first + lane};
    }
}

KERNEL void hull_face_axes(axis_search *search) {
    const hull *solid = search->moving->solid;
    const wvec3 *corners = search->seen->corners;
    for (uint32_t first = 0; first < solid->face_count; first += LANES) {
        wvec3 n = columns_load(solid->normals, first);
        wide lowest = wide_min(
            wv_dot(n, of_triangle(search, &corners[0])),
            wide_min(wv_dot(n, of_triangle(search, &corners[1])), wv_dot(n, of_triangle(search, &corners[2]))));
        offer_axes(search, invert(negative(splat(0))), wv_neg(n), lowest - wide_load(solid->offsets + first),
                   BY_HULL_FACE, first);
    }
}

/* An axis across two edges counts where it supports both: on the Gauss map, the hull edge's arc crosses the triangle's.
 */
KERNEL void edge_axes(axis_search *search, uint32_t side) {
    const hull *solid = search->moving->solid;
    wvec3 span = of_triangle(search, &search->seen->spans[side]),
          outward = of_triangle(search, &search->seen->outward[side]);
    wvec3 tail = of_triangle(search, &search->seen->corners[side]);
    wide least = 1e-12f * wv_dot(span, span);
    for (uint32_t first = 0; first < solid->edge_count; first += LANES) {
        wvec3 left = columns_load(solid->edge_left, first), right = columns_load(solid->edge_right, first);
        wide on_left = wv_dot(left, span), on_right = wv_dot(right, span);
        wvec3 axis = wv_neg(wv_add_scaled(wv_scale(left, wide_abs(on_right)), right, wide_abs(on_left)));
        mask valid = negative(on_left * on_right) & positive(wv_dot(axis, outward));
        if (!any(valid))
            continue;
        wide squared = wv_dot(axis, axis);
        valid &= less(least, squared);
        axis = wv_scale(axis, 1 / wide_sqrt(wide_max(squared, splat(1e-30f))));
        offer_axes(search, valid, axis, wv_dot(axis, wv_sub(columns_load(solid->edge_tails, first), tail)),
                   (int)side & 3, first);
    }
}

KERNEL bool is_near(const axis_search *search) {
    return !any(at_most(splat(search->moving->margin), search->widest_at_end));
}

/* False if the triangle is out of reach. */
KERNEL bool find_best_axis(axis_search *search, const wide_triangles *triangles, const first_look *look) {
    uint32_t lane = search->lane;
    for (int i = 0; i < 3; i++)
        search->bends[i] = triangles->stored.bends[i][lane];
    search->bent = maxf(search->bends[0], maxf(search->bends[1], search->bends[2])) > LEAN_TOLERANCE;
    search->widest = splat(look->widest[lane]);
    search->widest_at_end = splat(-3e38f);
    search->skims = negative(splat(0));
    search->best = (best_axis){.separation = look->separation[lane], .rank = look->rank[lane], .kind = BY_TRIANGLE};
    hull_face_axes(search);
    for (uint32_t side = 0; side < 3; side++)
        if (search->bends[side] > LEAN_TOLERANCE && is_near(search))
            edge_axes(search, side);
    best_axis *best = &search->best;
    best->widest = lanes_max(search->widest);
    best->normal = best->kind == BY_TRIANGLE ? wv_lane(&triangles->stored.normal, lane)
                                             : mat3_apply(&search->moving->turn, best->normal);
    return is_near(search);
}

#endif
