#include "systems/characters/character.h"

#include "base/hash.h"
#include "base/math/trig.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/shapes/shapes.h"

#define USUAL_RADIUS 0.3
#define USUAL_HEIGHT 1.8

/* The upright capsule that fills the shape's bounds. */
static shove_shape *fitted_capsule(shove_world *world, const shove_object_def *def, const shove_shape *scaled) {
    if (scaled && shape_describe(scaled)->kind == SHAPE_CAPSULE && !shape_describe(scaled)->tapered)
        return shape_retain(scaled);
    dvec3 half = dvec3_mul((dvec3){USUAL_RADIUS, USUAL_HEIGHT / 2, USUAL_RADIUS}, def->scale), middle = DVEC3_ZERO;
    if (scaled) {
        half = dvec3_from(aabb_half(shape_bounds(scaled)));
        middle = dvec3_from(aabb_center(shape_bounds(scaled)));
    }
    double radius = fmin(fmax(half.x, half.z), half.y), height = 2 * (half.y - radius);
    shove_shape_def capsule =
        SHOVE_SHAPE(.type = SHOVE_CAPSULE, .radius = radius, .height = height < SHAPE_MIN_SIZE ? 0 : height);
    return world_shape_offset(world, &capsule, middle);
}

static void adjust(const shove_object_def *def, shove_body_def *body, shove_surface *surfaces) {
    *surfaces = (shove_surface){.friction_combine = SHOVE_COMBINE_ZERO,
                                .restitution_combine = SHOVE_COMBINE_ZERO,
                                .class_index = surfaces->class_index};
    body->surface_velocity = DVEC3_ZERO;
    if (def->flying)
        body->gravity_scale = 0;
}

void character_read_orders(object *it) {
    character *self = it->driver;
    self->walk = SETTING(it, dvec3, walk);
    self->jump = SETTING(it, double, jump);
    self->step_height = SETTING(it, double, step_height);
    self->strength = SETTING(it, double, strength);
    self->least_up = trig_cos(SETTING(it, double, max_slope)) - 1e-6;
    self->roused = true;
}

static void start(shove_world *world, object *it, const shove_object_def *def) {
    (void)world;
    character *self = it->driver;
    const shape_part *capsule = shape_parts(it->collider);
    self->radius = capsule->radius;
    self->heel = dvec3_from(vec3_sub(capsule->frame.position, capsule->half));
    self->gravity_scale = def->gravity_scale;
    self->forced = !is_zero(def->force);
    self->flying = def->flying;
    if (def->flying || self->mode == SHOVE_MODE_FLY || !self->ground) {
        self->mode = def->flying ? SHOVE_MODE_FLY : SHOVE_MODE_AIR;
        self->thrown = !is_zero(def->velocity);
    }
    character_read_orders(it);
}

static void end(shove_world *world, object *it) {
    (void)world;
    character *self = it->driver;
    shape_release(self->probe);
    self->probe = NULL;
}

const mobility_handler CHARACTER_HANDLER = {.has_body = true,
                                            .motion = SHOVE_MOTION_DYNAMIC,
                                            .upright = true,
                                            .driver_size = sizeof(character),
                                            .collider = fitted_capsule,
                                            .adjust = adjust,
                                            .start = start,
                                            .end = end};

void character_note_pushed(object *it) { ((character *)it->driver)->pushed = true; }

void character_note_shoved(object *it, dvec3 change) {
    character *self = it->driver;
    self->slide += dvec3_length(self->flying ? change : (dvec3){change.x, 0, change.z});
    self->pushed = true;
}

void character_note_placed(object *it) {
    character *self = it->driver;
    self->mode = self->flying ? SHOVE_MODE_FLY : SHOVE_MODE_AIR;
    self->standing = self->climbing = false;
    self->carried = DVEC3_ZERO;
    self->thrown = true;
}

uint64_t character_hash(const object *it, uint64_t hash) {
    const character *self = it->driver;
    const dvec3 vectors[] = {self->spot, self->normal, self->carried, self->pace};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        hash = hash_number(hash_number(hash_number(hash, vectors[i].x), vectors[i].y), vectors[i].z);
    if (self->slide > 0)
        hash = hash_number(hash, self->slide);
    const dvec3 *excess = &self->thrust.excess;
    if (!is_zero(*excess))
        hash = hash_number(hash_number(hash_number(hash, excess->x), excess->y), excess->z);
    return hash_word(hash_word(hash, self->mode), self->ground);
}

void character_lift_legs(shove_world *world, object *it) {
    character *self = it->driver;
    if (self->has_legs)
        world->backend->remove_constraint(world->physics, self->legs);
    self->has_legs = false;
    rider_move(world, it, 0);
}

static bool is_near(dvec3 a, dvec3 b, double slack) {
    dvec3 gap = dvec3_sub(a, b);
    return dvec3_dot(gap, gap) <= slack * slack;
}

static bool same_stride(const stride *a, const stride *b) {
    return is_near(a->foot, b->foot, 1e-3) && is_near(a->along, b->along, 1e-3) &&
           is_near(a->normal, b->normal, 1e-3) && is_near(a->velocity, b->velocity, 1e-5) &&
           is_near(a->force, b->force, 1e-2 * a->force.x);
}

static shove_constraint_def legs_for(const shove_world *world, const object *it, const stride *wanted) {
    dvec3 across = dvec3_cross(wanted->along, wanted->normal);
    shove_pose foot = {wanted->foot, rotation_from_axes(wanted->along, wanted->normal, across)};
    const object *ground = wanted->ground ? object_at(world, wanted->ground) : NULL;
    shove_pose in_world = pose_mul(object_frame(world, it), foot);
    return (shove_constraint_def){
        .a = ground ? ground->body : SHOVE_NO_BODY,
        .b = it->body,
        .frame_a = ground ? pose_relative(object_frame(world, ground), in_world) : in_world,
        .frame_b = foot,
        .linear = {{.motor_speed = dvec3_dot(wanted->velocity, wanted->along), .motor_force = wanted->force.x},
                   {.motor_speed = dvec3_dot(wanted->velocity, wanted->normal), .motor_force = wanted->force.y},
                   {.motor_speed = dvec3_dot(wanted->velocity, across), .motor_force = wanted->force.z}},
        .collide = true};
}

shove_status character_set_legs(shove_world *world, object *it, const stride *wanted) {
    character *self = it->driver;
    if (self->has_legs && self->stride.ground != wanted->ground)
        character_lift_legs(world, it);
    if (self->has_legs && same_stride(&self->stride, wanted))
        return SHOVE_OK;
    shove_constraint_def def = legs_for(world, it, wanted);
    self->stride = *wanted;
    if (self->has_legs) {
        world->backend->redefine_constraint(world->physics, self->legs, &def);
        return SHOVE_OK;
    }
    shove_status status = world->backend->add_constraint(world->physics, &def, &self->legs);
    self->has_legs = status == SHOVE_OK;
    rider_move(world, it, self->has_legs ? wanted->ground : 0);
    return fail_if_backend_did(world, status, "give a character its legs");
}
