/* A box or hull against a mesh, by separating axes. Any axis may show a triangle to be out of reach, but only one that
 * the surface really faces along may become a contact's normal.
 *
 * The triangles' own axes are tried with a triangle to each lane. For the few that are left, the hull's faces and edges
 * take the lanes. */
#include "collide/overlay.h"
#include "collide/polygon.h"
#include "collide/seams/seams.h"
#include "collide/wide/triangles.h"

/* What gave an axis: the triangle's face, a hull's face, or edge 0, 1 or 2 of the triangle with an edge of the hull. */
enum { BY_TRIANGLE = -2, BY_HULL_FACE = -1 };

/* In grazing widths: how much deeper a point may be on flat ground. */
#define FLAT_SINKING 16.0f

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

/* One triangle's contact. */
typedef struct triangle_contact {
    vec3 corners[3]; /* moved back by as far as the hull travels before it touches */
    vec3 normal;
    float separation;
    float advance;   /* by how much that narrowed the gap */
    float low, high; /* the separations that give points */
} triangle_contact;

static void add_point(contact_points *found, const moving_hull *moving, const triangle_contact *contact, vec3 point,
                      float separation) {
    found->items[found->count] = (contact_point){vec3_add(point, moving->core), contact->normal, separation};
    found->count += separation < contact->high && separation >= contact->low;
}

static void touch_triangle_face(contact_points *found, const moving_hull *moving, const triangle_contact *contact,
                                uint32_t face, float side) {
    polygon clipped;
    polygon_from_face(&clipped, moving->solid, face, &moving->turn, moving->position);
    polygon_clip(&clipped, contact->corners, 3, vec3_scale(contact->normal, side));
    for (uint32_t i = 0; i < clipped.count; i++)
        add_point(found, moving, contact, clipped.corners[i],
                  vec3_dot(contact->normal, vec3_sub(clipped.corners[i], contact->corners[0])) + contact->advance);
}

static void touch_hull_face(contact_points *found, const moving_hull *moving, const triangle_contact *contact,
                            uint32_t face) {
    polygon window, clipped;
    polygon_from_face(&window, moving->solid, face, &moving->turn, moving->position);
    clipped.count = 3;
    memcpy(clipped.corners, contact->corners, sizeof contact->corners);
    polygon_clip(&clipped, window.corners, window.count, vec3_neg(contact->normal));
    float offset = moving->solid->offsets[face] - vec3_dot(contact->normal, moving->position);
    for (uint32_t i = 0; i < clipped.count; i++) {
        float height = -vec3_dot(contact->normal, clipped.corners[i]) - offset;
        add_point(found, moving, contact, vec3_add_scaled(clipped.corners[i], contact->normal, height),
                  height + contact->advance);
    }
}

/* False if overlapping edges miss each other: their axis then tells nothing of the depth at any point. */
static bool touch_edges(contact_points *found, const moving_hull *moving, const triangle_contact *contact, int side,
                        uint32_t edge) {
    vec3 tail = vec3_add(moving->position, mat3_apply(&moving->turn, column_at(moving->solid->edge_tails, edge)));
    vec3 point =
        edge_crossing(contact->corners[side], vec3_sub(contact->corners[(side + 1) % 3], contact->corners[side]), tail,
                      mat3_apply(&moving->turn, column_at(moving->solid->edge_spans, edge)));
    vec3 start = contact->corners[side], span = vec3_sub(contact->corners[(side + 1) % 3], start);
    vec3 offset = vec3_sub(point, start);
    offset = vec3_add_scaled(offset, span, -clampf(vec3_dot(offset, span) / vec3_dot(span, span), 0, 1));
    if (contact->separation < 0 && vec3_length(vec3_cross(offset, contact->normal)) > moving->graze)
        return false;
    add_point(found, moving, contact, point, contact->separation);
    return true;
}

