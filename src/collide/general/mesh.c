/* Collects the contacts between a mesh and a round part, without repeats. */
#include "collide/general/mesh.h"

#include "collide/general/general.h"

enum { RECENT_CONTACTS = 48, BASE_WORK = 200000, WORK_FOR_EACH_TRIANGLE = 300 };

void collider_add(mesh_collider *self, dvec3 on_b, dvec3 normal, double distance) {
    contact_point contact = {vec3_from(on_b), vec3_from(normal), (float)distance};
    uint32_t count = self->found->count;
    self->offered++;
    for (uint32_t i = count; i > self->first && i + RECENT_CONTACTS > count; i--) {
        contact_point *other = &self->found->items[i - 1];
        vec3 apart = vec3_sub(other->point, contact.point);
        if (vec3_dot(apart, apart) < 1e-9f && vec3_dot(other->normal, contact.normal) > 0.9999f) {
            other->separation = minf(other->separation, contact.separation);
            return;
        }
    }
    if (!ARRAY_PUSH(self->allocator, *self->found, contact))
        self->out_of_memory = true;
}

float collider_least_separation(const mesh_collider *self) {
    float least = 3e38f;
    for (uint32_t i = self->first; i < self->found->count; i++)
        least = minf(least, self->found->items[i].separation);
    return least;
}

bool collide_mesh_general(const shape_part *a, const shape_part *b, transform pose, vec3 travel, float margin,
                          const shove_allocator *allocator, contact_points *found, uint64_t *work) {
    uint64_t triangles = a->mesh->triangle_count;
    mesh_collider collider = {.a = a,
                              .b = b,
                              .place = affine_from_transform(pose),
                              .travel = dvec3_from(travel),
                              .margin = margin,
                              .shallow = lesser(2e-3, minf(a->core_radius, b->core_radius) / 2),
                              .allocator = allocator,
                              .found = found,
                              .first = found->count,
                              .most_work = BASE_WORK + WORK_FOR_EACH_TRIANGLE * triangles};
    collider.back = rigid_inverse(&collider.place);
    collider_run(&collider);
    *work += collider.work + collider.visiting;
    return !collider.out_of_memory;
}
