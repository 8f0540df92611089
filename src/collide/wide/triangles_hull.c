/* A box or hull against a mesh. Each triangle's best separating axis gives the normal. The points come from clipping
 * one face against the other, or from an overlay where the hull has more than one face to rest on. */
#include "collide/overlay.h"
#include "collide/polygon.h"
#include "collide/wide/triangle_axes.h"

/* In grazing widths: how much deeper a point may be on flat ground. */
#define FLAT_SINKING 16.0f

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
    moving->graze = graze_width(pair->convex->core_radius);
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
