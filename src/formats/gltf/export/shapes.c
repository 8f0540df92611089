/* A shape as nodes: one for each part, with a collider or a trigger, and a mesh that shows it. */
#include <string.h>

#include "formats/gltf/export/exporter.h"
#include "formats/json/packed.h"
#include "geometry/build.h"

static bool is_given(double optional) { return optional != SHOVE_UNSET; }

/* A capsule must have some height, so one with none is its larger cap. */
static json_t *implicit_shape(const shove_shape_def *def) {
    if (def->type == SHOVE_SPHERE || (def->type == SHOVE_CAPSULE && def->height == 0))
        return json_pack("{sss{sf}}", "type", "sphere", "sphere", "radius",
                         greater(def->radius, def->type == SHOVE_CAPSULE ? def->radius_top : 0));
    if (def->type == SHOVE_BOX)
        return json_pack("{sss{so}}", "type", "box", "box", "size", gltf_vector_json(def->size));
    const char *type = def->type == SHOVE_CAPSULE ? "capsule" : "cylinder";
    double top = def->type == SHOVE_CONE ? 0 : is_given(def->radius_top) ? def->radius_top : def->radius;
    return json_pack("{sss{sfsfsf}}", "type", type, type, "height", def->height, "radiusTop", top, "radiusBottom",
                     def->radius);
}

/* A mesh collider names a node that is in no scene. */
static json_t *geometry_of(gltf_export *out, const shove_shape *shape, const shove_shape_def *def) {
    if (def->type < SHOVE_HULL && def->type != SHOVE_WEDGE)
        return json_pack("{so}", "shape",
                         export_shared(out, export_extension_list(out, GLTF_SHAPES, "shapes"), implicit_shape(def)));
    json_t *holder = json_pack("{so}", "mesh", export_mesh(out, shape, (dvec3){SHOVE_UNSET, 0, 0}));
    return json_pack("{sosb}", "node", export_shared(out, export_list(out, "nodes"), holder), "convexHull",
                     def->type == SHOVE_HULL || def->type == SHOVE_WEDGE);
}

static bool has_cell_materials(const shove_shape_def *def) {
    for (size_t i = 0; def->type == SHOVE_SOLID && i < def->cell_count; i++)
        if (is_given(def->cells[i].friction) || is_given(def->cells[i].restitution))
            return true;
    return false;
}

static void put_collider(gltf_export *out, json_t *node, const shove_shape *shape, const shove_shape_def *def,
                         const shove_part_def *surface) {
    gltf_job *job = &out->job;
    json_t *collider = gltf_object_in(job, export_physics(out, node), surface->sensor ? "trigger" : "collider");
    json_t *filter = json_object_get(out->filters, surface->class_name ? surface->class_name : "");
    gltf_put(job, collider, "geometry", geometry_of(out, shape, def));
    if (!surface->sensor)
        gltf_put(job, collider, "physicsMaterial", export_material(out, surface));
    if (filter)
        gltf_put(job, collider, "collisionFilter", json_incref(filter));
    if (has_cell_materials(def))
        export_loss(out, "the materials of a solid's cells");
}

/* `own` has what the parts around it say, without the object's. */
static void put_part_extras(gltf_export *out, json_t *node, const shove_part_def *own, unsigned uses) {
    gltf_job *job = &out->job;
    json_t *rest = json_object();
    if (is_given(own->density))
        gltf_put(job, rest, "density", json_real(own->density));
    if (is_given(own->color.x))
        gltf_put(job, rest, "color", gltf_vector_json(own->color));
    if (own->class_name && !(uses & SHAPE_COLLIDES && json_object_get(out->filters, own->class_name))) {
        gltf_put(job, rest, "class", text_json(own->class_name, strlen(own->class_name)));
        export_loss(out, "class");
    }
    if (own->sensor || !(uses & SHAPE_COLLIDES)) /* it has no physics material */
        export_own_material(job, rest, own);
    if (own->sensor && !(uses & SHAPE_COLLIDES))
        gltf_put(job, rest, "sensor", json_true());
    if (json_object_size(rest))
        gltf_put_extra(job, node, "part", json_incref(rest));
    json_decref(rest);
}

static shove_part_def overlay(shove_part_def outer, const shove_part_def *inner) {
    return SHOVE_PART(.density = is_given(inner->density) ? inner->density : outer.density,
                      .friction = is_given(inner->friction) ? inner->friction : outer.friction,
                      .restitution = is_given(inner->restitution) ? inner->restitution : outer.restitution,
                      .friction_combine = inner->friction_combine ? inner->friction_combine : outer.friction_combine,
                      .restitution_combine =
                          inner->restitution_combine ? inner->restitution_combine : outer.restitution_combine,
                      .class_name = inner->class_name ? inner->class_name : outer.class_name,
                      .color = is_given(inner->color.x) ? inner->color : outer.color,
                      .sensor = inner->sensor || outer.sensor);
}

typedef struct shape_walk {
    gltf_export *out;
    shove_part_def of_object;
    unsigned uses;
} shape_walk;

static void put_shape(const shape_walk *walk, json_t *node, const shove_shape *shape, shove_part_def own);

static void put_part(const shape_walk *walk, json_t *parent, const shove_part_def *part, shove_part_def around) {
    uint32_t child = export_node(walk->out, parent, (shove_pose){part->position, part->rotation}, part->scale);
    put_shape(walk, export_node_at(walk->out, child), part->shape, overlay(around, part));
}

static void put_shape(const shape_walk *walk, json_t *node, const shove_shape *shape, shove_part_def own) {
    gltf_export *out = walk->out;
    const shape_def *made = shape_describe(shape);
    if (made->kind == SHAPE_SCALED) { /* one object's collider, used as another's shape */
        put_part(walk, node, &SHOVE_PART(.shape = made->base, .scale = made->scale), own);
        return;
    }
    const shove_shape_def *def = shove_shape_describe(out->world, shape);
    if (def->type == SHOVE_COMPOUND) {
        for (size_t i = 0; i < def->part_count && !out->job.failed; i++)
            put_part(walk, node, &def->parts[i], own);
        return;
    }
    shove_part_def surface = overlay(walk->of_object, &own);
    if (walk->uses & SHAPE_COLLIDES)
        put_collider(out, node, shape, def, &surface);
    if (walk->uses & SHAPE_IS_DRAWN && !(walk->uses & SHAPE_COLLIDES && surface.sensor)) /* a trigger is unseen */
        gltf_put(&out->job, node, "mesh", export_mesh(out, shape, surface.color));
    put_part_extras(out, node, &own, walk->uses);
}

void export_shape(gltf_export *out, json_t *node, const shove_shape *shape, shove_part_def surface, unsigned uses) {
    put_shape(&(shape_walk){out, surface, uses}, node, shape, SHOVE_PART());
}
