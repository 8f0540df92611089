#include "app/play/panels/attributes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef SHOVE_HAS_SCRIPTS
#include "shove/script.h"
#endif

enum { MOST_NUMBERS = 9 };

bool attribute_applies(const play *game, play_thing thing, const shove_field *field) {
    if (field->kind == SHOVE_KIND_SHAPE) {
        const shove_shape_def *shape = session_shape(&game->session, session_get(&game->session, thing.id, "shape"));
        return shape && field->type != SHOVE_TYPE_CHOICE && shove_field_applies(field, (int)shape->type);
    }
    const char *variant = thing.kind == SHOVE_KIND_OBJECT ? "mobility" : thing.kind == SHOVE_KIND_JOINT ? "type" : NULL;
    return !variant || shove_field_applies(field, session_get(&game->session, thing.id, variant).choice);
}

bool attribute_is_editable(const shove_field *field) {
    return field->kind == SHOVE_KIND_SHAPE ||
           (!(field->flags & (SHOVE_FIELD_READ_ONLY | SHOVE_FIELD_FIXED)) && field->type != SHOVE_TYPE_SHAPE);
}

shove_value attribute_value(const play *game, play_thing thing, const shove_field *field) {
    if (field->kind != SHOVE_KIND_SHAPE)
        return session_get(&game->session, thing.id, field->name);
    const shove_shape_def *shape = session_shape(&game->session, session_get(&game->session, thing.id, "shape"));
    return shape ? shove_field_read(field, shape) : shove_none();
}

/* A value of a numeric type is this many doubles in a row; others have none. */
static size_t number_count(shove_type type) {
    static const size_t COUNTS[SHOVE_TYPE_SHAPE + 1] = {[SHOVE_TYPE_NUMBER] = 1,
                                                        [SHOVE_TYPE_RANGE] = 2,
                                                        [SHOVE_TYPE_VECTOR] = 3,
                                                        [SHOVE_TYPE_ROTATION] = 4,
                                                        [SHOVE_TYPE_TENSOR] = MOST_NUMBERS};
    return type <= SHOVE_TYPE_SHAPE ? COUNTS[type] : 0;
}

/* To about four figures. In a list, the tremor of a body at rest is rounded away. */
static double rounded(double number, size_t count) {
    char text[32];
    snprintf(text, sizeof text, "%.4g", count > 1 ? round(number * 1e4) / 1e4 : number);
    return fabs(number) >= 1000 ? round(number) : strtod(text, NULL) + 0.0; /* never -0 */
}

display_text attribute_text(const play *game, shove_value value) {
    if (value.type == SHOVE_TYPE_TEXT)
        return for_display(value.text ? value.text : "");
    if (value.type == SHOVE_TYPE_ID && value.id) {
        const char *name = shove_name(game->session.world, value.id);
        return for_display(name ? name : "(no name)");
    }
    if (session_shape(&game->session, value))
        return for_display(shape_type_name(session_shape(&game->session, value)->type));
    double numbers[MOST_NUMBERS];
    memcpy(numbers, value.tensor, sizeof numbers);
    display_text words = {""};
    for (size_t i = 0, length = 0; i < number_count(value.type); i++)
        length += (size_t)snprintf(words.text + length, sizeof words.text - length, "%s%.15g", i ? ", " : "",
                                   rounded(numbers[i], number_count(value.type)));
    return words;
}

display_text attribute_help(const shove_field *field) {
    display_text help;
    char range[96] = "";
    if (number_count(field->type) && field->type != SHOVE_TYPE_ROTATION && field->min < field->max)
        snprintf(range, sizeof range, " From %g to %g%s%s.", field->min, field->max, *field->unit ? " " : "",
                 field->unit);
    snprintf(help.text, sizeof help.text, "%s%s%s", field->help, range,
             field->flags & SHOVE_FIELD_OPTIONAL && attribute_is_editable(field) ? " It may be left empty." : "");
    return help;
}

static void log_problem(play *game, const char *text) { log_add(&game->log, LOG_PROBLEM, "%s", text); }

