#include "app/play/session/queries.h"

#include <stdlib.h>
#include <string.h>

#include "shove/mail.h"

shove_value session_get(const play_session *session, shove_id id, const char *field) {
    shove_value value;
    bool known = shove_exists(session->world, id) && shove_get(session->world, id, field, &value) == SHOVE_OK;
    return known ? value : (shove_value){.type = SHOVE_TYPE_NONE, .tensor = {{0}}};
}

bool session_has_class(const play_session *session, shove_id object, const char *class_name) {
    shove_value value = session_get(session, object, "class");
    return value.type == SHOVE_TYPE_TEXT && value.text && strcmp(value.text, class_name) == 0;
}

display_text session_label(const play_session *session, play_thing thing) {
    if (thing.kind == SHOVE_KIND_WORLD || !shove_exists(session->world, thing.id))
        return for_display("the world");
    const char *name = shove_name(session->world, thing.id);
    if (name)
        return for_display(name);
    const char *title = thing.kind == SHOVE_KIND_OBJECT ? session_mail_text(session, thing.id, "tool") : NULL;
    if (title)
        return for_display(title);
    if (thing.kind == SHOVE_KIND_JOINT)
        return for_display(
            shove_field_find(SHOVE_KIND_JOINT, "type")->choices[session_get(session, thing.id, "type").choice]);
    const shove_shape_def *def = session_shape(session, session_get(session, thing.id, "shape"));
    return for_display(def ? shape_type_name(def->type) : "object");
}

display_text session_object_label(const play_session *session, shove_id object) {
    return session_label(session, (play_thing){SHOVE_KIND_OBJECT, object});
}

display_text session_fresh_name(const play_session *session, const char *stem) {
    display_text name;
    unsigned number = 0;
    do
        snprintf(name.text, sizeof name.text, "%s %u", stem, ++number);
    while (shove_find(session->world, SHOVE_KIND_OBJECT, name.text));
    return name;
}

bool session_is_anchored(const play_session *session, shove_id object) {
    return session_get(session, object, "mobility").choice == SHOVE_ANCHORED;
}

shove_id *session_group(const play_session *session, shove_id object, size_t *count) {
    *count = shove_group(session->world, object, NULL, 0);
    shove_id *ids = *count ? calloc(*count, sizeof *ids) : NULL;
    *count = ids ? shove_group(session->world, object, ids, *count) : 0;
    return ids;
}

double session_group_mass(const play_session *session, shove_id object) {
    size_t count = 0;
    shove_id *ids = session_group(session, object, &count);
    double mass = 0;
    for (size_t i = 0; i < count; i++)
        mass += shove_mass(session->world, ids[i]);
    free(ids);
    return mass;
}

const char *session_mail_text(const play_session *session, shove_id object, const char *key) {
    const shove_mail *value = shove_exists(session->world, object) ? shove_mail_get(session->world, object, key) : NULL;
    return value && value->type == SHOVE_MAIL_STRING ? value->bytes : NULL;
}

const shove_shape_def *session_shape(const play_session *session, shove_value value) {
    return value.type == SHOVE_TYPE_SHAPE && value.shape ? shove_shape_describe(session->world, value.shape) : NULL;
}

const char *shape_type_name(shove_shape_type type) { return shove_field_find(SHOVE_KIND_SHAPE, "type")->choices[type]; }
