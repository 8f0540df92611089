#include "formats/level/format/schema.h"

#include <string.h>

#include "formats/json/packed.h"

/* Jansson's setters accept null and fail, so running out of memory needs only this one flag. */
typedef struct builder {
    bool failed;
} builder;

static json_t *put(builder *build, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return value;
    build->failed = true;
    return NULL;
}

static void push(builder *build, json_t *array, json_t *value) {
    build->failed |= json_array_append_new(array, value) != 0;
}

json_t *field_default_json(const field_cursor *at) {
    if (at->member || at->field->flags & (SHOVE_FIELD_REQUIRED | SHOVE_FIELD_READ_ONLY))
        return NULL;
    shove_value value = shove_field_default(at->field);
    switch (value.type) {
    case SHOVE_TYPE_BOOLEAN:
        return json_boolean(value.boolean);
    case SHOVE_TYPE_NUMBER:
        return json_real(value.number);
    case SHOVE_TYPE_VECTOR:
        return json_pack("[fff]", value.vector.x, value.vector.y, value.vector.z);
    case SHOVE_TYPE_ROTATION:
        return json_pack("[ffff]", value.rotation.x, value.rotation.y, value.rotation.z, value.rotation.w);
    case SHOVE_TYPE_CHOICE:
        return json_string(at->field->choices[value.choice]);
    default:
        return NULL;
    }
}

/* Only the engine's tables give ranges. */
static json_t *number_schema(const field_cursor *at) {
    const shove_field *field = at->field;
    const char *type = field->flags & SHOVE_FIELD_WHOLE ? "integer" : "number";
    if (at->member || !field_has_range(field))
        return json_pack("{ss}", "type", type);
    return json_pack("{ss sf sf}", "type", type, "minimum", field->min, "maximum", field->max);
}

static json_t *tuple_schema(int count, json_t *item) {
    return json_pack("{ss si si so}", "type", "array", "minItems", count, "maxItems", count, "items", item);
}

static json_t *either(json_t *a, json_t *b) { return json_pack("{s[oo]}", "anyOf", a, b); }

static json_t *named_or(json_t *schema) { return either(schema, json_pack("{ss}", "type", "string")); }

static json_t *choice_schema(builder *build, const shove_field *field) {
    json_t *choices = json_array();
    for (size_t i = 0; field->choices[i]; i++)
        push(build, choices, json_string(field->choices[i]));
    return json_pack("{so}", "enum", choices);
}

static json_t *value_schema(builder *build, const field_cursor *at) {
    switch (at->field->type) {
    case SHOVE_TYPE_NONE:
        return json_loads(at->member->schema, 0, NULL);
    case SHOVE_TYPE_BOOLEAN:
        return json_pack("{ss}", "type", "boolean");
    case SHOVE_TYPE_NUMBER:
        return number_schema(at);
    case SHOVE_TYPE_VECTOR:
        if (at->field->flags & SHOVE_FIELD_UNIFORM)
            return either(number_schema(at), tuple_schema(3, number_schema(at)));
        return tuple_schema(3, number_schema(at));
    case SHOVE_TYPE_ROTATION:
        return tuple_schema(4, number_schema(at));
    case SHOVE_TYPE_TENSOR:
        return either(tuple_schema(3, number_schema(at)), tuple_schema(3, tuple_schema(3, number_schema(at))));
    case SHOVE_TYPE_RANGE:
        return tuple_schema(2, number_schema(at));
    case SHOVE_TYPE_CHOICE:
        return choice_schema(build, at->field);
    case SHOVE_TYPE_FLAGS:
        return json_pack("{ss so}", "type", "array", "items", choice_schema(build, at->field));
    case SHOVE_TYPE_SHAPE:
        return named_or(json_pack("{ss}", "$ref", "#/definitions/shape"));
    case SHOVE_TYPE_ID:
        return named_or(json_pack("{ss si}", "type", "integer", "minimum", 0));
    default:
        return json_pack("{ss}", "$ref", "#/definitions/text");
    }
}

static json_t *field_schema(builder *build, const field_cursor *at) {
    const shove_field *field = at->field;
    json_t *schema = value_schema(build, at);
    if (field->flags & SHOVE_FIELD_OPTIONAL)
        schema = either(schema, json_pack("{ss}", "type", "null"));
    bool has_unit = field->unit && *field->unit;
    put(build, schema, "description",
        has_unit ? json_sprintf("%s Unit: %s.", field->help, field->unit) : json_string(field->help));
    json_t *fallback = field_default_json(at);
    if (fallback)
        put(build, schema, "default", fallback);
    return schema;
}

