#include "world/objects/body.h"

#include "world/interactions.h"
#include "world/objects/mobility.h"
#include "world/shapes/shapes.h"
#include "world/systems.h"
#include <string.h>

/* Beyond these, a body's motion no longer fits single precision. */
#define LEAST_MASS 1e-12
#define MOST_MASS 1e19

double least_moment(const shove_body_def *body) {
    double x = body->inertia[0][0], y = body->inertia[1][1], z = body->inertia[2][2];
    return x < y && x < z ? x : y < z ? y : z;
}

static bool plan_surfaces(shove_world *world, const shove_object_def *def, const part_material *materials,
                          body_plan *plan) {
    uint32_t count = shape_part_count(plan->body.shape);
    if (!ARRAY_RESIZE(world->allocator, world->surfaces, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        part_material part = materials ? materials[i] : (part_material){SHOVE_UNSET, SHOVE_UNSET, SHOVE_UNSET};
        shove_surface *surface = memset(&world->surfaces.items[i], 0, sizeof *surface);
        surface->friction = number_or(part.friction, def->friction);
        surface->restitution = number_or(part.restitution, def->restitution);
        surface->friction_combine = part.friction_combine ? part.friction_combine : def->friction_combine;
        surface->restitution_combine = part.restitution_combine ? part.restitution_combine : def->restitution_combine;
        surface->class_index = part.class_index ? part.class_index : plan->class_index;
        surface->sensor = part.sensor || def->sensor;
        plan->part_classes |= part.class_index != 0;
    }
    plan->body.surfaces = world->surfaces.items;
    return true;
}

/* Sensor parts weigh nothing, unless there are no others. */
static bool compute_mass(shove_world *world, const shove_shape *shape, const part_material *materials, double density,
                         mass_properties *computed) {
    if (!materials) {
        *computed = shape_even_mass(shape, density);
        return true;
    }
    uint32_t count = shape_part_count(shape), solid = 0;
    if (!ARRAY_RESIZE(world->allocator, world->densities, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        solid += !materials[i].sensor;
    for (uint32_t i = 0; i < count; i++)
        world->densities.items[i] = materials[i].sensor && solid ? 0 : number_or(materials[i].density, density);
    *computed = shape_mass(shape, world->densities.items);
    return true;
}

static void plan_mass(const shove_object_def *def, const mass_properties *computed, body_plan *plan) {
    shove_body_def *body = &plan->body;
    double usual = def->density == SHOVE_OBJECT().density ? handler_of(def->mobility)->usual_mass : 0;
    plan->volume = computed->volume;
    body->mass = number_or(def->mass, usual > 0 ? usual : computed->mass);
    body->center_of_mass = is_set(def->center_of_mass.x) ? def->center_of_mass : computed->center;
    if (is_set(def->inertia[0][0])) {
        memcpy(body->inertia, def->inertia, sizeof body->inertia);
        return;
    }
    double ratio = !(computed->mass > 0) ? 0 : body->mass == computed->mass ? 1 : body->mass / computed->mass;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            body->inertia[i][j] = computed->inertia[i][j] * ratio;
}

/* The shape gives the mass, and the collider the surfaces. Either may be null. */
static bool plan_matter(shove_world *world, const shove_object_def *def, const shove_shape *scaled, body_plan *plan) {
    static const mass_properties NOTHING = {0};
    const shove_shape *collider = plan->body.shape, *matter = scaled ? scaled : collider;
    if (!matter) {
        plan_mass(def, &NOTHING, plan);
        return true;
    }
    const part_material *materials = shape_materials(matter);
    mass_properties computed;
    if (!compute_mass(world, matter, materials, def->density, &computed))
        return false;
    plan_mass(def, &computed, plan);
    return plan_surfaces(world, def, collider == matter ? materials : shape_materials(collider), plan);
}

static shove_status check_dynamics(shove_world *world, const shove_body_def *body) {
    if (!(body->mass >= LEAST_MASS && body->mass <= MOST_MASS))
        return world_fail(world, SHOVE_INVALID, "\"mass\" must be from %g to %g kg, but the shape and density give %g",
                          LEAST_MASS, MOST_MASS, body->mass);
    if (!is_zero(body->force) && dvec3_length(body->force) > MOST_ACCELERATION * body->mass)
        return world_fail(world, SHOVE_INVALID, "\"force\" must give at most %g m/s^2", MOST_ACCELERATION);
    if (!is_zero(body->torque) && dvec3_length(body->torque) > MOST_ANGULAR_ACCELERATION * least_moment(body))
        return world_fail(world, SHOVE_INVALID, "\"torque\" must give at most %g rad/s^2", MOST_ANGULAR_ACCELERATION);
    return SHOVE_OK;
}

static shove_status plan_with_shapes(shove_world *world, const shove_object_def *def, const shove_shape *scaled,
                                     body_plan *plan) {
    const mobility_handler *handler = handler_of(def->mobility);
    if (def->class_name)
        plan->class_index = class_find(world, def->class_name);
    if (!plan_matter(world, def, scaled, plan))
        return fail_for_memory(world);
    if (handler->upright) {
        plan->body.locked |= SHOVE_LOCK_TURN;
        plan->body.torque = DVEC3_ZERO;
    }
    if (handler->adjust)
        handler->adjust(def, &plan->body, world->surfaces.items);
    shove_status status = handler->motion == SHOVE_MOTION_DYNAMIC ? check_dynamics(world, &plan->body) : SHOVE_OK;
    SYSTEMS_CALL(world, plan_body, def, &plan->body);
    return status;
}

/* Field by field, because clearing the whole plan first takes longer than all the rest of this. */
static void start_plan(const shove_object_def *def, const shove_shape *collider, body_plan *plan) {
    shove_motion motion = handler_of(def->mobility)->motion;
    shove_body_def *body = &plan->body;
    body->tag = 0;
    body->account = 0;
    body->shape = collider;
    body->surfaces = NULL;
    body->motion = def->frozen ? SHOVE_MOTION_STATIC : motion;
    body->locked = motion == SHOVE_MOTION_DYNAMIC ? def->locked : 0;
    body->linear_damping = def->linear_damping;
    body->angular_damping = def->angular_damping;
    body->gravity_scale = def->gravity_scale;
    body->max_speed = 0;
    body->surface_velocity = def->surface_velocity;
    body->force = def->force;
    body->torque = def->torque;
    body->never_sleeps = false;
    plan->class_index = 0;
    plan->part_classes = false;
}

shove_status body_plan_draft(shove_world *world, const shove_object_def *def, body_plan *plan) {
    const mobility_handler *handler = handler_of(def->mobility);
    bool needs_shape = handler->has_body && !handler->own_shape;
    if ((def->shape || needs_shape) && !check_shape(world, def->shape))
        return world->status;
    shove_shape *scaled = def->shape ? world_shape_scaled(world, def->shape, def->scale) : NULL;
    if (def->shape && !scaled)
        return world->status;
    shove_shape *collider = handler->collider ? handler->collider(world, def, scaled) : scaled;
    start_plan(def, collider, plan);
    shove_status status = handler->collider && !collider ? world->status : plan_with_shapes(world, def, scaled, plan);
    if (handler->collider)
        shape_release(scaled);
    if (status != SHOVE_OK)
        shape_release(collider);
    return status;
}

shove_status body_plan_make(shove_world *world, const shove_object_def *def, body_plan *plan) {
    shove_status status = body_plan_draft(world, def, plan);
    if (status == SHOVE_OK && plan->class_index == UINT32_MAX) { /* a new class gets its number only if it is used */
        shape_release(plan->body.shape);
        status = class_register(world, def->class_name, &plan->class_index) ? body_plan_draft(world, def, plan)
                                                                            : fail_for_memory(world);
    }
    if (status != SHOVE_OK || plan->body.motion != SHOVE_MOTION_DYNAMIC || shape_split_meshes(plan->body.shape))
        return status;
    shape_release(plan->body.shape);
    return fail_for_memory(world);
}
