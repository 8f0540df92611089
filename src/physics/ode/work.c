/* The prices are in the units of `shove_backend_report`. */
#include "physics/ode/work.h"

enum { PART_PRICE = 40, PAIR_PRICE = 40, TRIANGLE_PRICE = 40, CONTACT_PRICE = 80, JOINT_PRICE = 150 };

static void charge(ode_backend *self, const ode_body *body, uint64_t price) {
    uint32_t account = body->def.account;
    while (account && self->work.count <= account && !self->out_of_memory)
        self->out_of_memory = !ARRAY_PUSH(self->allocator, self->work, 0);
    if (account && !self->out_of_memory)
        self->work.items[account] += price;
}

/* A null body is the world. */
static void share(ode_backend *self, const ode_body *a, const ode_body *b, uint64_t price) {
    bool a_runs = a && a->awake, b_runs = b && b->awake;
    if (a_runs)
        charge(self, a, b_runs ? price / 2 : price);
    if (b_runs)
        charge(self, b, a_runs ? price / 2 : price);
}

/* All the triangles of a mesh that moves may be tried; of one that does not, only a few are. */
static uint64_t moving_triangles(const ode_backend *self, const ode_part *part) {
    return part->shape->mesh && body_of(self, part)->awake ? part->shape->mesh->triangle_count : 0;
}

void ode_count_work(ode_backend *self) {
    self->work.count = 0;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        ode_body *body = &self->bodies.items[self->awake.items[i]];
        charge(self, body, (uint64_t)shape_part_count(body->def.shape) * PART_PRICE + body->search_work);
        body->search_work = 0;
    }
    if (!self->work.count)
        return;
    for (uint32_t i = 0; i < self->pairs.count; i++) {
        const ode_part *a = &self->parts.items[self->pairs.items[i].a], *b = &self->parts.items[self->pairs.items[i].b];
        uint64_t triangles = moving_triangles(self, a) + moving_triangles(self, b);
        share(self, body_of(self, a), body_of(self, b), PAIR_PRICE + triangles * TRIANGLE_PRICE / 4);
    }
    for (uint32_t i = 0; i < self->contacts.count; i++) {
        const uint32_t *parts = self->touches.items[self->contacts.items[i].touch].parts;
        share(self, body_of(self, &self->parts.items[parts[0]]), body_of(self, &self->parts.items[parts[1]]),
              CONTACT_PRICE);
    }
    for (uint32_t i = 0; i < self->runs.count; i++) {
        const shove_constraint_def *def = &self->joints.items[self->runs.items[i].joint].def;
        share(self, body_at_end(self, def->a), body_at_end(self, def->b), JOINT_PRICE);
    }
}
