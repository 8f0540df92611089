/* Assemblies, their members and their composites. A composite's mass is worked out again from its members'. */
#include "physics/native/caches/assemblies.h"

#include "physics/native/assembly/composite.h"
#include "physics/native/assembly/members.h"
#include "physics/native/assembly/regroup.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/joints/joints.h"
#include "physics/native/joints/welds.h"

static void transfer_member(archive *file, native *self, uint32_t id, const assembly *whole) {
    member *it = &self->members.items[id];
    uint32_t role = self->bodies.items[id].role;
    archive_index(file, &role, ROLE_COUNT);
    archive_require(file, role == (whole->composite ? ROLE_MOVING : ROLE_GROUNDED)
                              ? body_can_fuse(self, id)
                              : role == ROLE_LOOSE && whole->dirty);
    self->bodies.items[id].role = (uint8_t)role;
    archive_flag(file, &it->current);
    if (whole->composite) {
        ARCHIVE_DOUBLES(file, it->offset, 1e9);
        transfer_turn(file, &it->turn);
    }
    vec3 *loads[] = {&it->impulse, &it->angular_impulse, &it->force, &it->torque};
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++)
        ARCHIVE_FLOATS(file, *loads[i], MOST_AMOUNT);
    if (assembly_is_fragile(whole))
        ARCHIVE_DOUBLES(file, it->displacement, 1e100);
}

/* From the last to the first, since edges are attached at the front. */
static void transfer_members(transfer *work, uint32_t index) {
    native *self = work->self;
    assembly *it = &self->assemblies.items[index];
    uint32_t id = it->first_member;
    while (id && self->member_edges.items[id].next)
        id = self->member_edges.items[id].next;
    while (archive_index(work->file, &id, self->bodies.count) && id) {
        body *joining = &self->bodies.items[id];
        if (!archive_require(work->file, joining->live && joining->first_proxy && !joining->assembly))
            return;
        if (work->loaded) {
            edge_attach(self->member_edges.items, &it->first_member, id, index);
            joining->assembly = index;
            it->member_count++;
        }
        transfer_member(work->file, self, id, it);
        id = self->member_edges.items[id].previous;
    }
}

/* A dirty composite is never solved. It only needs what it had to place its members. */
static void transfer_composite(transfer *work, const assembly *it) {
    native *self = work->self;
    archive *file = work->file;
    body_mass *mass = &self->masses.items[it->composite];
    float *weight = &self->efforts.items[it->composite].mass;
    if (it->dirty) {
        ARCHIVE_FLOATS(file, mass->center, 1e9f);
        ARCHIVE_FLOATS(file, mass->radius, 1e9f);
        ARCHIVE_FLOATS(file, *weight, MOST_AMOUNT);
        archive_index(file, &mass->locked, 64);
    } else if (work->loaded && archive_ok(file)) {
        composite_find_mass(self, it);
    }
    ARCHIVE_FLOATS(file, self->bodies.items[it->composite].steady_force, MOST_STORED_FORCE);
    ARCHIVE_FLOATS(file, self->bodies.items[it->composite].steady_torque, MOST_STORED_FORCE);
}

static void transfer_assembly(transfer *work, uint32_t index) {
    native *self = work->self;
    archive *file = work->file;
    assembly *it = &self->assemblies.items[index];
    archive_flag(file, &it->dirty);
    archive_flag(file, &it->has_current);
    archive_flag(file, &it->uneven);
    archive_word(file, &it->loaded_step);
    float *ratios[] = {&it->base_ratio, &it->force_gain, &it->torque_gain, &it->margin};
    archive_index(file, &it->references, UINT32_MAX);
    for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++)
        ARCHIVE_FLOATS(file, *ratios[i], MOST_STORED_FORCE);
    archive_index(file, &it->composite, self->bodies.count);
    if (work->loaded && it->composite && archive_require(file, !self->bodies.items[it->composite].live))
        self->bodies.items[it->composite] =
            (body){.motion = SHOVE_MOTION_DYNAMIC, .role = ROLE_COMPOSITE, .live = true, .assembly = index};
    transfer_members(work, index);
    bool unused = !it->composite && !it->dirty && !assembly_is_fragile(it);
    if (archive_require(file, it->first_member || unused) && archive_require(file, it->composite || !it->uneven) &&
        it->composite)
        transfer_composite(work, it);
    self->fragile_assemblies += work->loaded && assembly_is_fragile(it);
}

