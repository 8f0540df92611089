#include "systems/owners/rights/placing.h"

#include "systems/owners/rights/batch.h"
#include "systems/owners/rights/caps.h"
#include "world/ids.h"
#include "world/interactions.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"
#include "world/shapes/shapes.h"

/* m. Things that rest on each other overlap by less. */
#define TOUCHING 0.002
/* Physics work, here and in the next step: for two parts whose bounds overlap, and for each unit of their complexity.
 */
enum { PAIR_WORK = 30, PART_WORK = 4, MESH_WORK = 320 };
enum { SPLIT_WORK = 8000 }; /* for each unit of a mesh that a dynamic body is the first to use */
enum { TANGLE_FACTOR = 6 }; /* for two shapes that are deep in each other */
/* Each triangle of one mesh may have to be tried against each of the other. Beyond this product of their complexities,
 * their bounds stand for them. */
enum { MOST_MESH_PRODUCT = 1024 };

typedef struct placement {
    const principal *who;
    const object *placed; /* null for a new object */
    const draft *before, *after;
    bool strict;
    bool intrudes; /* it is a solid in a new place, and is not merely starting to move */
    double work, allowance;
    const object *victim; /* of several, the one in the lowest slot */
} placement;

static double bulk_of(const shove_shape *shape) {
    dvec3 half = dvec3_from(aabb_half(shape_bounds(shape)));
    return dvec3_dot(half, half);
}

static uint64_t mesh_complexity(const shove_shape *shape) {
    uint64_t parts = shape_part_count(shape), complexity = shape_complexity(shape);
    return complexity > parts ? complexity - parts : 0;
}

/* A small thing meets only a share of a large one's surface. It is a whole number, so the order of a sum is no matter.
 */
static double work_of(const shove_shape *shape, const shove_shape *met) {
    double whole = (double)((uint64_t)shape_part_count(shape) * PART_WORK + mesh_complexity(shape) * MESH_WORK);
    return ceil(whole * fmin(bulk_of(met) / bulk_of(shape), 1));
}

static dvec3 middle_of(const shove_shape *shape, shove_pose frame) {
    return pose_point(frame, dvec3_from(aabb_center(shape_bounds(shape))));
}

static bool would_tangle(const placement *look, const neighbour *other) {
    const shove_shape *shape = look->after->plan.body.shape;
    dvec3 gap = dvec3_sub(middle_of(shape, look->after->frame), middle_of(other->shape, other->frame));
    return 3 * dvec3_dot(gap, gap) < fmin(bulk_of(shape), bulk_of(other->shape));
}

static void note_victim(placement *look, const object *other) {
    if (!look->victim || other < look->victim)
        look->victim = other;
}

static bool would_be_victim(const placement *look, const object *other) {
    bool unyielding = look->strict && look->after->plan.body.motion != SHOVE_MOTION_DYNAMIC;
    return look->intrudes && other->motion == SHOVE_MOTION_DYNAMIC &&
           (unyielding || !may_edit_object(look->who->account, other));
}

/* The level's fixed geometry costs nothing. */
static bool would_meet(const placement *look, const neighbour *other) {
    bool either_moves = other->motion == SHOVE_MOTION_DYNAMIC ||
                        (other->account && look->after->plan.body.motion != SHOVE_MOTION_STATIC);
    return either_moves && !other->surface.sensor &&
           class_is_blocked(look->who->world, look->after->plan.class_index, other->surface.class_index);
}

/* Of colliding once with one of the neighbour's parts. */
static double work_of_pair(const placement *look, const neighbour *other) {
    const shove_shape *shape = look->after->plan.body.shape;
    return PAIR_WORK +
           (work_of(shape, other->shape) + ceil(work_of(other->shape, shape) / shape_part_count(other->shape)));
}

static double work_of_meeting(const placement *look, const neighbour *other) {
    return work_of_pair(look, other) * (would_tangle(look, other) ? TANGLE_FACTOR : 1);
}

/* A planned body is the owner's to edit, so it is no victim. A part that is looked at and missed costs a unit. */
static bool count_planned(void *context, const neighbour *other, uint32_t parts) {
    placement *look = context;
    look->work += shape_part_count(other->shape) - parts;
    if (would_meet(look, other))
        look->work += parts * work_of_meeting(look, other);
    return look->work <= look->allowance;
}