static bool set_field(play *game, play_thing thing, const char *name, shove_value value) {
    return PLAYER_DO(&game->player, SET, .target = thing.id, .name = name, .value = value) != NULL;
}

static bool set_shape_field(play *game, play_thing thing, const shove_field *field, shove_value value) {
    const shove_shape_def *old = session_shape(&game->session, session_get(&game->session, thing.id, "shape"));
    if (!old)
        return false;
    shove_shape_def def = *old;
    char message[256];
    bool written = shove_field_write(field, &def, value, message, sizeof message) == SHOVE_OK;
    const shove_shape *shape = written ? shove_shape_create(game->session.world, &def) : NULL;
    if (!shape) {
        log_problem(game, written ? shove_error(game->session.world) : message);
        return false;
    }
    bool set = set_field(game, thing, "shape", shove_shape_value(shape));
    shove_shape_release(game->session.world, shape);
    return set;
}

/* A script that does not compile leaves the old one running. */
static bool script_compiles(play *game, const shove_field *field, shove_value value) {
#ifdef SHOVE_HAS_SCRIPTS
    char message[400];
    if (strcmp(field->name, "script.source") != 0 || value.type != SHOVE_TYPE_TEXT ||
        shove_script_check("script", value.text, strlen(value.text), message, sizeof message) == SHOVE_OK)
        return true;
    log_problem(game, message);
    return false;
#else
    (void)game, (void)field, (void)value;
    return true;
#endif
}

void attribute_set(play *game, play_thing thing, const shove_field *field, shove_value value) {
    bool set = field->kind == SHOVE_KIND_SHAPE
                   ? set_shape_field(game, thing, field, value)
                   : script_compiles(game, field, value) && set_field(game, thing, field->name, value);
    if (set)
        log_add(&game->log, LOG_DETAIL, "Set %s of %s", field->name, session_label(&game->session, thing).text);
}

/* Gives how many there are, or 0 if there is anything else or too many. */
static size_t read_numbers(const char *text, double numbers[MOST_NUMBERS]) {
    size_t count = 0;
    for (char *end = NULL; *(text += strspn(text, " ,[]")); text = end) {
        double number = strtod(text, &end);
        if (end == text || count == MOST_NUMBERS)
            return 0;
        numbers[count++] = number;
    }
    return count;
}

static void set_numbers(play *game, play_thing thing, const shove_field *field, const char *text) {
    double numbers[MOST_NUMBERS] = {0}, before[MOST_NUMBERS];
    shove_value old = attribute_value(game, thing, field), value = {.type = field->type};
    size_t count = read_numbers(text, numbers), wanted = number_count(field->type);
    if (count == 1 && field->flags & SHOVE_FIELD_UNIFORM) {
        numbers[1] = numbers[2] = numbers[0];
    } else if (count == 3 && field->type == SHOVE_TYPE_TENSOR) {
        value.type = SHOVE_TYPE_VECTOR;
    } else if (count != wanted) {
        log_add(&game->log, LOG_PROBLEM, "\"%s\" takes %zu number%s, not %s", field->name, wanted,
                wanted == 1 ? "" : "s", quote(text).text);
        return;
    }
    memcpy(before, old.tensor, sizeof before);
    for (size_t i = 0; count == wanted && count > 1 && old.type == value.type && i < count; i++)
        if (numbers[i] == rounded(before[i], count))
            numbers[i] = before[i];
    memcpy(value.tensor, numbers, sizeof numbers);
    attribute_set(game, thing, field, value);
}

void attribute_set_text(play *game, play_thing thing, const shove_field *field, const char *text) {
    shove_id named = field->type == SHOVE_TYPE_ID ? shove_find(game->session.world, SHOVE_KIND_OBJECT, text) : 0;
    if (!text[strspn(text, " ")])
        attribute_set(game, thing, field, shove_none());
    else if (field->type == SHOVE_TYPE_TEXT)
        attribute_set(game, thing, field, shove_text(text));
    else if (named)
        attribute_set(game, thing, field, shove_id_value(named));
    else if (field->type == SHOVE_TYPE_ID)
        log_add(&game->log, LOG_PROBLEM, "No object is called %s", quote(text).text);
    else
        set_numbers(game, thing, field, text);
}
