/* Mail from JSON. What JSON cannot say is an object with one member, whose name starts with a dollar sign. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json/packed.h"
#include "formats/level/read/reader.h"

/* A script's state wraps the mail that it has yet to hear of. The world checks the exact limit. */
enum { MOST_DEPTH = SHOVE_MAX_MAIL_DEPTH + 2 };

typedef struct mail_reader {
    level_reader *level;
    const location *where;
    const char *member;
    const char *key; /* the mailbox that is being read */
    int depth;
} mail_reader;

static bool read_item(mail_reader *self, json_t *json, shove_mail *mail);

static bool refuse_mail(const mail_reader *self, const char *why) {
    return log_error(&self->level->log, self->where, "\"%s\"%s%s: %s", self->member, self->key ? " " : "",
                     self->key ? quote(self->key).text : "", why);
}

static shove_mail *new_items(mail_reader *self, shove_mail *mail, shove_mail_type type, size_t count) {
    if (self->depth >= MOST_DEPTH) {
        refuse_mail(self, "lists and maps nest too deep");
        return NULL;
    }
    shove_mail *items = calloc(count + 1, sizeof *items);
    *mail = (shove_mail){type, .items = items};
    return reader_own(self->level, self->where, (char *)items) ? items : NULL;
}

static bool read_inner(mail_reader *self, json_t *json, shove_mail *mail) {
    self->depth++;
    bool done = read_item(self, json, mail);
    self->depth--;
    return done;
}

static bool read_items(mail_reader *self, const json_t *list, shove_mail_type type, shove_mail *mail) {
    size_t count = json_array_size(list);
    shove_mail *items = new_items(self, mail, type, count);
    mail->count = (uint32_t)(type == SHOVE_MAIL_MAP ? count / 2 : count);
    for (size_t i = 0; items && i < count; i++)
        if (!read_inner(self, json_array_get(list, i), &items[i]))
            return false;
    return items != NULL;
}

/* A key whose value is null is left out. */
static bool read_map(mail_reader *self, json_t *object, shove_mail *mail) {
    shove_mail *next = new_items(self, mail, SHOVE_MAIL_MAP, 2 * json_object_size(object));
    for (void *at = json_object_iter(object); next && at; at = json_object_iter_next(object, at)) {
        if (json_is_null(json_object_iter_value(at)))
            continue;
        self->key = self->depth ? self->key : json_object_iter_key(at);
        next[0] = shove_mail_text(json_object_iter_key(at));
        if (!read_inner(self, json_object_iter_value(at), &next[1]))
            return false;
        next += 2;
        mail->count++;
    }
    return next != NULL;
}

static bool read_id(mail_reader *self, shove_kind kind, json_t *json, shove_mail *mail) {
    *mail = (shove_mail){SHOVE_MAIL_ID};
    if (!json_is_null(json))
        mail->id = read_reference(self->level, self->where, self->member, kind, json);
    return mail->id || json_is_null(json);
}

static bool read_integer(const char *digits, shove_mail *mail) {
    char *end = NULL;
    errno = 0;
    *mail = shove_mail_integer(strtoll(digits, &end, 10));
    return end != digits && !*end && !errno;
}

static bool read_plain_form(const char *tag, const json_t *json, shove_mail *mail) {
    const char *text = json_string_value(json);
    double n[4];
    if (strcmp(tag, "$number") == 0 && json_is_number(json))
        *mail = shove_mail_number(json_number_value(json));
    else if (strcmp(tag, "$number") == 0 && text && strcmp(text + (*text == '-'), "inf") == 0)
        *mail = shove_mail_number(*text == '-' ? -HUGE_VAL : HUGE_VAL);
    else if (strcmp(tag, "$vec") == 0 && read_numbers(json, 3, n))
        *mail = (shove_mail){SHOVE_MAIL_VECTOR, .vector = {n[0], n[1], n[2]}};
    else if (strcmp(tag, "$quat") == 0 && read_numbers(json, 4, n))
        *mail = (shove_mail){SHOVE_MAIL_ROTATION, .rotation = {n[0], n[1], n[2], n[3]}};
    else
        return strcmp(tag, "$integer") == 0 && text && read_integer(text, mail);
    return true;
}

static bool read_tagged(mail_reader *self, const char *tag, json_t *json, shove_mail *mail) {
    if (strcmp(tag, "$object") == 0)
        return read_id(self, SHOVE_KIND_OBJECT, json, mail);
    if (strcmp(tag, "$joint") == 0)
        return read_id(self, SHOVE_KIND_JOINT, json, mail);
    if (strcmp(tag, "$map") == 0 && json_is_array(json) && json_array_size(json) % 2 == 0)
        return read_items(self, json, SHOVE_MAIL_MAP, mail);
    return read_plain_form(tag, json, mail) ||
           refuse_mail(self, "a lone name that starts with $ must be one of {\"$vec\": [x, y, z]}, {\"$quat\": [x, y, "
                             "z, w]}, {\"$object\": name}, {\"$joint\": name}, {\"$number\": 1}, {\"$integer\": "
                             "\"digits\"}, {\"$bytes\": \"base 64\"} and {\"$map\": [key, value, ...]}");
}

static bool read_item(mail_reader *self, json_t *json, shove_mail *mail) {
    const char *text = NULL;
    size_t length = 0;
    double number = json_number_value(json);
    if (json_is_boolean(json))
        *mail = (shove_mail){SHOVE_MAIL_BOOLEAN, .boolean = json_is_true(json)};
    else if (json_is_number(json))
        *mail = is_plain_integer(number) ? shove_mail_integer((int64_t)number) : shove_mail_number(number);
    else if (read_text(self->level, json, &text, &length))
        *mail = (shove_mail){SHOVE_MAIL_STRING, (uint32_t)length, .bytes = text};
    else if (json_is_array(json))
        return read_items(self, json, SHOVE_MAIL_LIST, mail);
    else if (json_is_null(json))
        return refuse_mail(self, "a list cannot hold null");
    else if (is_tagged(json))
        return read_tagged(self, json_object_iter_key(json_object_iter(json)),
                           json_object_iter_value(json_object_iter(json)), mail);
    else
        return read_map(self, json, mail);
    return true;
}

static bool read_box(level_reader *reader, const location *where, json_t *record, const char *member, shove_id id,
                     shove_status (*set)(shove_world *world, shove_id id, const shove_mail *map)) {
    json_t *json = json_object_get(record, member);
    mail_reader self = {reader, where, member};
    shove_mail map = {0};
    if (!json || json_is_null(json))
        return true;
    if (!read_item(&self, json, &map))
        return false;
    if (map.type != SHOVE_MAIL_MAP)
        return log_error(&reader->log, where, "\"%s\" must be {\"key\": value, ...}, not %s", member,
                         describe_json(json).text);
    return world_accepted(reader, where, set(reader->world, id, &map) == SHOVE_OK);
}

bool read_mail(level_reader *reader, const location *where, json_t *record, shove_id id) {
    return read_box(reader, where, record, "mail", id, shove_set_mailbox) &&
           read_box(reader, where, record, "script_state", id, shove_set_script_state);
}
