/* Questions about the open world. */
#ifndef SHOVE_APP_PLAY_SESSION_QUERIES_H
#define SHOVE_APP_PLAY_SESSION_QUERIES_H

#include "app/play/session/session.h"
#include "shove/shapes.h"

/* Something that has fields. */
typedef struct play_thing {
    shove_kind kind;
    shove_id id;
} play_thing;

/* A field's value; SHOVE_TYPE_NONE if it has none. */
shove_value session_get(const play_session *session, shove_id id, const char *field);
bool session_has_class(const play_session *session, shove_id object, const char *class_name);
bool session_is_anchored(const play_session *session, shove_id object);
/* Null unless its mail has a string under that key. */
const char *session_mail_text(const play_session *session, shove_id object, const char *key);
/* What a value's shape was made from; null if it is no shape. */
const shove_shape_def *session_shape(const play_session *session, shove_value value);
const char *shape_type_name(shove_shape_type type);

/* The object's group, from malloc; null on failure. */
shove_id *session_group(const play_session *session, shove_id object, size_t *count);
double session_group_mass(const play_session *session, shove_id object);

/* Its name, or else what it is. */
display_text session_label(const play_session *session, play_thing thing);
display_text session_object_label(const play_session *session, shove_id object);
/* The stem and a number, such as "crate 2", that no object has for a name. */
display_text session_fresh_name(const play_session *session, const char *stem);

#endif
