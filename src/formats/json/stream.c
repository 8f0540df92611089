#include "formats/json/stream.h"

#include <string.h>

#include "base/hash.h"

document document_begin(FILE *out, const char *gap) {
    document self = {out, gap, out ? NULL : json_object(), .hash = JSON_OBJECT};
    self.failed = !out && !self.kept;
    return self;
}

/* Counts as the reader will, or a little more. */
static void measure(document *self, json_t *value) {
    self->values += 1 + (json_is_array(value) ? !json_array_size(value) : json_is_object(value));
    self->objects += json_is_object(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        measure(self, json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        measure(self, json_object_iter_value(at));
}

static void write_key(document *self, const char *key) {
    fprintf(self->out, "%s%s\"%s\": ", self->members ? "," : "{", self->members ? self->gap : "", key);
    self->members++;
}

void document_settle(document *self) {
    if (!self->list)
        return;
    if (self->out)
        fputc(']', self->out);
    self->hash += json_hash_member(self->list, self->list_hash);
    self->list = NULL;
}

void document_member(document *self, const char *key, json_t *value) {
    document_settle(self);
    self->failed |= !value;
    if (!value)
        return;
    if (!self->out) {
        self->failed |= json_object_set_new(self->kept, key, value) != 0;
        return;
    }
    measure(self, value);
    self->hash += json_hash_member(key, json_hash(value));
    write_key(self, key);
    json_write_inline(self->out, value);
    json_decref(value);
}

static void open_list(document *self, const char *key) {
    document_settle(self);
    self->list = key;
    self->list_hash = JSON_ARRAY;
    self->items = 0;
    if (self->out)
        write_key(self, key);
    else
        self->failed |= json_object_set_new(self->kept, key, json_array()) != 0;
}

void document_item(document *self, const char *key, json_t *value) {
    self->failed |= !value;
    if (!value)
        return;
    if (!self->list || strcmp(self->list, key) != 0)
        open_list(self, key);
    if (!self->out) {
        self->failed |= json_array_append_new(json_object_get(self->kept, key), value) != 0;
        return;
    }
    measure(self, value);
    self->list_hash = hash_word(self->list_hash, json_hash(value));
    fprintf(self->out, "%c%s ", self->items++ ? ',' : '[', self->gap);
    json_write_inline(self->out, value);
    json_decref(value);
}

void document_end(document *self) {
    document_settle(self);
    if (self->out)
        fputs(self->members ? "}\n" : "{}\n", self->out);
}

json_t *document_keep(document *self, bool complete) {
    if (complete && !self->failed)
        return self->kept;
    json_decref(self->kept);
    return NULL;
}
