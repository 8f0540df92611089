/* The mobility of characters, and their attributes. */
#include "systems/characters/character.h"
#include "systems/characters/fields.h"
#include "systems/characters/walking.h"
#include "world/fields/access.h"
#include "world/shapes/shapes.h"

#define USUAL_RADIUS 0.3 /* m */
#define USUAL_HEIGHT 1.8 /* m */
#define USUAL_MASS 80.0  /* kg */

const char *const MODE_NAMES[] = {"ground", "air", "fly", NULL};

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

static void start(shove_world *world, object *it, const shove_object_def *def) {
    (void)world;
    character *self = it->controller;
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
    character *self = it->controller;
    shape_release(self->probe);
    self->probe = NULL;
}

static bool is_active(const shove_world *world, const object *it) {
    (void)world, (void)it;
    return true;
}

const mobility_handler CHARACTER_HANDLER = {.has_body = true,
                                            .motion = SHOVE_MOTION_DYNAMIC,
                                            .upright = true,
                                            .own_shape = true,
                                            .usual_mass = USUAL_MASS,
                                            .controller_size = sizeof(character),
                                            .collider = fitted_capsule,
                                            .adjust = adjust,
                                            .start = start,
                                            .end = end,
                                            .quit = character_lift_legs,
                                            .placed = character_note_placed,
                                            .disturbed = character_note_pushed,
                                            .is_active = is_active,
                                            .before_physics = character_drive};

shove_status write_order(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    shove_status status = field_write_plainly(world, id, field, value);
    if (status == SHOVE_OK && object_of(world, id)->mobility == SHOVE_CHARACTER)
        character_read_orders(object_of(world, id));
    return status;
}

shove_status read_mode(shove_world *world, shove_id id, const shove_field *field, shove_value *value) {
    (void)field;
    const object *it = object_of(world, id);
    *value = it->mobility == SHOVE_CHARACTER ? shove_choice((int)((character *)it->controller)->mode) : shove_none();
    return SHOVE_OK;
}
