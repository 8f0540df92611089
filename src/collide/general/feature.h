/* The side that a convex shape turns to a direction, and the points at which two such sides touch. */
#ifndef SHOVE_COLLIDE_GENERAL_FEATURE_H
#define SHOVE_COLLIDE_GENERAL_FEATURE_H

#include "collide/gjk/convex.h"

/* One point, a straight side's two ends, or a flat face's corners, counter-clockwise about `normal`. A disc is given
 * as a polygon on its rim. It always holds the shape's farthest point, or all but. */
typedef struct feature {
    int count;
    dvec3 normal; /* a face's */
    dvec3 points[HULL_MAX_FACE_VERTICES];
} feature;

/* `direction` has unit length. */
void convex_feature(const convex *self, dvec3 direction, feature *result);

/* Of the faces round the farthest vertex, the one that is best aligned. */
uint32_t feature_face(const hull *solid, dvec3 direction);

/* Whether a point on self's surface is within `width` of a sharp edge, and a face there that is far from facing along
 * `normal` all but separates the two shapes. */
bool convex_grazes(const convex *self, const convex *other, dvec3 point, dvec3 normal, double width);

enum { FEATURE_CONTACT_POINTS = 2 * HULL_MAX_FACE_VERTICES + 1 };

/* Points on b, each with its separation from a along the normal. */
typedef struct feature_contact {
    dvec3 normal;
    int count;
    dvec3 points[FEATURE_CONTACT_POINTS];
    double separations[FEATURE_CONTACT_POINTS];
} feature_contact;

/* Where the two features face each other along `normal`, closer than `limit`. There may be no points. */
void clip_features(const feature *a, const feature *b, dvec3 normal, double limit, feature_contact *result);

/* Spreads the nearest points over the sides that they lie on. There is at least one point. Returns whether the normal
 * is that of a flat face of b. */
bool convex_contact(const convex *a, const convex *b, const separation *nearest, double limit, feature_contact *result);

#endif
