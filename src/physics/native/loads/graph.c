#include "physics/native/loads/graph.h"

#include "physics/native/assembly/composite.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/inertia.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/loads/pressure.h"

typedef struct gathering {
    native *self;
    weld_graph *graph;
    const assembly *whole;
    linear_map axes; /* of the graph's frame */
} gathering;

static shove_pose local_pose(const gathering *work, uint32_t id) {
    return work->self->bodies.items[id].role == ROLE_MOVING
               ? member_local_pose(work->self, id)
               : pose_relative(work->graph->frame, body_frame(work->self, id));
}

/* A member's mark is its node. */
static bool add_node(const gathering *work, uint32_t id) {
    native *self = work->self;
    const double *kept = self->members.items[id].displacement;
    weld_node added = {.body = id,
                       .center = pose_point(local_pose(work, id), dvec3_from(self->masses.items[id].center))};
    added.displacement = (spatial){{kept[0], kept[1], kept[2], 0}, {kept[3], kept[4], kept[5], 0}};
    if (!ARRAY_PUSH(self->allocator, work->graph->nodes, added))
        return false;
    self->members.items[id].mark = work->graph->nodes.count - 1;
    return true;
}

/* As stiff as a cube of the smaller body's size, for a modulus that cancels out. `at` is the edge on a member. */
static bool add_spring(const gathering *work, uint32_t at) {
    native *self = work->self;
    const joint *weld = &self->joints.items[at / 2];
    uint32_t a = joint_body(self, at / 2, 0), b = joint_body(self, at / 2, 1), own = at % 2 ? b : a,
             other = a ^ b ^ own;
    float radius = self->masses.items[own].radius;
    radius = self->members.items[other].mark ? minf(radius, self->masses.items[other].radius) : radius;
    double lever = WELD_LEVER_SHARE * radius;
    dvec3 anchor = pose_point(local_pose(work, own), dvec3_from(at % 2 ? weld->origin_b : weld->origin_a));
    return ARRAY_PUSH(self->allocator, work->graph->springs,
                      (weld_spring){.anchor = TRIPLE(anchor),
                                    .stiffness = lever,
                                    .turning_stiffness = lever * lever * lever,
                                    .a = self->members.items[a].mark,
                                    .b = self->members.items[b].mark,
                                    .joint = at / 2});
}

static bool add_welds(const gathering *work, uint32_t id) {
    native *self = work->self;
    FOR_EACH_JOINT_EDGE (at, self, id) {
        uint32_t other = self->joint_edges.items[at ^ 1].body;
        if (!self->joints.items[at / 2].fused)
            continue;
        bool grounds = !is_member(&self->bodies.items[other]);
        work->graph->grounded |= grounds;
        if (!grounds && !self->members.items[other].mark && !add_node(work, other))
            return false;
        if ((grounds || self->members.items[other].mark > self->members.items[id].mark) && !add_spring(work, at))
            return false;
    }
    return true;
}

/* The force and torque are in world axes, and the point is in the graph's frame. */
static void add_load(const gathering *work, uint32_t id, dvec3 force, dvec3 torque, dvec3 point) {
    weld_node *node = &work->graph->nodes.items[work->self->members.items[id].mark];
    triple arm = TRIPLE(point);
    const linear_map *axes = &work->graph->mean_axes;
    spatial load = spatial_of(linear_apply_transposed(axes, force), linear_apply_transposed(axes, torque));
    node->load = spatial_add(node->load, impulse_from_arm(load, &arm));
}

static dvec3 local_point(const gathering *work, dvec3 point) {
    return linear_apply_transposed(&work->axes, dvec3_sub(point, work->graph->frame.position));
}

