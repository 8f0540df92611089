/* A contact that is on an edge of its part, or just under one, is put on that edge. There a probe asks the neighbours
 * which normal the surface has, and the contact is made again with the plane across that. */
#include "collide/seams/seams.h"

#include "collide/general/feature.h"
#include "collide/seams/place.h"

/* A sine: a round part's flat or straight side lies on a plane if it is within 3 degrees of it. */
static const double lying_tilt = 0.05;

static float seam_width(float size) { return SEAM_WIDTH * graze_width(size); }

/* A crack is as wide, and a body rests as deep, however thin that body is. So the width is less only if the part is
 * small too. A thin body is advanced less deep, but may still be under an edge by a step and by what it has sunk. */
static void set_lengths(seam_view *view) {
    vec3 half = aabb_half(view->part->bounds);
    float core = view->other->core_radius, rounding = SEAM_ROUNDING * vec3_length(view->pose.position);
    view->tolerance = seam_width(maxf(core, maxf(half.x, maxf(half.y, half.z)))) + rounding;
    view->skim = maxf(SEAM_SKIM * (seam_width(core) + rounding), 2 * view->tolerance);
    view->clearance = maxf(0.5f * core - view->tolerance, 0);
}

static seam_view view_of(const seam_pair *pair) {
    seam_view view = {
        .part = pair->a, .other = pair->b, .pose = pair->pose, .behind = pair->behind, .ahead = pair->ahead};
    if (pair->of_b) {
        quat back = quat_conjugate(pair->pose.rotation);
        view = (seam_view){.part = pair->b,
                           .other = pair->a,
                           .pose = {vec3_neg(quat_rotate(back, pair->pose.position)), back},
                           .behind = vec3_neg(quat_rotate(back, pair->behind)),
                           .ahead = vec3_neg(quat_rotate(back, pair->ahead))};
    }
    set_lengths(&view);
    return view;
}

/* The same contact from the other side, whose frame is at `pose`. */
static contact_point reverse(contact_point contact, transform pose) {
    return (contact_point){untransform_point(pose, contact_on_a(contact)),
                           quat_unrotate(pose.rotation, vec3_neg(contact.normal)), contact.separation};
}

/* A face that reaches further round the contact than the step goes is a true plane, as a floor is under a raft. */
static bool is_amid_face(const seam_view *view, const contact_point *contact) {
    const hull *solid = view->other->hull;
    if (!solid)
        return false;
    vec3 point = untransform_point(view->pose, contact->point);
    vec3 inward = quat_unrotate(view->pose.rotation, contact->normal);
    float reach = view->skim + vec3_length(vec3_sub(view->ahead, view->behind));
    bool on_face = false;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        vec3 normal = column_at(solid->normals, face);
        if (vec3_length(vec3_add(normal, inward)) < LEAST_LEAN)
            on_face = true;
        else if (height_over_face(solid, face, point) > -reach && vec3_dot(normal, inward) < FACING)
            return false;
    }
    return on_face;
}

/* A point on the side of the surface that the other part is on. A mesh may hook round a thin one, with its middle on
 * the far side, so that only leans a point that is found along the normal. */
static vec3 point_outside(const seam_view *view, const contact_point *contact) {
    vec3 core = transform_point(view->pose, view->other->core);
    if (!view->part->mesh || !view->other->mesh)
        return core;
    vec3 inward = vec3_unit_or(vec3_sub(core, contact->point), contact->normal);
    return vec3_add_scaled(contact->point, vec3_add_scaled(contact->normal, inward, 0.5f),
                           view->other->core_radius - minf(contact->separation, 0));
}

static seam_probe probe_at(const seam_view *view, const contact_point *contact) {
    return (seam_probe){.point = contact_on_a(*contact),
                        .outside = point_outside(view, contact),
                        .tolerance = view->tolerance,
                        .normal = contact->normal};
}