/* With one face or edge of the hull. False, with no points, if the hull has more than that to rest on. */
static bool touch_plainly(contact_points *found, const moving_hull *moving, const triangle_contact *contact,
                          const best_axis *best, float side) {
    vec3 down = mat3_apply_transposed(&moving->turn, vec3_neg(contact->normal));
    uint32_t face = best->kind == BY_TRIANGLE ? WIDE(supporting_face)(moving->solid, down) : best->feature;
    if (moving->part->kind == PART_HULL &&
        (may_plunge(moving->part, contact->high - maxf(contact->separation, best->widest)) ||
         rests_on_more(moving->solid, down, moving->reach, best->kind < 0 ? face : ONE_EDGE)))
        return false;
    if (best->kind == BY_TRIANGLE)
        touch_triangle_face(found, moving, contact, face, side);
    else if (best->kind == BY_HULL_FACE)
        touch_hull_face(found, moving, contact, face);
    else
        return touch_edges(found, moving, contact, best->kind, best->feature);
    return true;
}

/* Whether a point from `first` on is at least this deep. */
static bool reaches(const contact_points *found, uint32_t first, float separation) {
    for (uint32_t i = first; i < found->count; i++)
        if (found->items[i].separation <= separation)
            return true;
    return false;
}

/* `normal` runs from the triangle to the hull. The results are in the hull's frame. */
static void overlay_triangle(const moving_hull *moving, const vec3 corners[3], vec3 normal, float limit, overlay *all) {
    vec3 seen[3];
    for (int i = 0; i < 3; i++)
        seen[i] = mat3_apply_transposed(&moving->turn, vec3_sub(corners[i], moving->position));
    all->normal = mat3_apply_transposed(&moving->turn, vec3_neg(normal));
    all->limit = limit;
    overlay_polygon(moving->solid, seen, 3, all);
}

static vec3 on_hull(const moving_hull *moving, const contact_point *at) {
    return vec3_add(moving->position,
                    mat3_apply(&moving->turn, vec3_add_scaled(at->point, at->normal, -at->separation)));
}

/* `overlap` is the true one with this triangle. A hull that is far through may have only points that are much deeper.
 * They are then kept, at the greatest depth that is believed. */
static void touch_by_overlay(contact_points *found, const moving_hull *moving, const triangle_contact *contact,
                             float overlap) {
    overlay all;
    overlay_triangle(moving, contact->corners, contact->normal, contact->high - contact->advance, &all);
    bool far_through = overlap > moving->margin;
    for (const contact_point *at = all.points; at < all.points + all.count; at++)
        far_through &= at->separation < contact->low || at->separation > -0.5f * overlap;
    for (const contact_point *at = all.points; at < all.points + all.count; at++)
        add_point(found, moving, contact, on_hull(moving, at),
                  maxf(at->separation + contact->advance, far_through ? contact->low : -3e38f));
}

static void touch_triangle(contact_points *found, const moving_hull *moving, const wide_triangles *triangles,
                           const best_axis *best, uint32_t lane) {
    triangle_contact contact = {.normal = best->normal, .separation = best->separation};
    float closed = maxf(-vec3_dot(contact.normal, moving->travel), 0);
    float share = contact.separation > 0 && contact.separation < closed ? contact.separation / closed : 0;
    for (int i = 0; i < 3; i++)
        contact.corners[i] = vec3_add_scaled(wv_lane(&triangles->stored.corners[i], lane), moving->travel, -share);
    contact.advance = share * closed;
    contact.high = moving->margin + closed;
    /* A point far deeper than the true overlap is on a face that the hull only passes beside. */
    contact.low = 1.5f * minf(best->widest, 0) - moving->graze;
    /* Amid flat ground that overlap is too small, for the hull cannot leave a triangle sideways. */
    const wide *bends = triangles->stored.bends;
    if (maxf(fabsf(bends[0][lane]), maxf(fabsf(bends[1][lane]), fabsf(bends[2][lane]))) < LEAN_TOLERANCE)
        contact.low -= FLAT_SINKING * moving->graze;
    uint32_t first = found->count;
    /* A hull that lies flat across a rim rests on more than the crossing of two edges. */
    bool lies_across = best->kind >= 0 && fabsf(bends[best->kind][lane]) >= RIM_BEND &&
                       vec3_dot(best->normal, wv_lane(&triangles->stored.normal, lane)) > EDGE_ALIGNMENT;
    if (!lies_across && touch_plainly(found, moving, &contact, best, triangles->side[lane]) &&
        (best->widest > -moving->graze || reaches(found, first, best->widest + moving->graze)))
        return;
    found->count = first;
    touch_by_overlay(found, moving, &contact, -best->widest);
}

