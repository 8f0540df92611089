/* What the collision kernels of one instruction set share. */
#ifndef SHOVE_COLLIDE_WIDE_H
#define SHOVE_COLLIDE_WIDE_H

#include "base/lanes/records.h"
#include "base/lanes/vec.h"
#include "collide/broad/broad.h"
#include "collide/kernels.h"

WIDE_RECORD(wide_proxy, PROXY_FIELDS);
WIDE_RECORD(wide_convex_pair, CONVEX_PAIR_FIELDS);
WIDE_RECORD(wide_patch, PATCH_FIELDS);

extern const collide_kernels WIDE(collide_table);

job_function WIDE(refit_groups), WIDE(find_pairs);
void WIDE(refit_levels)(tree *self);
bool WIDE(overlap_tree)(const tree *self, aabb box, proxy_visitor *visit, void *context);
void WIDE(cast_tree)(const tree *self, box_cast *cast, proxy_visitor *visit, void *context);

void WIDE(collide_capsules)(const wide_convex_pair *pair, wide_patch *result);
void WIDE(collide_boxes)(const wide_convex_pair *pair, wide_patch *result);
void WIDE(collide_hull_capsule)(const hull *a, const convex_pair *pair, patch *result);
void WIDE(collide_hulls)(const shape_part *a, const shape_part *b, const convex_pair *pair, patch *result);
void WIDE(collide_pairs)(convex_route route, const convex_pair *pairs, const shape_part *const *a,
                         const shape_part *const *b, uint32_t count, patch *results);
bool WIDE(collide_mesh)(const mesh_pair *pair, contact_points *found);
bool WIDE(collide_triangles_capsule)(const mesh_pair *pair, contact_points *found);
bool WIDE(collide_triangles_hull)(const mesh_pair *pair, contact_points *found);

/* The face that best faces along `direction`, among those that hold the hull's furthest vertex that way. */
uint32_t WIDE(supporting_face)(const hull *solid, vec3 direction);

KERNEL wvec3 columns_load(vec3_columns columns, uint32_t first) {
    return (wvec3){wide_load(columns.x + first), wide_load(columns.y + first), wide_load(columns.z + first)};
}

/* Where two segments, each a start and a span, come closest: the fractions along each. Either may have no length. */
KERNEL void closest_on_segments(wvec3 start_a, wvec3 span_a, wvec3 start_b, wvec3 span_b, wide *on_a, wide *on_b) {
    wvec3 apart = wv_sub(start_b, start_a);
    wide aa = wv_dot(span_a, span_a), bb = wv_dot(span_b, span_b), ab = wv_dot(span_a, span_b);
    wide along_a = wv_dot(span_a, apart), along_b = wv_dot(span_b, apart), zero = splat(0), one = splat(1);
    wvec3 across = wv_cross(span_a, span_b);
    wide on_line = wv_dot(wv_cross(apart, span_b), across) * inverse_or_zero(wv_dot(across, across));
    *on_b = wide_clamp((wide_clamp(on_line, zero, one) * ab - along_b) * inverse_or_zero(bb), zero, one);
    *on_a = wide_clamp((*on_b * ab + along_a) * inverse_or_zero(aa), zero, one);
}

#endif
