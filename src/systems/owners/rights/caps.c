#include "systems/owners/rights/caps.h"

#include "systems/owners/rights/batch.h"
#include "world/objects/mobility.h"
#include "world/shapes/shapes.h"
#include <string.h>

#define MOST_FRICTION 10.0
/* Of what forces move. Anything lighter is flung about by the rounding errors of its neighbours. */
#define LEAST_MASS 1e-3
#define LEAST_DENSITY 0.1
/* The least radius of gyration, as a share of its reach, that a given inertia may stand for. */
#define LEAST_GYRATION 1e-3
/* For sizes that went through single precision. */
#define ROUNDING (1 + 1e-6)

/* Its longest side, with its origin counted as part of it. */
static double size_of(const shove_shape *shape, dvec3 scale) {
    if (!shape)
        return 0;
    aabb bounds = shape_bounds(shape);
    const vec3 origin = {0, 0, 0};
    dvec3 size = dvec3_mul(dvec3_from(vec3_sub(vec3_max(bounds.max, origin), vec3_min(bounds.min, origin))), scale);
    return fmax(size.x, fmax(size.y, size.z));
}

static bool is_forced(const draft *it) { return handler_of(it->def.mobility)->motion == SHOVE_MOTION_DYNAMIC; }

static double size(const draft *it) {
    return fmax(size_of(it->def.shape, it->def.scale), size_of(it->def.looks, it->def.scale));
}

static double moving_mass(const draft *it) { return is_forced(it) ? it->plan.body.mass : 0; }
/* Above 1 when it is too light. */
static double lightness(const draft *it) {
    return is_forced(it) ? fmax(LEAST_MASS, LEAST_DENSITY * it->plan.volume) / it->plan.body.mass : 0;
}

static double complexity(const draft *it) { return (double)complexity_of_shapes(it->def.shape, it->def.looks); }

/* Two compounds can meet in as many pairs as the product of their parts. */
static double compound_parts(const draft *it) {
    return it->def.shape && shape_describe(it->def.shape)->kind == SHAPE_COMPOUND ? shape_part_count(it->def.shape) : 0;
}

static double friction(const draft *it) {
    const part_material *parts = it->def.shape ? shape_materials(it->def.shape) : NULL;
    double most = it->def.friction;
    for (uint32_t i = 0; parts && i < shape_part_count(it->def.shape); i++)
        most = fmax(most, parts[i].friction);
    return most;
}

typedef double measure(const draft *it);

static bool exceeds(measure *measured, const draft *before, const draft *after, double most) {
    return measured(after) > fmax(most, before ? measured(before) : 0) * ROUNDING;
}

static double stray_gravity(const draft *it) { return fabs(it->def.gravity_scale - 0.5) - 0.5; }
static double driven_surface(const draft *it) { return is_forced(it) ? dvec3_length(it->def.surface_velocity) : 0; }

static double stray_center(const draft *it) {
    if (!is_set(it->def.center_of_mass.x) || !it->plan.body.shape)
        return 0;
    aabb bounds = shape_bounds(it->plan.body.shape);
    dvec3 off = dvec3_sub(it->def.center_of_mass, dvec3_from(aabb_center(bounds))),
          half = dvec3_from(aabb_half(bounds));
    return fmax(fabs(off.x) - half.x, fmax(fabs(off.y) - half.y, fabs(off.z) - half.z));
}

/* Above 1 when no matter within its reach could have the inertia that is given. */
static double stray_inertia(const draft *it) {
    const shove_body_def *body = &it->plan.body;
    if (!is_set(it->def.inertia[0][0]) || !body->shape)
        return 0;
    double reach = reach_from(body->shape, body->center_of_mass), most = body->mass * reach * reach;
    double greatest = fmax(body->inertia[0][0], fmax(body->inertia[1][1], body->inertia[2][2]));
    return fmax(greatest / most, most * LEAST_GYRATION * LEAST_GYRATION / least_moment(body));
}

static bool has_level_parts(const shove_shape *shape) {
    const part_material *parts = shape ? shape_materials(shape) : NULL;
    for (uint32_t i = 0; parts && i < shape_part_count(shape); i++)
        if (parts[i].class_index || parts[i].friction_combine || parts[i].restitution_combine)
            return true;
    return false;
}

