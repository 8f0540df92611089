/* Puts one contact in the place of those that would keep a body from its escape path. Recovery does the rest. */
#include "physics/native/overlap/push.h"

#include "physics/native/overlap/escapes.h"

/* Four points round the bodies' centres, so that they move straight and do not turn against each other. The escape path
 * then stays the same from step to step, and only gets shorter. */
static manifold_shape pushing_patch(const native *self, const link *it, vec3 normal, float depth) {
    const body_pose *a = &self->poses.items[it->a], *b = &self->poses.items[it->b];
    const body_mass *mass_a = &self->masses.items[it->a], *mass_b = &self->masses.items[it->b];
    float light_a = node_is_awake(self->nodes.items[it->a]) ? mass_a->inverse_mass : 0;
    float light_b = node_is_awake(self->nodes.items[it->b]) ? mass_b->inverse_mass : 0;
    float share = light_b / (light_a + light_b);
    vec3 apart = vec3_from(dvec3_sub(pose_center(b), pose_center(a)));
    float spread = 0.5f * (share > 0.5f ? mass_b->radius : mass_a->radius) +
                   minf(share, 1 - share) * vec3_length(vec3_cross(apart, normal));
    manifold_shape shape = {.normal = quat_unrotate(a->turn, normal),
                            .arm_a = quat_unrotate(a->turn, vec3_scale(apart, share)),
                            .normal_b = quat_unrotate(b->turn, normal),
                            .arm_b = quat_unrotate(b->turn, vec3_scale(apart, share - 1)),
                            .count = PATCH_POINTS,
                            .x = {spread, -spread, 0, 0},
                            .y = {0, 0, spread, -spread},
                            .gaps = {-depth, -depth, -depth, -depth}};
    shape.tangent = vec3_perpendicular(shape.normal);
    return shape;
}

/* The pair is collided afresh in the next step, once its normal has been recalled. */
static void push_out(native *self, const overlap_contact *it, const body_escape *path) {
    link *pushing = link_of(self, it);
    manifold *kept = &self->manifolds.items[pushing->item];
    vec3 normal = pushing->b == it->mover ? path->direction : vec3_neg(path->direction);
    vec3 approach = vec3_sub(self->poses.items[pushing->a].velocity, self->poses.items[pushing->b].velocity);
    kept->shape = pushing_patch(self, pushing, normal, minf(path->distance, DEEPEST_PUSH));
    kept->forces = (manifold_forces){.impulse = 0};
    pushing->load = (link_load){.impact = maxf(vec3_dot(approach, normal), 0), .size = SIZE_BURIED + PATCH_POINTS};
    kept->surface.strain = kept->surface.force = 0;
    kept->surface.impact = pushing->load.impact;
    kept->surface.size = pushing->load.size;
    it->owner->slack = SLACK_ESCAPING;
    self->escaping = true;
}

void overlap_drop(const native *self, const overlap_contact *it) {
    link *dropped = link_of(self, it);
    it->owner->state &= ~(1u << (dropped->item - it->owner->manifold));
    it->owner->slack = -1;
    dropped->item = LINK_DROPPED;
}

void overlap_push(native *self, const overlap *found, const body_escape *path) {
    for (const overlap_contact *it = found->contacts; it < found->end; it++) {
        bool blocks = it->separation + path->distance * vec3_dot(it->normal, path->direction) < -RECOVERY_SLOP;
        if (it != found->deepest && (blocks || is_buried(link_of(self, it))))
            overlap_drop(self, it);
    }
    push_out(self, found->deepest, path);
}
