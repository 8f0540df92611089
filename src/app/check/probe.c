#include "app/check/probe.h"

#include <string.h>

#include "base/math/dvec.h"

typedef ARRAY(const char *) class_list;

static bool world_failed(const overlap_query *self) {
    return log_error(self->level->log, NULL, "%s", shove_error(self->level->world));
}

static const char *part_class(const shove_part_def *part, const char *outer) {
    return part->class_name && *part->class_name ? part->class_name : outer;
}

static bool note_class(overlap_query *self, class_list *classes, const char *name) {
    for (uint32_t i = 0; i < classes->count; i++)
        if (strcmp(classes->items[i], name) == 0)
            return true;
    return ARRAY_PUSH(&C_HEAP, *classes, name) || checker_out_of_memory(self->level);
}

/* Lists the classes of the parts that block. */
static bool find_classes(overlap_query *self, const shove_part_def *part, const char *outer, class_list *classes,
                         bool *has_sensor) {
    *has_sensor |= part->sensor;
    if (part->sensor)
        return true;
    const shove_shape_def *shape = shove_shape_describe(self->level->world, part->shape);
    if (shape->type != SHOVE_COMPOUND)
        return note_class(self, classes, part_class(part, outer));
    for (size_t i = 0; i < shape->part_count; i++)
        if (!find_classes(self, &shape->parts[i], part_class(part, outer), classes, has_sensor))
            return false;
    return true;
}

/* Makes a compound of those parts, at any depth, that block and have the wanted class; null if there are none. */
static bool keep_class(overlap_query *self, const shove_part_def *parts, size_t count, const char *outer,
                       const char *wanted, const shove_shape **result) {
    shove_world *world = self->level->world;
    shove_part_def *kept = memory_allocate(&C_HEAP, count, sizeof *kept);
    if (!kept)
        return checker_out_of_memory(self->level);
    size_t kept_count = 0;
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        shove_part_def part = parts[i];
        const shove_shape_def *inner = shove_shape_describe(world, part.shape);
        bool nested = inner->type == SHOVE_COMPOUND;
        if (part.sensor || (!nested && strcmp(part_class(&part, outer), wanted) != 0))
            continue;
        if (nested)
            done = keep_class(self, inner->parts, inner->part_count, part_class(&part, outer), wanted, &part.shape);
        if (done && part.shape)
            kept[kept_count++] = part;
    }
    *result = done && kept_count ? shove_compound(world, kept, kept_count) : NULL;
    for (size_t i = 0; i < kept_count; i++)
        if (shove_shape_describe(world, kept[i].shape)->type == SHOVE_COMPOUND)
            shove_shape_release(world, kept[i].shape);
    memory_release(&C_HEAP, kept);
    return done && (*result || !kept_count || world_failed(self));
}

static bool push_probe(overlap_query *self, probe added) {
    return ARRAY_PUSH(&C_HEAP, self->probes, added) || checker_out_of_memory(self->level);
}

/* A query has one class and no sensors, so a compound that mixes them is taken apart. */
static bool add_by_class(overlap_query *self, probe whole, const shove_part_def *root) {
    class_list classes = {0};
    bool has_sensor = false;
    bool done = find_classes(self, root, whole.class_name, &classes, &has_sensor);
    for (uint32_t i = 0; done && i < classes.count; i++) {
        probe piece = whole;
        piece.class_name = classes.items[i];
        piece.made = has_sensor || classes.count > 1;
        done = (!piece.made || keep_class(self, root, 1, whole.class_name, piece.class_name, &piece.shape)) &&
               push_probe(self, piece);
    }
    ARRAY_RELEASE(&C_HEAP, classes);
    return done;
}

bool overlap_query_add(overlap_query *self, uint32_t object) {
    shove_id id = self->level->objects.items[object].id;
    shove_object_def def = SHOVE_OBJECT();
    if (shove_describe(self->level->world, id, &def) != SHOVE_OK)
        return world_failed(self);
    probe whole = {object, .class_name = def.class_name ? def.class_name : ""};
    whole.shape = shove_collider(self->level->world, id, &whole.pose);
    if (!whole.shape || def.sensor)
        return true;
    if (def.mobility != SHOVE_RIGID)
        return push_probe(self, whole);
    return add_by_class(self, whole, &SHOVE_PART(.shape = def.shape, .scale = def.scale));
}

typedef struct filter_context {
    const overlap_query *owner;
    uint32_t object;
} filter_context;

static bool is_obstacle(void *context, shove_id id) {
    const filter_context *from = context;
    const checker *level = from->owner->level;
    uint32_t other = checker_index(level, id);
    return other != from->object && !(from->owner->hidden && from->owner->hidden[other]) &&
           !keymap_find(&level->ignored_pairs, pair_key(from->object, other));
}

static bool append_hits(overlap_query *self, const probe *query, dvec3 offset) {
    filter_context from = {self, query->object};
    shove_filter filter = SHOVE_FILTER(.class_name = query->class_name, .accept = is_obstacle, .context = &from);
    shove_pose pose = {dvec3_add(query->pose.position, offset), query->pose.rotation};
    size_t found = 16, room = 0;
    while (found > room) {
        if (!ARRAY_RESERVE(&C_HEAP, self->hits, self->hits.count + found))
            return checker_out_of_memory(self->level);
        room = self->hits.capacity - self->hits.count;
        if (shove_overlap(self->level->world, query->shape, pose, &filter, ARRAY_END(self->hits), room, &found) !=
            SHOVE_OK)
            return world_failed(self);
    }
    self->hits.count += (uint32_t)found;
    return true;
}

bool overlap_query_run(overlap_query *self, shove_vec3 offset, double tolerance) {
    self->hits.count = 0;
    for (uint32_t i = 0; i < self->probes.count; i++)
        if (!append_hits(self, &self->probes.items[i], offset))
            return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->hits.count; i++)
        if (self->hits.items[i].distance > tolerance)
            self->hits.items[kept++] = self->hits.items[i];
    self->hits.count = kept;
    return true;
}

void overlap_query_clear(overlap_query *self) {
    for (uint32_t i = 0; i < self->probes.count; i++)
        if (self->probes.items[i].made)
            shove_shape_release(self->level->world, self->probes.items[i].shape);
    self->probes.count = 0;
}

void overlap_query_release(overlap_query *self) {
    overlap_query_clear(self);
    ARRAY_RELEASE(&C_HEAP, self->probes);
    ARRAY_RELEASE(&C_HEAP, self->hits);
}
