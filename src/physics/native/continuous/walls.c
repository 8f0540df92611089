/* Contacts are made for the motion that a body had at the step's start, so one that is struck or deflected within the
 * step can outrun them. As a last defence, no part's core may cross anchored geometry: the body stops short instead. */
#include "physics/native/continuous/walls.h"

#include "collide/queries/query.h"
#include "physics/native/bodies/roles.h"
#include "physics/native/breaking/debris.h"
#include "physics/native/broad/part_tree.h"
#include "physics/native/narrow/response.h"
#include "physics/native/overlap/escapes.h"

typedef struct core_path {
    const native *self;
    uint32_t proxy;
    dvec3 from;
    box_cast cast;
    vec3 normal;
    bool blocked;
} core_path;

/* A core may come up through a heightfield, and through what lies on its body's escape path from an overlap. */
static bool is_on_escape_path(const core_path *path, uint32_t wall, const part_hit *hit, vec3 normal) {
    const native *self = path->self;
    if (is_heightfield(self, wall) && hit->normal.y < 0)
        return true;
    uint32_t other = body_is_anchored(&self->bodies.items[proxy_body(self, wall)]) ? 0 : proxy_body(self, wall);
    const body_escape *escape = escape_between(&self->overlaps.escapes, proxy_body(self, path->proxy), other);
    return escape && hit->distance <= escape->distance && vec3_dot(normal, escape->direction) < BEHIND;
}

static bool meet_wall(void *context, uint32_t wall) {
    core_path *path = context;
    const native *self = path->self;
    uint32_t wall_body = proxy_body(self, wall);
    bool halted_mesh = self->nodes.items[wall_body] == NODE_FIXED && self->parts.items[wall].shape->mesh;
    if (!body_is_anchored(&self->bodies.items[wall_body]) && (!halted_mesh || is_tree_box(self, wall)))
        return true;
    const body_pose *pose = &self->poses.items[wall_body];
    const part_geometry *geometry = &self->geometries.items[wall];
    transform frame = {quat_rotate(pose->turn, geometry->position), quat_mul(pose->turn, geometry->turn)};
    vec3 from = untransform_point(frame, vec3_from(dvec3_sub(path->from, pose_center(pose))));
    part_hit hit;
    if (!part_cast_ray(self->parts.items[wall].shape, from, quat_unrotate(frame.rotation, path->cast.direction),
                       path->cast.reach, &hit) ||
        hit.distance <= 0 || is_on_escape_path(path, wall, &hit, quat_rotate(frame.rotation, hit.normal)))
        return true;
    if (obstacle_stops(self, wall, path->proxy) &&
        !pieces_crumble(self, wall_body, self->parts.items[path->proxy].owner)) {
        path->cast.reach = hit.distance;
        path->normal = quat_rotate(frame.rotation, hit.normal);
        path->blocked = true;
    }
    return true;
}

static core_path follow_core(const native *self, uint32_t proxy_id, dvec3 from, vec3 direction, float reach) {
    vec3 far = vec3_abs(self->poses.items[proxy_body(self, proxy_id)].high);
    core_path path = {self,
                      proxy_id,
                      from,
                      {vec3_from(from), direction, vec3_splat(POSITION_ROUNDING * (far.x + far.y + far.z)), reach}};
    broad_cast_resting(&self->broad, &path.cast, meet_wall, &path);
    return path;
}

bool wall_blocks_core(const native *self, uint32_t proxy_id, dvec3 from, vec3 shift) {
    float length = vec3_length(shift), standoff = STANDOFF_SHARE * self->geometries.items[proxy_id].thickness;
    return length > 0 && follow_core(self, proxy_id, from, vec3_scale(shift, 1 / length), length + standoff).blocked;
}

