#include "edit/cutting/pieces.h"

#include "geometry/moments.h"
#include "world/ids.h"
#include "world/joints/joints.h"
#include "world/objects/mobility.h"
#include "world/objects/motion.h"
#include "world/objects/objects.h"

#include <string.h>

static dvec3 point_velocity(const rigid_motion *motion, dvec3 point) {
    return dvec3_add(motion->velocity, dvec3_cross(motion->spin, dvec3_sub(point, motion->center)));
}

static affine_map map_of_def(const shove_object_def *def) {
    return map_of((shove_pose){def->position, def->rotation}, def->scale);
}

/* In the world, with mass for volume. As for a body, sensor parts weigh nothing. */
static moments mass_moments(const shove_object_def *def) {
    const part_material *materials = shape_materials(def->shape);
    moment_sum sum = {.origin = shape_part_moments(def->shape, 0).center};
    for (uint32_t i = 0; i < shape_part_count(def->shape); i++) {
        moments part = shape_part_moments(def->shape, i);
        if (!materials || !materials[i].sensor)
            moment_sum_add(&sum, &part, materials ? number_or(materials[i].density, def->density) : def->density);
    }
    moments total = moment_sum_total(&sum);
    affine_map map = map_of_def(def);
    return moments_mapped(&total, &map);
}

operand operand_of(shove_world *world, const object *it) {
    operand self = {id_of(world, it), .density_factor = 1};
    object_describe(world, it, &self.def);
    dvec3 center = pose_point((shove_pose){self.def.position, self.def.rotation}, it->center);
    self.motion = (rigid_motion){center, self.def.velocity, self.def.angular_velocity};
    double computed = is_set(self.def.mass) && self.def.shape ? mass_moments(&self.def).volume : 0;
    self.density_factor = computed > 0 ? self.def.mass / computed : 1;
    return self;
}

static linear_map inertia_of(const moments *body) {
    const linear_map *s = &body->spread;
    return (linear_map){
        {s->y.y + s->z.z, -s->x.y, -s->x.z}, {-s->x.y, s->x.x + s->z.z, -s->y.z}, {-s->x.z, -s->y.z, s->x.x + s->y.y}};
}

/* A union keeps momentum. It is as if all of it moved as b did, and a's matter had the difference as well. */
static rigid_motion joined_motion(const cut *self, const moments *whole) {
    moments a = mass_moments(&self->a.def);
    dvec3 slip = dvec3_sub(point_velocity(&self->a.motion, a.center), point_velocity(&self->b.motion, a.center));
    dvec3 momentum = dvec3_scale(slip, a.volume);
    linear_map inertia_a = inertia_of(&a), inertia = inertia_of(whole), response = linear_inverse(&inertia);
    dvec3 angular = dvec3_add(linear_apply(&inertia_a, dvec3_sub(self->a.motion.spin, self->b.motion.spin)),
                              dvec3_cross(dvec3_sub(a.center, whole->center), momentum));
    return (rigid_motion){whole->center,
                          dvec3_add_scaled(point_velocity(&self->b.motion, whole->center), momentum, 1 / whole->volume),
                          dvec3_add(self->b.motion.spin, linear_apply(&response, angular))};
}

static dvec3 at_most(dvec3 v, double limit) {
    double length = dvec3_length(v);
    return length > limit ? dvec3_scale(v, 0.999999 * limit / length) : length <= limit ? v : DVEC3_ZERO;
}

static void plan_motion(const cut *self, shove_object_def *def, double share_of_a) {
    bool joins = self->operation == SHOVE_UNITE && handler_of(def->mobility)->motion == SHOVE_MOTION_DYNAMIC;
    if (!is_set(def->mass) && is_zero(def->angular_velocity) && !joins)
        return;
    moments whole = mass_moments(def);
    rigid_motion motion = !joins               ? self->a.motion
                          : share_of_a > 0.999 ? joined_motion(self, &whole)
                          : share_of_a > 0     ? self->a.motion
                                               : self->b.motion;
    const shove_field *mass = shove_field_find(SHOVE_KIND_OBJECT, "mass");
    if (is_set(def->mass))
        def->mass = fmin(fmax(whole.volume * self->a.density_factor, mass->min), mass->max);
    def->velocity = at_most(point_velocity(&motion, whole.center), SHOVE_MAX_SPEED);
    def->angular_velocity = at_most(motion.spin, SHOVE_MAX_SPIN);
}

