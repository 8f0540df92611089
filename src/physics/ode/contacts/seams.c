/* Finds the static neighbours that collide/seams asks for. */
#include "physics/ode/contacts/seams.h"

#include "collide/seams/seams.h"
#include "physics/ode/bodies/parts.h"
#include "physics/ode/contacts/filter.h"

typedef struct neighbourhood {
    ode_backend *self;
    const ode_part *fixed, *moving;
} neighbourhood;

/* What lets the moving part through carries no surface on. */
static void search(void *context, seam_probe *probe) {
    const neighbourhood *near = context;
    ode_backend *self = near->self;
    self->nearby.count = 0;
    ode_find_parts(self, TREE_RESTING,
                   ode_world_box(aabb_around(probe->point, vec3_splat(probe->tolerance)), near->fixed->frame));
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const ode_part *other = &self->parts.items[self->nearby.items[i]];
        if (other == near->fixed || body_of(self, other)->def.motion != SHOVE_MOTION_STATIC)
            continue;
        shove_pair_response response = ode_response(self, other, near->moving);
        if ((response == SHOVE_PAIR_COLLIDE || response == SHOVE_PAIR_A_MOVES_B) &&
            !seam_probe_offer(probe, other->shape, seen_from(near->fixed->frame, other->frame)))
            return;
    }
}

static bool open_pair(neighbourhood *near, const ode_part *a, const ode_part *b, seam_pair *pair) {
    pair->a = a->shape;
    pair->b = b->shape;
    pair->of_b = may_have_seams(near->self, b, a);
    pair->search = search;
    pair->context = near;
    near->fixed = pair->of_b ? b : a;
    near->moving = pair->of_b ? a : b;
    return may_have_seams(near->self, near->fixed, near->moving);
}

void ode_mend_patch(ode_backend *self, const ode_part *a, const ode_part *b, transform pose, vec3 travel,
                    patch *found) {
    neighbourhood near = {self};
    seam_pair pair = {.pose = pose, .ahead = travel};
    if (found->count && open_pair(&near, a, b, &pair))
        seams_mend_patch(&pair, found);
}

void ode_mend_points(ode_backend *self, const ode_part *a, const ode_part *b, transform pose, vec3 travel,
                     contact_points *found) {
    neighbourhood near = {self};
    seam_pair pair = {.pose = pose, .ahead = travel};
    if (!open_pair(&near, a, b, &pair))
        return;
    for (uint32_t first = 0, end = 0; first < found->count; first = end) {
        end = seams_run_end(found, first);
        seams_mend_points(&pair, found->items + first, end - first, !pair.of_b && b->shape->hull);
    }
    seams_remove_dropped(found);
}