static double level_parts(const draft *it) { return has_level_parts(it->def.shape); }

static shove_status check_body(const principal *who, const draft *before, const draft *after) {
    const shove_budgets *limits = &who->limits;
    shove_mobility mobility = after->def.mobility;
    if ((mobility == SHOVE_CHARACTER || mobility == SHOVE_ON_PATH) && !(before && before->def.mobility == mobility))
        return FORBID(who, "only the level may set \"mobility\" to \"%s\"",
                      shove_field_find(SHOVE_KIND_OBJECT, "mobility")->choices[mobility]);
    if (exceeds(size, before, after, limits->max_size))
        return FORBID(who, "it would be %g m long, and may be %g (\"budgets.max_size\")", size(after),
                      limits->max_size);
    if (exceeds(moving_mass, before, after, limits->max_mass))
        return FORBID(who, "its \"mass\" would be %g kg, and may be %g (\"budgets.max_mass\")", moving_mass(after),
                      limits->max_mass);
    if (who->revives)
        return SHOVE_OK;
    if (exceeds(lightness, before, after, 1))
        return FORBID(who, "its \"mass\" would be %g kg, and must be at least %g, and %g for each m^3",
                      moving_mass(after), LEAST_MASS, LEAST_DENSITY);
    if (exceeds(friction, before, after, MOST_FRICTION))
        return FORBID(who, "only the level may set \"friction\" above %g", MOST_FRICTION);
    if (exceeds(stray_gravity, before, after, 0))
        return FORBID(who, "only the level may set \"gravity_scale\" below 0 or above 1");
    if (exceeds(driven_surface, before, after, 0))
        return FORBID(who, "only the level may give \"surface_velocity\" to an object that forces move");
    if (exceeds(stray_center, before, after, 1e-3))
        return FORBID(who, "\"center_of_mass\" must lie within the bounds of its shape");
    if (exceeds(stray_inertia, before, after, 1))
        return FORBID(who, "\"inertia\" must be one that a thing of its mass and size could have");
    if (exceeds(level_parts, before, after, 0))
        return FORBID(who, "only the level may give a part a \"class\" or a way to combine surfaces");
    return SHOVE_OK;
}

shove_status check_source(const principal *who, size_t replaced, const char *source) {
    size_t length = source ? strlen(source) : 0;
    uint64_t total = account_at(who->world, who->account)->source_bytes - replaced + length +
                     (who->batch ? who->batch->source_bytes : 0);
    if (length > replaced && (double)total > who->limits.script_memory)
        return FORBID(who, "the scripts of \"%.100s\" may have %.0f bytes in all (\"budgets.script_memory\")",
                      who->name, who->limits.script_memory);
    return SHOVE_OK;
}

/* A shared object counts against the totals of its owner, or against the editor's where the level owns it. */
static shove_status check_totals(const principal *who, const object *it, const draft *before, const draft *after) {
    const owner_account *holder = account_at(who->world, it && it->account ? it->account : who->account);
    if (exceeds(complexity, before, after, who->limits.shape_complexity))
        return FORBID(who, "its shape has a complexity of %.0f, and may have %.0f (\"budgets.shape_complexity\")",
                      complexity(after), who->limits.shape_complexity);
    if (exceeds(compound_parts, before, after, who->limits.compound_parts))
        return FORBID(who, "its shape has %.0f parts, and may have %.0f (\"budgets.compound_parts\")",
                      compound_parts(after), who->limits.compound_parts);
    double more = complexity(after) - (before ? complexity(before) : 0);
    uint64_t held = holder->complexity + (who->batch ? who->batch->complexity : 0);
    if (more > 0 && (double)held + more > holder->limits.total_complexity)
        return FORBID(who,
                      "the shapes of \"%.100s\" may have a complexity of %.0f in all (\"budgets.total_complexity\")",
                      holder->def.name, holder->limits.total_complexity);
    return SHOVE_OK;
}

shove_status check_caps(const principal *who, const object *it, const draft *before, const draft *after) {
    shove_status status = check_body(who, before, after);
    return status == SHOVE_OK ? check_totals(who, it, before, after) : status;
}
