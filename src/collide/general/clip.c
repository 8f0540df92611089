/* Contact points by clipping one feature against the other. */
#include "collide/general/feature.h"

/* Cosines: a face within 11 degrees of the normal is clipped against, and edges within 6 degrees lie side by side. */
static const double facing_cosine = 0.98, parallel_cosine = 0.995;

static void add_point(feature_contact *result, dvec3 point, double distance, double limit) {
    if (distance > limit || result->count == FEATURE_CONTACT_POINTS)
        return;
    result->points[result->count] = point;
    result->separations[result->count++] = distance;
}

/* Keeps what has dot(out, p - on) <= slack, of a polygon, a segment or a point. */
static int clip(const dvec3 *points, int count, dvec3 on, dvec3 out, double slack, dvec3 *kept) {
    int kept_count = 0;
    dvec3 previous = points[count - 1];
    double before = dvec3_dot(out, dvec3_sub(previous, on)) - slack;
    for (int i = 0; i < count && kept_count < FEATURE_CONTACT_POINTS - 2; i++) {
        double now = dvec3_dot(out, dvec3_sub(points[i], on)) - slack;
        if ((now > 0) != (before > 0) && (count > 2 || i == 1))
            kept[kept_count++] = blend(previous, points[i], before / (before - now));
        if (now <= 0)
            kept[kept_count++] = points[i];
        previous = points[i];
        before = now;
    }
    return kept_count;
}

/* `outward` is the contact's normal, turned to point out of the face. */
static void clip_to_face(const feature *face, const feature *other, dvec3 outward, bool face_is_a, double limit,
                         feature_contact *result) {
    dvec3 buffers[2][FEATURE_CONTACT_POINTS];
    const dvec3 *points = other->points;
    int count = other->count;
    for (int i = 0; i < face->count && count > 0; i++) {
        dvec3 tail = face->points[i], head = face->points[i + 1 < face->count ? i + 1 : 0];
        count = clip(points, count, tail, dvec3_cross(dvec3_sub(head, tail), outward), 0, buffers[i & 1]);
        points = buffers[i & 1];
    }
    double per_alignment = 1 / dvec3_dot(face->normal, outward);
    for (int i = 0; i < count; i++) {
        double distance = dvec3_dot(face->normal, dvec3_sub(points[i], face->points[0])) * per_alignment;
        add_point(result, face_is_a ? points[i] : dvec3_add_scaled(points[i], outward, -distance), distance, limit);
    }
}

/* The feature's edge at its farthest point that is most nearly square to the direction. */
static void leading_edge(const feature *self, dvec3 direction, dvec3 ends[2]) {
    int top = 0;
    for (int i = 1; i < self->count; i++)
        if (dvec3_dot(direction, dvec3_sub(self->points[i], self->points[top])) > 0)
            top = i;
    dvec3 next = self->points[(top + 1) % self->count], last = self->points[(top + self->count - 1) % self->count];
    ends[0] = self->points[top];
    dvec3 forward = dvec3_unit_or(dvec3_sub(next, ends[0]), direction);
    dvec3 backward = dvec3_unit_or(dvec3_sub(last, ends[0]), direction);
    ends[1] = dvec3_dot(forward, direction) >= dvec3_dot(backward, direction) ? next : last;
}

static void clip_parallel_edges(const feature *a, const feature *b, dvec3 normal, double limit,
                                feature_contact *result) {
    dvec3 edge[2], other[2], half[FEATURE_CONTACT_POINTS], kept[FEATURE_CONTACT_POINTS];
    leading_edge(a, normal, edge);
    leading_edge(b, reversed(normal), other);
    dvec3 span = dvec3_sub(edge[1], edge[0]), along = dvec3_unit_or(span, normal);
    if (fabs(dvec3_dot(along, normal)) > 0.1 ||
        fabs(dvec3_dot(along, dvec3_unit_or(dvec3_sub(other[1], other[0]), normal))) < parallel_cosine)
        return;
    int count = clip(other, 2, edge[0], reversed(span), 0, half);
    count = count ? clip(half, count, edge[1], span, 0, kept) : 0;
    for (int i = 0; i < count; i++) {
        dvec3 offset = dvec3_sub(kept[i], edge[0]);
        offset = dvec3_add_scaled(offset, along, -dvec3_dot(offset, along));
        /* Edges that cross at a slant are apart sideways at their ends, and do not hold each other there. */
        double aside = fabs(dvec3_dot(offset, dvec3_cross(along, normal)));
        if (aside < 5e-3)
            add_point(result, kept[i], dvec3_dot(offset, normal), limit);
    }
}

static double face_alignment(const feature *self, dvec3 direction) {
    return self->count > 2 ? dvec3_dot(self->normal, direction) : -1;
}

void clip_features(const feature *a, const feature *b, dvec3 normal, double limit, feature_contact *result) {
    result->normal = normal;
    result->count = 0;
    double a_faces = face_alignment(a, normal), b_faces = face_alignment(b, reversed(normal));
    if (a_faces > facing_cosine && a_faces >= b_faces - 1e-6)
        clip_to_face(a, b, normal, true, limit, result);
    else if (b_faces > facing_cosine)
        clip_to_face(b, a, reversed(normal), false, limit, result);
    else if (a->count > 1 && b->count > 1)
        clip_parallel_edges(a, b, normal, limit, result);
}

/* Iteration leaves a curved shape's normal a little off. A face's own is exact, if it parts the shapes as well. */
static bool snap_normal(const convex *a, const convex *b, dvec3 face_normal, separation *nearest) {
    double off = squared_length(dvec3_sub(face_normal, nearest->normal));
    if (off > 1e-4 || off < 1e-20)
        return false;
    dvec3 apart = dvec3_sub(convex_extreme(b, reversed(face_normal)), convex_extreme(a, face_normal));
    if (dvec3_dot(apart, face_normal) < nearest->distance - 2 * convex_precision(a, b))
        return false;
    nearest->normal = face_normal;
    return true;
}

bool convex_contact(const convex *a, const convex *b, const separation *nearest, double limit,
                    feature_contact *result) {
    separation exact = *nearest;
    feature side_a, side_b;
    convex_feature(a, exact.normal, &side_a);
    convex_feature(b, reversed(exact.normal), &side_b);
    if (side_a.count > 2 && snap_normal(a, b, side_a.normal, &exact))
        convex_feature(b, reversed(exact.normal), &side_b);
    else if (side_b.count > 2 && snap_normal(a, b, reversed(side_b.normal), &exact))
        convex_feature(a, exact.normal, &side_a);
    clip_features(&side_a, &side_b, exact.normal, limit, result);
    double least = 1e300;
    for (int i = 0; i < result->count; i++) {
        result->separations[i] = greater(result->separations[i], exact.distance);
        least = lesser(least, result->separations[i]);
    }
    if (least > exact.distance + lesser(1e-4, 1e-3 * lesser(a->size, b->size)))
        add_point(result, exact.on_b, exact.distance, 1e300);
    return face_alignment(&side_b, reversed(exact.normal)) > 1 - 1e-6;
}
