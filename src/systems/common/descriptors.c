/* The `_init` functions of the descriptors that have tables, and of two more. */
#include "base/descriptor.h"
#include "shove/shove.h"

size_t shove_world_def_init(shove_world_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_WORLD(), sizeof *def);
}
size_t shove_object_def_init(shove_object_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_OBJECT(), sizeof *def);
}
size_t shove_joint_def_init(shove_joint_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_JOINT(), sizeof *def);
}
size_t shove_path_def_init(shove_path_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_PATH(), sizeof *def);
}
size_t shove_room_def_init(shove_room_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_ROOM(), sizeof *def);
}
size_t shove_shape_def_init(shove_shape_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_SHAPE(), sizeof *def);
}
size_t shove_part_def_init(shove_part_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_PART(), sizeof *def);
}
size_t shove_owner_def_init(shove_owner_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_OWNER(), sizeof *def);
}
size_t shove_command_init(shove_command *command, size_t size) {
    return descriptor_init(command, size, &SHOVE_COMMAND(), sizeof *command);
}

size_t shove_push_def_init(shove_push_def *def, size_t size) {
    return descriptor_init(def, size, &SHOVE_PUSH(), sizeof *def);
}
size_t shove_filter_init(shove_filter *filter, size_t size) {
    return descriptor_init(filter, size, &SHOVE_FILTER(), sizeof *filter);
}