/* What made the object the one that it was stays with the largest piece. */
static void make_anonymous(shove_object_def *def) {
    def->name = def->script_file = def->script_source = NULL;
    def->force = def->torque = DVEC3_ZERO;
    def->watched = false;
}

shove_status pieces_plan(cut *self, solid_result *result, dvec3 scale) {
    shove_world *world = self->world;
    const shove_object_def plain = SHOVE_OBJECT();
    self->pieces = memory_allocate(world->allocator, result->pieces.count, sizeof *self->pieces);
    if (!self->pieces)
        return fail_for_memory(world);
    for (uint32_t i = 0; i < result->pieces.count; i++) {
        solid_piece found = result->pieces.items[i];
        piece *made = &self->pieces[i];
        *made = (piece){self->a.def, found.solid};
        shove_object_def *def = &made->def;
        def->shape = take_piece(world, result, i);
        if (!def->shape)
            return world->status;
        self->count++;
        def->scale = scale;
        def->looks = NULL;
        memcpy(def->inertia, plain.inertia, sizeof def->inertia);
        def->center_of_mass = plain.center_of_mass;
        if (i > 0) {
            affine_map map = map_of_def(def);
            def->position = affine_apply(&map, found.origin);
            make_anonymous(def);
        }
        plan_motion(self, def, found.share_of_a);
    }
    return SHOVE_OK;
}

void pieces_release(cut *self) {
    for (uint32_t i = 0; i < self->count; i++)
        shape_release(self->pieces[i].def.shape);
    memory_release(self->world->allocator, self->pieces);
}

static object *nearest_piece(const cut *self, dvec3 point) {
    uint32_t nearest = 0;
    double least = 1e300;
    for (uint32_t i = 0; i < self->count && self->count > 1; i++) {
        affine_map map = map_of_def(&self->pieces[i].def);
        linear_map inverse = linear_inverse(&map.axes);
        double distance = solid_distance(self->pieces[i].solid, linear_apply(&inverse, dvec3_sub(point, map.origin)));
        nearest = distance < least ? i : nearest;
        least = lesser(distance, least);
    }
    return self->count ? object_at(self->world, id_slot(self->pieces[nearest].id))
                       : object_at(self->world, id_slot(self->a.id));
}

static void take_joints(const cut *self, const object *from) {
    shove_world *world = self->world;
    for (joint *link = joint_after(world, from, NULL), *next = NULL; link; link = next) {
        next = joint_after(world, from, link);
        int end = link->ends[1] == slot_of(from);
        object *to = nearest_piece(self, pose_point(joint_end_frame(world, link, end), link->frames[end].position));
        uint32_t other = link->ends[!end];
        if (to != from && (!other || (other != id_slot(self->a.id) && other != id_slot(self->b.id))))
            joint_move_end(world, link, end, to);
    }
}

static void take_riders(const cut *self, const object *from) {
    shove_world *world = self->world;
    for (uint32_t slot = from->riders, next = 0; slot; slot = next) {
        object *rider = object_at(world, slot);
        next = rider->as_rider.next;
        if (!handler_of(rider->mobility)->rides)
            continue;
        shove_object_def def;
        object_describe(world, rider, &def);
        def.attached_to = id_of(world, nearest_piece(self, def.position));
        if (def.attached_to != id_of(world, from))
            object_configure(world, rider, &def);
    }
}

void pieces_take_over(const cut *self, shove_id from) {
    take_joints(self, object_at(self->world, id_slot(from)));
    take_riders(self, object_at(self->world, id_slot(from)));
}