static bool is_on_seam(seam_pair *pair, const seam_view *view, const contact_point *contact, seam_probe *probe) {
    /* A part that is this deep is not crossing a seam, and must keep its contact to be got out. */
    if (contact->separation < -2 * view->skim)
        return false;
    *probe = probe_at(view, contact);
    bool at_edge = view->part->mesh ? !is_amid_face(view, contact) && seam_place_on_mesh(view, probe)
                                    : (view->part->hull ? seam_place_on_hull(view, contact->separation, probe)
                                                        : seam_place_on_round(view, probe)) &&
                                          !is_amid_face(view, contact);
    bool on_seam = at_edge && seam_probe_run(probe, view->part, pair->search, pair->context);
    pair->work += probe->work;
    return on_seam;
}

static vec3 nearest_on_feature(const feature *side, vec3 point) {
    vec3 nearest = point, normal = vec3_from(side->normal);
    float least = 3e38f;
    bool within = side->count > 2;
    for (int i = 0; i < side->count; i++) {
        vec3 tail = vec3_from(side->points[i]), span = vec3_sub(vec3_from(side->points[(i + 1) % side->count]), tail);
        vec3 on_edge;
        float distance = nearest_on_segment(tail, span, point, (vec3){0, 0, 0}, &on_edge);
        nearest = distance < least ? on_edge : nearest;
        least = minf(distance, least);
        within &= vec3_dot(vec3_cross(span, normal), vec3_sub(point, tail)) <= 0;
    }
    if (!within)
        return nearest;
    return vec3_add_scaled(point, normal, vec3_dot(normal, vec3_sub(vec3_from(side->points[0]), point)));
}

/* Where the other part would touch a whole plane, as near to `point` as may be. A point further up its side would not
 * do, for the solver takes it to move in a straight line, which on a wheel leads through the plane. */
static vec3 lowest_near(const seam_view *view, vec3 normal, vec3 point) {
    affine_map place = affine_from_transform(view->pose);
    convex other = convex_from_part(view->other, &place);
    dvec3 down = dvec3_from(vec3_neg(normal));
    feature side;
    convex_feature(&other, down, &side);
    if (view->other->hull)
        return nearest_on_feature(&side, point);
    /* A disc or a straight side that is tilted touches only at its rim. */
    dvec3 span = dvec3_unit_or(dvec3_sub(side.points[side.count / 2], side.points[0]), (dvec3){0, 0, 0});
    double tilt = side.count > 2 ? dvec3_length(dvec3_cross(side.normal, down)) : fabs(dvec3_dot(span, down));
    if (tilt > lying_tilt)
        return vec3_from(convex_extreme(&other, down));
    return side.count > 2 ? point : nearest_on_feature(&side, point);
}

/* Makes the contact one with the probe's plane, and no deeper than it was. Returns whether the point is at the plane,
 * and on this part's side of `rim` at some moment of the step. */
static bool move_to_plane(const seam_view *view, const seam_probe *probe, vec3 rim, contact_point *contact) {
    vec3 normal = probe->normal, point = contact->point;
    vec3 across = vec3_unit_or(vec3_add_scaled(contact->normal, normal, -vec3_dot(contact->normal, normal)), normal);
    if (!view->other->mesh)
        point = lowest_near(view, normal, point);
    float height = vec3_dot(normal, vec3_sub(point, probe->point)), highest = 3e38f;
    for (uint32_t i = 0; view->part->hull && i < view->part->hull->vertex_count; i++)
        highest = minf(highest, vec3_dot(normal, vec3_sub(point, column_at(view->part->hull->vertices, i))));
    height = view->part->hull ? highest : height;
    float deepest = minf(contact->separation, 0);
    *contact = (contact_point){point, normal, maxf(height, deepest)};
    return height > deepest - view->skim &&
           vec3_dot(across, vec3_sub(point, rim)) +
                   minf(vec3_dot(across, view->behind), vec3_dot(across, view->ahead)) <
               2 * view->tolerance;
}

