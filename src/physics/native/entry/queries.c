#include "physics/native/entry/queries.h"

#include "collide/queries/query.h"
#include "physics/native/bodies/frames.h"
#include "physics/native/broad/part_tree.h"

/* A part that a query meets, and its frame. */
typedef struct target {
    const body_part *part;
    dvec3 origin;
    quat turn;
} target;

typedef struct query {
    const native *self;
    shove_body_filter filter;
    const shove_shape *shape; /* null for a ray */
    shove_pose pose;
    /* While a body's tree is searched: the query's box in the body's frame, and its direction there. */
    aabb local_box;
    vec3 local_direction;
} query;

typedef struct cast_query {
    query asked;
    box_cast cast;
    float radius;   /* of a ball round the cast shape, about the middle of its box */
    target nearest; /* its part is null until there is a hit */
    part_hit hit;
} cast_query;

typedef struct overlap_query {
    query asked;
    bool (*found)(void *context, const shove_body_hit *hit);
    void *context;
} overlap_query;

/* Most shapes are one part in the shape's own frame, which saves a change of frames. */
static bool is_identity(const transform *frame) {
    return frame->rotation.w == 1 && vec3_is_zero(frame->position) &&
           vec3_is_zero((vec3){frame->rotation.x, frame->rotation.y, frame->rotation.z});
}

static bool aim(const query *asked, uint32_t proxy_id, target *met) {
    const native *self = asked->self;
    met->part = &self->parts.items[proxy_id];
    if (!filter_accepts(asked->filter, met->part->tag, &met->part->surface))
        return false;
    shove_pose owner = body_frame(self, met->part->owner);
    met->origin = owner.position;
    met->turn = quat_from(owner.rotation);
    const transform *frame = &met->part->shape->frame;
    if (!is_identity(frame)) {
        met->origin = dvec3_add(met->origin, dvec3_from(quat_rotate(met->turn, frame->position)));
        met->turn = quat_mul(met->turn, frame->rotation);
    }
    return true;
}

static shove_pose frame_of(const target *met) { return (shove_pose){met->origin, dquat_from(met->turn)}; }

/* The query's pose in the target's frame. */
static transform pose_within(const target *met, const query *asked) {
    return transform_from(pose_relative(frame_of(met), asked->pose), (dvec3){0, 0, 0});
}

static transform part_pose(transform pose, const shape_part *part) {
    return is_identity(&part->frame) ? pose : transform_mul(pose, part->frame);
}

static shove_body_hit world_hit(const target *met, const part_hit *hit) {
    shove_pose frame = frame_of(met);
    return (shove_body_hit){met->part->tag, met->part->index, hit->distance, pose_point(frame, dvec3_from(hit->point)),
                            dquat_rotate(frame.rotation, dvec3_from(hit->normal))};
}

/* Of equal hits the lowest tag wins, and then the lowest part, so that the answer does not depend on the trees'
 * order. */
static bool wins_ties(const body_part *part, const body_part *other) {
    return part->tag == other->tag ? part->index < other->index : part->tag < other->tag;
}

static void offer_hit(cast_query *search, const target *met, const part_hit *hit) {
    if (search->nearest.part && hit->distance >= search->cast.reach && !wins_ties(met->part, search->nearest.part))
        return;
    search->nearest = *met;
    search->hit = *hit;
    search->cast.reach = hit->distance;
}