/* The joints that the solver has, and the member's own forces and weight. */
static void add_member_loads(const gathering *work, const weld_node *node) {
    native *self = work->self;
    uint32_t id = node->body;
    const body *it = &self->bodies.items[id];
    double weight = (double)self->efforts.items[id].mass * self->masses.items[id].gravity_scale;
    dvec3 force = dvec3_add_scaled(dvec3_from(it->steady_force), dvec3_from(self->gravity), weight);
    dvec3 torque = dvec3_from(it->steady_torque);
    if (work->whole->loaded_step == self->step) {
        force = dvec3_add(force, dvec3_from(self->members.items[id].force));
        torque = dvec3_add(torque, dvec3_from(self->members.items[id].torque));
    }
    add_load(work, id, force, torque, node->center);
    FOR_EACH_JOINT_EDGE (at, self, id) {
        const joint_forces *forces = &self->joint_cores.items[at / 2].forces;
        double sign = at % 2 ? 1 : -1;
        if (!self->joints.items[at / 2].fused && !self->joints.items[at / 2].spent)
            add_load(work, id, dvec3_scale(dvec3_from(forces->force), sign),
                     dvec3_scale(dvec3_from(forces->torque), sign),
                     local_point(work, joint_frame(self, at / 2, 1).position));
    }
}

static spatial total_load(const weld_graph *graph, dvec3 about) {
    spatial sum = SPATIAL_ZERO;
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        sum = spatial_add(sum, graph->nodes.items[i].load);
    triple back = -TRIPLE(about);
    return impulse_from_arm(sum, &back);
}

static placed_mass node_mass(const gathering *work, const weld_node *node) {
    return member_mass_at(work->self, node->body, local_pose(work, node->body));
}

static placed_mass total_mass(const gathering *work) {
    placed_mass sum = {.mass = 0};
    for (uint32_t i = 1; i < work->graph->nodes.count; i++) {
        placed_mass placed = node_mass(work, &work->graph->nodes.items[i]);
        sum.mass += placed.mass;
        sum.center = dvec3_add_scaled(sum.center, placed.center, placed.mass);
        add_scaled_map(&sum.inertia, &placed.inertia, 1);
        add_point_inertia(&sum.inertia, placed.mass, placed.center);
    }
    sum.center = dvec3_scale(sum.center, 1 / sum.mass);
    add_point_inertia(&sum.inertia, -sum.mass, sum.center);
    return sum;
}

/* Each lock bears the whole load along its axis, shared by mass among the members that have it. */
static void add_lock_loads(const gathering *work, dvec3 center, uint32_t locked) {
    const native *self = work->self;
    const weld_graph *graph = work->graph;
    for (int bit = 0; bit < 6; bit++) {
        if (!(locked >> bit & 1))
            continue;
        spatial total = total_load(graph, center);
        dvec3 load = without_locked(linear_apply(&graph->mean_axes, DVEC3(bit < 3 ? total.linear : total.angular)),
                                    ~(1u << bit % 3));
        double mass = 0;
        for (const weld_node *it = graph->nodes.items + 1; it < graph->nodes.items + graph->nodes.count; it++)
            mass += self->masses.items[it->body].locked >> bit & 1 ? self->efforts.items[it->body].mass : 0;
        for (const weld_node *it = graph->nodes.items + 1; it < graph->nodes.items + graph->nodes.count; it++) {
            dvec3 share = dvec3_scale(load, -self->efforts.items[it->body].mass / mass), none = {0, 0, 0};
            if (self->masses.items[it->body].locked >> bit & 1)
                add_load(work, it->body, bit < 3 ? share : none, bit < 3 ? none : share, it->center);
        }
    }
}

/* Inertia relief: takes from each node what it needs to follow the motion that all the loads give the whole. What is
 * left is in balance, and is the welds' to carry. */
