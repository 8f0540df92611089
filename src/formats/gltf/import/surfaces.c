/* Physics materials as attributes, and collision filters as classes in the interaction table. */
#include <string.h>

#include "formats/gltf/import/importer.h"

#define MOST_FRICTION 1000.0

enum { AVERAGE, MINIMUM, MAXIMUM, MULTIPLY };
static const char *const MODE_NAMES[] = {"average", "minimum", "maximum", "multiply", NULL};
static const shove_combine MODES[] = {SHOVE_COMBINE_STRONG_AVERAGE, SHOVE_COMBINE_STRONG_MINIMUM, SHOVE_COMBINE_MAXIMUM,
                                      SHOVE_COMBINE_MULTIPLY};

static double read_capped(const gltf_record *material, const char *key, double fallback, double most) {
    double value = gltf_amount(material, key, fallback);
    if (value > most)
        gltf_warn(&material->doc->job, gltf_location(material), "\"%s\" is %g; it is taken as %g", key, value, most);
    return lesser(value, most);
}

static void put_mode(const gltf_record *material, const char *key, json_t *surface, const char *attribute,
                     shove_combine unnamed) {
    int named = gltf_choice(material, key, MODE_NAMES);
    shove_combine mode = named < 0 ? unnamed : MODES[named];
    if (mode != SHOVE_COMBINE_DEFAULT)
        gltf_put(&material->doc->job, surface, attribute, json_string(gltf_combine_name(mode)));
}

/* Where neither material names a mode, the extension's own viewer takes the larger friction and the smaller
 * restitution, and scenes are made for that. */
static json_t *read_material(const gltf_record *material, shove_combine unnamed_friction) {
    json_t *exact = gltf_unseal(material->json, gltf_hash_record(material->json));
    if (exact)
        return json_incref(exact);
    double friction = read_capped(material, "dynamicFriction", 0.6, MOST_FRICTION);
    double at_rest = gltf_amount(material, "staticFriction", friction);
    if (at_rest != friction && friction < MOST_FRICTION)
        gltf_warn(&material->doc->job, gltf_location(material),
                  "\"staticFriction\" of %g is not carried over; the dynamic friction of %g serves for both", at_rest,
                  friction);
    json_t *surface =
        json_pack("{sfsf}", "friction", friction, "restitution", read_capped(material, "restitution", 0, 1));
    put_mode(material, "frictionCombine", surface, "friction_combine", unnamed_friction);
    put_mode(material, "restitutionCombine", surface, "restitution_combine", SHOVE_COMBINE_MINIMUM);
    return surface;
}

bool import_materials(gltf_import *scene) {
    uint32_t count = gltf_count(&scene->physics, "physicsMaterials");
    bool multiplies = false, has_unnamed = false;
    for (uint32_t i = 0; i < count; i++) {
        gltf_record material = gltf_item(&scene->physics, "physicsMaterials", i);
        int mode = gltf_choice(&material, "frictionCombine", MODE_NAMES);
        multiplies |= mode == MULTIPLY;
        has_unnamed |= mode < 0 && !gltf_extra(material.json, "exact");
    }
    /* A mode that is named must win, and "maximum" would outrank "multiply". */
    if (multiplies && has_unnamed)
        gltf_warn(&scene->doc.job, NULL,
                  "some frictions multiply, so two that name no \"frictionCombine\" take their geometric mean, not the "
                  "larger");
    for (uint32_t i = 0; i < count; i++) {
        gltf_record material = gltf_item(&scene->physics, "physicsMaterials", i);
        gltf_add(&scene->doc.job, scene->surfaces,
                 read_material(&material, multiplies ? SHOVE_COMBINE_DEFAULT : SHOVE_COMBINE_MAXIMUM));
    }
    return !scene->doc.job.failed;
}

enum { SYSTEM_WORDS = GLTF_MAX_FILTERS / 64 + 1 };

/* A bit for each system that the file names. Bit 0 stands for all the others. */
typedef struct system_set {
    uint64_t words[SYSTEM_WORDS];
} system_set;

typedef struct filter_rule {
    system_set member, mask;
    json_t *class_name; /* borrowed */
} filter_rule;

typedef struct filter_reader {
    gltf_import *scene;
    json_t *systems; /* from a name to its bit */
    json_t *names;   /* the classes that are taken */
    ARRAY(filter_rule) rules;
} filter_reader;

static system_set complement(system_set set) {
    for (int i = 0; i < SYSTEM_WORDS; i++)
        set.words[i] = ~set.words[i];
    return set;
}

static bool overlap(const system_set *a, const system_set *b, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (a->words[i] & b->words[i])
            return true;
    return false;
}

static system_set read_systems(filter_reader *reader, const gltf_record *filter, const char *key) {
    system_set set = {{0}};
    for (uint32_t i = 0; i < gltf_count(filter, key); i++) {
        const char *name = json_string_value(json_array_get(json_object_get(filter->json, key), i));
        if (name && !json_object_get(reader->systems, name))
            gltf_put(&filter->doc->job, reader->systems, name,
                     json_integer((json_int_t)json_object_size(reader->systems) + 1));
        if (!name || json_object_size(reader->systems) > GLTF_MAX_FILTERS) {
            gltf_refuse(filter, "\"%s\" must be a list of names, of which a file may have %d", key, GLTF_MAX_FILTERS);
            break;
        }
        json_int_t bit = json_integer_value(json_object_get(reader->systems, name));
        set.words[bit / 64] |= UINT64_C(1) << bit % 64;
    }
    return set;
}