/* Counts the work for each part nearby, and picks those that must be tried. */
static bool concerns(void *context, uint64_t tag, const shove_surface *surface) {
    placement *look = context;
    const object *other = object_of(look->who->world, tag);
    neighbour body = {other->collider, .motion = other->motion, .account = other->account, .surface = *surface};
    if (other == look->placed || !would_meet(look, &body) || batch_changes(look->who->batch, tag))
        return false;
    body.frame = object_frame(look->who->world, other);
    look->work += work_of_meeting(look, &body);
    uint64_t product = mesh_complexity(look->after->plan.body.shape) * mesh_complexity(other->collider);
    if (would_be_victim(look, other) && product > MOST_MESH_PRODUCT) {
        note_victim(look, other);
    } else if (would_be_victim(look, other)) {
        look->work += (double)(product * MESH_WORK);
    }
    /* Only a hit can end the search, so any part will do once the allowance is gone. */
    bool tried = product <= MOST_MESH_PRODUCT && (look->work > look->allowance || would_be_victim(look, other));
    return tried;
}

static bool note_overlap(void *context, const shove_body_hit *hit) {
    placement *look = context;
    if (hit->distance > TOUCHING)
        note_victim(look, object_at(look->who->world, id_slot(hit->tag)));
    return look->work <= look->allowance;
}

static bool is_stranger(void *context, uint64_t tag, const shove_surface *surface) {
    (void)surface;
    const placement *look = context;
    const object *other = object_at(look->who->world, id_slot(tag));
    return other->mobility == SHOVE_CHARACTER && !may_edit_object(look->who->account, other);
}

static bool surrounds(const draft *it, dvec3 point) {
    if (!it || !draft_is_solid(it))
        return false;
    aabb bounds = shape_bounds(it->plan.body.shape);
    dvec3 at = dquat_unrotate(it->frame.rotation, dvec3_sub(point, it->frame.position));
    return at.x > bounds.min.x && at.x < bounds.max.x && at.y > bounds.min.y && at.y < bounds.max.y &&
           at.z > bounds.min.z && at.z < bounds.max.z;
}

/* One who was inside already, such as a passenger, is not being caged. */
static bool note_caged(void *context, const shove_body_hit *hit) {
    placement *look = context;
    const object *other = object_at(look->who->world, id_slot(hit->tag));
    dvec3 position = object_frame(look->who->world, other).position;
    if (surrounds(look->after, position) && !surrounds(look->before, position))
        note_victim(look, other);
    return true;
}

static shove_status look_for_caged(placement *look) {
    shove_world *world = look->who->world;
    const shove_shape *shape = look->after->plan.body.shape;
    if (!look->intrudes || (shape_part_count(shape) == 1 && shape_parts(shape)->kind != PART_MESH))
        return SHOVE_OK;
    aabb bounds = shape_bounds(shape);
    dvec3 size = dvec3_from(vec3_max(vec3_sub(bounds.max, bounds.min), vec3_splat(2 * (float)SHAPE_MIN_SIZE)));
    shove_shape *box = world_shape(world, &SHOVE_SHAPE(.type = SHOVE_BOX, .size = size));
    if (!box)
        return world->status;
    shove_pose pose = {middle_of(shape, look->after->frame), look->after->frame.rotation};
    world->backend->overlap(world->physics, box, &pose, (shove_body_filter){is_stranger, look}, note_caged, look);
    shape_release(box);
    return SHOVE_OK;
}

static bool takes_new_room(const draft *before, const draft *after) {
    if (!has_body_as(after->def.mobility))
        return false;
    return !before || !has_body_as(before->def.mobility) || before->def.sensor > after->def.sensor ||
           before->def.shape != after->def.shape || !same_vector(before->def.scale, after->def.scale) ||
           !same_pose(before->frame, after->frame) ||
           (before->def.mobility == SHOVE_ARCADE) != (after->def.mobility == SHOVE_ARCADE);
}

static shove_status refuse_intrusion(const principal *who, const char *how, const object *victim) {
    const char *name = victim->entry.name, *holder = account_name(who->world, victim->account);
    return name     ? FORBID(who, "it would be put %s \"%.100s\"", how, name)
           : holder ? FORBID(who, "it would be put %s an object of \"%.100s\"", how, holder)
                    : FORBID(who, "it would be put %s an object of the level's", how);
}

static const shove_shape *unscaled(const shove_shape *shape) {
    return shape_describe(shape)->base ? shape_describe(shape)->base : shape;
}

