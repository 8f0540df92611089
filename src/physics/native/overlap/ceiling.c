/* Tells a body that is in a ceiling from one that is sunk in the ground: the first has a floor under it. */
#include "physics/native/overlap/ceiling.h"

#include "geometry/mesh/inside.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/overlap/body_cast.h"
#include "physics/native/overlap/two_bodies.h"

/* What is straight under a body, and how far, in m. */
typedef struct floor_search {
    const native *self;
    uint32_t mover, other;
    float underside; /* the body's own */
    float floor;
    float bottom; /* of a closed mesh that is a slab, and has the centre in it */
} floor_search;

static bool may_be_floor(void *context, uint32_t proxy_id) {
    const floor_search *under = context;
    uint32_t id = proxy_body(under->self, proxy_id);
    return id == under->other || !node_is_awake(under->self->nodes.items[id]);
}

static void note_floor(void *context, uint32_t proxy_id, const part_hit *hit, quat turn) {
    (void)turn;
    floor_search *under = context;
    const native *self = under->self;
    const shape_part *shape = self->parts.items[proxy_id].shape;
    transform frame = part_frame_from(self, proxy_id, pose_center(&self->poses.items[under->mover]));
    bool dynamic = self->bodies.items[self->parts.items[proxy_id].owner].motion == SHOVE_MOTION_DYNAMIC;
    bool room = !dynamic && (hit->distance > HEADROOM || fabsf(hit->distance - under->underside) < BURIED_DEPTH);
    if (shape->mesh && !shape->mesh->inside_out && !room &&
        part_encloses(shape, untransform_point(frame, vec3_splat(0))))
        under->bottom = minf(under->bottom, hit->distance);
    else
        under->floor = minf(under->floor, hit->distance);
}

static uint32_t obstacle_of(const native *self, const overlap_contact *it) {
    return proxy_body(self, it->owner->proxy_a) == it->mover ? it->owner->proxy_b : it->owner->proxy_a;
}

static bool is_large(const native *self, const overlap_contact *it) {
    const part_geometry *part = &self->geometries.items[obstacle_of(self, it)];
    return part->reach + part->radius > GROUND_RADII * self->masses.items[it->mover].radius;
}

static bool add_bounds(void *context, const posed_part *part) {
    aabb *all = context;
    *all = aabb_union(*all, aabb_transform(part->shape->bounds, part->pose));
    return true;
}

/* In world axes, from its centre. */
static aabb body_box(const native *self, uint32_t id) {
    two_bodies bodies;
    two_bodies_start(&bodies, self, id, 0);
    aabb all = {{0, 0, 0}, {0, 0, 0}};
    bodies.problem.movers(&bodies, bodies.problem.bounds, add_bounds, &all);
    return all;
}

/* A mesh's contact may face either way when it is deep, so this asks the mesh. */
static bool is_over_center(const native *self, const overlap_contact *it) {
    uint32_t obstacle = obstacle_of(self, it);
    const shape_part *shape = self->parts.items[obstacle].shape;
    transform frame = part_frame_from(self, obstacle, pose_center(&self->poses.items[it->mover]));
    vec3 up = quat_unrotate(frame.rotation, vec3_unit_or(vec3_neg(self->gravity), (vec3){0, 1, 0}));
    part_hit hit;
    return shape->mesh && part_cast_ray(shape, untransform_point(frame, vec3_splat(0)), up,
                                        self->masses.items[it->mover].radius, &hit);
}

bool overlap_is_underground(const native *self, const overlap_contact *it) {
    return is_heightfield(self, obstacle_of(self, it)) && is_over_center(self, it);
}

ceiling_kind overlap_find_ceiling(native *self, const overlap *found) {
    vec3 up = vec3_unit_or(vec3_neg(self->gravity), vec3_splat(0));
    /* One that has stayed, with no escape path, may have been pressed into its floor since. */
    bool jammed = self->bodies.items[found->contacts->mover].moved_in_step && !found->recalled;
    bool overhead = false, large = false, stands = false;
    for (const overlap_contact *it = found->contacts; it < found->end; it++) {
        float height = vec3_dot(it->point, up), facing = vec3_dot(it->normal, up);
        bool over = (it->separation < 0 && (height > 0 || facing < -STANDING)) || is_over_center(self, it);
        overhead |= over;
        large |= over && is_large(self, it);
        stands |= height < 0 && (jammed || fabsf(it->separation) < BURIED_DEPTH) && facing > STANDING &&
                  (is_large(self, it) || obstacle_of(self, it) != obstacle_of(self, found->deepest));
    }
    if (!overhead || vec3_dot(up, up) == 0)
        return CEILING_NONE;
    /* The ray starts at the middle of the body's box, if that is higher. It is sunk in what lies between the two. */
    aabb box = body_box(self, found->contacts->mover);
    float middle = maxf(vec3_dot(aabb_center(box), up), 0);
    float underside = middle - vec3_dot(aabb_center(box), up) + vec3_dot(aabb_half(box), vec3_abs(up));
    floor_search under = {self, found->contacts->mover, found->contacts->other, underside, INFINITY, INFINITY};
    cast_from_body(self,
                   &(body_cast){under.mover, vec3_scale(up, middle), .direction = vec3_neg(up), .reach = LONGEST_CAST,
                                .context = &under, .accepts = may_be_floor, .on_hit = note_floor});
    /* A ray that starts in a solid meets it at once. */
    if (under.floor <= middle || !(stands || under.floor < under.bottom - RECOVERY_SLOP))
        return CEILING_NONE;
    return stands || large ? CEILING_CERTAIN : CEILING_OR_TANGLE;
}
