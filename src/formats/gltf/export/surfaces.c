/* Friction and restitution as physics materials, and the interaction table as collision filters. */
#include <string.h>

#include "formats/gltf/export/exporter.h"

/* glTF has no geometric mean, so that names no mode. */
static const char *mode_name(shove_combine mode) {
    switch (mode) {
    case SHOVE_COMBINE_AVERAGE:
    case SHOVE_COMBINE_STRONG_AVERAGE:
        return "average";
    case SHOVE_COMBINE_MINIMUM:
    case SHOVE_COMBINE_STRONG_MINIMUM:
    case SHOVE_COMBINE_ZERO:
        return "minimum";
    case SHOVE_COMBINE_MULTIPLY:
        return "multiply";
    case SHOVE_COMBINE_MAXIMUM:
        return "maximum";
    default:
        return NULL;
    }
}

void export_own_material(gltf_job *job, json_t *record, const shove_part_def *surface) {
    if (surface->friction != SHOVE_UNSET)
        gltf_put(job, record, "friction", json_real(surface->friction));
    if (surface->restitution != SHOVE_UNSET)
        gltf_put(job, record, "restitution", json_real(surface->restitution));
    if (surface->friction_combine != SHOVE_COMBINE_DEFAULT)
        gltf_put(job, record, "friction_combine", json_string(gltf_combine_name(surface->friction_combine)));
    if (surface->restitution_combine != SHOVE_COMBINE_DEFAULT)
        gltf_put(job, record, "restitution_combine", json_string(gltf_combine_name(surface->restitution_combine)));
}

json_t *export_material(gltf_export *out, const shove_part_def *surface) {
    gltf_job *job = &out->job;
    shove_combine friction_mode = surface->friction_combine, restitution_mode = surface->restitution_combine;
    double friction = friction_mode == SHOVE_COMBINE_ZERO ? 0 : surface->friction;
    double restitution = restitution_mode == SHOVE_COMBINE_ZERO ? 0 : surface->restitution;
    if (restitution_mode == SHOVE_COMBINE_DEFAULT && restitution > 0)
        restitution_mode = SHOVE_COMBINE_MAXIMUM;
    if (!mode_name(friction_mode) && out->last_friction != SHOVE_UNSET && out->last_friction != friction)
        export_loss(out, "the geometric mean of two frictions");
    if (restitution_mode == SHOVE_COMBINE_GEOMETRIC_MEAN)
        export_loss(out, "the geometric mean of two restitutions");
    if (!mode_name(friction_mode))
        out->last_friction = friction;
    json_t *material =
        json_pack("{sfsfsf}", "staticFriction", friction, "dynamicFriction", friction, "restitution", restitution);
    if (mode_name(friction_mode))
        gltf_put(job, material, "frictionCombine", json_string(mode_name(friction_mode)));
    if (mode_name(restitution_mode))
        gltf_put(job, material, "restitutionCombine", json_string(mode_name(restitution_mode)));
    json_t *exact = json_object();
    export_own_material(job, exact, surface);
    gltf_seal(job, material, gltf_hash_record(material), exact);
    return export_shared(out, export_extension_list(out, GLTF_BODIES, "physicsMaterials"), material);
}

/* Each class is a system of its own. Null once there are as many filters as can be read again. */
static json_t *filter_of(gltf_export *out, json_t *class_name) {
    gltf_job *job = &out->job;
    json_t *all = export_extension_list(out, GLTF_BODIES, "collisionFilters");
    const char *name = json_string_value(class_name);
    if (!json_object_get(out->filters, name) && json_array_size(all) < GLTF_MAX_FILTERS) {
        json_t *filter = json_pack("{sOs[O]}", "name", class_name, "collisionSystems", class_name);
        if (!*name)
            gltf_put_extra(job, filter, "class", json_incref(class_name));
        gltf_put(job, out->filters, name, json_integer(gltf_add(job, all, filter)));
    }
    const json_t *index = json_object_get(out->filters, name);
    return index ? json_array_get(all, (size_t)json_integer_value(index)) : NULL;
}

static bool keep_apart(gltf_export *out, json_t *a, json_t *b) {
    json_t *first = json_is_string(a) && json_is_string(b) ? filter_of(out, a) : NULL;
    json_t *second = first ? filter_of(out, b) : NULL;
    if (second)
        gltf_add(&out->job, gltf_list_in(&out->job, first, "notCollideWithSystems"), json_incref(b));
    if (second && second != first)
        gltf_add(&out->job, gltf_list_in(&out->job, second, "notCollideWithSystems"), json_incref(a));
    return second != NULL;
}

void export_filters(gltf_export *out) {
    const json_t *table = json_object_get(out->level, "interactions");
    json_t *unmapped = json_array();
    for (size_t i = 0; i < json_array_size(table); i++) {
        json_t *entry = json_array_get(table, i);
        const char *response = json_string_value(json_object_get(entry, "response"));
        bool ignores = response && strcmp(response, "ignore") == 0,
             passes = ignores || (response && strcmp(response, "notify") == 0);
        bool is_filtered = passes && i < GLTF_MAX_IGNORED_PAIRS &&
                           keep_apart(out, json_object_get(entry, "a"), json_object_get(entry, "b"));
        if (!ignores || !is_filtered)
            gltf_add(&out->job, unmapped, json_incref(entry));
    }
    json_object_del(out->level, "interactions");
    if (json_array_size(unmapped))
        gltf_put(&out->job, out->level, "interactions", json_incref(unmapped));
    json_decref(unmapped);
}
