/* How the surface goes on beyond each edge. This is measured from positions alone, so windings need not agree. */
#include "geometry/mesh/draft.h"
#include "geometry/mesh/tree.h"

/* The most leaves that one search looks into, so that a heap of overlapping triangles takes bounded time. */
enum { SEARCH_LEAVES = 64 };
static const double flat_sine = 1e-4;

typedef struct edge_view {
    dvec3 tail, span, normal;
    dvec3 out; /* unit, in the triangle's plane and away from it */
} edge_view;

static edge_view view_edge(const mesh_triangle *triangle, int side) {
    edge_view edge = {.tail = dvec3_from(triangle->corners[side]), .normal = dvec3_from(triangle->normal)};
    edge.span = dvec3_sub(dvec3_from(triangle->corners[(side + 1) % 3]), edge.tail);
    edge.out = dvec3_unit_or(dvec3_cross(edge.span, edge.normal), edge.normal);
    return edge;
}

/* The bend towards a neighbour that has this point off the edge. */
static float bend_towards(const edge_view *edge, vec3 point) {
    dvec3 d = dvec3_sub(dvec3_from(point), edge->tail);
    double fall = -dvec3_dot(d, edge->normal), run = dvec3_dot(d, edge->out);
    if (fabs(fall) <= flat_sine * fabs(run))
        return run > 0 ? 0 : EDGE_OPEN;
    if (run <= 0)
        return fall > 0 ? 1 : -1;
    return (float)(fall / sqrt(fall * fall + run * run));
}

/* How far a point in the triangle's plane lies beyond its sides; negative inside. */
static double beyond_sides(const mesh_triangle *triangle, dvec3 point) {
    double beyond = -1e300;
    for (int side = 0; side < 3; side++) {
        edge_view edge = view_edge(triangle, side);
        beyond = greater(beyond, dvec3_dot(edge.out, dvec3_sub(point, edge.tail)));
    }
    return beyond;
}

typedef struct edge_neighbours {
    bool front, back; /* another triangle rises on that side; one that carries on in the same plane does for both */
    bool met;         /* another triangle's side passes through here */
} edge_neighbours;

/* With a neighbour on each side, nothing can touch the edge itself. */
static bool is_enclosed(edge_neighbours neighbours) { return neighbours.front && neighbours.back; }

static void note_neighbour(edge_neighbours *neighbours, const mesh_triangle *other, const edge_view *edge, dvec3 point,
                           double slack) {
    dvec3 normal = dvec3_from(other->normal);
    double beyond = beyond_sides(other, point);
    neighbours->met = neighbours->met || fabs(beyond) <= slack;
    if (beyond > slack)
        return;
    dvec3 away = dvec3_unit_or(dvec3_cross(normal, edge->span), edge->out);
    for (int way = 0; way < 2; way++, away = reversed(away)) {
        if (beyond_sides(other, dvec3_add_scaled(point, away, 3 * slack)) > slack)
            continue;
        double rise = dvec3_dot(away, edge->normal);
        bool carries_on = fabs(rise) < 3e-3 && dvec3_dot(away, edge->out) > 0;
        neighbours->front = neighbours->front || carries_on || rise >= 3e-3;
        neighbours->back = neighbours->back || carries_on || rise <= -3e-3;
    }
}

static edge_neighbours find_neighbours(const mesh *source, uint32_t self, const edge_view *edge, double along,
                                       double slack) {
    dvec3 point = dvec3_add_scaled(edge->tail, edge->span, along);
    edge_neighbours neighbours = {false, false, false};
    mesh_walk walk;
    mesh_walk_start(&walk, source, aabb_around(vec3_from(point), vec3_splat((float)(4 * slack))));
    triangle_range leaf;
    for (int leaves = 0; leaves < SEARCH_LEAVES && mesh_walk_next(&walk, &leaf); leaves++)
        for (uint32_t i = leaf.first; i < leaf.end; i++) {
            const mesh_triangle *other = &source->triangles[i];
            dvec3 normal = dvec3_from(other->normal);
            if (i != self && fabs(dvec3_dot(normal, dvec3_sub(point, dvec3_from(other->corners[0])))) <= slack)
                note_neighbour(&neighbours, other, edge, point, slack);
        }
    return neighbours;
}

/* For an edge with no single neighbour: at a T-junction, a border, or where three triangles meet. */
static edge_neighbours search_edge(const mesh_draft *draft, const mesh *source, uint32_t self, const edge_view *edge) {
    double size = largest_magnitude(edge->tail) + largest_magnitude(edge->span);
    double slack = greater(2 * draft->tolerance, 3e-7 * size);
    edge_neighbours neighbours = find_neighbours(source, self, edge, 0.5, slack);
    static const double others[] = {0.02, 0.25, 0.75, 0.98};
    for (int i = 0; i < 4 && is_enclosed(neighbours); i++)
        neighbours.front = is_enclosed(find_neighbours(source, self, edge, others[i], slack));
    return neighbours;
}

bool draft_find_bends(const mesh_draft *draft, const uint32_t *origins, mesh *result) {
    bool sealed = true;
    for (uint32_t i = 0; i < result->triangle_count; i++) {
        mesh_triangle *triangle = &result->triangles[i];
        for (int side = 0; side < 3; side++) {
            edge_view edge = view_edge(triangle, side);
            uint32_t twin = draft->faces[origins[i]].twins[side];
            if (twin < SIDE_CROWDED && !draft->faces[twin / 3].sliver) {
                uint32_t opposite = draft->faces[twin / 3].vertices[(twin + 2) % 3];
                triangle->bends[side] = bend_towards(&edge, draft->vertices[opposite]);
                continue;
            }
            edge_neighbours neighbours = search_edge(draft, result, i, &edge);
            triangle->bends[side] = is_enclosed(neighbours) ? 0 : EDGE_OPEN;
            sealed = sealed && (twin != SIDE_ALONE || neighbours.met);
        }
    }
    return sealed;
}
