/* The native back end's casts and overlaps. */
#ifndef SHOVE_NATIVE_ENTRY_QUERIES_H
#define SHOVE_NATIVE_ENTRY_QUERIES_H

#include "physics/backend.h"

bool native_cast_ray(void *backend, shove_vec3 from, shove_vec3 direction, double reach, shove_body_filter filter,
                     shove_body_hit *hit);
bool native_cast_shape(void *backend, const shove_shape *shape, const shove_pose *from, shove_vec3 direction,
                       double reach, shove_body_filter filter, shove_body_hit *hit);
void native_overlap(void *backend, const shove_shape *shape, const shove_pose *pose, shove_body_filter filter,
                    bool (*found)(void *context, const shove_body_hit *hit), void *context);

#endif