/* A list of assemblies marks each by a flag, which none may have yet. */
static void mark_listed(native *self, archive *file, const index_array *list, bool free) {
    for (uint32_t i = 0; i < list->count; i++) {
        assembly *it = &self->assemblies.items[list->items[i]];
        bool *flag = free ? &it->candidate : &it->perturbed;
        archive_require(file, list->items[i] && !*flag && !(free && it->first_member));
        *flag = true;
    }
}

static void transfer_lists(transfer *work) {
    native *self = work->self;
    archive *file = work->file;
    archive_indices(file, &self->free_assemblies, self->assemblies.count);
    archive_indices(file, &self->perturbed, self->assemblies.count);
    archive_indices(file, &self->unsettled, self->members.count);
    for (uint32_t i = 0; i < self->unsettled.count && archive_ok(file); i++) {
        member *it = &self->members.items[self->unsettled.items[i]];
        archive_flag(file, &it->placed);
        archive_require(file, self->unsettled.items[i] && !it->unsettled &&
                                  self->bodies.items[self->unsettled.items[i]].role != ROLE_COMPOSITE);
        it->unsettled = true;
    }
    if (!work->loaded || !archive_ok(file))
        return;
    mark_listed(self, file, &self->perturbed, false);
    mark_listed(self, file, &self->free_assemblies, true);
    for (uint32_t index = 1; index < self->assemblies.count; index++) {
        assembly *it = &self->assemblies.items[index];
        bool unsettled = false;
        FOR_EACH_MEMBER (id, self, it)
            unsettled |= self->members.items[id].unsettled;
        archive_require(file, unsettled == it->dirty);
        it->candidate = false;
    }
}

static void transfer_impacts(archive *file, native *self) {
    for (uint32_t id = 1; id < self->bodies.count && archive_ok(file); id++) {
        member none = {.impact_step = 0}, *it = id < self->members.count ? &self->members.items[id] : &none;
        bool struck = it->impact_step != 0;
        if (!archive_flag(file, &struck) || !struck)
            continue;
        archive_word(file, &it->impact_step);
        ARCHIVE_FLOATS(file, it->impact_direction, 2);
        archive_index(file, &it->family, self->bodies.count);
    }
}

static void check_weld(native *self, archive *file, uint32_t id) {
    uint32_t a = joint_body(self, id, 0), b = joint_body(self, id, 1);
    uint32_t in_a = self->bodies.items[a].assembly, in_b = self->bodies.items[b].assembly, other = in_a ? b : a;
    if (!archive_require(file, self->joints.items[id].weld && (in_a || in_b)))
        return;
    archive_require(file, in_a == in_b || (!self->bodies.items[other].assembly &&
                                           (self->bodies.items[other].motion == SHOVE_MOTION_STATIC ||
                                            self->members.items[other].unsettled)));
}

static bool reserve(native *self, uint32_t count) {
    if (!members_reserve(self, self->bodies.count) || !assemblies_reserve(self, count))
        return false;
    self->assemblies.count = count;
    for (uint32_t index = 0; index < count; index++)
        self->assemblies.items[index] = (assembly){.first_member = 0};
    return true;
}

bool transfer_assemblies(transfer *work) {
    native *self = work->self;
    archive *file = work->file;
    bool welded = self->members.count > 0;
    uint32_t count = self->assemblies.count;
    archive_flag(file, &welded);
    archive_count(file, &count, sizeof(uint32_t));
    if (work->loaded && archive_require(file, welded || !count) && (welded || work->loaded->members.count))
        archive_has_memory(file, reserve(self, count));
    for (uint32_t index = 1; index < count && archive_ok(file); index++)
        transfer_assembly(work, index);
    if (welded && archive_ok(file)) {
        transfer_lists(work);
        transfer_impacts(file, self);
    }
    for (uint32_t id = 1; work->loaded && id < self->joints.count && archive_ok(file); id++) {
        if (self->joints.items[id].fused)
            check_weld(self, file, id);
        if (self->joints.items[id].live && archive_ok(file))
            joint_bind(self, id);
    }
    return archive_ok(file);
}
