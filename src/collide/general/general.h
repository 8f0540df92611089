/* Contacts for the pairs that have no kernel of their own: those with a round solid. */
#ifndef SHOVE_COLLIDE_GENERAL_GENERAL_H
#define SHOVE_COLLIDE_GENERAL_GENERAL_H

#include "collide/patch.h"

/* Any two convex parts, with b at `pose` in a's frame. Gives the points that are closer than `margin`. A flat face or
 * a straight side gives enough points to rest on; a curved side gives its exact nearest point, so that it rolls true.
 */
void collide_convex(const shape_part *a, const shape_part *b, transform pose, float margin, patch *result);

/* Appends the contacts between the mesh part a and the convex part b. Gives those closer than `margin`, and those
 * that b's `travel` in a's frame would close. None comes from an edge that is flat or in a valley. The work is added to
 * `work`, in units of about 10 ns. False when out
 * of memory. */
bool collide_mesh_general(const shape_part *a, const shape_part *b, transform pose, vec3 travel, float margin,
                          const shove_allocator *allocator, contact_points *found, uint64_t *work);

#endif
