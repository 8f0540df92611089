#include "physics/native/narrow/contacts.h"

#include "physics/native/bodies/roles.h"

static vec3 part_velocity(const native *self, uint32_t proxy_id) {
    const body_pose *pose = &self->poses.items[proxy_body(self, proxy_id)];
    return vec3_add(pose->velocity,
                    vec3_cross(pose->spin, quat_rotate(pose->turn, self->geometries.items[proxy_id].middle)));
}

vec3 pair_velocity(const native *self, const pair *it) {
    return vec3_sub(part_velocity(self, it->proxy_b), part_velocity(self, it->proxy_a));
}

patch_report report_manifold(const native *self, const pair *touching, const manifold *source) {
    const body_pose *a = &self->poses.items[proxy_body(self, touching->proxy_a)];
    const body_pose *b = &self->poses.items[proxy_body(self, touching->proxy_b)];
    const manifold_shape *shape = &source->shape;
    vec3 across = vec3_cross(shape->normal, shape->tangent),
         normal_b = quat_unrotate(a->turn, quat_rotate(b->turn, shape->normal_b));
    patch_report report = {
        .normal = quat_rotate(a->turn, shape->normal), .separation = HUGE_FLOAT, .impulse = source->forces.impulse};
    vec3 arm_b = vec3_add_scaled(quat_rotate(b->turn, shape->arm_b), report.normal, -shape->radius_b);
    vec3 apart = vec3_from(dvec3_sub(pose_center(b), pose_center(a)));
    float opened = vec3_dot(report.normal, vec3_sub(vec3_add(apart, arm_b), quat_rotate(a->turn, shape->arm_a)));
    vec3 offset = {0, 0, 0};
    float weights = 0;
    for (int i = 0; i < (int)shape->count; i++)
        weights += source->forces.normal[i] + LEAST_POINT_WEIGHT;
    for (int i = 0; i < (int)shape->count; i++) {
        report.points[i] = vec3_add_scaled(vec3_scale(shape->tangent, shape->x[i]), across, shape->y[i]);
        report.gaps[i] = shape->gaps[i] + opened - vec3_dot(report.points[i], normal_b);
        report.shares[i] = (source->forces.normal[i] + LEAST_POINT_WEIGHT) / weights;
        report.separation = minf(report.separation, report.gaps[i]);
        offset = vec3_add_scaled(offset, report.points[i], report.shares[i]);
    }
    report.center = vec3_neg(quat_rotate(a->turn, offset));
    report.point = dvec3_add(pose_center(b), dvec3_from(vec3_sub(arm_b, report.center)));
    return report;
}

void contacts_forget_index(native *self) {
    for (uint32_t at = 2; at < self->contact_edges.count; at++)
        self->bodies.items[self->contact_edges.items[at].body].first_contact = 0;
    self->contact_edges.count = self->contact_pairs.count = self->indexed_pairs = 0;
}

/* Between steps pairs are only appended, so the index just catches up. */
static void extend_index(native *self) {
    for (; self->indexed_pairs < self->pairs.count; self->indexed_pairs++) {
        const pair *listed = &self->pairs.items[self->indexed_pairs];
        if (!(listed->state & PAIR_MANIFOLDS))
            continue;
        uint32_t index = self->contact_pairs.count ? self->contact_pairs.count : 1;
        if (!ARRAY_RESERVE(self->allocator, self->contact_pairs, index + 1) ||
            !ARRAY_RESIZE(self->allocator, self->contact_edges, 2 * index + 2)) {
            self->out_of_memory = true;
            return;
        }
        self->contact_pairs.count = index + 1;
        self->contact_pairs.items[index] = self->indexed_pairs;
        for (uint32_t end = 0; end < 2; end++) {
            uint32_t id = proxy_body(self, end ? listed->proxy_b : listed->proxy_a);
            edge_attach(self->contact_edges.items, &self->bodies.items[id].first_contact, 2 * index + end, id);
        }
    }
}

static void visit_pair(const native *self, const pair *touching, bool is_b, contact_visitor *visit, void *context) {
    for (uint32_t i = 0; i < MESH_MANIFOLDS; i++)
        if ((touching->state >> i & 1) && proxy_body(self, touching->proxy_a) && proxy_body(self, touching->proxy_b))
            visit(context, touching, &self->manifolds.items[touching->manifold + i], is_b);
}

void contacts_visit(native *self, uint32_t id, contact_visitor *visit, void *context) {
    extend_index(self);
    for (uint32_t at = self->bodies.items[id].first_contact; at; at = self->contact_edges.items[at].next)
        visit_pair(self, &self->pairs.items[self->contact_pairs.items[at / 2]], at & 1, visit, context);
    for (uint32_t at = self->bodies.items[id].first_parked; at; at = self->parked_edges.items[at].next)
        visit_pair(self, &self->parked.items[at / 2], at & 1, visit, context);
}

typedef struct contact_list {
    const native *self;
    uint32_t owner;
    shove_body_contact *items;
    size_t count, capacity;
} contact_list;

static void list_contact(void *context, const pair *touching, const manifold *source, bool is_b) {
    contact_list *list = context;
    const body_part *own = &list->self->parts.items[is_b ? touching->proxy_b : touching->proxy_a];
    const body_part *other = &list->self->parts.items[is_b ? touching->proxy_a : touching->proxy_b];
    if (own->owner != list->owner || list->count++ >= list->capacity)
        return;
    patch_report report = report_manifold(list->self, touching, source);
    list->items[list->count - 1] =
        (shove_body_contact){.other = other->tag,
                             .part = own->index,
                             .other_part = other->index,
                             .point = report.point,
                             .normal = dvec3_from(is_b ? report.normal : vec3_neg(report.normal)),
                             .separation = report.separation,
                             .impulse = report.impulse};
}

size_t native_contacts(void *backend, shove_body id, shove_body_contact *contacts, size_t capacity) {
    contact_list list = {backend, id, contacts, 0, capacity};
    contacts_visit(backend, solver_body(backend, id), list_contact, &list);
    return list.count;
}