/* Whether the cast comes near the ball round the part. A proxy's box is much looser. */
static bool passes_near(const cast_query *search, uint32_t proxy_id) {
    const native *self = search->asked.self;
    const box_cast *cast = &search->cast;
    const part_geometry *part = &self->geometries.items[proxy_id];
    const body_pose *pose = &self->poses.items[proxy_body(self, proxy_id)];
    /* If it does, these are read next; so all the misses overlap. */
    __builtin_prefetch(&self->bodies.items[proxy_body(self, proxy_id)].origin);
    __builtin_prefetch(self->parts.items[proxy_id].shape);
    __builtin_prefetch(&self->parts.items[proxy_id].shape->hull);
    vec3 to_part = vec3_sub(pose->high, cast->from);
    if (!vec3_is_zero(part->middle))
        to_part = vec3_add(to_part, quat_rotate(pose->turn, part->middle));
    float along = clampf(vec3_dot(to_part, cast->direction), 0, cast->reach);
    vec3 aside = vec3_add_scaled(to_part, cast->direction, -along), far = vec3_abs(pose->high);
    float near = 1.001f * (part->reach + part->radius + search->radius) + 1e-6f * (far.x + far.y + far.z + along);
    return vec3_dot(aside, aside) <= near * near;
}

static void enter_tree(query *asked, uint32_t id, vec3 direction) {
    const body_pose *pose = &asked->self->poses.items[id];
    transform local = transform_from(
        pose_relative((shove_pose){pose_center(pose), dquat_from(pose->turn)}, asked->pose), (dvec3){0, 0, 0});
    aabb box =
        asked->shape ? aabb_transform(shape_bounds(asked->shape), local) : (aabb){local.position, local.position};
    asked->local_box = aabb_grow(box, 1e-5f * (vec3_length(local.position) + asked->self->masses.items[id].radius));
    asked->local_direction = quat_unrotate(pose->turn, direction);
}

static bool cast_meets(void *context, const aabb *box) {
    const cast_query *search = context;
    vec3 low = vec3_sub(box->min, search->asked.local_box.max), high = vec3_sub(box->max, search->asked.local_box.min);
    float enter = 0, leave = search->cast.reach;
    for (int axis = 0; axis < 3; axis++) {
        float step = vec3_at(search->asked.local_direction, axis),
              rate = 1 / copysignf(maxf(fabsf(step), TINY_FLOAT), step);
        enter = maxf(enter, minf(vec3_at(low, axis) * rate, vec3_at(high, axis) * rate));
        leave = minf(leave, maxf(vec3_at(low, axis) * rate, vec3_at(high, axis) * rate));
    }
    return enter <= leave;
}

static bool cast_into_tree(cast_query *search, uint32_t proxy_id, proxy_visitor *visit) {
    uint32_t id = proxy_body(search->asked.self, proxy_id);
    enter_tree(&search->asked, id, search->cast.direction);
    return tree_search(search->asked.self, id, cast_meets, visit, search);
}

static bool meet_ray(void *context, uint32_t proxy_id) {
    cast_query *search = context;
    target met;
    if (!passes_near(search, proxy_id))
        return true;
    if (is_tree_box(search->asked.self, proxy_id))
        return cast_into_tree(search, proxy_id, meet_ray);
    if (!aim(&search->asked, proxy_id, &met))
        return true;
    dvec3 from = dquat_unrotate(dquat_from(met.turn), dvec3_sub(search->asked.pose.position, met.origin));
    part_hit hit;
    if (part_cast_ray(met.part->shape, vec3_from(from), quat_unrotate(met.turn, search->cast.direction),
                      search->cast.reach, &hit))
        offer_hit(search, &met, &hit);
    return true;
}

/* Nothing is nearer than a hit at the start, so only a winner of the tie can take its place. */
static bool cannot_win(const cast_query *search, uint32_t proxy_id) {
    return search->cast.reach == 0 && search->nearest.part &&
           !wins_ties(&search->asked.self->parts.items[proxy_id], search->nearest.part);
}

static bool meet_shape(void *context, uint32_t proxy_id) {
    cast_query *search = context;
    target met;
    if (is_tree_box(search->asked.self, proxy_id))
        return cast_into_tree(search, proxy_id, meet_shape);
    if (cannot_win(search, proxy_id) || !passes_near(search, proxy_id) || !aim(&search->asked, proxy_id, &met))
        return true;
    transform from = pose_within(&met, &search->asked);
    vec3 direction = quat_unrotate(met.turn, search->cast.direction);
    const shape_part *moving = shape_parts(search->asked.shape);
    for (uint32_t left = shape_part_count(search->asked.shape); left > 0; left--, moving++) {
        part_hit hit;
        if (part_cast_part(met.part->shape, moving, part_pose(from, moving), direction, search->cast.reach, &hit))
            offer_hit(search, &met, &hit);
    }
    return true;
}

