#include "world/shapes/shapes.h"

#include "base/hash.h"
#include "world/interactions.h"
#include "world/shapes/solids.h"
#include "world/state.h"

/* Attached to each shape, and freed with it. */
typedef struct shape_record {
    shove_world *world;
    const shove_shape *shape;
    uint64_t serial;
    keymap_key shared_as; /* zero if it is not shared */
    shove_shape_def def;
    shove_part_def *parts;
    part_material *materials;
} shape_record;

static keymap_key address_key(const shove_shape *shape) { return (keymap_key){word_from_pointer(shape), 0}; }

static void forget_shape(void *attachment) {
    shape_record *record = attachment;
    shove_world *world = record->world;
    if (!world->closing) {
        keymap_remove(&world->shapes, address_key(record->shape));
        if (record->shared_as.a)
            keymap_remove(&world->shared_shapes, record->shared_as);
    }
    for (size_t i = 0; record->parts && i < record->def.part_count; i++) {
        text_drop(&world->texts, record->parts[i].class_name);
        shape_release(record->parts[i].shape);
    }
    memory_release(world->allocator, record->parts);
    memory_release(world->allocator, pointer_from_word(word_from_pointer(record->def.cells)));
    memory_release(world->allocator, record->materials);
    slab_return(&world->texts.blocks, record, sizeof *record);
}

static bool register_shape(shove_world *world, shove_shape *shape, keymap_key shared_as) {
    shape_record *record = slab_take(world->allocator, &world->texts.blocks, sizeof *record);
    if (!record)
        return false;
    *record = (shape_record){.world = world, .shape = shape, .shared_as = shared_as};
    record->serial = ++world_lasting(world)->shape_serial;
    shape_attach(shape, record, forget_shape);
    uint64_t *shared = shared_as.a ? keymap_add(world->allocator, &world->shared_shapes, shared_as) : NULL;
    if (shared)
        *shared = word_from_pointer(shape);
    return (shared || !shared_as.a) && keymap_add(world->allocator, &world->shapes, address_key(shape));
}

static shove_shape *make(shove_world *world, const shape_def *def, keymap_key shared_as) {
    const shove_shape *known = shared_as.a ? world_shape_find(world, shared_as) : NULL;
    if (known)
        return shape_retain(known);
    shove_shape *shape = NULL;
    shape_error error = {"out of memory"};
    shove_status status = def->kind == SHAPE_SCALED
                              ? shape_scaled(world->allocator, def->base, def->scale, &shape, &error)
                              : shape_create(world->allocator, def, &shape, &error);
    if (status != SHOVE_OK) {
        world_fail(world, status, "%s", error.text);
        return NULL;
    }
    if (!shape_attachment(shape) && !register_shape(world, shape, shared_as)) {
        shape_release(shape);
        fail_for_memory(world);
        return NULL;
    }
    return shape;
}

/* Two unrelated hashes: 128 bits tell shapes apart. */
static keymap_key key_from(uint64_t origin, const double *numbers, size_t count) {
    keymap_key key = {hash_word(1, origin), hash_word(2, ~origin)};
    for (size_t i = 0; i < count; i++) {
        key.a = hash_number(key.a, numbers[i]);
        key.b = hash_word(key.b, key.a << 32 | key.a >> 32);
    }
    key.a |= 1;
    return key;
}

static bool is_registered(const shove_world *world, const shove_shape *shape) {
    return shape && keymap_find(&world->shapes, address_key(shape));
}

bool check_shape(shove_world *world, const shove_shape *shape) {
    if (is_registered(world, shape))
        return true;
    world_fail(world, SHOVE_INVALID,
               shape ? "\"shape\" is another world's, or was released" : "\"shape\" must be given");
    return false;
}

shove_shape *world_shape_scaled(shove_world *world, const shove_shape *base, dvec3 scale) {
    if (scale.x == 1 && scale.y == 1 && scale.z == 1)
        return shape_retain(base);
    const shape_def *made = shape_describe(base);
    if (made->kind == SHAPE_SCALED) { /* the key must be of a shape that the result keeps alive */
        scale = dvec3_mul(scale, made->scale);
        base = made->base;
    }
    keymap_key key = key_from(word_from_pointer(base), (double[]){scale.x, scale.y, scale.z}, 3);
    return make(world, &(shape_def){SHAPE_SCALED, .base = base, .scale = scale}, key);
}

const shove_shape_def *shape_public_def(const shove_shape *shape) {
    return &((const shape_record *)shape_attachment(shape))->def;
}

const shove_shape *world_shape_find(const shove_world *world, keymap_key key) {
    const uint64_t *known = keymap_find(&world->shared_shapes, key);
    return known ? pointer_from_word(*known) : NULL;
}

void world_shape_share(shove_world *world, const shove_shape *shape, keymap_key key) {
    shape_record *record = shape_attachment(shape);
    uint64_t *shared = record->shared_as.a ? NULL : keymap_add(world->allocator, &world->shared_shapes, key);
    if (shared) {
        *shared = word_from_pointer(shape);
        record->shared_as = key;
    }
}

