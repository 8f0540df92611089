#include "world/fields/values.h"

#include "base/math/dvec.h"
#include "base/message.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(shove_mobility) == sizeof(int), "choices are stored as ints");

shove_value shove_none(void) { return (shove_value){.type = SHOVE_TYPE_NONE}; }
shove_value shove_boolean(bool boolean) { return (shove_value){SHOVE_TYPE_BOOLEAN, .boolean = boolean}; }
shove_value shove_number(double number) { return (shove_value){SHOVE_TYPE_NUMBER, .number = number}; }
shove_value shove_vector(double x, double y, double z) { return (shove_value){SHOVE_TYPE_VECTOR, .vector = {x, y, z}}; }
shove_value shove_interval(double low, double high) { return (shove_value){SHOVE_TYPE_RANGE, .range = {low, high}}; }
shove_value shove_text(const char *text) { return (shove_value){SHOVE_TYPE_TEXT, .text = text}; }
shove_value shove_choice(int choice) { return (shove_value){SHOVE_TYPE_CHOICE, .choice = choice}; }
shove_value shove_flags(uint32_t flags) { return (shove_value){SHOVE_TYPE_FLAGS, .flags = flags}; }
shove_value shove_id_value(shove_id id) { return (shove_value){SHOVE_TYPE_ID, .id = id}; }
shove_value shove_shape_value(const shove_shape *shape) { return (shove_value){SHOVE_TYPE_SHAPE, .shape = shape}; }

static const struct {
    size_t numbers;
    const char *wanted;
} TYPES[] = {
    [SHOVE_TYPE_NONE] = {0, "left out"},
    [SHOVE_TYPE_BOOLEAN] = {0, "true or false"},
    [SHOVE_TYPE_NUMBER] = {1, "a number"},
    [SHOVE_TYPE_VECTOR] = {3, "three numbers"},
    [SHOVE_TYPE_ROTATION] = {4, "a quaternion"},
    [SHOVE_TYPE_TENSOR] = {9, "three moments or a 3 by 3 tensor"},
    [SHOVE_TYPE_RANGE] = {2, "a low and a high number"},
    [SHOVE_TYPE_TEXT] = {0, "text"},
    [SHOVE_TYPE_CHOICE] = {0, "one of its choices"},
    [SHOVE_TYPE_FLAGS] = {0, "a set of its flags"},
    [SHOVE_TYPE_ID] = {0, "an id"},
    [SHOVE_TYPE_SHAPE] = {0, "a shape"},
};

bool decline(refusal why, const char *format, ...) {
    if (why.text && why.size) {
        va_list arguments;
        va_start(arguments, format);
        message_vformat(why.text, why.size, format, arguments);
        va_end(arguments);
    }
    return false;
}

/* A null text, id or shape says the same as leaving the field out. */
static bool is_absent(const shove_value *value) {
    return value->type == SHOVE_TYPE_NONE || (value->type == SHOVE_TYPE_TEXT && !(value->text && *value->text)) ||
           (value->type == SHOVE_TYPE_ID && !value->id) || (value->type == SHOVE_TYPE_SHAPE && !value->shape);
}

shove_value field_load(const shove_field *field, const void *bytes) {
    shove_value value = {.type = field->type};
    memcpy(value.tensor, bytes, field_size(field));
    bool unset = TYPES[field->type].numbers && !is_set(value.number);
    return unset || is_absent(&value) ? shove_none() : value;
}

void field_store(const shove_field *field, void *bytes, const shove_value *value) {
    const char *absent = (const char *)field_defaults_of(field->kind) + row_of(field)->offset;
    memcpy(bytes, value->type == SHOVE_TYPE_NONE ? (const void *)absent : (const void *)value->tensor,
           field_size(field));
}

static int choice_count(const shove_field *field) {
    int count = 0;
    while (field->choices[count])
        count++;
    return count;
}

static bool decline_choice(const shove_field *field, const char *given, refusal why) {
    char list[200] = "";
    size_t used = 0;
    for (int i = 0, count = choice_count(field); i < count && used < sizeof list; i++) {
        const char *separator = i == 0 ? "" : i + 1 < count ? ", " : " or ";
        used += (size_t)snprintf(list + used, sizeof list - used, "%s\"%s\"", separator, field->choices[i]);
    }
    if (given)
        return decline(why, "\"%s\" must be %s, not \"%.60s\"", field->name, list, given);
    return decline(why, "\"%s\" must be %s", field->name, list);
}

/* Takes the other ways of saying a value that `shove_type` allows. */
static bool convert(const shove_field *field, shove_value *value, refusal why) {
    if (value->type == SHOVE_TYPE_NUMBER && (field->flags & SHOVE_FIELD_UNIFORM)) {
        *value = shove_vector(value->number, value->number, value->number);
    } else if (value->type == SHOVE_TYPE_VECTOR && field->type == SHOVE_TYPE_TENSOR) {
        shove_vec3 v = value->vector;
        *value = (shove_value){SHOVE_TYPE_TENSOR, .tensor = {{v.x, 0, 0}, {0, v.y, 0}, {0, 0, v.z}}};
    } else if (value->type == SHOVE_TYPE_TEXT && field->type == SHOVE_TYPE_CHOICE) {
        int choice = 0;
        while (field->choices[choice] && strcmp(field->choices[choice], value->text) != 0)
            choice++;
        if (!field->choices[choice])
            return decline_choice(field, value->text, why);
        *value = shove_choice(choice);
    }
    return value->type == field->type || decline(why, "\"%s\" must be %s", field->name, TYPES[field->type].wanted);
}