static void relieve_inertia(const gathering *work, vec3 world_spin) {
    const native *self = work->self;
    placed_mass whole = total_mass(work);
    add_lock_loads(work, whole.center, self->masses.items[work->whole->composite].locked);
    spatial load = total_load(work->graph, whole.center);
    dvec3 spin = linear_apply_transposed(&work->axes, dvec3_from(world_spin));
    linear_map inverse = linear_inverse(&whole.inertia);
    dvec3 turning =
        linear_apply(&inverse, dvec3_sub(DVEC3(load.angular), dvec3_cross(spin, linear_apply(&whole.inertia, spin))));
    for (uint32_t i = 1; i < work->graph->nodes.count; i++) {
        weld_node *node = &work->graph->nodes.items[i];
        placed_mass placed = node_mass(work, node);
        dvec3 arm = dvec3_sub(placed.center, whole.center);
        dvec3 acceleration = dvec3_add(dvec3_cross(turning, arm), dvec3_cross(spin, dvec3_cross(spin, arm)));
        acceleration = dvec3_add_scaled(acceleration, DVEC3(load.linear), 1 / whole.mass);
        dvec3 torque =
            dvec3_add(linear_apply(&placed.inertia, turning), dvec3_cross(spin, linear_apply(&placed.inertia, spin)));
        triple center = TRIPLE(placed.center);
        node->load = spatial_sub(node->load,
                                 impulse_from_arm(spatial_of(dvec3_scale(acceleration, placed.mass), torque), &center));
    }
}

/* Half-way through the last step. A trial's loads are for the pose that it starts from. */
static linear_map mean_axes(const native *self, uint32_t id, bool breaking) {
    dquat now = body_frame(self, id).rotation, then = breaking ? now : body_previous_frame(self, id).rotation;
    double sign = now.x * then.x + now.y * then.y + now.z * then.z + now.w * then.w < 0 ? -1 : 1;
    return linear_from_rotation(dquat_unit(
        (dquat){now.x + sign * then.x, now.y + sign * then.y, now.z + sign * then.z, now.w + sign * then.w}));
}

bool graph_gather(native *self, uint32_t start, bool breaking) {
    weld_graph *graph = &self->welding.graph;
    const assembly *whole = assembly_of(self, start);
    graph->frame = body_frame(self, whole->composite ? whole->composite : whole->first_member);
    graph->mean_axes = mean_axes(self, whole->composite ? whole->composite : whole->first_member, breaking);
    graph->nodes.count = graph->springs.count = graph->points.count = 0;
    graph->hardest = 0;
    graph->grounded = false;
    graph->impact = (dvec3){0, 0, 0};
    gathering work = {self, graph, whole, linear_from_rotation(graph->frame.rotation)};
    bool complete = ARRAY_PUSH(self->allocator, graph->nodes, (weld_node){.body = 0}) && add_node(&work, start);
    for (uint32_t i = 1; complete && i < graph->nodes.count; i++)
        complete = add_welds(&work, graph->nodes.items[i].body);
    for (uint32_t i = 1; complete && i < graph->nodes.count; i++) {
        uint32_t id = graph->nodes.items[i].body;
        add_member_loads(&work, &graph->nodes.items[i]);
        complete = self->bodies.items[id].role == ROLE_MOVING || pressure_gather(self, id, breaking);
    }
    complete = complete && (!whole->composite || pressure_gather(self, whole->composite, breaking));
    if (complete)
        pressure_apply(graph);
    if (complete && !graph->grounded) {
        relieve_inertia(&work, self->poses.items[whole->composite].spin);
        complete = pressure_settle(self);
    }
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        self->members.items[graph->nodes.items[i].body].mark = 0;
    return complete;
}

void graph_load_anchor(native *self, uint32_t at, spatial load) {
    weld_graph *graph = &self->welding.graph;
    uint32_t id = self->joint_edges.items[at].body;
    gathering work = {self, graph, assembly_of(self, id), linear_from_rotation(graph->frame.rotation)};
    dvec3 anchor = local_point(&work, joint_frame(self, at / 2, at % 2).position);
    triple arm = TRIPLE(anchor);
    for (weld_node *it = graph->nodes.items; it < graph->nodes.items + graph->nodes.count; it++) {
        it->load = it->body == id ? impulse_from_arm(load, &arm) : SPATIAL_ZERO;
        it->displacement = SPATIAL_ZERO;
    }
    if (!graph->grounded)
        relieve_inertia(&work, (vec3){0, 0, 0});
}

void graph_keep_displacements(native *self) {
    const weld_graph *graph = &self->welding.graph;
    for (const weld_node *it = graph->nodes.items + 1; it < graph->nodes.items + graph->nodes.count; it++)
        for (int i = 0; i < 6; i++)
            self->members.items[it->body].displacement[i] = spatial_at(&it->displacement, i);
}
