/* A finished shape: a flat list of parts, what it was made from, and a count of references. */
#ifndef SHOVE_GEOMETRY_SHAPE_H
#define SHOVE_GEOMETRY_SHAPE_H

#include "geometry/def.h"

/* A shape's own parts, with compounds flattened depth first. */
const shape_part *shape_parts(const shove_shape *shape);
uint32_t shape_part_count(const shove_shape *shape);
aabb shape_bounds(const shove_shape *shape);

/* Like all that changes a world, these take one thread at a time. Releasing null does nothing. */
shove_shape *shape_retain(const shove_shape *shape);
void shape_release(const shove_shape *shape);
uint32_t shape_reference_count(const shove_shape *shape);

/* What the shape was made from, which makes the same shape again. The arrays last as long as the shape. */
const shape_def *shape_describe(const shove_shape *shape);

/* As `shove_shape_complexity` counts it. */
uint64_t shape_complexity(const shove_shape *shape);

/* The shape that is neither compound nor scaled from which a part came, and where it went: its point p lies at
 * origin + axes[0] p.x + axes[1] p.y + axes[2] p.z in the whole shape. */
typedef struct part_source {
    const shove_shape *leaf;
    dvec3 origin, axes[3];
    uint32_t index; /* among the leaf's parts: only a solid has several */
} part_source;

part_source shape_part_source(const shove_shape *shape, uint32_t part);

/* One pointer for the shape's maker. `release`, if not null, is called with it when the shape is freed. */
void shape_attach(shove_shape *shape, void *attachment, void (*release)(void *attachment));
void *shape_attachment(const shove_shape *shape);

/* Gives each of the shape's meshes its pieces, unless it has them. Nothing else about it changes, so nothing that is
 * simulated may ask whether this has been done. It takes one thread at a time. False when out of memory. */
bool shape_split_meshes(const shove_shape *shape);

#endif
