#include "physics/native/breaking/debris.h"

#include "physics/native/bodies/frames.h"
#include "physics/native/bodies/roles.h"

static bool is_crumbling(const native *self, uint32_t id) {
    return id < self->members.count && self->members.items[id].impact_step &&
           self->step - self->members.items[id].impact_step < CRUMBLING_STEPS;
}

void debris_note_impact(native *self, const assembly *it) {
    dvec3 impact = self->welding.graph.impact;
    const member *root = &self->members.items[it->first_member];
    bool recent = is_crumbling(self, it->first_member);
    uint32_t family = recent ? root->family : it->first_member;
    vec3 heading = recent ? root->impact_direction : vec3_from(dvec3_unit_or(impact, impact));
    if (!recent && dvec3_length(impact) < HARD_IMPACT_SPEED)
        return;
    FOR_EACH_MEMBER (id, self, it) {
        self->members.items[id].impact_step = self->step;
        self->members.items[id].impact_direction = heading;
        self->members.items[id].family = family;
    }
}

bool pieces_crumble(const native *self, uint32_t a, uint32_t b) {
    if (!is_crumbling(self, a) || !is_crumbling(self, b) ||
        self->members.items[a].family != self->members.items[b].family)
        return false;
    vec3 apart = vec3_from(dvec3_sub(pose_point(body_frame(self, b), dvec3_from(self->masses.items[b].center)),
                                     pose_point(body_frame(self, a), dvec3_from(self->masses.items[a].center))));
    return fabsf(vec3_dot(apart, self->members.items[a].impact_direction)) < IMPACT_COSINE * vec3_length(apart);
}
