#include "formats/json/stream.h"

#include <string.h>

#include "base/hash.h"

json_stream json_stream_begin(FILE *out, const char *separator) {
    json_stream self = {out, separator, out ? NULL : json_object(), .hash = JSON_OBJECT};
    self.failed = !out && !self.gathered;
    return self;
}

/* Counts as the reader will, or a little more. */
static void measure(json_stream *self, json_t *value) {
    self->values += 1 + (json_is_array(value) ? !json_array_size(value) : json_is_object(value));
    self->objects += json_is_object(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        measure(self, json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        measure(self, json_object_iter_value(at));
}

static void write_key(json_stream *self, const char *key) {
    fprintf(self->out, "%s%s\"%s\": ", self->members ? "," : "{", self->members ? self->separator : "", key);
    self->members++;
}

void json_stream_close_list(json_stream *self) {
    if (!self->list)
        return;
    if (self->out)
        fputc(']', self->out);
    self->hash += json_hash_member(self->list, self->list_hash);
    self->list = NULL;
}

void json_stream_member(json_stream *self, const char *key, json_t *value) {
    json_stream_close_list(self);
    self->failed |= !value;
    if (!value)
        return;
    if (!self->out) {
        self->failed |= json_object_set_new(self->gathered, key, value) != 0;
        return;
    }
    measure(self, value);
    self->hash += json_hash_member(key, json_hash(value));
    write_key(self, key);
    json_write_inline(self->out, value);
    json_decref(value);
}

static void open_list(json_stream *self, const char *key) {
    json_stream_close_list(self);
    self->list = key;
    self->list_hash = JSON_ARRAY;
    self->items = 0;
    if (self->out)
        write_key(self, key);
    else
        self->failed |= json_object_set_new(self->gathered, key, json_array()) != 0;
}

void json_stream_item(json_stream *self, const char *key, json_t *value) {
    self->failed |= !value;
    if (!value)
        return;
    if (!self->list || strcmp(self->list, key) != 0)
        open_list(self, key);
    if (!self->out) {
        self->failed |= json_array_append_new(json_object_get(self->gathered, key), value) != 0;
        return;
    }
    measure(self, value);
    self->list_hash = hash_word(self->list_hash, json_hash(value));
    fprintf(self->out, "%c%s ", self->items++ ? ',' : '[', self->separator);
    json_write_inline(self->out, value);
    json_decref(value);
}

void json_stream_end(json_stream *self) {
    json_stream_close_list(self);
    if (self->out)
        fputs(self->members ? "}\n" : "{}\n", self->out);
}

json_t *json_stream_take(json_stream *self, bool complete) {
    if (complete && !self->failed)
        return self->gathered;
    json_decref(self->gathered);
    return NULL;
}