static bool accept_numbers(const shove_field *field, const shove_value *value, refusal why) {
    double numbers[9];
    size_t count = TYPES[field->type].numbers;
    memcpy(numbers, value->tensor, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        if (field->type == SHOVE_TYPE_ROTATION && isfinite(numbers[i]))
            continue; /* its length is checked instead */
        if (!(numbers[i] >= field->min && numbers[i] <= field->max))
            return decline(why, "\"%s\" must %s from %g to %g%s%s, not %g", field->name,
                           count > 1 ? "have numbers" : "be", field->min, field->max, *field->unit ? " " : "",
                           field->unit, numbers[i]);
        if ((field->flags & SHOVE_FIELD_WHOLE) && numbers[i] != floor(numbers[i]))
            return decline(why, "\"%s\" must be a whole number, not %g", field->name, numbers[i]);
    }
    return true;
}

static bool is_single(double number) { return number == (double)(float)number; }
static double rotation_length(const shove_quat *q) {
    return sqrt(q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w);
}

/* A rotation that is already of unit length keeps its bits, and so does a body's, which is in single precision. */
bool rotation_make_unit(shove_quat *q) {
    double length = rotation_length(q);
    if (!(fabs(length - 1) <= 0.1))
        return false;
    if (fabs(length - 1) > 1e-15 &&
        !(fabs(length - 1) <= 1e-6 && is_single(q->x) && is_single(q->y) && is_single(q->z) && is_single(q->w)))
        *q = dquat_unit(*q);
    return true;
}

static bool accept_rotation(const shove_field *field, shove_quat *q, refusal why) {
    return rotation_make_unit(q) || decline(why, "\"%s\" must be a quaternion [x, y, z, w] of length 1, not %g",
                                            field->name, rotation_length(q));
}

static bool accept_tensor(const shove_field *field, double t[3][3], refusal why) {
    double trace = t[0][0] + t[1][1] + t[2][2];
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        if (fabs(t[i][j] - t[j][i]) > 1e-6 * fabs(trace))
            return decline(why, "\"%s\" must be symmetric", field->name);
        t[j][i] = t[i][j];
    }
    /* Sylvester's criterion, with a margin that keeps the inverse within single precision. */
    double minor = t[0][0] * t[1][1] - t[0][1] * t[0][1];
    double determinant =
        minor * t[2][2] - t[0][0] * t[1][2] * t[1][2] - t[1][1] * t[0][2] * t[0][2] + 2 * t[0][1] * t[1][2] * t[0][2];
    double least = 1e-18;
    if (!(t[0][0] > least && minor > least * t[0][0] && determinant > least * minor &&
          determinant > 1e-7 * t[0][0] * t[1][1] * t[2][2]))
        return decline(why, "\"%s\" must be above 0 about every axis; use \"locked\" to stop a turn", field->name);
    return true;
}

static bool accept_text(const shove_field *field, const char *text, refusal why) {
    size_t most = field->flags & SHOVE_FIELD_LONG ? SHOVE_MAX_SCRIPT : SHOVE_MAX_TEXT;
    return strlen(text) <= most || decline(why, "\"%s\" must have at most %zu bytes", field->name, most);
}

bool field_accept(const shove_field *field, shove_value *value, refusal why) {
    if (is_absent(value)) {
        *value = shove_none();
        return (field->flags & SHOVE_FIELD_OPTIONAL) || decline(why, "\"%s\" must be given", field->name);
    }
    if (!convert(field, value, why) || !accept_numbers(field, value, why))
        return false;
    switch (field->type) {
    case SHOVE_TYPE_VECTOR:
        return !(field->flags & SHOVE_FIELD_DIRECTION) || dvec3_length(value->vector) > 1e-9 ||
               decline(why, "\"%s\" must have a direction, but it is zero", field->name);
    case SHOVE_TYPE_ROTATION:
        return accept_rotation(field, &value->rotation, why);
    case SHOVE_TYPE_TENSOR:
        return accept_tensor(field, value->tensor, why);
    case SHOVE_TYPE_RANGE:
        return value->range.low <= value->range.high ||
               decline(why, "\"%s\" must run from low to high, not from %g to %g", field->name, value->range.low,
                       value->range.high);
    case SHOVE_TYPE_TEXT:
        return accept_text(field, value->text, why);
    case SHOVE_TYPE_CHOICE:
        return (value->choice >= 0 && value->choice < choice_count(field)) || decline_choice(field, NULL, why);
    case SHOVE_TYPE_FLAGS:
        return !(value->flags >> choice_count(field)) || decline(why, "\"%s\" has an unknown flag", field->name);
    default:
        return true;
    }
}
