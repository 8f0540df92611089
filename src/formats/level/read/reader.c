#include "formats/level/read/reader.h"

#include <stdlib.h>

bool world_accepted(level_reader *reader, const location *where, bool accepted) {
    return accepted || log_error(&reader->log, where, "%s", shove_error(reader->world));
}

location level_location(const json_t *level, const char *list, size_t index) {
    const json_t *entry = json_array_get(json_object_get(level, list), index);
    return (location){NULL, list, index, json_string_value(json_object_get(entry, "name"))};
}

bool reader_own(level_reader *reader, const location *where, char *allocation) {
    if (allocation && ARRAY_PUSH(&C_HEAP, reader->allocations, allocation))
        return true;
    free(allocation);
    return log_error(&reader->log, where, "out of memory");
}

void reader_release(level_reader *reader, bool release_shapes) {
    for (uint32_t i = 0; release_shapes && i < reader->shapes.count; i++)
        if (reader->shapes.items[i].shape)
            shove_shape_release(reader->world, reader->shapes.items[i].shape);
    for (uint32_t i = 0; i < reader->allocations.count; i++)
        free(reader->allocations.items[i]);
    ARRAY_RELEASE(&C_HEAP, reader->allocations);
    ARRAY_RELEASE(&C_HEAP, reader->shapes);
    ARRAY_RELEASE(&C_HEAP, reader->objects);
    ARRAY_RELEASE(&C_HEAP, reader->joints);
    keymap_release(&C_HEAP, &reader->shape_indices);
    json_decref(reader->script_files);
}