/* Whether a mesh has been split is not saved, so this goes by whether any dynamic body has the shape. */
static bool needs_splitting(const principal *who, const shove_body_def *body) {
    bool has_mesh = false;
    for (uint32_t i = 0; body->motion == SHOVE_MOTION_DYNAMIC && i < shape_part_count(body->shape); i++)
        has_mesh |= shape_parts(body->shape)[i].kind == PART_MESH;
    if (!has_mesh)
        return false;
    for (uint32_t i = 0; who->batch && i < who->batch->bodies.count; i++) {
        const neighbour *other = &who->batch->bodies.items[i];
        if (other->motion == SHOVE_MOTION_DYNAMIC && unscaled(other->shape) == unscaled(body->shape))
            return false;
    }
    FOR_EACH_SLOT (&who->world->objects, slot) {
        const object *other = object_at(who->world, slot);
        if (other->collider && other->motion == SHOVE_MOTION_DYNAMIC &&
            unscaled(other->collider) == unscaled(body->shape))
            return false;
    }
    return true;
}

/* It may be paid off afterwards, as any mesh within the caps must be allowed. */
shove_status charge_splitting(const principal *who, const draft *after) {
    const shove_body_def *body = &after->plan.body;
    shove_world *world = who->world;
    if (!needs_splitting(who, body))
        return SHOVE_OK;
    if (account_allowance(world, who->account, SHOVE_METER_PHYSICS_WORK) <= 0)
        return FORBID(who,
                      "a new loose mesh takes physics work, and \"%.100s\" has none left (\"budgets.physics_work\")",
                      who->name);
    account_charge(world, who->account, SHOVE_METER_PHYSICS_WORK, (double)(mesh_complexity(body->shape) * SPLIT_WORK));
    return SHOVE_OK;
}

shove_status check_place(const principal *who, const object *it, const draft *before, const draft *after, bool strict) {
    shove_world *world = who->world;
    bool moves_in = takes_new_room(before, after);
    bool wakes =
        before && before->plan.body.motion == SHOVE_MOTION_STATIC && after->plan.body.motion != SHOVE_MOTION_STATIC;
    if (!moves_in && !wakes)
        return SHOVE_OK;
    placement look = {who,
                      it,
                      before,
                      after,
                      strict,
                      moves_in && draft_is_solid(after),
                      .allowance = account_allowance(world, who->account, SHOVE_METER_PHYSICS_WORK)};
    batch_search(who->batch, after, count_planned, &look);
    world->backend->overlap(world->physics, after->plan.body.shape, &after->frame, (shove_body_filter){concerns, &look},
                            note_overlap, &look);
    account_charge(world, who->account, SHOVE_METER_PHYSICS_WORK, fmin(look.work, look.allowance));
    if (look.work > look.allowance)
        return FORBID(who, "it would overlap more than \"%.100s\" has physics work left for (\"budgets.physics_work\")",
                      who->name);
    if (look.victim)
        return refuse_intrusion(who, "into", look.victim);
    if (look_for_caged(&look) != SHOVE_OK)
        return world->status;
    return look.victim ? refuse_intrusion(who, "around", look.victim) : SHOVE_OK;
}

static shove_status check_drafts(const principal *who, const object *it, const draft *after) {
    draft present, *before = it ? &present : NULL;
    if (it && draft_of_object(who->world, it, before) != SHOVE_OK)
        return who->world->status;
    shove_status status = check_caps(who, it, before, after);
    if (status == SHOVE_OK)
        status = check_place(who, it, before, after, false);
    if (it)
        draft_release(before);
    return status;
}

static shove_status check_def(const principal *who, const object *it, const shove_object_def *given) {
    shove_world *world = who->world;
    shove_object_def def;
    draft after;
    if (!def_import(SHOVE_KIND_OBJECT, &def, given, world_refusal(world)))
        return fail_as_worded(world);
    if (draft_make(world, &def, &after) != SHOVE_OK)
        return world->status;
    shove_status status = check_drafts(who, it, &after);
    draft_release(&after);
    return status;
}

shove_status check_placing(const principal *who, shove_id id, const shove_object_def *def) {
    if (!who->account)
        return SHOVE_OK;
    const object *it = id ? object_lookup(who->world, id) : NULL;
    bool refused = (id && !it) || check_not_frozen(who) || check_def(who, it, def);
    return refused ? world_fail_about(who->world, id, who->world->status) : SHOVE_OK;
}
