/* KHR_implicit_shapes, and the placing of any shape as a part. */
#include <string.h>

#include "formats/gltf/import/importer.h"
#include "geometry/build.h"

/* Metres. A plane with no size is the top of a block this wide and deep, which floats still resolve to 0.1 mm. */
#define ENDLESS_WIDTH 2000.0
#define ENDLESS_DEPTH 100.0
/* Blender gives a flat mesh a box with no thickness. It gets this one. */
#define SHEET_THICKNESS 1e-3

enum { SPHERE, BOX, CAPSULE, CYLINDER, PLANE };
static const char *const TYPE_NAMES[] = {"sphere", "box", "capsule", "cylinder", "plane", NULL};

void import_placement(gltf_job *job, json_t *record, const placement *plain) {
    if (!is_zero(plain->map.origin))
        gltf_put(job, record, "position", gltf_vector_json(plain->map.origin));
    if (!is_identity_rotation(plain->rotation))
        gltf_put(job, record, "rotation", gltf_rotation_json(plain->rotation));
    if (!is_unit_scale(plain->scale))
        gltf_put(job, record, "scale",
                 is_uniform_scale(plain->scale) ? json_real(plain->scale.x) : gltf_vector_json(plain->scale));
}

static json_t *plain_part(gltf_job *job, json_t *shape, const placement *where) {
    json_t *part = json_object();
    gltf_put(job, part, "shape", shape);
    import_placement(job, part, where);
    return part;
}

/* Any shear is a rotation, a scale and another rotation: its singular value decomposition. Two nested parts express
 * that. */
json_t *import_part(gltf_job *job, json_t *shape, const placement *where) {
    if (where->plain)
        return plain_part(job, shape, where);
    linear_map transposed = linear_transposed(&where->map.axes), squared = linear_mul(&transposed, &where->map.axes);
    dquat stretch_axes = principal_axes_of(&squared).rotation;
    linear_map to_stretch_axes = linear_from_rotation(stretch_axes);
    placement inner = placement_from_parts((dvec3){0, 0, 0}, dquat_conjugate(stretch_axes), (dvec3){1, 1, 1});
    placement outer = placement_from_map(
        (affine_map){linear_mul(&where->map.axes, &to_stretch_axes), where->map.origin}, where->rotation);
    return plain_part(job, json_pack("{sss[o]}", "type", "compound", "parts", plain_part(job, shape, &inner)), &outer);
}

static double read_size(const gltf_record *form, const char *key, double fallback) {
    double size = gltf_number(form, key, fallback);
    if (!(size > 0))
        gltf_refuse(form, "\"%s\" must be above 0, not %g", key, size);
    return size;
}

static json_t *make_box(const gltf_record *form) {
    dvec3 size = gltf_vector(form, "size", (dvec3){1, 1, 1});
    double *edges[] = {&size.x, &size.y, &size.z};
    for (int i = 0; i < 3; i++) {
        if (*edges[i] < 0 || is_zero(size))
            gltf_refuse(form, "\"size\" must be above 0, not %g", *edges[i]);
        if (*edges[i] < SHAPE_MIN_SIZE) {
            gltf_warn(&form->doc->job, gltf_location(form), "is %g m thick; it is given %g m", *edges[i],
                      SHEET_THICKNESS);
            *edges[i] = SHEET_THICKNESS;
        }
    }
    return json_pack("{ssso}", "type", "box", "size", gltf_vector_json(size));
}

/* A level's round shapes come to a point only at the top, so one that does so at the bottom is turned over. */
static json_t *make_round(const gltf_record *form, int type, placement *offset) {
    double height = type == CAPSULE ? gltf_amount(form, "height", 0.5) : read_size(form, "height", 0.5);
    double top = gltf_amount(form, "radiusTop", 0.25), bottom = gltf_amount(form, "radiusBottom", 0.25);
    if (top == 0 && bottom == 0)
        gltf_refuse(form, "\"radiusTop\" and \"radiusBottom\" cannot both be 0");
    if (bottom < SHAPE_MIN_SIZE && top > bottom) {
        *offset = placement_from_parts((dvec3){0, 0, 0}, (dquat){1, 0, 0, 0}, (dvec3){1, 1, 1});
        double wide = top;
        top = bottom;
        bottom = wide;
    }
    bool is_cone = type == CYLINDER && top == 0;
    json_t *shape =
        json_pack("{sssfsf}", "type", is_cone ? "cone" : TYPE_NAMES[type], "radius", bottom, "height", height);
    if (!is_cone && top != bottom)
        gltf_put(&form->doc->job, shape, "radius_top", json_real(top));
    return shape;
}

static json_t *make_plane(const gltf_record *form, placement *offset) {
    double x = read_size(form, "sizeX", ENDLESS_WIDTH), z = read_size(form, "sizeZ", ENDLESS_WIDTH);
    if (!gltf_has(form, "sizeX") || !gltf_has(form, "sizeZ"))
        gltf_warn(&form->doc->job, gltf_location(form), "is endless; it is given a width of %g m", ENDLESS_WIDTH);
    if (gltf_flag(form, "doubleSided"))
        return json_pack("{sss[[fff][fff][fff][fff]]s[[fff][fff]]}", "type", "mesh", "vertices", -x / 2, 0.0, -z / 2,
                         -x / 2, 0.0, z / 2, x / 2, 0.0, z / 2, x / 2, 0.0, -z / 2, "triangles", 0.0, 1.0, 2.0, 0.0,
                         2.0, 3.0);
    if (gltf_has(form, "sizeX") || gltf_has(form, "sizeZ")) /* a heightfield has only a top side */
        return json_pack("{sss[fff]s[[ff][ff]]}", "type", "heightfield", "size", x, 1.0, z, "heights", 0.0, 0.0, 0.0,
                         0.0);
    offset->map.origin.y = -ENDLESS_DEPTH / 2;
    return json_pack("{sss[fff]}", "type", "box", "size", x, ENDLESS_DEPTH, z);
}

static json_t *make_implicit(const gltf_record *source, placement *offset) {
    int type = gltf_require(source, "type") ? gltf_choice(source, "type", TYPE_NAMES) : -1;
    if (type < 0)
        return NULL;
    gltf_record form = gltf_member(source, TYPE_NAMES[type]);
    if (type == SPHERE)
        return json_pack("{sssf}", "type", "sphere", "radius", read_size(&form, "radius", 0.5));
    return type == BOX ? make_box(&form) : type == PLANE ? make_plane(&form, offset) : make_round(&form, type, offset);
}

json_t *import_geometry(gltf_import *scene, uint32_t node, const gltf_record *geometry) {
    gltf_job *job = &scene->doc.job;
    if (gltf_has(geometry, "shape") + gltf_has(geometry, "node") + gltf_has(geometry, "mesh") != 1) {
        gltf_refuse(geometry, "must have exactly one of \"shape\", \"node\" and \"mesh\"");
        return NULL;
    }
    if (!gltf_has(geometry, "shape"))
        return import_mesh_geometry(scene, node, geometry);
    gltf_record source = gltf_follow(geometry, "shape", &scene->shapes, "shapes");
    placement where = placement_unsigned(&scene->roles.items[node].within, scene->doc.nodes.items[node].own_scale);
    if (placement_flattens(&where)) {
        if (!is_zero(where.scale)) /* which is how a file switches a shape off */
            gltf_warn(job, gltf_location(geometry), "its node's scale flattens it, so it is left out");
        return NULL;
    }
    placement offset = PLACEMENT_IDENTITY;
    json_t *shape = make_implicit(&source, &offset);
    where = placement_mul(&where, &offset);
    return import_part(job, shape, &where);
}