static json_t *closed_object(void) {
    return json_pack("{ss sb s{}}", "type", "object", "additionalProperties", false, "properties");
}

/* A dotted name goes into nested objects. */
static void add_property(builder *build, json_t *object, const char *name, json_t *schema) {
    json_t *properties = json_object_get(object, "properties");
    const char *dot = strchr(name, '.');
    if (!dot) {
        put(build, properties, name, schema);
        return;
    }
    char head[64];
    snprintf(head, sizeof head, "%.*s", (int)(dot - name), name);
    json_t *group = json_object_get(properties, head);
    add_property(build, group ? group : put(build, properties, head, closed_object()), dot + 1, schema);
}

/* What one variant must have or, for ANY_VARIANT, the record as a whole. */
static json_t *required_names(builder *build, const record_format *format, int variant) {
    json_t *names = json_array();
    for (field_cursor at = {format}; next_field(&at);) {
        bool for_all = !format->selector || strcmp(at.field->name, format->selector) == 0;
        bool wanted = variant == ANY_VARIANT ? for_all : !for_all && field_is_used(format, at.field, variant);
        if (wanted && at.field->flags & SHOVE_FIELD_REQUIRED)
            push(build, names, json_string(at.field->name));
    }
    return names;
}

static json_t *variant_demands(builder *build, const record_format *format, int variant) {
    if (format == &SHAPE_RECORD && variant == SHOVE_HULL)
        return json_pack("{s[{s[s]}{s[s]}]}", "oneOf", "required", "file", "required", "points");
    if (format == &SHAPE_RECORD && variant == SHOVE_MESH)
        return json_pack("{s[{s[s]}{s[ss]}]}", "oneOf", "required", "file", "required", "vertices", "triangles");
    return json_pack("{so}", "required", required_names(build, format, variant));
}

static void add_variant_rules(builder *build, json_t *schema, const record_format *format) {
    const shove_field *selector = find_field(format, format->selector);
    json_t *rules = put(build, schema, "allOf", json_array());
    for (int variant = 0; selector->choices[variant]; variant++) {
        json_t *test = json_pack("{s{s{ss}}}", "properties", selector->name, "const", selector->choices[variant]);
        if (selector->flags & SHOVE_FIELD_REQUIRED || shove_field_default(selector).choice != variant)
            put(build, test, "required", json_pack("[s]", selector->name));
        push(build, rules, json_pack("{so so}", "if", test, "then", variant_demands(build, format, variant)));
    }
}

static json_t *record_schema(builder *build, const record_format *format) {
    json_t *schema = closed_object();
    for (field_cursor at = {format}; next_field(&at);)
        if (!(at.field->flags & SHOVE_FIELD_READ_ONLY))
            add_property(build, schema, at.field->name, field_schema(build, &at));
    add_property(build, schema, COMMENT_MEMBER, json_pack("{ss}", "description", "A remark for people."));
    put(build, schema, "required", required_names(build, format, ANY_VARIANT));
    if (format->selector)
        add_variant_rules(build, schema, format);
    return schema;
}

/* A script may be named, so its fields get a definition of their own. */
static void share_script(builder *build, json_t *definitions, const record_format *format) {
    json_t *properties = json_object_get(json_object_get(definitions, format->name), "properties");
    put(build, definitions, "script", json_incref(json_object_get(properties, "script")));
    put(build, properties, "script", named_or(json_pack("{ss}", "$ref", "#/definitions/script")));
}

json_t *level_schema(void) {
    builder build = {false};
    json_t *schema = json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", "Shove level");
    build.failed |= json_object_update_new(schema, record_schema(&build, &LEVEL_RECORD)) != 0;
    json_t *definitions = put(&build, schema, "definitions", json_object());
    for (size_t i = 0; RECORDS[i]; i++)
        if (RECORDS[i] != &LEVEL_RECORD)
            put(&build, definitions, RECORDS[i]->name, record_schema(&build, RECORDS[i]));
    share_script(&build, definitions, &WORLD_RECORD);
    share_script(&build, definitions, &OBJECT_RECORD);
    put(&build, definitions, "text", named_or(json_pack("{ss s[s]}", "type", "object", "required", BYTES_MEMBER)));
    if (!build.failed)
        return schema;
    json_decref(schema);
    return NULL;
}
