#include "view/meshes/models.h"

#include "view/meshes/primitives.h"
#include "view/meshes/surfaces.h"

enum { KEY_SHAPE = 1, KEY_UNIT };

static bool is_primitive(shove_shape_type type) { return type <= SHOVE_CONE; }

/* `shape` is needed only where `def` is not a primitive. */
static render_mesh *cached_mesh(model_cache *self, keymap_key key, const shove_shape_def *def, shove_world *world,
                                const shove_shape *shape) {
    const uint64_t *known = keymap_find(&self->meshes, key);
    render_mesh *it = known ? pointer_from_word(*known) : memory_allocate(HEAP, 1, sizeof *it);
    if (!it)
        return NULL;
    it->last_used = self->frame;
    if (known)
        return it;
    bool made = is_primitive(def->type) ? tessellate_primitive(it, def) : tessellate_surface(it, world, shape);
    uint64_t *value = made ? keymap_add(HEAP, &self->meshes, key) : NULL;
    if (value) {
        *value = word_from_pointer(it);
        return it;
    }
    render_mesh_release(it);
    memory_release(HEAP, it);
    return NULL;
}

render_mesh *model_cache_unit_mesh(model_cache *self, shove_shape_type type) {
    shove_shape_def def = SHOVE_SHAPE(.type = type, .size = {1, 1, 1}, .radius = 0.5, .height = 1);
    return cached_mesh(self, (keymap_key){KEY_UNIT, type}, &def, NULL, NULL);
}

/* The size to which a unit mesh must be stretched; false if none will do. */
static bool unit_size(const shove_shape_def *def, dvec3 *size) {
    double width = 2 * def->radius;
    *size = def->type == SHOVE_BOX || def->type == SHOVE_WEDGE
                ? def->size
                : (dvec3){width, def->type == SHOVE_SPHERE ? width : def->height, width};
    return is_primitive(def->type) && def->type != SHOVE_CAPSULE &&
           !(def->type == SHOVE_CYLINDER && def->radius_top != SHOVE_UNSET);
}

static linear_map turned_and_scaled(const linear_map *outer, dquat turn, dvec3 scale) {
    linear_map inner = {dquat_rotate(turn, (dvec3){scale.x, 0, 0}), dquat_rotate(turn, (dvec3){0, scale.y, 0}),
                        dquat_rotate(turn, (dvec3){0, 0, scale.z})};
    return linear_mul(outer, &inner);
}

/* `placement` says where the shape goes, and what it inherits. Compounds nest only so deep. */
static bool add_parts(model_cache *self, model *whole, shove_world *world, const shove_shape *shape,
                      model_part placement) {
    const shove_shape_def *def = shove_shape_describe(world, shape);
    if (!def)
        return true;
    if (def->type != SHOVE_COMPOUND) {
        dvec3 size;
        bool stretches = unit_size(def, &size);
        if (stretches)
            placement.map.axes = turned_and_scaled(&placement.map.axes, (dquat){0, 0, 0, 1}, size);
        placement.mesh =
            stretches ? model_cache_unit_mesh(self, def->type)
                      : cached_mesh(self, (keymap_key){KEY_SHAPE, shove_shape_serial(world, shape)}, def, world, shape);
        return placement.mesh && ARRAY_PUSH(HEAP, whole->parts, placement);
    }
    for (size_t i = 0; i < def->part_count; i++) {
        const shove_part_def *part = &def->parts[i];
        model_part inner = {.map = {turned_and_scaled(&placement.map.axes, part->rotation, part->scale),
                                    dvec3_add(placement.map.origin, linear_apply(&placement.map.axes, part->position))},
                            .color = part->color.x != SHOVE_UNSET ? rgba_from(part->color, 1) : placement.color,
                            .sensor = placement.sensor || part->sensor};
        if (!add_parts(self, whole, world, part->shape, inner))
            return false;
    }
    return true;
}

static bool add_default_capsule(model_cache *self, model *whole) {
    shove_shape_def def = SHOVE_SHAPE(.type = SHOVE_CAPSULE, .radius = 0.3, .height = 1.2);
    render_mesh *capsule = cached_mesh(self, (keymap_key){KEY_UNIT, SHOVE_CAPSULE}, &def, NULL, NULL);
    return capsule && ARRAY_PUSH(HEAP, whole->parts, (model_part){capsule, .map.axes = LINEAR_IDENTITY});
}

static void model_free(model *it) {
    ARRAY_RELEASE(HEAP, it->parts);
    memory_release(HEAP, it);
}

model *model_cache_get(model_cache *self, shove_world *world, const shove_shape *shape) {
    keymap_key key = {shape ? KEY_SHAPE : KEY_UNIT, shape ? shove_shape_serial(world, shape) : 0};
    const uint64_t *known = keymap_find(&self->models, key);
    if (known)
        return pointer_from_word(*known);
    model *it = memory_allocate(HEAP, 1, sizeof *it);
    if (!it)
        return NULL;
    bool made = shape ? add_parts(self, it, world, shape, (model_part){.map.axes = LINEAR_IDENTITY})
                      : add_default_capsule(self, it);
    uint64_t *value = made ? keymap_add(HEAP, &self->models, key) : NULL;
    if (!value) {
        model_free(it);
        return NULL;
    }
    *value = word_from_pointer(it);
    return it;
}

/* Removing a key may move another into its slot, so that slot is looked at again. */
void model_cache_evict(model_cache *self, uint64_t since, void (*unload)(render_mesh *it)) {
    for (uint32_t i = 0; i < self->models.capacity; i++)
        for (const keymap_slot *slot = &self->models.slots[i]; slot->key.a;) {
            model *it = pointer_from_word(slot->value);
            if (it->last_used >= since)
                break;
            model_free(it);
            keymap_remove(&self->models, slot->key);
        }
    for (uint32_t i = 0; i < self->meshes.capacity; i++)
        for (const keymap_slot *slot = &self->meshes.slots[i]; slot->key.a;) {
            render_mesh *it = pointer_from_word(slot->value);
            if (it->last_used >= since)
                break;
            if (unload)
                unload(it);
            render_mesh_release(it);
            memory_release(HEAP, it);
            keymap_remove(&self->meshes, slot->key);
        }
}

void model_cache_release(model_cache *self, void (*unload)(render_mesh *it)) {
    model_cache_evict(self, UINT64_MAX, unload);
    keymap_release(HEAP, &self->models);
    keymap_release(HEAP, &self->meshes);
}
