/* The cuts between a mesh's pieces are not there to be touched. Everything is in the mesh's frame. */
#ifndef SHOVE_COLLIDE_PIECES_CUTS_H
#define SHOVE_COLLIDE_PIECES_CUTS_H

#include "collide/patch.h"
#include "geometry/pieces/pieces.h"

/* Whether the outward normal is none of the surface's own, and at every point another piece stands in its way,
 * there or within the point's separation. False for a null piece. */
bool piece_is_cut_at(const mesh_pieces *all, const mesh_piece *piece, const vec3 *points, const float *separations,
                     uint32_t count, vec3 normal);
/* Whether the convex part at `pose` reaches less than `width` behind one of the hull's exposed faces that is far from
 * facing along `normal`. If `exposed` is null, all are. */
bool hull_is_grazed(const hull *solid, const bool *exposed, const shape_part *other, transform pose, vec3 normal,
                    float width);
/* Turns a patch on a cut into one on the exposed face that the other part is least far behind, no deeper than it was.
 * False if the piece has no such face, or has only the far side of the mesh's wall, which is `wall` thick. An overlap
 * that is deeper than that has no near side to keep to. */
bool piece_redirect(const mesh_piece *piece, const shape_part *other, transform pose, float wall, patch *found);

#endif
