#include "app/check/checker.h"
#include "formats/level/level.h"

uint32_t checker_index(const checker *self, shove_id object) {
    const uint64_t *found = object ? keymap_find(&self->object_indices, (keymap_key){object}) : NULL;
    return found ? (uint32_t)*found : NO_OBJECT;
}

shove_value checker_get(const checker *self, shove_id id, const char *field) {
    shove_value value;
    return shove_get(self->world, id, field, &value) == SHOVE_OK ? value : shove_none();
}

json_t *checker_entry(const checker *self, const char *list, size_t index) {
    return json_array_get(json_object_get(self->level, list), index);
}

phrase checker_name(const checker *self, uint32_t object) {
    const char *name = level_location(self->level, "objects", object).name;
    phrase result;
    snprintf(result.text, sizeof result.text, "objects[%u]%s%s", (unsigned)object, name ? " " : "",
             name ? quote(name).text : "");
    return result;
}

bool checker_out_of_memory(const checker *self) { return log_error(self->log, NULL, "out of memory"); }

static bool index_objects(checker *self) {
    for (shove_id id = shove_first(self->world, SHOVE_KIND_OBJECT); id; id = shove_next(self->world, id)) {
        shove_mobility mobility = (shove_mobility)checker_get(self, id, "mobility").choice;
        checked_object object = {id, mobility,
                                 mobility_is_dynamic(mobility) && !checker_get(self, id, "frozen").boolean};
        if (!heap_map_put(&self->object_indices, (keymap_key){id}, self->objects.count) ||
            !ARRAY_PUSH(&C_HEAP, self->objects, object))
            return false;
    }
    return true;
}

static bool index_joints(checker *self) {
    for (shove_id id = shove_first(self->world, SHOVE_KIND_JOINT); id; id = shove_next(self->world, id)) {
        checked_joint joint = {id, checker_index(self, checker_get(self, id, "a").id),
                               checker_index(self, checker_get(self, id, "b").id)};
        if (!ARRAY_PUSH(&C_HEAP, self->joints, joint))
            return false;
        if (!checker_get(self, id, "collide").boolean &&
            !keymap_add(&C_HEAP, &self->ignored_pairs, pair_key(joint.a, joint.b)))
            return false;
    }
    return true;
}

bool checker_open(checker *self, json_t *level, diagnostics *log, const shove_load_def *load) {
    *self = (checker){level, level_build(level, log->file, load), log};
    return self->world && ((index_objects(self) && index_joints(self)) || checker_out_of_memory(self));
}

void checker_close(checker *self) {
    ARRAY_RELEASE(&C_HEAP, self->objects);
    ARRAY_RELEASE(&C_HEAP, self->joints);
    keymap_release(&C_HEAP, &self->object_indices);
    keymap_release(&C_HEAP, &self->ignored_pairs);
    shove_world_destroy(self->world);
    self->world = NULL;
}