static filter_rule read_rule(filter_reader *reader, const gltf_record *filter) {
    system_set all = complement((system_set){{0}});
    filter_rule rule = {all, complement(read_systems(reader, filter, "notCollideWithSystems"))};
    if (gltf_has(filter, "collisionSystems"))
        rule.member = read_systems(reader, filter, "collisionSystems");
    if (gltf_has(filter, "collideWithSystems"))
        rule.mask = read_systems(reader, filter, "collideWithSystems");
    if (gltf_has(filter, "collideWithSystems") && gltf_has(filter, "notCollideWithSystems"))
        gltf_refuse(filter, "may have \"collideWithSystems\" or \"notCollideWithSystems\", not both");
    return rule;
}

/* Its own name if that is free, else "filter<index>". */
static json_t *name_class(filter_reader *reader, const gltf_record *filter) {
    json_t *ours = gltf_extra(filter->json, "class");
    if (ours)
        return json_incref(ours);
    const char *name = gltf_text(filter, "name");
    char made[40];
    for (unsigned attempt = 0; !name || !*name || strlen(name) > SHOVE_MAX_TEXT || json_object_get(reader->names, name);
         attempt++) {
        snprintf(made, sizeof made, attempt ? "filter%u_%u" : "filter%u", filter->index, attempt + 1);
        name = made;
    }
    gltf_put(&filter->doc->job, reader->names, name, json_true());
    return json_string(name);
}

/* Some writers give each collider a filter of its own. Those that are alike and have no name share a class. */
static json_t *class_of(filter_reader *reader, const gltf_record *filter) {
    gltf_job *job = &filter->doc->job;
    filter_rule rule = read_rule(reader, filter);
    char key[32];
    snprintf(key, sizeof key, "filter %llx", (unsigned long long)gltf_hash_record(filter->json));
    bool can_share = !gltf_has(filter, "name") && !gltf_has(filter, "extras");
    if (can_share && json_object_get(reader->scene->known, key))
        return json_incref(json_object_get(reader->scene->known, key));
    rule.class_name = name_class(reader, filter);
    if (can_share)
        gltf_put(job, reader->scene->known, key, json_incref(rule.class_name));
    if (reader->rules.count > GLTF_MAX_FILTERS)
        gltf_refuse(filter, "the file has more than the limit of %d different filters", GLTF_MAX_FILTERS);
    else if (!ARRAY_PUSH(&C_HEAP, reader->rules, rule))
        gltf_no_memory(job);
    return rule.class_name;
}

static void add_interactions(filter_reader *reader) {
    gltf_job *job = &reader->scene->doc.job;
    size_t words = json_object_size(reader->systems) / 64 + 1;
    const filter_rule *end = ARRAY_END(reader->rules);
    for (const filter_rule *a = reader->rules.items; a < end; a++)
        for (const filter_rule *b = a; b < end && !job->failed; b++) {
            if (overlap(&a->member, &b->mask, words) && overlap(&b->member, &a->mask, words))
                continue;
            json_t *pair = json_pack("{sOsOss}", "a", a->class_name, "b", b->class_name, "response", "ignore");
            if (gltf_add(job, import_list(reader->scene, "interactions"), pair) == GLTF_MAX_IGNORED_PAIRS)
                gltf_fail(job, NULL, "its filters keep more than the limit of %d pairs apart", GLTF_MAX_IGNORED_PAIRS);
        }
}

bool import_filters(gltf_import *scene) {
    gltf_job *job = &scene->doc.job;
    filter_reader reader = {scene, json_object(), json_object()};
    json_t *no_class = json_string("");
    system_set all = complement((system_set){{0}});
    if (!ARRAY_PUSH(&C_HEAP, reader.rules, (filter_rule){all, all, no_class}))
        gltf_no_memory(job);
    for (uint32_t i = 0; i < gltf_count(&scene->physics, "collisionFilters") && !job->failed; i++) {
        gltf_record filter = gltf_item(&scene->physics, "collisionFilters", i);
        gltf_add(job, scene->classes, class_of(&reader, &filter));
    }
    if (!job->failed)
        add_interactions(&reader);
    ARRAY_RELEASE(&C_HEAP, reader.rules);
    json_decref(no_class);
    json_decref(reader.systems);
    json_decref(reader.names);
    return !job->failed;
}

void import_surface(gltf_import *scene, const gltf_record *collider, json_t *part) {
    gltf_record material = gltf_follow(collider, "physicsMaterial", &scene->physics, "physicsMaterials");
    gltf_record filter = gltf_follow(collider, "collisionFilter", &scene->physics, "collisionFilters");
    if (material.json && json_object_update(part, json_array_get(scene->surfaces, material.index)) != 0)
        gltf_no_memory(&scene->doc.job);
    json_t *class_name = filter.json ? json_array_get(scene->classes, filter.index) : NULL;
    if (class_name && (!json_is_string(class_name) || json_string_length(class_name)))
        gltf_put(&scene->doc.job, part, "class", json_incref(class_name));
}