/* A contact that is dropped is left infinitely far apart. */
static void mend_point(const seam_pair *pair, const seam_view *view, const seam_probe *probe, vec3 rim,
                       contact_point *contact) {
    contact_point own = pair->of_b ? reverse(*contact, pair->pose) : *contact;
    bool kept = move_to_plane(view, probe, rim, &own);
    *contact = pair->of_b ? reverse(own, view->pose) : own;
    contact->separation = kept ? contact->separation : INFINITY;
}

static bool is_off_rims(const seam_view *view, const contact_point *contact) {
    seam_probe probe = probe_at(view, contact);
    return !seam_place_on_mesh(view, &probe);
}

void seams_mend_points(seam_pair *pair, contact_point *contacts, uint32_t count, bool clipped) {
    seam_view view = view_of(pair);
    vec3 normal = contacts[0].normal;
    seam_probe probe, found;
    bool some = false;
    for (uint32_t i = 0; i < count; i++) {
        contact_point own = pair->of_b ? reverse(contacts[i], pair->pose) : contacts[i];
        if (!is_on_seam(pair, &view, &own, &probe))
            continue;
        mend_point(pair, &view, &probe, probe.point, &contacts[i]);
        found = probe;
        some = true;
    }
    for (uint32_t i = 0; some && clipped && i < count; i++)
        if (vec3_equal(contacts[i].normal, normal) && is_off_rims(&view, &contacts[i]))
            mend_point(pair, &view, &found, contact_on_a(contacts[i]), &contacts[i]);
}

uint32_t seams_run_end(const contact_points *found, uint32_t first) {
    uint32_t end = first + 1;
    while (end < found->count && vec3_equal(found->items[end].normal, found->items[first].normal))
        end++;
    return end;
}

void seams_remove_dropped(contact_points *found) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++)
        if (found->items[i].separation < INFINITY)
            found->items[kept++] = found->items[i];
    found->count = kept;
}

/* Tries the points that are no further apart than `limit`, and gives the probe that turns the normal most. Each of the
 * others must be on a seam too, or lie in the new plane; else the part has a real side there. */
static bool probe_patch(seam_pair *pair, const seam_view *view, const contact_point *contacts, uint32_t count,
                        float limit, seam_probe *best) {
    float alignment = 2;
    vec3 others[PATCH_POINTS];
    uint32_t other_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        seam_probe probe;
        if (contacts[i].separation > limit)
            continue;
        if (!is_on_seam(pair, view, &contacts[i], &probe)) {
            others[other_count++] = contact_on_a(contacts[i]);
        } else if (vec3_dot(probe.normal, contacts[i].normal) < alignment) {
            alignment = vec3_dot(probe.normal, contacts[i].normal);
            *best = probe;
        }
    }
    bool on_seam = alignment < 2;
    for (uint32_t i = 0; on_seam && i < other_count; i++)
        on_seam = alignment > FACING && vec3_dot(best->normal, vec3_sub(others[i], best->point)) > -view->tolerance;
    return on_seam;
}

bool seams_mend_patch(seam_pair *pair, patch *found) {
    seam_view view = view_of(pair);
    contact_point contacts[PATCH_POINTS];
    uint32_t count = found->count;
    float least = 3e38f;
    for (uint32_t i = 0; i < count; i++) {
        contacts[i] = (contact_point){found->points[i], found->normal, found->separations[i]};
        contacts[i] = pair->of_b ? reverse(contacts[i], pair->pose) : contacts[i];
        least = minf(least, found->separations[i]);
    }
    seam_probe probe;
    if (!probe_patch(pair, &view, contacts, count, maxf(least, 0) + view.tolerance, &probe))
        return false;
    found->count = found->grazing = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!move_to_plane(&view, &probe, contact_on_a(contacts[i]), &contacts[i]))
            continue;
        contact_point kept = pair->of_b ? reverse(contacts[i], view.pose) : contacts[i];
        found->normal = kept.normal;
        found->points[found->count] = kept.point;
        found->separations[found->count++] = kept.separation;
    }
    return true;
}