static void place_hull(moving_hull *moving, const mesh_pair *pair) {
    moving->solid = pair->convex->hull;
    moving->turn = mat3_from_quat(pair->pose.rotation);
    moving->position = vec3_neg(mat3_apply(&moving->turn, pair->convex->core));
    moving->core = vec3_sub(pair->pose.position, moving->position);
    moving->travel = pair->travel;
    moving->own_travel = mat3_apply_transposed(&moving->turn, pair->travel);
    moving->margin = pair->margin;
    moving->reach = vec3_length(pair->travel) < 0.5f * pair->margin ? pair->margin : 0;
    moving->part = pair->convex;
    moving->graze = minf(GRAZE_WIDTH, GRAZE_SHARE * pair->convex->core_radius);
    for (uint32_t v = 0; v < moving->solid->vertex_count; v++)
        moving->vertices[v] =
            vec3_add(moving->position, mat3_apply(&moving->turn, column_at(moving->solid->vertices, v)));
}

/* The hull's deepest point beyond the triangle, seen from the side that `normal` faces. */
static contact_point deepest_beyond(const moving_hull *moving, const vec3 corners[3], vec3 normal) {
    overlay all;
    overlay_triangle(moving, corners, normal, 0, &all);
    contact_point deepest = {.separation = 0};
    for (const contact_point *at = all.points; at < all.points + all.count; at++)
        if (at->separation < deepest.separation)
            deepest = (contact_point){on_hull(moving, at), normal, at->separation};
    return deepest;
}

/* The end of a long hull may rest on a slope whose plane passes over the core. Then most of that end seems to be
 * through the triangle, though no surface stands between it and the core. */
static bool is_on_other_side(const mesh_pair *pair, const moving_hull *moving, const wide_triangles *triangles,
                             uint32_t lane) {
    vec3 normal = wv_lane(&triangles->stored.normal, lane), corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = wv_lane(&triangles->stored.corners[i], lane);
    contact_point beyond = deepest_beyond(moving, corners, normal);
    return beyond.separation < -moving->graze &&
           beyond.separation < deepest_beyond(moving, corners, vec3_neg(normal)).separation &&
           !any(is_through(pair, wv_splat(beyond.point), 1));
}

/* Touches the triangles in `lanes`, in order. False when out of memory. */
static bool touch_triangles(const mesh_pair *pair, const moving_hull *moving, const wide_triangles *triangles,
                            uint32_t lanes, bool may_turn, contact_points *found) {
    first_look look = triangle_axes(moving, triangles);
    lanes &= mask_bits(look.near);
    if (!lanes)
        return true;
    seen_triangles seen;
    see_triangles(&seen, moving, triangles);
    for (uint32_t grazing = mask_bits(look.grazing); lanes;) {
        axis_search search;
        search.moving = moving;
        search.seen = &seen;
        search.lane = take_lane(&lanes);
        const best_axis *best = &search.best;
        if (!find_best_axis(&search, triangles, &look) ||
            ((grazing >> search.lane & 1 || any(search.skims)) && best->kind == BY_TRIANGLE))
            continue;
        if (may_turn && best->widest < 0 && best->separation < -2 * moving->graze &&
            is_on_other_side(pair, moving, triangles, search.lane)) {
            wide_triangles turned = *triangles;
            turn_over(&turned, splat(-1));
            if (!touch_triangles(pair, moving, &turned, 1u << search.lane, false, found))
                return false;
            continue;
        }
        if (!ARRAY_RESERVE(pair->allocator, *found, found->count + OVERLAY_POINTS))
            return false;
        touch_triangle(found, moving, triangles, best, search.lane);
    }
    return true;
}

bool WIDE(collide_triangles_hull)(const mesh_pair *pair, contact_points *found) {
    moving_hull moving;
    place_hull(&moving, pair);
    bool may_turn = !pair->surface->solid_below &&
                    vec3_length(aabb_half(pair->convex->bounds)) > THIN_PART * pair->convex->core_radius;
    for (uint32_t first = 0; first < pair->triangles->count; first += LANES) {
        wide_triangles triangles;
        load_triangles(&triangles, pair, first, moving.core);
        if (!touch_triangles(pair, &moving, &triangles, UINT32_MAX, may_turn, found))
            return false;
    }
    return true;
}