static aabb query_box(const query *asked) {
    transform pose = transform_from(asked->pose, (dvec3){0, 0, 0});
    aabb box = asked->shape ? aabb_transform(shape_bounds(asked->shape), pose) : (aabb){pose.position, pose.position};
    vec3 far = vec3_abs(pose.position);
    return aabb_grow(box, POSITION_ROUNDING * (far.x + far.y + far.z));
}

bool native_cast_shape(void *backend, const shove_shape *shape, const shove_pose *from, shove_vec3 direction,
                       double reach, shove_body_filter filter, shove_body_hit *hit) {
    native *self = backend;
    cast_query search;
    search.asked = (query){self, filter, shape, *from};
    search.nearest.part = NULL;
    aabb box = query_box(&search.asked);
    search.cast =
        (box_cast){aabb_center(box), vec3_from(direction), aabb_half(box), (float)(reach < 1e30 ? reach : 1e30)};
    search.radius = vec3_length(search.cast.half);
    if (shape && shape_part_count(shape) == 1 && shape_parts(shape)->kind == PART_CAPSULE)
        search.radius = minf(search.radius, shape_parts(shape)->half.y + shape_parts(shape)->radius +
                                                1e-6f * vec3_length(search.cast.from));
    broad_cast(&self->broad, &search.cast, shape ? meet_shape : meet_ray, &search);
    if (search.nearest.part)
        *hit = world_hit(&search.nearest, &search.hit);
    return search.nearest.part != NULL;
}

bool native_cast_ray(void *backend, shove_vec3 from, shove_vec3 direction, double reach, shove_body_filter filter,
                     shove_body_hit *hit) {
    return native_cast_shape(backend, NULL, &(shove_pose){from, {0, 0, 0, 1}}, direction, reach, filter, hit);
}

static bool overlap_meets(void *context, const aabb *box) {
    return aabb_overlaps(((const overlap_query *)context)->asked.local_box, *box);
}

static bool meet_overlap(void *context, uint32_t proxy_id) {
    overlap_query *search = context;
    const native *self = search->asked.self;
    if (is_tree_box(self, proxy_id)) {
        enter_tree(&search->asked, proxy_body(self, proxy_id), (vec3){0, 0, 0});
        return tree_search(self, proxy_body(self, proxy_id), overlap_meets, meet_overlap, search);
    }
    target met;
    if (!aim(&search->asked, proxy_id, &met))
        return true;
    transform pose = pose_within(&met, &search->asked);
    bool filled = part_is_filled(met.part->shape, met.part->surface.sensor,
                                 self->bodies.items[met.part->owner].motion == SHOVE_MOTION_DYNAMIC);
    part_hit deepest = {.distance = -1}, hit;
    for (uint32_t i = 0; i < shape_part_count(search->asked.shape); i++) {
        const shape_part *other = &shape_parts(search->asked.shape)[i];
        if (part_overlap_filled(met.part->shape, filled, other, false, part_pose(pose, other), &hit) &&
            hit.distance > deepest.distance)
            deepest = hit;
    }
    if (deepest.distance == -1)
        return true;
    shove_body_hit overlap = world_hit(&met, &deepest);
    return search->found(search->context, &overlap);
}

void native_overlap(void *backend, const shove_shape *shape, const shove_pose *pose, shove_body_filter filter,
                    bool (*found)(void *context, const shove_body_hit *hit), void *context) {
    native *self = backend;
    overlap_query search = {{self, filter, shape, *pose}, found, context};
    broad_overlap(&self->broad, query_box(&search.asked), meet_overlap, &search);
}
