/* Mail as JSON, with every type kept. */
#include <inttypes.h>

#include "formats/json/packed.h"
#include "formats/level/write/writer.h"
#include "world/store/registry.h"

static json_t *tagged(const char *tag, json_t *json) { return json_pack("{so}", tag, json); }

static json_t *items_json(level_writer *writer, const shove_mail *items, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        put_item(writer, list, mail_json(writer, &items[i]));
    return list;
}

static bool has_plain_keys(const shove_mail *map) {
    for (const shove_mail *key = map->items; key < map->items + 2 * (size_t)map->count; key += 2)
        if (key->type != SHOVE_MAIL_STRING || !utf8_is_valid(key->bytes, key->count) ||
            (map->count == 1 && key->bytes[0] == '$'))
            return false;
    return true;
}

static json_t *map_json(level_writer *writer, const shove_mail *map) {
    if (map->count && !has_plain_keys(map))
        return tagged("$map", items_json(writer, map->items, 2 * (size_t)map->count));
    json_t *object = json_object();
    for (size_t i = 0; i < map->count; i++)
        put_member(writer, object, map->items[2 * i].bytes, mail_json(writer, &map->items[2 * i + 1]));
    return object;
}

static json_t *number_json(double number) {
    if (isinf(number))
        return tagged("$number", json_string(number < 0 ? "-inf" : "inf"));
    return is_plain_integer(number) ? tagged("$number", json_real(number)) : json_real(number);
}

json_t *mail_json(level_writer *writer, const shove_mail *mail) {
    switch (mail->type) {
    case SHOVE_MAIL_BOOLEAN:
        return json_boolean(mail->boolean);
    case SHOVE_MAIL_INTEGER:
        return is_plain_integer((double)mail->integer) ? json_real((double)mail->integer)
                                                       : tagged("$integer", json_sprintf("%" PRId64, mail->integer));
    case SHOVE_MAIL_NUMBER:
        return number_json(mail->number);
    case SHOVE_MAIL_STRING:
        return text_json(mail->bytes, mail->count);
    case SHOVE_MAIL_VECTOR:
        return tagged("$vec", numbers_json((double[]){mail->vector.x, mail->vector.y, mail->vector.z}, 3));
    case SHOVE_MAIL_ROTATION:
        return tagged(
            "$quat",
            numbers_json((double[]){mail->rotation.x, mail->rotation.y, mail->rotation.z, mail->rotation.w}, 4));
    case SHOVE_MAIL_ID:
        return tagged(id_kind(mail->id) == SHOVE_KIND_JOINT && shove_exists(writer->world, mail->id) ? "$joint"
                                                                                                     : "$object",
                      id_json(writer, mail->id));
    case SHOVE_MAIL_LIST:
        return items_json(writer, mail->items, mail->count);
    default:
        return map_json(writer, mail);
    }
}