const part_material *shape_materials(const shove_shape *shape) {
    const shape_def *made = shape_describe(shape);
    return ((const shape_record *)shape_attachment(made->kind == SHAPE_SCALED ? made->base : shape))->materials;
}

static part_material overlay(part_material outer, const part_material *inner) {
    return (part_material){number_or(inner->density, outer.density),
                           number_or(inner->friction, outer.friction),
                           number_or(inner->restitution, outer.restitution),
                           inner->friction_combine ? inner->friction_combine : outer.friction_combine,
                           inner->restitution_combine ? inner->restitution_combine : outer.restitution_combine,
                           inner->class_index ? inner->class_index : outer.class_index,
                           inner->sensor || outer.sensor,
                           is_set(inner->color.x) ? inner->color : outer.color};
}

/* Gives the record its own parts and their flattened materials. `parts` becomes the record's. */
static bool keep_parts(shove_world *world, shape_record *record, shove_part_def *parts, size_t count) {
    record->parts = parts;
    record->def = SHOVE_SHAPE(.type = SHOVE_COMPOUND, .parts = parts, .part_count = count);
    bool named = true;
    for (shove_part_def *part = parts; part < parts + count; part++) {
        shape_retain(part->shape);
        if (part->class_name && !(part->class_name = text_keep(&world->texts, part->class_name)))
            named = false;
    }
    record->materials = memory_allocate(world->allocator, shape_part_count(record->shape), sizeof *record->materials);
    part_material *next = named ? record->materials : NULL;
    for (shove_part_def *part = parts; next && part < parts + count; part++) {
        part_material own = {part->density,
                             part->friction,
                             part->restitution,
                             part->friction_combine,
                             part->restitution_combine,
                             .sensor = part->sensor,
                             .color = part->color};
        if (!class_register(world, part->class_name, &own.class_index))
            return false;
        const part_material *inner = shape_materials(part->shape);
        for (uint32_t i = 0; i < shape_part_count(part->shape); i++)
            *next++ = inner ? overlay(own, &inner[i]) : own;
    }
    return next != NULL;
}

static bool import_parts(shove_world *world, const shove_shape_def *def, shove_part_def *parts, shape_child *children) {
    for (size_t i = 0; i < def->part_count; i++) {
        if (!def_import(SHOVE_KIND_PART, &parts[i], &def->parts[i], world_refusal(world)))
            fail_as_worded(world);
        else if (check_shape(world, parts[i].shape))
            children[i] = (shape_child){world_shape_scaled(world, parts[i].shape, parts[i].scale),
                                        {parts[i].position, parts[i].rotation}};
        if (!children[i].shape) {
            world_fail(world, world->status, "parts[%zu]: %s", i, world->error);
            return false;
        }
    }
    return true;
}

static shove_shape *make_compound(shove_world *world, const shove_shape_def *def) {
    size_t count = def->part_count;
    if (!def->parts || count < 1 || count > SHAPE_MAX_PARTS) {
        world_fail(world, SHOVE_INVALID, "\"parts\" must have from 1 to %d parts", SHAPE_MAX_PARTS);
        return NULL;
    }
    shove_part_def *parts = memory_allocate(world->allocator, count, sizeof *parts);
    shape_child *children = memory_allocate(world->allocator, count, sizeof *children);
    shove_shape *shape = NULL;
    if (!parts || !children)
        fail_for_memory(world);
    else if (import_parts(world, def, parts, children))
        shape = make(world, &(shape_def){SHAPE_COMPOUND, .children = children, .child_count = count}, (keymap_key){0});
    for (size_t i = 0; children && i < count; i++)
        shape_release(children[i].shape);
    memory_release(world->allocator, children);
    if (!shape) {
        memory_release(world->allocator, parts);
    } else if (!keep_parts(world, shape_attachment(shape), parts, count)) {
        shape_release(shape);
        fail_for_memory(world);
        return NULL;
    }
    return shape;
}

/* A solid that is all of its object's matter has no materials, and is described only when asked. */
static bool keep_cells(shove_world *world, shape_record *record, const cell_set *cells) {
    record->def = SHOVE_SHAPE(.type = SHOVE_SOLID);
    if (cells->uniform && matter_equal(&cells->cells[0]->form->matter, &NO_MATTER))
        return true;
    record->materials = memory_allocate(world->allocator, cells->part_count, sizeof *record->materials);
    for (uint32_t i = 0; record->materials && i < cells->part_count; i++)
        record->materials[i] = material_of_matter(&cells->cells[i]->form->matter);
    return record->materials != NULL;
}

shove_shape *world_shape_from_solid(shove_world *world, cell_set *made) {
    shove_shape *shape = NULL;
    shape_error error;
    if (shape_from_solid(world->allocator, made, &shape, &error) == SHOVE_OK &&
        register_shape(world, shape, (keymap_key){0}) && keep_cells(world, shape_attachment(shape), made))
        return shape;
    shape_release(shape);
    fail_for_memory(world);
    return NULL;
}

