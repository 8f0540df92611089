/* The directions that lead into a convex piece from a point on its surface. The normals that the piece has there are
 * the polar cone, and any vector is the sum of its projections on the two (Moreau, 1962). */
#ifndef SHOVE_COLLIDE_SEAMS_TANGENT_CONE_H
#define SHOVE_COLLIDE_SEAMS_TANGENT_CONE_H

#include "geometry/part.h"

/* Where more faces meet, those nearest to the point are kept. */
enum { CONE_FACES = 8 };

/* All x with dot(x, faces[i]) <= 0. Without faces, the point is inside. */
typedef struct tangent_cone {
    vec3 faces[CONE_FACES];
    uint32_t count;
} tangent_cone;

/* What passes within `tolerance` of the point passes through it. False if the piece does not reach the point. */
bool cone_of_hull(const hull *solid, vec3 point, float tolerance, tangent_cone *cone);
/* Only a cylinder or a cone that is not stretched is known. */
bool cone_of_round(const round_solid *solid, vec3 point, float tolerance, tangent_cone *cone);
bool cone_of_triangle(const mesh_triangle *triangle, vec3 point, float tolerance, tangent_cone *cone);
/* For a point on one of its edges: with the wedge between it and the next triangle, unless that edge is open. */
bool cone_of_rim(const mesh_triangle *triangle, int side, vec3 point, float tolerance, tangent_cone *cone);

/* The projection of a unit direction on the normals. It is the direction itself if nothing of the piece stands in its
 * way, and zero if it leads straight in. */
vec3 cone_nearest_normal(const tangent_cone *cone, vec3 direction);

#endif
