/* Creates and destroys the native back end, and lists its entry points. */
#include "base/platform/platform.h"
#include "physics/native/bodies/bodies.h"
#include "physics/native/broad/parts.h"
#include "physics/native/caches/caches.h"
#include "physics/native/copy.h"
#include "physics/native/entry/bodies.h"
#include "physics/native/entry/joints.h"
#include "physics/native/entry/motion.h"
#include "physics/native/entry/queries.h"
#include "physics/native/entry/report.h"
#include "physics/native/kernels.h"
#include "physics/native/narrow/contacts.h"
#include "physics/native/scratch.h"
#include "physics/native/step.h"

#define DECLARE(simd, suffix) extern const native_kernels native_table_##suffix;
FOR_EACH_SIMD(DECLARE)

static const native_kernels *kernels_for(shove_simd simd) {
#define OFFER(offered, suffix) \
    if (simd == (offered)) \
        return &native_table_##suffix;
    FOR_EACH_SIMD(OFFER)
    return NULL;
}

static void native_destroy(void *backend) {
    native *self = backend;
    scratch_release(self);
    memory_release(self->allocator, self->workspaces);
    jobs_destroy(self->pool);
    lasting_arrays_release(self);
    broad_release(&self->broad);
    shove_allocator allocator = self->def.allocator;
    memory_release(&allocator, self);
}

/* Makes the items that stand for none, and each worker's idle manifold. */
static bool add_placeholders(native *self) {
    const shove_allocator *allocator = self->allocator;
    self->idle_manifolds = jobs_threads(self->pool);
    for (uint32_t i = 0; i < self->idle_manifolds; i++)
        if (!ARRAY_PUSH(allocator, self->manifolds, (manifold){.shape.count = 0}))
            return false;
    uint32_t none = 0;
    if (!parts_reserve(self, 1))
        return false;
    self->parts.items[0] = (body_part){.index = 0};
    return body_add_bare(self, (shove_pose){.rotation = {0, 0, 0, 1}}, &none) &&
           ARRAY_PUSH(allocator, self->parked, (pair){.state = 0}) &&
           ARRAY_PUSH(allocator, self->joints, (joint){.live = false});
}

static shove_status native_create(const shove_backend_def *def, void **backend) {
    shove_simd simd = def->simd == SHOVE_SIMD_AUTO ? platform_widest_simd() : def->simd;
    if (!platform_has_simd(simd))
        return SHOVE_UNSUPPORTED;
    native *self = memory_allocate(&def->allocator, 1, sizeof *self);
    if (!self)
        return SHOVE_OUT_OF_MEMORY;
    self->def = *def;
    self->def.simd = simd;
    self->allocator = &self->def.allocator;
    self->kernels = kernels_for(simd);
    self->seconds = 1.0f / 60;
    static const char *const stage_names[STAGE_COUNT] = {"broad phase", "narrow phase", "islands", "solver",
                                                         "contact events"};
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        self->stage_times[stage].name = stage_names[stage];
    bool started = broad_start(&self->broad, self->allocator, collide_kernels_for(simd));
    self->pool = jobs_create(self->allocator, &def->jobs, def->threads > 0 ? def->threads : platform_cores());
    if (self->pool)
        self->workspaces = memory_allocate(self->allocator, jobs_threads(self->pool) + 1, sizeof *self->workspaces);
    if (!started || !self->workspaces || !add_placeholders(self)) {
        native_destroy(self);
        return SHOVE_OUT_OF_MEMORY;
    }
    *backend = self;
    return SHOVE_OK;
}

const shove_backend *shove_native_backend(void) {
    static const shove_backend backend = {
        .name = "native",
        .create = native_create,
        .destroy = native_destroy,
        .set_sleep = native_set_sleep,
        .step = native_step,
        .report = native_report,
        .hash = native_hash,
        .add_body = native_add_body,
        .redefine_body = native_redefine_body,
        .remove_body = native_remove_body,
        .get_state = native_get_state,
        .previous_pose = native_previous_pose,
        .set_pose = native_set_pose,
        .set_velocity = native_set_velocity,
        .add_force = native_add_force,
        .add_impulse = native_add_impulse,
        .is_asleep = native_is_asleep,
        .wake = native_wake,
        .set_stopped = native_set_stopped,
        .refilter = native_refilter,
        .contacts = native_contacts,
        .add_constraint = native_add_constraint,
        .redefine_constraint = native_redefine_constraint,
        .remove_constraint = native_remove_constraint,
        .constraint_load = native_constraint_load,
        .cast_ray = native_cast_ray,
        .cast_shape = native_cast_shape,
        .overlap = native_overlap,
        .prepare = native_prepare,
        .save = native_save,
        .restore = native_restore,
        .transfer_caches = native_transfer_caches,
    };
    return &backend;
}