_Static_assert((int)SHOVE_SOLID == (int)SHAPE_SOLID, "the public types are the geometry's kinds, in order");

shove_shape *world_shape(shove_world *world, const shove_shape_def *def) {
    if (def->type == SHOVE_COMPOUND)
        return make_compound(world, def);
    if (def->type == SHOVE_SOLID) {
        cell_set *made = solid_from_def(world, def);
        return made ? world_shape_from_solid(world, made) : NULL;
    }
    bool tapered = is_set(def->radius_top) && (def->type == SHOVE_CAPSULE || def->type == SHOVE_CYLINDER);
    shape_def wanted = {(shape_kind)def->type,
                        .size = def->size,
                        .radius = def->radius,
                        .height = def->height,
                        .tapered = tapered,
                        .radius_top = tapered ? def->radius_top : 0,
                        .points = def->points,
                        .point_count = def->point_count,
                        .triangles = def->triangles,
                        .triangle_count = def->triangle_count,
                        .heights = def->heights,
                        .columns = def->columns,
                        .rows = def->rows};
    double numbers[] = {def->size.x, def->size.y, def->size.z, def->radius, def->height, def->radius_top};
    shove_shape *shape =
        make(world, &wanted, def->type < SHOVE_HULL ? key_from(def->type, numbers, 6) : (keymap_key){0});
    if (shape) {
        const shape_def *kept = shape_describe(shape);
        ((shape_record *)shape_attachment(shape))->def =
            SHOVE_SHAPE(.type = def->type, .size = def->size, .radius = def->radius, .height = def->height,
                        .radius_top = def->radius_top, .points = kept->points, .point_count = kept->point_count,
                        .triangles = kept->triangles, .triangle_count = kept->triangle_count, .heights = kept->heights,
                        .columns = kept->columns, .rows = kept->rows);
    }
    return shape;
}

shove_shape *world_shape_offset(shove_world *world, const shove_shape_def *part, dvec3 offset) {
    shove_shape *centred = world_shape(world, part);
    if (!centred || dvec3_length(offset) < 1e-6)
        return centred;
    shove_part_def moved = SHOVE_PART(.shape = centred, .position = offset);
    shove_shape *shape = make_compound(world, &SHOVE_SHAPE(.parts = &moved, .part_count = 1));
    shape_release(centred);
    return shape;
}

const shove_shape *shove_shape_create(shove_world *world, const shove_shape_def *def) {
    shove_shape_def checked;
    shove_shape *shape = NULL;
    if (def_import(SHOVE_KIND_SHAPE, &checked, def, world_refusal(world)))
        shape = world_shape(world, &checked);
    else
        fail_as_worded(world);
    if (shape)
        ++*keymap_find(&world->shapes, address_key(shape));
    else
        world_finish(world, world->status);
    return shape;
}

shove_status shove_shape_release(shove_world *world, const shove_shape *shape) {
    uint64_t *held = shape ? keymap_find(&world->shapes, address_key(shape)) : NULL;
    if (!held || !*held)
        return world_finish(world,
                            world_fail(world, SHOVE_INVALID, "the shape is not one that you hold of this world"));
    --*held;
    shape_release(shape);
    return SHOVE_OK;
}

shove_status shove_shape_retain(shove_world *world, const shove_shape *shape) {
    if (!check_shape(world, shape))
        return world_finish(world, world->status);
    ++*keymap_find(&world->shapes, address_key(shape));
    shape_retain(shape);
    return SHOVE_OK;
}

uint64_t shove_shape_serial(const shove_world *world, const shove_shape *shape) {
    return is_registered(world, shape) ? ((const shape_record *)shape_attachment(shape))->serial : 0;
}

uint64_t shove_shape_complexity(const shove_world *world, const shove_shape *shape) {
    return is_registered(world, shape) ? shape_complexity(shape) : 0;
}

const shove_shape_def *shove_shape_describe(shove_world *world, const shove_shape *shape) {
    if (check_shape(world, shape)) {
        shape_record *record = shape_attachment(shape);
        const cell_set *cells = shape_describe(shape)->solid;
        if (cells && !record->def.cells && !solid_describe(world->allocator, cells, &record->def))
            fail_for_memory(world);
        else if (shape_describe(shape)->kind != SHAPE_SCALED)
            return &record->def;
        else
            world_fail(world, SHOVE_UNSUPPORTED, "the shape is a scaled collider; describe its object's \"shape\"");
    }
    world_finish(world, world->status);
    return NULL;
}

void world_shapes_release(shove_world *world) {
    world->closing = true;
    for (uint32_t i = 0; i < world->shapes.capacity; i++) {
        keymap_slot slot = world->shapes.slots[i];
        for (uint64_t held = slot.key.a ? slot.value : 0; held; held--)
            shape_release(pointer_from_word(slot.key.a));
    }
    keymap_release(world->allocator, &world->shapes);
    keymap_release(world->allocator, &world->shared_shapes);
}
