/* The contacts on an assembly's members, as points with forces. */
#include "physics/native/assembly/composite.h"
#include "physics/native/assembly/loads.h"
#include "physics/native/assembly/members.h"
#include "physics/native/contacts.h"
#include "physics/native/pairs.h"

typedef struct collector {
    native *self;
    linear_map axes; /* of the graph's frame */
    bool breaking, failed;
} collector;

/* N: the mean over the step. A manifold that was made as its island fell asleep has only the forces of the last. */
static double mean_push(const collector *work, const pair *touching, const manifold *source, double last) {
    const native *self = work->self;
    uint32_t a = self->nodes.items[proxy_body(self, touching->proxy_a)],
             b = self->nodes.items[proxy_body(self, touching->proxy_b)];
    if (work->breaking && (a > b ? a : b) == NODE_DRIVEN && source->surface.impact > CRUSHING_SPEED)
        return MOST_FORCE;
    return source->forces.impulse > 0 ? source->forces.impulse / self->seconds : last;
}

/* What a blow has set moving in this step passes it on, though it began the step at rest. */
static bool is_blow(const collector *work, const pair *touching, uint32_t id, double push, vec3 normal) {
    native *self = work->self;
    weld_graph *graph = &self->welding.graph;
    vec3 velocity = pair_velocity(self, touching);
    if (-vec3_dot(velocity, normal) < BLOW_SPEED && push < MOST_FORCE &&
        self->members.items[id].blow_step != self->step)
        return false;
    if (push > graph->hardest) {
        graph->hardest = push;
        graph->blow = dvec3_from(velocity);
    }
    return true;
}

static void add_contact(void *context, const pair *touching, const manifold *source, bool is_b) {
    collector *work = context;
    native *self = work->self;
    weld_graph *graph = &self->welding.graph;
    uint32_t id = self->parts.items[is_b ? touching->proxy_b : touching->proxy_a].owner;
    uint32_t other = proxy_body(self, is_b ? touching->proxy_a : touching->proxy_b);
    if (!self->members.items[id].mark || (is_b ? source->surface.feels_b : source->surface.feels_a) == 0)
        return;
    const float *pushes = source->forces.normal;
    double last = ((double)pushes[0] + pushes[1]) + ((double)pushes[2] + pushes[3]);
    double push = mean_push(work, touching, source, last), sign = is_b ? 1 : -1;
    patch_report report = report_manifold(self, touching, source);
    quat turn = self->poses.items[proxy_body(self, touching->proxy_a)].turn;
    dvec3 n = dvec3_from(report.normal), t = dvec3_from(quat_rotate(turn, source->shape.tangent));
    dvec3 f = dvec3_scale(dvec3_from(source->forces.friction), last > 0 ? sign * push / last : 0);
    dvec3 friction = dvec3_add_scaled(dvec3_scale(t, f.x), dvec3_cross(n, t), f.y);
    dvec3 force = linear_apply_transposed(&work->axes, dvec3_add_scaled(friction, n, sign * push));
    dvec3 torque = linear_apply_transposed(&work->axes,
                                           dvec3_add_scaled(dvec3_cross(dvec3_from(report.center), friction), n, f.z));
    dvec3 center = dvec3_sub(dvec3_add(report.point, dvec3_from(report.center)), graph->frame.position);
    pressure_point added = {.normal = linear_apply_transposed(&work->axes, dvec3_scale(n, sign)),
                            .node = self->members.items[id].mark,
                            .other = self->bodies.items[other].motion == SHOVE_MOTION_STATIC ? 0 : other,
                            .strikes = work->breaking && push > 0 && is_blow(work, touching, id, push, report.normal)};
    for (int i = 0; i < (int)source->shape.count; i++) {
        added.point =
            linear_apply_transposed(&work->axes, dvec3_add(center, dvec3_from(quat_rotate(turn, report.points[i]))));
        added.force = dvec3_scale(force, report.shares[i]);
        added.torque = dvec3_scale(torque, report.shares[i]);
        added.gap = report.gaps[i];
        added.share = report.shares[i] * push;
        added.rank = graph->points.count;
        work->failed |= !ARRAY_PUSH(self->allocator, graph->points, added);
    }
}

bool pressure_gather(native *self, uint32_t id, bool breaking) {
    collector work = {self, linear_from_rotation(self->welding.graph.frame.rotation), breaking};
    contacts_visit(self, id, add_contact, &work);
    return !work.failed;
}