/* The share of the step that one part may take. A part that is blocked at once loses its speed into the wall. */
static float free_share(const native *self, uint32_t id, uint32_t proxy_id, body_result *result) {
    const body_pose *pose = &self->poses.items[id];
    const part_geometry *geometry = &self->geometries.items[proxy_id];
    const shape_part *shape = self->parts.items[proxy_id].shape;
    vec3 core = shape->kind == PART_MESH
                    ? geometry->middle
                    : transform_point((transform){geometry->position, geometry->turn}, shape->core);
    vec3 from = quat_rotate(pose->turn, core);
    vec3 travel = vec3_sub(vec3_add(result->travel, quat_rotate(result->turn, core)), from);
    float length = vec3_length(travel), standoff = STANDOFF_SHARE * geometry->thickness;
    /* A part this thin can sink to its core before recovery pushes it, and its short steps would then add up. */
    bool pressed = (result->pushed > 0 || standoff < 2 * RECOVERY_SLOP) && shape->kind != PART_MESH;
    if (length < (pressed ? LEAST_SWEEP : standoff))
        return 1;
    core_path path = follow_core(self, proxy_id, dvec3_add(pose_center(pose), dvec3_from(from)),
                                 vec3_scale(travel, 1 / length), length + SWEEP_OVERRUN * standoff);
    if (!path.blocked)
        return 1;
    if (path.cast.reach < 2 * standoff)
        result->velocity =
            vec3_add_scaled(result->velocity, path.normal, maxf(-vec3_dot(result->velocity, path.normal), 0));
    return maxf(path.cast.reach - standoff, 0) / length;
}

typedef struct guard {
    const native *self;
    uint32_t id;
    body_result *result;
    float share;
} guard;

static bool guard_part(void *context, uint32_t proxy_id) {
    guard *work = context;
    const native *self = work->self;
    if (work->result->pushed > 0 ||
        work->result->speed * self->seconds > STANDOFF_SHARE * self->geometries.items[proxy_id].thickness)
        work->share = minf(work->share, free_share(self, work->id, proxy_id, work->result));
    return true;
}

/* A hidden part is clear of everything on the path that its body set out on. */
static bool leaves_its_path(const native *self, uint32_t id, const body_result *result) {
    const body_pose *pose = &self->poses.items[id];
    float aside = vec3_length(vec3_add_scaled(result->travel, pose->velocity, -self->seconds));
    float turned = vec3_length(vec3_sub(result->spin, pose->spin)) * self->seconds * self->masses.items[id].radius;
    return aside + turned > STANDOFF_SHARE * self->tree_nodes.items[self->bodies.items[id].first_proxy].thinnest;
}

static bool turns_about_core(const native *self, uint32_t id) {
    uint32_t first = self->bodies.items[id].first_proxy;
    if (is_tree_box(self, first) || self->parts.items[first].next || self->parts.items[first].shape->kind == PART_MESH)
        return false;
    const part_geometry *geometry = &self->geometries.items[first];
    vec3 core = transform_point((transform){geometry->position, geometry->turn}, self->parts.items[first].shape->core);
    return vec3_length(core) < CENTERED_CORE_SHARE * geometry->thickness;
}

void body_stop_short_of_walls(const native *self, uint32_t id, body_result *result) {
    guard work = {self, id, result, 1};
    uint32_t first = self->bodies.items[id].first_proxy;
    if (is_tree_box(self, first) && leaves_its_path(self, id, result))
        tree_search(self, id, NULL, guard_part, &work);
    for (uint32_t proxy_id = first; proxy_id; proxy_id = self->parts.items[proxy_id].next)
        if (!is_tree_box(self, proxy_id))
            guard_part(&work, proxy_id);
    float share = work.share;
    if (share == 1)
        return;
    quat from = self->poses.items[id].turn, to = result->turn;
    float rest = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w < 0 ? share - 1 : 1 - share;
    vec3 center = self->masses.items[id].center;
    /* Where the one core is at the centre of mass, no turn moves it. Holding that too could leave a corner sunk for
     * ever. */
    if (!turns_about_core(self, id))
        result->turn = quat_unit((quat){from.x * rest + to.x * share, from.y * rest + to.y * share,
                                        from.z * rest + to.z * share, from.w * rest + to.w * share});
    result->center = quat_rotate(result->turn, center);
    result->shift = vec3_add_scaled(vec3_sub(quat_rotate(from, center), result->center), result->travel, share);
}
