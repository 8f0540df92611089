/* The tanks' row in the table of systems. */
#include "systems/tanks/fields.h"
#include "systems/tanks/tanks.h"
#include "world/debug/pen.h"
#include "world/fields/access.h"
#include "world/visit/visit.h"

const char *const RULES_NAMES[] = {"fair", "classic", NULL};

/* A save's text has each tank's fill as it is now, and so only to within rounding as it was recorded. */
static void visit(shove_world *world, archive *file) {
    FOR_EACH_SLOT (&world->objects, slot) {
        object *it = object_at(world, slot);
        double energy = SETTING(it, double, energy), loaded = energy;
        ARCHIVE_DOUBLES(file, energy, 1);
        if (energy < 1)
            ARCHIVE_DOUBLES(file, *tank_time(world, it), world->seconds);
        if (archive_require(file, energy >= 0) && energy != loaded)
            visit_put(world, file, it, "energy", shove_number(energy));
    }
}

shove_status write_energy(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    (void)field;
    return tank_set_fill(world, object_of(world, id), value.number) ? SHOVE_OK : fail_for_memory(world);
}

/* Every tank's fill is first recorded by the old settings. One that changes was below 1, and so already has its place
 * in the object's settings: nothing is allocated. */
shove_status write_push_setting(shove_world *world, shove_id id, const shove_field *field, shove_value value) {
    FOR_EACH_SLOT (&world->objects, slot)
        tank_set_fill(world, object_at(world, slot), tank_fill(world, object_at(world, slot)));
    return field_write_plainly(world, id, field, value);
}

/* The tank holds the same energy as before, as far as there is room. */
static void change_mass(shove_world *world, const object *it, shove_object_def *def, double mass) {
    shove_push_settings push = push_settings_of(world);
    double before = tank_capacity(&push, it->mass), after = tank_capacity(&push, mass);
    if (after > 0 && after != before)
        def->energy = fmin(def->energy * before / after, 1);
}

static void enter(shove_world *world, object *it) { *tank_time(world, it) = world->seconds; }

static void describe(const shove_world *world, const object *it, shove_object_def *def) {
    def->energy = tank_fill(world, it);
}

/* An upright gauge, whose filled part goes from green to red as it empties. */
static void draw_gauge(const pen *self, dvec3 foot, double fill) {
    const double height = 0.6, half = 0.04;
    shove_pose pose = {foot, DQUAT_IDENTITY};
    pen_box(self, pose, (dvec3){-2 * half, 0, -2 * half}, (dvec3){2 * half, height, 2 * half}, INK_WHITE);
    uint32_t color = fill > 0.5 ? INK_GREEN : fill > 0.2 ? INK_ORANGE : INK_RED;
    pen_box(self, pose, (dvec3){-half, 0, -half}, (dvec3){half, height * fill, half}, color);
}

static void draw(const pen *self, uint32_t overlay) {
    if (overlay != SHOVE_DRAW_TANKS)
        return;
    shove_world *world = self->world;
    FOR_EACH_SLOT (&world->objects, slot) {
        const object *it = object_at(world, slot);
        shove_pose frame;
        if (!pen_reaches_body(self, it, &frame))
            continue;
        double fill = tank_fill(world, it);
        if (fill >= 1 && it->mobility != SHOVE_CHARACTER && !SETTING(it, stored_text, owner))
            continue;
        aabb bounds = aabb_transform(shape_bounds(it->collider), transform_from(frame, frame.position));
        vec3 middle = aabb_center(bounds);
        draw_gauge(self, dvec3_add(frame.position, (dvec3){middle.x, bounds.max.y + 0.15, middle.z}), fill);
    }
}

const system_def TANKS_SYSTEM = {
    .object_size = sizeof(double),
    .on = {.visit = visit, .change_mass = change_mass, .enter = enter, .describe = describe, .draw = draw},
};
