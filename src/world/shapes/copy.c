/* Bringing a shape over from another world. Copies are shared under a digest of what they are made from. */
#include "base/hash.h"
#include "world/shapes/shapes.h"

static void digest_word(keymap_key *key, uint64_t word) {
    key->a = hash_word(key->a, word);
    key->b = hash_word(key->b + word, key->a << 32 | key->a >> 32);
}

static void digest_numbers(keymap_key *key, const double *numbers, size_t count) {
    digest_word(key, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        digest_word(key, bits);
    }
}

static void digest_vector(keymap_key *key, dvec3 v) { digest_numbers(key, (double[]){v.x, v.y, v.z}, 3); }

static void digest_part(keymap_key *key, const shove_part_def *part) {
    dquat q = part->rotation;
    digest_word(key, word_from_pointer(part->shape)); /* which the copy keeps alive */
    digest_vector(key, part->position);
    digest_vector(key, part->scale);
    digest_vector(key, part->color);
    digest_numbers(key, (double[]){q.x, q.y, q.z, q.w, part->density, part->friction, part->restitution}, 7);
    digest_vector(key, (dvec3){part->friction_combine, part->restitution_combine, part->sensor});
    for (const char *letter = part->class_name; letter && *letter; letter++)
        digest_word(key, (unsigned char)*letter);
    digest_word(key, 0);
}

static keymap_key digest(const shove_shape_def *def) {
    keymap_key key = {3, def->type};
    digest_vector(&key, def->size);
    digest_vector(&key, (dvec3){(double)def->point_count, (double)def->triangle_count, (double)def->columns});
    for (size_t i = 0; i < def->point_count; i++)
        digest_vector(&key, def->points[i]);
    for (size_t i = 0; i < 3 * def->triangle_count; i++)
        digest_word(&key, def->triangles[i]);
    digest_numbers(&key, def->heights, def->columns * def->rows);
    for (size_t i = 0; i < def->part_count; i++)
        digest_part(&key, &def->parts[i]);
    for (const shove_solid_cell *cell = def->cells; cell && cell < def->cells + def->cell_count; cell++) {
        digest_numbers(&key, (double[]){(double)cell->face_count, cell->density, cell->friction, cell->restitution}, 4);
        digest_vector(&key, cell->color);
    }
    for (const shove_solid_face *face = def->faces; face && face < def->faces + def->face_count; face++) {
        digest_numbers(&key, (double[]){face->normal[0], face->normal[1], face->normal[2], (double)face->offset}, 4);
        digest_vector(&key, face->color);
    }
    key.a |= 1;
    return key;
}

static shove_shape *make_shared(shove_world *world, const shove_shape_def *def) {
    if (def->type < SHOVE_HULL)
        return world_shape(world, def);
    keymap_key key = digest(def);
    const shove_shape *known = world_shape_find(world, key);
    shove_shape *shape = known ? shape_retain(known) : world_shape(world, def);
    if (shape)
        world_shape_share(world, shape, key);
    return shape;
}

static shove_shape *copy_solid(shove_world *to, const cell_set *source) {
    shove_shape_def def;
    if (!solid_describe(to->allocator, source, &def)) {
        fail_for_memory(to);
        return NULL;
    }
    shove_shape *copy = make_shared(to, &def);
    memory_release(to->allocator, pointer_from_word(word_from_pointer(def.cells)));
    return copy;
}

static shove_shape *copy_shape(shove_world *to, const shove_shape *shape) {
    shove_shape_def def = *shape_public_def(shape);
    if (def.type == SHOVE_SOLID)
        return copy_solid(to, shape_describe(shape)->solid);
    if (def.type != SHOVE_COMPOUND)
        return make_shared(to, &def);
    shove_part_def *parts = memory_allocate(to->allocator, def.part_count, sizeof *parts);
    if (!parts) {
        fail_for_memory(to);
        return NULL;
    }
    size_t count = 0;
    for (; count < def.part_count; count++) {
        bool repeated = count > 0 && def.parts[count].shape == def.parts[count - 1].shape;
        parts[count] = def.parts[count];
        parts[count].shape = repeated ? shape_retain(parts[count - 1].shape) : copy_shape(to, def.parts[count].shape);
        if (!parts[count].shape)
            break;
    }
    def.parts = parts;
    shove_shape *copy = count == def.part_count ? make_shared(to, &def) : NULL;
    for (size_t i = 0; i < count; i++)
        shape_release(parts[i].shape);
    memory_release(to->allocator, parts);
    return copy;
}

const shove_shape *shove_shape_copy(shove_world *to, const shove_world *from, const shove_shape *shape) {
    shove_shape *copy = NULL;
    if (!from || !shove_shape_serial(from, shape) || shape_describe(shape)->kind == SHAPE_SCALED)
        world_fail(to, SHOVE_INVALID, "\"shape\" must be one that was made in the world that it is copied from");
    else
        copy = to == from ? shape_retain(shape) : copy_shape(to, shape);
    if (!copy) {
        world_finish(to, to->status);
        return NULL;
    }
    shove_shape_retain(to, copy);
    shape_release(copy);
    return copy;
}
