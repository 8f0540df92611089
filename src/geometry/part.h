/* A part as collision sees it: convex or a triangle mesh, with any scale baked in. */
#ifndef SHOVE_GEOMETRY_PART_H
#define SHOVE_GEOMETRY_PART_H

#include "base/math/dvec.h"
#include "base/memory.h"

/* Arrays that kernels read a vector at a time are padded to a multiple of this by repeating their last item, and are
 * aligned to a cache line. */
enum { GEOMETRY_PADDING = 16 };
enum { HULL_MAX_VERTICES = 256, HULL_MAX_FACE_VERTICES = 64 };

typedef struct vec3_columns {
    float *x, *y, *z;
} vec3_columns;

static inline vec3 column_at(vec3_columns columns, uint32_t index) {
    return (vec3){columns.x[index], columns.y[index], columns.z[index]};
}

static inline void column_set(vec3_columns columns, uint32_t index, vec3 value) {
    columns.x[index] = value.x;
    columns.y[index] = value.y;
    columns.z[index] = value.z;
}

/* A convex polyhedron whose coplanar faces are merged. */
typedef struct hull {
    uint32_t vertex_count, face_count, edge_count; /* without padding */
    vec3_columns vertices;                         /* padded */
    vec3_columns normals;                          /* padded; unit, outward */
    float *offsets;                                /* padded; inside, dot(normal, p) <= offset */
    /* Face f has the vertices face_vertices[face_start[f]] up to face_start[f + 1], counter-clockwise from outside. */
    uint16_t *face_start, *face_vertices;
    /* Each edge once, all padded. It runs from `edge_tails` by `edge_spans`, counter-clockwise about the face whose
     * normal is `edge_left`; so cross(left, right) points along the span. */
    vec3_columns edge_tails, edge_spans, edge_left, edge_right;
} hull;

static inline float height_over_face(const hull *solid, uint32_t face, vec3 point) {
    return vec3_dot(column_at(solid->normals, face), point) - solid->offsets[face];
}

/* In `bends`: an edge with no single neighbour, which may give a contact in any direction. */
#define EDGE_OPEN 2.0f

/* One cache line, so that kernels gather it whole. */
typedef struct mesh_triangle {
    vec3 corners[3]; /* counter-clockwise about the normal; never degenerate */
    vec3 normal;
    /* For the edge from corner i to the next: the sine of the angle by which the neighbour falls away behind this
     * triangle's plane. Positive on a ridge, negative in a valley, 0 when flat, 1 or -1 from a right angle on. */
    float bends[3];
    uint32_t source; /* its index in the triangles that the mesh was made from */
} mesh_triangle;

/* A sine. A mesh can meet another only at a rim: an open edge, or one that bends by 30 degrees or more. */
#define RIM_BEND 0.5f

/* A valley counts too, for a tile's buried side may be touched from within. */
static inline bool is_rim(const mesh_triangle *triangle, int side) { return fabsf(triangle->bends[side]) >= RIM_BEND; }

typedef struct mesh_node mesh_node;
typedef struct mesh_pieces mesh_pieces;

typedef struct mesh {
    mesh_triangle *triangles; /* in the tree's order */
    uint32_t triangle_count;
    bool closed;      /* it bounds a volume */
    bool solid_below; /* a heightfield: contacts only push towards the triangles' fronts. Other meshes are two-sided */
    bool inside_out;  /* it is closed, and was given with its triangles facing inward, as a room's do */
    mesh_node *nodes;
    uint32_t node_count;
    vec3 centroid;       /* of its surface */
    dvec3 stretch[3];    /* the columns of the map that was baked into it */
    mesh_pieces *pieces; /* null until a dynamic body has needed them */
} mesh;

/* Pairs are ordered by kind, so the order matters. */
typedef enum part_kind {
    PART_CAPSULE, /* a segment along Y with a radius; a sphere's segment has no length */
    PART_BOX,
    PART_HULL,
    PART_ROUND, /* any other convex solid: cylinder, cone, tapered capsule, and round things scaled unevenly */
    PART_MESH,
} part_kind;

typedef struct round_solid round_solid;
typedef struct cell_set cell_set;

typedef struct shape_part {
    part_kind kind;
    transform frame; /* the part's frame within the shape's; all that follows is in the part's frame */
    aabb bounds;
    vec3 core;         /* a convex part contains the ball of `core_radius` about this point */
    float core_radius; /* above 0; for a mesh, a measure of its thickness about the middle of its bounds */
    vec3 half;         /* box: half its size. Capsule: (0, half the segment's length, 0) */
    float radius;      /* capsule only, else 0 */
    uint32_t cell;     /* which of `solid`'s it is */
    const hull *hull;  /* hull, and box */
    const round_solid *round;
    const mesh *mesh;
    const cell_set *solid; /* for a hull that is one of several cells */
} shape_part;

#endif
